// FLAGS: --verify-diagnostics

func.func @argmax(%a: tensor<2x5xf32>) {
  // expected-error @+1 {{'tosa.argmax' op has axis 2, but a tensor of rank 2 has axes 0 to 1}}
  %0 = tosa.argmax %a axis(2) : (tensor<2x5xf32>) -> tensor<2xi32>
  return
}

func.func @argmin(%a: tensor<2x5xf32>) {
  // expected-error @+1 {{'tosa.argmin' op has result type 'tensor<2xi32>', but its operands give the shape [5]}}
  %0 = tosa.argmin %a axis(0) nan_mode<IGNORE> : (tensor<2x5xf32>) -> tensor<2xi32>
  return
}

func.func @avg_pool2d(%a: tensor<1x4x6x3xi8>) {
  %b = tosa.const values(dense<5> : tensor<1xi8>) : () -> tensor<1xi8>
  %c = tosa.const values(dense<-3> : tensor<1xi8>) : () -> tensor<1xi8>
  // expected-error @+1 {{'tosa.avg_pool2d' op accumulates in 'f32', but an input of 'i8' needs i32}}
  %0 = tosa.avg_pool2d %a, %b, %c kernel([2, 2]) stride([2, 2]) pad([0, 0, 0, 0]) acc_type(f32) : (tensor<1x4x6x3xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x2x3x3xi8>
  return
}

func.func @avg_pool2d_adaptive(%a: tensor<1x4x6x3xf32>) {
  %b = tosa.const values(dense<0.0> : tensor<1xf32>) : () -> tensor<1xf32>
  %c = tosa.const values(dense<0.0> : tensor<1xf32>) : () -> tensor<1xf32>
  %d = tosa.const_shape values(dense<[2, 3]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %e = tosa.const_shape values(dense<[2, 3]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %f = tosa.const_shape values(dense<2> : tensor<4xindex>) : () -> !tosa.shape<4>
  // expected-error @+1 {{'tosa.avg_pool2d_adaptive' op has 'pad' [2, 2, 2, 2], but padding must be less than the kernel, [2, 3]}}
  %0 = tosa.avg_pool2d_adaptive %a, %b, %c, %d, %e, %f acc_type(f32) : (tensor<1x4x6x3xf32>, tensor<1xf32>, tensor<1xf32>, !tosa.shape<2>, !tosa.shape<2>, !tosa.shape<4>) -> tensor<1x2x2x3xf32>
  return
}

func.func @max_pool2d(%a: tensor<1x5x6x3xf32>) {
  // expected-error @+1 {{'tosa.max_pool2d' op cannot cover a padded height of 5 with a window of 2 at stride 2: their difference must be a multiple of the stride}}
  %0 = tosa.max_pool2d %a kernel([2, 2]) stride([2, 2]) pad([0, 0, 0, 0]) : (tensor<1x5x6x3xf32>) -> tensor<1x2x3x3xf32>
  return
}

func.func @max_pool2d_adaptive(%a: tensor<1x4x6x3xf32>) {
  %b = tosa.const_shape values(dense<[2, 3]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %c = tosa.const_shape values(dense<[0, 3]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %d = tosa.const_shape values(dense<0> : tensor<4xindex>) : () -> !tosa.shape<4>
  // expected-error @+1 {{'tosa.max_pool2d_adaptive' op has 'stride' [0, 3], but each value must be at least 1}}
  %0 = tosa.max_pool2d_adaptive %a, %b, %c, %d nan_mode<IGNORE> : (tensor<1x4x6x3xf32>, !tosa.shape<2>, !tosa.shape<2>, !tosa.shape<4>) -> tensor<1x3x2x3xf32>
  return
}

func.func @conv2d(%a: tensor<1x4x6x3xf32>, %b: tensor<8x3x3x3xf32>, %c: tensor<7xf32>) {
  %d = tosa.const values(dense<0.0> : tensor<1xf32>) : () -> tensor<1xf32>
  %e = tosa.const values(dense<0.0> : tensor<1xf32>) : () -> tensor<1xf32>
  // expected-error @+1 {{'tosa.conv2d' op has a bias of length 7, but needs length 1 or 8, the output channels}}
  %0 = tosa.conv2d %a, %b, %c, %d, %e pad([1, 1, 1, 1]) stride([1, 1]) dilation([1, 1]) acc_type(f32) : (tensor<1x4x6x3xf32>, tensor<8x3x3x3xf32>, tensor<7xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x6x8xf32>
  return
}

func.func @depthwise_conv2d(%a: tensor<1x4x6x3xf32>, %b: tensor<3x3x3x2xf32>, %c: tensor<6xf32>) {
  %d = tosa.const values(dense<0.5> : tensor<1xf32>) : () -> tensor<1xf32>
  %e = tosa.const values(dense<0.0> : tensor<1xf32>) : () -> tensor<1xf32>
  // expected-error @+1 {{'tosa.depthwise_conv2d' op has 'input_zp' other than 0, but floats have no other zero point}}
  %0 = tosa.depthwise_conv2d %a, %b, %c, %d, %e pad([1, 1, 1, 1]) stride([1, 1]) dilation([1, 1]) acc_type(f32) local_bound(true) : (tensor<1x4x6x3xf32>, tensor<3x3x3x2xf32>, tensor<6xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x6x6xf32>
  return
}

func.func @conv2d_block_scaled(%a: tensor<1x4x6x64xf4E2M1FN>, %b: tensor<1x4x6x3xf8E8M0FNU>, %c: tensor<8x3x3x64xf4E2M1FN>, %d: tensor<8x3x3x2xf8E8M0FNU>, %e: tensor<8xf32>) {
  %f = tosa.const_shape values(dense<0> : tensor<4xindex>) : () -> !tosa.shape<4>
  %g = tosa.const_shape values(dense<[1, 1]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %h = tosa.const_shape values(dense<1> : tensor<2xindex>) : () -> !tosa.shape<2>
  // expected-error @+1 {{'tosa.conv2d_block_scaled' op has scales of shape [1, 4, 6, 3], but its values need [1, 4, 6, 2]}}
  %0 = tosa.conv2d_block_scaled %a, %b, %c, %d, %e, %f, %g, %h block_size<BLOCK_SIZE_32> : (tensor<1x4x6x64xf4E2M1FN>, tensor<1x4x6x3xf8E8M0FNU>, tensor<8x3x3x64xf4E2M1FN>, tensor<8x3x3x2xf8E8M0FNU>, tensor<8xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x2x4x8xf32>
  return
}

func.func @conv3d(%a: tensor<1x2x5x7x3xi8>, %b: tensor<4x2x2x3x3xi8>, %c: tensor<4xi32>) {
  %d = tosa.const values(dense<1> : tensor<1xi8>) : () -> tensor<1xi8>
  %e = tosa.const values(dense<0> : tensor<1xi8>) : () -> tensor<1xi8>
  // expected-error @+1 {{'tosa.conv3d' op has 'dilation' [1, 0, 1], but each value must be at least 1}}
  %0 = tosa.conv3d %a, %b, %c, %d, %e pad([0, 0, 0, 0, 0, 0]) stride([1, 1, 2]) dilation([1, 0, 1]) acc_type(i32) : (tensor<1x2x5x7x3xi8>, tensor<4x2x2x3x3xi8>, tensor<4xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x1x3x3x4xi32>
  return
}

func.func @transpose_conv2d(%a: tensor<1x4x4x3xf32>, %b: tensor<8x3x3x3xf32>, %c: tensor<1xf32>) {
  %d = tosa.const values(dense<0.0> : tensor<1xf32>) : () -> tensor<1xf32>
  %e = tosa.const values(dense<0.0> : tensor<1xf32>) : () -> tensor<1xf32>
  // expected-error @+1 {{'tosa.transpose_conv2d' op has 'out_pad' [0, 1, -3, 2], but cannot crop the kernel's whole width of 3}}
  %0 = tosa.transpose_conv2d %a, %b, %c, %d, %e out_pad([0, 1, -3, 2]) stride([2, 2]) acc_type(f32) : (tensor<1x4x4x3xf32>, tensor<8x3x3x3xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x10x8x8xf32>
  return
}

func.func @fft2d(%a: tensor<3x4x6xf32>, %b: tensor<3x4x6xf32>) {
  // expected-error @+1 {{'tosa.fft2d' op has a width of 6, but needs a power of two}}
  %0:2 = tosa.fft2d %a, %b inverse(true) : (tensor<3x4x6xf32>, tensor<3x4x6xf32>) -> (tensor<3x4x6xf32>, tensor<3x4x6xf32>)
  return
}

func.func @rfft2d(%a: tensor<3x4x8xf32>) {
  // expected-error @+1 {{'tosa.rfft2d' op has result type 'tensor<3x4x4xf32>', but its operands give the shape [3, 4, 5]}}
  %0:2 = tosa.rfft2d %a : (tensor<3x4x8xf32>) -> (tensor<3x4x4xf32>, tensor<3x4x4xf32>)
  return
}

func.func @matmul(%a: tensor<2x3x4xf32>, %b: tensor<2x6x5xf32>) {
  %c = tosa.const values(dense<0.0> : tensor<1xf32>) : () -> tensor<1xf32>
  %d = tosa.const values(dense<0.0> : tensor<1xf32>) : () -> tensor<1xf32>
  // expected-error @+1 {{'tosa.matmul' op has operands that differ in the extent that is summed over: 4 and 6}}
  %0 = tosa.matmul %a, %b, %c, %d : (tensor<2x3x4xf32>, tensor<2x6x5xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2x3x5xf32>
  return
}

func.func @matmul_t(%a: tensor<2x3x4xf32>, %b: tensor<3x5x4xf32>) {
  %c = tosa.const values(dense<0.0> : tensor<1xf32>) : () -> tensor<1xf32>
  %d = tosa.const values(dense<0.0> : tensor<1xf32>) : () -> tensor<1xf32>
  // expected-error @+1 {{'tosa.matmul_t' op cannot broadcast the batches [2] and [3]}}
  %0 = tosa.matmul_t %a, %b, %c, %d : (tensor<2x3x4xf32>, tensor<3x5x4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2x3x5xf32>
  return
}

func.func @matmul_t_block_scaled(%a: tensor<2x3x32xf8E4M3FN>, %b: tensor<2x3x1xf8E8M0FNU>, %c: tensor<1x5x32xf8E4M3FN>, %d: tensor<1x5x1xf8E8M0FNU>) {
  // expected-error @+1 {{'tosa.matmul_t_block_scaled' op has BLOCK_SIZE_1, but values with scales need BLOCK_SIZE_32}}
  %0 = tosa.matmul_t_block_scaled %a, %b, %c, %d block_size<BLOCK_SIZE_1> : (tensor<2x3x32xf8E4M3FN>, tensor<2x3x1xf8E8M0FNU>, tensor<1x5x32xf8E4M3FN>, tensor<1x5x1xf8E8M0FNU>) -> tensor<2x3x5xf32>
  return
}

func.func @clamp(%a: tensor<2x3xi8>) {
  // expected-error @+1 {{'tosa.clamp' op has 'min_val' 7 : i8, but it must not exceed 'max_val' 6 : i8}}
  %0 = tosa.clamp %a min_val(7 : i8) max_val(6 : i8) : (tensor<2x3xi8>) -> tensor<2x3xi8>
  return
}

func.func @erf(%a: tensor<2x3xf32>) {
  // expected-error @+1 {{'tosa.erf' op has result type 'tensor<3x2xf32>', but its operands give the shape [2, 3]}}
  %0 = tosa.erf %a : (tensor<2x3xf32>) -> tensor<3x2xf32>
  return
}

func.func @sigmoid(%a: tensor<2x3xf16>) {
  // expected-error @+1 {{'tosa.sigmoid' op mixes the element types 'f16' and 'f32', but needs them to be the same}}
  %0 = tosa.sigmoid %a : (tensor<2x3xf16>) -> tensor<2x3xf32>
  return
}

func.func @tanh(%a: tensor<0x3xbf16>) {
  // expected-error @+1 {{'tosa.tanh' op operand 'input' has type 'tensor<0x3xbf16>', but must be a tensor of numbers (in whole blocks if block-scaled), not empty}}
  %0 = tosa.tanh %a : (tensor<0x3xbf16>) -> tensor<0x3xbf16>
  return
}

func.func @add(%a: tensor<2xf32>, %b: tensor<1x3xf32>) {
  // expected-error @+1 {{'tosa.add' op has operands of ranks 1 and 2, but they must be equal; broadcasting across ranks predates TOSA 1.0}}
  %0 = tosa.add %a, %b : (tensor<2xf32>, tensor<1x3xf32>) -> tensor<2x3xf32>
  return
}

func.func @sub(%a: tensor<2x3xi32>, %b: tensor<2x2xi32>) {
  // expected-error @+1 {{'tosa.sub' op cannot broadcast [2, 3] with [2, 2]: the extents of axis 1 must be equal or 1}}
  %0 = tosa.sub %a, %b : (tensor<2x3xi32>, tensor<2x2xi32>) -> tensor<2x3xi32>
  return
}

func.func @pow(%a: tensor<2x3xf32>, %b: tensor<1x1xi32>) {
  // expected-error @+1 {{'tosa.pow' op mixes the element types 'f32' and 'i32', but needs them to be the same}}
  %0 = tosa.pow %a, %b : (tensor<2x3xf32>, tensor<1x1xi32>) -> tensor<2x3xf32>
  return
}

func.func @bitwise_and(%a: tensor<4xi8>, %b: tensor<4xi8>) {
  // expected-error @+1 {{'tosa.bitwise_and' op has result type 'tensor<5xi8>', but its operands give the shape [4]}}
  %0 = tosa.bitwise_and %a, %b : (tensor<4xi8>, tensor<4xi8>) -> tensor<5xi8>
  return
}

func.func @bitwise_or(%a: tensor<4xi16>, %b: tensor<1xi16>) {
  // expected-error @+1 {{'tosa.bitwise_or' op mixes the element types 'i16' and 'i32', but needs them to be the same}}
  %0 = tosa.bitwise_or %a, %b : (tensor<4xi16>, tensor<1xi16>) -> tensor<4xi32>
  return
}

func.func @bitwise_xor(%a: tensor<4xsi32>, %b: tensor<4xsi32>) {
  // expected-error @+1 {{'tosa.bitwise_xor' op operand 'input1' has type 'tensor<4xsi32>', but must be a tensor of numbers (in whole blocks if block-scaled), not empty}}
  %0 = tosa.bitwise_xor %a, %b : (tensor<4xsi32>, tensor<4xsi32>) -> tensor<4xsi32>
  return
}

func.func @logical_left_shift(%a: tensor<4xi32>, %b: tensor<1xi8>) {
  // expected-error @+1 {{'tosa.logical_left_shift' op mixes the element types 'i32' and 'i8', but needs them to be the same}}
  %0 = tosa.logical_left_shift %a, %b : (tensor<4xi32>, tensor<1xi8>) -> tensor<4xi32>
  return
}

func.func @logical_right_shift(%a: tensor<4xi8>, %b: tensor<1xi8>) {
  // expected-error @+1 {{'tosa.logical_right_shift' op has result type 'tensor<1x4xi8>', but its operands give the shape [4]}}
  %0 = tosa.logical_right_shift %a, %b : (tensor<4xi8>, tensor<1xi8>) -> tensor<1x4xi8>
  return
}

func.func @arithmetic_right_shift(%a: tensor<4xi16>, %b: tensor<3xi16>) {
  // expected-error @+1 {{'tosa.arithmetic_right_shift' op cannot broadcast [4] with [3]: the extents of axis 0 must be equal or 1}}
  %0 = tosa.arithmetic_right_shift %a, %b round(true) : (tensor<4xi16>, tensor<3xi16>) -> tensor<4xi16>
  return
}

func.func @intdiv(%a: tensor<4xi16>, %b: tensor<4xi16>) {
  // expected-error @+1 {{'tosa.intdiv' op operand 'input1' has type 'tensor<4xi16>', but must be a tensor of i32 or i64, not empty}}
  %0 = tosa.intdiv %a, %b : (tensor<4xi16>, tensor<4xi16>) -> tensor<4xi16>
  return
}

func.func @logical_and(%a: tensor<4xi1>, %b: tensor<1xi8>) {
  // expected-error @+1 {{'tosa.logical_and' op operand 'input2' has type 'tensor<1xi8>', but must be a tensor of i1, not empty}}
  %0 = tosa.logical_and %a, %b : (tensor<4xi1>, tensor<1xi8>) -> tensor<4xi1>
  return
}

func.func @logical_or(%a: tensor<4xi1>, %b: tensor<4xi1>) {
  // expected-error @+1 {{'tosa.logical_or' op result 'output' has type 'tensor<4xi8>', but must be a tensor of i1, not empty}}
  %0 = tosa.logical_or %a, %b : (tensor<4xi1>, tensor<4xi1>) -> tensor<4xi8>
  return
}

func.func @logical_xor(%a: tensor<?xi1>, %b: tensor<4xi1>) {
  // expected-error @+1 {{'tosa.logical_xor' op has result type 'tensor<1xi1>', but its operands give the shape [4]}}
  %0 = tosa.logical_xor %a, %b : (tensor<?xi1>, tensor<4xi1>) -> tensor<1xi1>
  return
}

func.func @maximum(%a: tensor<4xf32>, %b: tensor<1xf16>) {
  // expected-error @+1 {{'tosa.maximum' op mixes the element types 'f32' and 'f16', but needs them to be the same}}
  %0 = tosa.maximum %a, %b nan_mode<IGNORE> : (tensor<4xf32>, tensor<1xf16>) -> tensor<4xf32>
  return
}

func.func @minimum(%a: tensor<4xi32>, %b: tensor<*xi32>) {
  // expected-error @+1 {{'tosa.minimum' op has result type 'tensor<2xi32>', but its operands give the shape [4]}}
  %0 = tosa.minimum %a, %b : (tensor<4xi32>, tensor<*xi32>) -> tensor<2xi32>
  return
}

func.func @mul(%a: tensor<2x1xi8>, %b: tensor<1x3xi8>) {
  %c = tosa.const values(dense<0> : tensor<1xi8>) : () -> tensor<1xi8>
  // expected-error @+1 {{'tosa.mul' op multiplies 'i8' into 'i4', but an integer result needs integer operands that are no wider}}
  %0 = tosa.mul %a, %b, %c : (tensor<2x1xi8>, tensor<1x3xi8>, tensor<1xi8>) -> tensor<2x3xi4>
  return
}

func.func @table(%a: tensor<2x3xi8>, %b: tensor<16x16xi8>) {
  // expected-error @+1 {{'tosa.table' op operand 'table' has type 'tensor<16x16xi8>', but must be a tensor of numbers of rank 1, not empty}}
  %0 = tosa.table %a, %b : (tensor<2x3xi8>, tensor<16x16xi8>) -> tensor<2x3xi8>
  return
}

func.func @abs(%a: tensor<4xindex>) {
  // expected-error @+1 {{'tosa.abs' op operand 'input1' has type 'tensor<4xindex>', but must be a tensor of numbers (in whole blocks if block-scaled), not empty}}
  %0 = tosa.abs %a : (tensor<4xindex>) -> tensor<4xindex>
  return
}

func.func @bitwise_not(%a: tensor<4xi8>) {
  // expected-error @+1 {{'tosa.bitwise_not' op mixes the element types 'i8' and 'ui8', but needs them to be the same}}
  %0 = tosa.bitwise_not %a : (tensor<4xi8>) -> tensor<4xui8>
  return
}

func.func @ceil(%a: tensor<?xf32>) {
  // expected-error @+1 {{'tosa.ceil' op has result type 'tensor<4x1xf32>', but its operands give the shape [?]}}
  %0 = tosa.ceil %a : (tensor<?xf32>) -> tensor<4x1xf32>
  return
}

func.func @clz(%a: tensor<4xi32>) {
  // expected-error @+1 {{'tosa.clz' op mixes the element types 'i32' and 'i8', but needs them to be the same}}
  %0 = tosa.clz %a : (tensor<4xi32>) -> tensor<4xi8>
  return
}

func.func @exp(%a: tensor<f32>) {
  // expected-error @+1 {{'tosa.exp' op has result type 'tensor<1xf32>', but its operands give the shape []}}
  %0 = tosa.exp %a : (tensor<f32>) -> tensor<1xf32>
  return
}

func.func @floor(%a: tensor<4xf16>) {
  // expected-error @+1 {{'tosa.floor' op has result type 'tensor<3xf16>', but its operands give the shape [4]}}
  %0 = tosa.floor %a : (tensor<4xf16>) -> tensor<3xf16>
  return
}

func.func @log(%a: tensor<*xf32>) {
  // expected-error @+1 {{'tosa.log' op mixes the element types 'f32' and 'f64', but needs them to be the same}}
  %0 = tosa.log %a : (tensor<*xf32>) -> tensor<*xf64>
  return
}

func.func @reciprocal(%a: tensor<4xcomplex<f32>>) {
  // expected-error @+1 {{'tosa.reciprocal' op operand 'input1' has type 'tensor<4xcomplex<f32>>', but must be a tensor of numbers (in whole blocks if block-scaled), not empty}}
  %0 = tosa.reciprocal %a : (tensor<4xcomplex<f32>>) -> tensor<4xcomplex<f32>>
  return
}

func.func @rsqrt(%a: tensor<4xf32>) {
  // expected-error @+1 {{'tosa.rsqrt' op has result type 'tensor<2xf32>', but its operands give the shape [4]}}
  %0 = tosa.rsqrt %a : (tensor<4xf32>) -> tensor<2xf32>
  return
}

func.func @identity(%a: tensor<2x48x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f8E4M3FN>>) {
  // expected-error @+1 {{'tosa.identity' op operand 'input1' has type 'tensor<2x48x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f8E4M3FN>>', but must be a tensor of numbers (in whole blocks if block-scaled), not empty}}
  %0 = tosa.identity %a : (tensor<2x48x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f8E4M3FN>>) -> tensor<2x48x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f8E4M3FN>>
  return
}

func.func @cos(%a: tensor<4xi32>) {
  // expected-error @+1 {{'tosa.cos' op operand 'input1' has type 'tensor<4xi32>', but must be a tensor of floats, not empty}}
  %0 = tosa.cos %a : (tensor<4xi32>) -> tensor<4xi32>
  return
}

func.func @sin(%a: tensor<4xf16>) {
  // expected-error @+1 {{'tosa.sin' op has result type 'tensor<8xf16>', but its operands give the shape [4]}}
  %0 = tosa.sin %a : (tensor<4xf16>) -> tensor<8xf16>
  return
}

func.func @logical_not(%a: tensor<4xi8>) {
  // expected-error @+1 {{'tosa.logical_not' op operand 'input1' has type 'tensor<4xi8>', but must be a tensor of i1, not empty}}
  %0 = tosa.logical_not %a : (tensor<4xi8>) -> tensor<4xi8>
  return
}

func.func @negate(%a: tensor<4xi16>) {
  %b = tosa.const values(dense<3> : tensor<1xi16>) : () -> tensor<1xi16>
  %c = tosa.const values(dense<-3> : tensor<1xi16>) : () -> tensor<1xi16>
  // expected-error @+1 {{'tosa.negate' op has 'input1_zp' 3, but 'i16' takes only 0; other zero points are for 8-bit integers}}
  %0 = tosa.negate %a, %b, %c : (tensor<4xi16>, tensor<1xi16>, tensor<1xi16>) -> tensor<4xi16>
  return
}

func.func @select(%a: tensor<3x1xi1>, %b: tensor<1x3xf32>, %c: tensor<2x3xf32>) {
  // expected-error @+1 {{'tosa.select' op cannot broadcast [3, 1] with [2, 3]: the extents of axis 0 must be equal or 1}}
  %0 = tosa.select %a, %b, %c : (tensor<3x1xi1>, tensor<1x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

func.func @equal(%a: tensor<4xf32>, %b: tensor<1xf32>) {
  // expected-error @+1 {{'tosa.equal' op result 'output' has type 'tensor<4xf32>', but must be a tensor of i1, not empty}}
  %0 = tosa.equal %a, %b : (tensor<4xf32>, tensor<1xf32>) -> tensor<4xf32>
  return
}

func.func @greater(%a: tensor<4xf32>, %b: tensor<4xi32>) {
  // expected-error @+1 {{'tosa.greater' op mixes the element types 'f32' and 'i32', but needs them to be the same}}
  %0 = tosa.greater %a, %b : (tensor<4xf32>, tensor<4xi32>) -> tensor<4xi1>
  return
}

func.func @greater_equal(%a: tensor<1xf32>, %b: tensor<1xf32>) {
  // expected-error @+1 {{'tosa.greater_equal' op has result type 'tensor<4xi1>', but its operands give the shape [1]}}
  %0 = tosa.greater_equal %a, %b : (tensor<1xf32>, tensor<1xf32>) -> tensor<4xi1>
  return
}

func.func @reduce_all(%a: tensor<2x3xi1>) {
  // expected-error @+1 {{'tosa.reduce_all' op has result type 'tensor<2x3xi1>', but its operands give the shape [1, 3]}}
  %0 = tosa.reduce_all %a axis(0) : (tensor<2x3xi1>) -> tensor<2x3xi1>
  return
}

func.func @reduce_any(%a: tensor<2x3xi1>) {
  // expected-error @+1 {{'tosa.reduce_any' op has axis -1, but axes count from 0}}
  %0 = tosa.reduce_any %a axis(-1) : (tensor<2x3xi1>) -> tensor<2x1xi1>
  return
}

func.func @reduce_product(%a: tensor<2x3xf32>) {
  // expected-error @+1 {{'tosa.reduce_product' op has result type 'tensor<2xf32>', but its operands give the shape [2, 1]}}
  %0 = tosa.reduce_product %a axis(1) : (tensor<2x3xf32>) -> tensor<2xf32>
  return
}

func.func @reduce_sum(%a: tensor<2x3xi32>) {
  // expected-error @+1 {{'tosa.reduce_sum' op mixes the element types 'i32' and 'i64', but needs them to be the same}}
  %0 = tosa.reduce_sum %a axis(0) : (tensor<2x3xi32>) -> tensor<1x3xi64>
  return
}

func.func @reduce_max(%a: tensor<2x3xf32>) {
  // expected-error @+1 {{'tosa.reduce_max' op has axis 2, but a tensor of rank 2 has axes 0 to 1}}
  %0 = tosa.reduce_max %a axis(2) nan_mode<IGNORE> : (tensor<2x3xf32>) -> tensor<1x3xf32>
  return
}

func.func @reduce_min(%a: tensor<*xf32>) {
  // expected-error @+1 {{'tosa.reduce_min' op has result type 'tensor<2x2xf32>', but its operands give the shape [?, 1]}}
  %0 = tosa.reduce_min %a axis(1) : (tensor<*xf32>) -> tensor<2x2xf32>
  return
}

func.func @concat(%a: tensor<2x3xf32>, %b: tensor<3x4xf32>) {
  // expected-error @+1 {{'tosa.concat' op has operands that differ in an axis that is not joined: 2 and 3}}
  %0 = tosa.concat %a, %b axis(1) : (tensor<2x3xf32>, tensor<3x4xf32>) -> tensor<2x7xf32>
  return
}

func.func @pad(%a: tensor<2x3xf32>, %c: tensor<1xf32>) {
  %b = tosa.const_shape values(dense<[1, 0]> : tensor<2xindex>) : () -> !tosa.shape<2>
  // expected-error @+1 {{'tosa.pad' op has a 'padding' of length 2, but rank 2 needs length 4}}
  %0 = tosa.pad %a, %b, %c : (tensor<2x3xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<3x5xf32>
  return
}

func.func @reshape(%a: tensor<2x7xf32>) {
  %b = tosa.const_shape values(dense<[3, -1]> : tensor<2xindex>) : () -> !tosa.shape<2>
  // expected-error @+1 {{'tosa.reshape' op cannot give the shape [3, 4] to 14 elements}}
  %0 = tosa.reshape %a, %b : (tensor<2x7xf32>, !tosa.shape<2>) -> tensor<3x4xf32>
  return
}

func.func @reshape_block_scaled(%a: tensor<2x64xf4E2M1FN>, %b: tensor<2x2xf8E8M0FNU>) {
  %c = tosa.const_shape values(dense<[4, 32]> : tensor<2xindex>) : () -> !tosa.shape<2>
  // expected-error @+1 {{'tosa.reshape_block_scaled' op has scales of shape [4, 2], but its values need [4, 1]}}
  %0:2 = tosa.reshape_block_scaled %a, %b, %c block_size<BLOCK_SIZE_32> : (tensor<2x64xf4E2M1FN>, tensor<2x2xf8E8M0FNU>, !tosa.shape<2>) -> (tensor<4x32xf4E2M1FN>, tensor<4x2xf8E8M0FNU>)
  return
}

func.func @reverse(%a: tensor<2x3xf32>) {
  // expected-error @+1 {{'tosa.reverse' op has axis 2, but a tensor of rank 2 has axes 0 to 1}}
  %0 = tosa.reverse %a axis(2) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

func.func @slice(%a: tensor<4x6xf32>) {
  %b = tosa.const_shape values(dense<[1]> : tensor<1xindex>) : () -> !tosa.shape<1>
  %c = tosa.const_shape values(dense<[2, -1]> : tensor<2xindex>) : () -> !tosa.shape<2>
  // expected-error @+1 {{'tosa.slice' op has a 'start' of length 1, but rank 2 needs length 2}}
  %0 = tosa.slice %a, %b, %c : (tensor<4x6xf32>, !tosa.shape<1>, !tosa.shape<2>) -> tensor<2x4xf32>
  return
}

func.func @tile(%a: tensor<2x3xf32>) {
  %b = tosa.const_shape values(dense<[2, 0]> : tensor<2xindex>) : () -> !tosa.shape<2>
  // expected-error @+1 {{'tosa.tile' op has 'multiples' [2, 0], but each must be positive or -1}}
  %0 = tosa.tile %a, %b : (tensor<2x3xf32>, !tosa.shape<2>) -> tensor<4x3xf32>
  return
}

func.func @transpose(%a: tensor<2x3x4xf32>) {
  // expected-error @+1 {{'tosa.transpose' op has 'perms' [2, 0, 0], but needs each axis from 0 to 2 once}}
  %0 = tosa.transpose %a perms([2, 0, 0]) : (tensor<2x3x4xf32>) -> tensor<4x2x3xf32>
  return
}

func.func @gather(%a: tensor<2x9x4xf32>, %b: tensor<3x5xi32>) {
  // expected-error @+1 {{'tosa.gather' op has operands that differ in batch size: 2 and 3}}
  %0 = tosa.gather %a, %b : (tensor<2x9x4xf32>, tensor<3x5xi32>) -> tensor<2x5x4xf32>
  return
}

func.func @row_gather(%a: tensor<2x9x4xf32>, %b: tensor<2x3xi32>) {
  %c = tosa.const values(dense<0> : tensor<1xi32>) : () -> tensor<1xi32>
  // expected-error @+1 {{'tosa.row_gather' op has a row count of 0, but needs at least 1}}
  %0 = tosa.row_gather %a, %b, %c : (tensor<2x9x4xf32>, tensor<2x3xi32>, tensor<1xi32>) -> tensor<2x6x4xf32>
  return
}

func.func @row_gather_block_scaled(%a: tensor<2x9x32xf8E5M2>, %b: tensor<2x9x1xf8E8M0FNU>, %c: tensor<2x3xi32>) {
  %d = tosa.const values(dense<2> : tensor<1xi32>) : () -> tensor<1xi32>
  // expected-error @+1 {{'tosa.row_gather_block_scaled' op has result type 'tensor<2x3x1xf8E8M0FNU>', but its operands give the shape [2, 6, 1]}}
  %0:2 = tosa.row_gather_block_scaled %a, %b, %c, %d block_size<BLOCK_SIZE_32> : (tensor<2x9x32xf8E5M2>, tensor<2x9x1xf8E8M0FNU>, tensor<2x3xi32>, tensor<1xi32>) -> (tensor<2x6x32xf8E5M2>, tensor<2x3x1xf8E8M0FNU>)
  return
}

func.func @scatter(%a: tensor<2x3x4xf32>, %b: tensor<2x5xi32>, %c: tensor<2x5x4xf32>) {
  // expected-error @+1 {{'tosa.scatter' op writes 5 distinct rows, but there are only 3}}
  %0 = tosa.scatter %a, %b, %c : (tensor<2x3x4xf32>, tensor<2x5xi32>, tensor<2x5x4xf32>) -> tensor<2x3x4xf32>
  return
}

func.func @resize(%a: tensor<1x4x4x3xf32>) {
  %b = tosa.const_shape values(dense<[2, 1]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %c = tosa.const_shape values(dense<0> : tensor<2xindex>) : () -> !tosa.shape<2>
  %d = tosa.const_shape values(dense<[0, 0]> : tensor<2xindex>) : () -> !tosa.shape<2>
  // expected-error @+1 {{'tosa.resize' op operand 'scale' has type '!tosa.shape<2>', but must be !tosa.shape<4>}}
  %0 = tosa.resize %a, %b, %c, %d mode<BILINEAR> : (tensor<1x4x4x3xf32>, !tosa.shape<2>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x7x7x3xf32>
  return
}

func.func @cast(%a: tensor<4xf16>) {
  // expected-error @+1 {{'tosa.cast' op has 'input_unsigned', but that is for integers, not for 'f16'}}
  %0 = tosa.cast %a input_unsigned(true) : (tensor<4xf16>) -> tensor<4xf32>
  return
}

func.func @cast_from_block_scaled(%a: tensor<2x64xf6E2M3FN>, %b: tensor<1x2xf8E8M0FNU>) {
  // expected-error @+1 {{'tosa.cast_from_block_scaled' op has scales of shape [1, 2], but its values need [2, 2]}}
  %0 = tosa.cast_from_block_scaled %a, %b block_size<BLOCK_SIZE_32> : (tensor<2x64xf6E2M3FN>, tensor<1x2xf8E8M0FNU>) -> tensor<2x64xf32>
  return
}

func.func @cast_to_block_scaled(%a: tensor<2x65xf32>) {
  // expected-error @+1 {{'tosa.cast_to_block_scaled' op has values of shape [2, 65], but the last axis must hold whole blocks of 32}}
  %0:2 = tosa.cast_to_block_scaled %a block_size<BLOCK_SIZE_32> : (tensor<2x65xf32>) -> (tensor<2x65x!tosa.mxint8>, tensor<2x2xf8E8M0FNU>)
  return
}

func.func @rescale(%a: tensor<2x3xi32>, %b: tensor<3xi32>, %c: tensor<3xi8>) {
  %d = tosa.const values(dense<0> : tensor<1xi32>) : () -> tensor<1xi32>
  %e = tosa.const values(dense<-128> : tensor<1xi8>) : () -> tensor<1xi8>
  // expected-error @+1 {{'tosa.rescale' op has a 'multiplier' of length 3, but needs length 1}}
  %0 = tosa.rescale %a, %b, %c, %d, %e scale32(true) rounding_mode<SINGLE_ROUND> per_channel(false) input_unsigned(false) output_unsigned(false) : (tensor<2x3xi32>, tensor<3xi32>, tensor<3xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<2x3xi8>
  return
}

func.func @apply_scale(%a: i32, %b: i32, %c: i16) {
  // expected-error @+1 {{'tosa.apply_scale' op operand 'shift' has type 'i16', but must be i8, or a vector or tensor of i8}}
  %0 = tosa.apply_scale %a, %b, %c rounding_mode<DOUBLE_ROUND> : (i32, i32, i16) -> i32
  return
}

func.func @const() {
  // expected-error @+1 {{'tosa.const' op holds elements of type 'i8', but its result has 'i16'}}
  %0 = tosa.const values(dense<[1, 2]> : tensor<2xi8>) : () -> tensor<2xi16>
  return
}

func.func @custom(%a: tensor<4xf32>) {
  // expected-error @+1 {{'tosa.custom' op result 'output_list' has type 'tensor<2xindex>', but must be a tensor of numbers (in whole blocks if block-scaled), not empty}}
  %0:2 = tosa.custom %a operator_name("top_k") domain_name("example") implementation_attrs("k=2") : (tensor<4xf32>) -> (tensor<2xf32>, tensor<2xindex>)
  return
}

func.func @const_shape() {
  // expected-error @+1 {{'tosa.const_shape' op has a result of length 3, but gives 2 values}}
  %0 = tosa.const_shape values(dense<[4, 8]> : tensor<2xindex>) : () -> !tosa.shape<3>
  return
}

func.func @dim(%a: tensor<2x?xf32>) {
  // expected-error @+1 {{'tosa.dim' op has axis 2, but a tensor of rank 2 has axes 0 to 1}}
  %0 = tosa.dim %a axis(2) : (tensor<2x?xf32>) -> !tosa.shape<1>
  return
}

func.func @add_shape() {
  %a = tosa.const_shape values(dense<[4, 8]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %b = tosa.const_shape values(dense<2> : tensor<2xindex>) : () -> !tosa.shape<2>
  // expected-error @+1 {{'tosa.add_shape' op has a result of length 1, but gives 2 values}}
  %0 = tosa.add_shape %a, %b : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<1>
  return
}

func.func @sub_shape() {
  %a = tosa.const_shape values(dense<[4, 8]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %b = tosa.const_shape values(dense<2> : tensor<3xindex>) : () -> !tosa.shape<3>
  // expected-error @+1 {{'tosa.sub_shape' op has shapes of lengths 2 and 3, but they must be equal}}
  %0 = tosa.sub_shape %a, %b : (!tosa.shape<2>, !tosa.shape<3>) -> !tosa.shape<2>
  return
}

func.func @mul_shape(%b: !tosa.shape<2>) {
  %a = tosa.const_shape values(dense<[4, 8]> : tensor<2xindex>) : () -> !tosa.shape<2>
  // expected-error @+1 {{'tosa.mul_shape' op operand 1 is a shape from elsewhere, but must come from 'tosa.const_shape' or another op on shapes}}
  %0 = tosa.mul_shape %a, %b : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  return
}

func.func @div_ceil_shape() {
  %a = tosa.const_shape values(dense<[4, 8]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %b = tosa.const_shape values(dense<3> : tensor<2xindex>) : () -> !tosa.shape<2>
  // expected-error @+1 {{'tosa.div_ceil_shape' op result 'output' has type 'tensor<2xi32>', but must be a !tosa.shape}}
  %0 = tosa.div_ceil_shape %a, %b : (!tosa.shape<2>, !tosa.shape<2>) -> tensor<2xi32>
  return
}

func.func @div_floor_shape() {
  %a = tosa.const_shape values(dense<[4, 8]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %b = tosa.const_shape values(dense<3> : tensor<1xindex>) : () -> !tosa.shape<1>
  // expected-error @+1 {{'tosa.div_floor_shape' op has shapes of lengths 2 and 1, but they must be equal}}
  %0 = tosa.div_floor_shape %a, %b : (!tosa.shape<2>, !tosa.shape<1>) -> !tosa.shape<2>
  return
}

func.func @mod_shape() {
  %a = tosa.const_shape values(dense<[4, 8]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %b = tosa.const_shape values(dense<3> : tensor<2xindex>) : () -> !tosa.shape<2>
  // expected-error @+1 {{'tosa.mod_shape' op has a result of length 4, but gives 2 values}}
  %0 = tosa.mod_shape %a, %b : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<4>
  return
}

func.func @max_shape(%b: tensor<2xi32>) {
  %a = tosa.const_shape values(dense<[4, 8]> : tensor<2xindex>) : () -> !tosa.shape<2>
  // expected-error @+1 {{'tosa.max_shape' op operand 'input2' has type 'tensor<2xi32>', but must be a !tosa.shape}}
  %0 = tosa.max_shape %a, %b : (!tosa.shape<2>, tensor<2xi32>) -> !tosa.shape<2>
  return
}

func.func @min_shape() {
  %a = tosa.const_shape values(dense<[4, 8]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %b = tosa.const_shape values(dense<5> : tensor<2xindex>) : () -> !tosa.shape<2>
  // expected-error @+1 {{'tosa.min_shape' op has a result of length 0, but gives 2 values}}
  %0 = tosa.min_shape %a, %b : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<0>
  return
}

func.func @exp2_shape() {
  %a = tosa.const_shape values(dense<[4, 8]> : tensor<2xindex>) : () -> !tosa.shape<2>
  // expected-error @+1 {{'tosa.exp2_shape' op has a result of length 1, but gives 2 values}}
  %0 = tosa.exp2_shape %a : (!tosa.shape<2>) -> !tosa.shape<1>
  return
}

func.func @log2_ceil_shape(%a: !tosa.shape<2>) {
  // expected-error @+1 {{'tosa.log2_ceil_shape' op operand 0 is a shape from elsewhere, but must come from 'tosa.const_shape' or another op on shapes}}
  %0 = tosa.log2_ceil_shape %a : (!tosa.shape<2>) -> !tosa.shape<2>
  return
}

func.func @log2_floor_shape() {
  %a = tosa.const_shape values(dense<[4, 9]> : tensor<2xindex>) : () -> !tosa.shape<2>
  // expected-error @+1 {{'tosa.log2_floor_shape' op has a result of length 3, but gives 2 values}}
  %0 = tosa.log2_floor_shape %a : (!tosa.shape<2>) -> !tosa.shape<3>
  return
}

func.func @concat_shape() {
  %a = tosa.const_shape values(dense<[4, 8]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %b = tosa.const_shape values(dense<3> : tensor<1xindex>) : () -> !tosa.shape<1>
  // expected-error @+1 {{'tosa.concat_shape' op has a result of length 2, but gives 3 values}}
  %0 = tosa.concat_shape %a, %b : (!tosa.shape<2>, !tosa.shape<1>) -> !tosa.shape<2>
  return
}

func.func @slice_shape() {
  %a = tosa.const_shape values(dense<[4, 8, 3]> : tensor<3xindex>) : () -> !tosa.shape<3>
  %b = tosa.const values(dense<2> : tensor<1xi32>) : () -> tensor<1xi32>
  %c = tosa.const values(dense<2> : tensor<1xi32>) : () -> tensor<1xi32>
  // expected-error @+1 {{'tosa.slice_shape' op takes 2 values from index 2, but needs a range that is not empty and within the shape's 3}}
  %0 = tosa.slice_shape %a, %b, %c : (!tosa.shape<3>, tensor<1xi32>, tensor<1xi32>) -> !tosa.shape<2>
  return
}

func.func @assert_equal_shape() {
  %a = tosa.const_shape values(dense<[4, 8]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %b = tosa.const_shape values(dense<8> : tensor<1xindex>) : () -> !tosa.shape<1>
  // expected-error @+1 {{'tosa.assert_equal_shape' op has shapes of lengths 2 and 1, but they must be equal}}
  tosa.assert_equal_shape %a, %b allow_broadcast(true) : (!tosa.shape<2>, !tosa.shape<1>) -> ()
  return
}

func.func @cond_if(%p: tensor<2xi1>, %x: tensor<4xf32>) {
  // expected-error @+1 {{'tosa.cond_if' op has a condition of type 'tensor<2xi1>', but needs one element}}
  %0 = tosa.cond_if %p : tensor<2xi1> -> tensor<4xf32> {
    tosa.yield %x : tensor<4xf32>
  } else {
    tosa.yield %x : tensor<4xf32>
  }
  // expected-error @+1 {{'tosa.cond_if' op has 2 values in the results of 'else_graph', but 1 in 'output_list'}}
  %1 = tosa.cond_if %p : tensor<2xi1> -> tensor<4xf32> {
    tosa.yield %x : tensor<4xf32>
  } else {
    tosa.yield %x, %x : tensor<4xf32>, tensor<4xf32>
  }
  return
}

func.func @while_loop(%p: tensor<i1>, %x: tensor<4xf32>, %y: tensor<5xf32>) {
  // expected-error @+1 {{'tosa.while_loop' op has 'tensor<5xf32>' at index 0 of the results of 'body_graph', which does not match 'tensor<4xf32>' in 'input_list'}}
  %0 = tosa.while_loop (%a = %x) : (tensor<4xf32>) -> tensor<4xf32> {
    tosa.yield %p : tensor<i1>
  } do {
  ^bb0(%a: tensor<4xf32>):
    tosa.yield %y : tensor<5xf32>
  }
  // expected-error @+1 {{'tosa.while_loop' op has a condition of type 'tensor<4xf32>', but needs a tensor of one i1}}
  %1 = tosa.while_loop (%a = %x) : (tensor<4xf32>) -> tensor<4xf32> {
    tosa.yield %a : tensor<4xf32>
  } do {
  ^bb0(%a: tensor<4xf32>):
    tosa.yield %a : tensor<4xf32>
  }
  return
}

func.func @yield(%x: f32) {
  // expected-error @+1 {{'tosa.yield' op operand 'inputs' has type 'f32', but must be a tensor of numbers (in whole blocks if block-scaled), not empty}}
  tosa.yield %x : f32
}

tosa.variable @state : tensor<2xf32>
// expected-error @+1 {{'tosa.variable' op has an initial value of type 'tensor<2xi8>', but is declared as 'tensor<2xf32>'}}
"tosa.variable"() <{sym_name = "odd", type = f32, var_shape = dense<2> : tensor<1xindex>, initial_value = dense<0> : tensor<2xi8>}> : () -> ()

func.func @variables(%x: tensor<3xf32>) {
  // expected-error @+1 {{'tosa.variable_read' op refers to "missing", but no 'tosa.variable' declares it}}
  %0 = tosa.variable_read @missing : tensor<2xf32>
  // expected-error @+1 {{'tosa.variable_write' op has type 'tensor<3xf32>', but "state" is declared as 'tensor<2xf32>'}}
  tosa.variable_write @state, %x : tensor<3xf32>
  return
}

func.func @too_few_scales() {
  // expected-error @+1 {{'tosa.const' op holds 1 scale, but needs one for each of its 2 blocks}}
  %0 = tosa.const values(dense<tensor<64x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f8E5M2, {2.0}>> : 1.5 : f8E5M2>) : () -> tensor<64x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f8E5M2>>
  return
}

func.func @extent_overflows(%x: tensor<9223372036854775807xi8>) {
  // expected-error @+1 {{'tosa.concat' op gives an extent of 18446744073709551614, which exceeds 64 bits}}
  %0 = tosa.concat %x, %x axis(0) : (tensor<9223372036854775807xi8>, tensor<9223372036854775807xi8>) -> tensor<?xi8>
  return
}
