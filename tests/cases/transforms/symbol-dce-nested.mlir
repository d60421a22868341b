// FLAGS: --pass-pipeline=builtin.module(builtin.module(symbol-dce))
// FLAGS: --pass-pipeline=builtin.module(func.func(symbol-dce))
module @visible {
  func.func nested @may_be_used_outside()
  func.func private @unused()
}
module @hidden attributes {sym_visibility = "private"} {
  func.func nested @unused()
}
func.func private @outside()
