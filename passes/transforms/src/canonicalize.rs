//! The pass that runs the greedy driver.

use tilir_ir::rewrite::{Greedy, RegionSimplification, canonicalize};
use tilir_pass::{Pass, PassContext, PassResult, choice, pass};

use crate::cse::cse;

choice! {
    /// How far the blocks of regions are simplified.
    pub enum RegionSimplify {
        /// Erases unreachable blocks only.
        Disabled = "disabled",
        /// Also erases dead block arguments and cycles of dead ops.
        Normal = "normal",
        /// Also merges blocks that differ only in the values that they use.
        Aggressive = "aggressive",
    }
}

pass! {
    /// Folds ops, erases dead ones and applies each op's patterns until nothing changes.
    ///
    /// Equal constants are merged and move to the start of their function. The limits count for
    /// each function on its own.
    pub struct Canonicalize: "canonicalize" {
        /// Starts each round from the first op rather than the last.
        top_down: bool = true,
        /// How far the blocks of regions are simplified.
        region_simplify: RegionSimplify = RegionSimplify::Normal,
        /// The most rounds, or -1 for no limit.
        max_iterations: i64 = 10,
        /// The most patterns that one round applies, or -1 for no limit.
        max_num_rewrites: i64 = -1,
        /// Fails if the last round still changed something.
        test_convergence: bool = false,
        /// Runs `cse` after each round.
        cse_between_iterations: bool = false,
        /// Leaves out the patterns with these names, which `RUST_LOG=tilir::rewrite=debug` shows.
        disable_patterns: Vec<String> = Vec::new(),
        /// Applies only the patterns with these names.
        enable_patterns: Vec<String> = Vec::new(),
        /// Applies only the patterns of the ops of these dialects.
        filter_dialects: Vec<String> = Vec::new(),
    }
}

impl Pass for Canonicalize {
    fn run(&self, cx: &mut PassContext<'_>) -> PassResult {
        if let Some(unknown) =
            self.filter_dialects.iter().find(|name| cx.ir.ctx().dialect(name).is_none())
        {
            Err(cx.op().error(format_args!(
                "cannot be canonicalized for '{unknown}', which is no known dialect"
            )))?;
        }
        let rounds = u64::try_from(self.max_iterations).unwrap_or(u64::MAX);
        let (runs, rounds_each) =
            if self.cse_between_iterations { (rounds, 1) } else { (1, rounds) };
        let options = Greedy {
            top_down: self.top_down,
            regions: match self.region_simplify {
                RegionSimplify::Disabled => RegionSimplification::Disabled,
                RegionSimplify::Normal => RegionSimplification::Normal,
                RegionSimplify::Aggressive => RegionSimplification::Aggressive,
            },
            max_iterations: Some(rounds_each),
            max_rewrites: self.max_num_rewrites.try_into().ok(),
            disabled_patterns: self.disable_patterns.clone(),
            enabled_patterns: self.enable_patterns.clone(),
            dialects: self.filter_dialects.clone(),
            ..Greedy::default()
        };
        let mut converged = false;
        for _ in 0..runs {
            let outcome = canonicalize(cx.ir, cx.root, &options).check()?;
            cx.count("folds", outcome.folds as usize);
            cx.count("rewrites", outcome.rewrites as usize);
            let is_stable =
                !self.cse_between_iterations || cse(cx.ir, cx.root) == Default::default();
            converged = outcome.converged && is_stable;
            if converged {
                break;
            }
        }
        if self.test_convergence && !converged {
            Err(cx.op().error(format_args!(
                "still changes after {}",
                tilir_ir::counted(rounds as usize, "round")
            )))?;
        }
        Ok(())
    }
}
