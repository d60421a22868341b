// FLAGS: --allow-unregistered-dialect --mlir-print-debuginfo
// FLAGS: --allow-unregistered-dialect --mlir-print-debuginfo --mlir-print-local-scope

#source = loc("model.py":1:2)
func.func @f(%a: i32 {demo.note} loc("argument"), %b: i32) {
  "demo.region"() ({
  ^entry(%c: i32 loc(#later)):
    "demo.call"() : () -> () loc(callsite("inner"(#source) at "model.py":7:1 to 9:4))
  }) : () -> () loc(fused<"why">[#source, unknown, "name", #source])
  "demo.attribute"() {origin = #source} : () -> () loc(#later)
  return
}
#later = loc("model.py":3:4 to :9)
