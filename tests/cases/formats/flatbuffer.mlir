// FLAGS:

// The file `binary/tosa-translate.tosa` is this module, as that tool writes it.
tosa.variable @total = dense<[1, 2]> : tensor<2xi32>

func.func @main(%c: tensor<i1> {tosa.tensor_name = "flag"}, %x: tensor<2xi32> {tosa.tensor_name = "x"}, %h: tensor<1x?x4x1xbf16> {tosa.tensor_name = "image"})
    -> (tensor<2xi32> {tosa.tensor_name = "chosen"}, tensor<1x?x2x1xbf16> {tosa.tensor_name = "pooled"}) {
  %i4 = tosa.const values(dense<[1, -2, 3]> : tensor<3xi4>) : () -> tensor<3xi4>
  %i48 = tosa.const values(dense<-2> : tensor<2xi48>) : () -> tensor<2xi48>
  %f6 = tosa.const values(dense<[1.0, -2.0, 3.0, 0.5, 1.5]> : tensor<5xf6E2M3FN>) : () -> tensor<5xf6E2M3FN>
  %bits = tosa.const values(dense<[true, false, true]> : tensor<3xi1>) : () -> tensor<3xi1>
  %shape = tosa.const_shape values(dense<[-1, 1]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %column = tosa.reshape %x, %shape : (tensor<2xi32>, !tosa.shape<2>) -> tensor<2x1xi32>
  %clamped = tosa.clamp %h min_val(-1.0 : bf16) max_val(2.0 : bf16) nan_mode<IGNORE> : (tensor<1x?x4x1xbf16>) -> tensor<1x?x4x1xbf16>
  %pooled = tosa.max_pool2d %clamped kernel([1, 2]) stride([1, 2]) pad([0, 0, 0, 0]) : (tensor<1x?x4x1xbf16>) -> tensor<1x?x2x1xbf16>
  tosa.variable_write @total, %x : tensor<2xi32>
  %chosen = "tosa.cond_if"(%c, %x) ({
  ^then(%a: tensor<2xi32>):
    %t = tosa.variable_read @total : tensor<2xi32>
    tosa.yield %t : tensor<2xi32>
  }, {
  ^else(%b: tensor<2xi32>):
    tosa.yield %b : tensor<2xi32>
  }) : (tensor<i1>, tensor<2xi32>) -> tensor<2xi32>
  return %chosen, %pooled : tensor<2xi32>, tensor<1x?x2x1xbf16>
}
