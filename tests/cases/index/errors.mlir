// FLAGS: --verify-diagnostics

func.func @no_index(%n: i32) {
  // expected-error@+1 {{casts 'i32' to 'i64', but exactly one must be 'index'}}
  %0 = index.casts %n : i32 to i64
  return
}
