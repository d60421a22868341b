// FLAGS: --pto-arch=a5 --pto-plan-memory --pto-insert-sync --pto-check-sync
!t = !pto.tile_buf<vec, 8x32xf32>
!p = !pto.partition_tensor_view<8x32xf32>

// The loop may not run, so the load is awaited before it.
// CHECK-LABEL: func.func @zero_trip
// CHECK-SAME: ([[FROM:%arg0]]: !pto.partition_tensor_view<8x32xf32>, [[N:%arg1]]: index)
// CHECK-NEXT: %c0_i64 = arith.constant 0 : i64
// CHECK-NEXT: %c1024_i64 = arith.constant 1024 : i64
// CHECK-NEXT: %c0 = arith.constant 0 : index
// CHECK-NEXT: %c1 = arith.constant 1 : index
// CHECK-NEXT: [[A:%.+]] = pto.alloc_tile addr = %c0_i64 : !pto.tile_buf<vec, 8x32xf32>
// CHECK-NEXT: [[B:%.+]] = pto.alloc_tile addr = %c1024_i64 : !pto.tile_buf<vec, 8x32xf32>
// CHECK-NEXT: pto.tload ins([[FROM]] : {{.*}}) outs([[A]] : {{.*}})
// CHECK-NEXT: pto.set_flag[<PIPE_MTE2>, <PIPE_V>, <EVENT_ID0>]
// CHECK-NEXT: pto.wait_flag[<PIPE_MTE2>, <PIPE_V>, <EVENT_ID0>]
// CHECK-NEXT: scf.for %arg2 = %c0 to [[N]] step %c1 {
// CHECK-NEXT: pto.tabs ins([[A]] : {{.*}}) outs([[B]] : {{.*}})
// CHECK-NEXT: }
// CHECK-NEXT: pto.texp ins([[A]] : {{.*}}) outs([[B]] : {{.*}})
// CHECK-NEXT: pto.barrier <PIPE_ALL> {pto.auto_sync_tail_barrier}
// CHECK-NEXT: return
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

// The load of one buffer overlaps the work on the other, also from one iteration to the next.
// CHECK-LABEL: func.func @double_buffered
// CHECK-SAME: ([[FROM:%arg0]]: !pto.partition_tensor_view<8x32xf32>, [[N:%arg1]]: index)
// CHECK-NEXT: %c0_i64 = arith.constant 0 : i64
// CHECK-NEXT: %c1024_i64 = arith.constant 1024 : i64
// CHECK-NEXT: %c2048_i64 = arith.constant 2048 : i64
// CHECK-NEXT: %c0 = arith.constant 0 : index
// CHECK-NEXT: %c1 = arith.constant 1 : index
// CHECK-NEXT: [[PING:%.+]] = pto.alloc_tile addr = %c0_i64 : !pto.tile_buf<vec, 8x32xf32>
// CHECK-NEXT: [[PONG:%.+]] = pto.alloc_tile addr = %c1024_i64 : !pto.tile_buf<vec, 8x32xf32>
// CHECK-NEXT: [[SUM:%.+]] = pto.alloc_tile addr = %c2048_i64 : !pto.tile_buf<vec, 8x32xf32>
// CHECK-NEXT: pto.set_flag[<PIPE_V>, <PIPE_MTE2>, <EVENT_ID0>]
// CHECK-NEXT: pto.set_flag[<PIPE_MTE2>, <PIPE_V>, <EVENT_ID0>]
// CHECK-NEXT: scf.for %arg2 = %c0 to [[N]] step %c1 {
// CHECK-NEXT: pto.wait_flag[<PIPE_V>, <PIPE_MTE2>, <EVENT_ID0>]
// CHECK-NEXT: pto.tload ins([[FROM]] : {{.*}}) outs([[PING]] : {{.*}})
// CHECK-NEXT: pto.set_flag[<PIPE_MTE2>, <PIPE_V>, <EVENT_ID1>]
// CHECK-NEXT: pto.wait_flag[<PIPE_MTE2>, <PIPE_V>, <EVENT_ID0>]
// CHECK-NEXT: pto.tadd ins([[SUM]], [[PONG]] : {{.*}}) outs([[SUM]] : {{.*}})
// CHECK-NEXT: pto.set_flag[<PIPE_V>, <PIPE_MTE2>, <EVENT_ID1>]
// CHECK-NEXT: pto.wait_flag[<PIPE_V>, <PIPE_MTE2>, <EVENT_ID1>]
// CHECK-NEXT: pto.tload ins([[FROM]] : {{.*}}) outs([[PONG]] : {{.*}})
// CHECK-NEXT: pto.set_flag[<PIPE_MTE2>, <PIPE_V>, <EVENT_ID0>]
// CHECK-NEXT: pto.wait_flag[<PIPE_MTE2>, <PIPE_V>, <EVENT_ID1>]
// CHECK-NEXT: pto.tadd ins([[SUM]], [[PING]] : {{.*}}) outs([[SUM]] : {{.*}})
// CHECK-NEXT: pto.set_flag[<PIPE_V>, <PIPE_MTE2>, <EVENT_ID0>]
// CHECK-NEXT: }
// CHECK-NEXT: pto.wait_flag[<PIPE_V>, <PIPE_MTE2>, <EVENT_ID0>]
// CHECK-NEXT: pto.wait_flag[<PIPE_MTE2>, <PIPE_V>, <EVENT_ID0>]
// CHECK-NEXT: pto.barrier <PIPE_ALL> {pto.auto_sync_tail_barrier}
// CHECK-NEXT: return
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

