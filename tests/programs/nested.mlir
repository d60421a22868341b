// Regions, blocks, symbols and aliases of every form, for the tests of recovery and of the language server.
#identity = affine_map<(d0) -> (d0)>
!row = tensor<4xf32>
module {
  func.func @sum(%n: index, %flag: i1) -> i32 attributes {demo.note = "a"} {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant {demo.a = 1, demo.b} 1 : index
    %zero = arith.constant 0 : i32
    %pair:2 = scf.for %i = %c0 to %n step %c1 iter_args(%a = %zero, %b = %zero) -> (i32, i32) {
      %next = scf.if %flag -> (i32) {
        %t = arith.addi %a, %b : i32
        scf.yield %t : i32
      } else {
        %t = arith.subi %a, %b : i32
        scf.yield %t : i32
      }
      scf.yield %b, %next : i32, i32
    }
    scf.for %i = %c0 to %n step %c1 {
      %t = func.call @"odd name"(%flag, %pair#0) : (i1, i32) -> i32
    }
    return %pair#1 : i32
  }
  func.func @"odd name"(%flag: i1, %zero: i32) -> i32 {
    cf.cond_br %flag, ^yes, ^done(%zero : i32)
  ^yes:
    %t = "scf.execute_region"() ({
      %one = "arith.constant"() <{value = 1 : i32}> : () -> i32
      "scf.yield"(%one) : (i32) -> ()
    }) : () -> i32
    cf.br ^done(%t : i32)
  ^done(%result: i32):
    return %result : i32
  }
  func.func @negate(%in: !row) -> !row {
    %out = linalg.generic {indexing_maps = [#identity, #identity], iterator_types = ["parallel"]}
        ins(%in : !row) outs(%in : !row) {
    ^bb0(%x: f32, %y: f32):
      %t = arith.negf %x : f32
      linalg.yield %t : f32
    } -> !row
    return %out : !row
  }
}
