// FLAGS(STRICT): --split-input-file --tosa-attach-target='profiles=pro_int,pro_fp extensions=variable' --tosa-validate
// FLAGS(LENIENT): --split-input-file --tosa-attach-target='profiles=pro_int,pro_fp extensions=variable' --tosa-validate=strict-op-spec-alignment=false
// A variable holds its type in an attribute.
// CHECK: 'f64' is not legal
tosa.variable @state : tensor<2xf64>
// -----
// CHECK: element type '!quant.uniform<i8:f32, 5.000000e-01>' is not legal
func.func private @quantized(tensor<2x!quant.uniform<i8:f32, 0.5>>)
// -----
// Unsigned types are tolerated around a rescale, unless the check is strict.
// STRICT: 'ui8' is not legal
// LENIENT-NOT: 'ui8'
func.func @unsigned(%x: tensor<2xui8>) -> tensor<2xi8> {
  %m = tosa.const values(dense<1> : tensor<1xi32>) : () -> tensor<1xi32>
  %z = tosa.const values(dense<2> : tensor<1xi8>) : () -> tensor<1xi8>
  %r = tosa.rescale %x, %m, %z, %z, %z scale32(true) rounding_mode<SINGLE_ROUND> per_channel(false) input_unsigned(true) output_unsigned(false)
    : (tensor<2xui8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}
