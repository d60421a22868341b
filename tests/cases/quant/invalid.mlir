// FLAGS: --split-input-file

func.func private @f(!quant.any<i64>)

// -----

func.func private @f(!quant.any<f16>)

// -----

func.func private @f(!quant.any<i4<-9:7>>)

// -----

func.func private @f(!quant.any<u8<7:7>>)

// -----

func.func private @f(!quant.uniform<i8:i32, 0.5>)

// -----

func.func private @f(!quant.uniform<i8:f16, 1.0e6>)

// -----

func.func private @f(!quant.uniform<i8:f32, 0.0>)

// -----

func.func private @f(!quant.uniform<i8:f32:-1, {0.5}>)

// -----

func.func private @f(!quant.uniform<i8:f32:{0:0}, {0.5}>)

// -----

func.func private @f(!quant.uniform<i8:f32:{0:1}, {{0.5}, {0.5, 2.0}}>)

// -----

func.func private @f(!quant.calibrated<f32<1.0:1.0>>)

// -----

func.func private @f(!quant.quantile<ui2:f16, {0.0, 1.0}>)

// -----

func.func @f(%x: f16) {
  %0 = quant.qcast %x : f16 to !quant.uniform<i8:f32, 0.5>
  return
}

// -----

func.func @f(%x: tensor<2x!quant.uniform<i8:f32, 0.5>>) {
  %0 = quant.dcast %x : tensor<2x!quant.uniform<i8:f32, 0.5>> to tensor<?xf32>
  return
}

// -----

func.func @f(%x: i16) {
  %0 = quant.scast %x : i16 to !quant.uniform<i8:f32, 0.5>
  return
}

// -----

func.func @f(%x: i8) {
  %0 = quant.scast %x : i8 to i8
  return
}

// -----

func.func @f(%x: f32) {
  %0 = quant.qcast %x : f32 to !quant.uniform<i8:f32:1, {0.5, 2.0}>
  return
}

// -----

func.func @f(%x: tensor<2x3xf32>) {
  %0 = quant.qcast %x : tensor<2x3xf32> to tensor<2x3x!quant.uniform<i8:f32:1, {0.5, 2.0}>>
  return
}

// -----

func.func @f(%x: tensor<6x!quant.uniform<i8:f32:{0:2}, {0.5, 2.0}>>) {
  %0 = quant.dcast %x : tensor<6x!quant.uniform<i8:f32:{0:2}, {0.5, 2.0}>> to tensor<6xf32>
  return
}
