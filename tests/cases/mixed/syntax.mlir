// FLAGS: --split-input-file
// FLAGS: --split-input-file --syntax=llvm22

func.func @memrefs(%m: memref<4xf32>, %i: index) {
  %0 = memref.load %m[%i] nontemporal(true) alignment(8) {note} : memref<4xf32>
  memref.store %0, %m[%i] alignment(4) : memref<4xf32>
  %1 = memref.alloc(%i) alignment = 8 : memref<?xf32>
  %2 = memref.alloca()[%i] : memref<4xf32, strided<[1], offset: ?>>
  %3 = memref.dim %m, %i : memref<4xf32>
  "memref.copy"(%m, %1) : (memref<4xf32>, memref<?xf32>) -> ()
  memref.dealloc %1 : memref<?xf32>
  %4 = ub.poison <#ub.poison> : i32
  ub.unreachable
}

// -----

// The older spelling is kept.
func.func @dictionary() {
  %0 = memref.alloc() {alignment = 64} : memref<f32>
  return
}

// -----

func.func @branches(%c: i1, %i: i32) {
  cf.assert %c, "a \"quoted\" text"
  cf.cond_br %c weights([1, 2]), ^a(%i : i32), ^b {note}
^a(%x: i32):
  cf.switch %x : i32, [default: ^b, -1: ^a(%i : i32), 4: ^b]
^b:
  cf.switch %i : i32, [default: ^a(%i : i32)]
}
