//! The flags, barriers and buffer ids that order the pipes of one core.

use std::collections::{BTreeMap, VecDeque};
use std::fmt;

use hashbrown::HashMap;
use tilir_ir::Diagnostic;
use tilir_ir::interpret::{Datum, Result};
use tilir_pto::device::{EVENT_IDS, PipeSync, SyncId};
use tilir_pto::{KernelKind, Pipe};

use super::clock::{Clock, Pipes};
use super::report::{Reports, Site};
use crate::arithmetic::Compute;
use crate::{Core, OpStep};

/// One of the flags that a pipe sets for another.
#[derive(Clone, Copy)]
pub(super) struct Flag {
    pub from: Pipe,
    pub to: Pipe,
    pub id: i64,
}

impl Flag {
    /// The flag that the op of `step` names.
    fn of(
        step: &OpStep<'_, '_>,
        [from, to]: [Pipe; 2],
        id: SyncId<'_>,
        reports: &Reports,
    ) -> Result<Self> {
        let id = sync_id(step, id)?;
        if !(0..EVENT_IDS.into()).contains(&id) {
            let (site, rest) =
                (Site::of(step), format_args!(", but there are only 0 to {}", EVENT_IDS - 1));
            let message = reports.sentence(&site, format_args!("is given the event id {id}"), rest);
            return Err(Diagnostic::error(site.loc, message).into());
        }
        Ok(Self { from, to, id })
    }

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
    pub fn apply(&mut self, step: &OpStep<'_, '_>, reports: &mut Reports) -> Result<()> {
        match PipeSync::of(step.op) {
            Some(PipeSync::Set(pipes, id)) => {
                let (flag, site) = (Flag::of(step, pipes, id, reports)?, Site::of(step));
                self.check_clear(flag, &site, reports)?;
                let set = (flag, site, self.pipes.after(flag.from));
                self.flags.entry(flag.key()).or_default().sets.push_back(set);
            }
            Some(PipeSync::Wait(pipes, id)) => {
                self.wait(Flag::of(step, pipes, id, reports)?, Site::of(step), reports)?;
            }
            Some(PipeSync::Acquire(pipe, id)) => {
                if let Some(clock) = self.released.get(&sync_id(step, id)?) {
                    self.pipes.wait(pipe, clock);
                }
            }
            Some(PipeSync::Release(pipe, id)) => {
                self.released.insert(sync_id(step, id)?, self.pipes.after(pipe));
            }
            Some(PipeSync::Barrier(pipe)) => self.pipes.barrier(pipe),
            Some(PipeSync::Fence) => {
                let pipes: &[Pipe] = if self.is_vector {
                    &[Pipe::All]
                } else {
                    &[Pipe::Mte2, Pipe::Mte3, Pipe::Fix]
                };
                pipes.iter().for_each(|&pipe| self.pipes.barrier(pipe));
            }
            None => {}
        }
        Ok(())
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

/// The value that the id of a flag or a buffer has in `step`.
pub(crate) fn sync_id(step: &OpStep<'_, '_>, id: SyncId<'_>) -> Result<i64> {
    match (id, step.values) {
        (SyncId::Constant(id), _) => Ok(id),
        (SyncId::Computed(_), [Datum::Number(number)]) => Ok(i64::from_number(number, false)),
        _ => Err(tilir_ir::interpret::Trap::undefined(step.op, "depends on poison")),
    }
}
