// FLAGS:

!sum = !pto.tile_buf<acc, 16x16xf32, blayout=col_major, slayout=row_major, fractal=1024>
!vector = !pto.tile_buf<vec, 16x16xf32>
!boxed = !pto.tile_buf<vec, 16x16xf32, blayout=col_major, slayout=row_major>
!matrix = !pto.tile_buf<mat, 16x16xf32, blayout=col_major, slayout=row_major>
!slot = !pto.tensor_view<16x16xf32>

module attributes {pto.target_arch = "a5"} {
  // Tiles go both ways, through a buffer that each receiver reserves.
  func.func @cube(%sum: !sum) attributes {pto.kernel_kind = #pto.kernel_kind<cube>} {
    %own = pto.reserve_buffer {name = "to_cube", size = 8192, location = #pto.address_space<mat>, auto = true} -> i32
    %peer = pto.import_reserved_buffer {name = "to_vector", peer_func = @vector} -> i32
    pto.aic_initialize_pipe {id = 0, dir_mask = 3, slot_size = 1024} (c2v_consumer_buf = %peer : i32, v2c_consumer_buf = %own : i32)
    pto.tpush_to_aiv(%sum : !sum) {id = 0, split = 0}
    %answer = pto.tpop_from_aiv {id = 0, split = 0} -> !matrix
    pto.tfree_from_aiv {id = 0, split = 0}
    return
  }
  func.func @vector(%answer: !boxed) attributes {pto.kernel_kind = #pto.kernel_kind<vector>} {
    %own = pto.reserve_buffer {name = "to_vector", size = 8192, location = #pto.address_space<vec>, auto = false, base = 4096} -> i32
    %peer = pto.import_reserved_buffer {name = "to_cube", peer_func = @cube} -> i32
    pto.aiv_initialize_pipe {id = 0, dir_mask = 3, slot_size = 1024} (c2v_consumer_buf = %own : i32, v2c_consumer_buf = %peer : i32)
    %sum = pto.tpop_from_aic {split = 0} -> !vector
    pto.tfree_from_aic {split = 0}
    pto.tpush_to_aic(%answer : !boxed) {split = 0}
    return
  }

  // Slots in global memory.
  func.func @cube_slots(%slots: !slot) attributes {pto.kernel_kind = #pto.kernel_kind<cube>} {
    pto.aic_initialize_pipe {id = 1, dir_mask = 1, slot_size = 1024} (gm_slot_tensor = %slots : !slot)
    %slot = pto.talloc_to_aiv {id = 1, split = 0} -> !slot
    pto.tpush_to_aiv(%slot : !slot) {id = 1, split = 0}
    return
  }
  func.func @vector_slots(%slots: !slot) attributes {pto.kernel_kind = #pto.kernel_kind<vector>} {
    pto.aiv_initialize_pipe {id = 2, dir_mask = 2, slot_size = 1024} (gm_slot_tensor = %slots : !slot)
    %slot = pto.talloc_to_aic {id = 2, split = 0} -> !slot
    pto.tpush_to_aic(%slot : !slot) {id = 2, split = 0}
    return
  }

  // Accumulators that are scaled on their way.
  func.func @scale(%scale: f32, %scales: !pto.tile_buf<scaling, 1x16xui64>) attributes {pto.kernel_kind = #pto.kernel_kind<cube>} {
    %scalar = pto.import_reserved_buffer {name = "by_scalar", peer_func = @scaled} -> i32
    pto.aic_initialize_pipe {id = 0, dir_mask = 1, slot_size = 1024, nosplit = true, acc_push_epilogue = #pto.acc_push_epilogue<layout = nz2nd, quant = deqf16_scalar, relu = no_relu>} (c2v_consumer_buf = %scalar : i32)
    %vec = pto.import_reserved_buffer {name = "by_vec", peer_func = @scaled} -> i32
    pto.aic_initialize_pipe {id = 1, dir_mask = 1, slot_size = 1024, nosplit = true, acc_push_epilogue = #pto.acc_push_epilogue<layout = nz2nd, quant = deqf16_vec, relu = no_relu>} (c2v_consumer_buf = %vec : i32)
    pto.set_quant_scalar(%scale : f32) {id = 0}
    pto.set_quant_vector(%scales : !pto.tile_buf<scaling, 1x16xui64>) {id = 1}
    return
  }
  func.func @scaled() attributes {pto.kernel_kind = #pto.kernel_kind<vector>} {
    %scalar = pto.reserve_buffer {name = "by_scalar", size = 8192, location = #pto.address_space<vec>, auto = true} -> i32
    pto.aiv_initialize_pipe {id = 0, dir_mask = 1, slot_size = 1024, nosplit = true, acc_push_epilogue = #pto.acc_push_epilogue<layout = nz2nd, quant = deqf16_scalar, relu = no_relu>} (c2v_consumer_buf = %scalar : i32)
    %vec = pto.reserve_buffer {name = "by_vec", size = 8192, location = #pto.address_space<vec>, auto = true} -> i32
    pto.aiv_initialize_pipe {id = 1, dir_mask = 1, slot_size = 1024, nosplit = true, acc_push_epilogue = #pto.acc_push_epilogue<layout = nz2nd, quant = deqf16_vec, relu = no_relu>} (c2v_consumer_buf = %vec : i32)
    %first = pto.tpop_from_aic {id = 0, split = 0} -> !pto.tile_buf<vec, 16x16xf16>
    %second = pto.tpop_from_aic {id = 1, split = 0} -> !pto.tile_buf<vec, 16x16xf16>
    return
  }

  func.func @lowered(%addr: i32, %slots: !slot, %sum: !sum) {
    %local = pto.initialize_l2l_pipe {dir_mask = 1, slot_size = 1024, slot_num = 4, flag_base = 0} (%addr : i32) -> !pto.pipe
    %global = pto.initialize_l2g2l_pipe {dir_mask = 1, slot_size = 1024, slot_num = 8} (%slots : !slot) -> !pto.pipe
    pto.section.cube {
      pto.tpush(%sum, %local : !sum, !pto.pipe) {split = 0}
      %slot = pto.declare_global -> !slot
      pto.talloc(%slot, %global : !slot, !pto.pipe) {split = 0}
    }
    pto.section.vector {
      %tile = pto.declare_tile -> !vector
      pto.tpop(%tile, %local : !vector, !pto.pipe) {split = 0}
      pto.tfree(%local : !pto.pipe) {split = 0}
    }
    return
  }
}
