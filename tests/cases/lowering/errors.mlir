// FLAGS: --convert-scf-to-cf --split-input-file --verify-diagnostics

func.func @f(%m: memref<8xf32>, %n: index, %x: f32, %indices: memref<8xindex>) {
  affine.for %i = 0 to 8 {
    // expected-error@+1 {{cannot become blocks inside 'affine.for'}}
    scf.for %j = %n to %n step %n {}
  }
  return
}

// -----

func.func @f(%m: memref<8xf32>, %n: index, %x: f32, %indices: memref<8xindex>) {
  %t = tensor.empty() : tensor<2xf32>
  // expected-error@+1 {{has shared tensors}}
  %0 = scf.forall (%i) in (2) shared_outs(%s = %t) -> tensor<2xf32> { scf.forall.in_parallel {} }
  return
}
