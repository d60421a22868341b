//! Putting a callee's body in the place of a call.

use hashbrown::HashMap;
use tilir_ir::{
    AttrId, Block, BlockId, Ir, Loc, Location, Mapping, Op, OpId, OpState, Position, Region,
    RegionId, Trait,
};

use super::graph::inlining;

/// How many calls a location records. A chain of calls can be longer than attributes may nest.
const MAX_CALL_STACK: usize = 64;

/// Whether the body of `callee` can stand where `call` does.
pub(super) fn fits(call: Op<'_>, callee: Op<'_>) -> bool {
    let (Some(body), Some(arguments)) = (callee.callable_body(), call.call_arguments()) else {
        return false;
    };
    let returns_results = |exit: Op<'_>| exit.operands().types().eq(call.results().types());
    let may_branch = || {
        let allows_blocks = |region: Region<'_>| {
            !region.is_graph() && region.parent().is_some_and(|op| !op.has(Trait::SingleBlock))
        };
        call.parent_region().is_some_and(allows_blocks)
            && exits(body).all(|exit| jump(exit, body.entry().expect("has an exit").id()).is_some())
    };
    arguments.types().eq(body.arguments().types())
        && (only_exit(body).is_some() || may_branch())
        && exits(body).all(returns_results)
}

fn exits(body: Region<'_>) -> impl Iterator<Item = Op<'_>> {
    body.blocks().filter_map(Block::last_op).filter(|op| op.has(Trait::ReturnLike))
}

/// The return of a body that is one block.
fn only_exit(body: Region<'_>) -> Option<Op<'_>> {
    body.single_block().and_then(|_| exits(body).next())
}

/// A branch that hands the operands of a return to `target`.
fn jump(exit: Op<'_>, target: BlockId) -> Option<OpState> {
    inlining(exit)?.jump?(exit.ctx(), target, &exit.operands().ids(), exit.loc())
}

#[derive(Default)]
pub(super) struct Splicer {
    mapping: Mapping,
    /// How many calls each location that was made here records.
    call_stacks: HashMap<AttrId, usize>,
}

impl Splicer {
    pub fn copy(&mut self, ir: &mut Ir, body: RegionId) -> RegionId {
        self.mapping.clear();
        ir.clone_region(body, &mut self.mapping)
    }

    /// Replaces `call` by the blocks of `body`, which [`fits`] and which no op holds.
    pub fn replace_call(&mut self, ir: &mut Ir, call: OpId, body: RegionId) {
        self.add_call_site(ir, body, ir.op(call).loc());
        let entry = ir.region(body).entry().expect("a body has a block").id();
        let arguments = ir.op(call).call_arguments().expect("it is a call").ids();
        for (parameter, argument) in ir.block(entry).arguments().ids().into_iter().zip(arguments) {
            ir.replace_all_uses(parameter, argument);
        }
        let results =
            match only_exit(ir.region(body)).map(|exit| (exit.id(), exit.operands().ids())) {
                Some((exit, results)) => {
                    ir.erase(exit);
                    ir.move_ops(entry, Position::Before(call));
                    results
                }
                None => {
                    let (head, tail) = (Position::Before(call).block(ir), ir.split_block(call));
                    let (types, loc) = (ir.op(call).results().type_ids(), ir.op(call).loc());
                    let jumps = exits(ir.region(body))
                        .map(|exit| (exit.id(), jump(exit, tail).expect("the body fits")));
                    for (exit, jump) in jumps.collect::<Vec<_>>() {
                        ir.build(Position::Before(exit), jump);
                        ir.erase(exit);
                    }
                    ir.move_ops(entry, Position::End(head));
                    ir.move_blocks(
                        body,
                        ir.block(tail).region().expect("a call is in a region").id(),
                        Some(tail),
                    );
                    types.into_iter().map(|ty| ir.add_argument(tail, ty, loc)).collect()
                }
            };
        ir.erase_block(entry);
        ir.replace_op(call, &results);
    }

    /// Gives each op of `body` the location `callsite(its own at call)`.
    fn add_call_site(&mut self, ir: &mut Ir, body: RegionId, call: Loc) {
        let caller = call.to_attr(ir.ctx());
        if caller == AttrId::UNKNOWN_LOC {
            return;
        }
        // The return of a single block is about to go.
        let exit = only_exit(ir.region(body));
        let ops =
            ir.region(body).walk().filter(|&op| Some(op) != exit).map(|op| (op.id(), op.loc()));
        for (op, loc) in ops.collect::<Vec<_>>() {
            let callee = loc.to_attr(ir.ctx());
            let calls = 1 + [callee, caller]
                .iter()
                .filter_map(|part| self.call_stacks.get(part))
                .sum::<usize>();
            if calls <= MAX_CALL_STACK {
                let site = ir.ctx().location(Location::CallSite { callee, caller });
                self.call_stacks.insert(site, calls);
                ir.set_loc(op, loc.with_attr(site));
            }
        }
    }
}
