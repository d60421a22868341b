// FLAGS: --linalg-generalize-named-ops
// FLAGS: --convert-linalg-to-loops

func.func @convolution(%x: memref<1x?x2xi8>, %w: memref<3x2x4xi8>, %y: memref<1x?x4xi32>) {
  linalg.conv_1d_nwc_wcf {strides = dense<2> : tensor<1xi64>, note}
      ins(%x, %w : memref<1x?x2xi8>, memref<3x2x4xi8>) outs(%y : memref<1x?x4xi32>)
  return
}

func.func @positions(%y: memref<3xindex>, %scalar: memref<f32>, %v: f32) {
  linalg.map outs(%y : memref<3xindex>) (%old: index) {
    %i = linalg.index 0 : index
    linalg.yield %i : index
  }
  linalg.fill ins(%v : f32) outs(%scalar : memref<f32>)
  return
}

func.func @on_tensors(%x: tensor<2x3x4xf32>, %y: tensor<3x4x2xf32>, %z: tensor<4xf32>) -> tensor<4xf32> {
  %0 = linalg.transpose ins(%x : tensor<2x3x4xf32>) outs(%y : tensor<3x4x2xf32>) permutation = [1, 2, 0]
  %1 = linalg.reduce { arith.addf } ins(%0 : tensor<3x4x2xf32>) outs(%z : tensor<4xf32>) dimensions = [0, 2]
  return %1 : tensor<4xf32>
}
