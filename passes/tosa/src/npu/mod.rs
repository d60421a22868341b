//! `tosa-prepare-for-npu`.

mod layer;
mod layouts;
mod reductions;
mod split;
mod transposed;

use tilir_pass::{Pass, PassContext, PassResult, pass};

use crate::edit::sweep;
use crate::greedy;
use crate::integers::forms::has_rescale;
use crate::integers::placement;

pass! {
    /// Rewrites the parts of a quantized graph that an NPU runs slowly, such as transposed convolutions, means and
    /// transposes of images.
    ///
    /// The choices follow Vela's cycles for Ethos-U55 and U85, and may add ops. No result changes.
    pub struct PrepareForNpu: "tosa-prepare-for-npu" {
        /// Also rewrite the transpose of a small image, which gains much on Ethos-U85 and loses a little on U55.
        small_images: bool = false,
    }
}

impl Pass for PrepareForNpu {
    fn run(&self, cx: &mut PassContext<'_>) -> PassResult {
        if !has_rescale(cx.op()) {
            return Ok(());
        }
        let interleave = match self.small_images {
            true => layouts::interleave_by_convolution,
            false => layouts::interleave_large_image,
        };
        // The rules below look for moves and maxima of narrow values.
        let mut rewrites = sweep(cx, &[placement::widen_late, placement::narrow_early]);
        rewrites += sweep(
            cx,
            &[
                transposed::as_convolutions,
                split::at_slices,
                layouts::transpose_into_weights,
                interleave,
                reductions::mean_as_convolution,
                reductions::maximum_across_rows,
            ],
        );
        rewrites += sweep(cx, &[layouts::batch_as_image, reductions::sum_before_reshape]);
        cx.count("rewrites", rewrites);
        greedy::fold(cx)?;
        Ok(())
    }
}
