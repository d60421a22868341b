//! The memory that tasks work in.

use crate::aligned::AlignedBytes;

/// The block for which the registers hold a program's operands that repeat in each row.
#[derive(Default)]
pub(super) struct Loaded {
    pub column: usize,
    pub rows: usize,
    /// Whether those that chains read in place were left out.
    pub is_tiled: bool,
}

/// One thread's working memory, which it keeps from task to task.
#[derive(Default)]
pub(crate) struct Scratch {
    /// What a [`Producer`](super::Producer) makes for its program.
    pub produced: AlignedBytes,
    /// A program's registers.
    pub registers: AlignedBytes,
    pub(super) loaded: Loaded,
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
        (self.loaded.rows, self.padded_key) = (0, None);
    }

    pub(super) fn size(&self) -> usize {
        self.produced.len() + self.gathered.len() + self.panel.len() + self.padded.len()
    }
}
