// FLAGS: --split-input-file --pto-resolve-buffer-select --canonicalize

!whole = !pto.tile_buf<vec, 8x32xf32>
!rows = !pto.tile_buf<vec, 4x32xf32>
!block = !pto.tile_buf<vec, 4x8xf32>
!line = !pto.tile_buf<vec, 1x8xf32>
!sums = !pto.tile_buf<acc, 32x32xf32, blayout=col_major, slayout=row_major, fractal=1024>
!box = !pto.tile_buf<acc, 16x16xf32, blayout=col_major, slayout=row_major, fractal=1024>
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
  %slots = pto.alloc_multi_tile : !slots
  %tile = pto.multi_tile_get %slots[%i] : !slots -> !tile
  return
}

// -----

!whole = !pto.tile_buf<vec, 8x32xf32>
!block = !pto.tile_buf<vec, 4x8xf32>
func.func @strides_would_be_lost(%tile: !whole, %i: index) -> !block {
  %block = pto.subview %tile[%i, %i] sizes [4, 8] : !whole -> !block
  return %block : !block
}
