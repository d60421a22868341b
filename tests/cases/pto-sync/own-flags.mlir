// FLAGS: --pto-insert-sync

!t = !pto.tile_buf<vec, 8x32xf32>
!p = !pto.partition_tensor_view<8x32xf32>

// The second wait may consume the set before the loop, so it does not order the load, which gets
// a flag with another id.
// CHECK-LABEL: @wait_for_an_older_set
// CHECK: pto.tload
// CHECK-NEXT: pto.set_flag[<PIPE_MTE2>, <PIPE_V>, <EVENT_ID1>]
// CHECK: pto.wait_flag[<PIPE_MTE2>, <PIPE_V>, <EVENT_ID1>]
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

// Flags under conditions count, where those match.
// CHECK-LABEL: @all_but_first_and_last
// CHECK-NOT: EVENT_ID0
// CHECK: return
func.func @all_but_first_and_last(%from: !p, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %x = pto.alloc_tile : !t
  scf.for %i = %c0 to %n step %c1 {
    %is_later = arith.cmpi ne, %i, %c0 : index
    scf.if %is_later {
      pto.wait_flag[<PIPE_V>, <PIPE_MTE2>, <EVENT_ID1>]
    }
    pto.tload ins(%from : !p) outs(%x : !t)
    pto.set_flag[<PIPE_MTE2>, <PIPE_V>, <EVENT_ID1>]
    pto.wait_flag[<PIPE_MTE2>, <PIPE_V>, <EVENT_ID1>]
    pto.tabs ins(%x : !t) outs(%x : !t)
    %next = arith.addi %i, %c1 : index
    %has_more = arith.cmpi slt, %next, %n : index
    scf.if %has_more {
      pto.set_flag[<PIPE_V>, <PIPE_MTE2>, <EVENT_ID1>]
    }
  }
  return
}
