// FLAGS: --syntax=llvm24
// FLAGS: --syntax=llvm22

memref.global "private" constant @table : memref<2xi32> = dense<[1, 2]> {alignment = 64 : i64, note}
memref.global @scratch : memref<2xf32> = uninitialized
memref.global "public" @outside : memref<2xf32>
func.func @buffers(%m: memref<4x?xf32>, %u: memref<*xf32>, %i: index, %f: f32, %shape: memref<2xi32>, %bytes: memref<64xi8>, %v: memref<8xf32>, %tag: memref<1xi32>) {
  %0 = memref.assume_alignment %m, 16 {note} : memref<4x?xf32>
  %1 = memref.atomic_rmw addf %f, %m[%i, %i] {note} : (f32, memref<4x?xf32>) -> f32
  %2 = memref.generic_atomic_rmw %m[%i, %i] : memref<4x?xf32> {
  ^bb0(%old: f32):
    memref.atomic_yield %old {note} : f32
  } {note}
  memref.copy %m, %0 {note} : memref<4x?xf32> to memref<4x?xf32>
  %3:2 = memref.distinct_objects %m, %v {note} : memref<4x?xf32>, memref<8xf32>
  %4 = memref.alloca_scope -> f32 {
    %a = memref.alloca() {alignment = 8} : memref<f32>
    memref.alloca_scope.return {note} %f : f32
  } {note}
  memref.alloca_scope {
  }
  %5 = memref.collapse_shape %m [[0, 1]] {note} : memref<4x?xf32> into memref<?xf32>
  %6 = memref.expand_shape %m [[0, 1], [2]] output_shape [2, 2, %i] {note} : memref<4x?xf32> into memref<2x2x?xf32>
  memref.dma_start %m[%i, %i], %v[%i], %i, %tag[%i], %i, %i : memref<4x?xf32>, memref<8xf32>, memref<1xi32>
  memref.dma_wait %tag[%i], %i {note} : memref<1xi32>
  %7 = memref.extract_aligned_pointer_as_index %m : memref<4x?xf32> -> index {note}
  %8:6 = memref.extract_strided_metadata %m : memref<4x?xf32> -> memref<f32>, index, index, index, index, index {note}
  %88:4 = memref.extract_strided_metadata %v : memref<8xf32> -> memref<f32>, index, index, index
  %9 = memref.get_global @table : memref<2xi32> {note}
  %10 = memref.memory_space_cast %m {note} : memref<4x?xf32> to memref<4x?xf32, 1>
  memref.prefetch %m[%i, %i], write, locality<3>, data : memref<4x?xf32>
  %11 = memref.rank %u {note} : memref<*xf32>
  %12 = memref.realloc %v(%i) {alignment = 8, note} : memref<8xf32> to memref<?xf32>
  %13 = memref.reshape %u(%shape) {note} : (memref<*xf32>, memref<2xi32>) -> memref<?x?xf32>
  %14 = memref.transpose %m (a, b) -> (b, a) {note} : memref<4x?xf32> to memref<?x4xf32, strided<[1, ?]>>
  %15 = memref.view %bytes[%i][%i] {note} : memref<64xi8> to memref<?x2xf32>
  %16 = memref.realloc %v : memref<8xf32> to memref<4xf32>
  return
}
