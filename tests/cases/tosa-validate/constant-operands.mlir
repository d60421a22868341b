// FLAGS(STATIC): --tosa-attach-target=profiles=pro_int --tosa-validate
// FLAGS(DYNAMIC): --tosa-attach-target='profiles=pro_int extensions=dynamic' --tosa-validate
// These operands must be constants, unless the target has the extension dynamic.
// DYNAMIC-NOT: error
func.func @f(%x: tensor<1x2x2xi8>, %s: tensor<1xi8>, %table: tensor<256xi8>) {
  // STATIC: non-constant 'shift'
  %0 = tosa.mul %x, %x, %s : (tensor<1x2x2xi8>, tensor<1x2x2xi8>, tensor<1xi8>) -> tensor<1x2x2xi32>
  // STATIC: non-constant 'table'
  %1 = tosa.table %x, %table : (tensor<1x2x2xi8>, tensor<256xi8>) -> tensor<1x2x2xi8>
  // STATIC: non-constant 'a_zp'
  // STATIC: non-constant 'b_zp'
  %2 = tosa.matmul %x, %x, %s, %s : (tensor<1x2x2xi8>, tensor<1x2x2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x2x2xi32>
  return
}
