// FLAGS: --split-input-file --allow-unregistered-dialect
// FLAGS: --split-input-file --allow-unregistered-dialect --verify-diagnostics

func.func @f(%t: tensor<4x8xf32>) {
  // expected-error @+1 {{'tensor.cast' op casts 'tensor<4x8xf32>' to 'tensor<5x?xf32>', but no tensor has both shapes}}
  %0 = tensor.cast %t : tensor<4x8xf32> to tensor<5x?xf32>
  return
}

// -----

func.func @f(%t: tensor<4x8xf32>) {
  // expected-error @+1 {{'tensor.cast' op casts 'tensor<4x8xf32>' to 'tensor<4x8xi32>', but the element type must stay}}
  %0 = tensor.cast %t : tensor<4x8xf32> to tensor<4x8xi32>
  return
}

// -----

func.func @f(%t: tensor<4x8xf32>, %i: index) {
  // expected-error @+1 {{'tensor.extract' op has 1 subscript, but 'tensor<4x8xf32>' needs 2}}
  %0 = tensor.extract %t[%i] : tensor<4x8xf32>
  return
}

// -----

func.func @f(%i: index) {
  // expected-error @+1 {{'tensor.empty' op has 1 size, but 'tensor<4xf32>' needs 0}}
  %0 = tensor.empty(%i) : tensor<4xf32>
  return
}

// -----

func.func @f(%v: f32) {
  // expected-error @+1 {{'tensor.from_elements' op has 1 operand, but needs one for each element of 'tensor<2xf32>'}}
  %0 = tensor.from_elements %v : tensor<2xf32>
  return
}

// -----

func.func @f(%t: tensor<4x8xf32>) {
  // expected-error @+1 {{'tensor.extract_slice' op has 1 offset, but needs 2}}
  %0 = tensor.extract_slice %t[0] [1] [1] : tensor<4x8xf32> to tensor<1xf32>
  return
}

// -----

func.func @f(%t: tensor<4x8xf32>) {
  // expected-error @+1 {{'tensor.extract_slice' op has the offset -1, but needs 0 or more}}
  %0 = tensor.extract_slice %t[-1, 0] [1, 2] [1, 1] : tensor<4x8xf32> to tensor<2xf32>
  return
}

// -----

func.func @f(%t: tensor<4x8xf32>) {
  // expected-error @+1 {{'tensor.extract_slice' op has a slice of type 'tensor<2xf32>', but its sizes call for 'tensor<2x2xf32>', perhaps without dimensions of size 1}}
  %0 = tensor.extract_slice %t[0, 0] [2, 2] [1, 1] : tensor<4x8xf32> to tensor<2xf32>
  return
}

// -----

func.func @f(%t: tensor<4x8xf32>) {
  // expected-error @+1 {{'tensor.extract_slice' op reaches outside 'tensor<4x8xf32>' in dimension 1}}
  %0 = tensor.extract_slice %t[0, 2] [1, 4] [1, 9223372036854775807] : tensor<4x8xf32> to tensor<4xf32>
  return
}

// -----

func.func @f(%t: tensor<4x8xf32>) {
  // expected-error @+1 {{'tensor.parallel_insert_slice' op must be directly inside 'scf.forall.in_parallel'}}
  tensor.parallel_insert_slice %t into %t[0, 0] [4, 8] [1, 1] : tensor<4x8xf32> into tensor<4x8xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{'memref.load' op has 0 subscripts, but 'memref<4xf32>' needs 1}}
  %0 = memref.load %m[] : memref<4xf32>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{'memref.alloc' op attribute 'alignment' is 3 : i64, but must be a power of two of type i64}}
  %0 = memref.alloc() alignment = 3 : memref<4xf32>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{'memref.alloc' op has 0 symbols, but the layout of 'memref<4xf32, strided<[?]>>' needs 1}}
  %0 = memref.alloc() : memref<4xf32, strided<[?]>>
  return
}

// -----

func.func @f(%c: i1) {
  // expected-error @+1 {{'cf.br' op passed value 0 has type 'i1', but its successor calls for 'f32'}}
  cf.br ^next(%c : i1)
^next(%x: f32):
  return
}

// -----

func.func @f(%c: i1) {
  // expected-error @+1 {{'cf.cond_br' op has 1 weight, but needs one for each of its 2 successors}}
  cf.cond_br %c weights([1]), ^next, ^next
^next:
  return
}

// -----

func.func @f(%c: i1, %v: f32) {
  // expected-error @+1 {{'cf.switch' op needs 'case_operand_segments' to divide 1 operand among 1 case}}
  "cf.switch"(%c, %v)[^next, ^next] <{case_operand_segments = array<i32: -1>, operandSegmentSizes = array<i32: 1, 0, 1>}> : (i1, f32) -> ()
^next:
  return
}

// -----

func.func @f(%c: i1) {
  // expected-error @+1 {{'cf.switch' op needs 1 number of type 'i1' in 'case_values'}}
  "cf.switch"(%c)[^next, ^next] <{case_operand_segments = array<i32: 0>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i1) -> ()
^next:
  return
}

// -----

func.func @f(%flag: i8) {
  // expected-error @+1 {{this case does not fit the flag's type 'i8'}}
  cf.switch %flag : i8, [default: ^next, 256: ^next]
^next:
  return
}
