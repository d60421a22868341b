//! `tosa-optimize`.

use tilir_pass::{Pipeline, pass};

pass! {
    /// Folds constants, cancels transposes, folds batch norm into weights, simplifies quantized arithmetic, and cleans up.
    ///
    /// A graph that is valid for its target stays valid. Only `tosa-fold-scales` can change a result, by rounding.
    pub struct Optimize: "tosa-optimize" {
        /// Run `tosa-fold-scales`. Without it every result keeps its bits.
        fold_scales: bool = true,
        /// Run `tosa-prepare-for-npu`, which only changes quantized graphs.
        npu: bool = true,
    }
}

impl Pipeline for Optimize {
    fn text(&self) -> String {
        let fold_scales = if self.fold_scales { "tosa-fold-scales," } else { "" };
        // Folding comes first, since it takes a chain of ops on weights in one step. The ops' own folds are
        // left to canonicalization.
        let fold = "tosa-layerwise-constant-fold{op-folds=false fold-widening=false}";
        // The integer passes come after the last CSE, which shares rescales that they must part again.
        let npu = if self.npu { "tosa-prepare-for-npu," } else { "" };
        format!(
            "{fold},canonicalize,cse,tosa-reduce-transposes,{fold},{fold_scales}canonicalize,cse,\
             {npu}tosa-simplify-integers"
        )
    }
}
