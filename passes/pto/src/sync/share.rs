//! Makes two flags between the same pipes one, where a rough schedule says that little time is lost.
//!
//! The shared flag is set where the later of the two was, and awaited where the earlier was. So it
//! orders all that they did, and a wrong estimate can cost time but never causes a race.

use smallvec::SmallVec;
use tilir_ir::Op;
use tilir_pto::{Pipe, accesses};

use super::kernel::{Sequence, StepKind};
use super::lanes::Lane;
use super::ledger::{Ledger, Link};
use crate::memory::bytes_of;

/// How much longer a sequence may be estimated to take for all the flags that it saves.
const MOST_SLOWDOWN: f64 = 1.04;

/// Each try runs the whole schedule, so a longer sequence keeps its flags.
const MOST_STEPS: usize = 256;

/// The rounds that stand for a loop: enough for its pipes to overlap as they will from then on.
pub(super) const LOOP_ROUNDS: usize = 4;

/// Shares the flags of a sequence, and returns the cycles that so many rounds of it take.
pub(super) fn share_flags(sequence: &mut Sequence<'_>, ledger: &mut Ledger, rounds: usize) -> f64 {
    let mut schedule = Schedule::of(sequence, ledger, rounds);
    let links = &mut ledger.links;
    links.sort_by_key(|link| link.target);
    let limit = schedule.cycles(links) * MOST_SLOWDOWN;
    if sequence.steps.len() <= MOST_STEPS {
        // A carried flag takes four ops and another takes two, so it has the first claim to the time.
        for is_carried in [true, false] {
            let mut index = 0;
            while let Some(link) = links.get(index) {
                let is_gone = link.is_carried() == is_carried
                    && share_with_previous(sequence, links, index, |links| {
                        schedule.cycles(links) <= limit
                    });
                index += usize::from(!is_gone);
            }
        }
    }
    schedule.cycles(links)
}

/// Removes the link at `index` if the last of its kind before it can do its job too.
fn share_with_previous(
    sequence: &mut Sequence<'_>,
    links: &mut Vec<Link>,
    index: usize,
    mut is_quick: impl FnMut(&[Link]) -> bool,
) -> bool {
    let kind = |link: &Link| (link.flag.from, link.flag.to, link.is_carried());
    let later = links[index];
    let Some(previous) = links[..index].iter().rposition(|link| kind(link) == kind(&later)) else {
        return false;
    };
    let earlier = links[previous];
    let shared = Link { source: earlier.source.max(later.source), ..earlier };
    links[previous] = shared;
    if shared.is_carried() != earlier.is_carried() || !is_quick(links) {
        links[previous] = earlier;
        return false;
    }
    links.remove(index);
    earlier.detach(sequence);
    later.detach(sequence);
    shared.attach(sequence);
    true
}

/// Runs each step as soon as its pipes are free and its flags are set.
struct Schedule {
    tasks: Vec<Task>,
    rounds: usize,
}

struct Task {
    lanes: SmallVec<[Lane; Lane::COUNT]>,
    cycles: f64,
    /// When its last run ended.
    end: f64,
}

impl Schedule {
    fn of(sequence: &Sequence<'_>, ledger: &Ledger, rounds: usize) -> Self {
        let tasks = sequence.steps.iter().enumerate().map(|(index, step)| {
            let cycles = match &step.kind {
                StepKind::Work(works) => cycles_of(step.op, works[0].lane()),
                _ => ledger.inner_cycles(index),
            };
            Task { lanes: sequence.lanes_at(index).collect(), cycles, end: 0.0 }
        });
        Self { tasks: tasks.collect(), rounds }
    }

    /// The time of all rounds. The links are sorted by target.
    fn cycles(&mut self, links: &[Link]) -> f64 {
        self.tasks.iter_mut().for_each(|task| task.end = 0.0);
        let mut free_at = [0.0; Lane::COUNT];
        for _ in 0..self.rounds {
            let mut links = links.iter().peekable();
            for index in 0..self.tasks.len() {
                while let Some(&Link { flag, source, .. }) =
                    links.next_if(|link| link.target == index)
                {
                    let set_at = self.tasks[source].end + Speed::of(flag.from).latency;
                    free_at[flag.to.index()] = set_at.max(free_at[flag.to.index()]);
                }
                let Task { lanes, cycles, end } = &mut self.tasks[index];
                *end = lanes.iter().map(|lane| free_at[lane.index()]).fold(0.0, f64::max) + *cycles;
                lanes.iter().for_each(|lane| free_at[lane.index()] = *end);
            }
        }
        free_at.into_iter().fold(0.0, f64::max)
    }
}

/// Orders of magnitude, which only have to tell a slow op from a quick one.
struct Speed {
    bytes_per_cycle: f64,
    /// The cycles from an op's last byte to a flag behind it.
    latency: f64,
}

impl Speed {
    const ON_CHIP: Self = Self { bytes_per_cycle: 256.0, latency: 40.0 };
    const GLOBAL_MEMORY: Self = Self { bytes_per_cycle: 50.0, latency: 300.0 };

    const fn of(lane: Lane) -> Self {
        match lane.pipe() {
            Pipe::Mte2 | Pipe::Mte3 | Pipe::Fix => Self::GLOBAL_MEMORY,
            _ => Self::ON_CHIP,
        }
    }
}

fn cycles_of(op: Op<'_>, lane: Lane) -> f64 {
    const TO_START: f64 = 5.0;
    let sizes = accesses(op).filter_map(|(value, _)| bytes_of(value));
    // A move may take a part of a tile, while arithmetic goes through its largest.
    let bytes = if matches!(lane.pipe(), Pipe::V | Pipe::M) { sizes.max() } else { sizes.min() };
    TO_START + bytes.unwrap_or(0) as f64 / Speed::of(lane).bytes_per_cycle
}
