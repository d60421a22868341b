// FLAGS: --allow-unregistered-dialect --split-input-file

// A line means what it says, however much it is like an earlier one.
func.func @f(%a: i32, %b: i32) {
  %p:2 = "demo.pair"() : () -> (i32, i32)
  %0 = arith.addi %a, %b : i32
  %1 = arith.addi %b, %p#1 : i32
  %2 = arith.addi %0, %p#1 : i32
  %3 = arith.addi %p#0, %p#1 : i32
  %4 = "demo.text"(%a) {text = "%a"} : (i32) -> i32
  %5 = "demo.text"(%a) {text = "%b"} : (i32) -> i32
  %6 = builtin.unrealized_conversion_cast %a : i32 to i8
  %7 = builtin.unrealized_conversion_cast %b : i32 to i8
    {on_the_next_line}
  %8, %9 = builtin.unrealized_conversion_cast %b : i32 to i8
    , i16
  %10 = arith.addi %a, %b : i32 %11 = arith.addi %b, %a : i32
  %12 = arith.addi %a, %b : i32 %13 = arith.addi %b, %a : i32
  return
}

// -----

func.func @wrong_type(%a: i32, %b: i64) {
  %0 = arith.addi %a, %a : i32
  %1 = arith.addi %a, %b : i32
  %2 = arith.addi %a, %a : i32
  return
}

// -----

// The operands of these are not in the order of their text.
!tile = !pto.tile_buf<vec, 16x16xf32>
func.func @reordered(%w: !tile, %x: !tile, %y: !tile, %z: !tile) {
  pto.trsqrt ins(%w, %x : !tile, !tile) outs(%x : !tile)
  pto.trsqrt ins(%w, %y : !tile, !tile) outs(%z : !tile)
  return
}
