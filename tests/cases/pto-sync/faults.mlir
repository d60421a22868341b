// FLAGS: --pto-check-sync
!t = !pto.tile_buf<vec, 8x32xf32>
!p = !pto.partition_tensor_view<8x32xf32>
!half = !pto.tile_buf<vec, 4x32xf32>

func.func @race_on_shared_bytes(%from: !p) {
  %low = arith.constant 0 : i64
  %high = arith.constant 512 : i64
  %a = pto.alloc_tile addr = %low : !t
  %b = pto.alloc_tile addr = %high : !t
  pto.tload ins(%from : !p) outs(%a : !t)
  pto.tabs ins(%b : !t) outs(%b : !t)
  return
}

func.func @race_with_the_last_round(%from: !p, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = pto.alloc_tile : !t
  scf.for %i = %c0 to %n step %c1 {
    pto.barrier <PIPE_MTE2>
    pto.tload ins(%from : !p) outs(%a : !t)
    pto.set_flag[<PIPE_MTE2>, <PIPE_V>, <EVENT_ID0>]
    pto.wait_flag[<PIPE_MTE2>, <PIPE_V>, <EVENT_ID0>]
    pto.barrier <PIPE_V>
    pto.tabs ins(%a : !t) outs(%a : !t)
  }
  return
}

func.func @wait_without_set() {
  pto.wait_flag[<PIPE_V>, <PIPE_MTE3>, <EVENT_ID1>]
  return
}

func.func @set_twice_and_left() {
  pto.set_flag[<PIPE_V>, <PIPE_MTE3>, <EVENT_ID1>]
  pto.set_flag[<PIPE_V>, <PIPE_MTE3>, <EVENT_ID1>]
  return
}

func.func @set_in_a_branch(%c: i1) {
  scf.if %c {
    pto.set_flag[<PIPE_V>, <PIPE_MTE3>, <EVENT_ID1>]
  }
  pto.wait_flag[<PIPE_V>, <PIPE_MTE3>, <EVENT_ID1>]
  return
}

// These have no fault.

func.func @disjoint_windows() {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %a = pto.alloc_tile : !t
  %top = pto.subview %a[%c0, %c0] sizes [4, 32] : !t -> !half
  %bottom = pto.subview %a[%c4, %c0] sizes [4, 32] : !t -> !half
  pto.tabs ins(%top : !half) outs(%top : !half)
  pto.tabs ins(%bottom : !half) outs(%bottom : !half)
  return
}

func.func @exclusive_arms(%from: !p, %c: i1) {
  %a = pto.alloc_tile : !t
  scf.if %c {
    pto.tload ins(%from : !p) outs(%a : !t)
  } else {
    pto.tabs ins(%a : !t) outs(%a : !t)
  }
  return
}
