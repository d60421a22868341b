// FLAGS: --canonicalize

// A session has no C++, but a kernel that never uses its session has.
func.func @unused(%template: !pto.ptr<i8>) attributes {pto.entry} {
  %session = pto.session_init %template : !pto.ptr<i8> -> !pto.dma_session<sdma>
  return
}
