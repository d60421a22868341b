// FLAGS: --loop-invariant-code-motion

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
