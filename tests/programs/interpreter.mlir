// Each public function is called with 100.

func.func @poison_is_per_element(%x: i8) -> (vector<2xi8>, vector<2xi8>) {
  %a = arith.constant dense<[1, 100]> : vector<2xi8>
  %sum = arith.addi %a, %a overflow<nsw> : vector<2xi8>
  %mask = arith.constant dense<[true, false]> : vector<2xi1>
  %chosen = arith.select %mask, %sum, %a : vector<2xi1>, vector<2xi8>
  return %sum, %chosen : vector<2xi8>, vector<2xi8>
}

func.func @broken_promises(%x: i8) -> (i8, i8, i4, i16, i4, f16) {
  %three = arith.constant 3 : i8
  %negative = arith.addi %x, %x : i8
  %float = arith.sitofp %x : i8 to f16
  %square = arith.mulf %float, %float : f16
  %0 = arith.divsi %x, %three exact : i8
  %1 = arith.shli %three, %x : i8
  %2 = arith.trunci %x overflow<nuw> : i8 to i4
  %3 = arith.extui %negative nneg : i8 to i16
  %4 = arith.fptosi %float : f16 to i4
  %5 = arith.mulf %square, %square fastmath<ninf> : f16
  return %0, %1, %2, %3, %4, %5 : i8, i8, i4, i16, i4, f16
}

func.func @division_by_poison(%x: i8) -> i8 {
  %poison = ub.poison : i8
  %0 = arith.remui %x, %poison : i8
  return %0 : i8
}

func.func @division_that_overflows(%x: i8) -> i8 {
  %min = arith.constant -128 : i8
  %ones = arith.constant -1 : i8
  %0 = arith.floordivsi %min, %ones : i8
  return %0 : i8
}

func.func @branch_on_poison(%x: i8) {
  %poison = ub.poison : i1
  scf.if %poison {
    %0 = func.call @triangle(%x) : (i8) -> i16
  }
  return
}

func.func @speculatable_loop_on_poison(%x: i8) -> i8 {
  %poison = ub.poison : i8
  %one = arith.constant 1 : i8
  %0 = scf.for %i = %one to %poison step %one iter_args(%last = %x) -> i8 : i8 {
    scf.yield %i : i8
  }
  return %0 : i8
}

func.func private @triangle(%n: i8) -> i16 {
  cf.switch %n : i8, [default: ^recurse, 0: ^done]
^done:
  %zero = arith.constant 0 : i16
  return %zero : i16
^recurse:
  %one = arith.constant 1 : i8
  %less = arith.subi %n, %one : i8
  %rest = call @triangle(%less) : (i8) -> i16
  %wide = arith.extui %n : i8 to i16
  %sum = arith.addi %rest, %wide : i16
  return %sum : i16
}

func.func @recursion(%x: i8) -> i16 {
  %function = constant @triangle : (i8) -> i16
  %0 = call_indirect %function(%x) : (i8) -> i16
  return %0 : i16
}

func.func @last_step_does_not_wrap(%x: i8) -> (i8, i8) {
  %upper = arith.constant 127 : i8
  %large = arith.constant 250 : i8
  %step = arith.constant 20 : i8
  %0 = scf.for %i = %x to %upper step %step iter_args(%last = %x) -> i8 : i8 {
    scf.yield %i : i8
  }
  %1 = scf.for unsigned %i = %x to %large step %step iter_args(%last = %x) -> i8 : i8 {
    scf.yield %i : i8
  }
  return %0, %1 : i8, i8
}

func.func @endless_loop(%x: i8) {
  %true = arith.constant true
  scf.while : () -> () {
    scf.condition(%true)
  } do {
    scf.yield
  }
  return
}

func.func @parallel_loops(%x: i8) -> (index, tensor<2x3xindex>) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %three = arith.constant 3 : index
  %sum = scf.parallel (%i, %j) = (%zero, %one) to (%three, %three) step (%one, %one) init (%one) -> index {
    %product = arith.muli %i, %j : index
    scf.reduce(%product : index) {
    ^bb0(%a: index, %b: index):
      %0 = arith.addi %a, %b : index
      scf.reduce.return %0 : index
    }
  }
  %empty = tensor.empty() : tensor<2x3xindex>
  %filled = scf.forall (%i) in (2) shared_outs(%out = %empty) -> tensor<2x3xindex> {
    %row = tensor.from_elements %i, %sum : tensor<2xindex>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %row into %out[%i, 0] [1, 2] [1, 2] : tensor<2xindex> into tensor<2x3xindex>
    }
  }
  return %sum, %filled : index, tensor<2x3xindex>
}

