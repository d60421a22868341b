// FLAGS: --inline
// FLAGS: --inline=max-iterations=1
// FLAGS: --inline=inlining-threshold=0
// FLAGS: --inline='op-pipelines=func.func()' --mlir-print-debuginfo --mlir-print-local-scope
// FLAGS: --inline=default-pipeline=cze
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
