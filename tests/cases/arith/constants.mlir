// FLAGS: --canonicalize

func.func @divisions() -> (i8, i8, i8, i8, i8) {
  %min = arith.constant -128 : i8
  %three = arith.constant 3 : i8
  %0 = arith.divsi %min, %three : i8
  %1 = arith.floordivsi %min, %three : i8
  %2 = arith.ceildivui %min, %three : i8
  %3 = arith.remsi %min, %three : i8
  %4 = arith.remui %min, %three : i8
  return %0, %1, %2, %3, %4 : i8, i8, i8, i8, i8
}

func.func @elements() -> (vector<3xi8>, vector<3xi1>, vector<3xi8>, tensor<1000000x1000000xf32>) {
  %list = arith.constant dense<[1, 2, -1]> : vector<3xi8>
  %splat = arith.constant dense<254> : vector<3xi8>
  %sum, %carry = arith.addui_extended %splat, %list : vector<3xi8>, vector<3xi1>
  %chosen = arith.select %carry, %list, %splat : vector<3xi1>, vector<3xi8>
  %huge = arith.constant dense<3> : tensor<1000000x1000000xi32>
  %cast = arith.sitofp %huge : tensor<1000000x1000000xi32> to tensor<1000000x1000000xf32>
  return %sum, %carry, %chosen, %cast : vector<3xi8>, vector<3xi1>, vector<3xi8>, tensor<1000000x1000000xf32>
}

func.func @floats() -> (f32, f32, f32, f32, f8E5M2) {
  %one = arith.constant 1.0 : f32
  %three = arith.constant 3.0 : f32
  %signalling = arith.constant 0x7F800001 : f32
  %small = arith.constant 3.0 : f4E2M1FN
  %scale = arith.constant 4.0 : f8E8M0FNU
  %0 = arith.divf %one, %three upward : f32
  %1 = arith.divf %one, %three downward : f32
  %2 = arith.maxnumf %signalling, %one : f32
  %3 = arith.scaling_extf %small, %scale : f4E2M1FN, f8E8M0FNU to f32
  %4 = arith.scaling_truncf %three, %scale : f32, f8E8M0FNU to f8E5M2
  return %0, %1, %2, %3, %4 : f32, f32, f32, f32, f8E5M2
}

func.func @poison(%c: i1, %x: i8) -> (i16, i8) {
  %poison = ub.poison : i8
  %sum = arith.addi %x, %poison : i8
  %0 = arith.extsi %sum : i8 to i16
  %1 = arith.select %c, %poison, %x : i8
  return %0, %1 : i16, i8
}

// Undefined behaviour, poison, a conversion that rounds, and a result that has no code or no size.
func.func @stays(%t: tensor<?xi8>) -> (vector<2xi8>, i8, i8, f16, f4E2M1FN, tensor<?xi8>) {
  %list = arith.constant dense<[1, 0]> : vector<2xi8>
  %splat = arith.constant dense<5> : vector<2xi8>
  %eight = arith.constant 8 : i8
  %large = arith.constant 300.1 : f32
  %zero = arith.constant 0.0 : f4E2M1FN
  %0 = arith.divui %splat, %list : vector<2xi8>
  %1 = arith.shli %eight, %eight : i8
  %2 = arith.fptosi %large : f32 to i8
  %3 = arith.truncf %large : f32 to f16
  %4 = arith.divf %zero, %zero : f4E2M1FN
  %5 = arith.subi %t, %t : tensor<?xi8>
  return %0, %1, %2, %3, %4, %5 : vector<2xi8>, i8, i8, f16, f4E2M1FN, tensor<?xi8>
}
