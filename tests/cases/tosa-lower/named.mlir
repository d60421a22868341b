// FLAGS(HWCF): --tosa-lower
// FLAGS(FHWC): --tosa-to-linalg-named

// The padding is the zero point, and the sums start from the bias.
// CHECK-LABEL: @convolution
// CHECK: tensor.pad %arg0 low[0, 1, 1, 0] high[0, 1, 1, 0]
// CHECK: tensor.yield %c3_i8
// HWCF: linalg.transpose ins(%arg1
// CHECK: ins(%arg2 : tensor<4xi32>)
// FHWC: linalg.conv_2d_nhwc_fhwc_q
// HWCF: linalg.conv_2d_nhwc_hwcf_q
func.func @convolution(%x: tensor<1x8x8x3xi8>, %w: tensor<4x3x3x3xi8>, %b: tensor<4xi32>) -> tensor<1x8x8x4xi32> {
  %z = "tosa.const"() {values = dense<3> : tensor<1xi8>} : () -> tensor<1xi8>
  %0 = tosa.conv2d %x, %w, %b, %z, %z {pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>, acc_type = i32} : (tensor<1x8x8x3xi8>, tensor<4x3x3x3xi8>, tensor<4xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x8x8x4xi32>
  return %0 : tensor<1x8x8x4xi32>
}

// CHECK-LABEL: @sums_in_the_accumulator_type
// CHECK: linalg.depthwise_conv_2d_nhwc_hwcm {{.*}} -> tensor<1x2x2x3x2xf32>
// CHECK: arith.truncf
func.func @sums_in_the_accumulator_type(%x: tensor<1x4x4x3xf16>, %w: tensor<3x3x3x2xf16>, %b: tensor<6xf16>) -> tensor<1x2x2x6xf16> {
  %z = "tosa.const"() {values = dense<0.0> : tensor<1xf16>} : () -> tensor<1xf16>
  %0 = tosa.depthwise_conv2d %x, %w, %b, %z, %z {pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>, acc_type = f32} : (tensor<1x4x4x3xf16>, tensor<3x3x3x2xf16>, tensor<6xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x2x2x6xf16>
  return %0 : tensor<1x2x2x6xf16>
}

// CHECK-LABEL: @products
// CHECK: linalg.batch_matmul ins(%arg0, %arg0
// CHECK: linalg.quantized_batch_matmul ins(%arg0, %arg0
func.func @products(%x: tensor<2x4x4xi8>, %z: tensor<1xi8>) -> (tensor<2x4x4xi32>, tensor<2x4x4xi32>) {
  %zero = "tosa.const"() {values = dense<0> : tensor<1xi8>} : () -> tensor<1xi8>
  %0 = tosa.matmul %x, %x, %zero, %zero : (tensor<2x4x4xi8>, tensor<2x4x4xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2x4x4xi32>
  %1 = tosa.matmul %x, %x, %z, %zero : (tensor<2x4x4xi8>, tensor<2x4x4xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2x4x4xi32>
  return %0, %1 : tensor<2x4x4xi32>, tensor<2x4x4xi32>
}

// The least finite float would win over an input of minus infinity.
// CHECK-LABEL: @max_pool
// CHECK: arith.constant 0xFF800000 : f32
// CHECK: linalg.pooling_nhwc_max
func.func @max_pool(%x: tensor<?x4x4x3xf32>) -> tensor<?x2x2x3xf32> {
  %0 = tosa.max_pool2d %x {kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>} : (tensor<?x4x4x3xf32>) -> tensor<?x2x2x3xf32>
  return %0 : tensor<?x2x2x3xf32>
}

// A batch size is followed through the ops, so the sum needs no test for a broadcast.
// CHECK-LABEL: @dynamic_batch
// CHECK-NOT: scf.if
// HWCF: tensor.collapse_shape %arg0 {{\[\[}}0], [1, 2]]
// HWCF-NOT: scf.if
// CHECK: return
func.func @dynamic_batch(%x: tensor<?x2x3xf32>) -> tensor<?x6xf32> {
  %shape = tosa.const_shape {values = dense<[-1, 6]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.reshape %x, %shape : (tensor<?x2x3xf32>, !tosa.shape<2>) -> tensor<?x6xf32>
  %1 = tosa.reduce_max %0 {axis = 1 : i32} : (tensor<?x6xf32>) -> tensor<?x1xf32>
  %2 = tosa.sub %0, %1 : (tensor<?x6xf32>, tensor<?x1xf32>) -> tensor<?x6xf32>
  return %2 : tensor<?x6xf32>
}
