// FLAGS:
// FLAGS: --syntax=llvm22

func.func private @any(!quant.any<i8>, !quant.any<u4<1:15>:f16>)
func.func private @per_tensor(!quant.uniform<i8<-128:127>:f32, 0.25:0>, !quant.uniform<u8<1:255>:bf16, 0.1:128>)
func.func private @explicit_sign(!quant.uniform<si16:f64, 1.0e-200>, !quant.uniform<ui8:f32, 2.0>)
func.func private @per_axis(!quant.uniform<i32:f32:1, {0.5:-3, 2.0}>)
func.func private @per_block(!quant.uniform<i4:f16:{0:1, 1:2}, {{0.1:1, 2.0}, {3.0, 4.0:-2}}>)
func.func private @calibrated(!quant.calibrated<f32<-0.5:1.25>>)
