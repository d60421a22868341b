// FLAGS: --tosa-attach-target='profiles=pro_int,pro_fp extensions=bf16' --tosa-legalize
// FLAGS: --tosa-attach-target='profiles=pro_fp extensions=bf16' --tosa-legalize
// FLAGS: --tosa-legalize
func.func @f(%mask: tensor<1x2x1xi1>, %rows: tensor<1x2xi32>, %x: tensor<2xf16>) -> (tensor<1x2x1xf32>, tensor<2xi1>, tensor<2xbf16>) {
  %both = tosa.bitwise_and %mask, %mask : (tensor<1x2x1xi1>, tensor<1x2x1xi1>) -> tensor<1x2x1xi1>
  %moved = tosa.gather %both, %rows : (tensor<1x2x1xi1>, tensor<1x2xi32>) -> tensor<1x2x1xi1>
  %0 = tosa.cast %moved : (tensor<1x2x1xi1>) -> tensor<1x2x1xf32>
  %1 = tosa.cast %x : (tensor<2xf16>) -> tensor<2xi1>
  %2 = tosa.cast %x : (tensor<2xf16>) -> tensor<2xbf16>
  return %0, %1, %2 : tensor<1x2x1xf32>, tensor<2xi1>, tensor<2xbf16>
}
