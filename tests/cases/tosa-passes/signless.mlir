// FLAGS: --split-input-file --tosa-convert-integer-type-to-signless --verify-diagnostics

// 200 keeps its bits as -56, and the cast is told that its input is unsigned.
// CHECK-LABEL: func.func @keeps_bits
// CHECK-SAME: ([[X:%arg0]]: tensor<2xi8>, [[Y:%arg1]]: tensor<2xi16>) -> (tensor<2xf32>, tensor<2xi16>)
// CHECK-NEXT: %0 = tosa.const values(dense<[-56, 15]> : tensor<2xi8>)
// CHECK-NEXT: %1 = tosa.bitwise_and [[X]], %0 : {{.*}} -> tensor<2xi8>
// CHECK-NEXT: %2 = tosa.cast %1 input_unsigned(true) : {{.*}} -> tensor<2xf32>
// CHECK-NEXT: return %2, [[Y]]
func.func @keeps_bits(%x: tensor<2xui8>, %y: tensor<2xsi16>) -> (tensor<2xf32>, tensor<2xsi16>) {
  %mask = tosa.const values(dense<[200, 15]> : tensor<2xui8>) : () -> tensor<2xui8>
  %0 = tosa.bitwise_and %x, %mask : (tensor<2xui8>, tensor<2xui8>) -> tensor<2xui8>
  %1 = tosa.cast %0 : (tensor<2xui8>) -> tensor<2xf32>
  return %1, %y : tensor<2xf32>, tensor<2xsi16>
}

// -----

func.func @depends_on_the_sign(%x: tensor<2xui8>, %y: tensor<2xui8>) -> tensor<2xi1> {
  // expected-error @+1 {{'tosa.greater' op computes on 'ui8', and could give other values or overflow on a signless type, which TOSA reads as signed}}
  %0 = tosa.greater %x, %y : (tensor<2xui8>, tensor<2xui8>) -> tensor<2xi1>
  return %0 : tensor<2xi1>
}

// -----

!q = !quant.uniform<u8:f32, 0.5:128>

// CHECK-LABEL: func.func @quantized_stays
// CHECK-SAME: () -> tensor<2x!quant.uniform<u8:f32, 5.000000e-01:128>>
// CHECK-NEXT: %0 = tosa.const values(dense<[3, 200]> : tensor<2xui8>) : () -> tensor<2x!quant.uniform<u8:f32, 5.000000e-01:128>>
// CHECK-NEXT: %1 = tosa.clamp %0 min_val(10 : ui8) max_val(150 : ui8) : {{.*}} -> tensor<2x!quant.uniform<u8:f32, 5.000000e-01:128>>
// CHECK-NEXT: return %1
func.func @quantized_stays() -> tensor<2x!q> {
  %0 = tosa.const values(dense<[3, 200]> : tensor<2xui8>) : () -> tensor<2x!q>
  %1 = tosa.clamp %0 min_val(10 : ui8) max_val(150 : ui8) : (tensor<2x!q>) -> tensor<2x!q>
  return %1 : tensor<2x!q>
}

// -----

func.func @sum_past_the_signed_range(%x: tensor<2xui8>) -> tensor<1xui8> {
  // expected-error @+1 {{'tosa.reduce_sum' op computes on 'ui8', and could give other values or overflow on a signless type, which TOSA reads as signed}}
  %0 = tosa.reduce_sum %x axis(0) : (tensor<2xui8>) -> tensor<1xui8>
  return %0 : tensor<1xui8>
}

// -----

// The largest index is 127, which is the same in i8.
// CHECK-LABEL: func.func @indices_that_fit
// CHECK-SAME: ([[X:%arg0]]: tensor<128xf32>, [[FLAG:%arg1]]: tensor<2xi1>) -> (tensor<i8>, tensor<2xi32>)
// CHECK-NEXT: %0 = tosa.argmax [[X]] axis(0) : {{.*}} -> tensor<i8>
// CHECK-NEXT: %1 = tosa.cast [[FLAG]] : {{.*}} -> tensor<2xi32>
// CHECK-NEXT: return %0, %1
func.func @indices_that_fit(%x: tensor<128xf32>, %flag: tensor<2xui1>) -> (tensor<ui8>, tensor<2xi32>) {
  %0 = tosa.argmax %x axis(0) : (tensor<128xf32>) -> tensor<ui8>
  %1 = tosa.cast %flag : (tensor<2xui1>) -> tensor<2xi32>
  return %0, %1 : tensor<ui8>, tensor<2xi32>
}

// -----

func.func @index_past_the_signed_range(%x: tensor<129xf32>) -> tensor<ui8> {
  // expected-error @+1 {{'tosa.argmax' op computes on 'ui8', and could give other values or overflow on a signless type, which TOSA reads as signed}}
  %0 = tosa.argmax %x axis(0) : (tensor<129xf32>) -> tensor<ui8>
  return %0 : tensor<ui8>
}

// -----

func.func @extends_entries(%x: tensor<2xi8>, %table: tensor<256xui8>) -> tensor<2xi32> {
  // expected-error @+1 {{'tosa.table' op computes on 'ui8', and could give other values or overflow on a signless type, which TOSA reads as signed}}
  %0 = tosa.table %x, %table : (tensor<2xi8>, tensor<256xui8>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// -----

func.func @extends_pixels(%x: tensor<1x1x1x1xui8>) {
  %ones = tosa.const_shape values(dense<1> : tensor<4xindex>) : () -> !tosa.shape<4>
  %zeros = tosa.const_shape values(dense<0> : tensor<2xindex>) : () -> !tosa.shape<2>
  // expected-error @+1 {{'tosa.resize' op computes on 'ui8', and could give other values or overflow on a signless type, which TOSA reads as signed}}
  %0 = tosa.resize %x, %ones, %zeros, %zeros mode<NEAREST_NEIGHBOR> : (tensor<1x1x1x1xui8>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x1x1x1xi32>
  return
}

// -----

func.func @unknown_meaning(%x: tensor<2xui8>) {
  // expected-error @+1 {{'tosa.custom' op computes on 'ui8', and could give other values or overflow on a signless type, which TOSA reads as signed}}
  tosa.custom %x operator_name("a") domain_name("b") implementation_attrs("") : (tensor<2xui8>) -> ()
  return
}

// -----

func.func @scalar_keeps_its_type(%x: tensor<ui8>) -> ui8 {
  // expected-error @+1 {{'tensor.extract' op has a tensor of 'ui8', and may depend on that element type}}
  %0 = tensor.extract %x[] : tensor<ui8>
  return %0 : ui8
}
