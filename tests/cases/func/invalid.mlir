// FLAGS: --split-input-file
// FLAGS: --split-input-file --verify-diagnostics

// expected-error @+1 {{'func.func' op has no body, so it must be 'private' or 'nested'}}
func.func @public_declaration()

// -----

// expected-error @+1 {{a function's body cannot be empty; a declaration has no braces}}
func.func @empty() {}

// -----

// expected-error @+1 {{either every argument of a function has a name, or none has}}
func.func private @f(%a: i1, i1)

// -----

// expected-error @+1 {{'func.func' op has argument attribute 'plain', but such attributes need a dialect prefix}}
func.func private @f(i1 {plain})

// -----

// expected-error @+1 {{a function's name, type and visibility belong in its signature, not among its attributes}}
func.func private @f() attributes {sym_name = "g"}

// -----

func.func @f() -> i1 {
  // expected-error @+1 {{'func.return' op has 0 operands, but the function's signature calls for 1}}
  return
}

// -----

// expected-error @+1 {{'func.return' op must be directly inside 'func.func'}}
func.return

// -----

func.func @f() {
  // expected-error @+1 {{'func.call' op refers to '@missing', which is no function of its module}}
  call @missing() : () -> ()
  return
}

// -----

func.func @f(%a: i8) {
  // expected-error @+1 {{'func.call' op argument 0 has type 'i8', but the callee calls for 'i1'}}
  call @g(%a) : (i8) -> ()
  return
}
// expected-note @+1 {{the callee is here}}
func.func private @g(i1)

// -----

func.func @f() {
  // expected-error @+1 {{'func.constant' op has type '(i1) -> ()', but the function has type '() -> ()'}}
  %g = constant @f : (i1) -> ()
  return
}

// -----

func.func @outer() {
  // expected-error @+1 {{'func.func' op defines a symbol inside 'func.func', which is no symbol table}}
  func.func private @inner()
  return
}

// -----

// expected-error @+1 {{'func.func' op has 0 block arguments, but its signature calls for 1}}
"func.func"() <{function_type = (i1) -> (), sym_name = "f"}> ({
  "func.return"() : () -> ()
}) : () -> ()
