// FLAGS: --split-input-file --verify-diagnostics --pto-legalize-for-device --pto-plan-memory

!a = !pto.tile_buf<left, 32x32xf16, valid=16x32, slayout=row_major>
!b = !pto.tile_buf<right, 32x32xf16, slayout=col_major>
!c = !pto.tile_buf<acc, 32x32xf32, valid=16x32, blayout=col_major, slayout=row_major, fractal=1024>
// The result would be packed for 16 rows, so all 32 are computed.
// CHECK-LABEL: @few_rows
// CHECK: pto.tmatmul ins({{.*}} : !pto.tile_buf<left, 32x32xf16, slayout
// CHECK: [[SUM:%[0-9]+]] = pto.treshape {{.*}} -> !pto.tile_buf<acc, 32x32xf32, blayout
// CHECK-NEXT: pto.tmatmul.acc ins([[SUM]], {{.*}} outs([[SUM]] :
func.func @few_rows() {
  %a = pto.alloc_tile : !a
  %b = pto.alloc_tile : !b
  %c = pto.alloc_tile : !c
  pto.tmatmul ins(%a, %b : !a, !b) outs(%c : !c)
  pto.tmatmul.acc ins(%c, %a, %b : !c, !a, !b) outs(%c : !c)
  return
}

// -----

!a = !pto.tile_buf<left, 32x32xf16, valid=?x32, slayout=row_major>
!b = !pto.tile_buf<right, 32x32xf16, slayout=col_major>
!c = !pto.tile_buf<acc, 32x32xf32, valid=?x32, blayout=col_major, slayout=row_major, fractal=1024>
// CHECK-LABEL: @dynamic_rows
// CHECK: pto.set_validshape [[LHS:%[0-9]+]], %c32
// CHECK: pto.tmatmul ins([[LHS]],
func.func @dynamic_rows(%rows: index) {
  %b = pto.alloc_tile : !b
  %a = pto.alloc_tile valid_row = %rows : !a
  %c = pto.alloc_tile valid_row = %rows : !c
  pto.tmatmul ins(%a, %b : !a, !b) outs(%c : !c)
  return
}

// -----

!a = !pto.tile_buf<left, 16x32xf16, slayout=row_major>
!b = !pto.tile_buf<right, 32x64xf16, valid=32x20, slayout=col_major>
!c = !pto.tile_buf<acc, 16x64xf32, valid=16x20, blayout=col_major, slayout=row_major, fractal=1024>
// CHECK-LABEL: @few_columns
// CHECK: pto.tmatmul ins({{.*}}<right, 32x64xf16, slayout
func.func @few_columns() {
  %a = pto.alloc_tile : !a
  %b = pto.alloc_tile : !b
  %c = pto.alloc_tile : !c
  pto.tmatmul ins(%a, %b : !a, !b) outs(%c : !c)
  return
}

// -----

!a = !pto.tile_buf<left, 32x32xf16, valid=16x32, slayout=row_major>
!b = !pto.tile_buf<right, 32x32xf16, slayout=col_major>
!c = !pto.tile_buf<acc, 32x32xf32, valid=16x32, blayout=col_major, slayout=row_major, fractal=1024, compact=1>
// CHECK-LABEL: @compact
// CHECK-NOT: pto.treshape
// CHECK: pto.tmatmul
func.func @compact() {
  %a = pto.alloc_tile : !a
  %b = pto.alloc_tile : !b
  %c = pto.alloc_tile : !c
  pto.tmatmul ins(%a, %b : !a, !b) outs(%c : !c)
  return
}

// -----

!a = !pto.tile_buf<left, 32x64xf16, valid=32x32, slayout=row_major>
!b = !pto.tile_buf<right, 64x32xf16, valid=32x32, slayout=col_major>
!c = !pto.tile_buf<acc, 32x32xf32, blayout=col_major, slayout=row_major, fractal=1024>
func.func @short_sums() {
  %a = pto.alloc_tile : !a
  %b = pto.alloc_tile : !b
  %c = pto.alloc_tile : !c
  // expected-error @+1 {{uses 32 of the 64 columns of 'lhs'}}
  pto.tmatmul ins(%a, %b : !a, !b) outs(%c : !c)
  return
}

// -----

