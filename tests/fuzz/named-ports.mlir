// Arguments with the names in the archives under `binary`, for the target `arrays`.

func.func @main(%a: tensor<?x2xi32> {tosa.tensor_name = "left", tosa.scale = 0.5 : f32}, %b: tensor<1x2xi32>) -> tensor<?x2xi32> {
  %sum = tosa.add %a, %b : (tensor<?x2xi32>, tensor<1x2xi32>) -> tensor<?x2xi32>
  return %sum : tensor<?x2xi32>
}
