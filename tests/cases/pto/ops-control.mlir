// FLAGS:

module attributes {pto.target_arch = "a5"} {
  func.func @get_block_idx() {
    %0 = pto.get_block_idx
    return
  }
  func.func @get_block_num() {
    %0 = pto.get_block_num
    return
  }
  func.func @get_subblock_idx() {
    %0 = pto.get_subblock_idx
    return
  }
  func.func @get_subblock_num() {
    %0 = pto.get_subblock_num
    return
  }
  func.func @get_l2_cache_offset() {
    %0 = pto.get_l2_cache_offset
    return
  }
  func.func @assert(%arg0: i1) {
    pto.assert %arg0 {message = "in range"} : i1
    return
  }
  func.func @trap() {
    pto.trap
    return
  }
  func.func @print(%arg0: f32) {
    pto.print ins("%f", %arg0 : f32)
    return
  }
  func.func @tprint(%arg0: !pto.tile_buf<vec, 8x32xf32>) {
    pto.tprint ins(%arg0 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
  func.func @set_flag() {
    pto.set_flag[<PIPE_MTE2>, <PIPE_V>, <EVENT_ID1>]
    return
  }
  func.func @wait_flag() {
    pto.wait_flag[<PIPE_MTE2>, <PIPE_V>, <EVENT_ID1>]
    return
  }
  func.func @set_flag_dyn(%arg0: index) {
    pto.set_flag_dyn[<PIPE_MTE2>, <PIPE_V>, %arg0]
    return
  }
  func.func @wait_flag_dyn(%arg0: index) {
    pto.wait_flag_dyn[<PIPE_MTE2>, <PIPE_V>, %arg0]
    return
  }
  func.func @record_event() {
    pto.record_event[#pto.pipe_event_type<TLOAD>, #pto.pipe_event_type<TVEC>, <EVENT_ID1>]
    return
  }
  func.func @wait_event() {
    pto.wait_event[#pto.pipe_event_type<TLOAD>, #pto.pipe_event_type<TVEC>, <EVENT_ID1>]
    return
  }
  func.func @barrier() {
    pto.barrier <PIPE_ALL>
    return
  }
  func.func @barrier_sync() {
    pto.barrier_sync[<TVEC>]
    return
  }
  func.func @get_buf() {
    pto.get_buf[#pto.pipe_event_type<TLOAD>, 3, 0]
    return
  }
  func.func @rls_buf() {
    pto.rls_buf[#pto.pipe_event_type<TLOAD>, 3, 0]
    return
  }
  func.func @get_buf_dyn(%arg0: index) {
    pto.get_buf_dyn[#pto.pipe_event_type<TLOAD>, %arg0, 0]
    return
  }
  func.func @rls_buf_dyn(%arg0: index) {
    pto.rls_buf_dyn[#pto.pipe_event_type<TLOAD>, %arg0, 0]
    return
  }
  func.func @sync_set() {
    pto.sync.set <PIPE_MTE3>, 2
    return
  }
  func.func @sync_wait() {
    pto.sync.wait <PIPE_MTE3>, 2
    return
  }
  func.func @set_cross_block() {
    pto.set_cross_block <PIPE_MTE3>, 2 {ffts_mode = 0 : i32}
    return
  }
  func.func @wait_cross_block() {
    pto.wait_cross_block <PIPE_MTE3>, 2
    return
  }
  func.func @set_intra_block() {
    pto.set_intra_block <PIPE_MTE3>, 2
    return
  }
  func.func @wait_intra_block() {
    pto.wait_intra_block <PIPE_MTE3>, 2
    return
  }
  func.func @set_ffts(%arg0: !pto.ptr<i64, gm>) {
    pto.set_ffts %arg0 : <i64, gm>
    return
  }
  func.func @syncall() {
    pto.syncall() mode = #pto.sync_all_mode<hard>, core_type = #pto.sync_core_type<mix>
    return
  }
  func.func @tsync(%arg0: !pto.tile_buf<vec, 8x32xf32>) {
    pto.tsync ins(%arg0 : !pto.tile_buf<vec, 8x32xf32>)
    return
  }
  func.func @fence_barrier_all() {
    pto.fence.barrier_all <gm>
    return
  }
  func.func @cmo_cacheinvalid(%arg0: !pto.ptr<f32, gm>) {
    pto.cmo.cacheinvalid %arg0 single_cache_line : !pto.ptr<f32, gm>
    return
  }
}
