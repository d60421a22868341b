// FLAGS: --tosa-optimize --sccp --tosa-infer-shapes=fold-shape-expressions --tosa-attach-target='specification_version=1.1.draft profiles=pro_fp extensions=controlflow,shape' --tosa-validate

// CHECK: specification_version = "1.1.draft", level = "8k", profiles = [pro_fp], extensions = [controlflow, shape]

// A graph may use no value from outside, so each keeps its own constants.
// CHECK-LABEL: func.func @constants_stay_inside
// CHECK-SAME: ([[C:%arg0]]: tensor<i1>, [[X:%arg1]]: tensor<2xf32>)
// CHECK-NEXT: %0 = "tosa.const"() <{values = dense<2.000000e+00> : tensor<2xf32>}> : () -> tensor<2xf32>
// CHECK-NEXT: %1 = tosa.add [[X]], %0 : {{.*}} -> tensor<2xf32>
// CHECK-NEXT: [[R:%.+]] = tosa.cond_if [[C]] (%arg2 = %1) : tensor<i1> (tensor<2xf32>) -> tensor<2xf32> {
// CHECK-NEXT: ^bb0(%arg2: tensor<2xf32>):
// CHECK-NEXT: %3 = "tosa.const"() <{values = dense<2.000000e+00> : tensor<2xf32>}> : () -> tensor<2xf32>
// CHECK-NEXT: %4 = tosa.add %arg2, %3 : {{.*}} -> tensor<2xf32>
// CHECK-NEXT: tosa.yield %4 : tensor<2xf32>
// CHECK-NEXT: } else {
// CHECK-NEXT: ^bb0(%arg2: tensor<2xf32>):
// CHECK-NEXT: %3 = tosa.const_shape {values = dense<1> : tensor<1xindex>} : () -> !tosa.shape<1>
// CHECK-NEXT: %4 = tosa.const_shape {values = dense<2> : tensor<1xindex>} : () -> !tosa.shape<1>
// CHECK-NEXT: %5 = tosa.concat %arg2, %arg2 {axis = 0 : i32} : {{.*}} -> tensor<4xf32>
// CHECK-NEXT: %6 = tosa.slice %5, %3, %4 : {{.*}} -> tensor<2xf32>
// CHECK-NEXT: tosa.yield %6 : tensor<2xf32>
// CHECK-NEXT: }
// CHECK-NEXT: return [[R]]
func.func @constants_stay_inside(%c: tensor<i1>, %x: tensor<2xf32>) -> tensor<2xf32> {
  %two = "tosa.const"() <{values = dense<2.0> : tensor<2xf32>}> : () -> tensor<2xf32>
  %y = tosa.add %x, %two : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %r = "tosa.cond_if"(%c, %y) ({
  ^then(%a: tensor<2xf32>):
    %again = "tosa.const"() <{values = dense<2.0> : tensor<2xf32>}> : () -> tensor<2xf32>
    %sum = tosa.add %a, %again : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
    tosa.yield %sum : tensor<2xf32>
  }, {
  ^else(%a: tensor<2xf32>):
    %twice = tosa.concat %a, %a {axis = 0 : i32} : (tensor<2xf32>, tensor<2xf32>) -> tensor<?xf32>
    %one = tosa.const_shape {values = dense<1> : tensor<1xindex>} : () -> !tosa.shape<1>
    %size = tosa.dim %a {axis = 0 : i32} : (tensor<2xf32>) -> !tosa.shape<1>
    %middle = tosa.slice %twice, %one, %size : (tensor<?xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<2xf32>
    tosa.yield %middle : tensor<2xf32>
  }) : (tensor<i1>, tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}
