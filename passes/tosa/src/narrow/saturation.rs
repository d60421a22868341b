//! Constants beyond the narrow range that only serve as bounds, such as the lowest `i64` in a `maximum`.
//!
//! Such a constant becomes the nearest end of the range. That keeps the order of values, so it loses nothing if the
//! constant is only moved and compared until some op drops it. This module follows it there.

use hashbrown::{HashMap, HashSet};
use tilir_ir::prelude::*;
use tilir_tosa::{Opcode, Role, ops};
use tilir_tosa_eval::Tensor;

use super::Range;

/// Where a number lies relative to the narrow range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Zone {
    Below,
    Within,
    Above,
}

/// The zones that the elements of a tensor may lie in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Zones([bool; 3]);

impl FromIterator<Zone> for Zones {
    fn from_iter<I: IntoIterator<Item = Zone>>(zones: I) -> Self {
        let mut set = [false; 3];
        zones.into_iter().for_each(|zone| set[zone as usize] = true);
        Self(set)
    }
}

impl Zones {
    const WITHIN: Self = Self([false, true, false]);

    fn iter(self) -> impl Iterator<Item = Zone> {
        [Zone::Below, Zone::Within, Zone::Above].into_iter().filter(move |&zone| self.has(zone))
    }

    fn has(self, zone: Zone) -> bool {
        self.0[zone as usize]
    }

    fn pairs(self, other: Self) -> impl Iterator<Item = (Zone, Zone)> {
        self.iter().flat_map(move |a| other.iter().map(move |b| (a, b)))
    }

    fn pick(self, other: Self, choose: fn(Zone, Zone) -> Zone) -> Self {
        self.pairs(other).map(|(a, b)| choose(a, b)).collect()
    }

    /// After a reduction in which `loser` loses to every value that fits. Like any result that is computed at run
    /// time, this one is taken to fit if it can.
    fn without(self, loser: Zone) -> Self {
        self.iter().filter(|&zone| zone != loser || !self.has(Zone::Within)).collect()
    }
}

/// A tensor that may hold elements of a saturated constant.
#[derive(Clone, Copy)]
struct Saturated {
    zones: Zones,
    /// The constant, and its first element that does not fit.
    origin: (OpId, usize),
}

/// A comparison that stands for another one with a saturated operand.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Comparison {
    opcode: Opcode,
    is_swapped: bool,
}

/// The saturated constants of a graph, and the tensors that they reach.
#[derive(Default)]
pub(super) struct Saturation {
    tensors: HashMap<ValueId, Saturated>,
    /// The keys of `tensors`, in the order of the text.
    order: Vec<ValueId>,
    /// The uses of saturated tensors whose ops still give the right result.
    safe_uses: HashSet<(OpId, ValueId)>,
    comparisons: Vec<(OpId, Comparison)>,
}

impl Saturation {
    /// Notes a constant of which `element` is the first that was saturated.
    pub(super) fn add_constant(&mut self, constant: Op<'_>, zones: Zones, element: usize) {
        self.mark(constant, Saturated { zones, origin: (constant.id(), element) });
    }

    fn mark(&mut self, op: Op<'_>, result: Saturated) {
        if result.zones != Zones::WITHIN {
            self.tensors.insert(op.only_result().id(), result);
            self.order.push(op.only_result().id());
        }
    }

    fn zones(&self, value: Value<'_>) -> Zones {
        self.tensors.get(&value.id()).map_or(Zones::WITHIN, |tensor| tensor.zones)
    }

    /// Follows saturated operands through an op that is being narrowed.
    pub(super) fn visit(&mut self, op: Op<'_>, range: Range) {
        let saturated = op.operands().filter(|operand| self.tensors.contains_key(&operand.id()));
        let saturated: Vec<_> = saturated.map(Value::id).collect();
        let Some(first) = saturated.first() else { return };
        let origin = self.tensors[first].origin;
        if let Some(zones) = self.result_zones(op, range) {
            self.safe_uses.extend(saturated.into_iter().map(|operand| (op.id(), operand)));
            self.mark(op, Saturated { zones, origin });
        }
    }

