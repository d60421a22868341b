//! Whether what some bytes hold after an op is read later, before it is overwritten.

use std::ops::Range;

use hashbrown::HashMap;
use smallvec::SmallVec;
use tilir_ir::interfaces::Loop;
use tilir_ir::limits::with_stack;
use tilir_ir::{Op, OpId, Value};
use tilir_pto::device::{Model, Place};
use tilir_pto::location::{AliasAnalysis, Memory, MemoryRange, bytes_of, is_allocation, is_memory};
use tilir_pto::roles::{ViewSource, view_source};
use tilir_pto::{ops, view_chain, viewed_tile};

use crate::extent::Extent;

/// Which way [`Contents`] errs where control flow or a view leaves the answer open.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Certainty {
    /// It finds every read that may see the bytes.
    Possible,
    /// It finds only reads of known bytes that no write can come before.
    Definite,
}

/// The reads and writes of a function, by memory and in the order of the text.
pub(crate) struct Contents<'a, 'r> {
    aliases: &'r AliasAnalysis<'a>,
    uses: HashMap<Memory, Vec<Use<'a>>>,
    /// The numbers of each op and of those inside it.
    spans: HashMap<OpId, Range<usize>>,
}

/// A read or a write. An op that does both has its read first.
pub(crate) struct Use<'a> {
    pub op: Op<'a>,
    /// `None` for a fixed region, and for wherever a computed address may reach.
    pub value: Option<Value<'a>>,
    /// The number of the op in the order of the text.
    pub time: usize,
    bytes: Range<i64>,
    kind: UseKind,
    /// Whether the value is sure to cover just those bytes.
    is_exact: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum UseKind {
    Read,
    /// A write that keeps part of the value.
    PartialWrite,
    Overwrite,
    /// A tile without an address is made, so nothing that it held earlier counts.
    Allocation,
}

impl<'a, 'r> Contents<'a, 'r> {
    pub fn of(function: Op<'a>, aliases: &'r AliasAnalysis<'a>) -> Self {
        let mut contents = Self { aliases, uses: HashMap::new(), spans: HashMap::new() };
        contents.visit(function, &mut 0);
        contents
    }

    fn visit(&mut self, op: Op<'a>, time: &mut usize) {
        let start = *time;
        *time += 1;
        self.record(op, start);
        for child in op.children() {
            with_stack(|| self.visit(child, time));
        }
        self.spans.insert(op.id(), start..*time);
    }

    fn record(&mut self, op: Op<'a>, time: usize) {
        if op.callee().is_some() || op.is(&tilir_func::RETURN) {
            let passed = op.operands().filter(|&value| is_memory(value));
            for value in passed {
                // A callee may do either, so neither is definite.
                self.add(op, time, value, UseKind::PartialWrite);
                self.add(op, time, value, UseKind::Read);
            }
            return;
        }
        if is_allocation(op) && ops::address_of(op).is_none() {
            return self.add(op, time, op.only_result(), UseKind::Allocation);
        }
        let model = Model::of(op);
        for access in model.accesses().iter().filter(|it| it.access.writes()) {
            if let Place::Fixed { space, start, bytes } = access.place {
                let (bytes, kind) = (start..start + bytes, UseKind::Overwrite);
                let write = Use { op, value: None, time, bytes, kind, is_exact: true };
                self.uses.entry(Memory::Buffer(space)).or_default().push(write);
            }
        }
        // Of two operands that must be the same, the source stands for what the op finds there.
        let ties: SmallVec<[_; 1]> = model.ties().collect();
        ties.iter().for_each(|tie| self.add(op, time, tie.source, UseKind::Read));
        let values = || model.accesses().iter().filter_map(|it| Some((it.value()?, it)));
        for (value, access) in values() {
            if access.access.reads() && !ties.iter().any(|tie| tie.result == value) {
                self.add(op, time, value, UseKind::Read);
            }
        }
        for (value, access) in values().filter(|(_, access)| access.access.writes()) {
            let is_partial = access.is_partial || access.access.reads();
            self.add(
                op,
                time,
                value,
                if is_partial { UseKind::PartialWrite } else { UseKind::Overwrite },
            );
        }
    }

