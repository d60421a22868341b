// FLAGS: --tosa-arith-const-to-tosa-const

func.func @constants() -> (tensor<2xf32>, tensor<2xi8>, tensor<2xindex>, tensor<0xf32>, i32) {
  %0 = arith.constant dense<[1.5, -2.0]> : tensor<2xf32>
  %1 = arith.constant dense_resource<weights> : tensor<2xi8>
  %2 = arith.constant dense<[0, 1]> : tensor<2xindex>
  %3 = arith.constant dense<> : tensor<0xf32>
  %4 = arith.constant 7 : i32
  return %0, %1, %2, %3, %4 : tensor<2xf32>, tensor<2xi8>, tensor<2xindex>, tensor<0xf32>, i32
}

{-# dialect_resources: {builtin: {weights: "0x010000000102"}} #-}
