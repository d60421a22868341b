// FLAGS: --split-input-file --verify-diagnostics

module attributes {pto.target_arch = "a5"} {
  func.func @get_block_idx() {
    // expected-error @+1 {{'pto.get_block_idx' op result 'result' has type 'vector<2xi32>', but must be i64}}
    %r = "pto.get_block_idx"() : () -> (vector<2xi32>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @get_block_num() {
    // expected-error @+1 {{'pto.get_block_num' op result 'result' has type 'f8E4M3', but must be i64}}
    %r = "pto.get_block_num"() : () -> (f8E4M3)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @get_subblock_idx() {
    // expected-error @+1 {{'pto.get_subblock_idx' op result 'result' has type 'index', but must be i64}}
    %r = "pto.get_subblock_idx"() : () -> (index)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @get_subblock_num() {
    // expected-error @+1 {{'pto.get_subblock_num' op result 'result' has type 'vector<4xi16>', but must be i64}}
    %r = "pto.get_subblock_num"() : () -> (vector<4xi16>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @get_l2_cache_offset() {
    // expected-error @+1 {{'pto.get_l2_cache_offset' op result 'result' has type 'vector<2xf16>', but must be i64}}
    %r = "pto.get_l2_cache_offset"() : () -> (vector<2xf16>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @assert(%arg0: f32) {
    // expected-error @+1 {{'pto.assert' op operand 'condition' has type 'f32', but must be i1}}
    pto.assert %arg0 {message = "in range"} : f32
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @trap() {
    // expected-error @+1 {{'pto.trap' op has 3 results, but needs 0}}
    %0:3 = "pto.trap"() : () -> (i1, i1, i1)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @print(%arg0: vector<4xi16>) {
    // expected-error @+1 {{'pto.print' op operand 'scalar' has type 'vector<4xi16>', but must be an integer or a float}}
    pto.print ins("%f", %arg0 : vector<4xi16>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tprint(%arg0: !pto.tile_buf<scaling, 8x32xf32>) {
    // expected-error @+1 {{'pto.tprint' op 'src' is in scaling, but must be in vec on a5}}
    pto.tprint ins(%arg0 : !pto.tile_buf<scaling, 8x32xf32>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @set_flag() {
    // expected-error @+1 {{'pto.set_flag' op needs attribute 'event_id', one of 'EVENT_ID0' 'EVENT_ID1' 'EVENT_ID2' 'EVENT_ID3' 'EVENT_ID4' 'EVENT_ID5' 'EVENT_ID6' 'EVENT_ID7'}}
    "pto.set_flag"() {dst_pipe = #pto.pipe<PIPE_V>, src_pipe = #pto.pipe<PIPE_MTE2>} : () -> ()
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @wait_flag() {
    // expected-error @+1 {{'pto.wait_flag' op needs attribute 'src_pipe', one of 'PIPE_S' 'PIPE_V' 'PIPE_M' 'PIPE_MTE1' 'PIPE_MTE2' 'PIPE_MTE3' 'PIPE_ALL' 'PIPE_MTE4' 'PIPE_MTE5' 'PIPE_V2' 'PIPE_FIX' 'VIRTUAL_PIPE_MTE2_L1A' 'VIRTUAL_PIPE_MTE2_L1B' 'PIPE_NUM' 'PIPE_UNASSIGNED'}}
    "pto.wait_flag"() {dst_pipe = #pto.pipe<PIPE_V>, event_id = #pto.event<EVENT_ID1>} : () -> ()
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @set_flag_dyn(%a0: index) {
    // expected-error @+1 {{'pto.set_flag_dyn' op needs attribute 'src_pipe', one of 'PIPE_S' 'PIPE_V' 'PIPE_M' 'PIPE_MTE1' 'PIPE_MTE2' 'PIPE_MTE3' 'PIPE_ALL' 'PIPE_MTE4' 'PIPE_MTE5' 'PIPE_V2' 'PIPE_FIX' 'VIRTUAL_PIPE_MTE2_L1A' 'VIRTUAL_PIPE_MTE2_L1B' 'PIPE_NUM' 'PIPE_UNASSIGNED'}}
    "pto.set_flag_dyn"(%a0) {dst_pipe = #pto.pipe<PIPE_V>} : (index) -> ()
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @wait_flag_dyn(%a0: f32) {
    // expected-error @+1 {{'pto.wait_flag_dyn' op operand 'event_id' has type 'f32', but must be index}}
    "pto.wait_flag_dyn"(%a0) {dst_pipe = #pto.pipe<PIPE_V>, src_pipe = #pto.pipe<PIPE_MTE2>} : (f32) -> ()
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @record_event() {
    // expected-error @+1 {{'pto.record_event' op needs attribute 'src_op', a #pto.pipe_event_type or a #pto.sync_op_type}}
    "pto.record_event"() {dst_op = #pto.pipe_event_type<TVEC>, event_id = #pto.event<EVENT_ID1>} : () -> ()
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @wait_event() {
    // expected-error @+1 {{'pto.wait_event' op needs attribute 'dst_op', a #pto.pipe_event_type or a #pto.sync_op_type}}
    "pto.wait_event"() {event_id = #pto.event<EVENT_ID1>, src_op = #pto.pipe_event_type<TLOAD>} : () -> ()
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @barrier() {
    // expected-error @+1 {{'pto.barrier' op needs attribute 'pipe', one of 'PIPE_S' 'PIPE_V' 'PIPE_M' 'PIPE_MTE1' 'PIPE_MTE2' 'PIPE_MTE3' 'PIPE_ALL' 'PIPE_MTE4' 'PIPE_MTE5' 'PIPE_V2' 'PIPE_FIX' 'VIRTUAL_PIPE_MTE2_L1A' 'VIRTUAL_PIPE_MTE2_L1B' 'PIPE_NUM' 'PIPE_UNASSIGNED'}}
    "pto.barrier"() : () -> ()
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @barrier_sync() {
    // expected-error @+1 {{'pto.barrier_sync' op needs attribute 'op_type', one of 'TLOAD' 'TSTORE_ACC' 'TSTORE_VEC' 'TMOV_M2L' 'TMOV_M2S' 'TMOV_M2B' 'TMOV_M2V' 'TMOV_V2M' 'TMATMUL' 'TVEC' 'TVECWAIT_EVENT'}}
    "pto.barrier_sync"() : () -> ()
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @get_buf() {
    // expected-error @+1 {{'pto.get_buf' op 'mode' is -1, but must be at least 0 on a5}}
    pto.get_buf[#pto.pipe_event_type<TLOAD>, 3, -1]
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @rls_buf() {
    // expected-error @+1 {{'pto.rls_buf' op 'buf_id' is -1, but must be at least 0 on a5}}
    pto.rls_buf[#pto.pipe_event_type<TLOAD>, -1, 0]
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @get_buf_dyn(%a0: index) {
    // expected-error @+1 {{'pto.get_buf_dyn' op needs attribute 'op_type', a #pto.pipe, a #pto.pipe_event_type or a #pto.sync_op_type}}
    "pto.get_buf_dyn"(%a0) : (index) -> ()
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @rls_buf_dyn(%a0: f32) {
    // expected-error @+1 {{'pto.rls_buf_dyn' op operand 'buf_id' has type 'f32', but must be index}}
    "pto.rls_buf_dyn"(%a0) {op_type = #pto.pipe_event_type<TLOAD>} : (f32) -> ()
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @sync_set() {
    // expected-error @+1 {{'pto.sync.set' op 'ffts_mode' is 32, but must be at most 2 on a5}}
    pto.sync.set <PIPE_MTE3>, 2 {ffts_mode = 32 : i32}
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @sync_wait() {
    // expected-error @+1 {{'pto.sync.wait' op 'ffts_mode' is 4, but must be at most 2 on a5}}
    pto.sync.wait <PIPE_MTE3>, 2 {ffts_mode = 4 : i32}
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @set_cross_block() {
    // expected-error @+1 {{'pto.set_cross_block' op 'ffts_mode' is 1, but must be 0 on a5}}
    pto.set_cross_block <PIPE_MTE3>, 2 {ffts_mode = 1 : i32}
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @wait_cross_block() {
    // expected-error @+1 {{'pto.wait_cross_block' op names PIPE_M, but takes PIPE_S, PIPE_V, PIPE_MTE1, PIPE_MTE2, PIPE_MTE3 or PIPE_FIX on a5}}
    pto.wait_cross_block <PIPE_M>, 2
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @set_intra_block() {
    // expected-error @+1 {{'pto.set_intra_block' op names PIPE_MTE5, but takes PIPE_S, PIPE_V, PIPE_MTE1, PIPE_MTE2, PIPE_MTE3 or PIPE_FIX on a5}}
    pto.set_intra_block <PIPE_MTE5>, 2
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @wait_intra_block() {
    // expected-error @+1 {{'pto.wait_intra_block' op names PIPE_ALL, but takes PIPE_S, PIPE_V, PIPE_MTE1, PIPE_MTE2, PIPE_MTE3 or PIPE_FIX on a5}}
    pto.wait_intra_block <PIPE_ALL>, 2
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @set_ffts(%arg0: !pto.ptr<f32, gm>) {
    // expected-error @+1 {{'pto.set_ffts' op 'ffts' holds f32, but must hold an 8-bit integer or a 64-bit integer on a5}}
    pto.set_ffts %arg0 : <f32, gm>
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @syncall() {
    // expected-error @+1 {{'pto.syncall' op lacks 'gm_workspace', which is needed in soft mode on a5}}
    pto.syncall() mode = #pto.sync_all_mode<soft>, core_type = #pto.sync_core_type<mix>
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tsync(%a0: f32) {
    // expected-error @+1 {{'pto.tsync' op operand 'events' has type 'f32', but must be a tile_buf or a partition_tensor_view}}
    "pto.tsync"(%a0) : (f32) -> ()
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @fence_barrier_all() {
    // expected-error @+1 {{'pto.fence.barrier_all' op needs attribute 'scope', one of 'local_memory' 'gm' 'all'}}
    "pto.fence.barrier_all"() : () -> ()
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @cmo_cacheinvalid(%arg0: !pto.ptr<f32, ub>) {
    // expected-error @+1 {{'pto.cmo.cacheinvalid' op 'addr' has type '!pto.ptr<f32, ub>', but must be a pointer to gm on a5}}
    pto.cmo.cacheinvalid %arg0 single_cache_line : !pto.ptr<f32, ub>
    return
  }
}
