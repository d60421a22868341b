// FLAGS: --tosa-optimize

// The rescale of the constant is not folded, so the four ops still make one 8-bit sum.
// CHECK-LABEL: func.func @constant_operand
// CHECK: [[C:%[0-9]+]] = tosa.const values(dense<{{.*}}> : tensor<1x3xi8>)
// CHECK: tosa.rescale [[C]]
// CHECK: tosa.add
func.func @constant_operand(%x: tensor<2x3xi8>) -> tensor<2x3xi8> {
  %c = tosa.const values(dense<[[3, -9, 14]]> : tensor<1x3xi8>) : () -> tensor<1x3xi8>
  %half = tosa.const values(dense<1073741824> : tensor<1xi32>) : () -> tensor<1xi32>
  %c11_i8 = tosa.const values(dense<11> : tensor<1xi8>) : () -> tensor<1xi8>
  %c0_i8 = tosa.const values(dense<0> : tensor<1xi8>) : () -> tensor<1xi8>
  %c0_i32 = tosa.const values(dense<0> : tensor<1xi32>) : () -> tensor<1xi32>
  %c1503238553_i32 = tosa.const values(dense<1503238553> : tensor<1xi32>) : () -> tensor<1xi32>
  %c13_i8 = tosa.const values(dense<13> : tensor<1xi8>) : () -> tensor<1xi8>
  %c50_i8 = tosa.const values(dense<50> : tensor<1xi8>) : () -> tensor<1xi8>
  %a = tosa.rescale %x, %half, %c11_i8, %c0_i8, %c0_i32 scale32(true) rounding_mode<SINGLE_ROUND> per_channel(false) input_unsigned(false) output_unsigned(false) : (tensor<2x3xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi32>) -> tensor<2x3xi32>
  %b = tosa.rescale %c, %c1503238553_i32, %c13_i8, %c0_i8, %c0_i32 scale32(true) rounding_mode<SINGLE_ROUND> per_channel(false) input_unsigned(false) output_unsigned(false) : (tensor<1x3xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi32>) -> tensor<1x3xi32>
  %sum = tosa.add %a, %b : (tensor<2x3xi32>, tensor<1x3xi32>) -> tensor<2x3xi32>
  %y = tosa.rescale %sum, %c1503238553_i32, %c50_i8, %c0_i32, %c0_i8 scale32(true) rounding_mode<SINGLE_ROUND> per_channel(false) input_unsigned(false) output_unsigned(false) : (tensor<2x3xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<2x3xi8>
  return %y : tensor<2x3xi8>
}

// Beside 32-bit values there is nothing to fuse.
// CHECK-LABEL: func.func @constant_beside_sums
// CHECK: dense<{{\[\[}}3, -9, 14]]> : tensor<1x3xi32>
// -NOT: tosa.rescale
// CHECK: return
func.func @constant_beside_sums(%x: tensor<2x3xi32>) -> tensor<2x3xi32> {
  %c = tosa.const values(dense<[[3, -9, 14]]> : tensor<1x3xi8>) : () -> tensor<1x3xi8>
  %half = tosa.const values(dense<1073741824> : tensor<1xi32>) : () -> tensor<1xi32>
  %c30_i8 = tosa.const values(dense<30> : tensor<1xi8>) : () -> tensor<1xi8>
  %c0_i8 = tosa.const values(dense<0> : tensor<1xi8>) : () -> tensor<1xi8>
  %c0_i32 = tosa.const values(dense<0> : tensor<1xi32>) : () -> tensor<1xi32>
  %b = tosa.rescale %c, %half, %c30_i8, %c0_i8, %c0_i32 scale32(true) rounding_mode<SINGLE_ROUND> per_channel(false) input_unsigned(false) output_unsigned(false) : (tensor<1x3xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi32>) -> tensor<1x3xi32>
  %sum = tosa.add %x, %b : (tensor<2x3xi32>, tensor<1x3xi32>) -> tensor<2x3xi32>
  return %sum : tensor<2x3xi32>
}

// Each operand keeps a rescale of its own, and each narrowing rescale a product.
// CHECK-LABEL: func.func @equal_rescales
// CHECK: tosa.rescale %arg0
// CHECK: tosa.mul
// CHECK: tosa.rescale %arg0
// CHECK: tosa.mul
func.func @equal_rescales(%x: tensor<4xi8>, %y: tensor<4xi8>) -> (tensor<4xi8>, tensor<4xi8>) {
  %half = tosa.const values(dense<1073741824> : tensor<1xi32>) : () -> tensor<1xi32>
  %c30_i8 = tosa.const values(dense<30> : tensor<1xi8>) : () -> tensor<1xi8>
  %c0_i8 = tosa.const values(dense<0> : tensor<1xi8>) : () -> tensor<1xi8>
  %c0_i32 = tosa.const values(dense<0> : tensor<1xi32>) : () -> tensor<1xi32>
  %c37_i8 = tosa.const values(dense<37> : tensor<1xi8>) : () -> tensor<1xi8>
  %c38_i8 = tosa.const values(dense<38> : tensor<1xi8>) : () -> tensor<1xi8>
  %a = tosa.rescale %x, %half, %c30_i8, %c0_i8, %c0_i32 scale32(true) rounding_mode<SINGLE_ROUND> per_channel(false) input_unsigned(false) output_unsigned(false) : (tensor<4xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi32>) -> tensor<4xi32>
  %b = tosa.rescale %y, %half, %c30_i8, %c0_i8, %c0_i32 scale32(true) rounding_mode<SINGLE_ROUND> per_channel(false) input_unsigned(false) output_unsigned(false) : (tensor<4xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi32>) -> tensor<4xi32>
  %p = tosa.mul %a, %b, %c0_i8 : (tensor<4xi32>, tensor<4xi32>, tensor<1xi8>) -> tensor<4xi32>
  %r = tosa.rescale %p, %half, %c37_i8, %c0_i32, %c0_i8 scale32(true) rounding_mode<SINGLE_ROUND> per_channel(false) input_unsigned(false) output_unsigned(false) : (tensor<4xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<4xi8>
  %s = tosa.rescale %p, %half, %c38_i8, %c0_i32, %c0_i8 scale32(true) rounding_mode<SINGLE_ROUND> per_channel(false) input_unsigned(false) output_unsigned(false) : (tensor<4xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<4xi8>
  return %r, %s : tensor<4xi8>, tensor<4xi8>
}

// The two rescales of %x round differently from one, but no pair of inputs shows that in the result.
// CHECK-LABEL: func.func @tflite_sum
// CHECK: [[A:%[0-9]+]] = tosa.rescale %arg0
// -NEXT: [[B:%[0-9]+]] = tosa.rescale %arg1
// -NEXT: tosa.add [[A]], [[B]]
// -NEXT: tosa.rescale
// -NEXT: return
func.func @tflite_sum(%x: tensor<4xi8>, %y: tensor<4xi8>) -> tensor<4xi8> {
  %half = tosa.const values(dense<1073741824> : tensor<1xi32>) : () -> tensor<1xi32>
  %c10_i8 = tosa.const values(dense<10> : tensor<1xi8>) : () -> tensor<1xi8>
  %cm128_i8 = tosa.const values(dense<-128> : tensor<1xi8>) : () -> tensor<1xi8>
  %c0_i32 = tosa.const values(dense<0> : tensor<1xi32>) : () -> tensor<1xi32>
  %c1700000001_i32 = tosa.const values(dense<1700000001> : tensor<1xi32>) : () -> tensor<1xi32>
  %c33_i8 = tosa.const values(dense<33> : tensor<1xi8>) : () -> tensor<1xi8>
  %c11_i8 = tosa.const values(dense<11> : tensor<1xi8>) : () -> tensor<1xi8>
  %c4_i8 = tosa.const values(dense<4> : tensor<1xi8>) : () -> tensor<1xi8>
  %c1100000003_i32 = tosa.const values(dense<1100000003> : tensor<1xi32>) : () -> tensor<1xi32>
  %c48_i8 = tosa.const values(dense<48> : tensor<1xi8>) : () -> tensor<1xi8>
  %up = tosa.rescale %x, %half, %c10_i8, %cm128_i8, %c0_i32 scale32(true) rounding_mode<DOUBLE_ROUND> per_channel(false) input_unsigned(false) output_unsigned(false) : (tensor<4xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi32>) -> tensor<4xi32>
  %a = tosa.rescale %up, %c1700000001_i32, %c33_i8, %c0_i32, %c0_i32 scale32(true) rounding_mode<DOUBLE_ROUND> per_channel(false) input_unsigned(false) output_unsigned(false) : (tensor<4xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xi32>
  %b = tosa.rescale %y, %half, %c11_i8, %c4_i8, %c0_i32 scale32(true) rounding_mode<DOUBLE_ROUND> per_channel(false) input_unsigned(false) output_unsigned(false) : (tensor<4xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi32>) -> tensor<4xi32>
  %sum = tosa.add %a, %b : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  %r = tosa.rescale %sum, %c1100000003_i32, %c48_i8, %c0_i32, %cm128_i8 scale32(true) rounding_mode<DOUBLE_ROUND> per_channel(false) input_unsigned(false) output_unsigned(false) : (tensor<4xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<4xi8>
  return %r : tensor<4xi8>
}

// Halving twice rounds 1 up to 1, where a quarter gives 0.
// CHECK-LABEL: func.func @rounded_twice
// CHECK: tosa.rescale
// -NEXT: tosa.rescale
func.func @rounded_twice(%x: tensor<4xi16>) -> tensor<4xi16> {
  %half = tosa.const values(dense<1073741824> : tensor<1xi32>) : () -> tensor<1xi32>
  %c31_i8 = tosa.const values(dense<31> : tensor<1xi8>) : () -> tensor<1xi8>
  %c0_i16 = tosa.const values(dense<0> : tensor<1xi16>) : () -> tensor<1xi16>
  %c0_i32 = tosa.const values(dense<0> : tensor<1xi32>) : () -> tensor<1xi32>
  %a = tosa.rescale %x, %half, %c31_i8, %c0_i16, %c0_i32 scale32(true) rounding_mode<SINGLE_ROUND> per_channel(false) input_unsigned(false) output_unsigned(false) : (tensor<4xi16>, tensor<1xi32>, tensor<1xi8>, tensor<1xi16>, tensor<1xi32>) -> tensor<4xi32>
  %b = tosa.rescale %a, %half, %c31_i8, %c0_i32, %c0_i16 scale32(true) rounding_mode<SINGLE_ROUND> per_channel(false) input_unsigned(false) output_unsigned(false) : (tensor<4xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi16>) -> tensor<4xi16>
  return %b : tensor<4xi16>
}

// The first rescale is exact, so the two are one.
// CHECK-LABEL: func.func @rounded_once
// CHECK: tosa.rescale %arg0{{.*}} -> tensor<4xi16>
// -NEXT: return
func.func @rounded_once(%x: tensor<4xi16>) -> tensor<4xi16> {
  %half = tosa.const values(dense<1073741824> : tensor<1xi32>) : () -> tensor<1xi32>
  %c26_i8 = tosa.const values(dense<26> : tensor<1xi8>) : () -> tensor<1xi8>
  %c0_i16 = tosa.const values(dense<0> : tensor<1xi16>) : () -> tensor<1xi16>
  %c0_i32 = tosa.const values(dense<0> : tensor<1xi32>) : () -> tensor<1xi32>
  %c1503238553_i32 = tosa.const values(dense<1503238553> : tensor<1xi32>) : () -> tensor<1xi32>
  %c35_i8 = tosa.const values(dense<35> : tensor<1xi8>) : () -> tensor<1xi8>
  %a = tosa.rescale %x, %half, %c26_i8, %c0_i16, %c0_i32 scale32(true) rounding_mode<SINGLE_ROUND> per_channel(false) input_unsigned(false) output_unsigned(false) : (tensor<4xi16>, tensor<1xi32>, tensor<1xi8>, tensor<1xi16>, tensor<1xi32>) -> tensor<4xi32>
  %b = tosa.rescale %a, %c1503238553_i32, %c35_i8, %c0_i32, %c0_i16 scale32(true) rounding_mode<SINGLE_ROUND> per_channel(false) input_unsigned(false) output_unsigned(false) : (tensor<4xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi16>) -> tensor<4xi16>
  return %b : tensor<4xi16>
}

// A product with a quantized 1 gives every input back.
// CHECK-LABEL: func.func @times_one
// -NEXT: return %arg0
func.func @times_one(%x: tensor<?x4xi8>) -> tensor<?x4xi8> {
  %one = tosa.const values(dense<127> : tensor<1x1xi8>) : () -> tensor<1x1xi8>
  %half = tosa.const values(dense<1073741824> : tensor<1xi32>) : () -> tensor<1xi32>
  %c30_i8 = tosa.const values(dense<30> : tensor<1xi8>) : () -> tensor<1xi8>
  %c5_i8 = tosa.const values(dense<5> : tensor<1xi8>) : () -> tensor<1xi8>
  %c0_i32 = tosa.const values(dense<0> : tensor<1xi32>) : () -> tensor<1xi32>
  %cm128_i8 = tosa.const values(dense<-128> : tensor<1xi8>) : () -> tensor<1xi8>
  %c0_i8 = tosa.const values(dense<0> : tensor<1xi8>) : () -> tensor<1xi8>
  %c1077952576_i32 = tosa.const values(dense<1077952576> : tensor<1xi32>) : () -> tensor<1xi32>
  %c38_i8 = tosa.const values(dense<38> : tensor<1xi8>) : () -> tensor<1xi8>
  %a = tosa.rescale %x, %half, %c30_i8, %c5_i8, %c0_i32 scale32(true) rounding_mode<SINGLE_ROUND> per_channel(false) input_unsigned(false) output_unsigned(false) : (tensor<?x4xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi32>) -> tensor<?x4xi32>
  %b = tosa.rescale %one, %half, %c30_i8, %cm128_i8, %c0_i32 scale32(true) rounding_mode<SINGLE_ROUND> per_channel(false) input_unsigned(false) output_unsigned(false) : (tensor<1x1xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi32>) -> tensor<1x1xi32>
  %p = tosa.mul %a, %b, %c0_i8 : (tensor<?x4xi32>, tensor<1x1xi32>, tensor<1xi8>) -> tensor<?x4xi32>
  %y = tosa.rescale %p, %c1077952576_i32, %c38_i8, %c0_i32, %c5_i8 scale32(true) rounding_mode<SINGLE_ROUND> per_channel(false) input_unsigned(false) output_unsigned(false) : (tensor<?x4xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<?x4xi8>
  return %y : tensor<?x4xi8>
}

// The splat makes the result larger, so it is no function of one element.
// CHECK-LABEL: func.func @broadcast_by_splat
// CHECK: tosa.mul
func.func @broadcast_by_splat(%x: tensor<1x4xi8>) -> tensor<3x4xi8> {
  %one = tosa.const values(dense<1> : tensor<3x4xi8>) : () -> tensor<3x4xi8>
  %half = tosa.const values(dense<1073741824> : tensor<1xi32>) : () -> tensor<1xi32>
  %c30_i8 = tosa.const values(dense<30> : tensor<1xi8>) : () -> tensor<1xi8>
  %c0_i8 = tosa.const values(dense<0> : tensor<1xi8>) : () -> tensor<1xi8>
  %c0_i32 = tosa.const values(dense<0> : tensor<1xi32>) : () -> tensor<1xi32>
  %c29_i8 = tosa.const values(dense<29> : tensor<1xi8>) : () -> tensor<1xi8>
  %c31_i8 = tosa.const values(dense<31> : tensor<1xi8>) : () -> tensor<1xi8>
  %a = tosa.rescale %x, %half, %c30_i8, %c0_i8, %c0_i32 scale32(true) rounding_mode<SINGLE_ROUND> per_channel(false) input_unsigned(false) output_unsigned(false) : (tensor<1x4xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi32>) -> tensor<1x4xi32>
  %b = tosa.rescale %one, %half, %c29_i8, %c0_i8, %c0_i32 scale32(true) rounding_mode<SINGLE_ROUND> per_channel(false) input_unsigned(false) output_unsigned(false) : (tensor<3x4xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi32>) -> tensor<3x4xi32>
  %p = tosa.mul %a, %b, %c0_i8 : (tensor<1x4xi32>, tensor<3x4xi32>, tensor<1xi8>) -> tensor<3x4xi32>
  %y = tosa.rescale %p, %half, %c31_i8, %c0_i32, %c0_i8 scale32(true) rounding_mode<SINGLE_ROUND> per_channel(false) input_unsigned(false) output_unsigned(false) : (tensor<3x4xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<3x4xi8>
  return %y : tensor<3x4xi8>
}

// The entries run from 2 * -3 to 2 * 5.
// CHECK-LABEL: func.func @clamp_and_rescale
// CHECK: dense<"0xFAFA{{(FA)*}}FCFE00020406080A{{(0A)*}}"> : tensor<256xi8>
// -NEXT: tosa.table %arg0
// -NEXT: return
func.func @clamp_and_rescale(%x: tensor<4xi8>) -> tensor<4xi8> {
  %half = tosa.const values(dense<1073741824> : tensor<1xi32>) : () -> tensor<1xi32>
  %c29_i8 = tosa.const values(dense<29> : tensor<1xi8>) : () -> tensor<1xi8>
  %c0_i8 = tosa.const values(dense<0> : tensor<1xi8>) : () -> tensor<1xi8>
  %a = tosa.clamp %x min_val(-3 : i8) max_val(5 : i8) : (tensor<4xi8>) -> tensor<4xi8>
  %y = tosa.rescale %a, %half, %c29_i8, %c0_i8, %c0_i8 scale32(true) rounding_mode<SINGLE_ROUND> per_channel(false) input_unsigned(false) output_unsigned(false) : (tensor<4xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<4xi8>
  return %y : tensor<4xi8>
}

// This rescale tells the back end that the argument is unsigned.
// CHECK-LABEL: func.func @unsigned_argument
// CHECK: tosa.rescale %arg0{{.*}}input_unsigned(true)
func.func @unsigned_argument(%x: tensor<4xi8>) -> tensor<4xi8> {
  %half = tosa.const values(dense<1073741824> : tensor<1xi32>) : () -> tensor<1xi32>
  %c30_i8 = tosa.const values(dense<30> : tensor<1xi8>) : () -> tensor<1xi8>
  %cm128_i8 = tosa.const values(dense<-128> : tensor<1xi8>) : () -> tensor<1xi8>
  %c0_i8 = tosa.const values(dense<0> : tensor<1xi8>) : () -> tensor<1xi8>
  %a = tosa.rescale %x, %half, %c30_i8, %cm128_i8, %c0_i8 scale32(true) rounding_mode<SINGLE_ROUND> per_channel(false) input_unsigned(true) output_unsigned(false) : (tensor<4xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<4xi8>
  %y = tosa.clamp %a min_val(-3 : i8) max_val(5 : i8) : (tensor<4xi8>) -> tensor<4xi8>
  return %y : tensor<4xi8>
}

// The specification does not fix the values of this rounding mode.
// CHECK-LABEL: func.func @inexact
// CHECK: tosa.rescale
// -NEXT: tosa.rescale
func.func @inexact(%x: tensor<4xi8>) -> tensor<4xi8> {
  %half = tosa.const values(dense<1073741824> : tensor<1xi32>) : () -> tensor<1xi32>
  %c26_i8 = tosa.const values(dense<26> : tensor<1xi8>) : () -> tensor<1xi8>
  %c0_i8 = tosa.const values(dense<0> : tensor<1xi8>) : () -> tensor<1xi8>
  %c0_i32 = tosa.const values(dense<0> : tensor<1xi32>) : () -> tensor<1xi32>
  %c34_i8 = tosa.const values(dense<34> : tensor<1xi8>) : () -> tensor<1xi8>
  %a = tosa.rescale %x, %half, %c26_i8, %c0_i8, %c0_i32 scale32(true) rounding_mode<SINGLE_ROUND> per_channel(false) input_unsigned(false) output_unsigned(false) : (tensor<4xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi32>) -> tensor<4xi32>
  %y = tosa.rescale %a, %half, %c34_i8, %c0_i32, %c0_i8 scale32(true) rounding_mode<INEXACT_ROUND> per_channel(false) input_unsigned(false) output_unsigned(false) : (tensor<4xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<4xi8>
  return %y : tensor<4xi8>
}

// A shift of 4 allows only inputs from -8 to 7, so not all cases have a value to keep.
// CHECK-LABEL: func.func @broken_require
// CHECK: tosa.rescale
// -NEXT: tosa.rescale
func.func @broken_require(%x: tensor<4xi8>) -> tensor<4xi8> {
  %c16_i32 = tosa.const values(dense<16> : tensor<1xi32>) : () -> tensor<1xi32>
  %c4_i8 = tosa.const values(dense<4> : tensor<1xi8>) : () -> tensor<1xi8>
  %c0_i8 = tosa.const values(dense<0> : tensor<1xi8>) : () -> tensor<1xi8>
  %c0_i32 = tosa.const values(dense<0> : tensor<1xi32>) : () -> tensor<1xi32>
  %half = tosa.const values(dense<1073741824> : tensor<1xi32>) : () -> tensor<1xi32>
  %c30_i8 = tosa.const values(dense<30> : tensor<1xi8>) : () -> tensor<1xi8>
  %a = tosa.rescale %x, %c16_i32, %c4_i8, %c0_i8, %c0_i32 scale32(true) rounding_mode<SINGLE_ROUND> per_channel(false) input_unsigned(false) output_unsigned(false) : (tensor<4xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi32>) -> tensor<4xi32>
  %y = tosa.rescale %a, %half, %c30_i8, %c0_i32, %c0_i8 scale32(true) rounding_mode<SINGLE_ROUND> per_channel(false) input_unsigned(false) output_unsigned(false) : (tensor<4xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<4xi8>
  return %y : tensor<4xi8>
}

// The bound 0 becomes the zero point.
// CHECK-LABEL: func.func @relu_of_sums
// CHECK: tosa.rescale %arg0
// -NEXT: tosa.clamp {{.*}} min_val(-20 : i8) max_val(127 : i8)
// -NEXT: return
func.func @relu_of_sums(%x: tensor<4xi32>) -> tensor<4xi8> {
  %c0_i32 = tosa.const values(dense<0> : tensor<1xi32>) : () -> tensor<1xi32>
  %half = tosa.const values(dense<1073741824> : tensor<1xi32>) : () -> tensor<1xi32>
  %c38_i8 = tosa.const values(dense<38> : tensor<1xi8>) : () -> tensor<1xi8>
  %cm20_i8 = tosa.const values(dense<-20> : tensor<1xi8>) : () -> tensor<1xi8>
  %a = tosa.maximum %x, %c0_i32 : (tensor<4xi32>, tensor<1xi32>) -> tensor<4xi32>
  %y = tosa.rescale %a, %half, %c38_i8, %c0_i32, %cm20_i8 scale32(true) rounding_mode<SINGLE_ROUND> per_channel(false) input_unsigned(false) output_unsigned(false) : (tensor<4xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<4xi8>
  return %y : tensor<4xi8>
}

// No transpose is left, neither outside the sum nor inside it.
// CHECK-LABEL: func.func @transposes_cancel
// -NOT: tosa.transpose
// CHECK: return
func.func @transposes_cancel(%x: tensor<2x3xi8>, %y: tensor<2x3xi8>) -> tensor<2x3xi8> {
  %half = tosa.const values(dense<1073741824> : tensor<1xi32>) : () -> tensor<1xi32>
  %c11_i8 = tosa.const values(dense<11> : tensor<1xi8>) : () -> tensor<1xi8>
  %c0_i8 = tosa.const values(dense<0> : tensor<1xi8>) : () -> tensor<1xi8>
  %c0_i32 = tosa.const values(dense<0> : tensor<1xi32>) : () -> tensor<1xi32>
  %c12_i8 = tosa.const values(dense<12> : tensor<1xi8>) : () -> tensor<1xi8>
  %c50_i8 = tosa.const values(dense<50> : tensor<1xi8>) : () -> tensor<1xi8>
  %tx = tosa.transpose %x perms([1, 0]) : (tensor<2x3xi8>) -> tensor<3x2xi8>
  %a = tosa.rescale %tx, %half, %c11_i8, %c0_i8, %c0_i32 scale32(true) rounding_mode<SINGLE_ROUND> per_channel(false) input_unsigned(false) output_unsigned(false) : (tensor<3x2xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi32>) -> tensor<3x2xi32>
  %wide = tosa.rescale %y, %half, %c12_i8, %c0_i8, %c0_i32 scale32(true) rounding_mode<SINGLE_ROUND> per_channel(false) input_unsigned(false) output_unsigned(false) : (tensor<2x3xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi32>) -> tensor<2x3xi32>
  %b = tosa.transpose %wide perms([1, 0]) : (tensor<2x3xi32>) -> tensor<3x2xi32>
  %sum = tosa.add %a, %b : (tensor<3x2xi32>, tensor<3x2xi32>) -> tensor<3x2xi32>
  %r = tosa.rescale %sum, %half, %c50_i8, %c0_i32, %c0_i8 scale32(true) rounding_mode<SINGLE_ROUND> per_channel(false) input_unsigned(false) output_unsigned(false) : (tensor<3x2xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<3x2xi8>
  %back = tosa.transpose %r perms([1, 0]) : (tensor<3x2xi8>) -> tensor<2x3xi8>
  return %back : tensor<2x3xi8>
}

// As in TFLite's softmax. Ethos-U55 has no 32-bit maximum.
// CHECK-LABEL: func.func @wide_maximum
// CHECK: tosa.reduce_max %arg0 {{.*}} -> tensor<1x1xi8>
func.func @wide_maximum(%x: tensor<1x10xi8>) -> tensor<1x10xi16> {
  %half = tosa.const values(dense<1073741824> : tensor<1xi32>) : () -> tensor<1xi32>
  %c30_i8 = tosa.const values(dense<30> : tensor<1xi8>) : () -> tensor<1xi8>
  %c24_i8 = tosa.const values(dense<24> : tensor<1xi8>) : () -> tensor<1xi8>
  %c0_i32 = tosa.const values(dense<0> : tensor<1xi32>) : () -> tensor<1xi32>
  %c23_i8 = tosa.const values(dense<23> : tensor<1xi8>) : () -> tensor<1xi8>
  %c0_i16 = tosa.const values(dense<0> : tensor<1xi16>) : () -> tensor<1xi16>
  %a = tosa.rescale %x, %half, %c30_i8, %c24_i8, %c0_i32 scale32(true) rounding_mode<SINGLE_ROUND> per_channel(false) input_unsigned(false) output_unsigned(false) : (tensor<1x10xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi32>) -> tensor<1x10xi32>
  %most = tosa.reduce_max %a axis(1) : (tensor<1x10xi32>) -> tensor<1x1xi32>
  %d = tosa.sub %a, %most : (tensor<1x10xi32>, tensor<1x1xi32>) -> tensor<1x10xi32>
  %y = tosa.rescale %d, %half, %c23_i8, %c0_i32, %c0_i16 scale32(true) rounding_mode<SINGLE_ROUND> per_channel(false) input_unsigned(false) output_unsigned(false) : (tensor<1x10xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi16>) -> tensor<1x10xi16>
  return %y : tensor<1x10xi16>
}

// Canonicalization makes both reshapes start from %x, and an NPU would copy it for each.
// CHECK-LABEL: func.func @two_reshapes
// CHECK: [[FIRST:%[0-9]+]] = tosa.reshape %arg0
// CHECK-NEXT: tosa.reshape [[FIRST]]
func.func @two_reshapes(%x: tensor<6xi8>) -> (tensor<2x3xi8>, tensor<3x2xi8>) {
  %rows = tosa.const_shape values(dense<[2, 3]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %columns = tosa.const_shape values(dense<[3, 2]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %a = tosa.reshape %x, %rows : (tensor<6xi8>, !tosa.shape<2>) -> tensor<2x3xi8>
  %b = tosa.reshape %a, %columns : (tensor<2x3xi8>, !tosa.shape<2>) -> tensor<3x2xi8>
  return %a, %b : tensor<2x3xi8>, tensor<3x2xi8>
}

// One transpose of %x would do for both, but it is larger than the two together.
// CHECK-LABEL: func.func @small_transposes
// CHECK-NOT: tosa.transpose %arg0
// CHECK: return
func.func @small_transposes(%x: tensor<2x3x7xi8>) -> (tensor<3x2x1xi8>, tensor<3x2x1xi8>) {
  %most = tosa.reduce_max %x axis(2) : (tensor<2x3x7xi8>) -> tensor<2x3x1xi8>
  %least = tosa.reduce_min %x axis(2) : (tensor<2x3x7xi8>) -> tensor<2x3x1xi8>
  %a = tosa.transpose %most perms([1, 0, 2]) : (tensor<2x3x1xi8>) -> tensor<3x2x1xi8>
  %b = tosa.transpose %least perms([1, 0, 2]) : (tensor<2x3x1xi8>) -> tensor<3x2x1xi8>
  return %a, %b : tensor<3x2x1xi8>, tensor<3x2x1xi8>
}

// Equal reshapes are one, and not a chain.
// CHECK-LABEL: func.func @equal_reshapes
// CHECK: [[ROWS:%[0-9]+]] = tosa.reshape %arg0
// CHECK-NEXT: return [[ROWS]], [[ROWS]]
func.func @equal_reshapes(%x: tensor<6xi8>) -> (tensor<2x3xi8>, tensor<2x3xi8>) {
  %rows = tosa.const_shape values(dense<[2, 3]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %open = tosa.const_shape values(dense<[2, -1]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %a = tosa.reshape %x, %rows : (tensor<6xi8>, !tosa.shape<2>) -> tensor<2x3xi8>
  %b = tosa.reshape %x, %open : (tensor<6xi8>, !tosa.shape<2>) -> tensor<2x3xi8>
  return %a, %b : tensor<2x3xi8>, tensor<2x3xi8>
}

// Canonicalization lists all operands in each concat, and an NPU would copy them each time.
// CHECK-LABEL: func.func @growing_concats
// CHECK: [[TWO:%[0-9]+]] = tosa.concat %arg0, %arg1 axis(0)
// CHECK-NEXT: [[THREE:%[0-9]+]] = tosa.concat %arg2, [[TWO]] axis(0)
// CHECK-NEXT: tosa.concat [[THREE]], %arg0 axis(0)
// CHECK-NEXT: tosa.concat %arg0, %arg1, %arg2 axis(1)
func.func @growing_concats(%a: tensor<1x1xi8>, %b: tensor<1x1xi8>, %c: tensor<1x1xi8>) -> (tensor<2x1xi8>, tensor<3x1xi8>, tensor<4x1xi8>, tensor<1x3xi8>) {
  %two = tosa.concat %a, %b axis(0) : (tensor<1x1xi8>, tensor<1x1xi8>) -> tensor<2x1xi8>
  %three = tosa.concat %c, %a, %b axis(0) : (tensor<1x1xi8>, tensor<1x1xi8>, tensor<1x1xi8>) -> tensor<3x1xi8>
  %four = tosa.concat %three, %a axis(0) : (tensor<3x1xi8>, tensor<1x1xi8>) -> tensor<4x1xi8>
  %across = tosa.concat %a, %b, %c axis(1) : (tensor<1x1xi8>, tensor<1x1xi8>, tensor<1x1xi8>) -> tensor<1x3xi8>
  return %two, %three, %four, %across : tensor<2x1xi8>, tensor<3x1xi8>, tensor<4x1xi8>, tensor<1x3xi8>
}

// Without the transpose, the maximum would be along the last axis.
// CHECK-LABEL: func.func @maximum_of_planes
// CHECK: tosa.transpose %arg0 perms([2, 0, 1])
// CHECK-NEXT: tosa.reduce_max {{.*}} axis(0)
func.func @maximum_of_planes(%x: tensor<8x9x16xi8>) -> tensor<1x8x9xi8> {
  %planes = tosa.transpose %x perms([2, 0, 1]) : (tensor<8x9x16xi8>) -> tensor<16x8x9xi8>
  %most = tosa.reduce_max %planes axis(0) : (tensor<16x8x9xi8>) -> tensor<1x8x9xi8>
  return %most : tensor<1x8x9xi8>
}