func.func @slices(%x: i8) -> (tensor<?xi8>, index, tensor<2x3xi8>) {
  %zero = arith.constant 0 : index
  %two = arith.constant 2 : index
  %all = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi8>
  %changed = tensor.insert %x into %all[%zero, %two] : tensor<2x3xi8>
  %column = tensor.extract_slice %changed[0, %two] [%two, 1] [1, 1] : tensor<2x3xi8> to tensor<?xi8>
  %size = tensor.dim %column, %zero : tensor<?xi8>
  return %column, %size, %all : tensor<?xi8>, index, tensor<2x3xi8>
}

func.func @out_of_bounds(%x: i8) {
  %index = arith.index_cast %x : i8 to index
  %memory = memref.alloca(%index) : memref<?xi8>
  memref.store %x, %memory[%index] : memref<?xi8>
  return
}

func.func @use_after_free(%x: i8) -> i8 {
  %memory = memref.alloc() : memref<i8>
  memref.dealloc %memory : memref<i8>
  %0 = memref.load %memory[] : memref<i8>
  return %0 : i8
}

func.func @too_many_elements(%x: i8) {
  %zero = arith.constant 0 : index
  %0 = arith.constant dense<0> : tensor<1000000x1000000xi8>
  %1 = tensor.insert %x into %0[%zero, %zero] : tensor<1000000x1000000xi8>
  return
}

func.func @splats_stay_splats(%x: i8) -> i8 {
  %last = arith.constant 999999 : index
  %0 = arith.constant dense<3> : tensor<1000000x1000000xi8>
  %1 = arith.muli %0, %0 : tensor<1000000x1000000xi8>
  %2 = tosa.add %0, %1 : (tensor<1000000x1000000xi8>, tensor<1000000x1000000xi8>) -> tensor<1000000x1000000xi8>
  %3 = tensor.extract %2[%last, %last] : tensor<1000000x1000000xi8>
  return %3 : i8
}

func.func @odd_widths(%x: i8) -> (tensor<2xi4>, tensor<2xi24>, vector<2xi200>, vector<2xf80>) {
  %narrow = arith.constant dense<[-3, 7]> : tensor<2xi4>
  %0 = tosa.abs %narrow : (tensor<2xi4>) -> tensor<2xi4>
  %1 = arith.extsi %narrow : tensor<2xi4> to tensor<2xi24>
  %2 = tosa.abs %1 : (tensor<2xi24>) -> tensor<2xi24>
  %wide = arith.constant dense<[-1, 150]> : vector<2xi200>
  %shift = arith.constant dense<130> : vector<2xi200>
  %3 = arith.shli %wide, %shift : vector<2xi200>
  %long = arith.constant dense<[1.5, -2.0]> : vector<2xf80>
  %4 = arith.negf %long : vector<2xf80>
  return %0, %2, %3, %4 : tensor<2xi4>, tensor<2xi24>, vector<2xi200>, vector<2xf80>
}

func.func @poison_into_tosa(%x: i8) {
  %zero = arith.constant 0 : index
  %empty = tensor.empty() : tensor<2xi8>
  %half = tensor.insert %x into %empty[%zero] : tensor<2xi8>
  %0 = tosa.abs %half : (tensor<2xi8>) -> tensor<2xi8>
  return
}

func.func @reduction_uses_a_tensor_of_the_body(%x: i8) -> i8 {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %two = arith.constant 2 : index
  %sum = scf.parallel (%i) = (%zero) to (%two) step (%one) init (%x) -> i8 {
    %term = arith.index_cast %i : index to i8
    %boxed = tensor.from_elements %term : tensor<i8>
    scf.reduce(%term : i8) {
    ^bb0(%a: i8, %b: i8):
      %0 = tensor.extract %boxed[] : tensor<i8>
      %1 = arith.addi %a, %0 : i8
      scf.reduce.return %1 : i8
    }
  }
  return %sum : i8
}

func.func @failed_assertion(%x: i8) {
  %false = arith.constant false
  cf.assert %false, "never"
  return
}

func.func @own_op_on_elements(%x: i8) -> (i8, vector<2xi8>) {
  %a = arith.constant dense<[3, 100]> : vector<2xi8>
  %sum = arith.addi %a, %a overflow<nsw> : vector<2xi8>
  %0 = test.swap_halves %x : i8
  %1 = test.swap_halves %sum : vector<2xi8>
  return %0, %1 : i8, vector<2xi8>
}

func.func @wrong_evaluation(%x: i8) {
  %0 = test.forgetful : i8
  return
}

func.func @unknown_op(%x: i8) {
  "host.other"() : () -> ()
  return
}

func.func @wrong_argument(%x: f32) {
  return
}
