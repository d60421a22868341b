// FLAGS: --allow-unregistered-dialect --canonicalize

// Constants meet at the start of their function, but do not leave a region that might be isolated.
// CHECK-LABEL: func.func @hoisted
// CHECK-SAME: ([[C:%arg0]]: i1, [[X:%arg1]]: i32)
// CHECK-NEXT: %c1_i32 = arith.constant 1 : i32
// CHECK-NEXT: scf.if [[C]] {
// CHECK-NEXT: "io.put"(%c1_i32) : (i32) -> ()
// CHECK-NEXT: }
// CHECK-NEXT: "io.scope"() ({
// CHECK-NEXT: %c1_i32_0 = arith.constant 1 : i32
// CHECK-NEXT: "io.put"([[X]]) : (i32) -> ()
// CHECK-NEXT: "io.put"(%c1_i32_0) : (i32) -> ()
// CHECK-NEXT: }) : () -> ()
// CHECK-NEXT: [[BACK:%.+]] = arith.addi [[X]], %c1_i32 : i32
// CHECK-NEXT: return [[BACK]]
func.func @hoisted(%c: i1, %x: i32) -> i32 {
  scf.if %c {
    %one = arith.constant 1 : i32
    "io.put"(%one) : (i32) -> ()
  }
  "io.scope"() ({
    "io.put"(%x) : (i32) -> ()
    %one = arith.constant 1 : i32
    "io.put"(%one) : (i32) -> ()
  }) : () -> ()
  %one = arith.constant 1 : i32
  %sum = arith.addi %one, %x : i32
  %there = builtin.unrealized_conversion_cast %sum : i32 to f32
  %back = builtin.unrealized_conversion_cast %there : f32 to i32
  return %back : i32
}

// In a graph region, dead ops can use each other, and an op can fold to itself.
module {
  // CHECK-LABEL: module {
  // CHECK-NEXT: %c0_i32 = arith.constant 0 : i32
  // CHECK-NEXT: %0 = arith.addi %0, %c0_i32
  // CHECK-NEXT: "io.put"(%0)
  %zero = arith.constant 0 : i32
  %a = arith.muli %b, %b : i32
  %b = arith.muli %a, %a : i32
  %self = arith.addi %self, %zero : i32
  "io.put"(%self) : (i32) -> ()
}

// These casts could be rewritten for ever.
module {
  // CHECK-LABEL: module {
  // CHECK-NEXT: %cast = tensor.cast %cast : tensor<4xf32> to tensor<4xf32>
  // CHECK-NEXT: "io.put"(%cast)
  %a = tensor.cast %b : tensor<?xf32> to tensor<4xf32>
  %b = tensor.cast %a : tensor<4xf32> to tensor<?xf32>
  "io.put"(%a) : (tensor<4xf32>) -> ()
}
