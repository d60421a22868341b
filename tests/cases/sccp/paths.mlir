// FLAGS: --allow-unregistered-dialect --sccp

// The branch that would change the value is never taken.
// CHECK-LABEL: func.func @loop
// CHECK-SAME: ([[AGAIN:%arg0]]: i1)
// CHECK-NEXT: %true = arith.constant true
// CHECK-NEXT: %c1_i32 = arith.constant 1 : i32
// CHECK-NEXT: cf.br ^bb1(%c1_i32 : i32)
// CHECK-NEXT: ^bb1(%0: i32):
// CHECK-NEXT: cf.cond_br %true, ^bb3(%c1_i32 : i32), ^bb2
// CHECK-NEXT: ^bb2:
// CHECK-NEXT: %1 = arith.addi %c1_i32, %c1_i32 : i32
// CHECK-NEXT: cf.br ^bb3(%1 : i32)
// CHECK-NEXT: ^bb3(%2: i32):
// CHECK-NEXT: cf.cond_br [[AGAIN]], ^bb1(%c1_i32 : i32), ^bb4
// CHECK-NEXT: ^bb4:
// CHECK-NEXT: return %c1_i32
func.func @loop(%again: i1) -> i32 {
  %one = arith.constant 1 : i32
  cf.br ^head(%one : i32)
^head(%v: i32):
  %is_one = arith.cmpi eq, %v, %one : i32
  cf.cond_br %is_one, ^latch(%v : i32), ^change
^change:
  %two = arith.addi %v, %one : i32
  cf.br ^latch(%two : i32)
^latch(%w: i32):
  cf.cond_br %again, ^head(%w : i32), ^exit
^exit:
  return %w : i32
}

// 0 + 0 stays 0 through a loop and through both branches, while 1 + 1 does not stay 1.
// CHECK-LABEL: func.func @regions
// CHECK-SAME: ([[C:%arg0]]: i1, [[N:%arg1]]: index)
// CHECK-NEXT: %c1_i32 = arith.constant 1 : i32
// CHECK-NEXT: %c0_i32 = arith.constant 0 : i32
// CHECK-NEXT: %0:2 = scf.for %arg2 = [[N]] to [[N]] step [[N]] iter_args(%arg3 = %c0_i32, %arg4 = %c1_i32) -> (i32, i32) {
// CHECK-NEXT: %2 = arith.addi %arg4, %arg4 : i32
// CHECK-NEXT: scf.yield %c0_i32, %2 : i32, i32
// CHECK-NEXT: }
// CHECK-NEXT: %1 = scf.if [[C]] -> (i32) {
// CHECK-NEXT: "io.put"(%c0_i32) : (i32) -> ()
// CHECK-NEXT: scf.yield %c0_i32 : i32
// CHECK-NEXT: } else {
// CHECK-NEXT: scf.yield %c0_i32 : i32
// CHECK-NEXT: }
// CHECK-NEXT: return %c0_i32, %0#1, %c0_i32
func.func @regions(%c: i1, %n: index) -> (i32, i32, i32) {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %r:2 = scf.for %i = %n to %n step %n iter_args(%stays = %zero, %grows = %one) -> (i32, i32) {
    %a = arith.addi %stays, %stays : i32
    %b = arith.addi %grows, %grows : i32
    scf.yield %a, %b : i32, i32
  }
  %both = scf.if %c -> i32 {
    "io.put"(%r#0) : (i32) -> ()
    scf.yield %r#0 : i32
  } else {
    scf.yield %zero : i32
  }
  return %r#0, %r#1, %both : i32, i32, i32
}

// A private function takes the constants of its callers.
// CHECK-LABEL: func.func private @hidden
// CHECK-SAME: ([[X:%arg0]]: i32)
// CHECK-NEXT: %c4_i32 = arith.constant 4 : i32
// CHECK-NEXT: %c8_i32 = arith.constant 8 : i32
// CHECK-NEXT: return %c8_i32
func.func private @hidden(%x: i32) -> i32 {
  %sum = arith.addi %x, %x : i32
  return %sum : i32
}

// This and the next may have callers that the pass cannot see.
// CHECK-LABEL: func.func @public
// CHECK-SAME: ([[X:%arg0]]: i32)
// CHECK-NEXT: return [[X]]
func.func @public(%x: i32) -> i32 {
  return %x : i32
}

// CHECK-LABEL: func.func private @escapes
// CHECK-SAME: ([[X:%arg0]]: i32)
// CHECK-NEXT: return [[X]]
func.func private @escapes(%x: i32) -> i32 {
  return %x : i32
}

// Only the result of @hidden is known.
// CHECK-LABEL: func.func @calls
func.func @calls() -> (i32, i32, i32) {
  %four = arith.constant 4 : i32
  // CHECK-NEXT: %c8_i32 = arith.constant 8 : i32
  %a = call @hidden(%four) : (i32) -> i32
  // CHECK-NEXT: %c4_i32 = arith.constant 4 : i32
  // CHECK-NEXT: [[A:%.+]] = call @hidden(%c4_i32) : (i32) -> i32
  // CHECK-NEXT: [[B:%.+]] = call @public(%c4_i32) : (i32) -> i32
  %b = call @public(%four) : (i32) -> i32
  // CHECK-NEXT: [[C:%.+]] = call @escapes(%c4_i32) : (i32) -> i32
  %c = call @escapes(%four) : (i32) -> i32
  "io.register"() {handlers = [@escapes]} : () -> ()
  // CHECK-NEXT: "io.register"() {handlers = [@escapes]} : () -> ()
  // CHECK-NEXT: return %c8_i32, [[B]], [[C]]
  return %a, %b, %c : i32, i32, i32
}
