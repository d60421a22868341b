// FLAGS: --canonicalize --mlir-print-local-scope

func.func private @use(index)

// CHECK-LABEL: @composed
// CHECK-NEXT: affine.apply affine_map<()[s0, s1] -> (s0 * 12 + s1 * 4 - 4)>()[%arg1, %arg0]
func.func @composed(%a: index, %b: index) -> index {
  %0 = affine.apply affine_map<(d0)[s0] -> (d0 + s0 * 3 - 1)>(%a)[%b]
  %1 = affine.apply affine_map<(d0) -> (d0 * 4)>(%0)
  return %1 : index
}

// CHECK-LABEL: @divided_by_a_symbol
// CHECK-NEXT: arith.constant 4 : index
func.func @divided_by_a_symbol(%a: index) -> index {
  %0 = affine.apply affine_map<()[s0] -> ((s0 * 3 + s0 ceildiv 2) ceildiv s0)>()[%a]
  return %0 : index
}

// CHECK-LABEL: @ranges_of_loops
// CHECK: affine.for %arg3 = affine_map<(d0) -> (d0)>(%arg2) to affine_map<(d0) -> (d0 + 4)>(%arg2)
// CHECK-NEXT: affine.store %arg1, %arg0[0, %arg3]
func.func @ranges_of_loops(%m: memref<4x16xf32>, %x: f32) {
  affine.for %i = 0 to 16 step 4 {
    affine.for %j = affine_map<(d0) -> (d0)>(%i) to min affine_map<(d0) -> (d0 + 4, 16)>(%i) {
      affine.store %x, %m[%i mod 4 + %i floordiv 16, %j] : memref<4x16xf32>
    }
  }
  return
}

// CHECK-LABEL: @nested_minima
// CHECK-NEXT: affine.min affine_map<()[s0, s1] -> (8, s1 + 1, s0)>()[%arg1, %arg0]
func.func @nested_minima(%a: index, %b: index) -> index {
  %0 = affine.min affine_map<()[s0] -> (s0 + 1, 8)>()[%a]
  %1 = affine.min affine_map<()[s0, s1] -> (s0, s1, 8)>()[%0, %b]
  return %1 : index
}

// CHECK-LABEL: @known_control_flow
// CHECK-NEXT: return %arg0, %arg1
func.func @known_control_flow(%a: index, %b: index) -> (index, index) {
  %0 = affine.for %i = 4 to 4 iter_args(%x = %a) -> index {
    func.call @use(%i) : (index) -> ()
    affine.yield %i : index
  }
  %1 = affine.if affine_set<() : (1 == 0)>() -> index {
    affine.yield %a : index
  } else {
    affine.yield %b : index
  }
  return %0, %1 : index, index
}

memref.global "private" constant @table : memref<2xi32> = dense<[5, 7]>

// CHECK-LABEL: @constant_global
// CHECK-NEXT: arith.constant 7 : i32
func.func @constant_global() -> i32 {
  %table = memref.get_global @table : memref<2xi32>
  %0 = affine.load %table[1] : memref<2xi32>
  return %0 : i32
}

// CHECK-LABEL: @split_and_joined
// CHECK-NEXT: return %arg0, %arg1
func.func @split_and_joined(%a: index, %b: index) -> (index, index) {
  %0:2 = affine.delinearize_index %a into (4, 8) : index, index
  %1 = affine.linearize_index [%0#0, %0#1] by (4, 8) : index
  %2 = affine.linearize_index disjoint [%a, %b] by (8) : index
  %3:2 = affine.delinearize_index %2 into (8) : index, index
  return %1, %3#1 : index, index
}

// The rest are rewrites of upstream that change a result.

// CHECK-LABEL: @wait_stays
// CHECK-NEXT: affine.dma_wait
func.func @wait_stays(%tag: memref<1xi32>, %count: index) {
  affine.dma_wait %tag[0], %count : memref<1xi32>
  return
}

// CHECK-LABEL: @no_new_bound
// CHECK-NEXT: affine.delinearize_index %arg0 into (8)
// CHECK-NEXT: by (12, 16)
func.func @no_new_bound(%a: index, %b: index) -> index {
  %0:3 = affine.delinearize_index %a into (4, 8) : index, index, index
  %1 = affine.linearize_index [%0#0, %0#1, %b] by (3, 4, 16) : index
  return %1 : index
}
