// FLAGS: --canonicalize

// Constants move into the type of a view, and its users look through the cast back.
// CHECK-LABEL: @constants
// CHECK-NEXT: %subview = memref.subview %arg0[2, 0] [1, 2] [1, 2] : memref<8x8xf32> to memref<2xf32, strided<[2], offset: 16>>
// CHECK-NEXT: %reinterpret_cast = memref.reinterpret_cast %arg0 to offset: [2], sizes: [2], strides: [2] : memref<8x8xf32> to memref<2xf32, strided<[2], offset: 2>>
// CHECK-NEXT: %view = memref.view %arg1[%arg2][] : memref<64xi8> to memref<2xf32>
// CHECK-NEXT: %0 = memref.load %subview[%arg2] : memref<2xf32, strided<[2], offset: 16>>
// CHECK-NEXT: %1 = memref.load %reinterpret_cast[%arg2] : memref<2xf32, strided<[2], offset: 2>>
// CHECK-NEXT: %2 = memref.load %view[%arg2] : memref<2xf32>
// CHECK-NEXT: return %0, %1, %2
func.func @constants(%m: memref<8x8xf32>, %bytes: memref<64xi8>, %i: index) -> (f32, f32, f32) {
  %c2 = arith.constant 2 : index
  %0 = memref.subview %m[%c2, 0] [1, %c2] [1, %c2] : memref<8x8xf32> to memref<?xf32, strided<[?], offset: ?>>
  %1 = memref.reinterpret_cast %m to offset: [%c2], sizes: [%c2], strides: [%c2] : memref<8x8xf32> to memref<?xf32, strided<[?], offset: ?>>
  %2 = memref.view %bytes[%i][%c2] : memref<64xi8> to memref<?xf32>
  %a = memref.load %0[%i] : memref<?xf32, strided<[?], offset: ?>>
  %b = memref.load %1[%i] : memref<?xf32, strided<[?], offset: ?>>
  %c = memref.load %2[%i] : memref<?xf32>
  return %a, %b, %c : f32, f32, f32
}

// Views that undo each other go.
// CHECK-LABEL: @undone
// CHECK-NEXT: return %arg0, %arg0, %arg0, %arg0
func.func @undone(%m: memref<2x3xf32>) -> (memref<2x3xf32>, memref<2x3xf32>, memref<2x3xf32>, memref<2x3xf32>) {
  %0 = memref.transpose %m (i, j) -> (j, i) : memref<2x3xf32> to memref<3x2xf32, strided<[1, 3]>>
  %1 = memref.transpose %0 (i, j) -> (j, i) : memref<3x2xf32, strided<[1, 3]>> to memref<2x3xf32>
  %2 = memref.collapse_shape %m [[0, 1]] : memref<2x3xf32> into memref<6xf32>
  %3 = memref.expand_shape %2 [[0, 1]] output_shape [2, 3] : memref<6xf32> into memref<2x3xf32>
  %4 = memref.memory_space_cast %m : memref<2x3xf32> to memref<2x3xf32, 1>
  %5 = memref.memory_space_cast %4 : memref<2x3xf32, 1> to memref<2x3xf32>
  %6:6 = memref.extract_strided_metadata %m : memref<2x3xf32> -> memref<f32>, index, index, index, index, index
  %7 = memref.reinterpret_cast %6#0 to offset: [0], sizes: [2, 3], strides: [3, 1] : memref<f32> to memref<2x3xf32>
  memref.copy %1, %7 : memref<2x3xf32> to memref<2x3xf32>
  return %1, %3, %5, %7 : memref<2x3xf32>, memref<2x3xf32>, memref<2x3xf32>, memref<2x3xf32>
}

// One type does not make one view if it leaves a stride open.
// CHECK-LABEL: @other_stride
// CHECK-NEXT: %reinterpret_cast = memref.reinterpret_cast %arg0 to offset: [0], sizes: [4], strides: [%arg1] : memref<4xf32, strided<[?]>> to memref<4xf32, strided<[?]>>
// CHECK-NEXT: return %reinterpret_cast
func.func @other_stride(%m: memref<4xf32, strided<[?]>>, %n: index) -> memref<4xf32, strided<[?]>> {
  %0 = memref.reinterpret_cast %m to offset: [0], sizes: [4], strides: [%n] : memref<4xf32, strided<[?]>> to memref<4xf32, strided<[?]>>
  return %0 : memref<4xf32, strided<[?]>>
}

