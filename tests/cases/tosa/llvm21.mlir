// FLAGS: --split-input-file

// Modes are strings, a variable has `name`, and `cond_if` has neither a type for its condition nor an empty yield.
"tosa.variable"() <{name = "state", type = f32, var_shape = dense<2> : tensor<1xindex>}> : () -> ()
func.func @f(%p: tensor<i1>, %q: tensor<1xi1>, %x: tensor<2xf32>, %i: i32, %shift: i8) -> (tensor<2xf32>, i32) {
  %0 = tosa.maximum %x, %x {nan_mode = "IGNORE"} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %1 = "tosa.minimum"(%0, %x) <{nan_mode = "PROPAGATE"}> : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %2 = tosa.cond_if %p -> (tensor<2xf32>) {
    tosa.yield %0 : tensor<2xf32>
  } else {
    tosa.yield %1 : tensor<2xf32>
  }
  tosa.cond_if %q {
    tosa.variable_write @state, %2 : tensor<2xf32>
  } else {
  }
  %3 = tosa.apply_scale %i, %i, %shift {rounding_mode = "DOUBLE_ROUND"} : (i32, i32, i8) -> i32
  return %2, %3 : tensor<2xf32>, i32
}

// -----

func.func @no_such_mode(%x: tensor<2xf32>) {
  %0 = tosa.maximum %x, %x {nan_mode = "ignore"} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return
}
