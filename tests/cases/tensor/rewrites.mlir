// FLAGS: --canonicalize

// CHECK-LABEL: func.func @casts
// CHECK-SAME: ([[T:%arg0]]: tensor<4x?xf32>, [[U:%arg1]]: tensor<?x?xf32>)
func.func @casts(%t: tensor<4x?xf32>, %u: tensor<?x?xf32>) -> (tensor<4x?xf32>, tensor<4x8xf32>, tensor<?x?xf32>, tensor<*xf32>) {
  %a = tensor.cast %t : tensor<4x?xf32> to tensor<*xf32>
  %same = tensor.cast %a : tensor<*xf32> to tensor<4x?xf32>
  // CHECK-NEXT: [[ONE:%.+]] = tensor.cast [[T]] : tensor<4x?xf32> to tensor<4x8xf32>
  %one = tensor.cast %a : tensor<*xf32> to tensor<4x8xf32>
  // The type in between claims a size, so both casts stay.
  %b = tensor.cast %u : tensor<?x?xf32> to tensor<4x?xf32>
  // CHECK-NEXT: %cast_0 = tensor.cast [[U]] : tensor<?x?xf32> to tensor<4x?xf32>
  // CHECK-NEXT: [[TWO:%.+]] = tensor.cast %cast_0 : tensor<4x?xf32> to tensor<?x?xf32>
  %two = tensor.cast %b : tensor<4x?xf32> to tensor<?x?xf32>
  %c = tensor.cast %t : tensor<4x?xf32> to tensor<?x?xf32>
  // CHECK-NEXT: [[D:%.+]] = tensor.cast [[T]] : tensor<4x?xf32> to tensor<*xf32>
  %d = tensor.cast %c : tensor<?x?xf32> to tensor<*xf32>
  // CHECK-NEXT: return [[T]], [[ONE]], [[TWO]], [[D]]
  return %same, %one, %two, %d : tensor<4x?xf32>, tensor<4x8xf32>, tensor<?x?xf32>, tensor<*xf32>
}

// A size comes from the type or from the op that set it. Out of range or after a dropped axis, it stays.
// CHECK-LABEL: func.func @dims
// CHECK-SAME: ([[T:%arg0]]: tensor<4x?xf32>, [[N:%arg1]]: index, [[V:%arg2]]: f32)
// CHECK-NEXT: %c0 = arith.constant 0 : index
// CHECK-NEXT: %c1 = arith.constant 1 : index
// CHECK-NEXT: %c5 = arith.constant 5 : index
func.func @dims(%t: tensor<4x?xf32>, %n: index, %v: f32) -> (index, index, index, index, index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  %cast = tensor.cast %t : tensor<4x?xf32> to tensor<*xf32>
  // CHECK-NEXT: %c4 = arith.constant 4 : index
  %static = tensor.dim %cast, %c0 : tensor<*xf32>
  // CHECK-NEXT: [[OUTSIDE:%.+]] = tensor.dim [[T]], %c5 : tensor<4x?xf32>
  %outside = tensor.dim %t, %c5 : tensor<4x?xf32>
  %empty = tensor.empty(%n) : tensor<2x?xf32>
  %given = tensor.dim %empty, %c1 : tensor<2x?xf32>
  %slice = tensor.extract_slice %t[0, 0] [2, %n] [1, 1] : tensor<4x?xf32> to tensor<2x?xf32>
  %size = tensor.dim %slice, %c1 : tensor<2x?xf32>
  %filled = tensor.insert %v into %t[%n, %n] : tensor<4x?xf32>
  // CHECK-NEXT: [[KEPT:%.+]] = tensor.dim [[T]], %c1 : tensor<4x?xf32>
  %kept = tensor.dim %filled, %c1 : tensor<4x?xf32>
  %reduced = tensor.extract_slice %t[0, 0] [1, %n] [1, 1] : tensor<4x?xf32> to tensor<?xf32>
  // CHECK-NEXT: %extracted_slice = tensor.extract_slice [[T]][0, 0] [1, [[N]]] [1, 1] : tensor<4x?xf32> to tensor<?xf32>
  // CHECK-NEXT: [[OTHER:%.+]] = tensor.dim %extracted_slice, %c0 : tensor<?xf32>
  %other = tensor.dim %reduced, %c0 : tensor<?xf32>
  // CHECK-NEXT: return %c4, [[OUTSIDE]], [[N]], [[N]], [[KEPT]], [[OTHER]]
  return %static, %outside, %given, %size, %kept, %other : index, index, index, index, index, index
}

