// FLAGS(OPS): --pto-arch=a3 --pto-legalize-for-device
// FLAGS: --pto-arch=a3 --pto-lower-kernels=sync=insert

// Vector ops that a3 would compute wrongly as they are written, and the scratch that they get.

// The bits of a sum do not depend on the sign.
// CHECK-LABEL: @unsigned_sum(
// OPS: pto.bitcast
// OPS: pto.tadd {{.*}}8x64xi32>)
func.func @unsigned_sum(%a: !pto.tile_buf<vec, 8x64xui32>, %d: !pto.tile_buf<vec, 8x64xui32>) {
  pto.tadd ins(%a, %a : !pto.tile_buf<vec, 8x64xui32>, !pto.tile_buf<vec, 8x64xui32>) outs(%d : !pto.tile_buf<vec, 8x64xui32>)
  return
}

// CHECK-LABEL: @window_of_wide_rows(
// OPS: pto.textract
// OPS: pto.texp
func.func @window_of_wide_rows(%p: !pto.tile_buf<vec, 8x2048xf32>, %d: !pto.tile_buf<vec, 8x128xf32>) {
  %c0 = arith.constant 0 : index
  %c64 = arith.constant 64 : index
  %a = pto.subview %p[%c0, %c64] sizes [8, 128] : !pto.tile_buf<vec, 8x2048xf32> -> !pto.tile_buf<vec, 8x128xf32>
  pto.texp ins(%a : !pto.tile_buf<vec, 8x128xf32>) outs(%d : !pto.tile_buf<vec, 8x128xf32>)
  return
}

// pto.tinsert does not take i32.
// CHECK-LABEL: @wide_rows_of_integers(
// OPS: pto.tor
// OPS: pto.tadds
func.func @wide_rows_of_integers(%a: !pto.tile_buf<vec, 8x2048xi32, valid=8x128>, %d: !pto.tile_buf<vec, 8x128xi32>) {
  %s = arith.constant 7 : i32
  pto.tadds ins(%a, %s : !pto.tile_buf<vec, 8x2048xi32, valid=8x128>, i32) outs(%d : !pto.tile_buf<vec, 8x128xi32>)
  return
}

// CHECK-LABEL: @partly_valid_column(
// OPS: pto.treshape
// OPS: pto.tmuls {{.*}}1x16xf32, valid=?x?>)
func.func @partly_valid_column() {
  %c1 = arith.constant 1 : index
  %c10 = arith.constant 10 : index
  %a = pto.alloc_tile valid_row = %c10 valid_col = %c1 : !pto.tile_buf<vec, 16x1xf32, valid=?x?, blayout=col_major>
  %d = pto.alloc_tile valid_row = %c10 valid_col = %c1 : !pto.tile_buf<vec, 16x1xf32, valid=?x?, blayout=col_major>
  %s = arith.constant 2.5 : f32
  pto.tmuls ins(%a, %s : !pto.tile_buf<vec, 16x1xf32, valid=?x?, blayout=col_major>, f32) outs(%d : !pto.tile_buf<vec, 16x1xf32, valid=?x?, blayout=col_major>)
  return
}

// CHECK-LABEL: @large_subtrahend(
// OPS: arith.subi
// OPS: pto.tadds
func.func @large_subtrahend(%a: !pto.tile_buf<vec, 1x64xi32>, %d: !pto.tile_buf<vec, 1x64xi32>) {
  %s = arith.constant 16777217 : i32
  pto.tsubs ins(%a, %s : !pto.tile_buf<vec, 1x64xi32>, i32) outs(%d : !pto.tile_buf<vec, 1x64xi32>)
  return
}

// CHECK-LABEL: @small_subtrahend(
// OPS: pto.tsubs
func.func @small_subtrahend(%a: !pto.tile_buf<vec, 1x64xi32>, %d: !pto.tile_buf<vec, 1x64xi32>) {
  %s = arith.constant 16777216 : i32
  pto.tsubs ins(%a, %s : !pto.tile_buf<vec, 1x64xi32>, i32) outs(%d : !pto.tile_buf<vec, 1x64xi32>)
  return
}

