// FLAGS: --loop-invariant-code-motion

// The loop may run only if the tensor has elements, so whatever could be out of bounds stays in it.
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
