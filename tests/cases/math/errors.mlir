// FLAGS: --split-input-file --verify-diagnostics

func.func @integer(%n: i32) {
  // expected-error@+1 {{must be a float}}
  %0 = math.exp %n : i32
  return
}

// -----

func.func @scalar_exponent(%v: vector<2xf32>, %n: i32) {
  // expected-error@+1 {{has an exponent of type 'i32', but it must have the shape of 'vector<2xf32>'}}
  %0 = math.fpowi %v, %n : vector<2xf32>, i32
  return
}
