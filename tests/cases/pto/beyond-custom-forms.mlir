// FLAGS: --split-input-file

// Sizes that do not follow from the operands are an attribute like any other.
!tile = !pto.tile_buf<vec, 8x32xf32>
!column = !pto.tile_buf<vec, 8x1xf32, blayout=col_major>
func.func @noted_sizes(%t: !tile, %c: !column) {
  "pto.trowexpandmul"(%t, %c, %t) : (!tile, !column, !tile) -> ()
  "pto.trowexpandmul"(%t, %c, %t) {operandSegmentSizes = array<i32: 1, 1, 0, 1>} : (!tile, !column, !tile) -> ()
  "pto.trowexpandmul"(%t, %c, %t) {operandSegmentSizes = array<i32: 1, 1, 0, 64>} : (!tile, !column, !tile) -> ()
  "pto.tabs"(%t, %t) {operandSegmentSizes = array<i32: 1, 1>} : (!tile, !tile) -> ()
  return
}

// -----

// The custom forms of these say gm.
func.func @other_memory(%global: !pto.ptr<f32>, %local: !pto.ptr<f32, ub>, %n: index) {
  "pto.cmo.cacheinvalid"(%global) <{space = #pto.address_space<zero>}> : (!pto.ptr<f32>) -> ()
  %view = "pto.make_tensor_view"(%local, %n, %n) <{operandSegmentSizes = array<i32: 1, 1, 1>}>
      : (!pto.ptr<f32, ub>, index, index) -> !pto.tensor_view<?xf32>
  return
}

// -----

!tile = !pto.tile_buf<vec, 8x32xf32>
func.func @custom_name(%t: !tile) {
  "pto.tcvt"(%t, %t) {satmode = #pto<saturation_mode OFF>} : (!tile, !tile) -> ()
  return
}
