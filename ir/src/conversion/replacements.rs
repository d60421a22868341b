//! The replacements and casts that a conversion has recorded, and applying them at its end.

use std::ops::Range;

use hashbrown::{HashMap, HashSet};

use super::TypeConverter;
use crate::{BlockId, Ir, OpId, Result, TypeId, UseId, Value, ValueId};

/// A cast that the type converter built.
struct Cast {
    input: ValueId,
    result: ValueId,
    /// The indices of its ops.
    ops: Range<usize>,
}

#[derive(Default)]
pub(super) struct Replacements {
    values: HashMap<ValueId, ValueId>,
    /// The keys of `values` in the order of recording, so that the output does not depend on hashing.
    order: Vec<ValueId>,
    stand_ins: HashSet<ValueId>,
    /// The ops that go at the end, with all that they still hold.
    removed: HashSet<OpId>,
    /// Those of them that a pattern named.
    removed_roots: Vec<OpId>,
    roots_with_nested_removed: usize,
    /// Blocks whose ops were moved out. Their arguments are in use until the end.
    emptied_blocks: Vec<BlockId>,
    casts: Vec<Cast>,
    cast_results: HashMap<(ValueId, TypeId), ValueId>,
}

impl Replacements {
    /// A number that rises with everything that is recorded.
    pub fn count(&self) -> usize {
        self.order.len() + self.removed_roots.len() + self.emptied_blocks.len()
    }

    pub fn cast_count(&self) -> usize {
        self.casts.len()
    }

    pub fn replace(&mut self, old: ValueId, new: ValueId) {
        // Resolving first keeps the chains free of cycles.
        let new = self.resolve(new);
        if old != new && self.values.insert(old, new).is_none() {
            self.order.push(old);
        }
    }

    /// Records the stand-in that has taken over the uses of a value whose type changed in place.
    pub fn retype(&mut self, stand_in: ValueId, value: ValueId) {
        self.stand_ins.insert(stand_in);
        self.replace(stand_in, value);
    }

    pub fn is_stand_in(&self, value: ValueId) -> bool {
        self.stand_ins.contains(&value)
    }

    /// Whether the type converter built an op, which is then legal whatever the target says.
    pub fn is_cast(&self, op: OpId) -> bool {
        let later = self.casts.partition_point(|cast| cast.ops.end <= op.index());
        self.casts.get(later).is_some_and(|cast| cast.ops.contains(&op.index()))
    }

    pub fn remove(&mut self, op: OpId) {
        if self.removed.insert(op) {
            self.removed_roots.push(op);
        }
    }

    /// Removes what the removed ops still hold, once their pattern has moved out what it keeps.
    pub fn remove_nested(&mut self, ir: &Ir) {
        let roots = self.removed_roots[self.roots_with_nested_removed..].iter();
        self.removed.extend(roots.flat_map(|&op| ir.op(op).walk().skip(1)).map(OpId::from));
        self.roots_with_nested_removed = self.removed_roots.len();
    }

    pub fn remove_block(&mut self, block: BlockId) {
        self.emptied_blocks.push(block);
    }

    pub fn is_removed(&self, op: OpId) -> bool {
        self.removed.contains(&op)
    }

    /// The value that stands for `value` now.
    pub fn resolve(&self, value: ValueId) -> ValueId {
        let chain = std::iter::successors(Some(value), |value| self.values.get(value).copied());
        chain.last().unwrap_or(value)
    }

    /// The converted form of a value: its replacement, or else the value cast to its converted type.
    pub fn converted(&mut self, ir: &mut Ir, types: &TypeConverter<'_>, id: ValueId) -> ValueId {
        let current = self.resolve(id);
        // A value that was retyped in place has its converted type; asking about its stand-in, which
        // no rule for values knows, could give another.
        if self.is_stand_in(id) {
            return current;
        }
        let ty = types.convert_value(ir.value(id));
        self.with_type(ir, types, current, ty)
    }

    /// `input` if it has the type, or else a cast that follows its definition and so serves all uses.
    fn with_type(
        &mut self,
        ir: &mut Ir,
        types: &TypeConverter<'_>,
        input: ValueId,
        ty: TypeId,
    ) -> ValueId {
        if ir.value(input).type_id() == ty {
            return input;
        }
        *self.cast_results.entry((input, ty)).or_insert_with(|| {
            let first_op = ir.op_count();
            let result = types.cast(&mut ir.builder_after(input), input, ty);
            self.casts.push(Cast { input, result, ops: first_op..ir.op_count() });
            result
        })
    }

    /// Makes the recorded changes, and leaves every use with the type that it had.
    pub fn commit(&mut self, ir: &mut Ir, types: &TypeConverter<'_>) -> Result {
        self.remove_nested(ir);
        // A use that was converted before its definition got a cast that is needless by now.
        for cast in &self.casts {
            let current = self.resolve(cast.input);
            if ir.value(current).type_id() == ir.value(cast.result).type_id() {
                ir.replace_all_uses(cast.result, current);
            }
        }
        for &op in &self.removed {
            ir.set_operands(op, &[]);
        }
        self.erase_unused_casts(ir);

        for old in std::mem::take(&mut self.order) {
            if ir.value(old).is_unused() {
                continue;
            }
            let (current, ty) = (self.resolve(old), ir.value(old).type_id());
            let new = self.with_type(ir, types, current, ty);
            // Oldest first, so that the uses keep their order.
            let uses: Vec<UseId> = ir.value(old).uses().map(UseId::from).collect();
            uses.into_iter().rev().for_each(|operand| ir.set_use(operand, new));
        }

        let still_used =
            |&op: &OpId| Some((op, ir.op(op).results().flat_map(Value::users).next()?));
        let dangling = self.removed_roots.iter().find_map(still_used).map(|(op, user)| {
            let error = ir.op(op).error("was erased by a conversion, but its result is still used");
            error.with_note(user.loc(), "the use is here")
        });
        self.removed_roots.iter().rev().for_each(|&op| ir.erase(op));
        self.emptied_blocks.iter().for_each(|&block| ir.erase_block(block));
        dangling.map_or(Ok(()), Err)
    }

    /// Every operand is converted before a pattern is tried, whether the pattern needs it or not.
    fn erase_unused_casts(&mut self, ir: &mut Ir) {
        let is_needed = |ir: &Ir, cast: &Cast, replacements: &HashSet<ValueId>| {
            !ir.value(cast.result).is_unused() || replacements.contains(&cast.result)
        };
        if self.casts.iter().all(|cast| !ir.value(cast.result).is_unused()) {
            return;
        }
        let used = self.order.iter().filter(|&&old| !ir.value(old).is_unused());
        let replacements = used.map(|&old| self.resolve(old)).collect();
        let mut kept = Vec::new();
        for cast in std::mem::take(&mut self.casts).into_iter().rev() {
            if is_needed(ir, &cast, &replacements) {
                kept.push(cast);
                continue;
            }
            self.cast_results.remove(&(cast.input, ir.value(cast.result).type_id()));
            cast.ops.rev().for_each(|index| ir.erase(OpId::from_index(index)));
        }
        self.casts = kept;
    }
}