// CHECK-LABEL: @fill_of_static_columns(
// OPS: pto.texpands {{.*}}valid=?x?>)
func.func @fill_of_static_columns(%d: !pto.tile_buf<vec, 8x64xf32, valid=8x20>) {
  %s = arith.constant 1.5 : f32
  pto.texpands ins(%s : f32) outs(%d : !pto.tile_buf<vec, 8x64xf32, valid=8x20>)
  return
}

// CHECK-LABEL: @fill_of_a_window(
// OPS: pto.texpands {{.*}}valid=?x?>)
func.func @fill_of_a_window(%p: !pto.tile_buf<vec, 8x64xf32>) {
  %c0 = arith.constant 0 : index
  %c16 = arith.constant 16 : index
  %d = pto.subview %p[%c0, %c16] sizes [8, 24] : !pto.tile_buf<vec, 8x64xf32> -> !pto.tile_buf<vec, 8x24xf32>
  %s = arith.constant 1.5 : f32
  pto.texpands ins(%s : f32) outs(%d : !pto.tile_buf<vec, 8x24xf32>)
  return
}

// Both the result and the scratch tile are filled first.
// CHECK-LABEL: @exclusive_or_of_static_columns(
// OPS: pto.txors {{.*}}valid=?x?>) outs({{.*}}valid=?x?>)
func.func @exclusive_or_of_static_columns(%a: !pto.tile_buf<vec, 8x64xi16, valid=8x20>, %d: !pto.tile_buf<vec, 8x64xi16, valid=8x20>) {
  %s = arith.constant 85 : i16
  pto.txors ins(%a, %s : !pto.tile_buf<vec, 8x64xi16, valid=8x20>, i16) outs(%d : !pto.tile_buf<vec, 8x64xi16, valid=8x20>)
  return
}

// CHECK-LABEL: @relu_of_shorts(
// OPS: pto.tadd ins
// OPS: pto.tmaxs
func.func @relu_of_shorts(%a: !pto.tile_buf<vec, 8x16xi16>, %b: !pto.tile_buf<vec, 8x16xi16>, %d: !pto.tile_buf<vec, 8x16xi16>) {
  pto.taddrelu ins(%a, %b : !pto.tile_buf<vec, 8x16xi16>, !pto.tile_buf<vec, 8x16xi16>) outs(%d : !pto.tile_buf<vec, 8x16xi16>)
  return
}

// CHECK-LABEL: @mask_of_prelu(
// OPS: pto.tprelu {{.*}}9x32xui8
func.func @mask_of_prelu(%a: !pto.tile_buf<vec, 8x64xf32>, %b: !pto.tile_buf<vec, 8x64xf32>, %d: !pto.tile_buf<vec, 8x64xf32>) {
  pto.tprelu ins(%a, %b : !pto.tile_buf<vec, 8x64xf32>, !pto.tile_buf<vec, 8x64xf32>) outs(%d : !pto.tile_buf<vec, 8x64xf32>)
  return
}

// A row, and a repeat after it.
// CHECK-LABEL: @scratch_of_remainder(
// OPS: pto.trem {{.*}}1x128xf32>) outs
func.func @scratch_of_remainder(%a: !pto.tile_buf<vec, 8x64xf32>, %b: !pto.tile_buf<vec, 8x64xf32>, %d: !pto.tile_buf<vec, 8x64xf32>) {
  pto.trem ins(%a, %b : !pto.tile_buf<vec, 8x64xf32>, !pto.tile_buf<vec, 8x64xf32>) outs(%d : !pto.tile_buf<vec, 8x64xf32>)
  return
}

