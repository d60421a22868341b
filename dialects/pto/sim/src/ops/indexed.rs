//! Tile ops that put elements where indices say, or take them from there.

use tilir_ir::decl::OperandKey;
use tilir_ir::interpret::{Result, Trap};
use tilir_pto::ops::*;
use tilir_pto::{BLOCK_BYTES, Coalesce, GatherOob, ScatterAtomicOp, ScatterOob};

use super::permute::pattern_start;
use crate::arithmetic::{Arithmetic, Compute, with_lane};
use crate::block::Block;
use crate::execution::Execution;
use crate::matrix::Matrix;
use crate::region::{Region, Shape};
use crate::undefined::DEFINED;

super::evaluations! {
    TGATHERB => gather_blocks,
    TSCATTER => scatter,
    MGATHER => gather_from_memory,
    MSCATTER => scatter_to_memory,
}

/// Indices, which decide what is accessed and so must be defined. The device reads them as unsigned.
pub(super) fn defined_indices(x: &Execution<'_, '_>, block: Block) -> Result<Vec<usize>> {
    let mask = u64::MAX >> (64 - 8 * block.element.size);
    let number = block.element.arithmetic(x.op)?;
    let indices = Matrix::<i64>::decode(block, number);
    match indices.origins.of_range(0..indices.values.len()) {
        DEFINED => Ok(indices.values.iter().map(|&index| (index as u64 & mask) as usize).collect()),
        origin => {
            let error = x.op.error(format_args!("depends on an undefined index{}", x.when()));
            Err(x.device.history.explain(error, origin).into())
        }
    }
}

fn out_of_bounds(x: &Execution<'_, '_>, noun: &str, index: usize, count: usize) -> Trap {
    x.out_of_bounds(format_args!("needs {noun} {index} of {count}"))
}

/// Each offset counts bytes from the start of `src`, and gives one block of a row.
fn gather_blocks(x: &mut Execution<'_, '_>) -> Result<()> {
    let keys = TGatherB::OPERANDS;
    let (src, dst) = (x.tile(keys.src)?, x.tile(keys.dst)?);
    let ([rows, cols], width) = (dst.valid, BLOCK_BYTES as usize / dst.element.size);
    let blocks = cols.div_ceil(width);
    let offsets = x.read_tile(&x.tile(keys.offsets)?, [rows, blocks])?;
    let mut pieces = Vec::new();
    for (index, offset) in defined_indices(x, offsets)?.into_iter().enumerate() {
        let corner @ [_, col] = [index / blocks, index % blocks * width];
        let from = Region::row(
            src.buffer,
            src.address + offset as i64,
            dst.element,
            width.min(cols - col),
        );
        pieces.push((corner, x.read(&from)?));
    }
    pieces
        .into_iter()
        .try_for_each(|(corner, piece)| x.write(&dst.window(x, corner, piece.shape)?, piece))
}

/// The whole of `dst` is cleared first. An index counts its elements, and of equal ones the last wins.
fn scatter(x: &mut Execution<'_, '_>) -> Result<()> {
    let (op, keys) = (TScatter(x.op), TScatter::OPERANDS);
    let (src, dst) = (x.tile(keys.src)?, x.tile(keys.dst)?);
    let (values, len) = (x.load::<i64>(&src, src.valid)?, dst.storage_len());
    let positions = match (x.optional(keys.indexes), op.mask_pattern()) {
        (Some(indices), _) => {
            let indices = x.read_tile(&x.tile(indices)?, src.valid)?;
            defined_indices(x, indices)?
        }
        (None, Some(pattern)) => {
            let (axis, cols) = (usize::from(op.axis() != Some(b"col")), src.valid[1]);
            let position = |index: usize| {
                let mut at = [index / cols, index % cols];
                at[axis] = pattern_start(pattern) + at[axis] * pattern.step() as usize;
                at[0] * dst.strides[0] as usize + at[1]
            };
            (0..values.values.len()).map(position).collect()
        }
        (None, None) => return Err(x.unsupported("without indices or a pattern")),
    };
    let mut elements = vec![(0, DEFINED); len];
    for (index, position) in positions.into_iter().enumerate() {
        let element =
            elements.get_mut(position).ok_or_else(|| out_of_bounds(x, "element", position, len))?;
        *element = (values.values[index], values.origins.get(index));
    }
    let block =
        Matrix::from_elements([1, len], elements.into_iter()).encode(dst.element.arithmetic(x.op)?);
    x.write(&dst.storage(len), block)
}

/// A table in global memory, whose entries are its rows or its elements.
struct Table {
    memory: Region,
    /// The shape of an entry.
    entry: Shape,
    entries_in_a_row: usize,
}

