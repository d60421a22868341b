// FLAGS: --syntax=llvm22
// FLAGS: --syntax=llvm23

func.func @recent(%i: i8, %f: f16) {
  %0 = arith.extui %i nneg : i8 to i16
  %1 = arith.addf %f, %f upward : f16
  %2 = arith.convertf %f : f16 to bf16
  %3 = arith.minimumnumf %f, %f : f16
  return
}
