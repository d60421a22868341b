//! Reading tables, with every offset checked.

use std::cell::Cell;
use std::fmt::Display;
use std::ops::Range;

use tilir_ir::{Diagnostic, Loc, Result};

/// The bytes of a file.
pub struct Buffer<'a> {
    bytes: &'a [u8],
    loc: Loc,
    /// How many more bytes of lists may be read. Many offsets can lead to one list, and without a
    /// bound a small file could stand for a huge graph.
    budget: Cell<usize>,
}

/// A table in a [`Buffer`].
#[derive(Clone, Copy)]
pub struct Table<'a> {
    buffer: &'a Buffer<'a>,
    offset: usize,
    /// The offset of each field within the table, as two bytes.
    fields: &'a [u8],
}

impl<'a> Buffer<'a> {
    /// `loc` is what errors point at.
    pub fn new(bytes: &'a [u8], loc: Loc) -> Self {
        Self { bytes, loc, budget: Cell::new(bytes.len().saturating_mul(64)) }
    }

    pub fn root(&'a self) -> Result<Table<'a>> {
        self.table(self.follow(0)?)
    }

    #[cold]
    fn error(&self, offset: usize, message: impl Display) -> Diagnostic {
        Diagnostic::error(self.loc, format_args!("TOSA FlatBuffer at offset {offset}: {message}"))
    }

    /// The `len` bytes at `offset`.
    pub fn range(&self, offset: usize, len: usize) -> Result<Range<usize>> {
        let end = offset.checked_add(len).filter(|&end| end <= self.bytes.len());
        let size = self.bytes.len();
        end.map(|end| offset..end).ok_or_else(|| {
            self.error(
                offset,
                format_args!("{len} bytes are needed here, but the file ends at {size}"),
            )
        })
    }

    fn array<const N: usize>(&self, offset: usize) -> Result<[u8; N]> {
        Ok(self.bytes[self.range(offset, N)?].try_into().expect("the range has this length"))
    }

    fn word(&self, offset: usize) -> Result<usize> {
        Ok(u32::from_le_bytes(self.array(offset)?) as usize)
    }

    fn follow(&self, offset: usize) -> Result<usize> {
        Ok(offset.saturating_add(self.word(offset)?))
    }

    fn table(&'a self, offset: usize) -> Result<Table<'a>> {
        let back = i32::from_le_bytes(self.array(offset)?) as isize;
        let layout = offset
            .checked_sub_signed(back)
            .ok_or_else(|| self.error(offset, "the table's layout lies before the file"))?;
        let len = usize::from(u16::from_le_bytes(self.array(layout)?));
        Ok(Table {
            buffer: self,
            offset,
            fields: self.bytes[self.range(layout, len)?].get(4..).unwrap_or_default(),
        })
    }

    /// The items of the list that the offset at `reference` leads to.
    fn items(&self, reference: usize, item_size: usize) -> Result<Range<usize>> {
        let start = self.follow(reference)?;
        self.range(start.saturating_add(4), self.word(start)?.saturating_mul(item_size))
    }

    /// Like [`items`](Self::items), for items that are about to be read.
    fn list(&self, reference: usize, item_size: usize) -> Result<Range<usize>> {
        self.charge(self.items(reference, item_size)?)
    }

    /// Takes bytes that are about to be read out of the budget.
    pub fn charge(&self, range: Range<usize>) -> Result<Range<usize>> {
        let left = self.budget.get().checked_sub(range.len() + 4);
        self.budget.set(left.ok_or_else(|| {
            self.error(range.start, "the file repeats its parts far more often than a graph does")
        })?);
        Ok(range)
    }
}

impl<'a> Table<'a> {
    /// An error that gives the table's offset.
    pub fn error(self, message: impl Display) -> Diagnostic {
        self.buffer.error(self.offset, message)
    }

    fn position(self, field: usize) -> Option<usize> {
        let within = u16::from_le_bytes(*self.fields.as_chunks().0.get(field)?);
        (within != 0).then(|| self.offset + usize::from(within))
    }

    /// The bytes of a scalar, unless it has its default.
    pub fn scalar<const N: usize>(self, field: usize) -> Result<Option<[u8; N]>> {
        self.position(field).map(|offset| self.buffer.array(offset)).transpose()
    }

    pub fn flag(self, field: usize) -> Result<bool> {
        Ok(self.scalar(field)?.is_some_and(|[byte]| byte != 0))
    }

    pub fn u32(self, field: usize) -> Result<u32> {
        Ok(self.scalar(field)?.map_or(0, u32::from_le_bytes))
    }

    pub fn u64(self, field: usize) -> Result<u64> {
        Ok(self.scalar(field)?.map_or(0, u64::from_le_bytes))
    }

    pub fn table(self, field: usize) -> Result<Option<Self>> {
        self.position(field)
            .map(|offset| self.buffer.table(self.buffer.follow(offset)?))
            .transpose()
    }

    fn list(self, field: usize, item_size: usize) -> Result<Range<usize>> {
        self.position(field).map_or(Ok(0..0), |offset| self.buffer.list(offset, item_size))
    }

    /// Where the bytes of a list are. Whoever reads them must [charge](Buffer::charge) them.
    pub fn byte_range(self, field: usize) -> Result<Range<usize>> {
        self.position(field).map_or(Ok(0..0), |offset| self.buffer.items(offset, 1))
    }

    /// A string or a list of bytes; empty if absent.
    pub fn bytes(self, field: usize) -> Result<&'a [u8]> {
        Ok(&self.buffer.bytes[self.list(field, 1)?])
    }

    pub fn ints(self, field: usize) -> Result<impl Iterator<Item = i64> + 'a> {
        Ok(self.buffer.bytes[self.list(field, 4)?]
            .as_chunks()
            .0
            .iter()
            .map(|&bytes| i32::from_le_bytes(bytes).into()))
    }

    pub fn strings(self, field: usize) -> Result<Vec<&'a [u8]>> {
        self.list(field, 4)?
            .step_by(4)
            .map(|offset| Ok(&self.buffer.bytes[self.buffer.list(offset, 1)?]))
            .collect()
    }

    pub fn tables(self, field: usize) -> Result<Vec<Self>> {
        self.list(field, 4)?
            .step_by(4)
            .map(|offset| self.buffer.table(self.buffer.follow(offset)?))
            .collect()
    }
}
