// FLAGS: --split-input-file

module attributes {pto.target_arch = "a5"} {
  func.func @texpands(%arg0: index, %arg1: !pto.tile_buf<vec, 8x32xf32>) {
    pto.texpands ins(%arg0 : index) outs(%arg1 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @trowexpand(%arg0: !pto.tile_buf<vec, 8x1xf32, blayout=col_major>, %arg1: !pto.tile_buf<vec, 8x32xf32, blayout=col_major>) {
    pto.trowexpand ins(%arg0 : !pto.tile_buf<vec, 8x1xf32, blayout=col_major>) outs(%arg1 : !pto.tile_buf<vec, 8x32xf32, blayout=col_major>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tcolexpand(%arg0: !pto.tile_buf<vec, 1x32xf32>, %arg1: !pto.tile_buf<vec, 8x16xf32>) {
    pto.tcolexpand ins(%arg0 : !pto.tile_buf<vec, 1x32xf32>) outs(%arg1 : !pto.tile_buf<vec, 8x16xf32>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @trowexpandadd(%arg0: !pto.tile_buf<vec, 8x32xui64>, %arg1: !pto.tile_buf<vec, 8x1xui64, blayout=col_major>, %arg2: !pto.tile_buf<vec, 8x32xui64>) {
    pto.trowexpandadd ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xui64>, !pto.tile_buf<vec, 8x1xui64, blayout=col_major>) outs(%arg2 : !pto.tile_buf<vec, 8x32xui64>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @trowexpandsub(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 8x1xf32, blayout=col_major>, %arg2: !pto.tile_buf<vec, 8x32xf8E4M3FN>) {
    pto.trowexpandsub ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 8x1xf32, blayout=col_major>) outs(%arg2 : !pto.tile_buf<vec, 8x32xf8E4M3FN>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @trowexpandmul(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 8x1xf32, blayout=col_major>, %arg2: !pto.tile_buf<vec, 8x32xf32, blayout=col_major>) {
    pto.trowexpandmul ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 8x1xf32, blayout=col_major>) outs(%arg2 : !pto.tile_buf<vec, 8x32xf32, blayout=col_major>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @trowexpanddiv(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 8x1xf32, blayout=col_major>, %arg2: !pto.tile_buf<vec, 8x32xf32, blayout=col_major>) {
    pto.trowexpanddiv ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 8x1xf32, blayout=col_major>) outs(%arg2 : !pto.tile_buf<vec, 8x32xf32, blayout=col_major>) {precisionType = #pto<div_precision intrinsic>}
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @trowexpandmax(%arg0: !pto.tile_buf<vec, 8x32x!pto.f8E8M0>, %arg1: !pto.tile_buf<vec, 8x1x!pto.f8E8M0, blayout=col_major>, %arg2: !pto.tile_buf<vec, 8x32x!pto.f8E8M0>) {
    pto.trowexpandmax ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32x!pto.f8E8M0>, !pto.tile_buf<vec, 8x1x!pto.f8E8M0, blayout=col_major>) outs(%arg2 : !pto.tile_buf<vec, 8x32x!pto.f8E8M0>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @trowexpandmin(%arg0: !pto.tile_buf<vec, 8x32xf8E5M2>, %arg1: !pto.tile_buf<vec, 8x1xf32, blayout=col_major>, %arg2: !pto.tile_buf<vec, 8x32xf32>) {
    pto.trowexpandmin ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf8E5M2>, !pto.tile_buf<vec, 8x1xf32, blayout=col_major>) outs(%arg2 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @trowexpandexpdif(%arg0: !pto.tile_buf<vec, 8x32xsi16>, %arg1: !pto.tile_buf<vec, 8x1xsi16, blayout=col_major>, %arg2: !pto.tile_buf<vec, 8x32xsi16>) {
    pto.trowexpandexpdif ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xsi16>, !pto.tile_buf<vec, 8x1xsi16, blayout=col_major>) outs(%arg2 : !pto.tile_buf<vec, 8x32xsi16>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tcolexpandadd(%arg0: !pto.tile_buf<vec, 1x32xf32>, %arg1: !pto.tile_buf<vec, 1x32xf32>, %arg2: !pto.tile_buf<vec, 8x32xf32>) {
    pto.tcolexpandadd ins(%arg0, %arg1 : !pto.tile_buf<vec, 1x32xf32>, !pto.tile_buf<vec, 1x32xf32>) outs(%arg2 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tcolexpandsub(%arg0: !pto.tile_buf<vec, 8x32xf32, blayout=col_major, slayout=col_major>, %arg1: !pto.tile_buf<vec, 1x32xf32>, %arg2: !pto.tile_buf<vec, 8x32xf32>) {
    pto.tcolexpandsub ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32, blayout=col_major, slayout=col_major>, !pto.tile_buf<vec, 1x32xf32>) outs(%arg2 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tcolexpandmul(%arg0: !pto.tile_buf<vec, 8x32xf32, blayout=col_major>, %arg1: !pto.tile_buf<vec, 1x32xf32, blayout=col_major>, %arg2: !pto.tile_buf<vec, 8x32xf32, blayout=col_major>) {
    pto.tcolexpandmul ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32, blayout=col_major>, !pto.tile_buf<vec, 1x32xf32, blayout=col_major>) outs(%arg2 : !pto.tile_buf<vec, 8x32xf32, blayout=col_major>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tcolexpanddiv(%arg0: !pto.tile_buf<vec, 8x32xf32, blayout=col_major>, %arg1: !pto.tile_buf<vec, 1x32xf32>, %arg2: !pto.tile_buf<vec, 8x32xf32>) {
    pto.tcolexpanddiv ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32, blayout=col_major>, !pto.tile_buf<vec, 1x32xf32>) outs(%arg2 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tcolexpandmax(%arg0: !pto.tile_buf<vec, 8x32x!pto.hif8>, %arg1: !pto.tile_buf<vec, 1x32xf32>, %arg2: !pto.tile_buf<vec, 8x32xf32>) {
    pto.tcolexpandmax ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32x!pto.hif8>, !pto.tile_buf<vec, 1x32xf32>) outs(%arg2 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tcolexpandmin(%arg0: !pto.tile_buf<vec, 8x32x!pto.f4E1M2x2>, %arg1: !pto.tile_buf<vec, 1x32x!pto.f4E1M2x2>, %arg2: !pto.tile_buf<vec, 8x32x!pto.f4E1M2x2>) {
    pto.tcolexpandmin ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32x!pto.f4E1M2x2>, !pto.tile_buf<vec, 1x32x!pto.f4E1M2x2>) outs(%arg2 : !pto.tile_buf<vec, 8x32x!pto.f4E1M2x2>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tcolexpandexpdif(%arg0: !pto.tile_buf<vec, 8x32x!pto.hif8>, %arg1: !pto.tile_buf<vec, 1x32x!pto.hif8>, %arg2: !pto.tile_buf<vec, 8x32x!pto.hif8>) {
    pto.tcolexpandexpdif ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32x!pto.hif8>, !pto.tile_buf<vec, 1x32x!pto.hif8>) outs(%arg2 : !pto.tile_buf<vec, 8x32x!pto.hif8>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @trowsum(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 8x32xf32>, %arg2: !pto.tile_buf<vec, 16x1xf32, blayout=col_major>) {
    pto.trowsum ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 8x32xf32>) outs(%arg2 : !pto.tile_buf<vec, 16x1xf32, blayout=col_major>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @trowmax(%arg0: !pto.tile_buf<vec, 8x32xf32, blayout=col_major>, %arg1: !pto.tile_buf<vec, 8x32xf32>, %arg2: !pto.tile_buf<vec, 8x1xf32, blayout=col_major>) {
    pto.trowmax ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32, blayout=col_major>, !pto.tile_buf<vec, 8x32xf32>) outs(%arg2 : !pto.tile_buf<vec, 8x1xf32, blayout=col_major>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @trowmin(%arg0: !pto.tile_buf<vec, 8x32xbf16>, %arg1: !pto.tile_buf<vec, 8x32xbf16>, %arg2: !pto.tile_buf<vec, 8x1xbf16, blayout=col_major>) {
    pto.trowmin ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xbf16>, !pto.tile_buf<vec, 8x32xbf16>) outs(%arg2 : !pto.tile_buf<vec, 8x1xbf16, blayout=col_major>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @trowprod(%arg0: !pto.tile_buf<vec, 8x32xf32, slayout=row_major>, %arg1: !pto.tile_buf<vec, 8x32xf32, slayout=row_major>, %arg2: !pto.tile_buf<vec, 8x1xf32, slayout=row_major>) {
    pto.trowprod ins(%arg0, %arg1 : !pto.tile_buf<vec, 8x32xf32, slayout=row_major>, !pto.tile_buf<vec, 8x32xf32, slayout=row_major>) outs(%arg2 : !pto.tile_buf<vec, 8x1xf32, slayout=row_major>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tcolmax(%arg0: !pto.tile_buf<vec, 8x32xf8E5M2>, %arg1: !pto.tile_buf<vec, 1x32xf8E5M2>) {
    pto.tcolmax ins(%arg0 : !pto.tile_buf<vec, 8x32xf8E5M2>) outs(%arg1 : !pto.tile_buf<vec, 1x32xf8E5M2>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tcolmin(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 1x32xi32>) {
    pto.tcolmin ins(%arg0 : !pto.tile_buf<vec, 8x32xf32>) outs(%arg1 : !pto.tile_buf<vec, 1x32xi32>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tcolprod(%arg0: !pto.tile_buf<vec, 8x32xf64>, %arg1: !pto.tile_buf<vec, 1x32xf64>) {
    pto.tcolprod ins(%arg0 : !pto.tile_buf<vec, 8x32xf64>) outs(%arg1 : !pto.tile_buf<vec, 1x32xf64>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tcolsum(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 1x32xf32, blayout=col_major>) {
    pto.tcolsum ins(%arg0 : !pto.tile_buf<vec, 8x32xf32>) outs(%arg1 : !pto.tile_buf<vec, 1x32xf32, blayout=col_major>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tcolargmax(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 1x32xi16>) {
    pto.tcolargmax ins(%arg0 : !pto.tile_buf<vec, 8x32xf32>) outs(%arg1 : !pto.tile_buf<vec, 1x32xi16>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tcolargmin(%arg0: !pto.tile_buf<bias, 8x32xf32>, %arg1: !pto.tile_buf<bias, 1x32xi32>) {
    pto.tcolargmin ins(%arg0 : !pto.tile_buf<bias, 8x32xf32>) outs(%arg1 : !pto.tile_buf<bias, 1x32xi32>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @trowargmax(%arg0: !pto.tile_buf<vec, 8x32xf32>, %arg1: !pto.tile_buf<vec, 8x8x!pto.hif8, valid=8x1>) {
    pto.trowargmax ins(%arg0 : !pto.tile_buf<vec, 8x32xf32>) outs(%arg1 : !pto.tile_buf<vec, 8x8x!pto.hif8, valid=8x1>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @trowargmin(%arg0: !pto.tile_buf<vec, 8x32xsi8>, %arg1: !pto.tile_buf<vec, 8x8xi32, valid=8x1>) {
    pto.trowargmin ins(%arg0 : !pto.tile_buf<vec, 8x32xsi8>) outs(%arg1 : !pto.tile_buf<vec, 8x8xi32, valid=8x1>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @thistogram(%arg0: !pto.tile_buf<vec, 32x64xui16>, %arg1: !pto.tile_buf<vec, 32x1xui8, valid=1x1, blayout=col_major>, %arg2: !pto.tile_buf<vec, 32x256xui32>) {
    pto.thistogram ins(%arg0, %arg1 : !pto.tile_buf<vec, 32x64xui16>, !pto.tile_buf<vec, 32x1xui8, valid=1x1, blayout=col_major>) outs(%arg2 : !pto.tile_buf<vec, 32x256xui32>)
    return
  }
}

// -----

// The first source may have the valid region of the destination, so it is not the repeated one.
!tall = !pto.tile_buf<vec, 16x64xf32, valid=?x?>
!row = !pto.tile_buf<vec, 1x64xf32, valid=?x?>
func.func @first_source_is_full(%tall: !tall, %row: !row) {
  pto.tcolexpandmul ins(%tall, %row : !tall, !row) outs(%row : !row)
  return
}
