// FLAGS: --split-input-file --pto-normalize-uncovered-tile-sections --verify-diagnostics

!vec = !pto.tile_buf<vec, 16x16xf16>
// Work for one core marks the module, or the function if others differ.
// CHECK: module attributes {pto.kernel_kind = #pto.kernel_kind<vector>}
// CHECK-LABEL: func.func @only_vector
// CHECK-SAME: ([[T:%arg0]]: !pto.tile_buf<vec, 16x16xf16>)
// CHECK-NEXT: pto.tneg ins([[T]] : {{.*}}) outs([[T]] : {{.*}})
// CHECK-NEXT: return
func.func @only_vector(%t: !vec) {
  pto.tneg ins(%t : !vec) outs(%t : !vec)
  return
}

// -----

!vec = !pto.tile_buf<vec, 16x16xf16>
!mat = !pto.tile_buf<mat, 16x16xf16, blayout=col_major, slayout=row_major>
!part = !pto.partition_tensor_view<16x16xf16>
// CHECK-LABEL: module {
// CHECK-LABEL: func.func @cube
// CHECK-SAME: ([[FROM:%arg0]]: !pto.partition_tensor_view<16x16xf16>, [[M:%arg1]]: !pto.tile_buf<mat, 16x16xf16, blayout=col_major, slayout=row_major>) attributes {pto.kernel_kind = #pto.kernel_kind<cube>}
// CHECK-NEXT: pto.tload ins([[FROM]] : {{.*}}) outs([[M]] : {{.*}})
// CHECK-NEXT: return
func.func @cube(%from: !part, %m: !mat) {
  pto.tload ins(%from : !part) outs(%m : !mat)
  return
}
// Work for both cores is put in a section for each.
// CHECK-LABEL: func.func @both
// CHECK-SAME: ([[FROM:%arg0]]: !pto.partition_tensor_view<16x16xf16>, [[M:%arg1]]: !pto.tile_buf<mat, 16x16xf16, blayout=col_major, slayout=row_major>, [[T:%arg2]]: !pto.tile_buf<vec, 16x16xf16>)
// CHECK-NEXT: pto.section.cube {
// CHECK-NEXT: pto.tload ins([[FROM]] : {{.*}}) outs([[M]] : {{.*}})
// CHECK-NEXT: }
// CHECK-NEXT: pto.section.vector {
// CHECK-NEXT: pto.tload ins([[FROM]] : {{.*}}) outs([[T]] : {{.*}})
// CHECK-NEXT: pto.set_flag[<PIPE_MTE2>, <PIPE_V>, <EVENT_ID0>]
// CHECK-NEXT: pto.wait_flag[<PIPE_MTE2>, <PIPE_V>, <EVENT_ID0>]
// CHECK-NEXT: pto.tneg ins([[T]] : {{.*}}) outs([[T]] : {{.*}})
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @both(%from: !part, %m: !mat, %t: !vec) {
  pto.tload ins(%from : !part) outs(%m : !mat)
  pto.tload ins(%from : !part) outs(%t : !vec)
  pto.set_flag[<PIPE_MTE2>, <PIPE_V>, <EVENT_ID0>]
  pto.wait_flag[<PIPE_MTE2>, <PIPE_V>, <EVENT_ID0>]
  pto.tneg ins(%t : !vec) outs(%t : !vec)
  return
}

// -----

!vec = !pto.tile_buf<vec, 16x16xf16>
!mat = !pto.tile_buf<mat, 16x16xf16, blayout=col_major, slayout=row_major>
!part = !pto.partition_tensor_view<16x16xf16>
func.func @both_in_one_branch(%from: !part, %m: !mat, %t: !vec, %wanted: i1) {
  // expected-error @+1 {{'scf.if' op holds work for more than one core or section; put each part in a pto.section.cube or a pto.section.vector}}
  scf.if %wanted {
    pto.tload ins(%from : !part) outs(%m : !mat)
    pto.tload ins(%from : !part) outs(%t : !vec)
  }
  return
}
