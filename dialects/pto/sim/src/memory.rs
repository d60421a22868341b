//! Buffers of bytes, each of which is defined or not.

use std::fmt;
use std::ops::Range;

use tilir_ir::interpret::ElementType;
use tilir_numeric::Lane;
use tilir_pto::AddressSpace;

use crate::block::Block;
use crate::element::Element;
use crate::region::{Region, Runs};
use crate::undefined::{DEFINED, Origin, Origins, SEVERE};

/// The most bytes that random contents grow to.
const MAX_RANDOM_BYTES: usize = 1 << 31;

/// The index of a buffer among those of a launch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct BufferId(pub usize);

/// What a buffer is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BufferName {
    /// The global memory behind the argument at this index.
    Argument(usize),
    /// An on-chip buffer.
    OnChip {
        /// The index of the core that has it.
        core: usize,
        /// Which it is.
        space: AddressSpace,
    },
    /// The bytes of a tile that has no address.
    Tile(AddressSpace),
}

impl fmt::Display for BufferName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Argument(index) => write!(f, "arg{index}"),
            Self::OnChip { space, .. } => write!(f, "{space}"),
            Self::Tile(space) => write!(f, "a tile in {space}"),
        }
    }
}

pub(crate) struct Buffer {
    pub name: BufferName,
    pub bytes: Vec<u8>,
    pub is_written: bool,
    /// Whether a queue keeps its slots here.
    pub has_slots: bool,
    /// Whether each byte is undefined. It is empty as long as none is.
    pub undefined: Vec<bool>,
    /// The origin of each undefined byte; [`DEFINED`] or nothing if it was never written.
    origins: Vec<Origin>,
    /// What makes more contents when an access goes past the end.
    random: Option<(fastrand::Rng, Element)>,
}

impl Buffer {
    pub fn new(name: BufferName, bytes: Vec<u8>) -> Self {
        Self {
            name,
            bytes,
            is_written: false,
            has_slots: false,
            undefined: Vec::new(),
            origins: Vec::new(),
            random: None,
        }
    }

    pub fn uninitialized(name: BufferName, size: usize) -> Self {
        Self { undefined: vec![true; size], ..Self::new(name, vec![0; size]) }
    }

    /// A buffer that is as long as its accesses need. Its contents depend on the seed alone.
    pub fn random(name: BufferName, element: Element, seed: u64) -> Self {
        Self {
            random: Some((fastrand::Rng::with_seed(seed), element)),
            ..Self::new(name, Vec::new())
        }
    }

    /// Makes sure that the buffer has the bytes of `span`. The error is the most that it has room for.
    pub fn reach(&mut self, span: &Range<i64>) -> Result<(), usize> {
        let size = if self.random.is_some() { MAX_RANDOM_BYTES } else { self.bytes.len() };
        if span.start < 0 || span.end > size as i64 {
            return Err(size);
        }
        if let Some((random, element)) =
            self.random.as_mut().filter(|_| span.end as usize > self.bytes.len())
        {
            let start = self.bytes.len();
            self.bytes.resize((span.end as usize).next_multiple_of(element.size), 0);
            self.bytes[start..]
                .chunks_mut(1 << 16)
                .for_each(|bytes| fill_randomly(random, *element, bytes));
            if !self.undefined.is_empty() {
                self.undefined.resize(self.bytes.len(), false);
            }
        }
        Ok(())
    }

    /// The elements of a region. `never_written` gives their origin from the span of the bytes that nothing wrote.
    pub fn read(
        &self,
        region: &Region,
        runs: &Runs,
        never_written: impl FnOnce(Range<usize>) -> Origin,
    ) -> Block {
        let (shape, element) = (region.shape(), region.element);
        let mut bytes = Vec::with_capacity(shape[0] * shape[1] * element.size);
        runs.for_each(|run| bytes.extend_from_slice(&self.bytes[run]));
        let mut is_undefined = false;
        if !self.undefined.is_empty() {
            runs.for_each(|run| is_undefined |= any(&self.undefined[run]));
        }
        let origins = if is_undefined {
            self.origins_of(runs, element.size, never_written)
        } else {
            Origins::default()
        };
        Block { shape, element, is_by_columns: runs.is_by_columns, bytes, origins }
    }

