// FLAGS(A5): --split-input-file --pto-arch=a5 --pto-apply-target
// FLAGS(LEVEL3): --split-input-file --pto-apply-target=level=level3

!left = !pto.tile_buf<left, 16x16xf16, slayout=row_major>
// On a5 a left tile is column-major, in every signature too.
// A5: @consume(!pto.tile_buf<left, 16x16xf16, blayout=col_major, slayout=row_major>)
// LEVEL3: @consume(!pto.tile_buf<left, 16x16xf16, slayout=row_major>)
func.func private @consume(!left)
func.func @left_tiles(%tile: !left) -> !left {
  call @consume(%tile) : (!left) -> ()
  return %tile : !left
}

// -----

func.func @faults(%address: i64, %n: index) {
  // LEVEL3: 'pto.alloc_tile' op has no 'addr'
  %tile = pto.alloc_tile : !pto.tile_buf<vec, 8x8xf32>
  // A5: 'pto.tassign' op chooses an address, which needs level3
  %moved = pto.tassign %tile, %address : !pto.tile_buf<vec, 8x8xf32> -> !pto.tile_buf<vec, 8x8xf32>
  // LEVEL3: 'pto.reserve_buffer' op has no 'base'
  %a = pto.reserve_buffer {name = "a", size = 64, location = #pto.address_space<vec>, auto = true} -> i32
  // CHECK: starts at 8, but needs a multiple of 32
  %b = pto.reserve_buffer {name = "b", size = 64, location = #pto.address_space<vec>, auto = false, base = 8} -> i32
  // LEVEL3: ends at byte 196672 of vec
  %c = pto.reserve_buffer {name = "c", size = 64, location = #pto.address_space<vec>, auto = false, base = 196608} -> i32
  return
}

// -----

// CHECK: is nested too deeply
module { module { module {} } }
