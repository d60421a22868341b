// FLAGS: --tosa-input-shape=batch=2
// FLAGS: --tosa-input-shape=batch=2 --verify-diagnostics
// The verifier would let this pass: it does not compare the batch of a pool's input and output.
func.func @main(%x: tensor<?x2x2x1xf32>) -> tensor<1x1x1x1xf32> {
  // expected-error @+1 {{'tosa.max_pool2d' op has result type 'tensor<1x1x1x1xf32>', but its operands give the shape [2, 1, 1, 1]}}
  %0 = tosa.max_pool2d %x kernel([2, 2]) stride([1, 1]) pad([0, 0, 0, 0]) : (tensor<?x2x2x1xf32>) -> tensor<1x1x1x1xf32>
  return %0 : tensor<1x1x1x1xf32>
}
