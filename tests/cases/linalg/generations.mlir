// FLAGS(OLD): --split-input-file --syntax=llvm22
// FLAGS(KEPT): --split-input-file
// FLAGS(NEW): --split-input-file --syntax=llvm24

// OLD: linalg.elementwise kind=#linalg.elementwise_kind<exp> ins(
// KEPT: linalg.elementwise <exp> ins(
// NEW: linalg.elementwise <exp> ins(
func.func @new(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = linalg.elementwise <exp> ins(%x : tensor<2xf32>) outs(%x : tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

// An op that LLVM 24 has dropped tells that the text is older.
// OLD: linalg.add {note} ins(
// KEPT: linalg.add {note} ins(
// KEPT: linalg.elementwise kind=#linalg.elementwise_kind<exp> ins(
// NEW: linalg.elementwise <add> {note} ins(
// NEW: linalg.elementwise <exp> ins(
func.func @old(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = linalg.add {note} ins(%x, %x : tensor<2xf32>, tensor<2xf32>) outs(%x : tensor<2xf32>) -> tensor<2xf32>
  %1 = linalg.elementwise kind=#linalg.elementwise_kind<exp> ins(%0 : tensor<2xf32>) outs(%x : tensor<2xf32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}
