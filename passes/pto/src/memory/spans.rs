//! The bytes behind a value, in terms that can be compared.

use std::ops::Range;

use tilir_ir::{Op, Value, ValueId};
use tilir_pto::ops::{self, MULTI_BUFFER_ADDRS};
use tilir_pto::{AddressSpace, folded_int, space_of};

use super::claim::slot_stride;
use super::{Aliases, Claim, address, is_allocation};

/// Memory that shares no byte with any other.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Memory {
    /// An on-chip buffer.
    Buffer(AddressSpace),
    /// That of an argument, or of a tile that has no address.
    Behind(ValueId),
}

/// Some bytes of a memory. They end at `i64::MAX` if their end is not known.
#[derive(Clone)]
pub(crate) struct Span {
    pub memory: Memory,
    pub bytes: Range<i64>,
}

impl Span {
    /// The bytes `part` of what takes `size` bytes from `start`, or else the whole buffer.
    fn of_buffer(space: AddressSpace, start: Option<i64>, size: i64, part: &Range<i64>) -> Self {
        let bytes = start.map_or(0..i64::MAX, |start| {
            start.saturating_add(part.start)..start.saturating_add(part.end.min(size))
        });
        Self { memory: Memory::Buffer(space), bytes }
    }
}

impl Aliases<'_> {
    /// Calls `visit` with everything that an access through `value` may reach.
    pub fn spans(&self, value: Value<'_>, mut visit: impl FnMut(Span)) {
        for (origin, part) in self.origins(value) {
            let maker = origin.defining_op();
            let placer = maker.filter(|&op| is_allocation(op) && address(op).is_some());
            let claims =
                placer.and_then(Claim::of).into_iter().chain(self.moves(origin).iter().copied());
            for Claim { space, start, bytes } in claims {
                visit(Span::of_buffer(space, start, bytes, &part));
            }
            if placer.is_none() && maker.and_then(|op| placed(op, &part, &mut visit)).is_none() {
                visit(Span { memory: Memory::Behind(origin.id()), bytes: part });
            }
        }
    }
}

/// Visits `part` of the result of an op that has an on-chip address by other means than `addr`.
fn placed(op: Op<'_>, part: &Range<i64>, visit: &mut impl FnMut(Span)) -> Option<()> {
    let space = space_of(op.result(0)).filter(|&space| space != AddressSpace::Gm)?;
    if op.is(&ops::CASTPTR) {
        visit(Span::of_buffer(space, folded_int(op.operand(0)), i64::MAX, part));
        return Some(());
    }
    let stride = slot_stride(op.result(0))?;
    for (slot, &start) in (0..).zip(op.attr(MULTI_BUFFER_ADDRS)?.as_ints()?) {
        let first = stride.saturating_mul(slot);
        let within = (part.start - first).max(0)..part.end - first;
        if within.start < within.end.min(stride) {
            visit(Span::of_buffer(space, Some(start), stride, &within));
        }
    }
    Some(())
}
