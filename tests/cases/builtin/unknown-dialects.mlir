// FLAGS: --allow-unregistered-dialect --split-input-file

// An alias keeps its meaning in a body, although maps are numbered anew.
#map1 = affine_map<(d0) -> (d0 + 1)>
#map = affine_map<(d0) -> (d0 + 2)>
#half = affine_set<(d0) : (d0 >= 0)>
#leaf = #demo.leaf<"#map is text here">
#pair = #demo.pair<#leaf, #leaf>
#one = 1 : i32
!word = i32
"demo.op"() <{property = [#demo.holds<#pair, #one>]}> {
  a = #map1, b = #demo.holds<#map>, c = #demo<#half>, d = 1 : i32, e = #demo.holds<#demo.inner<#map1>> : i8
} : () -> (!demo.array<4x!word>, i32)

// -----

// So do locations, distinct attributes and resources.
#here = loc("a.c":1:2)
#scope = #demo.scope<id = distinct[7]<>>
"demo.op"() {
  a = distinct[9]<>, b = #demo.uses<distinct[7]<>, distinct[9]<>, #scope>,
  c = #demo.span<loc(callsite(#here at #here)), #here>,
  d = #demo.weights<dense_resource<blob> : tensor<1xi32>>
} : () -> ()
{-# dialect_resources: {builtin: {blob: "0x0400000001000000"}} #-}

// -----

// What is no alias stays as it is, and no alias takes its name.
"demo.op"() {
  a = #demo.odd<#map, ! #, a@ b, distinct, loc(1), dense_resource, #later>, b = affine_map<() -> (1)>
} : () -> ()
#later = 1

// -----

// An unknown type may be an element of any kind, and an unknown attribute a layout.
func.func private @elements(vector<2x!demo.t>, memref<2x!demo.t>, complex<!demo.t>, tensor<2xvector<2x!demo.t>>)
func.func private @layouts(memref<2xf32, #demo.tiled, 1>, memref<2xf32, #demo.tiled, #demo.far>, memref<2xf32, #demo.far>)

// -----

// An unknown op is a symbol table for the symbols that it holds, and none for the others.
func.func private @outer(i32)
func.func private @both(i32)
"demo.module"() ({
  func.func private @both()
  func.func @user(%x: i32) {
    func.call @both() : () -> ()
    return
  }
}) : () -> ()
func.func @f(%x: i32) {
  "demo.loop"() ({
    func.call @outer(%x) : (i32) -> ()
  }) : () -> ()
  return
}

// -----

func.func private @outer(i32)
"demo.loop"() ({
  func.call @outer() : () -> ()
  func.call @missing() : () -> ()
}) : () -> ()

// -----

// A type after an enum is ignored.
"demo.op"() {a = #arith.fastmath<fast> : i32, b = [#tosa.block_size<BLOCK_SIZE_32> : i32]} : () -> ()
