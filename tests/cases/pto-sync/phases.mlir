// FLAGS: --pto-arch=a3 --pto-plan-memory --pto-insert-sync --pto-check-sync
!t = !pto.tile_buf<vec, 8x32xf32>
!p = !pto.partition_tensor_view<8x32xf32>
!places = !pto.tile_buf<vec, 8x32xi32>
!rows = !pto.tile_buf<vec, 1x8xi32>
!rows_part = !pto.partition_tensor_view<1x8xi32>

// The vector pipe clears the destination, and the scalar pipe fills it between flags of the library.
// CHECK-LABEL: func.func @scatter
// CHECK-SAME: ([[SOURCE:%arg0]]: !pto.tile_buf<vec, 8x32xf32>, [[PLACES:%arg1]]: !pto.tile_buf<vec, 8x32xi32>, [[TO:%arg2]]: !pto.partition_tensor_view<8x32xf32>)
// CHECK-NEXT: %c0_i64 = arith.constant 0 : i64
// CHECK-NEXT: [[A:%.+]] = pto.alloc_tile addr = %c0_i64 : !pto.tile_buf<vec, 8x32xf32>
// CHECK-NEXT: pto.tstore ins([[A]] : {{.*}}) outs([[TO]] : {{.*}})
// CHECK-NEXT: pto.set_flag[<PIPE_MTE3>, <PIPE_V>, <EVENT_ID0>]
// CHECK-NEXT: pto.wait_flag[<PIPE_MTE3>, <PIPE_V>, <EVENT_ID0>]
// CHECK-NEXT: pto.tscatter ins([[SOURCE]], [[PLACES]] : {{.*}}) outs([[A]] : {{.*}})
// CHECK-NEXT: pto.barrier <PIPE_V>
// CHECK-NEXT: pto.tabs ins([[A]] : {{.*}}) outs([[A]] : {{.*}})
// CHECK-NEXT: pto.barrier <PIPE_ALL> {pto.auto_sync_tail_barrier}
// CHECK-NEXT: return
func.func @scatter(%source: !t, %places: !places, %to: !p) {
  %a = pto.alloc_tile : !t
  pto.tstore ins(%a : !t) outs(%to : !p)
  pto.tscatter ins(%source, %places : !t, !places) outs(%a : !t)
  pto.tabs ins(%a : !t) outs(%a : !t)
  return
}

