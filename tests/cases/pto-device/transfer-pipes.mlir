// FLAGS: --split-input-file --pto-legalize-for-device --pto-plan-memory --pto-insert-sync

!v = !pto.tile_buf<vec, 32x32xf16, blayout=col_major, slayout=row_major>
!m = !pto.tile_buf<mat, 32x32xf16, blayout=col_major, slayout=row_major>
module attributes {pto.target_arch = "a5"} {
  // CHECK-LABEL: @vec_to_mat
  // CHECK: pto.wait_flag[<PIPE_V>, <PIPE_MTE3>
  // CHECK-NEXT: pto.tmov
  func.func @vec_to_mat(%one: f16, %v: !v, %m: !m) {
    pto.texpands ins(%one : f16) outs(%v : !v)
    pto.tmov ins(%v : !v) outs(%m : !m)
    return
  }
}

// -----

!m = !pto.tile_buf<mat, 32x32xf16, valid=16x16, blayout=col_major, slayout=row_major, pad=1>
!l = !pto.tile_buf<left, 32x32xf16, slayout=row_major>
!part = !pto.partition_tensor_view<16x16xf16>
// The device pads in place, on PIPE_MTE2.
// CHECK-LABEL: @padding_in_mat
// CHECK: pto.alloc_tile addr = [[AT:%[a-z0-9_]+]] : !pto.tile_buf<mat
// CHECK-NEXT: pto.alloc_tile addr = [[AT]] : !pto.tile_buf<mat
// CHECK: pto.tfillpad
// CHECK: pto.wait_flag[<PIPE_MTE2>, <PIPE_MTE1>
func.func @padding_in_mat(%from: !part, %l: !l) {
  %loaded = pto.alloc_tile : !m
  %padded = pto.alloc_tile : !m
  pto.tload ins(%from : !part) outs(%loaded : !m)
  pto.tfillpad ins(%loaded : !m) outs(%padded : !m)
  pto.tmov ins(%padded : !m) outs(%l : !l)
  return
}

// -----

!slot = !pto.tensor_view<16x16xf16>
!part = !pto.partition_tensor_view<16x16xf16>
!m = !pto.tile_buf<mat, 16x16xf16>
// A cube core signals a filled slot from PIPE_FIX, whichever pipe has filled it.
// CHECK-LABEL: @slot_from_cube
// CHECK: pto.talloc
// CHECK: pto.wait_flag[<PIPE_FIX>, <PIPE_MTE3>
// CHECK: pto.tstore
// CHECK: pto.wait_flag[<PIPE_MTE3>, <PIPE_FIX>
// CHECK-NEXT: {{pto.barrier|pto.tpush}}
func.func @slot_from_cube(%ring: !slot, %m: !m) attributes {pto.kernel_kind = #pto.kernel_kind<cube>} {
  %c0 = arith.constant 0 : index
  %c16 = arith.constant 16 : index
  %q = pto.initialize_l2g2l_pipe {dir_mask = 1, slot_size = 512, slot_num = 4, flag_base = 0} (%ring : !slot) -> !pto.pipe
  %slot = pto.declare_global -> !slot
  pto.talloc(%slot, %q : !slot, !pto.pipe) {split = 0}
  %part = pto.partition_view %slot, offsets = [%c0, %c0], sizes = [%c16, %c16] : !slot -> !part
  pto.tstore ins(%m : !m) outs(%part : !part)
  pto.tpush(%slot, %q : !slot, !pto.pipe) {split = 0}
  return
}

// -----

!t = !pto.tile_buf<vec, 8x64xf32>
!part = !pto.partition_tensor_view<512xf32>
// A prefetch works in the first block of vec.
// CHECK-LABEL: @beside_a_prefetch
// CHECK: arith.constant 32 : i64
func.func @beside_a_prefetch(%from: !part, %workspace: !pto.ptr<i8>, %x: f32) {
  %t = pto.alloc_tile : !t
  pto.texpands ins(%x : f32) outs(%t : !t)
  %context = pto.make_prefetch_async_context(%workspace : !pto.ptr<i8>) -> !pto.prefetch_async_context
  %event = pto.tprefetch_async(%from, %context : !part, !pto.prefetch_async_context) -> !pto.async_event
  pto.tabs ins(%t : !t) outs(%t : !t)
  return
}

// -----

!half = !pto.tile_buf<vec, 64x512xf32>
!scratch = !pto.tile_buf<vec, 1x32xi8>
// A session keeps its scratch tile, even where later tiles must share bytes.
// CHECK-LABEL: @session
// CHECK: pto.alloc_tile addr = [[SCRATCH:%[a-z0-9_]+]] : !pto.tile_buf<vec, 1x32xi8>
// CHECK-NOT: pto.alloc_tile addr = [[SCRATCH]] :
// CHECK: return
func.func @session(%workspace: !pto.ptr<i8>, %x: f32) {
  %scratch = pto.alloc_tile : !scratch
  %session = pto.comm.build_async_session(%scratch, %workspace : !scratch, !pto.ptr<i8>) -> !pto.async_session
  %first = pto.alloc_tile : !half
  pto.texpands ins(%x : f32) outs(%first : !half)
  %second = pto.alloc_tile : !half
  pto.texpands ins(%x : f32) outs(%second : !half)
  return
}
