// FLAGS: --tosa-attach-target=profiles=pro_int --tosa-validate
module @has_floats attributes {tosa.target_env = #tosa.target_env<specification_version = "1.0", level = "8k", profiles = [pro_fp], extensions = []>} {
  %0 = tosa.const values(dense<1.0> : tensor<f32>) : () -> tensor<f32>
}
module @inherits {
  %0 = tosa.const values(dense<2.0> : tensor<f32>) : () -> tensor<f32>
}
