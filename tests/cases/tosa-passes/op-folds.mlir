// FLAGS(FOLDS): --tosa-layerwise-constant-fold
// FLAGS(NO_FOLDS): --tosa-layerwise-constant-fold=op-folds=false

// The first result is %x. The product folds to zeros, from which the second result is then computed.
// FOLDS-LABEL: func.func @f
// FOLDS-SAME: ([[X:%arg0]]: tensor<2xi32>)
// FOLDS-NEXT: %0 = tosa.const values(dense<[0, 4]> : tensor<2xi32>)
// FOLDS-NEXT: return [[X]], %0
// NO_FOLDS-LABEL: func.func @f
// NO_FOLDS-SAME: ([[X:%arg0]]: tensor<2xi32>)
// NO_FOLDS-NEXT: %0 = tosa.const values(dense<0> : tensor<2xi32>)
// NO_FOLDS-NEXT: %1 = tosa.const values(dense<[-3, 4]> : tensor<2xi32>)
// NO_FOLDS-NEXT: %2 = tosa.const values(dense<0> : tensor<1xi8>)
// NO_FOLDS-NEXT: %3 = tosa.add [[X]], %0 : {{.*}} -> tensor<2xi32>
// NO_FOLDS-NEXT: %4 = tosa.mul [[X]], %0, %2 : {{.*}} -> tensor<2xi32>
// NO_FOLDS-NEXT: %5 = tosa.maximum %4, %1 : {{.*}} -> tensor<2xi32>
// NO_FOLDS-NEXT: return %3, %5
func.func @f(%x: tensor<2xi32>) -> (tensor<2xi32>, tensor<2xi32>) {
  %zeros = tosa.const values(dense<0> : tensor<2xi32>) : () -> tensor<2xi32>
  %list = tosa.const values(dense<[-3, 4]> : tensor<2xi32>) : () -> tensor<2xi32>
  %shift = tosa.const values(dense<0> : tensor<1xi8>) : () -> tensor<1xi8>
  %0 = tosa.add %x, %zeros : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %1 = tosa.mul %x, %zeros, %shift : (tensor<2xi32>, tensor<2xi32>, tensor<1xi8>) -> tensor<2xi32>
  %2 = tosa.maximum %1, %list : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %0, %2 : tensor<2xi32>, tensor<2xi32>
}
