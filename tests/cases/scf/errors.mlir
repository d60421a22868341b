// FLAGS: --split-input-file --allow-unregistered-dialect

func.func @f(%i: index, %v: f32) {
  %0 = scf.for %k = %i to %i step %i iter_args(%a = %v) -> f32 {
    scf.yield %i : index
  }
  return
}

// -----

func.func @f(%i: index, %v: f32) {
  %0 = scf.for %k = %i to %i step %i iter_args(%a = %v, %b = %v) -> f32 {
  }
  return
}

// -----

func.func @f(%i: index) {
  "scf.for"(%i, %i, %i) ({
    scf.yield
  }) : (index, index, index) -> ()
  return
}

// -----

func.func @f(%c: i1, %v: f32) {
  %0 = scf.if %c -> f32 {
    scf.yield %v : f32
  }
  return
}

// -----

func.func @f(%c: i1) {
  "scf.if"(%c) ({}, {}) : (i1) -> ()
  return
}

// -----

func.func @f() {
  scf.while : () -> () {
    scf.yield
  } do {
    scf.yield
  }
  return
}

// -----

func.func @f(%c: i1, %v: f32) {
  scf.while : () -> () {
    scf.condition(%c) %v : f32
  } do {
    scf.yield
  }
  return
}

// -----

func.func @f() {
  %0 = scf.execute_region -> f32 {
    scf.yield
  }
  return
}

// -----

func.func @f(%i: index) {
  scf.index_switch %i case 1 {
  } case 1 {
  } default {
  }
  return
}

// -----

func.func @f(%i: index) {
  %zero = arith.constant 0 : index
  scf.parallel (%k) = (%i) to (%i) step (%zero) {
  }
  return
}

// -----

func.func @f(%i: index) {
  scf.parallel (%k) = (%i, %i) to (%i, %i) step (%i) {
  }
  return
}

// -----

func.func @f(%i: index, %v: f32) {
  %0 = scf.parallel (%k) = (%i) to (%i) step (%i) init (%v) -> f32 {
  }
  return
}

// -----

func.func @f(%i: index, %v: f32) {
  %0 = scf.parallel (%k) = (%i) to (%i) step (%i) init (%v) -> f32 {
    scf.reduce(%v : f32) {
    ^bb0(%a: f32, %b: f32):
      scf.reduce.return %i : index
    }
  }
  return
}

// -----

func.func @f() {
  scf.forall (%k, %l) in (4) {
  }
  return
}

// -----

func.func @f() {
  scf.forall (%k) in (4) {
  } {mapping = [1]}
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  %0 = scf.forall (%k) in (4) shared_outs(%o = %t) -> tensor<4xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %t into %t[0] [4] [1] : tensor<4xf32> into tensor<4xf32>
    }
  }
  return
}

// -----

func.func @f(%v: f32) {
  scf.forall (%k) in (4) {
    scf.forall.in_parallel {
      %0 = arith.negf %v : f32
    }
  }
  return
}
