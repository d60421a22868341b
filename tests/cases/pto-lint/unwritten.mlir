// FLAGS: --pto-lint --verify-diagnostics

!tile = !pto.tile_buf<vec, 8x32xf32>
!half = !pto.tile_buf<vec, 4x32xf32>

func.func @written_too_late(%x: !tile) {
  // expected-note @below {{the tile is made here}}
  %t = pto.alloc_tile : !tile
  // expected-warning @below {{'pto.tabs' op reads a tile that nothing has written}}
  pto.tabs ins(%t : !tile) outs(%x : !tile)
  pto.tneg ins(%t : !tile) outs(%x : !tile)
  pto.tabs ins(%x : !tile) outs(%t : !tile)
  return
}

func.func @sum_without_a_start(%x: !tile, %n: index) {
  // expected-note @below {{made here}}
  %sum = pto.alloc_tile : !tile
  scf.for %i = %n to %n step %n {
    // expected-warning @below {{nothing has written}}
    pto.tadd ins(%sum, %x : !tile, !tile) outs(%sum : !tile)
  }
  return
}

func.func @written_in_an_earlier_round(%x: !tile, %n: index, %later: i1) {
  %last = pto.alloc_tile : !tile
  scf.for %i = %n to %n step %n {
    scf.if %later {
      pto.tabs ins(%last : !tile) outs(%x : !tile)
    }
    pto.tneg ins(%x : !tile) outs(%last : !tile)
  }
  return
}

func.func @written_through_a_view(%x: !half, %y: !tile, %row: index) {
  %t = pto.alloc_tile : !tile
  %part = pto.subview %t[%row, %row] sizes [4, 32] : !tile -> !half
  pto.tabs ins(%x : !half) outs(%part : !half)
  pto.tabs ins(%t : !tile) outs(%y : !tile)
  return
}

func.func @written_at_its_address(%fill: f32) {
  %c0 = arith.constant 0 : i64
  %c512 = arith.constant 512 : i64
  %c1024 = arith.constant 1024 : i64
  %first = pto.alloc_tile addr = %c0 : !tile
  %overlapping = pto.alloc_tile addr = %c512 : !tile
  // expected-note @below {{made here}}
  %beside = pto.alloc_tile addr = %c1024 : !tile
  pto.texpands ins(%fill : f32) outs(%first : !tile)
  pto.tabs ins(%overlapping : !tile) outs(%first : !tile)
  // expected-warning @below {{nothing has written}}
  pto.tabs ins(%beside : !tile) outs(%first : !tile)
  return
}

func.func private @fill(!tile)

func.func @handed_over(%x: !tile) {
  %t = pto.alloc_tile : !tile
  call @fill(%t) : (!tile) -> ()
  pto.tabs ins(%t : !tile) outs(%x : !tile)
  return
}
