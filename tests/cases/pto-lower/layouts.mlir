// FLAGS: --split-input-file --pto-infer-layout

!view = !pto.tensor_view<?x?xf32>
!column = !pto.tile_buf<vec, 16x1xf32, blayout=col_major>
!part = !pto.partition_tensor_view<16x1xf32>
func.func private @pass_on(%view: !view) -> !view {
  return %view : !view
}
func.func @strides(%p: !pto.ptr<f32>, %n: index, %t: !column) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  %c16 = arith.constant 16 : index
  %c128 = arith.constant 128 : index
  %c256 = arith.constant 256 : index
  %rows = pto.make_tensor_view %p, shape = [%c16, %c8], strides = [%c8, %c1] : !view
  %unknown = pto.make_tensor_view %p, shape = [%n, %c8], strides = [%c1, %n] : !view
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
  %rows = pto.make_tensor_view %p, shape = [%c8, %c8], strides = [%c8, %c1] : !view
  %columns = pto.make_tensor_view %p, shape = [%c8, %c8], strides = [%c1, %c8] : !view
  %either = arith.select %which, %rows, %columns : !view
  return
}
