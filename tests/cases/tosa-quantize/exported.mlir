// FLAGS: --split-input-file --tosa-attach-target=profiles=pro_int --tosa-quantize --tosa-optimize

// An integer product between a quantization and its inverse, as ONNX's QDQ graphs have. The weights keep their values.
func.func @product(%x: tensor<1x1x2xf32>) -> tensor<1x1x2xf32> {
  %none = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %per_unit = "tosa.const"() <{values = dense<20.0> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
  %steps = tosa.mul %x, %per_unit, %none : (tensor<1x1x2xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<1x1x2xf32>
  %codes = tosa.cast %steps : (tensor<1x1x2xf32>) -> tensor<1x1x2xi8>
  %weights = "tosa.const"() <{values = dense<[[[127, -71], [33, 101]]]> : tensor<1x2x2xi8>}> : () -> tensor<1x2x2xi8>
  %sums = tosa.matmul %codes, %weights, %none, %none : (tensor<1x1x2xi8>, tensor<1x2x2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x1x2xi32>
  %floats = tosa.cast %sums : (tensor<1x1x2xi32>) -> tensor<1x1x2xf32>
  %ratio = "tosa.const"() <{values = dense<0.0078125> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
  %scaled = tosa.mul %floats, %ratio, %none : (tensor<1x1x2xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<1x1x2xf32>
  %result = tosa.cast %scaled : (tensor<1x1x2xf32>) -> tensor<1x1x2xi8>
  %back = tosa.cast %result : (tensor<1x1x2xi8>) -> tensor<1x1x2xf32>
  %step = "tosa.const"() <{values = dense<0.125> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
  %real = tosa.mul %back, %step, %none : (tensor<1x1x2xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<1x1x2xf32>
  return %real : tensor<1x1x2xf32>
}

// -----

// An integer model with float ends, as TFLite has. Only the ends go.
func.func @float_ends(%x: tensor<1x1x2xf32>) -> tensor<1x1x2xf32> {
  %none = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %per_unit = "tosa.const"() <{values = dense<20.0> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
  %five = "tosa.const"() <{values = dense<5.0> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
  %steps = tosa.mul %x, %per_unit, %none : (tensor<1x1x2xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<1x1x2xf32>
  %shifted = tosa.add %steps, %five : (tensor<1x1x2xf32>, tensor<1x1x1xf32>) -> tensor<1x1x2xf32>
  %codes = tosa.cast %shifted : (tensor<1x1x2xf32>) -> tensor<1x1x2xi8>
  %point = "tosa.const"() <{values = dense<5> : tensor<1xi8>}> : () -> tensor<1xi8>
  %weights = "tosa.const"() <{values = dense<[[[127, -71], [33, 101]]]> : tensor<1x2x2xi8>}> : () -> tensor<1x2x2xi8>
  %sums = tosa.matmul %codes, %weights, %point, %none : (tensor<1x1x2xi8>, tensor<1x2x2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x1x2xi32>
  %multiplier = "tosa.const"() <{values = dense<1500000000> : tensor<1xi32>}> : () -> tensor<1xi32>
  %shift = "tosa.const"() <{values = dense<38> : tensor<1xi8>}> : () -> tensor<1xi8>
  %wide_zero = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %result = tosa.rescale %sums, %multiplier, %shift, %wide_zero, %point
    {input_unsigned = false, output_unsigned = false, per_channel = false, rounding_mode = SINGLE_ROUND, scale32 = true}
    : (tensor<1x1x2xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<1x1x2xi8>
  %back = tosa.cast %result : (tensor<1x1x2xi8>) -> tensor<1x1x2xf32>
  %centered = tosa.sub %back, %five : (tensor<1x1x2xf32>, tensor<1x1x1xf32>) -> tensor<1x1x2xf32>
  %step = "tosa.const"() <{values = dense<0.125> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
  %real = tosa.mul %centered, %step, %none : (tensor<1x1x2xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<1x1x2xf32>
  return %real : tensor<1x1x2xf32>
}

// -----

// A graph without floats is only legalized.
func.func @integers(%x: tensor<4xi8>) -> tensor<4xi8> {
  %0 = tosa.clamp %x {max_val = 100 : i8, min_val = 0 : i8} : (tensor<4xi8>) -> tensor<4xi8>
  return %0 : tensor<4xi8>
}
