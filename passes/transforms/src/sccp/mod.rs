//! Sparse conditional constant propagation.

mod solver;

use hashbrown::HashMap;
use hashbrown::hash_map::Entry;
use tilir_ir::interfaces::Removability;
use tilir_ir::rewrite::{Materialize, constant_home};
use tilir_ir::{AttrId, BlockId, Ir, Loc, Op, OpId, Position, Trait, TypeId, ValueId, ValueIds};
use tilir_pass::{Pass, PassContext, PassResult, pass};

use self::solver::{LatticeValue, Solver};

pass! {
    /// Replaces each value that is the same constant on every path that can run with that constant.
    ///
    /// It follows branches, regions, and calls. The arguments of a function count only if it is not
    /// public and nothing but calls refers to it. Ops that cannot run stay for `canonicalize`.
    pub struct Sccp: "sccp" {}
}

impl Pass for Sccp {
    fn run(&self, cx: &mut PassContext<'_>) -> PassResult {
        let facts = Solver::solve(cx.op());
        let replaced = Replacer { facts, made: HashMap::new() }.run(cx.ir, cx.root);
        cx.count("constant values", replaced);
        Ok(())
    }
}

/// Gives the uses of the values that are constants to constant ops.
struct Replacer {
    facts: HashMap<ValueId, LatticeValue>,
    /// The new constants, by home, dialect, value and type.
    made: HashMap<(BlockId, &'static str, AttrId, TypeId), ValueId>,
}

impl Replacer {
    /// Goes through the blocks in MLIR's order, which decides the order of the constants.
    fn run(mut self, ir: &mut Ir, root: OpId) -> usize {
        let (mut pending, mut replaced, mut removability) =
            (Vec::new(), 0, Removability::default());
        push_blocks(ir.op(root), None, &mut pending);
        while let Some((block, home)) = pending.pop() {
            for op in ir.block(block).ops().map(Op::id).collect::<Vec<_>>() {
                let constants = self.replace(ir, home, ir.op(op).results().ids());
                replaced += if ir.op(op).has(Trait::Constant) { 0 } else { constants };
                if constants > 0
                    && constants == ir.op(op).num_results()
                    && removability.allows(ir.op(op))
                {
                    ir.erase(op);
                } else {
                    push_blocks(ir.op(op), Some(home), &mut pending);
                }
            }
            replaced += self.replace(ir, home, ir.block(block).arguments().ids());
        }
        replaced
    }

    /// Returns how many of the values were constants.
    fn replace(&mut self, ir: &mut Ir, home: BlockId, values: ValueIds) -> usize {
        values
            .into_iter()
            .filter_map(|value| {
                self.constant_for(ir, home, value)
                    .map(|constant| ir.replace_all_uses(value, constant))
            })
            .count()
    }

    fn constant_for(&mut self, ir: &mut Ir, home: BlockId, value: ValueId) -> Option<ValueId> {
        let &LatticeValue::Constant(attr, origin) = self.facts.get(&value)? else { return None };
        let (ty, dialect) = (ir.value(value).type_id(), origin.dialect_name());
        if let Some(&made) = self.made.get(&(home, dialect, attr, ty)) {
            return Some(made);
        }
        let state = ir.ctx().dialect_interface::<Materialize>(dialect)?.0(
            ir.ctx(),
            attr,
            ty,
            Loc::UNKNOWN,
        )?;
        // One dialect may use the constants of another.
        let constant = match self.made.entry((home, state.def.dialect_name(), attr, ty)) {
            Entry::Occupied(made) => *made.get(),
            Entry::Vacant(place) => {
                let op = ir.build(Position::Start(home), state);
                *place.insert(ir.op(op).only_result().id())
            }
        };
        self.made.insert((home, dialect, attr, ty), constant);
        Some(constant)
    }
}

/// Pushes the blocks of each region so that its first is on top, each with its [`constant_home`].
/// `around` is that of the op's own block.
fn push_blocks(op: Op<'_>, around: Option<BlockId>, pending: &mut Vec<(BlockId, BlockId)>) {
    let shared = around.filter(|_| op.allows_captures());
    for region in op.regions() {
        let blocks = std::iter::successors(region.last_block(), |block| block.prev());
        pending.extend(
            blocks.map(|block| (block.id(), shared.unwrap_or_else(|| constant_home(block).id()))),
        );
    }
}
