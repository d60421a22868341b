// FLAGS(V1_0): --tosa-attach-target=profiles=pro_fp --tosa-validate
// FLAGS(DRAFT): --tosa-attach-target='specification_version=1.1.draft level=none profiles=pro_fp' --tosa-validate
// FLAGS(UNCHECKED): --tosa-attach-target=profiles=pro_fp --tosa-validate=validate-function-signature=false
// FLAGS(UNCHECKED): --tosa-validate
// UNCHECKED-NOT: error
// V1_0: takes or returns 'index'
// DRAFT: takes or returns 'index'
func.func private @scalar(index)
// V1_0: takes or returns 'tensor<0xf32>'
func.func private @empty() -> tensor<0xf32>
// V1_0: needs static shapes
// DRAFT-NOT: needs static shapes
func.func private @dynamic(tensor<?xf32>)
// V1_0: needs ranked tensors
// DRAFT: needs ranked tensors
func.func private @unranked(tensor<*xf32>)
// V1_0: a rank of 7
// DRAFT-NOT: a rank of 7
func.func private @deep(tensor<1x1x1x1x1x1x1xf32>)
