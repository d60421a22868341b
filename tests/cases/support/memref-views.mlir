// FLAGS: --split-input-file --canonicalize

func.func @views(%m: memref<8x16xf32>, %i: index) -> (memref<?x16xf32>, memref<4xf32, strided<[2], offset: ?>>, memref<2x?xf32, strided<[?, 1], offset: 3>>) {
  %same = memref.cast %m : memref<8x16xf32> to memref<8x16xf32>
  %loose = memref.cast %same : memref<8x16xf32> to memref<?x16xf32>
  %row = memref.subview %m[%i, 1] [1, 4] [1, 2] : memref<8x16xf32> to memref<4xf32, strided<[2], offset: ?>>
  %anew = memref.reinterpret_cast %m to offset: [3], sizes: [2, %i], strides: [%i, 1] : memref<8x16xf32> to memref<2x?xf32, strided<[?, 1], offset: 3>>
  return %loose, %row, %anew : memref<?x16xf32>, memref<4xf32, strided<[2], offset: ?>>, memref<2x?xf32, strided<[?, 1], offset: 3>>
}

// -----

func.func @faults(%m: memref<8x16xf32>) {
  %0 = memref.cast %m : memref<8x16xf32> to memref<8x16xf32, 1>
  %1 = memref.cast %m : memref<8x16xf32> to memref<8x16xf32, strided<[32, 1]>>
  %2 = memref.subview %m[1, 0] [2, 4] [1, 1] : memref<8x16xf32> to memref<2x4xf32, strided<[16, 1]>>
  %3 = memref.subview %m[0, 0] [2, 4] [1, 1] : memref<8x16xf32> to memref<2x4xf32>
  %4 = memref.subview %m[7, 0] [2, 16] [1, 1] : memref<8x16xf32> to memref<2x16xf32, strided<[16, 1], offset: 112>>
  %5 = memref.reinterpret_cast %m to offset: [0], sizes: [4], strides: [1] : memref<8x16xf32> to memref<5xf32>
  %6 = memref.reinterpret_cast %m to offset: [], sizes: [4], strides: [1] : memref<8x16xf32> to memref<4xf32>
  return
}
