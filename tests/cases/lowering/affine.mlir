// FLAGS: --lower-affine --allow-unregistered-dialect

func.func @expressions(%i: index, %n: index) -> (index, index) {
  %0 = affine.apply affine_map<(d0)[s0] -> (d0 mod s0 + d0 floordiv 3 + d0 ceildiv 5)>(%i)[%n]
  %1 = affine.min affine_map<(d0) -> (d0 * 2, 8)>(%i)
  return %0, %1 : index, index
}

func.func @control(%n: index, %x: f32) -> f32 {
  %0 = affine.for %i = 0 to %n step 2 iter_args(%a = %x) -> f32 {
    %1 = affine.if affine_set<(d0) : (d0 - 4 >= 0, d0 == 0)>(%i) -> f32 {
      affine.yield %a : f32
    } else {
      affine.yield %x : f32
    }
    affine.yield %1 : f32
  }
  %2 = affine.parallel (%i) = (0) to (min(%n, 8)) reduce ("maximumf") -> f32 {
    affine.yield %0 : f32
  }
  affine.parallel () = () to () {
  }
  return %2 : f32
}

func.func @memory(%m: memref<8xf32>, %tag: memref<1xi32>, %i: index) {
  %0 = affine.load %m[%i + 1] {alignment = 4} : memref<8xf32>
  affine.store %0, %m[%i] : memref<8xf32>
  %1 = affine.vector_load %m[%i] : memref<8xf32>, vector<2xf32>
  affine.vector_store %1, %m[0] : memref<8xf32>, vector<2xf32>
  affine.prefetch %m[%i], write, locality<2>, data : memref<8xf32>
  affine.dma_start %m[0], %m[%i], %tag[0], %i : memref<8xf32>, memref<8xf32>, memref<1xi32>
  affine.dma_wait %tag[0], %i : memref<1xi32>
  return
}

func.func @bases(%i: index, %n: index) -> index {
  %0:3 = affine.delinearize_index %i into (3, %n) : index, index, index
  %1 = affine.linearize_index disjoint [%0#2, %0#1, %0#0] by (%n, 3, 4) : index
  return %1 : index
}
