// FLAGS: --pto-arch=a3 --pto-legalize-for-device --split-input-file --verify-diagnostics

// Vector ops that a3 cannot compute rightly in any form, or with the scratch that they are given.

func.func @unsigned_maximum(%a: !pto.tile_buf<vec, 8x64xui32>, %d: !pto.tile_buf<vec, 8x64xui32>) {
  // expected-error@+1 {{computes in ui32, for which the library has no instruction}}
  pto.tmax ins(%a, %a : !pto.tile_buf<vec, 8x64xui32>, !pto.tile_buf<vec, 8x64xui32>) outs(%d : !pto.tile_buf<vec, 8x64xui32>)
  return
}

// -----

func.func @sum_in_mat(%a: !pto.tile_buf<mat, 32x32xf16>, %d: !pto.tile_buf<mat, 32x32xf16>) {
  // expected-error@+1 {{the vector unit cannot reach it}}
  pto.tadd ins(%a, %a : !pto.tile_buf<mat, 32x32xf16>, !pto.tile_buf<mat, 32x32xf16>) outs(%d : !pto.tile_buf<mat, 32x32xf16>)
  return
}

// -----

func.func @mixed_layouts(%a: !pto.tile_buf<vec, 8x8xf32, blayout=col_major>, %d: !pto.tile_buf<vec, 8x8xf32>) {
  %s = arith.constant 1.0 : f32
  // expected-error@+1 {{its bytes would be taken for rows}}
  pto.tadds ins(%a, %s : !pto.tile_buf<vec, 8x8xf32, blayout=col_major>, f32) outs(%d : !pto.tile_buf<vec, 8x8xf32>)
  return
}

// -----

func.func @modulo_of_halves(%a: !pto.tile_buf<vec, 8x16xf16>, %d: !pto.tile_buf<vec, 8x16xf16>) {
  // expected-error@+1 {{must hold f32}}
  pto.tfmod ins(%a, %a : !pto.tile_buf<vec, 8x16xf16>, !pto.tile_buf<vec, 8x16xf16>) outs(%d : !pto.tile_buf<vec, 8x16xf16>)
  return
}

// -----

func.func @no_covering_source(%d: !pto.tile_buf<vec, 8x32xf32>) {
  %c4 = arith.constant 4 : index
  %c8 = arith.constant 8 : index
  %c16 = arith.constant 16 : index
  %c32 = arith.constant 32 : index
  %a = pto.alloc_tile valid_row = %c4 valid_col = %c32 : !pto.tile_buf<vec, 8x32xf32, valid=?x?>
  %b = pto.alloc_tile valid_row = %c8 valid_col = %c16 : !pto.tile_buf<vec, 8x32xf32, valid=?x?>
  // expected-error@+1 {{would do nothing}}
  pto.tpartadd ins(%a, %b : !pto.tile_buf<vec, 8x32xf32, valid=?x?>, !pto.tile_buf<vec, 8x32xf32, valid=?x?>) outs(%d : !pto.tile_buf<vec, 8x32xf32>)
  return
}

// -----

func.func @no_full_source(%a: !pto.tile_buf<vec, 16x32xf32>, %b: !pto.tile_buf<vec, 16x1xf32, blayout=col_major>, %d: !pto.tile_buf<vec, 15x32xf32>) {
  // expected-error@+1 {{would repeat the wrong one}}
  pto.trowexpandsub ins(%a, %b : !pto.tile_buf<vec, 16x32xf32>, !pto.tile_buf<vec, 16x1xf32, blayout=col_major>) outs(%d : !pto.tile_buf<vec, 15x32xf32>)
  return
}

// -----

func.func @narrow_mask(%a: !pto.tile_buf<vec, 2x512xf32>, %d: !pto.tile_buf<vec, 2x32xui8>) {
  // expected-error@+1 {{each row of the mask would run into the next}}
  pto.tcmp ins(%a, %a : !pto.tile_buf<vec, 2x512xf32>, !pto.tile_buf<vec, 2x512xf32>) outs(%d : !pto.tile_buf<vec, 2x32xui8>)
  return
}

// -----