// Constant sizes and casts move into the type, but not a negative size.
// CHECK-LABEL: func.func @empties
// CHECK-SAME: ([[N:%arg0]]: index, [[M:%arg1]]: index)
// CHECK-NEXT: %c-1 = arith.constant -1 : index
func.func @empties(%n: index, %m: index) -> (tensor<?x?xf32>, tensor<?x3xf32>, tensor<?xf32>) {
  %c2 = arith.constant 2 : index
  %negative = arith.constant -1 : index
  // CHECK-NEXT: %0 = tensor.empty([[N]]) : tensor<2x?xf32>
  // CHECK-NEXT: [[A:%.+]] = tensor.cast %0 : tensor<2x?xf32> to tensor<?x?xf32>
  %a = tensor.empty(%c2, %n) : tensor<?x?xf32>
  %b = tensor.empty(%n, %m) : tensor<?x?xf32>
  // CHECK-NEXT: [[C:%.+]] = tensor.empty([[N]]) : tensor<?x3xf32>
  %c = tensor.cast %b : tensor<?x?xf32> to tensor<?x3xf32>
  // CHECK-NEXT: [[D:%.+]] = tensor.empty(%c-1) : tensor<?xf32>
  %d = tensor.empty(%negative) : tensor<?xf32>
  // CHECK-NEXT: return [[A]], [[C]], [[D]]
  return %a, %c, %d : tensor<?x?xf32>, tensor<?x3xf32>, tensor<?xf32>
}

// Elements are read from constants and from the op that put them there, but not out of bounds.
// CHECK-LABEL: func.func @elements
// CHECK-SAME: ([[I:%arg0]]: index, [[X:%arg1]]: i32, [[Y:%arg2]]: i32, [[T:%arg3]]: tensor<4xi32>)
// CHECK-NEXT: %cst = arith.constant dense<7> : tensor<4xi32>
// CHECK-NEXT: %cst_0 = arith.constant dense<[7, 4]> : tensor<2xi32>
// CHECK-NEXT: %c1 = arith.constant 1 : index
// CHECK-NEXT: %c9 = arith.constant 9 : index
// CHECK-NEXT: %cst_1 = arith.constant dense<{{\[\[}}1, 2], [3, 4]]> : tensor<2x2xi32>
func.func @elements(%i: index, %x: i32, %y: i32, %t: tensor<4xi32>) -> (i32, i32, i32, i32, i32, i32, index, tensor<2xi32>, tensor<4xi32>, tensor<?xi32>) {
  %c1 = arith.constant 1 : index
  %c9 = arith.constant 9 : index
  %seven = arith.constant 7 : i32
  %splat = arith.constant dense<7> : tensor<4xi32>
  %table = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %pair = tensor.from_elements %x, %y : tensor<2xi32>
  %filled = tensor.insert %x into %t[%c1] : tensor<4xi32>
  %vague = tensor.cast %t : tensor<4xi32> to tensor<?xi32>
  %indices = arith.index_cast %t : tensor<4xi32> to tensor<4xindex>
  // CHECK-NEXT: %c7_i32 = arith.constant 7 : i32
  %0 = tensor.extract %splat[%i] : tensor<4xi32>
  // CHECK-NEXT: %c4_i32 = arith.constant 4 : i32
  %1 = tensor.extract %table[%c1, %c1] : tensor<2x2xi32>
  // CHECK-NEXT: %extracted = tensor.extract %cst_1[%c1, %c9] : tensor<2x2xi32>
  %2 = tensor.extract %table[%c1, %c9] : tensor<2x2xi32>
  %3 = tensor.extract %pair[%c1] : tensor<2xi32>
  %4 = tensor.extract %filled[%c1] : tensor<4xi32>
  // CHECK-NEXT: %extracted_2 = tensor.extract [[T]][[[I]]] : tensor<4xi32>
  %5 = tensor.extract %vague[%i] : tensor<?xi32>
  // CHECK-NEXT: %extracted_3 = tensor.extract [[T]][[[I]]] : tensor<4xi32>
  // CHECK-NEXT: %0 = arith.index_cast %extracted_3 : i32 to index
  %6 = tensor.extract %indices[%i] : tensor<4xindex>
  %7 = tensor.from_elements %seven, %1 : tensor<2xi32>
  %8 = tensor.insert %seven into %splat[%i] : tensor<4xi32>
  // CHECK-NEXT: %inserted = tensor.insert [[X]] into [[T]][[[I]]] : tensor<4xi32>
  // CHECK-NEXT: %cast = tensor.cast %inserted : tensor<4xi32> to tensor<?xi32>
  %9 = tensor.insert %x into %vague[%i] : tensor<?xi32>
  // CHECK-NEXT: return %c7_i32, %c4_i32, %extracted, [[Y]], [[X]], %extracted_2, %0, %cst_0, %cst, %cast
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9 : i32, i32, i32, i32, i32, i32, index, tensor<2xi32>, tensor<4xi32>, tensor<?xi32>
}

