// FLAGS: --split-input-file --pto-arch=a5 --pto-materialize-implicit-tmp=level=level3

!f = !pto.tile_buf<vec, 4x64xf32>
!found = !pto.tile_buf<vec, 4x64xui32>
!count = !pto.tile_buf<vec, 1x64xui32>
!room = !pto.tile_buf<vec, 4x512xui8>
!column = !pto.tile_buf<vec, 8x1xf32, valid=4x1, blayout=col_major>
func.func @ignored(%f: !f, %column: !column) {
  pto.trowmax ins(%f : !f) outs(%column : !column)
  pto.trowexpandmul ins(%f, %column : !f, !column) outs(%f : !f)
  return
}
// The keys go beside the kernel's own tile.
func.func @keys(%found: !found, %count: !count, %room: !room, %key: f32) {
  %start = arith.constant 0 : i64
  %f = pto.alloc_tile addr = %start : !f
  pto.tgather ins(%f, %key, %room : !f, f32, !room) outs(%found, %count : !found, !count)
  return
}

// -----

!f = !pto.tile_buf<vec, 4x64xf32>
!found = !pto.tile_buf<vec, 4x64xui32>
!room = !pto.tile_buf<vec, 4x512xui8>
func.func @no_known_room(%found: !found, %count: !found, %room: !room, %key: f32, %start: i64) {
  %f = pto.alloc_tile addr = %start : !f
  pto.tgather ins(%f, %key, %room : !f, f32, !room) outs(%found, %count : !found, !found)
  return
}
