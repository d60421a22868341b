// FLAGS(A3): --pto-lowering-sync-to-pipe
// FLAGS(A5): --pto-lowering-sync-to-pipe --pto-arch=a5

// Each kind of op stands for its pipe. a5 needs no barrier on the vector pipe.
// A3-LABEL: func.func @events
// A3-NEXT: pto.set_flag[<PIPE_MTE2>, <PIPE_V>, <EVENT_ID3>]
// A3-NEXT: pto.wait_flag[<PIPE_MTE2>, <PIPE_V>, <EVENT_ID3>]
// A3-NEXT: pto.barrier <PIPE_M>
// A3-NEXT: pto.barrier <PIPE_V>
// A3-NEXT: pto.barrier <PIPE_V>
// A3-NEXT: return
// A5-LABEL: func.func @events
// A5-NEXT: pto.set_flag[<PIPE_MTE2>, <PIPE_V>, <EVENT_ID3>]
// A5-NEXT: pto.wait_flag[<PIPE_MTE2>, <PIPE_V>, <EVENT_ID3>]
// A5-NEXT: pto.barrier <PIPE_M>
// A5-NEXT: return
func.func @events() {
  pto.record_event [#pto.sync_op_type<TLOAD>, #pto.sync_op_type<TVEC>, #pto.event<EVENT_ID3>]
  pto.wait_event [#pto.sync_op_type<TLOAD>, #pto.sync_op_type<TVEC>, #pto.event<EVENT_ID3>]
  pto.barrier_sync [<TMATMUL>]
  pto.barrier_sync [<TVEC>]
  pto.barrier <PIPE_V>
  return
}
