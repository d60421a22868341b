//! The ops of queues as producers write them, which name a queue by its id within the function.

use tilir_ir::prelude::*;

use super::contracts::CONTRACTS;
use super::device::*;
use super::*;
use crate::PushEpilogue;
use crate::check::{Elements as E, Spaces, tiles};
use crate::constraints::*;
use crate::ops::kernel_kind;
use crate::roles::*;
use crate::syntax::pipe_init;

ops! {
    pub(crate) static QUEUES in "pto";

    /// `pto.reserve_buffer`
    ReserveBuffer {
        results { addr: I32 }
        attrs { name: StringAttr, size: I32Attr, location: AddressSpace, auto_alloc as "autoAlloc": BoolAttr, base[?]: I32Attr }

        /// Sets aside bytes of vec or mat for the slots of a queue, and gives their address.
        RESERVE_BUFFER = "reserve_buffer".verify(reserve).verify_together(&CONTRACTS).format(
            "`{` `name` `=` $name `,` `size` `=` $size `,` `location` `=` $location `,` `auto` `=` $autoAlloc
            (`,` `base` `=` $base^)? `}` attr-dict `->` type($addr)"
        );
    }

    /// `pto.import_reserved_buffer`
    ImportReservedBuffer {
        results { addr: I32 }
        attrs { name: StringAttr, peer_func: FlatSymbolRefAttr }

        /// The address of a buffer that another function reserves.
        IMPORT_RESERVED_BUFFER = "import_reserved_buffer".verify_together(&CONTRACTS)
            .format("`{` `name` `=` $name `,` `peer_func` `=` $peer_func `}` attr-dict `->` type($addr)");
    }

    /// One core's end of a queue.
    InitializePipe {
        operands {
            gm_slot_buffer[?]: POINTER, gm_slot_tensor[?]: TENSOR_VIEW, c2v_consumer_buf[?]: I32,
            v2c_consumer_buf[?]: I32,
        }
        attrs {
            id[?]: I32Attr = 0, dir_mask: I8Attr, slot_size: I32Attr, slot_num[?]: I32Attr, local_slot_num[?]: I32Attr,
            nosplit[?]: BoolAttr, acc_push_epilogue[?]: PushEpilogue,
        }
        all { .syntax(pipe_init::parse, pipe_init::print).verify_together(&CONTRACTS) }

        /// Opens the cube core's end of a queue.
        AIC_INITIALIZE_PIPE = "aic_initialize_pipe".verify(|op| initialize(op, KernelKind::Cube));
        /// Opens a vector core's end of a queue.
        AIV_INITIALIZE_PIPE = "aiv_initialize_pipe".verify(|op| initialize(op, KernelKind::Vector));
    }

    /// The allocation of a queue's next slot in global memory.
    AllocSlot {
        results { entry: TENSOR_VIEW }
        attrs { id[?]: I32Attr, split: I8Attr }
        all { .format("`{` (`id` `=` $id^ `,`)? `split` `=` $split `}` attr-dict `->` type($entry)").with(&ALLOCATES).verify(transfer).verify_together(&CONTRACTS) }

        /// The slot that the cube core fills next.
        TALLOC_TO_AIV = "talloc_to_aiv".with(&End::CUBE_SENDS);
        /// The slot that a vector core fills next.
        TALLOC_TO_AIC = "talloc_to_aic".with(&End::VECTOR_SENDS);
    }

    /// `pto.tpush_to_aiv`
    PushToVector {
        operands { tile: ENTRY => INPUT }
        attrs { id[?]: I32Attr, split: I8Attr }

        /// Sends a tile or a slot to the vector cores: whole (`split` 0), or divided between them
        /// by rows (1, or 3 if odd) or by columns (2, or 4 if odd).
        TPUSH_TO_AIV = "tpush_to_aiv".with(&End::CUBE_SENDS).with(&PUSHES).verify(transfer).verify_together(&CONTRACTS)
            .format("`(` $tile `:` type($tile) `)` `{` (`id` `=` $id^ `,`)? `split` `=` $split `}` attr-dict");
    }

    /// `pto.tpush_to_aic`
    PushToCube {
        operands { tile: ENTRY => INPUT, aiv_subblockid[?]: I64 }
        attrs { id[?]: I32Attr, split: I8Attr }

        /// Sends a tile or a slot to the cube core.
        TPUSH_TO_AIC = "tpush_to_aic".with(&End::VECTOR_SENDS).with(&PUSHES).verify(transfer).verify_together(&CONTRACTS).format(
            "`(` $tile `:` type($tile) `)` `{` (`id` `=` $id^ `,`)? `split` `=` $split `}`
            (`aiv_subblockid` `(` $aiv_subblockid^ `)`)? attr-dict"
        );
    }

    /// `pto.tpop_from_aic`
    PopFromCube {
        operands { valid_row[?]: INDEX, valid_col[?]: INDEX, aiv_subblockid[?]: I64 }
        results { tile: ENTRY }
        attrs { id[?]: I32Attr, split: I8Attr }

        /// Waits for what the cube core sends next.
        TPOP_FROM_AIC = "tpop_from_aic".with(&End::VECTOR_RECEIVES).with(&POPS).verify(pop).verify_together(&CONTRACTS).format(
            "(`(` $valid_row^ `,` $valid_col `)`)? `{` (`id` `=` $id^ `,`)? `split` `=` $split `}`
            (`aiv_subblockid` `(` $aiv_subblockid^ `)`)? attr-dict `->` type($tile)"
        );
    }

    /// `pto.tpop_from_aiv`
    PopFromVector {
        operands { valid_row[?]: INDEX, valid_col[?]: INDEX }
        results { tile: ENTRY }
        attrs { id[?]: I32Attr, split: I8Attr }

        /// Waits for what the vector cores send next.
        TPOP_FROM_AIV = "tpop_from_aiv".with(&End::CUBE_RECEIVES).with(&POPS).verify(pop).verify_together(&CONTRACTS)
            .format("(`(` $valid_row^ `,` $valid_col `)`)? `{` (`id` `=` $id^ `,`)? `split` `=` $split `}` attr-dict `->` type($tile)");
    }

    /// The release of the slot that was popped last.
    FreeSlot {
        operands { entry[?]: ENTRY => INPUT }
        attrs { id[?]: I32Attr, split: I8Attr }
        all {
            .format("(`(` $entry^ `:` type($entry) `)`)? `{` (`id` `=` $id^ `,`)? `split` `=` $split `}` attr-dict")
            .with(&FREES).verify(transfer).verify_together(&CONTRACTS)
        }

        /// Gives a slot back to the cube core.
        TFREE_FROM_AIC = "tfree_from_aic".with(&End::VECTOR_RECEIVES);
        /// Gives a slot back to the vector cores.
        TFREE_FROM_AIV = "tfree_from_aiv".with(&End::CUBE_RECEIVES);
    }

    /// `pto.set_quant_scalar`
    SetQuantScalar {
        operands { scale: F32 }
        attrs { id[?]: I32Attr = 0 }

        /// Sets the scale with which later pushes to a queue quantize.
        SET_QUANT_SCALAR = "set_quant_scalar".with(&SETS_SCALE).format("`(` $scale `:` type($scale) `)` `{` `id` `=` $id `}` attr-dict")
            .verify(no_store_options).verify_together(&CONTRACTS);
    }

    /// `pto.set_quant_vector`
    SetQuantVector {
        operands { scaling_tile: TILE => INPUT }
        attrs { id[?]: I32Attr = 0 }

        /// Sets the scale of each column with which later pushes to a queue quantize.
        SET_QUANT_VECTOR = "set_quant_vector".with(&SETS_SCALES).format("`(` $scaling_tile `:` type($scaling_tile) `)` `{` `id` `=` $id `}` attr-dict")
            .verify(set_scales).verify_together(&CONTRACTS);
    }
}

