// FLAGS:

// The files `binary/mlir-opt-21*.mlirbc` are this module, as LLVM 21 writes it.
tosa.variable @state = dense<1.0> : tensor<2xf32>
func.func @f(%x: tensor<2xf32>, %i: i32, %shift: i8, %buffer: memref<i32>) -> (tensor<2xf32>, i32) {
  %0 = tosa.variable_read @state : tensor<2xf32>
  %1 = tosa.maximum %x, %0 {nan_mode = "IGNORE"} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %2 = tosa.minimum %x, %1 : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %3 = memref.load %buffer[] {nontemporal = true} : memref<i32>
  %4 = arith.divsi %3, %i : i32
  %5 = tosa.apply_scale %4, %i, %shift {rounding_mode = "DOUBLE_ROUND"} : (i32, i32, i8) -> i32
  return %2, %5 : tensor<2xf32>, i32
}
