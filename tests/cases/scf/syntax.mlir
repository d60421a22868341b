// FLAGS: --allow-unregistered-dialect

func.func @every_op(%c: i1, %i: i32, %n: index, %v: f32, %t: tensor<?xf32>, %s: tensor<1xf32>) {
  scf.for %k = %n to %n step %n {
  } {note}
  %0 = scf.for unsigned %k = %i to %i step %i iter_args(%a = %v) -> f32 : i32 {
    scf.yield %a : f32
  }
  scf.if %c {
    scf.yield {note}
  } else {
  }
  %1:2 = scf.while (%a = %v) : (f32) -> (f32, i32) {
    scf.condition(%c) %a, %i : f32, i32
  } do {
  ^bb0(%a: f32, %b: i32):
    scf.yield %a : f32
  } attributes {note}
  %2 = scf.execute_region -> i1 no_inline {
    cf.br ^next
  ^next:
    scf.yield %c : i1
  }
  scf.index_switch %n {note} case -1 {
    scf.yield
  } default {
  }
  %3 = scf.parallel unsigned (%k, %l) = (%n, %n) to (%n, %n) step (%n, %n) init (%v) -> f32 {
    scf.reduce(%v : f32) {
    ^bb0(%a: f32, %b: f32):
      scf.reduce.return %a : f32
    }
  }
  scf.forall (%k) in (%n) {
  } {mapping = [#gpu.thread<x>]}
  %4 = scf.forall (%k, %l) = (1, %n) to (4, 5) step (%n, 2) shared_outs(%o = %t) -> tensor<?xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %s into %o[%k] [1] [1] : tensor<1xf32> into tensor<?xf32>
    }
  }
  return
}