// The store may read the loaded tile, so it waits for the load.
// CHECK-LABEL: func.func @either_tile
// CHECK-SAME: ([[FROM:%arg0]]: !pto.partition_tensor_view<8x32xf32>, [[TO:%arg1]]: !pto.partition_tensor_view<8x32xf32>, [[FIRST:%arg2]]: i1)
// CHECK-NEXT: %c0_i64 = arith.constant 0 : i64
// CHECK-NEXT: %c1024_i64 = arith.constant 1024 : i64
// CHECK-NEXT: [[A:%.+]] = pto.alloc_tile addr = %c1024_i64 : !pto.tile_buf<vec, 8x32xf32>
// CHECK-NEXT: [[B:%.+]] = pto.alloc_tile addr = %c0_i64 : !pto.tile_buf<vec, 8x32xf32>
// CHECK-NEXT: pto.tload ins([[FROM]] : {{.*}}) outs([[B]] : {{.*}})
// CHECK-NEXT: pto.set_flag[<PIPE_MTE2>, <PIPE_MTE3>, <EVENT_ID0>]
// CHECK-NEXT: [[CHOSEN:%.+]] = scf.if [[FIRST]] -> (!pto.tile_buf<vec, 8x32xf32>) {
// CHECK-NEXT: scf.yield [[A]] : !pto.tile_buf<vec, 8x32xf32>
// CHECK-NEXT: } else {
// CHECK-NEXT: scf.yield [[B]] : !pto.tile_buf<vec, 8x32xf32>
// CHECK-NEXT: }
// CHECK-NEXT: pto.wait_flag[<PIPE_MTE2>, <PIPE_MTE3>, <EVENT_ID0>]
// CHECK-NEXT: pto.tstore ins([[CHOSEN]] : {{.*}}) outs([[TO]] : {{.*}})
// CHECK-NEXT: pto.barrier <PIPE_ALL> {pto.auto_sync_tail_barrier}
// CHECK-NEXT: return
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

