// FLAGS: --canonicalize

// Reshapes in a row become one, or none.
// CHECK-LABEL: @chains
// CHECK-NEXT: %c8 = arith.constant 8 : index
// CHECK-NEXT: %collapsed = tensor.collapse_shape %arg0 {{\[\[}}0, 1, 2]] : tensor<2x3x4xf32> into tensor<24xf32>
// CHECK-NEXT: %collapsed_0 = tensor.collapse_shape %arg0 {{\[\[}}0], [1, 2]] : tensor<2x3x4xf32> into tensor<2x12xf32>
// CHECK-NEXT: %0 = arith.muli %arg2, %c8 overflow<nsw> : index
// CHECK-NEXT: %expanded = tensor.expand_shape %arg1 {{\[\[}}0, 1]] output_shape [2, %0] : tensor<?xf32> into tensor<2x?xf32>
// CHECK-NEXT: return %collapsed, %arg0, %collapsed_0, %expanded
func.func @chains(%a: tensor<2x3x4xf32>, %b: tensor<?xf32>, %n: index) -> (tensor<24xf32>, tensor<2x3x4xf32>, tensor<2x12xf32>, tensor<2x?xf32>) {
  %0 = tensor.collapse_shape %a [[0, 1], [2]] : tensor<2x3x4xf32> into tensor<6x4xf32>
  %1 = tensor.collapse_shape %0 [[0, 1]] : tensor<6x4xf32> into tensor<24xf32>
  %2 = tensor.expand_shape %0 [[0, 1], [2]] output_shape [2, 3, 4] : tensor<6x4xf32> into tensor<2x3x4xf32>
  %3 = tensor.expand_shape %1 [[0, 1]] output_shape [2, 12] : tensor<24xf32> into tensor<2x12xf32>
  %4 = tensor.expand_shape %b [[0, 1, 2]] output_shape [2, %n, 8] : tensor<?xf32> into tensor<2x?x8xf32>
  %5 = tensor.collapse_shape %4 [[0], [1, 2]] : tensor<2x?x8xf32> into tensor<2x?xf32>
  return %1, %2, %3, %5 : tensor<24xf32>, tensor<2x3x4xf32>, tensor<2x12xf32>, tensor<2x?xf32>
}

