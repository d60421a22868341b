//! Finds, among many ops, those that touch the bytes of a given one.

use std::ops::Range;

use hashbrown::HashMap;

use super::work_set::WorkId;
use crate::memory::{Memory, Span};

/// Bytes that an op reads or writes.
#[derive(Clone)]
pub(super) struct Touch {
    pub work: WorkId,
    pub span: Span,
    pub writes: bool,
}

/// Memory, cut into pieces wherever a touch starts or ends.
///
/// Two touches meet if one covers the first piece of the other. A segment tree over the pieces
/// finds both kinds, so that a touch of many pieces costs no more than one of a few.
#[derive(Default)]
pub(super) struct Conflicts {
    /// Sorted by op, each with the leaves of the pieces that it covers.
    touches: Vec<(Touch, Range<usize>)>,
    /// The parent of a node has half its index, and the upper half are the leaves.
    nodes: Vec<Node>,
}

#[derive(Clone, Default)]
struct Node {
    /// The ops that touch all pieces under it, but not all under its parent.
    covering: Users,
    /// The ops with a touch that starts under it.
    starting: Users,
}

/// Both lists are sorted.
#[derive(Clone, Default)]
struct Users {
    writers: Vec<WorkId>,
    all: Vec<WorkId>,
}

impl Users {
    fn add(&mut self, touch: &Touch) {
        self.all.push(touch.work);
        self.writers.extend(touch.writes.then_some(touch.work));
    }

    /// The last before `end` that conflicts with a touch of the same bytes.
    fn last_rival(&self, touch: &Touch, end: WorkId) -> Option<WorkId> {
        let rivals = if touch.writes { &self.all } else { &self.writers };
        rivals[..rivals.partition_point(|&rival| rival < end)].last().copied()
    }
}

/// A leaf and the nodes above it.
fn path_from(leaf: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(leaf), |&node| (node > 1).then_some(node / 2))
}

/// The fewest nodes that have just these leaves under them.
fn cover_of(leaves: &Range<usize>) -> impl Iterator<Item = usize> + use<> {
    let above = |nodes: &Range<usize>| Some(nodes.start.div_ceil(2)..nodes.end / 2);
    let levels = std::iter::successors(Some(leaves.clone()), above);
    levels.take_while(|nodes| !nodes.is_empty()).flat_map(|Range { start, end }| {
        // A node at either end counts unless its sibling is in the range too.
        [(start % 2 == 1).then_some(start), (end % 2 == 1).then_some(end - 1)].into_iter().flatten()
    })
}

impl Conflicts {
    pub fn among(mut touches: Vec<Touch>) -> Self {
        touches.retain(|touch| !touch.span.bytes.is_empty());
        touches.sort_by_key(|touch| touch.work);
        let mut numbers = HashMap::<Memory, usize>::new();
        let mut ends_of = |span: &Span| {
            let next = numbers.len();
            let memory = *numbers.entry(span.memory).or_insert(next);
            [(memory, span.bytes.start), (memory, span.bytes.end)]
        };
        let ends: Vec<_> = touches.iter().map(|touch| ends_of(&touch.span)).collect();
        let mut cuts = ends.as_flattened().to_vec();
        cuts.sort_unstable();
        cuts.dedup();

        let mut nodes = vec![Node::default(); 2 * cuts.len()];
        let mut enter = |touch: Touch, ends: [(usize, i64); 2]| {
            let [first, end] = ends.map(|end| cuts.len() + cuts.partition_point(|&cut| cut < end));
            cover_of(&(first..end)).for_each(|node| nodes[node].covering.add(&touch));
            path_from(first).for_each(|node| nodes[node].starting.add(&touch));
            (touch, first..end)
        };
        let touches =
            touches.into_iter().zip(ends).map(|(touch, ends)| enter(touch, ends)).collect();
        Self { touches, nodes }
    }

    fn of(&self, work: WorkId) -> impl Iterator<Item = &(Touch, Range<usize>)> {
        let first = self.touches.partition_point(|(touch, _)| touch.work < work);
        self.touches[first..].iter().take_while(move |(touch, _)| touch.work == work)
    }

    /// The last of the `others` that shares a byte with `work`, where either writes it.
    pub fn last_among(&self, work: WorkId, others: &Range<WorkId>) -> Option<WorkId> {
        let rivals = self.of(work).flat_map(|(touch, leaves)| {
            let covering = path_from(leaves.start).map(|node| &self.nodes[node].covering);
            let starting = cover_of(leaves).map(|node| &self.nodes[node].starting);
            covering.chain(starting).filter_map(|users| users.last_rival(touch, others.end))
        });
        rivals.max().filter(|&rival| rival >= others.start)
    }

    /// A touch of each op that makes them conflict.
    pub fn between(&self, first: WorkId, second: WorkId) -> Option<(&Touch, &Touch)> {
        self.of(first).find_map(|(own, own_leaves)| {
            let meets = |leaves: &Range<usize>| {
                leaves.start.max(own_leaves.start) < leaves.end.min(own_leaves.end)
            };
            let mut others = self.of(second).filter(|(other, _)| own.writes || other.writes);
            others.find(|(_, leaves)| meets(leaves)).map(|(other, _)| (own, other))
        })
    }
}

#[cfg(test)]
mod tests {
    use tilir_pto::AddressSpace;

    use super::super::lanes::Lane;
    use super::*;

    #[test]
    fn touches_conflict_if_they_share_a_byte_that_one_writes() {
        let work = |index: usize| WorkId::new(Lane::VECTOR, index as u32);
        for size in 1..8 {
            let ranges = (0..size).flat_map(|start| (start..=size).map(move |end| start..end));
            let uses = ranges.flat_map(|bytes| [(bytes.clone(), false), (bytes, true)]);
            let touches: Vec<_> = (uses.enumerate())
                .map(|(index, (bytes, writes))| {
                    let span = Span { memory: Memory::Buffer(AddressSpace::Vec), bytes };
                    Touch { work: work(index), span, writes }
                })
                .collect();
            let conflicts = Conflicts::among(touches.clone());
            for own in &touches {
                for (index, other) in touches.iter().enumerate() {
                    let meet = own.span.bytes.clone().any(|byte| other.span.bytes.contains(&byte));
                    let expected = (meet && (own.writes || other.writes)).then_some(other.work);
                    assert_eq!(
                        conflicts.last_among(own.work, &(other.work..work(index + 1))),
                        expected
                    );
                }
            }
        }
    }
}
