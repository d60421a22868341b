// FLAGS: --tosa-report=json -o /dev/null

func.func @main(%a: tensor<?x2x3xf16>, %b: tensor<?x3x5xf16>) -> tensor<?x2x5xf16> {
  %zp = tosa.const values(dense<0.0> : tensor<1xf16>) : () -> tensor<1xf16>
  %y = tosa.matmul %a, %b, %zp, %zp : (tensor<?x2x3xf16>, tensor<?x3x5xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<?x2x5xf16> loc("a \22quoted\22\0Aname")
  return %y : tensor<?x2x5xf16>
}
