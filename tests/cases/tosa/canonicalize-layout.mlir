// FLAGS: --canonicalize

// Each of these ops gives its input back.
// CHECK-LABEL: func.func @no_change
// CHECK-SAME: ([[X:%arg0]]: tensor<2x3xf32>)
// CHECK-NEXT: return [[X]]
func.func @no_change(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %zeros = tosa.const_shape values(dense<0> : tensor<4xindex>) : () -> !tosa.shape<4>
  %value = tosa.const values(dense<7.0> : tensor<1xf32>) : () -> tensor<1xf32>
  %ones = tosa.const_shape values(dense<1> : tensor<2xindex>) : () -> !tosa.shape<2>
  %origin = tosa.const_shape values(dense<0> : tensor<2xindex>) : () -> !tosa.shape<2>
  %whole = tosa.const_shape values(dense<[2, 3]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %a = tosa.pad %x, %zeros, %value : (tensor<2x3xf32>, !tosa.shape<4>, tensor<1xf32>) -> tensor<2x3xf32>
  %b = tosa.tile %a, %ones : (tensor<2x3xf32>, !tosa.shape<2>) -> tensor<2x3xf32>
  %c = tosa.slice %b, %origin, %whole : (tensor<2x3xf32>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<2x3xf32>
  %d = tosa.reshape %c, %whole : (tensor<2x3xf32>, !tosa.shape<2>) -> tensor<2x3xf32>
  %e = tosa.transpose %d perms([0, 1]) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %f = tosa.concat %e axis(0) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %f : tensor<2x3xf32>
}

// Only the last of two reshapes counts.
// CHECK-LABEL: func.func @reshapes
// CHECK-SAME: ([[X:%arg0]]: tensor<?x?xf32>)
// CHECK-NEXT: %0 = tosa.const_shape values(dense<[-1, 2]> : tensor<2xindex>)
// CHECK-NEXT: [[B:%.+]] = tosa.reshape [[X]], %0 : {{.*}} -> tensor<?x?xf32>
// CHECK-NEXT: return [[B]]
func.func @reshapes(%x: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %flat = tosa.const_shape values(dense<-1> : tensor<1xindex>) : () -> !tosa.shape<1>
  %pairs = tosa.const_shape values(dense<[-1, 2]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %a = tosa.reshape %x, %flat : (tensor<?x?xf32>, !tosa.shape<1>) -> tensor<?xf32>
  %b = tosa.reshape %a, %pairs : (tensor<?xf32>, !tosa.shape<2>) -> tensor<?x?xf32>
  return %b : tensor<?x?xf32>
}

// Constants are rearranged in place, unless that would copy a list that has another user.
// CHECK-LABEL: func.func @constants
// CHECK-NEXT: [[TURNED:%.+]] = tosa.const values(dense<1.500000e+00> : tensor<3x2xf32>)
// CHECK-NEXT: [[ELEMENT:%.+]] = tosa.const values(dense<7> : tensor<1x1xi8>)
func.func @constants() -> (tensor<2x2xi8>, tensor<4xi8>, tensor<2x2xi8>, tensor<1x1xi8>, tensor<3x2xf32>, tensor<2x3xf32>) {
  %data = tosa.const values(dense<[1, 2, 3, 4]> : tensor<4xi8>) : () -> tensor<4xi8>
  // CHECK-NEXT: [[SHARED:%.+]] = tosa.const values(dense<{{\[\[}}5, 6], [7, 8]]> : tensor<2x2xi8>)
  %shared = tosa.const values(dense<[[5, 6], [7, 8]]> : tensor<2x2xi8>) : () -> tensor<2x2xi8>
  %splat = tosa.const values(dense<1.5> : tensor<2x3xf32>) : () -> tensor<2x3xf32>
  %square = tosa.const_shape values(dense<2> : tensor<2xindex>) : () -> !tosa.shape<2>
  %flat = tosa.const_shape values(dense<4> : tensor<1xindex>) : () -> !tosa.shape<1>
  %at = tosa.const_shape values(dense<[1, 0]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %one = tosa.const_shape values(dense<1> : tensor<2xindex>) : () -> !tosa.shape<2>
  // CHECK-NEXT: [[MIRRORED:%.+]] = tosa.const values(dense<1.500000e+00> : tensor<2x3xf32>)
  // CHECK-NEXT: %4 = tosa.const_shape values(dense<4> : tensor<1xindex>)
  // CHECK-NEXT: [[MOVED:%.+]] = tosa.const values(dense<{{\[\[}}1, 2], [3, 4]]> : tensor<2x2xi8>)
  %moved = tosa.reshape %data, %square : (tensor<4xi8>, !tosa.shape<2>) -> tensor<2x2xi8>
  // CHECK-NEXT: [[KEPT:%.+]] = tosa.reshape [[SHARED]], %4 : {{.*}} -> tensor<4xi8>
  %kept = tosa.reshape %shared, %flat : (tensor<2x2xi8>, !tosa.shape<1>) -> tensor<4xi8>
  %element = tosa.slice %shared, %at, %one : (tensor<2x2xi8>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x1xi8>
  %turned = tosa.transpose %splat perms([1, 0]) : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %mirrored = tosa.reverse %splat axis(1) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  // CHECK-NEXT: return [[MOVED]], [[KEPT]], [[SHARED]], [[ELEMENT]], [[TURNED]], [[MIRRORED]]
  return %moved, %kept, %shared, %element, %turned, %mirrored : tensor<2x2xi8>, tensor<4xi8>, tensor<2x2xi8>, tensor<1x1xi8>, tensor<3x2xf32>, tensor<2x3xf32>
}

// Nested concats merge along the same axis only. One of a single operand is a cast.
// CHECK-LABEL: func.func @concats
// CHECK-SAME: ([[A:%arg0]]: tensor<1x2xf32>, [[B:%arg1]]: tensor<3x2xf32>)
func.func @concats(%a: tensor<1x2xf32>, %b: tensor<3x2xf32>) -> (tensor<9x2xf32>, tensor<4x4xf32>, tensor<?x2xf32>) {
  %inner = tosa.concat %a, %b axis(0) : (tensor<1x2xf32>, tensor<3x2xf32>) -> tensor<4x2xf32>
  // CHECK-NEXT: %0 = tosa.concat [[A]], [[B]] axis(0) : {{.*}} -> tensor<4x2xf32>
  // CHECK-NEXT: [[MERGED:%.+]] = tosa.concat [[A]], [[B]], [[A]], [[A]], [[B]] axis(0) : {{.*}} -> tensor<9x2xf32>
  %merged = tosa.concat %inner, %a, %inner axis(0) : (tensor<4x2xf32>, tensor<1x2xf32>, tensor<4x2xf32>) -> tensor<9x2xf32>
  // CHECK-NEXT: [[ACROSS:%.+]] = tosa.concat %0, %0 axis(1) : {{.*}} -> tensor<4x4xf32>
  %across = tosa.concat %inner, %inner axis(1) : (tensor<4x2xf32>, tensor<4x2xf32>) -> tensor<4x4xf32>
  // CHECK-NEXT: [[VAGUE:%.+]] = tensor.cast [[A]] : tensor<1x2xf32> to tensor<?x2xf32>
  %vague = tosa.concat %a axis(0) : (tensor<1x2xf32>) -> tensor<?x2xf32>
  // CHECK-NEXT: return [[MERGED]], [[ACROSS]], [[VAGUE]]
  return %merged, %across, %vague : tensor<9x2xf32>, tensor<4x4xf32>, tensor<?x2xf32>
}

// Merging stops at the 64 operands that level 8k allows.
// CHECK-LABEL: func.func @doubling
// CHECK-SAME: ([[X:%arg0]]: tensor<1xf32>)
// CHECK-NEXT: [[A:%.+]] = tosa.concat [[X]], [[X]], [[X]], [[X]], [[X]], [[X]], [[X]], [[X]] axis(0) : {{.*}} -> tensor<8xf32>
// CHECK-NEXT: [[B:%.+]] = tosa.concat [[A]], [[A]], [[A]], [[A]], [[A]], [[A]], [[A]], [[A]], [[X]] axis(0) : {{.*}} -> tensor<65xf32>
// CHECK-NEXT: return [[B]]
func.func @doubling(%x: tensor<1xf32>) -> tensor<65xf32> {
  %a = tosa.concat %x, %x, %x, %x, %x, %x, %x, %x axis(0) : (tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<8xf32>
  %b = tosa.concat %a, %a, %a, %a, %a, %a, %a, %a, %x axis(0) : (tensor<8xf32>, tensor<8xf32>, tensor<8xf32>, tensor<8xf32>, tensor<8xf32>, tensor<8xf32>, tensor<8xf32>, tensor<8xf32>, tensor<1xf32>) -> tensor<65xf32>
  return %b : tensor<65xf32>
}

// Two transposes compose, and one that moves only unit axes is a reshape.
// CHECK-LABEL: func.func @transposes
// CHECK-SAME: ([[X:%arg0]]: tensor<2x3x4xf32>, [[Y:%arg1]]: tensor<1x5x1x?xf32>)
// CHECK-NEXT: %0 = tosa.const_shape values(dense<[5, -1, 1, 1]> : tensor<4xindex>)
// CHECK-NEXT: [[COMPOSED:%.+]] = tosa.transpose [[X]] perms([1, 0, 2]) : {{.*}} -> tensor<3x2x4xf32>
// CHECK-NEXT: [[RESHAPED:%.+]] = tosa.reshape [[Y]], %0 : {{.*}} -> tensor<5x?x1x1xf32>
// CHECK-NEXT: return [[COMPOSED]], [[RESHAPED]]
func.func @transposes(%x: tensor<2x3x4xf32>, %y: tensor<1x5x1x?xf32>) -> (tensor<3x2x4xf32>, tensor<5x?x1x1xf32>) {
  %a = tosa.transpose %x perms([1, 2, 0]) : (tensor<2x3x4xf32>) -> tensor<3x4x2xf32>
  %composed = tosa.transpose %a perms([0, 2, 1]) : (tensor<3x4x2xf32>) -> tensor<3x2x4xf32>
  %reshaped = tosa.transpose %y perms([1, 3, 0, 2]) : (tensor<1x5x1x?xf32>) -> tensor<5x?x1x1xf32>
  return %composed, %reshaped : tensor<3x2x4xf32>, tensor<5x?x1x1xf32>
}

// A slice that lies within one operand is taken from that operand.
// CHECK-LABEL: func.func @slices_of_concat
// CHECK-SAME: ([[A:%arg0]]: tensor<2x4xf32>, [[B:%arg1]]: tensor<3x4xf32>)
// CHECK-NEXT: %0 = tosa.const_shape values(dense<[2, 3]> : tensor<2xindex>)
// CHECK-NEXT: %1 = tosa.const_shape values(dense<1> : tensor<2xindex>)
// CHECK-NEXT: [[JOINED:%.+]] = tosa.concat [[A]], [[B]] axis(0) : {{.*}} -> tensor<5x4xf32>
// CHECK-NEXT: [[SECOND:%.+]] = tosa.slice [[B]], %1, %0 : {{.*}} -> tensor<2x3xf32>
// CHECK-NEXT: [[BOTH:%.+]] = tosa.slice [[JOINED]], %1, %0 : {{.*}} -> tensor<2x3xf32>
// CHECK-NEXT: return [[SECOND]], [[BOTH]]
func.func @slices_of_concat(%a: tensor<2x4xf32>, %b: tensor<3x4xf32>) -> (tensor<2x3xf32>, tensor<2x3xf32>) {
  %joined = tosa.concat %a, %b axis(0) : (tensor<2x4xf32>, tensor<3x4xf32>) -> tensor<5x4xf32>
  %inside = tosa.const_shape values(dense<[3, 1]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %straddling = tosa.const_shape values(dense<[1, 1]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %size = tosa.const_shape values(dense<[2, 3]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %second = tosa.slice %joined, %inside, %size : (tensor<5x4xf32>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<2x3xf32>
  %both = tosa.slice %joined, %straddling, %size : (tensor<5x4xf32>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<2x3xf32>
  return %second, %both : tensor<2x3xf32>, tensor<2x3xf32>
}

// Padding that the slice cuts off is not added.
// CHECK-LABEL: func.func @slice_of_pad
// CHECK-SAME: ([[X:%arg0]]: tensor<?x4x4xf32>, [[VALUE:%arg1]]: tensor<1xf32>)
// CHECK-NEXT: %0 = tosa.const_shape values(dense<[0, 0, 1]> : tensor<3xindex>)
// CHECK-NEXT: %1 = tosa.const_shape values(dense<[-1, 6, 2]> : tensor<3xindex>)
// CHECK-NEXT: %2 = tosa.const_shape values(dense<[0, 0, 1, 1, 0, 0]> : tensor<6xindex>)
// CHECK-NEXT: [[PADDED:%.+]] = tosa.pad [[X]], %2, [[VALUE]] : {{.*}} -> tensor<?x6x4xf32>
// CHECK-NEXT: [[R:%.+]] = tosa.slice [[PADDED]], %0, %1 : {{.*}} -> tensor<?x6x2xf32>
// CHECK-NEXT: return [[R]]
func.func @slice_of_pad(%x: tensor<?x4x4xf32>, %value: tensor<1xf32>) -> tensor<?x6x2xf32> {
  %padding = tosa.const_shape values(dense<[0, 0, 3, 3, 1, 2]> : tensor<6xindex>) : () -> !tosa.shape<6>
  %start = tosa.const_shape values(dense<[0, 2, 2]> : tensor<3xindex>) : () -> !tosa.shape<3>
  %size = tosa.const_shape values(dense<[-1, 6, 2]> : tensor<3xindex>) : () -> !tosa.shape<3>
  %padded = tosa.pad %x, %padding, %value : (tensor<?x4x4xf32>, !tosa.shape<6>, tensor<1xf32>) -> tensor<?x10x7xf32>
  %r = tosa.slice %padded, %start, %size : (tensor<?x10x7xf32>, !tosa.shape<3>, !tosa.shape<3>) -> tensor<?x6x2xf32>
  return %r : tensor<?x6x2xf32>
}

// A size of -1 becomes a number where the extent is known.
// CHECK-LABEL: func.func @implied_size
// CHECK-SAME: ([[X:%arg0]]: tensor<5x?xf32>)
// CHECK-NEXT: %0 = tosa.const_shape values(dense<[1, 2]> : tensor<2xindex>)
// CHECK-NEXT: %1 = tosa.const_shape values(dense<[4, -1]> : tensor<2xindex>)
// CHECK-NEXT: [[R:%.+]] = tosa.slice [[X]], %0, %1 : {{.*}} -> tensor<4x?xf32>
// CHECK-NEXT: return [[R]]
func.func @implied_size(%x: tensor<5x?xf32>) -> tensor<4x?xf32> {
  %start = tosa.const_shape values(dense<[1, 2]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %size = tosa.const_shape values(dense<-1> : tensor<2xindex>) : () -> !tosa.shape<2>
  %r = tosa.slice %x, %start, %size : (tensor<5x?xf32>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<4x?xf32>
  return %r : tensor<4x?xf32>
}

// A tile goes if its user would broadcast to the same shape without it.
// CHECK-LABEL: func.func @tiles
// CHECK-SAME: ([[ROW:%arg0]]: tensor<1x4xf32>, [[FULL:%arg1]]: tensor<3x4xf32>)
// CHECK-NEXT: %0 = tosa.const_shape values(dense<[3, 1]> : tensor<2xindex>)
// CHECK-NEXT: [[BROADCAST:%.+]] = tosa.sub [[FULL]], [[ROW]] : {{.*}} -> tensor<3x4xf32>
// CHECK-NEXT: %2 = tosa.tile [[ROW]], %0 : {{.*}} -> tensor<3x4xf32>
// CHECK-NEXT: [[NEEDED:%.+]] = tosa.sub %2, [[ROW]] : {{.*}} -> tensor<3x4xf32>
// CHECK-NEXT: return [[BROADCAST]], [[NEEDED]]
func.func @tiles(%row: tensor<1x4xf32>, %full: tensor<3x4xf32>) -> (tensor<3x4xf32>, tensor<3x4xf32>) {
  %multiples = tosa.const_shape values(dense<[3, 1]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %a = tosa.tile %row, %multiples : (tensor<1x4xf32>, !tosa.shape<2>) -> tensor<3x4xf32>
  %broadcast = tosa.sub %full, %a : (tensor<3x4xf32>, tensor<3x4xf32>) -> tensor<3x4xf32>
  %b = tosa.tile %row, %multiples : (tensor<1x4xf32>, !tosa.shape<2>) -> tensor<3x4xf32>
  %needed = tosa.sub %b, %row : (tensor<3x4xf32>, tensor<1x4xf32>) -> tensor<3x4xf32>
  return %broadcast, %needed : tensor<3x4xf32>, tensor<3x4xf32>
}

// Gathering one row at a time is a plain gather.
// CHECK-LABEL: func.func @single_rows
// CHECK-SAME: ([[VALUES:%arg0]]: tensor<2x9x4xf32>, [[INDICES:%arg1]]: tensor<2x3xi32>)
// CHECK-NEXT: [[R:%.+]] = tosa.gather [[VALUES]], [[INDICES]] : {{.*}} -> tensor<2x3x4xf32>
// CHECK-NEXT: return [[R]]
func.func @single_rows(%values: tensor<2x9x4xf32>, %indices: tensor<2x3xi32>) -> tensor<2x3x4xf32> {
  %one = tosa.const values(dense<1> : tensor<1xi32>) : () -> tensor<1xi32>
  %r = tosa.row_gather %values, %indices, %one : (tensor<2x9x4xf32>, tensor<2x3xi32>, tensor<1xi32>) -> tensor<2x3x4xf32>
  return %r : tensor<2x3x4xf32>
}

// A -1 in a shape would not validate.
module attributes {tosa.target_env = #tosa.target_env<specification_version = "1.1.draft", level = "8k", profiles = [pro_fp], extensions = [shape]>} {
  // CHECK-LABEL: func.func @with_target
  // CHECK-SAME: ([[X:%arg0]]: tensor<1x?xf32>)
  // CHECK-NEXT: [[R:%.+]] = tosa.transpose [[X]] perms([1, 0]) : {{.*}} -> tensor<?x1xf32>
  // CHECK-NEXT: return [[R]]
  func.func @with_target(%x: tensor<1x?xf32>) -> tensor<?x1xf32> {
    %r = tosa.transpose %x perms([1, 0]) : (tensor<1x?xf32>) -> tensor<?x1xf32>
    return %r : tensor<?x1xf32>
  }
}
