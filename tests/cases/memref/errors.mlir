// FLAGS: --split-input-file --verify-diagnostics

func.func @f(%m: memref<2x3xf32, strided<[4, 1]>>) {
  // expected-error @+1 {{'memref.collapse_shape' op merges dimensions of 'memref<2x3xf32, strided<[4, 1]>>' whose elements are not evenly spaced}}
  %0 = memref.collapse_shape %m [[0, 1]] : memref<2x3xf32, strided<[4, 1]>> into memref<6xf32>
  return
}

// -----

func.func @f(%m: memref<6xf32, strided<[2]>>) {
  // expected-error @+1 {{'memref.expand_shape' op has type 'memref<2x3xf32>', but the layout of its source gives 'memref<2x3xf32, strided<[6, 2]>>'}}
  %0 = memref.expand_shape %m [[0, 1]] output_shape [2, 3] : memref<6xf32, strided<[2]>> into memref<2x3xf32>
  return
}

// -----

func.func @f(%m: memref<2x3xf32>) {
  // expected-error @+1 {{'memref.transpose' op has type 'memref<3x2xf32>', but the layout of its source gives 'memref<3x2xf32, strided<[1, 3]>>'}}
  %0 = memref.transpose %m (i, j) -> (j, i) : memref<2x3xf32> to memref<3x2xf32>
  return
}

// -----

func.func @f(%m: memref<2x2xf32>) {
  // expected-error @+1 {{'memref.transpose' op attribute 'permutation' is affine_map<(d0, d1) -> (d0, d0)>, but must be an affine map that permutes its dimensions}}
  %0 = memref.transpose %m (i, j) -> (i, i) : memref<2x2xf32> to memref<2x2xf32>
  return
}

// -----

func.func @f(%m: memref<2xf32>) {
  // expected-error @+1 {{'memref.transpose' op permutes 2 dimensions, but 'memref<2xf32>' has 1}}
  %0 = memref.transpose %m (i, j) -> (j, i) : memref<2xf32> to memref<2xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32, affine_map<(i) -> (i mod 2)>>) {
  // expected-error @+1 {{'memref.subview' op turns 'memref<4xf32, affine_map<(d0) -> (d0 mod 2)>>' into 'memref<2xf32>', but both need strided layouts}}
  %0 = memref.subview %m[0] [2] [1] : memref<4xf32, affine_map<(i) -> (i mod 2)>> to memref<2xf32>
  return
}

// -----

func.func @f(%m: memref<2xf32>) {
  // expected-error @+1 {{'memref.memory_space_cast' op casts 'memref<2xf32>' to 'memref<?xf32, 1>', but only the memory space may change}}
  %0 = memref.memory_space_cast %m : memref<2xf32> to memref<?xf32, 1>
  return
}

// -----

func.func @f(%m: memref<8xi8>, %i: index) {
  // expected-error @+1 {{'memref.view' op turns 'memref<8xi8>' into 'memref<2xf32, 1>', but the memory space must stay}}
  %0 = memref.view %m[%i][] : memref<8xi8> to memref<2xf32, 1>
  return
}

// -----

func.func @f(%m: memref<8xi16>, %i: index) {
  // expected-error @+1 {{'memref.view' op operand 'source' has type 'memref<8xi16>', but must be a memref of i8 of one dimension with the identity layout}}
  %0 = memref.view %m[%i][] : memref<8xi16> to memref<2xf32>
  return
}

// -----

func.func @f(%m: memref<2xf32>) {
  // expected-error @+1 {{'memref.realloc' op has 0 sizes, but 'memref<?xf32>' needs 1}}
  %0 = memref.realloc %m : memref<2xf32> to memref<?xf32>
  return
}

// -----

func.func @f(%m: memref<2xf32>, %n: memref<3xf32>) {
  // expected-error @+1 {{'memref.copy' op copies 'memref<2xf32>' to 'memref<3xf32>', but needs one shape and one element type}}
  memref.copy %m, %n : memref<2xf32> to memref<3xf32>
  return
}

// -----

func.func @f(%m: memref<2xf32>) {
  // expected-error @+1 {{'memref.assume_alignment' op has the alignment 12, but needs a power of two}}
  %0 = memref.assume_alignment %m, 12 : memref<2xf32>
  return
}

// -----

func.func @f(%m: memref<2xf32>) {
  // expected-error @+1 {{'memref.extract_strided_metadata' op has 2 results, but its source calls for 4}}
  %0:2 = memref.extract_strided_metadata %m : memref<2xf32> -> memref<f32>, index
  return
}

// -----

func.func @f(%m: memref<f32>, %f: f32) {
  // expected-error @+1 {{'memref.atomic_rmw' op is of a kind that cannot combine numbers of type 'f32'}}
  %0 = memref.atomic_rmw addi %f, %m[] : (f32, memref<f32>) -> f32
  return
}

// -----

func.func @f(%m: memref<f32>) {
  // expected-error @+1 {{'memref.store' op has effects, but is inside a 'memref.generic_atomic_rmw'}}
  %0 = memref.generic_atomic_rmw %m[] : memref<f32> { ^bb0(%x: f32): memref.store %x, %m[] : memref<f32> memref.atomic_yield %x : f32 }
  return
}

// -----

func.func @f(%m: memref<f32>) {
  // expected-error @+1 {{'memref.prefetch' op has the locality 4, but needs one from 0 to 3}}
  memref.prefetch %m[], read, locality<4>, data : memref<f32>
  return
}

// -----

func.func @f(%m: memref<2xf32>, %i: index) {
  // expected-error @+1 {{'memref.dma_start' op needs a source, a target, a number and a tag, an index for each of their dimensions, and no or two stride operands}}
  memref.dma_start %m[], %m[%i], %i, %m[%i] : memref<2xf32>, memref<2xf32>, memref<2xf32>
  return
}

// -----

func.func @f(%i: index) {
  // expected-error @+1 {{'memref.alloca_scope' op returned value 0 has type 'index', but its list of results calls for 'f32'}}
  %0 = memref.alloca_scope -> f32 { memref.alloca_scope.return %i : index }
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{'memref.get_global' op names @f, which is no 'memref.global'}}
  %0 = memref.get_global @f : memref<2xf32>
  return
}

// -----

// expected-error @+1 {{'memref.global' op has type 'memref<?xf32>', but needs a memref of static shape}}
memref.global @g : memref<?xf32>

// -----

// expected-error @+1 {{'memref.global' op needs an initial value that is 'uninitialized' or a constant of type 'tensor<2xf32>'}}
"memref.global"() <{sym_name = "g", type = memref<2xf32>, initial_value = dense<1> : tensor<2xi32>}> : () -> ()
