// FLAGS: --split-input-file

func.func @f() {
  arith.constant 1 : si32
  return
}
// -----
func.func @f() {
  arith.constant "text" : i32
  return
}
// -----
func.func @f() {
  arith.constant dense<[1, 2]> : vector<[2]xi8>
  return
}
// -----
func.func @f(%x: i0) {
  arith.addi %x, %x : i0
  return
}
// -----
func.func @f(%x: i8, %y: i4) {
  "arith.addi"(%x, %y) : (i8, i4) -> i8
  return
}
// -----
func.func @f(%x: i8) {
  arith.addf %x, %x : i8
  return
}
// -----
func.func @f(%x: f32) {
  arith.cmpf slt, %x, %x : f32
  return
}
// -----
func.func @f(%x: i8) {
  arith.extsi %x : i8 to i8
  return
}
// -----
func.func @f(%x: f16) {
  arith.truncf %x : f16 to bf16
  return
}
// -----
func.func @f(%x: f16) {
  arith.convertf %x : f16 to f16
  return
}
// -----
func.func @f(%x: f16) {
  arith.bitcast %x : f16 to i32
  return
}
// -----
func.func @f(%x: i8) {
  arith.index_cast %x : i8 to i16
  return
}
// -----
func.func @f(%x: tensor<2xi8>) {
  arith.extui %x : tensor<2xi8> to tensor<?xi16>
  return
}
// -----
func.func @f(%x: tensor<*xi8>) {
  arith.sitofp %x : tensor<*xi8> to tensor<*xf32>
  return
}
// -----
func.func @f(%x: f16, %s: vector<2xf8E8M0FNU>) {
  arith.scaling_extf %x, %s : f16, vector<2xf8E8M0FNU> to f32
  return
}
// -----
func.func @f(%x: vector<2xi8>) {
  arith.addui_extended %x, %x : vector<2xi8>, i1
  return
}
// -----
func.func @f(%c: vector<2xi1>, %x: i8) {
  arith.select %c, %x, %x : vector<2xi1>, i8
  return
}
