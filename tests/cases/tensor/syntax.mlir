// FLAGS: --syntax=llvm24

func.func @tensors(%t: tensor<4x?xf32>, %u: tensor<*xf32>, %i: index, %f: f32, %shape: tensor<2xi32>, %at: tensor<5x1xindex>) {
  %0 = tensor.bitcast %t {note} : tensor<4x?xf32> to tensor<4x?xi32>
  %1 = tensor.collapse_shape %t [[0, 1]] {note} : tensor<4x?xf32> into tensor<?xf32>
  %2 = tensor.expand_shape %t [[0, 1], [2]] output_shape [2, 2, %i] {note} : tensor<4x?xf32> into tensor<2x2x?xf32>
  %3 = tensor.concat dim(0) %t, %t {note} : (tensor<4x?xf32>, tensor<4x?xf32>) -> tensor<8x?xf32>
  %4 = tensor.gather %t[%at] gather_dims([0]) unique {note} : (tensor<4x?xf32>, tensor<5x1xindex>) -> tensor<5x?xf32>
  %5 = tensor.scatter %4 into %t[%at] scatter_dims([0]) unique {note} : (tensor<5x?xf32>, tensor<4x?xf32>, tensor<5x1xindex>) -> tensor<4x?xf32>
  %6 = tensor.generate %i {
  ^bb0(%a: index):
    tensor.yield %f {note} : f32
  } {note} : tensor<?xf32>
  %7 = tensor.pad %t nofold low[1, %i] high[0, 2] {
  ^bb0(%a: index, %b: index):
    tensor.yield %f : f32
  } {note} : tensor<4x?xf32> to tensor<5x?xf32>
  %8 = tensor.rank %u {note} : tensor<*xf32>
  %9 = tensor.reshape %u(%shape) {note} : (tensor<*xf32>, tensor<2xi32>) -> tensor<?x?xf32>
  %10 = tensor.splat %f[%i] {note} : tensor<2x?xf32>
  %11 = tensor.splat %f : tensor<2xf32>
  return
}
