// FLAGS: --allow-unregistered-dialect --sccp

// The branch that would change the value is never taken.
func.func @loop(%again: i1) -> i32 {
  %one = arith.constant 1 : i32
  cf.br ^head(%one : i32)
^head(%v: i32):
  %is_one = arith.cmpi eq, %v, %one : i32
  cf.cond_br %is_one, ^latch(%v : i32), ^change
^change:
  %two = arith.addi %v, %one : i32
  cf.br ^latch(%two : i32)
^latch(%w: i32):
  cf.cond_br %again, ^head(%w : i32), ^exit
^exit:
  return %w : i32
}

func.func @regions(%c: i1, %n: index) -> (i32, i32, i32) {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %r:2 = scf.for %i = %n to %n step %n iter_args(%stays = %zero, %grows = %one) -> (i32, i32) {
    %a = arith.addi %stays, %stays : i32
    %b = arith.addi %grows, %grows : i32
    scf.yield %a, %b : i32, i32
  }
  %both = scf.if %c -> i32 {
    "io.put"(%r#0) : (i32) -> ()
    scf.yield %r#0 : i32
  } else {
    scf.yield %zero : i32
  }
  return %r#0, %r#1, %both : i32, i32, i32
}

func.func private @hidden(%x: i32) -> i32 {
  %sum = arith.addi %x, %x : i32
  return %sum : i32
}

func.func @public(%x: i32) -> i32 {
  return %x : i32
}

func.func private @escapes(%x: i32) -> i32 {
  return %x : i32
}

func.func @calls() -> (i32, i32, i32) {
  %four = arith.constant 4 : i32
  %a = call @hidden(%four) : (i32) -> i32
  %b = call @public(%four) : (i32) -> i32
  %c = call @escapes(%four) : (i32) -> i32
  "io.register"() {handlers = [@escapes]} : () -> ()
  return %a, %b, %c : i32, i32, i32
}
