// FLAGS: --allow-unregistered-dialect --canonicalize

func.func @chain(%x: i32) -> i32 {
  %true = arith.constant true
  cf.assert %true, "always"
  cf.cond_br %true, ^first(%x : i32), ^never
^first(%y: i32):
  cf.br ^last(%y : i32)
^never:
  ub.unreachable
^last(%z: i32):
  return %z : i32
}

func.func @diamond(%c: i1, %x: i32, %y: i32) -> i32 {
  cf.cond_br %c, ^left, ^right
^left:
  cf.br ^join(%x : i32)
^right:
  cf.br ^join(%y : i32)
^join(%z: i32):
  return %z : i32
}

func.func @known_condition(%c: i1, %d: i1, %x: i32) -> i32 {
  cf.cond_br %c weights([9, 1]), ^yes, ^no
^yes:
  "io.put"(%c) : (i1) -> ()
  cf.cond_br %c, ^join(%x : i32), ^never
^no:
  "io.put"(%c) : (i1) -> ()
  cf.cond_br %d, ^never, ^join(%x : i32)
^never:
  ub.unreachable
^join(%z: i32):
  return %z : i32
}

func.func @spin() {
  cf.br ^a
^a:
  cf.br ^b
^b:
  cf.br ^a
}

func.func @switches(%flag: i8, %x: i32, %y: i32) -> i32 {
  cf.switch %flag : i8, [default: ^other, 1: ^one, 2: ^other, 3: ^hop(%y : i32)]
^one:
  "io.put"(%x) : (i32) -> ()
  cf.switch %flag : i8, [default: ^end(%y : i32), 1: ^end(%x : i32)]
^other:
  "io.put"(%y) : (i32) -> ()
  cf.switch %flag : i8, [default: ^end(%x : i32), 1: ^end(%y : i32), 4: ^end(%y : i32)]
^hop(%h: i32):
  cf.br ^end(%h : i32)
^end(%z: i32):
  return %z : i32
}

// The second case of 1 is never taken, also once the first is dropped.
func.func @repeated_case(%flag: i8, %x: i32, %y: i32) -> i32 {
  cf.switch %flag : i8, [default: ^end(%x : i32), 1: ^end(%x : i32), 1: ^end(%y : i32)]
^end(%z: i32):
  return %z : i32
}
