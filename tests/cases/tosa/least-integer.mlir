// FLAGS(FOLD): --split-input-file --canonicalize
// FLAGS(VALIDATE): --split-input-file --tosa-attach-target='specification_version=1.1.draft profiles=pro_fp extensions=shape' --tosa-validate

// The least integer is a number like any other, and not an unknown value.
func.func @start(%x: tensor<4xf32>, %fill: tensor<1xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %ones = tosa.const_shape values(dense<1> : tensor<2xindex>) : () -> !tosa.shape<2>
  %start = tosa.const_shape values(dense<-9223372036854775808> : tensor<1xindex>) : () -> !tosa.shape<1>
  %size = tosa.const_shape values(dense<2> : tensor<1xindex>) : () -> !tosa.shape<1>
  %joined = tosa.concat %x, %x axis(0) : (tensor<4xf32>, tensor<4xf32>) -> tensor<8xf32>
  // FOLD: tosa.concat
  // FOLD-NEXT: tosa.slice
  %of_concat = tosa.slice %joined, %start, %size : (tensor<8xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<2xf32>
  %zero = tosa.const values(dense<0.0> : tensor<1xf32>) : () -> tensor<1xf32>
  %padded = tosa.pad %x, %ones, %zero : (tensor<4xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<6xf32>
  // FOLD-NEXT: tosa.pad
  // FOLD-NEXT: tosa.slice
  %of_pad = tosa.slice %padded, %start, %size : (tensor<6xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<2xf32>
  return %of_concat, %of_pad : tensor<2xf32>, tensor<2xf32>
}

// -----

// FOLD-LABEL: @size_is_not_the_unknown_extent
// FOLD: tosa.slice
func.func @size_is_not_the_unknown_extent(%x: tensor<?xf32>) -> tensor<?xf32> {
  %start = tosa.const_shape values(dense<0> : tensor<1xindex>) : () -> !tosa.shape<1>
  %size = tosa.const_shape values(dense<-9223372036854775808> : tensor<1xindex>) : () -> !tosa.shape<1>
  %0 = tosa.slice %x, %start, %size : (tensor<?xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// -----

// max(-2^62 * 2, 3) is 3.
// CHECK-LABEL: @computed
// FOLD-NEXT: tosa.const_shape values(dense<3>
func.func @computed(%x: tensor<2xf32>) -> tensor<6xf32> {
  %half = tosa.const_shape values(dense<-4611686018427387904> : tensor<1xindex>) : () -> !tosa.shape<1>
  %three = tosa.const_shape values(dense<3> : tensor<1xindex>) : () -> !tosa.shape<1>
  %least = tosa.add_shape %half, %half : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %times = tosa.max_shape %least, %three : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %0 = tosa.tile %x, %times : (tensor<2xf32>, !tosa.shape<1>) -> tensor<6xf32>
  return %0 : tensor<6xf32>
}

// -----

// FOLD: tosa.assert_equal_shape
// VALIDATE: [-9223372036854775808] and [3], but they must broadcast
func.func @assertion() {
  %least = tosa.const_shape values(dense<-9223372036854775808> : tensor<1xindex>) : () -> !tosa.shape<1>
  %three = tosa.const_shape values(dense<3> : tensor<1xindex>) : () -> !tosa.shape<1>
  tosa.assert_equal_shape %least, %three allow_broadcast(true) : (!tosa.shape<1>, !tosa.shape<1>) -> ()
  return
}

// -----

// CHECK: op has 'pad' [0, 0, 0, -9223372036854775808]
func.func @window(%image: tensor<1x4x4x1xf32>) {
  %ones = tosa.const_shape values(dense<1> : tensor<2xindex>) : () -> !tosa.shape<2>
  %pad = tosa.const_shape values(dense<[0, 0, 0, -9223372036854775808]> : tensor<4xindex>) : () -> !tosa.shape<4>
  %0 = tosa.max_pool2d_adaptive %image, %ones, %ones, %pad : (tensor<1x4x4x1xf32>, !tosa.shape<2>, !tosa.shape<2>, !tosa.shape<4>) -> tensor<1x4x4x1xf32>
  return
}

// -----

// CHECK: op has 'stride' [1, -9223372036854775808]
func.func @attribute(%image: tensor<1x4x4x1xf32>) {
  %0 = tosa.max_pool2d %image kernel([1, 1]) stride([1, -9223372036854775808]) pad([0, 0, 0, 0]) : (tensor<1x4x4x1xf32>) -> tensor<1x4x4x1xf32>
  return
}

// -----

// CHECK: op has the new shape [-9223372036854775808]
func.func @new_shape(%x: tensor<4xf32>) {
  %least = tosa.const_shape values(dense<-9223372036854775808> : tensor<1xindex>) : () -> !tosa.shape<1>
  %0 = tosa.reshape %x, %least : (tensor<4xf32>, !tosa.shape<1>) -> tensor<?xf32>
  return
}

// -----

// CHECK: op has 'multiples' [-9223372036854775808]
func.func @multiples(%x: tensor<4xf32>) {
  %least = tosa.const_shape values(dense<-9223372036854775808> : tensor<1xindex>) : () -> !tosa.shape<1>
  %0 = tosa.tile %x, %least : (tensor<4xf32>, !tosa.shape<1>) -> tensor<?xf32>
  return
}

// -----

// CHECK: the only negative extent is -1
"tosa.variable"() <{sym_name = "v", type = f32, var_shape = dense<-9223372036854775808> : tensor<1xindex>}> : () -> ()

// -----

// CHECK: out of range for the list
func.func @static_list(%x: tensor<4xf32>) {
  %0 = tensor.extract_slice %x[0] [1] [-9223372036854775808] : tensor<4xf32> to tensor<1xf32>
  return
}
