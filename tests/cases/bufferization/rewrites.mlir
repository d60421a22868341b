// FLAGS: --canonicalize

// Sizes and elements come from the source.
// CHECK-LABEL: @from_source
// CHECK-NEXT: %c0 = arith.constant 0 : index
// CHECK-NEXT: %0 = bufferization.alloc_tensor(%arg2) : tensor<?xf32>
// CHECK-NEXT: %dim = tensor.dim %arg0, %c0 : tensor<?xf32>
// CHECK-NEXT: %dim_0 = memref.dim %arg1, %c0 : memref<?xf32>
// CHECK-NEXT: %extracted = tensor.extract %arg0[%arg2] : tensor<?xf32>
// CHECK-NEXT: return %dim, %dim_0, %arg2, %extracted, %arg0
func.func @from_source(%t: tensor<?xf32>, %m: memref<?xf32>, %i: index) -> (index, index, index, f32, tensor<?xf32>) {
  %c0 = arith.constant 0 : index
  %buffer = bufferization.to_buffer %t read_only : tensor<?xf32> to memref<?xf32>
  %tensor = bufferization.to_tensor %m : memref<?xf32> to tensor<?xf32>
  %new = bufferization.alloc_tensor(%i) : tensor<?xf32>
  %0 = memref.dim %buffer, %c0 : memref<?xf32>
  %1 = tensor.dim %tensor, %c0 : tensor<?xf32>
  %2 = tensor.dim %new, %c0 : tensor<?xf32>
  %3 = memref.load %buffer[%i] : memref<?xf32>
  %4 = bufferization.to_tensor %buffer : memref<?xf32> to tensor<?xf32>
  return %0, %1, %2, %3, %4 : index, index, index, f32, tensor<?xf32>
}

// A buffer that is written no longer has the tensor's elements, and the tensor keeps those that the buffer had.
// CHECK-LABEL: @written
// CHECK-NEXT: %0 = bufferization.to_tensor %arg0 : memref<f32> to tensor<f32>
// CHECK-NEXT: %1 = bufferization.to_buffer %0 : tensor<f32> to memref<f32>
// CHECK-NEXT: memref.store %arg1, %1[] : memref<f32>
// CHECK-NEXT: %2 = memref.load %1[] : memref<f32>
// CHECK-NEXT: return %2
func.func @written(%m: memref<f32>, %v: f32) -> f32 {
  %t = bufferization.to_tensor %m : memref<f32> to tensor<f32>
  %copy = bufferization.to_buffer %t : tensor<f32> to memref<f32>
  memref.store %v, %copy[] : memref<f32>
  %0 = memref.load %copy[] : memref<f32>
  return %0 : f32
}

// Constants and casts make types precise.
// CHECK-LABEL: @precise
// CHECK-NEXT: %0 = bufferization.alloc_tensor() {memory_space = 1 : i64} : tensor<4xf32>
// CHECK-NEXT: %cast = tensor.cast %0 : tensor<4xf32> to tensor<?xf32>
// CHECK-NEXT: %1 = bufferization.to_buffer %arg0 : tensor<4xf32> to memref<4xf32>
// CHECK-NEXT: %cast_0 = memref.cast %1 : memref<4xf32> to memref<?xf32>
// CHECK-NEXT: return %cast, %cast_0
func.func @precise(%t: tensor<4xf32>) -> (tensor<?xf32>, memref<?xf32>) {
  %c4 = arith.constant 4 : index
  %0 = bufferization.alloc_tensor(%c4) {memory_space = 1} : tensor<?xf32>
  %vague = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %1 = bufferization.to_buffer %vague : tensor<?xf32> to memref<?xf32>
  return %0, %1 : tensor<?xf32>, memref<?xf32>
}

// A buffer that is freed at once serves as its clone, and one that is never freed is not listed.
// CHECK-LABEL: @freeing
// CHECK-NEXT: %false = arith.constant false
// CHECK-NEXT: bufferization.dealloc (%arg1 : memref<f32>) if (%arg2)
// CHECK-NEXT: return %arg0, %false
func.func @freeing(%m: memref<f32>, %n: memref<f32>, %c: i1) -> (memref<f32>, i1) {
  %false = arith.constant false
  %0 = bufferization.clone %m : memref<f32> to memref<f32>
  memref.dealloc %m : memref<f32>
  bufferization.dealloc (%n, %0, %n : memref<f32>, memref<f32>, memref<f32>) if (%c, %false, %c)
  %1 = bufferization.dealloc (%0 : memref<f32>) if (%false) retain (%0 : memref<f32>)
  return %0, %1 : memref<f32>, i1
}

// A clone that is only read goes. One whose source is written in the meantime stays.
// CHECK-LABEL: @short_lived_clones
// CHECK-NEXT: %0 = memref.load %arg0[]
// CHECK-NEXT: %1 = bufferization.clone %arg0
// CHECK-NEXT: memref.store
// CHECK-NEXT: memref.load %1[]
// CHECK-NEXT: memref.dealloc %1
func.func @short_lived_clones(%m: memref<f32>, %v: f32) -> (f32, f32) {
  %first = bufferization.clone %m : memref<f32> to memref<f32>
  %0 = memref.load %first[] : memref<f32>
  memref.dealloc %first : memref<f32>
  %second = bufferization.clone %m : memref<f32> to memref<f32>
  memref.store %v, %m[] : memref<f32>
  %1 = memref.load %second[] : memref<f32>
  memref.dealloc %second : memref<f32>
  return %0, %1 : f32, f32
}
