// FLAGS: --tosa-attach-target=profiles=pro_int --tosa-validate
// FLAGS: --tosa-attach-target='specification_version=1.0 level=none profiles=pro_int,pro_fp extensions=int16,bf16,dynamic' --tosa-validate

// Every cause names the target of the second run.
func.func @f(%x: tensor<2xbf16>, %i: tensor<2xi16>, %j: tensor<2xi32>, %shift: tensor<1xi8>) {
  %0 = tosa.abs %x : (tensor<2xbf16>) -> tensor<2xbf16>
  %1 = tosa.clamp %i min_val(0 : i16) max_val(1 : i16) : (tensor<2xi16>) -> tensor<2xi16>
  %2 = tosa.mul %j, %j, %shift : (tensor<2xi32>, tensor<2xi32>, tensor<1xi8>) -> tensor<2xi32>
  %3 = tosa.const values(dense<0> : tensor<1x1x1x1x1x1x1xi32>) : () -> tensor<1x1x1x1x1x1x1xi32>
  return
}
