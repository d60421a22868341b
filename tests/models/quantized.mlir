// A residual block in 8 bits as the TFLite converter writes it: an open batch, double rounding, and two
// rescales of one operand of the sum. docs/guide.md takes it to each back end.
func.func @main(%image: tensor<?x8x8x4xi8>) -> tensor<?x8x8x4xi8> {
  %zero = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %wide_zero = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %zero_point = "tosa.const"() <{values = dense<-5> : tensor<1xi8>}> : () -> tensor<1xi8>
  %half = "tosa.const"() <{values = dense<1073741824> : tensor<1xi32>}> : () -> tensor<1xi32>

  %filter = "tosa.const"() <{values = dense<[[[[90, -31, 12, 54]]], [[[-70, 127, 8, -19]]], [[[33, 41, -127, 60]]], [[[5, -88, 72, 101]]]]> : tensor<4x1x1x4xi8>}> : () -> tensor<4x1x1x4xi8>
  %bias = "tosa.const"() <{values = dense<[300, -1200, 45, 900]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %sums = tosa.conv2d %image, %filter, %bias, %zero_point, %zero
    {acc_type = i32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>}
    : (tensor<?x8x8x4xi8>, tensor<4x1x1x4xi8>, tensor<4xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<?x8x8x4xi32>
  %gains = "tosa.const"() <{values = dense<[1288490188, 1181116006, 1395864371, 1610612736]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %shifts = "tosa.const"() <{values = dense<38> : tensor<4xi8>}> : () -> tensor<4xi8>
  %branch = tosa.rescale %sums, %gains, %shifts, %wide_zero, %zero
    {input_unsigned = false, output_unsigned = false, per_channel = true, rounding_mode = DOUBLE_ROUND, scale32 = true}
    : (tensor<?x8x8x4xi32>, tensor<4xi32>, tensor<4xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<?x8x8x4xi8>

  %by_19 = "tosa.const"() <{values = dense<11> : tensor<1xi8>}> : () -> tensor<1xi8>
  %by_20 = "tosa.const"() <{values = dense<10> : tensor<1xi8>}> : () -> tensor<1xi8>
  %ratio = "tosa.const"() <{values = dense<1503238553> : tensor<1xi32>}> : () -> tensor<1xi32>
  %ratio_shift = "tosa.const"() <{values = dense<32> : tensor<1xi8>}> : () -> tensor<1xi8>
  %left = tosa.rescale %image, %half, %by_19, %zero_point, %wide_zero
    {input_unsigned = false, output_unsigned = false, per_channel = false, rounding_mode = DOUBLE_ROUND, scale32 = true}
    : (tensor<?x8x8x4xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi32>) -> tensor<?x8x8x4xi32>
  %right = tosa.rescale %branch, %half, %by_20, %zero, %wide_zero
    {input_unsigned = false, output_unsigned = false, per_channel = false, rounding_mode = DOUBLE_ROUND, scale32 = true}
    : (tensor<?x8x8x4xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi32>) -> tensor<?x8x8x4xi32>
  %scaled = tosa.rescale %right, %ratio, %ratio_shift, %wide_zero, %wide_zero
    {input_unsigned = false, output_unsigned = false, per_channel = false, rounding_mode = DOUBLE_ROUND, scale32 = true}
    : (tensor<?x8x8x4xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi32>) -> tensor<?x8x8x4xi32>
  %total = tosa.add %left, %scaled : (tensor<?x8x8x4xi32>, tensor<?x8x8x4xi32>) -> tensor<?x8x8x4xi32>
  %gain = "tosa.const"() <{values = dense<1319413953> : tensor<1xi32>}> : () -> tensor<1xi32>
  %shift = "tosa.const"() <{values = dense<50> : tensor<1xi8>}> : () -> tensor<1xi8>
  %sum = tosa.rescale %total, %gain, %shift, %wide_zero, %zero_point
    {input_unsigned = false, output_unsigned = false, per_channel = false, rounding_mode = DOUBLE_ROUND, scale32 = true}
    : (tensor<?x8x8x4xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<?x8x8x4xi8>
  %active = tosa.clamp %sum {max_val = 127 : i8, min_val = -5 : i8} : (tensor<?x8x8x4xi8>) -> tensor<?x8x8x4xi8>
  return %active : tensor<?x8x8x4xi8>
}
