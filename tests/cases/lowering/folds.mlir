// FLAGS: --lower-affine --convert-scf-to-cf

memref.global constant @unsigned : memref<2xui8> = dense<[1, 2]>

// No op makes a constant of type ui8, so the load stays.
// CHECK-LABEL: @constants
// CHECK: arith.constant dense<1.000000e+00> : tensor<2xf32>
// CHECK-NOT: tensor.splat
// CHECK: memref.load
func.func @constants() -> (tensor<2xf32>, ui8) {
  %one = arith.constant 1.0 : f32
  %ones = tensor.splat %one : tensor<2xf32>
  %table = memref.get_global @unsigned : memref<2xui8>
  %first = affine.load %table[0] : memref<2xui8>
  return %ones, %first : tensor<2xf32>, ui8
}

// The second step wraps around, and must end the loop.
// CHECK-LABEL: @last_index
// CHECK: %[[NEXT:.*]] = arith.addi
// CHECK-NEXT: %[[WRAPPED:.*]] = arith.cmpi slt, %[[NEXT]]
// CHECK-NEXT: arith.select %[[WRAPPED]], %c9223372036854775807, %[[NEXT]]
func.func @last_index(%m: memref<index>) {
  affine.for %i = 0 to 9223372036854775807 step 4611686018427387904 {
    affine.store %i, %m[] : memref<index>
  }
  return
}
