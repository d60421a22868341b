// FLAGS: --split-input-file --verify-diagnostics --pto-legalize-for-device

!part = !pto.partition_tensor_view<16x8xf32>
!t = !pto.tile_buf<vec, 16x8xf32>
func.func @padded_columns_into_rows(%p: !pto.ptr<f32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %c16 = arith.constant 16 : index
  %c64 = arith.constant 64 : index
  %t = pto.alloc_tile : !t
  %view = pto.make_tensor_view %p, shape = [%c16, %c8], strides = [%c1, %c64] : !pto.tensor_view<?x?xf32>
  %part = pto.partition_view %view, offsets = [%c0, %c0], sizes = [%c16, %c8] : !pto.tensor_view<?x?xf32> -> !part
  // expected-error @+1 {{the elements of a row are 64 apart}}
  pto.tload ins(%part : !part) outs(%t : !t)
  return
}

// -----

!part = !pto.partition_tensor_view<16x1xf32>
!t = !pto.tile_buf<vec, 16x1xf32, blayout=col_major>
func.func @column_into_strided_view(%p: !pto.ptr<f32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c16 = arith.constant 16 : index
  %c64 = arith.constant 64 : index
  %t = pto.alloc_tile : !t
  %view = pto.make_tensor_view %p, shape = [%c16, %c1], strides = [%c64, %c1] : !pto.tensor_view<?x?xf32>
  %part = pto.partition_view %view, offsets = [%c0, %c0], sizes = [%c16, %c1] : !pto.tensor_view<?x?xf32> -> !part
  // expected-error @+1 {{the elements of a column are 64 apart}}
  pto.tstore ins(%t : !t) outs(%part : !part)
  return
}

// -----

!part = !pto.partition_tensor_view<8x20xf32>
!t = !pto.tile_buf<vec, 8x32xf32>
module attributes {pto.target_arch = "a5"} {
func.func @narrow_view(%p: !pto.ptr<f32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %c20 = arith.constant 20 : index
  %c64 = arith.constant 64 : index
  %t = pto.alloc_tile : !t
  %view = pto.make_tensor_view %p, shape = [%c8, %c20], strides = [%c64, %c1] : !pto.tensor_view<?x?xf32>
  %part = pto.partition_view %view, offsets = [%c0, %c0], sizes = [%c8, %c20] : !pto.tensor_view<?x?xf32> -> !part
  // expected-error @+1 {{has a view of 20 columns, but the device would move all 32 valid columns}}
  pto.tload ins(%part : !part) outs(%t : !t)
  return
}
}

// -----

!part = !pto.partition_tensor_view<16x16xf16>
!t = !pto.tile_buf<mat, 16x16xf16, blayout=col_major, slayout=row_major>
func.func @long_stride_into_mat(%p: !pto.ptr<f16>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c16 = arith.constant 16 : index
  %c70000 = arith.constant 70000 : index
  %t = pto.alloc_tile : !t
  %view = pto.make_tensor_view %p, shape = [%c16, %c16], strides = [%c70000, %c1] : !pto.tensor_view<?x?xf16>
  %part = pto.partition_view %view, offsets = [%c0, %c0], sizes = [%c16, %c16] : !pto.tensor_view<?x?xf16> -> !part
  // expected-error @+1 {{rows are 70000 apart, which the device would cut to 16 bits on a3}}
  pto.tload ins(%part : !part) outs(%t : !t)
  return
}

// -----

!part = !pto.partition_tensor_view<16x16xf16>
!t = !pto.tile_buf<mat, 16x16xf16, blayout=col_major, slayout=row_major>
// CHECK-LABEL: @long_stride_on_a5
// CHECK: pto.tload
module attributes {pto.target_arch = "a5"} {
func.func @long_stride_on_a5(%p: !pto.ptr<f16>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c16 = arith.constant 16 : index
  %c70000 = arith.constant 70000 : index
  %t = pto.alloc_tile : !t
  %view = pto.make_tensor_view %p, shape = [%c16, %c16], strides = [%c70000, %c1] : !pto.tensor_view<?x?xf16>
  %part = pto.partition_view %view, offsets = [%c0, %c0], sizes = [%c16, %c16] : !pto.tensor_view<?x?xf16> -> !part
  pto.tload ins(%part : !part) outs(%t : !t)
  return
}
}

// -----

