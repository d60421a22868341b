//! Tile ops that fill a tile from scalars, and that reach single elements.

use tilir_ir::decl::OperandKey;
use tilir_ir::interpret::Result;
use tilir_pto::AddressSpace;
use tilir_pto::ops::*;

use super::views::{read_scalar, scalar_block, write_scalar};
use crate::block::Block;
use crate::execution::Execution;
use crate::matrix::Matrix;
use crate::region::Region;
use crate::undefined::Origins;

super::evaluations! {
    TEXPANDS => splat,
    TCI => sequence,
    TTRI => triangle,
    TRANDOM => random,
    TGETVAL => |x| read_scalar(x, &element(x, TGetVal::OPERANDS.src, TGetVal::OPERANDS.offset)?),
    TSETVAL => |x| {
        let keys = TSetVal::OPERANDS;
        write_scalar(x, &element(x, keys.dst, keys.offset)?, keys.val)
    },
}

/// A tile in mat is filled whole, whatever is valid.
fn splat(x: &mut Execution<'_, '_>) -> Result<()> {
    let dst = x.tile(TExpandS::OPERANDS.dst)?;
    let shape = if dst.space() == AddressSpace::Mat { dst.shape() } else { dst.valid };
    let one = scalar_block(x, TExpandS::OPERANDS.scalar, dst.element)?;
    let origins = Origins(one.origins.0.repeat(shape[0] * shape[1]));
    x.write_tile(&dst, Block { origins, ..Block::filled(shape, dst.element, &one.bytes) })
}

fn sequence(x: &mut Execution<'_, '_>) -> Result<()> {
    let dst = x.tile(TCi::OPERANDS.dst)?;
    let (shape, step) = ([1, dst.valid[1]], if TCi(x.op).descending() { -1 } else { 1 });
    let steps = Matrix::new(shape, (0..dst.valid[1] as i64).map(|index| index * step).collect());
    let values = x
        .scalar(TCi::OPERANDS.start, dst.element.arithmetic(x.op)?, shape)
        .zip(&steps, i64::wrapping_add);
    x.store(&dst, values)
}

fn triangle(x: &mut Execution<'_, '_>) -> Result<()> {
    let (dst, diagonal) = (x.tile(TTri::OPERANDS.dst)?, x.int(TTri::OPERANDS.diagonal)?);
    let ([rows, cols], is_upper) = (dst.valid, TTri(x.op).upper_or_lower() == 1);
    let element = |index: usize| {
        let distance = (index % cols) as i64 - (index / cols) as i64;
        f64::from(if is_upper { distance >= diagonal } else { distance <= diagonal })
    };
    x.store(&dst, Matrix::new(dst.valid, (0..rows * cols).map(element).collect()))
}

/// Philox 4x32 (Salmon and others, 2011): four random words from a key and a counter.
fn philox(mut key: [u32; 2], counter: u128, rounds: i64) -> [u32; 4] {
    let mut words = [0, 32, 64, 96].map(|shift| (counter >> shift) as u32);
    for _ in 0..rounds {
        let [a, b, c, d] = words;
        let (left, right) = (u64::from(a) * 0xD251_1F53, u64::from(c) * 0xCD9E_8D57);
        words = [
            (right >> 32) as u32 ^ b ^ key[0],
            right as u32,
            (left >> 32) as u32 ^ d ^ key[1],
            left as u32,
        ];
        key = [key[0].wrapping_add(0x9E37_79B9), key[1].wrapping_add(0xBB67_AE85)];
    }
    words
}

/// Each counter gives four adjacent elements. One repeat has 64 lanes, each with a counter of its own.
fn random(x: &mut Execution<'_, '_>) -> Result<()> {
    const LANES: usize = 64;
    let keys = TRandom::OPERANDS;
    let (dst, rounds) = (x.tile(keys.dst)?, TRandom(x.op).rounds());
    let key = [x.int(keys.key0)? as u32, x.int(keys.key1)? as u32];
    let mut counter = 0;
    for word in [keys.counter3, keys.counter2, keys.counter1, keys.counter0] {
        counter = counter << 32 | u128::from(x.int(word)? as u32);
    }
    let ([rows, cols], mut values) = (dst.valid, Vec::new());
    for _ in (0..rows).filter(|_| cols > 0) {
        let words = (0..).flat_map(|lane| philox(key, counter.wrapping_add(lane), rounds));
        values.extend(words.take(cols).map(i64::from));
        let used = (cols - 1) / (4 * LANES) * LANES + (cols - 1) % LANES + 1;
        counter = counter.wrapping_add(used as u128);
    }
    x.store(&dst, Matrix::new(dst.valid, values))
}

/// The element at an offset into the storage of a tile.
fn element(x: &Execution<'_, '_>, tile: OperandKey, offset: OperandKey) -> Result<Region> {
    let (tile, offset) = (x.tile(tile)?, x.count(offset)?);
    let len = tile.storage_len();
    if offset >= len {
        return Err(x.out_of_bounds(format_args!("needs element {offset} of a tile of {len}")));
    }
    Ok(tile.storage(len).window([0, offset], [1, 1]))
}
