// A product, a gate, a residual sum and a softmax, which the target `arrays` calibrates.

!row = tensor<1x1x2xf32>
!one = tensor<1x1x1xf32>

func.func @main(%x: !row) -> !row {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %shift = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %weights = "tosa.const"() <{values = dense<[[[1.5, -1.0], [0.25, 0.5]]]> : tensor<1x2x2xf32>}> : () -> tensor<1x2x2xf32>
  %product = tosa.matmul %x, %weights, %zero, %zero : (!row, tensor<1x2x2xf32>, tensor<1xf32>, tensor<1xf32>) -> !row
  %gate = tosa.sigmoid %product : (!row) -> !row
  %gated = tosa.mul %gate, %x, %shift : (!row, !row, tensor<1xi8>) -> !row
  %logits = tosa.add %gated, %x : (!row, !row) -> !row
  %largest = tosa.reduce_max %logits {axis = 2 : i32} : (!row) -> !one
  %below = tosa.sub %logits, %largest : (!row, !one) -> !row
  %powers = tosa.exp %below : (!row) -> !row
  %sum = tosa.reduce_sum %powers {axis = 2 : i32} : (!row) -> !one
  %scale = tosa.reciprocal %sum : (!one) -> !one
  %shares = tosa.mul %powers, %scale, %shift : (!row, !one, tensor<1xi8>) -> !row
  return %shares : !row
}