!part = !pto.partition_tensor_view<2x20xf32>
!t = !pto.tile_buf<mat, 2x32xf32, valid=2x20>
func.func @part_of_a_block_into_mat(%p: !pto.ptr<f32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c20 = arith.constant 20 : index
  %t = pto.alloc_tile : !t
  %view = pto.make_tensor_view %p, shape = [%c2, %c20], strides = [%c20, %c1] : !pto.tensor_view<?x?xf32>
  %part = pto.partition_view %view, offsets = [%c0, %c0], sizes = [%c2, %c20] : !pto.tensor_view<?x?xf32> -> !part
  // expected-error @+1 {{moves rows of 80 bytes}}
  pto.tload ins(%part : !part) outs(%t : !t)
  return
}

// -----

!part = !pto.partition_tensor_view<16x16xf32>
!t = !pto.tile_buf<acc, 16x16xi32, blayout=col_major, slayout=row_major, fractal=1024>
func.func @integer_sums_as_floats(%p: !pto.ptr<f32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c16 = arith.constant 16 : index
  %t = pto.alloc_tile : !t
  %view = pto.make_tensor_view %p, shape = [%c16, %c16], strides = [%c16, %c1] : !pto.tensor_view<?x?xf32>
  %part = pto.partition_view %view, offsets = [%c0, %c0], sizes = [%c16, %c16] : !pto.tensor_view<?x?xf32> -> !part
  // expected-error @+1 {{stores i32 as f32 without a scale}}
  pto.tstore ins(%t : !t) outs(%part : !part)
  return
}

// -----

!part = !pto.partition_tensor_view<8x8xf32>
!t = !pto.tile_buf<vec, 8x8xf32>
func.func @padding(%p: !pto.ptr<f32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %t = pto.alloc_tile : !t
  %view = pto.make_tensor_view %p, shape = [%c8, %c8], strides = [%c8, %c1] : !pto.tensor_view<?x?xf32>
  %part = pto.partition_view %view, offsets = [%c0, %c0], sizes = [%c8, %c8] : !pto.tensor_view<?x?xf32> -> !part
  // expected-error @+1 {{asks for padding, which the device would leave out}}
  pto.tload ins(%part : !part) outs(%t : !t) left_padding_num = %c1 : index
  return
}

// -----

!part = !pto.partition_tensor_view<8x20xf32>
!all = !pto.tile_buf<vec, 8x64xf32>
!t = !pto.tile_buf<vec, 8x20xf32>
func.func @rest_of_a_block(%p: !pto.ptr<f32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %c20 = arith.constant 20 : index
  %all = pto.alloc_tile : !all
  %view = pto.make_tensor_view %p, shape = [%c8, %c20], strides = [%c20, %c1] : !pto.tensor_view<?x?xf32>
  %part = pto.partition_view %view, offsets = [%c0, %c0], sizes = [%c8, %c20] : !pto.tensor_view<?x?xf32> -> !part
  %t = pto.subview %all[%c0, %c0] sizes [8, 20] : !all -> !t
  // expected-error @+1 {{has a window of 20 elements in a line as 'dst', but the device would write 24}}
  pto.tload ins(%part : !part) outs(%t : !t)
  return
}

// -----

!part = !pto.partition_tensor_view<16x16xf32>
!t = !pto.tile_buf<mat, 16x16xf32>
func.func @prefetch_into_mat(%p: !pto.ptr<f32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c16 = arith.constant 16 : index
  %t = pto.alloc_tile : !t
  %view = pto.make_tensor_view %p, shape = [%c16, %c16], strides = [%c16, %c1] : !pto.tensor_view<?x?xf32>
  %part = pto.partition_view %view, offsets = [%c0, %c0], sizes = [%c16, %c16] : !pto.tensor_view<?x?xf32> -> !part
  // expected-error @+1 {{would write to that address of vec}}
  pto.tprefetch ins(%part : !part) outs(%t : !t)
  return
}

// -----

!part = !pto.partition_tensor_view<8x8xf32>
!t = !pto.tile_buf<vec, 8x8xf32>
!at = !pto.tile_buf<vec, 8x8xi32>
// The library's default is rows.
// CHECK-LABEL: @scatter_of_elements
// CHECK: pto.mscatter {{.*}}coalesce elem
func.func @scatter_of_elements(%p: !pto.ptr<f32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %t = pto.alloc_tile : !t
  %at = pto.alloc_tile : !at
  %view = pto.make_tensor_view %p, shape = [%c8, %c8], strides = [%c8, %c1] : !pto.tensor_view<?x?xf32>
  %part = pto.partition_view %view, offsets = [%c0, %c0], sizes = [%c8, %c8] : !pto.tensor_view<?x?xf32> -> !part
  pto.mscatter ins(%t, %at : !t, !at) outs(%part : !part)
  return
}

// -----

