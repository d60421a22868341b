// FLAGS:
// FLAGS: --syntax=llvm22

func.func @unary(%x: f32) {
  math.absf %x : f32
  math.acos %x : f32
  math.acosh %x : f32
  math.asin %x : f32
  math.asinh %x : f32
  math.atan %x : f32
  math.atanh %x : f32
  math.cbrt %x : f32
  math.ceil %x : f32
  math.cos %x : f32
  math.cosh %x : f32
  math.erf %x : f32
  math.erfc %x : f32
  math.exp %x : f32
  math.exp2 %x : f32
  math.expm1 %x : f32
  math.floor %x : f32
  math.log %x : f32
  math.log10 %x : f32
  math.log1p %x : f32
  math.log2 %x : f32
  math.round %x : f32
  math.roundeven %x : f32
  math.rsqrt %x : f32
  math.sin %x : f32
  math.sinh %x : f32
  math.sqrt %x : f32
  math.tan %x : f32
  math.tanh %x : f32
  math.trunc %x : f32
  math.isfinite %x : f32
  math.isinf %x : f32
  math.isnan %x : f32
  math.isnormal %x : f32
  return
}

func.func @others(%x: f32, %v: vector<2xf16>, %t: tensor<?xf64>, %n: i32, %m: tensor<4xi8>, %i: index) {
  math.exp %v fastmath<nnan,afn> {note} : vector<2xf16>
  math.isnan %t fastmath<ninf> : tensor<?xf64>
  math.atan2 %x, %x : f32
  math.copysign %v, %v : vector<2xf16>
  math.powf %t, %t fastmath<fast> : tensor<?xf64>
  math.clampf %x to [%x, %x] : f32
  math.fma %x, %x, %x : f32
  math.fpowi %t, %m : tensor<?xf64>, tensor<4xi8>
  math.sincos %x : f32
  math.absi %i : index
  math.ctlz %n : i32
  math.ctpop %m : tensor<4xi8>
  math.cttz %n : i32
  math.ipowi %n, %n : i32
  return
}
