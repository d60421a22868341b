// FLAGS:
// FLAGS: --syntax=llvm22

func.func private @float_storage(!quant.uniform<f8E4M3FN<-240:240>:f32, 0.5>)
func.func private @quantile(!quant.quantile<si8:f16, {-1.0, 0.25, 1.0}, <-1:1>>)
func.func private @quantile_storage(!quant.uniform<!quant.quantile<ui1:f16, {-1.0, 1.0}>:f32, 0.5>)
