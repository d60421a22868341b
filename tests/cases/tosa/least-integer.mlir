// FLAGS: --canonicalize

// The least integer means an unknown value, which no pattern may compute with.
func.func @unknown(%image: tensor<1x4x4x1xf32>, %x: tensor<4xf32>, %fill: tensor<1xf32>) -> (tensor<1x4x4x1xf32>, tensor<2xf32>, tensor<2xf32>) {
  %ones = tosa.const_shape {values = dense<1> : tensor<2xindex>} : () -> !tosa.shape<2>
  %pad = tosa.const_shape {values = dense<[0, 0, 0, -9223372036854775808]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %pooled = tosa.max_pool2d_adaptive %image, %ones, %ones, %pad : (tensor<1x4x4x1xf32>, !tosa.shape<2>, !tosa.shape<2>, !tosa.shape<4>) -> tensor<1x4x4x1xf32>
  %start = tosa.const_shape {values = dense<-9223372036854775808> : tensor<1xindex>} : () -> !tosa.shape<1>
  %size = tosa.const_shape {values = dense<2> : tensor<1xindex>} : () -> !tosa.shape<1>
  %joined = tosa.concat %x, %x {axis = 0 : i32} : (tensor<4xf32>, tensor<4xf32>) -> tensor<8xf32>
  %of_concat = tosa.slice %joined, %start, %size : (tensor<8xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<2xf32>
  %padded = tosa.pad %x, %ones, %fill : (tensor<4xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<6xf32>
  %of_pad = tosa.slice %padded, %start, %size : (tensor<6xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<2xf32>
  return %pooled, %of_concat, %of_pad : tensor<1x4x4x1xf32>, tensor<2xf32>, tensor<2xf32>
}
