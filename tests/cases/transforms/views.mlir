// FLAGS: --allow-unregistered-dialect --print-op-stats --print-op-stats=json
// FLAGS: --allow-unregistered-dialect --view-op-graph
// FLAGS: --allow-unregistered-dialect --view-op-graph='print-constants print-control-flow-edges print-data-flow-edges=false print-attrs=false'
func.func @f(%a: i32) -> i32 {
  %one = arith.constant 1 : i32
  %sum = arith.addi %a, %one : i32
  %0 = "other.\22odd\22"(%sum, %a) {text = "\\l &lt; \"];"} : (i32, i32) -> i32
  return %0 : i32
}
