// FLAGS: --allow-unregistered-dialect --split-input-file --verify-diagnostics

// Every fault is reported.
// expected-note @+1 {{the first definition is here}}
func.func @f() {
  // expected-error @+1 {{'demo.use' op operand 0 is used where its definition does not dominate}}
  "demo.use"(%late) : (i1) -> ()
  // expected-note @+1 {{it is defined here}}
  %late = "demo.value"() : () -> i1
  // expected-error @+1 {{'func.return' op has 1 operand, but the function's signature calls for 0}}
  return %late : i1
}
// expected-error @+1 {{'func.func' op defines symbol "f" a second time}}
func.func private @f()

// -----

// expected-note @+1 {{it is defined here}}
%outer = "demo.value"() : () -> i1
func.func @isolated() {
  // expected-error @+1 {{'demo.use' op operand 0 comes from outside 'func.func', which is isolated from above}}
  "demo.use"(%outer) : (i1) -> ()
  return
}

// -----

func.func @sibling() {
  "demo.branch"()[^left, ^right] : () -> ()
^left:
  // expected-note @+1 {{it is defined here}}
  %x = "demo.value"() : () -> i1
  return
^right:
  // expected-error @+1 {{'demo.use' op operand 0 is used where its definition does not dominate}}
  "demo.use"(%x) : (i1) -> ()
}

// -----

func.func @terminators() {
  // expected-error @+1 {{'func.return' op is a terminator, but is not the last op of its block}}
  "func.return"() : () -> ()
  // expected-error @+1 {{'builtin.unrealized_conversion_cast' op ends its block, but is not a terminator}}
  %0 = builtin.unrealized_conversion_cast to i1
}

// -----

// expected-error @+1 {{'demo.op' op has a branch to the entry block of its region}}
"demo.op"() ({
^entry:
  "demo.branch"()[^entry] : () -> ()
}) : () -> ()

// -----

// expected-error @+1 {{'builtin.module' op has attribute 'plain', but a module's attributes need a dialect prefix}}
module attributes {plain} {}

// -----

// expected-error @+1 {{'builtin.module' op has 2 regions, but needs 1}}
"builtin.module"() ({}, {}) : () -> ()

// -----

// expected-error @+1 {{'builtin.module' op attribute 'sym_name' is 1 : i64, but must be a string}}
"builtin.module"() <{sym_name = 1}> ({^entry:}) : () -> ()
