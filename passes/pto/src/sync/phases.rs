//! The ops that the pto-isa library runs, in part, on another pipe than their own.
//!
//! The library orders the phases of one such op, but each must be ordered against other ops. An op
//! whose other phases start and end with a flag of its own pipe needs no more, and is not listed.

use smallvec::{SmallVec, smallvec};
use tilir_ir::{Op, Value};
use tilir_pto::ops::{self, MGather, TGather, TScatter, TSelS};
use tilir_pto::{AddressSpace, Arch, Coalesce, space_of};

use super::pipes::PipeId;
use super::sync_ops::Flag;

/// What one pipe does for an op.
pub(super) struct Phase<'a> {
    pub pipe: PipeId,
    /// The operands whose memory it accesses.
    pub operands: SmallVec<[Value<'a>; 4]>,
}

type Phases<'a> = SmallVec<[Phase<'a>; 2]>;

/// The phases of an op, unless its own pipe does it all.
pub(super) fn phases(op: Op<'_>) -> Option<Phases<'_>> {
    let is_a5 = || Arch::of(op).is_a5();
    let whole = |pipe| phase(pipe, op.operands().map(Some));
    if let Some(gather) = op.cast::<MGather<'_>>() {
        let is_to_mat = space_of(gather.dst()) == Some(AddressSpace::Mat);
        if is_to_mat || !is_a5() && gather.coalesce() == Coalesce::Row {
            let indices = phase(PipeId::SCALAR, [Some(gather.idx()), gather.scratch()]);
            let copied = [Some(gather.mem()), Some(gather.dst()), gather.scratch()];
            return Some(smallvec![phase(PipeId::LOADS, copied), indices]);
        }
        return (!is_a5()).then(|| smallvec![whole(PipeId::SCALAR)]);
    }
    let before_a5 = if let Some(scatter) = op.cast::<TScatter<'_>>() {
        // The destination is cleared first.
        let clearing = phase(PipeId::VECTOR, [Some(scatter.dst())]);
        scatter.indexes().map(|_| [whole(PipeId::SCALAR), clearing])?
    } else if let Some(gather) = op.cast::<TGather<'_>>() {
        let counts = Some(gather.cdst()?);
        [whole(PipeId::VECTOR), phase(PipeId::SCALAR, [gather.tmp(), gather.k_value(), counts])]
    } else {
        // The scalar reaches the vector pipe through the scratch tile.
        let scratch = op.cast::<TSelS<'_>>()?.tmp()?;
        [whole(PipeId::VECTOR), phase(PipeId::SCALAR, [Some(scratch)])]
    };
    (!is_a5()).then(|| before_a5.into())
}

fn phase<'a>(pipe: PipeId, operands: impl IntoIterator<Item = Option<Value<'a>>>) -> Phase<'a> {
    Phase { pipe, operands: operands.into_iter().flatten().collect() }
}

/// The flags that an op uses itself. Those of the scalar pipe are left out, since insertion
/// always reserves them.
pub(super) fn inner_flags(op: Op<'_>) -> impl Iterator<Item = Flag> {
    let pairs: &[_] = if op.is(&ops::MGATHER) {
        &[(PipeId::LOADS, PipeId::VECTOR), (PipeId::LOADS, PipeId::STORES)]
    } else if op.is(&ops::MSCATTER) {
        &[(PipeId::STORES, PipeId::VECTOR), (PipeId::STORES, PipeId::LOADS)]
    } else {
        &[]
    };
    let used = pairs.iter().filter(move |_| !Arch::of(op).is_a5());
    used.map(|&(from, to)| Flag { from, to, id: Some(0) })
}
