// FLAGS:

// What earlier releases of ptoas wrote is read, and printed as 0.80 does.

!tile = !pto.tile_buf<loc=vec, dtype=f32, rows=8, cols=32, v_row=8, v_col=32, blayout=row_major, slayout=none_box, fractal=512, pad=0>

func.func @older(%data: !pto.ptr<f32>, %at: index, %tile: !tile) {
  %value = pto.load_scalar %data[%at] : !pto.ptr<f32> -> f32
  pto.store_scalar %value, %data[%at] : !pto.ptr<f32>, f32
  %address = pto.ptrtoint %data : !pto.ptr<f32> -> i64
  %pointer = pto.inttoptr %address : i64 -> !pto.ptr<i32>
  %next = pto.addptr %data, %at : <f32> -> <f32>
  pto.tdiv ins(%tile, %tile : !tile, !tile) outs(%tile : !tile) {precisionType = #pto<div_precision default>}
  pto.tdiv ins(%tile, %tile : !tile, !tile) outs(%tile : !tile) {precisionType = #pto<div_precision high_precision>}
  return
}

func.func @written_by_pto_dsl(%flags: memref<256xi64>, %tile: !tile, %half: !pto.tile_buf<vec, 8x16xf32>) {
  pto.set_ffts %flags : memref<256xi64>
  pto.tgather ins(%tile, {maskPattern = #pto.mask_pattern<P0101>} : !tile) outs(%half : !pto.tile_buf<vec, 8x16xf32>)
  pto.tgather ins(%tile, {maskPattern = #pto.mask_pattern<P0101>} : !tile) outs(%tile : !tile)
  return
}
