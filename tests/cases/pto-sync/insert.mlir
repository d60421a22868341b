// FLAGS: --pto-arch=a5 --pto-plan-memory --pto-insert-sync --pto-check-sync
!t = !pto.tile_buf<vec, 8x32xf32>
!p = !pto.partition_tensor_view<8x32xf32>

// The loop may not run, so the load is awaited before it.
func.func @zero_trip(%from: !p, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = pto.alloc_tile : !t
  %b = pto.alloc_tile : !t
  pto.tload ins(%from : !p) outs(%a : !t)
  scf.for %i = %c0 to %n step %c1 {
    pto.tabs ins(%a : !t) outs(%b : !t)
  }
  pto.texp ins(%a : !t) outs(%b : !t)
  return
}

// The load of one buffer overlaps the work on the other, also from one round to the next.
func.func @double_buffered(%from: !p, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %ping = pto.alloc_tile : !t
  %pong = pto.alloc_tile : !t
  %sum = pto.alloc_tile : !t
  scf.for %i = %c0 to %n step %c1 {
    pto.tload ins(%from : !p) outs(%ping : !t)
    pto.tadd ins(%sum, %pong : !t, !t) outs(%sum : !t)
    pto.tload ins(%from : !p) outs(%pong : !t)
    pto.tadd ins(%sum, %ping : !t, !t) outs(%sum : !t)
  }
  return
}

func.func @either_tile(%from: !p, %to: !p, %first: i1) {
  %a = pto.alloc_tile : !t
  %b = pto.alloc_tile : !t
  pto.tload ins(%from : !p) outs(%b : !t)
  %chosen = scf.if %first -> !t {
    scf.yield %a : !t
  } else {
    scf.yield %b : !t
  }
  pto.tstore ins(%chosen : !t) outs(%to : !p)
  return
}

func.func @own_flags_count(%from: !p, %to: !p) {
  %a = pto.alloc_tile : !t
  pto.tload ins(%from : !p) outs(%a : !t)
  pto.set_flag[<PIPE_MTE2>, <PIPE_V>, <EVENT_ID0>]
  pto.wait_flag[<PIPE_MTE2>, <PIPE_V>, <EVENT_ID0>]
  pto.tabs ins(%a : !t) outs(%a : !t)
  pto.tstore ins(%a : !t) outs(%to : !p)
  return
}

// The cube core must not run the vector core's flags.
func.func @sections(%from: !p) {
  %a = pto.alloc_tile : !t
  pto.tload ins(%from : !p) outs(%a : !t)
  pto.section.vector {
    pto.tabs ins(%a : !t) outs(%a : !t)
  }
  return
}

// The small load is hardly worth a flag of its own, but work on the first large one overlaps the second.
!large = !pto.tile_buf<vec, 64x128xf32>
!large_part = !pto.partition_tensor_view<64x128xf32>
func.func @shared_flags(%small: !p, %large: !large_part) {
  %a = pto.alloc_tile : !large
  %b = pto.alloc_tile : !t
  %c = pto.alloc_tile : !large
  pto.tload ins(%large : !large_part) outs(%a : !large)
  pto.tload ins(%small : !p) outs(%b : !t)
  pto.tload ins(%large : !large_part) outs(%c : !large)
  pto.texp ins(%a : !large) outs(%a : !large)
  pto.texp ins(%b : !t) outs(%b : !t)
  pto.texp ins(%c : !large) outs(%c : !large)
  return
}

// The flag that the inner loop starts with orders the rounds of the outer one too.
func.func @nested_loops(%from: !p, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = pto.alloc_tile : !t
  scf.for %i = %c0 to %n step %c1 {
    scf.for %j = %c0 to %n step %c1 {
      pto.tload ins(%from : !p) outs(%a : !t)
      pto.tabs ins(%a : !t) outs(%a : !t)
    }
  }
  return
}
