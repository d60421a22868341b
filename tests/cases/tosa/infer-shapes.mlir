// FLAGS(PLAIN): --tosa-infer-shapes
// FLAGS(FOLDED): --tosa-infer-shapes="fold-shape-expressions convert-function-boundaries"

!any = tensor<*xf32>

func.func private @sink(!any)

// Users outside TOSA get a cast to the type that they had.
// PLAIN-LABEL: func.func @foreign_users
// PLAIN-SAME: ([[A:%arg0]]: tensor<?x1xf32>, [[B:%arg1]]: tensor<6x?xf32>) -> tensor<*xf32>
// PLAIN-NEXT: %0 = tosa.add [[A]], [[B]] : {{.*}} -> tensor<6x?xf32>
// PLAIN-NEXT: %cast = tensor.cast %0 : tensor<6x?xf32> to tensor<*xf32>
// PLAIN-NEXT: call @sink(%cast) : (tensor<*xf32>) -> ()
// PLAIN-NEXT: %1 = tosa.transpose %0 perms([1, 0]) : {{.*}} -> tensor<?x6xf32>
// PLAIN-NEXT: %cast_0 = tensor.cast %1 : tensor<?x6xf32> to tensor<*xf32>
// PLAIN-NEXT: return %cast_0
// FOLDED-LABEL: func.func @foreign_users
// FOLDED-SAME: ([[A:%arg0]]: tensor<?x1xf32>, [[B:%arg1]]: tensor<6x?xf32>) -> tensor<?x6xf32>
// FOLDED-NEXT: %0 = tosa.add [[A]], [[B]] : {{.*}} -> tensor<6x?xf32>
// FOLDED-NEXT: %cast = tensor.cast %0 : tensor<6x?xf32> to tensor<*xf32>
// FOLDED-NEXT: call @sink(%cast) : (tensor<*xf32>) -> ()
// FOLDED-NEXT: %1 = tosa.transpose %0 perms([1, 0]) : {{.*}} -> tensor<?x6xf32>
// FOLDED-NEXT: return %1
func.func @foreign_users(%a: tensor<?x1xf32>, %b: tensor<6x?xf32>) -> !any {
  %0 = tosa.add %a, %b : (tensor<?x1xf32>, tensor<6x?xf32>) -> !any
  call @sink(%0) : (!any) -> ()
  %1 = tosa.transpose %0 perms([1, 0]) : (!any) -> !any
  return %1 : !any
}

// The first extent is unknown, but the others follow.
// PLAIN-LABEL: func.func @shape_expressions
// PLAIN-SAME: ([[X:%arg0]]: tensor<?x4x6xf32>) -> tensor<*xf32>
// PLAIN-NEXT: %0 = tosa.abs [[X]] : {{.*}} -> tensor<?x4x6xf32>
// PLAIN-NEXT: %1 = tosa.dim %0 axis(0) : {{.*}} -> !tosa.shape<1>
// PLAIN-NEXT: %2 = tosa.dim %0 axis(1) : {{.*}} -> !tosa.shape<1>
// PLAIN-NEXT: %3 = tosa.dim %0 axis(2) : {{.*}} -> !tosa.shape<1>
// PLAIN-NEXT: %4 = tosa.mul_shape %2, %3 : {{.*}} -> !tosa.shape<1>
// PLAIN-NEXT: %5 = tosa.concat_shape %1, %4 : {{.*}} -> !tosa.shape<2>
// PLAIN-NEXT: %6 = tosa.reshape %0, %5 : {{.*}} -> tensor<?x24xf32>
// PLAIN-NEXT: %cast = tensor.cast %6 : tensor<?x24xf32> to tensor<*xf32>
// PLAIN-NEXT: return %cast
// FOLDED-LABEL: func.func @shape_expressions
// FOLDED-SAME: ([[X:%arg0]]: tensor<?x4x6xf32>) -> tensor<?x24xf32>
// FOLDED-NEXT: %0 = tosa.const_shape values(dense<24> : tensor<1xindex>)
// FOLDED-NEXT: %1 = tosa.abs [[X]] : {{.*}} -> tensor<?x4x6xf32>
// FOLDED-NEXT: %2 = tosa.dim %1 axis(0) : {{.*}} -> !tosa.shape<1>
// FOLDED-NEXT: %3 = tosa.concat_shape %2, %0 : {{.*}} -> !tosa.shape<2>
// FOLDED-NEXT: %4 = tosa.reshape %1, %3 : {{.*}} -> tensor<?x24xf32>
// FOLDED-NEXT: return %4
func.func @shape_expressions(%x: tensor<?x4x6xf32>) -> !any {
  %abs = tosa.abs %x : (tensor<?x4x6xf32>) -> !any
  %batch = tosa.dim %abs axis(0) : (!any) -> !tosa.shape<1>
  %rows = tosa.dim %abs axis(1) : (!any) -> !tosa.shape<1>
  %columns = tosa.dim %abs axis(2) : (!any) -> !tosa.shape<1>
  %area = tosa.mul_shape %rows, %columns : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %shape = tosa.concat_shape %batch, %area : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<2>
  %0 = tosa.reshape %abs, %shape : (!any, !tosa.shape<2>) -> !any
  return %0 : !any
}

