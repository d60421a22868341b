// FLAGS: --tosa-fold-scales

// (x * w + 1) * [2, 4] becomes x * [2, 12] + [2, 4].
// CHECK-LABEL: func.func @matmul_through_a_reshape
// CHECK-SAME: ([[X:%arg0]]: tensor<1x3x1xf32>)
// CHECK-NEXT: %0 = tosa.const values(dense<0.000000e+00> : tensor<1xf32>)
// CHECK-NEXT: %1 = tosa.const_shape values(dense<[3, 2]> : tensor<2xindex>)
// CHECK-NEXT: %2 = tosa.const values(dense<{{\[\[\[}}2.000000e+00, 1.200000e+01]]]> : tensor<1x1x2xf32>)
// CHECK-NEXT: %3 = tosa.matmul [[X]], %2, %0, %0 : {{.*}} -> tensor<1x3x2xf32>
// CHECK-NEXT: %4 = tosa.reshape %3, %1 : {{.*}} -> tensor<3x2xf32>
// CHECK-NEXT: %5 = tosa.const values(dense<{{\[\[}}2.000000e+00, 4.000000e+00]]> : tensor<1x2xf32>)
// CHECK-NEXT: %6 = tosa.add %4, %5 : {{.*}} -> tensor<3x2xf32>
// CHECK-NEXT: return %6
func.func @matmul_through_a_reshape(%x: tensor<1x3x1xf32>) -> tensor<3x2xf32> {
  %weights = tosa.const values(dense<[[[1.0, 3.0]]]> : tensor<1x1x2xf32>) : () -> tensor<1x1x2xf32>
  %zero = tosa.const values(dense<0.0> : tensor<1xf32>) : () -> tensor<1xf32>
  %shift = tosa.const values(dense<0> : tensor<1xi8>) : () -> tensor<1xi8>
  %one = tosa.const values(dense<1.0> : tensor<1x1xf32>) : () -> tensor<1x1xf32>
  %scale = tosa.const values(dense<[[2.0, 4.0]]> : tensor<1x2xf32>) : () -> tensor<1x2xf32>
  %shape = tosa.const_shape values(dense<[3, 2]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %0 = tosa.matmul %x, %weights, %zero, %zero : (tensor<1x3x1xf32>, tensor<1x1x2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x3x2xf32>
  %1 = tosa.reshape %0, %shape : (tensor<1x3x2xf32>, !tosa.shape<2>) -> tensor<3x2xf32>
  %2 = tosa.add %1, %one : (tensor<3x2xf32>, tensor<1x1xf32>) -> tensor<3x2xf32>
  %3 = tosa.mul %2, %scale, %shift : (tensor<3x2xf32>, tensor<1x2xf32>, tensor<1xi8>) -> tensor<3x2xf32>
  return %3 : tensor<3x2xf32>
}

// The first scale would overflow the weights, and the second make them vanish.
// CHECK-LABEL: func.func @out_of_range
// CHECK-SAME: ([[X:%arg0]]: tensor<1x3x2xf16>)
// CHECK-NEXT: %0 = tosa.const values(dense<{{\[\[\[}}1.000000e+02], [5.000000e-01]]]> : tensor<1x2x1xf16>)
// CHECK-NEXT: %1 = tosa.const values(dense<0.000000e+00> : tensor<1xf16>)
// CHECK-NEXT: %2 = tosa.const values(dense<0> : tensor<1xi8>)
// CHECK-NEXT: %3 = tosa.const values(dense<1.000000e+03> : tensor<1x1x1xf16>)
// CHECK-NEXT: %4 = tosa.const values(dense<5.960460e-08> : tensor<1x1x1xf16>)
// CHECK-NEXT: %5 = tosa.matmul [[X]], %0, %1, %1 : {{.*}} -> tensor<1x3x1xf16>
// CHECK-NEXT: %6 = tosa.mul %5, %3, %2 : {{.*}} -> tensor<1x3x1xf16>
// CHECK-NEXT: %7 = tosa.matmul [[X]], %0, %1, %1 : {{.*}} -> tensor<1x3x1xf16>
// CHECK-NEXT: %8 = tosa.mul %7, %4, %2 : {{.*}} -> tensor<1x3x1xf16>
// CHECK-NEXT: return %6, %8
func.func @out_of_range(%x: tensor<1x3x2xf16>) -> (tensor<1x3x1xf16>, tensor<1x3x1xf16>) {
  %weights = tosa.const values(dense<[[[100.0], [0.5]]]> : tensor<1x2x1xf16>) : () -> tensor<1x2x1xf16>
  %zero = tosa.const values(dense<0.0> : tensor<1xf16>) : () -> tensor<1xf16>
  %shift = tosa.const values(dense<0> : tensor<1xi8>) : () -> tensor<1xi8>
  %large = tosa.const values(dense<1000.0> : tensor<1x1x1xf16>) : () -> tensor<1x1x1xf16>
  %small = tosa.const values(dense<0x0001> : tensor<1x1x1xf16>) : () -> tensor<1x1x1xf16>
  %0 = tosa.matmul %x, %weights, %zero, %zero : (tensor<1x3x2xf16>, tensor<1x2x1xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x3x1xf16>
  %1 = tosa.mul %0, %large, %shift : (tensor<1x3x1xf16>, tensor<1x1x1xf16>, tensor<1xi8>) -> tensor<1x3x1xf16>
  %2 = tosa.matmul %x, %weights, %zero, %zero : (tensor<1x3x2xf16>, tensor<1x2x1xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x3x1xf16>
  %3 = tosa.mul %2, %small, %shift : (tensor<1x3x1xf16>, tensor<1x1x1xf16>, tensor<1xi8>) -> tensor<1x3x1xf16>
  return %1, %3 : tensor<1x3x1xf16>, tensor<1x3x1xf16>
}

// One row becomes five, so the product stays.
// CHECK-LABEL: func.func @may_broadcast
// CHECK-SAME: ([[X:%arg0]]: tensor<1x?x1xf32>)
// CHECK-NEXT: %0 = tosa.const values(dense<3.000000e+00> : tensor<1x1x1xf32>)
// CHECK-NEXT: %1 = tosa.const values(dense<0.000000e+00> : tensor<1xf32>)
// CHECK-NEXT: %2 = tosa.const values(dense<0> : tensor<1xi8>)
// CHECK-NEXT: %3 = tosa.const values(dense<2.000000e+00> : tensor<1x5x1xf32>)
// CHECK-NEXT: %4 = tosa.matmul [[X]], %0, %1, %1 : {{.*}} -> tensor<1x?x1xf32>
// CHECK-NEXT: %5 = tosa.mul %4, %3, %2 : {{.*}} -> tensor<1x?x1xf32>
// CHECK-NEXT: return %5
func.func @may_broadcast(%x: tensor<1x?x1xf32>) -> tensor<1x?x1xf32> {
  %weights = tosa.const values(dense<3.0> : tensor<1x1x1xf32>) : () -> tensor<1x1x1xf32>
  %zero = tosa.const values(dense<0.0> : tensor<1xf32>) : () -> tensor<1xf32>
  %shift = tosa.const values(dense<0> : tensor<1xi8>) : () -> tensor<1xi8>
  %scale = tosa.const values(dense<2.0> : tensor<1x5x1xf32>) : () -> tensor<1x5x1xf32>
  %0 = tosa.matmul %x, %weights, %zero, %zero : (tensor<1x?x1xf32>, tensor<1x1x1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x?x1xf32>
  %1 = tosa.mul %0, %scale, %shift : (tensor<1x?x1xf32>, tensor<1x5x1xf32>, tensor<1xi8>) -> tensor<1x?x1xf32>
  return %1 : tensor<1x?x1xf32>
}
