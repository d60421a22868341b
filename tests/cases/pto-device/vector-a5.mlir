// FLAGS(OPS): --pto-arch=a5 --pto-legalize-for-device
// FLAGS: --pto-arch=a5 --pto-lower-kernels=sync=insert

// Vector ops that a5 would compute wrongly as they are written, and the scratch that they get.

// CHECK-LABEL: @every_second_row(
// OPS: pto.treshape {{.*}}4x32xi32
// OPS: pto.tor
func.func @every_second_row(%a: !pto.tile_buf<vec, 8x16xi32>, %d: !pto.tile_buf<vec, 4x16xi32>) {
  pto.tgather ins(%a, {maskPattern = #pto.mask_pattern<P1010>} : !pto.tile_buf<vec, 8x16xi32>, "col") outs(%d : !pto.tile_buf<vec, 4x16xi32>)
  return
}

// CHECK-LABEL: @partly_valid_columns(
// OPS: pto.tadds {{.*}}4x16xf32, valid=3x10>)
func.func @partly_valid_columns(%a: !pto.tile_buf<vec, 16x4xf32, valid=10x3, blayout=col_major>, %d: !pto.tile_buf<vec, 16x4xf32, valid=10x3, blayout=col_major>) {
  %s = arith.constant 2.5 : f32
  pto.tadds ins(%a, %s : !pto.tile_buf<vec, 16x4xf32, valid=10x3, blayout=col_major>, f32) outs(%d : !pto.tile_buf<vec, 16x4xf32, valid=10x3, blayout=col_major>)
  return
}

// CHECK-LABEL: @ordering_of_integers(
// OPS-NEXT: pto.tcmp
func.func @ordering_of_integers(%a: !pto.tile_buf<vec, 8x64xi32>, %b: !pto.tile_buf<vec, 8x64xi32>, %d: !pto.tile_buf<vec, 8x32xui8, valid=8x8>) {
  pto.tcmp ins(%a, %b {cmpMode = #pto<cmp lt>} : !pto.tile_buf<vec, 8x64xi32>, !pto.tile_buf<vec, 8x64xi32>) outs(%d : !pto.tile_buf<vec, 8x32xui8, valid=8x8>)
  return
}

// CHECK-LABEL: @sources_with_two_strides(
// OPS: pto.textract
// OPS: pto.tcmp
func.func @sources_with_two_strides(%p: !pto.tile_buf<vec, 8x128xf32>, %b: !pto.tile_buf<vec, 8x64xf32>, %d: !pto.tile_buf<vec, 8x32xui8, valid=8x8>) {
  %c0 = arith.constant 0 : index
  %c64 = arith.constant 64 : index
  %a = pto.subview %p[%c0, %c64] sizes [8, 64] : !pto.tile_buf<vec, 8x128xf32> -> !pto.tile_buf<vec, 8x64xf32>
  pto.tcmp ins(%a, %b {cmpMode = #pto<cmp lt>} : !pto.tile_buf<vec, 8x64xf32>, !pto.tile_buf<vec, 8x64xf32>) outs(%d : !pto.tile_buf<vec, 8x32xui8, valid=8x8>)
  return
}

// CHECK-LABEL: @wide_choice_of_bytes(
// OPS: pto.tsel {{.*}}2x32xui8
// OPS: pto.tsel {{.*}}2x32xui8
func.func @wide_choice_of_bytes(%m: !pto.tile_buf<vec, 2x64xui8>, %a: !pto.tile_buf<vec, 2x512xi8>, %b: !pto.tile_buf<vec, 2x512xi8>, %d: !pto.tile_buf<vec, 2x512xi8>) {
  pto.tsel ins(%m, %a, %b : !pto.tile_buf<vec, 2x64xui8>, !pto.tile_buf<vec, 2x512xi8>, !pto.tile_buf<vec, 2x512xi8>) outs(%d : !pto.tile_buf<vec, 2x512xi8>)
  return
}

// CHECK-LABEL: @negative_bytes_in_mat(
// OPS: pto.texpands {{.*}} : ui8
func.func @negative_bytes_in_mat(%d: !pto.tile_buf<mat, 32x32xi8, blayout=col_major, slayout=row_major>) {
  %s = arith.constant -1 : i8
  pto.texpands ins(%s : i8) outs(%d : !pto.tile_buf<mat, 32x32xi8, blayout=col_major, slayout=row_major>)
  return
}

// CHECK-LABEL: @triangle_in_a_window(
// OPS: pto.ttri
// OPS: pto.tinsert
func.func @triangle_in_a_window(%p: !pto.tile_buf<vec, 32x8xf32>) {
  %c0 = arith.constant 0 : index
  %d = pto.subview %p[%c0, %c0] sizes [16, 8] : !pto.tile_buf<vec, 32x8xf32> -> !pto.tile_buf<vec, 16x8xf32>
  %s = arith.constant 0 : i32
  pto.ttri ins(%s : i32) outs(%d : !pto.tile_buf<vec, 16x8xf32>)
  return
}

// CHECK-LABEL: @narrow_result_of_a_wider_source(
// OPS: pto.trowexpandmul {{.*}}valid=?x?>)
func.func @narrow_result_of_a_wider_source(%a: !pto.tile_buf<vec, 8x64xf32, valid=8x16>, %b: !pto.tile_buf<vec, 8x1xf32, blayout=col_major>, %d: !pto.tile_buf<vec, 8x16xf32>) {
  pto.trowexpandmul ins(%a, %b : !pto.tile_buf<vec, 8x64xf32, valid=8x16>, !pto.tile_buf<vec, 8x1xf32, blayout=col_major>) outs(%d : !pto.tile_buf<vec, 8x16xf32>)
  return
}

// CHECK-LABEL: @first_of_several_columns(
// OPS: pto.trowexpand {{.*}}8x1xf32
func.func @first_of_several_columns(%a: !pto.tile_buf<vec, 8x4xf32, valid=8x1, blayout=col_major>, %d: !pto.tile_buf<vec, 8x64xf32>) {
  pto.trowexpand ins(%a : !pto.tile_buf<vec, 8x4xf32, valid=8x1, blayout=col_major>) outs(%d : !pto.tile_buf<vec, 8x64xf32>)
  return
}

// CHECK-LABEL: @wide_histogram(
// OPS: pto.thistogram {{.*}}32x256xui32
// OPS: pto.tor
func.func @wide_histogram(%a: !pto.tile_buf<vec, 32x32xui16, valid=2x32>, %i: !pto.tile_buf<vec, 32x1xui8, valid=2x1, blayout=col_major>, %d: !pto.tile_buf<vec, 32x264xui32, valid=2x264>) {
  pto.thistogram ins(%a, %i : !pto.tile_buf<vec, 32x32xui16, valid=2x32>, !pto.tile_buf<vec, 32x1xui8, valid=2x1, blayout=col_major>) outs(%d : !pto.tile_buf<vec, 32x264xui32, valid=2x264>)
  return
}

// CHECK-LABEL: @word_to_half(
// OPS: pto.tcvt {{.*}}xf32>)
// OPS: pto.tcvt {{.*}}xf16>)
func.func @word_to_half(%a: !pto.tile_buf<vec, 8x32xi32>, %d: !pto.tile_buf<vec, 8x32xf16>) {
  pto.tcvt ins(%a : !pto.tile_buf<vec, 8x32xi32>) outs(%d : !pto.tile_buf<vec, 8x32xf16>)
  return
}

// CHECK-LABEL: @partial_register_of_dequantization(
// OPS: pto.tdequant {{.*}}8x64xf32>)
// OPS: pto.tdequant {{.*}}8x32xf32>)
func.func @partial_register_of_dequantization(%a: !pto.tile_buf<vec, 8x96xi8>, %f: !pto.tile_buf<vec, 8x1xf32, blayout=col_major>, %o: !pto.tile_buf<vec, 8x1xf32, blayout=col_major>, %d: !pto.tile_buf<vec, 8x96xf32>) {
  pto.tdequant ins(%a, %f, %o : !pto.tile_buf<vec, 8x96xi8>, !pto.tile_buf<vec, 8x1xf32, blayout=col_major>, !pto.tile_buf<vec, 8x1xf32, blayout=col_major>) outs(%d : !pto.tile_buf<vec, 8x96xf32>)
  return
}

// CHECK-LABEL: @concatenation_of_bytes(
// OPS: pto.tinsert
// OPS: pto.tinsert
func.func @concatenation_of_bytes(%a: !pto.tile_buf<vec, 8x32xi8>, %b: !pto.tile_buf<vec, 8x32xi8>, %d: !pto.tile_buf<vec, 8x64xi8>) {
  pto.tconcat ins(%a, %b : !pto.tile_buf<vec, 8x32xi8>, !pto.tile_buf<vec, 8x32xi8>) outs(%d : !pto.tile_buf<vec, 8x64xi8>)
  return
}

// CHECK-LABEL: @narrow_indices(
// OPS: pto.tcvt
// OPS: pto.tgather {{.*}}1x16xi32
func.func @narrow_indices(%a: !pto.tile_buf<vec, 1x64xf32>, %i: !pto.tile_buf<vec, 1x16xi16>, %d: !pto.tile_buf<vec, 1x16xf32>) {
  pto.tgather ins(%a, %i : !pto.tile_buf<vec, 1x64xf32>, !pto.tile_buf<vec, 1x16xi16>) outs(%d : !pto.tile_buf<vec, 1x16xf32>)
  return
}
