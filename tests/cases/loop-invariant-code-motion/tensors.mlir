// FLAGS: --loop-invariant-code-motion

// The loop may run only if the tensor has elements, so whatever could be out of bounds stays in it.
// CHECK-LABEL: func.func @guarded
// CHECK-SAME: ([[ANY:%arg0]]: tensor<?xi32>, [[FOUR:%arg1]]: tensor<4xi32>, [[X:%arg2]]: i32, [[I:%arg3]]: index)
// CHECK-NEXT: %c0 = arith.constant 0 : index
// CHECK-NEXT: %c1 = arith.constant 1 : index
// CHECK-NEXT: %dim = tensor.dim [[ANY]], %c0 : tensor<?xi32>
// CHECK-NEXT: %0 = arith.subi %dim, %c1 : index
// CHECK-NEXT: %extracted = tensor.extract [[FOUR]][%c1] : tensor<4xi32>
// CHECK-NEXT: %inserted = tensor.insert [[X]] into [[FOUR]][%c1] : tensor<4xi32>
// CHECK-NEXT: %extracted_slice = tensor.extract_slice [[FOUR]][0] [2] [1] : tensor<4xi32> to tensor<2xi32>
// CHECK-NEXT: %inserted_slice = tensor.insert_slice %extracted_slice into [[FOUR]][2] [2] [1] : tensor<2xi32> into tensor<4xi32>
// CHECK-NEXT: %cast = tensor.cast [[FOUR]] : tensor<4xi32> to tensor<?xi32>
// CHECK-NEXT: %1 = tensor.empty() : tensor<4xi32>
// CHECK-NEXT: scf.for %arg4 = %c0 to %dim step %c1 {
// CHECK-NEXT: %extracted_0 = tensor.extract [[ANY]][%c0] : tensor<?xi32>
// CHECK-NEXT: %inserted_1 = tensor.insert [[X]] into [[FOUR]][[[I]]] : tensor<4xi32>
// CHECK-NEXT: %extracted_slice_2 = tensor.extract_slice [[ANY]][0] [1] [1] : tensor<?xi32> to tensor<1xi32>
// CHECK-NEXT: %cast_3 = tensor.cast [[ANY]] : tensor<?xi32> to tensor<4xi32>
// CHECK-NEXT: %2 = tensor.empty(%0) : tensor<?xi32>
// CHECK-NEXT: %inserted_slice_4 = tensor.insert_slice %extracted_slice into [[FOUR]][[[I]]] [2] [1] : tensor<2xi32> into tensor<4xi32>
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @guarded(%any: tensor<?xi32>, %four: tensor<4xi32>, %x: i32, %i: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size = tensor.dim %any, %c0 : tensor<?xi32>
  scf.for %j = %c0 to %size step %c1 {
    %less = arith.subi %size, %c1 : index
    %first = tensor.extract %any[%c0] : tensor<?xi32>
    %somewhere = tensor.insert %x into %four[%i] : tensor<4xi32>
    %head = tensor.extract_slice %any[0] [1] [1] : tensor<?xi32> to tensor<1xi32>
    %claimed = tensor.cast %any : tensor<?xi32> to tensor<4xi32>
    %shorter = tensor.empty(%less) : tensor<?xi32>

    %second = tensor.extract %four[%c1] : tensor<4xi32>
    %replaced = tensor.insert %x into %four[%c1] : tensor<4xi32>
    %half = tensor.extract_slice %four[0] [2] [1] : tensor<4xi32> to tensor<2xi32>
    %repeated = tensor.insert_slice %half into %four[2] [2] [1] : tensor<2xi32> into tensor<4xi32>
    %vague = tensor.cast %four : tensor<4xi32> to tensor<?xi32>
    %fixed = tensor.empty() : tensor<4xi32>

    %shifted = tensor.insert_slice %half into %four[%i] [2] [1] : tensor<2xi32> into tensor<4xi32>
  }
  return
}
