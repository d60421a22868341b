// FLAGS: --tosa-attach-target=profiles=pro_fp --tosa-legalize --verify-diagnostics
// Small whole powers become products. A root stays, and so does a power that broadcasts its base.
// CHECK-LABEL: func.func @f
// CHECK-SAME: ([[X:%arg0]]: tensor<2xf32>, [[ONE:%arg1]]: tensor<1xf32>)
// CHECK-NEXT: %0 = tosa.const values(dense<2.000000e+00> : tensor<2xf32>)
// CHECK-NEXT: %1 = tosa.const values(dense<5.000000e-01> : tensor<1xf32>)
// CHECK-NEXT: %2 = tosa.const values(dense<0> : tensor<1xi8>)
func.func @f(%x: tensor<2xf32>, %one: tensor<1xf32>) -> (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) {
  %two = tosa.const values(dense<2.0> : tensor<2xf32>) : () -> tensor<2xf32>
  %three = tosa.const values(dense<3.0> : tensor<1xf32>) : () -> tensor<1xf32>
  %half = tosa.const values(dense<0.5> : tensor<1xf32>) : () -> tensor<1xf32>
  // CHECK-NEXT: [[SQUARE:%.+]] = tosa.mul [[X]], [[X]], %2 : {{.*}} -> tensor<2xf32>
  // expected-remark @+1 {{squared by multiplying, since 'pow' is undefined for a negative base: 1 'tosa.pow'}}
  %square = tosa.pow %x, %two : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  // CHECK-NEXT: %4 = tosa.const values(dense<0> : tensor<1xi8>)
  // CHECK-NEXT: %5 = tosa.mul [[X]], [[X]], %4 : {{.*}} -> tensor<2xf32>
  // CHECK-NEXT: [[CUBE:%.+]] = tosa.mul %5, [[X]], %4 : {{.*}} -> tensor<2xf32>
  // expected-warning @+1 {{multiplied out powers, which rounds twice, since 'pow' is undefined for a negative base: 1 'tosa.pow'}}
  %cube = tosa.pow %x, %three : (tensor<2xf32>, tensor<1xf32>) -> tensor<2xf32>
  // CHECK-NEXT: [[ROOT:%.+]] = tosa.pow [[X]], %1 : {{.*}} -> tensor<2xf32>
  %root = tosa.pow %x, %half : (tensor<2xf32>, tensor<1xf32>) -> tensor<2xf32>
  // CHECK-NEXT: [[BROADCAST:%.+]] = tosa.pow [[ONE]], %0 : {{.*}} -> tensor<2xf32>
  %broadcast = tosa.pow %one, %two : (tensor<1xf32>, tensor<2xf32>) -> tensor<2xf32>
  // CHECK-NEXT: return [[SQUARE]], [[CUBE]], [[ROOT]], [[BROADCAST]]
  return %square, %cube, %root, %broadcast : tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>
}