func.func @ordering_of_unsigned(%a: !pto.tile_buf<vec, 8x64xui32>, %d: !pto.tile_buf<vec, 8x32xui8>) {
  // expected-error@+1 {{would not compare it as unsigned}}
  pto.tcmp ins(%a, %a {cmpMode = #pto<cmp lt>} : !pto.tile_buf<vec, 8x64xui32>, !pto.tile_buf<vec, 8x64xui32>) outs(%d : !pto.tile_buf<vec, 8x32xui8>)
  return
}

// -----

func.func @partial_select(%m: !pto.tile_buf<vec, 8x32xui8>, %a: !pto.tile_buf<vec, 8x64xf32>, %b: !pto.tile_buf<vec, 8x64xf32, valid=4x64>, %d: !pto.tile_buf<vec, 8x64xf32>) {
  // expected-error@+1 {{has no call in the library}}
  pto.tpartsel ins(%m, %a, %b : !pto.tile_buf<vec, 8x32xui8>, !pto.tile_buf<vec, 8x64xf32>, !pto.tile_buf<vec, 8x64xf32, valid=4x64>) outs(%d : !pto.tile_buf<vec, 8x64xf32>)
  return
}

// -----

func.func @sequence_of_rows(%d: !pto.tile_buf<vec, 2x32xi32>) {
  %s = arith.constant 0 : i32
  // expected-error@+1 {{the library fills only one}}
  pto.tci ins(%s : i32) outs(%d : !pto.tile_buf<vec, 2x32xi32>)
  return
}

// -----

func.func @search_of_unsigned(%a: !pto.tile_buf<vec, 8x32xui32>, %d: !pto.tile_buf<vec, 1x32xi32>) {
  // expected-error@+1 {{would compare its bits as floats}}
  pto.tcolargmax ins(%a : !pto.tile_buf<vec, 8x32xui32>) outs(%d : !pto.tile_buf<vec, 1x32xi32>)
  return
}

// -----

func.func @double_rounding(%a: !pto.tile_buf<vec, 8x32xi32>, %d: !pto.tile_buf<vec, 8x32xbf16>) {
  // expected-error@+1 {{the device would write nothing}}
  pto.tcvt ins(%a : !pto.tile_buf<vec, 8x32xi32>) outs(%d : !pto.tile_buf<vec, 8x32xbf16>)
  return
}

// -----

func.func @wrapping_to_bytes(%a: !pto.tile_buf<vec, 8x32xi32>, %d: !pto.tile_buf<vec, 8x32xi8>) {
  // expected-error@+1 {{the device would write nothing}}
  pto.tcvt ins(%a {satmode = #pto<saturation_mode OFF>} : !pto.tile_buf<vec, 8x32xi32>) outs(%d : !pto.tile_buf<vec, 8x32xi8>)
  return
}

// -----

func.func @narrow_sorted_rows(%a: !pto.tile_buf<vec, 1x40xf32>, %i: !pto.tile_buf<vec, 1x64xui32>, %d: !pto.tile_buf<vec, 1x80xf32>) {
  // expected-error@+1 {{the sorted runs would overrun its rows}}
  pto.tsort32 ins(%a, %i : !pto.tile_buf<vec, 1x40xf32>, !pto.tile_buf<vec, 1x64xui32>) outs(%d : !pto.tile_buf<vec, 1x80xf32>)
  return
}

// -----

func.func @ragged_merge(%a: !pto.tile_buf<vec, 1x384xf32>, %d: !pto.tile_buf<vec, 1x384xf32>) {
  %s = arith.constant 64 : i32
  // expected-error@+1 {{would write only 256 of its 384 columns}}
  pto.tmrgsort ins(%a, %s : !pto.tile_buf<vec, 1x384xf32>, i32) outs(%d : !pto.tile_buf<vec, 1x384xf32>)
  return
}

// -----

func.func @scatter_of_byte_rows(%a: !pto.tile_buf<vec, 2x32xi8>, %d: !pto.tile_buf<vec, 4x32xi8>) {
  // expected-error@+1 {{at twice their length}}
  pto.tscatter ins(%a, {maskPattern = #pto.mask_pattern<P0101>} : !pto.tile_buf<vec, 2x32xi8>, "col") outs(%d : !pto.tile_buf<vec, 4x32xi8>)
  return
}

// -----

func.func @fractional_key(%a: !pto.tile_buf<vec, 1x64xf32>, %t: !pto.tile_buf<vec, 1x32xui8>, %d: !pto.tile_buf<vec, 1x64xi32>, %n: !pto.tile_buf<vec, 1x8xi32>) {
  %s = arith.constant 0.5 : f32
  // expected-error@+1 {{would take the bits of its float key for an integer}}
  pto.tgather ins(%a, %s, %t : !pto.tile_buf<vec, 1x64xf32>, f32, !pto.tile_buf<vec, 1x32xui8>) outs(%d, %n : !pto.tile_buf<vec, 1x64xi32>, !pto.tile_buf<vec, 1x8xi32>)
  return
}

// -----

func.func @small_scratch_for_rows(%a: !pto.tile_buf<vec, 8x96xf32>, %t: !pto.tile_buf<vec, 8x32xf32>, %d: !pto.tile_buf<vec, 8x1xf32, blayout=col_major>) {
  // expected-error@+1 {{'tmp' has 128 bytes in a row, but must have at least 256}}
  pto.trowsum ins(%a, %t : !pto.tile_buf<vec, 8x96xf32>, !pto.tile_buf<vec, 8x32xf32>) outs(%d : !pto.tile_buf<vec, 8x1xf32, blayout=col_major>)
  return
}

// -----

func.func @small_scratch_for_unknown_rows(%n: index, %t: !pto.tile_buf<vec, 1x256xf32>, %d: !pto.tile_buf<vec, 1x32xf32>) {
  %c32 = arith.constant 32 : index
  %a = pto.alloc_tile valid_row = %n valid_col = %c32 : !pto.tile_buf<vec, 16x32xf32, valid=?x?>
  // expected-error@+1 {{'tmp' has 1024 bytes, but must have at least 7296}}
  pto.tcolsum ins(%a, %t {isBinary = true} : !pto.tile_buf<vec, 16x32xf32, valid=?x?>, !pto.tile_buf<vec, 1x256xf32>) outs(%d : !pto.tile_buf<vec, 1x32xf32>)
  return
}

// -----

func.func @small_scratch_for_a_transpose(%a: !pto.tile_buf<vec, 8x64xf32>, %t: !pto.tile_buf<vec, 8x64xf32>, %d: !pto.tile_buf<vec, 64x16xf32, valid=64x8>) {
  // expected-error@+1 {{'tmp' has 2048 bytes, but must have at least 4096}}
  pto.ttrans ins(%a, %t : !pto.tile_buf<vec, 8x64xf32>, !pto.tile_buf<vec, 8x64xf32>) outs(%d : !pto.tile_buf<vec, 64x16xf32, valid=64x8>)
  return
}

// -----

func.func @small_scratch_for_a_search(%a: !pto.tile_buf<vec, 1x64xf32>, %t: !pto.tile_buf<vec, 1x64xf32>, %d: !pto.tile_buf<vec, 1x64xi32>) {
  // expected-error@+1 {{'tmp' has 256 bytes, but must have at least 512}}
  pto.tcolargmax ins(%a, %t : !pto.tile_buf<vec, 1x64xf32>, !pto.tile_buf<vec, 1x64xf32>) outs(%d : !pto.tile_buf<vec, 1x64xi32>)
  return
}

// -----

func.func @small_scratch_for_a_remainder(%a: !pto.tile_buf<vec, 8x64xf32>, %t: !pto.tile_buf<vec, 1x80xf32>, %d: !pto.tile_buf<vec, 8x64xf32>) {
  // expected-error@+1 {{'tmp' has 320 bytes, but must have at least 512}}
  pto.trem ins(%a, %a, %t : !pto.tile_buf<vec, 8x64xf32>, !pto.tile_buf<vec, 8x64xf32>, !pto.tile_buf<vec, 1x80xf32>) outs(%d : !pto.tile_buf<vec, 8x64xf32>)
  return
}

// -----

func.func @gather_into_wider_rows(%a: !pto.tile_buf<vec, 2x32xf16>, %d: !pto.tile_buf<vec, 2x32xf16>) {
  // expected-error@+1 {{would pack the valid rows of 'dst'}}
  pto.tgather ins(%a, {maskPattern = #pto.mask_pattern<P0101>} : !pto.tile_buf<vec, 2x32xf16>) outs(%d : !pto.tile_buf<vec, 2x32xf16>)
  return
}
