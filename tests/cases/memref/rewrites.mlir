// FLAGS: --canonicalize

// A buffer that is only written goes, unless it is itself stored somewhere.
// CHECK-LABEL: func.func @never_read
// CHECK-SAME: ([[I:%arg0]]: index, [[V:%arg1]]: f32, [[HOLDER:%arg2]]: memref<memref<4xf32>>)
// CHECK-NEXT: %alloc = memref.alloc() : memref<4xf32>
// CHECK-NEXT: memref.store %alloc, [[HOLDER]][] : memref<memref<4xf32>>
// CHECK-NEXT: return
func.func @never_read(%i: index, %v: f32, %holder: memref<memref<4xf32>>) {
  %dead = memref.alloc() : memref<4xf32>
  memref.store %v, %dead[%i] : memref<4xf32>
  memref.dealloc %dead : memref<4xf32>
  %escapes = memref.alloc() : memref<4xf32>
  memref.store %escapes, %holder[] : memref<memref<4xf32>>
  return
}

// A constant size moves into the type.
// CHECK-LABEL: func.func @sizes
// CHECK-SAME: ([[N:%arg0]]: index)
// CHECK-NEXT: %c4 = arith.constant 4 : index
// CHECK-NEXT: %alloca = memref.alloca([[N]]) : memref<4x?xf32>
// CHECK-NEXT: [[V:%.+]] = memref.load %alloca[[[N]], [[N]]] : memref<4x?xf32>
// CHECK-NEXT: return [[V]], %c4, [[N]]
func.func @sizes(%n: index) -> (f32, index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %m = memref.alloca(%c4, %n) : memref<?x?xf32>
  %v = memref.load %m[%n, %n] : memref<?x?xf32>
  %rows = memref.dim %m, %c0 : memref<?x?xf32>
  %columns = memref.dim %m, %c1 : memref<?x?xf32>
  return %v, %rows, %columns : f32, index, index
}
