// FLAGS: --canonicalize

// Padding joins the convolution only if its value is the zero point of the input.
// CHECK-LABEL: func.func @padded_convolutions
// CHECK-SAME: ([[X:%arg0]]: tensor<1x4x4x2xi8>, [[W:%arg1]]: tensor<3x3x3x2xi8>, [[BIAS:%arg2]]: tensor<3xi32>)
// CHECK-NEXT: %0 = tosa.const_shape values(dense<[0, 0, 1, 2, 0, 1, 0, 0]> : tensor<8xindex>)
// CHECK-NEXT: %1 = tosa.const values(dense<-5> : tensor<1xi8>)
// CHECK-NEXT: %2 = tosa.const values(dense<0> : tensor<1xi8>)
// CHECK-NEXT: [[PADDED:%.+]] = tosa.pad [[X]], %0, %1 : {{.*}} -> tensor<1x7x5x2xi8>
// CHECK-NEXT: [[MERGED:%.+]] = tosa.conv2d [[X]], [[W]], [[BIAS]], %1, %2 pad([2, 2, 0, 2]) stride([1, 1]) dilation([1, 1]) acc_type(i32) local_bound(false) : {{.*}} -> tensor<1x6x4x3xi32>
// CHECK-NEXT: [[KEPT:%.+]] = tosa.conv2d [[PADDED]], [[W]], [[BIAS]], %2, %2 pad([1, 0, 0, 1]) stride([1, 1]) dilation([1, 1]) acc_type(i32) : {{.*}} -> tensor<1x6x4x3xi32>
// CHECK-NEXT: return [[MERGED]], [[KEPT]]
func.func @padded_convolutions(%x: tensor<1x4x4x2xi8>, %w: tensor<3x3x3x2xi8>, %bias: tensor<3xi32>) -> (tensor<1x6x4x3xi32>, tensor<1x6x4x3xi32>) {
  %padding = tosa.const_shape values(dense<[0, 0, 1, 2, 0, 1, 0, 0]> : tensor<8xindex>) : () -> !tosa.shape<8>
  %zp = tosa.const values(dense<-5> : tensor<1xi8>) : () -> tensor<1xi8>
  %zero = tosa.const values(dense<0> : tensor<1xi8>) : () -> tensor<1xi8>
  %padded = tosa.pad %x, %padding, %zp : (tensor<1x4x4x2xi8>, !tosa.shape<8>, tensor<1xi8>) -> tensor<1x7x5x2xi8>
  %merged = tosa.conv2d %padded, %w, %bias, %zp, %zero pad([1, 0, 0, 1]) stride([1, 1]) dilation([1, 1]) acc_type(i32) : (tensor<1x7x5x2xi8>, tensor<3x3x3x2xi8>, tensor<3xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x6x4x3xi32>
  %kept = tosa.conv2d %padded, %w, %bias, %zero, %zero pad([1, 0, 0, 1]) stride([1, 1]) dilation([1, 1]) acc_type(i32) : (tensor<1x7x5x2xi8>, tensor<3x3x3x2xi8>, tensor<3xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x6x4x3xi32>
  return %merged, %kept : tensor<1x6x4x3xi32>, tensor<1x6x4x3xi32>
}

// Padding with -inf joins the pool, unless it would fill a window or the pool ignores NaN.
// CHECK-LABEL: func.func @padded_max_pools
// CHECK-SAME: ([[X:%arg0]]: tensor<1x4x4x1xf32>)
// CHECK-NEXT: %0 = tosa.const_shape values(dense<[0, 0, 1, 0, 0, 1, 0, 0]> : tensor<8xindex>)
// CHECK-NEXT: %1 = tosa.const values(dense<0xFF800000> : tensor<1xf32>)
func.func @padded_max_pools(%x: tensor<1x4x4x1xf32>) -> (tensor<1x4x4x1xf32>, tensor<1x5x4x1xf32>, tensor<1x4x4x1xf32>) {
  %padding = tosa.const_shape values(dense<[0, 0, 1, 0, 0, 1, 0, 0]> : tensor<8xindex>) : () -> !tosa.shape<8>
  %least = tosa.const values(dense<0xFF800000> : tensor<1xf32>) : () -> tensor<1xf32>
  %padded = tosa.pad %x, %padding, %least : (tensor<1x4x4x1xf32>, !tosa.shape<8>, tensor<1xf32>) -> tensor<1x5x5x1xf32>
  // CHECK-NEXT: [[PADDED:%.+]] = tosa.pad [[X]], %0, %1 : {{.*}} -> tensor<1x5x5x1xf32>
  // CHECK-NEXT: [[MERGED:%.+]] = tosa.max_pool2d [[X]] kernel([2, 2]) stride([1, 1]) pad([1, 0, 0, 1]) : {{.*}} -> tensor<1x4x4x1xf32>
  %merged = tosa.max_pool2d %padded kernel([2, 2]) stride([1, 1]) pad([0, 0, 0, 0]) : (tensor<1x5x5x1xf32>) -> tensor<1x4x4x1xf32>
  // CHECK-NEXT: [[TOO_WIDE:%.+]] = tosa.max_pool2d [[PADDED]] kernel([2, 2]) stride([1, 1]) pad([1, 0, 0, 0]) : {{.*}} -> tensor<1x5x4x1xf32>
  %too_wide = tosa.max_pool2d %padded kernel([2, 2]) stride([1, 1]) pad([1, 0, 0, 0]) : (tensor<1x5x5x1xf32>) -> tensor<1x5x4x1xf32>
  // CHECK-NEXT: [[IGNORING:%.+]] = tosa.max_pool2d [[PADDED]] kernel([2, 2]) stride([1, 1]) pad([0, 0, 0, 0]) nan_mode<IGNORE> : {{.*}} -> tensor<1x4x4x1xf32>
  %ignoring = tosa.max_pool2d %padded kernel([2, 2]) stride([1, 1]) pad([0, 0, 0, 0]) nan_mode<IGNORE> : (tensor<1x5x5x1xf32>) -> tensor<1x4x4x1xf32>
  // CHECK-NEXT: return [[MERGED]], [[TOO_WIDE]], [[IGNORING]]
  return %merged, %too_wide, %ignoring : tensor<1x4x4x1xf32>, tensor<1x5x4x1xf32>, tensor<1x4x4x1xf32>
}

// A window that sees one element gives that element.
// CHECK-LABEL: func.func @unit_pools
// CHECK-SAME: ([[X:%arg0]]: tensor<1x4x4x2xf16>, [[PIXEL:%arg1]]: tensor<1x1x1x2xi8>)
// CHECK-NEXT: return [[X]], [[PIXEL]]
func.func @unit_pools(%x: tensor<1x4x4x2xf16>, %pixel: tensor<1x1x1x2xi8>) -> (tensor<1x4x4x2xf16>, tensor<1x1x1x2xi8>) {
  %zero = tosa.const values(dense<0.0> : tensor<1xf16>) : () -> tensor<1xf16>
  %a = tosa.max_pool2d %x kernel([1, 1]) stride([1, 1]) pad([0, 0, 0, 0]) : (tensor<1x4x4x2xf16>) -> tensor<1x4x4x2xf16>
  %b = tosa.avg_pool2d %a, %zero, %zero kernel([1, 1]) stride([1, 1]) pad([0, 0, 0, 0]) acc_type(f32) : (tensor<1x4x4x2xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x4x4x2xf16>
  %c = tosa.max_pool2d %pixel kernel([3, 3]) stride([1, 1]) pad([1, 1, 1, 1]) : (tensor<1x1x1x2xi8>) -> tensor<1x1x1x2xi8>
  return %b, %c : tensor<1x4x4x2xf16>, tensor<1x1x1x2xi8>
}

// Constant operands become the attributes of a plain pool.
// CHECK-LABEL: func.func @adaptive_pools
// CHECK-SAME: ([[X:%arg0]]: tensor<1x4x4x2xf32>, [[ZP:%arg1]]: tensor<1xf32>)
// CHECK-NEXT: [[A:%.+]] = tosa.max_pool2d [[X]] kernel([2, 2]) stride([2, 2]) pad([0, 0, 0, 0]) nan_mode<IGNORE> : {{.*}} -> tensor<1x2x2x2xf32>
// CHECK-NEXT: [[B:%.+]] = tosa.avg_pool2d [[X]], [[ZP]], [[ZP]] kernel([2, 2]) stride([2, 2]) pad([0, 0, 0, 0]) acc_type(f32) : {{.*}} -> tensor<1x2x2x2xf32>
// CHECK-NEXT: return [[A]], [[B]]
func.func @adaptive_pools(%x: tensor<1x4x4x2xf32>, %zp: tensor<1xf32>) -> (tensor<1x2x2x2xf32>, tensor<1x2x2x2xf32>) {
  %two = tosa.const_shape values(dense<2> : tensor<2xindex>) : () -> !tosa.shape<2>
  %none = tosa.const_shape values(dense<0> : tensor<4xindex>) : () -> !tosa.shape<4>
  %a = tosa.max_pool2d_adaptive %x, %two, %two, %none nan_mode<IGNORE> : (tensor<1x4x4x2xf32>, !tosa.shape<2>, !tosa.shape<2>, !tosa.shape<4>) -> tensor<1x2x2x2xf32>
  %b = tosa.avg_pool2d_adaptive %x, %zp, %zp, %two, %two, %none acc_type(f32) : (tensor<1x4x4x2xf32>, tensor<1xf32>, tensor<1xf32>, !tosa.shape<2>, !tosa.shape<2>, !tosa.shape<4>) -> tensor<1x2x2x2xf32>
  return %a, %b : tensor<1x2x2x2xf32>, tensor<1x2x2x2xf32>
}

// Interpolation turns the neighbours of an infinity into NaN, even at scale 1.
// CHECK-LABEL: func.func @unit_resizes
// CHECK-SAME: ([[X:%arg0]]: tensor<1x4x4x2xf32>)
// CHECK-NEXT: %0 = tosa.const_shape values(dense<[2, 2, 1, 1]> : tensor<4xindex>)
// CHECK-NEXT: %1 = tosa.const_shape values(dense<0> : tensor<2xindex>)
// CHECK-NEXT: [[BILINEAR:%.+]] = tosa.resize [[X]], %0, %1, %1 mode<BILINEAR> : {{.*}} -> tensor<1x4x4x2xf32>
// CHECK-NEXT: return [[X]], [[BILINEAR]]
func.func @unit_resizes(%x: tensor<1x4x4x2xf32>) -> (tensor<1x4x4x2xf32>, tensor<1x4x4x2xf32>) {
  %scale = tosa.const_shape values(dense<[2, 2, 1, 1]> : tensor<4xindex>) : () -> !tosa.shape<4>
  %zeros = tosa.const_shape values(dense<0> : tensor<2xindex>) : () -> !tosa.shape<2>
  %nearest = tosa.resize %x, %scale, %zeros, %zeros mode<NEAREST_NEIGHBOR> : (tensor<1x4x4x2xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x4x4x2xf32>
  %bilinear = tosa.resize %x, %scale, %zeros, %zeros mode<BILINEAR> : (tensor<1x4x4x2xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x4x4x2xf32>
  return %nearest, %bilinear : tensor<1x4x4x2xf32>, tensor<1x4x4x2xf32>
}
