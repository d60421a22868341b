// FLAGS: --split-input-file

module attributes {pto.target_arch = "a5"} {
  func.func @wrong() {
    %0 = pto.reserve_buffer {name = "b", size = 512, location = #pto.address_space<vec>, auto = false} -> i32
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @wrong() {
    %0 = pto.import_reserved_buffer {name = "b"} -> i32
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @wrong(%a: i32) attributes {pto.kernel_kind = #pto.kernel_kind<vector>} {
    pto.aic_initialize_pipe {id = 0, dir_mask = 1, slot_size = 512} (c2v_consumer_buf = %a : i32)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @wrong(%a: i32) attributes {pto.kernel_kind = #pto.kernel_kind<vector>} {
    pto.aiv_initialize_pipe {id = 0, dir_mask = 4, slot_size = 512} (c2v_consumer_buf = %a : i32)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @wrong() attributes {pto.kernel_kind = #pto.kernel_kind<vector>} {
    %0 = pto.talloc_to_aiv {id = 0, split = 0} -> !pto.tensor_view<8x32xf32>
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @wrong() attributes {pto.kernel_kind = #pto.kernel_kind<cube>} {
    %0 = pto.talloc_to_aic {id = 0, split = 0} -> !pto.tensor_view<8x32xf32>
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @wrong(%a: !pto.tile_buf<vec, 8x32xf32>) attributes {pto.kernel_kind = #pto.kernel_kind<vector>} {
    pto.tpush_to_aiv(%a : !pto.tile_buf<vec, 8x32xf32>) {id = 0, split = 0}
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @wrong(%a: !pto.tile_buf<vec, 8x32xf32>) attributes {pto.kernel_kind = #pto.kernel_kind<vector>} {
    pto.tpush_to_aic(%a : !pto.tile_buf<vec, 8x32xf32>) {id = 0, split = 9}
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @wrong() attributes {pto.kernel_kind = #pto.kernel_kind<vector>} {
    %0 = pto.tpop_from_aic {id = 0, split = 0} -> !pto.tile_buf<vec, 8x32xf32>
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @wrong() attributes {pto.kernel_kind = #pto.kernel_kind<vector>} {
    %0 = pto.tpop_from_aiv {id = 0, split = 0} -> !pto.tile_buf<vec, 8x32xf32>
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @wrong() attributes {pto.kernel_kind = #pto.kernel_kind<cube>} {
    pto.tfree_from_aic {id = 0, split = 0}
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @wrong() attributes {pto.kernel_kind = #pto.kernel_kind<vector>} {
    pto.tfree_from_aiv {id = 0, split = 0}
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @wrong(%a: f32) attributes {pto.kernel_kind = #pto.kernel_kind<cube>} {
    pto.set_quant_scalar(%a : f32) {id = -1}
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @wrong(%a: !pto.tile_buf<vec, 8x32xf32>) attributes {pto.kernel_kind = #pto.kernel_kind<cube>} {
    pto.set_quant_vector(%a : !pto.tile_buf<vec, 8x32xf32>) {id = 0}
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @wrong(%a: i32) {
    %0 = pto.initialize_l2l_pipe {dir_mask = 1, slot_size = 0, slot_num = 4} (%a : i32) -> !pto.pipe
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @wrong(%a: !pto.tensor_view<8x32xf32>) {
    %0 = pto.initialize_l2g2l_pipe {dir_mask = 0, slot_size = 512, slot_num = 4} (%a : !pto.tensor_view<8x32xf32>) -> !pto.pipe
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @wrong(%a: !pto.tensor_view<8x32xf32>, %p: !pto.pipe) attributes {pto.kernel_kind = #pto.kernel_kind<vector>} {
    pto.talloc(%a, %p : !pto.tensor_view<8x32xf32>, !pto.pipe) {split = 9}
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @wrong(%a: !pto.tile_buf<vec, 8x32xf32>, %p: !pto.pipe) {
    pto.tpush(%a, %p : !pto.tile_buf<vec, 8x32xf32>, !pto.pipe) {split = 0}
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @wrong(%a: !pto.tile_buf<vec, 8x32xf32>, %p: !pto.pipe) attributes {pto.kernel_kind = #pto.kernel_kind<vector>} {
    pto.tpop(%a, %p : !pto.tile_buf<vec, 8x32xf32>, !pto.pipe) {split = 9}
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @wrong(%p: !pto.pipe) attributes {pto.kernel_kind = #pto.kernel_kind<vector>} {
    pto.tfree(%p : !pto.pipe) {split = 9}
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @wrong() {
    "pto.section.cube"() : () -> ()
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @wrong(%a: i32) {
    "pto.section.vector"(%a) ({}) : (i32) -> ()
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @wrong(%a: !pto.tile_buf<vec, 8x32xf32, valid=?x?>, %n: index) {
    pto.set_validshape %a, %n, %n : !pto.tile_buf<vec, 8x32xf32, valid=?x?>
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @wrong(%s: !pto.async_session<urma>) attributes {pto.kernel_kind = #pto.kernel_kind<vector>} {
    %0:2 = pto.comm.tput_async_gather session(%s : !pto.async_session<urma>) -> !pto.async_event<urma>, i1
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @wrong(%s: !pto.async_session<urma>) attributes {pto.kernel_kind = #pto.kernel_kind<vector>} {
    %0:2 = pto.comm.tget_async_scatter session(%s : !pto.async_session<urma>) -> !pto.async_event<urma>, i1
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @wrong(%a: !pto.tile_buf<vec, 8x32xf32>, %i: index) {
    %c24 = arith.constant 24 : index
    %0 = pto.subview %a[%i, %c24] sizes [8, 16] : !pto.tile_buf<vec, 8x32xf32> -> !pto.tile_buf<vec, 8x16xf32>
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @wrong() {
    %c = arith.constant -1 : index
    %0 = pto.alloc_tile valid_row = %c valid_col = %c : !pto.tile_buf<vec, 8x32xf32, valid=?x?>
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @wrong(%a: i32) {
    %0 = pto.vadd %a, %a : i32
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @wrong() {
    pto.tad
    return
  }
}

// -----

func.func @imported_twice() {
  %0 = pto.import_reserved_buffer {name = "b", peer_func = @peer} -> i32
  %1 = pto.import_reserved_buffer {name = "b", peer_func = @peer} -> i32
  return
}
