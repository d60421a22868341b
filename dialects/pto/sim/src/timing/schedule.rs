//! When each pipe does what it was given.
//!
//! The scalar unit of a core goes through the program, and hands each instruction to its pipe. A pipe takes its own in
//! order, each as soon as the last has ended. Flags and barriers take no time but that of waiting.

use std::collections::BTreeMap;

use hashbrown::HashMap;
use tilir_ir::OpId;
use tilir_pto::Pipe;

use super::profile::{Activity, Busy, Event, Profile, Task, Wait};
use crate::Core;

/// A pipe of the core at an index.
pub(super) type Unit = (usize, Pipe);

/// The end of all that a pipe has been given so far, which another can wait for.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    at: u64,
    from: Unit,
    /// The last op that worked on that pipe.
    after: Option<OpId>,
}

/// A time for which a pipe stood at a wait.
struct Stall {
    op: OpId,
    start: u64,
    until: Mark,
}

#[derive(Default)]
struct Lane {
    free_at: u64,
    busy: u64,
    last_work: Option<OpId>,
    /// The stalls since that work. They cost nothing unless more work follows.
    stalls: Vec<Stall>,
}

#[derive(Default)]
pub(super) struct Schedule {
    lanes: HashMap<Unit, Lane>,
    /// By the op, the pipe that waits, and the pipe and the op that it waits for.
    waits: HashMap<(OpId, Unit, Unit, Option<OpId>), Wait>,
    /// All that happened, if that is wanted.
    pub events: Option<Vec<Event>>,
}

impl Schedule {
    /// The lane of a pipe, which cannot take its next instruction before the scalar unit has reached it.
    fn lane(&mut self, (core, pipe): Unit) -> &mut Lane {
        let issued_at = self.lanes.get(&(core, Pipe::S)).map_or(0, |scalar| scalar.free_at);
        let lane = self.lanes.entry((core, pipe)).or_default();
        lane.free_at = lane.free_at.max(issued_at);
        lane
    }

    pub fn work(&mut self, op: OpId, (core, pipe): Unit, cycles: u64, task: Option<Box<Task>>) {
        self.count_stalls((core, Pipe::S));
        self.count_stalls((core, pipe));
        let lane = self.lane((core, pipe));
        let time = lane.free_at..lane.free_at + cycles;
        (lane.free_at, lane.busy, lane.last_work) = (time.end, lane.busy + cycles, Some(op));
        if let (Some(events), Some(task)) = (&mut self.events, task) {
            events.push(Event { op, core, pipe, time, activity: Activity::Work(task) });
        }
    }

    /// The mark of [`Pipe::All`] is that of the pipe that ends last.
    pub fn mark(&mut self, (core, pipe): Unit) -> Mark {
        if pipe == Pipe::All {
            let pipes = [Pipe::Mte2, Pipe::Mte1, Pipe::M, Pipe::V, Pipe::Fix, Pipe::Mte3];
            let marks = pipes.map(|pipe| self.mark((core, pipe)));
            return marks.into_iter().max_by_key(|mark| mark.at).expect("there are pipes");
        }
        let lane = self.lane((core, pipe));
        Mark { at: lane.free_at, from: (core, pipe), after: lane.last_work }
    }

    /// A wait of [`Pipe::All`] is one of the scalar unit, which holds up all that follows.
    pub fn wait(&mut self, op: OpId, (core, pipe): Unit, until: Mark) {
        let lane = self.lane((core, if pipe == Pipe::All { Pipe::S } else { pipe }));
        if lane.free_at < until.at {
            lane.stalls.push(Stall { op, start: lane.free_at, until });
            lane.free_at = until.at;
        }
    }

    fn count_stalls(&mut self, unit: Unit) {
        let (Some(lane), (core, pipe)) = (self.lanes.get_mut(&unit), unit) else { return };
        for Stall { op, start, until: Mark { at, from, after } } in lane.stalls.drain(..) {
            let fresh = Wait { op, core, pipe, from, after, cycles: 0, count: 0 };
            let wait = self.waits.entry((op, unit, from, after)).or_insert(fresh);
            (wait.cycles, wait.count) = (wait.cycles + (at - start), wait.count + 1);
            if let Some(events) = &mut self.events {
                let activity = Activity::Wait { from, after };
                events.push(Event { op, core, pipe, time: start..at, activity });
            }
        }
    }

    /// When the last pipe ends what it has been given so far.
    pub fn end(&self) -> u64 {
        self.lanes.values().map(|lane| lane.free_at).max().unwrap_or(0)
    }

    /// How long each pipe has worked so far.
    pub fn busy(&self) -> impl Iterator<Item = (Pipe, u64)> {
        self.lanes.iter().map(|(&(_, pipe), lane)| (pipe, lane.busy))
    }

    pub fn into_profile(self, cores: Vec<Core>) -> Profile {
        let working = self.lanes.iter().filter(|(_, lane)| lane.busy > 0);
        let pipes: BTreeMap<_, _> = working
            .map(|(&(core, pipe), lane)| {
                ((core, pipe as u8), Busy { core, pipe, cycles: lane.busy })
            })
            .collect();
        let cycles = self.end();
        let mut events = self.events.unwrap_or_default();
        events.sort_by_key(|event| event.time.start);
        Profile {
            cores,
            cycles,
            pipes: pipes.into_values().collect(),
            waits: self.waits.into_values().collect(),
            events,
        }
    }
}
