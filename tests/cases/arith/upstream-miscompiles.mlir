// FLAGS: --canonicalize
// LLVM 22 or 24 rewrites each of these so that the input in its comment gives another result.

// -100: neither addition overflows, but adding -56 does.
// CHECK-LABEL: func.func @merged_addition_drops_nsw
// CHECK-SAME: ([[X:%arg0]]: i8)
// CHECK-NEXT: %c-56_i8 = arith.constant -56 : i8
// CHECK-NEXT: %0 = arith.addi [[X]], %c-56_i8 overflow<nuw> : i8
// CHECK-NEXT: return %0
func.func @merged_addition_drops_nsw(%x: i8) -> i8 {
  %c = arith.constant 100 : i8
  %0 = arith.addi %x, %c overflow<nsw, nuw> : i8
  %1 = arith.addi %0, %c overflow<nsw, nuw> : i8
  return %1 : i8
}

// 5: adding 254 wraps.
// CHECK-LABEL: func.func @merged_subtraction_drops_nuw
// CHECK-SAME: ([[X:%arg0]]: i8)
// CHECK-NEXT: %c-2_i8 = arith.constant -2 : i8
// CHECK-NEXT: %0 = arith.addi [[X]], %c-2_i8 overflow<nsw> : i8
// CHECK-NEXT: return %0
func.func @merged_subtraction_drops_nuw(%x: i8) -> i8 {
  %five = arith.constant 5 : i8
  %three = arith.constant 3 : i8
  %0 = arith.subi %x, %five overflow<nsw, nuw> : i8
  %1 = arith.addi %0, %three overflow<nsw, nuw> : i8
  return %1 : i8
}

// -1: the result is -128, but -1 * -128 overflows.
// CHECK-LABEL: func.func @merged_product_drops_nsw
// CHECK-SAME: ([[X:%arg0]]: i8)
// CHECK-NEXT: %c-128_i8 = arith.constant -128 : i8
// CHECK-NEXT: %0 = arith.muli [[X]], %c-128_i8 : i8
// CHECK-NEXT: return %0
func.func @merged_product_drops_nsw(%x: i8) -> i8 {
  %a = arith.constant 16 : i8
  %b = arith.constant 8 : i8
  %0 = arith.muli %x, %a overflow<nsw> : i8
  %1 = arith.muli %0, %b overflow<nsw> : i8
  return %1 : i8
}

// 65536: only the first truncation drops a set bit.
// CHECK-LABEL: func.func @merged_truncation_drops_flags
// CHECK-SAME: ([[X:%arg0]]: i32)
// CHECK-NEXT: %0 = arith.trunci [[X]] : i32 to i8
// CHECK-NEXT: return %0
func.func @merged_truncation_drops_flags(%x: i32) -> i8 {
  %0 = arith.trunci %x : i32 to i16
  %1 = arith.trunci %0 overflow<nsw, nuw> : i16 to i8
  return %1 : i8
}

// -1: after an unsigned shift the dropped bits are not the sign.
// CHECK-LABEL: func.func @unsigned_shift_drops_nsw
// CHECK-SAME: ([[X:%arg0]]: i16)
// CHECK-NEXT: %c8_i16 = arith.constant 8 : i16
// CHECK-NEXT: %0 = arith.shrui [[X]], %c8_i16 : i16
// CHECK-NEXT: %1 = arith.trunci %0 : i16 to i8
// CHECK-NEXT: return %1
func.func @unsigned_shift_drops_nsw(%x: i16) -> i8 {
  %c = arith.constant 8 : i16
  %0 = arith.shrsi %x, %c : i16
  %1 = arith.trunci %0 overflow<nsw> : i16 to i8
  return %1 : i8
}

// 65536 becomes 0.
// CHECK-LABEL: func.func @narrow_round_trip_stays
// CHECK-SAME: ([[X:%arg0]]: index)
// CHECK-NEXT: %0 = arith.index_cast [[X]] : index to i16
// CHECK-NEXT: %1 = arith.index_cast %0 : i16 to index
// CHECK-NEXT: return %1
func.func @narrow_round_trip_stays(%x: index) -> index {
  %0 = arith.index_cast %x : index to i16
  %1 = arith.index_cast %0 : i16 to index
  return %1 : index
}

// 2^30 + 2^22 + 1: two roundings give 2^30, and one gives 2^30 + 2^23.
// CHECK-LABEL: func.func @two_roundings_stay
// CHECK-SAME: ([[X:%arg0]]: i32)
// CHECK-NEXT: %0 = arith.sitofp [[X]] : i32 to f32
// CHECK-NEXT: %1 = arith.truncf %0 : f32 to bf16
// CHECK-NEXT: return %1
func.func @two_roundings_stay(%x: i32) -> bf16 {
  %0 = arith.sitofp %x : i32 to f32
  %1 = arith.truncf %0 : f32 to bf16
  return %1 : bf16
}

// 0.0 becomes -0.0.
// CHECK-LABEL: func.func @zero_stays_when_rounding_down
// CHECK-SAME: ([[X:%arg0]]: f32)
// CHECK-NEXT: %cst = arith.constant 0.000000e+00 : f32
// CHECK-NEXT: %0 = arith.subf [[X]], %cst downward : f32
// CHECK-NEXT: return %0
func.func @zero_stays_when_rounding_down(%x: f32) -> f32 {
  %zero = arith.constant 0.0 : f32
  %0 = arith.subf %x, %zero downward : f32
  return %0 : f32
}

// 1000 becomes NaN, which is not above anything.
// CHECK-LABEL: func.func @overflow_to_nan_stays
// CHECK-SAME: ([[X:%arg0]]: i16)
// CHECK-NEXT: %cst = arith.constant 1.000000e+00 : f8E4M3FN
// CHECK-NEXT: %0 = arith.sitofp [[X]] : i16 to f8E4M3FN
// CHECK-NEXT: %1 = arith.cmpf ogt, %0, %cst : f8E4M3FN
// CHECK-NEXT: return %1
func.func @overflow_to_nan_stays(%x: i16) -> i1 {
  %one = arith.constant 1.0 : f8E4M3FN
  %0 = arith.sitofp %x : i16 to f8E4M3FN
  %1 = arith.cmpf ogt, %0, %one : f8E4M3FN
  return %1 : i1
}

// Any: an extension to index is not valid IR.
// CHECK-LABEL: func.func @index_product_stays
// CHECK-SAME: ([[X:%arg0]]: index)
// CHECK-NEXT: %c1 = arith.constant 1 : index
// CHECK-NEXT: %low, %high = arith.mulsi_extended [[X]], %c1 : index
// CHECK-NEXT: return %high
func.func @index_product_stays(%x: index) -> index {
  %one = arith.constant 1 : index
  %low, %high = arith.mulsi_extended %x, %one : index
  return %high : index
}
