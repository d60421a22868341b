// FLAGS: --split-input-file --pto-arch=a5 --pto-apply-target
// FLAGS: --split-input-file --pto-apply-target=level=level3

!left = !pto.tile_buf<left, 16x16xf16, slayout=row_major>
func.func private @consume(!left)
func.func @left_tiles(%tile: !left) -> !left {
  call @consume(%tile) : (!left) -> ()
  return %tile : !left
}

// -----

func.func @faults(%address: i64, %n: index) {
  %tile = pto.alloc_tile : !pto.tile_buf<vec, 8x8xf32>
  %moved = pto.tassign %tile, %address : !pto.tile_buf<vec, 8x8xf32> -> !pto.tile_buf<vec, 8x8xf32>
  %a = pto.reserve_buffer {name = "a", size = 64, location = #pto.address_space<vec>, auto = true} -> i32
  %b = pto.reserve_buffer {name = "b", size = 64, location = #pto.address_space<vec>, auto = false, base = 8} -> i32
  %c = pto.reserve_buffer {name = "c", size = 64, location = #pto.address_space<vec>, auto = false, base = 196608} -> i32
  return
}

// -----

module { module { module {} } }
