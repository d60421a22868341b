// A tiny image classifier: convolution, ReLU6, average pooling, a dense layer and softmax.
func.func @main(%image: tensor<1x8x8x1xf32>) -> tensor<1x1x3xf32> {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>

  // Two edge detectors, one vertical and one horizontal.
  %filter = "tosa.const"() <{values = dense<[
    [[[1.0], [0.0], [-1.0]], [[2.0], [0.0], [-2.0]], [[1.0], [0.0], [-1.0]]],
    [[[1.0], [2.0], [1.0]], [[0.0], [0.0], [0.0]], [[-1.0], [-2.0], [-1.0]]]
  ]> : tensor<2x3x3x1xf32>}> : () -> tensor<2x3x3x1xf32>
  %bias = "tosa.const"() <{values = dense<[0.25, -0.25]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %edges = tosa.conv2d %image, %filter, %bias, %zero, %zero
    {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 1, 1>}
    : (tensor<1x8x8x1xf32>, tensor<2x3x3x1xf32>, tensor<2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x8x8x2xf32>
  %active = tosa.clamp %edges {max_val = 6.0 : f32, min_val = 0.0 : f32} : (tensor<1x8x8x2xf32>) -> tensor<1x8x8x2xf32>
  %pooled = tosa.avg_pool2d %active, %zero, %zero
    {acc_type = f32, kernel = array<i64: 8, 8>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>}
    : (tensor<1x8x8x2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x1x2xf32>

  %row = tosa.const_shape {values = dense<[1, 1, 2]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %features = tosa.reshape %pooled, %row : (tensor<1x1x1x2xf32>, !tosa.shape<3>) -> tensor<1x1x2xf32>
  %weights = "tosa.const"() <{values = dense<[[[1.5, -1.0, 0.5], [-1.0, 1.5, 0.5]]]> : tensor<1x2x3xf32>}> : () -> tensor<1x2x3xf32>
  %logits = tosa.matmul %features, %weights, %zero, %zero
    : (tensor<1x1x2xf32>, tensor<1x2x3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x3xf32>

  %powers = tosa.exp %logits : (tensor<1x1x3xf32>) -> tensor<1x1x3xf32>
  %sum = tosa.reduce_sum %powers {axis = 2 : i32} : (tensor<1x1x3xf32>) -> tensor<1x1x1xf32>
  %scale = tosa.reciprocal %sum : (tensor<1x1x1xf32>) -> tensor<1x1x1xf32>
  %no_shift = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %probabilities = tosa.mul %powers, %scale, %no_shift : (tensor<1x1x3xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<1x1x3xf32>
  return %probabilities : tensor<1x1x3xf32>
}
