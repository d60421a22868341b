// FLAGS: --split-input-file --tosa-convert-integer-type-to-signless

func.func @keeps_bits(%x: tensor<2xui8>, %y: tensor<2xsi16>) -> (tensor<2xf32>, tensor<2xsi16>) {
  %mask = tosa.const values(dense<[200, 15]> : tensor<2xui8>) : () -> tensor<2xui8>
  %0 = tosa.bitwise_and %x, %mask : (tensor<2xui8>, tensor<2xui8>) -> tensor<2xui8>
  %1 = tosa.cast %0 : (tensor<2xui8>) -> tensor<2xf32>
  return %1, %y : tensor<2xf32>, tensor<2xsi16>
}

// -----

func.func @depends_on_the_sign(%x: tensor<2xui8>, %y: tensor<2xui8>) -> tensor<2xi1> {
  %0 = tosa.greater %x, %y : (tensor<2xui8>, tensor<2xui8>) -> tensor<2xi1>
  return %0 : tensor<2xi1>
}

// -----

!q = !quant.uniform<u8:f32, 0.5:128>

func.func @quantized_stays() -> tensor<2x!q> {
  %0 = tosa.const values(dense<[3, 200]> : tensor<2xui8>) : () -> tensor<2x!q>
  %1 = tosa.clamp %0 min_val(10 : ui8) max_val(150 : ui8) : (tensor<2x!q>) -> tensor<2x!q>
  return %1 : tensor<2x!q>
}
