//! The flags, barriers and buffer ids that order the pipes of one core.

use std::collections::{BTreeMap, VecDeque};
use std::fmt;

use hashbrown::HashMap;
use tilir_ir::interpret::{Datum, Result, Step};
use tilir_ir::{Diagnostic, match_op};
use tilir_pto::ops::{
    self, Barrier, BarrierSync, BufferLock, DynamicBufferLock, DynamicFlag, EventFlag, Fence,
    Flag as KernelFlag,
};
use tilir_pto::{KernelKind, Pipe};

use super::clock::{Clock, Pipes};
use super::report::{Reports, Site};
use crate::Core;
use crate::arithmetic::Compute;

/// How many flags each pair of pipes has.
const EVENT_IDS: i64 = 8;

/// One of the flags that a pipe sets for another.
#[derive(Clone, Copy)]
pub(super) struct Flag {
    pub from: Pipe,
    pub to: Pipe,
    pub id: i64,
}

impl Flag {
    fn key(self) -> (u8, u8, i64) {
        (self.from as u8, self.to as u8, self.id)
    }
}

impl fmt::Display for Flag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "EVENT_ID{} from {} to {}", self.id, self.from, self.to)
    }
}

#[derive(Default)]
struct FlagState {
    /// The sets that no wait has taken. There are several only after a warning.
    sets: VecDeque<(Flag, Site, Clock)>,
    last_wait: Option<Site>,
}

/// The order among the pipes of one core.
pub(super) struct CoreOrder {
    pub pipes: Pipes,
    is_vector: bool,
    flags: BTreeMap<(u8, u8, i64), FlagState>,
    /// What had finished when each buffer id was last released.
    released: HashMap<i64, Clock>,
}

impl CoreOrder {
    pub fn new(index: usize, core: Core) -> Self {
        Self {
            pipes: Pipes::new(index),
            is_vector: core.kind == Some(KernelKind::Vector),
            flags: BTreeMap::new(),
            released: HashMap::new(),
        }
    }

    /// Applies the op of `step`, if it orders pipes.
    pub fn apply(&mut self, step: &Step<'_>, reports: &mut Reports) -> Result<()> {
        let op = step.op;
        let (from, to, id) = match_op!(op, {
            flag @ KernelFlag => (flag.src_pipe(), flag.dst_pipe(), flag.event_id() as i64),
            flag @ DynamicFlag => (flag.src_pipe(), flag.dst_pipe(), computed_id(step)?),
            flag @ EventFlag => (flag.src_op().pipe(), flag.dst_op().pipe(), flag.event_id() as i64),
            _ => return self.apply_barrier_or_lock(step),
        });
        let (flag, site) = (Flag { from, to, id }, Site::of(step));
        if !(0..EVENT_IDS).contains(&id) {
            let rest = format_args!(", but there are only 0 to {}", EVENT_IDS - 1);
            let message = reports.sentence(&site, format_args!("is given the event id {id}"), rest);
            return Err(Diagnostic::error(site.loc, message).into());
        }
        if op.is(&ops::SET_FLAG) || op.is(&ops::SET_FLAG_DYN) || op.is(&ops::RECORD_EVENT) {
            self.check_clear(flag, &site, reports)?;
            let set = (flag, site, self.pipes.after(from));
            self.flags.entry(flag.key()).or_default().sets.push_back(set);
            return Ok(());
        }
        self.wait(flag, site, reports)
    }

    fn apply_barrier_or_lock(&mut self, step: &Step<'_>) -> Result<()> {
        match_op!(step.op, {
            barrier @ Barrier => self.pipes.barrier(barrier.pipe()),
            barrier @ BarrierSync => self.pipes.barrier(barrier.op_type().pipe()),
            lock @ BufferLock => self.lock(step, lock.op_type(), lock.buf_id()),
            lock @ DynamicBufferLock => self.lock(step, lock.op_type(), computed_id(step)?),
            _fence @ Fence => {
                let pipes: &[Pipe] =
                    if self.is_vector { &[Pipe::All] } else { &[Pipe::Mte2, Pipe::Mte3, Pipe::Fix] };
                pipes.iter().for_each(|&pipe| self.pipes.barrier(pipe));
            },
            _ => {},
        });
        Ok(())
    }

    fn lock(&mut self, step: &Step<'_>, pipe: Pipe, id: i64) {
        if step.op.is(&ops::RLS_BUF) || step.op.is(&ops::RLS_BUF_DYN) {
            self.released.insert(id, self.pipes.after(pipe));
        } else if let Some(clock) = self.released.get(&id) {
            self.pipes.wait(pipe, clock);
        }
    }

    fn wait(&mut self, flag: Flag, site: Site, reports: &Reports) -> Result<()> {
        let state = self.flags.entry(flag.key()).or_default();
        let Some((_, _, clock)) = state.sets.pop_front() else {
            let rest = format_args!(": {} waits for {flag}, which is not set", flag.to);
            let mut error = Diagnostic::error(site.loc, reports.sentence(&site, "deadlocks", rest));
            if let Some(wait) = &state.last_wait {
                error = error.with_note(wait.loc, reports.sentence(wait, "took its last set", ""));
            }
            return Err(error.into());
        };
        self.pipes.wait(flag.to, &clock);
        state.last_wait = Some(site);
        Ok(())
    }

    /// Applies a flag that the library sets and waits for within an op.
    pub fn library_flag(&mut self, flag: Flag, site: &Site, reports: &mut Reports) -> Result<()> {
        self.pipes.wait(flag.to, &self.pipes.after(flag.from));
        self.check_clear(flag, site, reports)
    }

    fn check_clear(&self, flag: Flag, site: &Site, reports: &mut Reports) -> Result<()> {
        let Some((_, first, _)) = self.flags.get(&flag.key()).and_then(|state| state.sets.back())
        else {
            return Ok(());
        };
        let note = Some((first, &"has set it" as _));
        reports.add(site, format_args!("sets {flag}"), ", but it is still set", note)
    }

    /// Reports the flags that are set when the kernel has ended.
    pub fn check_balanced(&self, reports: &mut Reports) -> Result<()> {
        for (flag, site, _) in self.flags.values().filter_map(|state| state.sets.back()) {
            reports.add(site, format_args!("sets {flag}"), ", and nothing waits for it", None)?;
        }
        Ok(())
    }
}

/// The id that is the op's only operand.
fn computed_id(step: &Step<'_>) -> Result<i64> {
    match &step.values[0] {
        Datum::Number(number) => Ok(i64::from_number(number, false)),
        _ => Err(tilir_ir::interpret::Trap::undefined(step.op, "depends on poison")),
    }
}
