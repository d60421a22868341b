//! The last accesses to each range of a buffer.

use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use smallvec::SmallVec;
use tilir_pto::ScatterAtomicOp;

use super::Site;
use super::clock::Time;

/// How many pipes are remembered to have read a byte since its last write. All blocks may read the same weights.
const MAX_READERS: usize = 24;

/// What an access does. Two of one kind commute, unless they are writes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Read,
    Atomic(ScatterAtomicOp),
    Write,
}

impl Kind {
    pub fn verb(self) -> &'static str {
        match self {
            Self::Read => "reads",
            Self::Atomic(_) => "updates",
            Self::Write => "writes",
        }
    }
}

/// One access by one step of an op.
pub(super) struct Event {
    pub site: Site,
    /// Tells the runs of ops apart. The steps of one run do not race with each other.
    pub run: u64,
    pub time: Time,
    pub kind: Kind,
    pub is_large_product: bool,
}

/// Bytes that have the same last write, if any, and the same accesses since.
#[derive(Clone)]
struct Segment {
    end: usize,
    events: SmallVec<[Rc<Event>; 2]>,
}

impl Segment {
    fn add(&mut self, event: &Rc<Event>) {
        // Whatever waits for an access has also waited for the earlier ones of its pipe.
        let key = |event: &Event| (event.kind, event.time.core, event.time.pipe);
        self.events.retain(|old| event.kind != Kind::Write && key(old) != key(event));
        if self.events.len() > MAX_READERS {
            // The first may be the write.
            self.events.remove(1);
        }
        self.events.push(event.clone());
    }
}

/// The segments of a buffer that have been accessed, by their starts.
#[derive(Default)]
pub(super) struct Shadow(BTreeMap<usize, Segment>);

impl Shadow {
    /// Records an access, and calls `conflict` with each earlier one that must have finished, and their common bytes.
    pub fn access(
        &mut self,
        bytes: Range<usize>,
        event: &Rc<Event>,
        mut conflict: impl FnMut(&Rc<Event>, Range<usize>),
    ) {
        let mut start = bytes.start;
        while start < bytes.end {
            let mut visit = |segment: &mut Segment| {
                for old in &segment.events {
                    if old.kind != event.kind || event.kind == Kind::Write {
                        conflict(old, start..segment.end);
                    }
                }
                segment.add(event);
                segment.end
            };
            start = match self.0.get_mut(&start) {
                Some(segment) if segment.end <= bytes.end => visit(segment),
                _ => visit(self.cut(start..bytes.end)),
            };
        }
        if event.kind == Kind::Write {
            self.merge(bytes);
        }
    }

    /// Makes a segment that starts with `bytes`, and ends with them or before.
    fn cut(&mut self, bytes: Range<usize>) -> &mut Segment {
        let mut segment = match self.0.range_mut(..=bytes.start).next_back() {
            Some((_, around)) if around.end > bytes.start => {
                let rest = around.clone();
                around.end = bytes.start;
                rest
            }
            _ => {
                let next = self.0.range(bytes.clone()).next();
                Segment { end: next.map_or(bytes.end, |(&at, _)| at), events: SmallVec::new() }
            }
        };
        if segment.end > bytes.end {
            self.0.insert(bytes.end, segment.clone());
            segment.end = bytes.end;
        }
        self.0.entry(bytes.start).and_modify(|old| old.clone_from(&segment)).or_insert(segment)
    }

    /// Joins the segments of `bytes`, which one write has left alike.
    fn merge(&mut self, bytes: Range<usize>) {
        let first = self.0.get_mut(&bytes.start).expect("the write has made it");
        let mut next = std::mem::replace(&mut first.end, bytes.end);
        while next < bytes.end {
            next = self.0.remove(&next).expect("the write has left no gap").end;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use tilir_ir::Loc;
    use tilir_pto::Pipe;

    use super::super::clock::Pipes;
    use super::*;

    #[test]
    fn ranges_give_the_conflicts_that_single_bytes_do() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..50 {
            let (mut shadow, mut pipes) = (Shadow::default(), Pipes::new(0));
            let mut by_byte = vec![Vec::<(u64, Kind, Pipe)>::new(); 32];
            for run in 0..40 {
                let kind = [Kind::Read, Kind::Atomic(ScatterAtomicOp::Add), Kind::Write]
                    [random.usize(..3)];
                let (pipe, start) = ([Pipe::V, Pipe::Mte2][random.usize(..2)], random.usize(..32));
                let bytes = start..random.usize(start + 1..=32);
                let mut expected = BTreeSet::new();
                for byte in bytes.clone() {
                    let earlier = &mut by_byte[byte];
                    let conflicts = earlier.iter().filter(|it| it.1 != kind || kind == Kind::Write);
                    expected.extend(conflicts.map(|it| (it.0, byte)));
                    earlier.retain(|it| kind != Kind::Write && (it.1, it.2) != (kind, pipe));
                    earlier.push((run, kind, pipe));
                }
                let site =
                    Site { name: "", loc: Loc::UNKNOWN, core: 0, iteration: Default::default() };
                let event = Rc::new(Event {
                    site,
                    run,
                    time: pipes.start_work(pipe),
                    kind,
                    is_large_product: false,
                });
                let mut found = BTreeSet::new();
                shadow.access(bytes, &event, |old, common| {
                    found.extend(common.map(|byte| (old.run, byte)));
                });
                assert_eq!(found, expected);
            }
        }
    }
}