    /// `None` if the op would take the end of the range for the constant's real value.
    fn result_zones(&mut self, op: Op<'_>, range: Range) -> Option<Zones> {
        use Opcode::*;
        let opcode = Opcode::of(op)?;
        let each = |role| opcode.operands(op, role).map(|operand| self.zones(operand));
        let input = || self.zones(Role::Input.of(op));
        let bound =
            |attr| Some(Zones::from_iter([range.zone(Tensor::from_attr(attr).ok()?.first())]));
        Some(match opcode {
            Identity | Reshape | Reverse | Slice | Tile | Transpose | Pad | Select | Concat
            | Gather | RowGather | Scatter
                if each(Role::Indices).all(|zones| zones == Zones::WITHIN) =>
            {
                each(Role::SameElement).flat_map(Zones::iter).collect()
            }
            Maximum => each(Role::Broadcast).reduce(|a, b| a.pick(b, Zone::max))?,
            Minimum => each(Role::Broadcast).reduce(|a, b| a.pick(b, Zone::min))?,
            Clamp => input()
                .pick(bound(ops::Clamp(op).min_val())?, Zone::max)
                .pick(bound(ops::Clamp(op).max_val())?, Zone::min),
            ReduceMax | MaxPool2d | MaxPool2dAdaptive => input().without(Zone::Below),
            ReduceMin => input().without(Zone::Above),
            ArgMax if input().without(Zone::Below) == Zones::WITHIN => Zones::WITHIN,
            ArgMin if input().without(Zone::Above) == Zones::WITHIN => Zones::WITHIN,
            Dim => Zones::WITHIN,
            Equal | Greater | GreaterEqual => {
                let (left, right) = (ops::Comparison(op).input1(), ops::Comparison(op).input2());
                let is_float = left.ty().element().is_float();
                let exact =
                    Comparison::exact(opcode, self.zones(left), self.zones(right), is_float)?;
                if exact != (Comparison { opcode, is_swapped: false }) {
                    self.comparisons.push((op.id(), exact));
                }
                Zones::WITHIN
            }
            _ => return None,
        })
    }

    /// Fails if the value of a saturated constant matters to some op. `narrow` is the name of the type.
    pub(super) fn check(&self, ir: &Ir, narrow: &str) -> Result {
        for &value in &self.order {
            let mut users = ir.value(value).users();
            if let Some(user) = users.find(|user| !self.safe_uses.contains(&(user.id(), value))) {
                let (constant, element) = self.tensors[&value].origin;
                let note = format_args!("its value can reach this '{}'", user.name());
                return Err(super::out_of_range(ir.op(constant), element, narrow)
                    .with_note(user.loc(), note));
            }
        }
        Ok(())
    }

    /// Replaces the comparisons that saturation would make wrong at the ends of the range.
    pub(super) fn fix_comparisons(&self, ir: &mut Ir) {
        for &(id, Comparison { opcode, is_swapped }) in &self.comparisons {
            let mut state = OpState::like(ir.op(id));
            state.set_def(ir.ctx(), opcode.def());
            if is_swapped {
                state.operands.reverse();
            }
            let new = ir.build(Position::Before(id), state);
            ir.replace_op(id, &[ir.op(new).only_result().id()]);
        }
    }
}

impl Comparison {
    /// The comparison that gives on saturated operands what `opcode` gave on the wide ones. A saturated element
    /// ties with the last value that fits, so `x > lowest` must become `x >= lowest`.
    fn exact(opcode: Opcode, left: Zones, right: Zones, is_float: bool) -> Option<Self> {
        let any = |test: fn(Zone, Zone) -> bool| left.pairs(right).any(|(a, b)| test(a, b));
        let (has_less, has_more) = (any(|a, b| a < b), any(|a, b| a > b));
        if has_less && has_more || any(|a, b| a == b && a != Zone::Within) {
            return None;
        }
        let ordering = if has_more { Opcode::GreaterEqual } else { Opcode::Greater };
        match (opcode, any(|a, b| a == b)) {
            // Never true. An infinity lies past a saturated float, though.
            (Opcode::Equal, false) if !is_float => {
                Some(Self { opcode: Opcode::Greater, is_swapped: has_more })
            }
            (Opcode::Equal, _) => None,
            // Elements that fit on both sides need the op's own answer to a tie.
            (_, true) if opcode != ordering => None,
            _ => Some(Self { opcode: ordering, is_swapped: false }),
        }
    }
}
