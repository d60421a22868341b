// FLAGS: --tosa-attach-target=profiles=pro_int --tosa-validate
// FLAGS: --tosa-attach-target=profiles=pro_int --tosa-validate --verify-diagnostics
module @has_floats attributes {tosa.target_env = #tosa.target_env<specification_version = "1.0", level = "8k", profiles = [pro_fp], extensions = []>} {
  %0 = tosa.const values(dense<1.0> : tensor<f32>) : () -> tensor<f32>
}
module @inherits {
  // expected-error @+1 {{'tosa.const' op needs profile pro_fp for f32, but the target lacks that}}
  %0 = tosa.const values(dense<2.0> : tensor<f32>) : () -> tensor<f32>
}