// CHECK-LABEL: @long_scalar_remainder(
// OPS: pto.trems {{.*}}2x64xf32
// OPS: pto.trems {{.*}}2x32xf32
func.func @long_scalar_remainder(%a: !pto.tile_buf<vec, 2x96xf32>, %d: !pto.tile_buf<vec, 2x96xf32>) {
  %s = arith.constant 3.0 : f32
  pto.trems ins(%a, %s : !pto.tile_buf<vec, 2x96xf32>, f32) outs(%d : !pto.tile_buf<vec, 2x96xf32>)
  return
}

// CHECK-LABEL: @integer_power(
// OPS: pto.tpows
func.func @integer_power(%a: !pto.tile_buf<vec, 1x16xi32>, %d: !pto.tile_buf<vec, 1x16xi32>) {
  %s = arith.constant 3 : i32
  pto.tpows ins(%a, %s : !pto.tile_buf<vec, 1x16xi32>, i32) outs(%d : !pto.tile_buf<vec, 1x16xi32>)
  return
}

// CHECK-LABEL: @partial_sum_into_a_window(
// OPS: pto.tpartadd
// OPS: pto.tinsert
func.func @partial_sum_into_a_window(%a: !pto.tile_buf<vec, 8x32xf32>, %b: !pto.tile_buf<vec, 8x32xf32, valid=4x32>, %p: !pto.tile_buf<vec, 8x64xf32>) {
  %c0 = arith.constant 0 : index
  %c16 = arith.constant 16 : index
  %d = pto.subview %p[%c0, %c16] sizes [8, 32] : !pto.tile_buf<vec, 8x64xf32> -> !pto.tile_buf<vec, 8x32xf32>
  pto.tpartadd ins(%a, %b : !pto.tile_buf<vec, 8x32xf32>, !pto.tile_buf<vec, 8x32xf32, valid=4x32>) outs(%d : !pto.tile_buf<vec, 8x32xf32>)
  return
}

