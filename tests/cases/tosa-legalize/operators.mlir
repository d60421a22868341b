// FLAGS: --split-input-file --tosa-attach-target=profiles=pro_int,pro_fp --tosa-legalize
// FLAGS: --split-input-file --tosa-attach-target=profiles=pro_int,pro_fp --tosa-legalize --verify-diagnostics
// The weights are transposed, and the 2 * 3 * 4 rows become one batch of a plain product.
// CHECK-LABEL: func.func @linear
// CHECK-SAME: ([[A:%arg0]]: tensor<2x3x4x5xf32>, [[W:%arg1]]: tensor<6x5xf32>)
// CHECK-NEXT: %0 = tosa.const values(dense<0.000000e+00> : tensor<1xf32>)
// CHECK-NEXT: %1 = tosa.transpose [[W]] perms([1, 0]) : {{.*}} -> tensor<5x6xf32>
// CHECK-NEXT: %2 = tosa.const_shape values(dense<[1, 24, 5]> : tensor<3xindex>)
// CHECK-NEXT: %3 = tosa.reshape [[A]], %2 : {{.*}} -> tensor<1x24x5xf32>
// CHECK-NEXT: %4 = tosa.const_shape values(dense<[1, 5, 6]> : tensor<3xindex>)
// CHECK-NEXT: %5 = tosa.reshape %1, %4 : {{.*}} -> tensor<1x5x6xf32>
// CHECK-NEXT: %6 = tosa.matmul %3, %5, %0, %0 : {{.*}} -> tensor<1x24x6xf32>
// CHECK-NEXT: %7 = tosa.const_shape values(dense<[2, 3, 4, 6]> : tensor<4xindex>)
// CHECK-NEXT: %8 = tosa.reshape %6, %7 : {{.*}} -> tensor<2x3x4x6xf32>
// CHECK-NEXT: return %8
func.func @linear(%a: tensor<2x3x4x5xf32>, %w: tensor<6x5xf32>) -> tensor<2x3x4x6xf32> {
  %z = tosa.const values(dense<0.0> : tensor<1xf32>) : () -> tensor<1xf32>
  // expected-remark @+2 {{expressed operators of the 1.1 draft with those of 1.0: 1 'tosa.matmul_t'}}
  // expected-remark @+1 {{brought matrix products to rank 3 and one batch size: 1 'tosa.matmul'}}
  %0 = tosa.matmul_t %a, %w, %z, %z : (tensor<2x3x4x5xf32>, tensor<6x5xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2x3x4x6xf32>
  return %0 : tensor<2x3x4x6xf32>
}
// -----
// Shape expressions, a -1 and an adaptive pool are written out for version 1.0.
// CHECK-LABEL: func.func @shapes
// CHECK-SAME: ([[X:%arg0]]: tensor<1x4x4x2xf32>)
// CHECK-NEXT: %0 = tosa.max_pool2d [[X]] kernel([2, 2]) stride([2, 2]) pad([0, 0, 0, 0]) nan_mode<IGNORE> : {{.*}} -> tensor<1x2x2x2xf32>
// CHECK-NEXT: %1 = tosa.const_shape values(dense<[2, 4]> : tensor<2xindex>)
// CHECK-NEXT: %2 = tosa.reshape %0, %1 : {{.*}} -> tensor<2x4xf32>
// CHECK-NEXT: return %2
func.func @shapes(%x: tensor<1x4x4x2xf32>) -> tensor<2x4xf32> {
  %two = tosa.const_shape values(dense<2> : tensor<2xindex>) : () -> !tosa.shape<2>
  %none = tosa.const_shape values(dense<0> : tensor<4xindex>) : () -> !tosa.shape<4>
  // expected-remark @+1 {{expressed operators of the 1.1 draft with those of 1.0: 1 'tosa.max_pool2d_adaptive'}}
  %0 = tosa.max_pool2d_adaptive %x, %two, %two, %none nan_mode<IGNORE> : (tensor<1x4x4x2xf32>, !tosa.shape<2>, !tosa.shape<2>, !tosa.shape<4>) -> tensor<1x2x2x2xf32>
  // expected-remark @+1 {{evaluated shape expressions: 1 'tosa.concat_shape', 1 'tosa.dim'}}
  %channels = tosa.dim %x axis(3) : (tensor<1x4x4x2xf32>) -> !tosa.shape<1>
  %rest = tosa.const_shape values(dense<-1> : tensor<1xindex>) : () -> !tosa.shape<1>
  %shape = tosa.concat_shape %channels, %rest : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<2>
  // expected-remark @+1 {{wrote out the extents that were -1: 1 'tosa.reshape'}}
  %1 = tosa.reshape %0, %shape : (tensor<1x2x2x2xf32>, !tosa.shape<2>) -> tensor<2x4xf32>
  return %1 : tensor<2x4xf32>
}
// -----
// Rounding twice gives other values than rounding once, so this stays, and validation fails.
func.func @stays(%x: tensor<2xi8>) -> tensor<2xi8> {
  %m = tosa.const values(dense<1> : tensor<1xi32>) : () -> tensor<1xi32>
  %z = tosa.const values(dense<2> : tensor<1xi8>) : () -> tensor<1xi8>
  // expected-remark @+1 {{rounded once where INEXACT_ROUND leaves the choice: 1 'tosa.rescale'}}
  %0 = tosa.rescale %x, %m, %z, %z, %z scale32(true) rounding_mode<INEXACT_ROUND> per_channel(false) input_unsigned(false) output_unsigned(false)
    : (tensor<2xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
  // expected-error @+1 {{'tosa.rescale' op needs extension doubleround for DOUBLE_ROUND, but the target lacks that}}
  %1 = tosa.rescale %0, %m, %z, %z, %z scale32(true) rounding_mode<DOUBLE_ROUND> per_channel(false) input_unsigned(false) output_unsigned(false)
    : (tensor<2xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
  return %1 : tensor<2xi8>
}
