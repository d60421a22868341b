// FLAGS: --pto-insert-sync --pto-check-sync

// In each kernel the store waits for the load exactly if the two may have a byte in common.

!t = !pto.tile_buf<vec, 8x32xf32>
!half = !pto.tile_buf<vec, 4x32xf32>
!p = !pto.partition_tensor_view<8x32xf32>
!q = !pto.partition_tensor_view<4x32xf32>

// CHECK-LABEL: @zero_extended
// CHECK: pto.wait_flag
// CHECK-NEXT: pto.tstore
func.func @zero_extended(%in: !p, %out: !p) {
  %narrow = arith.constant -16384 : i16
  %wide = arith.extui %narrow : i16 to i64
  %same = pto.constant 49152 : i64
  %a = pto.alloc_tile addr = %wide : !t
  %b = pto.alloc_tile addr = %same : !t
  pto.tload ins(%in : !p) outs(%a : !t)
  pto.tstore ins(%b : !t) outs(%out : !p)
  return
}

// CHECK-LABEL: @truncated
// CHECK: pto.wait_flag
// CHECK-NEXT: pto.tstore
func.func @truncated(%in: !p, %out: !p) {
  %wide = arith.constant 66560 : i64
  %narrow = arith.trunci %wide : i64 to i16
  %low = pto.exti %narrow unsigned : i16 -> i64
  %same = arith.constant 1024 : i64
  %a = pto.alloc_tile addr = %low : !t
  %b = pto.alloc_tile addr = %same : !t
  pto.tload ins(%in : !p) outs(%a : !t)
  pto.tstore ins(%b : !t) outs(%out : !p)
  return
}

// CHECK-LABEL: @apart_by_arithmetic
// CHECK: pto.tload
// CHECK-NEXT: pto.tstore
func.func @apart_by_arithmetic(%in: !p, %out: !p) {
  %size = pto.constant 1024 : i64
  %twice = pto.addi %size, %size : i64
  %thrice = arith.addi %twice, %size : i64
  %a = pto.alloc_tile addr = %twice : !t
  %b = pto.alloc_tile addr = %thrice : !t
  pto.tload ins(%in : !p) outs(%a : !t)
  pto.tstore ins(%b : !t) outs(%out : !p)
  return
}

// CHECK-LABEL: @moved_away
// CHECK-NOT: pto.wait_flag
// CHECK: pto.tstore
func.func @moved_away(%in: !p, %out: !p) {
  %low = arith.constant 0 : i64
  %high = arith.constant 4096 : i64
  %a = pto.alloc_tile addr = %low : !t
  pto.tload ins(%in : !p) outs(%a : !t)
  %moved = pto.tassign %a, %high : !t -> !t
  pto.tstore ins(%a : !t) outs(%out : !p)
  return
}

// CHECK-LABEL: @moved_in_an_earlier_iteration
// CHECK: pto.wait_flag
// CHECK: pto.tstore
func.func @moved_in_an_earlier_iteration(%in: !p, %out: !p, %n: index) {
  %c1 = arith.constant 1 : index
  %low = arith.constant 0 : i64
  %high = arith.constant 4096 : i64
  %a = pto.alloc_tile addr = %low : !t
  %b = pto.alloc_tile addr = %high : !t
  pto.tload ins(%in : !p) outs(%b : !t)
  scf.for %i = %c1 to %n step %c1 {
    pto.tstore ins(%a : !t) outs(%out : !p)
    %moved = pto.tassign %a, %high : !t -> !t
  }
  return
}

// CHECK-LABEL: @moved_window
// CHECK: pto.wait_flag
// CHECK-NEXT: pto.tstore
func.func @moved_window(%in: !p, %out: !q) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %low = arith.constant 0 : i64
  %high = arith.constant 4096 : i64
  %a = pto.alloc_tile addr = %low : !t
  %b = pto.alloc_tile addr = %high : !t
  %window = pto.subview %a[%c4, %c0] sizes [4, 32] : !t -> !half
  %moved = pto.tassign %window, %high : !half -> !half
  pto.tload ins(%in : !p) outs(%b : !t)
  pto.tstore ins(%window : !half) outs(%out : !q)
  return
}

// CHECK-LABEL: @address_of_another_tile
// CHECK: pto.wait_flag
// CHECK-NEXT: pto.tstore
func.func @address_of_another_tile(%in: !p, %out: !p, %a: !t) {
  %pointer = pto.tile_buf_addr %a : !t -> !pto.ptr<f32, vec>
  %address = pto.castptr %pointer : !pto.ptr<f32, vec> -> i64
  %b = pto.alloc_tile addr = %address : !t
  pto.tload ins(%in : !p) outs(%a : !t)
  pto.tstore ins(%b : !t) outs(%out : !p)
  return
}

// CHECK-LABEL: @helper_may_get_one_tile_twice
// CHECK: pto.wait_flag
// CHECK-NEXT: pto.tstore
func.func private @helper_may_get_one_tile_twice(%in: !p, %out: !p, %a: !t, %b: !t) {
  pto.tload ins(%in : !p) outs(%a : !t)
  pto.tstore ins(%b : !t) outs(%out : !p)
  return
}
