// FLAGS(DEFAULT): --split-input-file
// FLAGS(A5): --split-input-file --pto-arch=a5
// FLAGS(A2): --split-input-file --pto-arch=a2

// Only a5 adds bf16. Without a word on the matter, the architecture is a3.
!tile = !pto.tile_buf<vec, 8x32xbf16>
// A5-NOT: error
// DEFAULT-NOT: @unnamed
// A2-NOT: @unnamed
func.func @unnamed(%tile: !tile) {
  pto.tadd ins(%tile, %tile : !tile, !tile) outs(%tile : !tile)
  return
}

// -----

!tile = !pto.tile_buf<vec, 8x32xbf16>
module attributes {pto.target_arch = "a5"} {
  // The flag wins over the attribute.
  // DEFAULT: @named
  // A2-NOT: @named
  func.func @named(%tile: !tile) {
    pto.tadd ins(%tile, %tile : !tile, !tile) outs(%tile : !tile)
    return
  }
}

// -----

// An a5 device wins over the flag.
!tile = !pto.tile_buf<vec, 8x32xbf16>
module attributes {"pto.device-spec" = "Ascend950"} {
  // CHECK: @device
  // A5-NOT: error
  func.func @device(%tile: !tile) {
    pto.tadd ins(%tile, %tile : !tile, !tile) outs(%tile : !tile)
    return
  }
}
