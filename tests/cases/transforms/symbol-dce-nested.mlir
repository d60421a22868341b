// FLAGS(MODULES): --pass-pipeline=builtin.module(builtin.module(symbol-dce))
// FLAGS(FUNCTIONS): --pass-pipeline=builtin.module(func.func(symbol-dce))
// A nested symbol may be used from outside, unless its module is private.
// MODULES: module @visible {
// MODULES-NEXT: @may_be_used_outside
// MODULES-NEXT: }
module @visible {
  func.func nested @may_be_used_outside()
  func.func private @unused()
}
// MODULES-NEXT: module @hidden
// MODULES-NOT: @unused
module @hidden attributes {sym_visibility = "private"} {
  func.func nested @unused()
}
// MODULES: func.func private @outside()
// FUNCTIONS: --- standard error
// FUNCTIONS-NEXT: error: 'func.func' op is no symbol table; run this pass on the module that holds it
// FUNCTIONS: --- failed
func.func private @outside()
