//! Reading the maps and the bodies of verified ops.

use smallvec::SmallVec;
use tilir_cf::bodies::body;
use tilir_ir::affine::AffineMap;
use tilir_ir::prelude::*;

use crate::*;

/// A memref of an op, with the map that gives its indices.
#[derive(Clone, Copy, Debug)]
pub struct MemoryAccess<'a> {
    op: Op<'a>,
    /// The slot of the map.
    pub(crate) slot: usize,
    /// The position of the memref among the operands. Those of the map follow it.
    pub position: usize,
    /// The map.
    pub map: &'a AffineMap,
}

impl<'a> MemoryAccess<'a> {
    /// The memref.
    pub fn memref(self) -> Value<'a> {
        self.op.operand(self.position)
    }

    /// The positions of the map's operands.
    pub fn inputs(self) -> std::ops::Range<usize> {
        self.position + 1..self.position + 1 + self.map.inputs()
    }

    /// The map's operands.
    pub fn operands(self) -> Values<'a> {
        self.op.operands().slice(self.inputs())
    }

    /// The map with its operands.
    pub fn indices(self) -> Applied {
        Applied::new(self.map, self.operands())
    }
}

/// The accesses of a load, a store, a prefetch or a DMA op, in the order of its operands. Other ops have none.
pub fn accesses(op: Op<'_>) -> SmallVec<[MemoryAccess<'_>; 1]> {
    let (mut position, slots): (_, &[usize]) = match_op!(op, {
        _load @ Load => (Load::OPERANDS.memref.position(), &[Load::ATTRS.map.slot]),
        _store @ Store => (Store::OPERANDS.memref.position(), &[Store::ATTRS.map.slot]),
        _hint @ Prefetch => (Prefetch::OPERANDS.memref.position(), &[Prefetch::ATTRS.map.slot]),
        _wait @ DmaWait => (0, &[DmaWait::ATTRS.tag_map.slot]),
        _start @ DmaStart => (
            0,
            &[DmaStart::ATTRS.src_map.slot, DmaStart::ATTRS.dst_map.slot, DmaStart::ATTRS.tag_map.slot],
        ),
        _ => (0, &[]),
    });
    let access = |&slot: &usize| {
        let access = MemoryAccess { op, slot, position, map: op.slot(slot)?.as_affine_map()? };
        position = access.inputs().end;
        Some(access)
    };
    slots.iter().filter_map(access).collect()
}

impl Mapped<'_> {
    /// The map with its operands.
    pub fn applied(self) -> Applied {
        Applied::new(self.map(), self.operands())
    }
}

tilir_cf::loop_accessors!(For);

impl<'a> For<'a> {
    /// The lower and the upper bounds.
    pub fn bounds(self) -> [Applied; 2] {
        [
            Applied::new(self.lower_map(), self.lower_operands()),
            Applied::new(self.upper_map(), self.upper_operands()),
        ]
    }

    /// The lower and the upper bound, each if it is one number.
    pub fn constant_bounds(self) -> [Option<i64>; 2] {
        [self.lower_map(), self.upper_map()]
            .map(|map| if let [only] = &map.results[..] { only.as_constant() } else { None })
    }

    /// How often the body runs, if both bounds are numbers.
    pub fn trip_count(self) -> Option<u64> {
        let [lower, upper] = self.constant_bounds();
        Some(upper?.max(lower?).abs_diff(lower?).div_ceil(self.step().unsigned_abs().max(1)))
    }

    /// The loop whose induction variable a value is.
    pub fn counting(value: Value<'a>) -> Option<Self> {
        let owner: Self = value.block()?.parent()?.cast()?;
        (owner.region().arguments().get(0)? == value).then_some(owner)
    }
}

impl If<'_> {
    /// The expressions of the constraints, as a map with its operands.
    pub fn constraints(self) -> Applied {
        let set = self.condition();
        let results = set.constraints.iter().map(|it| it.expr.clone()).collect();
        let map = AffineMap { dims: set.dims, symbols: set.symbols, results };
        Applied { map, operands: self.operands().ids() }
    }
}

impl<'a> Parallel<'a> {
    /// The block that runs for each point; its arguments are the induction variables.
    pub fn body(self) -> Block<'a> {
        body(self.region())
    }

    /// All lower bounds and all upper bounds.
    pub fn bounds(self) -> [Applied; 2] {
        let split = self.lower_map().inputs();
        [
            Applied::new(self.lower_map(), self.operands().slice(0..split)),
            Applied::new(self.upper_map(), self.operands().slice(split..usize::MAX)),
        ]
    }

    /// For the lower and for the upper bounds, those of each dimension.
    pub fn bounds_by_dimension(self) -> [Vec<Applied>; 2] {
        let [lower, upper] = self.bounds();
        [(lower, self.lower_groups()), (upper, self.upper_groups())].map(|(all, sizes)| {
            let mut rest = all.map.results.iter().cloned();
            let group = |&size: &i64| all.with_results(rest.by_ref().take(size as usize).collect());
            sizes.iter().map(group).collect()
        })
    }
}

/// The operands of a DMA op that follow its accesses: the number of elements, and perhaps a stride and the number
/// of elements for each stride.
pub fn counts(op: Op<'_>) -> Values<'_> {
    op.operands().slice(accesses(op).last().map_or(0, |last| last.inputs().end)..usize::MAX)
}
