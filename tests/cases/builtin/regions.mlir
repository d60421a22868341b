// FLAGS: --allow-unregistered-dialect
// FLAGS: --allow-unregistered-dialect --mlir-print-op-generic

// A module is a graph: a use may come first.
"demo.use"(%pair#1, %01, %1) : (f32, i8, i16) -> ()
%pair:2 = "demo.pair"() : () -> (i32, f32)
%01, %1 = "demo.pair"() : () -> (i8, i16)

"demo.blocks"() ({
^start(%x: i32):
  "demo.branch"()[^loop, ^loop] : () -> ()
^exit:
  "demo.use"(%late) : (i32) -> ()
^loop:
  %late = "demo.value"(%x) : (i32) -> i32
  "demo.branch"()[^loop, ^exit] : () -> ()
^unreachable:
  "demo.use"(%late) : (i32) -> ()
}, {}, {
^empty:
}) : () -> ()

module @inner attributes {demo.flag} {
  %none = unrealized_conversion_cast to i1
}
