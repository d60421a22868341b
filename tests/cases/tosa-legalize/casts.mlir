// FLAGS(INT): --tosa-attach-target='profiles=pro_int,pro_fp extensions=bf16' --tosa-legalize
// FLAGS(FLOAT): --tosa-attach-target='profiles=pro_fp extensions=bf16' --tosa-legalize
// FLAGS(NO_TARGET): --tosa-legalize
// NO_TARGET: must come after 'tosa-attach-target'
func.func @f(%mask: tensor<1x2x1xi1>, %rows: tensor<1x2xi32>, %x: tensor<2xf16>) -> (tensor<1x2x1xf32>, tensor<2xi1>, tensor<2xbf16>) {
  // INT: tosa.logical_and
  // FLOAT: tosa.logical_and
  %both = tosa.bitwise_and %mask, %mask : (tensor<1x2x1xi1>, tensor<1x2x1xi1>) -> tensor<1x2x1xi1>
  // Booleans are gathered in a type that the target has.
  // INT: tosa.gather {{.*}} -> tensor<1x2x1xi8>
  // FLOAT: tosa.gather {{.*}} -> tensor<1x2x1xf16>
  %moved = tosa.gather %both, %rows : (tensor<1x2x1xi1>, tensor<1x2xi32>) -> tensor<1x2x1xi1>
  // TOSA has no cast between booleans and floats: select 1 or 0, and compare with 0.
  // INT: tosa.select {{.*}} -> tensor<1x2x1xf32>
  %0 = tosa.cast %moved : (tensor<1x2x1xi1>) -> tensor<1x2x1xf32>
  // INT: tosa.equal %arg2
  // INT-NEXT: tosa.logical_not
  %1 = tosa.cast %x : (tensor<2xf16>) -> tensor<2xi1>
  // An f32 holds every f16, so the value is rounded only once.
  // INT-NEXT: tosa.cast %arg2 : (tensor<2xf16>) -> tensor<2xf32>
  // INT-NEXT: -> tensor<2xbf16>
  %2 = tosa.cast %x : (tensor<2xf16>) -> tensor<2xbf16>
  return %0, %1, %2 : tensor<1x2x1xf32>, tensor<2xi1>, tensor<2xbf16>
}
