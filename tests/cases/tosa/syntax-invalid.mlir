// FLAGS: --split-input-file

func.func @f(%x: tensor<4xf32>) {
  %0 = tosa.reduce_max %x nan_mode<IGNORE> axis(0) : (tensor<4xf32>) -> tensor<1xf32>
  return
}

// -----

func.func @f(%x: tensor<4xf32>) {
  %0 = tosa.reduce_max %x axis(0) {nan_mode = IGNORE} : (tensor<4xf32>) -> tensor<1xf32>
  return
}

// -----

func.func @f(%x: tensor<4xf32>) {
  %0 = tosa.reduce_max %x axis(0) nan_mode<SKIP> : (tensor<4xf32>) -> tensor<1xf32>
  return
}

// -----

func.func @f(%x: tensor<4xf32>) {
  %0 = tosa.abs %x axis(0) : (tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func private @f(!tosa.shape<-1>)

// -----

func.func private @f(!tosa.shape<2000>)

// -----

func.func private @f(!tosa.block_scaled<BLOCK_SHAPE_32:f32:f8E5M2>)

// -----

func.func private @f(!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:i8>)

// -----

tosa.variable @v : tensor<*xf32>
