// FLAGS: --split-input-file --verify-diagnostics

module attributes {pto.target_arch = "a5"} {
  func.func @alloc_tile(%a0: !pto.f4E2M1x2, %a1: index, %a2: index) {
    // expected-error @+1 {{'pto.alloc_tile' op operand 'addr' has type '!pto.f4E2M1x2', but must be i64}}
    %r = "pto.alloc_tile"(%a0, %a1, %a2) {operandSegmentSizes = array<i32: 1, 1, 1>} : (!pto.f4E2M1x2, index, index) -> (!pto.tile_buf<vec, 8x32xf32, valid=?x?>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @alloc_multi_tile() {
    // expected-error @+1 {{'pto.alloc_multi_tile' op result 'result' has type 'f32', but must be a multi_tile_buf}}
    %r = "pto.alloc_multi_tile"() {operandSegmentSizes = array<i32: 0, 0, 0>} : () -> (f32)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @multi_tile_get(%arg0: !pto.multi_tile_buf<!pto.tile_buf<vec, 8x32xf32>, count=2>) {
    %c8 = arith.constant 8 : index
    // expected-error @+1 {{'pto.multi_tile_get' op 'slot' is 8, but must be at most 1 on a5}}
    %0 = pto.multi_tile_get %arg0[%c8] : !pto.multi_tile_buf<!pto.tile_buf<vec, 8x32xf32>, count=2> -> !pto.tile_buf<vec, 8x32xf32>
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @declare_tile() {
    // expected-error @+1 {{'pto.declare_tile' op result 'tile' has type 'f32', but must be a tile_buf or a conv_tile_buf}}
    %r = "pto.declare_tile"() : () -> (f32)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tassign(%arg0: !pto.tile_buf<vec, 8x32xf32>) {
    %c64_i64 = arith.constant 64 : i64
    // expected-error @+1 {{'pto.tassign' op result 'result' has type '!pto.tile_buf<vec, 8x32xf32, valid=1x32>', but 'tile' of type '!pto.tile_buf<vec, 8x32xf32>' calls for '!pto.tile_buf<vec, 8x32xf32>'}}
    %0 = pto.tassign %arg0, %c64_i64 : !pto.tile_buf<vec, 8x32xf32> -> !pto.tile_buf<vec, 8x32xf32, valid=1x32>
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @subview(%arg0: !pto.tile_buf<vec, 16x32xf32>) {
    %c0 = arith.constant 0 : index
    %c8 = arith.constant 8 : index
    // expected-error @+1 {{'pto.subview' op 'result' has 16 rows, but must have 8 (given 'sizes') on a5}}
    %0 = pto.subview %arg0[%c0, %c8] sizes [8, 16] : !pto.tile_buf<vec, 16x32xf32> -> !pto.tile_buf<vec, 16x16xf32, valid=8x16>
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @treshape(%arg0: !pto.tile_buf<vec, 8x32xf32>) {
    // expected-error @+1 {{'pto.treshape' op 'result' is in bias, but must be in vec on a5}}
    %0 = pto.treshape %arg0 : !pto.tile_buf<vec, 8x32xf32> -> !pto.tile_buf<bias, 16x16xf32>
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @bitcast(%arg0: !pto.tile_buf<vec, 8x32x!pto.f4E1M2x2>) {
    // expected-error @+1 {{'pto.bitcast' op 'result' has 4 bytes in an element, but must have at most 1 (given the bytes in an element of 'src') on a5}}
    %0 = pto.bitcast %arg0 : !pto.tile_buf<vec, 8x32x!pto.f4E1M2x2> -> !pto.tile_buf<vec, 8x32xi32>
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @copy_tile_descriptor(%a0: !pto.tile_buf<vec, 8x32xf32, valid=1x32>) {
    // expected-error @+1 {{'pto.copy_tile_descriptor' op result 'result' has type '!pto.tile_buf<vec, 8x32xf32>', but 'source' of type '!pto.tile_buf<vec, 8x32xf32, valid=1x32>' calls for '!pto.tile_buf<vec, 8x32xf32, valid=1x32>'}}
    %r = "pto.copy_tile_descriptor"(%a0) : (!pto.tile_buf<vec, 8x32xf32, valid=1x32>) -> (!pto.tile_buf<vec, 8x32xf32>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @get_validshape(%a0: !pto.tile_buf<vec, 8x32xf32, valid=?x?>) {
    // expected-error @+1 {{'pto.get_validshape' op result 'valid_row' has type 'vector<2xi32>', but must be index}}
    %r:2 = "pto.get_validshape"(%a0) : (!pto.tile_buf<vec, 8x32xf32, valid=?x?>) -> (vector<2xi32>, vector<2xi32>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tile_valid_rows(%arg0: !pto.tile_buf<vec, 8x32xf32, valid=?x?>) {
    // expected-error @+1 {{'pto.tile_valid_rows' op result 'result' has type 'vector<2xi32>', but must be index}}
    %0 = pto.tile_valid_rows %arg0 : !pto.tile_buf<vec, 8x32xf32, valid=?x?> -> vector<2xi32>
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tile_valid_cols(%arg0: !pto.tile_buf<vec, 8x32xf32, valid=?x?>) {
    // expected-error @+1 {{'pto.tile_valid_cols' op result 'result' has type 'i32', but must be index}}
    %0 = pto.tile_valid_cols %arg0 : !pto.tile_buf<vec, 8x32xf32, valid=?x?> -> i32
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tile_buf_addr(%arg0: !pto.tile_buf<vec, 8x32xf32>) {
    // expected-error @+1 {{'pto.tile_buf_addr' op 'dst' has type '!pto.ptr<f32, l1>', but must be a pointer into vec, or a memref of rank 2 there on a5}}
    %0 = pto.tile_buf_addr %arg0 : !pto.tile_buf<vec, 8x32xf32> -> !pto.ptr<f32, l1>
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @make_tensor_view(%arg0: !pto.ptr<f32, gm>, %arg1: index, %arg2: index, %arg3: index) {
    %c1 = arith.constant 1 : index
    // expected-error @+1 {{'pto.make_tensor_view' op 'result' holds f32, but must hold !pto.f8E8M0 on a5}}
    %0 = pto.make_tensor_view %arg0, shape = [%arg1, %arg2], strides = [%arg3, %c1] {layout = #pto.layout<mx_a_dn>} : !pto.tensor_view<?x?xf32>
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @partition_view(%arg0: !pto.tensor_view<?x?xf32>, %arg1: index, %arg2: index) {
    %c1000 = arith.constant 1000 : index
    %c32 = arith.constant 32 : index
    // expected-error @+1 {{'pto.partition_view' op 'result' has 8 elements in a dimension, but must have 1000 (given 'sizes') on a5}}
    %0 = pto.partition_view %arg0, offsets = [%arg1, %arg2], sizes = [%c1000, %c32] : !pto.tensor_view<?x?xf32> -> !pto.partition_tensor_view<8x32xf32>
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @get_tensor_view_dim(%arg0: !pto.tensor_view<?x?xf32>) {
    %c1 = arith.constant 1 : index
    // expected-error @+1 {{'pto.get_tensor_view_dim' op result 'result' has type 'i1', but must be index}}
    %0 = pto.get_tensor_view_dim %arg0, %c1 : !pto.tensor_view<?x?xf32> -> i1
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @get_tensor_view_stride(%arg0: !pto.tensor_view<?x?xf32>) {
    %c1 = arith.constant 1 : index
    // expected-error @+1 {{'pto.get_tensor_view_stride' op result 'result' has type 'i32', but must be index}}
    %0 = pto.get_tensor_view_stride %arg0, %c1 : !pto.tensor_view<?x?xf32> -> i32
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tensor_view_addr(%arg0: !pto.tensor_view<?x?xf32>) {
    // expected-error @+1 {{'pto.tensor_view_addr' op 'dst' holds i16, but must hold f32 like 'src' on a5}}
    %0 = pto.tensor_view_addr %arg0 : !pto.tensor_view<?x?xf32> -> !pto.ptr<i16, gm>
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @addptr(%arg0: !pto.ptr<f32, l1>, %arg1: index) {
    // expected-error @+1 {{'pto.addptr' op result 'result' has type '!pto.ptr<f32, gm>', but 'ptr' of type '!pto.ptr<f32, l1>' calls for '!pto.ptr<f32, l1>'}}
    %0 = pto.addptr %arg0, %arg1 : <f32, l1>, index -> <f32, gm>
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @castptr(%arg0: bf16) {
    // expected-error @+1 {{'pto.castptr' op casts 'bf16' to '!pto.ptr<f32, gm>', but takes a pointer and an i64, or two pointers into one memory on a5}}
    %0 = pto.castptr %arg0 : bf16 -> !pto.ptr<f32, gm>
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @load(%arg0: !pto.ptr<si8, gm>, %arg1: index) {
    // expected-error @+1 {{'pto.load' op result 'value' has type 'f32', but 'ptr' of type '!pto.ptr<si8, gm>' calls for 'si8'}}
    %0 = pto.load %arg0[%arg1] : !pto.ptr<si8, gm>, index -> f32
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @store(%arg0: !pto.ptr<f32, gm>, %arg1: index, %arg2: i1) {
    // expected-error @+1 {{'pto.store' op operand 'value' has type 'i1', but 'ptr' of type '!pto.ptr<f32, gm>' calls for 'f32'}}
    pto.store %arg2, %arg0[%arg1] : !pto.ptr<f32, gm>, index, i1
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @declare_global() {
    // expected-error @+1 {{'pto.declare_global' op result 'entry' has type 'f32', but must be a tensor_view}}
    %r = "pto.declare_global"() : () -> (f32)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @declare_local_array() {
    // expected-error @+1 {{'pto.declare_local_array' op result 'array' has type 'f32', but must be a local_array}}
    %r = "pto.declare_local_array"() : () -> (f32)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @local_array_get(%arg0: !pto.local_array<6xf32>, %arg1: index) {
    // expected-error @+1 {{'pto.local_array_get' op result 'result' has type 'vector<4xi16>', but must be an integer or a float}}
    %0 = pto.local_array_get %arg0[%arg1] : !pto.local_array<6xf32> -> vector<4xi16>
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @local_array_set(%arg0: !pto.local_array<6xf32>, %arg1: index, %arg2: si32) {
    // expected-error @+1 {{'pto.local_array_set' op operand 'value' has type 'si32', but 'array' of type '!pto.local_array<6xf32>' calls for 'f32'}}
    pto.local_array_set %arg0[%arg1], %arg2 : !pto.local_array<6xf32>, si32
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @declare_struct() {
    // expected-error @+1 {{'pto.declare_struct' op result 's' has type 'f32', but must be a struct}}
    %r = "pto.declare_struct"() : () -> (f32)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @struct_get(%arg0: !pto.struct<i32, f32>) {
    // expected-error @+1 {{'pto.struct_get' op has a value of type 'i32', but the field has type 'f32'}}
    %0 = pto.struct_get %arg0 [1] : !pto.struct<i32, f32> -> i32
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @struct_set(%arg0: !pto.struct<i32, f32>, %arg1: !pto.f4E1M2x2) {
    // expected-error @+1 {{'pto.struct_set' op has a value of type '!pto.f4E1M2x2', but the field has type 'f32'}}
    pto.struct_set %arg0 [1], %arg1 : !pto.struct<i32, f32>, !pto.f4E1M2x2
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @declare_eventid_array() {
    // expected-error @+1 {{'pto.declare_eventid_array' op result 'array' has type 'f32', but must be an eventid_array}}
    %r = "pto.declare_eventid_array"() : () -> (f32)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @eventid_array_get(%a0: !pto.eventid_array<2>, %a1: index) {
    // expected-error @+1 {{'pto.eventid_array_get' op result 'result' has type 'i32', but must be index}}
    %r = "pto.eventid_array_get"(%a0, %a1) : (!pto.eventid_array<2>, index) -> (i32)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @eventid_array_set(%a0: f32, %a1: index, %a2: index) {
    // expected-error @+1 {{'pto.eventid_array_set' op operand 'array' has type 'f32', but must be an eventid_array}}
    "pto.eventid_array_set"(%a0, %a1, %a2) : (f32, index, index) -> ()
    return
  }
}
