// FLAGS: --pto-arch=a3 --pto-legalize-for-device

!f = !pto.tile_buf<vec, 8x64xf32>
!half = !pto.tile_buf<vec, 4x64xf32>
!bytes = !pto.tile_buf<vec, 8x64xi8>
!scales = !pto.tile_buf<vec, 8x1xf32, blayout=col_major>
!part = !pto.partition_tensor_view<8x64xf32>

// CHECK-LABEL: @destroyed_and_read_later
// CHECK: pto.tload {{.*}} outs([[X:%[0-9]+]] :
// CHECK: pto.tmov ins([[X]] : {{.*}}) outs([[COPY:%[0-9]+]] :
// CHECK-NEXT: pto.tquant ins([[COPY]],
// CHECK-NEXT: pto.tstore ins([[X]] :
func.func @destroyed_and_read_later(%from: !part, %scales: !scales, %out: !bytes) {
  %x = pto.alloc_tile : !f
  pto.tload ins(%from : !part) outs(%x : !f)
  pto.tquant ins(%x, %scales : !f, !scales) outs(%out : !bytes) {quant_type = #pto<quant_type INT8_SYM>}
  pto.tstore ins(%x : !f) outs(%from : !part)
  return
}

// CHECK-LABEL: @destroyed_and_read_by_the_next_iteration
// CHECK: scf.for
// CHECK: pto.tmov
// CHECK-NEXT: pto.tquant
func.func @destroyed_and_read_by_the_next_iteration(%from: !part, %scales: !scales, %out: !bytes, %n: index) {
  %x = pto.alloc_tile : !f
  pto.tload ins(%from : !part) outs(%x : !f)
  scf.for %i = %n to %n step %n {
    pto.tquant ins(%x, %scales : !f, !scales) outs(%out : !bytes) {quant_type = #pto<quant_type INT8_SYM>}
  }
  return
}

// CHECK-LABEL: @destroyed_and_perhaps_loaded_again
// CHECK: pto.tmov
// CHECK-NEXT: pto.tquant
func.func @destroyed_and_perhaps_loaded_again(%from: !part, %scales: !scales, %out: !bytes, %c: i1) {
  %x = pto.alloc_tile : !f
  pto.tload ins(%from : !part) outs(%x : !f)
  pto.tquant ins(%x, %scales : !f, !scales) outs(%out : !bytes) {quant_type = #pto<quant_type INT8_SYM>}
  scf.if %c {
    pto.tload ins(%from : !part) outs(%x : !f)
  }
  pto.tstore ins(%x : !f) outs(%from : !part)
  return
}

// Each iteration loads the tile anew, and the other arm of a branch does not follow this one.
// CHECK-LABEL: @destroyed_and_dead
// CHECK-NOT: pto.tmov
// CHECK: return
func.func @destroyed_and_dead(%from: !part, %scales: !scales, %out: !bytes, %n: index, %c: i1) {
  %x = pto.alloc_tile : !f
  scf.for %i = %n to %n step %n {
    pto.tload ins(%from : !part) outs(%x : !f)
    scf.if %c {
      pto.tquant ins(%x, %scales : !f, !scales) outs(%out : !bytes) {quant_type = #pto<quant_type INT8_SYM>}
    } else {
      pto.tstore ins(%x : !f) outs(%from : !part)
    }
  }
  return
}

// CHECK-LABEL: @cannot_work_in_place
// CHECK: pto.tmov ins(%arg0 : {{.*}}) outs([[COPY:%[0-9]+]] :
// CHECK-NEXT: pto.tfmod ins([[COPY]], %arg1 : {{.*}}) outs(%arg0 :
// CHECK-NEXT: pto.tadd ins(%arg0, %arg1 :
func.func @cannot_work_in_place(%a: !f, %b: !f) {
  pto.tfmod ins(%a, %b : !f, !f) outs(%a : !f)
  pto.tadd ins(%a, %b : !f, !f) outs(%a : !f)
  return
}

// CHECK-LABEL: @windows
// CHECK-NOT: pto.tmov
// CHECK: pto.tabs
// CHECK: pto.tmov
// CHECK-NEXT: pto.texp
func.func @windows() {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %x = pto.alloc_tile : !f
  %top = pto.subview %x[%c0, %c0] sizes [4, 64] : !f -> !half
  %middle = pto.subview %x[%c2, %c0] sizes [4, 64] : !f -> !half
  %bottom = pto.subview %x[%c4, %c0] sizes [4, 64] : !f -> !half
  pto.tabs ins(%top : !half) outs(%bottom : !half)
  pto.texp ins(%top : !half) outs(%middle : !half)
  return
}

// CHECK-LABEL: @source_as_scratch
// CHECK-NEXT: [[TMP:%[0-9]+]] = pto.alloc_tile
// CHECK-NEXT: pto.trowprod ins(%arg0, [[TMP]] :
func.func @source_as_scratch(%a: !f, %products: !scales) {
  pto.trowprod ins(%a, %a : !f, !f) outs(%products : !scales)
  return
}
