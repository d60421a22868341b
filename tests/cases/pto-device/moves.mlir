// FLAGS: --split-input-file --verify-diagnostics --pto-legalize-for-device

!a = !pto.tile_buf<vec, 16x32xf32>
!b = !pto.tile_buf<vec, 16x32xf32, blayout=col_major>
// CHECK-LABEL: @rows_to_columns
// CHECK: [[ROWS:%[0-9]+]] = pto.treshape {{.*}} -> !pto.tile_buf<vec, 32x16xf32>
// CHECK: pto.ttrans {{.*}} outs([[ROWS]] :
// CHECK-NOT: pto.tmov
func.func @rows_to_columns() {
  %a = pto.alloc_tile : !a
  %b = pto.alloc_tile : !b
  pto.tmov ins(%a : !a) outs(%b : !b)
  return
}

// -----

!a = !pto.tile_buf<vec, 16x8xf32, valid=16x4, blayout=col_major>
!b = !pto.tile_buf<vec, 16x8xf32, valid=16x4, blayout=col_major>
// CHECK-LABEL: @some_columns
// CHECK: pto.tmov ins({{.*}} : !pto.tile_buf<vec, 8x16xf32, valid=4x16>) outs({{.*}} : !pto.tile_buf<vec, 8x16xf32, valid=4x16>)
func.func @some_columns() {
  %a = pto.alloc_tile : !a
  %b = pto.alloc_tile : !b
  pto.tmov ins(%a : !a) outs(%b : !b)
  return
}

// -----

!a = !pto.tile_buf<vec, 16x32xf32, blayout=col_major, slayout=row_major>
!b = !pto.tile_buf<vec, 16x32xf32>
func.func @boxes_to_rows() {
  %a = pto.alloc_tile : !a
  %b = pto.alloc_tile : !b
  // expected-error @+1 {{the device would copy it as plain rows}}
  pto.tmov ins(%a : !a) outs(%b : !b)
  return
}

// -----

!a = !pto.tile_buf<vec, 32x32xf16, valid=8x32>
!b = !pto.tile_buf<vec, 32x32xf16, valid=8x32, blayout=col_major, slayout=row_major>
// CHECK-LABEL: @few_rows_into_boxes
// CHECK: pto.tmov ins({{.*}} : !pto.tile_buf<vec, 32x32xf16>)
module attributes {pto.target_arch = "a5"} {
func.func @few_rows_into_boxes() {
  %a = pto.alloc_tile : !a
  %b = pto.alloc_tile : !b
  pto.tmov ins(%a : !a) outs(%b : !b)
  return
}
}

// -----

!a = !pto.tile_buf<vec, 32x32xf16>
!b = !pto.tile_buf<mat, 32x32xf16, blayout=col_major, slayout=row_major>
// CHECK-LABEL: @rows_into_mat
// CHECK: pto.tmov {{.*}} outs([[BOXES:%[0-9]+]] : !pto.tile_buf<vec, 32x32xf16, blayout=col_major, slayout=row_major>)
// CHECK: pto.tmov ins([[BOXES]] :
module attributes {pto.target_arch = "a5"} {
func.func @rows_into_mat() {
  %a = pto.alloc_tile : !a
  %b = pto.alloc_tile : !b
  pto.tmov ins(%a : !a) outs(%b : !b)
  return
}
}

// -----

!a = !pto.tile_buf<vec, 16x32xf16>
!b = !pto.tile_buf<mat, 32x32xf16, blayout=col_major, slayout=row_major>
// CHECK-LABEL: @rows_into_a_window_of_mat
// CHECK: pto.tmov {{.*}} outs([[BOXES:%[0-9]+]] :
// CHECK: pto.tinsert ins([[BOXES]],
module attributes {pto.target_arch = "a5"} {
func.func @rows_into_a_window_of_mat() {
  %c0 = arith.constant 0 : index
  %c16 = arith.constant 16 : index
  %a = pto.alloc_tile : !a
  %b = pto.alloc_tile : !b
  pto.tinsert ins(%a, %c16, %c0 : !a, index, index) outs(%b : !b)
  return
}
}

// -----

!a = !pto.tile_buf<mat, 16x16xf16>
!b = !pto.tile_buf<left, 16x16xf16, slayout=row_major>
func.func @factor_without_boxes() {
  %a = pto.alloc_tile : !a
  %b = pto.alloc_tile : !b
  // expected-error @+1 {{would read as transposed boxes}}
  pto.tmov ins(%a : !a) outs(%b : !b)
  return
}

// -----

!a = !pto.tile_buf<acc, 16x16xf32, blayout=col_major, slayout=row_major, fractal=1024>
!b = !pto.tile_buf<vec, 16x16xf32>
func.func @acc_to_vec() {
  %a = pto.alloc_tile : !a
  %b = pto.alloc_tile : !b
  // expected-error @+1 {{'dst' is in vec, but must be in mat}}
  pto.tmov ins(%a : !a) outs(%b : !b)
  return
}

// -----

