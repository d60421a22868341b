// FLAGS:
// FLAGS: --mlir-print-op-generic

func.func private @integers(i0, i1, si7, ui64, i16777215, index)
func.func private @floats(f16, bf16, tf32, f32, f64, f80, f128)
func.func private @narrow(f8E5M2, f8E4M3, f8E4M3FN, f8E5M2FNUZ, f8E4M3FNUZ, f8E4M3B11FNUZ, f8E3M4, f8E8M0FNU, f8E5M3FNU, f6E2M3FN, f6E3M2FN, f4E2M1FN)
func.func private @others(none, token, complex<f32>, tuple<>, tuple<i1, tuple<f32>>, () -> (() -> ()), (i1) -> (i1, i1))
func.func private @tensors(tensor<f32>, tensor<*xi8>, tensor<0x1x0xf32>, tensor<2 x ? x vector<4xi1>>, tensor<2xf32, "layout">)
func.func private @vectors(vector<index>, vector<2x[4]xf16>)

// The identity layout and memory space 0 are no layout and no space.
func.func private @memrefs(memref<2xi8, affine_map<(i) -> (i)>, 0>, memref<*xi8, 3 : i32>, memref<4x?xi8, strided<[?, 1], offset: ?>, "local">)

!pair = tuple<i1, i1>
func.func private @long_tuples_get_an_alias(tuple<!pair, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1>)
