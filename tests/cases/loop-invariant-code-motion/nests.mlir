// FLAGS: --loop-invariant-code-motion

// Each op leaves every loop that it does not depend on, unless it may trap or reads memory.
// CHECK-LABEL: func.func @nest
// CHECK-SAME: ([[N:%arg0]]: index, [[X:%arg1]]: index, [[C:%arg2]]: i1, [[M:%arg3]]: memref<?xindex>)
// CHECK-NEXT: %c2 = arith.constant 2 : index
// CHECK-NEXT: %0 = arith.divui [[X]], %c2 : index
// CHECK-NEXT: %1 = scf.if [[C]] -> (index) {
// CHECK-NEXT: %2 = arith.muli [[X]], [[X]] : index
// CHECK-NEXT: scf.yield %2 : index
// CHECK-NEXT: } else {
// CHECK-NEXT: scf.yield [[X]] : index
// CHECK-NEXT: }
// CHECK-NEXT: scf.for %arg4 = [[X]] to [[N]] step [[N]] {
// CHECK-NEXT: %2 = arith.addi %arg4, %0 : index
// CHECK-NEXT: scf.parallel (%arg5) = ([[X]]) to ([[N]]) step ([[N]]) {
// CHECK-NEXT: %3 = arith.divui [[X]], [[N]] : index
// CHECK-NEXT: %4 = memref.load [[M]][[[X]]] : memref<?xindex>
// CHECK-NEXT: %5 = scf.if [[C]] -> (index) {
// CHECK-NEXT: scf.yield %arg5 : index
// CHECK-NEXT: } else {
// CHECK-NEXT: scf.yield %2 : index
// CHECK-NEXT: }
// CHECK-NEXT: scf.reduce
// CHECK-NEXT: }
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @nest(%n: index, %x: index, %c: i1, %m: memref<?xindex>) {
  scf.for %i = %x to %n step %n {
    scf.parallel (%j) = (%x) to (%n) step (%n) {
      %two = arith.constant 2 : index
      %outermost = arith.divui %x, %two : index
      %may_trap = arith.divui %x, %n : index
      %middle = arith.addi %i, %outermost : index
      %read = memref.load %m[%x] : memref<?xindex>
      %whole = scf.if %c -> index {
        %square = arith.muli %x, %x : index
        scf.yield %square : index
      } else {
        scf.yield %x : index
      }
      %varies = scf.if %c -> index {
        scf.yield %j : index
      } else {
        scf.yield %middle : index
      }
    }
  }
  return
}
