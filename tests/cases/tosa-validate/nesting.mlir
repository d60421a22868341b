// FLAGS: --tosa-attach-target='profiles=pro_int extensions=controlflow' --tosa-validate
// FLAGS: --tosa-attach-target='profiles=pro_int extensions=controlflow' --tosa-validate --verify-diagnostics
func.func @f(%c6: tensor<i1>) {
  %r6 = "tosa.cond_if"(%c6, %c6) ({
  ^bb0(%c5: tensor<i1>):
    %r5 = "tosa.cond_if"(%c5, %c5) ({
    ^bb0(%c4: tensor<i1>):
      %r4 = "tosa.cond_if"(%c4, %c4) ({
      ^bb0(%c3: tensor<i1>):
        %r3 = "tosa.cond_if"(%c3, %c3) ({
        ^bb0(%c2: tensor<i1>):
          %r2 = "tosa.cond_if"(%c2, %c2) ({
          ^bb0(%c1: tensor<i1>):
            // expected-error @+1 {{'tosa.cond_if' op has a nesting depth of 6, but level 8k allows at most 5}}
            %r1 = "tosa.cond_if"(%c1, %c1) ({
            ^bb0(%c0: tensor<i1>):
              tosa.yield %c0 : tensor<i1>
            }, {
            ^bb0(%d1: tensor<i1>):
              tosa.yield %d1 : tensor<i1>
            }) : (tensor<i1>, tensor<i1>) -> tensor<i1>
            tosa.yield %c1 : tensor<i1>
          }, {
          ^bb0(%d2: tensor<i1>):
            tosa.yield %d2 : tensor<i1>
          }) : (tensor<i1>, tensor<i1>) -> tensor<i1>
          tosa.yield %c2 : tensor<i1>
        }, {
        ^bb0(%d3: tensor<i1>):
          tosa.yield %d3 : tensor<i1>
        }) : (tensor<i1>, tensor<i1>) -> tensor<i1>
        tosa.yield %c3 : tensor<i1>
      }, {
      ^bb0(%d4: tensor<i1>):
        tosa.yield %d4 : tensor<i1>
      }) : (tensor<i1>, tensor<i1>) -> tensor<i1>
      tosa.yield %c4 : tensor<i1>
    }, {
    ^bb0(%d5: tensor<i1>):
      tosa.yield %d5 : tensor<i1>
    }) : (tensor<i1>, tensor<i1>) -> tensor<i1>
    tosa.yield %c5 : tensor<i1>
  }, {
  ^bb0(%d6: tensor<i1>):
    tosa.yield %d6 : tensor<i1>
  }) : (tensor<i1>, tensor<i1>) -> tensor<i1>
  return
}
