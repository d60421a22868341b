//! `tosa-simplify-integers`.

pub(crate) mod cases;
mod copies;
pub(crate) mod forms;
pub(crate) mod placement;
pub(crate) mod rescales;
mod tables;

use tilir_pass::{Pass, PassContext, PassResult, pass};

use crate::edit::{Rule, sweep};
use crate::greedy;

pass! {
    /// Merges chains of rescales, turns elementwise ops on one 8-bit value into a table, and absorbs clamps.
    ///
    /// It leaves each rescale and activation next to the op that an NPU fuses it with, so a widening rescale is not
    /// shared. No result changes: new arithmetic is compared with the old on every possible input.
    pub struct SimplifyIntegers: "tosa-simplify-integers" {}
}

/// The rules that can enable each other.
const RULES: &[Rule] = &[
    placement::widen_late,
    placement::narrow_early,
    rescales::drop_unit_rescale,
    rescales::drop_zero_term,
    tables::collapse_region,
    tables::clamp_after_rescale,
];

/// An activation moves past one op in a round.
const MAX_ROUNDS: usize = 2 * forms::MAX_DEPTH;

impl Pass for SimplifyIntegers {
    fn run(&self, cx: &mut PassContext<'_>) -> PassResult {
        if !forms::has_rescale(cx.op()) {
            return Ok(());
        }
        for _ in 0..MAX_ROUNDS {
            let rewrites = sweep(cx, &[placement::unshare]) + sweep(cx, RULES);
            cx.count("rewrites", rewrites);
            if rewrites == 0 {
                break;
            }
        }
        // These have the longest proofs, so they are tried once.
        let merged = sweep(cx, &[rescales::normalize_sum]) + sweep(cx, &[rescales::merge_chain]);
        let reshaped = sweep(cx, &[copies::reshape_late]);
        cx.count("rewrites", merged + reshaped);
        greedy::fold(cx)?;
        sweep(cx, &[copies::share_reshape]);
        // A fold would undo these.
        sweep(cx, &[copies::chain_reshapes, copies::chain_concats]);
        Ok(())
    }
}
