// FLAGS: --split-input-file --allow-unregistered-dialect

func.func @f(%t: tensor<4x8xf32>) {
  %0 = tensor.cast %t : tensor<4x8xf32> to tensor<5x?xf32>
  return
}

// -----

func.func @f(%t: tensor<4x8xf32>) {
  %0 = tensor.cast %t : tensor<4x8xf32> to tensor<4x8xi32>
  return
}

// -----

func.func @f(%t: tensor<4x8xf32>, %i: index) {
  %0 = tensor.extract %t[%i] : tensor<4x8xf32>
  return
}

// -----

func.func @f(%i: index) {
  %0 = tensor.empty(%i) : tensor<4xf32>
  return
}

// -----

func.func @f(%v: f32) {
  %0 = tensor.from_elements %v : tensor<2xf32>
  return
}

// -----

func.func @f(%t: tensor<4x8xf32>) {
  %0 = tensor.extract_slice %t[0] [1] [1] : tensor<4x8xf32> to tensor<1xf32>
  return
}

// -----

func.func @f(%t: tensor<4x8xf32>) {
  %0 = tensor.extract_slice %t[-1, 0] [1, 2] [1, 1] : tensor<4x8xf32> to tensor<2xf32>
  return
}

// -----

func.func @f(%t: tensor<4x8xf32>) {
  %0 = tensor.extract_slice %t[0, 0] [2, 2] [1, 1] : tensor<4x8xf32> to tensor<2xf32>
  return
}

// -----

func.func @f(%t: tensor<4x8xf32>) {
  %0 = tensor.extract_slice %t[0, 2] [1, 4] [1, 9223372036854775807] : tensor<4x8xf32> to tensor<4xf32>
  return
}

// -----

func.func @f(%t: tensor<4x8xf32>) {
  tensor.parallel_insert_slice %t into %t[0, 0] [4, 8] [1, 1] : tensor<4x8xf32> into tensor<4x8xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  %0 = memref.load %m[] : memref<4xf32>
  return
}

// -----

func.func @f() {
  %0 = memref.alloc() alignment = 3 : memref<4xf32>
  return
}

// -----

func.func @f() {
  %0 = memref.alloc() : memref<4xf32, strided<[?]>>
  return
}

// -----

func.func @f(%c: i1) {
  cf.br ^next(%c : i1)
^next(%x: f32):
  return
}

// -----

func.func @f(%c: i1) {
  cf.cond_br %c weights([1]), ^next, ^next
^next:
  return
}

// -----

func.func @f(%c: i1, %v: f32) {
  "cf.switch"(%c, %v)[^next, ^next] <{case_operand_segments = array<i32: -1>, operandSegmentSizes = array<i32: 1, 0, 1>}> : (i1, f32) -> ()
^next:
  return
}

// -----

func.func @f(%c: i1) {
  "cf.switch"(%c)[^next, ^next] <{case_operand_segments = array<i32: 0>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i1) -> ()
^next:
  return
}

// -----

func.func @f(%flag: i8) {
  cf.switch %flag : i8, [default: ^next, 256: ^next]
^next:
  return
}
