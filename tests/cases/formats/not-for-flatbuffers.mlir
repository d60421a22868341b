// FLAGS: --emit-tosa --split-input-file

func.func @main(%a: tensor<2xf64>) -> tensor<2xf64> {
  return %a : tensor<2xf64>
}

// -----

func.func @main(%a: tensor<2xui8>) -> tensor<2xui8> {
  return %a : tensor<2xui8>
}

// -----

func.func @main(%a: tensor<4294967296xi8>) -> tensor<4294967296xi8> {
  return %a : tensor<4294967296xi8>
}

// -----

func.func @main(%a: i32) -> i32 {
  return %a : i32
}

// -----

func.func private @other()
func.func @main(%a: tensor<i8>) -> tensor<i8> {
  return %a : tensor<i8>
}

// -----

module {}

// -----

func.func @main() {
  %0 = arith.constant dense<1> : tensor<i8>
  %1 = tosa.const values(dense_resource<gone> : tensor<2xi8>) : () -> tensor<2xi8>
  %2 = tosa.const values(dense<1> : tensor<65536x65537xi8>) : () -> tensor<65536x65537xi8>
  return
}
