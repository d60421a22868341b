// FLAGS: --split-input-file --tosa-input-shape=args=arg0:2x3 --verify-diagnostics
// Calls that differ leave the function what they have in common.
// CHECK-LABEL: func.func @main
// CHECK-SAME: ([[X:%arg0]]: tensor<2x3xf32>, [[N:%arg1]]: index) -> tensor<?x3xf32>
// CHECK-NEXT: %cast = tensor.cast [[X]] : tensor<2x3xf32> to tensor<?x3xf32>
// CHECK-NEXT: %0 = call @double(%cast, [[N]]) : (tensor<?x3xf32>, index) -> tensor<?x3xf32>
// CHECK-NEXT: %1 = call @double(%0, [[N]]) : (tensor<?x3xf32>, index) -> tensor<?x3xf32>
// CHECK-NEXT: return %1
func.func @main(%x: tensor<?x?xf32>, %n: index) -> tensor<?x?xf32> {
  // expected-warning @+1 {{'tensor.cast' op still gives 'tensor<?x3xf32>', since its operands imply no one shape}}
  %0 = call @double(%x, %n) : (tensor<?x?xf32>, index) -> tensor<?x?xf32>
  %1 = call @double(%0, %n) : (tensor<?x?xf32>, index) -> tensor<?x?xf32>
  return %1 : tensor<?x?xf32>
}
// CHECK-LABEL: func.func private @double
// CHECK-SAME: ([[X:%arg0]]: tensor<?x3xf32>, [[N:%arg1]]: index) -> tensor<?x3xf32>
// CHECK-NEXT: %0 = tosa.concat [[X]], [[X]] axis(0) : {{.*}} -> tensor<?x3xf32>
// CHECK-NEXT: return %0
func.func private @double(%x: tensor<?x?xf32>, %n: index) -> tensor<?x?xf32> {
  %0 = tosa.concat %x, %x axis(0) : (tensor<?x?xf32>, tensor<?x?xf32>) -> tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}
// -----
// CHECK-LABEL: func.func @main
// CHECK-SAME: ([[X:%arg0]]: tensor<2x3xf32>) -> tensor<2x3xf32>
// CHECK-NEXT: %0 = call @recurs([[X]]) : (tensor<2x3xf32>) -> tensor<2x3xf32>
// CHECK-NEXT: return %0
func.func @main(%x: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %0 = call @recurs(%x) : (tensor<?x?xf32>) -> tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}
// A recursive function is refined too, and a declaration keeps its type.
// CHECK-LABEL: func.func private @recurs
// CHECK-SAME: ([[X:%arg0]]: tensor<2x3xf32>) -> tensor<2x3xf32>
// CHECK-NEXT: %0 = call @recurs([[X]]) : (tensor<2x3xf32>) -> tensor<2x3xf32>
// CHECK-NEXT: %cast = tensor.cast %0 : tensor<2x3xf32> to tensor<?x?xf32>
// CHECK-NEXT: call @outside(%cast) : (tensor<?x?xf32>) -> ()
// CHECK-NEXT: return [[X]]
func.func private @recurs(%x: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %0 = call @recurs(%x) : (tensor<?x?xf32>) -> tensor<?x?xf32>
  call @outside(%0) : (tensor<?x?xf32>) -> ()
  return %x : tensor<?x?xf32>
}
func.func private @outside(tensor<?x?xf32>)
// CHECK: func.func private @outside(tensor<?x?xf32>)
