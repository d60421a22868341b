//! Tiles that an op needs at one address, such as the accumulator that a product adds to and its
//! result.

use hashbrown::HashMap;
use petgraph::unionfind::UnionFind;
use smallvec::SmallVec;
use tilir_ir::{Op, OpId, Result, Value};
use tilir_pto::device::Tie;
use tilir_pto::location::{AliasAnalysis, Memory, MemoryRange, is_allocation};
use tilir_pto::ops;

use super::liveness::LiveInterval;
use crate::contents::{Certainty, Contents, Use};

/// The pairs of allocations that must get one address. It is an error if that would lose data.
pub(super) fn tied_allocations<'a>(
    function: Op<'a>,
    aliases: &AliasAnalysis<'a>,
    ties: &[(Op<'a>, Tie<'a>)],
) -> Result<Vec<[OpId; 2]>> {
    let mut links = Vec::new();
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
            let may_lose_data = !is_handed_back && !tie.keeps_source;
            links.push(Link { op, tie, allocations: [first, second], may_lose_data });
        }
    }
    if !links.is_empty() {
        check_classes(&links, &Contents::of(function, aliases))?;
    }
    Ok(links.iter().map(|link| link.allocations.map(Op::id)).collect())
}

/// Two allocations that an op ties.
struct Link<'a> {
    op: Op<'a>,
    tie: Tie<'a>,
    allocations: [Op<'a>; 2],
    may_lose_data: bool,
}

/// Requires that, of the tiles that come to share an address, none is written while another is live.
fn check_classes<'a>(links: &[Link<'a>], contents: &Contents<'a, '_>) -> Result {
    // Each tile with the first link that names it.
    let (mut tiles, mut indices) = (Vec::new(), HashMap::new());
    let mut classes = UnionFind::<usize>::new(2 * links.len());
    for link in links {
        let [a, b] = link.allocations.map(|allocation| {
            *indices.entry(allocation.id()).or_insert_with(|| {
                tiles.push((allocation.only_result(), link));
                tiles.len() - 1
            })
        });
        classes.union(a, b);
    }
    let mut order: Vec<_> =
        (0..tiles.len()).map(|index| (classes.find_mut(index), index)).collect();
    order.sort_unstable();
    for class in order.chunk_by(|a, b| a.0 == b.0) {
        let members = || class.iter().map(|&(_, index)| tiles[index]);
        if !members().all(|(_, link)| link.may_lose_data) {
            continue;
        }
        let mut writes: Vec<_> = members()
            .flat_map(|(tile, _)| contents.writes_of(tile).map(move |it| (it, tile)))
            .collect();
        writes.sort_by_key(|(write, _)| write.time);
        for (tile, link) in members() {
            if let Some(read) = lost_read(contents, tile, &writes) {
                let error =
                    link.tie.error(link.op, "that would overwrite data that is still needed");
                return Err(error.with_note(read.loc(), "this reads it"));
            }
        }
    }
    Ok(())
}

/// An op that reads what `kept` holds when another tile is written. The `writes` are sorted by time.
fn lost_read<'a>(
    contents: &Contents<'a, '_>,
    kept: Value<'a>,
    writes: &[(&Use<'a>, Value<'a>)],
) -> Option<Op<'a>> {
    // A tile that nothing writes holds nothing to lose.
    contents.writes_of(kept).next()?;
    let [first, last] =
        [contents.uses_of(kept).next()?, contents.uses_of(kept).last()?].map(|it| it.time);
    // Outside its uses a tile is live only around a loop, which the nearest write on each side shows.
    let start = writes.partition_point(|(write, _)| write.time < first).saturating_sub(1);
    let end = (writes.partition_point(|(write, _)| write.time <= last) + 1).min(writes.len());
    let range = MemoryRange { memory: Memory::Object(kept.id()), bytes: 0..i64::MAX };
    let mut others = writes[start..end].iter().filter(|&&(_, tile)| tile != kept);
    others
        .find_map(|(write, _)| Some(contents.later_read(write.op, &range, Certainty::Possible)?.op))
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
