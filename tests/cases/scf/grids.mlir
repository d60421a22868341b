// FLAGS: --allow-unregistered-dialect --canonicalize

// A dimension of one step goes, and nests merge unless a bound depends on the outer loop.
// A loop of one step reduces once, and one of none gives its initial value.
// CHECK-LABEL: func.func @parallel
// CHECK-SAME: ([[N:%arg0]]: index, [[X:%arg1]]: index)
// CHECK-NEXT: %c0 = arith.constant 0 : index
// CHECK-NEXT: %c1 = arith.constant 1 : index
// CHECK-NEXT: scf.parallel (%arg2, %arg3) = (%c0, %c0) to ([[N]], [[X]]) step (%c1, %c1) {
// CHECK-NEXT: scf.parallel (%arg4) = (%c0) to (%arg2) step (%c1) {
// CHECK-NEXT: "io.put"(%arg2, %c0, %arg3, %arg4) : (index, index, index, index) -> ()
// CHECK-NEXT: scf.reduce
// CHECK-NEXT: }
// CHECK-NEXT: scf.reduce
// CHECK-NEXT: }
// CHECK-NEXT: [[ONCE:%.+]] = arith.subi [[X]], [[N]] : index
// CHECK-NEXT: return [[ONCE]], [[X]]
func.func @parallel(%n: index, %x: index) -> (index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.parallel (%i, %j) = (%c0, %c0) to (%n, %c1) step (%c1, %c1) {
    scf.parallel (%k) = (%c0) to (%x) step (%c1) {
      scf.parallel (%depends) = (%c0) to (%i) step (%c1) {
        "io.put"(%i, %j, %k, %depends) : (index, index, index, index) -> ()
      }
    }
  }
  %once = scf.parallel (%i) = (%c0) to (%c1) step (%c1) init (%x) -> index {
    scf.reduce(%n : index) {
    ^bb0(%a: index, %b: index):
      %difference = arith.subi %a, %b : index
      scf.reduce.return %difference : index
    }
  }
  %never = scf.parallel (%i) = (%n) to (%n) step (%c1) init (%x) -> index {
    scf.reduce(%i : index) {
    ^bb0(%a: index, %b: index):
      scf.reduce.return %b : index
    }
  }
  return %once, %never : index, index
}

// Dimensions of one step go, unless they are mapped to threads. A loop of no steps goes.
// CHECK-LABEL: func.func @dimensions
// CHECK-SAME: ([[N:%arg0]]: index)
// CHECK-NEXT: %c0 = arith.constant 0 : index
// CHECK-NEXT: %c3 = arith.constant 3 : index
// CHECK-NEXT: scf.forall (%arg1, %arg2) = (0, 0) to (4, [[N]]) step (1, 2) {
// CHECK-NEXT: "io.put"(%arg1, %c3, %arg2) : (index, index, index) -> ()
// CHECK-NEXT: }
// CHECK-NEXT: scf.forall (%arg1) in (1) {
// CHECK-NEXT: "io.put"(%c0) : (index) -> ()
// CHECK-NEXT: } {mapping = [#gpu.thread<x>]}
// CHECK-NEXT: return
func.func @dimensions(%n: index) {
  %c4 = arith.constant 4 : index
  scf.forall (%i, %j, %k) = (0, 3, 0) to (%c4, 4, %n) step (1, 1, 2) {
    "io.put"(%i, %j, %k) : (index, index, index) -> ()
  }
  scf.forall (%i, %j) in (%n, 0) {
    "io.put"(%i) : (index) -> ()
  }
  scf.forall (%i) in (1) {
    "io.put"(%i) : (index) -> ()
  } {mapping = [#gpu.thread<x>]}
  return
}

// Outputs that are untouched or unused go, and a cast moves after the loop.
// CHECK-LABEL: func.func @outputs
// CHECK-SAME: ([[T:%arg0]]: tensor<8xf32>, [[S:%arg1]]: tensor<1xf32>)
// CHECK-NEXT: %0 = scf.forall (%arg2) in (8) shared_outs(%arg3 = [[T]]) -> (tensor<8xf32>) {
// CHECK-NEXT: scf.forall.in_parallel {
// CHECK-NEXT: tensor.parallel_insert_slice [[S]] into %arg3[%arg2] [1] [1] : tensor<1xf32> into tensor<8xf32>
// CHECK-NEXT: }
// CHECK-NEXT: }
// CHECK-NEXT: %cast = tensor.cast %0 : tensor<8xf32> to tensor<?xf32>
// CHECK-NEXT: return %cast, [[T]]
func.func @outputs(%t: tensor<8xf32>, %s: tensor<1xf32>) -> (tensor<?xf32>, tensor<8xf32>) {
  %vague = tensor.cast %t : tensor<8xf32> to tensor<?xf32>
  %r:3 = scf.forall (%i) in (8) shared_outs(%filled = %vague, %untouched = %t, %unused = %t) -> (tensor<?xf32>, tensor<8xf32>, tensor<8xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %s into %filled[%i] [1] [1] : tensor<1xf32> into tensor<?xf32>
      tensor.parallel_insert_slice %s into %unused[%i] [1] [1] : tensor<1xf32> into tensor<8xf32>
    }
  }
  return %r#0, %r#1 : tensor<?xf32>, tensor<8xf32>
}

// Each insertion goes to its own output, whatever their order and number.
// CHECK-LABEL: func.func @one_thread
// CHECK-SAME: ([[T:%arg0]]: tensor<8xf32>, [[U:%arg1]]: tensor<8xf32>, [[S:%arg2]]: tensor<1xf32>)
// CHECK-NEXT: %inserted_slice = tensor.insert_slice [[S]] into [[U]][0] [1] [1] : tensor<1xf32> into tensor<8xf32>
// CHECK-NEXT: %inserted_slice_0 = tensor.insert_slice [[S]] into [[T]][1] [1] [1] : tensor<1xf32> into tensor<8xf32>
// CHECK-NEXT: %inserted_slice_1 = tensor.insert_slice [[S]] into %inserted_slice_0[2] [1] [1] : tensor<1xf32> into tensor<8xf32>
// CHECK-NEXT: return %inserted_slice_1, %inserted_slice :
func.func @one_thread(%t: tensor<8xf32>, %u: tensor<8xf32>, %s: tensor<1xf32>) -> (tensor<8xf32>, tensor<8xf32>) {
  %r:2 = scf.forall (%i) in (1) shared_outs(%a = %t, %b = %u) -> (tensor<8xf32>, tensor<8xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %s into %b[%i] [1] [1] : tensor<1xf32> into tensor<8xf32>
      tensor.parallel_insert_slice %s into %a[1] [1] [1] : tensor<1xf32> into tensor<8xf32>
      tensor.parallel_insert_slice %s into %a[2] [1] [1] : tensor<1xf32> into tensor<8xf32>
    }
  }
  return %r#0, %r#1 : tensor<8xf32>, tensor<8xf32>
}
