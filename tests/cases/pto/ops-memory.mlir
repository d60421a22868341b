// FLAGS:

module attributes {pto.target_arch = "a5"} {
  func.func @alloc_tile(%arg0: index, %arg1: index) {
    %c512_i64 = arith.constant 512 : i64
    %0 = pto.alloc_tile addr = %c512_i64 valid_row = %arg0 valid_col = %arg1 : !pto.tile_buf<vec, 8x32xf32, valid=?x?>
    return
  }
  func.func @alloc_multi_tile() {
    %0 = pto.alloc_multi_tile : !pto.multi_tile_buf<!pto.tile_buf<vec, 8x32xf32>, count=2>
    return
  }
  func.func @multi_tile_get(%arg0: !pto.multi_tile_buf<!pto.tile_buf<vec, 8x32xf32>, count=2>) {
    %c1 = arith.constant 1 : index
    %0 = pto.multi_tile_get %arg0[%c1] : !pto.multi_tile_buf<!pto.tile_buf<vec, 8x32xf32>, count=2> -> !pto.tile_buf<vec, 8x32xf32>
    return
  }
  func.func @declare_tile() {
    %0 = pto.declare_tile -> !pto.tile_buf<vec, 8x32xf32>
    return
  }
  func.func @tassign(%arg0: !pto.tile_buf<vec, 8x32xf32>) {
    %c64_i64 = arith.constant 64 : i64
    %0 = pto.tassign %arg0, %c64_i64 : !pto.tile_buf<vec, 8x32xf32> -> !pto.tile_buf<vec, 8x32xf32>
    return
  }
  func.func @subview(%arg0: !pto.tile_buf<vec, 8x32xf32>) {
    %c0 = arith.constant 0 : index
    %c8 = arith.constant 8 : index
    %0 = pto.subview %arg0[%c0, %c8] sizes [8, 16] : !pto.tile_buf<vec, 8x32xf32> -> !pto.tile_buf<vec, 8x16xf32>
    return
  }
  func.func @treshape(%arg0: !pto.tile_buf<vec, 8x32xf32>) {
    %0 = pto.treshape %arg0 : !pto.tile_buf<vec, 8x32xf32> -> !pto.tile_buf<vec, 16x16xf32>
    return
  }
  func.func @bitcast(%arg0: !pto.tile_buf<vec, 8x32xf32>) {
    %0 = pto.bitcast %arg0 : !pto.tile_buf<vec, 8x32xf32> -> !pto.tile_buf<vec, 8x32xi32>
    return
  }
  func.func @copy_tile_descriptor(%arg0: !pto.tile_buf<vec, 8x32xf32>) {
    %0 = pto.copy_tile_descriptor %arg0 : !pto.tile_buf<vec, 8x32xf32>
    return
  }
  func.func @get_validshape(%arg0: !pto.tile_buf<vec, 8x32xf32, valid=?x?>) {
    %valid_row, %valid_col = pto.get_validshape %arg0 : !pto.tile_buf<vec, 8x32xf32, valid=?x?>
    return
  }
  func.func @tile_valid_rows(%arg0: !pto.tile_buf<vec, 8x32xf32, valid=?x?>) {
    %0 = pto.tile_valid_rows %arg0 : !pto.tile_buf<vec, 8x32xf32, valid=?x?> -> index
    return
  }
  func.func @tile_valid_cols(%arg0: !pto.tile_buf<vec, 8x32xf32, valid=?x?>) {
    %0 = pto.tile_valid_cols %arg0 : !pto.tile_buf<vec, 8x32xf32, valid=?x?> -> index
    return
  }
  func.func @tile_buf_addr(%arg0: !pto.tile_buf<vec, 8x32xf32>) {
    %0 = pto.tile_buf_addr %arg0 : !pto.tile_buf<vec, 8x32xf32> -> !pto.ptr<f32, ub>
    return
  }
  func.func @make_tensor_view(%arg0: !pto.ptr<f32, gm>, %arg1: index, %arg2: index, %arg3: index) {
    %c1 = arith.constant 1 : index
    %0 = pto.make_tensor_view %arg0, shape = [%arg1, %arg2], strides = [%arg3, %c1] : !pto.tensor_view<?x?xf32>
    return
  }
  func.func @partition_view(%arg0: !pto.tensor_view<?x?xf32>, %arg1: index, %arg2: index) {
    %c8 = arith.constant 8 : index
    %c32 = arith.constant 32 : index
    %0 = pto.partition_view %arg0, offsets = [%arg1, %arg2], sizes = [%c8, %c32] : !pto.tensor_view<?x?xf32>
    return
  }
  func.func @get_tensor_view_dim(%arg0: !pto.tensor_view<?x?xf32>) {
    %c1 = arith.constant 1 : index
    %0 = pto.get_tensor_view_dim %arg0, %c1 : !pto.tensor_view<?x?xf32> -> index
    return
  }
  func.func @get_tensor_view_stride(%arg0: !pto.tensor_view<?x?xf32>) {
    %c1 = arith.constant 1 : index
    %0 = pto.get_tensor_view_stride %arg0, %c1 : !pto.tensor_view<?x?xf32> -> index
    return
  }
  func.func @tensor_view_addr(%arg0: !pto.tensor_view<?x?xf32>) {
    %0 = pto.tensor_view_addr %arg0 : !pto.tensor_view<?x?xf32> -> !pto.ptr<f32, gm>
    return
  }
  func.func @addptr(%arg0: !pto.ptr<f32, gm>, %arg1: index) {
    %0 = pto.addptr %arg0, %arg1 : <f32, gm>, index -> <f32, gm>
    return
  }
  func.func @castptr(%arg0: i64) {
    %0 = pto.castptr %arg0 : i64 -> !pto.ptr<f32, gm>
    return
  }
  func.func @load(%arg0: !pto.ptr<f32, gm>, %arg1: index) {
    %0 = pto.load %arg0[%arg1] : !pto.ptr<f32, gm>, index -> f32
    return
  }
  func.func @store(%arg0: !pto.ptr<f32, gm>, %arg1: index, %arg2: f32) {
    pto.store %arg2, %arg0[%arg1] : !pto.ptr<f32, gm>, index, f32
    return
  }
  func.func @declare_global() {
    %0 = pto.declare_global -> !pto.tensor_view<8x32xf32>
    return
  }
  func.func @declare_local_array() {
    %0 = pto.declare_local_array -> !pto.local_array<6xf32>
    return
  }
  func.func @local_array_get(%arg0: !pto.local_array<6xf32>, %arg1: index) {
    %0 = pto.local_array_get %arg0[%arg1] : !pto.local_array<6xf32> -> f32
    return
  }
  func.func @local_array_set(%arg0: !pto.local_array<6xf32>, %arg1: index, %arg2: f32) {
    pto.local_array_set %arg0[%arg1], %arg2 : !pto.local_array<6xf32>, f32
    return
  }
  func.func @declare_struct() {
    %0 = pto.declare_struct -> !pto.struct<i32, f32>
    return
  }
  func.func @struct_get(%arg0: !pto.struct<i32, f32>) {
    %0 = pto.struct_get %arg0 [1] : !pto.struct<i32, f32> -> f32
    return
  }
  func.func @struct_set(%arg0: !pto.struct<i32, f32>, %arg1: f32) {
    pto.struct_set %arg0 [1], %arg1 : !pto.struct<i32, f32>, f32
    return
  }
  func.func @declare_eventid_array() {
    %0 = pto.declare_eventid_array -> !pto.eventid_array<2>
    return
  }
  func.func @eventid_array_get(%arg0: !pto.eventid_array<2>, %arg1: index) {
    %0 = pto.eventid_array_get %arg0[%arg1] : !pto.eventid_array<2>
    return
  }
  func.func @eventid_array_set(%arg0: !pto.eventid_array<2>, %arg1: index, %arg2: index) {
    pto.eventid_array_set %arg0[%arg1], %arg2 : !pto.eventid_array<2>
    return
  }
}
