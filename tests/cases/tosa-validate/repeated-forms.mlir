// FLAGS: --tosa-attach-target='specification_version=1.1.draft profiles=pro_int extensions=shape' --tosa-validate
// FLAGS: --tosa-attach-target='specification_version=1.1.draft profiles=pro_int extensions=shape' --tosa-validate --verify-diagnostics
// Each named op differs from the valid one before it only in what an operand holds.
func.func @f(%x: tensor<2xi32>, %given: tensor<1xi8>) {
  %0 = tosa.const values(dense<0> : tensor<1xi8>) : () -> tensor<1xi8>
  %1 = tosa.const values(dense<64> : tensor<1xi8>) : () -> tensor<1xi8>
  %2 = tosa.mul %x, %x, %0 : (tensor<2xi32>, tensor<2xi32>, tensor<1xi8>) -> tensor<2xi32>
  // expected-error @+1 {{'tosa.mul' op has a shift of 64, but needs one from 0 to 63}}
  %other_constant = tosa.mul %x, %x, %1 : (tensor<2xi32>, tensor<2xi32>, tensor<1xi8>) -> tensor<2xi32>
  // expected-error @+1 {{'tosa.mul' op needs extension dynamic for a non-constant 'shift', but the target lacks that}}
  %no_constant = tosa.mul %x, %x, %given : (tensor<2xi32>, tensor<2xi32>, tensor<1xi8>) -> tensor<2xi32>
  // expected-error @+1 {{'tosa.mul' op needs extension dynamic for a non-constant 'shift', but the target lacks that}}
  %again = tosa.mul %x, %x, %given : (tensor<2xi32>, tensor<2xi32>, tensor<1xi8>) -> tensor<2xi32>
  %3 = tosa.dim %x axis(0) : (tensor<2xi32>) -> !tosa.shape<1>
  %4 = tosa.add_shape %3, %3 : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %5 = tosa.tile %x, %3 : (tensor<2xi32>, !tosa.shape<1>) -> tensor<4xi32>
  // expected-error @+1 {{'tosa.tile' op has result type 'tensor<4xi32>', but its operands give the shape [8]}}
  %other_expression = tosa.tile %x, %4 : (tensor<2xi32>, !tosa.shape<1>) -> tensor<4xi32>
  return
}
