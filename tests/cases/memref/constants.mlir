// FLAGS: --canonicalize

memref.global constant @table : memref<2xi32> = dense<[5, 6]>
memref.global constant @sevens : memref<2xi32> = dense<7>
memref.global @variable : memref<2xi32> = dense<8>

// CHECK-LABEL: @loads
// CHECK: %[[UNKNOWN:.*]] = memref.load %{{.*}}[%arg0]
// CHECK: %[[CHANGED:.*]] = memref.load %{{.*}}[%c1]
// CHECK: return %c6_i32, %[[UNKNOWN]], %c7_i32, %[[CHANGED]]
func.func @loads(%i: index) -> (i32, i32, i32, i32) {
  %c1 = arith.constant 1 : index
  %table = memref.get_global @table : memref<2xi32>
  %sevens = memref.get_global @sevens : memref<2xi32>
  %variable = memref.get_global @variable : memref<2xi32>
  %0 = memref.load %table[%c1] : memref<2xi32>
  %1 = memref.load %table[%i] : memref<2xi32>
  %2 = memref.load %sevens[%i] : memref<2xi32>
  %3 = memref.load %variable[%c1] : memref<2xi32>
  return %0, %1, %2, %3 : i32, i32, i32, i32
}

// No type has a negative size.
// CHECK-LABEL: @negative_size
// CHECK: offset: [%c1], sizes: [-2]
func.func @negative_size(%m: memref<?xf32>) -> memref<?xf32, strided<[1], offset: ?>> {
  %c1 = arith.constant 1 : index
  %0 = memref.reinterpret_cast %m to offset: [%c1], sizes: [-2], strides: [1]
      : memref<?xf32> to memref<?xf32, strided<[1], offset: ?>>
  return %0 : memref<?xf32, strided<[1], offset: ?>>
}
