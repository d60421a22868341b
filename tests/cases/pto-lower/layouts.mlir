// FLAGS: --split-input-file --pto-infer-layout --verify-diagnostics

!view = !pto.tensor_view<?x?xf32>
!column = !pto.tile_buf<vec, 16x1xf32, blayout=col_major>
!part = !pto.partition_tensor_view<16x1xf32>
// A layout follows its view through loops and calls.
// CHECK-LABEL: func.func private @pass_on
// CHECK-SAME: ([[VIEW:%arg0]]: !pto.tensor_view<?x?xf32, #pto.layout<dn>>) -> !pto.tensor_view<?x?xf32, #pto.layout<dn>>
// CHECK-NEXT: return [[VIEW]]
func.func private @pass_on(%view: !view) -> !view {
  return %view : !view
}
// The stride that is 1 decides the layout, and one that is written stays. The default is nd.
// CHECK-LABEL: func.func @strides
// CHECK-SAME: ([[P:%arg0]]: !pto.ptr<f32, gm>, [[N:%arg1]]: index, [[T:%arg2]]: !pto.tile_buf<vec, 16x1xf32, blayout=col_major>)
// CHECK-NEXT: %c0 = arith.constant 0 : index
// CHECK-NEXT: %c1 = arith.constant 1 : index
// CHECK-NEXT: %c2 = arith.constant 2 : index
// CHECK-NEXT: %c8 = arith.constant 8 : index
// CHECK-NEXT: %c16 = arith.constant 16 : index
// CHECK-NEXT: %c128 = arith.constant 128 : index
// CHECK-NEXT: %c256 = arith.constant 256 : index
// CHECK-NEXT: [[ROWS:%.+]] = pto.make_tensor_view [[P]], shape = [%c16, %c8], strides = [%c8, %c1] {layout = #pto.layout<nd>, pto.inferred_layout = true} : !pto.tensor_view<?x?xf32>
// CHECK-NEXT: [[ANY_ROWS:%.+]] = pto.make_tensor_view [[P]], shape = [[[N]], %c8], strides = [%c1, [[N]]] {layout = #pto.layout<dn>, pto.inferred_layout = true} : !pto.tensor_view<?x?xf32, #pto.layout<dn>>
// CHECK-NEXT: [[NAMED:%.+]] = pto.make_tensor_view [[P]], shape = [%c16, %c8], strides = [%c1, %c16] {layout = #pto.layout<nd>} : !pto.tensor_view<?x?xf32>
// CHECK-NEXT: [[BOXES:%.+]] = pto.make_tensor_view [[P]], shape = [%c1, %c1, %c2, %c16, %c8], strides = [%c256, %c256, %c128, %c8, %c1] {layout = #pto.layout<nz>, pto.inferred_layout = true} : !pto.tensor_view<?x?x?x?x?xf32, #pto.layout<nz>>
// CHECK-NEXT: [[EITHER:%.+]] = pto.make_tensor_view [[P]], shape = [%c16, %c1], strides = [%c1, %c1] {layout = #pto.layout<dn>, pto.inferred_layout = true} : !pto.tensor_view<?x?xf32, #pto.layout<dn>>
// CHECK-NEXT: [[PART:%.+]] = pto.partition_view [[EITHER]], offsets = [%c0, %c0], sizes = [%c16, %c1] : !pto.tensor_view<?x?xf32, #pto.layout<dn>>
// CHECK-NEXT: pto.tload ins([[PART]] : {{.*}}) outs([[T]] : {{.*}}) {layout = #pto.layout<dn>, pto.inferred_layout = true}
// CHECK-NEXT: [[COLUMNS:%.+]] = pto.make_tensor_view [[P]], shape = [%c16, %c8], strides = [%c1, %c16] {layout = #pto.layout<dn>, pto.inferred_layout = true} : !pto.tensor_view<?x?xf32, #pto.layout<dn>>
// CHECK-NEXT: [[LAST:%.+]] = scf.for %arg3 = %c0 to [[N]] step %c1 iter_args(%arg4 = [[COLUMNS]]) -> (!pto.tensor_view<?x?xf32, #pto.layout<dn>>) {
// CHECK-NEXT: [[NEXT:%.+]] = func.call @pass_on(%arg4) : (!pto.tensor_view<?x?xf32, #pto.layout<dn>>) -> !pto.tensor_view<?x?xf32, #pto.layout<dn>>
// CHECK-NEXT: scf.yield [[NEXT]] : !pto.tensor_view<?x?xf32, #pto.layout<dn>>
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @strides(%p: !pto.ptr<f32>, %n: index, %t: !column) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  %c16 = arith.constant 16 : index
  %c128 = arith.constant 128 : index
  %c256 = arith.constant 256 : index
  %rows = pto.make_tensor_view %p, shape = [%c16, %c8], strides = [%c8, %c1] : !view
  %any_rows = pto.make_tensor_view %p, shape = [%n, %c8], strides = [%c1, %n] : !view
  %named = pto.make_tensor_view %p, shape = [%c16, %c8], strides = [%c1, %c16] {layout = #pto.layout<nd>} : !view
  %boxes = pto.make_tensor_view %p, shape = [%c1, %c1, %c2, %c16, %c8], strides = [%c256, %c256, %c128, %c8, %c1] : !pto.tensor_view<?x?x?x?x?xf32>

  // The tile decides for one column.
  %either = pto.make_tensor_view %p, shape = [%c16, %c1], strides = [%c1, %c1] : !view
  %part = pto.partition_view %either, offsets = [%c0, %c0], sizes = [%c16, %c1] : !view -> !part
  pto.tload ins(%part : !part) outs(%t : !column)

  %columns = pto.make_tensor_view %p, shape = [%c16, %c8], strides = [%c1, %c16] : !view
  %last = scf.for %i = %c0 to %n step %c1 iter_args(%carried = %columns) -> !view {
    %next = func.call @pass_on(%carried) : (!view) -> !view
    scf.yield %next : !view
  }
  return
}

