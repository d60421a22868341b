// FLAGS: --reconcile-unrealized-casts --allow-unregistered-dialect

// A chain that comes back to its type goes, however long it is.
func.func @round_trip(%x: i32) -> (i32, f32) {
  %a = builtin.unrealized_conversion_cast %x : i32 to f32
  %b = builtin.unrealized_conversion_cast %a : f32 to i64
  %c = builtin.unrealized_conversion_cast %b : i64 to i32
  %d = builtin.unrealized_conversion_cast %c : i32 to f32
  return %c, %d : i32, f32
}

// Lists of values cancel only in their order.
func.func @pairs(%x: i8, %y: i8) -> (i8, i8, i16) {
  %wide = builtin.unrealized_conversion_cast %x, %y : i8, i8 to i16
  %a, %b = builtin.unrealized_conversion_cast %wide : i16 to i8, i8
  %swapped = builtin.unrealized_conversion_cast %b, %a : i8, i8 to i16
  return %a, %b, %swapped : i8, i8, i16
}

func.func @unused_and_identity(%x: i32) -> i32 {
  %a = builtin.unrealized_conversion_cast %x : i32 to f32
  %b = builtin.unrealized_conversion_cast %a : f32 to i64
  %same = builtin.unrealized_conversion_cast %x : i32 to i32
  return %same : i32
}

// A module's ops may form a cycle.
%p = builtin.unrealized_conversion_cast %q : i32 to f32
%q = builtin.unrealized_conversion_cast %p : f32 to i32
"other.use"(%q) : (i32) -> ()
