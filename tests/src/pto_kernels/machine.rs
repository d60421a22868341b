//! Runs one path of a generated kernel on an a3 core, with a vector clock for each pipe.

use std::collections::HashMap;

use driver::Registry;
use fastrand::Rng;
use tilir_ir::{Ir, Op, Region, Source, ValueId};
use tilir_pto::ops::{self, AllocTile, Barrier, Flag};
use tilir_pto::{Pipe, accesses, int_constant, pipe_of};

const TILE_BYTES: i64 = 64 * 128 * 4;
const PIPES: [Pipe; 4] = [Pipe::S, Pipe::V, Pipe::Mte2, Pipe::Mte3];

/// The time before which each pipe's ops are known to be done.
type Clock = [usize; PIPES.len()];

struct MemoryAccess {
    time: usize,
    pipe: usize,
    known: Clock,
    value: ValueId,
    /// When the tile was allocated, and where. A view of global memory has neither.
    tile: Option<(usize, i64)>,
    writes: bool,
}

impl MemoryAccess {
    fn overlaps(&self, other: &Self) -> bool {
        match self.tile.zip(other.tile) {
            Some(((_, own), (_, others))) => (own - others).abs() < TILE_BYTES,
            None => self.value == other.value,
        }
    }
}

#[derive(Default)]
pub struct Trace {
    time: usize,
    clocks: [Clock; PIPES.len()],
    flags: HashMap<(Pipe, Pipe, usize), Clock>,
    tiles: HashMap<ValueId, (usize, i64)>,
    accesses: Vec<MemoryAccess>,
    misuses_a_flag: bool,
}

fn index_of(pipe: Pipe) -> usize {
    PIPES.iter().position(|&known| known == pipe).unwrap()
}

impl Trace {
    pub fn of(kernel: &str, path: u64) -> Self {
        let ctx = Registry::standard().context();
        let mut ir = Ir::new(&ctx);
        let module = ir.parse(&Source::new("kernel", kernel.to_owned())).unwrap().module;
        let mut trace = Self::default();
        trace.region(ir.op(module).children().next().unwrap().region(0), &mut Rng::with_seed(path));
        trace
    }

    fn region(&mut self, region: Region<'_>, rng: &mut Rng) {
        for op in region.ops() {
            self.time += 1;
            match op.name() {
                "scf.for" => (0..rng.u8(..4)).for_each(|_| self.region(op.region(0), rng)),
                "scf.if" => self.region(op.region(rng.usize(..2)), rng),
                "scf.while" => {
                    (0..=2 * rng.usize(..3)).for_each(|part| self.region(op.region(part % 2), rng))
                }
                _ => self.op(op),
            }
        }
    }

    fn op(&mut self, op: Op<'_>) {
        if let Some(alloc) = op.cast::<AllocTile<'_>>() {
            let address = alloc.addr().and_then(int_constant).unwrap();
            self.tiles.insert(alloc.result().id(), (self.time, address));
        } else if let Some(flag) = op.cast::<Flag<'_>>() {
            self.flag(flag);
        } else if let Some(barrier) = op.cast::<Barrier<'_>>() {
            match barrier.pipe() {
                Pipe::All => self.clocks = [[self.time; _]; _],
                pipe => self.clocks[index_of(pipe)][index_of(pipe)] = self.time,
            }
        }
        self.clocks[index_of(Pipe::S)][index_of(Pipe::S)] = self.time;
        for (value, access) in accesses(op) {
            let (pipe, value) = (index_of(pipe_of(op).unwrap()), value.id());
            let (known, tile) = (self.clocks[pipe], self.tiles.get(&value).copied());
            self.accesses.push(MemoryAccess {
                time: self.time,
                pipe,
                known,
                value,
                tile,
                writes: access.writes(),
            });
        }
    }

    fn flag(&mut self, flag: Flag<'_>) {
        let name = (flag.src_pipe(), flag.dst_pipe(), flag.event_id() as usize);
        if flag.0.is(&ops::SET_FLAG) {
            let mut sent = self.clocks[index_of(name.0)];
            sent[index_of(name.0)] = self.time;
            self.misuses_a_flag |= self.flags.insert(name, sent).is_some();
        } else if let Some(sent) = self.flags.remove(&name) {
            let times = self.clocks[index_of(name.1)].iter_mut().zip(sent);
            times.for_each(|(known, sent)| *known = sent.max(*known));
        } else {
            self.misuses_a_flag = true;
        }
    }

    /// Each access with each later one of the same bytes.
    fn overlapping_pairs(&self) -> impl Iterator<Item = (&MemoryAccess, &MemoryAccess)> {
        let earlier = move |index| {
            self.accesses[..index].iter().map(move |first| (first, &self.accesses[index]))
        };
        (0..self.accesses.len()).flat_map(earlier).filter(|(first, second)| first.overlaps(second))
    }

    pub fn is_ordered(&self) -> bool {
        let races = |(first, second): (&MemoryAccess, &MemoryAccess)| {
            (first.writes || second.writes)
                && first.time < second.time
                && second.known[first.pipe] <= first.time
        };
        !self.misuses_a_flag && self.flags.is_empty() && !self.overlapping_pairs().any(races)
    }

    pub fn shares_bytes(&self) -> bool {
        self.overlapping_pairs().any(|(first, second)| first.value != second.value)
    }

    /// Whether no tile is accessed from the first access of another on its bytes to the last. Only an
    /// op that works in place accesses both, and then at the same address.
    pub fn keeps_data(&self) -> bool {
        let last: HashMap<_, _> =
            self.accesses.iter().map(|access| (access.tile, access.time)).collect();
        let address = |access: &MemoryAccess| access.tile.map(|(_, address)| address);
        self.overlapping_pairs().all(|(first, second)| {
            let is_in_place = second.writes && address(first) == address(second);
            first.tile == second.tile
                || last[&first.tile] < second.time
                || last[&first.tile] == second.time && is_in_place
        })
    }
}
