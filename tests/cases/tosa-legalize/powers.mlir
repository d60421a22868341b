// FLAGS: --tosa-attach-target=profiles=pro_fp --tosa-legalize
func.func @f(%x: tensor<2xf32>, %one: tensor<1xf32>) -> (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) {
  %two = tosa.const values(dense<2.0> : tensor<2xf32>) : () -> tensor<2xf32>
  %three = tosa.const values(dense<3.0> : tensor<1xf32>) : () -> tensor<1xf32>
  %half = tosa.const values(dense<0.5> : tensor<1xf32>) : () -> tensor<1xf32>
  %square = tosa.pow %x, %two : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %cube = tosa.pow %x, %three : (tensor<2xf32>, tensor<1xf32>) -> tensor<2xf32>
  %root = tosa.pow %x, %half : (tensor<2xf32>, tensor<1xf32>) -> tensor<2xf32>
  %broadcast = tosa.pow %one, %two : (tensor<1xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %square, %cube, %root, %broadcast : tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>
}
