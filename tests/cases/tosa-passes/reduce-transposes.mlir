// FLAGS: --split-input-file --tosa-reduce-transposes

// The transposes cancel once each op between them has its axes and constants permuted.
// CHECK-LABEL: func.func @through_ops_with_axes
// CHECK-SAME: ([[X:%arg0]]: tensor<?x4x5x2xf32>)
// CHECK-NEXT: %0 = tosa.const values(dense<{{\[\[\[\[}}1.000000e+00, 2.000000e+00]]]]> : tensor<1x1x1x2xf32>)
// CHECK-NEXT: %1 = tosa.const values(dense<0.000000e+00> : tensor<1xf32>)
// CHECK-NEXT: %2 = tosa.add [[X]], %0 : {{.*}} -> tensor<?x4x5x2xf32>
// CHECK-NEXT: %3 = tosa.const_shape values(dense<[0, 0, 1, 2, 0, 0, 0, 0]> : tensor<8xindex>)
// CHECK-NEXT: %4 = tosa.pad %2, %3, %1 : {{.*}} -> tensor<?x7x5x2xf32>
// CHECK-NEXT: %5 = tosa.const_shape values(dense<[0, 0, 2, 0]> : tensor<4xindex>)
// CHECK-NEXT: %6 = tosa.const_shape values(dense<[-1, 7, 3, 2]> : tensor<4xindex>)
// CHECK-NEXT: %7 = tosa.slice %4, %5, %6 : {{.*}} -> tensor<?x7x3x2xf32>
// CHECK-NEXT: %8 = tosa.concat %7, %7 axis(3) : {{.*}} -> tensor<?x7x3x4xf32>
// CHECK-NEXT: %9 = tosa.reduce_max %8 axis(1) : {{.*}} -> tensor<?x1x3x4xf32>
// CHECK-NEXT: return %9
func.func @through_ops_with_axes(%x: tensor<?x4x5x2xf32>) -> tensor<?x1x3x4xf32> {
  %bias = tosa.const values(dense<[[[[1.0]], [[2.0]]]]> : tensor<1x2x1x1xf32>) : () -> tensor<1x2x1x1xf32>
  %zero = tosa.const values(dense<0.0> : tensor<1xf32>) : () -> tensor<1xf32>
  %padding = tosa.const_shape values(dense<[0, 0, 0, 0, 1, 2, 0, 0]> : tensor<8xindex>) : () -> !tosa.shape<8>
  %start = tosa.const_shape values(dense<[0, 0, 0, 2]> : tensor<4xindex>) : () -> !tosa.shape<4>
  %size = tosa.const_shape values(dense<[-1, 2, 7, 3]> : tensor<4xindex>) : () -> !tosa.shape<4>
  %0 = tosa.transpose %x perms([0, 3, 1, 2]) : (tensor<?x4x5x2xf32>) -> tensor<?x2x4x5xf32>
  %1 = tosa.add %0, %bias : (tensor<?x2x4x5xf32>, tensor<1x2x1x1xf32>) -> tensor<?x2x4x5xf32>
  %2 = tosa.pad %1, %padding, %zero : (tensor<?x2x4x5xf32>, !tosa.shape<8>, tensor<1xf32>) -> tensor<?x2x7x5xf32>
  %3 = tosa.slice %2, %start, %size : (tensor<?x2x7x5xf32>, !tosa.shape<4>, !tosa.shape<4>) -> tensor<?x2x7x3xf32>
  %4 = tosa.concat %3, %3 axis(1) : (tensor<?x2x7x3xf32>, tensor<?x2x7x3xf32>) -> tensor<?x4x7x3xf32>
  %5 = tosa.reduce_max %4 axis(2) : (tensor<?x4x7x3xf32>) -> tensor<?x4x1x3xf32>
  %6 = tosa.transpose %5 perms([0, 2, 3, 1]) : (tensor<?x4x1x3xf32>) -> tensor<?x1x3x4xf32>
  return %6 : tensor<?x1x3x4xf32>
}