// A size is read before its list changes, and not where it was not asked for.
// CHECK-LABEL: @sizes_of_reshape
// CHECK-NEXT: %c0 = arith.constant 0 : index
// CHECK-NEXT: %reshape = memref.reshape %arg0(%arg1) : (memref<*xf32>, memref<?xindex>) -> memref<*xf32>
// CHECK-NEXT: %0 = memref.load %arg1[%c0] : memref<?xindex>
// CHECK-NEXT: memref.store %arg2, %arg1[%arg2] : memref<?xindex>
// CHECK-NEXT: %1 = scf.if %arg3 -> (index) {
// CHECK-NEXT: %dim = memref.dim %reshape, %arg2 : memref<*xf32>
// CHECK-NEXT: scf.yield %dim : index
// CHECK-NEXT: } else {
// CHECK-NEXT: scf.yield %arg2 : index
// CHECK-NEXT: }
// CHECK-NEXT: return %0, %1
func.func @sizes_of_reshape(%m: memref<*xf32>, %shape: memref<?xindex>, %i: index, %c: i1) -> (index, index) {
  %0 = memref.reshape %m(%shape) : (memref<*xf32>, memref<?xindex>) -> memref<*xf32>
  memref.store %i, %shape[%i] : memref<?xindex>
  %c0 = arith.constant 0 : index
  %1 = memref.dim %0, %c0 : memref<*xf32>
  %2 = scf.if %c -> index {
    %size = memref.dim %0, %i : memref<*xf32>
    scf.yield %size : index
  } else {
    scf.yield %i : index
  }
  return %1, %2 : index, index
}

// A scope stays only if it frees something before the function ends.
// CHECK-LABEL: @scopes
// CHECK-NEXT: %0 = memref.alloca_scope  -> (f32) {
// CHECK-NEXT: %alloca = memref.alloca() : memref<f32>
// CHECK-NEXT: %3 = memref.atomic_rmw assign %arg0, %alloca[] : (f32, memref<f32>) -> f32
// CHECK-NEXT: memref.alloca_scope.return %3 : f32
// CHECK-NEXT: }
// CHECK-NEXT: %1 = arith.addf %0, %arg0 : f32
// CHECK-NEXT: %2 = arith.negf %1 : f32
// CHECK-NEXT: return %2
func.func @scopes(%x: f32) -> f32 {
  %0 = memref.alloca_scope -> f32 {
    %cell = memref.alloca() : memref<f32>
    %read = memref.atomic_rmw assign %x, %cell[] : (f32, memref<f32>) -> f32
    memref.alloca_scope.return %read : f32
  }
  %1 = memref.alloca_scope -> f32 {
    %sum = arith.addf %0, %x : f32
    memref.alloca_scope.return %sum : f32
  }
  %2 = arith.negf %1 : f32
  return %2 : f32
}

// An op that reads and also writes stays though its result is not used.
// CHECK-LABEL: @two_effects
// CHECK-NEXT: %0 = memref.atomic_rmw addf %arg1, %arg0[] : (f32, memref<f32>) -> f32
// CHECK-NEXT: %1 = memref.generic_atomic_rmw %arg0[] : memref<f32> {
// CHECK-NEXT: ^bb0(%arg2: f32):
// CHECK-NEXT: memref.atomic_yield %arg1 : f32
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @two_effects(%m: memref<f32>, %x: f32) {
  %0 = memref.atomic_rmw addf %x, %m[] : (f32, memref<f32>) -> f32
  %1 = memref.generic_atomic_rmw %m[] : memref<f32> {
  ^bb0(%old: f32):
    memref.atomic_yield %x : f32
  }
  return
}

// A new view starts from the buffer rather than from its base.
// CHECK-LABEL: @from_base
// CHECK-NEXT: %reinterpret_cast = memref.reinterpret_cast %arg0 to offset: [0], sizes: [2], strides: [1] : memref<?xf32> to memref<2xf32>
// CHECK-NEXT: return %reinterpret_cast
func.func @from_base(%m: memref<?xf32>) -> memref<2xf32> {
  %0:4 = memref.extract_strided_metadata %m : memref<?xf32> -> memref<f32>, index, index, index
  %1 = memref.reinterpret_cast %0#0 to offset: [0], sizes: [2], strides: [1] : memref<f32> to memref<2xf32>
  return %1 : memref<2xf32>
}
