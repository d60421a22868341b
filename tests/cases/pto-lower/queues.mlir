// FLAGS: --pto-assign-default-frontend-pipe-id --pto-lower-frontend-pipe-ops --pto-infer-validate-pipe-init --pto-rematerialize-fixpipe-vector-quant --pto-resolve-reserved-buffers --split-input-file --verify-diagnostics

!sum = !pto.tile_buf<acc, 16x16xf32, blayout=col_major, slayout=row_major, fractal=1024>
!half = !pto.tile_buf<vec, 8x16xf32, valid=?x?>
!slot = !pto.tensor_view<16x16xf32>
// On a3 a queue goes through global memory. The second queue gets the flags after the first's.
// CHECK-LABEL: func.func @cube
// CHECK-SAME: ([[MEMORY:%arg0]]: !pto.ptr<f32, gm>, [[SUM:%arg1]]: !pto.tile_buf<acc, 16x16xf32, blayout=col_major, slayout=row_major, fractal=1024>, [[SLOTS:%arg2]]: !pto.tensor_view<16x16xf32>) attributes {pto.kernel_kind = #pto.kernel_kind<cube>}
// CHECK-NEXT: %c4096_i32 = arith.constant 4096 : i32
// CHECK-NEXT: %0 = pto.initialize_l2g2l_pipe{dir_mask = 1, slot_size = 1024, slot_num = 8, local_slot_num = 8, flag_base = 0, nosplit = false} ([[MEMORY]] : !pto.ptr<f32, gm>, %c4096_i32 : i32) {__pto.frontend_id = 0 : i32} -> !pto.pipe
// CHECK-NEXT: %1 = pto.initialize_l2g2l_pipe{dir_mask = 1, slot_size = 1024, slot_num = 8, flag_base = 2, nosplit = true} ([[SLOTS]] : !pto.tensor_view<16x16xf32>) {__pto.frontend_id = 1 : i32} -> !pto.pipe
// CHECK-NEXT: pto.tpush([[SUM]], %0 : !pto.tile_buf<acc, 16x16xf32, blayout=col_major, slayout=row_major, fractal=1024>, !pto.pipe) {split = 1}
// CHECK-NEXT: %2 = pto.declare_global -> !pto.tensor_view<16x16xf32>
// CHECK-NEXT: pto.talloc(%2, %1 : !pto.tensor_view<16x16xf32>, !pto.pipe) {split = 0}
// CHECK-NEXT: pto.tpush(%2, %1 : !pto.tensor_view<16x16xf32>, !pto.pipe) {split = 0}
// CHECK-NEXT: return
func.func @cube(%memory: !pto.ptr<f32>, %sum: !sum, %slots: !slot) attributes {pto.kernel_kind = #pto.kernel_kind<cube>} {
  %buffer = pto.import_reserved_buffer {name = "sums", peer_func = @vector} -> i32
  pto.aic_initialize_pipe {dir_mask = 1, slot_size = 1024} (gm_slot_buffer = %memory : !pto.ptr<f32>, c2v_consumer_buf = %buffer : i32)
  pto.aic_initialize_pipe {id = 1, dir_mask = 1, slot_size = 1024} (gm_slot_tensor = %slots : !slot)
  pto.tpush_to_aiv(%sum : !sum) {split = 1}
  %slot = pto.talloc_to_aiv {id = 1, split = 0} -> !slot
  pto.tpush_to_aiv(%slot : !slot) {id = 1, split = 0}
  return
}
// CHECK-LABEL: func.func @vector
// CHECK-SAME: ([[MEMORY:%arg0]]: !pto.ptr<f32, gm>, [[ROWS:%arg1]]: index, [[COLS:%arg2]]: index) attributes {pto.kernel_kind = #pto.kernel_kind<vector>}
// CHECK-NEXT: %c4096_i32 = arith.constant 4096 : i32
// CHECK-NEXT: %0 = pto.initialize_l2g2l_pipe{dir_mask = 1, slot_size = 1024, slot_num = 8, local_slot_num = 8, flag_base = 0, nosplit = false} ([[MEMORY]] : !pto.ptr<f32, gm>, %c4096_i32 : i32) {__pto.frontend_id = 0 : i32} -> !pto.pipe
// CHECK-NEXT: %1 = pto.declare_tile -> !pto.tile_buf<vec, 8x16xf32, valid=?x?>
// CHECK-NEXT: pto.set_validshape %1, [[ROWS]], [[COLS]] : !pto.tile_buf<vec, 8x16xf32, valid=?x?>
// CHECK-NEXT: pto.tpop(%1, %0 : !pto.tile_buf<vec, 8x16xf32, valid=?x?>, !pto.pipe) {split = 1}
// CHECK-NEXT: pto.tneg ins(%1 : {{.*}}) outs(%1 : {{.*}})
// CHECK-NEXT: pto.tfree(%0 : !pto.pipe) {split = 1}
// CHECK-NEXT: return
func.func @vector(%memory: !pto.ptr<f32>, %rows: index, %cols: index) attributes {pto.kernel_kind = #pto.kernel_kind<vector>} {
  %buffer = pto.reserve_buffer {name = "sums", size = 8192, location = #pto.address_space<vec>, auto = false, base = 4096} -> i32
  pto.aiv_initialize_pipe {dir_mask = 1, slot_size = 1024} (gm_slot_buffer = %memory : !pto.ptr<f32>, c2v_consumer_buf = %buffer : i32)
  %half = pto.tpop_from_aic(%rows, %cols) {split = 1} -> !half
  pto.tneg ins(%half : !half) outs(%half : !half)
  pto.tfree_from_aic {split = 1}
  return
}

// -----

!sum = !pto.tile_buf<acc, 16x16xi32, blayout=col_major, slayout=row_major, fractal=1024>
!scales = !pto.tile_buf<scaling, 1x16xui64>
#scaled = #pto.acc_push_epilogue<layout = nz2nd, quant = deqf16_vec, relu = no_relu>
module attributes {pto.target_arch = "a5"} {
  // Each push gets the scales set again just before it.
  // CHECK-LABEL: func.func @cube
  // CHECK-SAME: ([[SUM:%arg0]]: !pto.tile_buf<acc, 16x16xi32, blayout=col_major, slayout=row_major, fractal=1024>, [[SCALES:%arg1]]: !pto.tile_buf<scaling, 1x16xui64>) attributes {pto.kernel_kind = #pto.kernel_kind<cube>}
  // CHECK-NEXT: %c0_i32 = arith.constant 0 : i32
  // CHECK-NEXT: %0 = pto.initialize_l2l_pipe{dir_mask = 1, slot_size = 1024, slot_num = 8, flag_base = 0, nosplit = true} (%c0_i32 : i32) {__pto.frontend_id = 0 : i32, __pto.peer_dir_mask = 1 : i8, __pto.peer_owner_func = @vector, __pto.peer_reserve_name = "sums", acc_push_epilogue = #pto.acc_push_epilogue<layout = nz2nd, quant = deqf16_vec, relu = no_relu>} -> !pto.pipe
  // CHECK-NEXT: pto.set_quant_vector([[SCALES]] : !pto.tile_buf<scaling, 1x16xui64>) {id = 0}
  // CHECK-NEXT: pto.tpush([[SUM]], %0 : !pto.tile_buf<acc, 16x16xi32, blayout=col_major, slayout=row_major, fractal=1024>, !pto.pipe) {split = 0}
  // CHECK-NEXT: pto.set_quant_vector([[SCALES]] : !pto.tile_buf<scaling, 1x16xui64>) {id = 0}
  // CHECK-NEXT: pto.tpush([[SUM]], %0 : !pto.tile_buf<acc, 16x16xi32, blayout=col_major, slayout=row_major, fractal=1024>, !pto.pipe) {split = 0}
  // CHECK-NEXT: return
  func.func @cube(%sum: !sum, %scales: !scales) attributes {pto.kernel_kind = #pto.kernel_kind<cube>} {
    %buffer = pto.import_reserved_buffer {name = "sums", peer_func = @vector} -> i32
    pto.aic_initialize_pipe {dir_mask = 1, slot_size = 1024, nosplit = true, acc_push_epilogue = #scaled} (c2v_consumer_buf = %buffer : i32)
    pto.set_quant_vector(%scales : !scales) {id = 0}
    pto.tpush_to_aiv(%sum : !sum) {split = 0}
    pto.tpush_to_aiv(%sum : !sum) {split = 0}
    return
  }
  // CHECK-LABEL: func.func @vector
  // CHECK-SAME: () attributes {pto.kernel_kind = #pto.kernel_kind<vector>}
  // CHECK-NEXT: %c0_i32 = arith.constant 0 : i32
  // CHECK-NEXT: %0 = pto.initialize_l2l_pipe{dir_mask = 1, slot_size = 1024, slot_num = 8, flag_base = 0, nosplit = true} (%c0_i32 : i32) {__pto.frontend_id = 0 : i32, __pto.peer_dir_mask = 1 : i8, __pto.peer_owner_func = @vector, __pto.peer_reserve_name = "sums", acc_push_epilogue = #pto.acc_push_epilogue<layout = nz2nd, quant = deqf16_vec, relu = no_relu>} -> !pto.pipe
  // CHECK-NEXT: %1 = pto.declare_tile -> !pto.tile_buf<vec, 16x16xf16>
  // CHECK-NEXT: pto.tpop(%1, %0 : !pto.tile_buf<vec, 16x16xf16>, !pto.pipe) {split = 0}
  // CHECK-NEXT: return
  func.func @vector() attributes {pto.kernel_kind = #pto.kernel_kind<vector>} {
    %buffer = pto.reserve_buffer {name = "sums", size = 8192, location = #pto.address_space<vec>, auto = false, base = 0} -> i32
    pto.aiv_initialize_pipe {dir_mask = 1, slot_size = 1024, nosplit = true, acc_push_epilogue = #scaled} (c2v_consumer_buf = %buffer : i32)
    %tile = pto.tpop_from_aic {split = 0} -> !pto.tile_buf<vec, 16x16xf16>
    return
  }
}

// -----

func.func @no_global_memory(%buffer: i32) attributes {pto.kernel_kind = #pto.kernel_kind<vector>} {
  // expected-error @+1 {{'pto.aiv_initialize_pipe' op needs a 'gm_slot_buffer' or a 'gm_slot_tensor' on a3}}
  pto.aiv_initialize_pipe {dir_mask = 1, slot_size = 1024} (c2v_consumer_buf = %buffer : i32)
  return
}

// -----

func.func @opened_late(%slots: !pto.tensor_view<16x16xf32>) attributes {pto.kernel_kind = #pto.kernel_kind<vector>} {
  // expected-error @+1 {{'pto.tfree_from_aic' op uses queue 0 where it may not have been opened}}
  pto.tfree_from_aic {split = 0}
  pto.aiv_initialize_pipe {dir_mask = 1, slot_size = 1024} (gm_slot_tensor = %slots : !pto.tensor_view<16x16xf32>)
  return
}

// -----

func.func @split_and_whole(%slots: !pto.tensor_view<16x16xf32>) attributes {pto.kernel_kind = #pto.kernel_kind<vector>} {
  // expected-note @+1 {{the other is here}}
  pto.aiv_initialize_pipe {dir_mask = 1, slot_size = 1024, nosplit = true} (gm_slot_tensor = %slots : !pto.tensor_view<16x16xf32>)
  // expected-error @+1 {{'pto.tfree' op takes its queue's entries split, but another op takes them whole}}
  pto.tfree_from_aic {split = 1}
  return
}

// -----

func.func @alone(%memory: !pto.ptr<f32>) attributes {pto.kernel_kind = #pto.kernel_kind<vector>} {
  %buffer = pto.reserve_buffer {name = "sums", size = 8192, location = #pto.address_space<vec>, auto = false, base = 0} -> i32
  // expected-error @+1 {{'pto.initialize_l2g2l_pipe' op needs one other function that opens a queue on the same buffer}}
  pto.aiv_initialize_pipe {dir_mask = 1, slot_size = 1024} (gm_slot_buffer = %memory : !pto.ptr<f32>, c2v_consumer_buf = %buffer : i32)
  return
}

// -----

func.func @no_such_buffer() {
  // expected-error @+1 {{'pto.import_reserved_buffer' op imports "sums", which no function "elsewhere" reserves}}
  %buffer = pto.import_reserved_buffer {name = "sums", peer_func = @elsewhere} -> i32
  return
}

// -----

func.func @same_flags(%buffer: i32) {
  %both = pto.initialize_l2l_pipe {dir_mask = 3, slot_size = 32, slot_num = 4, flag_base = 0} (%buffer : i32, %buffer : i32) -> !pto.pipe
  // expected-error @+1 {{'pto.initialize_l2l_pipe' op needs 2 flags from 2 on, but another queue or a pto.syncall has one of them}}
  %one = pto.initialize_l2l_pipe {dir_mask = 1, slot_size = 32, slot_num = 4, flag_base = 2} (%buffer : i32) -> !pto.pipe
  return
}
