// FLAGS: --allow-unregistered-dialect --canonicalize

// A true assertion goes, and a chain of certain branches becomes one block.
// CHECK-LABEL: func.func @chain
// CHECK-SAME: ([[X:%arg0]]: i32)
// CHECK-NEXT: return [[X]]
func.func @chain(%x: i32) -> i32 {
  %true = arith.constant true
  cf.assert %true, "always"
  cf.cond_br %true, ^first(%x : i32), ^never
^first(%y: i32):
  cf.br ^last(%y : i32)
^never:
  ub.unreachable
^last(%z: i32):
  return %z : i32
}

// Empty arms become a select.
// CHECK-LABEL: func.func @diamond
// CHECK-SAME: ([[C:%arg0]]: i1, [[X:%arg1]]: i32, [[Y:%arg2]]: i32)
// CHECK-NEXT: %0 = arith.select [[C]], [[X]], [[Y]] : i32
// CHECK-NEXT: return %0
func.func @diamond(%c: i1, %x: i32, %y: i32) -> i32 {
  cf.cond_br %c, ^left, ^right
^left:
  cf.br ^join(%x : i32)
^right:
  cf.br ^join(%y : i32)
^join(%z: i32):
  return %z : i32
}

// Each arm knows the condition, and a branch to ub.unreachable is never taken.
// CHECK-LABEL: func.func @known_condition
// CHECK-SAME: ([[C:%arg0]]: i1, [[D:%arg1]]: i1, [[X:%arg2]]: i32)
// CHECK-NEXT: %true = arith.constant true
// CHECK-NEXT: %false = arith.constant false
// CHECK-NEXT: cf.cond_br [[C]] weights([9, 1]), ^bb1, ^bb2
// CHECK-NEXT: ^bb1:
// CHECK-NEXT: "io.put"(%true) : (i1) -> ()
// CHECK-NEXT: cf.br ^bb3
// CHECK-NEXT: ^bb2:
// CHECK-NEXT: "io.put"(%false) : (i1) -> ()
// CHECK-NEXT: cf.br ^bb3
// CHECK-NEXT: ^bb3:
// CHECK-NEXT: return [[X]]
func.func @known_condition(%c: i1, %d: i1, %x: i32) -> i32 {
  cf.cond_br %c weights([9, 1]), ^yes, ^no
^yes:
  "io.put"(%c) : (i1) -> ()
  cf.cond_br %c, ^join(%x : i32), ^never
^no:
  "io.put"(%c) : (i1) -> ()
  cf.cond_br %d, ^never, ^join(%x : i32)
^never:
  ub.unreachable
^join(%z: i32):
  return %z : i32
}

// Forwarding through an endless loop must end, and keep the loop.
// CHECK-LABEL: func.func @spin
// CHECK-NEXT: cf.br ^bb1
// CHECK-NEXT: ^bb1:
// CHECK-NEXT: cf.br ^bb1
func.func @spin() {
  cf.br ^a
^a:
  cf.br ^b
^b:
  cf.br ^a
}

// Cases that equal the default go, and an inner switch knows what the outer one decided.
// CHECK-LABEL: func.func @switches
// CHECK-SAME: ([[FLAG:%arg0]]: i8, [[X:%arg1]]: i32, [[Y:%arg2]]: i32)
// CHECK-NEXT: cf.switch [[FLAG]] : i8, [
// CHECK-NEXT: default: ^bb2,
// CHECK-NEXT: 1: ^bb1,
// CHECK-NEXT: 3: ^bb3([[Y]] : i32)
// CHECK-NEXT: ]
// CHECK-NEXT: ^bb1:
// CHECK-NEXT: "io.put"([[X]]) : (i32) -> ()
// CHECK-NEXT: cf.br ^bb3([[X]] : i32)
// CHECK-NEXT: ^bb2:
// CHECK-NEXT: "io.put"([[Y]]) : (i32) -> ()
// CHECK-NEXT: cf.switch [[FLAG]] : i8, [
// CHECK-NEXT: default: ^bb3([[X]] : i32),
// CHECK-NEXT: 4: ^bb3([[Y]] : i32)
// CHECK-NEXT: ]
// CHECK-NEXT: ^bb3(%0: i32):
// CHECK-NEXT: return %0
func.func @switches(%flag: i8, %x: i32, %y: i32) -> i32 {
  cf.switch %flag : i8, [default: ^other, 1: ^one, 2: ^other, 3: ^hop(%y : i32)]
^one:
  "io.put"(%x) : (i32) -> ()
  cf.switch %flag : i8, [default: ^end(%y : i32), 1: ^end(%x : i32)]
^other:
  "io.put"(%y) : (i32) -> ()
  cf.switch %flag : i8, [default: ^end(%x : i32), 1: ^end(%y : i32), 4: ^end(%y : i32)]
^hop(%h: i32):
  cf.br ^end(%h : i32)
^end(%z: i32):
  return %z : i32
}

// The second case of 1 is never taken, also once the first is dropped.
// CHECK-LABEL: func.func @repeated_case
// CHECK-SAME: ([[FLAG:%arg0]]: i8, [[X:%arg1]]: i32, [[Y:%arg2]]: i32)
// CHECK-NEXT: return [[X]]
func.func @repeated_case(%flag: i8, %x: i32, %y: i32) -> i32 {
  cf.switch %flag : i8, [default: ^end(%x : i32), 1: ^end(%x : i32), 1: ^end(%y : i32)]
^end(%z: i32):
  return %z : i32
}
