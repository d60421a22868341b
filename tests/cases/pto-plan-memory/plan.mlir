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
    pto.tabs ins(%b : !t) outs(%c : !t)
  }
  return
}
