// FLAGS: --pto-inline-backend-helpers --split-input-file --verify-diagnostics

!t = !pto.tile_buf<vec, 8x32xf32>
// Planned alone, this function's tile would get the address of its caller's.
// CHECK-NOT: @fill
func.func private @fill(%x: f32) {
  %own = pto.alloc_tile : !t
  pto.texpands ins(%x : f32) outs(%own : !t)
  return
}
func.func private @forward(%x: f32) {
  call @fill(%x) : (f32) -> ()
  return
}
// CHECK-LABEL: @with_tiles
// CHECK-NOT: call
// CHECK: pto.texpands
func.func @with_tiles(%x: f32, %t: !t) {
  call @forward(%x) : (f32) -> ()
  pto.tneg ins(%t : !t) outs(%t : !t)
  return
}
// CHECK-LABEL: @without_tiles
// CHECK-NEXT: call @whole_kernel
func.func @without_tiles() {
  call @whole_kernel() : () -> ()
  return
}
func.func private @whole_kernel() {
  %own = pto.alloc_tile : !t
  pto.tneg ins(%own : !t) outs(%own : !t)
  return
}

// -----

!t = !pto.tile_buf<vec, 8x32xf32>
func.func @recursive(%again: i1) {
  %own = pto.alloc_tile : !t
  scf.if %again {
    // expected-error @+1 {{cannot be inlined, so its callee would overwrite the caller's tiles}}
    func.call @recursive(%again) : (i1) -> ()
  }
  pto.tneg ins(%own : !t) outs(%own : !t)
  return
}
