// FLAGS:
// FLAGS: --syntax=llvm22

func.func @argmin(%a: tensor<2x5xf32>) {
  %0 = tosa.argmin %a axis(0) nan_mode<IGNORE> : (tensor<2x5xf32>) -> tensor<5xi32>
  return
}

func.func @row_gather(%a: tensor<2x9x4xf32>, %b: tensor<2x3xi32>) {
  %c = tosa.const values(dense<2> : tensor<1xi32>) : () -> tensor<1xi32>
  %0 = tosa.row_gather %a, %b, %c : (tensor<2x9x4xf32>, tensor<2x3xi32>, tensor<1xi32>) -> tensor<2x6x4xf32>
  return
}

func.func @cast(%a: tensor<4xi8>) {
  %0 = tosa.cast %a input_unsigned(true) : (tensor<4xi8>) -> tensor<4xf32>
  return
}

func.func @matmul(%a: tensor<5x2x3x4xf32>, %b: tensor<4x5xf32>) {
  %c = tosa.const values(dense<0.0> : tensor<1xf32>) : () -> tensor<1xf32>
  %d = tosa.const values(dense<0.0> : tensor<1xf32>) : () -> tensor<1xf32>
  %0 = tosa.matmul %a, %b, %c, %d : (tensor<5x2x3x4xf32>, tensor<4x5xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<5x2x3x5xf32>
  return
}

tosa.variable "private" @hidden : tensor<2xmxi8>

func.func @conv2d(%a: tensor<1x2x2x3xf16>, %b: tensor<4x1x1x3xf8E5M2>, %c: tensor<4xf32>, %d: tensor<1xf16>, %e: tensor<1xf8E5M2>) {
  %0 = tosa.conv2d %a, %b, %c, %d, %e pad([0, 0, 0, 0]) stride([1, 1]) dilation([1, 1]) acc_type(f32) : (tensor<1x2x2x3xf16>, tensor<4x1x1x3xf8E5M2>, tensor<4xf32>, tensor<1xf16>, tensor<1xf8E5M2>) -> tensor<1x2x2x4xf32>
  return
}
