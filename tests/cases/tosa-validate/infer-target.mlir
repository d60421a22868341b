// FLAGS: --split-input-file --tosa-infer-target --tosa-validate
// Either profile adds i32, so the float one, which is needed anyway, is enough.
// CHECK: "1.0", level = "8k", profiles = [pro_fp], extensions = [bf16]
func.func @f(%i: tensor<2xi32>, %b: tensor<2xbf16>) {
  %0 = tosa.add %i, %i : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %1 = tosa.exp %b : (tensor<2xbf16>) -> tensor<2xbf16>
  return
}
// -----
// A second profile is preferred to a later version.
// CHECK: "1.0", level = "8k", profiles = [pro_int, pro_fp], extensions = [none]
func.func @f(%i: tensor<2xi8>, %f: tensor<2xf32>) {
  %0 = tosa.reverse %i axis(0) : (tensor<2xi8>) -> tensor<2xi8>
  %1 = tosa.exp %f : (tensor<2xf32>) -> tensor<2xf32>
  return
}
// -----
// Once the draft is needed, its signatures save a profile.
// CHECK: "1.1.draft", level = none, profiles = [pro_fp], extensions = [none]
func.func @f(%i: tensor<2xi8>, %f: tensor<?x1x1x1x1x1x1xf32>) {
  %0 = tosa.reverse %i axis(0) : (tensor<2xi8>) -> tensor<2xi8>
  %1 = tosa.exp %f : (tensor<?x1x1x1x1x1x1xf32>) -> tensor<?x1x1x1x1x1x1xf32>
  return
}
// -----
// No target has f64.
// CHECK: conforms on no target
func.func @f(%x: tensor<2xf32>) {
  %0 = tosa.exp %x : (tensor<2xf32>) -> tensor<2xf32>
  %1 = tosa.cast %0 : (tensor<2xf32>) -> tensor<2xf64>
  return
}
