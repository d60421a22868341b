// FLAGS: --split-input-file
// FLAGS: --split-input-file --tosa-attach-target='profiles=none,pro_fp extensions=none'

module attributes {tosa.target_env = #tosa.target_env<specification_version = "1.0", level = "8k", profiles = [], extensions = []>} {}

// -----

module attributes {tosa.target_env = #tosa.target_env<specification_version = "1.0", level = none, profiles = [none], extensions = [none]>} {}

// -----

module attributes {tosa.target_env = #tosa.target_env<specification_version = "1.0", level = "8k", profiles = [pro_fp, none], extensions = [none, bf16]>} {}
