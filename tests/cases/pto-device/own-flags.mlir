// FLAGS(ORDER): --pto-arch=a3 --pto-legalize-for-device=barriers=true
// FLAGS(IDS): --pto-arch=a3 --pto-avoid-library-flags

!f = !pto.tile_buf<vec, 8x64xf32>
!mask = !pto.tile_buf<vec, 8x32xi8, valid=8x8>

// The kernel's flags were written for one op of the vector pipe, so they hold for both.
// ORDER-LABEL: @copy_is_ordered
// ORDER: pto.barrier <PIPE_V>
// ORDER-NEXT: pto.tmov
// ORDER-NEXT: pto.barrier <PIPE_V>
// ORDER-NEXT: pto.tfmod
// ORDER-NEXT: return
func.func @copy_is_ordered(%a: !f, %b: !f) {
  pto.tfmod ins(%a, %b : !f, !f) outs(%a : !f)
  return
}

// IDS-LABEL: @held_across
// IDS-NEXT: pto.set_flag[<PIPE_S>, <PIPE_V>, <EVENT_ID1>]
// IDS-NEXT: pto.tsels
// IDS-NEXT: pto.wait_flag[<PIPE_S>, <PIPE_V>, <EVENT_ID1>]
func.func @held_across(%mask: !mask, %a: !f, %tmp: !f, %x: f32) {
  pto.set_flag[<PIPE_S>, <PIPE_V>, <EVENT_ID0>]
  pto.tsels ins(%mask, %a, %tmp, %x : !mask, !f, !f, f32) outs(%a : !f)
  pto.wait_flag[<PIPE_S>, <PIPE_V>, <EVENT_ID0>]
  return
}

// IDS-LABEL: @awaited_before
// IDS-NEXT: pto.set_flag[<PIPE_S>, <PIPE_V>, <EVENT_ID0>]
// IDS-NEXT: pto.wait_flag[<PIPE_S>, <PIPE_V>, <EVENT_ID0>]
func.func @awaited_before(%mask: !mask, %a: !f, %tmp: !f, %x: f32) {
  pto.set_flag[<PIPE_S>, <PIPE_V>, <EVENT_ID0>]
  pto.wait_flag[<PIPE_S>, <PIPE_V>, <EVENT_ID0>]
  pto.tsels ins(%mask, %a, %tmp, %x : !mask, !f, !f, f32) outs(%a : !f)
  return
}
