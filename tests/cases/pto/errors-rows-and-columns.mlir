// FLAGS: --split-input-file --verify-diagnostics

module attributes {pto.target_arch = "a5"} {
  func.func @texpands(%arg0: index, %arg1: !pto.tile_buf<vec, 8x32xf32>) {
    // expected-error @+1 {{'pto.texpands' op operand 'scalar' has type 'index', but must be an integer or a float}}
    pto.texpands ins(%arg0 : index) outs(%arg1 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @trowexpand(%arg0: !pto.tile_buf<vec, 8x1xf32, blayout=col_major>, %arg1: !pto.tile_buf<vec, 8x32xf32, blayout=col_major>) {
    // expected-error @+1 {{'pto.trowexpand' op 'dst' has layout DN (col_major, none_box), but must have layout ND (row_major, none_box) on a5}}
    pto.trowexpand ins(%arg0 : !pto.tile_buf<vec, 8x1xf32, blayout=col_major>) outs(%arg1 : !pto.tile_buf<vec, 8x32xf32, blayout=col_major>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tcolexpand(%arg0: !pto.tile_buf<vec, 1x32xf32>, %arg1: !pto.tile_buf<vec, 8x16xf32>) {
    // expected-error @+1 {{'pto.tcolexpand' op 'dst' has 16 valid columns, but must have 32 (given the valid columns of 'src') on a5}}
    pto.tcolexpand ins(%arg0 : !pto.tile_buf<vec, 1x32xf32>) outs(%arg1 : !pto.tile_buf<vec, 8x16xf32>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @trowexpandadd(%arg0: !pto.tile_buf<vec, 8x32xui64>, %arg1: !pto.tile_buf<vec, 8x1xui64, blayout=col_major>, %arg2: !pto.tile_buf<vec, 8x32xui64>) {
    // expected-error @+1 {{'pto.trowexpandadd' op 'dst' holds ui64, but must hold an 8-bit integer, a 16-bit integer, a 32-bit integer, f16, bf16 or f32 on a5}}
    pto.trowexpandadd ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xui64>, !pto.tile_buf<vec, 8x1xui64, blayout=col_major>) outs(%arg2 : !pto.tile_buf<vec, 8x32xui64>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @trowexpandsub(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 8x1xf32, blayout=col_major>, %arg2: !pto.tile_buf<vec, 8x32xf8E4M3FN>) {
    // expected-error @+1 {{'pto.trowexpandsub' op 'dst' holds f8E4M3FN, but must hold an 8-bit integer, a 16-bit integer, a 32-bit integer, f16, bf16 or f32 on a5}}
    pto.trowexpandsub ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 8x1xf32, blayout=col_major>) outs(%arg2 : !pto.tile_buf<vec, 8x32xf8E4M3FN>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @trowexpandmul(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 8x1xf32, blayout=col_major>, %arg2: !pto.tile_buf<vec, 8x32xf32, blayout=col_major>) {
    // expected-error @+1 {{'pto.trowexpandmul' op 'dst' has layout DN (col_major, none_box), but must have blayout=row_major on a5}}
    pto.trowexpandmul ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 8x1xf32, blayout=col_major>) outs(%arg2 : !pto.tile_buf<vec, 8x32xf32, blayout=col_major>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @trowexpanddiv(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 8x1xf32, blayout=col_major>, %arg2: !pto.tile_buf<vec, 8x32xf32, blayout=col_major>) {
    // expected-error @+1 {{'pto.trowexpanddiv' op 'dst' has layout DN (col_major, none_box), but must have blayout=row_major on a5}}
    pto.trowexpanddiv ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 8x1xf32, blayout=col_major>) outs(%arg2 : !pto.tile_buf<vec, 8x32xf32, blayout=col_major>) {precisionType = #pto<div_precision intrinsic>}
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @trowexpandmax(%arg0: !pto.tile_buf<vec, 8x32x!pto.f8E8M0>, %arg1: !pto.tile_buf<vec, 8x1x!pto.f8E8M0, blayout=col_major>, %arg2: !pto.tile_buf<vec, 8x32x!pto.f8E8M0>) {
    // expected-error @+1 {{'pto.trowexpandmax' op 'dst' holds !pto.f8E8M0, but must hold an 8-bit integer, a 16-bit integer, a 32-bit integer, f16, bf16 or f32 on a5}}
    pto.trowexpandmax ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32x!pto.f8E8M0>, !pto.tile_buf<vec, 8x1x!pto.f8E8M0, blayout=col_major>) outs(%arg2 : !pto.tile_buf<vec, 8x32x!pto.f8E8M0>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @trowexpandmin(%arg0: !pto.tile_buf<vec, 8x32xf8E5M2>, %arg1: !pto.tile_buf<vec, 8x1xf32, blayout=col_major>, %arg2: !pto.tile_buf<vec, 8x32xf32>) {
    // expected-error @+1 {{'pto.trowexpandmin' op 'src1' holds f32, but must hold f8E5M2 like 'src0' on a5}}
    pto.trowexpandmin ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf8E5M2>, !pto.tile_buf<vec, 8x1xf32, blayout=col_major>) outs(%arg2 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @trowexpandexpdif(%arg0: !pto.tile_buf<vec, 8x32xsi16>, %arg1: !pto.tile_buf<vec, 8x1xsi16, blayout=col_major>, %arg2: !pto.tile_buf<vec, 8x32xsi16>) {
    // expected-error @+1 {{'pto.trowexpandexpdif' op 'dst' holds si16, but must hold f16 or f32 on a5}}
    pto.trowexpandexpdif ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xsi16>, !pto.tile_buf<vec, 8x1xsi16, blayout=col_major>) outs(%arg2 : !pto.tile_buf<vec, 8x32xsi16>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tcolexpandadd(%arg0: !pto.tile_buf<vec, 1x32xf32>, %arg1: !pto.tile_buf<vec, 1x32xf32>, %arg2: !pto.tile_buf<vec, 8x32xf32>) {
    // expected-error @+1 {{'pto.tcolexpandadd' op 'src0' has 1 valid rows, but must have 8 (given the valid rows of 'dst') on a5}}
    pto.tcolexpandadd ins(%arg0, %arg1 : !pto.tile_buf<vec, 1x32xf32>, !pto.tile_buf<vec, 1x32xf32>) outs(%arg2 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tcolexpandsub(%arg0: !pto.tile_buf<vec, 8x32xf32, blayout=col_major, slayout=col_major>, %arg1: !pto.tile_buf<vec, 1x32xf32>, %arg2: !pto.tile_buf<vec, 8x32xf32>) {
    // expected-error @+1 {{'pto.tcolexpandsub' op 'src0' has layout NN (col_major, col_major), but must have blayout=row_major on a5}}
    pto.tcolexpandsub ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32, blayout=col_major, slayout=col_major>, !pto.tile_buf<vec, 1x32xf32>) outs(%arg2 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tcolexpandmul(%arg0: !pto.tile_buf<vec, 8x32xf32, blayout=col_major>, %arg1: !pto.tile_buf<vec, 1x32xf32, blayout=col_major>, %arg2: !pto.tile_buf<vec, 8x32xf32, blayout=col_major>) {
    // expected-error @+1 {{'pto.tcolexpandmul' op 'src0' has layout DN (col_major, none_box), but must have blayout=row_major on a5}}
    pto.tcolexpandmul ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32, blayout=col_major>, !pto.tile_buf<vec, 1x32xf32, blayout=col_major>) outs(%arg2 : !pto.tile_buf<vec, 8x32xf32, blayout=col_major>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tcolexpanddiv(%arg0: !pto.tile_buf<vec, 8x32xf32, blayout=col_major>, %arg1: !pto.tile_buf<vec, 1x32xf32>, %arg2: !pto.tile_buf<vec, 8x32xf32>) {
    // expected-error @+1 {{'pto.tcolexpanddiv' op 'src0' has layout DN (col_major, none_box), but must have blayout=row_major on a5}}
    pto.tcolexpanddiv ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32, blayout=col_major>, !pto.tile_buf<vec, 1x32xf32>) outs(%arg2 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tcolexpandmax(%arg0: !pto.tile_buf<vec, 8x32x!pto.hif8>, %arg1: !pto.tile_buf<vec, 1x32xf32>, %arg2: !pto.tile_buf<vec, 8x32xf32>) {
    // expected-error @+1 {{'pto.tcolexpandmax' op 'src0' holds !pto.hif8, but must hold an 8-bit integer, a 16-bit integer, a 32-bit integer, f16, bf16 or f32 on a5}}
    pto.tcolexpandmax ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32x!pto.hif8>, !pto.tile_buf<vec, 1x32xf32>) outs(%arg2 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tcolexpandmin(%arg0: !pto.tile_buf<vec, 8x32x!pto.f4E1M2x2>, %arg1: !pto.tile_buf<vec, 1x32x!pto.f4E1M2x2>, %arg2: !pto.tile_buf<vec, 8x32x!pto.f4E1M2x2>) {
    // expected-error @+1 {{'pto.tcolexpandmin' op 'src0' holds !pto.f4E1M2x2, but must hold an 8-bit integer, a 16-bit integer, a 32-bit integer, f16, bf16 or f32 on a5}}
    pto.tcolexpandmin ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32x!pto.f4E1M2x2>, !pto.tile_buf<vec, 1x32x!pto.f4E1M2x2>) outs(%arg2 : !pto.tile_buf<vec, 8x32x!pto.f4E1M2x2>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tcolexpandexpdif(%arg0: !pto.tile_buf<vec, 8x32x!pto.hif8>, %arg1: !pto.tile_buf<vec, 1x32x!pto.hif8>, %arg2: !pto.tile_buf<vec, 8x32x!pto.hif8>) {
    // expected-error @+1 {{'pto.tcolexpandexpdif' op 'src0' holds !pto.hif8, but must hold f16 or f32 on a5}}
    pto.tcolexpandexpdif ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32x!pto.hif8>, !pto.tile_buf<vec, 1x32x!pto.hif8>) outs(%arg2 : !pto.tile_buf<vec, 8x32x!pto.hif8>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @trowsum(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 8x32xf32>, %arg2: !pto.tile_buf<vec, 16x1xf32, blayout=col_major>) {
    // expected-error @+1 {{'pto.trowsum' op 'dst' has 16 valid rows, but must have 8 (given the valid rows of 'src') on a5}}
    pto.trowsum ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 8x32xf32>) outs(%arg2 : !pto.tile_buf<vec, 16x1xf32, blayout=col_major>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @trowmax(%arg0: !pto.tile_buf<vec, 8x32xf32, blayout=col_major>, %arg1: !pto.tile_buf<vec, 8x32xf32>, %arg2: !pto.tile_buf<vec, 8x1xf32, blayout=col_major>) {
    // expected-error @+1 {{'pto.trowmax' op 'src' has layout DN (col_major, none_box), but must have layout ND (row_major, none_box) on a5}}
    pto.trowmax ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32, blayout=col_major>, !pto.tile_buf<vec, 8x32xf32>) outs(%arg2 : !pto.tile_buf<vec, 8x1xf32, blayout=col_major>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @trowmin(%arg0: !pto.tile_buf<vec, 8x32xbf16>, %arg1: !pto.tile_buf<vec, 8x32xbf16>, %arg2: !pto.tile_buf<vec, 8x1xbf16, blayout=col_major>) {
    // expected-error @+1 {{'pto.trowmin' op 'src' holds bf16, but must hold an 8-bit integer, a 16-bit integer, a 32-bit integer, f16 or f32 on a5}}
    pto.trowmin ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xbf16>, !pto.tile_buf<vec, 8x32xbf16>) outs(%arg2 : !pto.tile_buf<vec, 8x1xbf16, blayout=col_major>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @trowprod(%arg0: !pto.tile_buf<vec, 8x32xf32, slayout=row_major>, %arg1: !pto.tile_buf<vec, 8x32xf32, slayout=row_major>, %arg2: !pto.tile_buf<vec, 8x1xf32, slayout=row_major>) {
    // expected-error @+1 {{'pto.trowprod' op 'src' has layout ZZ (row_major, row_major), but must have layout ND (row_major, none_box) on a5}}
    pto.trowprod ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32, slayout=row_major>, !pto.tile_buf<vec, 8x32xf32, slayout=row_major>) outs(%arg2 : !pto.tile_buf<vec, 8x1xf32, slayout=row_major>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tcolmax(%arg0: !pto.tile_buf<vec, 8x32xf8E5M2>, %arg1: !pto.tile_buf<vec, 1x32xf8E5M2>) {
    // expected-error @+1 {{'pto.tcolmax' op 'src' holds f8E5M2, but must hold an 8-bit integer, a 16-bit integer, a 32-bit integer, f16, bf16 or f32 on a5}}
    pto.tcolmax ins(%arg0 : !pto.tile_buf<vec, 8x32xf8E5M2>) outs(%arg1 : !pto.tile_buf<vec, 1x32xf8E5M2>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tcolmin(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 1x32xi32>) {
    // expected-error @+1 {{'pto.tcolmin' op 'dst' holds i32, but must hold f32 like 'src' on a5}}
    pto.tcolmin ins(%arg0 : !pto.tile_buf<vec, 8x32xf32>) outs(%arg1 : !pto.tile_buf<vec, 1x32xi32>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tcolprod(%arg0: !pto.tile_buf<vec, 8x32xf64>, %arg1: !pto.tile_buf<vec, 1x32xf64>) {
    // expected-error @+1 {{'pto.tcolprod' op 'src' holds f64, but must hold a 16-bit integer, a 32-bit integer, f16, bf16 or f32 on a5}}
    pto.tcolprod ins(%arg0 : !pto.tile_buf<vec, 8x32xf64>) outs(%arg1 : !pto.tile_buf<vec, 1x32xf64>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tcolsum(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 1x32xf32, blayout=col_major>) {
    // expected-error @+1 {{'pto.tcolsum' op 'dst' has layout DN (col_major, none_box), but must have layout ND (row_major, none_box) on a5}}
    pto.tcolsum ins(%arg0 : !pto.tile_buf<vec, 8x32xf32>) outs(%arg1 : !pto.tile_buf<vec, 1x32xf32, blayout=col_major>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tcolargmax(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 1x32xi16>) {
    // expected-error @+1 {{'pto.tcolargmax' op 'dstIdx' holds i16, but must hold a 32-bit integer on a5}}
    pto.tcolargmax ins(%arg0 : !pto.tile_buf<vec, 8x32xf32>) outs(%arg1 : !pto.tile_buf<vec, 1x32xi16>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tcolargmin(%arg0: !pto.tile_buf<bias, 8x32xf32>, %arg1: !pto.tile_buf<bias, 1x32xi32>) {
    // expected-error @+1 {{'pto.tcolargmin' op 'src' is in bias, but must be in vec on a5}}
    pto.tcolargmin ins(%arg0 : !pto.tile_buf<bias, 8x32xf32>) outs(%arg1 : !pto.tile_buf<bias, 1x32xi32>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @trowargmax(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 8x8x!pto.hif8, valid=8x1>) {
    // expected-error @+1 {{'pto.trowargmax' op 'dstIdx' holds !pto.hif8, but must hold a 32-bit integer on a5}}
    pto.trowargmax ins(%arg0 : !pto.tile_buf<vec, 8x32xf32>) outs(%arg1 : !pto.tile_buf<vec, 8x8x!pto.hif8, valid=8x1>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @trowargmin(%arg0: !pto.tile_buf<vec, 8x32xsi8>, %arg1: !pto.tile_buf<vec, 8x8xi32, valid=8x1>) {
    // expected-error @+1 {{'pto.trowargmin' op 'src' holds si8, but must hold a 16-bit integer, a 32-bit integer, f16, bf16 or f32 on a5}}
    pto.trowargmin ins(%arg0 : !pto.tile_buf<vec, 8x32xsi8>) outs(%arg1 : !pto.tile_buf<vec, 8x8xi32, valid=8x1>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @thistogram(%arg0: !pto.tile_buf<vec, 32x64xui16>, %arg1: !pto.tile_buf<vec, 32x1xui8, valid=1x1, blayout=col_major>, %arg2: !pto.tile_buf<vec, 32x256xui32>) {
    // expected-error @+1 {{'pto.thistogram' op 'idx' has 1 valid rows, but must have 32 (given the valid rows of 'src') on a5}}
    pto.thistogram ins(%arg0, %arg1 : !pto.tile_buf<vec, 32x64xui16>, !pto.tile_buf<vec, 32x1xui8, valid=1x1, blayout=col_major>) outs(%arg2 : !pto.tile_buf<vec, 32x256xui32>)
    return
  }
}

// -----

// The first source may have the valid region of the destination, so it is not the repeated one.
!tall = !pto.tile_buf<vec, 16x64xf32, valid=?x?>
!row = !pto.tile_buf<vec, 1x64xf32, valid=?x?>
func.func @first_source_is_full(%tall: !tall, %row: !row) {
  // expected-error @+1 {{'pto.tcolexpandmul' op 'src0' has 16 rows, but must have 1 (given the rows of 'dst') on a3}}
  pto.tcolexpandmul ins(%tall, %row : !tall, !row) outs(%row : !row)
  return
}
