// FLAGS: --pto-lowering-sync-to-pipe
// FLAGS: --pto-lowering-sync-to-pipe --pto-arch=a5

func.func @events() {
  pto.record_event [#pto.sync_op_type<TLOAD>, #pto.sync_op_type<TVEC>, #pto.event<EVENT_ID3>]
  pto.wait_event [#pto.sync_op_type<TLOAD>, #pto.sync_op_type<TVEC>, #pto.event<EVENT_ID3>]
  pto.barrier_sync [<TMATMUL>]
  pto.barrier_sync [<TVEC>]
  pto.barrier <PIPE_V>
  return
}
