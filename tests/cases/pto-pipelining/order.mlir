// FLAGS: --pto-pipeline-kernels --canonicalize

!tile = !pto.tile_buf<vec, 4x64xf32>
!view = !pto.partition_tensor_view<4x64xf32>

// The second load must follow the store to its memory, but the third need not wait behind it.
// CHECK-LABEL: @early_load
// CHECK: pto.tload ins(%arg0
// CHECK: pto.tload ins(%arg2
// CHECK: pto.tstore {{.*}} outs(%arg1
// CHECK: pto.tload ins(%arg1
func.func @early_load(%a: !view, %b: !view, %c: !view) {
  %at0 = arith.constant 0 : i64
  %at1 = arith.constant 1024 : i64
  %x = pto.alloc_tile addr = %at0 : !tile
  %y = pto.alloc_tile addr = %at1 : !tile
  pto.tload ins(%a : !view) outs(%x : !tile)
  pto.texp ins(%x : !tile) outs(%x : !tile)
  pto.tstore ins(%x : !tile) outs(%b : !view)
  pto.tload ins(%b : !view) outs(%x : !tile)
  pto.tload ins(%c : !view) outs(%y : !tile)
  pto.tadd ins(%x, %y : !tile, !tile) outs(%x : !tile)
  pto.tstore ins(%x : !tile) outs(%b : !view)
  return
}

// Another core may write %c until it signals.
// CHECK-LABEL: @after_signal
// CHECK: pto.tload ins(%arg1
// CHECK: pto.sync.wait
// CHECK: pto.tload ins(%arg2
func.func @after_signal(%a: !view, %b: !view, %c: !view) {
  %at0 = arith.constant 0 : i64
  %at1 = arith.constant 1024 : i64
  %x = pto.alloc_tile addr = %at0 : !tile
  %y = pto.alloc_tile addr = %at1 : !tile
  pto.tload ins(%a : !view) outs(%x : !tile)
  pto.texp ins(%x : !tile) outs(%x : !tile)
  pto.tstore ins(%x : !tile) outs(%b : !view)
  pto.tload ins(%b : !view) outs(%x : !tile)
  pto.sync.wait <PIPE_MTE2>, 0
  pto.tload ins(%c : !view) outs(%y : !tile)
  pto.tadd ins(%x, %y : !tile, !tile) outs(%x : !tile)
  pto.tstore ins(%x : !tile) outs(%b : !view)
  return
}
