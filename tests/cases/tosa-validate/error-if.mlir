// FLAGS: --tosa-attach-target='profiles=pro_int,pro_fp extensions=int16,doubleround,controlflow,variable,dynamic' --tosa-validate
// FLAGS: --tosa-attach-target='profiles=pro_int,pro_fp extensions=int16,doubleround,controlflow,variable,dynamic' --tosa-validate --verify-diagnostics
// The verifier accepts all of these. Each op whose result has a name breaks one condition.
func.func @elementwise(%i: tensor<2xi32>, %b: tensor<2xi8>, %t: tensor<513xi8>) {
  %0 = tosa.const values(dense<64> : tensor<1xi8>) : () -> tensor<1xi8>
  // expected-error @+1 {{'tosa.mul' op has a shift of 64, but needs one from 0 to 63}}
  %shift_range = tosa.mul %i, %i, %0 : (tensor<2xi32>, tensor<2xi32>, tensor<1xi8>) -> tensor<2xi32>
  // expected-error @+1 {{'tosa.mul' op has a shift of 64, but 'i8' takes only 0; other shifts are for 'i32'}}
  %shift_type = tosa.mul %b, %b, %0 : (tensor<2xi8>, tensor<2xi8>, tensor<1xi8>) -> tensor<2xi32>
  // expected-error @+1 {{'tosa.table' op has a table of length 513, but an input of 'i8' needs length 256}}
  %length = tosa.table %b, %t : (tensor<2xi8>, tensor<513xi8>) -> tensor<2xi8>
  return
}

func.func @rescale(%b: tensor<1xi8>, %s: tensor<1xi16>, %i: tensor<1xi32>, %l: tensor<1xi48>) {
  // expected-error @+1 {{'tosa.rescale' op has 'scale32', but an input of 'i48' needs a 16-bit multiplier}}
  %wide = tosa.rescale %l, %i, %b, %l, %b scale32(true) rounding_mode<SINGLE_ROUND> per_channel(false) input_unsigned(false) output_unsigned(false)
    : (tensor<1xi48>, tensor<1xi32>, tensor<1xi8>, tensor<1xi48>, tensor<1xi8>) -> tensor<1xi8>
  // expected-error @+1 {{'tosa.rescale' op has DOUBLE_ROUND with a 16-bit multiplier, but that mode needs 'scale32'}}
  %double = tosa.rescale %b, %s, %b, %b, %b scale32(false) rounding_mode<DOUBLE_ROUND> per_channel(false) input_unsigned(false) output_unsigned(false)
    : (tensor<1xi8>, tensor<1xi16>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1xi8>
  // expected-error @+1 {{'tosa.rescale' op has both 'input_unsigned' and 'output_unsigned', but only one side may be unsigned}}
  %both = tosa.rescale %b, %i, %b, %b, %b scale32(true) rounding_mode<SINGLE_ROUND> per_channel(false) input_unsigned(true) output_unsigned(true)
    : (tensor<1xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1xi8>
  // expected-error @+1 {{'tosa.rescale' op has 'input_unsigned' from 'i8' to 'i32', but then neither side may have more than 16 bits}}
  %from_unsigned = tosa.rescale %b, %i, %b, %b, %i scale32(true) rounding_mode<SINGLE_ROUND> per_channel(false) input_unsigned(true) output_unsigned(false)
    : (tensor<1xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi32>) -> tensor<1xi32>
  // expected-error @+1 {{'tosa.rescale' op has 'output_unsigned' from 'i32' to 'i8', but then neither side may have more than 16 bits}}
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
  // expected-error @+1 {{'tosa.resize' op has an image of type 'tensor<1x16384x1x1xf32>', but its height and width may be at most 16383}}
  %extent = tosa.resize %big, %0, %1, %1 mode<BILINEAR> : (tensor<1x16384x1x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x16384x1x1xf32>
  // expected-error @+1 {{'tosa.resize' op scales the height by 1/16, but needs a numerator from 1 to 2048 and a ratio above 1/16}}
  %ratio = tosa.resize %x, %2, %1, %1 mode<BILINEAR> : (tensor<1x1x1x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x1x1x1xf32>
  // expected-error @+1 {{'tosa.resize' op has the offset 16 for the width, but that scale allows -1 to 15}}
  %offset = tosa.resize %x, %0, %3, %1 mode<BILINEAR> : (tensor<1x1x1x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x1x1x1xf32>
  // expected-error @+1 {{'tosa.resize' op has the border 1 for the height, but that scale allows -16 to 0}}
  %border = tosa.resize %x, %0, %1, %4 mode<BILINEAR> : (tensor<1x1x1x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x1x1x1xf32>
  // expected-error @+1 {{'tosa.resize' op has result type 'tensor<1x1x1x2xf32>', but its operands give the shape [1, 1, 1, 1]}}
  %channels = tosa.resize %x, %0, %1, %1 mode<BILINEAR> : (tensor<1x1x1x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x1x1x2xf32>
  return
}

func.func @layout(%x: tensor<4xf32>, %v: tensor<1xf32>, %rows: tensor<2x2x1xf32>) {
  %0 = tosa.const_shape values(dense<[-1]> : tensor<1xindex>) : () -> !tosa.shape<1>
  %1 = tosa.const_shape values(dense<[2]> : tensor<1xindex>) : () -> !tosa.shape<1>
  %2 = tosa.const_shape values(dense<[3]> : tensor<1xindex>) : () -> !tosa.shape<1>
  %3 = tosa.const_shape values(dense<[1, 1]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %4 = tosa.const values(dense<[[0, 1], [1, 1]]> : tensor<2x2xi32>) : () -> tensor<2x2xi32>
  // expected-error @+1 {{'tosa.reshape' op has -1 in its 'shape', but the specification needs every value written out}}
  %implied = tosa.reshape %x, %0 : (tensor<4xf32>, !tosa.shape<1>) -> tensor<4xf32>
  // expected-error @+1 {{'tosa.slice' op takes 3 elements from index 2 of axis 0, but needs a range that is not empty and within its 4}}
  %beyond = tosa.slice %x, %1, %2 : (tensor<4xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<3xf32>
  // expected-error @+1 {{'tosa.tile' op has result type 'tensor<4xf32>', but its operands give the shape [8]}}
  %tiled = tosa.tile %x, %1 : (tensor<4xf32>, !tosa.shape<1>) -> tensor<4xf32>
  // expected-error @+1 {{'tosa.pad' op has result type 'tensor<5xf32>', but its operands give the shape [6]}}
  %padded = tosa.pad %x, %3, %v : (tensor<4xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<5xf32>
  // expected-error @+1 {{'tosa.scatter' op repeats an index in batch 1, but each row may be written only once}}
  %twice = tosa.scatter %rows, %4, %rows : (tensor<2x2x1xf32>, tensor<2x2xi32>, tensor<2x2x1xf32>) -> tensor<2x2x1xf32>
  return
}

func.func @graphs(%c: tensor<i1>) {
  // expected-error @+1 {{'tosa.cond_if' op uses a value from outside in its 'then_graph', but a graph gets all its inputs through 'input_list'}}
  %captures = "tosa.cond_if"(%c) ({
    tosa.yield %c : tensor<i1>
  }, {
    tosa.yield %c : tensor<i1>
  }) : (tensor<i1>) -> tensor<i1>
  // expected-error @+1 {{'tosa.variable_read' op uses "late" before its declaration, which must come first}}
  %early = tosa.variable_read @late : tensor<2xf32>
  return
}
tosa.variable @late : tensor<2xf32>
