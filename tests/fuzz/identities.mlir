// A function for each kind of array that the target `npy` tries.

func.func @f32(%x: tensor<*xf32>) -> tensor<*xf32> {
  return %x : tensor<*xf32>
}

func.func @f16(%x: tensor<*xf16>) -> tensor<*xf16> {
  return %x : tensor<*xf16>
}

func.func @bf16(%x: tensor<*xbf16>) -> tensor<*xbf16> {
  return %x : tensor<*xbf16>
}

func.func @i1(%x: tensor<*xi1>) -> tensor<*xi1> {
  return %x : tensor<*xi1>
}

func.func @i4(%x: tensor<*xi4>) -> tensor<*xi4> {
  return %x : tensor<*xi4>
}

func.func @i8(%x: tensor<*xi8>) -> tensor<*xi8> {
  return %x : tensor<*xi8>
}

func.func @i32(%x: tensor<*xi32>) -> tensor<*xi32> {
  return %x : tensor<*xi32>
}

func.func @i48(%x: tensor<*xi48>) -> tensor<*xi48> {
  return %x : tensor<*xi48>
}
