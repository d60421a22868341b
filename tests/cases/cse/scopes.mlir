// FLAGS: --allow-unregistered-dialect --cse

// A commuted sum is merged, but not one with other flags, nor a reversed difference.
// CHECK-LABEL: func.func @operands
// CHECK-SAME: ([[X:%arg0]]: i32, [[Y:%arg1]]: i32)
func.func @operands(%x: i32, %y: i32) -> (i32, i32, i32, i32, i32) {
  %unused = arith.muli %x, %x : i32
  %a = arith.addi %x, %y : i32
  %commuted = arith.addi %y, %x : i32
  // CHECK-NEXT: %0 = arith.addi [[X]], [[Y]] : i32
  // CHECK-NEXT: [[FLAGGED:%.+]] = arith.addi [[X]], [[Y]] overflow<nsw> : i32
  %flagged = arith.addi %x, %y overflow<nsw> : i32
  // CHECK-NEXT: [[B:%.+]] = arith.subi [[X]], [[Y]] : i32
  %b = arith.subi %x, %y : i32
  // CHECK-NEXT: [[REVERSED:%.+]] = arith.subi [[Y]], [[X]] : i32
  %reversed = arith.subi %y, %x : i32
  // CHECK-NEXT: return %0, %0, [[FLAGGED]], [[B]], [[REVERSED]]
  return %a, %commuted, %flagged, %b, %reversed : i32, i32, i32, i32, i32
}

// Only a dominating op is reused, and not inside an unknown op, which might be isolated.
// CHECK-LABEL: func.func @dominance
// CHECK-SAME: ([[C:%arg0]]: i1, [[X:%arg1]]: i32)
// CHECK-NEXT: %0 = arith.addi [[X]], [[X]] : i32
// CHECK-NEXT: "io.scope"() ({
// CHECK-NEXT: %3 = arith.addi [[X]], [[X]] : i32
// CHECK-NEXT: "io.put"(%3) : (i32) -> ()
// CHECK-NEXT: }) : () -> ()
// CHECK-NEXT: cf.cond_br [[C]], ^bb1, ^bb2
// CHECK-NEXT: ^bb1:
// CHECK-NEXT: %1 = arith.muli %0, [[X]] : i32
// CHECK-NEXT: "io.put"(%1) : (i32) -> ()
// CHECK-NEXT: cf.br ^bb2
// CHECK-NEXT: ^bb2:
// CHECK-NEXT: [[NOT_DOMINATED:%.+]] = arith.muli %0, [[X]] : i32
// CHECK-NEXT: return [[NOT_DOMINATED]]
func.func @dominance(%c: i1, %x: i32) -> i32 {
  %entry = arith.addi %x, %x : i32
  "io.scope"() ({
    %might_be_isolated = arith.addi %x, %x : i32
    "io.put"(%might_be_isolated) : (i32) -> ()
  }) : () -> ()
  cf.cond_br %c, ^side, ^join
^side:
  %again = arith.addi %x, %x : i32
  %only_here = arith.muli %again, %x : i32
  "io.put"(%only_here) : (i32) -> ()
  cf.br ^join
^join:
  %not_dominated = arith.muli %entry, %x : i32
  return %not_dominated : i32
}

// Loads merge only within a block with no write between them. Allocations never merge.
// CHECK-LABEL: func.func @reads
// CHECK-SAME: ([[C:%arg0]]: i1, [[M:%arg1]]: memref<i32>)
// CHECK-NEXT: %0 = memref.load [[M]][] : memref<i32>
// CHECK-NEXT: [[P:%.+]] = memref.alloc() : memref<i32>
// CHECK-NEXT: [[Q:%.+]] = memref.alloc() : memref<i32>
// CHECK-NEXT: scf.if [[C]] {
// CHECK-NEXT: %2 = memref.load [[M]][] : memref<i32>
// CHECK-NEXT: memref.store %2, [[P]][] : memref<i32>
// CHECK-NEXT: }
// CHECK-NEXT: [[AFTER_WRITE:%.+]] = memref.load [[M]][] : memref<i32>
// CHECK-NEXT: return %0, %0, [[AFTER_WRITE]], [[P]], [[Q]]
func.func @reads(%c: i1, %m: memref<i32>) -> (i32, i32, i32, memref<i32>, memref<i32>) {
  %first = memref.load %m[] : memref<i32>
  %p = memref.alloc() : memref<i32>
  %q = memref.alloc() : memref<i32>
  %same = memref.load %m[] : memref<i32>
  scf.if %c {
    %other_block = memref.load %m[] : memref<i32>
    memref.store %other_block, %p[] : memref<i32>
  }
  %after_write = memref.load %m[] : memref<i32>
  return %first, %same, %after_write, %p, %q : i32, i32, i32, memref<i32>, memref<i32>
}

// Ops with regions merge if their bodies agree, up to commuted operands.
// CHECK-LABEL: func.func @regions
// CHECK-SAME: ([[C:%arg0]]: i1, [[X:%arg1]]: i32, [[Y:%arg2]]: i32)
// CHECK-NEXT: %0 = scf.if [[C]] -> (i32) {
// CHECK-NEXT: %2 = arith.addi [[X]], [[Y]] : i32
// CHECK-NEXT: scf.yield %2 : i32
// CHECK-NEXT: } else {
// CHECK-NEXT: scf.yield [[X]] : i32
// CHECK-NEXT: }
// CHECK-NEXT: [[DIFFERS:%.+]] = scf.if [[C]] -> (i32) {
// CHECK-NEXT: %2 = arith.addi [[X]], [[Y]] : i32
// CHECK-NEXT: scf.yield %2 : i32
// CHECK-NEXT: } else {
// CHECK-NEXT: scf.yield [[Y]] : i32
// CHECK-NEXT: }
// CHECK-NEXT: return %0, %0, [[DIFFERS]]
func.func @regions(%c: i1, %x: i32, %y: i32) -> (i32, i32, i32) {
  %a = scf.if %c -> i32 {
    %sum = arith.addi %x, %y : i32
    scf.yield %sum : i32
  } else {
    scf.yield %x : i32
  }
  %equal = scf.if %c -> i32 {
    %sum = arith.addi %y, %x : i32
    scf.yield %sum : i32
  } else {
    scf.yield %x : i32
  }
  %differs = scf.if %c -> i32 {
    %sum = arith.addi %x, %y : i32
    scf.yield %sum : i32
  } else {
    scf.yield %y : i32
  }
  return %a, %equal, %differs : i32, i32, i32
}
