// FLAGS: --tosa-attach-target='specification_version=1.1.draft profiles=pro_fp extensions=shape' --tosa-validate --verify-diagnostics
func.func @f(%x: tensor<3xf32>) {
  %n = tosa.dim %x axis(0) : (tensor<3xf32>) -> !tosa.shape<1>
  %right = tosa.tile %x, %n : (tensor<3xf32>, !tosa.shape<1>) -> tensor<9xf32>
  // expected-error @+1 {{'tosa.tile' op has result type 'tensor<6xf32>', but its operands give the shape [9]}}
  %wrong = tosa.tile %x, %n : (tensor<3xf32>, !tosa.shape<1>) -> tensor<6xf32>
  %zero = tosa.sub_shape %n, %n : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  // expected-error @+1 {{'tosa.div_floor_shape' op is not defined for the values at index 0 of [3] and [0]}}
  %undefined = tosa.div_floor_shape %n, %zero : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  // expected-error @+1 {{'tosa.assert_equal_shape' op has the shapes [3] and [0], but they must be equal}}
  tosa.assert_equal_shape %n, %zero allow_broadcast(false) : (!tosa.shape<1>, !tosa.shape<1>) -> ()
  return
}