// Next to a size of 0 or another dynamic size, a dynamic size may come back as any other.
// CHECK-LABEL: @sizes_may_differ
// CHECK-NEXT: %collapsed = tensor.collapse_shape %arg0 {{\[\[}}0, 1]] : tensor<0x?xf32> into tensor<?xf32>
// CHECK-NEXT: %expanded = tensor.expand_shape %collapsed {{\[\[}}0, 1]] output_shape [0, %arg2] : tensor<?xf32> into tensor<0x?xf32>
// CHECK-NEXT: %collapsed_0 = tensor.collapse_shape %arg1 {{\[\[}}0, 1]] : tensor<?x?xf32> into tensor<?xf32>
// CHECK-NEXT: %expanded_1 = tensor.expand_shape %collapsed_0 {{\[\[}}0, 1]] output_shape [%arg2, %arg2] : tensor<?xf32> into tensor<?x?xf32>
// CHECK-NEXT: return %expanded, %expanded_1
func.func @sizes_may_differ(%a: tensor<0x?xf32>, %b: tensor<?x?xf32>, %n: index) -> (tensor<0x?xf32>, tensor<?x?xf32>) {
  %0 = tensor.collapse_shape %a [[0, 1]] : tensor<0x?xf32> into tensor<?xf32>
  %1 = tensor.expand_shape %0 [[0, 1]] output_shape [0, %n] : tensor<?xf32> into tensor<0x?xf32>
  %2 = tensor.collapse_shape %b [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  %3 = tensor.expand_shape %2 [[0, 1]] output_shape [%n, %n] : tensor<?xf32> into tensor<?x?xf32>
  return %1, %3 : tensor<0x?xf32>, tensor<?x?xf32>
}

// Constants and scalars take the new shape.
// CHECK-LABEL: @scalars
// CHECK-NEXT: %c1 = arith.constant 1 : index
// CHECK-NEXT: %cst = arith.constant dense<1> : tensor<4xi32>
// CHECK-NEXT: %cst_0 = arith.constant dense<[1, 2]> : tensor<2xi32>
// CHECK-NEXT: %splat = tensor.splat %arg0 : tensor<1x2xi32>
// CHECK-NEXT: return %cst_0, %splat, %cst, %c1
func.func @scalars(%x: i32) -> (tensor<2xi32>, tensor<1x2xi32>, tensor<4xi32>, index) {
  %c = arith.constant dense<[[1, 2]]> : tensor<1x2xi32>
  %0 = tensor.collapse_shape %c [[0, 1]] : tensor<1x2xi32> into tensor<2xi32>
  %splat = tensor.splat %x : tensor<2xi32>
  %1 = tensor.expand_shape %splat [[0, 1]] output_shape [1, 2] : tensor<2xi32> into tensor<1x2xi32>
  %one = arith.constant 1 : i32
  %2 = tensor.splat %one : tensor<4xi32>
  %3 = tensor.rank %splat : tensor<2xi32>
  return %0, %1, %2, %3 : tensor<2xi32>, tensor<1x2xi32>, tensor<4xi32>, index
}

// Only the last of two reshapes or bitcasts counts, and a reshape's sizes are in its list.
// CHECK-LABEL: @last_counts
// CHECK-NEXT: %reshape = tensor.reshape %arg0(%arg2) : (tensor<*xi32>, tensor<?xi32>) -> tensor<*xi32>
// CHECK-NEXT: %0 = tensor.bitcast %reshape : tensor<*xi32> to tensor<*xf32>
// CHECK-NEXT: %extracted = tensor.extract %arg1[%arg3] : tensor<?xi32>
// CHECK-NEXT: %1 = arith.index_cast %extracted : i32 to index
// CHECK-NEXT: return %0, %1
func.func @last_counts(%t: tensor<*xi32>, %s: tensor<?xi32>, %r: tensor<?xi32>, %i: index) -> (tensor<*xf32>, index) {
  %0 = tensor.reshape %t(%s) : (tensor<*xi32>, tensor<?xi32>) -> tensor<*xi32>
  %1 = tensor.reshape %0(%r) : (tensor<*xi32>, tensor<?xi32>) -> tensor<*xi32>
  %2 = tensor.bitcast %1 : tensor<*xi32> to tensor<*xui32>
  %3 = tensor.bitcast %2 : tensor<*xui32> to tensor<*xf32>
  %4 = tensor.dim %0, %i : tensor<*xi32>
  return %3, %4 : tensor<*xf32>, index
}

// Inputs and result share what is known of their sizes.
// CHECK-LABEL: @concat
// CHECK-NEXT: %cast = tensor.cast %arg1 : tensor<?x?xf32> to tensor<4x?xf32>
// CHECK-NEXT: %concat = tensor.concat dim(1) %arg0, %cast : (tensor<4x?xf32>, tensor<4x?xf32>) -> tensor<4x?xf32>
// CHECK-NEXT: %cast_0 = tensor.cast %concat : tensor<4x?xf32> to tensor<?x?xf32>
// CHECK-NEXT: return %cast_0, %arg1
func.func @concat(%a: tensor<4x?xf32>, %b: tensor<?x?xf32>) -> (tensor<?x?xf32>, tensor<?x?xf32>) {
  %0 = tensor.concat dim(1) %a, %b : (tensor<4x?xf32>, tensor<?x?xf32>) -> tensor<?x?xf32>
  %1 = tensor.concat dim(0) %b : (tensor<?x?xf32>) -> tensor<?x?xf32>
  return %0, %1 : tensor<?x?xf32>, tensor<?x?xf32>
}

// Paddings with one value add up, and one of nothing stays only with `nofold`.
// CHECK-LABEL: @paddings
// CHECK-NEXT: %padded = tensor.pad %arg0 low[3] high[3] {
// CHECK-NEXT: ^bb0(%arg2: index):
// CHECK-NEXT: tensor.yield %arg1 : f32
// CHECK-NEXT: } : tensor<2xf32> to tensor<8xf32>
// CHECK-NEXT: %cast = tensor.cast %padded : tensor<8xf32> to tensor<?xf32>
// CHECK-NEXT: %padded_0 = tensor.pad %arg0 nofold low[0] high[0] {
// CHECK-NEXT: ^bb0(%arg2: index):
// CHECK-NEXT: tensor.yield %arg1 : f32
// CHECK-NEXT: } : tensor<2xf32> to tensor<2xf32>
// CHECK-NEXT: return %cast, %padded_0
func.func @paddings(%t: tensor<2xf32>, %v: f32) -> (tensor<?xf32>, tensor<2xf32>) {
  %c1 = arith.constant 1 : index
  %0 = tensor.pad %t low[%c1] high[0] { ^bb0(%i: index): tensor.yield %v : f32 } : tensor<2xf32> to tensor<?xf32>
  %1 = tensor.pad %0 low[2] high[3] { ^bb0(%i: index): tensor.yield %v : f32 } : tensor<?xf32> to tensor<?xf32>
  %2 = tensor.pad %t low[0] high[0] { ^bb0(%i: index): tensor.yield %v : f32 } : tensor<2xf32> to tensor<2xf32>
  %3 = tensor.pad %2 nofold low[0] high[0] { ^bb0(%i: index): tensor.yield %v : f32 } : tensor<2xf32> to tensor<2xf32>
  return %1, %3 : tensor<?xf32>, tensor<2xf32>
}

// A cast that may not run tells nothing about a padding.
// CHECK-LABEL: @guarded_cast
// CHECK-NEXT: %padded = tensor.pad %arg0 low[1] high[0] {
// CHECK-NEXT: ^bb0(%arg3: index):
// CHECK-NEXT: tensor.yield %arg1 : f32
// CHECK-NEXT: } : tensor<?xf32> to tensor<?xf32>
// CHECK-NEXT: scf.if %arg2 {
// CHECK-NEXT: %cast = tensor.cast %padded : tensor<?xf32> to tensor<8xf32>
// CHECK-NEXT: func.call @use(%cast) : (tensor<8xf32>) -> ()
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @guarded_cast(%t: tensor<?xf32>, %v: f32, %c: i1) {
  %0 = tensor.pad %t low[1] high[0] { ^bb0(%i: index): tensor.yield %v : f32 } : tensor<?xf32> to tensor<?xf32>
  scf.if %c {
    %1 = tensor.cast %0 : tensor<?xf32> to tensor<8xf32>
    func.call @use(%1) : (tensor<8xf32>) -> ()
  }
  return
}
func.func private @use(tensor<8xf32>)

// One element is computed alone, unless that would move a read past a write.
// CHECK-LABEL: @one_element
// CHECK-NEXT: %generated = tensor.generate  {
// CHECK-NEXT: ^bb0(%arg2: index):
// CHECK-NEXT: %1 = memref.load %arg0[%arg2] : memref<4xindex>
// CHECK-NEXT: tensor.yield %1 : index
// CHECK-NEXT: } : tensor<4xindex>
// CHECK-NEXT: memref.store %arg1, %arg0[%arg1] : memref<4xindex>
// CHECK-NEXT: %0 = arith.muli %arg1, %arg1 : index
// CHECK-NEXT: %extracted = tensor.extract %generated[%arg1] : tensor<4xindex>
// CHECK-NEXT: return %0, %extracted
func.func @one_element(%m: memref<4xindex>, %at: index) -> (index, index) {
  %0 = tensor.generate {
  ^bb0(%i: index):
    %square = arith.muli %i, %i : index
    tensor.yield %square : index
  } : tensor<4xindex>
  %1 = tensor.generate {
  ^bb0(%i: index):
    %read = memref.load %m[%i] : memref<4xindex>
    tensor.yield %read : index
  } : tensor<4xindex>
  memref.store %at, %m[%at] : memref<4xindex>
  %2 = tensor.extract %0[%at] : tensor<4xindex>
  %3 = tensor.extract %1[%at] : tensor<4xindex>
  return %2, %3 : index, index
}

// Tiles that are padded in one dimension after the other become one tile.
// CHECK-LABEL: @tiles
// CHECK-NEXT: %extracted_slice = tensor.extract_slice %arg0[6, 7] [3, 2] [1, 1] : tensor<9x9xf32> to tensor<3x2xf32>
// CHECK-NEXT: %padded = tensor.pad %extracted_slice low[0, 0] high[1, 2] {
// CHECK-NEXT: ^bb0(%arg2: index, %arg3: index):
// CHECK-NEXT: tensor.yield %arg1 : f32
// CHECK-NEXT: } : tensor<3x2xf32> to tensor<4x4xf32>
// CHECK-NEXT: return %padded
func.func @tiles(%t: tensor<9x9xf32>, %v: f32) -> tensor<4x4xf32> {
  %0 = tensor.extract_slice %t[6, 0] [3, 9] [1, 1] : tensor<9x9xf32> to tensor<3x9xf32>
  %1 = tensor.pad %0 low[0, 0] high[1, 0] { ^bb0(%i: index, %j: index): tensor.yield %v : f32 } : tensor<3x9xf32> to tensor<4x9xf32>
  %2 = tensor.extract_slice %1[0, 7] [4, 2] [1, 1] : tensor<4x9xf32> to tensor<4x2xf32>
  %3 = tensor.pad %2 low[0, 0] high[0, 2] { ^bb0(%i: index, %j: index): tensor.yield %v : f32 } : tensor<4x2xf32> to tensor<4x4xf32>
  return %3 : tensor<4x4xf32>
}
