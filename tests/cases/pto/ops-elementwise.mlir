// FLAGS:

module attributes {pto.target_arch = "a5"} {
  func.func @tadd(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 8x32xf32>, %arg2: !pto.tile_buf<vec, 8x32xf32>) {
    pto.tadd ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 8x32xf32>) outs(%arg2 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
  func.func @tsub(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 8x32xf32>, %arg2: !pto.tile_buf<vec, 8x32xf32>) {
    pto.tsub ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 8x32xf32>) outs(%arg2 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
  func.func @tmul(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 8x32xf32>, %arg2: !pto.tile_buf<vec, 8x32xf32>) {
    pto.tmul ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 8x32xf32>) outs(%arg2 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
  func.func @tdiv(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 8x32xf32>, %arg2: !pto.tile_buf<vec, 8x32xf32>) {
    pto.tdiv ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 8x32xf32>) outs(%arg2 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
  func.func @tmax(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 8x32xf32>, %arg2: !pto.tile_buf<vec, 8x32xf32>) {
    pto.tmax ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 8x32xf32>) outs(%arg2 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
  func.func @tmin(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 8x32xf32>, %arg2: !pto.tile_buf<vec, 8x32xf32>) {
    pto.tmin ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 8x32xf32>) outs(%arg2 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
  func.func @tfmod(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 8x32xf32>, %arg2: !pto.tile_buf<vec, 8x32xf32>) {
    pto.tfmod ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 8x32xf32>) outs(%arg2 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
  func.func @tpartadd(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 8x32xf32>, %arg2: !pto.tile_buf<vec, 8x32xf32>) {
    pto.tpartadd ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 8x32xf32>) outs(%arg2 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
  func.func @tpartmax(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 8x32xf32>, %arg2: !pto.tile_buf<vec, 8x32xf32>) {
    pto.tpartmax ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 8x32xf32>) outs(%arg2 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
  func.func @tpartmin(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 8x32xf32>, %arg2: !pto.tile_buf<vec, 8x32xf32>) {
    pto.tpartmin ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 8x32xf32>) outs(%arg2 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
  func.func @tpartmul(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 8x32xf32>, %arg2: !pto.tile_buf<vec, 8x32xf32>) {
    pto.tpartmul ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 8x32xf32>) outs(%arg2 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
  func.func @trem(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 8x32xf32>, %arg2: !pto.tile_buf<vec, 8x32xf32>, %arg3: !pto.tile_buf<vec, 8x32xf32>) {
    pto.trem ins(%arg0, %arg1, %arg2 : !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 8x32xf32>) outs(%arg3 : !pto.tile_buf<vec, 8x32xf32>) {precisionType = #pto<rem_precision default>}
    return
  }
  func.func @tprelu(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 8x32xf32>, %arg2: !pto.tile_buf<vec, 8x32xf32>, %arg3: !pto.tile_buf<vec, 8x32xf32>) {
    pto.tprelu ins(%arg0, %arg1, %arg2 : !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 8x32xf32>) outs(%arg3 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
  func.func @tpow(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 8x32xf32>, %arg2: !pto.tile_buf<vec, 8x32xf32>, %arg3: !pto.tile_buf<vec, 8x32xf32>) {
    pto.tpow ins(%arg0, %arg1, %arg3 : !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 8x32xf32>) outs(%arg2 : !pto.tile_buf<vec, 8x32xf32>) {precisionType = #pto<pow_precision default>}
    return
  }
  func.func @tpows(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: f32, %arg2: !pto.tile_buf<vec, 8x32xf32>) {
    pto.tpows ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32>, f32) outs(%arg2 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
  func.func @trems(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: f32, %arg2: !pto.tile_buf<vec, 8x32xf32>) {
    pto.trems ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32>, f32) outs(%arg2 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
  func.func @taddc(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 8x32xf32>, %arg2: !pto.tile_buf<vec, 8x32xf32>, %arg3: !pto.tile_buf<vec, 8x32xf32>) {
    pto.taddc ins(%arg0, %arg1, %arg2 : !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 8x32xf32>) outs(%arg3 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
  func.func @tsubc(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 8x32xf32>, %arg2: !pto.tile_buf<vec, 8x32xf32>, %arg3: !pto.tile_buf<vec, 8x32xf32>) {
    pto.tsubc ins(%arg0, %arg1, %arg2 : !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 8x32xf32>) outs(%arg3 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
  func.func @taddsc(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: f32, %arg2: !pto.tile_buf<vec, 8x32xf32>, %arg3: !pto.tile_buf<vec, 8x32xf32>) {
    pto.taddsc ins(%arg0, %arg1, %arg2 : !pto.tile_buf<vec, 8x32xf32>, f32, !pto.tile_buf<vec, 8x32xf32>) outs(%arg3 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
  func.func @tsubsc(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: f32, %arg2: !pto.tile_buf<vec, 8x32xf32>, %arg3: !pto.tile_buf<vec, 8x32xf32>) {
    pto.tsubsc ins(%arg0, %arg1, %arg2 : !pto.tile_buf<vec, 8x32xf32>, f32, !pto.tile_buf<vec, 8x32xf32>) outs(%arg3 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
  func.func @tadds(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: f32, %arg2: !pto.tile_buf<vec, 8x32xf32>) {
    pto.tadds ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32>, f32) outs(%arg2 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
  func.func @tsubs(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: f32, %arg2: !pto.tile_buf<vec, 8x32xf32>) {
    pto.tsubs ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32>, f32) outs(%arg2 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
  func.func @tmuls(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: f32, %arg2: !pto.tile_buf<vec, 8x32xf32>) {
    pto.tmuls ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32>, f32) outs(%arg2 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
  func.func @tdivs(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: f32, %arg2: !pto.tile_buf<vec, 8x32xf32>) {
    pto.tdivs ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32>, f32) outs(%arg2 : !pto.tile_buf<vec, 8x32xf32>) {precisionType = #pto<div_precision intrinsic>}
    return
  }
  func.func @tmaxs(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: f32, %arg2: !pto.tile_buf<vec, 8x32xf32>) {
    pto.tmaxs ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32>, f32) outs(%arg2 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
  func.func @tmins(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: f32, %arg2: !pto.tile_buf<vec, 8x32xf32>) {
    pto.tmins ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32>, f32) outs(%arg2 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
  func.func @tfmods(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: f32, %arg2: !pto.tile_buf<vec, 8x32xf32>) {
    pto.tfmods ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32>, f32) outs(%arg2 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
  func.func @taxpy(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: f32, %arg2: !pto.tile_buf<vec, 8x32xf32>) {
    pto.taxpy ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32>, f32) outs(%arg2 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
  func.func @tlrelu(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: f32, %arg2: !pto.tile_buf<vec, 8x32xf32>) {
    pto.tlrelu ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32>, f32) outs(%arg2 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
  func.func @tand(%arg0: !pto.tile_buf<vec, 8x32xi16>, %arg1: !pto.tile_buf<vec, 8x32xi16>, %arg2: !pto.tile_buf<vec, 8x32xi16>) {
    pto.tand ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xi16>, !pto.tile_buf<vec, 8x32xi16>) outs(%arg2 : !pto.tile_buf<vec, 8x32xi16>)
    return
  }
  func.func @tor(%arg0: !pto.tile_buf<vec, 8x32xi16>, %arg1: !pto.tile_buf<vec, 8x32xi16>, %arg2: !pto.tile_buf<vec, 8x32xi16>) {
    pto.tor ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xi16>, !pto.tile_buf<vec, 8x32xi16>) outs(%arg2 : !pto.tile_buf<vec, 8x32xi16>)
    return
  }
  func.func @tshl(%arg0: !pto.tile_buf<vec, 8x32xi16>, %arg1: !pto.tile_buf<vec, 8x32xi16>, %arg2: !pto.tile_buf<vec, 8x32xi16>) {
    pto.tshl ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xi16>, !pto.tile_buf<vec, 8x32xi16>) outs(%arg2 : !pto.tile_buf<vec, 8x32xi16>)
    return
  }
  func.func @tshr(%arg0: !pto.tile_buf<vec, 8x32xi16>, %arg1: !pto.tile_buf<vec, 8x32xi16>, %arg2: !pto.tile_buf<vec, 8x32xi16>) {
    pto.tshr ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xi16>, !pto.tile_buf<vec, 8x32xi16>) outs(%arg2 : !pto.tile_buf<vec, 8x32xi16>)
    return
  }
  func.func @txor(%arg0: !pto.tile_buf<vec, 8x32xi16>, %arg1: !pto.tile_buf<vec, 8x32xi16>, %arg2: !pto.tile_buf<vec, 8x32xi16>, %arg3: !pto.tile_buf<vec, 8x32xi16>) {
    pto.txor ins(%arg0, %arg1, %arg2 : !pto.tile_buf<vec, 8x32xi16>, !pto.tile_buf<vec, 8x32xi16>, !pto.tile_buf<vec, 8x32xi16>) outs(%arg3 : !pto.tile_buf<vec, 8x32xi16>)
    return
  }
  func.func @tands(%arg0: !pto.tile_buf<vec, 8x32xi16>, %arg1: i16, %arg2: !pto.tile_buf<vec, 8x32xi16>) {
    pto.tands ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xi16>, i16) outs(%arg2 : !pto.tile_buf<vec, 8x32xi16>)
    return
  }
  func.func @tors(%arg0: !pto.tile_buf<vec, 8x32xi16>, %arg1: i16, %arg2: !pto.tile_buf<vec, 8x32xi16>) {
    pto.tors ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xi16>, i16) outs(%arg2 : !pto.tile_buf<vec, 8x32xi16>)
    return
  }
  func.func @tshls(%arg0: !pto.tile_buf<vec, 8x32xi16>, %arg1: i16, %arg2: !pto.tile_buf<vec, 8x32xi16>) {
    pto.tshls ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xi16>, i16) outs(%arg2 : !pto.tile_buf<vec, 8x32xi16>)
    return
  }
  func.func @tshrs(%arg0: !pto.tile_buf<vec, 8x32xi16>, %arg1: i16, %arg2: !pto.tile_buf<vec, 8x32xi16>) {
    pto.tshrs ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xi16>, i16) outs(%arg2 : !pto.tile_buf<vec, 8x32xi16>)
    return
  }
  func.func @txors(%arg0: !pto.tile_buf<vec, 8x32xi16>, %arg1: i16, %arg2: !pto.tile_buf<vec, 8x32xi16>, %arg3: !pto.tile_buf<vec, 8x32xi16>) {
    pto.txors ins(%arg0, %arg1, %arg2 : !pto.tile_buf<vec, 8x32xi16>, i16, !pto.tile_buf<vec, 8x32xi16>) outs(%arg3 : !pto.tile_buf<vec, 8x32xi16>)
    return
  }
  func.func @tabs(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 8x32xf32>) {
    pto.tabs ins(%arg0 : !pto.tile_buf<vec, 8x32xf32>) outs(%arg1 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
  func.func @tneg(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 8x32xf32>) {
    pto.tneg ins(%arg0 : !pto.tile_buf<vec, 8x32xf32>) outs(%arg1 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
  func.func @texp(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 8x32xf32>) {
    pto.texp ins(%arg0 : !pto.tile_buf<vec, 8x32xf32>) outs(%arg1 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
  func.func @tlog(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 8x32xf32>) {
    pto.tlog ins(%arg0 : !pto.tile_buf<vec, 8x32xf32>) outs(%arg1 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
  func.func @tsqrt(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 8x32xf32>) {
    pto.tsqrt ins(%arg0 : !pto.tile_buf<vec, 8x32xf32>) outs(%arg1 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
  func.func @trecip(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 8x32xf32>) {
    pto.trecip ins(%arg0 : !pto.tile_buf<vec, 8x32xf32>) outs(%arg1 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
  func.func @trelu(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 8x32xf32>) {
    pto.trelu ins(%arg0 : !pto.tile_buf<vec, 8x32xf32>) outs(%arg1 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
  func.func @trsqrt(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 8x32xf32>) {
    pto.trsqrt ins(%arg0 : !pto.tile_buf<vec, 8x32xf32>) outs(%arg1 : !pto.tile_buf<vec, 8x32xf32>) {precisionType = #pto<rsqrt_precision default>}
    return
  }
  func.func @tnot(%arg0: !pto.tile_buf<vec, 8x32xi16>, %arg1: !pto.tile_buf<vec, 8x32xi16>) {
    pto.tnot ins(%arg0 : !pto.tile_buf<vec, 8x32xi16>) outs(%arg1 : !pto.tile_buf<vec, 8x32xi16>)
    return
  }
  func.func @tcmp(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 8x32xf32>, %arg2: !pto.tile_buf<vec, 8x32xi8, valid=8x4>) {
    pto.tcmp ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 8x32xf32>) outs(%arg2 : !pto.tile_buf<vec, 8x32xi8, valid=8x4>)
    return
  }
  func.func @tcmps(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: f32, %arg2: !pto.tile_buf<vec, 8x32xi8, valid=8x4>) {
    pto.tcmps ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32>, f32) outs(%arg2 : !pto.tile_buf<vec, 8x32xi8, valid=8x4>)
    return
  }
  func.func @tsel(%arg0: !pto.tile_buf<vec, 8x32xi8, valid=8x4>, %arg1: !pto.tile_buf<vec, 8x32xf32>, %arg2: !pto.tile_buf<vec, 8x32xf32>, %arg3: !pto.tile_buf<vec, 8x32xf32>) {
    pto.tsel ins(%arg0, %arg1, %arg2 : !pto.tile_buf<vec, 8x32xi8, valid=8x4>, !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 8x32xf32>) outs(%arg3 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
  func.func @tpartsel(%arg0: !pto.tile_buf<vec, 8x32xi8, valid=8x4>, %arg1: !pto.tile_buf<vec, 8x32xf32>, %arg2: !pto.tile_buf<vec, 8x32xf32>, %arg3: !pto.tile_buf<vec, 8x32xf32>) {
    pto.tpartsel ins(%arg0, %arg1, %arg2 : !pto.tile_buf<vec, 8x32xi8, valid=8x4>, !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 8x32xf32>) outs(%arg3 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
  func.func @tsels(%arg0: !pto.tile_buf<vec, 8x32xi8, valid=8x4>, %arg1: !pto.tile_buf<vec, 8x32xf32>, %arg2: f32, %arg3: !pto.tile_buf<vec, 8x32xf32>) {
    pto.tsels ins(%arg0, %arg1, %arg2 : !pto.tile_buf<vec, 8x32xi8, valid=8x4>, !pto.tile_buf<vec, 8x32xf32>, f32) outs(%arg3 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
  func.func @tpartargmax(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 8x32xf32>, %arg2: !pto.tile_buf<vec, 8x32xi32>, %arg3: !pto.tile_buf<vec, 8x32xi32>, %arg4: !pto.tile_buf<vec, 8x32xf32>, %arg5: !pto.tile_buf<vec, 8x32xi32>) {
    pto.tpartargmax ins(%arg0, %arg1, %arg2, %arg3 : !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 8x32xi32>, !pto.tile_buf<vec, 8x32xi32>) outs(%arg4, %arg5 : !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 8x32xi32>)
    return
  }
  func.func @tpartargmin(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 8x32xf32>, %arg2: !pto.tile_buf<vec, 8x32xi32>, %arg3: !pto.tile_buf<vec, 8x32xi32>, %arg4: !pto.tile_buf<vec, 8x32xf32>, %arg5: !pto.tile_buf<vec, 8x32xi32>) {
    pto.tpartargmin ins(%arg0, %arg1, %arg2, %arg3 : !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 8x32xi32>, !pto.tile_buf<vec, 8x32xi32>) outs(%arg4, %arg5 : !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 8x32xi32>)
    return
  }
}

module attributes {pto.target_arch = "a3"} {
  func.func @taddrelu(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 8x32xf32>, %arg2: !pto.tile_buf<vec, 8x32xf32>) {
    pto.taddrelu ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 8x32xf32>) outs(%arg2 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
}
