//! Vector clocks: which work is known to have finished.

use std::rc::Rc;

use tilir_pto::Pipe;

/// The pipes that do work. [`Pipe::All`] stands for work on several, which only a full barrier finishes.
const PIPES: [Pipe; 8] =
    [Pipe::S, Pipe::V, Pipe::M, Pipe::Mte1, Pipe::Mte2, Pipe::Mte3, Pipe::Fix, Pipe::All];

/// How many steps of work each pipe of one core has done.
type Counts = [u64; PIPES.len()];

fn index_of(pipe: Pipe) -> usize {
    PIPES.iter().position(|&known| known == pipe).unwrap_or(PIPES.len() - 1)
}

fn raise(counts: &mut Counts, others: &Counts) {
    counts.iter_mut().zip(others).for_each(|(own, &other)| *own = other.max(*own));
}

/// The finished work of any cores, sorted by core. Copies share it, since most flags stay within a core.
#[derive(Clone, Default)]
pub(super) struct LaunchClock(Option<Rc<[(usize, Counts)]>>);

impl LaunchClock {
    fn entries(&self) -> &[(usize, Counts)] {
        self.0.as_deref().unwrap_or_default()
    }

    fn of_core(&self, core: usize) -> Option<&Counts> {
        let entries = self.entries();
        entries.binary_search_by_key(&core, |entry| entry.0).ok().map(|at| &entries[at].1)
    }

    fn includes(&self, other: &Self) -> bool {
        let has = |(core, counts): &(usize, Counts)| {
            self.of_core(*core).is_some_and(|own| own.iter().zip(counts).all(|(a, b)| a >= b))
        };
        std::ptr::eq(self.entries(), other.entries()) || other.entries().iter().all(has)
    }

    pub fn join(&mut self, other: &Self) {
        if other.includes(self) {
            *self = other.clone();
        } else if !self.includes(other) {
            let mut entries = [self.entries(), other.entries()].concat();
            entries.sort_by_key(|entry| entry.0);
            entries.dedup_by(|next, kept| {
                let is_same_core = next.0 == kept.0;
                if is_same_core {
                    raise(&mut kept.1, &next.1);
                }
                is_same_core
            });
            self.0 = Some(entries.into());
        }
    }
}

/// The finished work that a pipe knows of, or that a flag within a core carries.
#[derive(Clone, Default)]
pub(super) struct Clock {
    own_core: Counts,
    other_cores: LaunchClock,
}

impl Clock {
    fn join(&mut self, other: &Self) {
        raise(&mut self.own_core, &other.own_core);
        self.other_cores.join(&other.other_cores);
    }
}

/// One step of work: the `count`th of its pipe.
#[derive(Clone, Copy)]
pub(super) struct Time {
    pub core: usize,
    pub pipe: Pipe,
    count: u64,
}

/// The pipes of one core.
pub(super) struct Pipes {
    core: usize,
    started: Counts,
    /// What has finished when each pipe starts its next work.
    known: [Clock; PIPES.len()],
}

impl Pipes {
    pub fn new(core: usize) -> Self {
        Self { core, started: Counts::default(), known: Default::default() }
    }

    pub fn start_work(&mut self, pipe: Pipe) -> Time {
        let count = &mut self.started[index_of(pipe)];
        *count += 1;
        Time { core: self.core, pipe, count: *count }
    }

    /// Whether `work` has finished when `pipe` starts its next.
    pub fn has_finished(&self, work: Time, pipe: Pipe) -> bool {
        let known = &self.known[index_of(pipe)];
        let counts = match work.core == self.core {
            true => Some(&known.own_core),
            false => known.other_cores.of_core(work.core),
        };
        counts.is_some_and(|counts| counts[index_of(work.pipe)] >= work.count)
    }

    /// What has finished once `pipe` has finished its own work.
    pub fn after(&self, pipe: Pipe) -> Clock {
        let mut clock = self.known[index_of(pipe)].clone();
        if pipe == Pipe::All {
            self.known.iter().for_each(|known| clock.join(known));
            clock.own_core = self.started;
        }
        clock.own_core[index_of(pipe)] = self.started[index_of(pipe)];
        clock
    }

    /// Holds `pipe` until the work of `clock` has finished. The scalar pipe hands out all ops, so it holds them all.
    pub fn wait(&mut self, pipe: Pipe, clock: &Clock) {
        match pipe {
            Pipe::S | Pipe::All => self.known.iter_mut().for_each(|known| known.join(clock)),
            _ => self.known[index_of(pipe)].join(clock),
        }
    }

    pub fn barrier(&mut self, pipe: Pipe) {
        self.wait(pipe, &self.after(pipe));
    }

    /// As [`after`](Self::after), for other cores.
    pub fn signal(&self, pipe: Pipe) -> LaunchClock {
        let Clock { own_core, mut other_cores } = self.after(pipe);
        other_cores.join(&LaunchClock(Some([(self.core, own_core)].into())));
        other_cores
    }

    /// As [`wait`](Self::wait), for a signal. It may tell of this core's own work, which its sender has waited for.
    pub fn receive(&mut self, pipe: Pipe, signal: &LaunchClock) {
        let own_core = signal.of_core(self.core).copied().unwrap_or_default();
        self.wait(pipe, &Clock { own_core, other_cores: signal.clone() });
    }
}
