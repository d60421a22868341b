// FLAGS: --arith-expand
// FLAGS: --arith-expand=include-bf16

func.func @expanded(%n: vector<2xi32>, %m: vector<2xi32>, %x: f32, %y: f32) {
  %0 = arith.ceildivui %n, %m : vector<2xi32>
  %1 = arith.floordivsi %n, %m : vector<2xi32>
  %2 = arith.minui %n, %m : vector<2xi32>
  %3 = arith.maximumf %x, %y : f32
  %4 = arith.truncf %x : f32 to bf16
  %5 = arith.scaling_truncf %x, %y : f32, f32 to f4E2M1FN
  return
}

func.func @dynamic_shape(%t: tensor<?xi32>) {
  %0 = arith.ceildivsi %t, %t : tensor<?xi32>
  return
}