// -----

!view = !pto.tensor_view<?x?xf32>
func.func @joined(%p: !pto.ptr<f32>, %which: i1) {
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  // expected-note @+1 {{the other view is made here}}
  %rows = pto.make_tensor_view %p, shape = [%c8, %c8], strides = [%c8, %c1] : !view
  // expected-error @+1 {{'pto.make_tensor_view' op has #pto.layout<dn>, but a branch, loop or call joins it to a view with #pto.layout<nd>}}
  %columns = pto.make_tensor_view %p, shape = [%c8, %c8], strides = [%c1, %c8] : !view
  %either = arith.select %which, %rows, %columns : !view
  return
}

// -----

!view = !pto.tensor_view<?x?xf32>
!part = !pto.partition_tensor_view<16x8xf32>
!columns = !pto.tile_buf<vec, 16x8xf32, blayout=col_major>
// CHECK-LABEL: func.func @gaps
// CHECK: strides = [%c1, %c64] {layout = #pto.layout<dn>
// CHECK: strides = [%c64, %c1] {layout = #pto.layout<nd>
// CHECK: strides = [%arg1, %arg2] {layout = #pto.layout<dn>
func.func @gaps(%p: !pto.ptr<f32>, %down: index, %across: index, %t: !columns) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %c16 = arith.constant 16 : index
  %c64 = arith.constant 64 : index
  %padded_columns = pto.make_tensor_view %p, shape = [%c16, %c8], strides = [%c1, %c64] : !view
  %padded_rows = pto.make_tensor_view %p, shape = [%c16, %c8], strides = [%c64, %c1] : !view
  // The strides say nothing, so the tile decides.
  %computed = pto.make_tensor_view %p, shape = [%c16, %c8], strides = [%down, %across] : !view
  %part = pto.partition_view %computed, offsets = [%c0, %c0], sizes = [%c16, %c8] : !view -> !part
  pto.tload ins(%part : !part) outs(%t : !columns)
  return
}
