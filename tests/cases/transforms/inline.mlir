// FLAGS: --split-input-file --allow-unregistered-dialect --inline=default-pipeline=
// A private function goes with its last call, and a public one stays.
func.func private @square(%x: i32) -> i32 {
  %0 = arith.muli %x, %x : i32
  return %0 : i32
}
func.func @fourth(%x: i32) -> i32 {
  %0 = call @square(%x) : (i32) -> i32
  %1 = call @square(%0) : (i32) -> i32
  return %1 : i32
}
func.func @main(%x: i32) -> i32 {
  %0 = call @fourth(%x) : (i32) -> i32
  return %0 : i32
}
func.func private @never_called() {
  return
}
// -----
// Other references keep a function.
func.func private @swap(%a: i32, %b: i32) -> (i32, i32) {
  return %b, %a : i32, i32
}
func.func @main(%a: i32, %b: i32) -> (i32, i32) attributes {fallback = @swap} {
  %0:2 = call @swap(%a, %b) : (i32, i32) -> (i32, i32)
  return %0#0, %0#1 : i32, i32
}
// -----
// None of these calls can go.
func.func private @declared()
func.func private @marked() attributes {no_inline} {
  return
}
func.func private @plain() {
  return
}
func.func private @unknown_op() {
  "other.op"() : () -> ()
  return
}
func.func private @ping() {
  call @pong() : () -> ()
  return
}
func.func private @pong() {
  call @ping() : () -> ()
  return
}
func.func @main() {
  call @declared() : () -> ()
  call @marked() : () -> ()
  call @plain() {no_inline} : () -> ()
  call @unknown_op() : () -> ()
  call @ping() : () -> ()
  "other.region"() ({
    func.call @plain() : () -> ()
  }, {}) : () -> ()
  return
}
// -----
// Several blocks fit a function, but not the region of an scf.if.
func.func private @pick(%c: i1, %a: i32, %b: i32) -> i32 {
  cf.cond_br %c, ^first, ^second
^first:
  return %a : i32
^second:
  return %b : i32
}
func.func @main(%c: i1, %a: i32, %b: i32) -> i32 {
  %0 = call @pick(%c, %a, %b) : (i1, i32, i32) -> i32
  %1 = scf.if %c -> i32 {
    %2 = func.call @pick(%c, %0, %b) : (i1, i32, i32) -> i32
    scf.yield %2 : i32
  } else {
    scf.yield %0 : i32
  }
  return %1 : i32
}
// -----
// Each table has its own functions.
func.func private @f() -> i32 {
  %0 = arith.constant 1 : i32
  return %0 : i32
}
module {
  func.func private @f() -> i32 {
    %0 = arith.constant 2 : i32
    return %0 : i32
  }
  func.func @main() -> i32 {
    %0 = call @f() : () -> i32
    return %0 : i32
  }
}
