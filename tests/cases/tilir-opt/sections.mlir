// FLAGS: --split-input-file
// FLAGS: --split-input-file --output-split-marker= --mlir-diagnostic-verbosity-level=errors --mlir-disable-diagnostic-notes
// FLAGS: --split-input-file --no-implicit-module --mlir-diagnostic-verbosity-level=errors
func.func private @f()
// -----
func.func private @twice()
// ----
func.func private @twice()
// ------- The rest of a marker's line is a comment.
func.func private @f(i32)