    fn add(&mut self, op: Op<'a>, time: usize, value: Value<'a>, kind: UseKind) {
        if matches!(kind, UseKind::PartialWrite | UseKind::Overwrite) {
            // After a write at a computed address, no byte of the buffer is sure to be as it was.
            self.aliases.ranges(op, value, |range| {
                if is_anywhere(&range) {
                    let (bytes, kind) = (range.bytes, UseKind::PartialWrite);
                    let write = Use { op, value: None, time, bytes, kind, is_exact: false };
                    self.uses.entry(range.memory).or_default().push(write);
                }
            });
        }
        let ranges = self.ranges(op, value);
        let is_part = |view: Value<'_>| {
            view.defining_op().and_then(view_source).is_some_and(|(_, it)| it == ViewSource::Part)
        };
        let is_exact = ranges.len() == 1 && !view_chain(value, viewed_tile).any(is_part);
        // A write keeps what lies outside the valid region.
        let is_all_valid = || Extent::of(value, 0).map(Extent::size) == bytes_of(value);
        let is_exact = is_exact && (kind != UseKind::Overwrite || is_all_valid());
        for MemoryRange { memory, bytes } in ranges {
            self.uses.entry(memory).or_default().push(Use {
                op,
                value: Some(value),
                time,
                bytes,
                kind,
                is_exact,
            });
        }
    }

    /// The bytes that a value may refer to. A computed address is the kernel's own business, so a
    /// tile that has one counts as an object of its own.
    pub fn ranges(&self, op: Op<'a>, value: Value<'a>) -> SmallVec<[MemoryRange; 2]> {
        let mut ranges = SmallVec::<[MemoryRange; 2]>::new();
        self.aliases.ranges(op, value, |range| ranges.push(range));
        if ranges.iter().any(is_anywhere) {
            ranges.retain(|range| !is_anywhere(range));
            let origins = self.aliases.origins(op, value);
            ranges.extend(
                origins.map(|(origin, bytes)| MemoryRange {
                    memory: Memory::Object(origin.id()),
                    bytes,
                }),
            );
        }
        ranges
    }

    /// The reads and writes of a tile without an address.
    pub fn uses_of<'s>(
        &'s self,
        tile: Value<'_>,
    ) -> impl Iterator<Item = &'s Use<'a>> + use<'s, 'a, 'r> {
        let uses = self.uses.get(&Memory::Object(tile.id())).into_iter().flatten();
        uses.filter(|it| it.kind != UseKind::Allocation)
    }

    /// The writes among those.
    pub fn writes_of<'s>(
        &'s self,
        tile: Value<'_>,
    ) -> impl Iterator<Item = &'s Use<'a>> + use<'s, 'a, 'r> {
        self.uses_of(tile).filter(|it| it.kind != UseKind::Read)
    }

    /// The first read that sees what `range` holds right after `op`.
    pub fn later_read(
        &self,
        op: Op<'a>,
        range: &MemoryRange,
        certainty: Certainty,
    ) -> Option<&Use<'a>> {
        let uses = self.uses.get(&range.memory)?;
        let mut search =
            Search { contents: self, uses, bytes: &range.bytes, certainty, writes: Vec::new() };
        let mut inner = op;
        loop {
            let parent = inner.parent().filter(|parent| self.spans.contains_key(&parent.id()))?;
            let (own, outer) = (&self.spans[&inner.id()], &self.spans[&parent.id()]);
            let has_branches = parent.regions().any(|region| region.blocks().nth(1).is_some());
            let repeats = has_branches || parent.interface::<Loop>().is_some();
            // The other arms of a branch do not follow this one.
            let end = if repeats { outer.end } else { self.block_end(inner) };
            if let Some(read) = search.scan(own.end..end, Some(inner)) {
                return Some(read);
            }
            if repeats {
                let certain = search.writes.len();
                if let Some(read) = search.scan(outer.start..own.end, None) {
                    return Some(read);
                }
                if certainty == Certainty::Possible {
                    search.writes.truncate(certain);
                }
            }
            inner = parent;
        }
    }

    fn block_end(&self, op: Op<'_>) -> usize {
        let last = op.block().and_then(|block| block.last_op()).unwrap_or(op);
        self.spans[&last.id()].end
    }
}

fn is_anywhere(range: &MemoryRange) -> bool {
    matches!(range.memory, Memory::Buffer(_)) && range.bytes.end == i64::MAX
}

/// A walk forward from an op, in search of a read.
struct Search<'a, 's, 'b> {
    contents: &'s Contents<'a, 's>,
    uses: &'s [Use<'a>],
    bytes: &'b Range<i64>,
    certainty: Certainty,
    /// The writes so far, each with the time until which it is sure to have run.
    writes: Vec<(&'s Use<'a>, usize)>,
}

impl<'a, 's> Search<'a, 's, '_> {
    /// Looks at the uses among `times`. The ops after `from` in its block are sure to run.
    fn scan(&mut self, times: Range<usize>, from: Option<Op<'a>>) -> Option<&'s Use<'a>> {
        if self.is_all_overwritten() {
            return None;
        }
        let first = self.uses.partition_point(|it| it.time < times.start);
        let is_definite = self.certainty == Certainty::Definite;
        let block_of = |op: Op<'_>| op.block().map(|block| block.id());
        for found in self.uses[first..].iter().take_while(|it| it.time < times.end) {
            let shared =
                found.bytes.start.max(self.bytes.start)..found.bytes.end.min(self.bytes.end);
            if shared.is_empty() || found.kind == UseKind::PartialWrite && !is_definite {
                continue;
            }
            self.writes.retain(|&(_, until)| found.time < until);
            if found.kind == UseKind::Read {
                let is_rewritten = self.writes.iter().any(|(write, _)| write.value == found.value);
                if (found.is_exact || !is_definite)
                    && !is_rewritten
                    && !self.covers(shared, found.time)
                {
                    return Some(found);
                }
                continue;
            }
            let always_runs =
                is_definite || from.is_some_and(|op| block_of(op) == block_of(found.op));
            let until = if always_runs { usize::MAX } else { self.contents.block_end(found.op) };
            let is_known = |&(write, known_until): &(&Use<'_>, usize)| {
                write.value == found.value && write.bytes == found.bytes && known_until >= until
            };
            if !self.writes.iter().any(is_known) {
                self.writes.push((found, until));
            }
            if always_runs && self.is_all_overwritten() {
                break;
            }
        }
        if self.certainty == Certainty::Possible {
            self.writes.retain(|&(_, until)| until == usize::MAX);
        }
        None
    }

    fn is_all_overwritten(&self) -> bool {
        self.covers(self.bytes.clone(), usize::MAX - 1)
    }

    /// Whether the writes that have run by `time` cover all of `bytes`.
    fn covers(&self, mut bytes: Range<i64>, time: usize) -> bool {
        let counts = |write: &Use<'_>| write.is_exact || self.certainty == Certainty::Definite;
        while !bytes.is_empty() {
            let mut writes =
                self.writes.iter().filter(|&&(write, until)| time < until && counts(write));
            match writes.find(|(write, _)| write.bytes.contains(&bytes.start)) {
                Some((write, _)) => bytes.start = write.bytes.end,
                None => return false,
            }
        }
        true
    }
}
