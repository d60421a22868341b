// FLAGS: --split-input-file --pto-arch=a5 --pto-materialize-implicit-tmp=level=level3 --verify-diagnostics

!f = !pto.tile_buf<vec, 4x64xf32>
!found = !pto.tile_buf<vec, 4x64xui32>
!count = !pto.tile_buf<vec, 1x64xui32>
!room = !pto.tile_buf<vec, 4x512xui8>
!column = !pto.tile_buf<vec, 8x1xf32, valid=4x1, blayout=col_major>
// a5 never touches this scratch tile, so any address will do.
// CHECK-LABEL: func.func @ignored
// CHECK-SAME: ([[F:%arg0]]: !pto.tile_buf<vec, 4x64xf32>, [[COLUMN:%arg1]]: !pto.tile_buf<vec, 8x1xf32, valid=4x1, blayout=col_major>)
// CHECK-NEXT: %c0_i64 = arith.constant 0 : i64
// CHECK-NEXT: %0 = pto.alloc_tile addr = %c0_i64 : !pto.tile_buf<vec, 1x8xf32>
// CHECK-NEXT: pto.trowmax ins([[F]], %0 : {{.*}}) outs([[COLUMN]] : {{.*}})
// CHECK-NEXT: pto.trowexpandmul ins([[F]], [[COLUMN]] : {{.*}}) outs([[F]] : {{.*}})
// CHECK-NEXT: return
func.func @ignored(%f: !f, %column: !column) {
  pto.trowmax ins(%f : !f) outs(%column : !column)
  pto.trowexpandmul ins(%f, %column : !f, !column) outs(%f : !f)
  return
}
// The keys go beside the kernel's own tile.
// CHECK-LABEL: func.func @keys
// CHECK-SAME: ([[FOUND:%arg0]]: !pto.tile_buf<vec, 4x64xui32>, [[COUNT:%arg1]]: !pto.tile_buf<vec, 1x64xui32>, [[ROOM:%arg2]]: !pto.tile_buf<vec, 4x512xui8>, [[KEY:%arg3]]: ui32)
// CHECK-NEXT: %c1024_i64 = arith.constant 1024 : i64
// CHECK-NEXT: %c0_i64 = arith.constant 0 : i64
// CHECK-NEXT: %0 = pto.alloc_tile addr = %c0_i64 : !pto.tile_buf<vec, 4x64xui32>
// CHECK-NEXT: %1 = pto.alloc_tile addr = %c1024_i64 : !pto.tile_buf<vec, 1x8xui32>
// CHECK-NEXT: %c0 = arith.constant 0 : index
// CHECK-NEXT: %c4 = arith.constant 4 : index
// CHECK-NEXT: %c1 = arith.constant 1 : index
// CHECK-NEXT: scf.for %arg4 = %c0 to %c4 step %c1 {
// CHECK-NEXT: pto.tsetval ins(%arg4, [[KEY]] : {{.*}}) outs(%1 : {{.*}})
// CHECK-NEXT: }
// CHECK-NEXT: pto.tgather ins(%0, %1, [[ROOM]] : {{.*}}) outs([[FOUND]], [[COUNT]] : {{.*}})
// CHECK-NEXT: return
func.func @keys(%found: !found, %count: !count, %room: !room, %key: ui32) {
  %start = arith.constant 0 : i64
  %f = pto.alloc_tile addr = %start : !found
  pto.tgather ins(%f, %key, %room : !found, ui32, !room) outs(%found, %count : !found, !count)
  return
}

// -----

!f = !pto.tile_buf<vec, 4x64xui32>
!found = !pto.tile_buf<vec, 4x64xui32>
!room = !pto.tile_buf<vec, 4x512xui8>
func.func @no_known_room(%found: !found, %count: !found, %room: !room, %key: ui32, %start: i64) {
  // expected-note @+1 {{this may reach any of them}}
  %f = pto.alloc_tile addr = %start : !f
  // expected-error @+1 {{'pto.tgather' op needs one more tile in vec, but no bytes there are sure to be free}}
  pto.tgather ins(%f, %key, %room : !f, ui32, !room) outs(%found, %count : !found, !found)
  return
}
