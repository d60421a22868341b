// FLAGS: --canonicalize

// The bits 0x80 are -128 to the signed ops, and 128 to the unsigned ones.
// CHECK-LABEL: func.func @divisions
func.func @divisions() -> (i8, i8, i8, i8, i8) {
  %min = arith.constant -128 : i8
  %three = arith.constant 3 : i8
  // CHECK-NEXT: %c-42_i8 = arith.constant -42 : i8
  %0 = arith.divsi %min, %three : i8
  // CHECK-NEXT: %c-43_i8 = arith.constant -43 : i8
  %1 = arith.floordivsi %min, %three : i8
  // CHECK-NEXT: %c43_i8 = arith.constant 43 : i8
  %2 = arith.ceildivui %min, %three : i8
  // CHECK-NEXT: %c-2_i8 = arith.constant -2 : i8
  %3 = arith.remsi %min, %three : i8
  // CHECK-NEXT: %c2_i8 = arith.constant 2 : i8
  %4 = arith.remui %min, %three : i8
  // CHECK-NEXT: return %c-42_i8, %c-43_i8, %c43_i8, %c-2_i8, %c2_i8
  return %0, %1, %2, %3, %4 : i8, i8, i8, i8, i8
}

// Lists and splats fold element by element, and a splat stays a splat at any size.
// CHECK-LABEL: func.func @elements
// CHECK-NEXT: %cst = arith.constant dense<[-1, 0, -3]> : vector<3xi8>
// CHECK-NEXT: %cst_0 = arith.constant dense<[false, true, true]> : vector<3xi1>
func.func @elements() -> (vector<3xi8>, vector<3xi1>, vector<3xi8>, tensor<1000000x1000000xf32>) {
  %list = arith.constant dense<[1, 2, -1]> : vector<3xi8>
  %splat = arith.constant dense<254> : vector<3xi8>
  %sum, %carry = arith.addui_extended %splat, %list : vector<3xi8>, vector<3xi1>
  // CHECK-NEXT: [[CHOSEN:%.+]] = arith.constant dense<[-2, 2, -1]> : vector<3xi8>
  %chosen = arith.select %carry, %list, %splat : vector<3xi1>, vector<3xi8>
  %huge = arith.constant dense<3> : tensor<1000000x1000000xi32>
  // CHECK-NEXT: [[CAST:%.+]] = arith.constant dense<3.000000e+00> : tensor<1000000x1000000xf32>
  %cast = arith.sitofp %huge : tensor<1000000x1000000xi32> to tensor<1000000x1000000xf32>
  // CHECK-NEXT: return %cst, %cst_0, [[CHOSEN]], [[CAST]]
  return %sum, %carry, %chosen, %cast : vector<3xi8>, vector<3xi1>, vector<3xi8>, tensor<1000000x1000000xf32>
}

// The two roundings of 1/3 are neighbours; maxnumf skips a NaN; the scaling ops give 3 * 4 and 3 / 4.
// CHECK-LABEL: func.func @floats
func.func @floats() -> (f32, f32, f32, f32, f8E5M2) {
  %one = arith.constant 1.0 : f32
  %three = arith.constant 3.0 : f32
  %signalling = arith.constant 0x7F800001 : f32
  %small = arith.constant 3.0 : f4E2M1FN
  %scale = arith.constant 4.0 : f8E8M0FNU
  // CHECK-NEXT: %cst = arith.constant 0.333333343 : f32
  %0 = arith.divf %one, %three upward : f32
  // CHECK-NEXT: %cst_0 = arith.constant 0.333333313 : f32
  %1 = arith.divf %one, %three downward : f32
  // CHECK-NEXT: %cst_1 = arith.constant 1.000000e+00 : f32
  %2 = arith.maxnumf %signalling, %one : f32
  // CHECK-NEXT: %cst_2 = arith.constant 1.200000e+01 : f32
  %3 = arith.scaling_extf %small, %scale : f4E2M1FN, f8E8M0FNU to f32
  // CHECK-NEXT: %cst_3 = arith.constant 7.500000e-01 : f8E5M2
  %4 = arith.scaling_truncf %three, %scale : f32, f8E8M0FNU to f8E5M2
  // CHECK-NEXT: return %cst, %cst_0, %cst_1, %cst_2, %cst_3
  return %0, %1, %2, %3, %4 : f32, f32, f32, f32, f8E5M2
}

// Poison spreads through arithmetic, and a select may take its other value.
// CHECK-LABEL: func.func @poison
// CHECK-SAME: ([[C:%arg0]]: i1, [[X:%arg1]]: i8)
// CHECK-NEXT: %0 = ub.poison : i16
// CHECK-NEXT: return %0, [[X]]
func.func @poison(%c: i1, %x: i8) -> (i16, i8) {
  %poison = ub.poison : i8
  %sum = arith.addi %x, %poison : i8
  %0 = arith.extsi %sum : i8 to i16
  %1 = arith.select %c, %poison, %x : i8
  return %0, %1 : i16, i8
}

// Undefined behaviour, poison, a conversion that rounds, and a result that has no code or no size.
// CHECK-LABEL: func.func @stays
// CHECK-SAME: ([[T:%arg0]]: tensor<?xi8>)
// CHECK-NEXT: %cst = arith.constant dense<[1, 0]> : vector<2xi8>
// CHECK-NEXT: %cst_0 = arith.constant dense<5> : vector<2xi8>
// CHECK-NEXT: %c8_i8 = arith.constant 8 : i8
// CHECK-NEXT: %cst_1 = arith.constant 3.001000e+02 : f32
// CHECK-NEXT: %cst_2 = arith.constant 0.000000e+00 : f4E2M1FN
func.func @stays(%t: tensor<?xi8>) -> (vector<2xi8>, i8, i8, f16, f4E2M1FN, tensor<?xi8>) {
  %list = arith.constant dense<[1, 0]> : vector<2xi8>
  %splat = arith.constant dense<5> : vector<2xi8>
  %eight = arith.constant 8 : i8
  %large = arith.constant 300.1 : f32
  %zero = arith.constant 0.0 : f4E2M1FN
  // CHECK-NEXT: %0 = arith.divui %cst_0, %cst : vector<2xi8>
  %0 = arith.divui %splat, %list : vector<2xi8>
  // CHECK-NEXT: %1 = arith.shli %c8_i8, %c8_i8 : i8
  %1 = arith.shli %eight, %eight : i8
  // CHECK-NEXT: %2 = arith.fptosi %cst_1 : f32 to i8
  %2 = arith.fptosi %large : f32 to i8
  // CHECK-NEXT: %3 = arith.truncf %cst_1 : f32 to f16
  %3 = arith.truncf %large : f32 to f16
  // CHECK-NEXT: %4 = arith.divf %cst_2, %cst_2 : f4E2M1FN
  %4 = arith.divf %zero, %zero : f4E2M1FN
  // CHECK-NEXT: %5 = arith.subi [[T]], [[T]] : tensor<?xi8>
  %5 = arith.subi %t, %t : tensor<?xi8>
  // CHECK-NEXT: return %0, %1, %2, %3, %4, %5
  return %0, %1, %2, %3, %4, %5 : vector<2xi8>, i8, i8, f16, f4E2M1FN, tensor<?xi8>
}
