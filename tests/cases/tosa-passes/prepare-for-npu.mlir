// FLAGS(NPU): --tosa-optimize
// FLAGS(OTHER): --tosa-optimize=npu=false

// Each row of the kernel becomes a convolution, with its columns as channels.
// CHECK-LABEL: func.func @upsample
// NPU: dense<{{\[\[\[\[}}1]]], {{\[\[\[}}2]]]]> : tensor<2x1x1x1xi8>
// NPU: tosa.conv2d %arg0
// NPU-NEXT: tosa.rescale
// NPU-NEXT: tosa.conv2d %arg0
// NPU-NEXT: tosa.rescale
// NPU-NEXT: tosa.concat {{.*}} -> tensor<1x3x6x2xi8>
// NPU-NEXT: tosa.reshape
// NPU-NEXT: return
// OTHER: tosa.transpose_conv2d
func.func @upsample(%x: tensor<1x3x3x1xi8>) -> tensor<1x6x6x1xi8> {
  %weights = tosa.const values(dense<[[[[1], [2]], [[3], [4]]]]> : tensor<1x2x2x1xi8>) : () -> tensor<1x2x2x1xi8>
  %c0_i8 = tosa.const values(dense<0> : tensor<1xi8>) : () -> tensor<1xi8>
  %c0_i32 = tosa.const values(dense<0> : tensor<1xi32>) : () -> tensor<1xi32>
  %half = tosa.const values(dense<1073741824> : tensor<1xi32>) : () -> tensor<1xi32>
  %c32_i8 = tosa.const values(dense<32> : tensor<1xi8>) : () -> tensor<1xi8>
  %sums = tosa.transpose_conv2d %x, %weights, %c0_i32, %c0_i8, %c0_i8 out_pad([0, 0, 0, 0]) stride([2, 2]) acc_type(i32) : (tensor<1x3x3x1xi8>, tensor<1x2x2x1xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x6x6x1xi32>
  %y = tosa.rescale %sums, %half, %c32_i8, %c0_i32, %c0_i8 scale32(true) rounding_mode<SINGLE_ROUND> per_channel(false) input_unsigned(false) output_unsigned(false) : (tensor<1x6x6x1xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<1x6x6x1xi8>
  return %y : tensor<1x6x6x1xi8>
}

// The weights take the order of the pixels.
// CHECK-LABEL: func.func @flatten
// NPU: dense<{{\[\[\[\[}}0, 2, 4, {{.*}}, 30, 1, 3, {{.*}}, 31]]]]>
// NPU-NOT: tosa.transpose
// NPU: return
// OTHER: tosa.transpose
func.func @flatten(%x: tensor<1x1x2x16xi8>) -> tensor<1x1x1x1xi8> {
  %shape = tosa.const_shape values(dense<[1, 1, 1, 32]> : tensor<4xindex>) : () -> !tosa.shape<4>
  %weights = tosa.const values(dense<[[[[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31]]]]> : tensor<1x1x1x32xi8>) : () -> tensor<1x1x1x32xi8>
  %c0_i8 = tosa.const values(dense<0> : tensor<1xi8>) : () -> tensor<1xi8>
  %c0_i32 = tosa.const values(dense<0> : tensor<1xi32>) : () -> tensor<1xi32>
  %half = tosa.const values(dense<1073741824> : tensor<1xi32>) : () -> tensor<1xi32>
  %c32_i8 = tosa.const values(dense<32> : tensor<1xi8>) : () -> tensor<1xi8>
  %t = tosa.transpose %x perms([0, 3, 1, 2]) : (tensor<1x1x2x16xi8>) -> tensor<1x16x1x2xi8>
  %flat = tosa.reshape %t, %shape : (tensor<1x16x1x2xi8>, !tosa.shape<4>) -> tensor<1x1x1x32xi8>
  %sums = tosa.conv2d %flat, %weights, %c0_i32, %c0_i8, %c0_i8 pad([0, 0, 0, 0]) stride([1, 1]) dilation([1, 1]) acc_type(i32) : (tensor<1x1x1x32xi8>, tensor<1x1x1x32xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x1x1x1xi32>
  %y = tosa.rescale %sums, %half, %c32_i8, %c0_i32, %c0_i8 scale32(true) rounding_mode<SINGLE_ROUND> per_channel(false) input_unsigned(false) output_unsigned(false) : (tensor<1x1x1x1xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<1x1x1x1xi8>
  return %y : tensor<1x1x1x1xi8>
}

// The maximum is taken across the rows of a transpose.
// CHECK-LABEL: func.func @softmax_rows
// NPU: tosa.transpose %arg0 perms([0, 2, 1])
// NPU-NEXT: tosa.reduce_max {{.*}} axis(1)
// OTHER: tosa.reduce_max %arg0 axis(2)
func.func @softmax_rows(%x: tensor<2x8x16xi8>) -> tensor<2x8x1xi32> {
  %half = tosa.const values(dense<1073741824> : tensor<1xi32>) : () -> tensor<1xi32>
  %c30_i8 = tosa.const values(dense<30> : tensor<1xi8>) : () -> tensor<1xi8>
  %c0_i8 = tosa.const values(dense<0> : tensor<1xi8>) : () -> tensor<1xi8>
  %c0_i32 = tosa.const values(dense<0> : tensor<1xi32>) : () -> tensor<1xi32>
  %most = tosa.reduce_max %x axis(2) : (tensor<2x8x16xi8>) -> tensor<2x8x1xi8>
  %y = tosa.rescale %most, %half, %c30_i8, %c0_i8, %c0_i32 scale32(true) rounding_mode<SINGLE_ROUND> per_channel(false) input_unsigned(false) output_unsigned(false) : (tensor<2x8x1xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi32>) -> tensor<2x8x1xi32>
  return %y : tensor<2x8x1xi32>
}

// Only a large image repays the convolution.
// CHECK-LABEL: func.func @images
// NPU: tosa.conv2d {{.*}} -> tensor<1x1x256x48xi32>
// NPU: tosa.transpose %arg1
// OTHER: tosa.transpose %arg0
func.func @images(%large: tensor<1x3x64x64xi8>, %small: tensor<1x3x32x32xi8>) -> (tensor<1x64x64x3xi8>, tensor<1x32x32x3xi8>) {
  %half = tosa.const values(dense<1073741824> : tensor<1xi32>) : () -> tensor<1xi32>
  %c31_i8 = tosa.const values(dense<31> : tensor<1xi8>) : () -> tensor<1xi8>
  %c0_i8 = tosa.const values(dense<0> : tensor<1xi8>) : () -> tensor<1xi8>
  %a = tosa.transpose %large perms([0, 2, 3, 1]) : (tensor<1x3x64x64xi8>) -> tensor<1x64x64x3xi8>
  %b = tosa.transpose %small perms([0, 2, 3, 1]) : (tensor<1x3x32x32xi8>) -> tensor<1x32x32x3xi8>
  %y = tosa.rescale %b, %half, %c31_i8, %c0_i8, %c0_i8 scale32(true) rounding_mode<SINGLE_ROUND> per_channel(false) input_unsigned(false) output_unsigned(false) : (tensor<1x32x32x3xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x32x32x3xi8>
  return %a, %y : tensor<1x64x64x3xi8>, tensor<1x32x32x3xi8>
}
