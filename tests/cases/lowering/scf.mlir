// FLAGS: --convert-scf-to-cf

func.func private @use(index)

func.func @branches(%i: index, %c: i1) -> index {
  %0 = scf.index_switch %i -> index
  case 4294967296 {
    %1 = scf.execute_region -> index {
      scf.yield %i : index
    }
    scf.yield %1 : index
  }
  default {
    scf.if %c {
      func.call @use(%i) : (index) -> ()
    }
    scf.yield %i : index
  }
  return %0 : index
}

func.func @parallel(%n: index, %x: f32) -> f32 {
  scf.forall (%i, %j) in (%n, 3) {
    func.call @use(%j) : (index) -> ()
  }
  %0 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> f32 {
    scf.reduce(%x : f32) {
    ^bb0(%a: f32, %b: f32):
      %sum = arith.addf %a, %b : f32
      scf.reduce.return %sum : f32
    }
  }
  return %0 : f32
}

func.func @body_only_forwards(%c: i1, %x: i32) -> i32 {
  %0 = scf.while (%a = %x) : (i32) -> i32 {
    scf.condition(%c) %a : i32
  } do {
  ^bb0(%b: i32):
    scf.yield %b : i32
  }
  return %0 : i32
}

func.func @step_may_wrap(%lower: i8, %upper: i8, %step: i8) {
  scf.for unsigned %i = %lower to %upper step %step : i8 {
  } {llvm.note, other}
  return
}
