//! The folds and patterns.

use tilir_ir::ValueIds;
use tilir_ir::prelude::*;
use tilir_ir::rewrite::*;
use tilir_memref as memref;
use tilir_shaped::rewrite::{following, replace_as, replace_with_cast};
use tilir_tensor as tensor;

use crate::*;

/// Gives each user of an op's result that `state` describes a replacement for that replacement.
fn replace_users(
    rw: &mut Rewriter<'_>,
    id: OpId,
    state: impl Fn(Op<'_>) -> Option<OpState>,
) -> Option<()> {
    let users = rw.op(id).only_result().users();
    let replacements: Vec<_> =
        users.filter_map(|user| Some((user.id(), state(user)?.or_at(user.loc())))).collect();
    require(!replacements.is_empty())?;
    for (user, state) in replacements {
        rw.replace_with(user, state);
    }
    Some(())
}

/// Takes the sizes of a copy from what it was made of.
pub(crate) fn measure_source(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rw.op(id);
    let source = op.cast().map_or_else(|| op.operands().next(), AllocTensor::copy)?;
    let (source, dim) =
        (source.id(), if source.ty().is_memref() { &memref::DIM } else { &tensor::DIM });
    replace_users(rw, id, |user| {
        require(user.is(&memref::DIM) || user.is(&tensor::DIM))?;
        Some(OpState::grouped(dim, &[&[source], &[user.operand(1).id()]]))
    })
}

/// Nothing can have written the buffer if it is read only, or has just been made.
pub(crate) fn fold_to_tensor<'a>(op: Op<'a>, _: &Constants<'a>) -> Option<Folded> {
    let inner = ToTensor(op).buffer().defined_as::<ToBuffer<'_>>()?;
    (inner.read_only().is_some() || inner.0.next() == Some(op)).then(|| inner.tensor().into())
}

pub(crate) fn load_from_tensor(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let (it, load) = (ToBuffer(rw.op(id)), |user: Op<'_>| user.is(&memref::LOAD));
    require(it.read_only().is_some() || it.buffer().users().all(load))?;
    let source = it.tensor().id();
    replace_users(rw, id, |user| {
        Some(tensor::EXTRACT::build(source, &user.cast::<memref::Load<'_>>()?.indices().ids()))
    })
}

pub(crate) fn to_buffer_of_cast(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let it = ToBuffer(rw.op(id));
    let source = tensor::precise_source(it.tensor()).filter(|&source| source != it.tensor())?;
    let mut state = OpState::like(it.0);
    state.operands[ToBuffer::OPERANDS.tensor] = source.id();
    replace_as(rw, id, state, it.buffer().ty().with_shape(source.ty().shape()?))
}

pub(crate) fn fold_clone<'a>(op: Op<'a>, _: &Constants<'a>) -> Option<Folded> {
    let source = memref::precise_source(CloneOp(op).input())?;
    memref::can_cast(source.ty(), op.only_result().ty())
        .then(|| Folded::with_operand(op, CloneOp::OPERANDS.input, source))
}

/// A buffer can serve as its clone if one of the two is freed before anything is written.
pub(crate) fn clone_of_freed(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let (op, source) = (rw.op(id), CloneOp(rw.op(id)).input());
    let only_reads = |other: &Op<'_>| {
        other.effects_all(|effect| matches!(effect.access, Access::Read | Access::Allocate))
    };
    let free: memref::Dealloc<'_> = following(op).find(|other| !only_reads(other))?.cast()?;
    require([source, op.only_result()].contains(&free.memref()))?;
    let free = free.0.id();
    // The cast to a layout that the type does not promise might fail.
    require(source.ty().layout_attr() == op.only_result().ty().layout_attr())?;
    replace_with_cast(rw, id, source.id())?;
    rw.erase(free);
    Some(())
}

/// Drops the buffers whose conditions never hold, and repeated ones.
pub(crate) fn fewer_buffers(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let it = Dealloc(rw.op(id));
    let mut seen = std::collections::HashSet::new();
    let may_free = |(memref, condition): &(Value<'_>, Value<'_>)| {
        condition.constant().and_then(Attr::as_bool) != Some(false)
            && seen.insert((memref.id(), condition.id()))
    };
    let kept = it.memrefs().zip(it.conditions()).filter(may_free);
    let (memrefs, conditions): (ValueIds, ValueIds) =
        kept.map(|(memref, condition)| (memref.id(), condition.id())).unzip();
    let retained = it.retained().ids();
    if memrefs.is_empty() {
        let never = if retained.is_empty() {
            None
        } else {
            Some(rw.constant(AttrId::from_bool(false), TypeId::I1)?)
        };
        rw.replace(id, &never.as_slice().repeat(retained.len()));
    } else {
        require(memrefs.len() < it.memrefs().len())?;
        rw.replace_with(id, DEALLOC::build(&memrefs, &conditions, &retained));
    }
    Some(())
}
