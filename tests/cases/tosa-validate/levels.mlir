// FLAGS(LEVEL_8K): --tosa-attach-target='specification_version=1.1.draft profiles=pro_fp extensions=shape' --tosa-validate
// FLAGS(UNLIMITED): --tosa-attach-target='specification_version=1.1.draft profiles=pro_fp extensions=shape level=none' --tosa-validate
func.func @f(%x: tensor<1x1x1x1xf32>, %wide: tensor<1x1x8193x1xf32>, %w: tensor<1x1x2x1xf32>) {
  %zero = tosa.const values(dense<0.0> : tensor<1xf32>) : () -> tensor<1xf32>
  // LEVEL_8K: a rank of 7
  %rank = tosa.const values(dense<0.0> : tensor<1x1x1x1x1x1x1xf32>) : () -> tensor<1x1x1x1x1x1x1xf32>
  // LEVEL_8K-NOT: 2147483644
  %fits = tosa.const values(dense<0.0> : tensor<536870911xf32>) : () -> tensor<536870911xf32>
  // LEVEL_8K: size in bytes of 2147483648
  %size = tosa.const values(dense<0.0> : tensor<536870912xf32>) : () -> tensor<536870912xf32>
  %many = tosa.const_shape values(dense<65536> : tensor<4xindex>) : () -> !tosa.shape<4>
  // UNLIMITED-NOT: error:
  // CHECK: error: {{.*}} size in bytes of 2^64 or more
  // UNLIMITED-NOT: error:
  %wraps = tosa.tile %x, %many : (tensor<1x1x1x1xf32>, !tosa.shape<4>) -> tensor<65536x65536x65536x65536xf32>
  // LEVEL_8K: a kernel extent of 8193
  %pool = tosa.max_pool2d %wide kernel([1, 8193]) stride([1, 8193]) pad([0, 0, 0, 0]) : (tensor<1x1x8193x1xf32>) -> tensor<1x1x1x1xf32>
  // The limit is on the kernel times its dilation.
  // LEVEL_8K: a kernel extent of 8194
  // LEVEL_8K: a stride of 8193
  // LEVEL_8K: a padding of 8193
  %dilated = tosa.conv2d %wide, %w, %zero, %zero, %zero pad([0, 0, 0, 8193]) stride([1, 1]) dilation([1, 4097]) acc_type(f32)
    : (tensor<1x1x8193x1xf32>, tensor<1x1x2x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x12289x1xf32>
  %scale = tosa.const_shape values(dense<[257, 1, 1, 1]> : tensor<4xindex>) : () -> !tosa.shape<4>
  %none = tosa.const_shape values(dense<0> : tensor<2xindex>) : () -> !tosa.shape<2>
  // LEVEL_8K: a scale factor of 257
  %zoom = tosa.resize %x, %scale, %none, %none mode<BILINEAR> : (tensor<1x1x1x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x1x1x1xf32>
  %long = tosa.const_shape values(dense<1> : tensor<17xindex>) : () -> !tosa.shape<17>
  // LEVEL_8K: a shape length of 17
  %sum = tosa.add_shape %long, %long : (!tosa.shape<17>, !tosa.shape<17>) -> !tosa.shape<17>
  // LEVEL_8K: needs ranked tensors
  %unranked = tosa.abs %x : (tensor<1x1x1x1xf32>) -> tensor<*xf32>
  return
}
