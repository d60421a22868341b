//! Patterns that replace an op by the contents of one of its regions.

use tilir_cf as cf;
use tilir_ir::ValueIds;
use tilir_ir::interfaces::{Callable, Edge};
use tilir_ir::prelude::*;
use tilir_ir::rewrite::{Rewriter, require};

use crate::flow::counted_edges;
use crate::{EXECUTE_REGION, ExecuteRegion, For, YIELD};

/// An `scf.execute_region` followed by more ops than this is postponed until they have been
/// visited.
const MANY_FOLLOWERS: usize = 256;

/// The edge that control is certain to take from a source.
fn only_edge(op: Op<'_>, source: Op<'_>) -> Option<Edge> {
    let constant = source.operands().next().and_then(Value::constant);
    let mut edges = counted_edges(op, source, &[constant]);
    edges.pop().filter(|_| edges.is_empty())
}

/// An op that runs one known region once, or none, is that region.
pub(crate) fn inline_only_path(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rw.op(id);
    require(op.cast::<ExecuteRegion<'_>>().is_none_or(|execute| execute.no_inline().is_none()))?;
    let entry = only_edge(op, op)?;
    let mut values = op.operands().slice(entry.operands).ids();
    if let Some(region) = entry.region {
        let block = op.region(region).single_block()?;
        let exit = only_edge(op, block.last_op().filter(|end| end.is_registered())?)
            .filter(|exit| exit.region.is_none())?;
        if let Some(view) = op.cast::<For<'_>>() {
            values.insert(0, view.lower_bound().id());
        }
        values = rw.inline_body(block.id(), Position::Before(id), &values)[exit.operands].into();
    }
    rw.replace(id, &values);
    Some(())
}

/// The blocks of an `scf.execute_region` join those around it, where a region may have several.
pub(crate) fn inline_blocks(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rw.op(id);
    require(ExecuteRegion(op).no_inline().is_none() && rw.ctx().dialect("cf").is_some())?;
    require(op.parent().is_some_and(|parent| {
        parent.is(&EXECUTE_REGION) || parent.interface::<Callable>().is_some()
    }))?;
    // Splitting a block moves every later op, so a long sequence of these is inlined last to first.
    if std::iter::successors(op.next(), |next| next.next()).nth(MANY_FOLLOWERS).is_some()
        && rw.postpone(id)
    {
        return None;
    }
    let op = rw.op(id);
    let (head, outer, inner, loc) =
        (op.block()?.id(), op.parent_region()?.id(), ExecuteRegion(op).region().id(), op.loc());
    let (entry, types) = (ExecuteRegion(op).region().entry()?.id(), op.results().type_ids());
    let yields: Vec<_> = op.region_exits().filter(|exit| exit.is(&YIELD)).map(Op::id).collect();
    let tail = rw.untracked().split_block(id);
    rw.build_at(Position::End(head), cf::BR::build(&[], entry));
    for exit in yields {
        rw.replace_with(
            exit,
            cf::BR::build(&rw.op(exit).operands().ids(), tail).or_at(rw.op(exit).loc()),
        );
    }
    rw.untracked().move_blocks(inner, outer, Some(tail));
    let results: ValueIds =
        types.into_iter().map(|ty| rw.untracked().add_argument(tail, ty, loc)).collect();
    rw.replace(id, &results);
    Some(())
}
