// FLAGS: --canonicalize --cse

// Allocations stay apart, ops on tiles stay in order, and equal views merge.

!tile = !pto.tile_buf<vec, 8x32xf32, valid=?x?>
!part = !pto.partition_tensor_view<?x32xf32>

func.func @double(%data: !pto.ptr<f32>, %rows: index) attributes {pto.entry} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %c32 = arith.constant 32 : index
  %all = pto.make_tensor_view %data, shape = [%rows, %c32], strides = [%c32, %c1] : !pto.tensor_view<?x?xf32>
  %in = pto.alloc_tile valid_row = %c8 valid_col = %c32 : !tile
  %out = pto.alloc_tile valid_row = %c8 valid_col = %c32 : !tile
  %unused = pto.alloc_tile valid_row = %c8 valid_col = %c32 : !tile
  scf.for %row = %c0 to %rows step %c8 {
    %left = arith.subi %rows, %row : index
    %count = arith.minui %left, %c8 : index
    %from = pto.partition_view %all, offsets = [%row, %c0], sizes = [%count, %c32] : !pto.tensor_view<?x?xf32> -> !part
    %to = pto.partition_view %all, offsets = [%row, %c0], sizes = [%count, %c32] : !pto.tensor_view<?x?xf32> -> !part
    pto.set_validshape %in, %count, %c32 : !tile
    pto.set_validshape %out, %count, %c32 : !tile
    pto.tload ins(%from : !part) outs(%in : !tile)
    pto.tadd ins(%in, %in : !tile, !tile) outs(%out : !tile)
    pto.tadd ins(%in, %in : !tile, !tile) outs(%out : !tile)
    pto.tstore ins(%out : !tile) outs(%to : !part)
  }
  return
}
