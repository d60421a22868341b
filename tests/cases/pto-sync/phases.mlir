// FLAGS: --pto-arch=a3 --pto-plan-memory --pto-insert-sync --pto-check-sync
!t = !pto.tile_buf<vec, 8x32xf32>
!p = !pto.partition_tensor_view<8x32xf32>
!places = !pto.tile_buf<vec, 8x32xi32>
!rows = !pto.tile_buf<vec, 1x8xi32>
!rows_part = !pto.partition_tensor_view<1x8xi32>

// The vector pipe clears the destination, and the scalar pipe fills it.
func.func @scatter(%source: !t, %places: !places, %to: !p) {
  %a = pto.alloc_tile : !t
  pto.tstore ins(%a : !t) outs(%to : !p)
  pto.tscatter ins(%source, %places : !t, !places) outs(%a : !t)
  pto.tabs ins(%a : !t) outs(%a : !t)
  return
}

// The scalar pipe reads the indices. The op uses EVENT_ID0 from PIPE_MTE2 to PIPE_V itself.
func.func @gather_rows(%from: !rows_part, %table: !p) {
  %rows = pto.alloc_tile : !rows
  %a = pto.alloc_tile : !t
  pto.tload ins(%from : !rows_part) outs(%rows : !rows)
  pto.mgather ins(%table, %rows : !p, !rows) outs(%a : !t) {coalesce = #pto<coalesce row>}
  pto.tabs ins(%a : !t) outs(%a : !t)
  return
}

// The scalar pipe does it all.
func.func @gather_elements(%places: !places, %table: !p) {
  %a = pto.alloc_tile : !t
  pto.mgather ins(%table, %places : !p, !places) outs(%a : !t) {coalesce = #pto<coalesce elem>}
  pto.tabs ins(%a : !t) outs(%a : !t)
  return
}

// The op uses EVENT_ID0 from PIPE_MTE3 to PIPE_V itself.
func.func @scatter_rows(%rows: !rows, %table: !p) {
  %a = pto.alloc_tile : !t
  pto.mscatter ins(%a, %rows : !t, !rows) outs(%table : !p) {coalesce = #pto<coalesce row>}
  pto.tabs ins(%a : !t) outs(%a : !t)
  return
}

// The scalar pipe works in the scratch tile first, and writes the counts last.
!line = !pto.tile_buf<vec, 1x32xi32>
!line_part = !pto.partition_tensor_view<1x32xi32>
!scratch = !pto.tile_buf<vec, 1x512xi8>
func.func @gather_by_comparison(%source: !line, %bound: i32, %to: !line_part) {
  %scratch = pto.alloc_tile : !scratch
  %found = pto.alloc_tile : !line
  %counts = pto.alloc_tile : !line
  pto.tgather ins(%source, %bound, %scratch : !line, i32, !scratch) outs(%found, %counts : !line, !line) {cmpMode = #pto<cmp eq>, offset = 0 : i32}
  pto.tstore ins(%counts : !line) outs(%to : !line_part)
  return
}

// The scalar pipe must not write the scratch tile while the op before still reads it.
!mask = !pto.tile_buf<vec, 8x32xi8, valid=8x4>
func.func @select_scalar(%mask: !mask, %a: !t, %b: !t, %scalar: f32) {
  %scratch = pto.alloc_tile : !t
  pto.tsels ins(%mask, %a, %scratch, %scalar : !mask, !t, !t, f32) outs(%a : !t)
  pto.tsels ins(%mask, %b, %scratch, %scalar : !mask, !t, !t, f32) outs(%b : !t)
  return
}
