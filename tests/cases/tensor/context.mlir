// FLAGS: --canonicalize

// The assertion guards the cast, and the padding is valid for any size.
// CHECK-LABEL: @guarded_cast
// CHECK: } : tensor<?xf32> to tensor<?xf32>
// CHECK-NEXT: cf.assert
// CHECK-NEXT: tensor.cast
func.func @guarded_cast(%x: tensor<?xf32>, %v: f32, %has_three: i1) -> tensor<4xf32> {
  %0 = tensor.pad %x low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<?xf32> to tensor<?xf32>
  cf.assert %has_three, "three"
  %1 = tensor.cast %0 : tensor<?xf32> to tensor<4xf32>
  return %1 : tensor<4xf32>
}

// An element of %sizes could not bound the inner loop.
// CHECK-LABEL: @size_as_symbol
// CHECK: affine.for
// CHECK-NEXT: tensor.dim
func.func @size_as_symbol(%x: tensor<?xf32>, %sizes: tensor<2xindex>, %m: memref<?xindex>) {
  %c0 = arith.constant 0 : index
  %0 = tensor.reshape %x(%sizes) : (tensor<?xf32>, tensor<2xindex>) -> tensor<?x?xf32>
  affine.for %i = 0 to 4 {
    %rows = tensor.dim %0, %c0 : tensor<?x?xf32>
    affine.for %j = 0 to %rows {
      affine.store %i, %m[%j] : memref<?xindex>
    }
  }
  return
}
