//! Tiles that an op needs at one address, such as the accumulator that a product adds to and its
//! result.

use std::cell::OnceCell;

use hashbrown::HashMap;
use petgraph::unionfind::UnionFind;
use smallvec::SmallVec;
use tilir_ir::{Op, OpId, Result, Value};
use tilir_pto::device::Tie;
use tilir_pto::location::{AliasAnalysis, Memory, MemoryRange, is_allocation};
use tilir_pto::ops;

use super::liveness::LiveInterval;
use crate::contents::{Certainty, Contents};

/// The pairs of allocations that must get one address. It is an error if that would lose data.
pub(super) fn tied_allocations<'a>(
    function: Op<'a>,
    aliases: &AliasAnalysis<'a>,
    ties: &[(Op<'a>, Tie<'a>)],
) -> Result<Vec<[OpId; 2]>> {
    let (contents, mut pairs, mut seen) = (OnceCell::new(), Vec::new(), hashbrown::HashSet::new());
    for &(op, tie) in ties {
        let [sources, results] = [tie.source, tie.result].map(|tile| {
            let origins = aliases.origins(op, tile);
            origins
                .filter(|(it, _)| it.defining_op().is_some_and(is_allocation))
                .collect::<SmallVec<[_; 2]>>()
        });
        // Control flow that hands the result back as the source treats them as one tile already.
        let is_handed_back = sources.iter().any(|(a, _)| results.iter().any(|(b, _)| a == b));
        for ((a, part_of_a), (b, part_of_b)) in
            sources.iter().flat_map(|a| results.iter().map(move |b| (a, b)))
        {
            let Some((first, second)) = a.defining_op().zip(b.defining_op()) else { continue };
            let is_given = |allocation| ops::address_of(allocation).is_some();
            if a == b || is_given(first) && is_given(second) {
                continue;
            }
            if part_of_a.start != part_of_b.start {
                return Err(tie.error(op, "they are at different places in their tiles"));
            }
            if !seen.insert([first.id(), second.id()]) {
                continue;
            }
            let contents = contents.get_or_init(|| Contents::of(function, aliases));
            let read = lost_read(contents, *a, *b).or_else(|| lost_read(contents, *b, *a));
            if let Some(read) = read.filter(|_| !is_handed_back && !tie.keeps_source) {
                let error = tie.error(op, "that would overwrite data that is still needed");
                return Err(error.with_note(read.loc(), "this reads it"));
            }
            pairs.push([first.id(), second.id()]);
        }
    }
    Ok(pairs)
}

/// An op that reads what `kept` holds when `written` is written.
fn lost_read<'a>(
    contents: &Contents<'a, '_>,
    kept: Value<'a>,
    written: Value<'a>,
) -> Option<Op<'a>> {
    // A tile that nothing writes holds nothing to lose.
    contents.writers(kept).next()?;
    let range = MemoryRange { memory: Memory::Object(kept.id()), bytes: 0..i64::MAX };
    contents
        .writers(written)
        .find_map(|op| Some(contents.later_read(op, &range, Certainty::Possible)?.op))
}

/// Makes one interval of those that are tied. Returns the intervals, and for each given one the
/// index of that which it became part of.
pub(super) fn merged<'a>(
    intervals: &[LiveInterval<'a>],
    pairs: &[[OpId; 2]],
) -> (Vec<LiveInterval<'a>>, Vec<usize>) {
    let indices: HashMap<_, _> =
        (0..).zip(intervals).map(|(index, it)| (it.op.id(), index)).collect();
    let mut classes = UnionFind::<usize>::new(intervals.len());
    for (&a, &b) in pairs.iter().filter_map(|[a, b]| indices.get(a).zip(indices.get(b))) {
        classes.union(a, b);
    }
    let (mut merged, mut group_of) = (Vec::<LiveInterval<'a>>::new(), HashMap::new());
    let groups = intervals.iter().enumerate().map(|(index, interval)| {
        let group = *group_of.entry(classes.find(index)).or_insert(merged.len());
        match merged.get_mut(group) {
            Some(whole) => {
                whole.live.end = whole.live.end.max(interval.live.end);
                whole.bytes = whole.bytes.max(interval.bytes);
                whole.address = whole.address.or(interval.address);
            }
            // A source that is tied to another tile may live on after its last use.
            None => merged.push(LiveInterval { reuses: None, ..interval.clone() }),
        }
        group
    });
    let groups = groups.collect();
    (merged, groups)
}
