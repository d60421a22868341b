// FLAGS: --tosa-report -o /dev/null

// Each call counts its callee's work. The weights count once.
func.func @main(%x: tensor<1x4x4xf32>, %flag: tensor<i1>) -> tensor<1x4x4xf32> {
  %once = func.call @dense(%x) : (tensor<1x4x4xf32>) -> tensor<1x4x4xf32>
  %choice = tosa.cond_if %flag : tensor<i1> -> tensor<1x4x4xf32> {
    %a = func.call @dense(%once) : (tensor<1x4x4xf32>) -> tensor<1x4x4xf32>
    %b = func.call @dense(%a) : (tensor<1x4x4xf32>) -> tensor<1x4x4xf32>
    tosa.yield %b : tensor<1x4x4xf32>
  } else {
    %c = func.call @dense(%x) : (tensor<1x4x4xf32>) -> tensor<1x4x4xf32>
    tosa.yield %c : tensor<1x4x4xf32>
  }
  return %choice : tensor<1x4x4xf32>
}

func.func private @dense(%x: tensor<1x4x4xf32>) -> tensor<1x4x4xf32> {
  %zp = tosa.const values(dense<0.0> : tensor<1xf32>) : () -> tensor<1xf32>
  %w = tosa.const values(dense<1.0> : tensor<1x4x4xf32>) : () -> tensor<1x4x4xf32>
  %y = tosa.matmul %x, %w, %zp, %zp : (tensor<1x4x4xf32>, tensor<1x4x4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x4xf32>
  return %y : tensor<1x4x4xf32>
}

func.func @recursive(%x: tensor<8xi8>) -> tensor<8xi8> {
  %y = func.call @recursive(%x) : (tensor<8xi8>) -> tensor<8xi8>
  return %y : tensor<8xi8>
}

func.func private @declared(tensor<8xi8>)
