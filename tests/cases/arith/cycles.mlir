// FLAGS: --allow-unregistered-dialect --canonicalize
// The body of a module is a graph region, where values may depend on themselves. Rewriting must end.

%c = arith.constant 3 : i8
%t = arith.constant true
%a = arith.addi %b, %c : i8
%b = arith.addi %a, %c : i8
%s = arith.subi %s, %s2 : i8
%s2 = arith.subi %c, %s2 : i8
%x = arith.xori %y, %t : i1
%y = arith.xori %x, %t : i1
%sel = arith.select %x, %sel2, %c : i8
%sel2 = arith.select %x, %sel, %c : i8
%n = arith.negf %m : f32
%m = arith.negf %n : f32
%p = arith.bitcast %q : f32 to i32
%q = arith.bitcast %p : i32 to f32
%e = arith.extsi %tr : i8 to i16
%tr = arith.trunci %e : i16 to i8
%k = arith.andi %k, %k : i8
%ad = arith.addf %n, %ad : f32
%t12 = arith.trunci %e20 : i20 to i12
%e20 = arith.extsi %t12 : i12 to i20
%t8 = arith.trunci %t12 : i12 to i8
"test.use"(%a, %b, %s, %sel, %n, %p, %e, %k, %ad, %t8) : (i8, i8, i8, i8, f32, i32, i16, i8, f32, i8) -> ()