/// Which end of a queue a front-end op works at; an interface of those that move entries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct End {
    /// The core that runs the op.
    pub core: KernelKind,
    /// [`CUBE_TO_VECTOR`] or [`VECTOR_TO_CUBE`].
    pub direction: i64,
}

impl End {
    const CUBE_SENDS: Self = Self { core: KernelKind::Cube, direction: CUBE_TO_VECTOR };
    const VECTOR_RECEIVES: Self = Self { core: KernelKind::Vector, direction: CUBE_TO_VECTOR };
    const VECTOR_SENDS: Self = Self { core: KernelKind::Vector, direction: VECTOR_TO_CUBE };
    const CUBE_RECEIVES: Self = Self { core: KernelKind::Cube, direction: VECTOR_TO_CUBE };
}

/// The id of the queue that a front-end op names.
pub fn pipe_id(op: Op<'_>) -> i64 {
    match_op!(op, {
        it @ InitializePipe | SetQuantScalar | SetQuantVector => it.id(),
        it @ AllocSlot | PushToVector | PushToCube | PopFromCube | PopFromVector | FreeSlot => {
            it.id().unwrap_or(0)
        },
        _ => 0,
    })
}

/// The valid rows and columns that a front-end pop gives its tile.
pub fn popped_valid_shape(op: Op<'_>) -> [Option<Value<'_>>; 2] {
    match_op!(op, {
        pop @ PopFromCube | PopFromVector => [pop.valid_row(), pop.valid_col()],
        _ => [None; 2],
    })
}

impl InitializePipe<'_> {
    /// The number of slots, given or implied.
    pub fn slot_count(self) -> i64 {
        self.slot_num().unwrap_or(if self.dir_mask() == BOTH_WAYS { 4 } else { 8 })
    }
}

