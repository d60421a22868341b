// FLAGS: --syntax=llvm24

ml_program.global private mutable @state(dense<1> : tensor<2xi32>) : tensor<?xi32> {note}
ml_program.global public @weights(#ml_program.extern<tensor<2xi32>>) : tensor<2xi32>
ml_program.global nested mutable @unset : tensor<2xi32>
func.func @globals() {
  %0 = ml_program.global_load @state : tensor<?xi32> {note}
  %1 = ml_program.global_load_const @weights : tensor<2xi32> {note}
  ml_program.global_store @state = %0 : tensor<?xi32> {note}
  %2 = ml_program.token {note}
  %3, %4 = ml_program.global_load_graph @state ordering(%2, %2 -> !ml_program.token) : tensor<?xi32> {note}
  %5 = ml_program.global_store_graph @state = %3 ordering(() -> !ml_program.token) : tensor<?xi32> {note}
  return
}
