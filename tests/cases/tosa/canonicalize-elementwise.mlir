// FLAGS: --canonicalize

// Only -0.0 is neutral in a sum, and only +0.0 in a difference.
// CHECK-LABEL: func.func @float_zeros
// CHECK-SAME: ([[X:%arg0]]: tensor<4xf32>)
// CHECK-NEXT: %0 = tosa.const values(dense<0.000000e+00> : tensor<1xf32>)
// CHECK-NEXT: %1 = tosa.const values(dense<-0.000000e+00> : tensor<1xf32>)
func.func @float_zeros(%x: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) {
  %p = tosa.const values(dense<0.0> : tensor<1xf32>) : () -> tensor<1xf32>
  %n = tosa.const values(dense<-0.0> : tensor<1xf32>) : () -> tensor<1xf32>
  // CHECK-NEXT: [[KEPT_SUM:%.+]] = tosa.add [[X]], %0 : {{.*}} -> tensor<4xf32>
  %kept_sum = tosa.add %p, %x : (tensor<1xf32>, tensor<4xf32>) -> tensor<4xf32>
  %sum = tosa.add %x, %n : (tensor<4xf32>, tensor<1xf32>) -> tensor<4xf32>
  %difference = tosa.sub %x, %p : (tensor<4xf32>, tensor<1xf32>) -> tensor<4xf32>
  // CHECK-NEXT: [[KEPT_DIFFERENCE:%.+]] = tosa.sub [[X]], %1 : {{.*}} -> tensor<4xf32>
  %kept_difference = tosa.sub %x, %n : (tensor<4xf32>, tensor<1xf32>) -> tensor<4xf32>
  // CHECK-NEXT: return [[KEPT_SUM]], [[X]], [[X]], [[KEPT_DIFFERENCE]]
  return %kept_sum, %sum, %difference, %kept_difference : tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>
}

// Adding 0, dividing by 1, and multiplying by 4 with a shift of 2 change nothing.
// CHECK-LABEL: func.func @integer_neutrals
// CHECK-SAME: ([[X:%arg0]]: tensor<?xi32>)
// CHECK-NEXT: return [[X]]
func.func @integer_neutrals(%x: tensor<?xi32>) -> tensor<?xi32> {
  %zero = tosa.const values(dense<0> : tensor<1xi32>) : () -> tensor<1xi32>
  %one = tosa.const values(dense<1> : tensor<1xi32>) : () -> tensor<1xi32>
  %four = tosa.const values(dense<4> : tensor<1xi32>) : () -> tensor<1xi32>
  %two_bits = tosa.const values(dense<2> : tensor<1xi8>) : () -> tensor<1xi8>
  %a = tosa.add %zero, %x : (tensor<1xi32>, tensor<?xi32>) -> tensor<?xi32>
  %b = tosa.sub %a, %zero : (tensor<?xi32>, tensor<1xi32>) -> tensor<?xi32>
  %c = tosa.intdiv %b, %one : (tensor<?xi32>, tensor<1xi32>) -> tensor<?xi32>
  %d = tosa.mul %four, %c, %two_bits : (tensor<1xi32>, tensor<?xi32>, tensor<1xi8>) -> tensor<?xi32>
  return %d : tensor<?xi32>
}

