// FLAGS: --split-input-file

module attributes {pto.target_arch = "a5"} {
  func.func @alloc_tile(%a0: !pto.f4E2M1x2, %a1: index, %a2: index) {
    %r = "pto.alloc_tile"(%a0, %a1, %a2) {operandSegmentSizes = array<i32: 1, 1, 1>} : (!pto.f4E2M1x2, index, index) -> (!pto.tile_buf<vec, 8x32xf32, valid=?x?>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @alloc_multi_tile() {
    %r = "pto.alloc_multi_tile"() {operandSegmentSizes = array<i32: 0, 0, 0>} : () -> (f32)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @multi_tile_get(%arg0: !pto.multi_tile_buf<!pto.tile_buf<vec, 8x32xf32>, count=2>) {
    %c8 = arith.constant 8 : index
    %0 = pto.multi_tile_get %arg0[%c8] : !pto.multi_tile_buf<!pto.tile_buf<vec, 8x32xf32>, count=2> -> !pto.tile_buf<vec, 8x32xf32>
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @declare_tile() {
    %r = "pto.declare_tile"() : () -> (f32)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tassign(%arg0: !pto.tile_buf<vec, 8x32xf32>) {
    %c64_i64 = arith.constant 64 : i64
    %0 = pto.tassign %arg0, %c64_i64 : !pto.tile_buf<vec, 8x32xf32> -> !pto.tile_buf<vec, 8x32xf32, valid=1x32>
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @subview(%arg0: !pto.tile_buf<vec, 16x32xf32>) {
    %c0 = arith.constant 0 : index
    %c8 = arith.constant 8 : index
    %0 = pto.subview %arg0[%c0, %c8] sizes [8, 16] : !pto.tile_buf<vec, 16x32xf32> -> !pto.tile_buf<vec, 16x16xf32, valid=8x16>
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @treshape(%arg0: !pto.tile_buf<vec, 8x32xf32>) {
    %0 = pto.treshape %arg0 : !pto.tile_buf<vec, 8x32xf32> -> !pto.tile_buf<bias, 16x16xf32>
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @bitcast(%arg0: !pto.tile_buf<vec, 8x32x!pto.f4E1M2x2>) {
    %0 = pto.bitcast %arg0 : !pto.tile_buf<vec, 8x32x!pto.f4E1M2x2> -> !pto.tile_buf<vec, 8x32xi32>
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @copy_tile_descriptor(%a0: !pto.tile_buf<vec, 8x32xf32, valid=1x32>) {
    %r = "pto.copy_tile_descriptor"(%a0) : (!pto.tile_buf<vec, 8x32xf32, valid=1x32>) -> (!pto.tile_buf<vec, 8x32xf32>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @get_validshape(%a0: !pto.tile_buf<vec, 8x32xf32, valid=?x?>) {
    %r:2 = "pto.get_validshape"(%a0) : (!pto.tile_buf<vec, 8x32xf32, valid=?x?>) -> (vector<2xi32>, vector<2xi32>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tile_valid_rows(%arg0: !pto.tile_buf<vec, 8x32xf32, valid=?x?>) {
    %0 = pto.tile_valid_rows %arg0 : !pto.tile_buf<vec, 8x32xf32, valid=?x?> -> vector<2xi32>
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tile_valid_cols(%arg0: !pto.tile_buf<vec, 8x32xf32, valid=?x?>) {
    %0 = pto.tile_valid_cols %arg0 : !pto.tile_buf<vec, 8x32xf32, valid=?x?> -> i32
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tile_buf_addr(%arg0: !pto.tile_buf<vec, 8x32xf32>) {
    %0 = pto.tile_buf_addr %arg0 : !pto.tile_buf<vec, 8x32xf32> -> !pto.ptr<f32, l1>
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @make_tensor_view(%arg0: !pto.ptr<f32, gm>, %arg1: index, %arg2: index, %arg3: index) {
    %c1 = arith.constant 1 : index
    %0 = pto.make_tensor_view %arg0, shape = [%arg1, %arg2], strides = [%arg3, %c1] {layout = #pto.layout<mx_a_dn>} : !pto.tensor_view<?x?xf32>
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @partition_view(%arg0: !pto.tensor_view<?x?xf32>, %arg1: index, %arg2: index) {
    %c1000 = arith.constant 1000 : index
    %c32 = arith.constant 32 : index
    %0 = pto.partition_view %arg0, offsets = [%arg1, %arg2], sizes = [%c1000, %c32] : !pto.tensor_view<?x?xf32> -> !pto.partition_tensor_view<8x32xf32>
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @get_tensor_view_dim(%arg0: !pto.tensor_view<?x?xf32>) {
    %c1 = arith.constant 1 : index
    %0 = pto.get_tensor_view_dim %arg0, %c1 : !pto.tensor_view<?x?xf32> -> i1
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @get_tensor_view_stride(%arg0: !pto.tensor_view<?x?xf32>) {
    %c1 = arith.constant 1 : index
    %0 = pto.get_tensor_view_stride %arg0, %c1 : !pto.tensor_view<?x?xf32> -> i32
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tensor_view_addr(%arg0: !pto.tensor_view<?x?xf32>) {
    %0 = pto.tensor_view_addr %arg0 : !pto.tensor_view<?x?xf32> -> !pto.ptr<i16, gm>
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @addptr(%arg0: !pto.ptr<f32, l1>, %arg1: index) {
    %0 = pto.addptr %arg0, %arg1 : <f32, l1>, index -> <f32, gm>
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @castptr(%arg0: bf16) {
    %0 = pto.castptr %arg0 : bf16 -> !pto.ptr<f32, gm>
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @load(%arg0: !pto.ptr<si8, gm>, %arg1: index) {
    %0 = pto.load %arg0[%arg1] : !pto.ptr<si8, gm>, index -> f32
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @store(%arg0: !pto.ptr<f32, gm>, %arg1: index, %arg2: i1) {
    pto.store %arg2, %arg0[%arg1] : !pto.ptr<f32, gm>, index, i1
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @declare_global() {
    %r = "pto.declare_global"() : () -> (f32)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @declare_local_array() {
    %r = "pto.declare_local_array"() : () -> (f32)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @local_array_get(%arg0: !pto.local_array<6xf32>, %arg1: index) {
    %0 = pto.local_array_get %arg0[%arg1] : !pto.local_array<6xf32> -> vector<4xi16>
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @local_array_set(%arg0: !pto.local_array<6xf32>, %arg1: index, %arg2: si32) {
    pto.local_array_set %arg0[%arg1], %arg2 : !pto.local_array<6xf32>, si32
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @declare_struct() {
    %r = "pto.declare_struct"() : () -> (f32)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @struct_get(%arg0: !pto.struct<i32, f32>) {
    %0 = pto.struct_get %arg0 [1] : !pto.struct<i32, f32> -> i32
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @struct_set(%arg0: !pto.struct<i32, f32>, %arg1: !pto.f4E1M2x2) {
    pto.struct_set %arg0 [1], %arg1 : !pto.struct<i32, f32>, !pto.f4E1M2x2
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @declare_eventid_array() {
    %r = "pto.declare_eventid_array"() : () -> (f32)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @eventid_array_get(%a0: !pto.eventid_array<2>, %a1: index) {
    %r = "pto.eventid_array_get"(%a0, %a1) : (!pto.eventid_array<2>, index) -> (i32)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @eventid_array_set(%a0: f32, %a1: index, %a2: index) {
    "pto.eventid_array_set"(%a0, %a1, %a2) : (f32, index, index) -> ()
    return
  }
}
