// FLAGS: --tosa-input-shape='batch=3 args=arg1:1x4'
// FLAGS: --tosa-input-shape=batch=3
// FLAGS: --tosa-input-shape='args=arg0:2x2,arg1:1x4'
// FLAGS: --tosa-input-shape=args=arg2:1
// FLAGS: --tosa-input-shape=args=arg0:3x5
// FLAGS: --tosa-input-shape=args=arg0:3x2,arg0:3x2
// FLAGS: --tosa-input-shape=args=arg0:0x2
// FLAGS: --tosa-input-shape=batch=0
// FLAGS: --tosa-input-shape=args=arg0:3x2,arg1:4x4 --tosa-input-shape=batch=2
// FLAGS: --tosa-input-shape=args=arg0:3x2,arg1:4x4 --tosa-input-shape=batch=1
func.func @main(%x: tensor<?x2xf32>, %y: tensor<?x?xf32>) -> tensor<6xf32> {
  %six = tosa.const_shape values(dense<6> : tensor<1xindex>) : () -> !tosa.shape<1>
  %0 = tosa.reshape %x, %six : (tensor<?x2xf32>, !tosa.shape<1>) -> tensor<6xf32>
  return %0 : tensor<6xf32>
}
