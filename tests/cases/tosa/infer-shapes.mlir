// FLAGS: --tosa-infer-shapes
// FLAGS: --tosa-infer-shapes="fold-shape-expressions convert-function-boundaries"

!any = tensor<*xf32>

func.func private @sink(!any)

func.func @foreign_users(%a: tensor<?x1xf32>, %b: tensor<6x?xf32>) -> !any {
  %0 = tosa.add %a, %b : (tensor<?x1xf32>, tensor<6x?xf32>) -> !any
  call @sink(%0) : (!any) -> ()
  %1 = tosa.transpose %0 perms([1, 0]) : (!any) -> !any
  return %1 : !any
}

// The first extent is unknown, but the others follow.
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