// A slice that is whole, of a splat or just inserted goes. Constants and casts move into the others.
// CHECK-LABEL: func.func @extract_slices
// CHECK-SAME: ([[T:%arg0]]: tensor<4x8xf32>, [[S:%arg1]]: tensor<2x2xf32>, [[N:%arg2]]: index)
// CHECK-NEXT: %c9 = arith.constant 9 : index
func.func @extract_slices(%t: tensor<4x8xf32>, %s: tensor<2x2xf32>, %n: index) -> (tensor<4x8xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<?xf32>, tensor<2x?xf32>, tensor<3x2xf32>, tensor<?x1xf32>) {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c9 = arith.constant 9 : index
  %ones = arith.constant dense<1.0> : tensor<4x8xf32>
  %whole = tensor.extract_slice %t[0, 0] [4, 8] [1, 1] : tensor<4x8xf32> to tensor<4x8xf32>
  // CHECK-NEXT: [[SPLAT:%.+]] = arith.constant dense<1.000000e+00> : tensor<2x2xf32>
  %splat = tensor.extract_slice %ones[%n, 0] [2, 2] [1, 1] : tensor<4x8xf32> to tensor<2x2xf32>
  %filled = tensor.insert_slice %s into %t[%n, 0] [2, 2] [1, 1] : tensor<2x2xf32> into tensor<4x8xf32>
  %again = tensor.extract_slice %filled[%n, 0] [2, 2] [1, 1] : tensor<4x8xf32> to tensor<2x2xf32>
  // CHECK-NEXT: %extracted_slice = tensor.extract_slice [[T]][1, [[N]]] [1, 3] [1, 1] : tensor<4x8xf32> to tensor<3xf32>
  // CHECK-NEXT: [[CONSTANT:%.+]] = tensor.cast %extracted_slice : tensor<3xf32> to tensor<?xf32>
  %constant = tensor.extract_slice %t[%c1, %n] [1, %c3] [1, %c1] : tensor<4x8xf32> to tensor<?xf32>
  %vague = tensor.cast %t : tensor<4x8xf32> to tensor<?x?xf32>
  // CHECK-NEXT: [[OF_CAST:%.+]] = tensor.extract_slice [[T]][0, 0] [2, [[N]]] [1, 1] : tensor<4x8xf32> to tensor<2x?xf32>
  %of_cast = tensor.extract_slice %vague[0, 0] [2, %n] [1, 1] : tensor<?x?xf32> to tensor<2x?xf32>
  %open = tensor.extract_slice %t[0, 0] [%n, 2] [1, 1] : tensor<4x8xf32> to tensor<?x2xf32>
  // CHECK-NEXT: [[CAST:%.+]] = tensor.extract_slice [[T]][0, 0] [3, 2] [1, 1] : tensor<4x8xf32> to tensor<3x2xf32>
  %cast = tensor.cast %open : tensor<?x2xf32> to tensor<3x2xf32>
  // As a number, this size would not verify.
  // CHECK-NEXT: [[TOO_LONG:%.+]] = tensor.extract_slice [[T]][0, 0] [%c9, 1] [1, 1] : tensor<4x8xf32> to tensor<?x1xf32>
  %too_long = tensor.extract_slice %t[0, 0] [%c9, 1] [1, 1] : tensor<4x8xf32> to tensor<?x1xf32>
  // CHECK-NEXT: return [[T]], [[SPLAT]], [[S]], [[CONSTANT]], [[OF_CAST]], [[CAST]], [[TOO_LONG]]
  return %whole, %splat, %again, %constant, %of_cast, %cast, %too_long : tensor<4x8xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<?xf32>, tensor<2x?xf32>, tensor<3x2xf32>, tensor<?x1xf32>
}

