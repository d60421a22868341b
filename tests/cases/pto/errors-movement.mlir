// FLAGS: --split-input-file --verify-diagnostics

module attributes {pto.target_arch = "a5"} {
  func.func @tload(%arg0: !pto.partition_tensor_view<8x32xbf16>, %arg1: !pto.tile_buf<vec, 8x32xf32>) {
    // expected-error @+1 {{'pto.tload' op 'src' has 2 bytes in an element, but must have 4 (given the bytes in an element of 'dst') on a5}}
    pto.tload ins(%arg0 : !pto.partition_tensor_view<8x32xbf16>) outs(%arg1 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tprefetch(%arg0: !pto.partition_tensor_view<8x32xf16>, %arg1: !pto.tile_buf<vec, 8x32xf32>) {
    // expected-error @+1 {{'pto.tprefetch' op 'src' has 2 bytes in an element, but must have 4 (given the bytes in an element of 'dst') on a5}}
    pto.tprefetch ins(%arg0 : !pto.partition_tensor_view<8x32xf16>) outs(%arg1 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tstore(%arg0: !pto.tile_buf<vec, 16x32xf32>, %arg1: !pto.partition_tensor_view<8x32xf32>) {
    // expected-error @+1 {{'pto.tstore' op 'dst' has 256 elements, but must have 512 (given the valid elements of 'src') on a5}}
    pto.tstore ins(%arg0 : !pto.tile_buf<vec, 16x32xf32>) outs(%arg1 : !pto.partition_tensor_view<8x32xf32>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tdump(%arg0: !pto.tile_buf<vec, 8x64xf32>, %arg1: !pto.partition_tensor_view<8x32xf32>) {
    // expected-error @+1 {{'pto.tdump' op 'dst' has 32 elements in a dimension, but must have 64 (given the valid columns of 'src') on a5}}
    pto.tdump ins(%arg0 : !pto.tile_buf<vec, 8x64xf32>) outs(%arg1 : !pto.partition_tensor_view<8x32xf32>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tmov(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 8x32xf32>) {
    // expected-error @+1 {{'pto.tmov' op has 'grpAxis', which is allowed only with a scratch tile in vec on a5}}
    pto.tmov ins(%arg0 : !pto.tile_buf<vec, 8x32xf32>) outs(%arg1 : !pto.tile_buf<vec, 8x32xf32>) {grpAxis = #pto<mx_group_axis axis0>}
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @textract(%arg0: !pto.tile_buf<mat, 32x64xf16, blayout=col_major, slayout=row_major>, %arg1: !pto.tile_buf<left, 32x64xf16, blayout=col_major, slayout=row_major>) {
    %c0 = arith.constant 0 : index
    %c0_0 = arith.constant 0 : index
    // expected-error @+1 {{'pto.textract' op has 'reluPreMode', which is allowed only with a source in acc on a5}}
    pto.textract ins(%arg0, %c0, %c0_0 : !pto.tile_buf<mat, 32x64xf16, blayout=col_major, slayout=row_major>, index, index) outs(%arg1 : !pto.tile_buf<left, 32x64xf16, blayout=col_major, slayout=row_major>) {reluPreMode = #pto<relu_pre_mode scalar_relu>}
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tinsert(%arg0: !pto.tile_buf<acc, 32x16xf32, blayout=col_major, slayout=row_major, fractal=1024>, %arg1: !pto.tile_buf<mat, 32x64xsi32, blayout=col_major, slayout=row_major>) {
    %c0 = arith.constant 0 : index
    %c16 = arith.constant 16 : index
    // expected-error @+1 {{'pto.tinsert' op 'dst' holds si32, but from f32 it must hold f16, bf16 or f32 on a5}}
    pto.tinsert ins(%arg0, %c0, %c16 : !pto.tile_buf<acc, 32x16xf32, blayout=col_major, slayout=row_major, fractal=1024>, index, index) outs(%arg1 : !pto.tile_buf<mat, 32x64xsi32, blayout=col_major, slayout=row_major>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tfillpad(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 8x32xf32, pad=1>) {
    // expected-error @+1 {{'pto.tfillpad' op 'dst' is in vec, but must be in mat on a5}}
    pto.tfillpad ins(%arg0 : !pto.tile_buf<vec, 8x32xf32>) outs(%arg1 : !pto.tile_buf<vec, 8x32xf32, pad=1>) {padValue = #pto.pad_value<max>}
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @ttrans(%arg0: !pto.tile_buf<vec, 8x32xi8>, %arg1: !pto.tile_buf<vec, 8x32xi8>, %arg2: !pto.tile_buf<vec, 32x8xi8>) {
    // expected-error @+1 {{'pto.ttrans' op 'dst' has 8 bytes in a row, but must have a multiple of 32 on a5}}
    pto.ttrans ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xi8>, !pto.tile_buf<vec, 8x32xi8>) outs(%arg2 : !pto.tile_buf<vec, 32x8xi8>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tconcat(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 8x32xf32>, %arg2: !pto.tile_buf<vec, 32x64xf32>) {
    // expected-error @+1 {{'pto.tconcat' op 'src0' has 8 valid rows, but must have 32 (given the valid rows of 'dst') on a5}}
    pto.tconcat ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 8x32xf32>) outs(%arg2 : !pto.tile_buf<vec, 32x64xf32>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tconcatidx(%arg0: !pto.tile_buf<vec, 8x32x!pto.f4E1M2x2>, %arg1: !pto.tile_buf<vec, 8x32x!pto.f4E1M2x2>, %arg2: !pto.tile_buf<vec, 8x8xi32, valid=8x1>, %arg3: !pto.tile_buf<vec, 8x8xi32, valid=8x1>, %arg4: !pto.tile_buf<vec, 8x64x!pto.f4E1M2x2>) {
    // expected-error @+1 {{'pto.tconcatidx' op 'dst' holds !pto.f4E1M2x2, but must hold i8, i16, i32, f16, bf16 or f32 on a5}}
    pto.tconcatidx ins(%arg0, %arg1, %arg2, %arg3 : !pto.tile_buf<vec, 8x32x!pto.f4E1M2x2>, !pto.tile_buf<vec, 8x32x!pto.f4E1M2x2>, !pto.tile_buf<vec, 8x8xi32, valid=8x1>, !pto.tile_buf<vec, 8x8xi32, valid=8x1>) outs(%arg4 : !pto.tile_buf<vec, 8x64x!pto.f4E1M2x2>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tinterleave(%arg0: !pto.tile_buf<vec, 16x64xf32>, %arg1: !pto.tile_buf<vec, 16x64xf32>, %arg2: !pto.tile_buf<vec, 16x64xf32>, %arg3: !pto.tile_buf<vec, 16x64xf32, valid=8x64>) {
    // expected-error @+1 {{'pto.tinterleave' op 'dst1' has 8 valid rows, but must have 16 (given the valid rows of 'src0') on a5}}
    pto.tinterleave ins(%arg0, %arg1 : !pto.tile_buf<vec, 16x64xf32>, !pto.tile_buf<vec, 16x64xf32>) outs(%arg2, %arg3 : !pto.tile_buf<vec, 16x64xf32>, !pto.tile_buf<vec, 16x64xf32, valid=8x64>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tdeinterleave(%arg0: !pto.tile_buf<vec, 8x64xf8E4M3FN>, %arg1: !pto.tile_buf<vec, 8x64xf8E4M3FN>, %arg2: !pto.tile_buf<vec, 8x64xf8E4M3FN>, %arg3: !pto.tile_buf<vec, 8x64xf8E4M3FN>) {
    // expected-error @+1 {{'pto.tdeinterleave' op 'srcs' holds f8E4M3FN, but must hold an 8-bit integer, a 16-bit integer, a 32-bit integer, f16, bf16 or f32 on a5}}
    pto.tdeinterleave ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x64xf8E4M3FN>, !pto.tile_buf<vec, 8x64xf8E4M3FN>) outs(%arg2, %arg3 : !pto.tile_buf<vec, 8x64xf8E4M3FN>, !pto.tile_buf<vec, 8x64xf8E4M3FN>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tgather(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 8x32xf32>, %arg2: !pto.tile_buf<vec, 8x32xf32>, %arg3: !pto.tile_buf<vec, 8x32xf32>) {
    // expected-error @+1 {{'pto.tgather' op 'indices' holds f32, but must hold a 16-bit integer or a 32-bit integer on a5}}
    pto.tgather ins(%arg0, %arg2, %arg3 : !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 8x32xf32>) outs(%arg1 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tgatherb(%arg0: !pto.tile_buf<vec, 8x32xf8E4M3FN>, %arg1: !pto.tile_buf<vec, 8x8xui32>, %arg2: !pto.tile_buf<vec, 8x32xf32>) {
    // expected-error @+1 {{'pto.tgatherb' op 'src' holds f8E4M3FN, but must hold any type but the 8-bit and packed floats on a5}}
    pto.tgatherb ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf8E4M3FN>, !pto.tile_buf<vec, 8x8xui32>) outs(%arg2 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tscatter(%arg0: !pto.tile_buf<vec, 8x32xi16>, %arg1: !pto.tile_buf<vec, 8x32xi16>, %arg2: !pto.tile_buf<vec, 8x32xi32>) {
    // expected-error @+1 {{'pto.tscatter' op 'indexes' holds i32, but must hold a 16-bit integer on a5}}
    pto.tscatter ins(%arg0, %arg2 : !pto.tile_buf<vec, 8x32xi16>, !pto.tile_buf<vec, 8x32xi32>) outs(%arg1 : !pto.tile_buf<vec, 8x32xi16>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @mgather(%arg0: !pto.partition_tensor_view<8x32xi16>, %arg1: !pto.tile_buf<vec, 8x32xi32>, %arg2: !pto.tile_buf<vec, 8x32xf32>) {
    // expected-error @+1 {{'pto.mgather' op 'mem' holds i16, but must hold f32 like 'dst' on a5}}
    pto.mgather ins(%arg0, %arg1 : !pto.partition_tensor_view<8x32xi16>, !pto.tile_buf<vec, 8x32xi32>) outs(%arg2 : !pto.tile_buf<vec, 8x32xf32>) {coalesce = #pto<coalesce elem>}
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @mscatter(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 8x32x!pto.hif8>, %arg2: !pto.partition_tensor_view<8x32xf32>) {
    // expected-error @+1 {{'pto.mscatter' op 'idx' holds !pto.hif8, but must hold a 32-bit integer on a5}}
    pto.mscatter ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 8x32x!pto.hif8>) outs(%arg2 : !pto.partition_tensor_view<8x32xf32>) {coalesce = #pto<coalesce elem>}
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tsort32(%arg0: !pto.tile_buf<vec, 1x32xbf16>, %arg1: !pto.tile_buf<vec, 1x32xui32>, %arg2: !pto.tile_buf<vec, 1x64xbf16>) {
    // expected-error @+1 {{'pto.tsort32' op 'src' holds bf16, but must hold f16 or f32 on a5}}
    pto.tsort32 ins(%arg0, %arg1 : !pto.tile_buf<vec, 1x32xbf16>, !pto.tile_buf<vec, 1x32xui32>) outs(%arg2 : !pto.tile_buf<vec, 1x64xbf16>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tmrgsort(%arg0: !pto.tile_buf<vec, 1x256xsi16>, %arg1: !pto.tile_buf<vec, 1x256xsi16>) {
    %c64_i32 = arith.constant 64 : i32
    // expected-error @+1 {{'pto.tmrgsort' op 'dsts' holds si16, but must hold f16 or f32 on a5}}
    pto.tmrgsort ins(%arg0, %c64_i32 : !pto.tile_buf<vec, 1x256xsi16>, i32) outs(%arg1 : !pto.tile_buf<vec, 1x256xsi16>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tci(%arg0: f32, %arg1: !pto.tile_buf<vec, 1x32xf32>) {
    // expected-error @+1 {{'pto.tci' op operand 'start' has type 'f32', but must be an integer}}
    pto.tci ins(%arg0 : f32) outs(%arg1 : !pto.tile_buf<vec, 1x32xf32>) {descending = false}
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @ttri(%arg0: i32, %arg1: !pto.tile_buf<vec, 8x32xf32>) {
    // expected-error @+1 {{'pto.ttri' op 'upperOrLower' is 2, but must be at most 1 on a5}}
    pto.ttri ins(%arg0 {upperOrLower = 2 : i32} : i32) outs(%arg1 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @trandom(%arg0: ui64, %arg1: ui64, %arg2: ui64, %arg3: ui64, %arg4: ui64, %arg5: ui64, %arg6: !pto.tile_buf<vec, 2x256xui32>) {
    // expected-error @+1 {{'pto.trandom' op operand 'key0' has type 'ui64', but must be i32}}
    pto.trandom ins(%arg0, %arg1, %arg2, %arg3, %arg4, %arg5 : ui64, ui64, ui64, ui64, ui64, ui64) outs(%arg6 : !pto.tile_buf<vec, 2x256xui32>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tgetval(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: index) {
    // expected-error @+1 {{'pto.tgetval' op 'dst' holds i32, but must hold f32 like 'src' on a5}}
    %0 = pto.tgetval ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32>, index) outs : i32
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tsetval(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: index, %arg2: vector<2xf16>) {
    // expected-error @+1 {{'pto.tsetval' op operand 'val' has type 'vector<2xf16>', but must be a float, or a signless or unsigned integer}}
    pto.tsetval ins(%arg1, %arg2 : index, vector<2xf16>) outs(%arg0 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tcvt(%arg0: !pto.tile_buf<vec, 8x32x!pto.f4E2M1x2>, %arg1: !pto.tile_buf<vec, 8x32xf16>) {
    // expected-error @+1 {{'pto.tcvt' op 'dst' has 32 columns, but must have 64 (given the 4-bit columns of 'src') on a5}}
    pto.tcvt ins(%arg0 {rmode = #pto<round_mode CAST_RINT>, satmode = #pto<saturation_mode ON>} : !pto.tile_buf<vec, 8x32x!pto.f4E2M1x2>) outs(%arg1 : !pto.tile_buf<vec, 8x32xf16>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tquant(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 8x1xf32, blayout=col_major>, %arg2: !pto.tile_buf<vec, 8x16xi8>) {
    // expected-error @+1 {{'pto.tquant' op 'dst' has 16 valid columns, but must have 32 (given the valid columns of 'src') on a5}}
    pto.tquant ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 8x1xf32, blayout=col_major>) outs(%arg2 : !pto.tile_buf<vec, 8x16xi8>) {quant_type = #pto<quant_type INT8_SYM>}
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tquant_mx(%arg0: !pto.tile_buf<right, 32x64xf32>, %arg1: !pto.tile_buf<vec, 32x64xi8>, %arg2: !pto.tile_buf<vec, 32x2xui8>, %arg3: !pto.tile_buf<vec, 32x2xf32>, %arg4: !pto.tile_buf<vec, 32x2xf32>) {
    // expected-error @+1 {{'pto.tquant.mx' op 'src' is in right, but must be in vec on a5}}
    pto.tquant.mx ins(%arg0 : !pto.tile_buf<right, 32x64xf32>) outs(%arg1, %arg2, %arg3, %arg4 : !pto.tile_buf<vec, 32x64xi8>, !pto.tile_buf<vec, 32x2xui8>, !pto.tile_buf<vec, 32x2xf32>, !pto.tile_buf<vec, 32x2xf32>) {grpAxis = #pto<mx_group_axis axis1>, interleave = false, quantScaleAlg = #pto<quant_scale_alg ocp>, quant_type = #pto<quant_type MXFP8>}
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tdequant(%arg0: !pto.tile_buf<vec, 8x32xi32>, %arg1: !pto.tile_buf<vec, 8x8xf32>, %arg2: !pto.tile_buf<vec, 8x8xf32>, %arg3: !pto.tile_buf<vec, 8x32xf32>) {
    // expected-error @+1 {{'pto.tdequant' op 'src' holds i32, but must hold an 8-bit integer or a 16-bit integer on a5}}
    pto.tdequant ins(%arg0, %arg1, %arg2 : !pto.tile_buf<vec, 8x32xi32>, !pto.tile_buf<vec, 8x8xf32>, !pto.tile_buf<vec, 8x8xf32>) outs(%arg3 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @set_fmatrix(%arg0: !pto.conv_tile_buf<mat, 1x2x8x8x16xf16, buffer_size=2048 : i64, layout=#pto.conv_layout<nc1hwc0>>) {
    // expected-error @+1 {{'pto.set_fmatrix' op has mode b_auto, but must have a_manual or b_manual on a5}}
    pto.set_fmatrix %arg0 {fmatrixMode = #pto.fmatrix_mode<b_auto>} : !pto.conv_tile_buf<mat, 1x2x8x8x16xf16, buffer_size=2048 : i64, layout=#pto.conv_layout<nc1hwc0>>
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @set_img2col_padding(%image: !pto.conv_tile_buf<mat, 1x2x8x8x16xf16>) {
    // expected-error @+1 {{'pto.set_img2col_padding' op has mode b_auto, but must have a_manual or b_manual on a5}}
    pto.set_img2col_padding %image {fmatrixMode = #pto.fmatrix_mode<b_auto>} : !pto.conv_tile_buf<mat, 1x2x8x8x16xf16>
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @set_img2col_rpt(%arg0: !pto.conv_tile_buf<mat, 1x2x8x8x16xf16, buffer_size=2048 : i64, layout=#pto.conv_layout<nc1hwc0>>) {
    // expected-error @+1 {{'pto.set_img2col_rpt' op has mode a_auto, but must have a_manual or b_manual on a5}}
    pto.set_img2col_rpt %arg0 {fmatrixMode = #pto.fmatrix_mode<a_auto>} : !pto.conv_tile_buf<mat, 1x2x8x8x16xf16, buffer_size=2048 : i64, layout=#pto.conv_layout<nc1hwc0>>
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @timg2col(%arg0: !pto.tile_buf<left, 32x64xf16, blayout=col_major, slayout=col_major>, %arg1: !pto.conv_tile_buf<mat, 1x2x8x8x16xf16, buffer_size=2048 : i64, layout=#pto.conv_layout<nc1hwc0>>) {
    // expected-error @+1 {{'pto.timg2col' op 'dst' has layout NN (col_major, col_major), but must have layout ZZ (row_major, row_major) or layout NZ (col_major, row_major) on a5}}
    pto.timg2col %arg0, %arg1 : !pto.tile_buf<left, 32x64xf16, blayout=col_major, slayout=col_major>, !pto.conv_tile_buf<mat, 1x2x8x8x16xf16, buffer_size=2048 : i64, layout=#pto.conv_layout<nc1hwc0>>
    return
  }
}

// -----

!values = !pto.tile_buf<vec, 4x32xsi32>
!indices = !pto.tile_buf<vec, 4x32xi32>
!room = !pto.tile_buf<vec, 4x32xui8>
func.func @signed_key(%src: !values, %key: si32, %tmp: !room, %dst: !indices, %counts: !indices) {
  // expected-error @+1 {{'pto.tgather' op 'kValue' has type 'si32', but must be a float, or a signless or unsigned integer on a3}}
  pto.tgather ins(%src, %key, %tmp : !values, si32, !room) outs(%dst, %counts : !indices, !indices)
  return
}

// -----

!sums = !pto.tile_buf<acc, 32x32xf32, blayout=col_major, slayout=row_major, fractal=1024>
!narrow = !pto.tile_buf<vec, 32x32x!pto.hif8>
module attributes {pto.target_arch = "a5"} {
  func.func @extract_to_hif8(%src: !sums, %at: index, %scale: i64, %dst: !narrow) {
    // expected-error @+1 {{'pto.textract' op 'dst' holds !pto.hif8, but must hold an 8-bit integer, f16, bf16, f32, an f8E4M3 or f8E5M2 type or a pair of 4-bit floats on a5}}
    pto.textract ins(%src, %at, %at, %scale : !sums, index, index, i64) outs(%dst : !narrow)
    return
  }
}
