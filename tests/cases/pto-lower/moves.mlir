// FLAGS: --pto-arch=a5 --pto-a5-normalize-tmov
// FLAGS: --pto-arch=a5 --pto-remove-identity-tmov

!fixed = !pto.tile_buf<vec, 16x4xf32, valid=16x3, blayout=col_major>
!dynamic = !pto.tile_buf<vec, 16x4xf32, valid=?x?, blayout=col_major>
!row = !pto.tile_buf<vec, 1x8xf32>
func.func @columns(%a: !fixed, %b: !fixed, %rows: index, %cols: index) {
  pto.tmov ins(%a : !fixed) outs(%b : !fixed)
  %c = pto.alloc_tile valid_row = %rows valid_col = %cols : !dynamic
  %d = pto.alloc_tile valid_row = %rows valid_col = %cols : !dynamic
  pto.tmov ins(%c : !dynamic) outs(%d : !dynamic)
  return
}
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
