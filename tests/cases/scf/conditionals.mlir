// FLAGS: --canonicalize

func.func private @get() -> i32
func.func private @put(i32)
func.func private @flag(i1)

// A constant condition is decided, a negated one swaps the arms, and an arm knows its condition.
// CHECK-LABEL: func.func @constant_and_negated
// CHECK-SAME: ([[C:%arg0]]: i1, [[X:%arg1]]: i32)
// CHECK-NEXT: %false = arith.constant false
// CHECK-NEXT: call @put([[X]]) : (i32) -> ()
// CHECK-NEXT: scf.if [[C]] {
// CHECK-NEXT: func.call @put([[X]]) : (i32) -> ()
// CHECK-NEXT: } else {
// CHECK-NEXT: func.call @flag(%false) : (i1) -> ()
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @constant_and_negated(%c: i1, %x: i32) {
  %true = arith.constant true
  scf.if %true {
    func.call @put(%x) : (i32) -> ()
  }
  %not = arith.xori %c, %true : i1
  scf.if %not {
    func.call @flag(%c) : (i1) -> ()
  } else {
    func.call @put(%x) : (i32) -> ()
  }
  return
}

// Results from outside become values or selects; equal results merge, and unused ones go.
// CHECK-LABEL: func.func @results
// CHECK-SAME: ([[C:%arg0]]: i1, [[X:%arg1]]: i32, [[Y:%arg2]]: i32)
// CHECK-NEXT: %0 = arith.select [[C]], [[X]], [[Y]] : i32
// CHECK-NEXT: %1 = scf.if [[C]] -> (i32) {
// CHECK-NEXT: %2 = func.call @get() : () -> i32
// CHECK-NEXT: scf.yield %2 : i32
// CHECK-NEXT: } else {
// CHECK-NEXT: scf.yield [[Y]] : i32
// CHECK-NEXT: }
// CHECK-NEXT: return [[X]], %0, %1, %1
func.func @results(%c: i1, %x: i32, %y: i32) -> (i32, i32, i32, i32) {
  %r:5 = scf.if %c -> (i32, i32, i32, i32, i32) {
    %a = func.call @get() : () -> i32
    scf.yield %x, %x, %a, %a, %a : i32, i32, i32, i32, i32
  } else {
    scf.yield %x, %y, %y, %y, %x : i32, i32, i32, i32, i32
  }
  return %r#0, %r#1, %r#2, %r#3 : i32, i32, i32, i32
}

// Neighbours with the same or the opposite condition merge.
// CHECK-LABEL: func.func @neighbours
// CHECK-SAME: ([[C:%arg0]]: i1, [[X:%arg1]]: i32)
// CHECK-NEXT: [[R:%.+]] = scf.if [[C]] -> (i32) {
// CHECK-NEXT: %1 = func.call @get() : () -> i32
// CHECK-NEXT: func.call @put(%1) : (i32) -> ()
// CHECK-NEXT: scf.yield %1 : i32
// CHECK-NEXT: } else {
// CHECK-NEXT: func.call @put([[X]]) : (i32) -> ()
// CHECK-NEXT: scf.yield [[X]] : i32
// CHECK-NEXT: }
// CHECK-NEXT: return [[R]]
func.func @neighbours(%c: i1, %x: i32) -> i32 {
  %true = arith.constant true
  %not = arith.xori %c, %true : i1
  %r = scf.if %c -> i32 {
    %a = func.call @get() : () -> i32
    scf.yield %a : i32
  } else {
    scf.yield %x : i32
  }
  scf.if %not {
    func.call @put(%r) : (i32) -> ()
  }
  scf.if %c {
    func.call @put(%r) : (i32) -> ()
  }
  return %r : i32
}

