//! The state of one core: its memory, its flags, and a vector clock for each pipe.

use std::collections::HashMap;

use tilir_pto::{Arch, Pipe};

pub const BLOCK_BYTES: i64 = 32;
/// [`Pipe::All`] stands for work that only a full barrier orders.
const PIPES: [Pipe; 8] =
    [Pipe::S, Pipe::V, Pipe::M, Pipe::Mte1, Pipe::Mte2, Pipe::Mte3, Pipe::Fix, Pipe::All];

/// For each pipe, the time up to which its work is known to be done.
type Clock = [usize; PIPES.len()];

/// The flag from one pipe to another with an id.
pub type Flag = (Pipe, Pipe, usize);

/// Who wrote a block: the number of the op in the run, of its operand, and of the block in that.
/// `None` if it holds nothing of use.
pub type Content = Option<[usize; 3]>;

#[derive(Default)]
struct Block {
    content: Content,
    last_reads: Clock,
    last_writes: Clock,
}

#[derive(Default)]
pub struct Device {
    time: usize,
    /// When the current op started. The library orders the steps of one op.
    op_start: usize,
    clocks: [Clock; PIPES.len()],
    flags: HashMap<Flag, Clock>,
    blocks: HashMap<i64, Block>,
    /// The first race or misuse of a flag.
    pub error: Option<String>,
    /// How many accesses had to come after one of another pipe.
    pub dependences: usize,
}

fn index_of(pipe: Pipe) -> usize {
    PIPES.iter().position(|&known| known == pipe).unwrap()
}

impl Device {
    pub fn start_op(&mut self) {
        self.op_start = self.time;
    }

    pub fn start_step(&mut self, pipe: Pipe, arch: Arch) {
        if pipe == Pipe::S || arch.is_a5() && matches!(pipe, Pipe::V | Pipe::M) {
            self.barrier(pipe);
        }
        self.time += 1;
    }

    pub fn barrier(&mut self, pipe: Pipe) {
        match pipe {
            Pipe::All => self.clocks = [[self.time; _]; _],
            _ => self.clocks[index_of(pipe)][index_of(pipe)] = self.time,
        }
    }

    /// The sets and waits of a flag must alternate in program order.
    pub fn set(&mut self, flag: Flag) {
        let mut sent = self.clocks[index_of(flag.0)];
        sent[index_of(flag.0)] = self.time;
        if self.flags.insert(flag, sent).is_some() {
            self.error.get_or_insert_with(|| format!("{flag:?} is set twice"));
        }
    }

    pub fn wait(&mut self, flag: Flag) {
        let Some(sent) = self.flags.remove(&flag) else {
            self.error.get_or_insert_with(|| format!("{flag:?} is awaited, but not set"));
            return;
        };
        // No op is handed out while the scalar unit waits.
        for pipe in PIPES.into_iter().filter(|&pipe| [pipe, Pipe::S].contains(&flag.1)) {
            let times = self.clocks[index_of(pipe)].iter_mut().zip(sent);
            times.for_each(|(known, sent)| *known = sent.max(*known));
        }
    }

    pub fn finish(&mut self) {
        if let Some(flag) = self.flags.keys().next() {
            self.error.get_or_insert_with(|| format!("{flag:?} is left set"));
        }
    }

    /// Checks that an access in the current step is ordered after those that it conflicts with.
    pub fn touch(&mut self, pipe: Pipe, block: i64, writes: bool) {
        let (state, own) = (self.blocks.entry(block).or_default(), index_of(pipe));
        for (other, &known) in self.clocks[own].iter().enumerate() {
            let last_read = if writes { state.last_reads[other] } else { 0 };
            let last = state.last_writes[other].max(last_read);
            self.dependences += usize::from(last > 0 && other != own);
            if known < last && last <= self.op_start {
                let (address, other) = (block * BLOCK_BYTES, PIPES[other]);
                self.error
                    .get_or_insert_with(|| format!("{pipe} races with {other} at {address:#x}"));
            }
        }
        (if writes { &mut state.last_writes } else { &mut state.last_reads })[own] = self.time;
    }

    pub fn content(&mut self, block: i64) -> &mut Content {
        &mut self.blocks.entry(block).or_default().content
    }
}
