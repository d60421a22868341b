//! What the signals between cores carry: those of flags, of queues and of `pto.syncall`.

use std::collections::BTreeMap;

use tilir_ir::interpret::Result;

use super::clock::LaunchClock;
use super::report::{Reports, Site};
use crate::Signal;

struct Message {
    clock: LaunchClock,
    /// How many cores are yet to receive it.
    receivers: usize,
    /// The op that sent it, if that sets a flag. A queue may keep signals for free slots at its end.
    flag_set: Option<Site>,
}

/// The signals that some core is yet to receive, by their numbers.
#[derive(Default)]
pub(super) struct InFlight(BTreeMap<usize, Message>);

impl InFlight {
    pub fn send(
        &mut self,
        signal: Signal,
        clock: LaunchClock,
        receivers: usize,
        flag_set: Option<Site>,
    ) {
        if receivers > 0 {
            self.0.insert(signal.0, Message { clock, receivers, flag_set });
        }
    }

    /// What has finished once all `signals` have come. They have the same receivers, so the first comes to stand for all.
    pub fn receive(&mut self, signals: &[Signal]) -> LaunchClock {
        let Some(mut first) = signals.first().and_then(|first| self.0.remove(&first.0)) else {
            return LaunchClock::default();
        };
        for other in signals[1..].iter().filter_map(|other| self.0.remove(&other.0)) {
            first.clock.join(&other.clock);
        }
        self.send(signals[0], first.clock.clone(), first.receivers - 1, first.flag_set);
        first.clock
    }

    /// Reports the flags that are set when the kernel has ended.
    pub fn check_balanced(&self, reports: &mut Reports) -> Result<()> {
        let rest = ", and one of them never waits for it";
        let mut sets = self.0.values().filter_map(|message| message.flag_set.as_ref());
        sets.try_for_each(|site| reports.add(site, "sets a flag for other cores", rest, None))
    }
}
