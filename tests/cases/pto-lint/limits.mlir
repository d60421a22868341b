// FLAGS(A3): --pto-lint
// FLAGS(A5): --pto-lint --pto-arch=a5

!halves = !pto.tile_buf<vec, 8x32xf16>
!shorts = !pto.tile_buf<vec, 8x32xi16>

func.func @scalars(%h: !halves, %s: !shorts) {
  // CHECK: --- standard error
  // CHECK-NOT: warning
  %tenth = arith.constant 0.1 : f32
  %huge = arith.constant 1.0e5 : f32
  %tiny = arith.constant 1.0e-9 : f32
  %minus_infinity = arith.constant 0xFF800000 : f32
  %mask = arith.constant 65535 : i32
  %wide = arith.constant 65536 : i32
  pto.tadds ins(%h, %tenth : !halves, f32) outs(%h : !halves)
  pto.tmaxs ins(%h, %minus_infinity : !halves, f32) outs(%h : !halves)
  pto.tadds ins(%s, %mask : !shorts, i32) outs(%s : !shorts)
  // The rest do not fit.
  // CHECK: warning: {{.*}} 1.000000e+05 : f32, which is out of the range of f16
  pto.tadds ins(%h, %huge : !halves, f32) outs(%h : !halves)
  // CHECK: rounds to zero in f16
  pto.tadds ins(%h, %tiny : !halves, f32) outs(%h : !halves)
  // CHECK: 65536 : i32, which is out of the range of i16
  pto.tadds ins(%s, %wide : !shorts, i32) outs(%s : !shorts)
  // CHECK: loses its fraction in i16
  pto.tadds ins(%s, %tenth : !shorts, f32) outs(%s : !shorts)
  return
}

func.func @addresses() {
  %last = arith.constant 196096 : i64
  %past = arith.constant 196128 : i64
  %fits = pto.alloc_tile addr = %last : !halves
  // These fit only the larger buffer of a5.
  // A5-NOT: takes bytes
  // A3: takes bytes 196128 to 196640
  %tile = pto.alloc_tile addr = %past : !halves
  // A3: takes bytes 196096 to 197120
  %two = pto.alloc_multi_tile addr = %last : !pto.multi_tile_buf<!halves, count=2>
  // This fits nowhere.
  // CHECK: takes 1048576 bytes
  %vast = pto.alloc_tile : !pto.tile_buf<vec, 512x512xf32>
  return
}
