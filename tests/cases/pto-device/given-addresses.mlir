// FLAGS: --split-input-file --pto-arch=a3 --pto-legalize-for-device=level=level3 --verify-diagnostics

!f = !pto.tile_buf<vec, 8x64xf32>
func.func @shifted_result() {
  %c0 = arith.constant 0 : i64
  %c256 = arith.constant 256 : i64
  %a = pto.alloc_tile addr = %c0 : !f
  %b = pto.alloc_tile addr = %c256 : !f
  // expected-error @+1 {{would write 'dst' over 'src', which it still needs, on a3; both have bytes 256 to 2048 of vec}}
  pto.tabs ins(%a : !f) outs(%b : !f)
  return
}

// -----

!f = !pto.tile_buf<vec, 8x64xf32>
!h = !pto.tile_buf<vec, 8x64xf16>
func.func @only_narrowing_works_in_place() {
  %c0 = arith.constant 0 : i64
  %wide = pto.alloc_tile addr = %c0 : !f
  %narrow = pto.alloc_tile addr = %c0 : !h
  pto.tcvt ins(%wide : !f) outs(%narrow : !h)
  // expected-error @+1 {{would write 'dst' over 'src'}}
  pto.tcvt ins(%narrow : !h) outs(%wide : !f)
  return
}

// -----

!f = !pto.tile_buf<vec, 8x64xf32>
!column = !pto.tile_buf<vec, 8x1xf32, blayout=col_major>
!part = !pto.partition_tensor_view<8x64xf32>
func.func @scratch_over_live_tile(%from: !part, %a: !f, %products: !column) {
  %c0 = arith.constant 0 : i64
  %kept = pto.alloc_tile addr = %c0 : !f
  %tmp = pto.alloc_tile addr = %c0 : !f
  pto.trowprod ins(%a, %tmp : !f, !f) outs(%products : !column)
  pto.tload ins(%from : !part) outs(%kept : !f)
  // expected-error @+1 {{over data that is still needed on a3}}
  pto.trowprod ins(%a, %tmp : !f, !f) outs(%products : !column)
  // expected-note @+1 {{this reads it}}
  pto.tstore ins(%kept : !f) outs(%from : !part)
  return
}

// -----

!f = !pto.tile_buf<vec, 8x64xf32>
!column = !pto.tile_buf<vec, 8x1xf32, blayout=col_major>
// CHECK-LABEL: @scratch_in_free_bytes
// CHECK: [[TMP:%[0-9]+]] = pto.alloc_tile addr = %c2048_i64
// CHECK-NEXT: pto.trowprod ins(%0, [[TMP]] :
func.func @scratch_in_free_bytes(%products: !column) {
  %c0 = arith.constant 0 : i64
  %a = pto.alloc_tile addr = %c0 : !f
  pto.trowprod ins(%a : !f) outs(%products : !column)
  return
}
