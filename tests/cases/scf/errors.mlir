// FLAGS: --split-input-file --allow-unregistered-dialect
// FLAGS: --split-input-file --allow-unregistered-dialect --verify-diagnostics

func.func @f(%i: index, %v: f32) {
  // expected-error @+1 {{'scf.for' op yielded value 0 has type 'index', but its list of results calls for 'f32'}}
  %0 = scf.for %k = %i to %i step %i iter_args(%a = %v) -> f32 {
    // expected-note @+1 {{the values are yielded here}}
    scf.yield %i : index
  }
  return
}

// -----

func.func @f(%i: index, %v: f32) {
  // expected-error @+1 {{found 2 operands, but 1 type for them}}
  %0 = scf.for %k = %i to %i step %i iter_args(%a = %v, %b = %v) -> f32 {
  }
  return
}

// -----

func.func @f(%i: index) {
  // expected-error @+1 {{'scf.for' op has 0 body arguments, but its list of operands calls for 1}}
  "scf.for"(%i, %i, %i) ({
    scf.yield
  }) : (index, index, index) -> ()
  return
}

// -----

func.func @f(%c: i1, %v: f32) {
  // expected-error @+1 {{'scf.if' op has results, so it needs an 'else' region}}
  %0 = scf.if %c -> f32 {
    scf.yield %v : f32
  }
  return
}

// -----

func.func @f(%c: i1) {
  // expected-error @+1 {{'scf.if' op needs a block that ends with 'scf.yield' in region 0}}
  "scf.if"(%c) ({}, {}) : (i1) -> ()
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{'scf.while' op needs a block that ends with 'scf.condition' in region 0}}
  scf.while : () -> () {
    scf.yield
  } do {
    scf.yield
  }
  return
}

// -----

func.func @f(%c: i1, %v: f32) {
  // expected-error @+1 {{'scf.while' op has 1 forwarded value, but its list of results calls for 0}}
  scf.while : () -> () {
    scf.condition(%c) %v : f32
  } do {
    scf.yield
  }
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{'scf.execute_region' op has 0 yielded values, but its list of results calls for 1}}
  %0 = scf.execute_region -> f32 {
    // expected-note @+1 {{the values are yielded here}}
    scf.yield
  }
  return
}

// -----

func.func @f(%i: index) {
  // expected-error @+1 {{'scf.index_switch' op has case 1 twice}}
  scf.index_switch %i case 1 {
  } case 1 {
  } default {
  }
  return
}

// -----

func.func @f(%i: index) {
  %zero = arith.constant 0 : index
  // expected-error @+1 {{'scf.parallel' op has the step 0, but needs a positive one}}
  scf.parallel (%k) = (%i) to (%i) step (%zero) {
  }
  return
}

// -----

func.func @f(%i: index) {
  // expected-error @+1 {{'scf.parallel' op has 1 step, so it needs as many lower and upper bounds, not 2 and 2}}
  scf.parallel (%k) = (%i, %i) to (%i, %i) step (%i) {
  }
  return
}

// -----

func.func @f(%i: index, %v: f32) {
  // expected-error @+1 {{'scf.parallel' op has 1 result, but reduces 0 values}}
  %0 = scf.parallel (%k) = (%i) to (%i) step (%i) init (%v) -> f32 {
  }
  return
}

// -----

func.func @f(%i: index, %v: f32) {
  %0 = scf.parallel (%k) = (%i) to (%i) step (%i) init (%v) -> f32 {
    scf.reduce(%v : f32) {
    ^bb0(%a: f32, %b: f32):
      // expected-error @+1 {{'scf.reduce.return' op operand 0 has type 'index', but the reduced value calls for 'f32'}}
      scf.reduce.return %i : index
    }
  }
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{'scf.forall' op has 2 lower bounds, but needs 1}}
  scf.forall (%k, %l) in (4) {
  }
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{'scf.forall' op needs a device's attribute in 'mapping' for each dimension, of which it has 1}}
  scf.forall (%k) in (4) {
  } {mapping = [1]}
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  %0 = scf.forall (%k) in (4) shared_outs(%o = %t) -> tensor<4xf32> {
    scf.forall.in_parallel {
      // expected-error @+1 {{'tensor.parallel_insert_slice' op must insert into one of the 'shared_outs' of its 'scf.forall'}}
      tensor.parallel_insert_slice %t into %t[0] [4] [1] : tensor<4xf32> into tensor<4xf32>
    }
  }
  return
}

// -----

func.func @f(%v: f32) {
  scf.forall (%k) in (4) {
    // expected-error @+1 {{'scf.forall.in_parallel' op holds 'arith.negf', but may hold only 'tensor.parallel_insert_slice'}}
    scf.forall.in_parallel {
      %0 = arith.negf %v : f32
    }
  }
  return
}
