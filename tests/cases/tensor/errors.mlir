// FLAGS: --split-input-file --verify-diagnostics

func.func @f(%t: tensor<4xi32>) {
  // expected-error @+1 {{'tensor.bitcast' op casts 'tensor<4xi32>' to 'tensor<4xf16>', but the shape and the width of the elements must stay}}
  %0 = tensor.bitcast %t : tensor<4xi32> to tensor<4xf16>
  return
}

// -----

func.func @f(%t: tensor<2x3xf32>) {
  // expected-error @+1 {{'tensor.collapse_shape' op attribute 'reassociation' is [[1, 0]], but must be lists of dimensions that count up from 0, such as [[0, 1], [2]]}}
  %0 = tensor.collapse_shape %t [[1, 0]] : tensor<2x3xf32> into tensor<6xf32>
  return
}

// -----

func.func @f(%t: tensor<2x3xf32>) {
  // expected-error @+1 {{'tensor.collapse_shape' op groups 1 dimension, but 'tensor<2x3xf32>' has 2}}
  %0 = tensor.collapse_shape %t [[0]] : tensor<2x3xf32> into tensor<2xf32>
  return
}

// -----

func.func @f(%t: tensor<2x3xf32>) {
  // expected-error @+1 {{'tensor.collapse_shape' op has no groups, but 'tensor<2x3xf32>' has a size other than 1}}
  %0 = tensor.collapse_shape %t [] : tensor<2x3xf32> into tensor<f32>
  return
}

// -----

func.func @f(%t: tensor<2x?xf32>) {
  // expected-error @+1 {{'tensor.collapse_shape' op has the collapsed type 'tensor<6xf32>', but its groups of 'tensor<2x?xf32>' give 'tensor<?xf32>'}}
  %0 = tensor.collapse_shape %t [[0, 1]] : tensor<2x?xf32> into tensor<6xf32>
  return
}

// -----

func.func @f(%t: tensor<6xf32>) {
  // expected-error @+1 {{'tensor.expand_shape' op has 1 size, but needs 2}}
  %0 = tensor.expand_shape %t [[0, 1]] output_shape [2] : tensor<6xf32> into tensor<2x3xf32>
  return
}

// -----

func.func @f(%t: tensor<6xf32>) {
  // expected-error @+1 {{'tensor.expand_shape' op is given the size 3 where 'tensor<2x3xf32>' has 2}}
  %0 = tensor.expand_shape %t [[0, 1]] output_shape [3, 2] : tensor<6xf32> into tensor<2x3xf32>
  return
}

// -----

func.func @f(%t: tensor<6xf32>) {
  // expected-error @+1 {{'tensor.expand_shape' op turns 'tensor<6xf32>' into 'tensor<2x3xi32>', but the element type must stay}}
  %0 = tensor.expand_shape %t [[0, 1]] output_shape [2, 3] : tensor<6xf32> into tensor<2x3xi32>
  return
}

// -----

func.func @f(%t: tensor<6xf32>, %s: tensor<2xi32>) {
  // expected-error @+1 {{'tensor.reshape' op turns 'tensor<6xf32>' into 'tensor<2x2xf32>', but the number of elements must stay}}
  %0 = tensor.reshape %t(%s) : (tensor<6xf32>, tensor<2xi32>) -> tensor<2x2xf32>
  return
}

// -----

func.func @f(%t: tensor<6xf32>, %s: tensor<?xi32>) {
  // expected-error @+1 {{'tensor.reshape' op has type 'tensor<2x3xf32>', but 'tensor<?xi32>' does not have one size for each of its dimensions}}
  %0 = tensor.reshape %t(%s) : (tensor<6xf32>, tensor<?xi32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{'tensor.concat' op needs at least one input}}
  %0 = tensor.concat dim(0) : () -> tensor<0xf32>
  return
}

// -----

