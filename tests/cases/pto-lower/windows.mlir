// FLAGS: --split-input-file --pto-resolve-buffer-select --canonicalize --verify-diagnostics

!whole = !pto.tile_buf<vec, 8x32xf32>
!rows = !pto.tile_buf<vec, 4x32xf32>
!block = !pto.tile_buf<vec, 4x8xf32>
!line = !pto.tile_buf<vec, 1x8xf32>
!sums = !pto.tile_buf<acc, 32x32xf32, blayout=col_major, slayout=row_major, fractal=1024>
!box = !pto.tile_buf<acc, 16x16xf32, blayout=col_major, slayout=row_major, fractal=1024>
// CHECK-LABEL: func.func @windows
// CHECK-SAME: ([[GIVEN:%arg0]]: !pto.tile_buf<vec, 8x32xf32>, [[I:%arg1]]: index, [[OUT:%arg2]]: !pto.partition_tensor_view<16x16xf32>)
// CHECK-NEXT: %c256_i64 = arith.constant 256 : i64
// CHECK-NEXT: %c4096_i64 = arith.constant 4096 : i64
// CHECK-NEXT: %c1312_i64 = arith.constant 1312 : i64
// CHECK-NEXT: %c128_i64 = arith.constant 128 : i64
// CHECK-NEXT: %c1280_i64 = arith.constant 1280 : i64
// CHECK-NEXT: %0 = pto.alloc_tile addr = %c1280_i64 {pto.view_semantics = "subview"} : !pto.tile_buf<vec, 4x32xf32>
// CHECK-NEXT: pto.tneg ins(%0 : {{.*}}) outs(%0 : {{.*}})
// CHECK-NEXT: %1 = pto.alloc_tile addr = %c1312_i64 {pto.view_semantics = "subview"} : !pto.tile_buf<vec, 8x32xf32, valid=4x8>
// CHECK-NEXT: pto.tneg ins(%1 : {{.*}}) outs(%1 : {{.*}})
// CHECK-NEXT: %2 = arith.index_cast [[I]] : index to i64
// CHECK-NEXT: %3 = arith.muli %2, %c128_i64 : i64
// CHECK-NEXT: %4 = arith.addi %3, %c1312_i64 : i64
// CHECK-NEXT: %5 = pto.alloc_tile addr = %4 {pto.view_semantics = "subview"} : !pto.tile_buf<vec, 1x8xf32>
// CHECK-NEXT: pto.tneg ins(%5 : {{.*}}) outs(%5 : {{.*}})
// CHECK-NEXT: %6 = pto.alloc_tile addr = %c4096_i64 {pto.view_semantics = "subview"} : !pto.tile_buf<acc, 32x32xf32, valid=16x16, blayout=col_major, slayout=row_major, fractal=1024>
// CHECK-NEXT: pto.tstore ins(%6 : {{.*}}) outs([[OUT]] : {{.*}})
// CHECK-NEXT: %7 = pto.declare_tile -> !pto.tile_buf<vec, 8x32xf32>
// CHECK-NEXT: %8 = pto.tile_buf_addr %7 : !pto.tile_buf<vec, 8x32xf32> -> !pto.ptr<f32, ub>
// CHECK-NEXT: %9 = pto.castptr %8 : !pto.ptr<f32, ub> -> i64
// CHECK-NEXT: %10 = arith.addi %9, %c256_i64 : i64
// CHECK-NEXT: %11 = pto.alloc_tile addr = %10 {pto.view_semantics = "subview"} : !pto.tile_buf<vec, 4x32xf32>
// CHECK-NEXT: %12 = pto.tile_buf_addr [[GIVEN]] : !pto.tile_buf<vec, 8x32xf32> -> !pto.ptr<f32, ub>
// CHECK-NEXT: %13 = pto.castptr %12 : !pto.ptr<f32, ub> -> i64
// CHECK-NEXT: %14 = arith.addi %13, %c256_i64 : i64
// CHECK-NEXT: %15 = pto.alloc_tile addr = %14 {pto.view_semantics = "subview"} : !pto.tile_buf<vec, 4x32xf32>
// CHECK-NEXT: pto.tneg ins(%11 : {{.*}}) outs(%15 : {{.*}})
// CHECK-NEXT: return
func.func @windows(%given: !whole, %i: index, %out: !pto.partition_tensor_view<16x16xf32>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  %c16 = arith.constant 16 : index
  %base = arith.constant 1024 : i64
  %tile = pto.alloc_tile addr = %base : !whole
  // 1024 + 2 * 128, in its own shape.
  %rows = pto.subview %tile[%c2, %c0] sizes [4, 32] : !whole -> !rows
  pto.tneg ins(%rows : !rows) outs(%rows : !rows)
  // 1024 + 2 * 128 + 8 * 4, with the strides of the whole.
  %block = pto.subview %tile[%c2, %c8] sizes [4, 8] : !whole -> !block
  pto.tneg ins(%block : !block) outs(%block : !block)
  %line = pto.subview %block[%i, %c0] sizes [1, 8] : !block -> !line
  pto.tneg ins(%line : !line) outs(%line : !line)
  // The last of four boxes of 1024 bytes.
  %sums = pto.alloc_tile addr = %base : !sums
  %box = pto.subview %sums[%c16, %c16] sizes [16, 16] : !sums -> !box
  pto.tstore ins(%box : !box) outs(%out : !pto.partition_tensor_view<16x16xf32>)

  %declared = pto.declare_tile -> !whole
  %late = pto.subview %declared[%c2, %c0] sizes [4, 32] : !whole -> !rows
  %passed = pto.subview %given[%c2, %c0] sizes [4, 32] : !whole -> !rows
  pto.tneg ins(%late : !rows) outs(%passed : !rows)
  return
}

