// FLAGS: --split-input-file

func.func private @type0(!pto.tile_buf<vec, 8x32xf16, valid=?x7, pad=1>)
func.func private @type1(!pto.tile_buf<mat, 32x64x!pto.hif8, blayout=col_major, slayout=row_major>)
func.func private @type2(!pto.multi_tile_buf<!pto.tile_buf<vec, 8x8xi32>, count=3>)
func.func private @type3(!pto.conv_tile_buf<mat, 1x2x8x8x16xf16>)
func.func private @type4(!pto.tensor_view<?x64xbf16>)
func.func private @type5(!pto.partition_tensor_view<2x?x!pto.f4E2M1x2>)
func.func private @type6(!pto.ptr<ui8>)
func.func private @type7(!pto.ptr<f32, ub>)
func.func private @type8(!pto.local_array<2x3xi16>)
func.func private @type9(!pto.struct<i32, f16>)
func.func private @type10(!pto.eventid_array<4>)

// -----

func.func private @wrong(!pto.tile_buf<vec, 8x32xf16, valid=9x32>)

// -----

func.func private @wrong(!pto.tile_buf<vec, 8x32xf16, valid=-2x32>)

// -----

func.func private @wrong(!pto.tile_buf<attic, 8x32xf16>)

// -----

func.func private @wrong(!pto.tile_buf<vec, 8x32xf16, fractal=100>)

// -----

func.func private @wrong(!pto.tile_buf<vec, 8xf16>)

// -----

func.func private @wrong(!pto.multi_tile_buf<!pto.tile_buf<vec, 8x8xi32>, count=1>)

// -----

func.func private @wrong(!pto.local_array<?xi16>)

// -----

func.func private @wrong(!pto.tiel_buf<vec, 8x32xf16>)
