// FLAGS: --pto-lower-kernels=sync=insert
// FLAGS: --pto-lower-kernels=level=level3

!tile = !pto.tile_buf<vec, 8x32xf32>
!column = !pto.tile_buf<vec, 8x1xf32, blayout=col_major>
!part = !pto.partition_tensor_view<8x32xf32>

// Takes the largest element of each row from the row.
func.func @center(%data: !pto.ptr<f32>, %rows: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %c32 = arith.constant 32 : index
  %view = pto.make_tensor_view %data, shape = [%rows, %c32], strides = [%c32, %c1] : !pto.tensor_view<?x?xf32>
  %x = pto.alloc_tile : !tile
  %top = pto.alloc_tile : !column
  scf.for %row = %c0 to %rows step %c8 {
    %part = pto.partition_view %view, offsets = [%row, %c0], sizes = [%c8, %c32] : !pto.tensor_view<?x?xf32> -> !part
    pto.tload ins(%part : !part) outs(%x : !tile)
    pto.trowmax ins(%x : !tile) outs(%top : !column)
    pto.trowexpandsub ins(%x, %top : !tile, !column) outs(%x : !tile)
    pto.tstore ins(%x : !tile) outs(%part : !part)
  }
  return
}
