//! Tile ops that search and sort.
//!
//! A sorted tile holds records of 8 bytes, largest first: a value, padding up to 4 bytes, and a 32-bit index.

use std::ops::Range;

use tilir_ir::interpret::Result;
use tilir_pto::ops::*;

use crate::block::Block;
use crate::execution::Execution;
use crate::matrix::Matrix;
use crate::tile::Tile;
use crate::undefined::{DEFINED, Origin};

const RECORD_BYTES: usize = 8;
/// How many elements `pto.tsort32` sorts together.
const GROUP: usize = 32;

super::evaluations! {
    TROWARGMAX => |x| search(x, false, |candidate, best| candidate > best),
    TROWARGMIN => |x| search(x, false, |candidate, best| candidate < best),
    TCOLARGMAX => |x| search(x, true, |candidate, best| candidate > best),
    TCOLARGMIN => |x| search(x, true, |candidate, best| candidate < best),
    THISTOGRAM => histogram,
    TSORT32 => sort_groups,
    TMRGSORT => merge_sort,
}

/// Finds the first extreme element of each row or each column. An `f64` holds every element type that these ops take.
fn search(x: &mut Execution<'_, '_>, in_columns: bool, beats: fn(f64, f64) -> bool) -> Result<()> {
    let keys = ArgReduce::OPERANDS;
    let src = x.tile(keys.src)?;
    if src.valid.contains(&0) {
        return Ok(());
    }
    let block = x.read_tile(&src, src.valid)?;
    let lines = if in_columns { block.transposed() } else { block };
    let lines = Matrix::<f64>::decode(lines, src.element.arithmetic(x.op)?);
    let ([count, len], origins) = (lines.shape, lines.row_origins());
    let shape = if in_columns { [1, count] } else { [count, 1] };
    let best = |line: &[f64]| {
        let found =
            (1..len).fold(0, |best, at| if beats(line[at], line[best]) { at } else { best });
        (found as i64, line[found])
    };
    let (indices, values): (Vec<_>, Vec<_>) = lines.values.chunks(len).map(best).unzip();
    x.store(&x.tile(keys.dst_idx)?, Matrix { shape, values: indices, origins: origins.clone() })?;
    match x.optional(keys.dst_val) {
        Some(dst) => x.store(&x.tile(dst)?, Matrix { shape, values, origins }),
        None => Ok(()),
    }
}

/// Each bin counts the elements of a row whose byte is at most its own number, among those whose higher bytes match.
fn histogram(x: &mut Execution<'_, '_>) -> Result<()> {
    const BINS: usize = 256;
    let keys = THistogram::OPERANDS;
    let (src, wanted, dst) = (x.tile(keys.src)?, x.tile(keys.idx)?, x.tile(keys.dst)?);
    let ([rows, cols], size, byte) =
        (src.valid, src.element.size, THistogram(x.op).counted_byte() as usize);
    if rows == 0 || dst.valid.contains(&0) {
        return Ok(());
    }
    // Each row of 16-bit elements has its own higher byte. Wider ones share theirs, the highest first.
    let higher = size - 1 - byte;
    let wanted = x.read_tile(&wanted, [if size == 2 { higher * rows } else { higher }, 1])?;
    let elements = x.read_tile(&src, src.valid)?.ordered(false);
    let mut bins = Vec::with_capacity(rows * BINS);
    for row in 0..rows {
        let prefix = if size == 2 { row * higher..(row + 1) * higher } else { 0..higher };
        let mut counts = [0; BINS];
        for bytes in elements.bytes[row * cols * size..].chunks(size).take(cols) {
            counts[usize::from(bytes[byte])] +=
                i64::from(bytes[byte + 1..].iter().rev().eq(&wanted.bytes[prefix.clone()]));
        }
        let origin = elements
            .origins
            .of_range(row * cols..(row + 1) * cols)
            .max(wanted.origins.of_range(prefix));
        bins.extend(counts.into_iter().scan(0, |total, count| {
            *total += count;
            Some((*total, origin))
        }));
    }
    x.store(&dst, Matrix::from_elements([rows, BINS], bins.into_iter()))
}

#[derive(Clone, Copy)]
struct Record {
    value: f64,
    bytes: [u8; RECORD_BYTES],
    origin: Origin,
}

/// Sorts so that equal values keep their order. One undefined value makes the whole order undefined.
fn sort(records: &mut [Record]) {
    let key = |record: &Record| {
        if record.value.is_nan() { f64::NEG_INFINITY } else { record.value + 0.0 }
    };
    records.sort_by(|a, b| key(b).total_cmp(&key(a)));
    let origin = records.iter().map(|record| record.origin).max().unwrap_or(DEFINED);
    records.iter_mut().for_each(|record| record.origin = origin);
}

