// FLAGS(EXACT): --split-input-file --tosa-narrow-i64-to-i32 --tosa-narrow-f64-to-f32
// FLAGS(AGGRESSIVE): --split-input-file --tosa-narrow-i64-to-i32="aggressive-rewrite convert-function-boundaries" --tosa-narrow-f64-to-f32="aggressive-rewrite convert-function-boundaries"

// CHECK: tosa.variable @state = dense<7> : tensor<3xi32>
tosa.variable @state = dense<7> : tensor<3xi64>
func.func private @outside(tensor<3xi64>) -> tensor<3xi64>
// Ops that only move data are narrowed. Signatures change only on request, and other dialects never.
// EXACT: @moves(%arg0: tensor<2xi64>) -> tensor<3xi64>
// AGGRESSIVE: @moves(%arg0: tensor<2xi32>) -> tensor<3xi32>
// CHECK: tosa.concat {{.*}} -> tensor<3xi32>
// CHECK: arith.addi {{.*}} : tensor<3xi64>
// CHECK: ids_i32: "0x04000000FEFFFFFF"
func.func @moves(%x: tensor<2xi64>) -> tensor<3xi64> {
  %c = tosa.const values(dense_resource<ids> : tensor<1xi64>) : () -> tensor<1xi64>
  %0 = tosa.concat %x, %c axis(0) : (tensor<2xi64>, tensor<1xi64>) -> tensor<3xi64>
  %1 = call @outside(%0) : (tensor<3xi64>) -> tensor<3xi64>
  %2 = arith.addi %1, %0 : tensor<3xi64>
  tosa.variable_write @state, %2 : tensor<3xi64>
  return %2 : tensor<3xi64>
}
{-# dialect_resources: {builtin: {ids: "0x08000000FEFFFFFFFFFFFFFF"}} #-}

// -----

// EXACT: 'tosa.add' op may give other values on i32
// AGGRESSIVE: tosa.add {{.*}} -> tensor<2xi32>
func.func @arithmetic(%x: tensor<2xi64>) -> tensor<2xi64> {
  %0 = tosa.add %x, %x : (tensor<2xi64>, tensor<2xi64>) -> tensor<2xi64>
  return %0 : tensor<2xi64>
}

// -----

// EXACT: has a bound that i32 does not hold
// AGGRESSIVE: min_val(0 : i32) max_val(2147483647 : i32)
func.func @wide_bound(%x: tensor<2xi64>) -> tensor<2xi64> {
  %0 = tosa.clamp %x min_val(0 : i64) max_val(9223372036854775807 : i64) : (tensor<2xi64>) -> tensor<2xi64>
  return %0 : tensor<2xi64>
}

// -----

func.func @clamps_past_the_range(%x: tensor<2xi64>) -> tensor<2xi64> {
  %0 = tosa.clamp %x min_val(4294967296 : i64) max_val(4294967297 : i64) : (tensor<2xi64>) -> tensor<2xi64>
  return %0 : tensor<2xi64>
}

// -----

// EXACT: element 1 is not exact in f32
// AGGRESSIVE: dense<[0xFF800000, 1.000000e-01]> : tensor<2xf32>
func.func @inexact() -> tensor<2xf64> {
  %0 = tosa.const values(dense<[0xFFF0000000000000, 0.1]> : tensor<2xf64>) : () -> tensor<2xf64>
  return %0 : tensor<2xf64>
}

// -----

// No option narrows a value that is out of range.
// CHECK: element 1 is outside the range of i32
func.func @too_large() -> tensor<2xi64> {
  %0 = tosa.const values(dense<[1, 2147483648]> : tensor<2xi64>) : () -> tensor<2xi64>
  return %0 : tensor<2xi64>
}

// -----

// CHECK: element 0 is outside the range of f32
func.func @too_large() -> tensor<f64> {
  %0 = tosa.const values(dense<1.0e39> : tensor<f64>) : () -> tensor<f64>
  return %0 : tensor<f64>
}