!a = !pto.tile_buf<left, 16x32xf16, slayout=row_major>
!b = !pto.tile_buf<right, 32x32xf16, slayout=col_major>
!all = !pto.tile_buf<acc, 32x32xf32, blayout=col_major, slayout=row_major, fractal=1024>
!c = !pto.tile_buf<acc, 16x32xf32, blayout=col_major, slayout=row_major, fractal=1024>
func.func @rows_of_acc() {
  %c0 = arith.constant 0 : index
  %c16 = arith.constant 16 : index
  %a = pto.alloc_tile : !a
  %b = pto.alloc_tile : !b
  %all = pto.alloc_tile : !all
  %c = pto.subview %all[%c16, %c0] sizes [16, 32] : !all -> !c
  // expected-error @+1 {{uses 16 of the 32 rows of 'dst' and its parent}}
  pto.tmatmul ins(%a, %b : !a, !b) outs(%c : !c)
  return
}

// -----

!a = !pto.tile_buf<left, 32x32xf16, slayout=row_major>
!b = !pto.tile_buf<right, 32x32xf16, slayout=col_major>
!all = !pto.tile_buf<acc, 32x64xf32, blayout=col_major, slayout=row_major, fractal=1024>
!c = !pto.tile_buf<acc, 32x32xf32, blayout=col_major, slayout=row_major, fractal=1024>
// CHECK-LABEL: @columns_of_acc
// CHECK: pto.tmatmul
func.func @columns_of_acc() {
  %c0 = arith.constant 0 : index
  %c32 = arith.constant 32 : index
  %a = pto.alloc_tile : !a
  %b = pto.alloc_tile : !b
  %all = pto.alloc_tile : !all
  %c = pto.subview %all[%c0, %c32] sizes [32, 32] : !all -> !c
  pto.tmatmul ins(%a, %b : !a, !b) outs(%c : !c)
  return
}

// -----

!a = !pto.tile_buf<left, 16x64xf8E4M3FN, blayout=col_major, slayout=row_major>
!b = !pto.tile_buf<right, 64x16xf8E4M3FN, slayout=col_major>
!c = !pto.tile_buf<acc, 16x16xf32, blayout=col_major, slayout=row_major, fractal=1024>
!m = !pto.tile_buf<mat, 16x2x!pto.f8E8M0, slayout=row_major, fractal=32>
!sa = !pto.tile_buf<scaling, 16x2x!pto.f8E8M0, slayout=row_major, fractal=32>
!sb = !pto.tile_buf<scaling, 2x16x!pto.f8E8M0, blayout=col_major, slayout=col_major, fractal=32>
// CHECK-LABEL: @unbound_scales
// CHECK: pto.tget_scale_addr ins({{.*}}<left
// CHECK-NEXT: pto.tmov
// CHECK-NEXT: pto.tget_scale_addr ins({{.*}}<right
// CHECK-NEXT: pto.tmatmul.mx
module attributes {pto.target_arch = "a5"} {
func.func @unbound_scales() {
  %a = pto.alloc_tile : !a
  %b = pto.alloc_tile : !b
  %c = pto.alloc_tile : !c
  %m = pto.alloc_tile : !m
  %sa = pto.alloc_tile : !sa
  %sb = pto.alloc_tile : !sb
  pto.tmov ins(%m : !m) outs(%sa : !sa)
  pto.tmatmul.mx ins(%a, %sa, %b, %sb : !a, !sa, !b, !sb) outs(%c : !c)
  return
}
}

// -----

!image = !pto.conv_tile_buf<mat, 1x2x8x8x16xf16>
!m = !pto.tile_buf<mat, 16x16xf16, blayout=col_major, slayout=row_major>
!a = !pto.tile_buf<left, 16x16xf16, slayout=row_major>
// CHECK-LABEL: @image_size
// CHECK: pto.tmov
// CHECK-NEXT: pto.set_fmatrix
// CHECK-NEXT: pto.timg2col
func.func @image_size(%image: !image) {
  %m = pto.alloc_tile : !m
  %a = pto.alloc_tile : !a
  pto.set_fmatrix %image : !image
  pto.tmov ins(%m : !m) outs(%a : !a)
  pto.timg2col %a, %image : !a, !image
  return
}
