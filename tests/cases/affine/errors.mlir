// FLAGS: --split-input-file --verify-diagnostics

func.func @f(%m: memref<8xf32>, %n: index, %x: f32, %indices: memref<8xindex>) {
  // expected-error@+1 {{has 2 subscripts, but 'memref<8xf32>' needs 1}}
  %0 = affine.load %m[0, 0] : memref<8xf32>
  return
}

// -----

func.func @f(%m: memref<8xf32>, %n: index, %x: f32, %indices: memref<8xindex>) {
  affine.for %i = 0 to 8 {
    %j = affine.load %indices[%i] : memref<8xindex>
    // expected-error@+1 {{for d0 of its map that is not a dimension}}
    affine.store %x, %m[%j] : memref<8xf32>
  }
  return
}

// -----

func.func @f(%m: memref<8xf32>, %n: index, %x: f32, %indices: memref<8xindex>) {
  affine.for %i = 0 to 8 {
    // expected-error@+1 {{for s0 of its upper bound that is not a symbol}}
    affine.for %j = 0 to %i {}
  }
  return
}

// -----

func.func @f(%m: memref<8xf32>, %n: index, %x: f32, %indices: memref<8xindex>) {
  affine.for %i = 0 to 8 {
    // expected-error@+1 {{for s0 that changes in an affine loop}}
    %0 = affine.apply affine_map<()[s0] -> (s0)>()[%i]
  }
  return
}

// -----

func.func @f(%m: memref<8xf32>, %n: index, %x: f32, %indices: memref<8xindex>) {
  // expected-error@+1 {{has the step 0, but needs a positive one}}
  affine.for %i = 0 to 8 step 0 {}
  return
}

// -----

func.func @f(%m: memref<8xf32>, %n: index, %x: f32, %indices: memref<8xindex>) {
  // expected-error@+1 {{a bound with several results needs 'min' before it}}
  affine.for %i = 0 to affine_map<() -> (1, 2)>() {}
  return
}

// -----

func.func @f(%m: memref<8xf32>, %n: index, %x: f32, %indices: memref<8xindex>) {
  // expected-error@+1 {{expected 1 symbol, found 0}}
  %0 = affine.min affine_map<(d0)[s0] -> (d0, s0)>(%n)
  return
}

// -----

func.func @f(%m: memref<8xf32>, %n: index, %x: f32, %indices: memref<8xindex>) {
  // expected-error@+1 {{has a map with 2 results, but needs 1}}
  %0 = affine.apply affine_map<() -> (1, 2)>()
  return
}

// -----

func.func @f(%m: memref<8xf32>, %n: index, %x: f32, %indices: memref<8xindex>) {
  // expected-error@+1 {{this is not affine}}
  %0 = affine.load %m[%n * %n] : memref<8xf32>
  return
}

// -----

func.func @f(%m: memref<8xf32>, %n: index, %x: f32, %indices: memref<8xindex>) {
  // expected-error@+1 {{has results, and so needs an else region}}
  %0 = affine.if affine_set<() : (0 == 0)>() -> f32 { affine.yield %x : f32 }
  return
}

// -----

func.func @f(%m: memref<8xf32>, %n: index, %x: f32, %indices: memref<8xindex>) {
  // expected-error@+1 {{has 1 operand, but the op around it calls for 0}}
  affine.for %i = 0 to 8 { affine.yield %x : f32 }
  return
}

// -----

func.func @f(%m: memref<8xf32>, %n: index, %x: f32, %indices: memref<8xindex>) {
  // expected-error@+1 {{cannot reduce 'f32' with "addi"}}
  %0 = affine.parallel (%i) = (0) to (8) reduce ("addi") -> f32 { affine.yield %x : f32 }
  return
}

// -----

func.func @f(%m: memref<8xf32>, %n: index, %x: f32, %indices: memref<8xindex>) {
  // expected-error@+1 {{has 1 dimension, but upper bounds for 2}}
  affine.parallel (%i) = (0) to (8, 8) {}
  return
}

// -----

func.func @f(%m: memref<8xf32>, %n: index, %x: f32, %indices: memref<8xindex>) {
  // expected-error@+1 {{needs a vector of 'f32'}}
  %0 = affine.vector_load %m[0] : memref<8xf32>, vector<2xi32>
  return
}

// -----

func.func @f(%m: memref<8xf32>, %n: index, %x: f32, %indices: memref<8xindex>) {
  // expected-error@+1 {{has the locality 4}}
  affine.prefetch %m[0], read, locality<4>, data : memref<8xf32>
  return
}

// -----

func.func @f(%m: memref<8xf32>, %n: index, %x: f32, %indices: memref<8xindex>) {
  // expected-error@+1 {{needs the number of elements}}
  affine.dma_start %m[0], %m[4], %indices[0], %n, %n : memref<8xf32>, memref<8xf32>, memref<8xindex>
  return
}

// -----

func.func @f(%m: memref<8xf32>, %n: index, %x: f32, %indices: memref<8xindex>) {
  // expected-error@+1 {{has 3 sizes, but needs 1 or 0}}
  %0 = affine.linearize_index [%n] by (2, 2, 2) : index
  return
}

// -----

func.func @f(%m: memref<8xf32>, %n: index, %x: f32, %indices: memref<8xindex>) {
  // expected-error@+1 {{has a size that is not positive}}
  %0:2 = affine.delinearize_index %n into (0) : index, index
  return
}
