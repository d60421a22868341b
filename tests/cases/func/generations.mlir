// FLAGS:
// FLAGS: --syntax=llvm24
// FLAGS: --mlir-print-op-generic

module @library attributes {sym_visibility = "private"} {
  func.func private @declared(i1 {demo.in}) -> (i1 {demo.out}) attributes {no_inline}

  func.func @main(%a: i1) -> (() -> ()) {
    %b = call @declared(%a) {demo.note, no_inline} : (i1) -> i1
    %g = constant @declared : (i1) -> i1
    %c = call_indirect %g(%b) {arg_attrs = [{demo.in}]} : (i1) -> i1
    %h = constant @nothing : () -> ()
    return %h : () -> ()
  }

  func.func nested @nothing()
}
