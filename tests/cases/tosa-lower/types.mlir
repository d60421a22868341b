// FLAGS(ALL): --tosa-lower
// FLAGS(PART): --tosa-to-linalg --tosa-to-arith --canonicalize

!q = !quant.uniform<u8:f32, 0.5:128>

// ALL-LABEL: @quantized(%arg0: tensor<2xi8>) -> tensor<2xi8>
// ALL-NOT: quant.
// PART-LABEL: @quantized
// PART: quant.scast %arg0
// CHECK: arith.maxui
// PART: quant.scast
func.func @quantized(%x: tensor<2x!q>) -> tensor<2x!q> {
  %c = "tosa.const"() {values = dense<[1, 200]> : tensor<2xui8>} : () -> tensor<2x!q>
  %0 = tosa.maximum %x, %c : (tensor<2x!q>, tensor<2x!q>) -> tensor<2x!q>
  return %0 : tensor<2x!q>
}

// CHECK-LABEL: @weights_stay_in_their_resource
// CHECK: arith.constant dense_resource<weights> : tensor<2xi8>
func.func @weights_stay_in_their_resource() -> tensor<2xui8> {
  %0 = "tosa.const"() {values = dense_resource<weights> : tensor<2xui8>} : () -> tensor<2xui8>
  return %0 : tensor<2xui8>
}

// An extent that is unknown may turn out to be 1. That of the only input needs no test.
// CHECK-LABEL: @broadcast_at_run_time
// CHECK-NOT: scf.if
// CHECK: math.absf
// CHECK: scf.if
// CHECK: tensor.extract
// CHECK: arith.addf
func.func @broadcast_at_run_time(%x: tensor<?xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %0 = tosa.abs %x : (tensor<?xf32>) -> tensor<?xf32>
  %1 = tosa.add %0, %y : (tensor<?xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}

{-#
  dialect_resources: { builtin: { weights: "0x0100000001C8" } }
#-}
