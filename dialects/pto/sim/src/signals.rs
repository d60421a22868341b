//! The flags between cores.

use std::collections::VecDeque;

use hashbrown::{HashMap, HashSet};
use smallvec::SmallVec;
use tilir_ir::OpId;
use tilir_ir::interpret::Result;
use tilir_pto::KernelKind;

use crate::execution::Execution;

/// One run of an op that signals other cores. They are numbered from 0 as they are sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Signal(pub usize);

/// The indices of some cores, in order.
pub(crate) type Cores = SmallVec<[usize; 3]>;

/// What the two ends of a queue have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum QueueName {
    FirstFlag(i64),
    /// The op that reserves the receiver's buffer.
    Buffer(OpId),
    /// The id that the front end gave it, and its direction.
    Id(i64, i64),
}

/// A counter that each core has. A wait takes one from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Flag {
    /// One of the flags that the scheduler of the device keeps.
    Device(i64),
    /// One of the flags within a block of a5.
    Block(i64),
    /// That of `pto.syncall`.
    Barrier,
    /// An entry of a queue can be popped.
    Filled(QueueName),
    /// Slots of a queue can be filled again.
    Freed(QueueName),
}

/// The state of the flags.
#[derive(Default)]
pub(crate) struct Signals {
    sent: usize,
    /// For a flag and its first receiver, the signals of each sender that wait for those of the others.
    arrived: HashMap<(Flag, usize), HashMap<usize, VecDeque<Signal>>>,
    /// For a flag and a core, the signals that each of its next waits will get.
    raised: HashMap<(Flag, usize), VecDeque<SmallVec<[Signal; 2]>>>,
    /// The cores that have arrived at a barrier, and not yet left it.
    pub at_barrier: HashSet<usize>,
}

impl Execution<'_, '_> {
    /// The cores of one kind in the block of the op's core.
    pub fn cores_of_block(&self, kind: KernelKind) -> Cores {
        let (cores, own) = (&self.device.cores, self.core());
        let first = cores.partition_point(|core| core.block < own.block);
        (first..cores.len())
            .take_while(|&index| cores[index].block == own.block)
            .filter(|&index| cores[index].kind == Some(kind))
            .collect()
    }

    /// The cores of this block that are of the op's kind, and those of the other kind.
    pub fn own_and_other_cores(&self) -> Result<[Cores; 2]> {
        let [cube, vector] =
            [KernelKind::Cube, KernelKind::Vector].map(|kind| self.cores_of_block(kind));
        if cube.is_empty() || vector.is_empty() {
            return Err(self.error("needs both a cube core and a vector core, but the kernel has code for only one of them"));
        }
        Ok(if self.core().kind == Some(KernelKind::Cube) { [cube, vector] } else { [vector, cube] })
    }

    /// Signals a flag. It is raised on all `receivers` once each of `senders` has signalled it.
    pub fn signal(&mut self, flag: Flag, senders: &[usize], receivers: &[usize]) -> Result<()> {
        let Signals { sent, arrived, raised, .. } = &mut self.device.signals;
        let signal = Signal(*sent);
        *sent += 1;
        if let Some(&first) = receivers.first() {
            let arrived = arrived.entry((flag, first)).or_default();
            arrived.entry(self.step.core()).or_default().push_back(signal);
            if senders
                .iter()
                .all(|sender| arrived.get(sender).is_some_and(|signals| !signals.is_empty()))
            {
                let signals: SmallVec<_> = senders
                    .iter()
                    .filter_map(|sender| arrived.get_mut(sender)?.pop_front())
                    .collect();
                receivers.iter().for_each(|&core| {
                    raised.entry((flag, core)).or_default().push_back(signals.clone())
                });
            }
        }
        if let Some(checker) = &mut self.device.race_checker {
            checker.send(self.step, signal, receivers.len());
        }
        self.device.observer.as_mut().map_or(Ok(()), |observer| observer.send(self.step, signal))
    }

    /// Takes a raised flag. If there is none the op is blocked, and must return without any effect: it will run again.
    pub fn wait(&mut self, flag: Flag) -> Result<bool> {
        let raised = self.device.signals.raised.get_mut(&(flag, self.step.core()));
        let Some(signals) = raised.and_then(VecDeque::pop_front) else {
            let what = match flag {
                Flag::Device(id) | Flag::Block(id) => format!("flag {id} from another core"),
                Flag::Barrier => "the other cores".into(),
                Flag::Filled(_) => "an entry of its queue".into(),
                Flag::Freed(_) => "a free slot of its queue".into(),
            };
            self.awaited = Some(what);
            return Ok(false);
        };
        if let Some(checker) = &mut self.device.race_checker {
            checker.receive(self.step, &signals);
        }
        if let Some(observer) = &mut self.device.observer {
            signals.into_iter().try_for_each(|signal| observer.receive(self.step, signal))?;
        }
        Ok(true)
    }
}
