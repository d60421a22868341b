// A small network as exporters write it: an open batch, channels first, batch norm spelled out,
// a mean in f64 and labels in i64. docs/guide.md takes it to a target.
func.func @main(%image: tensor<?x2x4x4xf32>) -> (tensor<?x2xf32>, tensor<?xi64>) {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %no_shift = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>

  %filter = arith.constant dense<[[[[0.5, -1.0]]], [[[1.5, 0.25]]]]> : tensor<2x1x1x2xf32>
  %nhwc = tosa.transpose %image {perms = array<i32: 0, 2, 3, 1>} : (tensor<?x2x4x4xf32>) -> tensor<?x4x4x2xf32>
  %conv = tosa.conv2d %nhwc, %filter, %zero, %zero, %zero
    {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>}
    : (tensor<?x4x4x2xf32>, tensor<2x1x1x2xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<?x4x4x2xf32>
  %nchw = tosa.transpose %conv {perms = array<i32: 0, 3, 1, 2>} : (tensor<?x4x4x2xf32>) -> tensor<?x2x4x4xf32>

  %gain = "tosa.const"() <{values = dense<[[[[1.1]], [[0.9]]]]> : tensor<1x2x1x1xf32>}> : () -> tensor<1x2x1x1xf32>
  %offset = "tosa.const"() <{values = dense<[[[[0.3]], [[-0.2]]]]> : tensor<1x2x1x1xf32>}> : () -> tensor<1x2x1x1xf32>
  %scaled = tosa.mul %nchw, %gain, %no_shift : (tensor<?x2x4x4xf32>, tensor<1x2x1x1xf32>, tensor<1xi8>) -> tensor<?x2x4x4xf32>
  %normal = tosa.add %scaled, %offset : (tensor<?x2x4x4xf32>, tensor<1x2x1x1xf32>) -> tensor<?x2x4x4xf32>
  %active = tosa.clamp %normal {max_val = 6.0 : f32, min_val = 0.0 : f32} : (tensor<?x2x4x4xf32>) -> tensor<?x2x4x4xf32>

  %wide = tosa.cast %active : (tensor<?x2x4x4xf32>) -> tensor<?x2x4x4xf64>
  %rows = tosa.reduce_sum %wide {axis = 3 : i32} : (tensor<?x2x4x4xf64>) -> tensor<?x2x4x1xf64>
  %total = tosa.reduce_sum %rows {axis = 2 : i32} : (tensor<?x2x4x1xf64>) -> tensor<?x2x1x1xf64>
  %share = "tosa.const"() <{values = dense<0.0625> : tensor<1x1x1x1xf64>}> : () -> tensor<1x1x1x1xf64>
  %mean = tosa.mul %total, %share, %no_shift : (tensor<?x2x1x1xf64>, tensor<1x1x1x1xf64>, tensor<1xi8>) -> tensor<?x2x1x1xf64>
  %narrow = tosa.cast %mean : (tensor<?x2x1x1xf64>) -> tensor<?x2x1x1xf32>

  %flat = tosa.const_shape {values = dense<[-1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %scores = tosa.reshape %narrow, %flat : (tensor<?x2x1x1xf32>, !tosa.shape<2>) -> tensor<?x2xf32>
  %label = tosa.argmax %scores {axis = 1 : i32} : (tensor<?x2xf32>) -> tensor<?xi64>
  return %scores, %label : tensor<?x2xf32>, tensor<?xi64>
}
