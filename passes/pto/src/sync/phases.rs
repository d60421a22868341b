//! The gathers and scatters that the pto-isa library runs on other pipes than their own.
//!
//! The library orders the phases of one such op. But each phase must be ordered against other ops.

use smallvec::{SmallVec, smallvec};
use tilir_ir::{Op, Value};
use tilir_pto::ops::{self, MGather, TGather, TScatter};
use tilir_pto::{AddressSpace, Arch, Coalesce, space_of};

use super::lanes::{Flag, Lane};

/// What one pipe does for an op.
pub(super) struct Phase<'a> {
    pub lane: Lane,
    /// The operands whose memory it touches.
    pub operands: SmallVec<[Value<'a>; 4]>,
}

/// The phases of an op, or none if its own pipe does it all.
pub(super) fn phases(op: Op<'_>) -> SmallVec<[Phase<'_>; 2]> {
    let is_a5 = || Arch::of(op).is_a5();
    let whole = |lane| phase(lane, op.operands().map(Some));
    if let Some(scatter) = op.cast::<TScatter<'_>>()
        && scatter.indexes().is_some()
        && !is_a5()
    {
        // The destination is cleared first.
        smallvec![whole(Lane::SCALAR), phase(Lane::VECTOR, [Some(scatter.dst())])]
    } else if let Some(gather) = op.cast::<TGather<'_>>()
        && gather.cdst().is_some()
        && !is_a5()
    {
        smallvec![
            whole(Lane::VECTOR),
            phase(Lane::SCALAR, [gather.tmp(), gather.k_value(), gather.cdst()])
        ]
    } else if let Some(gather) = op.cast::<MGather<'_>>() {
        let is_to_mat = space_of(gather.dst()) == Some(AddressSpace::Mat);
        if is_to_mat || !is_a5() && gather.coalesce() == Coalesce::Row {
            let copied = [Some(gather.mem()), Some(gather.dst()), gather.scratch()];
            smallvec![
                phase(Lane::LOADS, copied),
                phase(Lane::SCALAR, [Some(gather.idx()), gather.scratch()])
            ]
        } else if is_a5() {
            SmallVec::new()
        } else {
            smallvec![whole(Lane::SCALAR)]
        }
    } else {
        SmallVec::new()
    }
}

fn phase<'a>(lane: Lane, operands: impl IntoIterator<Item = Option<Value<'a>>>) -> Phase<'a> {
    Phase { lane, operands: operands.into_iter().flatten().collect() }
}

/// The flags that an op uses itself. Those of the scalar pipe are left out, since many ops use them.
pub(super) fn inner_flags(op: Op<'_>) -> impl Iterator<Item = Flag> {
    let pairs: &[_] = if op.is(&ops::MGATHER) {
        &[(Lane::LOADS, Lane::VECTOR), (Lane::LOADS, Lane::STORES)]
    } else if op.is(&ops::MSCATTER) {
        &[(Lane::STORES, Lane::VECTOR), (Lane::STORES, Lane::LOADS)]
    } else {
        &[]
    };
    let used = pairs.iter().filter(move |_| !Arch::of(op).is_a5());
    used.map(|&(from, to)| Flag { from, to, id: Some(0) })
}
