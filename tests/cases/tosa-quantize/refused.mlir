// FLAGS: --split-input-file --tosa-attach-target=profiles=pro_int --tosa-quantize=calibration=models/samples.npy

func.func @product(%x: tensor<1x2x4x4xf32>) -> (tensor<1x1x4x4xf32>, tensor<1x2x4x4xf32>) {
  %0 = tosa.reduce_product %x {axis = 1 : i32} : (tensor<1x2x4x4xf32>) -> tensor<1x1x4x4xf32>
  %1 = tosa.pow %x, %0 : (tensor<1x2x4x4xf32>, tensor<1x1x4x4xf32>) -> tensor<1x2x4x4xf32>
  return %0, %1 : tensor<1x1x4x4xf32>, tensor<1x2x4x4xf32>
}

// -----

func.func @not_a_number(%x: tensor<1x2x4x4xf32>) -> tensor<1x2x4x4xf32> {
  %0 = tosa.log %x : (tensor<1x2x4x4xf32>) -> tensor<1x2x4x4xf32>
  return %0 : tensor<1x2x4x4xf32>
}

// -----

func.func @open_batch(%x: tensor<?x2x4x4xf32>) -> tensor<?x2x4x4xf32> {
  return %x : tensor<?x2x4x4xf32>
}

// -----

func.func @other_shape(%x: tensor<1x4x4x2xf32>) -> tensor<1x4x4x2xf32> {
  return %x : tensor<1x4x4x2xf32>
}

// -----

func.func @other_type(%x: tensor<1x2x4x4xi32>) -> tensor<1x2x4x4xf32> {
  %0 = tosa.cast %x : (tensor<1x2x4x4xi32>) -> tensor<1x2x4x4xf32>
  return %0 : tensor<1x2x4x4xf32>
}

// -----

func.func @custom(%x: tensor<1x2x4x4xf32>) -> tensor<1x2x4x4xf32> {
  %0 = tosa.custom %x {domain_name = "d", implementation_attrs = "", operator_name = "o"} : (tensor<1x2x4x4xf32>) -> tensor<1x2x4x4xf32>
  return %0 : tensor<1x2x4x4xf32>
}

// -----

func.func @first(%x: tensor<1x2x4x4xf32>) -> tensor<1x2x4x4xf32> {
  return %x : tensor<1x2x4x4xf32>
}
func.func @second(%x: tensor<1x2x4x4xf32>) -> tensor<1x2x4x4xf32> {
  return %x : tensor<1x2x4x4xf32>
}
