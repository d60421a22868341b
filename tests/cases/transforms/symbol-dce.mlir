// FLAGS: --split-input-file --allow-unregistered-dialect --symbol-dce
func.func private @unused()
func.func private @ping() {
  call @pong() : () -> ()
  return
}
func.func private @pong() {
  call @ping() : () -> ()
  return
}
func.func private @called()
func.func private @in_an_attribute()
func.func private @reached() attributes {also = [{deep = @in_an_attribute}, @undefined]} {
  call @called() : () -> ()
  return
}
func.func @main() {
  call @reached() : () -> ()
  return
}
// -----
// A path keeps each of its parts, and a name means the symbol of the nearest table.
func.func private @twin()
module @kept attributes {sym_visibility = "private"} {
  func.func nested @named()
  func.func nested @unnamed()
  func.func private @twin()
  func.func @main() {
    call @twin() : () -> ()
    return
  }
}
module @dropped attributes {sym_visibility = "private"} {
  func.func @main() {
    return
  }
}
"other.user"() {path = @kept::@named} : () -> ()
// -----
func.func private @f()
"other.perhaps_a_table"() ({
  "other.user"() {symbol = @f} : () -> ()
}) : () -> ()
