// FLAGS(A3): --pto-arch=a3 --pto-legalize-for-device
// FLAGS(A5): --pto-arch=a5 --pto-legalize-for-device

// Sources that a vector op would destroy, or overwrite before it has read them, are copied.

!ints = !pto.tile_buf<vec, 8x64xi32>
!floats = !pto.tile_buf<vec, 8x64xf32>
!row = !pto.tile_buf<vec, 1x64xf32>

// CHECK-LABEL: @divisor_of_a_remainder
// A3: pto.tmov ins(%[[DIVISOR:[^ ]*]] :
// A5-NOT: pto.tmov
// CHECK: pto.trem
// A3: pto.tadd ins(%[[DIVISOR]],
func.func @divisor_of_a_remainder() {
  %a = pto.alloc_tile : !ints
  %b = pto.alloc_tile : !ints
  %rest = pto.alloc_tile : !ints
  pto.trem ins(%a, %b : !ints, !ints) outs(%rest : !ints)
  pto.tadd ins(%b, %rest : !ints, !ints) outs(%rest : !ints)
  return
}

// CHECK-LABEL: @scalar_over_a_tile
// A3: pto.tmov
// A5-NOT: pto.tmov
// CHECK: pto.tdivs
func.func @scalar_over_a_tile(%x: f32) {
  %a = pto.alloc_tile : !floats
  pto.tdivs ins(%x, %a : f32, !floats) outs(%a : !floats)
  return
}

// CHECK-LABEL: @modulo_in_place
// A3: pto.tmov
// A5-NOT: pto.tmov
// CHECK: pto.tfmods
func.func @modulo_in_place(%x: f32) {
  %a = pto.alloc_tile : !floats
  pto.tfmods ins(%a, %x : !floats, f32) outs(%a : !floats)
  return
}

// CHECK-LABEL: @last_of_three_sources
// CHECK: pto.tmov
// CHECK-NEXT: pto.taddc
func.func @last_of_three_sources() {
  %a = pto.alloc_tile : !floats
  %sum = pto.alloc_tile : !floats
  pto.taddc ins(%a, %a, %sum : !floats, !floats, !floats) outs(%sum : !floats)
  return
}

// CHECK-LABEL: @scaled_by_its_own_first_row
// CHECK: pto.tmov
// CHECK-NEXT: pto.tcolexpandmul
func.func @scaled_by_its_own_first_row() {
  %c0 = arith.constant 0 : index
  %a = pto.alloc_tile : !floats
  %first = pto.subview %a[%c0, %c0] sizes [1, 64] : !floats -> !row
  pto.tcolexpandmul ins(%a, %first : !floats, !row) outs(%a : !floats)
  return
}