// The flag that the author wrote is enough for the load. Only the store needs another.
// CHECK-LABEL: func.func @own_flags_count
// CHECK-SAME: ([[FROM:%arg0]]: !pto.partition_tensor_view<8x32xf32>, [[TO:%arg1]]: !pto.partition_tensor_view<8x32xf32>)
// CHECK-NEXT: %c0_i64 = arith.constant 0 : i64
// CHECK-NEXT: [[A:%.+]] = pto.alloc_tile addr = %c0_i64 : !pto.tile_buf<vec, 8x32xf32>
// CHECK-NEXT: pto.tload ins([[FROM]] : {{.*}}) outs([[A]] : {{.*}})
// CHECK-NEXT: pto.set_flag[<PIPE_MTE2>, <PIPE_V>, <EVENT_ID0>]
// CHECK-NEXT: pto.wait_flag[<PIPE_MTE2>, <PIPE_V>, <EVENT_ID0>]
// CHECK-NEXT: pto.tabs ins([[A]] : {{.*}}) outs([[A]] : {{.*}})
// CHECK-NEXT: pto.set_flag[<PIPE_V>, <PIPE_MTE3>, <EVENT_ID0>]
// CHECK-NEXT: pto.wait_flag[<PIPE_V>, <PIPE_MTE3>, <EVENT_ID0>]
// CHECK-NEXT: pto.tstore ins([[A]] : {{.*}}) outs([[TO]] : {{.*}})
// CHECK-NEXT: pto.barrier <PIPE_ALL> {pto.auto_sync_tail_barrier}
// CHECK-NEXT: return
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
// CHECK-LABEL: func.func @sections
// CHECK-SAME: ([[FROM:%arg0]]: !pto.partition_tensor_view<8x32xf32>)
// CHECK-NEXT: %c0_i64 = arith.constant 0 : i64
// CHECK-NEXT: [[A:%.+]] = pto.alloc_tile addr = %c0_i64 : !pto.tile_buf<vec, 8x32xf32>
// CHECK-NEXT: pto.tload ins([[FROM]] : {{.*}}) outs([[A]] : {{.*}})
// CHECK-NEXT: pto.section.vector {
// CHECK-NEXT: pto.set_flag[<PIPE_MTE2>, <PIPE_V>, <EVENT_ID0>]
// CHECK-NEXT: }
// CHECK-NEXT: pto.section.vector {
// CHECK-NEXT: pto.wait_flag[<PIPE_MTE2>, <PIPE_V>, <EVENT_ID0>]
// CHECK-NEXT: pto.tabs ins([[A]] : {{.*}}) outs([[A]] : {{.*}})
// CHECK-NEXT: }
// CHECK-NEXT: pto.barrier <PIPE_ALL> {pto.auto_sync_tail_barrier}
// CHECK-NEXT: return
func.func @sections(%from: !p) {
  %a = pto.alloc_tile : !t
  pto.tload ins(%from : !p) outs(%a : !t)
  pto.section.vector {
    pto.tabs ins(%a : !t) outs(%a : !t)
  }
  return
}

