// What the target `pipeline` runs its passes on: a little for each of them to do.

func.func private @square(%x: i32) -> i32 {
  %0 = arith.muli %x, %x : i32
  return %0 : i32
}

func.func @loop(%n: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %0 = scf.for %i = %c0 to %n step %c1 iter_args(%sum = %c0) -> (i32) : i32 {
    %1 = func.call @square(%c1) : (i32) -> i32
    %2 = arith.addi %sum, %1 : i32
    scf.yield %2 : i32
  }
  return %0 : i32
}

func.func @main(%x: tensor<?x3xi64>) -> tensor<3x?xi64> {
  %0 = tosa.transpose %x {perms = array<i32: 1, 0>} : (tensor<?x3xi64>) -> tensor<3x?xi64>
  return %0 : tensor<3x?xi64>
}

module @device {
  func.func @kernel() {
    %tile = pto.alloc_tile : !pto.tile_buf<vec, 8x8xf32>
    pto.tabs ins(%tile : !pto.tile_buf<vec, 8x8xf32>) outs(%tile : !pto.tile_buf<vec, 8x8xf32>)
    return
  }
}