// The result has what the shapes of the two arms have in common.
// PLAIN-LABEL: func.func @branches
// PLAIN-SAME: ([[P:%arg0]]: tensor<i1>, [[X:%arg1]]: tensor<2x3xf32>) -> tensor<*xf32>
// PLAIN-NEXT: %0 = tosa.cond_if [[P]] (%arg2 = [[X]]) : tensor<i1> (tensor<2x3xf32>) -> tensor<2x?xf32> {
// PLAIN-NEXT: ^bb0(%arg2: tensor<2x3xf32>):
// PLAIN-NEXT: %cast_0 = tensor.cast %arg2 : tensor<2x3xf32> to tensor<*xf32>
// PLAIN-NEXT: func.call @sink(%cast_0) : (tensor<*xf32>) -> ()
// PLAIN-NEXT: tosa.yield %arg2 : tensor<2x3xf32>
// PLAIN-NEXT: } else {
// PLAIN-NEXT: ^bb0(%arg2: tensor<2x3xf32>):
// PLAIN-NEXT: %1 = tosa.reduce_sum %arg2 axis(1) : {{.*}} -> tensor<2x1xf32>
// PLAIN-NEXT: tosa.yield %1 : tensor<2x1xf32>
// PLAIN-NEXT: }
// PLAIN-NEXT: %cast = tensor.cast %0 : tensor<2x?xf32> to tensor<*xf32>
// PLAIN-NEXT: return %cast :
// FOLDED-LABEL: func.func @branches
// FOLDED-SAME: ([[P:%arg0]]: tensor<i1>, [[X:%arg1]]: tensor<2x3xf32>) -> tensor<2x?xf32>
// FOLDED-NEXT: %0 = tosa.cond_if [[P]] (%arg2 = [[X]]) : tensor<i1> (tensor<2x3xf32>) -> tensor<2x?xf32> {
// FOLDED-NEXT: ^bb0(%arg2: tensor<2x3xf32>):
// FOLDED-NEXT: %cast = tensor.cast %arg2 : tensor<2x3xf32> to tensor<*xf32>
// FOLDED-NEXT: func.call @sink(%cast) : (tensor<*xf32>) -> ()
// FOLDED-NEXT: tosa.yield %arg2 : tensor<2x3xf32>
// FOLDED-NEXT: } else {
// FOLDED-NEXT: ^bb0(%arg2: tensor<2x3xf32>):
// FOLDED-NEXT: %1 = tosa.reduce_sum %arg2 axis(1) : {{.*}} -> tensor<2x1xf32>
// FOLDED-NEXT: tosa.yield %1 : tensor<2x1xf32>
// FOLDED-NEXT: }
// FOLDED-NEXT: return %0
func.func @branches(%p: tensor<i1>, %x: tensor<2x3xf32>) -> !any {
  %0 = tosa.cond_if %p (%a = %x) : tensor<i1> (tensor<2x3xf32>) -> !any {
  ^bb0(%a: !any):
    func.call @sink(%a) : (!any) -> ()
    tosa.yield %a : !any
  } else {
  ^bb0(%b: !any):
    %sum = tosa.reduce_sum %b axis(1) : (!any) -> !any
    tosa.yield %sum : !any
  }
  return %0 : !any
}

