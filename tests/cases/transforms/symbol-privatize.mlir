// FLAGS: --symbol-privatize=exclude=main,library
// FLAGS: --symbol-privatize=exclude=main --symbol-dce
func.func @main() {
  return
}
func.func @helper() {
  return
}
module @library {
  func.func @inner() {
    return
  }
}
