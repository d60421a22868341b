// FLAGS: --tosa-attach-target=profiles=pro_int --tosa-validate
// FLAGS: --tosa-attach-target=profiles=pro_int --tosa-validate=strict-op-spec-alignment=false
// FLAGS: --tosa-attach-target=profiles=pro_int --tosa-validate='strict-op-spec-alignment=false allow-invalid-op-datatype-combinations'
// FLAGS: --tosa-validate
func.func @f(%f: tensor<2xf32>, %b: tensor<2xbf16>, %l: tensor<2xi64>, %c: tensor<2xi8>, %s: tensor<2xi16>) {
  %0 = tosa.abs %f : (tensor<2xf32>) -> tensor<2xf32>
  %1 = tosa.abs %b : (tensor<2xbf16>) -> tensor<2xbf16>
  %2 = tosa.abs %l : (tensor<2xi64>) -> tensor<2xi64>
  %3 = tosa.abs %c : (tensor<2xi8>) -> tensor<2xi8>
  %4 = tosa.concat %s, %s axis(0) : (tensor<2xi16>, tensor<2xi16>) -> tensor<4xi16>
  %5 = tosa.argmin %c axis(0) : (tensor<2xi8>) -> tensor<i32>
  %6 = tosa.identity %c : (tensor<2xi8>) -> tensor<2xi16>
  return
}
