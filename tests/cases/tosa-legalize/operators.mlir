// FLAGS: --split-input-file --tosa-attach-target=profiles=pro_int,pro_fp --tosa-legalize
func.func @linear(%a: tensor<2x3x4x5xf32>, %w: tensor<6x5xf32>) -> tensor<2x3x4x6xf32> {
  %z = tosa.const values(dense<0.0> : tensor<1xf32>) : () -> tensor<1xf32>
  %0 = tosa.matmul_t %a, %w, %z, %z : (tensor<2x3x4x5xf32>, tensor<6x5xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2x3x4x6xf32>
  return %0 : tensor<2x3x4x6xf32>
}
// -----
func.func @shapes(%x: tensor<1x4x4x2xf32>) -> tensor<2x4xf32> {
  %two = tosa.const_shape values(dense<2> : tensor<2xindex>) : () -> !tosa.shape<2>
  %none = tosa.const_shape values(dense<0> : tensor<4xindex>) : () -> !tosa.shape<4>
  %0 = tosa.max_pool2d_adaptive %x, %two, %two, %none nan_mode<IGNORE> : (tensor<1x4x4x2xf32>, !tosa.shape<2>, !tosa.shape<2>, !tosa.shape<4>) -> tensor<1x2x2x2xf32>
  %channels = tosa.dim %x axis(3) : (tensor<1x4x4x2xf32>) -> !tosa.shape<1>
  %rest = tosa.const_shape values(dense<-1> : tensor<1xindex>) : () -> !tosa.shape<1>
  %shape = tosa.concat_shape %channels, %rest : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<2>
  %1 = tosa.reshape %0, %shape : (tensor<1x2x2x2xf32>, !tosa.shape<2>) -> tensor<2x4xf32>
  return %1 : tensor<2x4xf32>
}
// -----
// Rounding twice gives other values than rounding once, so this stays, and validation fails.
func.func @stays(%x: tensor<2xi8>) -> tensor<2xi8> {
  %m = tosa.const values(dense<1> : tensor<1xi32>) : () -> tensor<1xi32>
  %z = tosa.const values(dense<2> : tensor<1xi8>) : () -> tensor<1xi8>
  %0 = tosa.rescale %x, %m, %z, %z, %z scale32(true) rounding_mode<INEXACT_ROUND> per_channel(false) input_unsigned(false) output_unsigned(false)
    : (tensor<2xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
  %1 = tosa.rescale %0, %m, %z, %z, %z scale32(true) rounding_mode<DOUBLE_ROUND> per_channel(false) input_unsigned(false) output_unsigned(false)
    : (tensor<2xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
  return %1 : tensor<2xi8>
}
