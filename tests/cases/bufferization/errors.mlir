// FLAGS: --split-input-file --verify-diagnostics

func.func @f(%i: index) {
  // expected-error @+1 {{'bufferization.alloc_tensor' op has 1 size, but 'tensor<2xf32>' needs 0}}
  %0 = bufferization.alloc_tensor(%i) : tensor<2xf32>
  return
}

// -----

func.func @f(%i: index, %t: tensor<?xf32>) {
  // expected-error @+1 {{'bufferization.alloc_tensor' op has sizes, but takes them from the tensor that it copies}}
  %0 = bufferization.alloc_tensor(%i) copy(%t) : tensor<?xf32>
  return
}

// -----

func.func @f(%m: memref<2xf32>) {
  // expected-error @+1 {{'bufferization.to_tensor' op turns 'memref<2xf32>' into 'tensor<?xf32>', but the shape and the element type must stay}}
  %0 = bufferization.to_tensor %m : memref<2xf32> to tensor<?xf32>
  return
}

// -----

func.func @f(%m: memref<2xf32>) {
  // expected-error @+1 {{'bufferization.clone' op turns 'memref<2xf32>' into 'memref<3xf32>', but the shape and the element type must stay}}
  %0 = bufferization.clone %m : memref<2xf32> to memref<3xf32>
  return
}

// -----

func.func @f(%m: memref<2xf32>, %t: tensor<2xf32>) {
  // expected-error @+1 {{'bufferization.materialize_in_destination' op must be 'writable' if and only if its destination is a memref}}
  bufferization.materialize_in_destination %t in %m : (tensor<2xf32>, memref<2xf32>) -> ()
  return
}

// -----

func.func @f(%t: tensor<2xf32>) {
  // expected-error @+1 {{'bufferization.materialize_in_destination' op has 0 results, but its destination calls for 1}}
  bufferization.materialize_in_destination %t in %t : (tensor<2xf32>, tensor<2xf32>) -> ()
  return
}

// -----

func.func @f(%m: memref<2xf32>, %c: i1) {
  // expected-error @+1 {{'bufferization.dealloc' op has 1 buffer, but 2 conditions}}
  bufferization.dealloc (%m : memref<2xf32>) if (%c, %c)
  return
}
