// FLAGS: --loop-invariant-code-motion

// A view leaves the loop only if it is valid for any buffer, since the loop may not run.
// CHECK-LABEL: @views
// CHECK-NEXT: memref.subview %arg0[1] [2] [1]
// CHECK-NEXT: memref.cast %arg0
// CHECK-NEXT: memref.expand_shape %arg0
// CHECK-NEXT: scf.for
// CHECK-NEXT: memref.subview %arg1[1] [2] [1]
// CHECK-NEXT: memref.cast %arg1
// CHECK-NEXT: memref.expand_shape %arg1
// CHECK-NEXT: memref.reinterpret_cast
func.func @views(%four: memref<4xf32>, %any: memref<?xf32>, %n: index) {
  scf.for %i = %n to %n step %n {
    %0 = memref.subview %any[1] [2] [1] : memref<?xf32> to memref<2xf32, strided<[1], offset: 1>>
    %1 = memref.cast %any : memref<?xf32> to memref<4xf32>
    %2 = memref.expand_shape %any [[0, 1]] output_shape [2, %n] : memref<?xf32> into memref<2x?xf32>
    %3 = memref.reinterpret_cast %any to offset: [0], sizes: [8], strides: [1] : memref<?xf32> to memref<8xf32>
    %4 = memref.subview %four[1] [2] [1] : memref<4xf32> to memref<2xf32, strided<[1], offset: 1>>
    %5 = memref.cast %four : memref<4xf32> to memref<?xf32>
    %6 = memref.expand_shape %four [[0, 1]] output_shape [2, 2] : memref<4xf32> into memref<2x2xf32>
  }
  return
}
