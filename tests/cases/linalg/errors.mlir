// FLAGS: --split-input-file --verify-diagnostics

func.func @f(%a0: tensor<2xf32>, %out: tensor<2xf32>) {
  // expected-error@+1 {{has 1 indexing map, but 2 operands}}
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a0 : tensor<2xf32>) outs(%out : tensor<2xf32>) { ^bb0(%a: f32, %b: f32): linalg.yield %a : f32 } -> tensor<2xf32>
  return
}

// -----

func.func @f(%a0: tensor<2xf32>, %out: tensor<2xf32>) {
  // expected-error@+1 {{has 2 loops, but the map of operand 0 has 1 dimension}}
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel", "parallel"]} ins(%a0 : tensor<2xf32>) outs(%out : tensor<2xf32>) { ^bb0(%a: f32, %b: f32): linalg.yield %a : f32 } -> tensor<2xf32>
  return
}

// -----

func.func @f(%a0: tensor<2xf32>, %out: tensor<2xf32>) {
  // expected-error@+1 {{has no size for loop d1}}
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i + j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "parallel"]} ins(%a0 : tensor<2xf32>) outs(%out : tensor<2xf32>) { ^bb0(%a: f32, %b: f32): linalg.yield %a : f32 } -> tensor<2xf32>
  return
}

// -----

func.func @f(%a0: tensor<2xf32>, %out: tensor<2xf32>) {
  // expected-error@+1 {{has a subscript d0 + 1 that reaches 2}}
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i + 1)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a0 : tensor<2xf32>) outs(%out : tensor<2xf32>) { ^bb0(%a: f32, %b: f32): linalg.yield %a : f32 } -> tensor<2xf32>
  return
}

// -----

func.func @f(%a0: tensor<2xf32>, %out: tensor<2xf32>) {
  // expected-error@+1 {{has a subscript d0 - 1 that reaches -1}}
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i - 1)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a0 : tensor<2xf32>) outs(%out : tensor<2xf32>) { ^bb0(%a: f32, %b: f32): linalg.yield %a : f32 } -> tensor<2xf32>
  return
}

// -----

func.func @f(%a0: tensor<2xi8>, %out: tensor<2xf32>) {
  // expected-error@+1 {{has elements of type 'i8' in operand 0, but its body takes 'f32'}}
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a0 : tensor<2xi8>) outs(%out : tensor<2xf32>) { ^bb0(%a: f32, %b: f32): linalg.yield %a : f32 } -> tensor<2xf32>
  return
}

// -----

func.func @f(%a0: tensor<2xi8>, %out: tensor<2xf32>) {
  // expected-error@+1 {{gives 'i8' for output 0, whose elements are 'f32'}}
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a0 : tensor<2xi8>) outs(%out : tensor<2xf32>) { ^bb0(%a: i8, %b: f32): linalg.yield %a : i8 } -> tensor<2xf32>
  return
}

// -----

func.func @f(%a0: tensor<2xf32>, %out: tensor<2xf32>) {
  // expected-error@+1 {{asks for loop 1, but the enclosing op has 1 loop}}
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a0 : tensor<2xf32>) outs(%out : tensor<2xf32>) { ^bb0(%a: f32, %b: f32): %i = linalg.index 1 : index linalg.yield %a : f32 } -> tensor<2xf32>
  return
}

// -----

func.func @f() {
  // expected-error@+1 {{must be directly inside a structured op}}
  %0 = linalg.index 0 : index
  return
}

// -----

func.func @f(%a0: tensor<2x3xf32>, %a1: tensor<4x2xf32>, %out: tensor<2x2xf32>) {
  // expected-error@+1 {{runs loop d2 3 times, but dimension 0 of operand 1 has size 4}}
  %0 = linalg.matmul ins(%a0, %a1 : tensor<2x3xf32>, tensor<4x2xf32>) outs(%out : tensor<2x2xf32>) -> tensor<2x2xf32>
  return
}

// -----

func.func @f(%a0: tensor<3xf32>, %a1: tensor<3x2xf32>, %out: tensor<2x2xf32>) {
  // expected-error@+1 {{gives operand 0 2 subscripts}}
  %0 = linalg.matmul ins(%a0, %a1 : tensor<3xf32>, tensor<3x2xf32>) outs(%out : tensor<2x2xf32>) -> tensor<2x2xf32>
  return
}

// -----

func.func @f(%a0: tensor<2xf32>, %out: memref<2xf32>) {
  // expected-error@+1 {{has both tensors and memrefs}}
  linalg.copy ins(%a0 : tensor<2xf32>) outs(%out : memref<2xf32>)
  return
}

// -----

