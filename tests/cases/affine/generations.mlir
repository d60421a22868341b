// FLAGS(NEW):
// FLAGS(OLD): --syntax=llvm22

// NEW: affine.delinearize_index %arg0 into (2, 3) : vector<2xindex>, vector<2xindex>
// NEW: affine.linearize_index [%0#1, %0#0] by (2) : vector<2xindex>
// OLD: --- standard error
// OLD: a vector of indices
// OLD: --- failed
func.func @vectors(%v: vector<2xindex>) {
  %0:2 = affine.delinearize_index %v into (2, 3) : vector<2xindex>, vector<2xindex>
  %1 = affine.linearize_index [%0#1, %0#0] by (2) : vector<2xindex>
  return
}
