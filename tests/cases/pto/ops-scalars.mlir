// FLAGS:

module attributes {pto.target_arch = "a5"} {
  func.func @constant() {
    %0 = pto.constant 7 : i32
    return
  }
  func.func @addi(%arg0: i32, %arg1: i32) {
    %0 = pto.addi %arg0, %arg1 : i32
    return
  }
  func.func @subi(%arg0: i32, %arg1: i32) {
    %0 = pto.subi %arg0, %arg1 : i32
    return
  }
  func.func @muli(%arg0: i32, %arg1: i32) {
    %0 = pto.muli %arg0, %arg1 : i32
    return
  }
  func.func @shl(%arg0: i32, %arg1: i32) {
    %0 = pto.shl %arg0, %arg1 : i32
    return
  }
  func.func @and(%arg0: i32, %arg1: i32) {
    %0 = pto.and %arg0, %arg1 : i32
    return
  }
  func.func @or(%arg0: i32, %arg1: i32) {
    %0 = pto.or %arg0, %arg1 : i32
    return
  }
  func.func @xor(%arg0: i32, %arg1: i32) {
    %0 = pto.xor %arg0, %arg1 : i32
    return
  }
  func.func @divi(%arg0: i32, %arg1: i32) {
    %0 = pto.divi %arg0, %arg1 unsigned : i32
    return
  }
  func.func @floordiv(%arg0: i32, %arg1: i32) {
    %0 = pto.floordiv %arg0, %arg1 unsigned : i32
    return
  }
  func.func @ceildiv(%arg0: i32, %arg1: i32) {
    %0 = pto.ceildiv %arg0, %arg1 unsigned : i32
    return
  }
  func.func @remi(%arg0: i32, %arg1: i32) {
    %0 = pto.remi %arg0, %arg1 unsigned : i32
    return
  }
  func.func @maxi(%arg0: i32, %arg1: i32) {
    %0 = pto.maxi %arg0, %arg1 unsigned : i32
    return
  }
  func.func @mini(%arg0: i32, %arg1: i32) {
    %0 = pto.mini %arg0, %arg1 unsigned : i32
    return
  }
  func.func @shr(%arg0: i32, %arg1: i32) {
    %0 = pto.shr %arg0, %arg1 unsigned : i32
    return
  }
  func.func @addui_extended(%arg0: i32, %arg1: i32) {
    %sum, %overflow = pto.addui_extended %arg0, %arg1 : i32, i1
    return
  }
  func.func @mul_extended(%arg0: i32, %arg1: i32) {
    %low, %high = pto.mul_extended %arg0, %arg1 unsigned : i32
    return
  }
  func.func @negi(%arg0: i32) {
    %0 = pto.negi %arg0 overflow<nsw> : i32
    return
  }
  func.func @absi(%arg0: i32) {
    %0 = pto.absi %arg0 signed : i32
    return
  }
  func.func @addf(%arg0: f32, %arg1: f32) {
    %0 = pto.addf %arg0, %arg1 : f32
    return
  }
  func.func @subf(%arg0: f32, %arg1: f32) {
    %0 = pto.subf %arg0, %arg1 : f32
    return
  }
  func.func @mulf(%arg0: f32, %arg1: f32) {
    %0 = pto.mulf %arg0, %arg1 : f32
    return
  }
  func.func @divf(%arg0: f32, %arg1: f32) {
    %0 = pto.divf %arg0, %arg1 : f32
    return
  }
  func.func @remf(%arg0: f32, %arg1: f32) {
    %0 = pto.remf %arg0, %arg1 : f32
    return
  }
  func.func @maxf(%arg0: f32, %arg1: f32) {
    %0 = pto.maxf %arg0, %arg1 : f32
    return
  }
  func.func @minf(%arg0: f32, %arg1: f32) {
    %0 = pto.minf %arg0, %arg1 : f32
    return
  }
  func.func @maximum(%arg0: f32, %arg1: f32) {
    %0 = pto.maximum %arg0, %arg1 : f32
    return
  }
  func.func @minimum(%arg0: f32, %arg1: f32) {
    %0 = pto.minimum %arg0, %arg1 : f32
    return
  }
  func.func @pow(%arg0: f32, %arg1: f32) {
    %0 = pto.pow %arg0, %arg1 : f32, f32 -> f32
    return
  }
  func.func @negf(%arg0: f32) {
    %0 = pto.negf %arg0 : f32
    return
  }
  func.func @absf(%arg0: f32) {
    %0 = pto.absf %arg0 : f32
    return
  }
  func.func @ceil(%arg0: f32) {
    %0 = pto.ceil %arg0 : f32 -> f32
    return
  }
  func.func @floor(%arg0: f32) {
    %0 = pto.floor %arg0 : f32 -> f32
    return
  }
  func.func @rint(%arg0: f32) {
    %0 = pto.rint %arg0 : f32 -> f32
    return
  }
  func.func @round(%arg0: f32) {
    %0 = pto.round %arg0 : f32 -> f32
    return
  }
  func.func @exp(%arg0: f32) {
    %0 = pto.exp %arg0 : f32 -> f32
    return
  }
  func.func @log(%arg0: f32) {
    %0 = pto.log %arg0 : f32 -> f32
    return
  }
  func.func @sqrt(%arg0: f32) {
    %0 = pto.sqrt %arg0 : f32 -> f32
    return
  }
  func.func @sin(%arg0: f32) {
    %0 = pto.sin %arg0 : f32 -> f32
    return
  }
  func.func @cos(%arg0: f32) {
    %0 = pto.cos %arg0 : f32 -> f32
    return
  }
  func.func @fma(%arg0: f32, %arg1: f32, %arg2: f32) {
    %0 = pto.fma %arg0, %arg1, %arg2 : f32, f32, f32 -> f32
    return
  }
  func.func @cmpi(%arg0: i32, %arg1: i32) {
    %0 = pto.cmpi lt %arg0, %arg1 unsigned : i32
    return
  }
  func.func @cmpf(%arg0: f32, %arg1: f32) {
    %0 = pto.cmpf ge %arg0, %arg1 : f32
    return
  }
  func.func @select(%arg0: i1, %arg1: f32, %arg2: f32) {
    %0 = pto.select %arg0, %arg1, %arg2 : f32
    return
  }
  func.func @exti(%arg0: i16) {
    %0 = pto.exti %arg0 unsigned : i16 -> i32
    return
  }
  func.func @trunci(%arg0: i32) {
    %0 = pto.trunci %arg0 : i32 -> i16
    return
  }
  func.func @index_cast(%arg0: i32) {
    %0 = pto.index_cast %arg0 unsigned : i32 -> index
    return
  }
  func.func @ftof(%arg0: f32) {
    %0 = pto.ftof %arg0 : f32 -> f16
    return
  }
  func.func @ftoi(%arg0: f32) {
    %0 = pto.ftoi %arg0 unsigned : f32 -> i32
    return
  }
  func.func @itof(%arg0: i32) {
    %0 = pto.itof %arg0 unsigned : i32 -> f32
    return
  }
}
