// FLAGS: --canonicalize

// CHECK-LABEL: @exponential
// CHECK-NEXT: arith.constant 2.71828175
// CHECK-NEXT: return
func.func @exponential() -> f32 {
  %c0 = arith.constant 1.0 : f32
  %r = math.exp %c0 : f32
  return %r : f32
}

// CHECK-LABEL: @elements
// CHECK-NEXT: arith.constant dense<[2.000000e+00, 3.000000e+00]>
// CHECK-NEXT: return
func.func @elements() -> tensor<2xf64> {
  %c0 = arith.constant dense<[4.0, 9.0]> : tensor<2xf64>
  %r = math.sqrt %c0 : tensor<2xf64>
  return %r : tensor<2xf64>
}

// CHECK-LABEL: @outside_the_domain
// CHECK-NEXT: arith.constant
// CHECK-NEXT: math.log
func.func @outside_the_domain() -> f32 {
  %c0 = arith.constant -1.0 : f32
  %r = math.log %c0 : f32
  return %r : f32
}

// CHECK-LABEL: @narrow_approximation
// CHECK-NEXT: arith.constant
// CHECK-NEXT: math.exp
func.func @narrow_approximation() -> f16 {
  %c0 = arith.constant 1.0 : f16
  %r = math.exp %c0 : f16
  return %r : f16
}

// CHECK-LABEL: @ties_away
// CHECK-NEXT: arith.constant dense<[3.000000e+00, -1.000000e+00, -0.000000e+00]>
// CHECK-NEXT: return
func.func @ties_away() -> vector<3xf16> {
  %c0 = arith.constant dense<[2.5, -0.5, -0.25]> : vector<3xf16>
  %r = math.round %c0 : vector<3xf16>
  return %r : vector<3xf16>
}

// CHECK-LABEL: @ties_to_even
// CHECK-NEXT: arith.constant dense<[2.000000e+00, -0.000000e+00, 1.000000e+30]>
// CHECK-NEXT: return
func.func @ties_to_even() -> vector<3xf32> {
  %c0 = arith.constant dense<[2.5, -0.5, 1.0e30]> : vector<3xf32>
  %r = math.roundeven %c0 : vector<3xf32>
  return %r : vector<3xf32>
}

// CHECK-LABEL: @rounded_once
// CHECK-NEXT: arith.constant -1.42108547E-14
// CHECK-NEXT: return
func.func @rounded_once() -> f32 {
  %c0 = arith.constant 0x3F800001 : f32
  %c1 = arith.constant 0x3F7FFFFE : f32
  %c2 = arith.constant -1.0 : f32
  %r = math.fma %c0, %c1, %c2 : f32
  return %r : f32
}

// CHECK-LABEL: @rounded_up
// CHECK-NEXT: arith.constant 1.0000000000000002
// CHECK-NEXT: return
func.func @rounded_up() -> f64 {
  %c0 = arith.constant 1.0 : f64
  %c1 = arith.constant 1.0 : f64
  %c2 = arith.constant 1.0e-40 : f64
  %r = math.fma %c0, %c1, %c2 upward : f64
  return %r : f64
}

// CHECK-LABEL: @sign
// CHECK-NEXT: arith.constant -2.000000e+00
// CHECK-NEXT: return
func.func @sign() -> f128 {
  %c0 = arith.constant 2.0 : f128
  %c1 = arith.constant -0.0 : f128
  %r = math.copysign %c0, %c1 : f128
  return %r : f128
}

// CHECK-LABEL: @subnormal
// CHECK-NEXT: arith.constant false
// CHECK-NEXT: return
func.func @subnormal() -> i1 {
  %c0 = arith.constant 1.0e-40 : f32
  %r = math.isnormal %c0 : f32
  return %r : i1
}

// CHECK-LABEL: @smallest_magnitude
// CHECK-NEXT: arith.constant -128
// CHECK-NEXT: return
func.func @smallest_magnitude() -> i8 {
  %c0 = arith.constant -128 : i8
  %r = math.absi %c0 : i8
  return %r : i8
}

// CHECK-LABEL: @leading_zeros
// CHECK-NEXT: arith.constant dense<[8, 7, 0]>
// CHECK-NEXT: return
func.func @leading_zeros() -> tensor<3xi8> {
  %c0 = arith.constant dense<[0, 1, -1]> : tensor<3xi8>
  %r = math.ctlz %c0 : tensor<3xi8>
  return %r : tensor<3xi8>
}

// CHECK-LABEL: @set_bits
// CHECK-NEXT: arith.constant 128
// CHECK-NEXT: return
func.func @set_bits() -> i129 {
  %c0 = arith.constant -2 : i129
  %r = math.ctpop %c0 : i129
  return %r : i129
}

// CHECK-LABEL: @powers
// CHECK-NEXT: arith.constant dense<[-13, -1, 0, 1]>
// CHECK-NEXT: return
func.func @powers() -> tensor<4xi8> {
  %c0 = arith.constant dense<[3, -1, 2, 0]> : tensor<4xi8>
  %c1 = arith.constant dense<[5, -3, -1, 0]> : tensor<4xi8>
  %r = math.ipowi %c0, %c1 : tensor<4xi8>
  return %r : tensor<4xi8>
}

// CHECK-LABEL: @odd_exponent
// CHECK-NEXT: arith.constant -1.000000e+00
// CHECK-NEXT: return
func.func @odd_exponent() -> f64 {
  %x = arith.constant -1.0 : f64
  %n = arith.constant 9007199254740993 : i64
  %r = math.fpowi %x, %n : f64, i64
  return %r : f64
}
