// FLAGS:

module attributes {pto.target_arch = "a5"} {
  func.func @texpands(%arg0: f32, %arg1: !pto.tile_buf<vec, 8x32xf32>) {
    pto.texpands ins(%arg0 : f32) outs(%arg1 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
  func.func @trowexpand(%arg0: !pto.tile_buf<vec, 8x1xf32, blayout=col_major>, %arg1: !pto.tile_buf<vec, 8x32xf32>) {
    pto.trowexpand ins(%arg0 : !pto.tile_buf<vec, 8x1xf32, blayout=col_major>) outs(%arg1 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
  func.func @tcolexpand(%arg0: !pto.tile_buf<vec, 1x32xf32>, %arg1: !pto.tile_buf<vec, 8x32xf32>) {
    pto.tcolexpand ins(%arg0 : !pto.tile_buf<vec, 1x32xf32>) outs(%arg1 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
  func.func @trowexpandadd(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 8x1xf32, blayout=col_major>, %arg2: !pto.tile_buf<vec, 8x32xf32>) {
    pto.trowexpandadd ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 8x1xf32, blayout=col_major>) outs(%arg2 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
  func.func @trowexpandsub(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 8x1xf32, blayout=col_major>, %arg2: !pto.tile_buf<vec, 8x32xf32>) {
    pto.trowexpandsub ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 8x1xf32, blayout=col_major>) outs(%arg2 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
  func.func @trowexpandmul(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 8x1xf32, blayout=col_major>, %arg2: !pto.tile_buf<vec, 8x32xf32>) {
    pto.trowexpandmul ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 8x1xf32, blayout=col_major>) outs(%arg2 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
  func.func @trowexpanddiv(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 8x1xf32, blayout=col_major>, %arg2: !pto.tile_buf<vec, 8x32xf32>) {
    pto.trowexpanddiv ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 8x1xf32, blayout=col_major>) outs(%arg2 : !pto.tile_buf<vec, 8x32xf32>) {precisionType = #pto<div_precision intrinsic>}
    return
  }
  func.func @trowexpandmax(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 8x1xf32, blayout=col_major>, %arg2: !pto.tile_buf<vec, 8x32xf32>) {
    pto.trowexpandmax ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 8x1xf32, blayout=col_major>) outs(%arg2 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
  func.func @trowexpandmin(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 8x1xf32, blayout=col_major>, %arg2: !pto.tile_buf<vec, 8x32xf32>) {
    pto.trowexpandmin ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 8x1xf32, blayout=col_major>) outs(%arg2 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
  func.func @trowexpandexpdif(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 8x1xf32, blayout=col_major>, %arg2: !pto.tile_buf<vec, 8x32xf32>) {
    pto.trowexpandexpdif ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 8x1xf32, blayout=col_major>) outs(%arg2 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
  func.func @tcolexpandadd(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 1x32xf32>, %arg2: !pto.tile_buf<vec, 8x32xf32>) {
    pto.tcolexpandadd ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 1x32xf32>) outs(%arg2 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
  func.func @tcolexpandsub(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 1x32xf32>, %arg2: !pto.tile_buf<vec, 8x32xf32>) {
    pto.tcolexpandsub ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 1x32xf32>) outs(%arg2 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
  func.func @tcolexpandmul(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 1x32xf32>, %arg2: !pto.tile_buf<vec, 8x32xf32>) {
    pto.tcolexpandmul ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 1x32xf32>) outs(%arg2 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
  func.func @tcolexpanddiv(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 1x32xf32>, %arg2: !pto.tile_buf<vec, 8x32xf32>) {
    pto.tcolexpanddiv ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 1x32xf32>) outs(%arg2 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
  func.func @tcolexpandmax(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 1x32xf32>, %arg2: !pto.tile_buf<vec, 8x32xf32>) {
    pto.tcolexpandmax ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 1x32xf32>) outs(%arg2 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
  func.func @tcolexpandmin(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 1x32xf32>, %arg2: !pto.tile_buf<vec, 8x32xf32>) {
    pto.tcolexpandmin ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 1x32xf32>) outs(%arg2 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
  func.func @tcolexpandexpdif(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 1x32xf32>, %arg2: !pto.tile_buf<vec, 8x32xf32>) {
    pto.tcolexpandexpdif ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 1x32xf32>) outs(%arg2 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
  func.func @trowsum(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 8x32xf32>, %arg2: !pto.tile_buf<vec, 8x1xf32, blayout=col_major>) {
    pto.trowsum ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 8x32xf32>) outs(%arg2 : !pto.tile_buf<vec, 8x1xf32, blayout=col_major>)
    return
  }
  func.func @trowmax(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 8x32xf32>, %arg2: !pto.tile_buf<vec, 8x1xf32, blayout=col_major>) {
    pto.trowmax ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 8x32xf32>) outs(%arg2 : !pto.tile_buf<vec, 8x1xf32, blayout=col_major>)
    return
  }
  func.func @trowmin(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 8x32xf32>, %arg2: !pto.tile_buf<vec, 8x1xf32, blayout=col_major>) {
    pto.trowmin ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 8x32xf32>) outs(%arg2 : !pto.tile_buf<vec, 8x1xf32, blayout=col_major>)
    return
  }
  func.func @trowprod(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 8x32xf32>, %arg2: !pto.tile_buf<vec, 8x1xf32, blayout=col_major>) {
    pto.trowprod ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 8x32xf32>) outs(%arg2 : !pto.tile_buf<vec, 8x1xf32, blayout=col_major>)
    return
  }
  func.func @tcolmax(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 1x32xf32>) {
    pto.tcolmax ins(%arg0 : !pto.tile_buf<vec, 8x32xf32>) outs(%arg1 : !pto.tile_buf<vec, 1x32xf32>)
    return
  }
  func.func @tcolmin(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 1x32xf32>) {
    pto.tcolmin ins(%arg0 : !pto.tile_buf<vec, 8x32xf32>) outs(%arg1 : !pto.tile_buf<vec, 1x32xf32>)
    return
  }
  func.func @tcolprod(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 1x32xf32>) {
    pto.tcolprod ins(%arg0 : !pto.tile_buf<vec, 8x32xf32>) outs(%arg1 : !pto.tile_buf<vec, 1x32xf32>)
    return
  }
  func.func @tcolsum(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 1x32xf32>) {
    pto.tcolsum ins(%arg0 : !pto.tile_buf<vec, 8x32xf32>) outs(%arg1 : !pto.tile_buf<vec, 1x32xf32>)
    return
  }
  func.func @tcolargmax(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 1x32xi32>) {
    pto.tcolargmax ins(%arg0 : !pto.tile_buf<vec, 8x32xf32>) outs(%arg1 : !pto.tile_buf<vec, 1x32xi32>)
    return
  }
  func.func @tcolargmin(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 1x32xi32>) {
    pto.tcolargmin ins(%arg0 : !pto.tile_buf<vec, 8x32xf32>) outs(%arg1 : !pto.tile_buf<vec, 1x32xi32>)
    return
  }
  func.func @trowargmax(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 8x8xi32, valid=8x1>) {
    pto.trowargmax ins(%arg0 : !pto.tile_buf<vec, 8x32xf32>) outs(%arg1 : !pto.tile_buf<vec, 8x8xi32, valid=8x1>)
    return
  }
  func.func @trowargmin(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 8x8xi32, valid=8x1>) {
    pto.trowargmin ins(%arg0 : !pto.tile_buf<vec, 8x32xf32>) outs(%arg1 : !pto.tile_buf<vec, 8x8xi32, valid=8x1>)
    return
  }
  func.func @thistogram(%arg0: !pto.tile_buf<vec, 32x64xui16>, %arg1: !pto.tile_buf<vec, 32x1xui8, blayout=col_major>, %arg2: !pto.tile_buf<vec, 32x256xui32>) {
    pto.thistogram ins(%arg0, %arg1 : !pto.tile_buf<vec, 32x64xui16>, !pto.tile_buf<vec, 32x1xui8, blayout=col_major>) outs(%arg2 : !pto.tile_buf<vec, 32x256xui32>)
    return
  }
}
