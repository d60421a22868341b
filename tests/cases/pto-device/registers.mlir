// FLAGS: --split-input-file --pto-arch=a3 --pto-legalize-for-device --verify-diagnostics

!image = !pto.conv_tile_buf<mat, 1x2x8x8x16xf16, buffer_size=2048 : i64, layout=#pto.conv_layout<nc1hwc0>>
!left = !pto.tile_buf<left, 32x64xf16, slayout=row_major>
!mat = !pto.tile_buf<mat, 32x64xf16, blayout=col_major, slayout=row_major>

// A move to left overwrites the size of the image.
// CHECK-LABEL: @set_again
// CHECK-NEXT: pto.set_fmatrix
// CHECK-NEXT: pto.timg2col
// CHECK-NEXT: pto.tmov
// CHECK-NEXT: pto.set_fmatrix %arg0
// CHECK-NEXT: pto.timg2col
func.func @set_again(%image: !image, %left: !left, %mat: !mat) {
  pto.set_fmatrix %image : !image
  pto.timg2col %left, %image : !left, !image
  pto.tmov ins(%mat : !mat) outs(%left : !left)
  pto.timg2col %left, %image : !left, !image
  return
}

// CHECK-LABEL: @overwritten_by_the_previous_iteration
// CHECK: scf.for
// CHECK-NEXT: pto.set_fmatrix %arg0
// CHECK-NEXT: pto.timg2col
func.func @overwritten_by_the_previous_iteration(%image: !image, %left: !left, %mat: !mat, %n: index) {
  pto.set_fmatrix %image : !image
  scf.for %i = %n to %n step %n {
    pto.timg2col %left, %image : !left, !image
    pto.tmov ins(%mat : !mat) outs(%left : !left)
  }
  return
}

// -----

!image = !pto.conv_tile_buf<mat, 1x2x8x8x16xf16, buffer_size=2048 : i64, layout=#pto.conv_layout<nc1hwc0>>
!left = !pto.tile_buf<left, 32x64xf16, slayout=row_major>
!mat = !pto.tile_buf<mat, 32x64xf16, blayout=col_major, slayout=row_major>
func.func @setting_depends_on_the_path(%image: !image, %other: !image, %left: !left, %mat: !mat, %c: i1) {
  pto.set_fmatrix %image : !image
  scf.if %c {
    pto.set_fmatrix %other : !image
  }
  // expected-note @+1 {{this overwrites it}}
  pto.tmov ins(%mat : !mat) outs(%left : !left)
  // expected-error @+1 {{needs the register of image size A, which another op overwrites on a3}}
  pto.timg2col %left, %image : !left, !image
  return
}
