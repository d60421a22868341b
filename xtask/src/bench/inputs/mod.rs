//! Generators of benchmark inputs. Each writes a module whose size grows with `size`, in the syntax of LLVM 22.

pub mod linalg;
pub mod pto;
pub mod scalar;
pub mod tosa;

use std::io::{Result, Write};

/// The same well-spread bits on every run (SplitMix64).
fn noise(index: usize) -> u64 {
    let bits = (index as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

/// A weight between -1 and 1.
fn weight(index: usize) -> f32 {
    (noise(index) >> 40) as f32 / (1 << 23) as f32 - 1.0
}

/// A function from `%v0` and `%b` to `%v{size}`, where `step` writes the op that defines each value.
fn chain(
    out: &mut dyn Write,
    ty: &str,
    size: usize,
    step: impl Fn(&mut dyn Write, usize) -> Result<()>,
) -> Result<()> {
    writeln!(out, "func.func @main(%v0: {ty}, %b: {ty}) -> {ty} {{")?;
    for i in 0..size {
        step(out, i)?;
    }
    writeln!(out, "  return %v{size} : {ty}\n}}")
}

/// The size itself, for a program that builds its own module.
pub fn count(out: &mut dyn Write, size: usize) -> Result<()> {
    writeln!(out, "{size}")
}
