// FLAGS: --canonicalize

// Only the diagonal is copied.
// CHECK-LABEL: @diagonal
// CHECK: linalg.generic
#diagonal = affine_map<(i) -> (i, i)>
func.func @diagonal(%x: tensor<2x2xi32>, %y: tensor<2x2xi32>) -> tensor<2x2xi32> {
  %0 = linalg.generic {indexing_maps = [#diagonal, #diagonal], iterator_types = ["parallel"]}
      ins(%x : tensor<2x2xi32>) outs(%y : tensor<2x2xi32>) {
  ^bb0(%a: i32, %b: i32):
    linalg.yield %a : i32
  } -> tensor<2x2xi32>
  return %0 : tensor<2x2xi32>
}

// CHECK-LABEL: @strided_padding
// CHECK: tensor.insert_slice %arg0 into %{{.*}}[3] [2] [2]
func.func @strided_padding(%x: tensor<2xi32>, %init: tensor<8xi32>, %v: i32) -> tensor<8xi32> {
  %padded = tensor.pad %x low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %v : i32
  } : tensor<2xi32> to tensor<3xi32>
  %filled = linalg.fill ins(%v : i32) outs(%init : tensor<8xi32>) -> tensor<8xi32>
  %0 = tensor.insert_slice %padded into %filled[1] [3] [2] : tensor<3xi32> into tensor<8xi32>
  return %0 : tensor<8xi32>
}

// %y may be shorter than %x.
// CHECK-LABEL: @shortening_unpack
// CHECK: linalg.unpack
func.func @shortening_unpack(%x: tensor<?xi32>, %tiles: tensor<?x4xi32>, %y: tensor<?xi32>) -> tensor<?xi32> {
  %0 = linalg.pack %x inner_dims_pos = [0] inner_tiles = [4] into %tiles : tensor<?xi32> -> tensor<?x4xi32>
  %1 = linalg.unpack %0 inner_dims_pos = [0] inner_tiles = [4] into %y : tensor<?x4xi32> -> tensor<?xi32>
  return %1 : tensor<?xi32>
}

// CHECK-LABEL: @converting_copy
// CHECK: linalg.copy
func.func @converting_copy(%v: i8, %x: tensor<2xi8>, %y: tensor<2xi32>) -> tensor<2xi32> {
  %0 = linalg.fill ins(%v : i8) outs(%x : tensor<2xi8>) -> tensor<2xi8>
  %1 = linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%0 : tensor<2xi8>) outs(%y : tensor<2xi32>) -> tensor<2xi32>
  return %1 : tensor<2xi32>
}

// The assertion guards the cast, and the copy is valid for any size.
// CHECK-LABEL: @guarded_cast
// CHECK: linalg.copy {{.*}} -> tensor<?xi32>
// CHECK-NEXT: cf.assert
// CHECK-NEXT: tensor.cast
func.func @guarded_cast(%x: tensor<?xi32>, %y: tensor<?xi32>, %has_four: i1) -> tensor<4xi32> {
  %0 = linalg.copy ins(%x : tensor<?xi32>) outs(%y : tensor<?xi32>) -> tensor<?xi32>
  cf.assert %has_four, "four"
  %1 = tensor.cast %0 : tensor<?xi32> to tensor<4xi32>
  return %1 : tensor<4xi32>
}

// A static offset of 4 would be invalid.
// CHECK-LABEL: @only_padding
// CHECK: tensor.insert_slice %arg0 into %{{.*}}[%c4] [%dim] [1]
func.func @only_padding(%x: tensor<?xi32>, %init: tensor<4xi32>, %v: i32, %size: index) -> tensor<4xi32> {
  %padded = tensor.pad %x low[4] high[0] {
  ^bb0(%i: index):
    tensor.yield %v : i32
  } : tensor<?xi32> to tensor<?xi32>
  %filled = linalg.fill ins(%v : i32) outs(%init : tensor<4xi32>) -> tensor<4xi32>
  %0 = tensor.insert_slice %padded into %filled[0] [%size] [1] : tensor<?xi32> into tensor<4xi32>
  return %0 : tensor<4xi32>
}
