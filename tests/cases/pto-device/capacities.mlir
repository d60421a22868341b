// FLAGS: --split-input-file --verify-diagnostics --pto-apply-target --pto-infer-validate-pipe-init

!t = !pto.tile_buf<bias, 1x256xf32>
func.func @past_bias() {
  %at = arith.constant 64 : i64
  // expected-error @+1 {{ends at byte 1088 of bias, which has 1024 on a3}}
  %t = pto.alloc_tile addr = %at : !t
  return
}

// -----

!t = !pto.tile_buf<scaling, 1x16xi64>
func.func @unaligned_scales() {
  %at = arith.constant 32 : i64
  // expected-error @+1 {{starts at 32, but needs a multiple of 128}}
  %t = pto.alloc_tile addr = %at : !t
  return
}

// -----

!part = !pto.partition_tensor_view<8x8xf32>
!t = !pto.tile_buf<vec, 8x8xf32>
!ids = !pto.tile_buf<vec, 1x8xi32>
module attributes {pto.target_arch = "a5"} {
func.func @beside_threads(%part: !part) {
  %ids = pto.alloc_tile : !ids
  %at = arith.constant 221184 : i64
  // expected-error @+1 {{where thread code would overwrite it}}
  %t = pto.alloc_tile addr = %at : !t
  // expected-note @+1 {{this runs as thread code}}
  pto.mgather ins(%part, %ids : !part, !ids) outs(%t : !t) {coalesce = #pto<coalesce row>}
  return
}
}

// -----

// CHECK-LABEL: @fewer_local_slots
// CHECK: local_slot_num = 2
func.func @fewer_local_slots(%gm: !pto.ptr<f32>, %buffer: i32) attributes {pto.kernel_kind = #pto.kernel_kind<vector>} {
  %room = pto.reserve_buffer {name = "b", size = 2048, location = #pto.address_space<vec>, auto = true} -> i32
  %q = pto.initialize_l2g2l_pipe {dir_mask = 1, slot_size = 1024, slot_num = 4, flag_base = 0} (%gm : !pto.ptr<f32>, %room : i32) -> !pto.pipe
  return
}

// -----

// CHECK-LABEL: @larger_buffer
// CHECK: size = 4096
module attributes {pto.target_arch = "a5"} {
func.func @larger_buffer(%gm: !pto.ptr<f32>, %buffer: i32) attributes {pto.kernel_kind = #pto.kernel_kind<vector>} {
  %room = pto.reserve_buffer {name = "b", size = 2048, location = #pto.address_space<vec>, auto = true} -> i32
  %q = pto.initialize_l2l_pipe {dir_mask = 1, slot_size = 1024, slot_num = 4, flag_base = 0} (%room : i32) -> !pto.pipe
  return
}
}

// -----

module attributes {pto.target_arch = "a5"} {
func.func @fixed_buffer(%gm: !pto.ptr<f32>, %buffer: i32) attributes {pto.kernel_kind = #pto.kernel_kind<vector>} {
  // expected-error @+1 {{has 2048 bytes, but the device would fill 4 slots of 1024}}
  %room = pto.reserve_buffer {name = "b", size = 2048, location = #pto.address_space<vec>, auto = false, base = 0} -> i32
  %q = pto.initialize_l2l_pipe {dir_mask = 1, slot_size = 1024, slot_num = 4, flag_base = 0} (%room : i32) -> !pto.pipe
  return
}
}
