// FLAGS: --canonicalize

func.func @offsets(%x: i8) -> i8 {
  %five = arith.constant 5 : i8
  %nine = arith.constant 9 : i8
  %0 = arith.addi %five, %x overflow<nsw> : i8
  %1 = arith.subi %nine, %0 overflow<nsw> : i8
  %2 = arith.addi %1, %nine overflow<nsw> : i8
  return %2 : i8
}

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

func.func @extended(%x: vector<2xi8>) -> (vector<2xi8>, vector<2xi8>) {
  %one = arith.constant dense<1> : vector<2xi8>
  %0:2 = arith.mulsi_extended %x, %one : vector<2xi8>
  %1:2 = arith.addui_extended %x, %one : vector<2xi8>, vector<2xi1>
  return %0#1, %1#0 : vector<2xi8>, vector<2xi8>
}

func.func @casts(%x: i8, %y: i8) -> (i16, i1, f16, i8) {
  %a = arith.extui %x nneg : i8 to i32
  %b = arith.extui %y : i8 to i32
  %both = arith.andi %a, %b : i32
  %0 = arith.trunci %both : i32 to i16
  %1 = arith.cmpi ne, %a, %b : i32
  %wide = arith.sitofp %b : i32 to f64
  %2 = arith.truncf %wide : f64 to f16
  %index = arith.index_cast %x : i8 to index
  %3 = arith.index_cast %index : index to i8
  return %0, %1, %2, %3 : i16, i1, f16, i8
}

func.func @selects(%c: i1, %x: i8, %y: i8) -> (i8, i8, i8) {
  %true = arith.constant true
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  %less = arith.cmpi ult, %x, %y : i8
  %0 = arith.select %less, %y, %x : i8
  %1 = arith.select %less, %zero, %one : i8
  %not = arith.xori %c, %true : i1
  %inner = arith.select %c, %one, %x : i8
  %2 = arith.select %not, %inner, %y : i8
  return %0, %1, %2 : i8, i8, i8
}

func.func @floats(%i: i8, %x: f32, %y: f32) -> (f32, f32, i1, i1) {
  %bound = arith.constant -3.5 : f32
  %large = arith.constant 1000.0 : f32
  %minus_x = arith.negf %x : f32
  %minus_y = arith.negf %y : f32
  %0 = arith.addf %minus_x, %y upward : f32
  %1 = arith.divf %minus_x, %minus_y fastmath<arcp> : f32
  %f = arith.sitofp %i : i8 to f32
  %2 = arith.cmpf ole, %f, %bound : f32
  %3 = arith.cmpf ult, %f, %large : f32
  return %0, %1, %2, %3 : f32, f32, i1, i1
}

// NaN becomes infinity.
func.func @infinity_is_no_identity(%x: f32) -> f32 {
  %infinity = arith.constant 0x7F800000 : f32
  %0 = arith.minnumf %x, %infinity : f32
  return %0 : f32
}
