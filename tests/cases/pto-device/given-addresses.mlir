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

// -----

!row = !pto.tile_buf<vec, 1x64xf32>
!column = !pto.partition_tensor_view<64x1xf32>
!part = !pto.partition_tensor_view<1x64xf32>
func.func @overrun_into_live_tile(%memory: !pto.ptr<f32>, %from: !part) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  %first = arith.constant 0 : i64
  %second = arith.constant 256 : i64
  %all = pto.make_tensor_view %memory, shape = [%c64, %c64], strides = [%c64, %c1] : !pto.tensor_view<?x?xf32>
  %column = pto.partition_view %all, offsets = [%c0, %c0], sizes = [%c64, %c1] : !pto.tensor_view<?x?xf32> -> !column
  %sink = pto.alloc_tile addr = %first : !row
  %x = pto.alloc_tile addr = %second : !row
  pto.tload ins(%from : !part) outs(%x : !row)
  // expected-error @+1 {{would write bytes 256 to 2048 of vec, past the end of 'dst', over data that is still needed on a3}}
  pto.tprefetch ins(%column : !column) outs(%sink : !row)
  // expected-note @+1 {{this reads it}}
  pto.tstore ins(%x : !row) outs(%from : !part)
  return
}

// -----

!row = !pto.tile_buf<vec, 1x64xf32>
!part = !pto.partition_tensor_view<1x64xf32>
func.func @live_tile_in_fixed_region(%from: !part, %ahead: !pto.partition_tensor_view<256xf32>, %context: !pto.prefetch_async_context) {
  %c0 = arith.constant 0 : i64
  %x = pto.alloc_tile addr = %c0 : !row
  pto.tload ins(%from : !part) outs(%x : !row)
  // expected-error @+1 {{would write bytes 0 to 32 of vec, as the library's own scratch, over data that is still needed on a3}}
  %event = pto.tprefetch_async(%ahead, %context : !pto.partition_tensor_view<256xf32>, !pto.prefetch_async_context) -> !pto.async_event
  // expected-note @+1 {{this reads it}}
  pto.tstore ins(%x : !row) outs(%from : !part)
  return
}

// -----

!left = !pto.tile_buf<left, 16x16xf16, slayout=row_major>
!right = !pto.tile_buf<right, 16x16xf16, slayout=col_major>
!acc = !pto.tile_buf<acc, 16x16xf32, blayout=col_major, slayout=row_major, fractal=1024>
func.func @accumulators_apart(%l: !left, %r: !right) {
  %first = arith.constant 0 : i64
  %second = arith.constant 1024 : i64
  %a = pto.alloc_tile addr = %first : !acc
  %b = pto.alloc_tile addr = %second : !acc
  // expected-error @+1 {{never reads 'acc_in', so the two must be the same, but they are at different addresses}}
  pto.tmatmul.acc ins(%a, %l, %r : !acc, !left, !right) outs(%b : !acc)
  return
}

// -----

!f = !pto.tile_buf<vec, 8x64xf32>
!column = !pto.tile_buf<vec, 8x1xf32, blayout=col_major>
!part = !pto.partition_tensor_view<8x64xf32>
// CHECK-LABEL: @perhaps_filled_through_a_computed_address
func.func @perhaps_filled_through_a_computed_address(%from: !part, %a: !f, %products: !column, %address: i64) {
  %c0 = arith.constant 0 : i64
  %later = pto.alloc_tile addr = %c0 : !f
  %tmp = pto.alloc_tile addr = %c0 : !f
  %somewhere = pto.alloc_tile addr = %address : !f
  pto.trowprod ins(%a, %tmp : !f, !f) outs(%products : !column)
  pto.tload ins(%from : !part) outs(%somewhere : !f)
  pto.tstore ins(%later : !f) outs(%from : !part)
  return
}
