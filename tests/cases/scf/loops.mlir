// FLAGS: --canonicalize

func.func private @get() -> i8
func.func private @put(i8)
func.func private @flag(i1)
func.func private @grow(tensor<?xf32>) -> tensor<?xf32>

// The first two run twice, although the distance between their bounds does not fit a signed i8.
func.func @trip_counts(%n: i8) {
  %c0 = arith.constant 0 : i8
  %c100 = arith.constant 100 : i8
  %c110 = arith.constant 110 : i8
  %c200 = arith.constant 200 : i8
  %low = arith.constant -100 : i8
  scf.for unsigned %i = %c0 to %c200 step %c110 : i8 { func.call @put(%i) : (i8) -> () }
  scf.for %i = %low to %c100 step %c110 : i8 { func.call @put(%i) : (i8) -> () }
  scf.for %never = %c0 to %c200 step %n : i8 { func.call @put(%never) : (i8) -> () }
  scf.for %once = %c0 to %c100 step %c110 : i8 { func.call @put(%once) : (i8) -> () }
  %near = arith.addi %n, %c100 overflow<nsw> : i8
  scf.for %once = %n to %near step %c110 : i8 { func.call @put(%once) : (i8) -> () }
  // Unsigned, this adds 200 and not -56.
  %far = arith.addi %n, %c200 overflow<nuw> : i8
  scf.for unsigned %i = %n to %far step %c110 : i8 { func.call @put(%i) : (i8) -> () }
  return
}

func.func @carried(%n: index, %x: i8, %y: i8) -> (i8, i8, i8, i8) {
  %c1 = arith.constant 1 : index
  %r:5 = scf.for %i = %c1 to %n step %c1 iter_args(%a = %x, %b = %x, %c = %y, %d = %y, %e = %y) -> (i8, i8, i8, i8, i8) {
    %sum = arith.addi %c, %d : i8
    scf.yield %b, %a, %sum, %sum, %x : i8, i8, i8, i8, i8
  }
  return %r#0, %r#1, %r#2, %r#3 : i8, i8, i8, i8
}

// Only the first tensor is certain to keep its size.
func.func @tensor_sizes(%n: index, %t: tensor<4xf32>, %v: f32) -> (tensor<?xf32>, tensor<?xf32>) {
  %c1 = arith.constant 1 : index
  %vague = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %r:2 = scf.for %i = %c1 to %n step %c1 iter_args(%a = %vague, %b = %vague) -> (tensor<?xf32>, tensor<?xf32>) {
    %filled = tensor.insert %v into %a[%i] : tensor<?xf32>
    %grown = func.call @grow(%b) : (tensor<?xf32>) -> tensor<?xf32>
    scf.yield %filled, %grown : tensor<?xf32>, tensor<?xf32>
  }
  return %r#0, %r#1 : tensor<?xf32>, tensor<?xf32>
}

func.func @known_in_body(%limit: i8) {
  %r:2 = scf.while : () -> (i8, i1) {
    %x = func.call @get() : () -> i8
    %c = arith.cmpi slt, %x, %limit : i8
    scf.condition(%c) %x, %c : i8, i1
  } do {
  ^bb0(%x: i8, %c: i1):
    %opposite = arith.cmpi sge, %x, %limit : i8
    func.call @flag(%c) : (i1) -> ()
    func.call @flag(%opposite) : (i1) -> ()
    scf.yield
  }
  return
}

func.func @swapped(%x: i8, %y: i8) -> (i8, i8) {
  %r:2 = scf.while (%a = %x, %b = %y) : (i8, i8) -> (i8, i8) {
    %c = arith.cmpi slt, %a, %b : i8
    scf.condition(%c) %b, %a : i8, i8
  } do {
  ^bb0(%b: i8, %a: i8):
    %sum = arith.addi %a, %b : i8
    %next = func.call @get() : () -> i8
    scf.yield %sum, %next : i8, i8
  }
  return %r#0, %r#1 : i8, i8
}

func.func @guarded(%x: i8) -> i8 {
  %r = scf.while (%a = %x) : (i8) -> i8 {
    %read = func.call @get() : () -> i8
    %c = arith.cmpi slt, %a, %read : i8
    %next = scf.if %c -> i8 {
      %product = arith.muli %a, %read : i8
      scf.yield %product : i8
    } else {
      scf.yield %a : i8
    }
    scf.condition(%c) %next : i8
  } do {
  ^bb0(%a: i8):
    func.call @put(%a) : (i8) -> ()
    scf.yield %a : i8
  }
  return %r : i8
}
