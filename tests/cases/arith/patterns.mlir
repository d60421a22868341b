// FLAGS: --canonicalize

// 9 - (5 + x) + 9 is 13 - x.
// CHECK-LABEL: func.func @offsets
// CHECK-SAME: ([[X:%arg0]]: i8)
// CHECK-NEXT: %c13_i8 = arith.constant 13 : i8
// CHECK-NEXT: %0 = arith.subi %c13_i8, [[X]] overflow<nsw> : i8
// CHECK-NEXT: return %0
func.func @offsets(%x: i8) -> i8 {
  %five = arith.constant 5 : i8
  %nine = arith.constant 9 : i8
  %0 = arith.addi %five, %x overflow<nsw> : i8
  %1 = arith.subi %nine, %0 overflow<nsw> : i8
  %2 = arith.addi %1, %nine overflow<nsw> : i8
  return %2 : i8
}

// (x + y) - y is x, (x * y) / x is y without wrapping, y * -1 + x is x - y, and ~x & x is 0.
// CHECK-LABEL: func.func @cancellations
// CHECK-SAME: ([[X:%arg0]]: i8, [[Y:%arg1]]: i8)
// CHECK-NEXT: %c0_i8 = arith.constant 0 : i8
// CHECK-NEXT: %0 = arith.subi [[X]], [[Y]] : i8
// CHECK-NEXT: return [[X]], [[Y]], %0, %c0_i8
func.func @cancellations(%x: i8, %y: i8) -> (i8, i8, i8, i8) {
  %ones = arith.constant -1 : i8
  %sum = arith.addi %x, %y : i8
  %0 = arith.subi %sum, %y : i8
  %product = arith.muli %x, %y overflow<nuw> : i8
  %1 = arith.divui %product, %x : i8
  %negated = arith.muli %y, %ones : i8
  %2 = arith.addi %negated, %x : i8
  %flipped = arith.xori %x, %ones : i8
  %3 = arith.andi %flipped, %x : i8
  return %0, %1, %2, %3 : i8, i8, i8, i8
}

// The high half of x * 1 is the sign of x, and a sum whose carry is unused is a plain sum.
// CHECK-LABEL: func.func @extended
// CHECK-SAME: ([[X:%arg0]]: vector<2xi8>)
// CHECK-NEXT: %cst = arith.constant dense<1> : vector<2xi8>
// CHECK-NEXT: %cst_0 = arith.constant dense<0> : vector<2xi8>
// CHECK-NEXT: %0 = arith.cmpi slt, [[X]], %cst_0 : vector<2xi8>
// CHECK-NEXT: %1 = arith.extsi %0 : vector<2xi1> to vector<2xi8>
// CHECK-NEXT: %2 = arith.addi [[X]], %cst : vector<2xi8>
// CHECK-NEXT: return %1, %2
func.func @extended(%x: vector<2xi8>) -> (vector<2xi8>, vector<2xi8>) {
  %one = arith.constant dense<1> : vector<2xi8>
  %0:2 = arith.mulsi_extended %x, %one : vector<2xi8>
  %1:2 = arith.addui_extended %x, %one : vector<2xi8>, vector<2xi1>
  return %0#1, %1#0 : vector<2xi8>, vector<2xi8>
}

// Work on extended values is done at their own width, and a round trip through a wider type goes.
// CHECK-LABEL: func.func @casts
// CHECK-SAME: ([[X:%arg0]]: i8, [[Y:%arg1]]: i8)
func.func @casts(%x: i8, %y: i8) -> (i16, i1, f16, i8) {
  %a = arith.extui %x nneg : i8 to i32
  %b = arith.extui %y : i8 to i32
  %both = arith.andi %a, %b : i32
  // CHECK-NEXT: %0 = arith.andi [[X]], [[Y]] : i8
  // CHECK-NEXT: %1 = arith.extui %0 nneg : i8 to i16
  %0 = arith.trunci %both : i32 to i16
  // CHECK-NEXT: %2 = arith.cmpi ne, [[X]], [[Y]] : i8
  %1 = arith.cmpi ne, %a, %b : i32
  %wide = arith.sitofp %b : i32 to f64
  // CHECK-NEXT: %3 = arith.uitofp [[Y]] : i8 to f16
  %2 = arith.truncf %wide : f64 to f16
  %index = arith.index_cast %x : i8 to index
  %3 = arith.index_cast %index : index to i8
  // CHECK-NEXT: return %1, %2, %3, [[X]]
  return %0, %1, %2, %3 : i16, i1, f16, i8
}