// The scalar pipe reads the indices. The op uses EVENT_ID0 from PIPE_MTE2 to PIPE_V itself.
// CHECK-LABEL: func.func @gather_rows
// CHECK-SAME: ([[FROM:%arg0]]: !pto.partition_tensor_view<1x8xi32>, [[TABLE:%arg1]]: !pto.partition_tensor_view<8x32xf32>)
// CHECK-NEXT: %c0_i64 = arith.constant 0 : i64
// CHECK-NEXT: %c32_i64 = arith.constant 32 : i64
// CHECK-NEXT: [[ROWS:%.+]] = pto.alloc_tile addr = %c0_i64 : !pto.tile_buf<vec, 1x8xi32>
// CHECK-NEXT: [[A:%.+]] = pto.alloc_tile addr = %c32_i64 : !pto.tile_buf<vec, 8x32xf32>
// CHECK-NEXT: pto.tload ins([[FROM]] : {{.*}}) outs([[ROWS]] : {{.*}})
// CHECK-NEXT: pto.set_flag[<PIPE_MTE2>, <PIPE_S>, <EVENT_ID1>]
// CHECK-NEXT: pto.wait_flag[<PIPE_MTE2>, <PIPE_S>, <EVENT_ID1>]
// CHECK-NEXT: pto.mgather ins([[TABLE]], [[ROWS]] : !pto.partition_tensor_view<8x32xf32>, !pto.tile_buf<vec, 1x8xi32>) outs([[A]] : !pto.tile_buf<vec, 8x32xf32>) {coalesce = #pto<coalesce row>}
// CHECK-NEXT: pto.set_flag[<PIPE_MTE2>, <PIPE_V>, <EVENT_ID1>]
// CHECK-NEXT: pto.wait_flag[<PIPE_MTE2>, <PIPE_V>, <EVENT_ID1>]
// CHECK-NEXT: pto.tabs ins([[A]] : {{.*}}) outs([[A]] : {{.*}})
// CHECK-NEXT: pto.barrier <PIPE_ALL> {pto.auto_sync_tail_barrier}
// CHECK-NEXT: return
func.func @gather_rows(%from: !rows_part, %table: !p) {
  %rows = pto.alloc_tile : !rows
  %a = pto.alloc_tile : !t
  pto.tload ins(%from : !rows_part) outs(%rows : !rows)
  pto.mgather ins(%table, %rows : !p, !rows) outs(%a : !t) {coalesce = #pto<coalesce row>}
  pto.tabs ins(%a : !t) outs(%a : !t)
  return
}

// The scalar pipe does it all.
// CHECK-LABEL: func.func @gather_elements
// CHECK-SAME: ([[PLACES:%arg0]]: !pto.tile_buf<vec, 8x32xi32>, [[TABLE:%arg1]]: !pto.partition_tensor_view<8x32xf32>)
// CHECK-NEXT: %c0_i64 = arith.constant 0 : i64
// CHECK-NEXT: [[A:%.+]] = pto.alloc_tile addr = %c0_i64 : !pto.tile_buf<vec, 8x32xf32>
// CHECK-NEXT: pto.mgather ins([[TABLE]], [[PLACES]] : !pto.partition_tensor_view<8x32xf32>, !pto.tile_buf<vec, 8x32xi32>) outs([[A]] : !pto.tile_buf<vec, 8x32xf32>) {coalesce = #pto<coalesce elem>}
// CHECK-NEXT: pto.set_flag[<PIPE_S>, <PIPE_V>, <EVENT_ID1>]
// CHECK-NEXT: pto.wait_flag[<PIPE_S>, <PIPE_V>, <EVENT_ID1>]
// CHECK-NEXT: pto.tabs ins([[A]] : {{.*}}) outs([[A]] : {{.*}})
// CHECK-NEXT: pto.barrier <PIPE_ALL> {pto.auto_sync_tail_barrier}
// CHECK-NEXT: return
func.func @gather_elements(%places: !places, %table: !p) {
  %a = pto.alloc_tile : !t
  pto.mgather ins(%table, %places : !p, !places) outs(%a : !t) {coalesce = #pto<coalesce elem>}
  pto.tabs ins(%a : !t) outs(%a : !t)
  return
}

// The op uses EVENT_ID0 from PIPE_MTE3 to PIPE_V itself.
// CHECK-LABEL: func.func @scatter_rows
// CHECK-SAME: ([[ROWS:%arg0]]: !pto.tile_buf<vec, 1x8xi32>, [[TABLE:%arg1]]: !pto.partition_tensor_view<8x32xf32>)
// CHECK-NEXT: %c0_i64 = arith.constant 0 : i64
// CHECK-NEXT: [[A:%.+]] = pto.alloc_tile addr = %c0_i64 : !pto.tile_buf<vec, 8x32xf32>
// CHECK-NEXT: pto.mscatter ins([[A]], [[ROWS]] : !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 1x8xi32>) outs([[TABLE]] : !pto.partition_tensor_view<8x32xf32>) {coalesce = #pto<coalesce row>}
// CHECK-NEXT: pto.set_flag[<PIPE_MTE3>, <PIPE_V>, <EVENT_ID1>]
// CHECK-NEXT: pto.wait_flag[<PIPE_MTE3>, <PIPE_V>, <EVENT_ID1>]
// CHECK-NEXT: pto.tabs ins([[A]] : {{.*}}) outs([[A]] : {{.*}})
// CHECK-NEXT: pto.barrier <PIPE_ALL> {pto.auto_sync_tail_barrier}
// CHECK-NEXT: return
func.func @scatter_rows(%rows: !rows, %table: !p) {
  %a = pto.alloc_tile : !t
  pto.mscatter ins(%a, %rows : !t, !rows) outs(%table : !p) {coalesce = #pto<coalesce row>}
  pto.tabs ins(%a : !t) outs(%a : !t)
  return
}

// The scalar pipe works in the scratch tile first, and writes the counts last.
!line = !pto.tile_buf<vec, 1x32xi32>
!line_part = !pto.partition_tensor_view<1x32xi32>
!scratch = !pto.tile_buf<vec, 1x512xi8>
// CHECK-LABEL: func.func @gather_by_comparison
// CHECK-SAME: ([[SOURCE:%arg0]]: !pto.tile_buf<vec, 1x32xi32>, [[BOUND:%arg1]]: i32, [[TO:%arg2]]: !pto.partition_tensor_view<1x32xi32>)
// CHECK-NEXT: %c0_i64 = arith.constant 0 : i64
// CHECK-NEXT: %c896_i64 = arith.constant 896 : i64
// CHECK-NEXT: %c1024_i64 = arith.constant 1024 : i64
// CHECK-NEXT: [[SCRATCH:%.+]] = pto.alloc_tile addr = %c0_i64 : !pto.tile_buf<vec, 1x512xi8>
// CHECK-NEXT: [[FOUND:%.+]] = pto.alloc_tile addr = %c896_i64 : !pto.tile_buf<vec, 1x32xi32>
// CHECK-NEXT: [[COUNTS:%.+]] = pto.alloc_tile addr = %c1024_i64 : !pto.tile_buf<vec, 1x32xi32>
// CHECK-NEXT: pto.tgather ins([[SOURCE]], [[BOUND]], [[SCRATCH]] : {{.*}}) outs([[FOUND]], [[COUNTS]] : {{.*}}) {cmpMode = #pto<cmp eq>, offset = 0 : i32}
// CHECK-NEXT: pto.set_flag[<PIPE_V>, <PIPE_MTE3>, <EVENT_ID0>]
// CHECK-NEXT: pto.set_flag[<PIPE_S>, <PIPE_MTE3>, <EVENT_ID1>]
// CHECK-NEXT: pto.wait_flag[<PIPE_V>, <PIPE_MTE3>, <EVENT_ID0>]
// CHECK-NEXT: pto.wait_flag[<PIPE_S>, <PIPE_MTE3>, <EVENT_ID1>]
// CHECK-NEXT: pto.tstore ins([[COUNTS]] : {{.*}}) outs([[TO]] : {{.*}})
// CHECK-NEXT: pto.barrier <PIPE_ALL> {pto.auto_sync_tail_barrier}
// CHECK-NEXT: return
func.func @gather_by_comparison(%source: !line, %bound: i32, %to: !line_part) {
  %scratch = pto.alloc_tile : !scratch
  %found = pto.alloc_tile : !line
  %counts = pto.alloc_tile : !line
  pto.tgather ins(%source, %bound, %scratch : !line, i32, !scratch) outs(%found, %counts : !line, !line) {cmpMode = #pto<cmp eq>, offset = 0 : i32}
  pto.tstore ins(%counts : !line) outs(%to : !line_part)
  return
}

// The scalar pipe must not write the scratch tile while the op before still reads it.
!mask = !pto.tile_buf<vec, 8x32xi8, valid=8x4>
// CHECK-LABEL: func.func @select_scalar
// CHECK-SAME: ([[MASK:%arg0]]: !pto.tile_buf<vec, 8x32xi8, valid=8x4>, [[A:%arg1]]: !pto.tile_buf<vec, 8x32xf32>, [[B:%arg2]]: !pto.tile_buf<vec, 8x32xf32>, [[SCALAR:%arg3]]: f32)
// CHECK-NEXT: %c0_i64 = arith.constant 0 : i64
// CHECK-NEXT: [[SCRATCH:%.+]] = pto.alloc_tile addr = %c0_i64 : !pto.tile_buf<vec, 8x32xf32>
// CHECK-NEXT: pto.tsels ins([[MASK]], [[A]], [[SCRATCH]], [[SCALAR]] : {{.*}}) outs([[A]] : {{.*}})
// CHECK-NEXT: pto.set_flag[<PIPE_V>, <PIPE_S>, <EVENT_ID1>]
// CHECK-NEXT: pto.set_flag[<PIPE_S>, <PIPE_V>, <EVENT_ID1>]
// CHECK-NEXT: pto.wait_flag[<PIPE_V>, <PIPE_S>, <EVENT_ID1>]
// CHECK-NEXT: pto.wait_flag[<PIPE_S>, <PIPE_V>, <EVENT_ID1>]
// CHECK-NEXT: pto.barrier <PIPE_V>
// CHECK-NEXT: pto.tsels ins([[MASK]], [[B]], [[SCRATCH]], [[SCALAR]] : {{.*}}) outs([[B]] : {{.*}})
// CHECK-NEXT: pto.barrier <PIPE_ALL> {pto.auto_sync_tail_barrier}
// CHECK-NEXT: return
func.func @select_scalar(%mask: !mask, %a: !t, %b: !t, %scalar: f32) {
  %scratch = pto.alloc_tile : !t
  pto.tsels ins(%mask, %a, %scratch, %scalar : !mask, !t, !t, f32) outs(%a : !t)
  pto.tsels ins(%mask, %b, %scratch, %scalar : !mask, !t, !t, f32) outs(%b : !t)
  return
}
