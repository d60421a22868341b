//! PTO kernels.

use std::io::{Result, Write};

const TILE: &str = "!pto.tile_buf<vec, 16x32xf32>";
const PART: &str = "!pto.partition_tensor_view<16x32xf32>";
const VIEW: &str = "!pto.tensor_view<?x?xf32>";

/// `size` loops that each load a tile, work on it and store it. No tile has an address, and there are no flags.
pub fn kernel(out: &mut dyn Write, size: usize) -> Result<()> {
    writeln!(
        out,
        "func.func @kernel(%from: !pto.ptr<f32>, %to: !pto.ptr<f32>, %rows: index, %scale: f32) {{"
    )?;
    for number in [0, 1, 16, 32] {
        writeln!(out, "  %c{number} = arith.constant {number} : index")?;
    }
    for name in ["from", "to"] {
        writeln!(
            out,
            "  %{name}_view = pto.make_tensor_view %{name}, shape = [%rows, %c32], strides = [%c32, %c1] : {VIEW}"
        )?;
    }
    for i in 0..size {
        writeln!(out, "  scf.for %row = %c0 to %rows step %c16 {{")?;
        for name in ["from", "to"] {
            writeln!(
                out,
                "    %{name}_part = pto.partition_view %{name}_view, offsets = [%row, %c0], sizes = [%c16, %c32] : {VIEW} -> {PART}"
            )?;
        }
        writeln!(out, "    %a = pto.alloc_tile : {TILE}\n    %b = pto.alloc_tile : {TILE}")?;
        writeln!(out, "    pto.tload ins(%from_part : {PART}) outs(%a : {TILE})")?;
        writeln!(out, "    pto.tmuls ins(%a, %scale : {TILE}, f32) outs(%b : {TILE})")?;
        writeln!(
            out,
            "    pto.{} ins(%a, %b : {TILE}, {TILE}) outs(%b : {TILE})",
            ["tadd", "tmax"][i % 2]
        )?;
        writeln!(out, "    pto.tstore ins(%b : {TILE}) outs(%to_part : {PART})\n  }}")?;
    }
    writeln!(out, "  return\n}}")
}
