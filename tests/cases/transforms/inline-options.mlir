// FLAGS(ALL): --inline
// FLAGS(ONCE): --inline=max-iterations=1
// FLAGS(NONE): --inline=inlining-threshold=0
// FLAGS(LOCS): --inline='op-pipelines=func.func()' --mlir-print-debuginfo --mlir-print-local-scope
// FLAGS(TYPO): --inline=default-pipeline=cze
func.func private @double(%x: i32) -> i32 {
  %0 = arith.addi %x, %x : i32 loc("library.py":2:5)
  return %0 : i32
}
func.func private @apply(%f: (i32) -> i32, %x: i32) -> i32 {
  %0 = call_indirect %f(%x) : (i32) -> i32 loc("library.py":9:5)
  return %0 : i32
}
func.func @main() -> i32 {
  %f = constant @double : (i32) -> i32
  %x = arith.constant 21 : i32
  %0 = call @apply(%f, %x) : ((i32) -> i32, i32) -> i32 loc("main.py":4:1)
  return %0 : i32
}
// The first round makes the indirect call direct, and the second inlines it.
// ALL-NOT: private
// ALL: arith.constant 42
// ALL-NOT: call
// ONCE-NOT: @apply
// ONCE: call_indirect
// NONE: call @apply
// An inlined op is located at its call site.
// LOCS: call_indirect {{.*}} loc(callsite("library.py":9:5 at "main.py":4:1))
// TYPO: did you mean 'cse'?
