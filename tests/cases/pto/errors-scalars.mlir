// FLAGS: --split-input-file

module attributes {pto.target_arch = "a5"} {
  func.func @constant() {
    %r = "pto.constant"() {value = 7 : i32} : () -> (i1)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @addi(%arg0: ui8, %arg1: ui8) {
    %0 = pto.addi %arg0, %arg1 : ui8
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @subi(%arg0: bf16, %arg1: bf16) {
    %0 = pto.subi %arg0, %arg1 : bf16
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @muli(%arg0: si8, %arg1: si8) {
    %0 = pto.muli %arg0, %arg1 : si8
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @shl(%arg0: ui32, %arg1: ui32) {
    %0 = pto.shl %arg0, %arg1 : ui32
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @and(%arg0: ui16, %arg1: ui16) {
    %0 = pto.and %arg0, %arg1 : ui16
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @or(%arg0: ui16, %arg1: ui16) {
    %0 = pto.or %arg0, %arg1 : ui16
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @xor(%arg0: f16, %arg1: f16) {
    %0 = pto.xor %arg0, %arg1 : f16
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @divi(%arg0: !pto.f8E8M0, %arg1: !pto.f8E8M0) {
    %0 = pto.divi %arg0, %arg1 unsigned : !pto.f8E8M0
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @floordiv(%arg0: bf16, %arg1: bf16) {
    %0 = pto.floordiv %arg0, %arg1 unsigned : bf16
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @ceildiv(%arg0: ui8, %arg1: ui8) {
    %0 = pto.ceildiv %arg0, %arg1 unsigned : ui8
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @remi(%arg0: si16, %arg1: si16) {
    %0 = pto.remi %arg0, %arg1 unsigned : si16
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @maxi(%arg0: f32, %arg1: f32) {
    %0 = pto.maxi %arg0, %arg1 unsigned : f32
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @mini(%arg0: !pto.f4E2M1x2, %arg1: !pto.f4E2M1x2) {
    %0 = pto.mini %arg0, %arg1 unsigned : !pto.f4E2M1x2
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @shr(%arg0: f32, %arg1: f32) {
    %0 = pto.shr %arg0, %arg1 unsigned : f32
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @addui_extended(%arg0: i32, %arg1: i32) {
    %sum, %overflow = pto.addui_extended %arg0, %arg1 : i32, vector<4xi16>
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @mul_extended(%arg0: ui16, %arg1: ui16) {
    %low, %high = pto.mul_extended %arg0, %arg1 unsigned : ui16
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @negi(%arg0: si32) {
    %0 = pto.negi %arg0 overflow<nsw> : si32
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @absi(%arg0: f8E5M2) {
    %0 = pto.absi %arg0 signed : f8E5M2
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @addf(%arg0: i8, %arg1: i8) {
    %0 = pto.addf %arg0, %arg1 : i8
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @subf(%arg0: vector<4xi16>, %arg1: vector<4xi16>) {
    %0 = pto.subf %arg0, %arg1 : vector<4xi16>
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @mulf(%arg0: i16, %arg1: i16) {
    %0 = pto.mulf %arg0, %arg1 : i16
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @divf(%arg0: vector<4xi16>, %arg1: vector<4xi16>) {
    %0 = pto.divf %arg0, %arg1 : vector<4xi16>
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @remf(%arg0: !pto.f8E8M0, %arg1: !pto.f8E8M0) {
    %0 = pto.remf %arg0, %arg1 : !pto.f8E8M0
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @maxf(%arg0: si32, %arg1: si32) {
    %0 = pto.maxf %arg0, %arg1 : si32
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @minf(%arg0: i1, %arg1: i1) {
    %0 = pto.minf %arg0, %arg1 : i1
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @maximum(%arg0: index, %arg1: index) {
    %0 = pto.maximum %arg0, %arg1 : index
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @minimum(%arg0: i64, %arg1: i64) {
    %0 = pto.minimum %arg0, %arg1 : i64
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @pow(%arg0: vector<4xi16>, %arg1: f32) {
    %0 = pto.pow %arg0, %arg1 : vector<4xi16>, f32 -> f32
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @negf(%arg0: !pto.f4E2M1x2) {
    %0 = pto.negf %arg0 : !pto.f4E2M1x2
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @absf(%arg0: index) {
    %0 = pto.absf %arg0 : index
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @ceil(%arg0: i64) {
    %0 = pto.ceil %arg0 : i64 -> i64
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @floor(%arg0: ui64) {
    %0 = pto.floor %arg0 : ui64 -> ui64
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @rint(%arg0: i32) {
    %0 = pto.rint %arg0 : i32 -> f32
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @round(%arg0: i64) {
    %0 = pto.round %arg0 : i64 -> i64
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @exp(%arg0: i64) {
    %0 = pto.exp %arg0 : i64 -> i64
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @log(%arg0: ui8) {
    %0 = pto.log %arg0 : ui8 -> ui8
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @sqrt(%arg0: i1) {
    %0 = pto.sqrt %arg0 : i1 -> f32
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @sin(%arg0: index) {
    %0 = pto.sin %arg0 : index -> index
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @cos(%arg0: vector<2xi32>) {
    %0 = pto.cos %arg0 : vector<2xi32> -> vector<2xi32>
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @fma(%arg0: si16, %arg1: si16, %arg2: si16) {
    %0 = pto.fma %arg0, %arg1, %arg2 : si16, si16, si16 -> si16
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @cmpi(%arg0: i32, %arg1: i32) {
    %0 = pto.cmpi ogt %arg0, %arg1 unsigned : i32
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @cmpf(%a0: i1, %a1: f32) {
    %r = "pto.cmpf"(%a0, %a1) {predicate = #pto.scalar_cmp_predicate<ge>} : (i1, f32) -> (i1)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @select(%a0: vector<2xf16>, %a1: f32, %a2: f32) {
    %r = "pto.select"(%a0, %a1, %a2) : (vector<2xf16>, f32, f32) -> (f32)
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @exti(%arg0: i16) {
    %0 = pto.exti %arg0 unsigned : i16 -> si16
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @trunci(%arg0: i32) {
    %0 = pto.trunci %arg0 : i32 -> vector<2xi32>
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @index_cast(%arg0: i32) {
    %0 = pto.index_cast %arg0 unsigned : i32 -> i64
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @ftof(%arg0: vector<2xi32>) {
    %0 = pto.ftof %arg0 : vector<2xi32> -> f16
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @ftoi(%arg0: vector<4xi16>) {
    %0 = pto.ftoi %arg0 unsigned : vector<4xi16> -> i32
    return
  }
}

// -----

module attributes {pto.target_arch = "a5"} {
  func.func @itof(%arg0: i32) {
    %0 = pto.itof %arg0 unsigned : i32 -> ui32
    return
  }
}
