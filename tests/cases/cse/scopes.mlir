// FLAGS: --allow-unregistered-dialect --cse

func.func @operands(%x: i32, %y: i32) -> (i32, i32, i32, i32, i32) {
  %unused = arith.muli %x, %x : i32
  %a = arith.addi %x, %y : i32
  %commuted = arith.addi %y, %x : i32
  %flagged = arith.addi %x, %y overflow<nsw> : i32
  %b = arith.subi %x, %y : i32
  %reversed = arith.subi %y, %x : i32
  return %a, %commuted, %flagged, %b, %reversed : i32, i32, i32, i32, i32
}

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
