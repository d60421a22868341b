// FLAGS(ANY): --tosa-optional-decompositions
// FLAGS(TARGET): --tosa-attach-target="profiles=pro_int,pro_fp extensions=int16" --tosa-optional-decompositions

// A 1x1 depthwise convolution is a product. It pads with 0 once the zero points are subtracted.
// CHECK-LABEL: @depthwise(
// CHECK: tosa.sub
// CHECK: tosa.sub
// CHECK: tosa.pad
// CHECK: tosa.mul
// CHECK: tosa.add
func.func @depthwise(%x: tensor<1x3x3x2xi8>, %w: tensor<1x1x2x2xi8>, %bias: tensor<4xi32>) -> tensor<1x4x4x4xi32> {
  %input_zp = tosa.const values(dense<7> : tensor<1xi8>) : () -> tensor<1xi8>
  %weight_zp = tosa.const values(dense<-2> : tensor<1xi8>) : () -> tensor<1xi8>
  %r = tosa.depthwise_conv2d %x, %w, %bias, %input_zp, %weight_zp pad([1, 0, 0, 1]) stride([1, 1]) dilation([1, 1]) acc_type(i32) : (tensor<1x3x3x2xi8>, tensor<1x1x2x2xi8>, tensor<4xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x4x4x4xi32>
  return %r : tensor<1x4x4x4xi32>
}

// No target multiplies i48.
// CHECK-LABEL: @depthwise_i48
// ANY: tosa.mul
// TARGET: tosa.depthwise_conv2d
func.func @depthwise_i48(%x: tensor<1x3x3x2xi16>, %w: tensor<1x1x2x1xi8>, %bias: tensor<1xi48>) -> tensor<1x4x4x2xi48> {
  %input_zp = tosa.const values(dense<0> : tensor<1xi16>) : () -> tensor<1xi16>
  %weight_zp = tosa.const values(dense<0> : tensor<1xi8>) : () -> tensor<1xi8>
  %r = tosa.depthwise_conv2d %x, %w, %bias, %input_zp, %weight_zp pad([1, 0, 0, 1]) stride([1, 1]) dilation([1, 1]) acc_type(i48) : (tensor<1x3x3x2xi16>, tensor<1x1x2x1xi8>, tensor<1xi48>, tensor<1xi16>, tensor<1xi8>) -> tensor<1x4x4x2xi48>
  return %r : tensor<1x4x4x2xi48>
}

// At stride 1 it is a convolution with the kernel reversed, padded by the kernel - 1 + out_pad.
// CHECK-LABEL: @transposed
// CHECK: tosa.reverse %arg1 axis(1)
// CHECK-NEXT: tosa.reverse {{%.+}} axis(2)
// CHECK-NEXT: tosa.conv2d {{.*}} pad([2, 0, 2, 4]) stride([1, 1])
func.func @transposed(%x: tensor<?x3x3x2xf32>, %w: tensor<4x2x3x2xf32>, %bias: tensor<4xf32>) -> tensor<?x4x7x4xf32> {
  %zero = tosa.const values(dense<0.0> : tensor<1xf32>) : () -> tensor<1xf32>
  %r = tosa.transpose_conv2d %x, %w, %bias, %zero, %zero out_pad([1, -1, 0, 2]) stride([1, 1]) acc_type(f32) : (tensor<?x3x3x2xf32>, tensor<4x2x3x2xf32>, tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<?x4x7x4xf32>
  return %r : tensor<?x4x7x4xf32>
}

// Each of the 2 * 3 phases of the stride gets 4 channels of one convolution, and they are interleaved after it.
// CHECK-LABEL: @strided
// CHECK: tosa.conv2d {{.*}} -> tensor<1x4x3x24xi32>
// CHECK: tosa.transpose {{%.+}} perms([0, 1, 3, 2, 4, 5])
// CHECK: tosa.add {{.*}} -> tensor<1x6x11x4xi32>
func.func @strided(%x: tensor<1x3x3x2xi8>, %w: tensor<4x3x2x2xi8>, %bias: tensor<1xi32>) -> tensor<1x6x11x4xi32> {
  %input_zp = tosa.const values(dense<7> : tensor<1xi8>) : () -> tensor<1xi8>
  %weight_zp = tosa.const values(dense<-2> : tensor<1xi8>) : () -> tensor<1xi8>
  %r = tosa.transpose_conv2d %x, %w, %bias, %input_zp, %weight_zp out_pad([-1, 0, 2, 1]) stride([2, 3]) acc_type(i32) : (tensor<1x3x3x2xi8>, tensor<4x3x2x2xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x6x11x4xi32>
  return %r : tensor<1x6x11x4xi32>
}
