// FLAGS: --pto-pipeline-kernels --mlir-pass-statistics

!tile = !pto.tile_buf<vec, 4x64xf32>
!view = !pto.partition_tensor_view<4x64xf32>

// A load takes 17 cycles and a store 9. All stores but the last come to overlap a load.
// CHECK: --- standard error
// CHECK: 77 estimated cycles after
// CHECK: 104 estimated cycles before
// CHECK: 68 estimated cycles of the busiest pipe
// CHECK: 1 kernels bound by PIPE_MTE2
// CHECK: 1 loops unrolled
func.func @copy(%from: !view, %to: !view) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %at0 = arith.constant 0 : i64
  %x = pto.alloc_tile addr = %at0 : !tile
  scf.for %i = %c0 to %c4 step %c1 {
    pto.tload ins(%from : !view) outs(%x : !tile)
    pto.tstore ins(%x : !tile) outs(%to : !view)
  }
  return
}
