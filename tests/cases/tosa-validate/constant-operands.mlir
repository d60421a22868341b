// FLAGS: --tosa-attach-target=profiles=pro_int --tosa-validate
// FLAGS: --tosa-attach-target='profiles=pro_int extensions=dynamic' --tosa-validate
func.func @f(%x: tensor<1x2x2xi8>, %s: tensor<1xi8>, %table: tensor<256xi8>) {
  %0 = tosa.mul %x, %x, %s : (tensor<1x2x2xi8>, tensor<1x2x2xi8>, tensor<1xi8>) -> tensor<1x2x2xi32>
  %1 = tosa.table %x, %table : (tensor<1x2x2xi8>, tensor<256xi8>) -> tensor<1x2x2xi8>
  %2 = tosa.matmul %x, %x, %s, %s : (tensor<1x2x2xi8>, tensor<1x2x2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x2x2xi32>
  return
}