    fn origins_of(
        &self,
        runs: &Runs,
        size: usize,
        never_written: impl FnOnce(Range<usize>) -> Origin,
    ) -> Origins {
        const NEVER_WRITTEN: Origin = Origin::MAX;
        let (mut origins, mut first, mut end) = (Vec::new(), usize::MAX, 0);
        runs.for_each(|run| {
            if !any(&self.undefined[run.clone()]) {
                return origins.resize(origins.len() + run.len() / size, DEFINED);
            }
            origins.extend(run.step_by(size).map(|start| {
                let Some(byte) = (start..start + size).find(|&byte| self.undefined[byte]) else {
                    return DEFINED;
                };
                self.origins.get(byte).copied().filter(|&origin| origin != DEFINED).unwrap_or_else(
                    || {
                        (first, end) = (first.min(byte), end.max(start + size));
                        NEVER_WRITTEN
                    },
                )
            }));
        });
        if first < end {
            let origin = never_written(first..end);
            origins.iter_mut().filter(|it| **it == NEVER_WRITTEN).for_each(|it| *it = origin);
        }
        Origins(origins)
    }

    /// Stores a block that is in the order of `runs`.
    pub fn write(&mut self, runs: &Runs, block: &Block) {
        self.is_written = true;
        let mut rest = &block.bytes[..];
        runs.for_each(|run| {
            let (bytes, later) = rest.split_at(run.len());
            self.bytes[run].copy_from_slice(bytes);
            rest = later;
        });
        if !self.undefined.is_empty() {
            runs.for_each(|run| self.undefined[run].fill(false));
        }
        if !block.origins.are_defined() {
            let (size, mut origins) = (block.element.size, block.origins.0.iter());
            runs.for_each(|run| {
                for (start, &origin) in
                    run.step_by(size).zip(&mut origins).filter(|(_, origin)| **origin != DEFINED)
                {
                    self.invalidate(start..start + size, origin);
                }
            });
        }
    }

    /// Makes bytes undefined.
    #[inline]
    pub fn invalidate(&mut self, bytes: Range<usize>, origin: Origin) {
        if self.origins.len() < self.bytes.len() {
            // Pages of a zeroed allocation cost nothing until they are touched.
            let mut origins = vec![DEFINED; self.bytes.len().next_power_of_two()];
            origins[..self.origins.len()].copy_from_slice(&self.origins);
            self.origins = origins;
        }
        self.undefined.resize(self.bytes.len(), false);
        self.undefined[bytes.clone()].fill(true);
        self.origins[bytes].fill(origin);
    }

    /// The origin of the first byte that an op has left undefined, with padding last.
    pub fn first_undefined(&self) -> Option<Origin> {
        let undefined =
            self.undefined.iter().zip(&self.origins).filter(|(undefined, _)| **undefined);
        undefined.map(|(_, &origin)| origin).min_by_key(|origin| origin & SEVERE == 0)
    }
}

/// Unlike `Iterator::any`, this compiles to vector instructions.
#[inline]
fn any(flags: &[bool]) -> bool {
    flags.iter().fold(false, |any, &flag| any | flag)
}

/// Floats lie in [-1, 1). Integers of 8 bits take any value; wider ones are mostly indices and lengths, so they stay
/// below 8.
fn fill_randomly(random: &mut fastrand::Rng, element: Element, bytes: &mut [u8]) {
    let draws = (0..bytes.len() / element.size).map(|_| random.u32(..));
    match element.number {
        Some(number @ ElementType::Float(_)) => {
            let values: Vec<_> =
                draws.map(|draw| f64::from(draw as i32 >> 8) / f64::from(1 << 23)).collect();
            f64::encode(number, &values, bytes);
        }
        number => {
            let mask = if element.size == 1 || number.is_none() { u32::MAX } else { 7 };
            let values: Vec<_> = draws.map(|draw| i64::from(draw & mask)).collect();
            i64::encode(
                number.unwrap_or(ElementType::Unsigned(8 * element.size as u32)),
                &values,
                bytes,
            );
        }
    }
}