// Eleven loads want more ids than there are. At no cost, the first flag is awaited at once and the
// last is set late. Then the small load loses least by sharing one.
!large = !pto.tile_buf<vec, 32x128xf32>
!large_part = !pto.partition_tensor_view<32x128xf32>
// CHECK-LABEL: func.func @shared_flags
// CHECK: pto.set_flag[<PIPE_MTE2>, <PIPE_V>, <EVENT_ID0>]
// CHECK-NEXT: pto.wait_flag[<PIPE_MTE2>, <PIPE_V>, <EVENT_ID0>]
// CHECK: pto.set_flag[<PIPE_MTE2>, <PIPE_V>, <EVENT_ID1>]
// CHECK-NEXT: pto.tload
// CHECK-NEXT: pto.tload ins(%arg0
// CHECK-NEXT: pto.set_flag[<PIPE_MTE2>, <PIPE_V>, <EVENT_ID2>]
// CHECK: pto.wait_flag[<PIPE_MTE2>, <PIPE_V>, <EVENT_ID2>]
// CHECK-NEXT: pto.texp
// CHECK-NEXT: pto.texp
// CHECK-NEXT: pto.wait_flag[<PIPE_MTE2>, <PIPE_V>, <EVENT_ID3>]
func.func @shared_flags(%small: !p, %large: !large_part) {
  %t0 = pto.alloc_tile : !large
  %t1 = pto.alloc_tile : !large
  %t2 = pto.alloc_tile : !large
  %t3 = pto.alloc_tile : !large
  %t4 = pto.alloc_tile : !t
  %t5 = pto.alloc_tile : !large
  %t6 = pto.alloc_tile : !large
  %t7 = pto.alloc_tile : !large
  %t8 = pto.alloc_tile : !large
  %t9 = pto.alloc_tile : !large
  %t10 = pto.alloc_tile : !large
  pto.tload ins(%large : !large_part) outs(%t0 : !large)
  pto.tload ins(%large : !large_part) outs(%t1 : !large)
  pto.tload ins(%large : !large_part) outs(%t2 : !large)
  pto.tload ins(%large : !large_part) outs(%t3 : !large)
  pto.tload ins(%small : !p) outs(%t4 : !t)
  pto.tload ins(%large : !large_part) outs(%t5 : !large)
  pto.tload ins(%large : !large_part) outs(%t6 : !large)
  pto.tload ins(%large : !large_part) outs(%t7 : !large)
  pto.tload ins(%large : !large_part) outs(%t8 : !large)
  pto.tload ins(%large : !large_part) outs(%t9 : !large)
  pto.tload ins(%large : !large_part) outs(%t10 : !large)
  pto.texp ins(%t0 : !large) outs(%t0 : !large)
  pto.texp ins(%t1 : !large) outs(%t1 : !large)
  pto.texp ins(%t2 : !large) outs(%t2 : !large)
  pto.texp ins(%t3 : !large) outs(%t3 : !large)
  pto.texp ins(%t4 : !t) outs(%t4 : !t)
  pto.texp ins(%t5 : !large) outs(%t5 : !large)
  pto.texp ins(%t6 : !large) outs(%t6 : !large)
  pto.texp ins(%t7 : !large) outs(%t7 : !large)
  pto.texp ins(%t8 : !large) outs(%t8 : !large)
  pto.texp ins(%t9 : !large) outs(%t9 : !large)
  pto.texp ins(%t10 : !large) outs(%t10 : !large)
  return
}

// The flag of the inner loop orders the iterations of the outer one too.
// CHECK-LABEL: func.func @nested_loops
// CHECK-SAME: ([[FROM:%arg0]]: !pto.partition_tensor_view<8x32xf32>, [[N:%arg1]]: index)
// CHECK-NEXT: %c0_i64 = arith.constant 0 : i64
// CHECK-NEXT: %c0 = arith.constant 0 : index
// CHECK-NEXT: %c1 = arith.constant 1 : index
// CHECK-NEXT: [[A:%.+]] = pto.alloc_tile addr = %c0_i64 : !pto.tile_buf<vec, 8x32xf32>
// CHECK-NEXT: pto.set_flag[<PIPE_V>, <PIPE_MTE2>, <EVENT_ID0>]
// CHECK-NEXT: scf.for %arg2 = %c0 to [[N]] step %c1 {
// CHECK-NEXT: scf.for %arg3 = %c0 to [[N]] step %c1 {
// CHECK-NEXT: pto.wait_flag[<PIPE_V>, <PIPE_MTE2>, <EVENT_ID0>]
// CHECK-NEXT: pto.tload ins([[FROM]] : {{.*}}) outs([[A]] : {{.*}})
// CHECK-NEXT: pto.set_flag[<PIPE_MTE2>, <PIPE_V>, <EVENT_ID0>]
// CHECK-NEXT: pto.wait_flag[<PIPE_MTE2>, <PIPE_V>, <EVENT_ID0>]
// CHECK-NEXT: pto.tabs ins([[A]] : {{.*}}) outs([[A]] : {{.*}})
// CHECK-NEXT: pto.set_flag[<PIPE_V>, <PIPE_MTE2>, <EVENT_ID0>]
// CHECK-NEXT: }
// CHECK-NEXT: }
// CHECK-NEXT: pto.wait_flag[<PIPE_V>, <PIPE_MTE2>, <EVENT_ID0>]
// CHECK-NEXT: pto.barrier <PIPE_ALL> {pto.auto_sync_tail_barrier}
// CHECK-NEXT: return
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
