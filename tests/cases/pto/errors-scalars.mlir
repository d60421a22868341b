// FLAGS: --split-input-file --verify-diagnostics

module attributes {pto.target_arch = "a5"} {
  func.func @constant() {
    // expected-error @+1 {{'pto.constant' op result 'result' has type 'i1', but 'value' of type 'i32' calls for 'i32'}}
    %r = "pto.constant"() {value = 7 : i32} : () -> (i1)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @addi(%arg0: ui8, %arg1: ui8) {
    // expected-error @+1 {{'pto.addi' op operand 'lhs' has type 'ui8', but must be index, a signless integer or a vector of such integers}}
    %0 = pto.addi %arg0, %arg1 : ui8
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @subi(%arg0: bf16, %arg1: bf16) {
    // expected-error @+1 {{'pto.subi' op operand 'lhs' has type 'bf16', but must be index, a signless integer or a vector of such integers}}
    %0 = pto.subi %arg0, %arg1 : bf16
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @muli(%arg0: si8, %arg1: si8) {
    // expected-error @+1 {{'pto.muli' op operand 'lhs' has type 'si8', but must be index, a signless integer or a vector of such integers}}
    %0 = pto.muli %arg0, %arg1 : si8
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @shl(%arg0: ui32, %arg1: ui32) {
    // expected-error @+1 {{'pto.shl' op operand 'lhs' has type 'ui32', but must be index, a signless integer or a vector of such integers}}
    %0 = pto.shl %arg0, %arg1 : ui32
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @and(%arg0: ui16, %arg1: ui16) {
    // expected-error @+1 {{'pto.and' op operand 'lhs' has type 'ui16', but must be index, a signless integer or a vector of such integers}}
    %0 = pto.and %arg0, %arg1 : ui16
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @or(%arg0: ui16, %arg1: ui16) {
    // expected-error @+1 {{'pto.or' op operand 'lhs' has type 'ui16', but must be index, a signless integer or a vector of such integers}}
    %0 = pto.or %arg0, %arg1 : ui16
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @xor(%arg0: f16, %arg1: f16) {
    // expected-error @+1 {{'pto.xor' op operand 'lhs' has type 'f16', but must be index, a signless integer or a vector of such integers}}
    %0 = pto.xor %arg0, %arg1 : f16
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @divi(%arg0: !pto.f8E8M0, %arg1: !pto.f8E8M0) {
    // expected-error @+1 {{'pto.divi' op operand 'lhs' has type '!pto.f8E8M0', but must be index, a signless integer or a vector of such integers}}
    %0 = pto.divi %arg0, %arg1 unsigned : !pto.f8E8M0
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @floordiv(%arg0: bf16, %arg1: bf16) {
    // expected-error @+1 {{'pto.floordiv' op operand 'lhs' has type 'bf16', but must be index, a signless integer or a vector of such integers}}
    %0 = pto.floordiv %arg0, %arg1 unsigned : bf16
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @ceildiv(%arg0: ui8, %arg1: ui8) {
    // expected-error @+1 {{'pto.ceildiv' op operand 'lhs' has type 'ui8', but must be index, a signless integer or a vector of such integers}}
    %0 = pto.ceildiv %arg0, %arg1 unsigned : ui8
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @remi(%arg0: si16, %arg1: si16) {
    // expected-error @+1 {{'pto.remi' op operand 'lhs' has type 'si16', but must be index, a signless integer or a vector of such integers}}
    %0 = pto.remi %arg0, %arg1 unsigned : si16
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @maxi(%arg0: f32, %arg1: f32) {
    // expected-error @+1 {{'pto.maxi' op operand 'lhs' has type 'f32', but must be index, a signless integer or a vector of such integers}}
    %0 = pto.maxi %arg0, %arg1 unsigned : f32
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @mini(%arg0: !pto.f4E2M1x2, %arg1: !pto.f4E2M1x2) {
    // expected-error @+1 {{'pto.mini' op operand 'lhs' has type '!pto.f4E2M1x2', but must be index, a signless integer or a vector of such integers}}
    %0 = pto.mini %arg0, %arg1 unsigned : !pto.f4E2M1x2
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @shr(%arg0: f32, %arg1: f32) {
    // expected-error @+1 {{'pto.shr' op operand 'lhs' has type 'f32', but must be index, a signless integer or a vector of such integers}}
    %0 = pto.shr %arg0, %arg1 unsigned : f32
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @addui_extended(%arg0: i32, %arg1: i32) {
    // expected-error @+1 {{'pto.addui_extended' op result 'overflow' has type 'vector<4xi16>', but must be i1 or a vector of i1}}
    %sum, %overflow = pto.addui_extended %arg0, %arg1 : i32, vector<4xi16>
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @mul_extended(%arg0: ui16, %arg1: ui16) {
    // expected-error @+1 {{'pto.mul_extended' op operand 'lhs' has type 'ui16', but must be index, a signless integer or a vector of such integers}}
    %low, %high = pto.mul_extended %arg0, %arg1 unsigned : ui16
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @negi(%arg0: si32) {
    // expected-error @+1 {{'pto.negi' op operand 'value' has type 'si32', but must be index, a signless integer or a vector of such integers}}
    %0 = pto.negi %arg0 overflow<nsw> : si32
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @absi(%arg0: f8E5M2) {
    // expected-error @+1 {{'pto.absi' op operand 'value' has type 'f8E5M2', but must be index, a signless integer or a vector of such integers}}
    %0 = pto.absi %arg0 signed : f8E5M2
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @addf(%arg0: i8, %arg1: i8) {
    // expected-error @+1 {{'pto.addf' op operand 'lhs' has type 'i8', but must be a float or a vector of them}}
    %0 = pto.addf %arg0, %arg1 : i8
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @subf(%arg0: vector<4xi16>, %arg1: vector<4xi16>) {
    // expected-error @+1 {{'pto.subf' op operand 'lhs' has type 'vector<4xi16>', but must be a float or a vector of them}}
    %0 = pto.subf %arg0, %arg1 : vector<4xi16>
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @mulf(%arg0: i16, %arg1: i16) {
    // expected-error @+1 {{'pto.mulf' op operand 'lhs' has type 'i16', but must be a float or a vector of them}}
    %0 = pto.mulf %arg0, %arg1 : i16
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @divf(%arg0: vector<4xi16>, %arg1: vector<4xi16>) {
    // expected-error @+1 {{'pto.divf' op operand 'lhs' has type 'vector<4xi16>', but must be a float or a vector of them}}
    %0 = pto.divf %arg0, %arg1 : vector<4xi16>
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @remf(%arg0: !pto.f8E8M0, %arg1: !pto.f8E8M0) {
    // expected-error @+1 {{'pto.remf' op operand 'lhs' has type '!pto.f8E8M0', but must be a float or a vector of them}}
    %0 = pto.remf %arg0, %arg1 : !pto.f8E8M0
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @maxf(%arg0: si32, %arg1: si32) {
    // expected-error @+1 {{'pto.maxf' op operand 'lhs' has type 'si32', but must be a float or a vector of them}}
    %0 = pto.maxf %arg0, %arg1 : si32
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @minf(%arg0: i1, %arg1: i1) {
    // expected-error @+1 {{'pto.minf' op operand 'lhs' has type 'i1', but must be a float or a vector of them}}
    %0 = pto.minf %arg0, %arg1 : i1
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @maximum(%arg0: index, %arg1: index) {
    // expected-error @+1 {{'pto.maximum' op operand 'lhs' has type 'index', but must be a float or a vector of them}}
    %0 = pto.maximum %arg0, %arg1 : index
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @minimum(%arg0: i64, %arg1: i64) {
    // expected-error @+1 {{'pto.minimum' op operand 'lhs' has type 'i64', but must be a float or a vector of them}}
    %0 = pto.minimum %arg0, %arg1 : i64
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @pow(%arg0: vector<4xi16>, %arg1: f32) {
    // expected-error @+1 {{'pto.pow' op operand 'lhs' has type 'vector<4xi16>', but must be a float or a vector of them}}
    %0 = pto.pow %arg0, %arg1 : vector<4xi16>, f32 -> f32
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @negf(%arg0: !pto.f4E2M1x2) {
    // expected-error @+1 {{'pto.negf' op operand 'value' has type '!pto.f4E2M1x2', but must be a float or a vector of them}}
    %0 = pto.negf %arg0 : !pto.f4E2M1x2
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @absf(%arg0: index) {
    // expected-error @+1 {{'pto.absf' op operand 'value' has type 'index', but must be a float or a vector of them}}
    %0 = pto.absf %arg0 : index
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @ceil(%arg0: i64) {
    // expected-error @+1 {{'pto.ceil' op operand 'value' has type 'i64', but must be f16, bf16 or f32}}
    %0 = pto.ceil %arg0 : i64 -> i64
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @floor(%arg0: ui64) {
    // expected-error @+1 {{'pto.floor' op operand 'value' has type 'ui64', but must be f16, bf16 or f32}}
    %0 = pto.floor %arg0 : ui64 -> ui64
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @rint(%arg0: i32) {
    // expected-error @+1 {{'pto.rint' op operand 'value' has type 'i32', but must be f16, bf16 or f32}}
    %0 = pto.rint %arg0 : i32 -> f32
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @round(%arg0: i64) {
    // expected-error @+1 {{'pto.round' op operand 'value' has type 'i64', but must be f16, bf16 or f32}}
    %0 = pto.round %arg0 : i64 -> i64
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @exp(%arg0: i64) {
    // expected-error @+1 {{'pto.exp' op operand 'value' has type 'i64', but must be f16, f32 or vector<2xf16>}}
    %0 = pto.exp %arg0 : i64 -> i64
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @log(%arg0: ui8) {
    // expected-error @+1 {{'pto.log' op operand 'value' has type 'ui8', but must be f16, f32 or vector<2xf16>}}
    %0 = pto.log %arg0 : ui8 -> ui8
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @sqrt(%arg0: i1) {
    // expected-error @+1 {{'pto.sqrt' op operand 'value' has type 'i1', but must be f16, f32 or vector<2xf16>}}
    %0 = pto.sqrt %arg0 : i1 -> f32
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @sin(%arg0: index) {
    // expected-error @+1 {{'pto.sin' op operand 'value' has type 'index', but must be f32}}
    %0 = pto.sin %arg0 : index -> index
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @cos(%arg0: vector<2xi32>) {
    // expected-error @+1 {{'pto.cos' op operand 'value' has type 'vector<2xi32>', but must be f32}}
    %0 = pto.cos %arg0 : vector<2xi32> -> vector<2xi32>
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @fma(%arg0: si16, %arg1: si16, %arg2: si16) {
    // expected-error @+1 {{'pto.fma' op operand 'lhs' has type 'si16', but must be a float or a vector of them}}
    %0 = pto.fma %arg0, %arg1, %arg2 : si16, si16, si16 -> si16
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @cmpi(%arg0: i32, %arg1: i32) {
    // expected-error @+1 {{'pto.cmpi' op compares by ogt, but integers take eq, ne, lt, le, gt or ge}}
    %0 = pto.cmpi ogt %arg0, %arg1 unsigned : i32
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @cmpf(%a0: i1, %a1: f32) {
    // expected-error @+1 {{'pto.cmpf' op operand 'lhs' has type 'i1', but must be a float or a vector of them}}
    %r = "pto.cmpf"(%a0, %a1) {predicate = #pto.scalar_cmp_predicate<ge>} : (i1, f32) -> (i1)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @select(%a0: vector<2xf16>, %a1: f32, %a2: f32) {
    // expected-error @+1 {{'pto.select' op operand 'condition' has type 'vector<2xf16>', but must be i1 or a vector of i1}}
    %r = "pto.select"(%a0, %a1, %a2) : (vector<2xf16>, f32, f32) -> (f32)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @exti(%arg0: i16) {
    // expected-error @+1 {{'pto.exti' op result 'dst' has type 'si16', but must be a signless integer or a vector of them}}
    %0 = pto.exti %arg0 unsigned : i16 -> si16
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @trunci(%arg0: i32) {
    // expected-error @+1 {{'pto.trunci' op converts 'i32' to 'vector<2xi32>', but must keep the shape}}
    %0 = pto.trunci %arg0 : i32 -> vector<2xi32>
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @index_cast(%arg0: i32) {
    // expected-error @+1 {{'pto.index_cast' op converts 'i32' to 'i64', but exactly one must be index}}
    %0 = pto.index_cast %arg0 unsigned : i32 -> i64
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @ftof(%arg0: vector<2xi32>) {
    // expected-error @+1 {{'pto.ftof' op operand 'src' has type 'vector<2xi32>', but must be a float, a packed float or a vector of them}}
    %0 = pto.ftof %arg0 : vector<2xi32> -> f16
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @ftoi(%arg0: vector<4xi16>) {
    // expected-error @+1 {{'pto.ftoi' op operand 'src' has type 'vector<4xi16>', but must be a float, a packed float or a vector of them}}
    %0 = pto.ftoi %arg0 unsigned : vector<4xi16> -> i32
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @itof(%arg0: i32) {
    // expected-error @+1 {{'pto.itof' op result 'dst' has type 'ui32', but must be a float, a packed float or a vector of them}}
    %0 = pto.itof %arg0 unsigned : i32 -> ui32
    return
  }
}
