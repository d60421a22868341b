// FLAGS: --pto-arch=a5 --pto-plan-memory --pto-insert-sync --pto-check-sync
!t = !pto.tile_buf<vec, 8x32xf32>
!two = !pto.multi_tile_buf<!pto.tile_buf<vec, 8x32xf32>, count=2>
!p = !pto.partition_tensor_view<8x32xf32>
!v = !pto.tensor_view<?x?xf32>

// A load waits for the last round with its slot.
// CHECK-LABEL: @slots_in_turn
// CHECK: pto.set_flag[<PIPE_V>, <PIPE_MTE2>, <EVENT_ID0>]
// CHECK-NEXT: pto.set_flag[<PIPE_V>, <PIPE_MTE2>, <EVENT_ID1>]
// CHECK-NEXT: scf.for [[I:%[a-z0-9]+]] =
// CHECK: [[ID:%.+]] = arith.remui [[I]], %c2
// CHECK: pto.wait_flag_dyn[<PIPE_V>, <PIPE_MTE2>, [[ID]]]
// CHECK-NEXT: pto.tload
// CHECK: pto.tabs
// CHECK-NEXT: pto.set_flag_dyn[<PIPE_V>, <PIPE_MTE2>, [[ID]]]
// CHECK-NEXT: }
// CHECK-NEXT: pto.wait_flag[<PIPE_V>, <PIPE_MTE2>, <EVENT_ID0>]
// CHECK-NEXT: pto.wait_flag[<PIPE_V>, <PIPE_MTE2>, <EVENT_ID1>]
func.func @slots_in_turn(%from: !p, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %slots = pto.alloc_multi_tile : !two
  scf.for %i = %c0 to %n step %c1 {
    %slot = arith.remui %i, %c2 : index
    %a = pto.multi_tile_get %slots[%slot] : !two -> !t
    pto.tload ins(%from : !p) outs(%a : !t)
    pto.tabs ins(%a : !t) outs(%a : !t)
  }
  return
}

// The work waits for the load of the round before, and not for that of its own.
// CHECK-LABEL: @loads_ahead
// CHECK: scf.for
// CHECK: pto.set_flag[<PIPE_MTE2>, <PIPE_V>, <EVENT_ID0>]
// CHECK: pto.tload
// CHECK-NEXT: pto.wait_flag[<PIPE_MTE2>, <PIPE_V>, <EVENT_ID0>]
// CHECK-NEXT: pto.tabs
func.func @loads_ahead(%from: !p, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %slots = pto.alloc_multi_tile : !two
  scf.for %i = %c0 to %n step %c1 {
    %next = arith.addi %i, %c1 : index
    %own = arith.remui %i, %c2 : index
    %other = arith.remui %next, %c2 : index
    %a = pto.multi_tile_get %slots[%own] : !two -> !t
    %b = pto.multi_tile_get %slots[%other] : !two -> !t
    pto.tload ins(%from : !p) outs(%b : !t)
    pto.tabs ins(%a : !t) outs(%a : !t)
  }
  return
}

// Each arm has a flag for its own tile, whatever the condition.
// CHECK-LABEL: @arms_in_turn
// CHECK: scf.if
// CHECK-NEXT: pto.wait_flag[<PIPE_MTE3>, <PIPE_MTE2>, <EVENT_ID0>]
// CHECK: pto.tstore
// CHECK-NEXT: pto.set_flag[<PIPE_MTE3>, <PIPE_MTE2>, <EVENT_ID0>]
// CHECK-NEXT: } else {
// CHECK-NEXT: pto.wait_flag[<PIPE_MTE3>, <PIPE_MTE2>, <EVENT_ID1>]
// CHECK: pto.tstore
// CHECK-NEXT: pto.set_flag[<PIPE_MTE3>, <PIPE_MTE2>, <EVENT_ID1>]
func.func @arms_in_turn(%from: !p, %here: !p, %there: !p, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %ping = pto.alloc_tile : !t
  %pong = pto.alloc_tile : !t
  scf.for %i = %c0 to %n step %c1 {
    %is_odd = arith.index_cast %i : index to i1
    scf.if %is_odd {
      pto.tload ins(%from : !p) outs(%ping : !t)
      pto.tstore ins(%ping : !t) outs(%here : !p)
    } else {
      pto.tload ins(%from : !p) outs(%pong : !t)
      pto.tstore ins(%pong : !t) outs(%there : !p)
    }
  }
  return
}

// The stores go to other columns, and in each round to other rows.
// CHECK-LABEL: @strided_views
// CHECK-NOT: PIPE_MTE3
// CHECK: return
func.func @strided_views(%to: !pto.ptr<f32>, %n: index, %width: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %c32 = arith.constant 32 : index
  %a = pto.alloc_tile : !t
  %all = pto.make_tensor_view %to, shape = [%n, %width], strides = [%width, %c1] : !v
  scf.for %row = %c0 to %n step %c8 {
    %left = pto.partition_view %all, offsets = [%row, %c0], sizes = [%c8, %c32] : !v -> !p
    %right = pto.partition_view %all, offsets = [%row, %c32], sizes = [%c8, %c32] : !v -> !p
    pto.tstore ins(%a : !t) outs(%left : !p)
    pto.tstore ins(%a : !t) outs(%right : !p)
  }
  return
}

// Only the second extraction reads the columns that are loaded.
!wide = !pto.tile_buf<vec, 8x64xf32>
// CHECK-LABEL: @parts_of_a_tile
// CHECK: pto.set_flag
// CHECK-NEXT: pto.textract
// CHECK-NEXT: pto.wait_flag
// CHECK-NEXT: pto.textract
func.func @parts_of_a_tile(%from: !p) {
  %c0 = arith.constant 0 : index
  %c32 = arith.constant 32 : index
  %whole = pto.alloc_tile : !wide
  %a = pto.alloc_tile : !t
  %right = pto.subview %whole[%c0, %c32] sizes [8, 32] : !wide -> !t
  pto.tload ins(%from : !p) outs(%right : !t)
  pto.textract ins(%whole, %c0, %c0 : !wide, index, index) outs(%a : !t)
  pto.textract ins(%whole, %c0, %c32 : !wide, index, index) outs(%a : !t)
  return
}

// The load runs only in the first round, so it has no earlier round to wait for.
// CHECK-LABEL: @first_round_only
// CHECK-NOT: <PIPE_V>, <PIPE_MTE2>
// CHECK: return
func.func @first_round_only(%from: !p, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = pto.alloc_tile : !t
  %b = pto.alloc_tile : !t
  scf.for %i = %c0 to %n step %c1 {
    %is_first = arith.cmpi eq, %i, %c0 : index
    scf.if %is_first {
      pto.tload ins(%from : !p) outs(%a : !t)
    }
    pto.tabs ins(%a : !t) outs(%b : !t)
  }
  return
}
