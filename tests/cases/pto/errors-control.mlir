// FLAGS: --split-input-file

module attributes {pto.target_arch = "a5"} {
  func.func @get_block_idx() {
    %r = "pto.get_block_idx"() : () -> (vector<2xi32>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @get_block_num() {
    %r = "pto.get_block_num"() : () -> (f8E4M3)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @get_subblock_idx() {
    %r = "pto.get_subblock_idx"() : () -> (index)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @get_subblock_num() {
    %r = "pto.get_subblock_num"() : () -> (vector<4xi16>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @get_l2_cache_offset() {
    %r = "pto.get_l2_cache_offset"() : () -> (vector<2xf16>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @assert(%arg0: f32) {
    pto.assert %arg0 {message = "in range"} : f32
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @trap() {
    %0:3 = "pto.trap"() : () -> (i1, i1, i1)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @print(%arg0: vector<4xi16>) {
    pto.print ins("%f", %arg0 : vector<4xi16>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tprint(%arg0: !pto.tile_buf<scaling, 8x32xf32>) {
    pto.tprint ins(%arg0 : !pto.tile_buf<scaling, 8x32xf32>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @set_flag() {
    "pto.set_flag"() {dst_pipe = #pto.pipe<PIPE_V>, src_pipe = #pto.pipe<PIPE_MTE2>} : () -> ()
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @wait_flag() {
    "pto.wait_flag"() {dst_pipe = #pto.pipe<PIPE_V>, event_id = #pto.event<EVENT_ID1>} : () -> ()
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @set_flag_dyn(%a0: index) {
    "pto.set_flag_dyn"(%a0) {dst_pipe = #pto.pipe<PIPE_V>} : (index) -> ()
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @wait_flag_dyn(%a0: f32) {
    "pto.wait_flag_dyn"(%a0) {dst_pipe = #pto.pipe<PIPE_V>, src_pipe = #pto.pipe<PIPE_MTE2>} : (f32) -> ()
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @record_event() {
    "pto.record_event"() {dst_op = #pto.pipe_event_type<TVEC>, event_id = #pto.event<EVENT_ID1>} : () -> ()
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @wait_event() {
    "pto.wait_event"() {event_id = #pto.event<EVENT_ID1>, src_op = #pto.pipe_event_type<TLOAD>} : () -> ()
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @barrier() {
    "pto.barrier"() : () -> ()
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @barrier_sync() {
    "pto.barrier_sync"() : () -> ()
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @get_buf() {
    pto.get_buf[#pto.pipe_event_type<TLOAD>, 3, -1]
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @rls_buf() {
    pto.rls_buf[#pto.pipe_event_type<TLOAD>, -1, 0]
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @get_buf_dyn(%a0: index) {
    "pto.get_buf_dyn"(%a0) : (index) -> ()
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @rls_buf_dyn(%a0: f32) {
    "pto.rls_buf_dyn"(%a0) {op_type = #pto.pipe_event_type<TLOAD>} : (f32) -> ()
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @sync_set() {
    pto.sync.set <PIPE_MTE3>, 2 {ffts_mode = 32 : i32}
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @sync_wait() {
    pto.sync.wait <PIPE_MTE3>, 2 {ffts_mode = 4 : i32}
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @set_cross_block() {
    pto.set_cross_block <PIPE_MTE3>, 2 {ffts_mode = 1 : i32}
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @wait_cross_block() {
    pto.wait_cross_block <PIPE_M>, 2
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @set_intra_block() {
    pto.set_intra_block <PIPE_MTE5>, 2
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @wait_intra_block() {
    pto.wait_intra_block <PIPE_ALL>, 2
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @set_ffts(%arg0: !pto.ptr<f32, gm>) {
    pto.set_ffts %arg0 : <f32, gm>
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @syncall() {
    pto.syncall() mode = #pto.sync_all_mode<soft>, core_type = #pto.sync_core_type<mix>
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tsync(%a0: f32) {
    "pto.tsync"(%a0) : (f32) -> ()
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @fence_barrier_all() {
    "pto.fence.barrier_all"() : () -> ()
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @cmo_cacheinvalid(%arg0: !pto.ptr<f32, ub>) {
    pto.cmo.cacheinvalid %arg0 single_cache_line : !pto.ptr<f32, ub>
    return
  }
}
