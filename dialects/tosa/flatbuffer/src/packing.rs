//! Elements as the file holds them: those narrower than a byte, but for booleans, are packed with
//! the first in the lowest bits, and there are no splats.

use std::io::{self, Write};

use tilir_ir::Type;
use tilir_ir::attrs::Dense;

/// The bits that an element of a constant of this type takes.
pub fn bits_per_element(ty: Type<'_>) -> usize {
    match ty.dense_element().width() {
        Some(1) | None => 8,
        Some(width) => width as usize,
    }
}

/// The bytes that `count` elements take.
pub fn packed_len(count: u64, bits: usize) -> Option<usize> {
    Some(usize::try_from(count).ok()?.checked_mul(bits)?.div_ceil(8))
}

/// One byte for each of `count` packed elements of fewer than 8 bits.
pub fn unpack(packed: &[u8], count: usize, bits: usize) -> Vec<u8> {
    let element = |index: usize| {
        let (byte, shift) = (index * bits / 8, index * bits % 8);
        let pair = u16::from_le_bytes([packed[byte], packed.get(byte + 1).copied().unwrap_or(0)]);
        (pair >> shift) as u8 & ((1 << bits) - 1)
    };
    (0..count).map(element).collect()
}

fn write_packed(elements: &[u8], bits: usize, sink: &mut dyn Write) -> io::Result<()> {
    if bits >= 8 {
        return sink.write_all(elements);
    }
    elements.chunks(8).try_for_each(|group| {
        let packed =
            group.iter().rev().fold(0u64, |packed, &element| packed << bits | u64::from(element));
        sink.write_all(&packed.to_le_bytes()[..(group.len() * bits).div_ceil(8)])
    })
}

/// The data of a constant, on its way into a file.
pub struct Payload<'a> {
    elements: Dense<'a>,
    len: usize,
}

impl<'a> Payload<'a> {
    /// `None` if there are too many elements to count the bytes of.
    pub fn new(elements: Dense<'a>) -> Option<Self> {
        Some(Self { elements, len: packed_len(elements.len(), bits_per_element(elements.ty()))? })
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn write_to(&self, sink: &mut dyn Write) -> io::Result<()> {
        /// A multiple of 8, so that each run of a splat packs into whole bytes.
        const RUN: usize = 8192;
        let (data, bits) = (self.elements.data(), bits_per_element(self.elements.ty()));
        if self.elements.is_splat() {
            let (count, size) = (self.elements.len() as usize, data.len());
            let run = data.bytes().repeat(RUN.min(count));
            (0..count)
                .step_by(RUN)
                .try_for_each(|done| write_packed(&run[..size * RUN.min(count - done)], bits, sink))
        } else if bits < 8 {
            data.chunks().try_for_each(|chunk| write_packed(&chunk, bits, sink))
        } else {
            data.write_to(sink)
        }
    }
}