func.func @f(%a0: tensor<2xf32>, %out: tensor<f32>) {
  // expected-error@+1 {{has 2 operands, but needs 2 inputs and an output}}
  %0 = linalg.dot ins(%a0 : tensor<2xf32>) outs(%out : tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @f(%a0: i32, %out: tensor<2xf32>) {
  // expected-error@+1 {{cannot compute elements of type 'f32' from 'i32'}}
  %0 = linalg.fill ins(%a0 : i32) outs(%out : tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%a0: tensor<2xi32>, %out: tensor<2xi32>) {
  // expected-error@+1 {{cannot compute elements of type 'i32' from 'i32'}}
  %0 = linalg.exp ins(%a0 : tensor<2xi32>) outs(%out : tensor<2xi32>) -> tensor<2xi32>
  return
}

// -----

func.func @f(%a0: tensor<2xf32>, %out: tensor<2xf32>) {
  // expected-error@+1 {{has the results (tensor<?xf32>), but its tensor outputs are (tensor<2xf32>)}}
  %0 = linalg.copy ins(%a0 : tensor<2xf32>) outs(%out : tensor<2xf32>) -> tensor<?xf32>
  return
}

// -----

func.func @f(%a0: tensor<1x4x1xf32>, %a1: tensor<1xf32>, %out: tensor<1x4x1xf32>) {
  // expected-error@+1 {{has 2 strides, but needs 1}}
  %0 = linalg.pooling_nwc_sum {strides = dense<1> : tensor<2xi64>} ins(%a0, %a1 : tensor<1x4x1xf32>, tensor<1xf32>) outs(%out : tensor<1x4x1xf32>) -> tensor<1x4x1xf32>
  return
}

// -----

func.func @f(%a0: tensor<2xf32>, %a1: tensor<2x2xf32>, %out: tensor<2x2xf32>) {
  // expected-error@+1 {{no allowed transpose or broadcast}}
  %0 = linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>] ins(%a0, %a1 : tensor<2xf32>, tensor<2x2xf32>) outs(%out : tensor<2x2xf32>) -> tensor<2x2xf32>
  return
}

// -----

func.func @f(%a0: tensor<2x2xf32>, %a1: tensor<2xf32>, %out: tensor<2xf32>) {
  // expected-error@+1 {{must use loop d1 in its output, or in both inputs}}
  %0 = linalg.contract indexing_maps = [affine_map<(m, k) -> (m, k)>, affine_map<(m, k) -> (m)>, affine_map<(m, k) -> (m)>] ins(%a0, %a1 : tensor<2x2xf32>, tensor<2xf32>) outs(%out : tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%a0: tensor<2x2xf32>, %out: tensor<2x2xf32>) {
  // expected-error@+1 {{no permutation of the dimensions}}
  %0 = linalg.transpose ins(%a0 : tensor<2x2xf32>) outs(%out : tensor<2x2xf32>) permutation = [1, 1]
  return
}

// -----

func.func @f(%a0: tensor<3xf32>, %out: tensor<2x3xf32>) {
  // expected-error@+1 {{has 'tensor<3xf32>' where it needs 'tensor<2xf32>'}}
  %0 = linalg.broadcast ins(%a0 : tensor<3xf32>) outs(%out : tensor<2x3xf32>) dimensions = [1]
  return
}

// -----

func.func @f(%a0: tensor<2x2xf32>, %out: tensor<2xf32>) {
  // expected-error@+1 {{not distinct dimensions}}
  %0 = linalg.reduce { arith.addf } ins(%a0 : tensor<2x2xf32>) outs(%out : tensor<2xf32>) dimensions = [2]
  return
}

// -----

func.func @f(%a0: tensor<2xf32>, %out: tensor<3xf32>) {
  // expected-error@+1 {{needs one shape}}
  %0 = linalg.map { arith.negf } ins(%a0 : tensor<2xf32>) outs(%out : tensor<3xf32>)
  return
}

// -----

func.func @f(%a0: tensor<2xf32>, %out: tensor<2xf32>) {
  // expected-error@+1 {{has no dimension 1}}
  %0 = linalg.softmax dimension(1) ins(%a0 : tensor<2xf32>) outs(%out : tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%a0: tensor<1x2x2x1xf32>, %out: tensor<4x4x1x1xf32>) {
  // expected-error@+1 {{needs a filter of 3x3, 3x1 or 1x3}}
  %0 = linalg.winograd_filter_transform fmr(F_2_3) ins(%a0 : tensor<1x2x2x1xf32>) outs(%out : tensor<4x4x1x1xf32>) -> tensor<4x4x1x1xf32>
  return
}

// -----

func.func @f(%x: tensor<5xf32>, %p: tensor<3x2xf32>) {
  // expected-error@+1 {{needs a padding value}}
  %0 = linalg.pack %x inner_dims_pos = [0] inner_tiles = [2] into %p : tensor<5xf32> -> tensor<3x2xf32>
  return
}

// -----

func.func @f(%x: tensor<5xf32>, %p: tensor<4x2xf32>) {
  // expected-error@+1 {{where it needs 'tensor<3x2xf32>'}}
  %0 = linalg.unpack %p inner_dims_pos = [0] inner_tiles = [2] into %x : tensor<4x2xf32> -> tensor<5xf32>
  return
}
