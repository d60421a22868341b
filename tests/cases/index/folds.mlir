// FLAGS: --canonicalize

// CHECK-LABEL: @rounds_down
// CHECK-NEXT: index.constant -4
// CHECK-NEXT: return
func.func @rounds_down() -> index {
  %c0 = index.constant -7
  %c1 = index.constant 2
  %r = index.floordivs %c0, %c1
  return %r : index
}

// CHECK-LABEL: @depends_on_the_width
// CHECK: index.divu
func.func @depends_on_the_width() -> index {
  %c0 = index.constant 4294967296
  %c1 = index.constant 3
  %r = index.divu %c0, %c1
  return %r : index
}

// CHECK-LABEL: @identity
// CHECK-NEXT: return %arg0
func.func @identity(%x: index) -> index {
  %c0 = index.constant 0
  %r = index.add %c0, %x
  return %r : index
}

// CHECK-LABEL: @merged
// CHECK-NEXT: index.constant 12
// CHECK-NEXT: index.mul %arg0, %idx12
func.func @merged(%x: index) -> index {
  %c0 = index.constant 3
  %c1 = index.constant 4
  %a = index.mul %x, %c0
  %r = index.mul %a, %c1
  return %r : index
}

// CHECK-LABEL: @bounded
// CHECK-NEXT: index.bool.constant true
func.func @bounded(%x: index) -> i1 {
  %c0 = index.constant 3
  %c1 = index.constant 4
  %a = index.mins %x, %c0
  %r = index.cmp slt(%a, %c1)
  return %r : i1
}

// CHECK-LABEL: @equal_difference
// CHECK-NEXT: index.cmp eq(%arg0, %arg1)
func.func @equal_difference(%x: index, %y: index) -> i1 {
  %c0 = index.constant 0
  %a = index.sub %x, %y
  %r = index.cmp eq(%a, %c0)
  return %r : i1
}

// CHECK-LABEL: @difference_may_wrap
// CHECK-NEXT: index.constant 0
// CHECK-NEXT: index.sub
func.func @difference_may_wrap(%x: index, %y: index) -> i1 {
  %c0 = index.constant 0
  %a = index.sub %x, %y
  %r = index.cmp slt(%a, %c0)
  return %r : i1
}

// CHECK-LABEL: @extension
// CHECK-NEXT: index.constant 255
func.func @extension() -> index {
  %c = arith.constant -1 : i8
  %r = index.castu %c : i8 to index
  return %r : index
}
