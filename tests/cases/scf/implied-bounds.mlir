// FLAGS:

// The custom form leaves out bounds that are constants, and still reads back as the same loop.
func.func @f(%n: index) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  scf.forall (%i, %j) = (%zero, 0) to (%n, %one) step (1, %one) {
  }
  scf.forall (%i) = (%one) to (%n) step (%one) {
  }
  return
}
