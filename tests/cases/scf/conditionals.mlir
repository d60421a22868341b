// FLAGS: --canonicalize

func.func private @get() -> i32
func.func private @put(i32)
func.func private @flag(i1)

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

func.func @results(%c: i1, %x: i32, %y: i32) -> (i32, i32, i32, i32) {
  %r:5 = scf.if %c -> (i32, i32, i32, i32, i32) {
    %a = func.call @get() : () -> i32
    scf.yield %x, %x, %a, %a, %a : i32, i32, i32, i32, i32
  } else {
    scf.yield %x, %y, %y, %y, %x : i32, i32, i32, i32, i32
  }
  return %r#0, %r#1, %r#2, %r#3 : i32, i32, i32, i32
}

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