// An insertion that is whole, empty, overwritten or puts a slice back goes.
// CHECK-LABEL: func.func @insert_slices
// CHECK-SAME: ([[T:%arg0]]: tensor<8xf32>, [[U:%arg1]]: tensor<8xf32>, [[S:%arg2]]: tensor<2xf32>, [[D:%arg3]]: tensor<?xf32>, [[NONE:%arg4]]: tensor<0xf32>, [[N:%arg5]]: index)
func.func @insert_slices(%t: tensor<8xf32>, %u: tensor<8xf32>, %s: tensor<2xf32>, %d: tensor<?xf32>, %none: tensor<0xf32>, %n: index) -> (tensor<8xf32>, tensor<8xf32>, tensor<8xf32>, tensor<8xf32>, tensor<8xf32>, tensor<?xf32>) {
  %c2 = arith.constant 2 : index
  %whole = tensor.insert_slice %u into %t[0] [8] [1] : tensor<8xf32> into tensor<8xf32>
  %part = tensor.extract_slice %u[%n] [2] [1] : tensor<8xf32> to tensor<2xf32>
  %back = tensor.insert_slice %part into %u[%n] [2] [1] : tensor<2xf32> into tensor<8xf32>
  %first = tensor.insert_slice %part into %t[%n] [2] [1] : tensor<2xf32> into tensor<8xf32>
  // CHECK-NEXT: [[SECOND:%.+]] = tensor.insert_slice [[S]] into [[T]][[[N]]] [2] [1] : tensor<2xf32> into tensor<8xf32>
  %second = tensor.insert_slice %s into %first[%n] [2] [1] : tensor<2xf32> into tensor<8xf32>
  %nothing = tensor.insert_slice %none into %t[%n] [0] [1] : tensor<0xf32> into tensor<8xf32>
  // CHECK-NEXT: %cast = tensor.cast [[D]] : tensor<?xf32> to tensor<2xf32>
  // CHECK-NEXT: [[CONSTANT:%.+]] = tensor.insert_slice %cast into [[T]][2] [2] [1] : tensor<2xf32> into tensor<8xf32>
  %constant = tensor.insert_slice %d into %t[%c2] [%c2] [1] : tensor<?xf32> into tensor<8xf32>
  %source = tensor.cast %s : tensor<2xf32> to tensor<?xf32>
  %dest = tensor.cast %t : tensor<8xf32> to tensor<?xf32>
  // CHECK-NEXT: %inserted_slice_1 = tensor.insert_slice [[S]] into [[T]][0] [2] [1] : tensor<2xf32> into tensor<8xf32>
  // CHECK-NEXT: [[CASTS:%.+]] = tensor.cast %inserted_slice_1 : tensor<8xf32> to tensor<?xf32>
  %casts = tensor.insert_slice %source into %dest[0] [%n] [1] : tensor<?xf32> into tensor<?xf32>
  // CHECK-NEXT: return [[U]], [[U]], [[SECOND]], [[T]], [[CONSTANT]], [[CASTS]]
  return %whole, %back, %second, %nothing, %constant, %casts : tensor<8xf32>, tensor<8xf32>, tensor<8xf32>, tensor<8xf32>, tensor<8xf32>, tensor<?xf32>
}
