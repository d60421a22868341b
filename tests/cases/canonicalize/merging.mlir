// FLAGS: --canonicalize=region-simplify=aggressive

func.func private @put(i32, i32)
func.func private @note()

// Two pairs merge at once. The branches of the second get an operand for the first, and still pass their own.
// CHECK-LABEL: func.func @two_pairs
// CHECK-SAME: ([[X:%arg0]]: i32, [[Y:%arg1]]: i32, [[U:%arg2]]: i32, [[V:%arg3]]: i32)
// CHECK-NEXT: cf.switch [[X]] : i32, [
// CHECK-NEXT: default: ^bb2([[X]] : i32),
// CHECK-NEXT: 1: ^bb2([[Y]] : i32),
// CHECK-NEXT: 2: ^bb1([[X]], [[U]] : i32, i32),
// CHECK-NEXT: 3: ^bb1([[Y]], [[V]] : i32, i32)
// CHECK-NEXT: ]
// CHECK-NEXT: ^bb1(%0: i32, %1: i32):
// CHECK-NEXT: call @put(%0, %1) : (i32, i32) -> ()
// CHECK-NEXT: return
// CHECK-NEXT: ^bb2(%2: i32):
// CHECK-NEXT: call @note() : () -> ()
// CHECK-NEXT: cf.br ^bb1(%2, [[U]] : i32, i32)
func.func @two_pairs(%x: i32, %y: i32, %u: i32, %v: i32) {
  cf.switch %x : i32, [default: ^a1, 1: ^a2, 2: ^b1(%x : i32), 3: ^b2(%y : i32)]
^b1(%p: i32):
  func.call @put(%p, %u) : (i32, i32) -> ()
  return
^b2(%q: i32):
  func.call @put(%q, %v) : (i32, i32) -> ()
  return
^a1:
  func.call @note() : () -> ()
  cf.br ^b1(%x : i32)
^a2:
  func.call @note() : () -> ()
  cf.br ^b1(%y : i32)
}
