//! A line on the terminal that counts samples.

use std::io::{IsTerminal, Write, stderr};

/// Shows nothing unless standard error is a terminal, and leaves nothing behind.
pub(crate) struct Progress {
    activity: &'static str,
    total: usize,
}

impl Progress {
    pub fn new(activity: &'static str, total: usize) -> Self {
        Self { activity, total }
    }

    /// Says that work on the sample of this index begins.
    pub fn start(&self, index: usize) {
        let Self { activity, total } = self;
        replace_line(format_args!("{activity}: sample {} of {total}", index + 1));
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.total > 0 {
            replace_line(format_args!(""));
        }
    }
}

fn replace_line(text: std::fmt::Arguments<'_>) {
    if stderr().is_terminal() {
        // A terminal that has gone away is no reason to stop.
        let _ = write!(stderr(), "\r\x1b[K{text}");
    }
}
