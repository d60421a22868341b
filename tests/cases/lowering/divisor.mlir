// FLAGS: --lower-affine

// CHECK: --- standard error
// CHECK: divides by -2, but a divisor must be positive
// CHECK: --- failed
func.func @negative(%n: index) -> index {
  %0 = affine.apply affine_map<(d0) -> (d0 floordiv -2)>(%n)
  return %0 : index
}
