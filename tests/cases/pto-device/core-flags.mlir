// FLAGS: --split-input-file --verify-diagnostics --pto-resolve-reserved-buffers

// CHECK-LABEL: @beside_syncall
// CHECK: flag_base = 8
// CHECK-NEXT: flag_base = 14
func.func @beside_syncall(%gm: !pto.ptr<f32>, %buffer: i32) attributes {pto.kernel_kind = #pto.kernel_kind<vector>} {
  %q0 = pto.initialize_l2g2l_pipe {dir_mask = 1, slot_size = 1024, slot_num = 4} (%gm : !pto.ptr<f32>) -> !pto.pipe
  %q1 = pto.initialize_l2g2l_pipe {dir_mask = 1, slot_size = 1024, slot_num = 4} (%gm : !pto.ptr<f32>) -> !pto.pipe
  %q2 = pto.initialize_l2g2l_pipe {dir_mask = 1, slot_size = 1024, slot_num = 4} (%gm : !pto.ptr<f32>) -> !pto.pipe
  %q3 = pto.initialize_l2g2l_pipe {dir_mask = 1, slot_size = 1024, slot_num = 4} (%gm : !pto.ptr<f32>) -> !pto.pipe
  %q4 = pto.initialize_l2g2l_pipe {dir_mask = 1, slot_size = 1024, slot_num = 4} (%gm : !pto.ptr<f32>) -> !pto.pipe
  %q5 = pto.initialize_l2g2l_pipe {dir_mask = 1, slot_size = 1024, slot_num = 4} (%gm : !pto.ptr<f32>) -> !pto.pipe
  pto.syncall() mode = #pto.sync_all_mode<hard>, core_type = #pto.sync_core_type<mix>
  return
}

// -----

// CHECK-LABEL: @beside_own_flag
// CHECK: flag_base = 2
func.func @beside_own_flag(%gm: !pto.ptr<f32>, %buffer: i32) attributes {pto.kernel_kind = #pto.kernel_kind<vector>} {
  %q0 = pto.initialize_l2g2l_pipe {dir_mask = 1, slot_size = 1024, slot_num = 4} (%gm : !pto.ptr<f32>) -> !pto.pipe
  pto.sync.set <PIPE_MTE3>, 1
  return
}

// -----

func.func @own_flag_of_syncall(%gm: !pto.ptr<f32>, %buffer: i32) attributes {pto.kernel_kind = #pto.kernel_kind<vector>} {
  // expected-error @+1 {{uses flag 12 between cores}}
  pto.sync.set <PIPE_MTE3>, 12
  pto.syncall() mode = #pto.sync_all_mode<hard>, core_type = #pto.sync_core_type<mix>
  return
}