func.func @f(%t: tensor<2xf32>) {
  // expected-error @+1 {{'tensor.concat' op joins dimension 1, which 'tensor<2xf32>' lacks}}
  %0 = tensor.concat dim(1) %t : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%t: tensor<2x3xf32>, %u: tensor<2x4xf32>) {
  // expected-error @+1 {{'tensor.concat' op has inputs of sizes 3 and 4 in dimension 1}}
  %0 = tensor.concat dim(0) %t, %u : (tensor<2x3xf32>, tensor<2x4xf32>) -> tensor<4x?xf32>
  return
}

// -----

func.func @f(%t: tensor<2xf32>) {
  // expected-error @+1 {{'tensor.concat' op has type 'tensor<5xf32>', but its inputs give 'tensor<4xf32>'}}
  %0 = tensor.concat dim(0) %t, %t : (tensor<2xf32>, tensor<2xf32>) -> tensor<5xf32>
  return
}

// -----

func.func @f(%f: f32) {
  // expected-error @+1 {{'tensor.splat' op has 0 sizes, but 'tensor<?xf32>' needs 1}}
  %0 = tensor.splat %f : tensor<?xf32>
  return
}

// -----

func.func @f(%f: f32) {
  // expected-error @+1 {{'tensor.generate' op needs a region with one argument of type 'index' for each dimension of 'tensor<2xf32>'}}
  %0 = tensor.generate { tensor.yield %f : f32 } : tensor<2xf32>
  return
}

// -----

func.func @f(%f: f32) {
  // expected-error @+1 {{'tensor.generate' op needs a region that ends with a 'tensor.yield' of 'i32'}}
  %0 = tensor.generate { tensor.yield %f : f32 } : tensor<i32>
  return
}

// -----

func.func @f(%t: tensor<2xf32>, %f: f32) {
  // expected-error @+1 {{'tensor.pad' op has type 'tensor<5xf32>', but its padding of 'tensor<2xf32>' gives 'tensor<4xf32>'}}
  %0 = tensor.pad %t low[1] high[1] { ^bb0(%i: index): tensor.yield %f : f32 } : tensor<2xf32> to tensor<5xf32>
  return
}

// -----

func.func @f(%t: tensor<2xf32>, %f: f32) {
  // expected-error @+1 {{'tensor.pad' op has 2 low amounts, but needs 1}}
  %0 = tensor.pad %t low[1, 1] high[1] { ^bb0(%i: index): tensor.yield %f : f32 } : tensor<2xf32> to tensor<4xf32>
  return
}

// -----

func.func @f(%t: tensor<2x3xf32>, %i: tensor<2xindex>) {
  // expected-error @+1 {{'tensor.gather' op needs one or more dimensions of 'tensor<2x3xf32>', in increasing order}}
  %0 = tensor.gather %t[%i] gather_dims([1, 0]) : (tensor<2x3xf32>, tensor<2xindex>) -> tensor<f32>
  return
}

// -----

func.func @f(%t: tensor<2x3xf32>, %i: tensor<2xindex>) {
  // expected-error @+1 {{'tensor.gather' op indexes 1 dimension, which must be the last size of 'tensor<2xindex>'}}
  %0 = tensor.gather %t[%i] gather_dims([0]) : (tensor<2x3xf32>, tensor<2xindex>) -> tensor<3xf32>
  return
}

// -----

func.func @f(%t: tensor<2x3xf32>, %i: tensor<1xindex>) {
  // expected-error @+1 {{'tensor.gather' op has slices of type 'tensor<2xf32>', but needs 'tensor<1x3xf32>' or 'tensor<3xf32>'}}
  %0 = tensor.gather %t[%i] gather_dims([0]) : (tensor<2x3xf32>, tensor<1xindex>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%t: tensor<1xf32>, %i: tensor<1xindex>) {
  // expected-error @+1 {{'tensor.scatter' op needs 'unique'}}
  %0 = tensor.scatter %t into %t[%i] scatter_dims([0]) : (tensor<1xf32>, tensor<1xf32>, tensor<1xindex>) -> tensor<1xf32>
  return
}
