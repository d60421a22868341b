// FLAGS: --allow-unregistered-dialect --split-input-file

func.func private @f(i16777216)

// -----

func.func private @f(tensor<2xnone>)

// -----

func.func private @f(tensor<2x3>)

// -----

func.func private @f(tensor<9223372036854775808xi8>)

// -----

func.func private @f(vector<0xi8>)

// -----

func.func private @f(complex<index>)

// -----

func.func private @f(memref<2xi8, strided<[1, 1]>>)

// -----

func.func private @f(memref<2xi8, 1, 2>)

// -----

func.func private @f(!missing)

// -----

func.func private @f(!demo.open<(>)

// -----

func.func private @f(!func.type)

// -----

"demo.op"() {a = 256 : i8} : () -> ()

// -----

"demo.op"() {a = -1 : ui8} : () -> ()

// -----

"demo.op"() {a = 1 : f32} : () -> ()

// -----

"demo.op"() {a = 1.5 : i32} : () -> ()

// -----

"demo.op"() {a = 0x1FFFF : f16} : () -> ()

// -----

"demo.op"() {a = "open} : () -> ()

// -----

"demo.op"() {a = "\q"} : () -> ()

// -----

"demo.op"() {a = 1, a = 2} : () -> ()

// -----

"demo.op"() {a = array<i4: 1>} : () -> ()

// -----

"demo.op"() {a = dense<[1, 2]> : tensor<3xi8>} : () -> ()

// -----

"demo.op"() {a = dense<[[1], 2]> : tensor<2x1xi8>} : () -> ()

// -----

"demo.op"() {a = dense<[1, 300]> : tensor<2xi8>} : () -> ()

// -----

"demo.op"() {a = dense<[1 2]> : tensor<2xi8>} : () -> ()

// -----

"demo.op"() {a = dense<1> : tensor<?xi8>} : () -> ()

// -----

"demo.op"() {a = dense<"0x010203"> : tensor<2xi16>} : () -> ()

// -----

"demo.op"() {a = dense<"0xZZ"> : tensor<i8>} : () -> ()

// -----

"demo.op"() {a = sparse<[[2]], [1]> : tensor<2xi8>} : () -> ()

// -----

"demo.op"() {a = affine_map<(i, j) -> (i * j)>} : () -> ()

// -----

"demo.op"() {a = affine_map<(i) -> (k)>} : () -> ()

// -----

"demo.op"() {a = [distinct[0]<1>, distinct[0]<2>]} : () -> ()

// -----

"demo.op"() {a = dense_resource<short> : tensor<2xi32>} : () -> ()
{-# dialect_resources: {builtin: {short: "0x04000000AABB"}} #-}

// -----

"demo.op"() : () -> () loc(#nowhere)

// -----

"demo.op"(%missing) : (i1) -> ()

// -----

%a = "demo.op"() : () -> i1
%a = "demo.op"() : () -> i1

// -----

%a, %b = "demo.op"() : () -> i1

// -----

%a = "demo.op"() : () -> i1
"demo.op"(%a#1) : (i1) -> ()

// -----

"demo.op"() ({
  "demo.branch"()[^missing] : () -> ()
}) : () -> ()

// -----

func.fucn @f()

// -----

%0 = vector.extract %a

// -----

"demo.op"() : () ->

// -----

!t0 = i1
!t1 = tuple<!t0, !t0, !t0, !t0, !t0, !t0, !t0, !t0, !t0, !t0, !t0, !t0, !t0, !t0, !t0, !t0>
!t2 = tuple<!t1, !t1, !t1, !t1, !t1, !t1, !t1, !t1, !t1, !t1, !t1, !t1, !t1, !t1, !t1, !t1>
!t3 = tuple<!t2, !t2, !t2, !t2, !t2, !t2, !t2, !t2, !t2, !t2, !t2, !t2, !t2, !t2, !t2, !t2>
!t4 = tuple<!t3, !t3, !t3, !t3, !t3, !t3, !t3, !t3, !t3, !t3, !t3, !t3, !t3, !t3, !t3, !t3>
!t5 = tuple<!t4, !t4, !t4, !t4, !t4, !t4, !t4, !t4, !t4, !t4, !t4, !t4, !t4, !t4, !t4, !t4>
!t6 = tuple<!t5, !t5, !t5, !t5, !t5, !t5, !t5, !t5, !t5, !t5, !t5, !t5, !t5, !t5, !t5, !t5>
