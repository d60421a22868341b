// FLAGS: --pto-check-sync --verify-diagnostics
!t = !pto.tile_buf<vec, 8x32xf32>
!p = !pto.partition_tensor_view<8x32xf32>
!half = !pto.tile_buf<vec, 4x32xf32>

func.func @race_on_shared_bytes(%from: !p) {
  %low = arith.constant 0 : i64
  %high = arith.constant 512 : i64
  %a = pto.alloc_tile addr = %low : !t
  %b = pto.alloc_tile addr = %high : !t
  // expected-note @+1 {{this writes them; put a flag from PIPE_MTE2 to PIPE_V between the two}}
  pto.tload ins(%from : !p) outs(%a : !t)
  // expected-error @+1 {{'pto.tabs' op on PIPE_V reads bytes 512 to 1024 of vec while 'pto.tload' on PIPE_MTE2 may still be running}}
  pto.tabs ins(%b : !t) outs(%b : !t)
  return
}

func.func @race_with_the_previous_iteration(%from: !p, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = pto.alloc_tile : !t
  scf.for %i = %c0 to %n step %c1 {
    pto.barrier <PIPE_MTE2>
    // expected-error @+1 {{'pto.tload' op on PIPE_MTE2 writes bytes 0 to 1024 of an operand while 'pto.tabs' on PIPE_V may still be running}}
    pto.tload ins(%from : !p) outs(%a : !t)
    pto.set_flag[<PIPE_MTE2>, <PIPE_V>, <EVENT_ID0>]
    pto.wait_flag[<PIPE_MTE2>, <PIPE_V>, <EVENT_ID0>]
    pto.barrier <PIPE_V>
    // expected-note @+1 {{this reads them; put a flag from PIPE_V to PIPE_MTE2 between the two}}
    pto.tabs ins(%a : !t) outs(%a : !t)
  }
  return
}

func.func @wait_without_set() {
  // expected-error @+1 {{'pto.wait_flag' op waits for EVENT_ID1 from PIPE_V to PIPE_MTE3, which nothing has set}}
  pto.wait_flag[<PIPE_V>, <PIPE_MTE3>, <EVENT_ID1>]
  return
}

func.func @set_twice_and_left() {
  // expected-note @+1 {{it is set here, and some path has no wait after that}}
  pto.set_flag[<PIPE_V>, <PIPE_MTE3>, <EVENT_ID1>]
  // expected-error @+2 {{'pto.set_flag' op sets EVENT_ID1 from PIPE_V to PIPE_MTE3, which may still be set}}
  // expected-error @+1 {{'pto.set_flag' op sets EVENT_ID1 from PIPE_V to PIPE_MTE3, which nothing waits for}}
  pto.set_flag[<PIPE_V>, <PIPE_MTE3>, <EVENT_ID1>]
  return
}

func.func @set_in_a_branch(%c: i1) {
  scf.if %c {
    pto.set_flag[<PIPE_V>, <PIPE_MTE3>, <EVENT_ID1>]
  }
  // expected-error @+1 {{'pto.wait_flag' op waits for EVENT_ID1 from PIPE_V to PIPE_MTE3, which some paths do not set}}
  pto.wait_flag[<PIPE_V>, <PIPE_MTE3>, <EVENT_ID1>]
  return
}

// These have no error.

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

// Only a small sum needs a barrier between its products.
!l = !pto.tile_buf<left, 32x16xf16, slayout=row_major>
!r = !pto.tile_buf<right, 16x80xf16, slayout=col_major>
!sum = !pto.tile_buf<acc, 32x80xf32, blayout=col_major, slayout=row_major, fractal=1024>
!small_r = !pto.tile_buf<right, 16x64xf16, slayout=col_major>
!small_sum = !pto.tile_buf<acc, 32x64xf32, blayout=col_major, slayout=row_major, fractal=1024>
func.func @sums(%a: !l, %b: !r, %sum: !sum, %small_b: !small_r, %small: !small_sum) {
  pto.tmatmul ins(%a, %b : !l, !r) outs(%sum : !sum)
  pto.tmatmul.acc ins(%sum, %a, %b : !sum, !l, !r) outs(%sum : !sum)
  // expected-note @+1 {{put a barrier for PIPE_M between the two}}
  pto.tmatmul ins(%a, %small_b : !l, !small_r) outs(%small : !small_sum)
  // expected-error @+1 {{while 'pto.tmatmul' on PIPE_M may still be running}}
  pto.tmatmul.acc ins(%small, %a, %small_b : !small_sum, !l, !small_r) outs(%small : !small_sum)
  return
}

// The scalar unit hands out the ops, so all that come after its wait come after the load.
func.func @wait_of_the_scalar_unit(%from: !p) {
  %a = pto.alloc_tile : !t
  %b = pto.alloc_tile : !t
  pto.tload ins(%from : !p) outs(%a : !t)
  pto.set_flag[<PIPE_MTE2>, <PIPE_S>, <EVENT_ID1>]
  // expected-note @+1 {{put a flag from PIPE_MTE2 to PIPE_V between the two}}
  pto.tload ins(%from : !p) outs(%b : !t)
  pto.wait_flag[<PIPE_MTE2>, <PIPE_S>, <EVENT_ID1>]
  pto.tabs ins(%a : !t) outs(%a : !t)
  // expected-error @+1 {{while 'pto.tload' on PIPE_MTE2 may still be running}}
  pto.tabs ins(%b : !t) outs(%b : !t)
  return
}
