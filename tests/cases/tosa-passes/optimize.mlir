// FLAGS(FOLDED): --tosa-optimize
// FLAGS(UNFOLDED): --tosa-optimize=fold-scales=false

// As torch-mlir exports a convolution, batch norm and a ReLU.
// The weights become [1 / 2, 3 / 4], and the bias [10 - 1 / 2, 20 - 2 / 4]. No transpose is left.
// FOLDED-LABEL: func.func @batch_norm
// FOLDED-SAME: ([[X:%arg0]]: tensor<1x3x3x1xf32>)
// FOLDED-NEXT: %0 = tosa.const values(dense<0.000000e+00> : tensor<1xf32>)
// FOLDED-NEXT: %1 = tosa.const values(dense<{{\[\[\[\[}}5.000000e-01]]], {{\[\[\[}}7.500000e-01]]]]> : tensor<2x1x1x1xf32>)
// FOLDED-NEXT: %2 = tosa.const values(dense<[9.500000e+00, 1.950000e+01]> : tensor<2xf32>)
// FOLDED-NEXT: %3 = tosa.conv2d [[X]], %1, %2, %0, %0 pad([0, 0, 0, 0]) stride([1, 1]) dilation([1, 1]) acc_type(f32) : {{.*}} -> tensor<1x3x3x2xf32>
// FOLDED-NEXT: %4 = tosa.clamp %3 min_val(0.000000e+00 : f32) max_val(3.40282347E+38 : f32) : {{.*}} -> tensor<1x3x3x2xf32>
// FOLDED-NEXT: return %4
// UNFOLDED-LABEL: func.func @batch_norm
// UNFOLDED-SAME: ([[X:%arg0]]: tensor<1x3x3x1xf32>)
// UNFOLDED-NEXT: %0 = tosa.const values(dense<{{\[\[\[\[}}5.000000e-01, 2.500000e-01]]]]> : tensor<1x1x1x2xf32>)
// UNFOLDED-NEXT: %1 = tosa.const values(dense<{{\[\[\[\[}}1.000000e+00]]], {{\[\[\[}}3.000000e+00]]]]> : tensor<2x1x1x1xf32>)
// UNFOLDED-NEXT: %2 = tosa.const values(dense<0.000000e+00> : tensor<1xf32>)
// UNFOLDED-NEXT: %3 = tosa.const values(dense<0> : tensor<1xi8>)
// UNFOLDED-NEXT: %4 = tosa.const values(dense<{{\[\[\[\[}}1.000000e+00, 2.000000e+00]]]]> : tensor<1x1x1x2xf32>)
// UNFOLDED-NEXT: %5 = tosa.const values(dense<{{\[\[\[\[}}1.000000e+01, 2.000000e+01]]]]> : tensor<1x1x1x2xf32>)
// UNFOLDED-NEXT: %6 = tosa.conv2d [[X]], %1, %2, %2, %2 pad([0, 0, 0, 0]) stride([1, 1]) dilation([1, 1]) acc_type(f32) : {{.*}} -> tensor<1x3x3x2xf32>
// UNFOLDED-NEXT: %7 = tosa.sub %6, %4 : {{.*}} -> tensor<1x3x3x2xf32>
// UNFOLDED-NEXT: %8 = tosa.mul %7, %0, %3 : {{.*}} -> tensor<1x3x3x2xf32>
// UNFOLDED-NEXT: %9 = tosa.add %8, %5 : {{.*}} -> tensor<1x3x3x2xf32>
// UNFOLDED-NEXT: %10 = tosa.clamp %9 min_val(0.000000e+00 : f32) max_val(3.40282347E+38 : f32) : {{.*}} -> tensor<1x3x3x2xf32>
// UNFOLDED-NEXT: return %10
func.func @batch_norm(%x: tensor<1x3x3x1xf32>) -> tensor<1x3x3x2xf32> {
  %weights = tosa.const values(dense<[[[[1.0]]], [[[3.0]]]]> : tensor<2x1x1x1xf32>) : () -> tensor<2x1x1x1xf32>
  %zero = tosa.const values(dense<0.0> : tensor<1xf32>) : () -> tensor<1xf32>
  %shift = tosa.const values(dense<0> : tensor<1xi8>) : () -> tensor<1xi8>
  %mean = tosa.const values(dense<[[[[1.0]], [[2.0]]]]> : tensor<1x2x1x1xf32>) : () -> tensor<1x2x1x1xf32>
  %variance = tosa.const values(dense<[4.0, 16.0]> : tensor<2xf32>) : () -> tensor<2xf32>
  %beta = tosa.const values(dense<[[[[10.0]], [[20.0]]]]> : tensor<1x2x1x1xf32>) : () -> tensor<1x2x1x1xf32>
  %shape = tosa.const_shape values(dense<[1, 2, 1, 1]> : tensor<4xindex>) : () -> !tosa.shape<4>
  %0 = tosa.conv2d %x, %weights, %zero, %zero, %zero pad([0, 0, 0, 0]) stride([1, 1]) dilation([1, 1]) acc_type(f32) : (tensor<1x3x3x1xf32>, tensor<2x1x1x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x3x3x2xf32>
  %1 = tosa.transpose %0 perms([0, 3, 1, 2]) : (tensor<1x3x3x2xf32>) -> tensor<1x2x3x3xf32>
  %2 = tosa.rsqrt %variance : (tensor<2xf32>) -> tensor<2xf32>
  %3 = tosa.reshape %2, %shape : (tensor<2xf32>, !tosa.shape<4>) -> tensor<1x2x1x1xf32>
  %4 = tosa.sub %1, %mean : (tensor<1x2x3x3xf32>, tensor<1x2x1x1xf32>) -> tensor<1x2x3x3xf32>
  %5 = tosa.mul %4, %3, %shift : (tensor<1x2x3x3xf32>, tensor<1x2x1x1xf32>, tensor<1xi8>) -> tensor<1x2x3x3xf32>
  %6 = tosa.add %5, %beta : (tensor<1x2x3x3xf32>, tensor<1x2x1x1xf32>) -> tensor<1x2x3x3xf32>
  %7 = tosa.clamp %6 min_val(0.0 : f32) max_val(3.40282347E+38 : f32) : (tensor<1x2x3x3xf32>) -> tensor<1x2x3x3xf32>
  %8 = tosa.transpose %7 perms([0, 2, 3, 1]) : (tensor<1x2x3x3xf32>) -> tensor<1x3x3x2xf32>
  return %8 : tensor<1x3x3x2xf32>
}
