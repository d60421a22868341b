//! A line on the terminal that shows where a long run is.

use std::cell::Cell;
use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use hashbrown::HashMap;
use tilir_ir::prelude::*;

/// How long a run takes before the line is shown.
const FIRST_SHOWN: Duration = Duration::from_millis(500);
const INTERVAL: Duration = Duration::from_millis(100);
const CLEAR_LINE: &str = "\r\x1b[K";

/// Shows on a terminal for how long `work` has run.
pub(super) fn show_time_during<R>(work: impl FnOnce() -> R) -> R {
    if !io::stderr().is_terminal() {
        return work();
    }
    let (started, (running, end)) = (Instant::now(), mpsc::channel::<()>());
    let show = move || {
        let mut wait = FIRST_SHOWN;
        while end.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
            _ = write!(io::stderr(), "{CLEAR_LINE}{:.1} s", started.elapsed().as_secs_f64());
            wait = INTERVAL;
        }
        if wait == INTERVAL {
            _ = write!(io::stderr(), "{CLEAR_LINE}");
        }
    };
    thread::scope(|scope| {
        let _running = running;
        _ = thread::Builder::new().spawn_scoped(scope, show);
        work()
    })
}

pub(super) struct Progress {
    /// The number of each op in the function, from 1.
    numbers: HashMap<OpId, usize>,
    started: Instant,
    due: Cell<Duration>,
}

impl Progress {
    /// `None` unless standard error is a terminal.
    pub fn on_terminal(function: Op<'_>) -> Option<Self> {
        let numbers = || function.walk().skip(1).map(Op::id).zip(1..).collect();
        io::stderr().is_terminal().then(|| Self {
            numbers: numbers(),
            started: Instant::now(),
            due: FIRST_SHOWN.into(),
        })
    }

    /// Notes that `op` is about to run.
    pub fn reach(&self, op: Op<'_>) {
        let elapsed = self.started.elapsed();
        if elapsed >= self.due.get() {
            self.due.set(elapsed + INTERVAL);
            let place = self
                .numbers
                .get(&op.id())
                .map(|number| format!(", op {number} of {}", self.numbers.len()));
            _ = write!(
                io::stderr(),
                "{CLEAR_LINE}{:.1} s{}: {}",
                elapsed.as_secs_f64(),
                place.unwrap_or_default(),
                op.name()
            );
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.due.get() > FIRST_SHOWN {
            _ = write!(io::stderr(), "{CLEAR_LINE}");
        }
    }
}
