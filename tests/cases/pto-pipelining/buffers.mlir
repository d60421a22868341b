// FLAGS: --pto-pipeline-kernels --canonicalize

!tile = !pto.tile_buf<vec, 4x64xf32>
!some = !pto.tile_buf<vec, 4x64xf32, valid=?x64>
!view = !pto.partition_tensor_view<4x64xf32>
!rows = !pto.partition_tensor_view<2x64xf32>

// The iterations of a loop with unknown bounds take turns in two buffers, and a second loop runs what is left.
// CHECK-LABEL: @stream
// CHECK: arith.divui
// CHECK-NOT: pto.trip_count
// CHECK: scf.for
// CHECK: pto.tload ins(%arg0 {{.*}} outs([[FIRST:%[0-9]+]] :
// CHECK: pto.tstore ins([[FIRST]] :
// CHECK-NOT: ins([[FIRST]] :
// CHECK: scf.for
func.func @stream(%from: !view, %to: !view, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %at0 = arith.constant 0 : i64
  %x = pto.alloc_tile addr = %at0 : !tile
  scf.for %i = %c0 to %n step %c1 {
    pto.tload ins(%from : !view) outs(%x : !tile)
    pto.tstore ins(%x : !tile) outs(%to : !view)
  }
  return
}

// Unrelated tiles at one address move apart. Two that pass data through one stay together.
// CHECK-LABEL: @reused_address
// CHECK: pto.alloc_tile addr = [[MOVED:%c[1-9][0-9]*_i64]] : !pto.tile_buf<vec, 4x64xf32>
// CHECK: pto.alloc_tile addr = [[MOVED]] : !pto.tile_buf<vec, 2x128xf32>
// CHECK: pto.alloc_tile addr = %c0_i64
func.func @reused_address(%from: !view, %wide_to: !pto.partition_tensor_view<2x128xf32>, %to: !view) {
  %at0 = arith.constant 0 : i64
  %x = pto.alloc_tile addr = %at0 : !tile
  pto.tload ins(%from : !view) outs(%x : !tile)
  %wide = pto.alloc_tile addr = %at0 : !pto.tile_buf<vec, 2x128xf32>
  pto.tstore ins(%wide : !pto.tile_buf<vec, 2x128xf32>) outs(%wide_to : !pto.partition_tensor_view<2x128xf32>)
  %y = pto.alloc_tile addr = %at0 : !tile
  pto.tload ins(%from : !view) outs(%y : !tile)
  pto.tstore ins(%y : !tile) outs(%to : !view)
  return
}

// The second store needs the rows that the second load keeps.
// CHECK-LABEL: @partial_write
// CHECK-NOT: addr = %c{{[1-9]}}
func.func @partial_write(%from: !view, %few: !rows, %to: !view) {
  %c2 = arith.constant 2 : index
  %at0 = arith.constant 0 : i64
  %x = pto.alloc_tile addr = %at0 : !tile
  pto.tload ins(%from : !view) outs(%x : !tile)
  pto.tstore ins(%x : !tile) outs(%to : !view)
  %top = pto.alloc_tile addr = %at0 valid_row = %c2 : !some
  pto.tload ins(%few : !rows) outs(%top : !some)
  pto.tstore ins(%x : !tile) outs(%to : !view)
  return
}

// This one needs only the rows that it loads.
// CHECK-LABEL: @partial_read
// CHECK: addr = %c{{[1-9]}}
func.func @partial_read(%from: !view, %few: !rows, %to: !view, %few_to: !rows) {
  %c2 = arith.constant 2 : index
  %at0 = arith.constant 0 : i64
  %x = pto.alloc_tile addr = %at0 : !tile
  pto.tload ins(%from : !view) outs(%x : !tile)
  pto.tstore ins(%x : !tile) outs(%to : !view)
  %top = pto.alloc_tile addr = %at0 valid_row = %c2 : !some
  pto.tload ins(%few : !rows) outs(%top : !some)
  pto.tstore ins(%top : !some) outs(%few_to : !rows)
  return
}

// A sum that is carried from one iteration to the next keeps one address.
// CHECK-LABEL: @carried
// CHECK: pto.texpands {{.*}} outs([[SUM:%[0-9]+]] :
// CHECK: pto.tadd ins([[SUM]], {{.*}} outs([[SUM]] :
// CHECK: pto.tadd ins([[SUM]], {{.*}} outs([[SUM]] :
// CHECK: pto.tstore ins([[SUM]] :
func.func @carried(%from: !view, %to: !view) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c500 = arith.constant 500 : index
  %zero = arith.constant 0.0 : f32
  %at0 = arith.constant 0 : i64
  %at1 = arith.constant 1024 : i64
  %sum = pto.alloc_tile addr = %at0 : !tile
  %x = pto.alloc_tile addr = %at1 : !tile
  pto.texpands ins(%zero : f32) outs(%sum : !tile)
  scf.for %i = %c0 to %c500 step %c1 {
    pto.tload ins(%from : !view) outs(%x : !tile)
    pto.tadd ins(%sum, %x : !tile, !tile) outs(%sum : !tile)
  }
  pto.tstore ins(%sum : !tile) outs(%to : !view)
  return
}

// A computed address may be any of the buffer's.
// CHECK-LABEL: @computed_address
// CHECK-NOT: addr = %c{{[1-9]}}
func.func @computed_address(%from: !view, %to: !view, %where: i64) {
  %at0 = arith.constant 0 : i64
  %x = pto.alloc_tile addr = %at0 : !tile
  pto.tload ins(%from : !view) outs(%x : !tile)
  pto.tstore ins(%x : !tile) outs(%to : !view)
  pto.tload ins(%from : !view) outs(%x : !tile)
  %y = pto.alloc_tile addr = %where : !tile
  pto.tstore ins(%y : !tile) outs(%to : !view)
  return
}

// CHECK-LABEL: @own_flags
// CHECK-NOT: addr = %c{{[1-9]}}
func.func @own_flags(%from: !view, %to: !view) {
  %at0 = arith.constant 0 : i64
  %x = pto.alloc_tile addr = %at0 : !tile
  pto.tload ins(%from : !view) outs(%x : !tile)
  pto.set_flag[<PIPE_MTE2>, <PIPE_MTE3>, <EVENT_ID0>]
  pto.wait_flag[<PIPE_MTE2>, <PIPE_MTE3>, <EVENT_ID0>]
  pto.tstore ins(%x : !tile) outs(%to : !view)
  pto.tload ins(%from : !view) outs(%x : !tile)
  pto.tstore ins(%x : !tile) outs(%to : !view)
  return
}

// One call leaves a tile for the next.
// CHECK-LABEL: @fills
// CHECK-NOT: addr = %c{{[1-9]}}
func.func private @fills(%from: !view, %to: !view) {
  %at0 = arith.constant 0 : i64
  %x = pto.alloc_tile addr = %at0 : !tile
  pto.tload ins(%from : !view) outs(%x : !tile)
  pto.tstore ins(%x : !tile) outs(%to : !view)
  pto.tload ins(%from : !view) outs(%x : !tile)
  return
}
func.func private @drains(%to: !view) {
  %at0 = arith.constant 0 : i64
  %x = pto.alloc_tile addr = %at0 : !tile
  pto.tstore ins(%x : !tile) outs(%to : !view)
  return
}
func.func @calls(%from: !view, %to: !view) {
  call @fills(%from, %to) : (!view, !view) -> ()
  call @drains(%to) : (!view) -> ()
  return
}