// CHECK-LABEL: @integers_lt(
// OPS: pto.tmin ins
// OPS: pto.tcmp {{.*}}<cmp ne>
func.func @integers_lt(%a: !pto.tile_buf<vec, 8x64xi32>, %b: !pto.tile_buf<vec, 8x64xi32>, %d: !pto.tile_buf<vec, 8x32xui8, valid=8x8>) {
  pto.tcmp ins(%a, %b {cmpMode = #pto<cmp lt>} : !pto.tile_buf<vec, 8x64xi32>, !pto.tile_buf<vec, 8x64xi32>) outs(%d : !pto.tile_buf<vec, 8x32xui8, valid=8x8>)
  return
}

// CHECK-LABEL: @integers_le(
// OPS: pto.tmax ins
// OPS: pto.tcmp {{.*}}<cmp eq>
func.func @integers_le(%a: !pto.tile_buf<vec, 8x64xi32>, %b: !pto.tile_buf<vec, 8x64xi32>, %d: !pto.tile_buf<vec, 8x32xui8, valid=8x8>) {
  pto.tcmp ins(%a, %b {cmpMode = #pto<cmp le>} : !pto.tile_buf<vec, 8x64xi32>, !pto.tile_buf<vec, 8x64xi32>) outs(%d : !pto.tile_buf<vec, 8x32xui8, valid=8x8>)
  return
}

// CHECK-LABEL: @integers_gt(
// OPS: pto.tmax ins
// OPS: pto.tcmp {{.*}}<cmp ne>
func.func @integers_gt(%a: !pto.tile_buf<vec, 8x64xi32>, %b: !pto.tile_buf<vec, 8x64xi32>, %d: !pto.tile_buf<vec, 8x32xui8, valid=8x8>) {
  pto.tcmp ins(%a, %b {cmpMode = #pto<cmp gt>} : !pto.tile_buf<vec, 8x64xi32>, !pto.tile_buf<vec, 8x64xi32>) outs(%d : !pto.tile_buf<vec, 8x32xui8, valid=8x8>)
  return
}

// CHECK-LABEL: @integers_ge(
// OPS: pto.tmin ins
// OPS: pto.tcmp {{.*}}<cmp eq>
func.func @integers_ge(%a: !pto.tile_buf<vec, 8x64xi32>, %b: !pto.tile_buf<vec, 8x64xi32>, %d: !pto.tile_buf<vec, 8x32xui8, valid=8x8>) {
  pto.tcmp ins(%a, %b {cmpMode = #pto<cmp ge>} : !pto.tile_buf<vec, 8x64xi32>, !pto.tile_buf<vec, 8x64xi32>) outs(%d : !pto.tile_buf<vec, 8x32xui8, valid=8x8>)
  return
}

// CHECK-LABEL: @integers_below_a_scalar(
// OPS: pto.tmins
// OPS: pto.tcmps {{.*}}<cmp ne>
func.func @integers_below_a_scalar(%a: !pto.tile_buf<vec, 8x64xi32>, %d: !pto.tile_buf<vec, 8x32xui8, valid=8x8>) {
  %s = arith.constant 3 : i32
  pto.tcmps ins(%a, %s {cmpMode = #pto<cmp lt>} : !pto.tile_buf<vec, 8x64xi32>, i32) outs(%d : !pto.tile_buf<vec, 8x32xui8, valid=8x8>)
  return
}

// CHECK-LABEL: @unequal_integers(
// OPS-NEXT: pto.tcmp
func.func @unequal_integers(%a: !pto.tile_buf<vec, 8x64xi32>, %b: !pto.tile_buf<vec, 8x64xi32>, %d: !pto.tile_buf<vec, 8x32xui8, valid=8x8>) {
  pto.tcmp ins(%a, %b {cmpMode = #pto<cmp ne>} : !pto.tile_buf<vec, 8x64xi32>, !pto.tile_buf<vec, 8x64xi32>) outs(%d : !pto.tile_buf<vec, 8x32xui8, valid=8x8>)
  return
}

// CHECK-LABEL: @shorts_below_a_scalar(
// OPS: pto.tcvt
// OPS: pto.tcmps {{.*}}8x128xf32
func.func @shorts_below_a_scalar(%a: !pto.tile_buf<vec, 8x128xi16>, %d: !pto.tile_buf<vec, 8x32xui8, valid=8x16>) {
  %s = arith.constant -3 : i16
  pto.tcmps ins(%a, %s {cmpMode = #pto<cmp lt>} : !pto.tile_buf<vec, 8x128xi16>, i16) outs(%d : !pto.tile_buf<vec, 8x32xui8, valid=8x16>)
  return
}

// CHECK-LABEL: @select_from_a_window(
// OPS: pto.textract
// OPS: pto.tsel
func.func @select_from_a_window(%m: !pto.tile_buf<vec, 8x32xui8, valid=8x8>, %p: !pto.tile_buf<vec, 8x128xf32>, %b: !pto.tile_buf<vec, 8x64xf32>, %d: !pto.tile_buf<vec, 8x64xf32>) {
  %c0 = arith.constant 0 : index
  %c64 = arith.constant 64 : index
  %a = pto.subview %p[%c0, %c64] sizes [8, 64] : !pto.tile_buf<vec, 8x128xf32> -> !pto.tile_buf<vec, 8x64xf32>
  pto.tsel ins(%m, %a, %b : !pto.tile_buf<vec, 8x32xui8, valid=8x8>, !pto.tile_buf<vec, 8x64xf32>, !pto.tile_buf<vec, 8x64xf32>) outs(%d : !pto.tile_buf<vec, 8x64xf32>)
  return
}

// CHECK-LABEL: @partial_select_of_whole_tiles(
// OPS: pto.tsel
func.func @partial_select_of_whole_tiles(%m: !pto.tile_buf<vec, 8x32xui8, valid=8x8>, %a: !pto.tile_buf<vec, 8x64xf32>, %b: !pto.tile_buf<vec, 8x64xf32>, %d: !pto.tile_buf<vec, 8x64xf32>) {
  pto.tpartsel ins(%m, %a, %b : !pto.tile_buf<vec, 8x32xui8, valid=8x8>, !pto.tile_buf<vec, 8x64xf32>, !pto.tile_buf<vec, 8x64xf32>) outs(%d : !pto.tile_buf<vec, 8x64xf32>)
  return
}

// CHECK-LABEL: @wide_choice_of_halves(
// OPS: pto.tpartargmax {{.*}}2x64xf16
// OPS: pto.tpartargmax {{.*}}2x64xf16
func.func @wide_choice_of_halves(%a: !pto.tile_buf<vec, 2x128xf16>, %b: !pto.tile_buf<vec, 2x128xf16>, %i: !pto.tile_buf<vec, 2x128xi32>, %j: !pto.tile_buf<vec, 2x128xi32>, %d: !pto.tile_buf<vec, 2x128xf16>, %k: !pto.tile_buf<vec, 2x128xi32>) {
  pto.tpartargmax ins(%a, %b, %i, %j : !pto.tile_buf<vec, 2x128xf16>, !pto.tile_buf<vec, 2x128xf16>, !pto.tile_buf<vec, 2x128xi32>, !pto.tile_buf<vec, 2x128xi32>) outs(%d, %k : !pto.tile_buf<vec, 2x128xf16>, !pto.tile_buf<vec, 2x128xi32>)
  return
}

// CHECK-LABEL: @sequence(
// OPS: pto.tci ins(%{{[^,]*}} : i32)
func.func @sequence(%d: !pto.tile_buf<vec, 1x32xi32>) {
  %s = arith.constant 5 : i32
  pto.tci ins(%s : i32) outs(%d : !pto.tile_buf<vec, 1x32xi32>)
  return
}

// CHECK-LABEL: @sequence_in_too_little_scratch(
// OPS: pto.tci ins(%{{[^,]*}} : i32)
func.func @sequence_in_too_little_scratch(%t: !pto.tile_buf<vec, 1x192xf32>, %d: !pto.tile_buf<vec, 1x64xi32>) {
  %s = arith.constant 5 : i32
  pto.tci ins(%s, %t : i32, !pto.tile_buf<vec, 1x192xf32>) outs(%d : !pto.tile_buf<vec, 1x64xi32>)
  return
}

// CHECK-LABEL: @sequence_in_enough_scratch(
// OPS: pto.tci {{.*}}1x640xf32
func.func @sequence_in_enough_scratch(%t: !pto.tile_buf<vec, 1x640xf32>, %d: !pto.tile_buf<vec, 1x128xi32>) {
  %s = arith.constant 5 : i32
  pto.tci ins(%s, %t : i32, !pto.tile_buf<vec, 1x640xf32>) outs(%d : !pto.tile_buf<vec, 1x128xi32>)
  return
}

// CHECK-LABEL: @many_rows_by_column(
// OPS: pto.tcolexpandmul {{.*}}valid=?x?>)
func.func @many_rows_by_column(%a: !pto.tile_buf<vec, 256x8xf32>, %b: !pto.tile_buf<vec, 1x8xf32>, %d: !pto.tile_buf<vec, 256x8xf32>) {
  pto.tcolexpandmul ins(%a, %b : !pto.tile_buf<vec, 256x8xf32>, !pto.tile_buf<vec, 1x8xf32>) outs(%d : !pto.tile_buf<vec, 256x8xf32>)
  return
}

// CHECK-LABEL: @scratch_for_a_column(
// OPS: pto.trowexpandexpdif {{.*}}1x192xf32>) outs
func.func @scratch_for_a_column(%a: !pto.tile_buf<vec, 24x64xf32>, %b: !pto.tile_buf<vec, 24x1xf32, blayout=col_major>, %d: !pto.tile_buf<vec, 24x64xf32>) {
  pto.trowexpandexpdif ins(%a, %b : !pto.tile_buf<vec, 24x64xf32>, !pto.tile_buf<vec, 24x1xf32, blayout=col_major>) outs(%d : !pto.tile_buf<vec, 24x64xf32>)
  return
}

// CHECK-LABEL: @one_valid_column_in_rows(
// OPS: pto.trowexpand ins
// OPS: pto.trowexpandmul
func.func @one_valid_column_in_rows(%a: !pto.tile_buf<vec, 8x64xf32>, %b: !pto.tile_buf<vec, 8x8xf32, valid=8x1>, %d: !pto.tile_buf<vec, 8x64xf32>) {
  pto.trowexpandmul ins(%a, %b : !pto.tile_buf<vec, 8x64xf32>, !pto.tile_buf<vec, 8x8xf32, valid=8x1>) outs(%d : !pto.tile_buf<vec, 8x64xf32>)
  return
}

// CHECK-LABEL: @blocks_with_gaps(
// OPS: pto.textract
// OPS: pto.trowexpandmul {{.*}}8x8xf32>) outs
func.func @blocks_with_gaps(%a: !pto.tile_buf<vec, 8x64xf32>, %b: !pto.tile_buf<vec, 8x16xf32, valid=8x8>, %d: !pto.tile_buf<vec, 8x64xf32>) {
  pto.trowexpandmul ins(%a, %b : !pto.tile_buf<vec, 8x64xf32>, !pto.tile_buf<vec, 8x16xf32, valid=8x8>) outs(%d : !pto.tile_buf<vec, 8x64xf32>)
  return
}

// CHECK-LABEL: @scratch_for_a_sum_of_rows(
// OPS: pto.trowsum {{.*}}8x192xf32>) outs
func.func @scratch_for_a_sum_of_rows(%a: !pto.tile_buf<vec, 8x448xf32>, %d: !pto.tile_buf<vec, 8x1xf32, blayout=col_major>) {
  pto.trowsum ins(%a : !pto.tile_buf<vec, 8x448xf32>) outs(%d : !pto.tile_buf<vec, 8x1xf32, blayout=col_major>)
  return
}

// CHECK-LABEL: @scratch_for_a_maximum_of_rows(
// OPS: pto.trowmax {{.*}}8x64xf32>) outs
func.func @scratch_for_a_maximum_of_rows(%a: !pto.tile_buf<vec, 8x448xf32>, %d: !pto.tile_buf<vec, 8x1xf32, blayout=col_major>) {
  pto.trowmax ins(%a : !pto.tile_buf<vec, 8x448xf32>) outs(%d : !pto.tile_buf<vec, 8x1xf32, blayout=col_major>)
  return
}

// CHECK-LABEL: @scratch_for_a_search_of_columns(
// OPS: pto.tcolargmax {{.*}}1x96xf16>) outs
func.func @scratch_for_a_search_of_columns(%a: !pto.tile_buf<vec, 2x32xf16>, %d: !pto.tile_buf<vec, 1x32xi32>) {
  pto.tcolargmax ins(%a : !pto.tile_buf<vec, 2x32xf16>) outs(%d : !pto.tile_buf<vec, 1x32xi32>)
  return
}

// CHECK-LABEL: @search_of_shorts(
// OPS: pto.tcvt
// OPS: pto.tcolargmax {{.*}}8x32xf32
func.func @search_of_shorts(%a: !pto.tile_buf<vec, 8x32xi16>, %d: !pto.tile_buf<vec, 1x32xi32>) {
  pto.tcolargmax ins(%a : !pto.tile_buf<vec, 8x32xi16>) outs(%d : !pto.tile_buf<vec, 1x32xi32>)
  return
}

// CHECK-LABEL: @rows_repeated_into_a_window(
// OPS: pto.tcolexpand
// OPS: pto.tinsert
func.func @rows_repeated_into_a_window(%a: !pto.tile_buf<vec, 1x16xf32, valid=1x12>, %p: !pto.tile_buf<vec, 8x32xf32>) {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %d = pto.subview %p[%c0, %c8] sizes [8, 12] : !pto.tile_buf<vec, 8x32xf32> -> !pto.tile_buf<vec, 8x12xf32>
  pto.tcolexpand ins(%a : !pto.tile_buf<vec, 1x16xf32, valid=1x12>) outs(%d : !pto.tile_buf<vec, 8x12xf32>)
  return
}

// It is rounded once; the later steps only saturate.
// CHECK-LABEL: @float_to_byte(
// OPS: pto.tcvt {{.*}}xi16>)
// OPS: pto.tcvt {{.*}}xf16>)
// OPS: pto.tcvt {{.*}}xi8>)
func.func @float_to_byte(%a: !pto.tile_buf<vec, 8x32xf32>, %d: !pto.tile_buf<vec, 8x32xi8>) {
  pto.tcvt ins(%a : !pto.tile_buf<vec, 8x32xf32>) outs(%d : !pto.tile_buf<vec, 8x32xi8>)
  return
}

// CHECK-LABEL: @half_to_bfloat(
// OPS: pto.tcvt {{.*}}xf32>)
// OPS: pto.tcvt {{.*}}xbf16>)
func.func @half_to_bfloat(%a: !pto.tile_buf<vec, 8x32xf16>, %d: !pto.tile_buf<vec, 8x32xbf16>) {
  pto.tcvt ins(%a : !pto.tile_buf<vec, 8x32xf16>) outs(%d : !pto.tile_buf<vec, 8x32xbf16>)
  return
}

// CHECK-LABEL: @byte_to_word(
// OPS: pto.tcvt {{.*}}xf16>)
// OPS: pto.tcvt {{.*}}xi32>)
func.func @byte_to_word(%a: !pto.tile_buf<vec, 8x32xi8>, %d: !pto.tile_buf<vec, 8x32xi32>) {
  pto.tcvt ins(%a : !pto.tile_buf<vec, 8x32xi8>) outs(%d : !pto.tile_buf<vec, 8x32xi32>)
  return
}

// CHECK-LABEL: @conversion_of_a_column(
// OPS: pto.tcvt {{.*}}1x16xf16>)
func.func @conversion_of_a_column(%a: !pto.tile_buf<vec, 16x1xf32, blayout=col_major>, %d: !pto.tile_buf<vec, 16x1xf16, blayout=col_major>) {
  pto.tcvt ins(%a : !pto.tile_buf<vec, 16x1xf32, blayout=col_major>) outs(%d : !pto.tile_buf<vec, 16x1xf16, blayout=col_major>)
  return
}

// CHECK-LABEL: @scratch_for_a_short_quantization(
// OPS: pto.tquant {{.*}}2x32xf32, valid=1x32>
func.func @scratch_for_a_short_quantization(%a: !pto.tile_buf<vec, 1x32xf32>, %f: !pto.tile_buf<vec, 8x1xf32, valid=1x1, blayout=col_major>, %d: !pto.tile_buf<vec, 1x32xi8>) {
  pto.tquant ins(%a, %f : !pto.tile_buf<vec, 1x32xf32>, !pto.tile_buf<vec, 8x1xf32, valid=1x1, blayout=col_major>) outs(%d : !pto.tile_buf<vec, 1x32xi8>) {quant_type = #pto<quant_type INT8_SYM>}
  return
}

// CHECK-LABEL: @scratch_for_a_short_transpose(
// OPS: pto.ttrans {{.*}}16x64xf32>) outs
func.func @scratch_for_a_short_transpose(%a: !pto.tile_buf<vec, 8x64xf32>, %d: !pto.tile_buf<vec, 64x16xf32, valid=64x8>) {
  pto.ttrans ins(%a : !pto.tile_buf<vec, 8x64xf32>) outs(%d : !pto.tile_buf<vec, 64x16xf32, valid=64x8>)
  return
}

// CHECK-LABEL: @every_second_row(
// OPS: pto.treshape {{.*}}4x32xi32
// OPS: pto.tor
func.func @every_second_row(%a: !pto.tile_buf<vec, 8x16xi32>, %d: !pto.tile_buf<vec, 4x16xi32>) {
  pto.tgather ins(%a, {maskPattern = #pto.mask_pattern<P1010>} : !pto.tile_buf<vec, 8x16xi32>, "col") outs(%d : !pto.tile_buf<vec, 4x16xi32>)
  return
}

// CHECK-LABEL: @every_fourth_row_of_floats(
// OPS: pto.tmax ins
func.func @every_fourth_row_of_floats(%a: !pto.tile_buf<vec, 8x16xf32>, %d: !pto.tile_buf<vec, 4x16xf32, valid=2x16>) {
  pto.tgather ins(%a, {maskPattern = #pto.mask_pattern<P0100>} : !pto.tile_buf<vec, 8x16xf32>, "col") outs(%d : !pto.tile_buf<vec, 4x16xf32, valid=2x16>)
  return
}

// CHECK-LABEL: @blocks_of_a_partial_repeat(
// OPS: pto.tgatherb {{.*}}2x128xf32>)
// OPS: pto.textract
func.func @blocks_of_a_partial_repeat(%a: !pto.tile_buf<vec, 8x128xf32>, %o: !pto.tile_buf<vec, 2x16xui32>, %d: !pto.tile_buf<vec, 2x96xf32>) {
  pto.tgatherb ins(%a, %o : !pto.tile_buf<vec, 8x128xf32>, !pto.tile_buf<vec, 2x16xui32>) outs(%d : !pto.tile_buf<vec, 2x96xf32>)
  return
}

// CHECK-LABEL: @scatter_into_a_window(
// OPS: pto.tscatter
// OPS: pto.tinsert
func.func @scatter_into_a_window(%a: !pto.tile_buf<vec, 4x16xf32>, %p: !pto.tile_buf<vec, 4x64xf32>) {
  %c0 = arith.constant 0 : index
  %c16 = arith.constant 16 : index
  %d = pto.subview %p[%c0, %c16] sizes [4, 32] : !pto.tile_buf<vec, 4x64xf32> -> !pto.tile_buf<vec, 4x32xf32>
  pto.tscatter ins(%a, {maskPattern = #pto.mask_pattern<P0101>} : !pto.tile_buf<vec, 4x16xf32>, "row") outs(%d : !pto.tile_buf<vec, 4x32xf32>)
  return
}

// CHECK-LABEL: @sort_of_a_partial_run(
// OPS: pto.tsort32 {{.*}}1x64xui32>, !pto.tile_buf<vec, 1x64xf32>) outs
func.func @sort_of_a_partial_run(%a: !pto.tile_buf<vec, 1x40xf32>, %i: !pto.tile_buf<vec, 1x64xi32>, %d: !pto.tile_buf<vec, 1x128xf32>) {
  pto.tsort32 ins(%a, %i : !pto.tile_buf<vec, 1x40xf32>, !pto.tile_buf<vec, 1x64xi32>) outs(%d : !pto.tile_buf<vec, 1x128xf32>)
  return
}

// CHECK-LABEL: @unsigned_inversion(
// CHECK: pto.tnot {{.*}}8x64xui16>)
func.func @unsigned_inversion(%a: !pto.tile_buf<vec, 8x64xui16>) {
  pto.tnot ins(%a : !pto.tile_buf<vec, 8x64xui16>) outs(%a : !pto.tile_buf<vec, 8x64xui16>)
  return
}

// Without an axis, as earlier releases wrote it, `dst` may have more columns than are picked.
// CHECK-LABEL: @gather_into_wider_row(
// CHECK-NEXT: pto.tgather {{.*}}1x32xf16>) outs({{.*}}1x32xf16>)
func.func @gather_into_wider_row(%a: !pto.tile_buf<vec, 1x32xf16>, %d: !pto.tile_buf<vec, 1x32xf16>) {
  pto.tgather ins(%a, {maskPattern = #pto.mask_pattern<P0101>} : !pto.tile_buf<vec, 1x32xf16>) outs(%d : !pto.tile_buf<vec, 1x32xf16>)
  return
}
