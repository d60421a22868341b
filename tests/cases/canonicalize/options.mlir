// FLAGS: --canonicalize=test-convergence
// FLAGS: --canonicalize=region-simplify=disabled
// FLAGS: --canonicalize=region-simplify=aggressive
// FLAGS: --canonicalize="cse-between-iterations top-down=false"
// FLAGS: --canonicalize=filter-dialects=arith
// FLAGS: --canonicalize=disable-patterns=call_of_constant
// FLAGS: --canonicalize="max-iterations=1 test-convergence"
// FLAGS: --canonicalize=filter-dialects=arit

func.func private @put(i32)

func.func @blocks(%c: i1, %x: i32, %y: i32) -> i32 {
  %put = func.constant @put : (i32) -> ()
  %a = arith.muli %x, %y : i32
  %b = arith.muli %y, %x : i32
  %zero = arith.subi %a, %b : i32
  cf.br ^loop(%x : i32)
^loop(%dead: i32):
  %next = arith.addi %dead, %y : i32
  func.call_indirect %put(%zero) : (i32) -> ()
  cf.cond_br %c, ^loop(%next : i32), ^choose
^choose:
  %less = arith.cmpi slt, %x, %y : i32
  cf.cond_br %less, ^left, ^right
^left:
  return %x : i32
^right:
  return %y : i32
^unreachable:
  return %a : i32
}
