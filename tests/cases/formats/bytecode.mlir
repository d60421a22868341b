// FLAGS: --allow-unregistered-dialect --mlir-print-debuginfo

// The files `binary/*.mlirbc` are this module, as the tools that they are named for write it.
module attributes {
  demo.affine = [affine_map<(i, j) -> (j, i)>, affine_map<(i)[n] -> (i mod 4 + n)>, affine_set<(i) : (i >= 3)>, strided<[?, 1]>],
  demo.numbers = [-5 : i128, 1.5 : f80, 2.0 : f8E4M3FN, array<i16: -1>, dense<[true, false, true]> : tensor<3xi1>, dense<true> : tensor<9xi1>],
  demo.quantized = [!quant.uniform<i8:f32, 0.5:3>, !quant.uniform<u8<1:255>:f32:0, {0.5, 0.25:1}>, !quant.calibrated<f32<-1.0:1.0>>],
  demo.weights = dense_resource<weights> : tensor<2xi16>
} {
  func.func @f(%c: i1 loc("c"), %a: f32 loc("a.py":1:2 to 3:4), %n: index loc(unknown)) -> f32 {
    %m = memref.alloc(%n) : memref<?xf32> loc(callsite("inner" at "outer"))
    cf.cond_br %c, ^left(%a : f32), ^right loc("branch")
  ^right:
    "demo.op"(%a) <{property = 1}> : (f32) -> () loc("unregistered")
    cf.br ^left(%a : f32) loc("jump")
  ^left(%x: f32 loc("x")):
    %y = arith.addf %a, %x fastmath<nnan> : f32 loc(fused["one", "two"])
    return %y : f32 loc("end")
  } loc("f")
} loc("module")

{-# dialect_resources: {builtin: {weights: "0x0800000001000200"}} #-}
