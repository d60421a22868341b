// FLAGS: --strip-debuginfo --mlir-print-debuginfo --mlir-print-local-scope
func.func @f(%a: i32 loc("model.py":1:2)) -> i32 {
  %0 = arith.addi %a, %a : i32 loc("sum"("model.py":3:4))
  return %0 : i32
}
