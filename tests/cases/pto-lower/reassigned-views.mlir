// FLAGS: --canonicalize --loop-invariant-code-motion --cse

!t = !pto.tile_buf<vec, 8x32xf32>
!r = !pto.tile_buf<vec, 4x64xf32>
!p = !pto.partition_tensor_view<4x64xf32>
!entry = !pto.tensor_view<4x64xf32>

// CHECK-LABEL: @views_of_a_tile_that_stays
// CHECK: pto.treshape
// CHECK-NOT: pto.treshape
func.func @views_of_a_tile_that_stays(%out: !p) {
  %t = pto.alloc_tile : !t
  %first = pto.treshape %t : !t -> !r
  pto.tstore ins(%first : !r) outs(%out : !p)
  %second = pto.treshape %t : !t -> !r
  pto.tstore ins(%second : !r) outs(%out : !p)
  return
}

// CHECK-LABEL: @views_of_a_chosen_tile_that_moves
// CHECK: pto.treshape
// CHECK: pto.tassign
// CHECK: pto.treshape
func.func @views_of_a_chosen_tile_that_moves(%out: !p, %a: !t, %b: !t, %c: i1, %address: i64) {
  %t = arith.select %c, %a, %b : !t
  %before = pto.treshape %t : !t -> !r
  %moved = pto.tassign %t, %address : !t -> !t
  %after = pto.treshape %t : !t -> !r
  pto.tstore ins(%before : !r) outs(%out : !p)
  pto.tstore ins(%after : !r) outs(%out : !p)
  return
}

// CHECK-LABEL: @view_that_moves
// CHECK: pto.treshape
// CHECK-NEXT: pto.treshape
func.func @view_that_moves(%out: !p, %address: i64) {
  %t = pto.alloc_tile : !t
  %stays = pto.treshape %t : !t -> !r
  %moves = pto.treshape %t : !t -> !r
  %moved = pto.tassign %moves, %address : !r -> !r
  pto.tstore ins(%stays : !r) outs(%out : !p)
  pto.tstore ins(%moved : !r) outs(%out : !p)
  return
}

// CHECK-LABEL: @parts_of_popped_slots
// CHECK: pto.partition_view
// CHECK: scf.for
// CHECK-NEXT: pto.tpop
// CHECK-NEXT: pto.partition_view
func.func @parts_of_popped_slots(%slots: !entry, %n: index, %t: !r) attributes {pto.kernel_kind = #pto.kernel_kind<vector>} {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c64 = arith.constant 64 : index
  %queue = pto.initialize_l2g2l_pipe {dir_mask = 1, slot_size = 1024, slot_num = 8} (%slots : !entry) -> !pto.pipe
  %entry = pto.declare_global -> !entry
  pto.tpop(%entry, %queue : !entry, !pto.pipe) {split = 0}
  %first = pto.partition_view %entry, offsets = [%c0, %c0], sizes = [%c4, %c64] : !entry -> !p
  pto.tload ins(%first : !p) outs(%t : !r)
  scf.for %i = %c0 to %n step %c4 {
    pto.tpop(%entry, %queue : !entry, !pto.pipe) {split = 0}
    %next = pto.partition_view %entry, offsets = [%c0, %c0], sizes = [%c4, %c64] : !entry -> !p
    pto.tload ins(%next : !p) outs(%t : !r)
  }
  return
}

// A valid size that folds to a constant leaves its window valid.
// CHECK-LABEL: @valid_size_that_folds
// CHECK: valid [%c3, %c3]
func.func @valid_size_that_folds(%t: !t) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %size = arith.addi %c1, %c2 : index
  %window = pto.subview %t[%c0, %c0] sizes [4, 32] valid [%size, %size] : !t
  %rows, %cols = pto.get_validshape %window : !pto.tile_buf<vec, 4x32xf32, valid=?x?>
  return %rows : index
}
