// FLAGS: --canonicalize

// A session has no C++, but a kernel that never uses its session has.
// CHECK-LABEL: func.func @unused
// CHECK-SAME: ([[TEMPLATE:%arg0]]: !pto.ptr<i8, gm>) attributes {pto.entry}
// CHECK-NEXT: return
func.func @unused(%template: !pto.ptr<i8>) attributes {pto.entry} {
  %session = pto.session_init %template : !pto.ptr<i8> -> !pto.dma_session<sdma>
  return
}
