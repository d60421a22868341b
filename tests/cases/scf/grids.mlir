// FLAGS: --allow-unregistered-dialect --canonicalize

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