// Nested conditions with the same fallback become one.
// CHECK-LABEL: func.func @nested
// CHECK-SAME: ([[C:%arg0]]: i1, [[D:%arg1]]: i1, [[X:%arg2]]: i32)
// CHECK-NEXT: %0 = arith.andi [[C]], [[D]] : i1
// CHECK-NEXT: [[R:%.+]] = scf.if %0 -> (i32) {
// CHECK-NEXT: %2 = func.call @get() : () -> i32
// CHECK-NEXT: scf.yield %2 : i32
// CHECK-NEXT: } else {
// CHECK-NEXT: scf.yield [[X]] : i32
// CHECK-NEXT: }
// CHECK-NEXT: return [[R]]
func.func @nested(%c: i1, %d: i1, %x: i32) -> i32 {
  %r = scf.if %c -> i32 {
    %inner = scf.if %d -> i32 {
      %a = func.call @get() : () -> i32
      scf.yield %a : i32
    } else {
      scf.yield %x : i32
    }
    scf.yield %inner : i32
  } else {
    scf.yield %x : i32
  }
  return %r : i32
}

// The outer test is what keeps the program from branching on poison, so the two stay apart.
// CHECK-LABEL: func.func @guarded_shift
// CHECK-SAME: ([[X:%arg0]]: i32, [[N:%arg1]]: i32)
// CHECK-NEXT: %c32_i32 = arith.constant 32 : i32
// CHECK-NEXT: [[FITS:%.+]] = arith.cmpi ult, [[N]], %c32_i32 : i32
// CHECK-NEXT: [[SHIFTED:%.+]] = arith.shli [[X]], [[N]] : i32
// CHECK-NEXT: [[IS_SMALL:%.+]] = arith.cmpi ult, [[SHIFTED]], %c32_i32 : i32
// CHECK-NEXT: scf.if [[FITS]] {
// CHECK-NEXT: scf.if [[IS_SMALL]] {
// CHECK-NEXT: func.call @put([[X]]) : (i32) -> ()
// CHECK-NEXT: }
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @guarded_shift(%x: i32, %n: i32) {
  %width = arith.constant 32 : i32
  %fits = arith.cmpi ult, %n, %width : i32
  %shifted = arith.shli %x, %n : i32
  %is_small = arith.cmpi ult, %shifted, %width : i32
  scf.if %fits {
    scf.if %is_small {
      func.call @put(%x) : (i32) -> ()
    }
  }
  return
}

// A constant switch is decided, and execute_region is inlined unless it says no_inline.
// CHECK-LABEL: func.func @other_regions
// CHECK-SAME: ([[C:%arg0]]: i1, [[N:%arg1]]: index, [[X:%arg2]]: i32)
// CHECK-NEXT: [[CHOSEN:%.+]] = call @get() : () -> i32
// CHECK-NEXT: scf.execute_region no_inline {
// CHECK-NEXT: func.call @put([[X]]) : (i32) -> ()
// CHECK-NEXT: scf.yield
// CHECK-NEXT: }
// CHECK-NEXT: cf.cond_br [[C]], ^bb1, ^bb2([[X]] : i32)
// CHECK-NEXT: ^bb1:
// CHECK-NEXT: %1 = call @get() : () -> i32
// CHECK-NEXT: cf.br ^bb2(%1 : i32)
// CHECK-NEXT: ^bb2(%2: i32):
// CHECK-NEXT: return [[CHOSEN]], [[X]], %2
func.func @other_regions(%c: i1, %n: index, %x: i32) -> (i32, i32, i32) {
  %two = arith.constant 2 : index
  %chosen = scf.index_switch %two -> i32 case 2 {
    %a = func.call @get() : () -> i32
    scf.yield %a : i32
  } default {
    scf.yield %x : i32
  }
  %kept = scf.execute_region -> i32 no_inline {
    func.call @put(%x) : (i32) -> ()
    scf.yield %x : i32
  }
  %branching = scf.execute_region -> i32 {
    cf.cond_br %c, ^get, ^keep
  ^get:
    %a = func.call @get() : () -> i32
    scf.yield %a : i32
  ^keep:
    scf.yield %x : i32
  }
  return %chosen, %kept, %branching : i32, i32, i32
}
