// FLAGS: --tosa-attach-target=profiles=pro_fp --tosa-validate
// FLAGS: --tosa-attach-target='specification_version=1.1.draft level=none profiles=pro_fp' --tosa-validate
// FLAGS: --tosa-attach-target=profiles=pro_fp --tosa-validate=validate-function-signature=false
// FLAGS: --tosa-validate
func.func private @scalar(index)
func.func private @empty() -> tensor<0xf32>
func.func private @dynamic(tensor<?xf32>)
func.func private @unranked(tensor<*xf32>)
func.func private @deep(tensor<1x1x1x1x1x1x1xf32>)
