// FLAGS: --split-input-file --tosa-layerwise-constant-fold

// A chain folds in one step, and its resource is dropped.
// CHECK-LABEL: func.func @through_a_resource
// CHECK-NEXT: %0 = tosa.const values(dense<[1, 4, 2, 5, 3, -1]> : tensor<6xi32>)
// CHECK-NEXT: return %0
func.func @through_a_resource() -> tensor<6xi32> {
  %w = tosa.const values(dense_resource<weights> : tensor<2x3xi8>) : () -> tensor<2x3xi8>
  %shape = tosa.const_shape values(dense<6> : tensor<1xindex>) : () -> !tosa.shape<1>
  %0 = tosa.transpose %w perms([1, 0]) : (tensor<2x3xi8>) -> tensor<3x2xi8>
  %1 = tosa.reshape %0, %shape : (tensor<3x2xi8>, !tosa.shape<1>) -> tensor<6xi8>
  %2 = tosa.cast %1 : (tensor<6xi8>) -> tensor<6xi32>
  return %2 : tensor<6xi32>
}
// CHECK-NOT: dialect_resources
{-# dialect_resources: {builtin: {weights: "0x010000000102030405FF"}} #-}

// -----

// 100000 times 1 / sqrt(4), without spelling out the splat.
// CHECK-LABEL: func.func @huge_splat
// CHECK-NEXT: %0 = tosa.const values(dense<5.000000e+04> : tensor<100000x1xf32>)
// CHECK-NEXT: return %0
func.func @huge_splat() -> tensor<100000x1xf32> {
  %c = tosa.const values(dense<4.0> : tensor<100000x100000xf32>) : () -> tensor<100000x100000xf32>
  %0 = tosa.rsqrt %c : (tensor<100000x100000xf32>) -> tensor<100000x100000xf32>
  %1 = tosa.reduce_sum %0 axis(1) : (tensor<100000x100000xf32>) -> tensor<100000x1xf32>
  return %1 : tensor<100000x1xf32>
}

// CHECK-LABEL: func.func @shapes
// CHECK-SAME: ([[X:%arg0]]: tensor<6xi8>)
// CHECK-NEXT: %0 = tosa.const_shape values(dense<[2, 3]> : tensor<2xindex>)
// CHECK-NEXT: %1 = tosa.reshape [[X]], %0 : {{.*}} -> tensor<2x3xi8>
// CHECK-NEXT: return %1
func.func @shapes(%x: tensor<6xi8>) -> tensor<2x3xi8> {
  %a = tosa.const_shape values(dense<[1, 2]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %one = tosa.const_shape values(dense<1> : tensor<2xindex>) : () -> !tosa.shape<2>
  %sum = tosa.add_shape %a, %one : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %0 = tosa.reshape %x, %sum : (tensor<6xi8>, !tosa.shape<2>) -> tensor<2x3xi8>
  return %0 : tensor<2x3xi8>
}

// Quantized elements can be moved, but not computed on.
// CHECK-LABEL: func.func @quantized
// CHECK-SAME: () -> (tensor<2x!quant.uniform<u8:f32, 5.000000e-01>>, tensor<2xf32>)
// CHECK-NEXT: %0 = tosa.const values(dense<[1, 254]> : tensor<2xui8>) : () -> tensor<2x!quant.uniform<u8:f32, 5.000000e-01>>
// CHECK-NEXT: %1 = tosa.const values(dense<[254, 1]> : tensor<2xui8>) : () -> tensor<2x!quant.uniform<u8:f32, 5.000000e-01>>
// CHECK-NEXT: %2 = tosa.cast %0 : {{.*}} -> tensor<2xf32>
// CHECK-NEXT: return %1, %2
func.func @quantized() -> (tensor<2x!quant.uniform<u8:f32, 0.5>>, tensor<2xf32>) {
  %c = tosa.const values(dense<[1, 254]> : tensor<2xui8>) : () -> tensor<2x!quant.uniform<u8:f32, 0.5>>
  %0 = tosa.reverse %c axis(0) : (tensor<2x!quant.uniform<u8:f32, 0.5>>) -> tensor<2x!quant.uniform<u8:f32, 0.5>>
  %1 = tosa.cast %c : (tensor<2x!quant.uniform<u8:f32, 0.5>>) -> tensor<2xf32>
  return %0, %1 : tensor<2x!quant.uniform<u8:f32, 0.5>>, tensor<2xf32>
}

// -----

// Too large, overflowing, without data and of dynamic shape: nothing folds.
// CHECK-LABEL: func.func @left_alone
// CHECK-NEXT: %0 = tosa.const values(dense<[1, 2147483647]> : tensor<2xi32>)
// CHECK-NEXT: %1 = tosa.const values(dense_resource<missing> : tensor<2xi32>)
// CHECK-NEXT: %2 = tosa.const_shape values(dense<10000> : tensor<1xindex>)
func.func @left_alone() -> (tensor<20000xi32>, tensor<2xi32>, tensor<2xi32>, tensor<?xi32>) {
  %c = tosa.const values(dense<[1, 2147483647]> : tensor<2xi32>) : () -> tensor<2xi32>
  %missing = tosa.const values(dense_resource<missing> : tensor<2xi32>) : () -> tensor<2xi32>
  %times = tosa.const_shape values(dense<10000> : tensor<1xindex>) : () -> !tosa.shape<1>
  // CHECK-NEXT: %3 = tosa.tile %0, %2 : {{.*}} -> tensor<20000xi32>
  %0 = tosa.tile %c, %times : (tensor<2xi32>, !tosa.shape<1>) -> tensor<20000xi32>
  // CHECK-NEXT: %4 = tosa.add %0, %0 : {{.*}} -> tensor<2xi32>
  %1 = tosa.add %c, %c : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  // CHECK-NEXT: %5 = tosa.abs %1 : {{.*}} -> tensor<2xi32>
  %2 = tosa.abs %missing : (tensor<2xi32>) -> tensor<2xi32>
  // CHECK-NEXT: %6 = tosa.abs %0 : {{.*}} -> tensor<?xi32>
  %3 = tosa.abs %c : (tensor<2xi32>) -> tensor<?xi32>
  // CHECK-NEXT: return %3, %4, %5, %6
  return %0, %1, %2, %3 : tensor<20000xi32>, tensor<2xi32>, tensor<2xi32>, tensor<?xi32>
}