fn on_core(op: Op<'_>, core: KernelKind) -> Result<Check<'_>> {
    ensure!(
        op,
        kernel_kind(op) == Some(core) || is_in_helper(op),
        "must be in a {core} kernel or section"
    );
    no_store_options(op)?;
    let check = Check::new(op);
    check.number("id", pipe_id(op)).at_least(0).map(|_| check)
}

/// These options of `pto.tstore` would be ignored in silence.
fn no_store_options(op: Op<'_>) -> Result {
    const OPTIONS: [&str; 6] =
        ["stphase", "atomictype", "subblockid", "cliprelumode", "ischannelsplit", "channelsplit"];
    for entry in op.discardable() {
        let name = op.ctx().name_text(entry.name);
        ensure!(
            op,
            !OPTIONS.contains(&&*name.replace('_', "").to_ascii_lowercase()),
            "has '{name}', which queues do not support"
        );
    }
    Ok(())
}

fn reserve(op: Op<'_>) -> Result {
    let (check, reserve) = (Check::new(op), ReserveBuffer(op));
    let space = reserve.location();
    require!(
        check,
        matches!(space, AddressSpace::Vec | AddressSpace::Mat),
        "reserves in {space}, but can only in vec or mat"
    );
    require!(
        check,
        reserve.auto_alloc() || reserve.base().is_some(),
        "lacks 'base', which is needed with auto = false"
    );
    check.number("size", reserve.size()).at_least(1)?;
    check.number("base", reserve.base()).at_least(0).map(drop)
}

fn initialize(op: Op<'_>, core: KernelKind) -> Result {
    let (check, init) = (on_core(op, core)?, InitializePipe(op));
    let directions = init.dir_mask();
    has_slots(check, directions, init.slot_size(), init.slot_count(), init.local_slot_num())?;
    let buffers = [
        (CUBE_TO_VECTOR, "c2v_consumer_buf", init.c2v_consumer_buf()),
        (VECTOR_TO_CUBE, "v2c_consumer_buf", init.v2c_consumer_buf()),
    ];
    let has_buffers = buffers.iter().any(|buffer| buffer.2.is_some());
    if init.local_slot_num().is_some() {
        require!(
            check,
            !check.is_a5(),
            "has 'local_slot_num', which a2 and a3 take, but which is not allowed"
        );
        check.given_only("local_slot_num", true, has_buffers, "with a consumer buffer")?;
    }
    if let Some(slots) = init.gm_slot_tensor() {
        check.given_only(
            "gm_slot_buffer",
            init.gm_slot_buffer().is_some(),
            false,
            "without 'gm_slot_tensor'",
        )?;
        let slots = check.view("gm_slot_tensor", slots)?;
        slots.rank().at_least(1)?;
        fills_slot(slots, init.slot_size(), true)?;
        if !has_buffers {
            return Ok(());
        }
        require!(
            check,
            directions == CUBE_TO_VECTOR || !check.is_a5(),
            "sends tiles to the cube core through global memory, which is not possible"
        );
    }
    for (direction, name, buffer) in buffers {
        let is_needed = directions & direction != 0;
        if is_needed || init.gm_slot_tensor().is_some() {
            check.given_exactly(
                name,
                buffer.is_some(),
                is_needed,
                "where 'dir_mask' has its direction",
            )?;
        }
    }
    let Some(epilogue) = init.acc_push_epilogue() else { return Ok(()) };
    let is_possible = directions == CUBE_TO_VECTOR && init.nosplit().is_some();
    check.given_only("acc_push_epilogue", true, is_possible, "with dir_mask = 1 and 'nosplit'")?;
    let source = init.c2v_consumer_buf().and_then(Value::defining_op);
    let is_reserved = source
        .is_none_or(|source| source.is(&RESERVE_BUFFER) || source.is(&IMPORT_RESERVED_BUFFER));
    require!(
        check,
        is_reserved,
        "has 'acc_push_epilogue', so 'c2v_consumer_buf' must be a reserved buffer"
    );
    if epilogue.quant.needs_a5() {
        check.needs_a5(epilogue.quant.keyword())?;
    }
    Ok(())
}

fn transfer(op: Op<'_>) -> Result {
    let Some(end) = op.interface::<End>() else { return Ok(()) };
    split_entry(on_core(op, end.core)?, op.is(&TPUSH_TO_AIV))
}

fn pop(op: Op<'_>) -> Result {
    transfer(op)?;
    let check = Check::new(op);
    let [has_rows, has_cols] = popped_valid_shape(op).map(|size| size.is_some());
    let is_dynamic = check
        .tile("tile", entry_of(op))
        .is_some_and(|tile| tile.valid().iter().all(|size| size.value.is_none()));
    check.given_exactly("valid_col", has_cols, has_rows, "with 'valid_row'")?;
    check.given_only("valid_row", has_rows, is_dynamic, "for a tile with valid=?x?")?;
    require!(check, has_rows || !is_odd_split(op), "lacks valid sizes, which an odd split needs");
    Ok(())
}

fn set_scales(op: Op<'_>) -> Result {
    let [scales] = tiles!(Check::new(op), SetQuantVector { scaling_tile });
    scales.in_space(Spaces::SCALING)?.holds(E::INT64)?;
    no_store_options(op)
}
