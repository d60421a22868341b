//! In-place reuse: the result of an elementwise op takes the bytes of a source that is dead after
//! it.

use hashbrown::HashMap;
use tilir_ir::{Op, Value};
use tilir_pto::{TileType, accesses, reads_before_writing};

use super::liveness::LiveInterval;

/// Whether an op may write `result` over `source`.
pub(super) fn may_overwrite(op: Op<'_>, source: Value<'_>, result: Value<'_>) -> bool {
    let layout = |tile: Value<'_>| {
        let tile = tile.ty().downcast::<TileType>()?;
        Some((tile.space, tile.element, tile.rows, tile.cols, tile.config))
    };
    reads_before_writing(op, source)
        && layout(source).is_some_and(|own| Some(own) == layout(result))
        && accesses(op).all(|(value, access)| value != source || !access.writes())
}

/// Coalesces each interval with those that reuse its bytes in place. Returns the coalesced
/// intervals, and for each given interval the index of the one that it became part of.
pub(super) fn coalesced<'a>(intervals: &[LiveInterval<'a>]) -> (Vec<LiveInterval<'a>>, Vec<usize>) {
    let (mut coalesced, mut groups) = (Vec::<LiveInterval<'a>>::new(), Vec::new());
    let mut group_of = HashMap::<_, usize>::new();
    for interval in intervals {
        let group = interval.reuses.and_then(|source| group_of.get(&source).copied());
        match group {
            Some(group) => coalesced[group].live.end = interval.live.end,
            None => coalesced.push(interval.clone()),
        }
        let group = group.unwrap_or(coalesced.len() - 1);
        group_of.insert(interval.op.id(), group);
        groups.push(group);
    }
    (coalesced, groups)
}
