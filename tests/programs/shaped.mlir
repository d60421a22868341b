// Tensors and buffers. Each function is called with no arguments, in order, on one machine.

memref.global "private" @counter : memref<i32> = dense<7>
memref.global "private" @grid : memref<2x3xi32> = dense<[[1, 2, 3], [4, 5, 6]]>
ml_program.global private mutable @state(dense<[1, 2]> : tensor<2xi32>) : tensor<2xi32>
ml_program.global private mutable @unset : i32

func.func @pad_and_concat() -> (tensor<3x3xindex>, tensor<2x4xindex>) {
  %t = arith.constant dense<[[10, 20], [30, 40]]> : tensor<2x2xindex>
  %padded = tensor.pad %t low[1, 0] high[0, 1] {
  ^bb0(%i: index, %j: index):
    %sum = arith.addi %i, %j : index
    tensor.yield %sum : index
  } : tensor<2x2xindex> to tensor<3x3xindex>
  %rows = tensor.generate {
  ^bb0(%i: index, %j: index):
    tensor.yield %i : index
  } : tensor<2x2xindex>
  %joined = tensor.concat dim(1) %t, %rows : (tensor<2x2xindex>, tensor<2x2xindex>) -> tensor<2x4xindex>
  return %padded, %joined : tensor<3x3xindex>, tensor<2x4xindex>
}

func.func @gather_and_scatter() -> (tensor<2x2xi32>, tensor<2x3xi32>) {
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %from = arith.constant dense<[[2], [0]]> : tensor<2x1xindex>
  %to = arith.constant dense<[[0], [1]]> : tensor<2x1xindex>
  %columns = tensor.gather %t[%from] gather_dims([1]) : (tensor<2x3xi32>, tensor<2x1xindex>) -> tensor<2x2xi32>
  %moved = tensor.scatter %columns into %t[%to] scatter_dims([1]) unique
    : (tensor<2x2xi32>, tensor<2x3xi32>, tensor<2x1xindex>) -> tensor<2x3xi32>
  return %columns, %moved : tensor<2x2xi32>, tensor<2x3xi32>
}

func.func @reshape_and_bitcast() -> (index, index, tensor<?x?xi32>) {
  %c1 = arith.constant 1 : index
  %c6 = arith.constant 6 : index
  %one = arith.constant 1.0 : f32
  %shape = arith.constant dense<[3, 2]> : tensor<2xi32>
  %flat = tensor.splat %one[%c6] : tensor<?xf32>
  %grid = tensor.reshape %flat(%shape) : (tensor<?xf32>, tensor<2xi32>) -> tensor<?x?xf32>
  %rank = tensor.rank %grid : tensor<?x?xf32>
  %columns = tensor.dim %grid, %c1 : tensor<?x?xf32>
  %bits = tensor.bitcast %grid : tensor<?x?xf32> to tensor<?x?xi32>
  return %rank, %columns, %bits : index, index, tensor<?x?xi32>
}

func.func @expand_to_other_sizes() -> tensor<?x4xi8> {
  %c1 = arith.constant 1 : index
  %c6 = arith.constant 6 : index
  %flat = tensor.empty(%c6) : tensor<?xi8>
  %0 = tensor.expand_shape %flat [[0, 1]] output_shape [%c1, 4] : tensor<?xi8> into tensor<?x4xi8>
  return %0 : tensor<?x4xi8>
}

func.func @views_share_memory() -> (memref<3x2xi32, strided<[1, 3]>>, index, index, memref<2xi32, strided<[-2], offset: 5>>) {
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i32
  %grid = memref.get_global @grid : memref<2x3xi32>
  %column = memref.subview %grid[0, 1] [2, 1] [1, 1] : memref<2x3xi32> to memref<2xi32, strided<[3], offset: 1>>
  memref.store %zero, %column[%c1] : memref<2xi32, strided<[3], offset: 1>>
  %turned = memref.transpose %grid (i, j) -> (j, i) : memref<2x3xi32> to memref<3x2xi32, strided<[1, 3]>>
  %base, %offset, %size, %stride = memref.extract_strided_metadata %column
    : memref<2xi32, strided<[3], offset: 1>> -> memref<i32>, index, index, index
  %back = memref.reinterpret_cast %base to offset: [5], sizes: [2], strides: [-2]
    : memref<i32> to memref<2xi32, strided<[-2], offset: 5>>
  return %turned, %offset, %stride, %back
    : memref<3x2xi32, strided<[1, 3]>>, index, index, memref<2xi32, strided<[-2], offset: 5>>
}

func.func @view_outside_memory() -> memref<7xi32> {
  %grid = memref.get_global @grid : memref<2x3xi32>
  %0 = memref.reinterpret_cast %grid to offset: [0], sizes: [7], strides: [1] : memref<2x3xi32> to memref<7xi32>
  return %0 : memref<7xi32>
}

func.func @bytes_as_other_elements() -> memref<5xi8> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %word = arith.constant 0xFE02 : i16
  %bytes = memref.alloc() : memref<5xi8>
  %words = memref.view %bytes[%c1][] : memref<5xi8> to memref<2xi16>
  memref.store %word, %words[%c0] : memref<2xi16>
  return %bytes : memref<5xi8>
}

