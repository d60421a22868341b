//! In-place reuse: the result of an elementwise op takes the bytes of a source that is dead after
//! it.

use hashbrown::HashMap;
use tilir_ir::{Op, Value};
use tilir_pto::TileType;
use tilir_pto::device::{Model, Sharing};

use super::liveness::LiveInterval;

/// Whether an op may write `result` over `source`.
pub(super) fn may_overwrite<'a>(op: Op<'a>, source: Value<'a>, result: Value<'a>) -> bool {
    let layout = |tile: Value<'_>| {
        let tile = tile.ty().downcast::<TileType>()?;
        Some((tile.space, tile.element, tile.rows, tile.cols, tile.config))
    };
    let model = Model::of(op);
    let of = |tile| model.accesses().iter().filter(move |access| access.value() == Some(tile));
    layout(source).is_some_and(|own| Some(own) == layout(result))
        && of(source).all(|read| {
            of(result).all(|written| {
                model.sharing(read, written) == Sharing::InPlace && written.reach == 0
            })
        })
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
