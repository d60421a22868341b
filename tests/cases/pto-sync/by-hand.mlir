// FLAGS: --pto-arch=a5 --pto-check-sync --verify-diagnostics
!t = !pto.tile_buf<vec, 8x32xf32>
!p = !pto.partition_tensor_view<8x32xf32>

// Blocks share the loop. Each round but a block's first waits for what each but its last sets.
func.func @all_but_first_and_last(%from: !p, %n: index) {
  %block = pto.get_block_idx
  %blocks = pto.get_block_num
  %first = arith.index_cast %block : i64 to index
  %step = arith.index_cast %blocks : i64 to index
  %a = pto.alloc_tile : !t
  scf.for %i = %first to %n step %step {
    %is_later = arith.cmpi ne, %i, %first : index
    scf.if %is_later {
      pto.wait_flag[<PIPE_V>, <PIPE_MTE2>, <EVENT_ID0>]
    }
    pto.tload ins(%from : !p) outs(%a : !t)
    pto.set_flag[<PIPE_MTE2>, <PIPE_V>, <EVENT_ID0>]
    pto.wait_flag[<PIPE_MTE2>, <PIPE_V>, <EVENT_ID0>]
    pto.tabs ins(%a : !t) outs(%a : !t)
    %next = arith.addi %i, %step : index
    %has_more = arith.cmpi slt, %next, %n : index
    scf.if %has_more {
      pto.set_flag[<PIPE_V>, <PIPE_MTE2>, <EVENT_ID0>]
    }
  }
  return
}

// Each round loads the other tile for the next. The flags match unless there is no round.
func.func @loads_ahead(%from: !p, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %ping = pto.alloc_tile : !t
  %pong = pto.alloc_tile : !t
  pto.set_flag[<PIPE_V>, <PIPE_MTE2>, <EVENT_ID1>]
  pto.tload ins(%from : !p) outs(%ping : !t)
  pto.set_flag[<PIPE_MTE2>, <PIPE_V>, <EVENT_ID0>]
  // expected-note @+1 {{that happens if this loop runs no times}}
  scf.for %i = %c0 to %n step %c1 {
    %own = arith.remsi %i, %c2 : index
    %other = arith.subi %c1, %own : index
    %is_even = arith.cmpi eq, %own, %c0 : index
    %next = arith.addi %i, %c1 : index
    %has_more = arith.cmpi ne, %next, %n : index
    scf.if %has_more {
      pto.wait_flag_dyn[<PIPE_V>, <PIPE_MTE2>, %other]
      scf.if %is_even {
        pto.tload ins(%from : !p) outs(%pong : !t)
      } else {
        pto.tload ins(%from : !p) outs(%ping : !t)
      }
      pto.set_flag_dyn[<PIPE_MTE2>, <PIPE_V>, %other]
    }
    pto.wait_flag_dyn[<PIPE_MTE2>, <PIPE_V>, %own]
    scf.if %is_even {
      pto.tabs ins(%ping : !t) outs(%ping : !t)
    } else {
      pto.tabs ins(%pong : !t) outs(%pong : !t)
    }
    pto.set_flag_dyn[<PIPE_V>, <PIPE_MTE2>, %own]
  }
  // expected-error @+1 {{'pto.wait_flag' op waits for EVENT_ID0 from PIPE_V to PIPE_MTE2, which some paths do not set}}
  pto.wait_flag[<PIPE_V>, <PIPE_MTE2>, <EVENT_ID0>]
  pto.wait_flag[<PIPE_V>, <PIPE_MTE2>, <EVENT_ID1>]
  return
}

func.func @same_condition_twice(%n: index, %c: i1) {
  %c0 = arith.constant 0 : index
  %is_positive = arith.cmpi sgt, %n, %c0 : index
  %both = arith.andi %is_positive, %c : i1
  scf.if %both {
    pto.set_flag[<PIPE_V>, <PIPE_MTE3>, <EVENT_ID1>]
  }
  %is_empty = arith.cmpi sle, %n, %c0 : index
  scf.if %is_empty {
  } else {
    scf.if %c {
      pto.wait_flag[<PIPE_V>, <PIPE_MTE3>, <EVENT_ID1>]
    }
  }
  return
}

func.func @carried_condition(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %false = arith.constant false
  %true = arith.constant true
  %has_run = scf.for %i = %c0 to %n step %c1 iter_args(%is_set = %false) -> i1 {
    scf.if %is_set {
      pto.wait_flag[<PIPE_V>, <PIPE_MTE2>, <EVENT_ID0>]
    }
    pto.set_flag[<PIPE_V>, <PIPE_MTE2>, <EVENT_ID0>]
    scf.yield %true : i1
  }
  scf.if %has_run {
    pto.wait_flag[<PIPE_V>, <PIPE_MTE2>, <EVENT_ID0>]
  }
  return
}

func.func @while_loop(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %end = scf.while (%i = %c0) : (index) -> index {
    %goes_on = arith.cmpi slt, %i, %n : index
    scf.condition(%goes_on) %i : index
  } do {
  ^body(%i: index):
    %is_later = arith.cmpi sgt, %i, %c0 : index
    scf.if %is_later {
      pto.wait_flag[<PIPE_V>, <PIPE_MTE2>, <EVENT_ID0>]
    }
    %next = arith.addi %i, %c1 : index
    %has_more = arith.cmpi slt, %next, %n : index
    scf.if %has_more {
      pto.set_flag[<PIPE_V>, <PIPE_MTE2>, <EVENT_ID0>]
    }
    scf.yield %next : index
  }
  return
}

// What cannot be decided is one warning.

func.func @unclear_conditions(%a: f32, %b: f32) {
  %less = arith.cmpf olt, %a, %b : f32
  %greater = arith.cmpf ogt, %b, %a : f32
  // expected-note @+1 {{that depends on this condition, which cannot be followed}}
  scf.if %less {
    pto.set_flag[<PIPE_V>, <PIPE_MTE3>, <EVENT_ID1>]
  }
  scf.if %greater {
    // expected-warning @+2 {{may be wrong: it cannot be decided whether it waits for EVENT_ID1 from PIPE_V to PIPE_MTE3 while nothing has set it}}
    // expected-note @+1 {{tilir-run checks the synchronization for given inputs}}
    pto.wait_flag[<PIPE_V>, <PIPE_MTE3>, <EVENT_ID1>]
  }
  return
}

func.func @unknown_ids(%id: index) {
  // expected-warning @+2 {{has an id that cannot be followed, so the flags between its pipes are not checked}}
  // expected-note @+1 {{tilir-run checks}}
  pto.set_flag_dyn[<PIPE_V>, <PIPE_MTE3>, %id]
  pto.wait_flag_dyn[<PIPE_V>, <PIPE_MTE3>, %id]
  return
}

func.func @unknown_addresses(%from: !p, %here: i64, %there: i64) {
  %a = pto.alloc_tile addr = %here : !t
  %b = pto.alloc_tile addr = %there : !t
  // expected-note @+1 {{whether they share a byte depends on integers that cannot be followed}}
  pto.tload ins(%from : !p) outs(%a : !t)
  // expected-warning @+2 {{it cannot be decided whether it races with 'pto.tload' on PIPE_MTE2}}
  // expected-note @+1 {{tilir-run checks}}
  pto.tabs ins(%b : !t) outs(%b : !t)
  pto.texp ins(%b : !t) outs(%b : !t)
  return
}