func.func @atomic_updates() -> (i32, i32, memref<i32>) {
  %three = arith.constant 3 : i32
  %counter = memref.get_global @counter : memref<i32>
  %first = memref.atomic_rmw muli %three, %counter[] : (i32, memref<i32>) -> i32
  %second = memref.generic_atomic_rmw %counter[] : memref<i32> {
  ^bb0(%old: i32):
    %new = arith.subi %old, %three : i32
    memref.atomic_yield %new : i32
  }
  return %first, %second, %counter : i32, i32, memref<i32>
}

func.func @realloc_keeps_the_start() -> (memref<3xi32>, memref<2xi32>) {
  %t = arith.constant dense<[8, 9]> : tensor<2xi32>
  %old = bufferization.to_buffer %t : tensor<2xi32> to memref<2xi32>
  %new = memref.realloc %old : memref<2xi32> to memref<3xi32>
  return %new, %old : memref<3xi32>, memref<2xi32>
}

func.func @copy_with_gaps() -> tensor<2x2xi32> {
  %c5 = arith.constant 5 : index
  %t = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %sparse = memref.alloc()[%c5] : memref<2x2xi32, strided<[?, 2], offset: 1>>
  bufferization.materialize_in_destination %t in writable %sparse
    : (tensor<2x2xi32>, memref<2x2xi32, strided<[?, 2], offset: 1>>) -> ()
  %dense = memref.alloc() : memref<2x2xi32>
  memref.copy %sparse, %dense : memref<2x2xi32, strided<[?, 2], offset: 1>> to memref<2x2xi32>
  %0 = bufferization.to_tensor %dense : memref<2x2xi32> to tensor<2x2xi32>
  return %0 : tensor<2x2xi32>
}

func.func @dealloc_spares_what_is_retained() -> (i1, memref<1xi8>, memref<1xi8>) {
  %true = arith.constant true
  %kept = memref.alloc() : memref<1xi8>
  %copy = bufferization.clone %kept : memref<1xi8> to memref<1xi8>
  %view = memref.cast %kept : memref<1xi8> to memref<?xi8>
  %owned = bufferization.dealloc (%kept, %copy : memref<1xi8>, memref<1xi8>) if (%true, %true) retain (%view : memref<?xi8>)
  return %owned, %kept, %copy : i1, memref<1xi8>, memref<1xi8>
}

func.func @store_state() -> tensor<2xi32> {
  %old = ml_program.global_load @state : tensor<2xi32>
  %new = arith.addi %old, %old : tensor<2xi32>
  ml_program.global_store @state = %new : tensor<2xi32>
  return %old : tensor<2xi32>
}

func.func @state_outlasts_a_run() -> tensor<2xi32> {
  %0 = ml_program.global_load @state : tensor<2xi32>
  return %0 : tensor<2xi32>
}

func.func @load_before_any_store() -> i32 {
  %0 = ml_program.global_load @unset : i32
  return %0 : i32
}

func.func @no_elements_in_huge_shapes() -> tensor<0x4000000000x8000000000xi8> {
  %t = tensor.empty() : tensor<0x4000000000x4000000000xi8>
  %0 = tensor.concat dim(2) %t, %t
    : (tensor<0x4000000000x4000000000xi8>, tensor<0x4000000000x4000000000xi8>) -> tensor<0x4000000000x8000000000xi8>
  %1 = tensor.concat dim(0) %0, %0
    : (tensor<0x4000000000x8000000000xi8>, tensor<0x4000000000x8000000000xi8>) -> tensor<0x4000000000x8000000000xi8>
  return %1 : tensor<0x4000000000x8000000000xi8>
}

func.func @transfer_in_a_scope() -> tensor<3xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %grid = memref.get_global @grid : memref<2x3xi32>
  %0 = memref.alloca_scope -> tensor<3xi32> {
    %row = memref.alloca() : memref<3xi32>
    %tag = memref.alloca() : memref<1xi32>
    memref.dma_start %grid[%c0, %c2], %row[%c1], %c2, %tag[%c0] : memref<2x3xi32>, memref<3xi32>, memref<1xi32>
    memref.dma_wait %tag[%c0], %c2 : memref<1xi32>
    %read = bufferization.to_tensor %row : memref<3xi32> to tensor<3xi32>
    memref.alloca_scope.return %read : tensor<3xi32>
  }
  return %0 : tensor<3xi32>
}

func.func @reshape_by_a_list() -> (index, i1) {
  %c0 = arith.constant 0 : index
  %sizes = arith.constant dense<[6, 1]> : tensor<2xindex>
  %list = bufferization.to_buffer %sizes : tensor<2xindex> to memref<2xindex>
  %grid = memref.get_global @grid : memref<2x3xi32>
  %column = memref.reshape %grid(%list) : (memref<2x3xi32>, memref<2xindex>) -> memref<?x?xi32>
  %rows = memref.dim %column, %c0 : memref<?x?xi32>
  %a = memref.extract_aligned_pointer_as_index %grid : memref<2x3xi32> -> index
  %b = memref.extract_aligned_pointer_as_index %column : memref<?x?xi32> -> index
  %same = arith.cmpi eq, %a, %b : index
  return %rows, %same : index, i1
}
