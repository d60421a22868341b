// FLAGS(DEFAULT): --canonicalize=test-convergence
// FLAGS(DISABLED): --canonicalize=region-simplify=disabled
// FLAGS(AGGRESSIVE): --canonicalize=region-simplify=aggressive
// FLAGS(CSE): --canonicalize="cse-between-iterations top-down=false"
// FLAGS(FILTERED): --canonicalize=filter-dialects=arith
// FLAGS(FILTERED): --canonicalize=disable-patterns=call_of_constant
// FLAGS(ROUNDS): --canonicalize="max-iterations=1 test-convergence"
// FLAGS(TYPO): --canonicalize=filter-dialects=arit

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
// By default the dead argument and the unreachable block go, and the call becomes direct.
// DEFAULT: cf.br ^bb1{{$}}
// DEFAULT: call @put
// DEFAULT: return %arg2
// DEFAULT-NOT: return
// DISABLED: cf.br ^bb1(%arg1 : i32)
// The two returning blocks merge, and their select becomes a minimum.
// AGGRESSIVE: [[LEAST:%.+]] = arith.minsi %arg1, %arg2
// AGGRESSIVE-NEXT: return [[LEAST]]
// Once the two products are one, their difference is 0.
// CSE-NOT: arith.muli
// CSE: call @put(%c0_i32)
// FILTERED: call_indirect
// ROUNDS: still changes after 1 round
// TYPO: 'arit', which is no known dialect
