// FLAGS: --symbol-privatize=exclude=step --symbol-dce

// Reads and writes name their variables by strings, not by references.
tosa.variable @read : tensor<2xf32>
tosa.variable @written : tensor<2xf32>
tosa.variable @unused : tensor<2xf32>

func.func @step() {
  %0 = tosa.variable_read @read : tensor<2xf32>
  tosa.variable_write @written, %0 : tensor<2xf32>
  return
}
