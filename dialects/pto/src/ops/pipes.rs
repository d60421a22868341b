//! Queues of tiles between a block's cube core and its vector cores.
//!
//! Producers write the front-end ops, which name a queue by its id within the function. They lower
//! to ops that take the queue as a value. Rules that span several ops are in `pipe_contracts`.

use tilir_ir::prelude::*;

use super::kernel::kernel_kind;
use super::pipe_contracts::CONTRACTS;
use crate::check::{Check, Elements as E, Spaces, View, require};
use crate::constraints::*;
use crate::effects::{Runs, SCALAR_UNIT, space_of};
use crate::enums::*;
use crate::syntax::{DIRECTIVES, pipe_init};
use crate::{Arch, PushEpilogue};

/// The bit of `dir_mask` for tiles that go from the cube core to the vector cores.
pub const CUBE_TO_VECTOR: i64 = 1;
/// The bit of `dir_mask` for tiles that go the other way.
pub const VECTOR_TO_CUBE: i64 = 2;
const BOTH_WAYS: i64 = CUBE_TO_VECTOR | VECTOR_TO_CUBE;

ops! {
    pub(crate) static PIPES in "pto";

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
        operands { gm_slot_buffer[?]: POINTER, gm_slot_tensor[?]: TENSOR_VIEW, c2v_consumer_buf[?]: I32, v2c_consumer_buf[?]: I32 }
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

    /// A claim on a queue's next slot in global memory.
    AllocSlot {
        results { entry: TENSOR_VIEW }
        attrs { id[?]: I32Attr, split: I8Attr }
        all { .format("`{` (`id` `=` $id^ `,`)? `split` `=` $split `}` attr-dict `->` type($entry)").verify(transfer).verify_together(&CONTRACTS) }

        /// The slot that the cube core fills next.
        TALLOC_TO_AIV = "talloc_to_aiv".with(&End::CUBE_SENDS);
        /// The slot that a vector core fills next.
        TALLOC_TO_AIC = "talloc_to_aic".with(&End::VECTOR_SENDS);
    }

    /// `pto.tpush_to_aiv`
    PushToVector {
        operands { tile: ENTRY_IN }
        attrs { id[?]: I32Attr, split: I8Attr }

        /// Sends a tile or a slot to the vector cores: whole (`split` 0), or divided between them
        /// by rows (1, or 3 if odd) or by columns (2, or 4 if odd).
        TPUSH_TO_AIV = "tpush_to_aiv".with(&End::CUBE_SENDS).with(&PUSHES).verify(transfer).verify_together(&CONTRACTS)
            .format("`(` $tile `:` type($tile) `)` `{` (`id` `=` $id^ `,`)? `split` `=` $split `}` attr-dict");
    }

    /// `pto.tpush_to_aic`
    PushToCube {
        operands { tile: ENTRY_IN, aiv_subblockid[?]: I64 }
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
        operands { entry[?]: ENTRY_IN }
        attrs { id[?]: I32Attr, split: I8Attr }
        all {
            .format("(`(` $entry^ `:` type($entry) `)`)? `{` (`id` `=` $id^ `,`)? `split` `=` $split `}` attr-dict")
            .with(&SCALAR_UNIT).verify(transfer).verify_together(&CONTRACTS)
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
        SET_QUANT_SCALAR = "set_quant_scalar".format("`(` $scale `:` type($scale) `)` `{` `id` `=` $id `}` attr-dict")
            .verify(no_store_options).verify_together(&CONTRACTS);
    }

    /// `pto.set_quant_vector`
    SetQuantVector {
        operands { scaling_tile: TILE_IN }
        attrs { id[?]: I32Attr = 0 }

        /// Sets the scale of each column with which later pushes to a queue quantize.
        SET_QUANT_VECTOR = "set_quant_vector".format("`(` $scaling_tile `:` type($scaling_tile) `)` `{` `id` `=` $id `}` attr-dict")
            .verify(set_scales).verify_together(&CONTRACTS);
    }

    /// `pto.initialize_l2g2l_pipe`
    GlobalPipe {
        operands { gm_addr: ANY, local_addr[?]: ANY, peer_local_addr[?]: ANY }
        results { pipe: PIPE }
        attrs {
            dir_mask: I8Attr, slot_size: I32Attr, slot_num: I32Attr, local_slot_num[?]: I32Attr, flag_base[?]: I32Attr,
            nosplit[?]: BoolAttr, acc_push_epilogue[?]: PushEpilogue,
        }

        /// A queue whose slots are in global memory.
        INITIALIZE_L2G2L_PIPE = "initialize_l2g2l_pipe".verify(global_pipe).verify_together(&CONTRACTS).directives(DIRECTIVES).format(
            "`{` custom<PipeShape>($dir_mask, $slot_size, $slot_num, $local_slot_num, $flag_base, $nosplit) `}`
            `(` custom<TypedOperands>($gm_addr, $local_addr, $peer_local_addr, type($gm_addr), type($local_addr), type($peer_local_addr)) `)`
            attr-dict `->` type($pipe)"
        );
    }

    /// `pto.initialize_l2l_pipe`
    LocalPipe {
        operands { local_addr: ANY, peer_local_addr[?]: ANY }
        results { pipe: PIPE }
        attrs { dir_mask: I8Attr, slot_size: I32Attr, slot_num: I32Attr, flag_base[?]: I32Attr, nosplit[?]: BoolAttr, acc_push_epilogue[?]: PushEpilogue }

        /// A queue whose slots are in the receiver's on-chip buffer.
        INITIALIZE_L2L_PIPE = "initialize_l2l_pipe".verify(local_pipe).verify_together(&CONTRACTS).directives(DIRECTIVES).format(
            "`{` custom<PipeShape>($dir_mask, $slot_size, $slot_num, $flag_base, $nosplit) `}`
            `(` custom<TypedOperands>($local_addr, $peer_local_addr, type($local_addr), type($peer_local_addr)) `)` attr-dict `->` type($pipe)"
        );
    }

    /// `pto.talloc`
    TAlloc {
        operands { entry: VIEW_OUT, pipe_handle: PIPE }
        attrs { split: I8Attr }

        /// Points `entry` at the slot of a queue to fill next.
        TALLOC = "talloc".with(&Runs::On(Pipe::Mte3)).verify(|op| lowered(op, true))
            .format("`(` $entry `,` $pipe_handle `:` type($entry) `,` type($pipe_handle) `)` `{` `split` `=` $split `}` attr-dict");
    }

    /// `pto.tpush`
    TPush {
        operands { tile: ENTRY_IN, pipe_handle: PIPE, aiv_subblockid[?]: I64 }
        attrs { split: I8Attr }

        /// Sends a tile or a slot through a queue.
        TPUSH = "tpush".format(THROUGH_PIPE).with(&PUSHES).verify(|op| lowered(op, true));
    }

    /// `pto.tpop`
    TPop {
        operands { tile: ENTRY_OUT, pipe_handle: PIPE, aiv_subblockid[?]: I64 }
        attrs { split: I8Attr }

        /// Waits for the next entry of a queue, and points `tile` at it.
        TPOP = "tpop".format(THROUGH_PIPE).with(&POPS).verify(|op| lowered(op, false));
    }

    /// `pto.tfree`
    TFree {
        operands { entry[?]: ENTRY_IN, pipe_handle: PIPE }
        attrs { split: I8Attr }

        /// Gives the slot that was popped last back to its queue.
        TFREE = "tfree".with(&SCALAR_UNIT).verify(|op| lowered(op, false))
            .format("`(` operands `:` type(operands) `)` `{` `split` `=` $split `}` attr-dict");
    }
}

const THROUGH_PIPE: &str = "`(` $tile `,` $pipe_handle `:` type($tile) `,` type($pipe_handle) `)` `{` `split` `=` $split `}`
    (`aiv_subblockid` `(` $aiv_subblockid^ `)`)? attr-dict";

static PUSHES: Runs = Runs::By(|op| match space_of(entry_of(op)?)? {
    AddressSpace::Acc => Some(Pipe::Fix),
    AddressSpace::Vec => Some(Pipe::Mte3),
    _ => None,
});
/// On a5 the entry is already on chip, so the pipe that reads it waits for it.
static POPS: Runs = Runs::By(|op| match space_of(entry_of(op)?)? {
    AddressSpace::Vec => Some(Arch::of(op).choose(Pipe::Mte2, Pipe::V)),
    AddressSpace::Mat => Some(Arch::of(op).choose(Pipe::Mte2, Pipe::Mte1)),
    _ => None,
});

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

/// The tile or slot that an op of a queue moves.
pub fn entry_of(op: Op<'_>) -> Option<Value<'_>> {
    op.results().chain(op.operands()).next().filter(|entry| (ENTRY.accepts)(entry.ty()))
}

/// The id of the queue that a front-end op names.
pub fn pipe_id(op: Op<'_>) -> i64 {
    op.attr("id").and_then(Attr::as_i64).unwrap_or(0)
}

/// How an op of a queue divides its entry between the vector cores.
pub fn split_of(op: Op<'_>) -> i64 {
    op.attr("split").and_then(Attr::as_i64).unwrap_or(0)
}

/// Whether the two vector cores get parts of different sizes.
pub(super) fn is_odd_split(op: Op<'_>) -> bool {
    split_of(op) >= 3
}

impl InitializePipe<'_> {
    /// The number of slots, given or implied.
    pub fn slot_count(self) -> i64 {
        self.slot_num().unwrap_or(if self.dir_mask() == BOTH_WAYS { 4 } else { 8 })
    }
}

/// Library helpers are inlined into kernels of either kind.
fn is_in_helper(op: Op<'_>) -> bool {
    op.ancestors().any(|around| around.attr("pto.tileop.helper").is_some())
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

/// The rules that every op that opens a queue shares.
fn has_slots(
    check: Check<'_>,
    dir_mask: i64,
    size: i64,
    count: i64,
    local_count: Option<i64>,
) -> Result {
    check.number("dir_mask", dir_mask).between(CUBE_TO_VECTOR, BOTH_WAYS)?;
    check.number("slot_size", size).at_least(1)?;
    let count = check.number("slot_num", count).at_least(1)?;
    check.number("local_slot_num", local_count).at_least(1)?.at_most(count).map(drop)
}

/// Requires a view that fills a slot, or half of one if it may be split.
fn fills_slot(view: View<'_>, slot_size: i64, may_be_half: bool) -> Result {
    let is_half = may_be_half && view.bytes().map(|bytes| bytes.saturating_mul(2)).is(slot_size);
    if is_half {
        Ok(())
    } else {
        view.bytes().equals(view.check.number("slot_size", slot_size)).map(drop)
    }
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

/// The rules about an entry and its split, at either level.
fn split_entry(check: Check<'_>, is_cut_here: bool) -> Result {
    let op = check.op;
    let split = check.number("split", split_of(op)).between(0, 4)?;
    let Some(entry) = entry_of(op) else { return Ok(()) };
    let tile = check.tile("tile", entry);
    require!(
        check,
        tile.is_some() || !is_odd_split(op),
        "splits a slot in global memory unevenly, but can so split only a tile"
    );
    let names_core = op.operands().next_back().is_some_and(|last| last.ty() == TypeId::I64);
    let can_name_core = !split.is(0) && tile.is_some_and(|tile| tile.space() == AddressSpace::Vec);
    check.given_only(
        "aiv_subblockid",
        names_core,
        can_name_core,
        "for a tile in vec that is split",
    )?;
    if !is_cut_here || split.is(0) {
        return Ok(());
    }
    let axis = usize::from(split_of(op) % 2 == 0);
    let size = match tile {
        Some(tile) => Some(tile.valid()[axis]),
        None => Some(check.view("tile", entry)?)
            .filter(|view| view.rank().is(2))
            .and_then(|view| view.dims().nth(axis)),
    };
    match size.and_then(|size| size.value) {
        Some(size) if (size % 2 == 1) != is_odd_split(op) => Err(check.error(format_args!(
            "has split {} for a size of {size}, but even sizes take 1 or 2, and odd ones 3 or 4",
            split_of(op)
        ))),
        _ => Ok(()),
    }
}

fn transfer(op: Op<'_>) -> Result {
    let Some(end) = op.interface::<End>() else { return Ok(()) };
    split_entry(on_core(op, end.core)?, op.is(&TPUSH_TO_AIV))
}

fn pop(op: Op<'_>) -> Result {
    transfer(op)?;
    let check = Check::new(op);
    let [has_rows, has_cols] = [0, 1].map(|group| !op.operand_group(group).is_empty());
    let is_dynamic = check
        .tile("tile", op.result(0))
        .is_some_and(|tile| tile.valid().iter().all(|size| size.value.is_none()));
    check.given_exactly("valid_col", has_cols, has_rows, "with 'valid_row'")?;
    check.given_only("valid_row", has_rows, is_dynamic, "for a tile with valid=?x?")?;
    require!(check, has_rows || !is_odd_split(op), "lacks valid sizes, which an odd split needs");
    Ok(())
}

fn set_scales(op: Op<'_>) -> Result {
    let [scales] = Check::new(op).tiles();
    scales.in_space(Spaces::SCALING)?.holds(E::INT64)?;
    no_store_options(op)
}

fn flags_and_peer(
    check: Check<'_>,
    dir_mask: i64,
    flag_base: Option<i64>,
    has_local: bool,
    has_peer: bool,
) -> Result {
    // Each direction takes two of the 16 flags between cores.
    check.number("flag_base", flag_base).between(0, 16 - 2 * i64::from(dir_mask.count_ones()))?;
    check.given_exactly(
        "peer_local_addr",
        has_peer,
        has_local && dir_mask == BOTH_WAYS,
        "with 'local_addr' and dir_mask = 3",
    )
}

fn global_pipe(op: Op<'_>) -> Result {
    let (check, pipe) = (Check::new(op), GlobalPipe(op));
    let has_local = pipe.local_addr().is_some();
    has_slots(check, pipe.dir_mask(), pipe.slot_size(), pipe.slot_num(), pipe.local_slot_num())?;
    check.given_only(
        "local_slot_num",
        pipe.local_slot_num().is_some(),
        has_local,
        "with 'local_addr'",
    )?;
    flags_and_peer(
        check,
        pipe.dir_mask(),
        pipe.flag_base(),
        has_local,
        pipe.peer_local_addr().is_some(),
    )
}

fn local_pipe(op: Op<'_>) -> Result {
    let (check, pipe) = (Check::new(op), LocalPipe(op));
    has_slots(check, pipe.dir_mask(), pipe.slot_size(), pipe.slot_num(), None)?;
    flags_and_peer(check, pipe.dir_mask(), pipe.flag_base(), true, pipe.peer_local_addr().is_some())
}

/// Requires a queue through global memory that can split unevenly in `direction`.
pub(super) fn splits_oddly(check: Check<'_>, direction: i64, is_staged_that_way: bool) -> Result {
    require!(
        check,
        is_staged_that_way,
        "splits unevenly, which needs a queue through global memory with a consumer buffer"
    );
    require!(
        check,
        direction == CUBE_TO_VECTOR || !check.is_a5(),
        "joins uneven parts for the cube core, which is not possible"
    );
    Ok(())
}

fn lowered(op: Op<'_>, sends: bool) -> Result {
    let (check, core) = (Check::new(op), kernel_kind(op));
    ensure!(
        op,
        core.is_some() || is_in_helper(op),
        "must be in a kernel or section of a known kind"
    );
    let opener =
        op.operands().find(|value| (PIPE.accepts)(value.ty())).and_then(Value::defining_op);
    let global = opener.and_then(Op::cast::<GlobalPipe<'_>>);
    ensure!(
        op,
        global.is_some() || opener.is_some_and(|opener| opener.is(&INITIALIZE_L2L_PIPE)),
        "needs a queue straight from the op that opens it"
    );
    split_entry(check, op.is(&TPUSH))?;
    if is_odd_split(op) {
        let direction =
            if (core == Some(KernelKind::Cube)) == sends { CUBE_TO_VECTOR } else { VECTOR_TO_CUBE };
        splits_oddly(
            check,
            direction,
            global.is_some_and(|pipe| {
                pipe.dir_mask() & direction != 0 && pipe.local_addr().is_some()
            }),
        )?;
    }
    let Some(entry) = entry_of(op) else { return Ok(()) };
    if let Some(tile) = check.tile("tile", entry) {
        let spaces = if op.is(&TFREE) {
            Spaces::ANY
        } else {
            Spaces::VEC.or(if sends { Spaces::ACC } else { Spaces::MAT })
        };
        return tile.in_space(spaces).map(drop);
    }
    let pipe = global.filter(|pipe| pipe.local_addr().is_none());
    let pipe = pipe.ok_or_else(|| {
        check.error("moves a slot, which needs a queue that is only in global memory")
    })?;
    let (entry, slots) = (check.view("entry", entry)?, check.view("gm_addr", pipe.gm_addr())?);
    entry.shaped_like(slots)?.element().same_as(slots.element())?;
    fills_slot(entry, pipe.slot_size(), split_of(op) != 0)
}
