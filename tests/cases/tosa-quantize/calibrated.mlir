// FLAGS: --tosa-attach-target=profiles=pro_int --tosa-quantize=calibration=models/samples.npy
// FLAGS: --tosa-attach-target='profiles=pro_int extensions=int16' --tosa-quantize='calibration=models/samples.npy activations=int16'
// FLAGS: --tosa-attach-target=profiles=pro_int,pro_fp --tosa-quantize='calibration=models/samples.npy float-ends'
// FLAGS: --tosa-attach-target=profiles=pro_int --tosa-quantize
// FLAGS: --tosa-attach-target=profiles=pro_int --tosa-quantize=calibration=models/samples.npy,models/samples.npy
// FLAGS: --tosa-attach-target=profiles=pro_int --tosa-quantize=calibration=models/export.mlir
// FLAGS: --tosa-attach-target=profiles=pro_int --tosa-quantize=activations=int16
// FLAGS: --tosa-attach-target=profiles=pro_int --tosa-quantize=float-ends
// FLAGS: --tosa-attach-target=profiles=pro_fp --tosa-quantize
// FLAGS: --tosa-quantize

// The ReLU needs no op, since its bound is the end of the result's range.
func.func @main(%image: tensor<1x2x4x4xf32> {tosa.tensor_name = "image"}) -> (tensor<1x2x4x2xf32>, tensor<1x2x4xi32>) {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %filter = "tosa.const"() <{values = dense<[[[[0.5, -1.0, 0.3, 0.1]]], [[[0.015, 0.0025, -0.007, 0.02]]]]> : tensor<2x1x1x4xf32>}> : () -> tensor<2x1x1x4xf32>
  %bias = "tosa.const"() <{values = dense<[0.25, 0.5]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %sums = tosa.conv2d %image, %filter, %bias, %zero, %zero
    {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>}
    : (tensor<1x2x4x4xf32>, tensor<2x1x1x4xf32>, tensor<2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x2x4x2xf32>
  %active = tosa.clamp %sums {max_val = 3.40282347E+38 : f32, min_val = 0.0 : f32} : (tensor<1x2x4x2xf32>) -> tensor<1x2x4x2xf32>
  %label = tosa.argmax %active {axis = 3 : i32} : (tensor<1x2x4x2xf32>) -> tensor<1x2x4xi32>
  return %active, %label : tensor<1x2x4x2xf32>, tensor<1x2x4xi32>
}
