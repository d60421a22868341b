// FLAGS:

func.func @argmax(%a: tensor<2x5xf32>) {
  %0 = tosa.argmax %a axis(2) : (tensor<2x5xf32>) -> tensor<2xi32>
  return
}

func.func @argmin(%a: tensor<2x5xf32>) {
  %0 = tosa.argmin %a axis(0) nan_mode<IGNORE> : (tensor<2x5xf32>) -> tensor<2xi32>
  return
}

func.func @avg_pool2d(%a: tensor<1x4x6x3xi8>) {
  %b = tosa.const values(dense<5> : tensor<1xi8>) : () -> tensor<1xi8>
  %c = tosa.const values(dense<-3> : tensor<1xi8>) : () -> tensor<1xi8>
  %0 = tosa.avg_pool2d %a, %b, %c kernel([2, 2]) stride([2, 2]) pad([0, 0, 0, 0]) acc_type(f32) : (tensor<1x4x6x3xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x2x3x3xi8>
  return
}

func.func @avg_pool2d_adaptive(%a: tensor<1x4x6x3xf32>) {
  %b = tosa.const values(dense<0.0> : tensor<1xf32>) : () -> tensor<1xf32>
  %c = tosa.const values(dense<0.0> : tensor<1xf32>) : () -> tensor<1xf32>
  %d = tosa.const_shape values(dense<[2, 3]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %e = tosa.const_shape values(dense<[2, 3]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %f = tosa.const_shape values(dense<2> : tensor<4xindex>) : () -> !tosa.shape<4>
  %0 = tosa.avg_pool2d_adaptive %a, %b, %c, %d, %e, %f acc_type(f32) : (tensor<1x4x6x3xf32>, tensor<1xf32>, tensor<1xf32>, !tosa.shape<2>, !tosa.shape<2>, !tosa.shape<4>) -> tensor<1x2x2x3xf32>
  return
}

func.func @max_pool2d(%a: tensor<1x5x6x3xf32>) {
  %0 = tosa.max_pool2d %a kernel([2, 2]) stride([2, 2]) pad([0, 0, 0, 0]) : (tensor<1x5x6x3xf32>) -> tensor<1x2x3x3xf32>
  return
}

func.func @max_pool2d_adaptive(%a: tensor<1x4x6x3xf32>) {
  %b = tosa.const_shape values(dense<[2, 3]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %c = tosa.const_shape values(dense<[0, 3]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %d = tosa.const_shape values(dense<0> : tensor<4xindex>) : () -> !tosa.shape<4>
  %0 = tosa.max_pool2d_adaptive %a, %b, %c, %d nan_mode<IGNORE> : (tensor<1x4x6x3xf32>, !tosa.shape<2>, !tosa.shape<2>, !tosa.shape<4>) -> tensor<1x3x2x3xf32>
  return
}

func.func @conv2d(%a: tensor<1x4x6x3xf32>, %b: tensor<8x3x3x3xf32>, %c: tensor<7xf32>) {
  %d = tosa.const values(dense<0.0> : tensor<1xf32>) : () -> tensor<1xf32>
  %e = tosa.const values(dense<0.0> : tensor<1xf32>) : () -> tensor<1xf32>
  %0 = tosa.conv2d %a, %b, %c, %d, %e pad([1, 1, 1, 1]) stride([1, 1]) dilation([1, 1]) acc_type(f32) : (tensor<1x4x6x3xf32>, tensor<8x3x3x3xf32>, tensor<7xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x6x8xf32>
  return
}

func.func @depthwise_conv2d(%a: tensor<1x4x6x3xf32>, %b: tensor<3x3x3x2xf32>, %c: tensor<6xf32>) {
  %d = tosa.const values(dense<0.5> : tensor<1xf32>) : () -> tensor<1xf32>
  %e = tosa.const values(dense<0.0> : tensor<1xf32>) : () -> tensor<1xf32>
  %0 = tosa.depthwise_conv2d %a, %b, %c, %d, %e pad([1, 1, 1, 1]) stride([1, 1]) dilation([1, 1]) acc_type(f32) local_bound(true) : (tensor<1x4x6x3xf32>, tensor<3x3x3x2xf32>, tensor<6xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x6x6xf32>
  return
}

func.func @conv2d_block_scaled(%a: tensor<1x4x6x64xf4E2M1FN>, %b: tensor<1x4x6x3xf8E8M0FNU>, %c: tensor<8x3x3x64xf4E2M1FN>, %d: tensor<8x3x3x2xf8E8M0FNU>, %e: tensor<8xf32>) {
  %f = tosa.const_shape values(dense<0> : tensor<4xindex>) : () -> !tosa.shape<4>
  %g = tosa.const_shape values(dense<[1, 1]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %h = tosa.const_shape values(dense<1> : tensor<2xindex>) : () -> !tosa.shape<2>
  %0 = tosa.conv2d_block_scaled %a, %b, %c, %d, %e, %f, %g, %h block_size<BLOCK_SIZE_32> : (tensor<1x4x6x64xf4E2M1FN>, tensor<1x4x6x3xf8E8M0FNU>, tensor<8x3x3x64xf4E2M1FN>, tensor<8x3x3x2xf8E8M0FNU>, tensor<8xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x2x4x8xf32>
  return
}

func.func @conv3d(%a: tensor<1x2x5x7x3xi8>, %b: tensor<4x2x2x3x3xi8>, %c: tensor<4xi32>) {
  %d = tosa.const values(dense<1> : tensor<1xi8>) : () -> tensor<1xi8>
  %e = tosa.const values(dense<0> : tensor<1xi8>) : () -> tensor<1xi8>
  %0 = tosa.conv3d %a, %b, %c, %d, %e pad([0, 0, 0, 0, 0, 0]) stride([1, 1, 2]) dilation([1, 0, 1]) acc_type(i32) : (tensor<1x2x5x7x3xi8>, tensor<4x2x2x3x3xi8>, tensor<4xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x1x3x3x4xi32>
  return
}

func.func @transpose_conv2d(%a: tensor<1x4x4x3xf32>, %b: tensor<8x3x3x3xf32>, %c: tensor<1xf32>) {
  %d = tosa.const values(dense<0.0> : tensor<1xf32>) : () -> tensor<1xf32>
  %e = tosa.const values(dense<0.0> : tensor<1xf32>) : () -> tensor<1xf32>
  %0 = tosa.transpose_conv2d %a, %b, %c, %d, %e out_pad([0, 1, -3, 2]) stride([2, 2]) acc_type(f32) : (tensor<1x4x4x3xf32>, tensor<8x3x3x3xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x10x8x8xf32>
  return
}

func.func @fft2d(%a: tensor<3x4x6xf32>, %b: tensor<3x4x6xf32>) {
  %0:2 = tosa.fft2d %a, %b inverse(true) : (tensor<3x4x6xf32>, tensor<3x4x6xf32>) -> (tensor<3x4x6xf32>, tensor<3x4x6xf32>)
  return
}

func.func @rfft2d(%a: tensor<3x4x8xf32>) {
  %0:2 = tosa.rfft2d %a : (tensor<3x4x8xf32>) -> (tensor<3x4x4xf32>, tensor<3x4x4xf32>)
  return
}

func.func @matmul(%a: tensor<2x3x4xf32>, %b: tensor<2x6x5xf32>) {
  %c = tosa.const values(dense<0.0> : tensor<1xf32>) : () -> tensor<1xf32>
  %d = tosa.const values(dense<0.0> : tensor<1xf32>) : () -> tensor<1xf32>
  %0 = tosa.matmul %a, %b, %c, %d : (tensor<2x3x4xf32>, tensor<2x6x5xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2x3x5xf32>
  return
}

func.func @matmul_t(%a: tensor<2x3x4xf32>, %b: tensor<3x5x4xf32>) {
  %c = tosa.const values(dense<0.0> : tensor<1xf32>) : () -> tensor<1xf32>
  %d = tosa.const values(dense<0.0> : tensor<1xf32>) : () -> tensor<1xf32>
  %0 = tosa.matmul_t %a, %b, %c, %d : (tensor<2x3x4xf32>, tensor<3x5x4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2x3x5xf32>
  return
}

func.func @matmul_t_block_scaled(%a: tensor<2x3x32xf8E4M3FN>, %b: tensor<2x3x1xf8E8M0FNU>, %c: tensor<1x5x32xf8E4M3FN>, %d: tensor<1x5x1xf8E8M0FNU>) {
  %0 = tosa.matmul_t_block_scaled %a, %b, %c, %d block_size<BLOCK_SIZE_1> : (tensor<2x3x32xf8E4M3FN>, tensor<2x3x1xf8E8M0FNU>, tensor<1x5x32xf8E4M3FN>, tensor<1x5x1xf8E8M0FNU>) -> tensor<2x3x5xf32>
  return
}

func.func @clamp(%a: tensor<2x3xi8>) {
  %0 = tosa.clamp %a min_val(7 : i8) max_val(6 : i8) : (tensor<2x3xi8>) -> tensor<2x3xi8>
  return
}

func.func @erf(%a: tensor<2x3xf32>) {
  %0 = tosa.erf %a : (tensor<2x3xf32>) -> tensor<3x2xf32>
  return
}

func.func @sigmoid(%a: tensor<2x3xf16>) {
  %0 = tosa.sigmoid %a : (tensor<2x3xf16>) -> tensor<2x3xf32>
  return
}

func.func @tanh(%a: tensor<0x3xbf16>) {
  %0 = tosa.tanh %a : (tensor<0x3xbf16>) -> tensor<0x3xbf16>
  return
}

func.func @add(%a: tensor<2xf32>, %b: tensor<1x3xf32>) {
  %0 = tosa.add %a, %b : (tensor<2xf32>, tensor<1x3xf32>) -> tensor<2x3xf32>
  return
}

func.func @sub(%a: tensor<2x3xi32>, %b: tensor<2x2xi32>) {
  %0 = tosa.sub %a, %b : (tensor<2x3xi32>, tensor<2x2xi32>) -> tensor<2x3xi32>
  return
}

func.func @pow(%a: tensor<2x3xf32>, %b: tensor<1x1xi32>) {
  %0 = tosa.pow %a, %b : (tensor<2x3xf32>, tensor<1x1xi32>) -> tensor<2x3xf32>
  return
}

func.func @bitwise_and(%a: tensor<4xi8>, %b: tensor<4xi8>) {
  %0 = tosa.bitwise_and %a, %b : (tensor<4xi8>, tensor<4xi8>) -> tensor<5xi8>
  return
}

func.func @bitwise_or(%a: tensor<4xi16>, %b: tensor<1xi16>) {
  %0 = tosa.bitwise_or %a, %b : (tensor<4xi16>, tensor<1xi16>) -> tensor<4xi32>
  return
}

func.func @bitwise_xor(%a: tensor<4xsi32>, %b: tensor<4xsi32>) {
  %0 = tosa.bitwise_xor %a, %b : (tensor<4xsi32>, tensor<4xsi32>) -> tensor<4xsi32>
  return
}

func.func @logical_left_shift(%a: tensor<4xi32>, %b: tensor<1xi8>) {
  %0 = tosa.logical_left_shift %a, %b : (tensor<4xi32>, tensor<1xi8>) -> tensor<4xi32>
  return
}

func.func @logical_right_shift(%a: tensor<4xi8>, %b: tensor<1xi8>) {
  %0 = tosa.logical_right_shift %a, %b : (tensor<4xi8>, tensor<1xi8>) -> tensor<1x4xi8>
  return
}

func.func @arithmetic_right_shift(%a: tensor<4xi16>, %b: tensor<3xi16>) {
  %0 = tosa.arithmetic_right_shift %a, %b round(true) : (tensor<4xi16>, tensor<3xi16>) -> tensor<4xi16>
  return
}

func.func @intdiv(%a: tensor<4xi16>, %b: tensor<4xi16>) {
  %0 = tosa.intdiv %a, %b : (tensor<4xi16>, tensor<4xi16>) -> tensor<4xi16>
  return
}

func.func @logical_and(%a: tensor<4xi1>, %b: tensor<1xi8>) {
  %0 = tosa.logical_and %a, %b : (tensor<4xi1>, tensor<1xi8>) -> tensor<4xi1>
  return
}

func.func @logical_or(%a: tensor<4xi1>, %b: tensor<4xi1>) {
  %0 = tosa.logical_or %a, %b : (tensor<4xi1>, tensor<4xi1>) -> tensor<4xi8>
  return
}

func.func @logical_xor(%a: tensor<?xi1>, %b: tensor<4xi1>) {
  %0 = tosa.logical_xor %a, %b : (tensor<?xi1>, tensor<4xi1>) -> tensor<1xi1>
  return
}

func.func @maximum(%a: tensor<4xf32>, %b: tensor<1xf16>) {
  %0 = tosa.maximum %a, %b nan_mode<IGNORE> : (tensor<4xf32>, tensor<1xf16>) -> tensor<4xf32>
  return
}

func.func @minimum(%a: tensor<4xi32>, %b: tensor<*xi32>) {
  %0 = tosa.minimum %a, %b : (tensor<4xi32>, tensor<*xi32>) -> tensor<2xi32>
  return
}

func.func @mul(%a: tensor<2x1xi8>, %b: tensor<1x3xi8>) {
  %c = tosa.const values(dense<0> : tensor<1xi8>) : () -> tensor<1xi8>
  %0 = tosa.mul %a, %b, %c : (tensor<2x1xi8>, tensor<1x3xi8>, tensor<1xi8>) -> tensor<2x3xi4>
  return
}

func.func @table(%a: tensor<2x3xi8>, %b: tensor<16x16xi8>) {
  %0 = tosa.table %a, %b : (tensor<2x3xi8>, tensor<16x16xi8>) -> tensor<2x3xi8>
  return
}

func.func @abs(%a: tensor<4xindex>) {
  %0 = tosa.abs %a : (tensor<4xindex>) -> tensor<4xindex>
  return
}

func.func @bitwise_not(%a: tensor<4xi8>) {
  %0 = tosa.bitwise_not %a : (tensor<4xi8>) -> tensor<4xui8>
  return
}

func.func @ceil(%a: tensor<?xf32>) {
  %0 = tosa.ceil %a : (tensor<?xf32>) -> tensor<4x1xf32>
  return
}

func.func @clz(%a: tensor<4xi32>) {
  %0 = tosa.clz %a : (tensor<4xi32>) -> tensor<4xi8>
  return
}

func.func @exp(%a: tensor<f32>) {
  %0 = tosa.exp %a : (tensor<f32>) -> tensor<1xf32>
  return
}

func.func @floor(%a: tensor<4xf16>) {
  %0 = tosa.floor %a : (tensor<4xf16>) -> tensor<3xf16>
  return
}

func.func @log(%a: tensor<*xf32>) {
  %0 = tosa.log %a : (tensor<*xf32>) -> tensor<*xf64>
  return
}

func.func @reciprocal(%a: tensor<4xcomplex<f32>>) {
  %0 = tosa.reciprocal %a : (tensor<4xcomplex<f32>>) -> tensor<4xcomplex<f32>>
  return
}

func.func @rsqrt(%a: tensor<4xf32>) {
  %0 = tosa.rsqrt %a : (tensor<4xf32>) -> tensor<2xf32>
  return
}

func.func @identity(%a: tensor<2x48x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f8E4M3FN>>) {
  %0 = tosa.identity %a : (tensor<2x48x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f8E4M3FN>>) -> tensor<2x48x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f8E4M3FN>>
  return
}

func.func @cos(%a: tensor<4xi32>) {
  %0 = tosa.cos %a : (tensor<4xi32>) -> tensor<4xi32>
  return
}

func.func @sin(%a: tensor<4xf16>) {
  %0 = tosa.sin %a : (tensor<4xf16>) -> tensor<8xf16>
  return
}

func.func @logical_not(%a: tensor<4xi8>) {
  %0 = tosa.logical_not %a : (tensor<4xi8>) -> tensor<4xi8>
  return
}

func.func @negate(%a: tensor<4xi16>) {
  %b = tosa.const values(dense<3> : tensor<1xi16>) : () -> tensor<1xi16>
  %c = tosa.const values(dense<-3> : tensor<1xi16>) : () -> tensor<1xi16>
  %0 = tosa.negate %a, %b, %c : (tensor<4xi16>, tensor<1xi16>, tensor<1xi16>) -> tensor<4xi16>
  return
}

func.func @select(%a: tensor<3x1xi1>, %b: tensor<1x3xf32>, %c: tensor<2x3xf32>) {
  %0 = tosa.select %a, %b, %c : (tensor<3x1xi1>, tensor<1x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

func.func @equal(%a: tensor<4xf32>, %b: tensor<1xf32>) {
  %0 = tosa.equal %a, %b : (tensor<4xf32>, tensor<1xf32>) -> tensor<4xf32>
  return
}

func.func @greater(%a: tensor<4xf32>, %b: tensor<4xi32>) {
  %0 = tosa.greater %a, %b : (tensor<4xf32>, tensor<4xi32>) -> tensor<4xi1>
  return
}

func.func @greater_equal(%a: tensor<1xf32>, %b: tensor<1xf32>) {
  %0 = tosa.greater_equal %a, %b : (tensor<1xf32>, tensor<1xf32>) -> tensor<4xi1>
  return
}

func.func @reduce_all(%a: tensor<2x3xi1>) {
  %0 = tosa.reduce_all %a axis(0) : (tensor<2x3xi1>) -> tensor<2x3xi1>
  return
}

func.func @reduce_any(%a: tensor<2x3xi1>) {
  %0 = tosa.reduce_any %a axis(-1) : (tensor<2x3xi1>) -> tensor<2x1xi1>
  return
}

func.func @reduce_product(%a: tensor<2x3xf32>) {
  %0 = tosa.reduce_product %a axis(1) : (tensor<2x3xf32>) -> tensor<2xf32>
  return
}

func.func @reduce_sum(%a: tensor<2x3xi32>) {
  %0 = tosa.reduce_sum %a axis(0) : (tensor<2x3xi32>) -> tensor<1x3xi64>
  return
}

func.func @reduce_max(%a: tensor<2x3xf32>) {
  %0 = tosa.reduce_max %a axis(2) nan_mode<IGNORE> : (tensor<2x3xf32>) -> tensor<1x3xf32>
  return
}

func.func @reduce_min(%a: tensor<*xf32>) {
  %0 = tosa.reduce_min %a axis(1) : (tensor<*xf32>) -> tensor<2x2xf32>
  return
}

func.func @concat(%a: tensor<2x3xf32>, %b: tensor<3x4xf32>) {
  %0 = tosa.concat %a, %b axis(1) : (tensor<2x3xf32>, tensor<3x4xf32>) -> tensor<2x7xf32>
  return
}

func.func @pad(%a: tensor<2x3xf32>, %c: tensor<1xf32>) {
  %b = tosa.const_shape values(dense<[1, 0]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %0 = tosa.pad %a, %b, %c : (tensor<2x3xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<3x5xf32>
  return
}

func.func @reshape(%a: tensor<2x7xf32>) {
  %b = tosa.const_shape values(dense<[3, -1]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %0 = tosa.reshape %a, %b : (tensor<2x7xf32>, !tosa.shape<2>) -> tensor<3x4xf32>
  return
}

func.func @reshape_block_scaled(%a: tensor<2x64xf4E2M1FN>, %b: tensor<2x2xf8E8M0FNU>) {
  %c = tosa.const_shape values(dense<[4, 32]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %0:2 = tosa.reshape_block_scaled %a, %b, %c block_size<BLOCK_SIZE_32> : (tensor<2x64xf4E2M1FN>, tensor<2x2xf8E8M0FNU>, !tosa.shape<2>) -> (tensor<4x32xf4E2M1FN>, tensor<4x2xf8E8M0FNU>)
  return
}

func.func @reverse(%a: tensor<2x3xf32>) {
  %0 = tosa.reverse %a axis(2) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

func.func @slice(%a: tensor<4x6xf32>) {
  %b = tosa.const_shape values(dense<[1]> : tensor<1xindex>) : () -> !tosa.shape<1>
  %c = tosa.const_shape values(dense<[2, -1]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %0 = tosa.slice %a, %b, %c : (tensor<4x6xf32>, !tosa.shape<1>, !tosa.shape<2>) -> tensor<2x4xf32>
  return
}

func.func @tile(%a: tensor<2x3xf32>) {
  %b = tosa.const_shape values(dense<[2, 0]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %0 = tosa.tile %a, %b : (tensor<2x3xf32>, !tosa.shape<2>) -> tensor<4x3xf32>
  return
}

func.func @transpose(%a: tensor<2x3x4xf32>) {
  %0 = tosa.transpose %a perms([2, 0, 0]) : (tensor<2x3x4xf32>) -> tensor<4x2x3xf32>
  return
}

func.func @gather(%a: tensor<2x9x4xf32>, %b: tensor<3x5xi32>) {
  %0 = tosa.gather %a, %b : (tensor<2x9x4xf32>, tensor<3x5xi32>) -> tensor<2x5x4xf32>
  return
}

func.func @row_gather(%a: tensor<2x9x4xf32>, %b: tensor<2x3xi32>) {
  %c = tosa.const values(dense<0> : tensor<1xi32>) : () -> tensor<1xi32>
  %0 = tosa.row_gather %a, %b, %c : (tensor<2x9x4xf32>, tensor<2x3xi32>, tensor<1xi32>) -> tensor<2x6x4xf32>
  return
}

func.func @row_gather_block_scaled(%a: tensor<2x9x32xf8E5M2>, %b: tensor<2x9x1xf8E8M0FNU>, %c: tensor<2x3xi32>) {
  %d = tosa.const values(dense<2> : tensor<1xi32>) : () -> tensor<1xi32>
  %0:2 = tosa.row_gather_block_scaled %a, %b, %c, %d block_size<BLOCK_SIZE_32> : (tensor<2x9x32xf8E5M2>, tensor<2x9x1xf8E8M0FNU>, tensor<2x3xi32>, tensor<1xi32>) -> (tensor<2x6x32xf8E5M2>, tensor<2x3x1xf8E8M0FNU>)
  return
}

func.func @scatter(%a: tensor<2x3x4xf32>, %b: tensor<2x5xi32>, %c: tensor<2x5x4xf32>) {
  %0 = tosa.scatter %a, %b, %c : (tensor<2x3x4xf32>, tensor<2x5xi32>, tensor<2x5x4xf32>) -> tensor<2x3x4xf32>
  return
}

func.func @resize(%a: tensor<1x4x4x3xf32>) {
  %b = tosa.const_shape values(dense<[2, 1]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %c = tosa.const_shape values(dense<0> : tensor<2xindex>) : () -> !tosa.shape<2>
  %d = tosa.const_shape values(dense<[0, 0]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %0 = tosa.resize %a, %b, %c, %d mode<BILINEAR> : (tensor<1x4x4x3xf32>, !tosa.shape<2>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x7x7x3xf32>
  return
}

func.func @cast(%a: tensor<4xf16>) {
  %0 = tosa.cast %a input_unsigned(true) : (tensor<4xf16>) -> tensor<4xf32>
  return
}

func.func @cast_from_block_scaled(%a: tensor<2x64xf6E2M3FN>, %b: tensor<1x2xf8E8M0FNU>) {
  %0 = tosa.cast_from_block_scaled %a, %b block_size<BLOCK_SIZE_32> : (tensor<2x64xf6E2M3FN>, tensor<1x2xf8E8M0FNU>) -> tensor<2x64xf32>
  return
}

func.func @cast_to_block_scaled(%a: tensor<2x65xf32>) {
  %0:2 = tosa.cast_to_block_scaled %a block_size<BLOCK_SIZE_32> : (tensor<2x65xf32>) -> (tensor<2x65x!tosa.mxint8>, tensor<2x2xf8E8M0FNU>)
  return
}

func.func @rescale(%a: tensor<2x3xi32>, %b: tensor<3xi32>, %c: tensor<3xi8>) {
  %d = tosa.const values(dense<0> : tensor<1xi32>) : () -> tensor<1xi32>
  %e = tosa.const values(dense<-128> : tensor<1xi8>) : () -> tensor<1xi8>
  %0 = tosa.rescale %a, %b, %c, %d, %e scale32(true) rounding_mode<SINGLE_ROUND> per_channel(false) input_unsigned(false) output_unsigned(false) : (tensor<2x3xi32>, tensor<3xi32>, tensor<3xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<2x3xi8>
  return
}

func.func @apply_scale(%a: i32, %b: i32, %c: i16) {
  %0 = tosa.apply_scale %a, %b, %c rounding_mode<DOUBLE_ROUND> : (i32, i32, i16) -> i32
  return
}

func.func @const() {
  %0 = tosa.const values(dense<[1, 2]> : tensor<2xi8>) : () -> tensor<2xi16>
  return
}

func.func @custom(%a: tensor<4xf32>) {
  %0:2 = tosa.custom %a operator_name("top_k") domain_name("example") implementation_attrs("k=2") : (tensor<4xf32>) -> (tensor<2xf32>, tensor<2xindex>)
  return
}

func.func @const_shape() {
  %0 = tosa.const_shape values(dense<[4, 8]> : tensor<2xindex>) : () -> !tosa.shape<3>
  return
}

func.func @dim(%a: tensor<2x?xf32>) {
  %0 = tosa.dim %a axis(2) : (tensor<2x?xf32>) -> !tosa.shape<1>
  return
}

func.func @add_shape() {
  %a = tosa.const_shape values(dense<[4, 8]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %b = tosa.const_shape values(dense<2> : tensor<2xindex>) : () -> !tosa.shape<2>
  %0 = tosa.add_shape %a, %b : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<1>
  return
}

func.func @sub_shape() {
  %a = tosa.const_shape values(dense<[4, 8]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %b = tosa.const_shape values(dense<2> : tensor<3xindex>) : () -> !tosa.shape<3>
  %0 = tosa.sub_shape %a, %b : (!tosa.shape<2>, !tosa.shape<3>) -> !tosa.shape<2>
  return
}

func.func @mul_shape(%b: !tosa.shape<2>) {
  %a = tosa.const_shape values(dense<[4, 8]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %0 = tosa.mul_shape %a, %b : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  return
}

func.func @div_ceil_shape() {
  %a = tosa.const_shape values(dense<[4, 8]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %b = tosa.const_shape values(dense<3> : tensor<2xindex>) : () -> !tosa.shape<2>
  %0 = tosa.div_ceil_shape %a, %b : (!tosa.shape<2>, !tosa.shape<2>) -> tensor<2xi32>
  return
}

func.func @div_floor_shape() {
  %a = tosa.const_shape values(dense<[4, 8]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %b = tosa.const_shape values(dense<3> : tensor<1xindex>) : () -> !tosa.shape<1>
  %0 = tosa.div_floor_shape %a, %b : (!tosa.shape<2>, !tosa.shape<1>) -> !tosa.shape<2>
  return
}

func.func @mod_shape() {
  %a = tosa.const_shape values(dense<[4, 8]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %b = tosa.const_shape values(dense<3> : tensor<2xindex>) : () -> !tosa.shape<2>
  %0 = tosa.mod_shape %a, %b : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<4>
  return
}

func.func @max_shape(%b: tensor<2xi32>) {
  %a = tosa.const_shape values(dense<[4, 8]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %0 = tosa.max_shape %a, %b : (!tosa.shape<2>, tensor<2xi32>) -> !tosa.shape<2>
  return
}

func.func @min_shape() {
  %a = tosa.const_shape values(dense<[4, 8]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %b = tosa.const_shape values(dense<5> : tensor<2xindex>) : () -> !tosa.shape<2>
  %0 = tosa.min_shape %a, %b : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<0>
  return
}

func.func @exp2_shape() {
  %a = tosa.const_shape values(dense<[4, 8]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %0 = tosa.exp2_shape %a : (!tosa.shape<2>) -> !tosa.shape<1>
  return
}

func.func @log2_ceil_shape(%a: !tosa.shape<2>) {
  %0 = tosa.log2_ceil_shape %a : (!tosa.shape<2>) -> !tosa.shape<2>
  return
}

func.func @log2_floor_shape() {
  %a = tosa.const_shape values(dense<[4, 9]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %0 = tosa.log2_floor_shape %a : (!tosa.shape<2>) -> !tosa.shape<3>
  return
}

func.func @concat_shape() {
  %a = tosa.const_shape values(dense<[4, 8]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %b = tosa.const_shape values(dense<3> : tensor<1xindex>) : () -> !tosa.shape<1>
  %0 = tosa.concat_shape %a, %b : (!tosa.shape<2>, !tosa.shape<1>) -> !tosa.shape<2>
  return
}

func.func @slice_shape() {
  %a = tosa.const_shape values(dense<[4, 8, 3]> : tensor<3xindex>) : () -> !tosa.shape<3>
  %b = tosa.const values(dense<2> : tensor<1xi32>) : () -> tensor<1xi32>
  %c = tosa.const values(dense<2> : tensor<1xi32>) : () -> tensor<1xi32>
  %0 = tosa.slice_shape %a, %b, %c : (!tosa.shape<3>, tensor<1xi32>, tensor<1xi32>) -> !tosa.shape<2>
  return
}

func.func @assert_equal_shape() {
  %a = tosa.const_shape values(dense<[4, 8]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %b = tosa.const_shape values(dense<8> : tensor<1xindex>) : () -> !tosa.shape<1>
  tosa.assert_equal_shape %a, %b allow_broadcast(true) : (!tosa.shape<2>, !tosa.shape<1>) -> ()
  return
}

func.func @cond_if(%p: tensor<2xi1>, %x: tensor<4xf32>) {
  %0 = tosa.cond_if %p : tensor<2xi1> -> tensor<4xf32> {
    tosa.yield %x : tensor<4xf32>
  } else {
    tosa.yield %x : tensor<4xf32>
  }
  %1 = tosa.cond_if %p : tensor<2xi1> -> tensor<4xf32> {
    tosa.yield %x : tensor<4xf32>
  } else {
    tosa.yield %x, %x : tensor<4xf32>, tensor<4xf32>
  }
  return
}

func.func @while_loop(%p: tensor<i1>, %x: tensor<4xf32>, %y: tensor<5xf32>) {
  %0 = tosa.while_loop (%a = %x) : (tensor<4xf32>) -> tensor<4xf32> {
    tosa.yield %p : tensor<i1>
  } do {
  ^bb0(%a: tensor<4xf32>):
    tosa.yield %y : tensor<5xf32>
  }
  %1 = tosa.while_loop (%a = %x) : (tensor<4xf32>) -> tensor<4xf32> {
    tosa.yield %a : tensor<4xf32>
  } do {
  ^bb0(%a: tensor<4xf32>):
    tosa.yield %a : tensor<4xf32>
  }
  return
}

func.func @yield(%x: f32) {
  tosa.yield %x : f32
}

tosa.variable @state : tensor<2xf32>
"tosa.variable"() <{sym_name = "odd", type = f32, var_shape = dense<2> : tensor<1xindex>, initial_value = dense<0> : tensor<2xi8>}> : () -> ()

func.func @variables(%x: tensor<3xf32>) {
  %0 = tosa.variable_read @missing : tensor<2xf32>
  tosa.variable_write @state, %x : tensor<3xf32>
  return
}

func.func @too_few_scales() {
  %0 = tosa.const values(dense<tensor<64x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f8E5M2, {2.0}>> : 1.5 : f8E5M2>) : () -> tensor<64x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f8E5M2>>
  return
}

func.func @extent_overflows(%x: tensor<9223372036854775807xi8>) {
  %0 = tosa.concat %x, %x axis(0) : (tensor<9223372036854775807xi8>, tensor<9223372036854775807xi8>) -> tensor<?xi8>
  return
}
