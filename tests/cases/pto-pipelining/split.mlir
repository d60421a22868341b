// FLAGS: --pto-pipeline-kernels --canonicalize

!tensor = !pto.tensor_view<?x?xf32>
!tile = !pto.tile_buf<vec, 128x256xf32>
!view = !pto.partition_tensor_view<128x256xf32>

// The buffer has no room for a second tile, but its rows can take turns.
// CHECK-LABEL: @large_copy
// CHECK: pto.alloc_tile addr = %c98304_i64 : !pto.tile_buf<vec, 32x256xf32>
// CHECK: offsets = [%c96, %c0], sizes = [%c32, %c256]
// CHECK-NOT: 128x256xf32>)
func.func @large_copy(%in: !tensor, %out: !tensor) {
  %c0 = arith.constant 0 : index
  %c128 = arith.constant 128 : index
  %c256 = arith.constant 256 : index
  %at0 = arith.constant 0 : i64
  %x = pto.alloc_tile addr = %at0 : !tile
  %from = pto.partition_view %in, offsets = [%c0, %c0], sizes = [%c128, %c256] : !tensor -> !view
  %to = pto.partition_view %out, offsets = [%c0, %c0], sizes = [%c128, %c256] : !tensor -> !view
  pto.tload ins(%from : !view) outs(%x : !tile)
  pto.tstore ins(%x : !tile) outs(%to : !view)
  return
}

!loaded = !pto.tile_buf<mat, 32x256xf32, blayout=col_major, slayout=row_major>
!transposed = !pto.tile_buf<mat, 256x32xf32, slayout=col_major>
!right = !pto.tile_buf<right, 128x32xf32, slayout=col_major>
!weights = !pto.partition_tensor_view<32x256xf32>

// The columns that are loaded are the rows that are extracted.
// CHECK-LABEL: @factor
// CHECK: pto.tload {{.*}}<mat, 32x128xf32
// CHECK: pto.textract ins(%{{[0-9]+}}, %c0, %c0 : !pto.tile_buf<mat, 128x32xf32
// CHECK: pto.textract ins(%{{[0-9]+}}, %c0, %c0 : !pto.tile_buf<mat, 128x32xf32
func.func @factor(%in: !pto.ptr<f32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c32 = arith.constant 32 : index
  %c128 = arith.constant 128 : index
  %c256 = arith.constant 256 : index
  %at0 = arith.constant 0 : i64
  %all = pto.make_tensor_view %in, shape = [%c32, %c256], strides = [%c256, %c1] : !tensor
  %from = pto.partition_view %all, offsets = [%c0, %c0], sizes = [%c32, %c256] : !tensor -> !weights
  %w = pto.alloc_tile addr = %at0 : !loaded
  pto.tload ins(%from : !weights) outs(%w : !loaded)
  %t = pto.alloc_tile addr = %at0 : !transposed
  %r = pto.alloc_tile addr = %at0 : !right
  pto.textract ins(%t, %c0, %c0 : !transposed, index, index) outs(%r : !right)
  pto.textract ins(%t, %c128, %c0 : !transposed, index, index) outs(%r : !right)
  return
}
