// FLAGS: --split-input-file

func.func @public_declaration()

// -----

func.func @empty() {}

// -----

func.func private @f(%a: i1, i1)

// -----

func.func private @f(i1 {plain})

// -----

func.func private @f() attributes {sym_name = "g"}

// -----

func.func @f() -> i1 {
  return
}

// -----

func.return

// -----

func.func @f() {
  call @missing() : () -> ()
  return
}

// -----

func.func @f(%a: i8) {
  call @g(%a) : (i8) -> ()
  return
}
func.func private @g(i1)

// -----

func.func @f() {
  %g = constant @f : (i1) -> ()
  return
}

// -----

func.func @outer() {
  func.func private @inner()
  return
}

// -----

"func.func"() <{function_type = (i1) -> (), sym_name = "f"}> ({
  "func.return"() : () -> ()
}) : () -> ()
