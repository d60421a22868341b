// FLAGS: --canonicalize=region-simplify=aggressive

func.func private @put(i32, i32)
func.func private @note()

// Two pairs merge at once. The branches of the second get an operand for the first, and still pass their own.
func.func @two_pairs(%x: i32, %y: i32, %u: i32, %v: i32) {
  cf.switch %x : i32, [default: ^a1, 1: ^a2, 2: ^b1(%x : i32), 3: ^b2(%y : i32)]
^b1(%p: i32):
  func.call @put(%p, %u) : (i32, i32) -> ()
  return
^b2(%q: i32):
  func.call @put(%q, %v) : (i32, i32) -> ()
  return
^a1:
  func.call @note() : () -> ()
  cf.br ^b1(%x : i32)
^a2:
  func.call @note() : () -> ()
  cf.br ^b1(%y : i32)
}
