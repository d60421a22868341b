// FLAGS: --pto-insert-sync

!t = !pto.tile_buf<vec, 8x32xf32>
!p = !pto.partition_tensor_view<8x32xf32>

// The second wait may consume the set before the loop, so it does not order the load. Nothing
// outside the loop can, and the race gets a barrier.
// CHECK-LABEL: @wait_for_an_older_set
// CHECK: pto.tload
// CHECK: pto.barrier <PIPE_ALL>
// CHECK-NEXT: pto.tabs
func.func @wait_for_an_older_set(%from: !p, %n: index, %c: i1) {
  %c1 = arith.constant 1 : index
  %x = pto.alloc_tile : !t
  %y = pto.alloc_tile : !t
  pto.set_flag[<PIPE_MTE2>, <PIPE_V>, <EVENT_ID0>]
  scf.for %i = %c1 to %n step %c1 {
    pto.tload ins(%from : !p) outs(%x : !t)
    scf.if %c {
      pto.wait_flag[<PIPE_MTE2>, <PIPE_V>, <EVENT_ID0>]
      pto.set_flag[<PIPE_MTE2>, <PIPE_V>, <EVENT_ID0>]
    }
    pto.wait_flag[<PIPE_MTE2>, <PIPE_V>, <EVENT_ID0>]
    pto.tabs ins(%x : !t) outs(%y : !t)
    pto.set_flag[<PIPE_MTE2>, <PIPE_V>, <EVENT_ID0>]
  }
  pto.wait_flag[<PIPE_MTE2>, <PIPE_V>, <EVENT_ID0>]
  return
}
