//! The patterns of `scf.forall`.

use tilir_ir::prelude::*;
use tilir_ir::rewrite::{Rewriter, require};
use tilir_ir::{Use, ValueIds};
use tilir_shaped::mixed::{self, Mixed, MixedList};
use tilir_tensor::{
    self as tensor, INSERT_SLICE, InsertSlice, PARALLEL_INSERT_SLICE, ParallelInsertSlice,
};

use super::parallel::ShortDimensions;
use super::{argument_position, constant, drop_results, kept, retype};
use crate::Forall;
use crate::syntax::FORALL_BOUNDS;
use crate::views::end;

/// Whether a use is the destination of an insertion.
fn is_filled(operand: Use<'_>) -> bool {
    operand.user().is(&PARALLEL_INSERT_SLICE)
        && operand.index() == ParallelInsertSlice::OPERANDS.dest.position()
}

/// The view of a loop, unless an unknown op may fill its shared tensors.
fn without_unknown_insertions(op: Op<'_>) -> Option<Forall<'_>> {
    Forall(op).insertions().all(Op::is_registered).then_some(Forall(op))
}

fn set_bounds(rw: &mut Rewriter<'_>, id: OpId, bounds: &[MixedList; 3]) {
    let mut state = OpState { operands: ValueIds::new(), ..OpState::like(rw.op(id)) };
    for (name, list) in FORALL_BOUNDS.into_iter().zip(bounds) {
        mixed::add_to(&mut state, rw.ctx(), name, list);
    }
    state.push_operand_group(&Forall(rw.op(id)).outputs().ids());
    rw.update(id, &state);
}

/// A shared tensor keeps its shape, so a cast that erases its static sizes can move after the loop.
pub(crate) fn share_precise_tensors(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let view = without_unknown_insertions(rw.op(id))?;
    let sources =
        view.outputs().zip(view.shared()).enumerate().filter_map(|(index, (output, shared))| {
            let source =
                tensor::precise_source(output).filter(|source| source.ty() != output.ty())?;
            let mut insertions = shared.uses().filter(|&operand| is_filled(operand));
            require(
                insertions.all(|operand| {
                    tensor::Window::of(operand.user()).overrun(source.ty()).is_none()
                }),
            )?;
            Some((index, shared.id(), source.id(), source.type_id()))
        });
    let sources: Vec<_> = sources.collect();
    require(!sources.is_empty())?;
    let (first, block, loc) = (
        view.0.operand_range(Forall::OPERANDS.outputs.group()).start,
        view.body().id(),
        view.0.loc(),
    );
    for (index, shared, source, ty) in sources.into_iter().rev() {
        rw.set_operand(id, first + index, source);
        retype(rw, shared, ty, Position::Start(block), loc, is_filled);
        retype(rw, rw.op(id).result(index).id(), ty, Position::After(id), loc, |_| false);
    }
    Some(())
}

pub(crate) fn constant_bounds(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let mut bounds = Forall(rw.op(id)).bounds();
    require(
        bounds.each_mut().map(|list| mixed::absorb_constants(rw, list, |_| true)).contains(&true),
    )?;
    set_bounds(rw, id, &bounds);
    Some(())
}

/// A tensor that no thread fills, or whose result is unused, need not be shared.
pub(crate) fn idle_outputs(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let view = without_unknown_insertions(rw.op(id))?;
    let is_idle = |(result, shared): (Value<'_>, Value<'_>)| {
        result.is_unused() || !shared.uses().any(is_filled)
    };
    let is_dropped: Vec<_> = view.0.results().zip(view.shared()).map(is_idle).collect();
    require(is_dropped.contains(&true))?;
    let (block, rank, outputs) = (view.body().id(), view.static_step().len(), view.outputs().ids());
    let remaining: ValueIds = kept(view.outputs(), &is_dropped).map(Value::id).collect();
    for (index, output) in outputs.into_iter().enumerate().filter(|&(index, _)| is_dropped[index]) {
        let shared = rw.block(block).argument(rank + index).id();
        let insertions = rw.value(shared).uses().filter(|&operand| is_filled(operand));
        for insertion in insertions.map(|operand| operand.user().id()).collect::<Vec<_>>() {
            rw.erase(insertion);
        }
        rw.replace_all_uses(shared, output);
        rw.replace_all_uses(rw.op(id).result(index).id(), output);
    }
    rw.untracked()
        .erase_arguments(block, |position| position >= rank && is_dropped[position - rank]);
    rw.untracked().set_operand_group(id, Forall::OPERANDS.outputs.group(), &remaining);
    drop_results(rw, id, &is_dropped);
    Some(())
}

/// Replaces a loop with a zero-trip dimension by its outputs, and removes single-trip dimensions.
/// With a device mapping those dimensions stay, and only their induction variables are replaced.
pub(crate) fn forall_short_dimensions(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let view = without_unknown_insertions(rw.op(id))?;
    let (block, mut bounds) = (view.body().id(), view.bounds());
    let is_mapped = view.mapping().is_some_and(|mapping| !mapping.is_empty());
    let ShortDimensions::Single(is_single) = ShortDimensions::of(rw, &view.dimensions())? else {
        require(!is_mapped)?;
        rw.replace(id, &view.outputs().ids());
        return Some(());
    };
    let counters = view.induction_variables().zip(bounds[0].clone()).zip(&is_single);
    let known = counters.filter(|&((counter, _), &single)| single && !counter.is_unused());
    let known: Vec<_> = known.map(|((counter, lower), _)| (counter.id(), lower)).collect();
    require(!is_mapped || !known.is_empty())?;
    for (counter, lower) in known {
        let value = match lower {
            Mixed::Static(number) => constant(rw, rw.ctx().int_attr(TypeId::INDEX, number)),
            Mixed::Dynamic(value) => value,
        };
        rw.replace_all_uses(counter, value);
    }
    if is_mapped {
        return Some(());
    }
    rw.untracked().erase_arguments(block, |position| is_single.get(position) == Some(&true));
    if !is_single.contains(&false) {
        return inline_single_thread(rw, id);
    }
    for list in &mut bounds {
        let mut is_single = is_single.iter();
        list.retain(|_| is_single.next() == Some(&false));
    }
    set_bounds(rw, id, &bounds);
    Some(())
}

/// The body, whose arguments are only the shared tensors, runs once; each insertion builds on the last.
fn inline_single_thread(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let view = Forall(rw.op(id));
    let (block, outputs, end) = (view.body(), view.outputs().ids(), end(view.region()).id());
    let insertions = view.insertions().map(|insertion| {
        Some((insertion.id(), argument_position(ParallelInsertSlice(insertion).dest(), block)?))
    });
    let insertions: Vec<_> = insertions.collect::<Option<_>>()?;
    rw.inline_block(block.id(), Position::Before(id), &outputs);
    let mut results = outputs;
    for (insertion, index) in insertions {
        let mut state = OpState::like(rw.op(insertion));
        state.set_def(rw.ctx(), &INSERT_SLICE);
        state.operands[InsertSlice::OPERANDS.dest] = results[index];
        results[index] = rw.build_value(state);
    }
    rw.erase(end);
    rw.replace(id, &results);
    Some(())
}
