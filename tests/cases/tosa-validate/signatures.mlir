// FLAGS(STRICT): --tosa-attach-target=profiles=pro_int --tosa-validate
// FLAGS(LENIENT): --tosa-attach-target=profiles=pro_int --tosa-validate=strict-op-spec-alignment=false
// FLAGS(ANYTHING): --tosa-attach-target=profiles=pro_int --tosa-validate='strict-op-spec-alignment=false allow-invalid-op-datatype-combinations'
// FLAGS(NO_TARGET): --tosa-validate
// ANYTHING-NOT: error
func.func @f(%f: tensor<2xf32>, %b: tensor<2xbf16>, %l: tensor<2xi64>, %c: tensor<2xi8>, %s: tensor<2xi16>) {
  // STRICT: needs profile pro_fp for f32
  %0 = tosa.abs %f : (tensor<2xf32>) -> tensor<2xf32>
  // STRICT: needs profile pro_fp and extension bf16
  // NO_TARGET-NOT: for f32
  // NO_TARGET: needs extension bf16
  %1 = tosa.abs %b : (tensor<2xbf16>) -> tensor<2xbf16>
  // STRICT: needs version 1.1.draft and extension int64
  %2 = tosa.abs %l : (tensor<2xi64>) -> tensor<2xi64>
  // STRICT: no signature for i8
  // LENIENT-NOT: the target lacks
  // LENIENT: no signature for i8
  %3 = tosa.abs %c : (tensor<2xi8>) -> tensor<2xi8>
  // STRICT: needs extension int16
  %4 = tosa.concat %s, %s axis(0) : (tensor<2xi16>, tensor<2xi16>) -> tensor<4xi16>
  // STRICT: 'tosa.argmin' op needs version 1.1.draft
  %5 = tosa.argmin %c axis(0) : (tensor<2xi8>) -> tensor<i32>
  // STRICT: has both i8 and i16
  // LENIENT-NOT: the target lacks
  // LENIENT: has both i8 and i16
  %6 = tosa.identity %c : (tensor<2xi8>) -> tensor<2xi16>
  return
}