/// The records among some columns of a tile's first row.
fn read_records(
    x: &mut Execution<'_, '_>,
    tile: &Tile,
    columns: Range<usize>,
) -> Result<Vec<Record>> {
    let block = x.read(&tile.window(x, [0, columns.start], [1, columns.len()])?)?;
    let Matrix { values, origins, .. } =
        Matrix::decode(block.clone(), tile.element.arithmetic(x.op)?);
    let width = RECORD_BYTES / tile.element.size;
    let record = |(index, &bytes)| Record {
        value: values[index * width],
        bytes,
        origin: origins.of_range(index * width..(index + 1) * width),
    };
    Ok(block.bytes.as_chunks().0.iter().enumerate().map(record).collect())
}

/// Stores records in the first `rows` rows of a tile, equally many in each.
fn write_records(
    x: &mut Execution<'_, '_>,
    tile: &Tile,
    rows: usize,
    records: &[Record],
) -> Result<()> {
    let width = RECORD_BYTES / tile.element.size;
    let block = Block {
        shape: [rows, records.len() * width / rows.max(1)],
        element: tile.element,
        is_by_columns: false,
        bytes: records.iter().flat_map(|record| record.bytes).collect(),
        origins: records
            .iter()
            .flat_map(|record| std::iter::repeat_n(record.origin, width))
            .collect(),
    };
    x.write_tile(tile, block)
}

/// One valid row of indices serves all rows.
fn sort_groups(x: &mut Execution<'_, '_>) -> Result<()> {
    let keys = TSort32::OPERANDS;
    let (src, indices, dst) = (x.tile(keys.src)?, x.tile(keys.idx)?, x.tile(keys.dst)?);
    let (shape @ [rows, cols], size) = ([dst.valid[0], src.valid[1]], src.element.size);
    let block = x.read_tile(&src, shape)?.ordered(false);
    let values = Matrix::<f64>::decode(block.clone(), src.element.arithmetic(x.op)?);
    let index_rows = if indices.valid[0] == 1 { 1 } else { rows };
    let indices = x.load::<i64>(&indices, [index_rows, cols])?.repeated(shape);
    let record = |at: usize| {
        let mut bytes = [0; RECORD_BYTES];
        bytes[..size].copy_from_slice(&block.bytes[at * size..][..size]);
        bytes[4..].copy_from_slice(&(indices.values[at] as u32).to_le_bytes());
        Record {
            value: values.values[at],
            bytes,
            origin: values.origins.get(at).max(indices.origins.get(at)),
        }
    };
    let mut records: Vec<_> = (0..rows * cols).map(record).collect();
    records.chunks_mut(cols.max(1)).flat_map(|row| row.chunks_mut(GROUP)).for_each(sort);
    write_records(x, &dst, rows, &records)
}

/// Takes the largest head each time, and of equal ones the first. For runs that are not sorted, that is not sorting.
fn merge(mut runs: Vec<&[Record]>, stops_when_exhausted: bool) -> Vec<Record> {
    let origin =
        runs.iter().copied().flatten().map(|record| record.origin).max().unwrap_or(DEFINED);
    let mut merged = Vec::new();
    loop {
        let heads = runs.iter_mut().filter(|run| !run.is_empty());
        let largest =
            heads.reduce(|best, run| if run[0].value > best[0].value { run } else { best });
        let Some(record) = largest.and_then(|run| run.split_off_first()) else { return merged };
        merged.push(Record { origin, ..*record });
        if stops_when_exhausted && runs.iter().any(|run| run.is_empty()) {
            return merged;
        }
    }
}

fn merge_sort(x: &mut Execution<'_, '_>) -> Result<()> {
    let keys = TMrgSort::OPERANDS;
    let dst = x.tile(keys.dsts)?;
    let mut sources = Vec::new();
    for position in x.op.operand_range(keys.srcs.group()) {
        let src = x.tile(position)?;
        sources.push(read_records(x, &src, 0..src.valid[1])?);
    }
    let width = RECORD_BYTES / dst.element.size;
    let mut merged = match x.optional(keys.block_len) {
        Some(len) => {
            let run = (x.count(len)? / width).max(1);
            let groups = sources[0].chunks_exact(run.saturating_mul(4));
            groups.flat_map(|group| merge(group.chunks(run).collect(), false)).collect()
        }
        None => merge(sources.iter().map(Vec::as_slice).collect(), TMrgSort(x.op).exhausted()),
    };
    merged.truncate(dst.valid[1] / width);
    write_records(x, &dst, 1, &merged)?;
    // The library copies all of `dst` from its scratch, however early the merge has stopped.
    let end = if TMrgSort(x.op).exhausted() { merged.len() * width } else { dst.valid[1] };
    x.clobber(&dst.window(x, [0, end], [1, dst.valid[1] - end])?)
}