// The first value grows along one axis, and the second follows it a round later.
// PLAIN-LABEL: func.func @loop
// PLAIN-SAME: ([[P:%arg0]]: tensor<i1>, [[X:%arg1]]: tensor<2x3xf32>) -> tensor<*xf32>
// PLAIN-NEXT: %0:3 = "tosa.while_loop"([[X]], [[X]], [[X]]) ({
// PLAIN-NEXT: ^bb0(%arg2: tensor<?x3xf32>, %arg3: tensor<?x3xf32>, %arg4: tensor<2x3xf32>):
// PLAIN-NEXT: tosa.yield [[P]] : tensor<i1>
// PLAIN-NEXT: }, {
// PLAIN-NEXT: ^bb0(%arg2: tensor<?x3xf32>, %arg3: tensor<?x3xf32>, %arg4: tensor<2x3xf32>):
// PLAIN-NEXT: %1 = tosa.concat %arg2, %arg2 axis(0) : {{.*}} -> tensor<?x3xf32>
// PLAIN-NEXT: %2 = tosa.exp %arg4 : {{.*}} -> tensor<2x3xf32>
// PLAIN-NEXT: tosa.yield %1, %arg2, %2 : tensor<?x3xf32>, tensor<?x3xf32>, tensor<2x3xf32>
// PLAIN-NEXT: }) : (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>) -> (tensor<?x3xf32>, tensor<?x3xf32>, tensor<2x3xf32>)
// PLAIN-NEXT: %cast = tensor.cast %0#1 : tensor<?x3xf32> to tensor<*xf32>
// PLAIN-NEXT: return %cast
// FOLDED-LABEL: func.func @loop
// FOLDED-SAME: ([[P:%arg0]]: tensor<i1>, [[X:%arg1]]: tensor<2x3xf32>) -> tensor<?x3xf32>
// FOLDED-NEXT: %0:3 = "tosa.while_loop"([[X]], [[X]], [[X]]) ({
// FOLDED-NEXT: ^bb0(%arg2: tensor<?x3xf32>, %arg3: tensor<?x3xf32>, %arg4: tensor<2x3xf32>):
// FOLDED-NEXT: tosa.yield [[P]] : tensor<i1>
// FOLDED-NEXT: }, {
// FOLDED-NEXT: ^bb0(%arg2: tensor<?x3xf32>, %arg3: tensor<?x3xf32>, %arg4: tensor<2x3xf32>):
// FOLDED-NEXT: [[DOUBLED:%.+]] = tosa.concat %arg2, %arg2 axis(0) : {{.*}} -> tensor<?x3xf32>
// FOLDED-NEXT: [[SAME:%.+]] = tosa.exp %arg4 : {{.*}} -> tensor<2x3xf32>
// FOLDED-NEXT: tosa.yield [[DOUBLED]], %arg2, [[SAME]] : tensor<?x3xf32>, tensor<?x3xf32>, tensor<2x3xf32>
// FOLDED-NEXT: }) : (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>) -> (tensor<?x3xf32>, tensor<?x3xf32>, tensor<2x3xf32>)
// FOLDED-NEXT: return %0#1
func.func @loop(%p: tensor<i1>, %x: tensor<2x3xf32>) -> !any {
  %0:3 = "tosa.while_loop"(%x, %x, %x) ({
  ^bb0(%a: !any, %b: !any, %c: !any):
    tosa.yield %p : tensor<i1>
  }, {
  ^bb0(%a: !any, %b: !any, %c: !any):
    %doubled = tosa.concat %a, %a axis(0) : (!any, !any) -> !any
    %same = tosa.exp %c : (!any) -> !any
    tosa.yield %doubled, %a, %same : !any, !any, !any
  }) : (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>) -> (!any, !any, !any)
  return %0#1 : !any
}
