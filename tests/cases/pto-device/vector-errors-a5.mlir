// FLAGS: --pto-arch=a5 --pto-legalize-for-device --split-input-file --verify-diagnostics

// Vector ops that a5 cannot compute rightly in any form, or with the scratch that they are given.

func.func @no_covering_source(%a: !pto.tile_buf<vec, 8x32xf32, valid=4x32>, %b: !pto.tile_buf<vec, 8x32xf32, valid=8x16>, %d: !pto.tile_buf<vec, 8x32xf32>) {
  // expected-error@+1 {{would read beyond the valid region of one}}
  pto.tpartadd ins(%a, %b : !pto.tile_buf<vec, 8x32xf32, valid=4x32>, !pto.tile_buf<vec, 8x32xf32, valid=8x16>) outs(%d : !pto.tile_buf<vec, 8x32xf32>)
  return
}

// -----

func.func @scales_in_rows(%a: !pto.tile_buf<vec, 8x32xf32>, %f: !pto.tile_buf<vec, 8x8xf32, valid=8x1>, %d: !pto.tile_buf<vec, 8x32xi8>) {
  // expected-error@+1 {{its first row would be taken for its first column}}
  pto.tquant ins(%a, %f : !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 8x8xf32, valid=8x1>) outs(%d : !pto.tile_buf<vec, 8x32xi8>) {quant_type = #pto<quant_type INT8_SYM>}
  return
}

// -----

func.func @large_transpose(%a: !pto.tile_buf<vec, 512x160xi8>, %d: !pto.tile_buf<vec, 160x512xi8>) {
  // expected-error@+1 {{16-bit offsets would wrap}}
  pto.ttrans ins(%a : !pto.tile_buf<vec, 512x160xi8>) outs(%d : !pto.tile_buf<vec, 160x512xi8>)
  return
}

// -----

func.func @interleaving_of_two_types(%a: !pto.tile_buf<vec, 8x64xf32>, %b: !pto.tile_buf<vec, 8x128xf32, valid=8x64>, %d: !pto.tile_buf<vec, 8x64xf32>, %e: !pto.tile_buf<vec, 8x64xf32>) {
  // expected-error@+1 {{the library takes one type for both}}
  pto.tinterleave ins(%a, %b : !pto.tile_buf<vec, 8x64xf32>, !pto.tile_buf<vec, 8x128xf32, valid=8x64>) outs(%d, %e : !pto.tile_buf<vec, 8x64xf32>, !pto.tile_buf<vec, 8x64xf32>)
  return
}

// -----

func.func @matches_of_floats(%a: !pto.tile_buf<vec, 1x64xf32>, %t: !pto.tile_buf<vec, 1x32xui8>, %d: !pto.tile_buf<vec, 1x64xui32>, %n: !pto.tile_buf<vec, 1x8xui32>) {
  %s = arith.constant 1.0 : f32
  // expected-error@+1 {{would round its source to unsigned integers}}
  pto.tgather ins(%a, %s, %t : !pto.tile_buf<vec, 1x64xf32>, f32, !pto.tile_buf<vec, 1x32xui8>) outs(%d, %n : !pto.tile_buf<vec, 1x64xui32>, !pto.tile_buf<vec, 1x8xui32>)
  return
}

// -----

func.func @small_scratch_for_a_sort(%a: !pto.tile_buf<vec, 1x40xf32>, %i: !pto.tile_buf<vec, 1x64xui32>, %t: !pto.tile_buf<vec, 1x40xf32>, %d: !pto.tile_buf<vec, 1x128xf32>) {
  // expected-error@+1 {{'tmp' has 160 bytes, but must have at least 256}}
  pto.tsort32 ins(%a, %i, %t : !pto.tile_buf<vec, 1x40xf32>, !pto.tile_buf<vec, 1x64xui32>, !pto.tile_buf<vec, 1x40xf32>) outs(%d : !pto.tile_buf<vec, 1x128xf32>)
  return
}
