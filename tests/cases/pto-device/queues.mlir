// FLAGS: --split-input-file --verify-diagnostics --pto-infer-validate-pipe-init --pto-legalize-for-device --pto-plan-memory --pto-insert-sync

!t = !pto.tile_buf<vec, 16x16xf32>
// CHECK-LABEL: @shared_local_slot
// CHECK: pto.tabs
// CHECK: pto.wait_flag[<PIPE_V>, <PIPE_MTE2>
// CHECK: pto.tpop
func.func @shared_local_slot(%gm: !pto.ptr<f32>, %buffer: i32) attributes {pto.kernel_kind = #pto.kernel_kind<vector>} {
  %t = pto.alloc_tile : !t
  %q = pto.initialize_l2g2l_pipe {dir_mask = 1, slot_size = 1024, slot_num = 4, local_slot_num = 1, flag_base = 0} (%gm : !pto.ptr<f32>, %buffer : i32) -> !pto.pipe
  %x = pto.declare_tile -> !t
  pto.tpop(%x, %q : !t, !pto.pipe) {split = 0}
  pto.tabs ins(%x : !t) outs(%t : !t)
  %y = pto.declare_tile -> !t
  pto.tpop(%y, %q : !t, !pto.pipe) {split = 0}
  return
}

// -----

!t = !pto.tile_buf<vec, 16x16xf32>
func.func @tile_in_an_overwritten_slot(%gm: !pto.ptr<f32>, %buffer: i32) attributes {pto.kernel_kind = #pto.kernel_kind<vector>} {
  %t = pto.alloc_tile : !t
  %q = pto.initialize_l2g2l_pipe {dir_mask = 1, slot_size = 1024, slot_num = 4, local_slot_num = 1, flag_base = 0} (%gm : !pto.ptr<f32>, %buffer : i32) -> !pto.pipe
  %x = pto.declare_tile -> !t
  pto.tpop(%x, %q : !t, !pto.pipe) {split = 0}
  %y = pto.declare_tile -> !t
  // expected-error @+1 {{would overwrite a popped tile that is still used}}
  pto.tpop(%y, %q : !t, !pto.pipe) {split = 0}
  // expected-note @+1 {{it is used here}}
  pto.tadd ins(%x, %y : !t, !t) outs(%t : !t)
  return
}

// -----

!t = !pto.tile_buf<vec, 16x16xf32>
!part = !pto.partition_tensor_view<16x16xf32>
// CHECK-LABEL: @free_after_store
// CHECK: pto.tstore
// CHECK: pto.wait_flag[<PIPE_MTE3>, <PIPE_V>
// CHECK: pto.tfree
module attributes {pto.target_arch = "a5"} {
func.func @free_after_store(%gm: !pto.ptr<f32>, %buffer: i32, %out: !part) attributes {pto.kernel_kind = #pto.kernel_kind<vector>} {
  %q = pto.initialize_l2l_pipe {dir_mask = 1, slot_size = 1024, slot_num = 4, flag_base = 0} (%buffer : i32) -> !pto.pipe
  %x = pto.declare_tile -> !t
  pto.tpop(%x, %q : !t, !pto.pipe) {split = 0}
  pto.tstore ins(%x : !t) outs(%out : !part)
  pto.tfree(%q : !pto.pipe) {split = 0}
  return
}
}

// -----

!t = !pto.tile_buf<vec, 16x16xf32>
// CHECK-LABEL: @freed_by_its_pop
// CHECK: pto.tpop
// CHECK-NOT: pto.tfree
module attributes {pto.target_arch = "a5"} {
func.func @freed_by_its_pop(%gm: !pto.ptr<f32>, %buffer: i32) attributes {pto.kernel_kind = #pto.kernel_kind<vector>} {
  %q = pto.initialize_l2g2l_pipe {dir_mask = 1, slot_size = 1024, slot_num = 4, flag_base = 0} (%gm : !pto.ptr<f32>, %buffer : i32) -> !pto.pipe
  %x = pto.declare_tile -> !t
  pto.tpop(%x, %q : !t, !pto.pipe) {split = 0}
  pto.tfree(%q : !pto.pipe) {split = 0}
  return
}
}

// -----

!t = !pto.tile_buf<vec, 16x16xf32>
module attributes {pto.target_arch = "a5"} {
func.func @two_pops_before_a_free(%gm: !pto.ptr<f32>, %buffer: i32) attributes {pto.kernel_kind = #pto.kernel_kind<vector>} {
  %q = pto.initialize_l2l_pipe {dir_mask = 1, slot_size = 1024, slot_num = 4, flag_base = 0} (%buffer : i32) -> !pto.pipe
  %x = pto.declare_tile -> !t
  // expected-note @+1 {{the last is popped here}}
  pto.tpop(%x, %q : !t, !pto.pipe) {split = 0}
  %y = pto.declare_tile -> !t
  // expected-error @+1 {{pops before the last entry is freed}}
  pto.tpop(%y, %q : !t, !pto.pipe) {split = 0}
  pto.tfree(%q : !pto.pipe) {split = 0}
  pto.tfree(%q : !pto.pipe) {split = 0}
  return
}
}

// -----

func.func @odd_ring(%gm: !pto.ptr<f32>, %buffer: i32) attributes {pto.kernel_kind = #pto.kernel_kind<vector>} {
  // expected-error @+1 {{has 5 slots}}
  %q = pto.initialize_l2g2l_pipe {dir_mask = 1, slot_size = 1024, slot_num = 5, flag_base = 0} (%gm : !pto.ptr<f32>, %buffer : i32) -> !pto.pipe
  return
}

// -----

func.func @on_chip_before_a5(%gm: !pto.ptr<f32>, %buffer: i32) attributes {pto.kernel_kind = #pto.kernel_kind<vector>} {
  // expected-error @+1 {{has no slots in global memory}}
  %q = pto.initialize_l2l_pipe {dir_mask = 1, slot_size = 1024, slot_num = 4, flag_base = 0} (%buffer : i32) -> !pto.pipe
  return
}

// -----

module attributes {pto.target_arch = "a5"} {
func.func @both_ways(%gm: !pto.ptr<f32>, %buffer: i32) attributes {pto.kernel_kind = #pto.kernel_kind<vector>} {
  // expected-error @+1 {{would keep all its slots on chip}}
  %q = pto.initialize_l2g2l_pipe {dir_mask = 3, slot_size = 1024, slot_num = 4, local_slot_num = 2, flag_base = 0} (%gm : !pto.ptr<f32>, %buffer : i32, %buffer : i32) -> !pto.pipe
  return
}
}

// -----

!t = !pto.tile_buf<vec, 16x32xf32>
func.func @large_tile(%gm: !pto.ptr<f32>, %buffer: i32) attributes {pto.kernel_kind = #pto.kernel_kind<vector>} {
  %q = pto.initialize_l2g2l_pipe {dir_mask = 1, slot_size = 1024, slot_num = 4, flag_base = 0} (%gm : !pto.ptr<f32>, %buffer : i32) -> !pto.pipe
  %x = pto.declare_tile -> !t
  // expected-error @+1 {{moves 2048 bytes through slots of 1024}}
  pto.tpop(%x, %q : !t, !pto.pipe) {split = 0}
  return
}
