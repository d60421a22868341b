// FLAGS(A3): --pto-arch=a3 --pto-plan-memory --pto-insert-sync
// FLAGS(A5): --pto-arch=a5 --pto-plan-memory --pto-insert-sync

// Vector ops that the library runs, wholly or in part, on another pipe.

!words = !pto.tile_buf<vec, 1x64xi32>
!part = !pto.partition_tensor_view<1x64xi32>

// CHECK-LABEL: @integer_division
// CHECK: pto.tdivs
// A3: pto.wait_flag[<PIPE_V>, <PIPE_MTE3>
// A5: pto.wait_flag[<PIPE_S>, <PIPE_MTE3>
// CHECK: pto.tstore
func.func @integer_division(%by: i32, %to: !part) {
  %a = pto.alloc_tile : !words
  pto.tdivs ins(%a, %by : !words, i32) outs(%a : !words)
  pto.tstore ins(%a : !words) outs(%to : !part)
  return
}

// CHECK-LABEL: @sequences
// CHECK: pto.wait_flag[<PIPE_S>, <PIPE_MTE3>
// CHECK: pto.tstore
// CHECK: pto.tci
// CHECK: pto.wait_flag[<PIPE_V>, <PIPE_MTE3>
// CHECK: pto.tstore
func.func @sequences(%start: i32, %to: !part) {
  %a = pto.alloc_tile : !words
  %b = pto.alloc_tile : !words
  %tmp = pto.alloc_tile : !pto.tile_buf<vec, 1x640xf32>
  pto.tci ins(%start : i32) outs(%a : !words)
  pto.tstore ins(%a : !words) outs(%to : !part)
  pto.tci ins(%start, %tmp : i32, !pto.tile_buf<vec, 1x640xf32>) outs(%b : !words)
  pto.tstore ins(%b : !words) outs(%to : !part)
  return
}

!head = !pto.tile_buf<vec, 1x32xi32, valid=1x28>
!tail = !pto.tile_buf<vec, 1x40xi32, valid=1x36>

// CHECK-LABEL: @concatenation_within_a_block
// CHECK: pto.tconcat
// A3: pto.wait_flag[<PIPE_S>, <PIPE_MTE3>
// A5-NOT: PIPE_S>
// CHECK: pto.tstore
func.func @concatenation_within_a_block(%to: !part) {
  %a = pto.alloc_tile : !head
  %b = pto.alloc_tile : !tail
  %both = pto.alloc_tile : !words
  pto.tconcat ins(%a, %b : !head, !tail) outs(%both : !words)
  pto.tstore ins(%both : !words) outs(%to : !part)
  return
}

// CHECK-LABEL: @counts_are_read_by_the_scalar_pipe
// CHECK: pto.texpands
// CHECK: pto.wait_flag[<PIPE_V>, <PIPE_S>
// CHECK: pto.tconcatidx
func.func @counts_are_read_by_the_scalar_pipe(%count: i32) {
  %a = pto.alloc_tile : !words
  %counts = pto.alloc_tile : !words
  %both = pto.alloc_tile : !words
  pto.texpands ins(%count : i32) outs(%counts : !words)
  pto.tconcatidx ins(%a, %a, %counts, %counts : !words, !words, !words, !words) outs(%both : !words)
  return
}

!mat = !pto.tile_buf<mat, 32x32xf16, blayout=col_major, slayout=row_major>
!right = !pto.tile_buf<right, 32x32xf16, slayout=col_major>

// CHECK-LABEL: @fill_of_mat
// CHECK: pto.wait_flag[<PIPE_MTE2>, <PIPE_MTE1>
func.func @fill_of_mat(%value: f16) {
  %staged = pto.alloc_tile : !mat
  %factor = pto.alloc_tile : !right
  pto.texpands ins(%value : f16) outs(%staged : !mat)
  pto.tmov ins(%staged : !mat) outs(%factor : !right)
  return
}
