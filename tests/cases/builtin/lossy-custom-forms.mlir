// FLAGS:

// What a custom form cannot say is either meaningless, or makes the op print in generic form.
"func.func"() <{sym_name = "empty", function_type = (i32) -> i32, arg_attrs = [{}], res_attrs = [{}], sym_visibility = "private"}> ({}) : () -> ()

func.func @f(%i: index, %x: i32) {
  scf.parallel (%j) = (%i) to (%i) step (%i) {
    "scf.reduce"() {note} : () -> ()
  }
  "cf.switch"(%x) [^end, ^end] <{
    case_operand_segments = array<i32: 0>, case_values = dense<1> : tensor<1xi32>, operandSegmentSizes = array<i32: 1, 0, 0>
  }> : (i32) -> ()
^end:
  return
}
