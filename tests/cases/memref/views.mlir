// FLAGS: --split-input-file --canonicalize --verify-diagnostics

// Only the cast that changes nothing goes.
// CHECK-LABEL: func.func @views
// CHECK-SAME: ([[M:%arg0]]: memref<8x16xf32>, [[I:%arg1]]: index)
func.func @views(%m: memref<8x16xf32>, %i: index) -> (memref<?x16xf32>, memref<4xf32, strided<[2], offset: ?>>, memref<2x?xf32, strided<[?, 1], offset: 3>>) {
  %same = memref.cast %m : memref<8x16xf32> to memref<8x16xf32>
  // CHECK-NEXT: [[LOOSE:%.+]] = memref.cast [[M]] : memref<8x16xf32> to memref<?x16xf32>
  %loose = memref.cast %same : memref<8x16xf32> to memref<?x16xf32>
  // CHECK-NEXT: [[ROW:%.+]] = memref.subview [[M]][[[I]], 1] [1, 4] [1, 2] : memref<8x16xf32> to memref<4xf32, strided<[2], offset: ?>>
  %row = memref.subview %m[%i, 1] [1, 4] [1, 2] : memref<8x16xf32> to memref<4xf32, strided<[2], offset: ?>>
  // CHECK-NEXT: [[ANEW:%.+]] = memref.reinterpret_cast [[M]] to offset: [3], sizes: [2, [[I]]], strides: [[[I]], 1] : memref<8x16xf32> to memref<2x?xf32, strided<[?, 1], offset: 3>>
  %anew = memref.reinterpret_cast %m to offset: [3], sizes: [2, %i], strides: [%i, 1] : memref<8x16xf32> to memref<2x?xf32, strided<[?, 1], offset: 3>>
  // CHECK-NEXT: return [[LOOSE]], [[ROW]], [[ANEW]]
  return %loose, %row, %anew : memref<?x16xf32>, memref<4xf32, strided<[2], offset: ?>>, memref<2x?xf32, strided<[?, 1], offset: 3>>
}

// -----

func.func @faults(%m: memref<8x16xf32>) {
  // expected-error @+1 {{'memref.cast' op turns 'memref<8x16xf32>' into 'memref<8x16xf32, 1>', but the element type and the memory space must stay}}
  %0 = memref.cast %m : memref<8x16xf32> to memref<8x16xf32, 1>
  // expected-error @+1 {{'memref.cast' op casts 'memref<8x16xf32>' to 'memref<8x16xf32, strided<[32, 1]>>', but no buffer has both shapes and layouts}}
  %1 = memref.cast %m : memref<8x16xf32> to memref<8x16xf32, strided<[32, 1]>>
  // expected-error @+1 {{'memref.subview' op has type 'memref<2x4xf32, strided<[16, 1]>>', whose offset and strides are not those of this window of 'memref<8x16xf32>'}}
  %2 = memref.subview %m[1, 0] [2, 4] [1, 1] : memref<8x16xf32> to memref<2x4xf32, strided<[16, 1]>>
  // expected-error @+1 {{'memref.subview' op has type 'memref<2x4xf32>', whose offset and strides are not those of this window of 'memref<8x16xf32>'}}
  %3 = memref.subview %m[0, 0] [2, 4] [1, 1] : memref<8x16xf32> to memref<2x4xf32>
  // expected-error @+1 {{'memref.subview' op reaches outside 'memref<8x16xf32>' in dimension 0}}
  %4 = memref.subview %m[7, 0] [2, 16] [1, 1] : memref<8x16xf32> to memref<2x16xf32, strided<[16, 1], offset: 112>>
  // expected-error @+1 {{'memref.reinterpret_cast' op has type 'memref<5xf32>', but is given another size}}
  %5 = memref.reinterpret_cast %m to offset: [0], sizes: [4], strides: [1] : memref<8x16xf32> to memref<5xf32>
  // expected-error @+1 {{'memref.reinterpret_cast' op has 0 offsets, but needs 1}}
  %6 = memref.reinterpret_cast %m to offset: [], sizes: [4], strides: [1] : memref<8x16xf32> to memref<4xf32>
  return
}
