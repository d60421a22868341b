// FLAGS: --tosa-arith-const-to-tosa-const

// TOSA has no constants of index elements, of no elements or of scalars.
// CHECK-LABEL: func.func @constants
func.func @constants() -> (tensor<2xf32>, tensor<2xi8>, tensor<2xindex>, tensor<0xf32>, i32) {
  // CHECK-NEXT: %0 = tosa.const values(dense<[1.500000e+00, -2.000000e+00]> : tensor<2xf32>)
  %0 = arith.constant dense<[1.5, -2.0]> : tensor<2xf32>
  // CHECK-NEXT: %1 = tosa.const values(dense_resource<weights> : tensor<2xi8>)
  %1 = arith.constant dense_resource<weights> : tensor<2xi8>
  // CHECK-NEXT: %cst = arith.constant dense<[0, 1]> : tensor<2xindex>
  %2 = arith.constant dense<[0, 1]> : tensor<2xindex>
  // CHECK-NEXT: %cst_0 = arith.constant dense<> : tensor<0xf32>
  %3 = arith.constant dense<> : tensor<0xf32>
  // CHECK-NEXT: %c7_i32 = arith.constant 7 : i32
  %4 = arith.constant 7 : i32
  // CHECK-NEXT: return %0, %1, %cst, %cst_0, %c7_i32
  return %0, %1, %2, %3, %4 : tensor<2xf32>, tensor<2xi8>, tensor<2xindex>, tensor<0xf32>, i32
}

{-# dialect_resources: {builtin: {weights: "0x010000000102"}} #-}
// CHECK: weights: "0x010000000102"
