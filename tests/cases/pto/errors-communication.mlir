// FLAGS: --split-input-file --verify-diagnostics

module attributes {pto.target_arch = "a5"} {
  func.func @comm_tput(%arg0: !pto.partition_tensor_view<8x32xf32>, %arg1: !pto.partition_tensor_view<8x32xf32>, %arg2: !pto.tile_buf<vec, 8x32xsi8>) {
    // expected-error @+1 {{'pto.comm.tput' op 'ping' holds si8, but must hold f32 like 'src' on a5}}
    pto.comm.tput(%arg0, %arg1, buf(%arg2) : !pto.partition_tensor_view<8x32xf32>, !pto.partition_tensor_view<8x32xf32>, !pto.tile_buf<vec, 8x32xsi8>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @comm_tget(%arg0: !pto.partition_tensor_view<8x32xf32>, %arg1: !pto.partition_tensor_view<8x32x!pto.f4E2M1x2>, %arg2: !pto.tile_buf<vec, 8x32xf32>) {
    // expected-error @+1 {{'pto.comm.tget' op 'dst' holds f32, but must hold !pto.f4E2M1x2 like 'src' on a5}}
    pto.comm.tget(%arg0, %arg1, buf(%arg2) : !pto.partition_tensor_view<8x32xf32>, !pto.partition_tensor_view<8x32x!pto.f4E2M1x2>, !pto.tile_buf<vec, 8x32xf32>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @comm_tbroadcast(%arg0: !pto.partition_tensor_view<8x32xf32>, %arg1: !pto.tile_buf<vec, 8x32xf32>, %arg2: !pto.partition_tensor_view<8x32xf32>, %arg3: !pto.partition_tensor_view<8x32xf32>) {
    // expected-error @+1 {{'pto.comm.tbroadcast' op 'root' is 4, but must be at most 1 on a5}}
    pto.comm.tbroadcast(%arg0, recv(%arg1), group(%arg2, %arg3) : !pto.partition_tensor_view<8x32xf32>, !pto.tile_buf<vec, 8x32xf32>, !pto.partition_tensor_view<8x32xf32>, !pto.partition_tensor_view<8x32xf32>) {root = 4 : i32}
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @comm_tscatter(%arg0: !pto.partition_tensor_view<8x32xf32>, %arg1: !pto.tile_buf<vec, 8x32xf32>, %arg2: !pto.partition_tensor_view<8x32xf32>, %arg3: !pto.partition_tensor_view<8x32xf32>) {
    // expected-error @+1 {{'pto.comm.tscatter' op needs attribute 'root', an integer of type i32}}
    pto.comm.tscatter(%arg0, recv(%arg1), group(%arg2, %arg3) : !pto.partition_tensor_view<8x32xf32>, !pto.tile_buf<vec, 8x32xf32>, !pto.partition_tensor_view<8x32xf32>, !pto.partition_tensor_view<8x32xf32>)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @comm_tgather(%arg0: !pto.partition_tensor_view<8x32xf32>, %arg1: !pto.tile_buf<vec, 8x32xf32>, %arg2: !pto.partition_tensor_view<8x32xf32>, %arg3: !pto.partition_tensor_view<8x32xf64>) {
    // expected-error @+1 {{'pto.comm.tgather' op 'group' has type '!pto.partition_tensor_view<8x32xf64>', but must be '!pto.partition_tensor_view<8x32xf32>' like its first member on a5}}
    pto.comm.tgather(%arg0, recv(%arg1), group(%arg2, %arg3) : !pto.partition_tensor_view<8x32xf32>, !pto.tile_buf<vec, 8x32xf32>, !pto.partition_tensor_view<8x32xf32>, !pto.partition_tensor_view<8x32xf64>) {root = 1 : i32}
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @comm_treduce(%arg0: !pto.partition_tensor_view<8x32xf32>, %arg1: !pto.tile_buf<vec, 8x32xf32>, %arg2: !pto.tile_buf<vec, 8x32xf32>, %arg3: !pto.partition_tensor_view<8x32xf16>, %arg4: !pto.partition_tensor_view<8x32xf32>) {
    // expected-error @+1 {{'pto.comm.treduce' op 'group' has type '!pto.partition_tensor_view<8x32xf32>', but must be '!pto.partition_tensor_view<8x32xf16>' like its first member on a5}}
    pto.comm.treduce(%arg0, %arg1, recv(%arg2), group(%arg3, %arg4) : !pto.partition_tensor_view<8x32xf32>, !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 8x32xf32>, !pto.partition_tensor_view<8x32xf16>, !pto.partition_tensor_view<8x32xf32>) {reduceOp = #pto<reduce_op max>, root = 0 : i32}
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @comm_tnotify(%arg0: !pto.partition_tensor_view<1xui32>, %arg1: ui32) {
    // expected-error @+1 {{'pto.comm.tnotify' op operand 'value' has type 'ui32', but must be i32}}
    pto.comm.tnotify(%arg0, %arg1 : !pto.partition_tensor_view<1xui32>, ui32) {notifyOp = #pto<notify_op set>}
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @comm_twait(%arg0: !pto.partition_tensor_view<1xf16>, %arg1: f16) {
    // expected-error @+1 {{'pto.comm.twait' op operand 'cmpValue' has type 'f16', but must be i32}}
    pto.comm.twait(%arg0, %arg1 : !pto.partition_tensor_view<1xf16>, f16) {cmp = #pto<wait_cmp ge>}
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @comm_ttest(%arg0: !pto.partition_tensor_view<1xi32>, %arg1: i32) {
    // expected-error @+1 {{'pto.comm.ttest' op result 'result' has type 'index', but must be i1}}
    %0 = pto.comm.ttest(%arg0, %arg1 : !pto.partition_tensor_view<1xi32>, i32) {cmp = #pto<wait_cmp ge>} -> index
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @comm_build_async_session(%arg0: !pto.tile_buf<vec, 1x512xi8>, %arg1: !pto.ptr<i8, gm>) {
    // expected-error @+1 {{'pto.comm.build_async_session' op 'sync_id' is -1, but must be at least 0 on a5}}
    %0 = pto.comm.build_async_session(%arg0, %arg1 : !pto.tile_buf<vec, 1x512xi8>, !pto.ptr<i8, gm>) {sync_id = -1 : i32} -> !pto.async_session
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @comm_tput_async(%arg0: !pto.partition_tensor_view<?xf32>, %arg1: !pto.partition_tensor_view<256xf32>, %arg2: !pto.async_session) {
    // expected-error @+1 {{'pto.comm.tput_async' op 'dst' has a dynamic number of elements in a dimension, but must have a static one on a5}}
    %0 = pto.comm.tput_async(%arg0, %arg1, %arg2 : !pto.partition_tensor_view<?xf32>, !pto.partition_tensor_view<256xf32>, !pto.async_session) -> !pto.async_event
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @comm_tget_async(%arg0: !pto.partition_tensor_view<256xsi8>, %arg1: !pto.partition_tensor_view<256xf32>, %arg2: !pto.async_session) {
    // expected-error @+1 {{'pto.comm.tget_async' op 'dst' holds si8, but must hold f32 like 'src' on a5}}
    %0 = pto.comm.tget_async(%arg0, %arg1, %arg2 : !pto.partition_tensor_view<256xsi8>, !pto.partition_tensor_view<256xf32>, !pto.async_session) -> !pto.async_event
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @comm_wait_async_event(%arg0: !pto.async_event, %arg1: !pto.async_session) {
    // expected-error @+1 {{'pto.comm.wait_async_event' op result 'completed' has type 'index', but must be i1}}
    %0 = pto.comm.wait_async_event(%arg0, %arg1 : !pto.async_event, !pto.async_session) -> index
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @comm_test_async_event(%arg0: !pto.async_event, %arg1: !pto.async_session) {
    // expected-error @+1 {{'pto.comm.test_async_event' op result 'completed' has type 'i32', but must be i1}}
    %0 = pto.comm.test_async_event(%arg0, %arg1 : !pto.async_event, !pto.async_session) -> i32
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @comm_build_urma_session(%arg0: !pto.ptr<i8, gm>) attributes {pto.entry, pto.kernel_kind = #pto.kernel_kind<vector>} {
    // expected-error @+1 {{'pto.comm.build_urma_session' op result 'initOk' has type 'index', but must be i1}}
    %session, %initOk = pto.comm.build_urma_session workspace(%arg0 : !pto.ptr<i8, gm>) -> !pto.async_session<urma>, index
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @make_prefetch_async_context(%arg0: !pto.ptr<ui16, gm>) {
    // expected-error @+1 {{'pto.make_prefetch_async_context' op 'workspace' holds ui16, but must hold an 8-bit integer on a5}}
    %0 = pto.make_prefetch_async_context(%arg0 : !pto.ptr<ui16, gm>) -> !pto.prefetch_async_context
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @get_prefetch_async_session(%a0: !pto.prefetch_async_context) {
    // expected-error @+1 {{'pto.get_prefetch_async_session' op result 'session' has type 'f32', but must be !pto.async_session}}
    %r = "pto.get_prefetch_async_session"(%a0) : (!pto.prefetch_async_context) -> (f32)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @tprefetch_async(%arg0: !pto.partition_tensor_view<?xf32>, %arg1: !pto.prefetch_async_context) {
    // expected-error @+1 {{'pto.tprefetch_async' op 'src' has a dynamic number of elements in a dimension, but must have a static one on a5}}
    %0 = pto.tprefetch_async(%arg0, %arg1 : !pto.partition_tensor_view<?xf32>, !pto.prefetch_async_context) -> !pto.async_event
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @session_init(%arg0: !pto.ptr<i8, l1>) attributes {pto.entry, pto.kernel_kind = #pto.kernel_kind<vector>} {
    // expected-error @+1 {{'pto.session_init' op 'template_gm' has type '!pto.ptr<i8, l1>', but must be a pointer to gm on a5}}
    %0 = pto.session_init %arg0 : !pto.ptr<i8, l1> -> !pto.dma_session<sdma>
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @sdma_gm_gm(%arg0: !pto.ptr<i8, gm>, %arg1: !pto.ptr<i8, gm>, %arg2: i32, %arg3: !pto.dma_session<sdma>) attributes {pto.entry, pto.kernel_kind = #pto.kernel_kind<vector>} {
    // expected-error @+1 {{'pto.sdma_gm_gm' op operand 'nbytes' has type 'i32', but must be i64}}
    %0 = pto.sdma_gm_gm %arg0, %arg1, %arg2 session(%arg3) : !pto.ptr<i8, gm>, !pto.ptr<i8, gm>, i32, !pto.dma_session<sdma> -> !pto.ptr<i32, gm>
    return
  }
}
