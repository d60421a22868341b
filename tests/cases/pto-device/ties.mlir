// FLAGS: --split-input-file --pto-arch=a3 --pto-plan-memory --verify-diagnostics

!left = !pto.tile_buf<left, 16x16xf16, slayout=row_major>
!right = !pto.tile_buf<right, 16x16xf16, slayout=col_major>
!acc = !pto.tile_buf<acc, 16x16xf32, blayout=col_major, slayout=row_major, fractal=1024>
!part = !pto.partition_tensor_view<16x16xf32>

// CHECK-LABEL: @chain
// CHECK-NEXT: [[FIRST:%.+]] = arith.constant 0 : i64
// CHECK-NEXT: [[SECOND:%.+]] = arith.constant 1024 : i64
// CHECK-NEXT: pto.alloc_tile addr = [[FIRST]]
// CHECK-NEXT: pto.alloc_tile addr = [[SECOND]]
// CHECK-NEXT: pto.alloc_tile addr = [[FIRST]]
// CHECK-NEXT: pto.alloc_tile addr = [[FIRST]]
func.func @chain(%l: !left, %r: !right, %to: !part, %n: index) {
  %a = pto.alloc_tile : !acc
  %other = pto.alloc_tile : !acc
  %b = pto.alloc_tile : !acc
  %c = pto.alloc_tile : !acc
  pto.tmatmul ins(%l, %r : !left, !right) outs(%a : !acc)
  pto.tmatmul ins(%l, %r : !left, !right) outs(%other : !acc)
  pto.tmatmul.acc ins(%a, %l, %r : !acc, !left, !right) outs(%b : !acc)
  pto.tmatmul.acc ins(%b, %l, %r : !acc, !left, !right) outs(%c : !acc)
  pto.tstore ins(%c : !acc) outs(%to : !part)
  return
}

// CHECK-LABEL: @each_iteration_starts_anew
// CHECK: pto.alloc_tile addr = [[ADDRESS:%[a-z0-9_]+]]
// CHECK-NEXT: pto.alloc_tile addr = [[ADDRESS]]
func.func @each_iteration_starts_anew(%l: !left, %r: !right, %to: !part, %n: index) {
  %a = pto.alloc_tile : !acc
  %b = pto.alloc_tile : !acc
  scf.for %i = %n to %n step %n {
    pto.tmatmul ins(%l, %r : !left, !right) outs(%a : !acc)
    pto.tmatmul.acc ins(%a, %l, %r : !acc, !left, !right) outs(%b : !acc)
    pto.tstore ins(%b : !acc) outs(%to : !part)
  }
  return
}

// -----

!left = !pto.tile_buf<left, 16x16xf16, slayout=row_major>
!right = !pto.tile_buf<right, 16x16xf16, slayout=col_major>
!acc = !pto.tile_buf<acc, 16x16xf32, blayout=col_major, slayout=row_major, fractal=1024>
!part = !pto.partition_tensor_view<16x16xf32>
func.func @source_is_read_later(%l: !left, %r: !right, %to: !part) {
  %a = pto.alloc_tile : !acc
  %b = pto.alloc_tile : !acc
  pto.tmatmul ins(%l, %r : !left, !right) outs(%a : !acc)
  // expected-error @+1 {{so the two must be the same, but that would overwrite data that is still needed}}
  pto.tmatmul.acc ins(%a, %l, %r : !acc, !left, !right) outs(%b : !acc)
  // expected-note @+1 {{this reads it}}
  pto.tstore ins(%a : !acc) outs(%to : !part)
  return
}

// -----

!left = !pto.tile_buf<left, 16x16xf16, slayout=row_major>
!right = !pto.tile_buf<right, 16x16xf16, slayout=col_major>
!acc = !pto.tile_buf<acc, 16x16xf32, blayout=col_major, slayout=row_major, fractal=1024>
!part = !pto.partition_tensor_view<16x16xf32>
// The middle tile has no conflict with either end of the chain, but the ends have one.
func.func @first_of_a_chain_is_filled_again(%l: !left, %r: !right, %to: !part) {
  %a = pto.alloc_tile : !acc
  %b = pto.alloc_tile : !acc
  %c = pto.alloc_tile : !acc
  pto.tmatmul ins(%l, %r : !left, !right) outs(%a : !acc)
  pto.tmatmul.acc ins(%a, %l, %r : !acc, !left, !right) outs(%b : !acc)
  // expected-error @+1 {{that would overwrite data that is still needed}}
  pto.tmatmul.acc ins(%b, %l, %r : !acc, !left, !right) outs(%c : !acc)
  pto.tmatmul ins(%l, %r : !left, !right) outs(%a : !acc)
  // expected-note @+1 {{this reads it}}
  pto.tstore ins(%c : !acc) outs(%to : !part)
  return
}
