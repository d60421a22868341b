// FLAGS: --tosa-attach-target=profiles=pro_int --tosa-validate
// FLAGS: --tosa-attach-target=profiles=pro_int --tosa-validate --verify-diagnostics
// FLAGS: --tosa-attach-target=profiles=pro_int --tosa-validate --diagnostics-format=json
func.func @f(%x: tensor<2xf32>, %c: tensor<2xi8>) {
  %0 = tosa.abs %x : (tensor<2xf32>) -> tensor<2xf32> loc("model.py":10:4) // expected-error {{pro_fp}}
  %1 = tosa.exp %0 : (tensor<2xf32>) -> tensor<2xf32> loc("head/exp") // expected-error {{pro_fp}}
  %2 = tosa.abs %c : (tensor<2xi8>) -> tensor<2xi8> // expected-error {{no signature}}
  %3 = tosa.log %1 : (tensor<2xf32>) -> tensor<2xf32> // expected-error {{pro_fp}}
  %4 = tosa.sin %3 : (tensor<2xf32>) -> tensor<2xf32> // expected-error {{pro_fp}}
  %5 = tosa.cos %4 : (tensor<2xf32>) -> tensor<2xf32> // expected-error {{pro_fp}}
  %6 = tosa.erf %5 : (tensor<2xf32>) -> tensor<2xf32> // expected-error {{pro_fp}}
  return
}
