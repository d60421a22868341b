// FLAGS: --symbol-privatize=exclude=step --symbol-dce

// Reads and writes name their variables by strings, not by references.
// CHECK: module
// CHECK-NEXT: tosa.variable "private" @read
// CHECK-NEXT: tosa.variable "private" @written
// CHECK-NOT: @unused
tosa.variable @read : tensor<2xf32>
tosa.variable @written : tensor<2xf32>
tosa.variable @unused : tensor<2xf32>

// CHECK-LABEL: func.func @step
// CHECK-NEXT: %0 = tosa.variable_read @read : tensor<2xf32>
// CHECK-NEXT: tosa.variable_write @written, %0 : tensor<2xf32>
// CHECK-NEXT: return
func.func @step() {
  %0 = tosa.variable_read @read : tensor<2xf32>
  tosa.variable_write @written, %0 : tensor<2xf32>
  return
}
