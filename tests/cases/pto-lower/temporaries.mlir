// FLAGS(LEVEL2): --pto-materialize-implicit-tmp
// FLAGS(LEVEL3): --pto-materialize-implicit-tmp=level=level3

!f = !pto.tile_buf<vec, 16x64xf32>
!some = !pto.tile_buf<vec, 16x64xf32, valid=?x?>
!i = !pto.tile_buf<vec, 16x64xi32>
!short = !pto.tile_buf<vec, 16x64xi16>
!turned = !pto.tile_buf<vec, 64x16xf32>
!column = !pto.tile_buf<vec, 16x1xf32, blayout=col_major>
!row = !pto.tile_buf<vec, 1x64xf32>
!count = !pto.tile_buf<vec, 1x64xi32>
!mask = !pto.tile_buf<vec, 16x32xi8, valid=16x8>
// Each op that needs a scratch tile gets one. At level3 it also gets free bytes.
// LEVEL3: [[TMP:%.+]] = pto.alloc_tile addr = %c0_i64
// LEVEL3-NEXT: pto.trowsum ins(%arg3, [[TMP]] :
func.func @before_a5(%f: !f, %slopes: !f, %out: !f, %some: !some, %i: !i, %short: !short, %turned: !turned, %column: !column, %row: !row, %count: !count, %mask: !mask, %n: i32) {
  pto.trowexpandmul ins(%f, %column : !f, !column) outs(%f : !f)
  // LEVEL2: pto.trowexpandmul
  // LEVEL2-NEXT: [[TMP:%.+]] = pto.alloc_tile : !pto.tile_buf<vec, 1x8xf32>
  // LEVEL2-NEXT: pto.trowsum ins(%arg3, [[TMP]] :
  pto.trowsum ins(%some : !some) outs(%column : !column)
  // Only the binary sum needs one, of half the rows.
  // LEVEL2-NEXT: pto.tcolsum ins(%arg0 :
  // LEVEL2-NEXT: pto.alloc_tile : !pto.tile_buf<vec, 8x64xf32>
  pto.tcolsum ins(%f : !f) outs(%row : !row)
  pto.tcolsum ins(%f : !f) outs(%row : !row) {isBinary = true}
  pto.txor ins(%short, %short : !short, !short) outs(%short : !short)
  pto.trem ins(%i, %i : !i, !i) outs(%i : !i)
  pto.tpow ins(%f, %f : !f, !f) outs(%f : !f)
  pto.tprelu ins(%f, %slopes : !f, !f) outs(%out : !f)
  pto.tsel ins(%mask, %f, %f : !mask, !f, !f) outs(%f : !f)
  pto.ttrans ins(%f : !f) outs(%turned : !turned)
  pto.tci ins(%n : i32) outs(%count : !count)
  pto.tcvt ins(%f {satmode = #pto<saturation_mode OFF>} : !f) outs(%short : !short)
  pto.tgather ins(%f, %i : !f, !i) outs(%f : !f)
  return
}
