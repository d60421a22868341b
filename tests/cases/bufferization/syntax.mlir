// FLAGS: --syntax=llvm24
// FLAGS: --syntax=llvm22

func.func @bufferization(%t: tensor<?xf32>, %m: memref<?xf32>, %i: index, %c: i1) {
  %0 = bufferization.alloc_tensor(%i) size_hint = %i {memory_space = 1, note} : tensor<?xf32>
  %1 = bufferization.alloc_tensor() copy(%t) : tensor<?xf32>
  %2 = bufferization.clone %m {note} : memref<?xf32> to memref<?xf32>
  %3:2 = bufferization.dealloc (%m, %2 : memref<?xf32>, memref<?xf32>) if (%c, %c) retain (%m, %2 : memref<?xf32>, memref<?xf32>) {note}
  bufferization.dealloc
  bufferization.dealloc_tensor %0 {note} : tensor<?xf32>
  %4 = bufferization.materialize_in_destination %t in %1 {note} : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  bufferization.materialize_in_destination %t in restrict writable %m : (tensor<?xf32>, memref<?xf32>) -> ()
  %5 = bufferization.to_buffer %t read_only {note} : tensor<?xf32> to memref<?xf32>
  %6 = bufferization.to_tensor %m restrict writable {note} : memref<?xf32> to tensor<?xf32>
  return
}
