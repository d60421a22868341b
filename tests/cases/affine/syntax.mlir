// FLAGS:
// FLAGS: --mlir-print-op-generic
// FLAGS: --mlir-print-op-generic --syntax=llvm22

func.func @f(%m: memref<8x8xf32>, %t: memref<1xi32>, %i: index, %j: index, %f: f32) {
  %0 = affine.load %m[%i + symbol(%j), 3] {note} : memref<8x8xf32>
  affine.store %0, %m[%i, %i] {note} : memref<8x8xf32>
  %1 = affine.vector_load %m[%i, %j] {note} : memref<8x8xf32>, vector<2xf32>
  affine.vector_store %1, %m[%i, %j] {note} : memref<8x8xf32>, vector<2xf32>
  affine.prefetch %m[%i, %j + 1], write, locality<2>, data {note} : memref<8x8xf32>
  affine.dma_start %m[%i, 0], %m[%j, symbol(%i)], %t[0], %i, %j, %j : memref<8x8xf32>, memref<8x8xf32>, memref<1xi32>
  affine.dma_wait %t[0], %i : memref<1xi32>
  %2 = affine.apply affine_map<(d0)[s0]->(d0+s0)>(%i)[%j] {note}
  %3 = affine.min affine_map<()[s0]->(s0, 3)>()[%j] {note}
  %4:2 = affine.delinearize_index %i into (%j, 3) {note} : index, index
  %5 = affine.linearize_index disjoint [%i, %j] by (4) {note} : index
  %6 = affine.for %k = max affine_map<(d0)->(d0, 0)>(%i) to %j step 2 iter_args(%x = %f) -> f32 { affine.yield %x : f32 } {note}
  affine.for %k = 0 to affine_map<(d0)->(d0)>(%i) { }
  %7 = affine.if affine_set<(d0)[s0]:(d0 - s0 >= 0)>(%i)[%j] -> f32 { affine.yield %f : f32 } else { affine.yield %f : f32 } {note}
  %8:2 = affine.parallel (%a, %b) = (max(%i, 0), symbol(%j)) to (min(%j, %i + symbol(%i)), 10) step (2, 1) reduce ("addf", "maximumf") -> (f32, f32) { affine.yield %f, %f : f32, f32 } {note}
  %9 = affine.parallel (%a) = (0) to (1) reduce ("addf") -> f32 { affine.yield %f : f32 }
  affine.parallel () = () to () { }
  return
}
