// FLAGS: --strip-debuginfo --mlir-print-debuginfo --mlir-print-local-scope
// CHECK: @f(%arg0: i32 loc(unknown))
// CHECK-NEXT: arith.addi %arg0, %arg0 : i32 loc(unknown)
// CHECK-NEXT: return %0 : i32 loc(unknown)
// CHECK-NEXT: } loc(unknown)
// CHECK-NEXT: } loc(unknown)
func.func @f(%a: i32 loc("model.py":1:2)) -> i32 {
  %0 = arith.addi %a, %a : i32 loc("sum"("model.py":3:4))
  return %0 : i32
}
