//! The primitives of the format, written into memory except for large blobs.

use std::io::{self, Write};

use super::super::section;
use crate::attrs::Blob;

/// A smaller blob is copied, which is cheaper than a write of its own.
const SHORTEST_BORROWED: usize = 8 << 10;

#[derive(Default)]
pub(super) struct Encoder<'a> {
    bytes: Vec<u8>,
    /// Blobs that belong at an offset of `bytes`.
    blobs: Vec<(usize, &'a Blob)>,
    blob_bytes: usize,
}

impl<'a> Encoder<'a> {
    pub(super) fn len(&self) -> usize {
        self.bytes.len() + self.blob_bytes
    }

    #[inline]
    pub(super) fn byte(&mut self, byte: u8) {
        self.bytes.push(byte);
    }

    pub(super) fn bytes(&mut self, bytes: &[u8]) {
        self.bytes.extend_from_slice(bytes);
    }

    /// A number whose first byte has a zero bit for each byte that follows it.
    #[inline]
    pub(super) fn number(&mut self, value: u64) {
        match (u64::BITS - value.leading_zeros()).div_ceil(7) {
            ..=1 => self.byte((value as u8) << 1 | 1),
            len @ 2..=8 => {
                self.bytes(&((value << 1 | 1) << (len - 1)).to_le_bytes()[..len as usize])
            }
            _ => {
                self.byte(0);
                self.bytes(&value.to_le_bytes());
            }
        }
    }

    #[inline]
    pub(super) fn count(&mut self, count: usize) {
        self.number(count as u64);
    }

    pub(super) fn signed(&mut self, value: i64) {
        self.number((value << 1 ^ value >> 63).cast_unsigned());
    }

    #[inline]
    pub(super) fn flagged(&mut self, value: usize, flag: bool) {
        self.number((value as u64) << 1 | u64::from(flag));
    }

    /// The bytes of a blob, without their length.
    pub(super) fn blob(&mut self, blob: &'a Blob) {
        if blob.len() < SHORTEST_BORROWED {
            return self.bytes(&blob.read(0..blob.len()));
        }
        self.blobs.push((self.bytes.len(), blob));
        self.blob_bytes += blob.len();
    }

    pub(super) fn align(&mut self, alignment: usize) {
        self.bytes
            .resize(self.bytes.len() + self.len().wrapping_neg() % alignment, section::PADDING);
    }

    pub(super) fn append(&mut self, other: Self) {
        self.blobs
            .extend(other.blobs.iter().map(|&(offset, blob)| (self.bytes.len() + offset, blob)));
        self.blob_bytes += other.blob_bytes;
        self.bytes(&other.bytes);
    }

    pub(super) fn section(&mut self, id: u8, content: Self) {
        self.aligned_section(id, content, 1);
    }

    pub(super) fn aligned_section(&mut self, id: u8, content: Self, alignment: usize) {
        self.byte(if alignment > 1 { id | section::ALIGNED } else { id });
        self.count(content.len());
        if alignment > 1 {
            self.count(alignment);
            self.align(alignment);
        }
        self.append(content);
    }

    /// Starts a section that holds no blob, and whose length [`end_section`](Self::end_section)
    /// fills in. A number may take more bytes than it needs.
    pub(super) fn start_section(&mut self, id: u8) -> usize {
        self.bytes(&[id, 0, 0, 0, 0, 0]);
        self.bytes.len()
    }

    pub(super) fn end_section(&mut self, start: usize) {
        let len = (self.bytes.len() - start) as u64;
        self.bytes[start - 5..start].copy_from_slice(&((len << 1 | 1) << 4).to_le_bytes()[..5]);
    }

    pub(super) fn write_to(&self, sink: &mut dyn Write) -> io::Result<()> {
        let mut sink = io::BufWriter::with_capacity(256 << 10, sink);
        let mut written = 0;
        for &(offset, blob) in &self.blobs {
            sink.write_all(&self.bytes[written..offset])?;
            written = offset;
            blob.write_to(&mut sink)?;
        }
        sink.write_all(&self.bytes[written..])?;
        sink.flush()
    }
}
