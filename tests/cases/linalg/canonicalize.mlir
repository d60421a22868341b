// FLAGS: --canonicalize

// CHECK-LABEL: @sizes
// CHECK: tensor.cast %arg1 : tensor<?x?xf32> to tensor<3x4xf32>
// CHECK: %[[PRODUCT:.*]] = linalg.matmul ins(%arg0, %{{.*}} : tensor<2x3xf32>, tensor<3x4xf32>) outs(%{{.*}} : tensor<2x4xf32>)
// CHECK-NEXT: return %[[PRODUCT]]
func.func @sizes(%a: tensor<2x3xf32>, %b: tensor<?x?xf32>, %c: tensor<?x?xf32>) -> tensor<2x4xf32> {
  %vague = tensor.cast %a : tensor<2x3xf32> to tensor<?x?xf32>
  %0 = linalg.matmul ins(%vague, %b : tensor<?x?xf32>, tensor<?x?xf32>) outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
  %1 = tensor.cast %0 : tensor<?x?xf32> to tensor<2x4xf32>
  return %1 : tensor<2x4xf32>
}

// Taking both casts away would make an invalid op.
// CHECK-LABEL: @contradicting_sizes
// CHECK: tensor.cast
func.func @contradicting_sizes(%a: tensor<2xf32>, %b: tensor<3xf32>) -> tensor<?xf32> {
  %0 = tensor.cast %a : tensor<2xf32> to tensor<?xf32>
  %1 = tensor.cast %b : tensor<3xf32> to tensor<?xf32>
  %2 = linalg.copy ins(%0 : tensor<?xf32>) outs(%1 : tensor<?xf32>) -> tensor<?xf32>
  return %2 : tensor<?xf32>
}

// CHECK-LABEL: @memrefs
// CHECK-NEXT: linalg.fill ins(%arg2 : f32) outs(%arg0 : memref<2xf32>)
// CHECK-NEXT: return
func.func @memrefs(%a: memref<2xf32>, %none: memref<0xf32>, %v: f32) {
  %vague = memref.cast %a : memref<2xf32> to memref<?xf32>
  linalg.fill ins(%v : f32) outs(%vague : memref<?xf32>)
  linalg.fill ins(%v : f32) outs(%none : memref<0xf32>)
  linalg.copy ins(%a : memref<2xf32>) outs(%a : memref<2xf32>)
  return
}

// CHECK-LABEL: @movers
// CHECK-NEXT: linalg.broadcast ins(%arg0 : tensor<2xf32>) outs(%arg3 : tensor<4x3x2xf32>) dimensions = [1, 0]
// CHECK-NEXT: return
func.func @movers(%x: tensor<2xf32>, %a: tensor<2x3xf32>, %b: tensor<2x3x4xf32>, %c: tensor<4x3x2xf32>) -> tensor<4x3x2xf32> {
  %0 = linalg.broadcast ins(%x : tensor<2xf32>) outs(%a : tensor<2x3xf32>) dimensions = [1]
  %1 = linalg.broadcast ins(%0 : tensor<2x3xf32>) outs(%b : tensor<2x3x4xf32>) dimensions = [2]
  %2 = linalg.transpose ins(%1 : tensor<2x3x4xf32>) outs(%c : tensor<4x3x2xf32>) permutation = [2, 1, 0]
  return %2 : tensor<4x3x2xf32>
}

// CHECK-LABEL: @fills
// CHECK-NEXT: tensor.empty() : tensor<8xf32>
// CHECK-NEXT: linalg.fill
// CHECK-NEXT: return %{{.*}}, %arg1
func.func @fills(%x: tensor<2x3xf32>, %v: f32, %i: index) -> (tensor<8xf32>, f32) {
  %0 = linalg.fill ins(%v : f32) outs(%x : tensor<2x3xf32>) -> tensor<2x3xf32>
  %1 = tensor.collapse_shape %0 [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  %2 = tensor.pad %1 low[1] high[1] {
  ^bb0(%j: index):
    tensor.yield %v : f32
  } : tensor<6xf32> to tensor<8xf32>
  %3 = tensor.extract %2[%i] : tensor<8xf32>
  return %2, %3 : tensor<8xf32>, f32
}

// CHECK-LABEL: @tiles
// CHECK-NEXT: return %arg0
func.func @tiles(%x: tensor<8xi32>, %tiles: tensor<2x4xi32>, %y: tensor<8xi32>, %v: i32) -> tensor<8xi32> {
  %0 = linalg.pack %x padding_value(%v : i32) inner_dims_pos = [0] inner_tiles = [4] into %tiles : tensor<8xi32> -> tensor<2x4xi32>
  %1 = linalg.unpack %0 inner_dims_pos = [0] inner_tiles = [4] into %y : tensor<2x4xi32> -> tensor<8xi32>
  return %1 : tensor<8xi32>
}

// CHECK-LABEL: @dynamic_padding
// CHECK: %[[SIZE:.*]] = affine.apply #{{.*}}()[%{{.*}}, %{{.*}}]
// CHECK-NEXT: tensor.empty(%[[SIZE]]) : tensor<?xf32>
// CHECK-NEXT: linalg.fill
func.func @dynamic_padding(%x: tensor<?xf32>, %v: f32, %low: index) -> tensor<?xf32> {
  %0 = linalg.fill ins(%v : f32) outs(%x : tensor<?xf32>) -> tensor<?xf32>
  %1 = tensor.pad %0 low[%low] high[1] {
  ^bb0(%j: index):
    tensor.yield %v : f32
  } : tensor<?xf32> to tensor<?xf32>
  return %1 : tensor<?xf32>
}
