// FLAGS: --split-input-file --verify-diagnostics

module attributes {pto.target_arch = "a5"} {
  func.func @tadd(%arg0: !pto.tile_buf<vec, 8x32xf32, valid=0x32>, %arg1: !pto.tile_buf<vec, 8x32xf32>, %arg2: !pto.tile_buf<vec, 8x32xf32>) {
    // expected-error @+1 {{'pto.tadd' op 'src1' has 8 valid rows, but must have 0 (given the valid rows of 'src0') on a5}}
    pto.tadd ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32, valid=0x32>, !pto.tile_buf<vec, 8x32xf32>) outs(%arg2 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tsub(%arg0: !pto.tile_buf<vec, 8x32xf32, blayout=col_major>, %arg1: !pto.tile_buf<vec, 8x32xf32, blayout=col_major>, %arg2: !pto.tile_buf<vec, 8x32xf32, blayout=col_major>) {
    // expected-error @+1 {{'pto.tsub' op 'src0' has layout DN (col_major, none_box), but must have blayout=row_major on a5}}
    pto.tsub ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32, blayout=col_major>, !pto.tile_buf<vec, 8x32xf32, blayout=col_major>) outs(%arg2 : !pto.tile_buf<vec, 8x32xf32, blayout=col_major>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tmul(%arg0: !pto.tile_buf<vec, 16x32xf32>, %arg1: !pto.tile_buf<vec, 8x32xf32>, %arg2: !pto.tile_buf<vec, 8x32xf32>) {
    // expected-error @+1 {{'pto.tmul' op 'src1' has 8 valid rows, but must have 16 (given the valid rows of 'src0') on a5}}
    pto.tmul ins(%arg0, %arg1 : !pto.tile_buf<vec, 16x32xf32>, !pto.tile_buf<vec, 8x32xf32>) outs(%arg2 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tdiv(%arg0: !pto.tile_buf<vec, 8x32xi64>, %arg1: !pto.tile_buf<vec, 8x32xi64>, %arg2: !pto.tile_buf<vec, 8x32xi64>) {
    // expected-error @+1 {{'pto.tdiv' op 'src0' holds i64, but must hold a 16-bit integer, a 32-bit integer, f16 or f32 on a5}}
    pto.tdiv ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xi64>, !pto.tile_buf<vec, 8x32xi64>) outs(%arg2 : !pto.tile_buf<vec, 8x32xi64>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tmax(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 8x32xf8E5M2>, %arg2: !pto.tile_buf<vec, 8x32xf32>) {
    // expected-error @+1 {{'pto.tmax' op 'src1' holds f8E5M2, but must hold f32 like 'src0' on a5}}
    pto.tmax ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 8x32xf8E5M2>) outs(%arg2 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tmin(%arg0: !pto.tile_buf<vec, 8x2xf32>, %arg1: !pto.tile_buf<vec, 8x32xf32>, %arg2: !pto.tile_buf<vec, 8x32xf32>) {
    // expected-error @+1 {{'pto.tmin' op 'src1' has 32 valid columns, but must have 2 (given the valid columns of 'src0') on a5}}
    pto.tmin ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x2xf32>, !pto.tile_buf<vec, 8x32xf32>) outs(%arg2 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a3"} {
  func.func @taddrelu(%arg0: !pto.tile_buf<vec, 8x32xf32, valid=0x32>, %arg1: !pto.tile_buf<vec, 8x32xf32>, %arg2: !pto.tile_buf<vec, 8x32xf32>) {
    // expected-error @+1 {{'pto.taddrelu' op 'src1' has 8 valid rows, but must have 0 (given the valid rows of 'src0') on a3}}
    pto.taddrelu ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32, valid=0x32>, !pto.tile_buf<vec, 8x32xf32>) outs(%arg2 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tfmod(%arg0: !pto.tile_buf<vec, 8x32xi8>, %arg1: !pto.tile_buf<vec, 8x32xi8>, %arg2: !pto.tile_buf<vec, 8x32xi8>) {
    // expected-error @+1 {{'pto.tfmod' op 'src0' holds i8, but must hold a 16-bit integer, a 32-bit integer, f16 or f32 on a5}}
    pto.tfmod ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xi8>, !pto.tile_buf<vec, 8x32xi8>) outs(%arg2 : !pto.tile_buf<vec, 8x32xi8>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tpartadd(%arg0: !pto.tile_buf<vec, 8x32xui64>, %arg1: !pto.tile_buf<vec, 8x32xui64>, %arg2: !pto.tile_buf<vec, 8x32xui64>) {
    // expected-error @+1 {{'pto.tpartadd' op 'src0' holds ui64, but must hold an 8-bit integer, a 16-bit integer, a 32-bit integer, f16, bf16 or f32 on a5}}
    pto.tpartadd ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xui64>, !pto.tile_buf<vec, 8x32xui64>) outs(%arg2 : !pto.tile_buf<vec, 8x32xui64>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tpartmax(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 8x64xf32>, %arg2: !pto.tile_buf<vec, 8x32xf32>) {
    // expected-error @+1 {{'pto.tpartmax' op 'src1' has 64 valid columns, but must have at most 32 (given the valid columns of 'dst') on a5}}
    pto.tpartmax ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 8x64xf32>) outs(%arg2 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tpartmin(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 8x32xf32>, %arg2: !pto.tile_buf<vec, 8x32xi16>) {
    // expected-error @+1 {{'pto.tpartmin' op 'dst' holds i16, but must hold f32 like 'src0' on a5}}
    pto.tpartmin ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 8x32xf32>) outs(%arg2 : !pto.tile_buf<vec, 8x32xi16>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tpartmul(%arg0: !pto.tile_buf<vec, 8x32x!pto.f4E1M2x2>, %arg1: !pto.tile_buf<vec, 8x32x!pto.f4E1M2x2>, %arg2: !pto.tile_buf<vec, 8x32x!pto.f4E1M2x2>) {
    // expected-error @+1 {{'pto.tpartmul' op 'src0' holds !pto.f4E1M2x2, but must hold a 16-bit integer, a 32-bit integer, f16, bf16 or f32 on a5}}
    pto.tpartmul ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32x!pto.f4E1M2x2>, !pto.tile_buf<vec, 8x32x!pto.f4E1M2x2>) outs(%arg2 : !pto.tile_buf<vec, 8x32x!pto.f4E1M2x2>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @trem(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 8x32xf16>, %arg2: !pto.tile_buf<vec, 8x32xf32>, %arg3: !pto.tile_buf<vec, 8x32xf32>) {
    // expected-error @+1 {{'pto.trem' op 'src1' holds f16, but must hold f32 like 'src0' on a5}}
    pto.trem ins(%arg0, %arg1, %arg2 : !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 8x32xf16>, !pto.tile_buf<vec, 8x32xf32>) outs(%arg3 : !pto.tile_buf<vec, 8x32xf32>) {precisionType = #pto<rem_precision default>}
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tprelu(%arg0: !pto.tile_buf<vec, 8x32xf32, blayout=col_major>, %arg1: !pto.tile_buf<vec, 8x32xf32, blayout=col_major>, %arg2: !pto.tile_buf<vec, 8x32xf32, blayout=col_major>, %arg3: !pto.tile_buf<vec, 8x32xf32, blayout=col_major>) {
    // expected-error @+1 {{'pto.tprelu' op 'src0' has layout DN (col_major, none_box), but must have blayout=row_major on a5}}
    pto.tprelu ins(%arg0, %arg1, %arg2 : !pto.tile_buf<vec, 8x32xf32, blayout=col_major>, !pto.tile_buf<vec, 8x32xf32, blayout=col_major>, !pto.tile_buf<vec, 8x32xf32, blayout=col_major>) outs(%arg3 : !pto.tile_buf<vec, 8x32xf32, blayout=col_major>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tpow(%arg0: !pto.tile_buf<vec, 8x32xui8>, %arg1: !pto.tile_buf<vec, 8x32xui8>, %arg2: !pto.tile_buf<vec, 8x32xui8>, %arg3: !pto.tile_buf<vec, 8x32xui8>) {
    // expected-error @+1 {{'pto.tpow' op has 'tmp', which is allowed only with floats on a5}}
    pto.tpow ins(%arg0, %arg1, %arg3 : !pto.tile_buf<vec, 8x32xui8>, !pto.tile_buf<vec, 8x32xui8>, !pto.tile_buf<vec, 8x32xui8>) outs(%arg2 : !pto.tile_buf<vec, 8x32xui8>) {precisionType = #pto<pow_precision default>}
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tpows(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: vector<2xf16>, %arg2: !pto.tile_buf<vec, 8x32xf32>, %arg3: !pto.tile_buf<vec, 8x32xf32>) {
    // expected-error @+1 {{'pto.tpows' op operand 'scalar' has type 'vector<2xf16>', but must be a float, or a signless or unsigned integer}}
    pto.tpows ins(%arg0, %arg1, %arg3 : !pto.tile_buf<vec, 8x32xf32>, vector<2xf16>, !pto.tile_buf<vec, 8x32xf32>) outs(%arg2 : !pto.tile_buf<vec, 8x32xf32>) {precisionType = #pto<pow_precision default>}
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @trems(%arg0: !pto.tile_buf<vec, 8x32xsi8>, %arg1: si8, %arg2: !pto.tile_buf<vec, 8x32xsi8>, %arg3: !pto.tile_buf<vec, 8x32xsi8>) {
    // expected-error @+1 {{'pto.trems' op operand 'scalar' has type 'si8', but must be a float, or a signless or unsigned integer}}
    pto.trems ins(%arg0, %arg1, %arg2 : !pto.tile_buf<vec, 8x32xsi8>, si8, !pto.tile_buf<vec, 8x32xsi8>) outs(%arg3 : !pto.tile_buf<vec, 8x32xsi8>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @taddc(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 4x32xf32>, %arg2: !pto.tile_buf<vec, 8x32xf32>, %arg3: !pto.tile_buf<vec, 8x32xf32>) {
    // expected-error @+1 {{'pto.taddc' op 'src1' has 4 rows, but must have 8 (given the rows of 'src0') on a5}}
    pto.taddc ins(%arg0, %arg1, %arg2 : !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 4x32xf32>, !pto.tile_buf<vec, 8x32xf32>) outs(%arg3 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tsubc(%a0: f32, %a1: !pto.tile_buf<vec, 8x32xf32>, %a2: !pto.tile_buf<vec, 8x32xf32>, %a3: !pto.tile_buf<vec, 8x32xf32>) {
    // expected-error @+1 {{'pto.tsubc' op operand 'src0' has type 'f32', but must be a tile_buf}}
    "pto.tsubc"(%a0, %a1, %a2, %a3) : (f32, !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 8x32xf32>) -> ()
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @taddsc(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: f32, %arg2: !pto.tile_buf<vec, 8x32xf32>, %arg3: !pto.tile_buf<vec, 4x32xf32>) {
    // expected-error @+1 {{'pto.taddsc' op 'dst' has 4 rows, but must have 8 (given the rows of 'src0') on a5}}
    pto.taddsc ins(%arg0, %arg1, %arg2 : !pto.tile_buf<vec, 8x32xf32>, f32, !pto.tile_buf<vec, 8x32xf32>) outs(%arg3 : !pto.tile_buf<vec, 4x32xf32>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tsubsc(%arg0: !pto.tile_buf<vec, 8x32x!pto.hif8>, %arg1: !pto.hif8, %arg2: !pto.tile_buf<vec, 8x32x!pto.hif8>, %arg3: !pto.tile_buf<vec, 8x32x!pto.hif8>) {
    // expected-error @+1 {{'pto.tsubsc' op operand 'scalar' has type '!pto.hif8', but must be a float, or a signless or unsigned integer}}
    pto.tsubsc ins(%arg0, %arg1, %arg2 : !pto.tile_buf<vec, 8x32x!pto.hif8>, !pto.hif8, !pto.tile_buf<vec, 8x32x!pto.hif8>) outs(%arg3 : !pto.tile_buf<vec, 8x32x!pto.hif8>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tadds(%arg0: !pto.tile_buf<vec, 64x32xf32>, %arg1: f32, %arg2: !pto.tile_buf<vec, 8x32xf32>) {
    // expected-error @+1 {{'pto.tadds' op 'dst' has 8 valid rows, but must have 64 (given the valid rows of 'src') on a5}}
    pto.tadds ins(%arg0, %arg1 : !pto.tile_buf<vec, 64x32xf32>, f32) outs(%arg2 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tsubs(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: f32, %arg2: !pto.tile_buf<left, 8x32xf32, blayout=col_major>) {
    // expected-error @+1 {{'pto.tsubs' op 'dst' is in left, but must be in vec on a5}}
    pto.tsubs ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32>, f32) outs(%arg2 : !pto.tile_buf<left, 8x32xf32, blayout=col_major>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tmuls(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: vector<2xi32>, %arg2: !pto.tile_buf<vec, 8x32xf32>) {
    // expected-error @+1 {{'pto.tmuls' op operand 'scalar' has type 'vector<2xi32>', but must be a float, or a signless or unsigned integer}}
    pto.tmuls ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32>, vector<2xi32>) outs(%arg2 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tdivs(%arg0: !pto.tile_buf<vec, 8x32xf32, valid=0x32>, %arg1: f32, %arg2: !pto.tile_buf<vec, 8x32xf32>) {
    // expected-error @+1 {{'pto.tdivs' op 'dst' has 8 valid rows, but must have 0 (given the valid rows of 'src') on a5}}
    pto.tdivs ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32, valid=0x32>, f32) outs(%arg2 : !pto.tile_buf<vec, 8x32xf32>) {precisionType = #pto<div_precision intrinsic>}
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tmaxs(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: vector<2xi32>, %arg2: !pto.tile_buf<vec, 8x32xf32>) {
    // expected-error @+1 {{'pto.tmaxs' op operand 'scalar' has type 'vector<2xi32>', but must be a float, or a signless or unsigned integer}}
    pto.tmaxs ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32>, vector<2xi32>) outs(%arg2 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tmins(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: f32, %arg2: !pto.tile_buf<vec, 8x32x!pto.hif8>) {
    // expected-error @+1 {{'pto.tmins' op 'dst' holds !pto.hif8, but must hold f32 like 'src' on a5}}
    pto.tmins ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32>, f32) outs(%arg2 : !pto.tile_buf<vec, 8x32x!pto.hif8>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tfmods(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: f32, %arg2: !pto.tile_buf<vec, 8x32x!pto.f4E2M1x2>) {
    // expected-error @+1 {{'pto.tfmods' op 'dst' holds !pto.f4E2M1x2, but must hold f32 like 'src' on a5}}
    pto.tfmods ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32>, f32) outs(%arg2 : !pto.tile_buf<vec, 8x32x!pto.f4E2M1x2>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @taxpy(%arg0: !pto.tile_buf<vec, 8x32xui64>, %arg1: ui64, %arg2: !pto.tile_buf<vec, 8x32xui64>) {
    // expected-error @+1 {{'pto.taxpy' op 'src' holds ui64, but must hold f16, bf16 or f32 on a5}}
    pto.taxpy ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xui64>, ui64) outs(%arg2 : !pto.tile_buf<vec, 8x32xui64>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tlrelu(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: vector<4xi16>, %arg2: !pto.tile_buf<vec, 8x32xf32>) {
    // expected-error @+1 {{'pto.tlrelu' op operand 'slope' has type 'vector<4xi16>', but must be f32}}
    pto.tlrelu ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32>, vector<4xi16>) outs(%arg2 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tand(%arg0: !pto.tile_buf<vec, 8x32xi16, blayout=col_major>, %arg1: !pto.tile_buf<vec, 8x32xi16, blayout=col_major>, %arg2: !pto.tile_buf<vec, 8x32xi16, blayout=col_major>) {
    // expected-error @+1 {{'pto.tand' op 'src0' has layout DN (col_major, none_box), but must have blayout=row_major on a5}}
    pto.tand ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xi16, blayout=col_major>, !pto.tile_buf<vec, 8x32xi16, blayout=col_major>) outs(%arg2 : !pto.tile_buf<vec, 8x32xi16, blayout=col_major>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tor(%arg0: !pto.tile_buf<vec, 8x32xi16>, %arg1: !pto.tile_buf<vec, 8x32xi8>, %arg2: !pto.tile_buf<vec, 8x32xi16>) {
    // expected-error @+1 {{'pto.tor' op 'src1' holds i8, but must hold i16 like 'src0' on a5}}
    pto.tor ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xi16>, !pto.tile_buf<vec, 8x32xi8>) outs(%arg2 : !pto.tile_buf<vec, 8x32xi16>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tshl(%arg0: !pto.tile_buf<vec, 8x32xi16>, %arg1: !pto.tile_buf<vec, 8x32xi16>, %arg2: !pto.tile_buf<vec, 8x32xi16, blayout=col_major>) {
    // expected-error @+1 {{'pto.tshl' op 'dst' has layout DN (col_major, none_box), but must have blayout=row_major on a5}}
    pto.tshl ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xi16>, !pto.tile_buf<vec, 8x32xi16>) outs(%arg2 : !pto.tile_buf<vec, 8x32xi16, blayout=col_major>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tshr(%arg0: !pto.tile_buf<vec, 8x32xi16>, %arg1: !pto.tile_buf<vec, 8x33xi16>, %arg2: !pto.tile_buf<vec, 8x32xi16>) {
    // expected-error @+1 {{'pto.tshr' op 'src1' has 33 valid columns, but must have 32 (given the valid columns of 'dst') on a5}}
    pto.tshr ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xi16>, !pto.tile_buf<vec, 8x33xi16>) outs(%arg2 : !pto.tile_buf<vec, 8x32xi16>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @txor(%arg0: !pto.tile_buf<vec, 8x32xf8E4M3FN>, %arg1: !pto.tile_buf<vec, 8x32xf8E4M3FN>, %arg2: !pto.tile_buf<vec, 8x32xf8E4M3FN>, %arg3: !pto.tile_buf<vec, 8x32xf8E4M3FN>) {
    // expected-error @+1 {{'pto.txor' op 'src0' holds f8E4M3FN, but must hold an 8-bit integer, a 16-bit integer or a 32-bit integer on a5}}
    pto.txor ins(%arg0, %arg1, %arg2 : !pto.tile_buf<vec, 8x32xf8E4M3FN>, !pto.tile_buf<vec, 8x32xf8E4M3FN>, !pto.tile_buf<vec, 8x32xf8E4M3FN>) outs(%arg3 : !pto.tile_buf<vec, 8x32xf8E4M3FN>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tands(%arg0: !pto.tile_buf<vec, 8x32x!pto.f4E2M1x2>, %arg1: !pto.f4E2M1x2, %arg2: !pto.tile_buf<vec, 8x32x!pto.f4E2M1x2>) {
    // expected-error @+1 {{'pto.tands' op operand 'scalar' has type '!pto.f4E2M1x2', but must be a signless or unsigned integer}}
    pto.tands ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32x!pto.f4E2M1x2>, !pto.f4E2M1x2) outs(%arg2 : !pto.tile_buf<vec, 8x32x!pto.f4E2M1x2>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tors(%arg0: !pto.tile_buf<vec, 8x32xbf16>, %arg1: bf16, %arg2: !pto.tile_buf<vec, 8x32xbf16>) {
    // expected-error @+1 {{'pto.tors' op operand 'scalar' has type 'bf16', but must be a signless or unsigned integer}}
    pto.tors ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xbf16>, bf16) outs(%arg2 : !pto.tile_buf<vec, 8x32xbf16>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tshls(%arg0: !pto.tile_buf<vec, 8x32xbf16>, %arg1: bf16, %arg2: !pto.tile_buf<vec, 8x32xbf16>) {
    // expected-error @+1 {{'pto.tshls' op operand 'scalar' has type 'bf16', but must be a signless or unsigned integer}}
    pto.tshls ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xbf16>, bf16) outs(%arg2 : !pto.tile_buf<vec, 8x32xbf16>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tshrs(%arg0: !pto.tile_buf<vec, 8x32xbf16>, %arg1: bf16, %arg2: !pto.tile_buf<vec, 8x32xbf16>) {
    // expected-error @+1 {{'pto.tshrs' op operand 'scalar' has type 'bf16', but must be a signless or unsigned integer}}
    pto.tshrs ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xbf16>, bf16) outs(%arg2 : !pto.tile_buf<vec, 8x32xbf16>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @txors(%arg0: !pto.tile_buf<vec, 8x32xf8E4M3FN>, %arg1: f8E4M3FN, %arg2: !pto.tile_buf<vec, 8x32xf8E4M3FN>, %arg3: !pto.tile_buf<vec, 8x32xf8E4M3FN>) {
    // expected-error @+1 {{'pto.txors' op operand 'scalar' has type 'f8E4M3FN', but must be a signless or unsigned integer}}
    pto.txors ins(%arg0, %arg1, %arg2 : !pto.tile_buf<vec, 8x32xf8E4M3FN>, f8E4M3FN, !pto.tile_buf<vec, 8x32xf8E4M3FN>) outs(%arg3 : !pto.tile_buf<vec, 8x32xf8E4M3FN>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tabs(%arg0: !pto.tile_buf<vec, 8x32xi16>, %arg1: !pto.tile_buf<vec, 8x32xf32>) {
    // expected-error @+1 {{'pto.tabs' op 'dst' holds f32, but must hold i16 like 'src' on a5}}
    pto.tabs ins(%arg0 : !pto.tile_buf<vec, 8x32xi16>) outs(%arg1 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tneg(%arg0: !pto.tile_buf<acc, 8x32xf32>, %arg1: !pto.tile_buf<acc, 8x32xf32>) {
    // expected-error @+1 {{'pto.tneg' op 'src' is in acc, but must be in vec on a5}}
    pto.tneg ins(%arg0 : !pto.tile_buf<acc, 8x32xf32>) outs(%arg1 : !pto.tile_buf<acc, 8x32xf32>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @texp(%arg0: !pto.tile_buf<vec, 8x32xf32, blayout=col_major>, %arg1: !pto.tile_buf<vec, 8x32xf32, blayout=col_major>) {
    // expected-error @+1 {{'pto.texp' op 'src' has layout DN (col_major, none_box), but must have blayout=row_major on a5}}
    pto.texp ins(%arg0 : !pto.tile_buf<vec, 8x32xf32, blayout=col_major>) outs(%arg1 : !pto.tile_buf<vec, 8x32xf32, blayout=col_major>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tlog(%arg0: !pto.tile_buf<acc, 8x32xf32>, %arg1: !pto.tile_buf<acc, 8x32xf32>) {
    // expected-error @+1 {{'pto.tlog' op 'src' is in acc, but must be in vec on a5}}
    pto.tlog ins(%arg0 : !pto.tile_buf<acc, 8x32xf32>) outs(%arg1 : !pto.tile_buf<acc, 8x32xf32>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tsqrt(%arg0: !pto.tile_buf<vec, 8x32xf32, blayout=col_major>, %arg1: !pto.tile_buf<vec, 8x32xf32, blayout=col_major>) {
    // expected-error @+1 {{'pto.tsqrt' op 'src' has layout DN (col_major, none_box), but must have blayout=row_major on a5}}
    pto.tsqrt ins(%arg0 : !pto.tile_buf<vec, 8x32xf32, blayout=col_major>) outs(%arg1 : !pto.tile_buf<vec, 8x32xf32, blayout=col_major>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @trecip(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 8x32xf32, valid=0x0>) {
    // expected-error @+1 {{'pto.trecip' op 'dst' has 0 valid rows, but must have 8 (given the valid rows of 'src') on a5}}
    pto.trecip ins(%arg0 : !pto.tile_buf<vec, 8x32xf32>) outs(%arg1 : !pto.tile_buf<vec, 8x32xf32, valid=0x0>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @trelu(%arg0: !pto.tile_buf<scaling, 8x32xf32>, %arg1: !pto.tile_buf<scaling, 8x32xf32>) {
    // expected-error @+1 {{'pto.trelu' op 'src' is in scaling, but must be in vec on a5}}
    pto.trelu ins(%arg0 : !pto.tile_buf<scaling, 8x32xf32>) outs(%arg1 : !pto.tile_buf<scaling, 8x32xf32>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @trsqrt(%arg0: !pto.tile_buf<vec, 8x32x!pto.f4E2M1x2>, %arg1: !pto.tile_buf<vec, 8x32xf32>) {
    // expected-error @+1 {{'pto.trsqrt' op 'src' holds !pto.f4E2M1x2, but must hold f16 or f32 on a5}}
    pto.trsqrt ins(%arg0 : !pto.tile_buf<vec, 8x32x!pto.f4E2M1x2>) outs(%arg1 : !pto.tile_buf<vec, 8x32xf32>) {precisionType = #pto<rsqrt_precision default>}
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tnot(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 8x32xi16>) {
    // expected-error @+1 {{'pto.tnot' op 'src' holds f32, but must hold an 8-bit integer, a 16-bit integer or a 32-bit integer on a5}}
    pto.tnot ins(%arg0 : !pto.tile_buf<vec, 8x32xf32>) outs(%arg1 : !pto.tile_buf<vec, 8x32xi16>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tcmp(%arg0: !pto.tile_buf<vec, 8x32x!pto.f8E8M0>, %arg1: !pto.tile_buf<vec, 8x32x!pto.f8E8M0>, %arg2: !pto.tile_buf<vec, 8x32xi8, valid=8x4>) {
    // expected-error @+1 {{'pto.tcmp' op 'src0' holds !pto.f8E8M0, but must hold an 8-bit integer, a 16-bit integer, a 32-bit integer, f16, bf16 or f32 on a5}}
    pto.tcmp ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32x!pto.f8E8M0>, !pto.tile_buf<vec, 8x32x!pto.f8E8M0>) outs(%arg2 : !pto.tile_buf<vec, 8x32xi8, valid=8x4>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tcmps(%arg0: !pto.tile_buf<vec, 8x32x!pto.f4E1M2x2>, %arg1: !pto.f4E1M2x2, %arg2: !pto.tile_buf<vec, 8x32xi8, valid=8x4>) {
    // expected-error @+1 {{'pto.tcmps' op operand 'scalar' has type '!pto.f4E1M2x2', but must be a float, or a signless or unsigned integer}}
    pto.tcmps ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32x!pto.f4E1M2x2>, !pto.f4E1M2x2) outs(%arg2 : !pto.tile_buf<vec, 8x32xi8, valid=8x4>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tsel(%arg0: !pto.tile_buf<vec, 8x32x!pto.f4E2M1x2, valid=8x4>, %arg1: !pto.tile_buf<vec, 8x32xf32>, %arg2: !pto.tile_buf<vec, 8x32xf32>, %arg3: !pto.tile_buf<vec, 8x32xf32>) {
    // expected-error @+1 {{'pto.tsel' op 'mask' holds !pto.f4E2M1x2, but must hold an 8-bit integer on a5}}
    pto.tsel ins(%arg0, %arg1, %arg2 : !pto.tile_buf<vec, 8x32x!pto.f4E2M1x2, valid=8x4>, !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 8x32xf32>) outs(%arg3 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tpartsel(%arg0: !pto.tile_buf<vec, 8x32xi8, valid=8x4>, %arg1: !pto.tile_buf<vec, 8x32xf32>, %arg2: !pto.tile_buf<vec, 8x32xf32>, %arg3: !pto.tile_buf<vec, 8x32xsi16>) {
    // expected-error @+1 {{'pto.tpartsel' op 'dst' holds si16, but must hold f32 like 'src0' on a5}}
    pto.tpartsel ins(%arg0, %arg1, %arg2 : !pto.tile_buf<vec, 8x32xi8, valid=8x4>, !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 8x32xf32>) outs(%arg3 : !pto.tile_buf<vec, 8x32xsi16>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tsels(%arg0: !pto.tile_buf<vec, 8x32xi8, valid=8x4>, %arg1: !pto.tile_buf<vec, 8x32xf32>, %arg2: index, %arg3: !pto.tile_buf<vec, 8x32xf32>) {
    // expected-error @+1 {{'pto.tsels' op operand 'scalar' has type 'index', but must be a float, or a signless or unsigned integer}}
    pto.tsels ins(%arg0, %arg1, %arg2 : !pto.tile_buf<vec, 8x32xi8, valid=8x4>, !pto.tile_buf<vec, 8x32xf32>, index) outs(%arg3 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tpartargmax(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 8x32xf32>, %arg2: !pto.tile_buf<vec, 8x32xsi16>, %arg3: !pto.tile_buf<vec, 8x32xi32>, %arg4: !pto.tile_buf<vec, 8x32xf32>, %arg5: !pto.tile_buf<vec, 8x32xi32>) {
    // expected-error @+1 {{'pto.tpartargmax' op 'src0Idx' holds si16, but must hold a 32-bit integer on a5}}
    pto.tpartargmax ins(%arg0, %arg1, %arg2, %arg3 : !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 8x32xsi16>, !pto.tile_buf<vec, 8x32xi32>) outs(%arg4, %arg5 : !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 8x32xi32>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tpartargmin(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 8x32xf32>, %arg2: !pto.tile_buf<vec, 8x32xi32>, %arg3: !pto.tile_buf<vec, 8x32xi32, valid=?x?>, %arg4: !pto.tile_buf<vec, 8x32xf32>, %arg5: !pto.tile_buf<vec, 8x32xi32>) {
    // expected-error @+1 {{'pto.tpartargmin' op has valid sizes in 'src1' and 'src1Idx' of which only one is dynamic, but they must be alike on a5}}
    pto.tpartargmin ins(%arg0, %arg1, %arg2, %arg3 : !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 8x32xi32>, !pto.tile_buf<vec, 8x32xi32, valid=?x?>) outs(%arg4, %arg5 : !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 8x32xi32>)
    return
  }
}
