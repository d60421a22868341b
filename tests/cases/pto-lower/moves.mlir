// FLAGS(ROWS): --pto-arch=a5 --pto-a5-normalize-tmov
// FLAGS(IDENTITY): --pto-arch=a5 --pto-remove-identity-tmov

!fixed = !pto.tile_buf<vec, 16x4xf32, valid=16x3, blayout=col_major>
!dynamic = !pto.tile_buf<vec, 16x4xf32, valid=?x?, blayout=col_major>
!row = !pto.tile_buf<vec, 1x8xf32>
// A move of column-major tiles is done on their transposes, with the valid extents swapped.
// ROWS: [[A:%.+]] = pto.treshape %arg0 : {{.*}} -> !pto.tile_buf<vec, 4x16xf32, valid=3x16>
// ROWS: [[B:%.+]] = pto.treshape %arg1
// ROWS: pto.tmov ins([[A]] : {{.*}}) outs([[B]] :
// ROWS: [[ROW:%.+]], [[COL:%.+]] = pto.get_validshape
// ROWS-NEXT: pto.set_validshape {{%.+}}, [[COL]], [[ROW]]
func.func @columns(%a: !fixed, %b: !fixed, %rows: index, %cols: index) {
  pto.tmov ins(%a : !fixed) outs(%b : !fixed)
  %c = pto.alloc_tile valid_row = %rows valid_col = %cols : !dynamic
  %d = pto.alloc_tile valid_row = %rows valid_col = %cols : !dynamic
  pto.tmov ins(%c : !dynamic) outs(%d : !dynamic)
  return
}
// A move onto the same bytes goes, unless its destination is another tile that is read later.
// IDENTITY-LABEL: @in_place
// IDENTITY-NOT: to_itself
// IDENTITY: read_later
// IDENTITY-NOT: unread
func.func @in_place() {
  %here = arith.constant 64 : i64
  %a = pto.alloc_tile addr = %here : !row
  %b = pto.alloc_tile addr = %here : !row
  %c = pto.alloc_tile addr = %here : !row
  pto.tmov ins(%a : !row) outs(%a : !row) {to_itself}
  pto.tmov ins(%a : !row) outs(%b : !row) {read_later}
  pto.tneg ins(%b : !row) outs(%a : !row)
  pto.tmov ins(%a : !row) outs(%c : !row) {unread}
  return
}
