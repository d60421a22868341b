// FLAGS: --tosa-lower --split-input-file --verify-diagnostics

func.func @unranked(%x: tensor<*xf32>) -> tensor<*xf32> {
  // expected-error@+2 {{no pattern converts it}}
  // expected-note@+1 {{needs a known rank}}
  %0 = tosa.abs %x : (tensor<*xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// -----

func.func @logarithm_of_an_integer(%x: tensor<2xi32>) -> tensor<2xi32> {
  // expected-error@+2 {{no pattern converts it}}
  // expected-note@+1 {{is not defined on these element types}}
  %0 = tosa.log %x : (tensor<2xi32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// -----

func.func @scalars_among_tensors(%x: i32, %m: tensor<2xi32>, %s: tensor<2xi8>) -> tensor<2xi32> {
  // expected-error@+2 {{no pattern converts it}}
  // expected-note@+1 {{needs the shape of its result in each operand}}
  %0 = tosa.apply_scale %x, %m, %s {rounding_mode = SINGLE_ROUND} : (i32, tensor<2xi32>, tensor<2xi8>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}
