// FLAGS: --reconcile-unrealized-casts --allow-unregistered-dialect

// A chain that comes back to its type goes, however long it is.
// CHECK-LABEL: func.func @round_trip
// CHECK-SAME: ([[X:%arg0]]: i32)
// CHECK-NEXT: [[D:%.+]] = builtin.unrealized_conversion_cast [[X]] : i32 to f32
// CHECK-NEXT: return [[X]], [[D]]
func.func @round_trip(%x: i32) -> (i32, f32) {
  %a = builtin.unrealized_conversion_cast %x : i32 to f32
  %b = builtin.unrealized_conversion_cast %a : f32 to i64
  %c = builtin.unrealized_conversion_cast %b : i64 to i32
  %d = builtin.unrealized_conversion_cast %c : i32 to f32
  return %c, %d : i32, f32
}

// Lists of values cancel only in their order.
// CHECK-LABEL: func.func @pairs
// CHECK-SAME: ([[X:%arg0]]: i8, [[Y:%arg1]]: i8)
// CHECK-NEXT: [[SWAPPED:%.+]] = builtin.unrealized_conversion_cast [[Y]], [[X]] : i8, i8 to i16
// CHECK-NEXT: return [[X]], [[Y]], [[SWAPPED]]
func.func @pairs(%x: i8, %y: i8) -> (i8, i8, i16) {
  %wide = builtin.unrealized_conversion_cast %x, %y : i8, i8 to i16
  %a, %b = builtin.unrealized_conversion_cast %wide : i16 to i8, i8
  %swapped = builtin.unrealized_conversion_cast %b, %a : i8, i8 to i16
  return %a, %b, %swapped : i8, i8, i16
}

// CHECK-LABEL: func.func @unused_and_identity
// CHECK-SAME: ([[X:%arg0]]: i32)
// CHECK-NEXT: return [[X]]
func.func @unused_and_identity(%x: i32) -> i32 {
  %a = builtin.unrealized_conversion_cast %x : i32 to f32
  %b = builtin.unrealized_conversion_cast %a : f32 to i64
  %same = builtin.unrealized_conversion_cast %x : i32 to i32
  return %same : i32
}

// A module's ops may form a cycle.
// CHECK: %0 = unrealized_conversion_cast %1 : i32 to f32
// CHECK-NEXT: %1 = unrealized_conversion_cast %0 : f32 to i32
// CHECK-NEXT: "other.use"(%1)
%p = builtin.unrealized_conversion_cast %q : i32 to f32
%q = builtin.unrealized_conversion_cast %p : f32 to i32
"other.use"(%q) : (i32) -> ()
