// FLAGS: --split-input-file
// FLAGS: --split-input-file --syntax=llvm24

// Dictionaries stay dictionaries, without their defaults.
func.func @dictionaries(%x: tensor<1x4x4xf32>) {
  %0 = tosa.argmax %x {nan_mode = #tosa.nan_mode<IGNORE>, axis = 1 : i32, note} : (tensor<1x4x4xf32>) -> tensor<1x4xi32>
  %1 = tosa.maximum %x, %x {nan_mode = PROPAGATE} : (tensor<1x4x4xf32>, tensor<1x4x4xf32>) -> tensor<1x4x4xf32>
  %2:2 = tosa.rfft2d %x {local_bound = false} : (tensor<1x4x4xf32>) -> (tensor<1x4x3xf32>, tensor<1x4x3xf32>)
  return
}

// -----

// Only the older tools write a generic constant in a function in custom form.
func.func @generic_constant() attributes {old = #tosa.conv_quant<weight_zp = 1, input_zp = -2>} {
  %0 = "tosa.const"() <{values = dense<1> : tensor<2xi8>}> : () -> tensor<2xi8>
  %1 = tosa.cast %0 : (tensor<2xi8>) -> tensor<2xf32>
  return
}

// -----

// The bounds of TOSA 0.80 are brought into the range of the storage type.
func.func @old_clamps(%q: tensor<4x!quant.uniform<u8:f32, 0.5>>, %h: tensor<4xf16>, %e: tensor<4xf8E4M3FN>) {
  %0 = tosa.clamp %q {min_int = -3 : i64, max_int = 2147483647 : i64, min_fp = 0.0 : f32, max_fp = 0.0 : f32} : (tensor<4x!quant.uniform<u8:f32, 0.5>>) -> tensor<4x!quant.uniform<u8:f32, 0.5>>
  %1 = "tosa.clamp"(%h) <{min_int = 0 : i64, max_int = 0 : i64, min_fp = 0.5 : f32, max_fp = 3.40282347E+38 : f32}> : (tensor<4xf16>) -> tensor<4xf16>
  %2 = tosa.clamp %e {min_int = 0 : i64, max_int = 0 : i64, min_fp = -3.40282347E+38 : f32, max_fp = 6.0 : f32} : (tensor<4xf8E4M3FN>) -> tensor<4xf8E4M3FN>
  return
}
