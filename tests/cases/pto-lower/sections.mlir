// FLAGS: --split-input-file --pto-normalize-uncovered-tile-sections

!vec = !pto.tile_buf<vec, 16x16xf16>
func.func @only_vector(%t: !vec) {
  pto.tneg ins(%t : !vec) outs(%t : !vec)
  return
}

// -----

!vec = !pto.tile_buf<vec, 16x16xf16>
!mat = !pto.tile_buf<mat, 16x16xf16, blayout=col_major, slayout=row_major>
!part = !pto.partition_tensor_view<16x16xf16>
func.func @cube(%from: !part, %m: !mat) {
  pto.tload ins(%from : !part) outs(%m : !mat)
  return
}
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
  scf.if %wanted {
    pto.tload ins(%from : !part) outs(%m : !mat)
    pto.tload ins(%from : !part) outs(%t : !vec)
  }
  return
}
