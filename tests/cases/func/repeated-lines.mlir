// FLAGS: --split-input-file --allow-unregistered-dialect

// Lines that differ only in their names are read as copies of one another. Each must keep its own names.
#to_a = @a
func.func private @a(i32) -> i32
func.func private @b(i32) -> i32
func.func private @"b c"(i32) -> i32

func.func @callees(%x: i32) -> i32 {
  %0 = call @a(%x) : (i32) -> i32
  %1 = call @b(%0) : (i32) -> i32
  %2 = call @a(%1) : (i32) -> i32
  %3 = call @"b c"(%2) : (i32) -> i32
  %4 = call @b(%3) : (i32) -> i32
  %5 = call @b(%4) {note = "@a"} : (i32) -> i32
  %6 = call @a(%5) {note = "@b"} : (i32) -> i32
  %7 = "demo.op"(%6) {to = @a} : (i32) -> i32
  %8 = "demo.op"(%7) {to = @b} : (i32) -> i32
  %9 = "demo.op"(%8) <@a> : (i32) -> i32
  %10 = "demo.op"(%9) <@b> : (i32) -> i32
  %11 = "demo.op"(%10) <@a::@b> : (i32) -> i32
  %12 = "demo.op"(%11) <#to_a> {note = "@a"} : (i32) -> i32
  %13 = "demo.op"(%12) <#to_a> {note = "@b"} : (i32) -> i32
  return %13 : i32
}

// -----

// A line that starts as the expected one, and goes on.
func.func @longer(%x: i1, %y: i16) {
  %0 = arith.addi %x, %x : i1
  %1 = arith.addi %x, %x : i1
  %2 = arith.addi %x, %x : i1
  %3 = arith.addi %y, %y : i16
  %4 = arith.extui %x : i1 to i8
  %5 = arith.extui %x : i1 to i8
  %6 = arith.extui %x : i1 to i8
  %7 = arith.extui %x : i1 to i80
  return
}
