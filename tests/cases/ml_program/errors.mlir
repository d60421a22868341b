// FLAGS: --split-input-file --verify-diagnostics

// expected-error @+1 {{'ml_program.global' op is not mutable, and so needs an initial value}}
ml_program.global private @g : i32

// -----

// expected-error @+1 {{expected 'public', 'private' or 'nested', found '@g'}}
ml_program.global @g(1 : i32) : i32

// -----

func.func @f() {
  // expected-error @+1 {{'ml_program.global_load' op names @f, which is no 'ml_program.global'}}
  %0 = ml_program.global_load @f : i32
  return
}

// -----

ml_program.global private @g(1 : i32) : i32
func.func @f(%x: i32) {
  // expected-error @+1 {{'ml_program.global_store' op names @g, which is not mutable}}
  ml_program.global_store @g = %x : i32
  return
}

// -----

ml_program.global private mutable @g : i32
func.func @f() {
  // expected-error @+1 {{'ml_program.global_load_const' op names @g, which is mutable}}
  %0 = ml_program.global_load_const @g : i32
  return
}

// -----

ml_program.global private mutable @g : i32
func.func @f() {
  // expected-error @+1 {{'ml_program.global_load' op has type 'f32', but @g has 'i32'}}
  %0 = ml_program.global_load @g : f32
  return
}
