// FLAGS(NARROW): --split-input-file --tosa-attach-target=profiles=pro_int,pro_fp --tosa-legalize
// FLAGS(INT64): --split-input-file --tosa-attach-target='specification_version=1.1.draft profiles=pro_int,pro_fp extensions=int64' --tosa-legalize
// i64 is narrowed only for a target that lacks it. No target has f64.
// NARROW: @f(%arg0: tensor<1x2xi32>, %arg1: tensor<2xf32>) -> (tensor<1x2x1xi32>, tensor<2xf32>)
// INT64: @f(%arg0: tensor<1x2xi64>, %arg1: tensor<2xf32>) -> (tensor<1x2x1xi64>, tensor<2xf32>)
func.func @f(%ids: tensor<1x2xi64>, %x: tensor<2xf32>) -> (tensor<1x2x1xi64>, tensor<2xf32>) {
  %table = arith.constant dense<[[[7], [8], [9]]]> : tensor<1x3x1xi64>
  %within = tosa.clamp %ids min_val(0 : i64) max_val(2 : i64) : (tensor<1x2xi64>) -> tensor<1x2xi64>
  %rows = tosa.cast %within : (tensor<1x2xi64>) -> tensor<1x2xi32>
  %found = tosa.gather %table, %rows : (tensor<1x3x1xi64>, tensor<1x2xi32>) -> tensor<1x2x1xi64>
  %tenth = tosa.const values(dense<0.1> : tensor<1xf64>) : () -> tensor<1xf64>
  %wide = tosa.cast %x : (tensor<2xf32>) -> tensor<2xf64>
  // CHECK-NOT: f64
  // CHECK: tosa.add %arg1, {{.*}} -> tensor<2xf32>
  %sum = tosa.add %wide, %tenth : (tensor<2xf64>, tensor<1xf64>) -> tensor<2xf64>
  %y = tosa.cast %sum : (tensor<2xf64>) -> tensor<2xf32>
  return %found, %y : tensor<1x2x1xi64>, tensor<2xf32>
}
// -----
// INT64: dense<[1, 2147483648]> : tensor<2xi64>
// NARROW: error: {{.*}} element 1 is outside the range of i32
func.func @too_large() -> tensor<2xi64> {
  %0 = tosa.const values(dense<[1, 2147483648]> : tensor<2xi64>) : () -> tensor<2xi64>
  return %0 : tensor<2xi64>
}
