// FLAGS: --tosa-attach-target
// FLAGS: --tosa-attach-target='specification_version=1.1.draft level=none profiles=pro_fp,pro_int extensions=shape,int16'
// FLAGS: --tosa-attach-target='profiles=pro_int extensions=bf16,int64'
// FLAGS: --tosa-attach-target='profiles=pro_fp extensions=bf61'
// FLAGS: --syntax=llvm22
module attributes {tosa.target_env = #tosa.target_env<specification_version = "1.1.draft", level = "8k", profiles = ["pro_fp"], extensions = [mx_common]>} {
}
