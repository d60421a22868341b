// FLAGS: --inline --loop-invariant-code-motion

func.func private @use(index)

// A loop's bound must stay a symbol, so this function stays one.
// CHECK-LABEL: func.func private @bounded
func.func private @bounded(%n: index) {
  affine.for %i = 0 to %n {
    func.call @use(%i) : (index) -> ()
  }
  return
}

func.func private @fixed() {
  affine.for %i = 0 to 2 {
    func.call @use(%i) : (index) -> ()
  }
  return
}

// CHECK-LABEL: @inlined
// CHECK: call @bounded
// CHECK-NEXT: affine.for %arg1 = 0 to 2
func.func @inlined() {
  affine.for %i = 0 to 4 {
    func.call @bounded(%i) : (index) -> ()
    func.call @fixed() : () -> ()
  }
  return
}

// The loop may not run where the divisor is zero.
// CHECK-LABEL: @hoisted
// CHECK-NEXT: affine.apply
// CHECK-NEXT: affine.for
// CHECK-NEXT: affine.apply
func.func @hoisted(%n: index) {
  affine.for %i = 0 to %n {
    %0 = affine.apply affine_map<()[s0] -> (s0 floordiv 8)>()[%n]
    %1 = affine.apply affine_map<()[s0] -> (8 floordiv s0)>()[%n]
    func.call @use(%0) : (index) -> ()
    func.call @use(%1) : (index) -> ()
  }
  return
}
