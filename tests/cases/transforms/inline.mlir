// FLAGS: --split-input-file --allow-unregistered-dialect --inline=default-pipeline=
// A private function goes with its last call, and a public one stays.
// CHECK-NOT: @square
func.func private @square(%x: i32) -> i32 {
  %0 = arith.muli %x, %x : i32
  return %0 : i32
}
// CHECK-LABEL: func.func @fourth
// CHECK-SAME: ([[X:%arg0]]: i32)
// CHECK-NEXT: %0 = arith.muli [[X]], [[X]] : i32
// CHECK-NEXT: %1 = arith.muli %0, %0 : i32
// CHECK-NEXT: return %1
func.func @fourth(%x: i32) -> i32 {
  %0 = call @square(%x) : (i32) -> i32
  %1 = call @square(%0) : (i32) -> i32
  return %1 : i32
}
// CHECK-LABEL: func.func @main
// CHECK-SAME: ([[X:%arg0]]: i32)
// CHECK-NEXT: %0 = arith.muli [[X]], [[X]] : i32
// CHECK-NEXT: %1 = arith.muli %0, %0 : i32
// CHECK-NEXT: return %1
func.func @main(%x: i32) -> i32 {
  %0 = call @fourth(%x) : (i32) -> i32
  return %0 : i32
}
// CHECK-NOT: @never_called
func.func private @never_called() {
  return
}
// -----
// Other references keep a function.
// CHECK-LABEL: func.func private @swap
// CHECK-SAME: ([[A:%arg0]]: i32, [[B:%arg1]]: i32)
// CHECK-NEXT: return [[B]], [[A]]
func.func private @swap(%a: i32, %b: i32) -> (i32, i32) {
  return %b, %a : i32, i32
}
// CHECK-LABEL: func.func @main
// CHECK-SAME: ([[A:%arg0]]: i32, [[B:%arg1]]: i32)
// CHECK-NEXT: return [[B]], [[A]]
func.func @main(%a: i32, %b: i32) -> (i32, i32) attributes {fallback = @swap} {
  %0:2 = call @swap(%a, %b) : (i32, i32) -> (i32, i32)
  return %0#0, %0#1 : i32, i32
}
// -----
// None of these calls can go.
// CHECK-LABEL: func.func private @declared()
func.func private @declared()
// CHECK-LABEL: func.func private @marked
// CHECK-SAME: () attributes {no_inline}
// CHECK-NEXT: return
func.func private @marked() attributes {no_inline} {
  return
}
// CHECK-LABEL: func.func private @plain
// CHECK-NEXT: return
func.func private @plain() {
  return
}
// CHECK-LABEL: func.func private @unknown_op
// CHECK-NEXT: "other.op"() : () -> ()
// CHECK-NEXT: return
func.func private @unknown_op() {
  "other.op"() : () -> ()
  return
}
// CHECK-LABEL: func.func private @ping
// CHECK-NEXT: call @pong() : () -> ()
// CHECK-NEXT: return
func.func private @ping() {
  call @pong() : () -> ()
  return
}
// CHECK-LABEL: func.func private @pong
// CHECK-NEXT: call @ping() : () -> ()
// CHECK-NEXT: return
func.func private @pong() {
  call @ping() : () -> ()
  return
}
// CHECK-LABEL: func.func @main
// CHECK-NEXT: call @declared() : () -> ()
// CHECK-NEXT: call @marked() : () -> ()
// CHECK-NEXT: call @plain() {no_inline} : () -> ()
// CHECK-NEXT: call @unknown_op() : () -> ()
// CHECK-NEXT: call @ping() : () -> ()
// CHECK-NEXT: "other.region"() ({
// CHECK-NEXT: func.call @plain() : () -> ()
// CHECK-NEXT: }, {
// CHECK-NEXT: }) : () -> ()
// CHECK-NEXT: return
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
// CHECK-LABEL: func.func private @pick
// CHECK-SAME: ([[C:%arg0]]: i1, [[A:%arg1]]: i32, [[B:%arg2]]: i32)
// CHECK-NEXT: cf.cond_br [[C]], ^bb1, ^bb2
// CHECK-NEXT: ^bb1:
// CHECK-NEXT: return [[A]]
// CHECK-NEXT: ^bb2:
// CHECK-NEXT: return [[B]]
func.func private @pick(%c: i1, %a: i32, %b: i32) -> i32 {
  cf.cond_br %c, ^first, ^second
^first:
  return %a : i32
^second:
  return %b : i32
}
// CHECK-LABEL: func.func @main
// CHECK-SAME: ([[C:%arg0]]: i1, [[A:%arg1]]: i32, [[B:%arg2]]: i32)
// CHECK-NEXT: cf.cond_br [[C]], ^bb1, ^bb2
// CHECK-NEXT: ^bb1:
// CHECK-NEXT: cf.br ^bb3([[A]] : i32)
// CHECK-NEXT: ^bb2:
// CHECK-NEXT: cf.br ^bb3([[B]] : i32)
// CHECK-NEXT: ^bb3(%0: i32):
// CHECK-NEXT: %1 = scf.if [[C]] -> (i32) {
// CHECK-NEXT: %2 = func.call @pick([[C]], %0, [[B]]) : (i1, i32, i32) -> i32
// CHECK-NEXT: scf.yield %2 : i32
// CHECK-NEXT: } else {
// CHECK-NEXT: scf.yield %0 : i32
// CHECK-NEXT: }
// CHECK-NEXT: return %1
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
// CHECK-NOT: func.func private @f
func.func private @f() -> i32 {
  %0 = arith.constant 1 : i32
  return %0 : i32
}
module {
  func.func private @f() -> i32 {
    %0 = arith.constant 2 : i32
    return %0 : i32
  }
  // CHECK-LABEL: func.func @main
  // CHECK-NEXT: %c2_i32 = arith.constant 2 : i32
  // CHECK-NEXT: return %c2_i32
  func.func @main() -> i32 {
    %0 = call @f() : () -> i32
    return %0 : i32
  }
}
