// FLAGS: --split-input-file
// FLAGS: --split-input-file --verify-diagnostics

func.func @f() {
  // expected-error @+1 {{'arith.constant' op cannot have this value of type 'si32': an integer must be signless}}
  arith.constant 1 : si32
  return
}
// -----
func.func @f() {
  // expected-error @+1 {{'arith.constant' op cannot have this value of type 'i32': it must be an integer, a float, or a dense, sparse or resource constant}}
  arith.constant "text" : i32
  return
}
// -----
func.func @f() {
  // expected-error @+1 {{'arith.constant' op cannot have this value of type 'vector<[2]xi8>': all elements of a scalable vector must be equal}}
  arith.constant dense<[1, 2]> : vector<[2]xi8>
  return
}
// -----
func.func @f(%x: i0) {
  // expected-error @+1 {{'arith.addi' op operand 'lhs' has type 'i0', but must be a signless integer of at least one bit or an index, or a vector or tensor of them}}
  arith.addi %x, %x : i0
  return
}
// -----
func.func @f(%x: i8, %y: i4) {
  // expected-error @+1 {{'arith.addi' op operand 'rhs' has type 'i4', but 'lhs' of type 'i8' calls for 'i8'}}
  "arith.addi"(%x, %y) : (i8, i4) -> i8
  return
}
// -----
func.func @f(%x: i8) {
  // expected-error @+1 {{'arith.addf' op operand 'lhs' has type 'i8', but must be a float, or a vector or tensor of floats}}
  arith.addf %x, %x : i8
  return
}
// -----
func.func @f(%x: f32) {
  // expected-error @+1 {{expected one of false, oeq, ogt, oge, olt, ole, one, ord, ueq, ugt, uge, ult, ule, une, uno, true, found 'slt'}}
  arith.cmpf slt, %x, %x : f32
  return
}
// -----
func.func @f(%x: i8) {
  // expected-error @+1 {{'arith.extsi' op casts 'i8' to 'i8', but the result must be wider than the operand}}
  arith.extsi %x : i8 to i8
  return
}
// -----
func.func @f(%x: f16) {
  // expected-error @+1 {{'arith.truncf' op casts 'f16' to 'bf16', but the result must be narrower than the operand}}
  arith.truncf %x : f16 to bf16
  return
}
// -----
func.func @f(%x: f16) {
  // expected-error @+1 {{'arith.convertf' op casts 'f16' to itself, but the formats must differ}}
  arith.convertf %x : f16 to f16
  return
}
// -----
func.func @f(%x: f16) {
  // expected-error @+1 {{'arith.bitcast' op casts 'f16' to 'i32', but the result must be as wide as the operand}}
  arith.bitcast %x : f16 to i32
  return
}
// -----
func.func @f(%x: i8) {
  // expected-error @+1 {{'arith.index_cast' op casts 'i8' to 'i16', but exactly one must be 'index'}}
  arith.index_cast %x : i8 to i16
  return
}
// -----
func.func @f(%x: tensor<2xi8>) {
  // expected-error @+1 {{'arith.extui' op casts 'tensor<2xi8>' to 'tensor<?xi16>', but may change only the element type}}
  arith.extui %x : tensor<2xi8> to tensor<?xi16>
  return
}
// -----
func.func @f(%x: tensor<*xi8>) {
  // expected-error @+1 {{'arith.sitofp' op cannot cast 'tensor<*xi8>', which has no rank}}
  arith.sitofp %x : tensor<*xi8> to tensor<*xf32>
  return
}
// -----
func.func @f(%x: f16, %s: vector<2xf8E8M0FNU>) {
  // expected-error @+1 {{'arith.scaling_extf' op has a scale of type 'vector<2xf8E8M0FNU>', but it must be a scalar or have the shape of 'f16'}}
  arith.scaling_extf %x, %s : f16, vector<2xf8E8M0FNU> to f32
  return
}
// -----
func.func @f(%x: vector<2xi8>) {
  // expected-error @+1 {{'arith.addui_extended' op has a second result of type 'i1', but it must have the shape of 'vector<2xi8>'}}
  arith.addui_extended %x, %x : vector<2xi8>, i1
  return
}
// -----
func.func @f(%c: vector<2xi1>, %x: i8) {
  // expected-error @+1 {{'arith.select' op has a condition of type 'vector<2xi1>', but it must be 'i1' or have the shape of 'i8'}}
  arith.select %c, %x, %x : vector<2xi1>, i8
  return
}
