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

// -----

func.func @sum_past_the_signed_range(%x: tensor<2xui8>) -> tensor<1xui8> {
  %0 = tosa.reduce_sum %x axis(0) : (tensor<2xui8>) -> tensor<1xui8>
  return %0 : tensor<1xui8>
}

// -----

func.func @indices_that_fit(%x: tensor<128xf32>, %flag: tensor<2xui1>) -> (tensor<ui8>, tensor<2xi32>) {
  %0 = tosa.argmax %x axis(0) : (tensor<128xf32>) -> tensor<ui8>
  %1 = tosa.cast %flag : (tensor<2xui1>) -> tensor<2xi32>
  return %0, %1 : tensor<ui8>, tensor<2xi32>
}

// -----

func.func @index_past_the_signed_range(%x: tensor<129xf32>) -> tensor<ui8> {
  %0 = tosa.argmax %x axis(0) : (tensor<129xf32>) -> tensor<ui8>
  return %0 : tensor<ui8>
}

// -----

func.func @extends_entries(%x: tensor<2xi8>, %table: tensor<256xui8>) -> tensor<2xi32> {
  %0 = tosa.table %x, %table : (tensor<2xi8>, tensor<256xui8>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// -----

func.func @extends_pixels(%x: tensor<1x1x1x1xui8>) {
  %ones = tosa.const_shape values(dense<1> : tensor<4xindex>) : () -> !tosa.shape<4>
  %zeros = tosa.const_shape values(dense<0> : tensor<2xindex>) : () -> !tosa.shape<2>
  %0 = tosa.resize %x, %ones, %zeros, %zeros mode<NEAREST_NEIGHBOR> : (tensor<1x1x1x1xui8>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x1x1x1xi32>
  return
}

// -----

func.func @unknown_meaning(%x: tensor<2xui8>) {
  tosa.custom %x operator_name("a") domain_name("b") implementation_attrs("") : (tensor<2xui8>) -> ()
  return
}

// -----

func.func @scalar_keeps_its_type(%x: tensor<ui8>) -> ui8 {
  %0 = tensor.extract %x[] : tensor<ui8>
  return %0 : ui8
}
