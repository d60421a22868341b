//! Finds the instructions that conflict with a given one: both access a byte, and one writes it.

use std::ops::Range;
use std::rc::Rc;

use hashbrown::HashMap;

use tilir_pto::location::{Memory, MemoryRange};

use super::dependence::{Site, Window};
use super::pending_set::InstrId;

/// Bytes that an instruction reads or writes.
#[derive(Clone)]
pub(super) struct MemoryAccess {
    pub instr: InstrId,
    /// From its first byte to its last.
    pub range: MemoryRange,
    pub writes: bool,
    pub site: Site,
    /// Which of those bytes it has, if that is known and may be fewer than all.
    pub window: Option<Rc<Window>>,
}

/// A segment tree over memory, whose leaves are the ranges between the ends of all accesses.
///
/// Two accesses overlap exactly if one covers the first leaf of the other. The tree answers both
/// directions of that test in logarithmic time, however many leaves an access covers.
#[derive(Default)]
pub(super) struct Conflicts {
    /// Sorted by instruction, each with the leaves that it covers.
    accesses: Vec<(MemoryAccess, Range<usize>)>,
    /// The parent of a node has half its index, and the upper half are the leaves.
    nodes: Vec<Node>,
}

#[derive(Clone, Default)]
struct Node {
    /// The instructions that access all leaves under it, but not all under its parent.
    covering: Accessors,
    /// The instructions with an access that starts under it.
    starting: Accessors,
}

/// Both lists are sorted.
#[derive(Clone, Default)]
struct Accessors {
    writers: Vec<InstrId>,
    all: Vec<InstrId>,
}

impl Accessors {
    fn add(&mut self, access: &MemoryAccess) {
        self.all.push(access.instr);
        self.writers.extend(access.writes.then_some(access.instr));
    }

    /// The last instruction before `end` that conflicts with an access to the same bytes.
    fn last_conflict(&self, access: &MemoryAccess, end: InstrId) -> Option<InstrId> {
        let candidates = if access.writes { &self.all } else { &self.writers };
        candidates[..candidates.partition_point(|&other| other < end)].last().copied()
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
    pub fn among(mut accesses: Vec<MemoryAccess>) -> Self {
        accesses.retain(|access| !access.range.bytes.is_empty());
        accesses.sort_by_key(|access| access.instr);
        let mut numbers = HashMap::<Memory, usize>::new();
        let mut ends_of = |range: &MemoryRange| {
            let next = numbers.len();
            let memory = *numbers.entry(range.memory).or_insert(next);
            [(memory, range.bytes.start), (memory, range.bytes.end)]
        };
        let ends: Vec<_> = accesses.iter().map(|access| ends_of(&access.range)).collect();
        let mut cuts = ends.as_flattened().to_vec();
        cuts.sort_unstable();
        cuts.dedup();

        let mut nodes = vec![Node::default(); 2 * cuts.len()];
        let mut insert = |access: MemoryAccess, ends: [(usize, i64); 2]| {
            let [first, end] = ends.map(|end| cuts.len() + cuts.partition_point(|&cut| cut < end));
            cover_of(&(first..end)).for_each(|node| nodes[node].covering.add(&access));
            path_from(first).for_each(|node| nodes[node].starting.add(&access));
            (access, first..end)
        };
        let accesses =
            accesses.into_iter().zip(ends).map(|(access, ends)| insert(access, ends)).collect();
        Self { accesses, nodes }
    }

    fn of(&self, instr: InstrId) -> impl Iterator<Item = &(MemoryAccess, Range<usize>)> {
        let first = self.accesses.partition_point(|(access, _)| access.instr < instr);
        self.accesses[first..].iter().take_while(move |(access, _)| access.instr == instr)
    }

    /// The last of the `others` with a range that overlaps one of `instr`, where either writes.
    pub fn last_among(&self, instr: InstrId, others: &Range<InstrId>) -> Option<InstrId> {
        let candidates = self.of(instr).flat_map(|(access, leaves)| {
            let covering = path_from(leaves.start).map(|node| &self.nodes[node].covering);
            let starting = cover_of(leaves).map(|node| &self.nodes[node].starting);
            covering
                .chain(starting)
                .filter_map(|accessors| accessors.last_conflict(access, others.end))
        });
        candidates.max().filter(|&other| other >= others.start)
    }

    /// The pairs of accesses, one from each instruction, whose ranges conflict.
    pub fn between(
        &self,
        first: InstrId,
        second: InstrId,
    ) -> impl Iterator<Item = (&MemoryAccess, &MemoryAccess)> {
        self.of(first).flat_map(move |(own, _)| {
            let conflicts = |other: &&MemoryAccess| {
                (own.writes || other.writes) && own.range.overlaps(&other.range)
            };
            self.of(second).map(|(other, _)| other).filter(conflicts).map(move |other| (own, other))
        })
    }
}

#[cfg(test)]
mod tests {
    use tilir_pto::AddressSpace;

    use super::super::pipes::PipeId;
    use super::*;

    #[test]
    fn accesses_conflict_if_they_share_a_byte_that_one_writes() {
        let instr = |index: usize| InstrId::new(PipeId::SCALAR, index as u32);
        for size in 1..8 {
            let ranges = (0..size).flat_map(|start| (start..=size).map(move |end| start..end));
            let uses = ranges.flat_map(|bytes| [(bytes.clone(), false), (bytes, true)]);
            let accesses: Vec<_> = (uses.enumerate())
                .map(|(index, (bytes, writes))| {
                    let range = MemoryRange { memory: Memory::Buffer(AddressSpace::Vec), bytes };
                    MemoryAccess {
                        instr: instr(index),
                        range,
                        writes,
                        site: Site::default(),
                        window: None,
                    }
                })
                .collect();
            let conflicts = Conflicts::among(accesses.clone());
            for own in &accesses {
                for (index, other) in accesses.iter().enumerate() {
                    let overlap =
                        own.range.bytes.clone().any(|byte| other.range.bytes.contains(&byte));
                    let expected = (overlap && (own.writes || other.writes)).then_some(other.instr);
                    assert_eq!(
                        conflicts.last_among(own.instr, &(other.instr..instr(index + 1))),
                        expected
                    );
                }
            }
        }
    }
}
