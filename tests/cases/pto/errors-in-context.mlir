// FLAGS: --split-input-file
// FLAGS: --split-input-file --verify-diagnostics

module attributes {pto.target_arch = "a5"} {
  func.func @wrong() {
    // expected-error @+1 {{'pto.reserve_buffer' op lacks 'base', which is needed with auto = false on a5}}
    %0 = pto.reserve_buffer {name = "b", size = 512, location = #pto.address_space<vec>, auto = false} -> i32
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @wrong() {
    // expected-error @+1 {{expected ',', found '}'}}
    %0 = pto.import_reserved_buffer {name = "b"} -> i32
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @wrong(%a: i32) attributes {pto.kernel_kind = #pto.kernel_kind<vector>} {
    // expected-error @+1 {{'pto.aic_initialize_pipe' op must be in a cube kernel or section}}
    pto.aic_initialize_pipe {id = 0, dir_mask = 1, slot_size = 512} (c2v_consumer_buf = %a : i32)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @wrong(%a: i32) attributes {pto.kernel_kind = #pto.kernel_kind<vector>} {
    // expected-error @+1 {{'pto.aiv_initialize_pipe' op 'dir_mask' is 4, but must be at most 3 on a5}}
    pto.aiv_initialize_pipe {id = 0, dir_mask = 4, slot_size = 512} (c2v_consumer_buf = %a : i32)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @wrong() attributes {pto.kernel_kind = #pto.kernel_kind<vector>} {
    // expected-error @+1 {{'pto.talloc_to_aiv' op must be in a cube kernel or section}}
    %0 = pto.talloc_to_aiv {id = 0, split = 0} -> !pto.tensor_view<8x32xf32>
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @wrong() attributes {pto.kernel_kind = #pto.kernel_kind<cube>} {
    // expected-error @+1 {{'pto.talloc_to_aic' op must be in a vector kernel or section}}
    %0 = pto.talloc_to_aic {id = 0, split = 0} -> !pto.tensor_view<8x32xf32>
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @wrong(%a: !pto.tile_buf<vec, 8x32xf32>) attributes {pto.kernel_kind = #pto.kernel_kind<vector>} {
    // expected-error @+1 {{'pto.tpush_to_aiv' op must be in a cube kernel or section}}
    pto.tpush_to_aiv(%a : !pto.tile_buf<vec, 8x32xf32>) {id = 0, split = 0}
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @wrong(%a: !pto.tile_buf<vec, 8x32xf32>) attributes {pto.kernel_kind = #pto.kernel_kind<vector>} {
    // expected-error @+1 {{'pto.tpush_to_aic' op 'split' is 9, but must be at most 4 on a5}}
    pto.tpush_to_aic(%a : !pto.tile_buf<vec, 8x32xf32>) {id = 0, split = 9}
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @wrong() attributes {pto.kernel_kind = #pto.kernel_kind<vector>} {
    // expected-error @+1 {{'pto.tpop_from_aic' op names queue 0, which its function does not open}}
    %0 = pto.tpop_from_aic {id = 0, split = 0} -> !pto.tile_buf<vec, 8x32xf32>
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @wrong() attributes {pto.kernel_kind = #pto.kernel_kind<vector>} {
    // expected-error @+1 {{'pto.tpop_from_aiv' op must be in a cube kernel or section}}
    %0 = pto.tpop_from_aiv {id = 0, split = 0} -> !pto.tile_buf<vec, 8x32xf32>
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @wrong() attributes {pto.kernel_kind = #pto.kernel_kind<cube>} {
    // expected-error @+1 {{'pto.tfree_from_aic' op must be in a vector kernel or section}}
    pto.tfree_from_aic {id = 0, split = 0}
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @wrong() attributes {pto.kernel_kind = #pto.kernel_kind<vector>} {
    // expected-error @+1 {{'pto.tfree_from_aiv' op must be in a cube kernel or section}}
    pto.tfree_from_aiv {id = 0, split = 0}
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @wrong(%a: f32) attributes {pto.kernel_kind = #pto.kernel_kind<cube>} {
    // expected-error @+1 {{'pto.set_quant_scalar' op names queue -1, but that takes no such scales from here}}
    pto.set_quant_scalar(%a : f32) {id = -1}
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @wrong(%a: !pto.tile_buf<vec, 8x32xf32>) attributes {pto.kernel_kind = #pto.kernel_kind<cube>} {
    // expected-error @+1 {{'pto.set_quant_vector' op 'scaling_tile' is in vec, but must be in scaling on a5}}
    pto.set_quant_vector(%a : !pto.tile_buf<vec, 8x32xf32>) {id = 0}
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @wrong(%a: i32) {
    // expected-error @+1 {{'pto.initialize_l2l_pipe' op 'slot_size' is 0, but must be at least 1 on a5}}
    %0 = pto.initialize_l2l_pipe {dir_mask = 1, slot_size = 0, slot_num = 4} (%a : i32) -> !pto.pipe
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @wrong(%a: !pto.tensor_view<8x32xf32>) {
    // expected-error @+1 {{'pto.initialize_l2g2l_pipe' op 'dir_mask' is 0, but must be at least 1 on a5}}
    %0 = pto.initialize_l2g2l_pipe {dir_mask = 0, slot_size = 512, slot_num = 4} (%a : !pto.tensor_view<8x32xf32>) -> !pto.pipe
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @wrong(%a: !pto.tensor_view<8x32xf32>, %p: !pto.pipe) attributes {pto.kernel_kind = #pto.kernel_kind<vector>} {
    // expected-error @+1 {{'pto.talloc' op needs a queue straight from the op that opens it}}
    pto.talloc(%a, %p : !pto.tensor_view<8x32xf32>, !pto.pipe) {split = 9}
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @wrong(%a: !pto.tile_buf<vec, 8x32xf32>, %p: !pto.pipe) {
    // expected-error @+1 {{'pto.tpush' op must be in a kernel or section of a known kind}}
    pto.tpush(%a, %p : !pto.tile_buf<vec, 8x32xf32>, !pto.pipe) {split = 0}
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @wrong(%a: !pto.tile_buf<vec, 8x32xf32>, %p: !pto.pipe) attributes {pto.kernel_kind = #pto.kernel_kind<vector>} {
    // expected-error @+1 {{'pto.tpop' op needs a queue straight from the op that opens it}}
    pto.tpop(%a, %p : !pto.tile_buf<vec, 8x32xf32>, !pto.pipe) {split = 9}
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @wrong(%p: !pto.pipe) attributes {pto.kernel_kind = #pto.kernel_kind<vector>} {
    // expected-error @+1 {{'pto.tfree' op needs a queue straight from the op that opens it}}
    pto.tfree(%p : !pto.pipe) {split = 9}
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @wrong() {
    // expected-error @+1 {{'pto.section.cube' op has 0 regions, but needs 1}}
    "pto.section.cube"() : () -> ()
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @wrong(%a: i32) {
    // expected-error @+1 {{'pto.section.vector' op has 1 operand, but needs 0}}
    "pto.section.vector"(%a) ({}) : (i32) -> ()
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @wrong(%a: !pto.tile_buf<vec, 8x32xf32, valid=?x?>, %n: index) {
    // expected-error @+1 {{'pto.set_validshape' op changes a tile that is passed in, but can only change one that its function makes on a5}}
    pto.set_validshape %a, %n, %n : !pto.tile_buf<vec, 8x32xf32, valid=?x?>
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @wrong(%s: !pto.async_session<urma>) attributes {pto.kernel_kind = #pto.kernel_kind<vector>} {
    // expected-error @+1 {{'pto.comm.tput_async_gather' op needs a session straight from 'pto.comm.build_urma_session' on a5}}
    %0:2 = pto.comm.tput_async_gather session(%s : !pto.async_session<urma>) -> !pto.async_event<urma>, i1
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @wrong(%s: !pto.async_session<urma>) attributes {pto.kernel_kind = #pto.kernel_kind<vector>} {
    // expected-error @+1 {{'pto.comm.tget_async_scatter' op needs a session straight from 'pto.comm.build_urma_session' on a5}}
    %0:2 = pto.comm.tget_async_scatter session(%s : !pto.async_session<urma>) -> !pto.async_event<urma>, i1
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @wrong(%a: !pto.tile_buf<vec, 8x32xf32>, %i: index) {
    %c24 = arith.constant 24 : index
    // expected-error @+1 {{'pto.subview' op 'source' has 32 columns, but must have at least 40 (given the columns of 'result') on a5}}
    %0 = pto.subview %a[%i, %c24] sizes [8, 16] : !pto.tile_buf<vec, 8x32xf32> -> !pto.tile_buf<vec, 8x16xf32>
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @wrong() {
    %c = arith.constant -1 : index
    // expected-error @+1 {{'pto.alloc_tile' op 'valid_row' is -1, but must be at least 0 on a5}}
    %0 = pto.alloc_tile valid_row = %c valid_col = %c : !pto.tile_buf<vec, 8x32xf32, valid=?x?>
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @wrong(%a: i32) {
    // expected-error @+1 {{'pto.vadd' is of the vpto family, whose ops are read only in generic form, as "pto.vadd"(...)}}
    %0 = pto.vadd %a, %a : i32
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @wrong() {
    // expected-error @+1 {{op 'pto.tad' is not known; did you mean 'pto.tadd'?}}
    pto.tad
    return
  }
}

// -----

func.func @imported_twice() {
  %0 = pto.import_reserved_buffer {name = "b", peer_func = @peer} -> i32
  // expected-error @+1 {{'pto.import_reserved_buffer' op imports a buffer that its function has imported}}
  %1 = pto.import_reserved_buffer {name = "b", peer_func = @peer} -> i32
  return
}