impl Table {
    /// The table behind a transfer of a tile's `valid` region, and the index for each entry of the tile.
    fn with_indices(
        x: &mut Execution<'_, '_>,
        [memory, indices]: [OperandKey; 2],
        coalesce: Coalesce,
        valid: Shape,
    ) -> Result<(Self, Vec<usize>)> {
        let memory = x.view(memory)?.region();
        let (entry, entries_in_a_row, mut shape) = match coalesce {
            Coalesce::Row => ([1, valid[1]], 1, [valid[0], 1]),
            Coalesce::Elem => ([1, 1], memory.shape()[1], valid),
        };
        let all = match x.tile(indices) {
            Ok(tile) => tile.region(tile.valid),
            Err(_) => x.view(indices)?.region(),
        };
        // The indices of rows may lie in one row or in one column.
        if coalesce == Coalesce::Row && all.shape()[0] < shape[0] {
            shape.reverse();
        }
        let indices = x.read(&all.window([0, 0], shape))?;
        Ok((Self { memory, entry, entries_in_a_row }, defined_indices(x, indices)?))
    }

    fn len(&self) -> usize {
        self.memory.shape()[0].saturating_mul(self.entries_in_a_row)
    }

    fn entry(&self, x: &Execution<'_, '_>, index: usize) -> Result<Region> {
        if index >= self.len() {
            return Err(out_of_bounds(x, "entry", index, self.len()));
        }
        let corner = [index / self.entries_in_a_row, index % self.entries_in_a_row];
        Ok(self.memory.clone().window(corner, self.entry))
    }

    /// Where the entry for the index at `position` is in a tile with `cols` valid columns.
    fn corner_in_tile(&self, position: usize, cols: usize) -> Shape {
        let first = position * self.entry[1];
        [first / cols, first % cols]
    }
}

fn gather_from_memory(x: &mut Execution<'_, '_>) -> Result<()> {
    let (op, keys) = (MGather(x.op), MGather::OPERANDS);
    let dst = x.tile(keys.dst)?;
    if dst.valid.contains(&0) {
        return Ok(());
    }
    let (table, indices) = Table::with_indices(x, [keys.mem, keys.idx], op.coalesce(), dst.valid)?;
    let last = table.len().saturating_sub(1);
    for (position, index) in indices.into_iter().enumerate() {
        let entry = match op.gather_oob() {
            GatherOob::Zero if index > last => {
                Block::filled(table.entry, dst.element, &[0; 8][..dst.element.size])
            }
            GatherOob::Clamp => x.read(&table.entry(x, index.min(last))?)?,
            GatherOob::Wrap => x.read(&table.entry(x, index % (last + 1))?)?,
            _ => x.read(&table.entry(x, index)?)?,
        };
        x.write(&dst.window(x, table.corner_in_tile(position, dst.valid[1]), table.entry)?, entry)?;
    }
    Ok(())
}

fn scatter_to_memory(x: &mut Execution<'_, '_>) -> Result<()> {
    let (op, keys) = (MScatter(x.op), MScatter::OPERANDS);
    let (src, indices) = (x.tile(keys.src)?, x.tile(keys.idx)?);
    if src.valid.contains(&0) {
        return Ok(());
    }
    let implied = if indices.valid == src.valid { Coalesce::Elem } else { Coalesce::Row };
    let (table, indices) =
        Table::with_indices(x, [keys.mem, keys.idx], op.coalesce().unwrap_or(implied), src.valid)?;
    let last = table.len().saturating_sub(1);
    let atomic = match op.atomic_op() {
        ScatterAtomicOp::None => None,
        ScatterAtomicOp::Add => Some(Arithmetic::Add),
        ScatterAtomicOp::Max => Some(Arithmetic::Max),
        ScatterAtomicOp::Min => Some(Arithmetic::Min),
    };
    for (position, index) in indices.into_iter().enumerate() {
        let index = match op.scatter_oob() {
            ScatterOob::Skip if index > last => continue,
            ScatterOob::Clamp => index.min(last),
            ScatterOob::Wrap => index % (last + 1),
            _ => index,
        };
        let memory = table.entry(x, index)?;
        let mut entry =
            x.read(&src.window(x, table.corner_in_tile(position, src.valid[1]), table.entry)?)?;
        if let Some(function) = atomic {
            let (number, before) = (memory.element.arithmetic(x.op)?, x.read(&memory)?);
            entry = with_lane!(memory.element, T => {
                T::combine(function, Matrix::decode(before, number), &Matrix::decode(entry, number)).encode(number)
            });
        }
        x.write(&memory, entry)?;
    }
    Ok(())
}