// A select becomes a maximum or an extension, and one under the same condition is decided.
// CHECK-LABEL: func.func @selects
// CHECK-SAME: ([[C:%arg0]]: i1, [[X:%arg1]]: i8, [[Y:%arg2]]: i8)
func.func @selects(%c: i1, %x: i8, %y: i8) -> (i8, i8, i8) {
  %true = arith.constant true
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  %less = arith.cmpi ult, %x, %y : i8
  // CHECK-NEXT: %0 = arith.maxui [[X]], [[Y]] : i8
  %0 = arith.select %less, %y, %x : i8
  // CHECK-NEXT: %1 = arith.cmpi uge, [[X]], [[Y]] : i8
  // CHECK-NEXT: %2 = arith.extui %1 : i1 to i8
  %1 = arith.select %less, %zero, %one : i8
  %not = arith.xori %c, %true : i1
  %inner = arith.select %c, %one, %x : i8
  // CHECK-NEXT: %3 = arith.select [[C]], [[Y]], [[X]] : i8
  %2 = arith.select %not, %inner, %y : i8
  // CHECK-NEXT: return %0, %2, %3
  return %0, %1, %2 : i8, i8, i8
}

// Negations cancel. For an i8, i <= -3.5 means i < -3, and i < 1000 always holds.
// CHECK-LABEL: func.func @floats
// CHECK-SAME: ([[I:%arg0]]: i8, [[X:%arg1]]: f32, [[Y:%arg2]]: f32)
// CHECK-NEXT: %true = arith.constant true
// CHECK-NEXT: %c-3_i8 = arith.constant -3 : i8
func.func @floats(%i: i8, %x: f32, %y: f32) -> (f32, f32, i1, i1) {
  %bound = arith.constant -3.5 : f32
  %large = arith.constant 1000.0 : f32
  %minus_x = arith.negf %x : f32
  %minus_y = arith.negf %y : f32
  // CHECK-NEXT: %0 = arith.subf [[Y]], [[X]] upward : f32
  %0 = arith.addf %minus_x, %y upward : f32
  // CHECK-NEXT: %1 = arith.divf [[X]], [[Y]] fastmath<arcp> : f32
  %1 = arith.divf %minus_x, %minus_y fastmath<arcp> : f32
  %f = arith.sitofp %i : i8 to f32
  // CHECK-NEXT: %2 = arith.cmpi slt, [[I]], %c-3_i8 : i8
  %2 = arith.cmpf ole, %f, %bound : f32
  %3 = arith.cmpf ult, %f, %large : f32
  // CHECK-NEXT: return %0, %1, %2, %true
  return %0, %1, %2, %3 : f32, f32, i1, i1
}

// NaN becomes infinity.
// CHECK-LABEL: func.func @infinity_is_no_identity
// CHECK-SAME: ([[X:%arg0]]: f32)
// CHECK-NEXT: %cst = arith.constant 0x7F800000 : f32
// CHECK-NEXT: %0 = arith.minnumf [[X]], %cst : f32
// CHECK-NEXT: return %0
func.func @infinity_is_no_identity(%x: f32) -> f32 {
  %infinity = arith.constant 0x7F800000 : f32
  %0 = arith.minnumf %x, %infinity : f32
  return %0 : f32
}
