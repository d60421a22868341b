// FLAGS: --tosa-report -o /dev/null

// The weights that a transpose is applied to count once, at their first layer. %x is live until the sum.
func.func @convolutions(%x: tensor<1x8x8x4xf32>) -> tensor<1x17x17x2xf32> {
  %zp = tosa.const values(dense<0.0> : tensor<1xf32>) : () -> tensor<1xf32>
  %b = tosa.const values(dense<0.5> : tensor<4xf32>) : () -> tensor<4xf32>
  %oihw = tosa.const values(dense<1.0> : tensor<4x4x3x3xf32>) : () -> tensor<4x4x3x3xf32>
  %w = tosa.transpose %oihw perms([0, 2, 3, 1]) : (tensor<4x4x3x3xf32>) -> tensor<4x3x3x4xf32>
  %conv = tosa.conv2d %x, %w, %b, %zp, %zp pad([1, 1, 1, 1]) stride([1, 1]) dilation([1, 1]) acc_type(f32) : (tensor<1x8x8x4xf32>, tensor<4x3x3x4xf32>, tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x8x8x4xf32> loc("stem/conv")
  %d = tosa.const values(dense<1.0> : tensor<3x3x4x1xf32>) : () -> tensor<3x3x4x1xf32>
  %depthwise = tosa.depthwise_conv2d %conv, %d, %b, %zp, %zp pad([1, 1, 1, 1]) stride([1, 1]) dilation([1, 1]) acc_type(f32) : (tensor<1x8x8x4xf32>, tensor<3x3x4x1xf32>, tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x8x8x4xf32>
  %sum = tosa.add %depthwise, %x : (tensor<1x8x8x4xf32>, tensor<1x8x8x4xf32>) -> tensor<1x8x8x4xf32>
  %t = tosa.const values(dense<1.0> : tensor<2x3x3x4xf32>) : () -> tensor<2x3x3x4xf32>
  %up = tosa.transpose_conv2d %sum, %t, %zp, %zp, %zp out_pad([0, 0, 0, 0]) stride([2, 2]) acc_type(f32) : (tensor<1x8x8x4xf32>, tensor<2x3x3x4xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x17x17x2xf32>
  return %up : tensor<1x17x17x2xf32>
}

func.func @packed(%x: tensor<1x1x1x16xi8>) -> tensor<1x1x1x10xi32> {
  %zp = tosa.const values(dense<0> : tensor<1xi8>) : () -> tensor<1xi8>
  %zp4 = tosa.const values(dense<0> : tensor<1xi4>) : () -> tensor<1xi4>
  %b = tosa.const values(dense<0> : tensor<10xi32>) : () -> tensor<10xi32>
  %w = tosa.const values(dense<1> : tensor<10x1x1x16xi4>) : () -> tensor<10x1x1x16xi4>
  %conv = tosa.conv2d %x, %w, %b, %zp, %zp4 pad([0, 0, 0, 0]) stride([1, 1]) dilation([1, 1]) acc_type(i32) : (tensor<1x1x1x16xi8>, tensor<10x1x1x16xi4>, tensor<10xi32>, tensor<1xi8>, tensor<1xi4>) -> tensor<1x1x1x10xi32>
  return %conv : tensor<1x1x1x10xi32>
}
