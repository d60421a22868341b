// FLAGS: --tosa-layerwise-constant-fold
// FLAGS: --tosa-layerwise-constant-fold=op-folds=false

// The first result is %x. The product folds to zeros, from which the second result is then computed.
func.func @f(%x: tensor<2xi32>) -> (tensor<2xi32>, tensor<2xi32>) {
  %zeros = tosa.const values(dense<0> : tensor<2xi32>) : () -> tensor<2xi32>
  %list = tosa.const values(dense<[-3, 4]> : tensor<2xi32>) : () -> tensor<2xi32>
  %shift = tosa.const values(dense<0> : tensor<1xi8>) : () -> tensor<1xi8>
  %0 = tosa.add %x, %zeros : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %1 = tosa.mul %x, %zeros, %shift : (tensor<2xi32>, tensor<2xi32>, tensor<1xi8>) -> tensor<2xi32>
  %2 = tosa.maximum %1, %list : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %0, %2 : tensor<2xi32>, tensor<2xi32>
}
