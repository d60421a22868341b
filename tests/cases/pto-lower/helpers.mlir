// FLAGS: --pto-inline-backend-helpers

!vec = !pto.tile_buf<vec, 16x16xf16>
func.func private @helper(%t: !vec) attributes {pto.tileop.helper} {
  pto.tneg ins(%t : !vec) outs(%t : !vec)
  return
}
func.func private @ordinary(%t: !vec) {
  call @helper(%t) : (!vec) -> ()
  return
}
func.func private @unused() {
  return
}
func.func @kernel(%t: !vec) {
  call @helper(%t) : (!vec) -> ()
  call @ordinary(%t) : (!vec) -> ()
  return
}
