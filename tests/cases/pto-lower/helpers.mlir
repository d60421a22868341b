// FLAGS: --pto-inline-backend-helpers

!vec = !pto.tile_buf<vec, 16x16xf16>
// Only functions that are marked as helpers are inlined and removed.
// CHECK-NOT: @helper
func.func private @helper(%t: !vec) attributes {pto.tileop.helper} {
  pto.tneg ins(%t : !vec) outs(%t : !vec)
  return
}
// CHECK-LABEL: func.func private @ordinary
// CHECK-SAME: ([[T:%arg0]]: !pto.tile_buf<vec, 16x16xf16>)
// CHECK-NEXT: pto.tneg ins([[T]] : {{.*}}) outs([[T]] : {{.*}})
// CHECK-NEXT: return
func.func private @ordinary(%t: !vec) {
  call @helper(%t) : (!vec) -> ()
  return
}
// CHECK-LABEL: func.func private @unused
// CHECK-NEXT: return
func.func private @unused() {
  return
}
// CHECK-LABEL: func.func @kernel
// CHECK-SAME: ([[T:%arg0]]: !pto.tile_buf<vec, 16x16xf16>)
// CHECK-NEXT: pto.tneg ins([[T]] : {{.*}}) outs([[T]] : {{.*}})
// CHECK-NEXT: call @ordinary([[T]]) : (!pto.tile_buf<vec, 16x16xf16>) -> ()
// CHECK-NEXT: return
func.func @kernel(%t: !vec) {
  call @helper(%t) : (!vec) -> ()
  call @ordinary(%t) : (!vec) -> ()
  return
}
