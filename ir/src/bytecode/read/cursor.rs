//! The primitives of the format, each checked against the bytes that are left.

use std::fmt::Display;
use std::ops::Range;

use super::super::section;
use crate::{Diagnostic, Loc, Result};

/// A range of the file that is read from its front.
#[derive(Clone)]
pub(super) struct Cursor<'a> {
    /// The file up to the end of the range.
    file: &'a [u8],
    pub(super) offset: usize,
    /// What errors point at.
    loc: Loc,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(file: &'a [u8], loc: Loc) -> Self {
        Self { file, offset: 0, loc }
    }

    #[cold]
    pub(super) fn error(&self, message: impl Display) -> Diagnostic {
        Diagnostic::error(self.loc, format_args!("bytecode at offset {}: {message}", self.offset))
    }

    #[inline]
    pub(super) fn rest(&self) -> &'a [u8] {
        &self.file[self.offset..]
    }

    pub(super) fn range(&self) -> Range<usize> {
        self.offset..self.file.len()
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.rest().is_empty()
    }

    pub(super) fn finish(&self) -> Result {
        if self.is_empty() {
            Ok(())
        } else {
            Err(self.error("there is more data than its part of the file describes"))
        }
    }

    /// Takes the next `len` bytes as a cursor of their own.
    #[inline]
    pub(super) fn take(&mut self, len: u64) -> Result<Self> {
        if len > self.rest().len() as u64 {
            return Err(self.cut_short(len));
        }
        let start = self.offset;
        self.offset += len as usize;
        Ok(Self { file: &self.file[..self.offset], offset: start, loc: self.loc })
    }

    #[cold]
    fn cut_short(&self, needed: u64) -> Diagnostic {
        self.error(format_args!(
            "the data is cut short: {} left, but {needed} needed",
            crate::counted(self.rest().len(), "byte")
        ))
    }

    #[inline]
    pub(super) fn byte(&mut self) -> Result<u8> {
        let &byte = self.rest().first().ok_or_else(|| self.cut_short(1))?;
        self.offset += 1;
        Ok(byte)
    }

    /// A number whose first byte has a zero bit for each byte that follows it.
    #[inline]
    pub(super) fn number(&mut self) -> Result<u64> {
        let first = self.byte()?;
        if first & 1 == 1 {
            return Ok(u64::from(first >> 1));
        }
        let more = first.trailing_zeros();
        let high = self
            .take(more.into())?
            .rest()
            .iter()
            .rev()
            .fold(0, |value, &byte| value << 8 | u64::from(byte));
        Ok(if first == 0 { high } else { high << (7 - more) | u64::from(first) >> (more + 1) })
    }

    #[inline]
    pub(super) fn signed(&mut self) -> Result<i64> {
        self.number().map(|zigzag| (zigzag >> 1).cast_signed() ^ -(zigzag & 1).cast_signed())
    }

    /// A number with a flag in its lowest bit.
    #[inline]
    pub(super) fn flagged(&mut self) -> Result<(u64, bool)> {
        self.number().map(|number| (number >> 1, number & 1 == 1))
    }

    /// A number that must fit a `T`.
    pub(super) fn small<T: TryFrom<u64>>(&mut self) -> Result<T> {
        let number = self.number()?;
        T::try_from(number).map_err(|_| self.error(format_args!("{number} is out of range here")))
    }

    /// How many items follow. Each takes a byte or more, so it is safe to allocate for them.
    #[inline]
    pub(super) fn count(&mut self) -> Result<usize> {
        let count = self.number()?;
        self.checked_count(count)
    }

    #[inline]
    pub(super) fn checked_count(&self, count: u64) -> Result<usize> {
        if count > self.rest().len() as u64 {
            Err(self.cut_short(count))
        } else {
            Ok(count as usize)
        }
    }

    /// Bytes after their length.
    pub(super) fn blob(&mut self) -> Result<Self> {
        let len = self.number()?;
        self.take(len)
    }

    /// The item of `table` at `index`.
    #[inline]
    pub(super) fn pick<'t, T>(&self, table: &'t [T], index: u64, noun: &str) -> Result<&'t T> {
        let item = usize::try_from(index).ok().and_then(|index| table.get(index));
        item.ok_or_else(|| {
            self.error(format_args!("there is no {noun} {index}; the file has {}", table.len()))
        })
    }

    /// The item of `table` that the next number names.
    #[inline]
    pub(super) fn item<'t, T>(&mut self, table: &'t [T], noun: &str) -> Result<&'t T> {
        let index = self.number()?;
        self.pick(table, index, noun)
    }

    pub(super) fn align(&mut self, alignment: u64) -> Result {
        if !alignment.is_power_of_two() {
            return Err(
                self.error(format_args!("an alignment must be a power of two, not {alignment}"))
            );
        }
        self.take((self.offset as u64).wrapping_neg() % alignment).map(drop)
    }

    /// A section's id and content.
    pub(super) fn section(&mut self) -> Result<(u8, Self)> {
        let (id, len) = (self.byte()?, self.number()?);
        if id & section::ALIGNED != 0 {
            let alignment = self.number()?;
            self.align(alignment)?;
        }
        Ok((id & !section::ALIGNED, self.take(len)?))
    }

    /// A section inside another, which must have the id `wanted`.
    pub(super) fn nested_section(&mut self, wanted: u8) -> Result<Self> {
        match self.section()? {
            (id, content) if id == wanted => Ok(content),
            (id, content) => {
                Err(content.error(format_args!("expected section {wanted}, found section {id}")))
            }
        }
    }
}