!part = !pto.partition_tensor_view<8x8xf32>
!t = !pto.tile_buf<vec, 8x8xf32>
!at = !pto.tile_buf<vec, 8x8xi32>
func.func @sum_of_elements(%p: !pto.ptr<f32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %t = pto.alloc_tile : !t
  %at = pto.alloc_tile : !at
  %view = pto.make_tensor_view %p, shape = [%c8, %c8], strides = [%c8, %c1] : !pto.tensor_view<?x?xf32>
  %part = pto.partition_view %view, offsets = [%c0, %c0], sizes = [%c8, %c8] : !pto.tensor_view<?x?xf32> -> !part
  // expected-error @+1 {{which the device would not do atomically}}
  pto.mscatter ins(%t, %at : !t, !at) outs(%part : !part) {coalesce = #pto<coalesce elem>, scatterAtomicOp = #pto<scatter_atomic_op add>}
  return
}

// -----

!part = !pto.partition_tensor_view<64x8xf32>
!t = !pto.tile_buf<vec, 8x8xf32>
!at = !pto.tile_buf<vec, 8x1xi32, blayout=col_major>
// CHECK-LABEL: @column_of_indices
// CHECK: [[ROW:%[0-9]+]] = pto.treshape {{.*}} -> !pto.tile_buf<vec, 1x8xi32>
// CHECK: pto.mgather ins({{.*}}, [[ROW]] :
func.func @column_of_indices(%p: !pto.ptr<f32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %c64 = arith.constant 64 : index
  %t = pto.alloc_tile : !t
  %at = pto.alloc_tile : !at
  %view = pto.make_tensor_view %p, shape = [%c64, %c8], strides = [%c8, %c1] : !pto.tensor_view<?x?xf32>
  %part = pto.partition_view %view, offsets = [%c0, %c0], sizes = [%c64, %c8] : !pto.tensor_view<?x?xf32> -> !part
  pto.mgather ins(%part, %at : !part, !at) outs(%t : !t) {coalesce = #pto<coalesce row>}
  return
}

// -----

!part = !pto.partition_tensor_view<64x8xf32>
!t = !pto.tile_buf<vec, 8x8xf32>
!at = !pto.tile_buf<vec, 1x8xi32>
module attributes {pto.target_arch = "a5"} {
func.func @wide_table(%p: !pto.ptr<f32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %c32 = arith.constant 32 : index
  %c64 = arith.constant 64 : index
  %t = pto.alloc_tile : !t
  %at = pto.alloc_tile : !at
  %view = pto.make_tensor_view %p, shape = [%c64, %c8], strides = [%c32, %c1] : !pto.tensor_view<?x?xf32>
  %part = pto.partition_view %view, offsets = [%c0, %c0], sizes = [%c64, %c8] : !pto.tensor_view<?x?xf32> -> !part
  // expected-error @+1 {{rows of 'mem' that are 32 apart, but the device would take them to be 8 apart}}
  pto.mgather ins(%part, %at : !part, !at) outs(%t : !t) {coalesce = #pto<coalesce row>}
  return
}
}

// -----

!mem = !pto.partition_tensor_view<64x16xf16>
!at = !pto.partition_tensor_view<16x16xi32>
!tmp = !pto.partition_tensor_view<8x16xf16>
!t = !pto.tile_buf<mat, 16x16xf16, blayout=col_major, slayout=row_major>
func.func @small_scratch(%mem: !mem, %at: !at, %tmp: !tmp) {
  %t = pto.alloc_tile : !t
  // expected-error @+1 {{'scratch' has 128 elements, but must have at least 256}}
  pto.mgather ins(%mem, %at, %tmp : !mem, !at, !tmp) outs(%t : !t) {coalesce = #pto<coalesce elem>}
  return
}

// -----

!part = !pto.partition_tensor_view<12x64xf32>
!t = !pto.tile_buf<vec, 8x64xf32>
// Only a dynamic piece can be shortened at the end.
// CHECK-LABEL: @ragged_pieces
// CHECK: [[PIECE:%[0-9]+]] = pto.treshape {{.*}} -> !pto.tile_buf<vec, 8x64xf32, valid=?x?>
// CHECK: pto.comm.tput({{.*}} buf([[PIECE]])
func.func @ragged_pieces(%to: !part, %from: !part) {
  %t = pto.alloc_tile : !t
  pto.comm.tput(%to, %from, buf(%t) : !part, !part, !t)
  return
}

// -----

!part = !pto.partition_tensor_view<1x30xf32>
!t = !pto.tile_buf<mat, 1x32xf32, valid=1x30>
// A tile of one row need not fill its last block.
// CHECK-LABEL: @short_bias
// CHECK: pto.tload
func.func @short_bias(%part: !part) {
  %t = pto.alloc_tile : !t
  pto.tload ins(%part : !part) outs(%t : !t)
  return
}
