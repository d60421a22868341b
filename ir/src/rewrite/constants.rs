//! Keeping one op for each constant, at the start of its function.

use hashbrown::HashMap;
use hashbrown::hash_map::Entry;

use super::Rewriter;
use super::worklist::Worklist;
use crate::{AttrId, Block, BlockId, Ir, Op, OpDef, OpId, Position, Trait, TypeId, ValueId};

/// The block where the constants of a block belong: the entry of the closest region that is not to
/// use the values around it.
pub fn constant_home(block: Block<'_>) -> Block<'_> {
    let is_boundary = |op: Op<'_>| !op.allows_captures() || op.block().is_none();
    let mut regions = std::iter::successors(block.region(), |region| region.parent_region());
    regions
        .find(|region| region.parent().is_none_or(is_boundary))
        .and_then(|region| region.entry())
        .unwrap_or(block)
}

/// The constants that one walk has met.
#[derive(Default)]
pub(super) struct ConstantPool {
    known: HashMap<(BlockId, &'static OpDef, AttrId, TypeId), (OpId, ValueId)>,
    /// The last block that was looked up, and the block that its constants are hoisted to.
    last_home: Option<(BlockId, BlockId)>,
}

impl ConstantPool {
    pub fn clear(&mut self) {
        super::clear_for_reuse(&mut self.known);
        self.last_home = None;
    }

    fn home_of(&mut self, block: Block<'_>) -> BlockId {
        let known = self.last_home.filter(|&(last, _)| block == last);
        self.last_home.insert(known.unwrap_or_else(|| (block.id(), constant_home(block).id()))).1
    }

    /// Replaces a constant op with an earlier equal one, or else hoists it. A constant that is
    /// shared or moved this way loses its location. Returns whether the op stays.
    pub fn admit(&mut self, ir: &mut Ir, worklist: &mut Worklist, id: OpId) -> bool {
        let op = ir.op(id);
        let (Some(block), Some(value)) = (op.block(), op.inherent(0)) else { return true };
        let (home, result) = (self.home_of(block), op.result(0));
        match self.known.entry((home, op.def(), value.id(), result.type_id())) {
            Entry::Occupied(earlier) => {
                let &(earlier, value) = earlier.get();
                Rewriter::tracking(ir, id, worklist).replace(id, &[value]);
                forget_location(ir, earlier);
                false
            }
            Entry::Vacant(place) => {
                place.insert((id, result.id()));
                if block != home || op.prev().is_some_and(|prev| !prev.has(Trait::Constant)) {
                    ir.insert(id, Position::Start(home));
                    forget_location(ir, id);
                }
                true
            }
        }
    }
}

/// The op prints as `loc(unknown)`, but diagnostics still find its text.
fn forget_location(ir: &mut Ir, op: OpId) {
    let loc = ir.op(op).loc().with_attr(AttrId::UNKNOWN_LOC);
    ir.set_loc(op, loc);
}