// -----

!tile = !pto.tile_buf<vec, 8x8xf32>
!slots = !pto.multi_tile_buf<!tile, count=3>
// Slot 2 is at 4096 + 2 * 256. A computed slot selects among the planned addresses.
// CHECK-LABEL: func.func @slots
// CHECK-SAME: ([[I:%arg0]]: index)
// CHECK-NEXT: %c256_i64 = arith.constant 256 : i64
// CHECK-NEXT: %c1 = arith.constant 1 : index
// CHECK-NEXT: %c0_i64 = arith.constant 0 : i64
// CHECK-NEXT: %c2 = arith.constant 2 : index
// CHECK-NEXT: %c512_i64 = arith.constant 512 : i64
// CHECK-NEXT: %c4608_i64 = arith.constant 4608 : i64
// CHECK-NEXT: %0 = pto.alloc_tile addr = %c4608_i64 : !pto.tile_buf<vec, 8x8xf32>
// CHECK-NEXT: %1 = arith.cmpi eq, [[I]], %c1 : index
// CHECK-NEXT: %2 = arith.select %1, %c512_i64, %c0_i64 : i64
// CHECK-NEXT: %3 = arith.cmpi eq, [[I]], %c2 : index
// CHECK-NEXT: %4 = arith.select %3, %c256_i64, %2 : i64
// CHECK-NEXT: %5 = pto.alloc_tile addr = %4 : !pto.tile_buf<vec, 8x8xf32>
// CHECK-NEXT: pto.tneg ins(%0 : {{.*}}) outs(%5 : {{.*}})
// CHECK-NEXT: return
func.func @slots(%i: index) {
  %c2 = arith.constant 2 : index
  %base = arith.constant 4096 : i64
  %given = pto.alloc_multi_tile addr = %base : !slots
  %planned = pto.alloc_multi_tile {pto.multi_buffer_addrs = array<i64: 0, 512, 256>} : !slots
  %from = pto.multi_tile_get %given[%c2] : !slots -> !tile
  %to = pto.multi_tile_get %planned[%i] : !slots -> !tile
  pto.tneg ins(%from : !tile) outs(%to : !tile)
  return
}

// -----

!tile = !pto.tile_buf<vec, 8x8xf32>
!slots = !pto.multi_tile_buf<!tile, count=2>
func.func @unplanned(%i: index) {
  // expected-error @+1 {{'pto.alloc_multi_tile' op has no address; run pto-plan-memory first}}
  %slots = pto.alloc_multi_tile : !slots
  %tile = pto.multi_tile_get %slots[%i] : !slots -> !tile
  return
}

// -----

!whole = !pto.tile_buf<vec, 8x32xf32>
!block = !pto.tile_buf<vec, 4x8xf32>
func.func @strides_would_be_lost(%tile: !whole, %i: index) -> !block {
  // expected-note @+1 {{the window is made here}}
  %block = pto.subview %tile[%i, %i] sizes [4, 8] : !whole -> !block
  // expected-error @+1 {{'func.return' op takes a window with the strides of its source, which only ops on tiles can}}
  return %block : !block
}
