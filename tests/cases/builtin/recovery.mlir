// FLAGS: --split-input-file

// The results of a broken op fit any use, and its regions are still read.
func.func @f(%a: i32, %n: index) -> i32 {
  %0 = arith.adi %a, %a : i32
  %1:2 = scf.for %i = %n to %n stop %n iter_args(%x = %0, %y = %0) -> (i32, i32) {
    %2 = arith.muli %x %y : i32
    scf.yield %2, %y : i32, i32
  }
  retrun %1#1 : i32
}

// -----

// A broken alias or signature does not make its uses errors.
!row = tensor<4xx f32>
map = affine_map<(d0) -> (d0)>
func.func @f(%a: !row, %b: i32) -> !row attributes {a.map = #map} {
  return %a : !row
}
func.func @g(%a: i32, %b i32) -> i32 {
  %0 = arith.addi %a, %b : i32
  return %0 : i32
}
func.func @h(%a: i32) i32 {
  return %a : i32
}
func.fnc @i(%a: i32) -> i32 {
  return %a : i32
}

// -----

// An op that is cut short does not take the next line with it.
func.func @f(%a: i32) -> i32 {
  %0 = arith.addi %a,
  %1 = arith.addi %0, %a : i32
  %2 = arith.constant {note = "open} 1 : i32
  %3 = arith.constant 1 i32
  %4 = arith.addi %2, %3 : i32
  return %4 : i32
}

// -----

// Each undefined name is reported once, in its own function.
func.func @f() -> i32 {
  %0 = arith.addi %x, %x : i32
  %1 = arith.addi %x, %y : i32
  cf.br ^nowhere
}
func.func @g(%x: f32, %p: !missing, %q: !missing) {
  return loc(#nowhere)
}
func.func @h(%x: f32, %p: !missing) {
  %0 = arith.addi %x, %x : i32
  %1 = arith.muli %x, %x : i32
  %1 = arith.negf %x : f32
  return loc(#nowhere)
}

// -----

// Indentation shows where a brace is missing, or one too many.
func.func @f(%a: i1) {
  scf.if %a {
    %0 = arith.constant 1 : i32
  return
}
func.func @g(%a: i1) {
  scf.if %a
    %0 = arith.constant 1 : i32
  }
  return
func.func @h(%a: i1) {
  %0 = arith.constant 1 : i32
  }
  return
}

// -----

func.func @f(%a: i32) { %0 = arith.addi %a : i32 %1 = arith.muli %0, %0 i32 return }
func.func @g() { retrun }

// -----

Prose is one error,
however many lines it has.
{-# dialect_resources: { builtin: { a: 1 } } #-}
arith.constant
