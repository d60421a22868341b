// FLAGS: --tosa-input-shape=batch=2 --tosa-attach-target='profiles=pro_fp extensions=controlflow' --tosa-validate
// The batch size reaches through casts, calls, branches and shape expressions, so the graph validates.
// CHECK-LABEL: func.func @main
// CHECK-SAME: ([[X:%arg0]]: tensor<2x2x3xf32>, [[C:%arg1]]: tensor<i1>) -> (tensor<2x6xf32>, tensor<12xf32>)
// CHECK-NEXT: %0 = tosa.const_shape values(dense<[2, 6]> : tensor<2xindex>)
// CHECK-NEXT: %1 = tosa.reshape [[X]], %0 : {{.*}} -> tensor<2x6xf32>
// CHECK-NEXT: %2 = call @twice(%1) : (tensor<2x6xf32>) -> tensor<2x6xf32>
// CHECK-NEXT: %3 = call @twice(%2) : (tensor<2x6xf32>) -> tensor<2x6xf32>
// CHECK-NEXT: %4 = tosa.cond_if [[C]] (%arg2 = %3) : tensor<i1> (tensor<2x6xf32>) -> tensor<2x6xf32> {
// CHECK-NEXT: ^bb0(%arg2: tensor<2x6xf32>):
// CHECK-NEXT: %7 = tosa.exp %arg2 : {{.*}} -> tensor<2x6xf32>
// CHECK-NEXT: tosa.yield %7 : tensor<2x6xf32>
// CHECK-NEXT: } else {
// CHECK-NEXT: ^bb0(%arg2: tensor<2x6xf32>):
// CHECK-NEXT: tosa.yield %arg2 : tensor<2x6xf32>
// CHECK-NEXT: }
// CHECK-NEXT: %5 = tosa.const_shape values(dense<12> : tensor<1xindex>)
// CHECK-NEXT: %6 = tosa.reshape %4, %5 : {{.*}} -> tensor<12xf32>
// CHECK-NEXT: return %1, %6
func.func @main(%x: tensor<?x2x3xf32>, %c: tensor<i1>) -> (tensor<?x6xf32>, tensor<*xf32>) {
  %flat = tosa.const_shape values(dense<[-1, 6]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %0 = tosa.reshape %x, %flat : (tensor<?x2x3xf32>, !tosa.shape<2>) -> tensor<?x6xf32>
  %1 = tensor.cast %0 : tensor<?x6xf32> to tensor<?x?xf32>
  %2 = call @twice(%1) : (tensor<?x?xf32>) -> tensor<?x?xf32>
  %3 = call @twice(%2) : (tensor<?x?xf32>) -> tensor<?x?xf32>
  %4 = "tosa.cond_if"(%c, %3) ({
  ^bb0(%a: tensor<?x?xf32>):
    %e = tosa.exp %a : (tensor<?x?xf32>) -> tensor<?x?xf32>
    tosa.yield %e : tensor<?x?xf32>
  }, {
  ^bb0(%b: tensor<?x?xf32>):
    tosa.yield %b : tensor<?x?xf32>
  }) : (tensor<i1>, tensor<?x?xf32>) -> tensor<?x?xf32>
  %n = tosa.dim %4 axis(0) : (tensor<?x?xf32>) -> !tosa.shape<1>
  %six = tosa.dim %4 axis(1) : (tensor<?x?xf32>) -> !tosa.shape<1>
  %all = tosa.mul_shape %n, %six : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %5 = tosa.reshape %4, %all : (tensor<?x?xf32>, !tosa.shape<1>) -> tensor<*xf32>
  return %0, %5 : tensor<?x6xf32>, tensor<*xf32>
}

// CHECK-LABEL: func.func private @twice
// CHECK-SAME: ([[X:%arg0]]: tensor<2x6xf32>) -> tensor<2x6xf32>
// CHECK-NEXT: %0 = tosa.add [[X]], [[X]] : {{.*}} -> tensor<2x6xf32>
// CHECK-NEXT: return %0
func.func private @twice(%x: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %0 = tosa.add %x, %x : (tensor<?x?xf32>, tensor<?x?xf32>) -> tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}
