// FLAGS: --tosa-infer-shapes

// CHECK-LABEL: @argmax(
func.func @argmax(%a: tensor<2x5xf32>) {
  // CHECK: = tosa.argmax {{.*}} -> tensor<2xi32>
  %0 = tosa.argmax %a axis(1) : (tensor<2x5xf32>) -> tensor<*xi32>
  return
}

// CHECK-LABEL: @avg_pool2d(
func.func @avg_pool2d(%a: tensor<1x4x6x3xi8>) {
  %b = tosa.const values(dense<5> : tensor<1xi8>) : () -> tensor<1xi8>
  %c = tosa.const values(dense<-3> : tensor<1xi8>) : () -> tensor<1xi8>
  // CHECK: = tosa.avg_pool2d {{.*}} -> tensor<1x2x3x3xi8>
  %0 = tosa.avg_pool2d %a, %b, %c kernel([2, 2]) stride([2, 2]) pad([0, 0, 0, 0]) acc_type(i32) : (tensor<1x4x6x3xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<*xi8>
  return
}

// CHECK-LABEL: @avg_pool2d_adaptive(
func.func @avg_pool2d_adaptive(%a: tensor<1x4x6x3xf32>) {
  %b = tosa.const values(dense<0.0> : tensor<1xf32>) : () -> tensor<1xf32>
  %c = tosa.const values(dense<0.0> : tensor<1xf32>) : () -> tensor<1xf32>
  %d = tosa.const_shape values(dense<[2, 3]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %e = tosa.const_shape values(dense<[2, 3]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %f = tosa.const_shape values(dense<0> : tensor<4xindex>) : () -> !tosa.shape<4>
  // CHECK: = tosa.avg_pool2d_adaptive {{.*}} -> tensor<1x2x2x3xf32>
  %0 = tosa.avg_pool2d_adaptive %a, %b, %c, %d, %e, %f acc_type(f32) : (tensor<1x4x6x3xf32>, tensor<1xf32>, tensor<1xf32>, !tosa.shape<2>, !tosa.shape<2>, !tosa.shape<4>) -> tensor<*xf32>
  return
}

// CHECK-LABEL: @max_pool2d_adaptive(
func.func @max_pool2d_adaptive(%a: tensor<1x4x6x3xf32>) {
  %b = tosa.const_shape values(dense<[2, 3]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %c = tosa.const_shape values(dense<[1, 3]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %d = tosa.const_shape values(dense<0> : tensor<4xindex>) : () -> !tosa.shape<4>
  // CHECK: = tosa.max_pool2d_adaptive {{.*}} -> tensor<1x3x2x3xf32>
  %0 = tosa.max_pool2d_adaptive %a, %b, %c, %d nan_mode<IGNORE> : (tensor<1x4x6x3xf32>, !tosa.shape<2>, !tosa.shape<2>, !tosa.shape<4>) -> tensor<*xf32>
  return
}

// CHECK-LABEL: @conv2d(
func.func @conv2d(%a: tensor<1x4x6x3xf32>, %b: tensor<8x3x3x3xf32>, %c: tensor<8xf32>) {
  %d = tosa.const values(dense<0.0> : tensor<1xf32>) : () -> tensor<1xf32>
  %e = tosa.const values(dense<0.0> : tensor<1xf32>) : () -> tensor<1xf32>
  // CHECK: = tosa.conv2d {{.*}} -> tensor<1x4x6x8xf32>
  %0 = tosa.conv2d %a, %b, %c, %d, %e pad([1, 1, 1, 1]) stride([1, 1]) dilation([1, 1]) acc_type(f32) : (tensor<1x4x6x3xf32>, tensor<8x3x3x3xf32>, tensor<8xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<*xf32>
  return
}

// CHECK-LABEL: @depthwise_conv2d(
func.func @depthwise_conv2d(%a: tensor<1x4x6x3xf32>, %b: tensor<3x3x3x2xf32>, %c: tensor<6xf32>) {
  %d = tosa.const values(dense<0.0> : tensor<1xf32>) : () -> tensor<1xf32>
  %e = tosa.const values(dense<0.0> : tensor<1xf32>) : () -> tensor<1xf32>
  // CHECK: = tosa.depthwise_conv2d {{.*}} -> tensor<1x4x6x6xf32>
  %0 = tosa.depthwise_conv2d %a, %b, %c, %d, %e pad([1, 1, 1, 1]) stride([1, 1]) dilation([1, 1]) acc_type(f32) local_bound(true) : (tensor<1x4x6x3xf32>, tensor<3x3x3x2xf32>, tensor<6xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<*xf32>
  return
}

// CHECK-LABEL: @conv2d_block_scaled(
func.func @conv2d_block_scaled(%a: tensor<1x4x6x64xf4E2M1FN>, %b: tensor<1x4x6x2xf8E8M0FNU>, %c: tensor<8x3x3x64xf4E2M1FN>, %d: tensor<8x3x3x2xf8E8M0FNU>, %e: tensor<8xf32>) {
  %f = tosa.const_shape values(dense<0> : tensor<4xindex>) : () -> !tosa.shape<4>
  %g = tosa.const_shape values(dense<[1, 1]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %h = tosa.const_shape values(dense<1> : tensor<2xindex>) : () -> !tosa.shape<2>
  // CHECK: = tosa.conv2d_block_scaled {{.*}} -> tensor<1x2x4x8xf32>
  %0 = tosa.conv2d_block_scaled %a, %b, %c, %d, %e, %f, %g, %h block_size<BLOCK_SIZE_32> : (tensor<1x4x6x64xf4E2M1FN>, tensor<1x4x6x2xf8E8M0FNU>, tensor<8x3x3x64xf4E2M1FN>, tensor<8x3x3x2xf8E8M0FNU>, tensor<8xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<*xf32>
  return
}

// CHECK-LABEL: @conv3d(
func.func @conv3d(%a: tensor<1x2x5x7x3xi8>, %b: tensor<4x2x2x3x3xi8>, %c: tensor<4xi32>) {
  %d = tosa.const values(dense<1> : tensor<1xi8>) : () -> tensor<1xi8>
  %e = tosa.const values(dense<0> : tensor<1xi8>) : () -> tensor<1xi8>
  // CHECK: = tosa.conv3d {{.*}} -> tensor<1x1x3x3x4xi32>
  %0 = tosa.conv3d %a, %b, %c, %d, %e pad([0, 0, 0, 0, 0, 0]) stride([1, 1, 2]) dilation([1, 2, 1]) acc_type(i32) : (tensor<1x2x5x7x3xi8>, tensor<4x2x2x3x3xi8>, tensor<4xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<*xi32>
  return
}

// CHECK-LABEL: @transpose_conv2d(
func.func @transpose_conv2d(%a: tensor<1x4x4x3xf32>, %b: tensor<8x3x3x3xf32>, %c: tensor<1xf32>) {
  %d = tosa.const values(dense<0.0> : tensor<1xf32>) : () -> tensor<1xf32>
  %e = tosa.const values(dense<0.0> : tensor<1xf32>) : () -> tensor<1xf32>
  // CHECK: = tosa.transpose_conv2d {{.*}} -> tensor<1x10x8x8xf32>
  %0 = tosa.transpose_conv2d %a, %b, %c, %d, %e out_pad([0, 1, -1, 0]) stride([2, 2]) acc_type(f32) : (tensor<1x4x4x3xf32>, tensor<8x3x3x3xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<*xf32>
  return
}

// CHECK-LABEL: @fft2d(
func.func @fft2d(%a: tensor<3x4x8xf32>, %b: tensor<3x4x8xf32>) {
  // CHECK: = tosa.fft2d {{.*}} -> (tensor<3x4x8xf32>, tensor<3x4x8xf32>)
  %0:2 = tosa.fft2d %a, %b inverse(true) : (tensor<3x4x8xf32>, tensor<3x4x8xf32>) -> (tensor<*xf32>, tensor<*xf32>)
  return
}

// CHECK-LABEL: @rfft2d(
func.func @rfft2d(%a: tensor<3x4x8xf32>) {
  // CHECK: = tosa.rfft2d {{.*}} -> (tensor<3x4x5xf32>, tensor<3x4x5xf32>)
  %0:2 = tosa.rfft2d %a : (tensor<3x4x8xf32>) -> (tensor<*xf32>, tensor<*xf32>)
  return
}

// CHECK-LABEL: @matmul(
func.func @matmul(%a: tensor<2x3x4xf32>, %b: tensor<2x4x5xf32>) {
  %c = tosa.const values(dense<0.0> : tensor<1xf32>) : () -> tensor<1xf32>
  %d = tosa.const values(dense<0.0> : tensor<1xf32>) : () -> tensor<1xf32>
  // CHECK: = tosa.matmul {{.*}} -> tensor<2x3x5xf32>
  %0 = tosa.matmul %a, %b, %c, %d : (tensor<2x3x4xf32>, tensor<2x4x5xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<*xf32>
  return
}

// CHECK-LABEL: @matmul_t(
func.func @matmul_t(%a: tensor<2x3x4xf32>, %b: tensor<1x5x4xf32>) {
  %c = tosa.const values(dense<0.0> : tensor<1xf32>) : () -> tensor<1xf32>
  %d = tosa.const values(dense<0.0> : tensor<1xf32>) : () -> tensor<1xf32>
  // CHECK: = tosa.matmul_t {{.*}} -> tensor<2x3x5xf32>
  %0 = tosa.matmul_t %a, %b, %c, %d : (tensor<2x3x4xf32>, tensor<1x5x4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<*xf32>
  return
}

// CHECK-LABEL: @matmul_t_block_scaled(
func.func @matmul_t_block_scaled(%a: tensor<2x3x32xf8E4M3FN>, %b: tensor<2x3x1xf8E8M0FNU>, %c: tensor<1x5x32xf8E4M3FN>, %d: tensor<1x5x1xf8E8M0FNU>) {
  // CHECK: = tosa.matmul_t_block_scaled {{.*}} -> tensor<2x3x5xf32>
  %0 = tosa.matmul_t_block_scaled %a, %b, %c, %d block_size<BLOCK_SIZE_32> : (tensor<2x3x32xf8E4M3FN>, tensor<2x3x1xf8E8M0FNU>, tensor<1x5x32xf8E4M3FN>, tensor<1x5x1xf8E8M0FNU>) -> tensor<*xf32>
  return
}

// CHECK-LABEL: @add(
func.func @add(%a: tensor<2x1xf32>, %b: tensor<1x3xf32>) {
  // CHECK: = tosa.add {{.*}} -> tensor<2x3xf32>
  %0 = tosa.add %a, %b : (tensor<2x1xf32>, tensor<1x3xf32>) -> tensor<*xf32>
  return
}

// CHECK-LABEL: @identity(
func.func @identity(%a: tensor<2x64x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f8E4M3FN>>) {
  // CHECK: = tosa.identity {{.*}} -> tensor<2x64x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f8E4M3FN>>
  %0 = tosa.identity %a : (tensor<2x64x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f8E4M3FN>>) -> tensor<*x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f8E4M3FN>>
  return
}

// CHECK-LABEL: @select(
func.func @select(%a: tensor<2x1xi1>, %b: tensor<1x3xf32>, %c: tensor<2x3xf32>) {
  // CHECK: = tosa.select {{.*}} -> tensor<2x3xf32>
  %0 = tosa.select %a, %b, %c : (tensor<2x1xi1>, tensor<1x3xf32>, tensor<2x3xf32>) -> tensor<*xf32>
  return
}

// CHECK-LABEL: @reduce_sum(
func.func @reduce_sum(%a: tensor<2x3xi32>) {
  // CHECK: = tosa.reduce_sum {{.*}} -> tensor<1x3xi32>
  %0 = tosa.reduce_sum %a axis(0) : (tensor<2x3xi32>) -> tensor<*xi32>
  return
}

// CHECK-LABEL: @concat(
func.func @concat(%a: tensor<2x3xf32>, %b: tensor<2x4xf32>) {
  // CHECK: = tosa.concat {{.*}} -> tensor<2x7xf32>
  %0 = tosa.concat %a, %b axis(1) : (tensor<2x3xf32>, tensor<2x4xf32>) -> tensor<*xf32>
  return
}

// CHECK-LABEL: @pad(
func.func @pad(%a: tensor<2x3xf32>, %c: tensor<1xf32>) {
  %b = tosa.const_shape values(dense<[1, 0, 0, 2]> : tensor<4xindex>) : () -> !tosa.shape<4>
  // CHECK: = tosa.pad {{.*}} -> tensor<3x5xf32>
  %0 = tosa.pad %a, %b, %c : (tensor<2x3xf32>, !tosa.shape<4>, tensor<1xf32>) -> tensor<*xf32>
  return
}

// CHECK-LABEL: @reshape(
func.func @reshape(%a: tensor<2x6xf32>) {
  %b = tosa.const_shape values(dense<[3, -1]> : tensor<2xindex>) : () -> !tosa.shape<2>
  // CHECK: = tosa.reshape {{.*}} -> tensor<3x4xf32>
  %0 = tosa.reshape %a, %b : (tensor<2x6xf32>, !tosa.shape<2>) -> tensor<*xf32>
  return
}

// CHECK-LABEL: @reshape_block_scaled(
func.func @reshape_block_scaled(%a: tensor<2x64xf4E2M1FN>, %b: tensor<2x2xf8E8M0FNU>) {
  %c = tosa.const_shape values(dense<[4, 32]> : tensor<2xindex>) : () -> !tosa.shape<2>
  // CHECK: = tosa.reshape_block_scaled {{.*}} -> (tensor<4x32xf4E2M1FN>, tensor<4x1xf8E8M0FNU>)
  %0:2 = tosa.reshape_block_scaled %a, %b, %c block_size<BLOCK_SIZE_32> : (tensor<2x64xf4E2M1FN>, tensor<2x2xf8E8M0FNU>, !tosa.shape<2>) -> (tensor<*xf4E2M1FN>, tensor<*xf8E8M0FNU>)
  return
}

// CHECK-LABEL: @slice(
func.func @slice(%a: tensor<4x6xf32>) {
  %b = tosa.const_shape values(dense<[1, 2]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %c = tosa.const_shape values(dense<[2, -1]> : tensor<2xindex>) : () -> !tosa.shape<2>
  // CHECK: = tosa.slice {{.*}} -> tensor<2x4xf32>
  %0 = tosa.slice %a, %b, %c : (tensor<4x6xf32>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<*xf32>
  return
}

// CHECK-LABEL: @tile(
func.func @tile(%a: tensor<2x3xf32>) {
  %b = tosa.const_shape values(dense<[2, 1]> : tensor<2xindex>) : () -> !tosa.shape<2>
  // CHECK: = tosa.tile {{.*}} -> tensor<4x3xf32>
  %0 = tosa.tile %a, %b : (tensor<2x3xf32>, !tosa.shape<2>) -> tensor<*xf32>
  return
}

// CHECK-LABEL: @transpose(
func.func @transpose(%a: tensor<2x3x4xf32>) {
  // CHECK: = tosa.transpose {{.*}} -> tensor<4x2x3xf32>
  %0 = tosa.transpose %a perms([2, 0, 1]) : (tensor<2x3x4xf32>) -> tensor<*xf32>
  return
}

// CHECK-LABEL: @gather(
func.func @gather(%a: tensor<2x9x4xf32>, %b: tensor<2x5xi32>) {
  // CHECK: = tosa.gather {{.*}} -> tensor<2x5x4xf32>
  %0 = tosa.gather %a, %b : (tensor<2x9x4xf32>, tensor<2x5xi32>) -> tensor<*xf32>
  return
}

// CHECK-LABEL: @row_gather(
func.func @row_gather(%a: tensor<2x9x4xf32>, %b: tensor<2x3xi32>) {
  %c = tosa.const values(dense<2> : tensor<1xi32>) : () -> tensor<1xi32>
  // CHECK: = tosa.row_gather {{.*}} -> tensor<2x6x4xf32>
  %0 = tosa.row_gather %a, %b, %c : (tensor<2x9x4xf32>, tensor<2x3xi32>, tensor<1xi32>) -> tensor<*xf32>
  return
}

// CHECK-LABEL: @row_gather_block_scaled(
func.func @row_gather_block_scaled(%a: tensor<2x9x32xf8E5M2>, %b: tensor<2x9x1xf8E8M0FNU>, %c: tensor<2x3xi32>) {
  %d = tosa.const values(dense<2> : tensor<1xi32>) : () -> tensor<1xi32>
  // CHECK: = tosa.row_gather_block_scaled {{.*}} -> (tensor<2x6x32xf8E5M2>, tensor<2x6x1xf8E8M0FNU>)
  %0:2 = tosa.row_gather_block_scaled %a, %b, %c, %d block_size<BLOCK_SIZE_32> : (tensor<2x9x32xf8E5M2>, tensor<2x9x1xf8E8M0FNU>, tensor<2x3xi32>, tensor<1xi32>) -> (tensor<*xf8E5M2>, tensor<*xf8E8M0FNU>)
  return
}

// CHECK-LABEL: @scatter(
func.func @scatter(%a: tensor<2x9x4xf32>, %b: tensor<2x5xi32>, %c: tensor<2x5x4xf32>) {
  // CHECK: = tosa.scatter {{.*}} -> tensor<2x9x4xf32>
  %0 = tosa.scatter %a, %b, %c : (tensor<2x9x4xf32>, tensor<2x5xi32>, tensor<2x5x4xf32>) -> tensor<*xf32>
  return
}

// CHECK-LABEL: @resize(
func.func @resize(%a: tensor<1x4x4x3xf32>) {
  %b = tosa.const_shape values(dense<[2, 1, 2, 1]> : tensor<4xindex>) : () -> !tosa.shape<4>
  %c = tosa.const_shape values(dense<0> : tensor<2xindex>) : () -> !tosa.shape<2>
  %d = tosa.const_shape values(dense<[0, 0]> : tensor<2xindex>) : () -> !tosa.shape<2>
  // CHECK: = tosa.resize {{.*}} -> tensor<1x7x7x3xf32>
  %0 = tosa.resize %a, %b, %c, %d mode<BILINEAR> : (tensor<1x4x4x3xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<*xf32>
  return
}

// CHECK-LABEL: @cast_from_block_scaled(
func.func @cast_from_block_scaled(%a: tensor<2x64xf6E2M3FN>, %b: tensor<2x2xf8E8M0FNU>) {
  // CHECK: = tosa.cast_from_block_scaled {{.*}} -> tensor<2x64xf32>
  %0 = tosa.cast_from_block_scaled %a, %b block_size<BLOCK_SIZE_32> : (tensor<2x64xf6E2M3FN>, tensor<2x2xf8E8M0FNU>) -> tensor<*xf32>
  return
}

// CHECK-LABEL: @cast_to_block_scaled(
func.func @cast_to_block_scaled(%a: tensor<2x64xf32>) {
  // CHECK: = tosa.cast_to_block_scaled {{.*}} -> (tensor<2x64x!tosa.mxint8>, tensor<2x2xf8E8M0FNU>)
  %0:2 = tosa.cast_to_block_scaled %a block_size<BLOCK_SIZE_32> : (tensor<2x64xf32>) -> (tensor<*x!tosa.mxint8>, tensor<*xf8E8M0FNU>)
  return
}

// CHECK-LABEL: @rescale(
func.func @rescale(%a: tensor<2x3xi32>, %b: tensor<3xi32>, %c: tensor<3xi8>) {
  %d = tosa.const values(dense<0> : tensor<1xi32>) : () -> tensor<1xi32>
  %e = tosa.const values(dense<-128> : tensor<1xi8>) : () -> tensor<1xi8>
  // CHECK: = tosa.rescale {{.*}} -> tensor<2x3xi8>
  %0 = tosa.rescale %a, %b, %c, %d, %e scale32(true) rounding_mode<SINGLE_ROUND> per_channel(true) input_unsigned(false) output_unsigned(false) : (tensor<2x3xi32>, tensor<3xi32>, tensor<3xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<*xi8>
  return
}
