// FLAGS: --pto-plan-memory

!t = !pto.tile_buf<vec, 8x32xf32>

// CHECK-LABEL: @planned_slots
// CHECK: pto.alloc_tile addr = %c2048_i64
func.func @planned_slots() {
  %slots = pto.alloc_multi_tile {pto.multi_buffer_addrs = array<i64: 1024, 0>} : !pto.multi_tile_buf<!t, count=2>
  %new = pto.alloc_tile : !t
  return
}

// CHECK-LABEL: @folded_address
// CHECK: pto.alloc_tile addr = %c2048_i64
func.func @folded_address() {
  %half = pto.constant 512 : i32
  %narrow = pto.addi %half, %half : i32
  %address = arith.extui %narrow : i32 to i64
  %given = pto.alloc_tile addr = %address : !t
  %new = pto.alloc_tile : !t
  return
}
