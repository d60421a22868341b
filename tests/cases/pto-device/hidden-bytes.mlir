// FLAGS(PLAN): --pto-arch=a3 --pto-plan-memory
// FLAGS(SYNC): --pto-arch=a3 --pto-plan-memory --pto-insert-sync

!row = !pto.tile_buf<vec, 1x64xf32>
!column = !pto.partition_tensor_view<64x1xf32>
!part = !pto.partition_tensor_view<1x64xf32>
!half = !pto.tile_buf<vec, 1x98304xi8>

// The prefetch rounds each of its 64 lines up to a block.
// PLAN-LABEL: @room_for_an_overrun
// PLAN: pto.alloc_tile addr = %c0_i64
// PLAN-NEXT: pto.alloc_tile addr = %c2048_i64
func.func @room_for_an_overrun(%memory: !pto.ptr<f32>, %from: !part) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  %all = pto.make_tensor_view %memory, shape = [%c64, %c64], strides = [%c64, %c1] : !pto.tensor_view<?x?xf32>
  %column = pto.partition_view %all, offsets = [%c0, %c0], sizes = [%c64, %c1] : !pto.tensor_view<?x?xf32> -> !column
  %sink = pto.alloc_tile : !row
  %x = pto.alloc_tile : !row
  pto.tprefetch ins(%column : !column) outs(%sink : !row)
  pto.tload ins(%from : !part) outs(%x : !row)
  return
}

// The prefetch works in the first block of vec.
// PLAN-LABEL: @clear_of_a_fixed_region
// PLAN: pto.alloc_tile addr = %c32_i64
func.func @clear_of_a_fixed_region(%from: !part, %ahead: !pto.partition_tensor_view<256xf32>, %context: !pto.prefetch_async_context) {
  %x = pto.alloc_tile : !row
  pto.tload ins(%from : !part) outs(%x : !row)
  %event = pto.tprefetch_async(%ahead, %context : !pto.partition_tensor_view<256xf32>, !pto.prefetch_async_context) -> !pto.async_event
  pto.tstore ins(%x : !row) outs(%from : !part)
  return
}

// SYNC-LABEL: @ordered_against_a_fixed_region
// SYNC: pto.tstore
// SYNC-NEXT: pto.barrier <PIPE_ALL>
// SYNC-NEXT: pto.tprefetch_async
func.func @ordered_against_a_fixed_region(%to: !part, %ahead: !pto.partition_tensor_view<256xf32>, %context: !pto.prefetch_async_context) {
  %c0 = arith.constant 0 : i64
  %x = pto.alloc_tile addr = %c0 : !row
  pto.tstore ins(%x : !row) outs(%to : !part)
  %event = pto.tprefetch_async(%ahead, %context : !pto.partition_tensor_view<256xf32>, !pto.prefetch_async_context) -> !pto.async_event
  return
}

// The buffer holds two of these tiles, and the session keeps the first.
// PLAN-LABEL: @kept_by_a_session
// PLAN: pto.alloc_tile addr = %c0_i64
// PLAN-NEXT: pto.alloc_tile addr = %c98304_i64
// PLAN-NEXT: pto.alloc_tile addr = %c98304_i64
func.func @kept_by_a_session(%workspace: !pto.ptr<i8>, %x: i8) {
  %scratch = pto.alloc_tile : !half
  %a = pto.alloc_tile : !half
  %b = pto.alloc_tile : !half
  %session = pto.comm.build_async_session(%scratch, %workspace : !half, !pto.ptr<i8>) -> !pto.async_session
  %c0 = arith.constant 0 : index
  pto.tsetval ins(%c0, %x : index, i8) outs(%a : !half)
  pto.tsetval ins(%c0, %x : index, i8) outs(%b : !half)
  return
}
