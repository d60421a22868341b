//! Inlines the functions that stand for one operation on tiles, and those that would overwrite
//! their callers' tiles.

use hashbrown::{HashMap, HashSet};
use tilir_ir::{Op, OpId, SymbolTables};
use tilir_pass::{Pass, PassContext, PassResult, pass};
use tilir_pto::device::{Model, Place, Sharing};
use tilir_pto::location::is_allocation;
use tilir_pto::{AddressSpace, marks, space_of, view_chain, viewed_tile};
use tilir_transforms::Inline;

use super::function_of;

pass! {
    /// Inlines `pto.tileop.helper` functions, and callees whose tiles would overlap their caller's.
    ///
    /// Each function is planned and synchronized alone, so a callee would otherwise take their callers'
    /// bytes.
    pub struct InlineHelpers: "pto-inline-backend-helpers" {}
}

impl Pass for InlineHelpers {
    const ANCHOR: Option<&str> = Some("builtin.module");

    fn run(&self, cx: &mut PassContext<'_>) -> PassResult {
        let clobbering: HashSet<_> = clobbering_calls(cx.op()).map(|it| it.callee.id()).collect();
        if clobbering.is_empty() && !cx.op().walk().any(is_marked) {
            return Ok(());
        }
        let inline = Inline { default_pipeline: String::new(), ..Inline::default() };
        inline.run_on_chosen(cx, &|op| is_marked(op) || clobbering.contains(&op.id()))?;
        let left = clobbering_calls(cx.op()).next().map(|call| {
            call.op.error("cannot be inlined, so its callee would overwrite the caller's tiles")
        });
        cx.emit_all(left);
        Ok(())
    }
}

fn is_marked(op: Op<'_>) -> bool {
    op.is(&tilir_func::FUNC) && op.attr(marks::HELPER).is_some()
}

struct Call<'a> {
    op: Op<'a>,
    caller: Op<'a>,
    callee: Op<'a>,
}

/// The calls during which a function has tiles, and one that it calls takes on-chip memory.
fn clobbering_calls(module: Op<'_>) -> impl Iterator<Item = Call<'_>> {
    let mut symbols = None;
    let calls = module.walk().filter(|op| op.callee().is_some()).filter_map(|op| {
        let callee =
            op.resolve_callee(symbols.get_or_insert_with(|| SymbolTables::under(module)))?;
        Some(Call { op, caller: function_of(op), callee })
    });
    let calls: Vec<_> = calls.collect();
    let under_tiles = spread(calls.iter().map(|call| (call.caller, call.callee)), has_tiles);
    let taking = spread(calls.iter().map(|call| (call.callee, call.caller)), takes_memory);
    calls.into_iter().filter(move |call| {
        under_tiles.contains(&call.caller.id()) && taking.contains(&call.callee.id())
    })
}

/// The functions at the start of an edge that pass a test, and all that the edges lead to from them.
fn spread<'a>(
    edges: impl Iterator<Item = (Op<'a>, Op<'a>)>,
    test: fn(Op<'a>) -> bool,
) -> HashSet<OpId> {
    let (mut successors, mut pending) = (HashMap::<_, Vec<_>>::new(), Vec::new());
    for (from, to) in edges {
        let known = successors.entry(from.id()).or_default();
        pending.extend((known.is_empty() && test(from)).then(|| from.id()));
        known.push(to.id());
    }
    let mut reached = HashSet::new();
    while let Some(function) = pending.pop() {
        reached.insert(function);
        pending.extend(successors.remove(&function).into_iter().flatten());
    }
    reached
}

fn has_tiles(function: Op<'_>) -> bool {
    let mut operands = function.walk().flat_map(Op::operands);
    operands.any(|operand| space_of(operand).is_some_and(|space| space != AddressSpace::Gm))
}

/// Whether an op has two operands in one tile that it may not be able to work on together.
fn may_need_copy(model: &Model<'_>) -> bool {
    let tiles = || {
        model.accesses().iter().enumerate().filter_map(|(index, it)| Some((index, it, it.value()?)))
    };
    let whole = |tile| view_chain(tile, viewed_tile).last();
    tiles().any(|(index, access, tile)| {
        let mut earlier = tiles().take_while(|&(other, _, _)| other < index);
        earlier.any(|(_, other, other_tile)| match model.sharing(access, other) {
            Sharing::Disjoint => whole(tile) == whole(other_tile),
            Sharing::InPlace => tile != other_tile && whole(tile) == whole(other_tile),
            Sharing::Allowed | Sharing::Same => false,
        })
    })
}

/// Whether a function uses on-chip memory that it is not given.
fn takes_memory(function: Op<'_>) -> bool {
    function.walk().any(|op| {
        let model = Model::of(op);
        is_allocation(op)
            || tilir_pto::ops::address_of(op).is_some()
            || model.scratch_rule().is_some()
            || model.defect().is_some()
            || may_need_copy(&model)
            || model.accesses().iter().any(|access| {
                access.is_destroyed
                    || access.reach > 0
                    || matches!(access.place, Place::Fixed { .. })
            })
    })
}
