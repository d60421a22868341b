// FLAGS: --cse --canonicalize

// Each index is that of its own op.
// CHECK-LABEL: @nested_indices
// CHECK: linalg.map
// CHECK: %[[OUTER:.*]] = linalg.index 0
// CHECK-NEXT: linalg.map
// CHECK: %[[INNER:.*]] = linalg.index 0
// CHECK-NEXT: arith.muli %[[OUTER]], %[[INNER]]
// CHECK-NOT: linalg.index
func.func @nested_indices(%x: tensor<2xindex>) -> tensor<2xindex> {
  %0 = linalg.map outs(%x : tensor<2xindex>) (%a: index) {
    %i = linalg.index 0 : index
    %1 = linalg.map outs(%x : tensor<2xindex>) (%b: index) {
      %j = linalg.index 0 : index
      %product = arith.muli %i, %j : index
      linalg.yield %product : index
    }
    %again = linalg.index 0 : index
    %element = tensor.extract %1[%again] : tensor<2xindex>
    linalg.yield %element : index
  }
  return %0 : tensor<2xindex>
}

// The name is printed for the implied body, wherever its constant has moved, and for no other.
// CHECK-LABEL: @reciprocals
// CHECK: linalg.reciprocal ins(
// CHECK: "linalg.reciprocal"(
func.func @reciprocals(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = linalg.reciprocal ins(%x : tensor<2xf32>) outs(%x : tensor<2xf32>) -> tensor<2xf32>
  %1 = "linalg.reciprocal"(%0, %x) <{operandSegmentSizes = array<i32: 1, 1>}> ({
  ^bb0(%a: f32, %b: f32):
    %two = arith.constant 2.0 : f32
    %quotient = arith.divf %two, %a : f32
    linalg.yield %quotient : f32
  }) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}
