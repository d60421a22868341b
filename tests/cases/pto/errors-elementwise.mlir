// FLAGS: --split-input-file

module attributes {pto.target_arch = "a5"} {
  func.func @tadd(%arg0: !pto.tile_buf<vec, 8x32xf32, valid=0x32>, %arg1: !pto.tile_buf<vec, 8x32xf32>, %arg2: !pto.tile_buf<vec, 8x32xf32>) {
    pto.tadd ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32, valid=0x32>, !pto.tile_buf<vec, 8x32xf32>) outs(%arg2 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tsub(%arg0: !pto.tile_buf<vec, 8x32xf32, blayout=col_major>, %arg1: !pto.tile_buf<vec, 8x32xf32, blayout=col_major>, %arg2: !pto.tile_buf<vec, 8x32xf32, blayout=col_major>) {
    pto.tsub ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32, blayout=col_major>, !pto.tile_buf<vec, 8x32xf32, blayout=col_major>) outs(%arg2 : !pto.tile_buf<vec, 8x32xf32, blayout=col_major>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tmul(%arg0: !pto.tile_buf<vec, 16x32xf32>, %arg1: !pto.tile_buf<vec, 8x32xf32>, %arg2: !pto.tile_buf<vec, 8x32xf32>) {
    pto.tmul ins(%arg0, %arg1 : !pto.tile_buf<vec, 16x32xf32>, !pto.tile_buf<vec, 8x32xf32>) outs(%arg2 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tdiv(%arg0: !pto.tile_buf<vec, 8x32xi64>, %arg1: !pto.tile_buf<vec, 8x32xi64>, %arg2: !pto.tile_buf<vec, 8x32xi64>) {
    pto.tdiv ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xi64>, !pto.tile_buf<vec, 8x32xi64>) outs(%arg2 : !pto.tile_buf<vec, 8x32xi64>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tmax(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 8x32xf8E5M2>, %arg2: !pto.tile_buf<vec, 8x32xf32>) {
    pto.tmax ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 8x32xf8E5M2>) outs(%arg2 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tmin(%arg0: !pto.tile_buf<vec, 8x2xf32>, %arg1: !pto.tile_buf<vec, 8x32xf32>, %arg2: !pto.tile_buf<vec, 8x32xf32>) {
    pto.tmin ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x2xf32>, !pto.tile_buf<vec, 8x32xf32>) outs(%arg2 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a3"} {
  func.func @taddrelu(%arg0: !pto.tile_buf<vec, 8x32xf32, valid=0x32>, %arg1: !pto.tile_buf<vec, 8x32xf32>, %arg2: !pto.tile_buf<vec, 8x32xf32>) {
    pto.taddrelu ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32, valid=0x32>, !pto.tile_buf<vec, 8x32xf32>) outs(%arg2 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tfmod(%arg0: !pto.tile_buf<vec, 8x32xi8>, %arg1: !pto.tile_buf<vec, 8x32xi8>, %arg2: !pto.tile_buf<vec, 8x32xi8>) {
    pto.tfmod ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xi8>, !pto.tile_buf<vec, 8x32xi8>) outs(%arg2 : !pto.tile_buf<vec, 8x32xi8>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tpartadd(%arg0: !pto.tile_buf<vec, 8x32xui64>, %arg1: !pto.tile_buf<vec, 8x32xui64>, %arg2: !pto.tile_buf<vec, 8x32xui64>) {
    pto.tpartadd ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xui64>, !pto.tile_buf<vec, 8x32xui64>) outs(%arg2 : !pto.tile_buf<vec, 8x32xui64>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tpartmax(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 8x64xf32>, %arg2: !pto.tile_buf<vec, 8x32xf32>) {
    pto.tpartmax ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 8x64xf32>) outs(%arg2 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tpartmin(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 8x32xf32>, %arg2: !pto.tile_buf<vec, 8x32xi16>) {
    pto.tpartmin ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 8x32xf32>) outs(%arg2 : !pto.tile_buf<vec, 8x32xi16>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tpartmul(%arg0: !pto.tile_buf<vec, 8x32x!pto.f4E1M2x2>, %arg1: !pto.tile_buf<vec, 8x32x!pto.f4E1M2x2>, %arg2: !pto.tile_buf<vec, 8x32x!pto.f4E1M2x2>) {
    pto.tpartmul ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32x!pto.f4E1M2x2>, !pto.tile_buf<vec, 8x32x!pto.f4E1M2x2>) outs(%arg2 : !pto.tile_buf<vec, 8x32x!pto.f4E1M2x2>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @trem(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 8x32xf16>, %arg2: !pto.tile_buf<vec, 8x32xf32>, %arg3: !pto.tile_buf<vec, 8x32xf32>) {
    pto.trem ins(%arg0, %arg1, %arg2 : !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 8x32xf16>, !pto.tile_buf<vec, 8x32xf32>) outs(%arg3 : !pto.tile_buf<vec, 8x32xf32>) {precisionType = #pto<rem_precision default>}
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tprelu(%arg0: !pto.tile_buf<vec, 8x32xf32, blayout=col_major>, %arg1: !pto.tile_buf<vec, 8x32xf32, blayout=col_major>, %arg2: !pto.tile_buf<vec, 8x32xf32, blayout=col_major>, %arg3: !pto.tile_buf<vec, 8x32xf32, blayout=col_major>) {
    pto.tprelu ins(%arg0, %arg1, %arg2 : !pto.tile_buf<vec, 8x32xf32, blayout=col_major>, !pto.tile_buf<vec, 8x32xf32, blayout=col_major>, !pto.tile_buf<vec, 8x32xf32, blayout=col_major>) outs(%arg3 : !pto.tile_buf<vec, 8x32xf32, blayout=col_major>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tpow(%arg0: !pto.tile_buf<vec, 8x32xui8>, %arg1: !pto.tile_buf<vec, 8x32xui8>, %arg2: !pto.tile_buf<vec, 8x32xui8>, %arg3: !pto.tile_buf<vec, 8x32xui8>) {
    pto.tpow ins(%arg0, %arg1, %arg3 : !pto.tile_buf<vec, 8x32xui8>, !pto.tile_buf<vec, 8x32xui8>, !pto.tile_buf<vec, 8x32xui8>) outs(%arg2 : !pto.tile_buf<vec, 8x32xui8>) {precisionType = #pto<pow_precision default>}
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tpows(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: vector<2xf16>, %arg2: !pto.tile_buf<vec, 8x32xf32>, %arg3: !pto.tile_buf<vec, 8x32xf32>) {
    pto.tpows ins(%arg0, %arg1, %arg3 : !pto.tile_buf<vec, 8x32xf32>, vector<2xf16>, !pto.tile_buf<vec, 8x32xf32>) outs(%arg2 : !pto.tile_buf<vec, 8x32xf32>) {precisionType = #pto<pow_precision default>}
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @trems(%arg0: !pto.tile_buf<vec, 8x32xsi8>, %arg1: si8, %arg2: !pto.tile_buf<vec, 8x32xsi8>, %arg3: !pto.tile_buf<vec, 8x32xsi8>) {
    pto.trems ins(%arg0, %arg1, %arg2 : !pto.tile_buf<vec, 8x32xsi8>, si8, !pto.tile_buf<vec, 8x32xsi8>) outs(%arg3 : !pto.tile_buf<vec, 8x32xsi8>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @taddc(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 4x32xf32>, %arg2: !pto.tile_buf<vec, 8x32xf32>, %arg3: !pto.tile_buf<vec, 8x32xf32>) {
    pto.taddc ins(%arg0, %arg1, %arg2 : !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 4x32xf32>, !pto.tile_buf<vec, 8x32xf32>) outs(%arg3 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tsubc(%a0: f32, %a1: !pto.tile_buf<vec, 8x32xf32>, %a2: !pto.tile_buf<vec, 8x32xf32>, %a3: !pto.tile_buf<vec, 8x32xf32>) {
    "pto.tsubc"(%a0, %a1, %a2, %a3) : (f32, !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 8x32xf32>) -> ()
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @taddsc(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: f32, %arg2: !pto.tile_buf<vec, 8x32xf32>, %arg3: !pto.tile_buf<vec, 4x32xf32>) {
    pto.taddsc ins(%arg0, %arg1, %arg2 : !pto.tile_buf<vec, 8x32xf32>, f32, !pto.tile_buf<vec, 8x32xf32>) outs(%arg3 : !pto.tile_buf<vec, 4x32xf32>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tsubsc(%arg0: !pto.tile_buf<vec, 8x32x!pto.hif8>, %arg1: !pto.hif8, %arg2: !pto.tile_buf<vec, 8x32x!pto.hif8>, %arg3: !pto.tile_buf<vec, 8x32x!pto.hif8>) {
    pto.tsubsc ins(%arg0, %arg1, %arg2 : !pto.tile_buf<vec, 8x32x!pto.hif8>, !pto.hif8, !pto.tile_buf<vec, 8x32x!pto.hif8>) outs(%arg3 : !pto.tile_buf<vec, 8x32x!pto.hif8>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tadds(%arg0: !pto.tile_buf<vec, 64x32xf32>, %arg1: f32, %arg2: !pto.tile_buf<vec, 8x32xf32>) {
    pto.tadds ins(%arg0, %arg1 : !pto.tile_buf<vec, 64x32xf32>, f32) outs(%arg2 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tsubs(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: f32, %arg2: !pto.tile_buf<left, 8x32xf32, blayout=col_major>) {
    pto.tsubs ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32>, f32) outs(%arg2 : !pto.tile_buf<left, 8x32xf32, blayout=col_major>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tmuls(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: vector<2xi32>, %arg2: !pto.tile_buf<vec, 8x32xf32>) {
    pto.tmuls ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32>, vector<2xi32>) outs(%arg2 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tdivs(%arg0: !pto.tile_buf<vec, 8x32xf32, valid=0x32>, %arg1: f32, %arg2: !pto.tile_buf<vec, 8x32xf32>) {
    pto.tdivs ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32, valid=0x32>, f32) outs(%arg2 : !pto.tile_buf<vec, 8x32xf32>) {precisionType = #pto<div_precision intrinsic>}
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tmaxs(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: vector<2xi32>, %arg2: !pto.tile_buf<vec, 8x32xf32>) {
    pto.tmaxs ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32>, vector<2xi32>) outs(%arg2 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tmins(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: f32, %arg2: !pto.tile_buf<vec, 8x32x!pto.hif8>) {
    pto.tmins ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32>, f32) outs(%arg2 : !pto.tile_buf<vec, 8x32x!pto.hif8>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tfmods(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: f32, %arg2: !pto.tile_buf<vec, 8x32x!pto.f4E2M1x2>) {
    pto.tfmods ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32>, f32) outs(%arg2 : !pto.tile_buf<vec, 8x32x!pto.f4E2M1x2>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @taxpy(%arg0: !pto.tile_buf<vec, 8x32xui64>, %arg1: ui64, %arg2: !pto.tile_buf<vec, 8x32xui64>) {
    pto.taxpy ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xui64>, ui64) outs(%arg2 : !pto.tile_buf<vec, 8x32xui64>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tlrelu(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: vector<4xi16>, %arg2: !pto.tile_buf<vec, 8x32xf32>) {
    pto.tlrelu ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32>, vector<4xi16>) outs(%arg2 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tand(%arg0: !pto.tile_buf<vec, 8x32xi16, blayout=col_major>, %arg1: !pto.tile_buf<vec, 8x32xi16, blayout=col_major>, %arg2: !pto.tile_buf<vec, 8x32xi16, blayout=col_major>) {
    pto.tand ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xi16, blayout=col_major>, !pto.tile_buf<vec, 8x32xi16, blayout=col_major>) outs(%arg2 : !pto.tile_buf<vec, 8x32xi16, blayout=col_major>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tor(%arg0: !pto.tile_buf<vec, 8x32xi16>, %arg1: !pto.tile_buf<vec, 8x32xi8>, %arg2: !pto.tile_buf<vec, 8x32xi16>) {
    pto.tor ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xi16>, !pto.tile_buf<vec, 8x32xi8>) outs(%arg2 : !pto.tile_buf<vec, 8x32xi16>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tshl(%arg0: !pto.tile_buf<vec, 8x32xi16>, %arg1: !pto.tile_buf<vec, 8x32xi16>, %arg2: !pto.tile_buf<vec, 8x32xi16, blayout=col_major>) {
    pto.tshl ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xi16>, !pto.tile_buf<vec, 8x32xi16>) outs(%arg2 : !pto.tile_buf<vec, 8x32xi16, blayout=col_major>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tshr(%arg0: !pto.tile_buf<vec, 8x32xi16>, %arg1: !pto.tile_buf<vec, 8x33xi16>, %arg2: !pto.tile_buf<vec, 8x32xi16>) {
    pto.tshr ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xi16>, !pto.tile_buf<vec, 8x33xi16>) outs(%arg2 : !pto.tile_buf<vec, 8x32xi16>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @txor(%arg0: !pto.tile_buf<vec, 8x32xf8E4M3FN>, %arg1: !pto.tile_buf<vec, 8x32xf8E4M3FN>, %arg2: !pto.tile_buf<vec, 8x32xf8E4M3FN>, %arg3: !pto.tile_buf<vec, 8x32xf8E4M3FN>) {
    pto.txor ins(%arg0, %arg1, %arg2 : !pto.tile_buf<vec, 8x32xf8E4M3FN>, !pto.tile_buf<vec, 8x32xf8E4M3FN>, !pto.tile_buf<vec, 8x32xf8E4M3FN>) outs(%arg3 : !pto.tile_buf<vec, 8x32xf8E4M3FN>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tands(%arg0: !pto.tile_buf<vec, 8x32x!pto.f4E2M1x2>, %arg1: !pto.f4E2M1x2, %arg2: !pto.tile_buf<vec, 8x32x!pto.f4E2M1x2>) {
    pto.tands ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32x!pto.f4E2M1x2>, !pto.f4E2M1x2) outs(%arg2 : !pto.tile_buf<vec, 8x32x!pto.f4E2M1x2>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tors(%arg0: !pto.tile_buf<vec, 8x32xbf16>, %arg1: bf16, %arg2: !pto.tile_buf<vec, 8x32xbf16>) {
    pto.tors ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xbf16>, bf16) outs(%arg2 : !pto.tile_buf<vec, 8x32xbf16>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tshls(%arg0: !pto.tile_buf<vec, 8x32xbf16>, %arg1: bf16, %arg2: !pto.tile_buf<vec, 8x32xbf16>) {
    pto.tshls ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xbf16>, bf16) outs(%arg2 : !pto.tile_buf<vec, 8x32xbf16>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tshrs(%arg0: !pto.tile_buf<vec, 8x32xbf16>, %arg1: bf16, %arg2: !pto.tile_buf<vec, 8x32xbf16>) {
    pto.tshrs ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xbf16>, bf16) outs(%arg2 : !pto.tile_buf<vec, 8x32xbf16>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @txors(%arg0: !pto.tile_buf<vec, 8x32xf8E4M3FN>, %arg1: f8E4M3FN, %arg2: !pto.tile_buf<vec, 8x32xf8E4M3FN>, %arg3: !pto.tile_buf<vec, 8x32xf8E4M3FN>) {
    pto.txors ins(%arg0, %arg1, %arg2 : !pto.tile_buf<vec, 8x32xf8E4M3FN>, f8E4M3FN, !pto.tile_buf<vec, 8x32xf8E4M3FN>) outs(%arg3 : !pto.tile_buf<vec, 8x32xf8E4M3FN>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tabs(%arg0: !pto.tile_buf<vec, 8x32xi16>, %arg1: !pto.tile_buf<vec, 8x32xf32>) {
    pto.tabs ins(%arg0 : !pto.tile_buf<vec, 8x32xi16>) outs(%arg1 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tneg(%arg0: !pto.tile_buf<acc, 8x32xf32>, %arg1: !pto.tile_buf<acc, 8x32xf32>) {
    pto.tneg ins(%arg0 : !pto.tile_buf<acc, 8x32xf32>) outs(%arg1 : !pto.tile_buf<acc, 8x32xf32>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @texp(%arg0: !pto.tile_buf<vec, 8x32xf32, blayout=col_major>, %arg1: !pto.tile_buf<vec, 8x32xf32, blayout=col_major>) {
    pto.texp ins(%arg0 : !pto.tile_buf<vec, 8x32xf32, blayout=col_major>) outs(%arg1 : !pto.tile_buf<vec, 8x32xf32, blayout=col_major>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tlog(%arg0: !pto.tile_buf<acc, 8x32xf32>, %arg1: !pto.tile_buf<acc, 8x32xf32>) {
    pto.tlog ins(%arg0 : !pto.tile_buf<acc, 8x32xf32>) outs(%arg1 : !pto.tile_buf<acc, 8x32xf32>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tsqrt(%arg0: !pto.tile_buf<vec, 8x32xf32, blayout=col_major>, %arg1: !pto.tile_buf<vec, 8x32xf32, blayout=col_major>) {
    pto.tsqrt ins(%arg0 : !pto.tile_buf<vec, 8x32xf32, blayout=col_major>) outs(%arg1 : !pto.tile_buf<vec, 8x32xf32, blayout=col_major>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @trecip(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 8x32xf32, valid=0x0>) {
    pto.trecip ins(%arg0 : !pto.tile_buf<vec, 8x32xf32>) outs(%arg1 : !pto.tile_buf<vec, 8x32xf32, valid=0x0>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @trelu(%arg0: !pto.tile_buf<scaling, 8x32xf32>, %arg1: !pto.tile_buf<scaling, 8x32xf32>) {
    pto.trelu ins(%arg0 : !pto.tile_buf<scaling, 8x32xf32>) outs(%arg1 : !pto.tile_buf<scaling, 8x32xf32>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @trsqrt(%arg0: !pto.tile_buf<vec, 8x32x!pto.f4E2M1x2>, %arg1: !pto.tile_buf<vec, 8x32xf32>) {
    pto.trsqrt ins(%arg0 : !pto.tile_buf<vec, 8x32x!pto.f4E2M1x2>) outs(%arg1 : !pto.tile_buf<vec, 8x32xf32>) {precisionType = #pto<rsqrt_precision default>}
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tnot(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 8x32xi16>) {
    pto.tnot ins(%arg0 : !pto.tile_buf<vec, 8x32xf32>) outs(%arg1 : !pto.tile_buf<vec, 8x32xi16>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tcmp(%arg0: !pto.tile_buf<vec, 8x32x!pto.f8E8M0>, %arg1: !pto.tile_buf<vec, 8x32x!pto.f8E8M0>, %arg2: !pto.tile_buf<vec, 8x32xi8, valid=8x4>) {
    pto.tcmp ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32x!pto.f8E8M0>, !pto.tile_buf<vec, 8x32x!pto.f8E8M0>) outs(%arg2 : !pto.tile_buf<vec, 8x32xi8, valid=8x4>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tcmps(%arg0: !pto.tile_buf<vec, 8x32x!pto.f4E1M2x2>, %arg1: !pto.f4E1M2x2, %arg2: !pto.tile_buf<vec, 8x32xi8, valid=8x4>) {
    pto.tcmps ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32x!pto.f4E1M2x2>, !pto.f4E1M2x2) outs(%arg2 : !pto.tile_buf<vec, 8x32xi8, valid=8x4>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tsel(%arg0: !pto.tile_buf<vec, 8x32x!pto.f4E2M1x2, valid=8x4>, %arg1: !pto.tile_buf<vec, 8x32xf32>, %arg2: !pto.tile_buf<vec, 8x32xf32>, %arg3: !pto.tile_buf<vec, 8x32xf32>) {
    pto.tsel ins(%arg0, %arg1, %arg2 : !pto.tile_buf<vec, 8x32x!pto.f4E2M1x2, valid=8x4>, !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 8x32xf32>) outs(%arg3 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tpartsel(%arg0: !pto.tile_buf<vec, 8x32xi8, valid=8x4>, %arg1: !pto.tile_buf<vec, 8x32xf32>, %arg2: !pto.tile_buf<vec, 8x32xf32>, %arg3: !pto.tile_buf<vec, 8x32xsi16>) {
    pto.tpartsel ins(%arg0, %arg1, %arg2 : !pto.tile_buf<vec, 8x32xi8, valid=8x4>, !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 8x32xf32>) outs(%arg3 : !pto.tile_buf<vec, 8x32xsi16>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tsels(%arg0: !pto.tile_buf<vec, 8x32xi8, valid=8x4>, %arg1: !pto.tile_buf<vec, 8x32xf32>, %arg2: index, %arg3: !pto.tile_buf<vec, 8x32xf32>) {
    pto.tsels ins(%arg0, %arg1, %arg2 : !pto.tile_buf<vec, 8x32xi8, valid=8x4>, !pto.tile_buf<vec, 8x32xf32>, index) outs(%arg3 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tpartargmax(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 8x32xf32>, %arg2: !pto.tile_buf<vec, 8x32xsi16>, %arg3: !pto.tile_buf<vec, 8x32xi32>, %arg4: !pto.tile_buf<vec, 8x32xf32>, %arg5: !pto.tile_buf<vec, 8x32xi32>) {
    pto.tpartargmax ins(%arg0, %arg1, %arg2, %arg3 : !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 8x32xsi16>, !pto.tile_buf<vec, 8x32xi32>) outs(%arg4, %arg5 : !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 8x32xi32>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tpartargmin(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 8x32xf32>, %arg2: !pto.tile_buf<vec, 8x32xi32>, %arg3: !pto.tile_buf<vec, 8x32xi32, valid=?x?>, %arg4: !pto.tile_buf<vec, 8x32xf32>, %arg5: !pto.tile_buf<vec, 8x32xi32>) {
    pto.tpartargmin ins(%arg0, %arg1, %arg2, %arg3 : !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 8x32xi32>, !pto.tile_buf<vec, 8x32xi32, valid=?x?>) outs(%arg4, %arg5 : !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 8x32xi32>)
    return
  }
}