// The reshape joins axes that stay together, so the transposes cancel across it.
// CHECK-LABEL: func.func @through_a_reshape
// CHECK-SAME: ([[X:%arg0]]: tensor<1x4x5x3xf32>)
// CHECK-NEXT: %0 = tosa.const_shape values(dense<[1, 20, 3]> : tensor<3xindex>)
// CHECK-NEXT: %1 = tosa.reshape [[X]], %0 : {{.*}} -> tensor<1x20x3xf32>
// CHECK-NEXT: return %1
func.func @through_a_reshape(%x: tensor<1x4x5x3xf32>) -> tensor<1x20x3xf32> {
  %shape = tosa.const_shape values(dense<[1, 3, 20]> : tensor<3xindex>) : () -> !tosa.shape<3>
  %0 = tosa.transpose %x perms([0, 3, 1, 2]) : (tensor<1x4x5x3xf32>) -> tensor<1x3x4x5xf32>
  %1 = tosa.reshape %0, %shape : (tensor<1x3x4x5xf32>, !tosa.shape<3>) -> tensor<1x3x20xf32>
  %2 = tosa.transpose %1 perms([0, 2, 1]) : (tensor<1x3x20xf32>) -> tensor<1x20x3xf32>
  return %2 : tensor<1x20x3xf32>
}

// Reshapes that move only unit axes cancel as transposes do.
// CHECK-LABEL: func.func @between_reshapes
// CHECK-SAME: ([[X:%arg0]]: tensor<1x1x1x8xf32>)
// CHECK-NEXT: %0 = tosa.sigmoid [[X]] : {{.*}} -> tensor<1x1x1x8xf32>
// CHECK-NEXT: return %0
func.func @between_reshapes(%x: tensor<1x1x1x8xf32>) -> tensor<1x1x1x8xf32> {
  %channels_first = tosa.const_shape values(dense<[1, 8, 1, 1]> : tensor<4xindex>) : () -> !tosa.shape<4>
  %channels_last = tosa.const_shape values(dense<[1, 1, 1, 8]> : tensor<4xindex>) : () -> !tosa.shape<4>
  %0 = tosa.reshape %x, %channels_first : (tensor<1x1x1x8xf32>, !tosa.shape<4>) -> tensor<1x8x1x1xf32>
  %1 = tosa.sigmoid %0 : (tensor<1x8x1x1xf32>) -> tensor<1x8x1x1xf32>
  %2 = tosa.reshape %1, %channels_last : (tensor<1x8x1x1xf32>, !tosa.shape<4>) -> tensor<1x1x1x8xf32>
  return %2 : tensor<1x1x1x8xf32>
}

// The first op moves; moving the last three too would cost a transpose each.
// CHECK-LABEL: func.func @only_the_part_that_gains
// CHECK-SAME: ([[X:%arg0]]: tensor<2x3xf32>)
func.func @only_the_part_that_gains(%x: tensor<2x3xf32>) -> (tensor<2x3xf32>, tensor<3x2xf32>, tensor<3x2xf32>, tensor<3x2xf32>) {
  %0 = tosa.transpose %x perms([1, 0]) : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %1 = tosa.abs %0 : (tensor<3x2xf32>) -> tensor<3x2xf32>
  // CHECK-NEXT: %0 = tosa.abs [[X]] : {{.*}} -> tensor<2x3xf32>
  %2 = tosa.transpose %1 perms([1, 0]) : (tensor<3x2xf32>) -> tensor<2x3xf32>
  // CHECK-NEXT: %1 = tosa.transpose %0 perms([1, 0]) : {{.*}} -> tensor<3x2xf32>
  // CHECK-NEXT: %2 = tosa.exp %1 : {{.*}} -> tensor<3x2xf32>
  %3 = tosa.exp %1 : (tensor<3x2xf32>) -> tensor<3x2xf32>
  // CHECK-NEXT: %3 = tosa.log %1 : {{.*}} -> tensor<3x2xf32>
  %4 = tosa.log %1 : (tensor<3x2xf32>) -> tensor<3x2xf32>
  // CHECK-NEXT: %4 = tosa.tanh %1 : {{.*}} -> tensor<3x2xf32>
  %5 = tosa.tanh %1 : (tensor<3x2xf32>) -> tensor<3x2xf32>
  // CHECK-NEXT: return %0, %2, %3, %4
  return %2, %3, %4, %5 : tensor<2x3xf32>, tensor<3x2xf32>, tensor<3x2xf32>, tensor<3x2xf32>
}

