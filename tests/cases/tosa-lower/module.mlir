// FLAGS: --tosa-lower

// CHECK-NOT: tosa.target_env
module attributes {tosa.target_env = #tosa.target_env<specification_version = "1.0", level = "8k", profiles = [pro_int], extensions = [variable]>} {
  // CHECK: ml_program.global private mutable @count(dense<-1> : tensor<2xi8>) : tensor<2xi8>
  tosa.variable @count = dense<255> : tensor<2xui8>

  // CHECK-LABEL: @variables
  // CHECK: ml_program.global_load @count : tensor<2xi8>
  // CHECK: [[NEW:%.*]] = tensor.cast %arg0 : tensor<?xi8> to tensor<2xi8>
  // CHECK: ml_program.global_store @count = [[NEW]]
  func.func @variables(%x: tensor<?xui8>) -> tensor<2xui8> {
    %old = tosa.variable_read @count : tensor<2xui8>
    tosa.variable_write @count, %x : tensor<?xui8>
    return %old : tensor<2xui8>
  }

  // CHECK-LABEL: @control_flow
  // CHECK: scf.while {{.*}} : (tensor<?xi32>) -> tensor<?xi32>
  // CHECK: scf.condition
  // CHECK: tensor.insert_slice
  // CHECK: scf.if
  func.func @control_flow(%x: tensor<1xi32>, %flag: tensor<i1>) -> tensor<?xi32> {
    %0 = "tosa.while_loop"(%x) ({
    ^bb0(%list: tensor<?xi32>):
      %sum = tosa.reduce_sum %list {axis = 0 : i32} : (tensor<?xi32>) -> tensor<1xi32>
      %limit = "tosa.const"() {values = dense<9> : tensor<1xi32>} : () -> tensor<1xi32>
      %goes_on = tosa.greater %limit, %sum : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi1>
      tosa.yield %goes_on : tensor<1xi1>
    }, {
    ^bb0(%list: tensor<?xi32>):
      %longer = tosa.concat %list, %list {axis = 0 : i32} : (tensor<?xi32>, tensor<?xi32>) -> tensor<?xi32>
      tosa.yield %longer : tensor<?xi32>
    }) : (tensor<1xi32>) -> tensor<?xi32>
    %1 = "tosa.cond_if"(%flag, %0, %x) ({
    ^bb0(%long: tensor<?xi32>, %short: tensor<1xi32>):
      tosa.yield %long : tensor<?xi32>
    }, {
    ^bb0(%long: tensor<?xi32>, %short: tensor<1xi32>):
      tosa.yield %short : tensor<1xi32>
    }) : (tensor<i1>, tensor<?xi32>, tensor<1xi32>) -> tensor<?xi32>
    return %1 : tensor<?xi32>
  }

  // CHECK-LABEL: @assertion
  // CHECK: cf.assert
  func.func @assertion(%x: tensor<?xi8>) {
    %0 = tosa.dim %x {axis = 0 : i32} : (tensor<?xi8>) -> !tosa.shape<1>
    %1 = tosa.const_shape {values = dense<4> : tensor<1xindex>} : () -> !tosa.shape<1>
    "tosa.assert_equal_shape"(%0, %1) {allow_broadcast = true} : (!tosa.shape<1>, !tosa.shape<1>) -> ()
    return
  }

  // CHECK-LABEL: @custom
  // CHECK: call @npu.sort(%arg0) {implementation_attrs = "up"}
  // CHECK: call @npu.sort(%0) {implementation_attrs = "down"}
  // CHECK: call @npu.sort_1(%arg1)
  // CHECK: func.func private @npu.sort(tensor<2xi8>) -> tensor<2xi8>
  // CHECK: func.func private @npu.sort_1(tensor<3xi8>) -> tensor<3xi8>
  func.func @custom(%x: tensor<2xi8>, %y: tensor<3xi8>) -> (tensor<2xi8>, tensor<3xi8>) {
    %0 = tosa.custom %x {domain_name = "npu", operator_name = "sort", implementation_attrs = "up"} : (tensor<2xi8>) -> tensor<2xi8>
    %1 = tosa.custom %0 {domain_name = "npu", operator_name = "sort", implementation_attrs = "down"} : (tensor<2xi8>) -> tensor<2xi8>
    %2 = tosa.custom %y {domain_name = "npu", operator_name = "sort", implementation_attrs = ""} : (tensor<3xi8>) -> tensor<3xi8>
    return %1, %2 : tensor<2xi8>, tensor<3xi8>
  }
}
