//! Ops that structure a kernel, tell it where it runs, and help to debug it.

use tilir_ir::AttrClass;
use tilir_ir::prelude::*;

use super::transfer::row_major_memory;
use crate::check::{Elements as E, *};
use crate::constraints::*;
use crate::device::*;
use crate::enums::*;
use crate::roles::*;
use crate::syntax::ins_outs::{self, Dictionary};

/// The attribute of a function that holds its [`KernelKind`].
pub const KERNEL_KIND: &str = "pto.kernel_kind";

ops! {
    pub(crate) static KERNEL in "pto";

    /// The part of a kernel that one kind of core runs.
    Section {
        regions { body }
        all { .format("$body attr-dict").traits(&[Trait::SingleBlock, Trait::NoTerminator]).verify(section) }

        /// Ops for the cube core.
        SECTION_CUBE = "section.cube";
        /// Ops for the vector cores.
        SECTION_VECTOR = "section.vector";
    }

    /// A fact about the launch.
    LaunchQuery {
        results { result: I64 }
        all { .format("attr-dict").traits(PURE) }

        /// Which block of the launch this is.
        GET_BLOCK_IDX = "get_block_idx";
        /// How many blocks the launch has.
        GET_BLOCK_NUM = "get_block_num";
        /// Which of its block's vector cores this is.
        GET_SUBBLOCK_IDX = "get_subblock_idx";
        /// How many vector cores a block has.
        GET_SUBBLOCK_NUM = "get_subblock_num";
        /// What to add to an address so that a load bypasses the L2 cache.
        GET_L2_CACHE_OFFSET = "get_l2_cache_offset";
    }

    /// `pto.trap`
    Trap {
        /// Stops the kernel.
        TRAP = "trap".format("attr-dict");
    }

    /// `pto.assert`
    Assert {
        operands { condition: I1 }
        attrs { message[?]: StringAttr }

        /// Stops the kernel unless a condition holds.
        ASSERT = "assert".format("$condition attr-dict `:` type($condition)");
    }

    /// `pto.print`
    Print {
        operands { scalar: NUMBER }
        attrs { format: StringAttr }

        /// Prints a scalar, as `printf` would.
        PRINT = "print".format("`ins` `(` $format `,` $scalar `:` type($scalar) `)` attr-dict");
    }

    /// `pto.tprint`
    TPrint {
        operands { src: TILE_OR_PARTITION => INPUT, tmp[?]: PARTITION => SCRATCH }
        attrs { print_format[?] as "printFormat": PrintFormat }
        all { .syntax(ins_outs::parse, ins_outs::print).with(&Dictionary::InherentLast).with(&SCALAR_UNIT.and(print_model)) }

        /// Prints a tile or a partition. A tile outside vec goes through `tmp` in global memory.
        TPRINT = "tprint".verify(print_tile);
    }

    /// `pto.tdump`
    TDump {
        operands { src: TILE => INPUT, dst: PARTITION => OUTPUT }
        all { .syntax(ins_outs::parse, ins_outs::print).with(&Device::on(Pipe::Mte3)).verify(dump) }

        /// Writes a tile's valid region to global memory, after a header that describes it.
        TDUMP = "tdump".with(&takes(VEC, E::NUMBERS.or(E::INT64), E::NUMBERS.or(E::INT64)));
    }
}

impl Section<'_> {
    /// The core that runs it.
    pub fn kind(self) -> KernelKind {
        if self.0.is(&SECTION_CUBE) { KernelKind::Cube } else { KernelKind::Vector }
    }
}

/// The core that runs `op`: that of the section around it, else that of its function.
pub fn kernel_kind(op: Op<'_>) -> Option<KernelKind> {
    op.ancestors().find_map(|around| match around.cast::<Section<'_>>() {
        Some(section) => Some(section.kind()),
        None => around.symbol_name().and_then(|_| KernelKind::decode(around.attr(KERNEL_KIND)?)),
    })
}

/// Whether an op runs on the threads of a SIMT kernel, whose conversions can do more.
pub(super) fn is_in_simt(op: Op<'_>) -> bool {
    op.ancestors().any(|around| {
        around.name() == "pto.section.simt" || around.attr("pto.simt_entry").is_some()
    })
}

fn section(op: Op<'_>) -> Result {
    ensure!(op, !Section(op).body().is_empty(), "has an empty region, but needs one block");
    Ok(())
}

/// The library waits for all pipes before it prints, and after it has copied a tile through `tmp`.
fn print_model<'a>(check: Check<'a>, model: &mut Model<'a>) {
    model.barrier(Pipe::All);
    if TPrint(check.op).tmp().is_some() {
        model.step(Pipe::All);
        model.barrier(Pipe::All);
    }
}

fn print_tile(op: Op<'_>) -> Result {
    let (check, print) = (Check::new(op), TPrint(op));
    let Some(src) = check.tile("src", print.src()) else {
        return check.given_only("tmp", print.tmp().is_some(), false, "with a tile");
    };
    src.holds(E::INTS.or(E::FLOATS))?;
    let Some(tmp) = print.tmp() else { return src.placed(VEC).map(drop) };
    src.in_space(Spaces::VEC.or(Spaces::ACC).or(check.arch.choose(Spaces::MAT, Spaces::VEC)))?;
    row_major_memory("tmp", tmp, src)
}

fn dump(op: Op<'_>) -> Result {
    let check = Check::new(op);
    let ([src], dst) = (tiles!(check, TDump { src }), check.view("dst", TDump(op).dst())?);
    check.table(&[src])?;
    dst.element().size().equals(src.element().size())?;
    dst.rank().at_least(2)?;
    let mut dims = dst.dims().rev();
    for (valid, dim) in src.valid().into_iter().rev().zip(&mut dims) {
        if dim.equals(valid)?.value.is_some() != valid.value.is_some() {
            valid.known().and(dim.known())?;
        }
    }
    dims.try_for_each(|outer| outer.equals(1)?.known().map(drop))
}