// -----

// The reshape mixes the axes that both transposes move, so they stay.
// CHECK-LABEL: func.func @blocked_by_a_reshape
// CHECK-SAME: ([[X:%arg0]]: tensor<2x3x4xf32>)
// CHECK-NEXT: %0 = tosa.const_shape values(dense<[4, 6]> : tensor<2xindex>)
// CHECK-NEXT: %1 = tosa.transpose [[X]] perms([0, 2, 1]) : {{.*}} -> tensor<2x4x3xf32>
// CHECK-NEXT: %2 = tosa.reshape %1, %0 : {{.*}} -> tensor<4x6xf32>
// CHECK-NEXT: %3 = tosa.transpose %2 perms([1, 0]) : {{.*}} -> tensor<6x4xf32>
// CHECK-NEXT: return %3
func.func @blocked_by_a_reshape(%x: tensor<2x3x4xf32>) -> tensor<6x4xf32> {
  %shape = tosa.const_shape values(dense<[4, 6]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %0 = tosa.transpose %x perms([0, 2, 1]) : (tensor<2x3x4xf32>) -> tensor<2x4x3xf32>
  %1 = tosa.reshape %0, %shape : (tensor<2x4x3xf32>, !tosa.shape<2>) -> tensor<4x6xf32>
  %2 = tosa.transpose %1 perms([1, 0]) : (tensor<4x6xf32>) -> tensor<6x4xf32>
  return %2 : tensor<6x4xf32>
}

// One transpose of the sum would do, but TOSA has none for i48.
// CHECK-LABEL: func.func @would_need_an_unsupported_transpose
// CHECK-SAME: ([[X:%arg0]]: tensor<2x3xi32>, [[Y:%arg1]]: tensor<2x3xi32>)
// CHECK-NEXT: %0 = tosa.transpose [[X]] perms([1, 0]) : {{.*}} -> tensor<3x2xi32>
// CHECK-NEXT: %1 = tosa.transpose [[Y]] perms([1, 0]) : {{.*}} -> tensor<3x2xi32>
// CHECK-NEXT: %2 = tosa.cast %0 : {{.*}} -> tensor<3x2xi48>
// CHECK-NEXT: %3 = tosa.cast %1 : {{.*}} -> tensor<3x2xi48>
// CHECK-NEXT: %4 = tosa.add %2, %3 : {{.*}} -> tensor<3x2xi48>
// CHECK-NEXT: return %4
func.func @would_need_an_unsupported_transpose(%x: tensor<2x3xi32>, %y: tensor<2x3xi32>) -> tensor<3x2xi48> {
  %0 = tosa.transpose %x perms([1, 0]) : (tensor<2x3xi32>) -> tensor<3x2xi32>
  %1 = tosa.transpose %y perms([1, 0]) : (tensor<2x3xi32>) -> tensor<3x2xi32>
  %2 = tosa.cast %0 : (tensor<3x2xi32>) -> tensor<3x2xi48>
  %3 = tosa.cast %1 : (tensor<3x2xi32>) -> tensor<3x2xi48>
  %4 = tosa.add %2, %3 : (tensor<3x2xi48>, tensor<3x2xi48>) -> tensor<3x2xi48>
  return %4 : tensor<3x2xi48>
}
