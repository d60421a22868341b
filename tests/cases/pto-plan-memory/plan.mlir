// FLAGS: --pto-plan-memory --split-input-file
// Two of these tiles fit in vec.
!t = !pto.tile_buf<vec, 128x192xf32>

func.func @reuses_dead_tiles() {
  %a = pto.alloc_tile : !t
  %b = pto.alloc_tile : !t
  %c = pto.alloc_tile : !t
  pto.tabs ins(%a : !t) outs(%b : !t)
  pto.tabs ins(%b : !t) outs(%c : !t)
  return
}

func.func @keeps_clear_of_given_addresses() {
  %given = arith.constant 64 : i64
  %a = pto.alloc_tile addr = %given : !pto.tile_buf<vec, 1x8xf32>
  %b = pto.alloc_tile : !t
  %slots = pto.alloc_multi_tile : !pto.multi_tile_buf<!pto.tile_buf<vec, 1x8xf32>, count=2>
  return
}

// Only in place do three tiles fit. %a is read again, so %c follows %b, and %d follows %a.
func.func @works_in_place() {
  %a = pto.alloc_tile : !t
  %b = pto.alloc_tile : !t
  %c = pto.alloc_tile : !t
  %d = pto.alloc_tile : !t
  pto.tabs ins(%a : !t) outs(%b : !t)
  pto.tadd ins(%a, %b : !t, !t) outs(%c : !t)
  pto.tmul ins(%a, %c : !t, !t) outs(%d : !t)
  return
}

// -----
!t = !pto.tile_buf<vec, 128x192xi32>

// a5 makes no use of the scratch tile, so it takes no room.
module attributes {pto.target_arch = "a5"} {
  func.func @ignored_scratch(%bits: i32) {
    %a = pto.alloc_tile : !t
    %scratch = pto.alloc_tile : !t
    %b = pto.alloc_tile : !t
    pto.txors ins(%a, %bits, %scratch : !t, i32, !t) outs(%b : !t)
    return
  }
}

// -----
!t = !pto.tile_buf<vec, 128x192xf32>

// In place, a3 would multiply by the reciprocal.
func.func @overflows_with_a_division(%three: f32) {
  %a = pto.alloc_tile : !t
  %b = pto.alloc_tile : !t
  %other = pto.alloc_tile : !t
  pto.tabs ins(%other : !t) outs(%a : !t)
  pto.tdivs ins(%a, %three : !t, f32) outs(%b : !t)
  pto.tabs ins(%other : !t) outs(%other : !t)
  return
}

// -----
!t = !pto.tile_buf<vec, 128x192xf32>
!row = !pto.tile_buf<vec, 1x192xf32>

// In place, the first row of %a would be gone before the second needs it.
func.func @overflows_with_a_view_of_the_source() {
  %a = pto.alloc_tile : !t
  %b = pto.alloc_tile : !t
  %other = pto.alloc_tile : !t
  %c0 = arith.constant 0 : index
  %row = pto.subview %a[%c0, %c0] sizes [1, 192] : !t -> !row
  pto.tabs ins(%other : !t) outs(%a : !t)
  pto.tcolexpandmul ins(%a, %row : !t, !row) outs(%b : !t)
  pto.tabs ins(%other : !t) outs(%other : !t)
  return
}

// -----
!t = !pto.tile_buf<vec, 128x192xf32>

// Each round reads %a, so %c cannot have its bytes.
func.func @overflows_in_a_loop(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = pto.alloc_tile : !t
  scf.for %i = %c0 to %n step %c1 {
    %b = pto.alloc_tile : !t
    %c = pto.alloc_tile : !t
    pto.tabs ins(%a : !t) outs(%b : !t)
    pto.trecip ins(%b : !t) outs(%c : !t)
  }
  return
}
