// FLAGS: --tosa-attach-target='profiles=pro_int,pro_fp extensions=int16,doubleround,controlflow,variable,dynamic' --tosa-validate
// The verifier accepts all of these. Each op whose result has a name breaks one condition.
func.func @elementwise(%i: tensor<2xi32>, %b: tensor<2xi8>, %t: tensor<513xi8>) {
  %0 = tosa.const values(dense<64> : tensor<1xi8>) : () -> tensor<1xi8>
  %shift_range = tosa.mul %i, %i, %0 : (tensor<2xi32>, tensor<2xi32>, tensor<1xi8>) -> tensor<2xi32>
  %shift_type = tosa.mul %b, %b, %0 : (tensor<2xi8>, tensor<2xi8>, tensor<1xi8>) -> tensor<2xi32>
  %length = tosa.table %b, %t : (tensor<2xi8>, tensor<513xi8>) -> tensor<2xi8>
  return
}

func.func @rescale(%b: tensor<1xi8>, %s: tensor<1xi16>, %i: tensor<1xi32>, %l: tensor<1xi48>) {
  %wide = tosa.rescale %l, %i, %b, %l, %b scale32(true) rounding_mode<SINGLE_ROUND> per_channel(false) input_unsigned(false) output_unsigned(false)
    : (tensor<1xi48>, tensor<1xi32>, tensor<1xi8>, tensor<1xi48>, tensor<1xi8>) -> tensor<1xi8>
  %double = tosa.rescale %b, %s, %b, %b, %b scale32(false) rounding_mode<DOUBLE_ROUND> per_channel(false) input_unsigned(false) output_unsigned(false)
    : (tensor<1xi8>, tensor<1xi16>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1xi8>
  %both = tosa.rescale %b, %i, %b, %b, %b scale32(true) rounding_mode<SINGLE_ROUND> per_channel(false) input_unsigned(true) output_unsigned(true)
    : (tensor<1xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1xi8>
  %from_unsigned = tosa.rescale %b, %i, %b, %b, %i scale32(true) rounding_mode<SINGLE_ROUND> per_channel(false) input_unsigned(true) output_unsigned(false)
    : (tensor<1xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi32>) -> tensor<1xi32>
  %to_unsigned = tosa.rescale %i, %i, %b, %i, %b scale32(true) rounding_mode<SINGLE_ROUND> per_channel(false) input_unsigned(false) output_unsigned(true)
    : (tensor<1xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<1xi8>
  return
}

func.func @resize(%x: tensor<1x1x1x1xf32>, %big: tensor<1x16384x1x1xf32>) {
  %0 = tosa.const_shape values(dense<[1, 1, 1, 1]> : tensor<4xindex>) : () -> !tosa.shape<4>
  %1 = tosa.const_shape values(dense<[0, 0]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %2 = tosa.const_shape values(dense<[1, 16, 1, 1]> : tensor<4xindex>) : () -> !tosa.shape<4>
  %3 = tosa.const_shape values(dense<[0, 16]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %4 = tosa.const_shape values(dense<[1, 0]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %extent = tosa.resize %big, %0, %1, %1 mode<BILINEAR> : (tensor<1x16384x1x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x16384x1x1xf32>
  %ratio = tosa.resize %x, %2, %1, %1 mode<BILINEAR> : (tensor<1x1x1x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x1x1x1xf32>
  %offset = tosa.resize %x, %0, %3, %1 mode<BILINEAR> : (tensor<1x1x1x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x1x1x1xf32>
  %border = tosa.resize %x, %0, %1, %4 mode<BILINEAR> : (tensor<1x1x1x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x1x1x1xf32>
  %channels = tosa.resize %x, %0, %1, %1 mode<BILINEAR> : (tensor<1x1x1x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x1x1x2xf32>
  return
}

func.func @layout(%x: tensor<4xf32>, %v: tensor<1xf32>, %rows: tensor<2x2x1xf32>) {
  %0 = tosa.const_shape values(dense<[-1]> : tensor<1xindex>) : () -> !tosa.shape<1>
  %1 = tosa.const_shape values(dense<[2]> : tensor<1xindex>) : () -> !tosa.shape<1>
  %2 = tosa.const_shape values(dense<[3]> : tensor<1xindex>) : () -> !tosa.shape<1>
  %3 = tosa.const_shape values(dense<[1, 1]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %4 = tosa.const values(dense<[[0, 1], [1, 1]]> : tensor<2x2xi32>) : () -> tensor<2x2xi32>
  %implied = tosa.reshape %x, %0 : (tensor<4xf32>, !tosa.shape<1>) -> tensor<4xf32>
  %beyond = tosa.slice %x, %1, %2 : (tensor<4xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<3xf32>
  %tiled = tosa.tile %x, %1 : (tensor<4xf32>, !tosa.shape<1>) -> tensor<4xf32>
  %padded = tosa.pad %x, %3, %v : (tensor<4xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<5xf32>
  %twice = tosa.scatter %rows, %4, %rows : (tensor<2x2x1xf32>, tensor<2x2xi32>, tensor<2x2x1xf32>) -> tensor<2x2x1xf32>
  return
}

func.func @graphs(%c: tensor<i1>) {
  %captures = "tosa.cond_if"(%c) ({
    tosa.yield %c : tensor<i1>
  }, {
    tosa.yield %c : tensor<i1>
  }) : (tensor<i1>) -> tensor<i1>
  %early = tosa.variable_read @late : tensor<2xf32>
  return
}
tosa.variable @late : tensor<2xf32>
