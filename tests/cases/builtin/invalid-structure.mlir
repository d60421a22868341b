// FLAGS: --allow-unregistered-dialect --split-input-file

// Every fault is reported.
func.func @f() {
  "demo.use"(%late) : (i1) -> ()
  %late = "demo.value"() : () -> i1
  return %late : i1
}
func.func private @f()

// -----

%outer = "demo.value"() : () -> i1
func.func @isolated() {
  "demo.use"(%outer) : (i1) -> ()
  return
}

// -----

func.func @sibling() {
  "demo.branch"()[^left, ^right] : () -> ()
^left:
  %x = "demo.value"() : () -> i1
  return
^right:
  "demo.use"(%x) : (i1) -> ()
}

// -----

func.func @terminators() {
  "func.return"() : () -> ()
  %0 = builtin.unrealized_conversion_cast to i1
}

// -----

"demo.op"() ({
^entry:
  "demo.branch"()[^entry] : () -> ()
}) : () -> ()

// -----

module attributes {plain} {}

// -----

"builtin.module"() ({}, {}) : () -> ()

// -----

"builtin.module"() <{sym_name = 1}> ({^entry:}) : () -> ()
