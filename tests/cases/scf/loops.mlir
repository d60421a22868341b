// FLAGS: --canonicalize

func.func private @get() -> i8
func.func private @put(i8)
func.func private @flag(i1)
func.func private @grow(tensor<?xf32>) -> tensor<?xf32>

// The first two run twice, although the distance between their bounds does not fit a signed i8.
// CHECK-LABEL: func.func @trip_counts
// CHECK-SAME: ([[N:%arg0]]: i8)
// CHECK-NEXT: %c0_i8 = arith.constant 0 : i8
// CHECK-NEXT: %c100_i8 = arith.constant 100 : i8
// CHECK-NEXT: %c110_i8 = arith.constant 110 : i8
// CHECK-NEXT: %c-56_i8 = arith.constant -56 : i8
// CHECK-NEXT: %c-100_i8 = arith.constant -100 : i8
// CHECK-NEXT: scf.for unsigned %arg1 = %c0_i8 to %c-56_i8 step %c110_i8 : i8 {
// CHECK-NEXT: func.call @put(%arg1) : (i8) -> ()
// CHECK-NEXT: }
// CHECK-NEXT: scf.for %arg1 = %c-100_i8 to %c100_i8 step %c110_i8 : i8 {
// CHECK-NEXT: func.call @put(%arg1) : (i8) -> ()
// CHECK-NEXT: }
// CHECK-NEXT: call @put(%c0_i8) : (i8) -> ()
// CHECK-NEXT: call @put([[N]]) : (i8) -> ()
// CHECK-NEXT: %0 = arith.addi [[N]], %c-56_i8 overflow<nuw> : i8
// CHECK-NEXT: scf.for unsigned %arg1 = [[N]] to %0 step %c110_i8 : i8 {
// CHECK-NEXT: func.call @put(%arg1) : (i8) -> ()
// CHECK-NEXT: }
// CHECK-NEXT: return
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

// %a and %b are always %x, %c and %d are always equal, and %e is unused.
// CHECK-LABEL: func.func @carried
// CHECK-SAME: ([[N:%arg0]]: index, [[X:%arg1]]: i8, [[Y:%arg2]]: i8)
// CHECK-NEXT: %c1 = arith.constant 1 : index
// CHECK-NEXT: %0 = scf.for %arg3 = %c1 to [[N]] step %c1 iter_args(%arg4 = [[Y]]) -> (i8) {
// CHECK-NEXT: %1 = arith.addi %arg4, %arg4 : i8
// CHECK-NEXT: scf.yield %1 : i8
// CHECK-NEXT: }
// CHECK-NEXT: return [[X]], [[X]], %0, %0
func.func @carried(%n: index, %x: i8, %y: i8) -> (i8, i8, i8, i8) {
  %c1 = arith.constant 1 : index
  %r:5 = scf.for %i = %c1 to %n step %c1 iter_args(%a = %x, %b = %x, %c = %y, %d = %y, %e = %y) -> (i8, i8, i8, i8, i8) {
    %sum = arith.addi %c, %d : i8
    scf.yield %b, %a, %sum, %sum, %x : i8, i8, i8, i8, i8
  }
  return %r#0, %r#1, %r#2, %r#3 : i8, i8, i8, i8
}

// Only the first tensor is certain to keep its size.
// CHECK-LABEL: func.func @tensor_sizes
// CHECK-SAME: ([[N:%arg0]]: index, [[T:%arg1]]: tensor<4xf32>, [[V:%arg2]]: f32)
// CHECK-NEXT: %c1 = arith.constant 1 : index
// CHECK-NEXT: %cast = tensor.cast [[T]] : tensor<4xf32> to tensor<?xf32>
// CHECK-NEXT: %0:2 = scf.for %arg3 = %c1 to [[N]] step %c1 iter_args(%arg4 = [[T]], %arg5 = %cast) -> (tensor<4xf32>, tensor<?xf32>) {
// CHECK-NEXT: %inserted = tensor.insert [[V]] into %arg4[%arg3] : tensor<4xf32>
// CHECK-NEXT: %1 = func.call @grow(%arg5) : (tensor<?xf32>) -> tensor<?xf32>
// CHECK-NEXT: scf.yield %inserted, %1 : tensor<4xf32>, tensor<?xf32>
// CHECK-NEXT: }
// CHECK-NEXT: %cast_0 = tensor.cast %0#0 : tensor<4xf32> to tensor<?xf32>
// CHECK-NEXT: return %cast_0, %0#1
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

// The body runs only when the condition holds.
// CHECK-LABEL: func.func @known_in_body
// CHECK-SAME: ([[LIMIT:%arg0]]: i8)
// CHECK-NEXT: %true = arith.constant true
// CHECK-NEXT: %false = arith.constant false
// CHECK-NEXT: scf.while : () -> () {
// CHECK-NEXT: %0 = func.call @get() : () -> i8
// CHECK-NEXT: %1 = arith.cmpi slt, %0, [[LIMIT]] : i8
// CHECK-NEXT: scf.condition(%1)
// CHECK-NEXT: } do {
// CHECK-NEXT: func.call @flag(%true) : (i1) -> ()
// CHECK-NEXT: func.call @flag(%false) : (i1) -> ()
// CHECK-NEXT: scf.yield
// CHECK-NEXT: }
// CHECK-NEXT: return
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

// The condition passes its values in their own order, and the results are swapped instead.
// CHECK-LABEL: func.func @swapped
// CHECK-SAME: ([[X:%arg0]]: i8, [[Y:%arg1]]: i8)
// CHECK-NEXT: %0:2 = scf.while (%arg2 = [[X]], %arg3 = [[Y]]) : (i8, i8) -> (i8, i8) {
// CHECK-NEXT: %1 = arith.cmpi slt, %arg2, %arg3 : i8
// CHECK-NEXT: scf.condition(%1) %arg2, %arg3 : i8, i8
// CHECK-NEXT: } do {
// CHECK-NEXT: ^bb0(%arg2: i8, %arg3: i8):
// CHECK-NEXT: %1 = arith.addi %arg2, %arg3 : i8
// CHECK-NEXT: [[NEXT:%.+]] = func.call @get() : () -> i8
// CHECK-NEXT: scf.yield %1, [[NEXT]] : i8, i8
// CHECK-NEXT: }
// CHECK-NEXT: return %0#1, %0#0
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

// Work that is done only if the loop goes on moves into its body.
// CHECK-LABEL: func.func @guarded
// CHECK-SAME: ([[X:%arg0]]: i8)
// CHECK-NEXT: %0:2 = scf.while (%arg1 = [[X]]) : (i8) -> (i8, i8) {
// CHECK-NEXT: %1 = func.call @get() : () -> i8
// CHECK-NEXT: %2 = arith.cmpi slt, %arg1, %1 : i8
// CHECK-NEXT: scf.condition(%2) %arg1, %1 : i8, i8
// CHECK-NEXT: } do {
// CHECK-NEXT: ^bb0(%arg1: i8, %arg2: i8):
// CHECK-NEXT: %1 = arith.muli %arg1, %arg2 : i8
// CHECK-NEXT: func.call @put(%1) : (i8) -> ()
// CHECK-NEXT: scf.yield %1 : i8
// CHECK-NEXT: }
// CHECK-NEXT: return %0#0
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
