//! Checks and inserts the flags and barriers that order the pipes of a core.
//!
//! Each pipe starts its ops in order, but the pipes run side by side, and most may start an op
//! before their last is done. So two ops that access the same bytes, where one writes, must be
//! ordered.
//!
//! A function becomes a [`kernel::Kernel`]: a tree of its instructions, sync ops, branches and
//! loops, in [`variants`] for the slots that it takes in turn. A dataflow analysis over that tree
//! ([`happens_before`]) keeps, for each pipe, the pending set: the earlier instructions that may not
//! have finished. An instruction races with each pending one whose range of bytes [`conflicts`] with
//! its own, unless the [`dependence`] test tells their [`windows`] apart.
//!
//! The [`check`] reports these races on the possible [`paths`]. [`insert`] removes them, with flags
//! that then get their [`ids`].

mod build;
mod check;
mod conflicts;
mod dependence;
mod emit;
mod happens_before;
mod ids;
mod insert;
mod integers;
mod kernel;
mod library_flags;
mod paths;
mod pending_set;
mod pipes;
mod state;
mod sync_ops;
mod variants;
mod windows;

use tilir_ir::{Diagnostic, Op, Position, Severity, Trait};
use tilir_pass::{Pass, PassContext, PassResult, Prerequisite, Preserves, pass};
use tilir_pto::device::{Model, Place};
use tilir_pto::ops::Section;

use self::check::Verdict;
use self::emit::Insertion;
use self::kernel::Kernel;
pub use self::library_flags::AvoidLibraryFlags;
use self::sync_ops::SyncOp;

pass! {
    /// Finds errors in the flags and barriers of a kernel.
    ///
    /// They are: a race between two ops on the same bytes, a wait for a flag that is not set, a
    /// flag that is set while it still is, and a flag that is left set. Conditions are related
    /// to each other and to the iterations of loops. What cannot be decided gets one warning.
    pub struct CheckSync: "pto-check-sync" {
        /// Report the errors as warnings.
        warn: bool = false,
    }
}

impl Pass for CheckSync {
    const ANCHOR: Option<&str> = Some("func.func");
    const PRESERVES: Preserves = Preserves::All;

    fn run(&self, cx: &mut PassContext<'_>) -> PassResult {
        let severity = if self.warn { Severity::Warning } else { Severity::Error };
        let errors = match Kernel::of_each_core(cx.op()) {
            Ok(kernels) => kernels
                .iter()
                .flat_map(|kernel| Verdict::of(kernel).diagnostics(&kernel.info, severity))
                .collect(),
            Err(error) => vec![Diagnostic::new(severity, error.loc(), error.message())],
        };
        cx.emit_all(errors);
        Ok(())
    }
}

const AFTER_PLANNING: &[Prerequisite] =
    &[Prerequisite::after("pto-plan-memory", "tiles that come to share bytes must be ordered too")];

pass! {
    /// Inserts the flags and barriers that a kernel needs to be free of races.
    ///
    /// A flag is set right after the op that must finish and awaited right before the one that
    /// needs it, so that the pipes overlap. Each slot of a buffer has its own. Flags are merged only
    /// where the ids run out. The kernel's own flags stay and count, and an error in them is a warning.
    pub struct InsertSync: "pto-insert-sync" {}
}

impl Pass for InsertSync {
    const ANCHOR: Option<&str> = Some("func.func");
    const PREREQUISITES: &[Prerequisite] = AFTER_PLANNING;

    fn run(&self, cx: &mut PassContext<'_>) -> PassResult {
        let (mut insertions, mut errors) = (Vec::new(), Vec::new());
        for mut kernel in Kernel::of_each_core(cx.op())? {
            let racing = kernel.info.has_own_sync.then(|| {
                let mut verdict = Verdict::of(&kernel);
                let racing = verdict.take_races();
                errors.extend(verdict.diagnostics(&kernel.info, Severity::Warning));
                racing
            });
            let pairs = insert::synchronize(&mut kernel, racing.as_ref());
            emit::list(&kernel, &ids::allocate(&kernel, pairs), &mut insertions);
        }
        insertions.extend(section_barriers(cx.op()).chain(final_barriers(cx.op())));
        cx.emit_all(errors);
        cx.count("flags and barriers inserted", insertions.len());
        emit::build(cx.ir, &insertions);
        Ok(())
    }
}

pass! {
    /// Puts a `PIPE_ALL` barrier before each op that uses a pipe.
    ///
    /// The kernel becomes slow, but cannot race: use it to tell whether wrong numbers come from
    /// its synchronization.
    pub struct InjectBarriers: "pto-inject-barrier-all-sync" {}
}

impl Pass for InjectBarriers {
    const ANCHOR: Option<&str> = Some("func.func");

    fn run(&self, cx: &mut PassContext<'_>) -> PassResult {
        let instructions = cx.op().walk().filter(|&op| {
            (op.callee().is_some() || accesses_memory(op)) && !follows_full_barrier(op)
        });
        let barriers =
            instructions.map(|op| Insertion::full_barrier(Position::Before(op.id()), op.loc()));
        let insertions: Vec<_> = barriers.chain(final_barriers(cx.op())).collect();
        emit::build(cx.ir, &insertions);
        Ok(())
    }
}

/// The barriers that let a function's work finish before it returns.
fn final_barriers(function: Op<'_>) -> impl Iterator<Item = Insertion> {
    let does_work = function.walk().any(accesses_memory);
    let returns = function.region_exits().filter(|exit| exit.has(Trait::Terminator));
    returns
        .filter(move |&exit| does_work && !follows_full_barrier(exit))
        .map(Insertion::final_barrier)
}

/// The barriers that finish a section's work before the other core's section, which may read it.
fn section_barriers(function: Op<'_>) -> impl Iterator<Item = Insertion> {
    let sections = function.walk().filter_map(Op::cast::<Section<'_>>);
    let pairs = sections.clone().zip(sections.skip(1));
    pairs.filter(|(first, next)| first.0.def() != next.0.def()).filter_map(|(first, _)| {
        let last = first.body().entry()?.last_op().filter(|&last| !is_full_barrier(last))?;
        Some(Insertion::full_barrier(Position::End(last.block()?.id()), last.loc()))
    })
}

fn accesses_memory(op: Op<'_>) -> bool {
    Model::of(op).accesses().iter().any(|access| !matches!(access.place, Place::Register(_)))
}

fn follows_full_barrier(op: Op<'_>) -> bool {
    op.prev().is_some_and(is_full_barrier)
}

fn is_full_barrier(op: Op<'_>) -> bool {
    SyncOp::of(op) == Some(SyncOp::FULL_BARRIER)
}