// %x may have one element, which the sum would make three.
// CHECK-LABEL: func.func @neutral_that_broadcasts
// CHECK-SAME: ([[X:%arg0]]: tensor<?xi32>)
// CHECK-NEXT: %0 = tosa.const values(dense<0> : tensor<3xi32>)
// CHECK-NEXT: [[R:%.+]] = tosa.add [[X]], %0 : {{.*}} -> tensor<?xi32>
// CHECK-NEXT: return [[R]]
func.func @neutral_that_broadcasts(%x: tensor<?xi32>) -> tensor<?xi32> {
  %zero = tosa.const values(dense<0> : tensor<3xi32>) : () -> tensor<3xi32>
  %r = tosa.add %x, %zero : (tensor<?xi32>, tensor<3xi32>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}

// A float times 0 may be NaN or -0.0, so it stays. So does an integer product with an unknown shift.
// CHECK-LABEL: func.func @times_zero
// CHECK-SAME: ([[I:%arg0]]: tensor<4xi8>, [[F:%arg1]]: tensor<4xf32>, [[SHIFT:%arg2]]: tensor<1xi8>)
// CHECK-NEXT: %0 = tosa.const values(dense<0> : tensor<1xi8>)
// CHECK-NEXT: %1 = tosa.const values(dense<0.000000e+00> : tensor<1xf32>)
func.func @times_zero(%i: tensor<4xi8>, %f: tensor<4xf32>, %shift: tensor<1xi8>) -> (tensor<4xi32>, tensor<4xf32>, tensor<4xf32>) {
  %zi = tosa.const values(dense<0> : tensor<1xi8>) : () -> tensor<1xi8>
  %zf = tosa.const values(dense<0.0> : tensor<1xf32>) : () -> tensor<1xf32>
  %one = tosa.const values(dense<1.0> : tensor<1xf32>) : () -> tensor<1xf32>
  // CHECK-NEXT: [[INTEGER:%.+]] = tosa.mul [[I]], %0, [[SHIFT]] : {{.*}} -> tensor<4xi32>
  %integer = tosa.mul %i, %zi, %shift : (tensor<4xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<4xi32>
  // CHECK-NEXT: [[FLOAT:%.+]] = tosa.mul [[F]], %1, [[SHIFT]] : {{.*}} -> tensor<4xf32>
  %float = tosa.mul %f, %zf, %shift : (tensor<4xf32>, tensor<1xf32>, tensor<1xi8>) -> tensor<4xf32>
  %same = tosa.mul %one, %f, %shift : (tensor<1xf32>, tensor<4xf32>, tensor<1xi8>) -> tensor<4xf32>
  // CHECK-NEXT: return [[INTEGER]], [[FLOAT]], [[F]]
  return %integer, %float, %same : tensor<4xi32>, tensor<4xf32>, tensor<4xf32>
}

// Times 1 is no identity if the product may be shifted.
// CHECK-LABEL: func.func @unknown_shift
// CHECK-SAME: ([[X:%arg0]]: tensor<4xi32>, [[SHIFT:%arg1]]: tensor<1xi8>)
// CHECK-NEXT: %0 = tosa.const values(dense<1> : tensor<1xi32>)
// CHECK-NEXT: [[R:%.+]] = tosa.mul [[X]], %0, [[SHIFT]] : {{.*}} -> tensor<4xi32>
// CHECK-NEXT: return [[R]]
func.func @unknown_shift(%x: tensor<4xi32>, %shift: tensor<1xi8>) -> tensor<4xi32> {
  %one = tosa.const values(dense<1> : tensor<1xi32>) : () -> tensor<1xi32>
  %r = tosa.mul %x, %one, %shift : (tensor<4xi32>, tensor<1xi32>, tensor<1xi8>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}

// (11 * -4 + 4) >> 3 is -5, division truncates, and 2.5 rounds to even.
// CHECK-LABEL: func.func @splats
func.func @splats() -> (tensor<2x3xi32>, tensor<2x3xi32>, tensor<2x3xi32>, tensor<2x3xi1>, tensor<3xi32>, tensor<3xi8>, tensor<3xi1>, tensor<3xf32>) {
  %a = tosa.const values(dense<11> : tensor<2x1xi32>) : () -> tensor<2x1xi32>
  %b = tosa.const values(dense<-4> : tensor<1x3xi32>) : () -> tensor<1x3xi32>
  %shift = tosa.const values(dense<3> : tensor<1xi8>) : () -> tensor<1xi8>
  %h = tosa.const values(dense<100> : tensor<3xi8>) : () -> tensor<3xi8>
  %no_shift = tosa.const values(dense<0> : tensor<1xi8>) : () -> tensor<1xi8>
  %f = tosa.const values(dense<2.5> : tensor<3xf32>) : () -> tensor<3xf32>
  // CHECK-NEXT: [[SUM:%.+]] = tosa.const values(dense<7> : tensor<2x3xi32>)
  %sum = tosa.add %a, %b : (tensor<2x1xi32>, tensor<1x3xi32>) -> tensor<2x3xi32>
  // CHECK-NEXT: [[PRODUCT:%.+]] = tosa.const values(dense<-5> : tensor<2x3xi32>)
  %product = tosa.mul %a, %b, %shift : (tensor<2x1xi32>, tensor<1x3xi32>, tensor<1xi8>) -> tensor<2x3xi32>
  // CHECK-NEXT: [[QUOTIENT:%.+]] = tosa.const values(dense<-2> : tensor<2x3xi32>)
  %quotient = tosa.intdiv %a, %b : (tensor<2x1xi32>, tensor<1x3xi32>) -> tensor<2x3xi32>
  // CHECK-NEXT: [[ORDER:%.+]] = tosa.const values(dense<true> : tensor<2x3xi1>)
  %order = tosa.greater %a, %b : (tensor<2x1xi32>, tensor<1x3xi32>) -> tensor<2x3xi1>
  // CHECK-NEXT: [[WIDE:%.+]] = tosa.const values(dense<10000> : tensor<3xi32>)
  %wide = tosa.mul %h, %h, %no_shift : (tensor<3xi8>, tensor<3xi8>, tensor<1xi8>) -> tensor<3xi32>
  // CHECK-NEXT: [[ROUNDED:%.+]] = tosa.const values(dense<2> : tensor<3xi8>)
  %rounded = tosa.cast %f : (tensor<3xf32>) -> tensor<3xi8>
  // CHECK-NEXT: [[TRUTH:%.+]] = tosa.const values(dense<true> : tensor<3xi1>)
  %truth = tosa.cast %f : (tensor<3xf32>) -> tensor<3xi1>
  // CHECK-NEXT: [[INVERSE:%.+]] = tosa.const values(dense<4.000000e-01> : tensor<3xf32>)
  %inverse = tosa.reciprocal %f : (tensor<3xf32>) -> tensor<3xf32>
  // CHECK-NEXT: return [[SUM]], [[PRODUCT]], [[QUOTIENT]], [[ORDER]], [[WIDE]], [[ROUNDED]], [[TRUTH]], [[INVERSE]]
  return %sum, %product, %quotient, %order, %wide, %rounded, %truth, %inverse : tensor<2x3xi32>, tensor<2x3xi32>, tensor<2x3xi32>, tensor<2x3xi1>, tensor<3xi32>, tensor<3xi8>, tensor<3xi1>, tensor<3xf32>
}

// An overflow and a division by zero have no value to fold to.
// CHECK-LABEL: func.func @undefined_splats
// CHECK-NEXT: %0 = tosa.const values(dense<2147483647> : tensor<2xi32>)
// CHECK-NEXT: %1 = tosa.const values(dense<0> : tensor<2xi32>)
// CHECK-NEXT: [[OVERFLOW:%.+]] = tosa.add %0, %0 : {{.*}} -> tensor<2xi32>
// CHECK-NEXT: [[QUOTIENT:%.+]] = tosa.intdiv %0, %1 : {{.*}} -> tensor<2xi32>
// CHECK-NEXT: return [[OVERFLOW]], [[QUOTIENT]]
func.func @undefined_splats() -> (tensor<2xi32>, tensor<2xi32>) {
  %most = tosa.const values(dense<2147483647> : tensor<2xi32>) : () -> tensor<2xi32>
  %zero = tosa.const values(dense<0> : tensor<2xi32>) : () -> tensor<2xi32>
  %overflow = tosa.add %most, %most : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %quotient = tosa.intdiv %most, %zero : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %overflow, %quotient : tensor<2xi32>, tensor<2xi32>
}

// A NaN is not equal to itself.
// CHECK-LABEL: func.func @equal_to_itself
// CHECK-SAME: ([[I:%arg0]]: tensor<4xi32>, [[F:%arg1]]: tensor<4xf32>)
// CHECK-NEXT: [[INTEGER:%.+]] = tosa.const values(dense<true> : tensor<4xi1>)
// CHECK-NEXT: [[FLOAT:%.+]] = tosa.equal [[F]], [[F]] : {{.*}} -> tensor<4xi1>
// CHECK-NEXT: return [[INTEGER]], [[FLOAT]]
func.func @equal_to_itself(%i: tensor<4xi32>, %f: tensor<4xf32>) -> (tensor<4xi1>, tensor<4xi1>) {
  %integer = tosa.equal %i, %i : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi1>
  %float = tosa.equal %f, %f : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  return %integer, %float : tensor<4xi1>, tensor<4xi1>
}

// A select is decided by a constant or by equal values, unless it may broadcast them.
// CHECK-LABEL: func.func @selects
// CHECK-SAME: ([[P:%arg0]]: tensor<4xi1>, [[A:%arg1]]: tensor<4xf32>, [[B:%arg2]]: tensor<4xf32>, [[OPEN:%arg3]]: tensor<?xf32>)
func.func @selects(%p: tensor<4xi1>, %a: tensor<4xf32>, %b: tensor<4xf32>, %open: tensor<?xf32>) -> (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<?xf32>) {
  %no = tosa.const values(dense<false> : tensor<1xi1>) : () -> tensor<1xi1>
  %q = tosa.logical_not %p : (tensor<4xi1>) -> tensor<4xi1>
  // CHECK-NEXT: [[SWAPPED:%.+]] = tosa.select [[P]], [[B]], [[A]] : {{.*}} -> tensor<4xf32>
  %swapped = tosa.select %q, %a, %b : (tensor<4xi1>, tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %second = tosa.select %no, %a, %b : (tensor<1xi1>, tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %either = tosa.select %p, %a, %a : (tensor<4xi1>, tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  // CHECK-NEXT: [[STRETCHED:%.+]] = tosa.select [[P]], [[OPEN]], [[OPEN]] : {{.*}} -> tensor<?xf32>
  %stretched = tosa.select %p, %open, %open : (tensor<4xi1>, tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  // CHECK-NEXT: return [[SWAPPED]], [[B]], [[A]], [[STRETCHED]]
  return %swapped, %second, %either, %stretched : tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<?xf32>
}

// Negating an integer twice is no identity, since the least one saturates.
// CHECK-LABEL: func.func @twice
// CHECK-SAME: ([[F:%arg0]]: tensor<4xf32>, [[I:%arg1]]: tensor<4xi16>)
// CHECK-NEXT: %0 = tosa.const values(dense<0> : tensor<1xi16>)
func.func @twice(%f: tensor<4xf32>, %i: tensor<4xi16>) -> (tensor<4xf32>, tensor<4xf32>, tensor<4xi16>) {
  %zf = tosa.const values(dense<0.0> : tensor<1xf32>) : () -> tensor<1xf32>
  %zi = tosa.const values(dense<0> : tensor<1xi16>) : () -> tensor<1xi16>
  %a = tosa.abs %f : (tensor<4xf32>) -> tensor<4xf32>
  // CHECK-NEXT: [[MAGNITUDE:%.+]] = tosa.abs [[F]] : {{.*}} -> tensor<4xf32>
  %magnitude = tosa.abs %a : (tensor<4xf32>) -> tensor<4xf32>
  %b = tosa.negate %f, %zf, %zf : (tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<4xf32>
  %float = tosa.negate %b, %zf, %zf : (tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<4xf32>
  %c = tosa.negate %i, %zi, %zi : (tensor<4xi16>, tensor<1xi16>, tensor<1xi16>) -> tensor<4xi16>
  // CHECK-NEXT: %2 = tosa.negate [[I]], %0, %0 : {{.*}} -> tensor<4xi16>
  // CHECK-NEXT: [[SATURATED:%.+]] = tosa.negate %2, %0, %0 : {{.*}} -> tensor<4xi16>
  %saturated = tosa.negate %c, %zi, %zi : (tensor<4xi16>, tensor<1xi16>, tensor<1xi16>) -> tensor<4xi16>
  // CHECK-NEXT: return [[MAGNITUDE]], [[F]], [[SATURATED]]
  return %magnitude, %float, %saturated : tensor<4xf32>, tensor<4xf32>, tensor<4xi16>
}

// A clamp to the whole range goes, unless it replaces NaN.
// CHECK-LABEL: func.func @unbounded_clamps
// CHECK-SAME: ([[I:%arg0]]: tensor<4xi8>, [[U:%arg1]]: tensor<4xui8>, [[F:%arg2]]: tensor<4xf16>)
// CHECK-NEXT: [[KEPT:%.+]] = tosa.clamp [[F]] min_val(0xFC00 : f16) max_val(0x7C00 : f16) nan_mode<IGNORE> : {{.*}} -> tensor<4xf16>
// CHECK-NEXT: return [[I]], [[U]], [[F]], [[KEPT]]
func.func @unbounded_clamps(%i: tensor<4xi8>, %u: tensor<4xui8>, %f: tensor<4xf16>) -> (tensor<4xi8>, tensor<4xui8>, tensor<4xf16>, tensor<4xf16>) {
  %a = tosa.clamp %i min_val(-128 : i8) max_val(127 : i8) : (tensor<4xi8>) -> tensor<4xi8>
  %b = tosa.clamp %u min_val(0 : ui8) max_val(255 : ui8) : (tensor<4xui8>) -> tensor<4xui8>
  %c = tosa.clamp %f min_val(0xFC00 : f16) max_val(0x7C00 : f16) : (tensor<4xf16>) -> tensor<4xf16>
  %kept = tosa.clamp %f min_val(0xFC00 : f16) max_val(0x7C00 : f16) nan_mode<IGNORE> : (tensor<4xf16>) -> tensor<4xf16>
  return %a, %b, %c, %kept : tensor<4xi8>, tensor<4xui8>, tensor<4xf16>, tensor<4xf16>
}

// Two clamps become one to the overlap of their ranges, if there is any.
// CHECK-LABEL: func.func @clamp_pairs
// CHECK-SAME: ([[X:%arg0]]: tensor<4xf32>, [[U:%arg1]]: tensor<4xui8>)
func.func @clamp_pairs(%x: tensor<4xf32>, %u: tensor<4xui8>) -> (tensor<4xf32>, tensor<4xf32>, tensor<4xui8>) {
  %ignoring = tosa.clamp %x min_val(-1.0 : f32) max_val(4.0 : f32) nan_mode<IGNORE> : (tensor<4xf32>) -> tensor<4xf32>
  // CHECK-NEXT: %0 = tosa.clamp [[X]] min_val(-1.000000e+00 : f32) max_val(4.000000e+00 : f32) nan_mode<IGNORE> : {{.*}} -> tensor<4xf32>
  // CHECK-NEXT: [[MERGED:%.+]] = tosa.clamp [[X]] min_val(0.000000e+00 : f32) max_val(4.000000e+00 : f32) nan_mode<IGNORE> : {{.*}} -> tensor<4xf32>
  %merged = tosa.clamp %ignoring min_val(0.0 : f32) max_val(6.0 : f32) : (tensor<4xf32>) -> tensor<4xf32>
  // CHECK-NEXT: [[DISJOINT:%.+]] = tosa.clamp %0 min_val(5.000000e+00 : f32) max_val(6.000000e+00 : f32) : {{.*}} -> tensor<4xf32>
  %disjoint = tosa.clamp %ignoring min_val(5.0 : f32) max_val(6.0 : f32) : (tensor<4xf32>) -> tensor<4xf32>
  %a = tosa.clamp %u min_val(10 : ui8) max_val(240 : ui8) : (tensor<4xui8>) -> tensor<4xui8>
  // CHECK-NEXT: [[UNSIGNED:%.+]] = tosa.clamp [[U]] min_val(10 : ui8) max_val(130 : ui8) : {{.*}} -> tensor<4xui8>
  %unsigned = tosa.clamp %a min_val(5 : ui8) max_val(130 : ui8) : (tensor<4xui8>) -> tensor<4xui8>
  // CHECK-NEXT: return [[MERGED]], [[DISJOINT]], [[UNSIGNED]]
  return %merged, %disjoint, %unsigned : tensor<4xf32>, tensor<4xf32>, tensor<4xui8>
}

// Two casts merge if the first loses nothing and TOSA has the direct cast.
// CHECK-LABEL: func.func @cast_pairs
// CHECK-SAME: ([[I:%arg0]]: tensor<4xi8>, [[H:%arg1]]: tensor<4xf16>)
func.func @cast_pairs(%i: tensor<4xi8>, %h: tensor<4xf16>) -> (tensor<4xf32>, tensor<4xi8>, tensor<4xf32>, tensor<4xi32>, tensor<4xbf16>) {
  %wide = tosa.cast %i : (tensor<4xi8>) -> tensor<4xi32>
  // CHECK-NEXT: %0 = tosa.cast [[I]] : {{.*}} -> tensor<4xi32>
  // CHECK-NEXT: [[DIRECT:%.+]] = tosa.cast [[I]] input_unsigned(false) : {{.*}} -> tensor<4xf32>
  %direct = tosa.cast %wide : (tensor<4xi32>) -> tensor<4xf32>
  %same = tosa.cast %wide : (tensor<4xi32>) -> tensor<4xi8>
  // CHECK-NEXT: [[MAGNITUDE:%.+]] = tosa.cast %0 input_unsigned(true) : {{.*}} -> tensor<4xf32>
  %magnitude = tosa.cast %wide input_unsigned(true) : (tensor<4xi32>) -> tensor<4xf32>
  %u = tosa.cast %i input_unsigned(true) : (tensor<4xi8>) -> tensor<4xi16>
  // CHECK-NEXT: [[UNSIGNED:%.+]] = tosa.cast [[I]] input_unsigned(true) : {{.*}} -> tensor<4xi32>
  %unsigned = tosa.cast %u : (tensor<4xi16>) -> tensor<4xi32>
  %single = tosa.cast %h : (tensor<4xf16>) -> tensor<4xf32>
  // CHECK-NEXT: %4 = tosa.cast [[H]] : {{.*}} -> tensor<4xf32>
  // CHECK-NEXT: [[UNSUPPORTED:%.+]] = tosa.cast %4 : {{.*}} -> tensor<4xbf16>
  %unsupported = tosa.cast %single : (tensor<4xf32>) -> tensor<4xbf16>
  // CHECK-NEXT: return [[DIRECT]], [[I]], [[MAGNITUDE]], [[UNSIGNED]], [[UNSUPPORTED]]
  return %direct, %same, %magnitude, %unsigned, %unsupported : tensor<4xf32>, tensor<4xi8>, tensor<4xf32>, tensor<4xi32>, tensor<4xbf16>
}

// Along an axis of one element there is nothing to reduce, and the index is 0.
// CHECK-LABEL: func.func @unit_axes
// CHECK-SAME: ([[X:%arg0]]: tensor<3x1xf32>)
func.func @unit_axes(%x: tensor<3x1xf32>) -> (tensor<3x1xf32>, tensor<3xi32>, tensor<1x1xf32>) {
  %sum = tosa.reduce_sum %x axis(1) : (tensor<3x1xf32>) -> tensor<3x1xf32>
  // CHECK-NEXT: [[INDEX:%.+]] = tosa.const values(dense<0> : tensor<3xi32>)
  %index = tosa.argmax %x axis(1) : (tensor<3x1xf32>) -> tensor<3xi32>
  // CHECK-NEXT: [[KEPT:%.+]] = tosa.reduce_max [[X]] axis(0) : {{.*}} -> tensor<1x1xf32>
  %kept = tosa.reduce_max %x axis(0) : (tensor<3x1xf32>) -> tensor<1x1xf32>
  // CHECK-NEXT: return [[X]], [[INDEX]], [[KEPT]]
  return %sum, %index, %kept : tensor<3x1xf32>, tensor<3xi32>, tensor<1x1xf32>
}

// ceil(8 / ceil(log2(6))) is 3. An unknown extent and a remainder by zero stay.
// CHECK-LABEL: func.func @shape_expressions
// CHECK-SAME: ([[X:%arg0]]: tensor<6x?xf32>)
// CHECK-NEXT: %0 = tosa.const_shape values(dense<0> : tensor<1xindex>)
func.func @shape_expressions(%x: tensor<6x?xf32>) -> (!tosa.shape<1>, !tosa.shape<1>, !tosa.shape<1>) {
  %two = tosa.const_shape values(dense<[4, 8]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %start = tosa.const values(dense<1> : tensor<1xi32>) : () -> tensor<1xi32>
  %known = tosa.dim %x axis(0) : (tensor<6x?xf32>) -> !tosa.shape<1>
  %open = tosa.dim %x axis(1) : (tensor<6x?xf32>) -> !tosa.shape<1>
  %joined = tosa.concat_shape %two, %known : (!tosa.shape<2>, !tosa.shape<1>) -> !tosa.shape<3>
  %part = tosa.slice_shape %joined, %start, %start : (!tosa.shape<3>, tensor<1xi32>, tensor<1xi32>) -> !tosa.shape<1>
  %bits = tosa.log2_ceil_shape %known : (!tosa.shape<1>) -> !tosa.shape<1>
  // CHECK-NEXT: [[QUOTIENT:%.+]] = tosa.const_shape values(dense<3> : tensor<1xindex>)
  %quotient = tosa.div_ceil_shape %part, %bits : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %zero = tosa.sub_shape %known, %known : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  // CHECK-NEXT: %2 = tosa.const_shape values(dense<6> : tensor<1xindex>)
  // CHECK-NEXT: [[OPEN:%.+]] = tosa.dim [[X]] axis(1) : {{.*}} -> !tosa.shape<1>
  // CHECK-NEXT: [[UNDEFINED:%.+]] = tosa.mod_shape %2, %0 : {{.*}} -> !tosa.shape<1>
  %undefined = tosa.mod_shape %known, %zero : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  // CHECK-NEXT: return [[QUOTIENT]], [[OPEN]], [[UNDEFINED]]
  return %quotient, %open, %undefined : !tosa.shape<1>, !tosa.shape<1>, !tosa.shape<1>
}
