//! The memory that tasks work in.

use crate::aligned::AlignedBytes;

/// One thread's working memory, which it keeps from task to task.
#[derive(Default)]
pub(crate) struct Scratch {
    /// What a [`Producer`](super::Producer) makes for its program.
    pub produced: AlignedBytes,
    /// A program's registers.
    pub registers: AlignedBytes,
    /// The first column, the columns and the rows for which the registers hold the operands that repeat in each row.
    pub loaded: Option<[usize; 3]>,
    /// Stored elements on their way between a buffer and lanes.
    pub gathered: AlignedBytes,
    /// Packed weights, or the lanes that a reduction is about to add.
    pub panel: AlignedBytes,
    /// Padded lines of an image.
    pub padded: AlignedBytes,
    /// Which lines those are.
    pub padded_key: Option<[usize; 4]>,
    pub offsets: Vec<usize>,
}

impl Scratch {
    /// The most bytes that a thread keeps between runs.
    pub(super) const MOST_KEPT: usize = 16 << 20;

    /// Forgets what the tasks of the last step left.
    pub(super) fn start_step(&mut self) {
        (self.loaded, self.padded_key) = (None, None);
    }

    pub(super) fn size(&self) -> usize {
        self.produced.len() + self.gathered.len() + self.panel.len() + self.padded.len()
    }
}
