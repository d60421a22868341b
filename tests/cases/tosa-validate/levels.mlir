// FLAGS: --tosa-attach-target='specification_version=1.1.draft profiles=pro_fp extensions=shape' --tosa-validate
// FLAGS: --tosa-attach-target='specification_version=1.1.draft profiles=pro_fp extensions=shape level=none' --tosa-validate
func.func @f(%x: tensor<1x1x1x1xf32>, %wide: tensor<1x1x8193x1xf32>, %w: tensor<1x1x2x1xf32>) {
  %zero = tosa.const values(dense<0.0> : tensor<1xf32>) : () -> tensor<1xf32>
  %rank = tosa.const values(dense<0.0> : tensor<1x1x1x1x1x1x1xf32>) : () -> tensor<1x1x1x1x1x1x1xf32>
  %fits = tosa.const values(dense<0.0> : tensor<536870911xf32>) : () -> tensor<536870911xf32>
  %size = tosa.const values(dense<0.0> : tensor<536870912xf32>) : () -> tensor<536870912xf32>
  %many = tosa.const_shape values(dense<65536> : tensor<4xindex>) : () -> !tosa.shape<4>
  %wraps = tosa.tile %x, %many : (tensor<1x1x1x1xf32>, !tosa.shape<4>) -> tensor<65536x65536x65536x65536xf32>
  %pool = tosa.max_pool2d %wide kernel([1, 8193]) stride([1, 8193]) pad([0, 0, 0, 0]) : (tensor<1x1x8193x1xf32>) -> tensor<1x1x1x1xf32>
  %dilated = tosa.conv2d %wide, %w, %zero, %zero, %zero pad([0, 0, 0, 8193]) stride([1, 1]) dilation([1, 4097]) acc_type(f32)
    : (tensor<1x1x8193x1xf32>, tensor<1x1x2x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x12289x1xf32>
  %scale = tosa.const_shape values(dense<[257, 1, 1, 1]> : tensor<4xindex>) : () -> !tosa.shape<4>
  %none = tosa.const_shape values(dense<0> : tensor<2xindex>) : () -> !tosa.shape<2>
  %zoom = tosa.resize %x, %scale, %none, %none mode<BILINEAR> : (tensor<1x1x1x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x1x1x1xf32>
  %long = tosa.const_shape values(dense<1> : tensor<17xindex>) : () -> !tosa.shape<17>
  %sum = tosa.add_shape %long, %long : (!tosa.shape<17>, !tosa.shape<17>) -> !tosa.shape<17>
  %unranked = tosa.abs %x : (tensor<1x1x1x1xf32>) -> tensor<*xf32>
  return
}
