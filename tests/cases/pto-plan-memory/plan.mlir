// FLAGS: --pto-plan-memory --split-input-file --verify-diagnostics
// Two of these tiles fit in vec.
!t = !pto.tile_buf<vec, 128x192xf32>

// %a is dead once %b is written, so %c takes its bytes.
// CHECK-LABEL: func.func @reuses_dead_tiles
// CHECK-NEXT: %c0_i64 = arith.constant 0 : i64
// CHECK-NEXT: %c98304_i64 = arith.constant 98304 : i64
// CHECK-NEXT: [[A:%.+]] = pto.alloc_tile addr = %c0_i64 : !pto.tile_buf<vec, 128x192xf32>
// CHECK-NEXT: [[B:%.+]] = pto.alloc_tile addr = %c98304_i64 : !pto.tile_buf<vec, 128x192xf32>
// CHECK-NEXT: [[C:%.+]] = pto.alloc_tile addr = %c0_i64 : !pto.tile_buf<vec, 128x192xf32>
// CHECK-NEXT: pto.tabs ins([[A]] : {{.*}}) outs([[B]] : {{.*}})
// CHECK-NEXT: pto.tabs ins([[B]] : {{.*}}) outs([[C]] : {{.*}})
// CHECK-NEXT: return
func.func @reuses_dead_tiles() {
  %a = pto.alloc_tile : !t
  %b = pto.alloc_tile : !t
  %c = pto.alloc_tile : !t
  pto.tabs ins(%a : !t) outs(%b : !t)
  pto.tabs ins(%b : !t) outs(%c : !t)
  return
}

// CHECK-LABEL: func.func @keeps_clear_of_given_addresses
// CHECK-NEXT: %c96_i64 = arith.constant 96 : i64
// CHECK-NEXT: %c64_i64 = arith.constant 64 : i64
// CHECK-NEXT: [[A:%.+]] = pto.alloc_tile addr = %c64_i64 : !pto.tile_buf<vec, 1x8xf32>
// CHECK-NEXT: [[B:%.+]] = pto.alloc_tile addr = %c96_i64 : !pto.tile_buf<vec, 128x192xf32>
// CHECK-NEXT: [[SLOTS:%.+]] = pto.alloc_multi_tile {pto.multi_buffer_addrs = array<i64: 98400, 98432>} : !pto.multi_tile_buf<!pto.tile_buf<vec, 1x8xf32>, count=2>
// CHECK-NEXT: return
func.func @keeps_clear_of_given_addresses() {
  %given = arith.constant 64 : i64
  %a = pto.alloc_tile addr = %given : !pto.tile_buf<vec, 1x8xf32>
  %b = pto.alloc_tile : !t
  %slots = pto.alloc_multi_tile : !pto.multi_tile_buf<!pto.tile_buf<vec, 1x8xf32>, count=2>
  return
}

// Only in place do three tiles fit. %a is read again, so %c follows %b, and %d follows %a.
// CHECK-LABEL: func.func @works_in_place
// CHECK-NEXT: %c0_i64 = arith.constant 0 : i64
// CHECK-NEXT: %c98304_i64 = arith.constant 98304 : i64
// CHECK-NEXT: [[A:%.+]] = pto.alloc_tile addr = %c0_i64 : !pto.tile_buf<vec, 128x192xf32>
// CHECK-NEXT: [[B:%.+]] = pto.alloc_tile addr = %c98304_i64 : !pto.tile_buf<vec, 128x192xf32>
// CHECK-NEXT: [[C:%.+]] = pto.alloc_tile addr = %c98304_i64 : !pto.tile_buf<vec, 128x192xf32>
// CHECK-NEXT: [[D:%.+]] = pto.alloc_tile addr = %c0_i64 : !pto.tile_buf<vec, 128x192xf32>
// CHECK-NEXT: pto.tabs ins([[A]] : {{.*}}) outs([[B]] : {{.*}})
// CHECK-NEXT: pto.tadd ins([[A]], [[B]] : {{.*}}) outs([[C]] : {{.*}})
// CHECK-NEXT: pto.tmul ins([[A]], [[C]] : {{.*}}) outs([[D]] : {{.*}})
// CHECK-NEXT: return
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
  // CHECK-LABEL: func.func @ignored_scratch
  // CHECK-SAME: ([[BITS:%arg0]]: i32)
  // CHECK-NEXT: %c0_i64 = arith.constant 0 : i64
  // CHECK-NEXT: %c98304_i64 = arith.constant 98304 : i64
  // CHECK-NEXT: [[A:%.+]] = pto.alloc_tile addr = %c98304_i64 : !pto.tile_buf<vec, 128x192xi32>
  // CHECK-NEXT: [[SCRATCH:%.+]] = pto.alloc_tile addr = %c0_i64 : !pto.tile_buf<vec, 128x192xi32>
  // CHECK-NEXT: [[B:%.+]] = pto.alloc_tile addr = %c0_i64 : !pto.tile_buf<vec, 128x192xi32>
  // CHECK-NEXT: pto.txors ins([[A]], [[BITS]], [[SCRATCH]] : {{.*}}) outs([[B]] : {{.*}})
  // CHECK-NEXT: return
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
// expected-error @+1 {{'func.func' op overflows vec: 294912 bytes are live at once in 3 tiles, and a3 has 196608}}
func.func @overflows_with_a_division(%three: f32) {
  // expected-note @+1 {{this takes 98304 bytes}}
  %a = pto.alloc_tile : !t
  // expected-note @+1 {{this takes 98304 bytes}}
  %b = pto.alloc_tile : !t
  // expected-note @+1 {{this takes 98304 bytes}}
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
// expected-error @+1 {{'func.func' op overflows vec: 294912 bytes are live at once in 3 tiles, and a3 has 196608}}
func.func @overflows_with_a_view_of_the_source() {
  // expected-note @+1 {{this takes 98304 bytes}}
  %a = pto.alloc_tile : !t
  // expected-note @+1 {{this takes 98304 bytes}}
  %b = pto.alloc_tile : !t
  // expected-note @+1 {{this takes 98304 bytes}}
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

// Each iteration reads %a, so %c cannot have its bytes.
// expected-error @+1 {{'func.func' op overflows vec: 294912 bytes are live at once in 3 tiles, and a3 has 196608}}
func.func @overflows_in_a_loop(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  // expected-note @+1 {{this takes 98304 bytes}}
  %a = pto.alloc_tile : !t
  scf.for %i = %c0 to %n step %c1 {
    // expected-note @+1 {{this takes 98304 bytes}}
    %b = pto.alloc_tile : !t
    // expected-note @+1 {{this takes 98304 bytes}}
    %c = pto.alloc_tile : !t
    pto.tabs ins(%a : !t) outs(%b : !t)
    pto.trecip ins(%b : !t) outs(%c : !t)
  }
  return
}
