//! Keeps a kernel's own flags apart from those that the library uses within an op.

use tilir_ir::{Op, OpId, Result};
use tilir_pass::{Pass, PassContext, PassResult, pass};
use tilir_pto::location::is_helper;
use tilir_pto::{Event, ops};

use super::check::Verdict;
use super::happens_before::SyncError;
use super::kernel::Kernel;
use super::sync_ops::{Flag, FlagSet, SyncOp};

pass! {
    /// Gives another event id to a flag that stays set across an op which uses that id itself.
    ///
    /// The library's wait would otherwise take the kernel's flag, and pass too early. It is an error
    /// if no id is free, or if the flag may be set or awaited in another function.
    pub struct AvoidLibraryFlags: "pto-avoid-library-flags" {}
}

impl Pass for AvoidLibraryFlags {
    const ANCHOR: Option<&str> = Some("func.func");

    fn run(&self, cx: &mut PassContext<'_>) -> PassResult {
        for (op, event) in new_ids(cx.op())? {
            cx.ir.set(op, ops::Flag::ATTRS.event_id, event);
        }
        Ok(())
    }
}

fn new_ids(function: Op<'_>) -> Result<Vec<(OpId, Event)>> {
    let flag_of = |op| Some((op, SyncOp::of(op)?.own_flag()?));
    let flags: Vec<_> = function.walk().filter_map(flag_of).collect();
    let (mut taken, mut library) = (FlagSet::default(), FlagSet::default());
    if !flags.is_empty() {
        function.walk().for_each(|op| library.insert_those_of(&tilir_pto::device::Model::of(op)));
    }
    if !flags.iter().any(|&(_, flag)| flag.id.is_some() && library.contains(flag)) {
        return Ok(Vec::new());
    }
    flags.iter().for_each(|&(_, flag)| taken.insert(flag));
    taken.extend(&library);

    let is_alone = !is_helper(function) && function.walk().all(|op| op.callee().is_none());
    let (mut moved, mut ids) = (FlagSet::default(), Vec::new());
    // What cannot be analysed is reported by the check or the insertion.
    let kernels = Kernel::of_each_core(function).unwrap_or_default();
    for finding in kernels.iter().flat_map(|kernel| Verdict::of(kernel).findings) {
        let SyncError::HeldAcross { set, op, flag } = finding.error else { continue };
        if moved.contains(flag) {
            continue;
        }
        let users = || flags.iter().filter(|&&(_, own)| own == flag).map(|&(op, _)| op);
        let can_move = is_alone && users().all(|op| op.cast::<ops::Flag<'_>>().is_some());
        let free = taken.free_ids(flag.from, flag.to).next();
        let Some(id) = free.filter(|_| can_move) else {
            let error =
                op.error(format_args!("uses {flag} itself, while the kernel may have it set"));
            return Err(error.with_note(set.loc(), "it is set here; choose another id"));
        };
        moved.insert(flag);
        taken.insert(Flag { id: Some(id), ..flag });
        ids.extend(users().map(|op| (op.id(), Event::ALL[usize::from(id)])));
    }
    Ok(ids)
}
