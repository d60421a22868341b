// FLAGS: --allow-unregistered-dialect
// FLAGS: --allow-unregistered-dialect --mlir-print-local-scope --mlir-elide-elementsattrs-if-larger=2

"demo.integers"() {a = 255 : i8, b = 255 : ui8, c = -1 : si1, d = 1 : i1, e = 0x10, f = 340282366920938463463374607431768211456 : i130} : () -> ()
"demo.floats"() {a = 0.1 : f32, b = 2049.0 : tf32, c = 0x7FC00000 : f32, d = 1.0e400, e = 0.1 : f128, f = 5.0 : f4E2M1FN} : () -> ()
"demo.arrays"() {a = [1, 1 : i32, 2.0, 0x7FF0000000000000 : f64, unit], b = array<i1: true, false>, c = array<ui8: 255>, d = array<f16: 1.5>, e = array<i32>} : () -> ()
"demo.names"() {"a b" = "tab\t quote\" slash\\ \E2\82\AC", b = @outer::@"in ner", c = "typed" : i8, d = {z, a = {}}} : () -> ()
"demo.dense"() {
  a = dense<[[1, 2], [3, 4]]> : tensor<2x2xi4>,
  b = dense<[7, 7, 7]> : tensor<3xi32>,
  c = dense<"0x0201feff"> : tensor<2xi16>,
  d = dense<[(1.0, 2.0), (3.0, 4.0)]> : tensor<2xcomplex<f32>>,
  e = dense<> : tensor<0xi8>,
  f = dense<["x", "y"]> : tensor<2x!demo.text>,
  g = dense<tensor<2xi8> : [1 : i8, 2 : i8]>,
  h = dense<1> : tensor<4611686018427387904x4xi8>
} : () -> ()
"demo.sparse"() {a = sparse<[[0, 1], [1, 0]], [1.0, 2.0]> : tensor<2x2xf32>, b = sparse<> : tensor<2xi1>} : () -> ()
"demo.affine"() {a = affine_map<(i, j)[n] -> (i * 2 - j + n, i mod 4 floordiv 2)>, b = affine_set<(i)[n] : (i <= n, i == 2)>} : () -> ()
"demo.distinct"() {a = distinct[7]<>, b = distinct[3]<42>, c = distinct[7]<>} : () -> ()
"demo.opaque"() <[1]> {a = #demo.pretty<(a) -> "b>">, b = #demo<"not pretty">, c = #demo.typed : i8} : () -> !demo.type<[1]>
"demo.resources"() {a = dense_resource<weights> : tensor<2xi8>, b = dense_resource<absent> : tensor<4xf32>} : () -> ()

{-#
  dialect_resources: {builtin: {unused: "0x0100000001", weights: "0x04000000aabb"}},
  external_resources: {tool: {flag: true, text: "x", blob: "0x0200000001"}}
#-}
