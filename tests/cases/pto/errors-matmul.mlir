// FLAGS: --split-input-file --verify-diagnostics

module attributes {pto.target_arch = "a5"} {
  func.func @tmatmul(%arg0: !pto.tile_buf<left, 32x64xf16, blayout=col_major, slayout=row_major>, %arg1: !pto.tile_buf<right, 64x16xf16, slayout=col_major>, %arg2: !pto.tile_buf<acc, 32x16x!pto.f4E1M2x2, blayout=col_major, slayout=row_major, fractal=1024>) {
    // expected-error @+1 {{'pto.tmatmul' op 'dst' holds !pto.f4E1M2x2, but must hold any type but the 8-bit and packed floats on a5}}
    pto.tmatmul ins(%arg0, %arg1 : !pto.tile_buf<left, 32x64xf16, blayout=col_major, slayout=row_major>, !pto.tile_buf<right, 64x16xf16, slayout=col_major>) outs(%arg2 : !pto.tile_buf<acc, 32x16x!pto.f4E1M2x2, blayout=col_major, slayout=row_major, fractal=1024>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tmatmul_acc(%arg0: !pto.tile_buf<acc, 32x16xf32, blayout=col_major, slayout=row_major, fractal=1024>, %arg1: !pto.tile_buf<left, 32x64xf16, blayout=col_major, slayout=row_major>, %arg2: !pto.tile_buf<left, 64x16xf16, blayout=col_major, slayout=col_major>, %arg3: !pto.tile_buf<acc, 32x16xf32, blayout=col_major, slayout=row_major, fractal=1024>) {
    // expected-error @+1 {{'pto.tmatmul.acc' op 'rhs' is in left, but must be in right on a5}}
    pto.tmatmul.acc ins(%arg0, %arg1, %arg2 : !pto.tile_buf<acc, 32x16xf32, blayout=col_major, slayout=row_major, fractal=1024>, !pto.tile_buf<left, 32x64xf16, blayout=col_major, slayout=row_major>, !pto.tile_buf<left, 64x16xf16, blayout=col_major, slayout=col_major>) outs(%arg3 : !pto.tile_buf<acc, 32x16xf32, blayout=col_major, slayout=row_major, fractal=1024>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tmatmul_bias(%arg0: !pto.tile_buf<vec, 32x64xf16, blayout=col_major, slayout=row_major>, %arg1: !pto.tile_buf<right, 64x16xf16, slayout=col_major>, %arg2: !pto.tile_buf<bias, 1x16xf32>, %arg3: !pto.tile_buf<acc, 32x16xf32, blayout=col_major, slayout=row_major, fractal=1024>) {
    // expected-error @+1 {{'pto.tmatmul.bias' op 'a' is in vec, but must be in left on a5}}
    pto.tmatmul.bias ins(%arg0, %arg1, %arg2 : !pto.tile_buf<vec, 32x64xf16, blayout=col_major, slayout=row_major>, !pto.tile_buf<right, 64x16xf16, slayout=col_major>, !pto.tile_buf<bias, 1x16xf32>) outs(%arg3 : !pto.tile_buf<acc, 32x16xf32, blayout=col_major, slayout=row_major, fractal=1024>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tmatmul_mx(%arg0: !pto.tile_buf<left, 32x64xf8E5M2, blayout=col_major, slayout=col_major>, %arg1: !pto.tile_buf<scaling, 32x2x!pto.f8E8M0, slayout=col_major, fractal=32>, %arg2: !pto.tile_buf<right, 64x32xf8E5M2, slayout=col_major>, %arg3: !pto.tile_buf<scaling, 2x32x!pto.f8E8M0, slayout=col_major, fractal=32>, %arg4: !pto.tile_buf<acc, 32x32xf32, slayout=col_major, fractal=1024>) {
    // expected-error @+1 {{'pto.tmatmul.mx' op 'a' has layout NN (col_major, col_major), but must have layout NZ (col_major, row_major) on a5}}
    pto.tmatmul.mx ins(%arg0, %arg1, %arg2, %arg3 : !pto.tile_buf<left, 32x64xf8E5M2, blayout=col_major, slayout=col_major>, !pto.tile_buf<scaling, 32x2x!pto.f8E8M0, slayout=col_major, fractal=32>, !pto.tile_buf<right, 64x32xf8E5M2, slayout=col_major>, !pto.tile_buf<scaling, 2x32x!pto.f8E8M0, slayout=col_major, fractal=32>) outs(%arg4 : !pto.tile_buf<acc, 32x32xf32, slayout=col_major, fractal=1024>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tmatmul_mx_acc(%arg0: !pto.tile_buf<acc, 32x32xf32, valid=0x32, blayout=col_major, slayout=row_major, fractal=1024>, %arg1: !pto.tile_buf<left, 32x64xf8E5M2, valid=0x64, blayout=col_major, slayout=row_major>, %arg2: !pto.tile_buf<scaling, 32x2x!pto.f8E8M0, valid=0x2, slayout=row_major, fractal=32>, %arg3: !pto.tile_buf<right, 64x32xf8E5M2, slayout=col_major>, %arg4: !pto.tile_buf<scaling, 2x32x!pto.f8E8M0, blayout=col_major, slayout=col_major, fractal=32>, %arg5: !pto.tile_buf<acc, 32x32xf32, valid=0x32, blayout=col_major, slayout=row_major, fractal=1024>) {
    // expected-error @+1 {{'pto.tmatmul.mx.acc' op 'a' has 0 valid rows, but must have at least 1 on a5}}
    pto.tmatmul.mx.acc ins(%arg0, %arg1, %arg2, %arg3, %arg4 : !pto.tile_buf<acc, 32x32xf32, valid=0x32, blayout=col_major, slayout=row_major, fractal=1024>, !pto.tile_buf<left, 32x64xf8E5M2, valid=0x64, blayout=col_major, slayout=row_major>, !pto.tile_buf<scaling, 32x2x!pto.f8E8M0, valid=0x2, slayout=row_major, fractal=32>, !pto.tile_buf<right, 64x32xf8E5M2, slayout=col_major>, !pto.tile_buf<scaling, 2x32x!pto.f8E8M0, blayout=col_major, slayout=col_major, fractal=32>) outs(%arg5 : !pto.tile_buf<acc, 32x32xf32, valid=0x32, blayout=col_major, slayout=row_major, fractal=1024>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tmatmul_mx_bias(%arg0: !pto.tile_buf<right, 64x32xf8E5M2, slayout=col_major>, %arg1: !pto.tile_buf<right, 64x32xf8E5M2, slayout=col_major>, %arg2: !pto.tile_buf<right, 64x32xf8E5M2, slayout=col_major>, %arg3: !pto.tile_buf<right, 64x32xf8E5M2, slayout=col_major>, %arg4: !pto.tile_buf<right, 64x32xf8E5M2, slayout=col_major>, %arg5: !pto.tile_buf<right, 64x32xf8E5M2, slayout=col_major>) {
    // expected-error @+1 {{'pto.tmatmul.mx.bias' op 'a' is in right, but must be in left on a5}}
    pto.tmatmul.mx.bias ins(%arg0, %arg1, %arg2, %arg3, %arg4 : !pto.tile_buf<right, 64x32xf8E5M2, slayout=col_major>, !pto.tile_buf<right, 64x32xf8E5M2, slayout=col_major>, !pto.tile_buf<right, 64x32xf8E5M2, slayout=col_major>, !pto.tile_buf<right, 64x32xf8E5M2, slayout=col_major>, !pto.tile_buf<right, 64x32xf8E5M2, slayout=col_major>) outs(%arg5 : !pto.tile_buf<right, 64x32xf8E5M2, slayout=col_major>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tgemv(%arg0: !pto.tile_buf<left, 1x64xf16, valid=1x0, blayout=col_major, slayout=row_major>, %arg1: !pto.tile_buf<right, 64x16xf16, slayout=col_major>, %arg2: !pto.tile_buf<acc, 16x16xf32, valid=1x16, blayout=col_major, slayout=row_major, fractal=1024>) {
    // expected-error @+1 {{'pto.tgemv' op 'rhs' has 64 valid rows, but must have 0 (given the valid columns of 'lhs') on a5}}
    pto.tgemv ins(%arg0, %arg1 : !pto.tile_buf<left, 1x64xf16, valid=1x0, blayout=col_major, slayout=row_major>, !pto.tile_buf<right, 64x16xf16, slayout=col_major>) outs(%arg2 : !pto.tile_buf<acc, 16x16xf32, valid=1x16, blayout=col_major, slayout=row_major, fractal=1024>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tgemv_acc(%arg0: !pto.tile_buf<acc, 16x16xf32, valid=1x16, blayout=col_major, slayout=row_major, fractal=1024>, %arg1: !pto.tile_buf<left, 1x64xf16, valid=1x0, blayout=col_major, slayout=row_major>, %arg2: !pto.tile_buf<right, 64x16xf16, slayout=col_major>, %arg3: !pto.tile_buf<acc, 16x16xf32, valid=1x16, blayout=col_major, slayout=row_major, fractal=1024>) {
    // expected-error @+1 {{'pto.tgemv.acc' op 'rhs' has 64 valid rows, but must have 0 (given the valid columns of 'lhs') on a5}}
    pto.tgemv.acc ins(%arg0, %arg1, %arg2 : !pto.tile_buf<acc, 16x16xf32, valid=1x16, blayout=col_major, slayout=row_major, fractal=1024>, !pto.tile_buf<left, 1x64xf16, valid=1x0, blayout=col_major, slayout=row_major>, !pto.tile_buf<right, 64x16xf16, slayout=col_major>) outs(%arg3 : !pto.tile_buf<acc, 16x16xf32, valid=1x16, blayout=col_major, slayout=row_major, fractal=1024>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tgemv_bias(%arg0: !pto.tile_buf<left, 1x64xf16, valid=?x?, blayout=col_major, slayout=row_major>, %arg1: !pto.tile_buf<right, 64x16xf16, valid=?x?, slayout=col_major>, %arg2: !pto.tile_buf<bias, 1x16xf32, valid=?x?>, %arg3: !pto.tile_buf<acc, 16x16xf32, valid=?x?, blayout=col_major, slayout=row_major, fractal=1024>) {
    // expected-error @+1 {{'pto.tgemv.bias' op 'dst' has 16 rows, but must have 1 (given the rows of 'a') on a5}}
    pto.tgemv.bias ins(%arg0, %arg1, %arg2 : !pto.tile_buf<left, 1x64xf16, valid=?x?, blayout=col_major, slayout=row_major>, !pto.tile_buf<right, 64x16xf16, valid=?x?, slayout=col_major>, !pto.tile_buf<bias, 1x16xf32, valid=?x?>) outs(%arg3 : !pto.tile_buf<acc, 16x16xf32, valid=?x?, blayout=col_major, slayout=row_major, fractal=1024>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tgemv_mx(%arg0: !pto.tile_buf<left, 1x64xf8E5M2, blayout=col_major, slayout=row_major>, %arg1: !pto.tile_buf<vec, 1x2x!pto.f8E8M0, slayout=row_major, fractal=32>, %arg2: !pto.tile_buf<right, 64x32xf8E5M2, slayout=col_major>, %arg3: !pto.tile_buf<vec, 2x32x!pto.f8E8M0, blayout=col_major, slayout=col_major, fractal=32>, %arg4: !pto.tile_buf<acc, 16x32xf32, valid=1x32, blayout=col_major, slayout=row_major, fractal=1024>) {
    // expected-error @+1 {{'pto.tgemv.mx' op 'a_scale' is in vec, but must be in scaling on a5}}
    pto.tgemv.mx ins(%arg0, %arg1, %arg2, %arg3 : !pto.tile_buf<left, 1x64xf8E5M2, blayout=col_major, slayout=row_major>, !pto.tile_buf<vec, 1x2x!pto.f8E8M0, slayout=row_major, fractal=32>, !pto.tile_buf<right, 64x32xf8E5M2, slayout=col_major>, !pto.tile_buf<vec, 2x32x!pto.f8E8M0, blayout=col_major, slayout=col_major, fractal=32>) outs(%arg4 : !pto.tile_buf<acc, 16x32xf32, valid=1x32, blayout=col_major, slayout=row_major, fractal=1024>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tgemv_mx_acc(%arg0: !pto.tile_buf<acc, 16x32xbf16, valid=1x32, blayout=col_major, slayout=row_major, fractal=1024>, %arg1: !pto.tile_buf<left, 1x64xf8E5M2, blayout=col_major, slayout=row_major>, %arg2: !pto.tile_buf<scaling, 1x2x!pto.f8E8M0, slayout=row_major, fractal=32>, %arg3: !pto.tile_buf<right, 64x32xf8E5M2, slayout=col_major>, %arg4: !pto.tile_buf<scaling, 2x32x!pto.f8E8M0, blayout=col_major, slayout=col_major, fractal=32>, %arg5: !pto.tile_buf<acc, 16x32xf32, valid=1x32, blayout=col_major, slayout=row_major, fractal=1024>) {
    // expected-error @+1 {{'pto.tgemv.mx.acc' op 'c_in' holds bf16, but must hold f32 like 'dst' on a5}}
    pto.tgemv.mx.acc ins(%arg0, %arg1, %arg2, %arg3, %arg4 : !pto.tile_buf<acc, 16x32xbf16, valid=1x32, blayout=col_major, slayout=row_major, fractal=1024>, !pto.tile_buf<left, 1x64xf8E5M2, blayout=col_major, slayout=row_major>, !pto.tile_buf<scaling, 1x2x!pto.f8E8M0, slayout=row_major, fractal=32>, !pto.tile_buf<right, 64x32xf8E5M2, slayout=col_major>, !pto.tile_buf<scaling, 2x32x!pto.f8E8M0, blayout=col_major, slayout=col_major, fractal=32>) outs(%arg5 : !pto.tile_buf<acc, 16x32xf32, valid=1x32, blayout=col_major, slayout=row_major, fractal=1024>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tgemv_mx_bias(%arg0: !pto.tile_buf<left, 1x64xbf16, blayout=col_major, slayout=row_major>, %arg1: !pto.tile_buf<scaling, 1x2x!pto.f8E8M0, slayout=row_major, fractal=32>, %arg2: !pto.tile_buf<right, 64x32xbf16, slayout=col_major>, %arg3: !pto.tile_buf<scaling, 2x32x!pto.f8E8M0, blayout=col_major, slayout=col_major, fractal=32>, %arg4: !pto.tile_buf<bias, 1x32xf32>, %arg5: !pto.tile_buf<acc, 16x32xf32, valid=1x32, blayout=col_major, slayout=row_major, fractal=1024>) {
    // expected-error @+1 {{'pto.tgemv.mx.bias' op 'a' holds bf16, but must hold f8E4M3FN, f8E5M2 or a pair of 4-bit floats on a5}}
    pto.tgemv.mx.bias ins(%arg0, %arg1, %arg2, %arg3, %arg4 : !pto.tile_buf<left, 1x64xbf16, blayout=col_major, slayout=row_major>, !pto.tile_buf<scaling, 1x2x!pto.f8E8M0, slayout=row_major, fractal=32>, !pto.tile_buf<right, 64x32xbf16, slayout=col_major>, !pto.tile_buf<scaling, 2x32x!pto.f8E8M0, blayout=col_major, slayout=col_major, fractal=32>, !pto.tile_buf<bias, 1x32xf32>) outs(%arg5 : !pto.tile_buf<acc, 16x32xf32, valid=1x32, blayout=col_major, slayout=row_major, fractal=1024>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tget_scale_addr(%arg0: !pto.tile_buf<left, 32x64xf8E5M2, valid=0x0, blayout=col_major, slayout=row_major>, %arg1: !pto.tile_buf<scaling, 32x2x!pto.f8E8M0, valid=0x0, slayout=row_major, fractal=32>) {
    // expected-error @+1 {{'pto.tget_scale_addr' op 'dst' has 2 columns, but must have 0 (given the valid columns of 'src') on a5}}
    pto.tget_scale_addr ins(%arg0 : !pto.tile_buf<left, 32x64xf8E5M2, valid=0x0, blayout=col_major, slayout=row_major>) outs(%arg1 : !pto.tile_buf<scaling, 32x2x!pto.f8E8M0, valid=0x0, slayout=row_major, fractal=32>)
    return
  }
}
