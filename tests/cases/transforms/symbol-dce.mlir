// FLAGS: --split-input-file --allow-unregistered-dialect --symbol-dce --verify-diagnostics
// Private symbols stay only if a public one reaches them. A cycle does not keep itself.
// CHECK-LABEL: module {
func.func private @unused()
func.func private @ping() {
  call @pong() : () -> ()
  return
}
func.func private @pong() {
  call @ping() : () -> ()
  return
}
// CHECK-NEXT: func.func private @called()
func.func private @called()
// CHECK-NEXT: func.func private @in_an_attribute()
func.func private @in_an_attribute()
// CHECK-NEXT: func.func private @reached() attributes {also = [{deep = @in_an_attribute}, @undefined]}
func.func private @reached() attributes {also = [{deep = @in_an_attribute}, @undefined]} {
  call @called() : () -> ()
  return
}
// CHECK: func.func @main()
func.func @main() {
  call @reached() : () -> ()
  return
}
// -----
// A path keeps each of its parts, and a name means the symbol of the nearest table.
func.func private @twin()
// CHECK-LABEL: module {
// CHECK-NEXT: module @kept
// CHECK-NEXT: func.func nested @named()
// CHECK-NEXT: func.func private @twin()
// CHECK-NEXT: func.func @main()
module @kept attributes {sym_visibility = "private"} {
  func.func nested @named()
  func.func nested @unnamed()
  func.func private @twin()
  func.func @main() {
    call @twin() : () -> ()
    return
  }
}
// CHECK-NOT: @dropped
module @dropped attributes {sym_visibility = "private"} {
  func.func @main() {
    return
  }
}
// CHECK: "other.user"() {path = @kept::@named}
"other.user"() {path = @kept::@named} : () -> ()
// -----
func.func private @f()
// expected-error @+1 {{'other.perhaps_a_table' op is unregistered and may be a symbol table, so the uses of symbols are unknown}}
"other.perhaps_a_table"() ({
  "other.user"() {symbol = @f} : () -> ()
}) : () -> ()
