// FLAGS(KEEP): --symbol-privatize=exclude=main,library
// FLAGS(DCE): --symbol-privatize=exclude=main --symbol-dce
// Only the top-level symbols that are not excluded become private, and so can be removed.
// CHECK: func.func @main()
// DCE-NOT: @
func.func @main() {
  return
}
// KEEP: func.func private @helper()
func.func @helper() {
  return
}
// KEEP: module @library {
// KEEP-NEXT: func.func @inner()
module @library {
  func.func @inner() {
    return
  }
}
