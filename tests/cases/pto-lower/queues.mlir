// FLAGS: --pto-assign-default-frontend-pipe-id --pto-lower-frontend-pipe-ops --pto-infer-validate-pipe-init --pto-rematerialize-fixpipe-vector-quant --pto-resolve-reserved-buffers --split-input-file

!sum = !pto.tile_buf<acc, 16x16xf32, blayout=col_major, slayout=row_major, fractal=1024>
!half = !pto.tile_buf<vec, 8x16xf32, valid=?x?>
!slot = !pto.tensor_view<16x16xf32>
// On a3 a queue goes through global memory. The second queue gets the flags after the first's.
func.func @cube(%memory: !pto.ptr<f32>, %sum: !sum, %slots: !slot) attributes {pto.kernel_kind = #pto.kernel_kind<cube>} {
  %buffer = pto.import_reserved_buffer {name = "sums", peer_func = @vector} -> i32
  pto.aic_initialize_pipe {dir_mask = 1, slot_size = 1024} (gm_slot_buffer = %memory : !pto.ptr<f32>, c2v_consumer_buf = %buffer : i32)
  pto.aic_initialize_pipe {id = 1, dir_mask = 1, slot_size = 1024} (gm_slot_tensor = %slots : !slot)
  pto.tpush_to_aiv(%sum : !sum) {split = 1}
  %slot = pto.talloc_to_aiv {id = 1, split = 0} -> !slot
  pto.tpush_to_aiv(%slot : !slot) {id = 1, split = 0}
  return
}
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
  func.func @cube(%sum: !sum, %scales: !scales) attributes {pto.kernel_kind = #pto.kernel_kind<cube>} {
    %buffer = pto.import_reserved_buffer {name = "sums", peer_func = @vector} -> i32
    pto.aic_initialize_pipe {dir_mask = 1, slot_size = 1024, nosplit = true, acc_push_epilogue = #scaled} (c2v_consumer_buf = %buffer : i32)
    pto.set_quant_vector(%scales : !scales) {id = 0}
    pto.tpush_to_aiv(%sum : !sum) {split = 0}
    pto.tpush_to_aiv(%sum : !sum) {split = 0}
    return
  }
  func.func @vector() attributes {pto.kernel_kind = #pto.kernel_kind<vector>} {
    %buffer = pto.reserve_buffer {name = "sums", size = 8192, location = #pto.address_space<vec>, auto = false, base = 0} -> i32
    pto.aiv_initialize_pipe {dir_mask = 1, slot_size = 1024, nosplit = true, acc_push_epilogue = #scaled} (c2v_consumer_buf = %buffer : i32)
    %tile = pto.tpop_from_aic {split = 0} -> !pto.tile_buf<vec, 16x16xf16>
    return
  }
}

// -----

func.func @no_global_memory(%buffer: i32) attributes {pto.kernel_kind = #pto.kernel_kind<vector>} {
  pto.aiv_initialize_pipe {dir_mask = 1, slot_size = 1024} (c2v_consumer_buf = %buffer : i32)
  return
}

// -----

func.func @opened_late(%slots: !pto.tensor_view<16x16xf32>) attributes {pto.kernel_kind = #pto.kernel_kind<vector>} {
  pto.tfree_from_aic {split = 0}
  pto.aiv_initialize_pipe {dir_mask = 1, slot_size = 1024} (gm_slot_tensor = %slots : !pto.tensor_view<16x16xf32>)
  return
}

// -----

func.func @split_and_whole(%slots: !pto.tensor_view<16x16xf32>) attributes {pto.kernel_kind = #pto.kernel_kind<vector>} {
  pto.aiv_initialize_pipe {dir_mask = 1, slot_size = 1024, nosplit = true} (gm_slot_tensor = %slots : !pto.tensor_view<16x16xf32>)
  pto.tfree_from_aic {split = 1}
  return
}

// -----

func.func @alone(%memory: !pto.ptr<f32>) attributes {pto.kernel_kind = #pto.kernel_kind<vector>} {
  %buffer = pto.reserve_buffer {name = "sums", size = 8192, location = #pto.address_space<vec>, auto = false, base = 0} -> i32
  pto.aiv_initialize_pipe {dir_mask = 1, slot_size = 1024} (gm_slot_buffer = %memory : !pto.ptr<f32>, c2v_consumer_buf = %buffer : i32)
  return
}

// -----

func.func @no_such_buffer() {
  %buffer = pto.import_reserved_buffer {name = "sums", peer_func = @elsewhere} -> i32
  return
}

// -----

func.func @same_flags(%buffer: i32) {
  %both = pto.initialize_l2l_pipe {dir_mask = 3, slot_size = 32, slot_num = 4, flag_base = 0} (%buffer : i32, %buffer : i32) -> !pto.pipe
  %one = pto.initialize_l2l_pipe {dir_mask = 1, slot_size = 32, slot_num = 4, flag_base = 2} (%buffer : i32) -> !pto.pipe
  return
}