!a = !pto.tile_buf<vec, 32x4xf32, blayout=col_major>
!b = !pto.tile_buf<vec, 16x2xf32, blayout=col_major>
// CHECK-LABEL: @window_of_columns
// CHECK: pto.textract ins({{%[0-9]+}}, %c1, %c8 : !pto.tile_buf<vec, 4x32xf32>
func.func @window_of_columns() {
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %a = pto.alloc_tile : !a
  %b = pto.alloc_tile : !b
  pto.textract ins(%a, %c8, %c1 : !a, index, index) outs(%b : !b)
  return
}

// -----

!a = !pto.tile_buf<vec, 8x64xf32>
!b = !pto.tile_buf<vec, 8x16xf32>
func.func @window_inside_a_block() {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %a = pto.alloc_tile : !a
  %b = pto.alloc_tile : !b
  // expected-error @+1 {{'indexCol' is 3, but must be a multiple of 8}}
  pto.textract ins(%a, %c0, %c3 : !a, index, index) outs(%b : !b)
  return
}

// -----

!a = !pto.tile_buf<mat, 64x32xf16, blayout=col_major, slayout=row_major>
!b = !pto.tile_buf<left, 16x32xf16, blayout=col_major, slayout=row_major>
module attributes {pto.target_arch = "a5"} {
func.func @window_inside_a_box() {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %a = pto.alloc_tile : !a
  %b = pto.alloc_tile : !b
  // expected-error @+1 {{'indexRow' is 8, but must be a multiple of 16}}
  pto.textract ins(%a, %c8, %c0 : !a, index, index) outs(%b : !b)
  return
}
}

// -----

!a = !pto.tile_buf<acc, 16x16xf32, blayout=col_major, slayout=row_major, fractal=1024>
!b = !pto.tile_buf<vec, 16x16xf32>
// CHECK-LABEL: @relu_to_vec
// CHECK: pto.textract {{.*}}single_mode_vec0
module attributes {pto.target_arch = "a5"} {
func.func @relu_to_vec() {
  %c0 = arith.constant 0 : index
  %a = pto.alloc_tile : !a
  %b = pto.alloc_tile : !b
  pto.textract ins(%a, %c0, %c0 : !a, index, index) outs(%b : !b) {reluPreMode = #pto<relu_pre_mode normal_relu>}
  return
}
}

// -----

!a = !pto.tile_buf<acc, 16x16xf32, blayout=col_major, slayout=row_major, fractal=1024>
!b = !pto.tile_buf<vec, 16x16xf32>
module attributes {pto.target_arch = "a5"} {
func.func @scale_of_floats(%scale: i64) {
  %a = pto.alloc_tile : !a
  %b = pto.alloc_tile : !b
  // expected-error @+1 {{would ignore the scale}}
  pto.tmov ins(%a : !a, %scale : i64) outs(%b : !b)
  return
}
}

// -----

!a = !pto.tile_buf<acc, 32x32xf32, valid=16x32, blayout=col_major, slayout=row_major, fractal=1024>
!b = !pto.tile_buf<mat, 32x32xf16, blayout=col_major, slayout=row_major>
func.func @all_rows_of_acc() {
  %c0 = arith.constant 0 : index
  %c16 = arith.constant 16 : index
  %a = pto.alloc_tile : !a
  %b = pto.alloc_tile : !b
  // expected-error @+1 {{would write 32 rows from row 16, valid or not}}
  pto.tinsert ins(%a, %c16, %c0 : !a, index, index) outs(%b : !b)
  return
}

// -----

!a = !pto.tile_buf<vec, 8x64xf32, valid=8x20, pad=1>
!b = !pto.tile_buf<vec, 8x64xf32, pad=1>
// CHECK-LABEL: @equal_pads
// CHECK: pto.tfillpad ins({{%[0-9]+}} : !pto.tile_buf<vec, 8x64xf32, valid=8x20>)
func.func @equal_pads() {
  %a = pto.alloc_tile : !a
  %b = pto.alloc_tile : !b
  pto.tfillpad ins(%a : !a) outs(%b : !b)
  return
}

// -----

!a = !pto.tile_buf<mat, 32x32xf16, valid=16x16, blayout=col_major, slayout=row_major, pad=2>
func.func @maximum_in_mat() {
  %a = pto.alloc_tile : !a
  // expected-error @+1 {{only with zero}}
  pto.tfillpad ins(%a : !a) outs(%a : !a)
  return
}

// -----

!a = !pto.tile_buf<mat, 32x32xf16, blayout=col_major, slayout=row_major>
!all = !pto.tile_buf<left, 32x64xf16, slayout=row_major>
!b = !pto.tile_buf<left, 32x32xf16, slayout=row_major>
func.func @window_of_a_factor(%a: !a, %all: !all) {
  %c0 = arith.constant 0 : index
  %b = pto.subview %all[%c0, %c0] sizes [32, 32] : !all -> !b
  // expected-error @+1 {{has a window with gaps as 'dst'}}
  pto.textract ins(%a, %c0, %c0 : !a, index, index) outs(%b : !b)
  return
}
