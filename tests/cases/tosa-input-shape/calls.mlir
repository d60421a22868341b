// FLAGS: --split-input-file --tosa-input-shape=args=arg0:2x3
// Calls that differ leave the function what they have in common.
func.func @main(%x: tensor<?x?xf32>, %n: index) -> tensor<?x?xf32> {
  %0 = call @double(%x, %n) : (tensor<?x?xf32>, index) -> tensor<?x?xf32>
  %1 = call @double(%0, %n) : (tensor<?x?xf32>, index) -> tensor<?x?xf32>
  return %1 : tensor<?x?xf32>
}
func.func private @double(%x: tensor<?x?xf32>, %n: index) -> tensor<?x?xf32> {
  %0 = tosa.concat %x, %x axis(0) : (tensor<?x?xf32>, tensor<?x?xf32>) -> tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}
// -----
func.func @main(%x: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %0 = call @recurs(%x) : (tensor<?x?xf32>) -> tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}
func.func private @recurs(%x: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %0 = call @recurs(%x) : (tensor<?x?xf32>) -> tensor<?x?xf32>
  call @outside(%0) : (tensor<?x?xf32>) -> ()
  return %x : tensor<?x?xf32>
}
func.func private @outside(tensor<?x?xf32>)
