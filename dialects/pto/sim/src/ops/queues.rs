//! Queues of tiles between a block's cube core and its vector cores, as producers write them and as they are lowered.

use tilir_ir::decl::OperandKey;
use tilir_ir::interpret::{Datum, Result};
use tilir_ir::num::ApInt;
use tilir_ir::{Op, TypeId, Value, match_op};
use tilir_pto::ops::*;
use tilir_pto::{
    AddressSpace, BLayout, FixpipeLayout, FixpipeRelu, KernelKind, Layout, PushEpilogue, SLayout,
    TileConfig, TileType, ViewType, marks,
};

use super::fixpipe::{Fixpipe, Scales};
use crate::block::Block;
use crate::cores::VECTOR_CORES;
use crate::element::Element;
use crate::execution::{Execution, descriptor};
use crate::queue::{LocalSlots, OpenRing, Queue, Ring};
use crate::region::{Axis, Region, Shape};
use crate::signals::{Flag, QueueName};
use crate::tile::Tile;
use crate::view::{Extents, Pointer, View, dense_strides};

super::evaluations! {
    RESERVE_BUFFER | IMPORT_RESERVED_BUFFER => |x| {
        let base = reservation(x, x.op.only_result()).and_then(ReserveBuffer::base);
        x.give(ApInt::from_i64(32, base.unwrap_or(0)).into())
    },
    INITIALIZE_L2G2L_PIPE | INITIALIZE_L2L_PIPE => open_lowered,
    AIC_INITIALIZE_PIPE | AIV_INITIALIZE_PIPE => open_front_end,
    DECLARE_GLOBAL => |x| {
        let strides = x.op.attr(marks::SLOT_STRIDES).and_then(|strides| strides.as_ints()).map(Extents::from);
        let view = slot_view(x, strides)?;
        x.give(descriptor(view))
    },
    SET_QUANT_SCALAR => |x| set_scales(x, Scales::Factor(x.float(SetQuantScalar::OPERANDS.scale)? as f32)),
    SET_QUANT_VECTOR => |x| set_scales(x, Scales::Columns(x.tile(SetQuantVector::OPERANDS.scaling_tile)?)),
    TALLOC => |x| transfer(x, TAlloc::OPERANDS.pipe_handle, true, |x, ring| allocate(x, ring, x.datum(TAlloc::OPERANDS.entry))),
    TPUSH => |x| transfer(x, TPush::OPERANDS.pipe_handle, true, |x, ring| push(x, ring, TPush::OPERANDS.tile)),
    TPOP => |x| transfer(x, TPop::OPERANDS.pipe_handle, false, |x, ring| pop(x, ring, x.datum(TPop::OPERANDS.tile))),
    TFREE => |x| transfer(x, TFree::OPERANDS.pipe_handle, false, free),
    TALLOC_TO_AIV | TALLOC_TO_AIC => |x| into_new_entry(x, true, allocate),
    TPUSH_TO_AIV => |x| on_ring(x, named_queue(x)?.0, true, |x, ring| push(x, ring, PushToVector::OPERANDS.tile)),
    TPUSH_TO_AIC => |x| on_ring(x, named_queue(x)?.0, true, |x, ring| push(x, ring, PushToCube::OPERANDS.tile)),
    TPOP_FROM_AIC | TPOP_FROM_AIV => |x| into_new_entry(x, false, pop),
    TFREE_FROM_AIC | TFREE_FROM_AIV => |x| on_ring(x, named_queue(x)?.0, false, free),
}

/// The position of a value among the operands of the op.
fn position(x: &Execution<'_, '_>, value: Value<'_>) -> usize {
    x.op.operands().position(|operand| operand == value).expect("it is an operand")
}

/// The op that reserves the buffer whose address a value is.
fn reservation<'a>(x: &Execution<'_, 'a>, address: Value<'a>) -> Option<ReserveBuffer<'a>> {
    let Some(import) = address.defined_as::<ImportReservedBuffer<'_>>() else {
        return address.defined_as();
    };
    let name = import.peer_func().as_str()?;
    let is_peer = |op: &Op<'_>| op.symbol_name().and_then(|own| own.as_str()) == Some(name);
    // The two functions may be in modules of their own.
    let peers =
        x.op.ancestors().last()?.walk().filter(|op| op.is(&tilir_func::FUNC)).filter(is_peer);
    peers
        .flat_map(Op::walk)
        .filter_map(Op::cast)
        .find(|reserve: &ReserveBuffer<'_>| reserve.name() == import.name())
}

/// What the ops that open a queue have in common.
struct Opening<'a> {
    directions: i64,
    /// The slots in global memory, if the queue uses them.
    global: Option<Value<'a>>,
    /// The receiver's buffer from cube to vector, and from vector to cube.
    buffers: [Option<Value<'a>>; 2],
    first_flag: Option<i64>,
    id: i64,
    slot_size: i64,
    slots: i64,
    local_slots: Option<i64>,
    epilogue: Option<PushEpilogue>,
}

impl<'a> Opening<'a> {
    fn open(&self, x: &mut Execution<'_, 'a>) -> Result<Queue> {
        let global = self.global.map(|memory| {
            let memory = position(x, memory);
            x.pointer(memory).or_else(|_| x.view(memory).map(|view| view.start))
        });
        let (mut global, mut queue) = (global.transpose()?, Queue { sends: None, receives: None });
        let used = [CUBE_TO_VECTOR, VECTOR_TO_CUBE]
            .into_iter()
            .zip(self.buffers)
            .filter(|(direction, _)| self.directions & direction != 0);
        for (index, (direction, buffer)) in (0..).zip(used) {
            let reserved = buffer.and_then(|buffer| reservation(x, buffer));
            let local = match (reserved.filter(|reserve| reserve.base().is_none()), buffer) {
                (Some(reserve), _) => Some(LocalSlots::Unplaced(reserve.0.id())),
                (None, buffer) => {
                    buffer.map(|buffer| x.int(position(x, buffer))).transpose()?.map(LocalSlots::At)
                }
            };
            let name = match (self.first_flag, reserved) {
                (Some(flag), _) => QueueName::FirstFlag(flag + 2 * index),
                (None, Some(reserve)) => QueueName::Buffer(reserve.0.id()),
                (None, None) => QueueName::Id(self.id, direction),
            };
            let Self { id, epilogue, slot_size, slots, .. } = *self;
            let local_slots = self.local_slots.filter(|_| global.is_some()).unwrap_or(slots);
            let ring = Ring {
                name,
                id,
                epilogue,
                global,
                local,
                slot_size,
                slots,
                local_slots,
                moved: 0,
                freed: 0,
            };
            let sends = (direction == CUBE_TO_VECTOR) == (x.core().kind == Some(KernelKind::Cube));
            let end = if sends { &mut queue.sends } else { &mut queue.receives };
            *end = Some(x.device.rings.len());
            let popped = epilogue.and_then(|_| popped_element(x.op));
            x.device.rings.push(OpenRing {
                ring,
                block: x.core().block,
                sends,
                op: x.op.id(),
                popped,
            });
            // The second direction has slots of its own, after those of the first.
            global = global.map(|first| first.advanced(slots, slot_size as usize));
        }
        Ok(queue)
    }
}

/// The element type of the tiles that are popped from the queue that `init` opens.
fn popped_element(init: Op<'_>) -> Option<TypeId> {
    let pops_from_it = |op: &Op<'_>| match QueueInit::used_by(*op) {
        Some(used) => op.is(&TPOP) && used.op == init,
        None => op.is(&TPOP_FROM_AIC) && pipe_id(*op) == pipe_id(init),
    };
    let function = init.ancestors().find(|around| around.is(&tilir_func::FUNC))?;
    let entry = entry_of(function.walk().find(pops_from_it)?)?;
    Some(entry.ty().downcast::<TileType>()?.element)
}

fn set_scales(x: &mut Execution<'_, '_>, scales: Scales) -> Result<()> {
    let id = pipe_id(x.op);
    x.state().push_scales.insert(id, scales);
    Ok(())
}

fn open_lowered(x: &mut Execution<'_, '_>) -> Result<()> {
    let init = QueueInit::of(x.op).expect("it opens a queue");
    let opening = Opening {
        directions: init.dir_mask,
        global: init.gm_addr.filter(|_| !init.is_on_chip(x.arch())),
        buffers: [init.local_addr, init.peer_local_addr.or(init.local_addr)],
        first_flag: init.flag_base,
        id: init.front_end_id().unwrap_or(0),
        slot_size: init.slot_size,
        slots: init.slot_num,
        local_slots: init.local_slot_num,
        epilogue: init.acc_push_epilogue,
    };
    let queue = opening.open(x)?;
    x.give(descriptor(queue))
}

fn open_front_end(x: &mut Execution<'_, '_>) -> Result<()> {
    let init = InitializePipe(x.op);
    let opening = Opening {
        directions: init.dir_mask(),
        global: init.gm_slot_tensor().or(init.gm_slot_buffer().filter(|_| !x.arch().is_a5())),
        buffers: [init.c2v_consumer_buf(), init.v2c_consumer_buf()],
        first_flag: None,
        id: pipe_id(x.op),
        slot_size: init.slot_size(),
        slots: init.slot_count(),
        local_slots: init.local_slot_num(),
        epilogue: init.acc_push_epilogue(),
    };
    let tensor = x
        .optional(InitializePipe::OPERANDS.gm_slot_tensor)
        .map(|tensor| x.view(tensor))
        .transpose()?;
    let queue = opening.open(x)?;
    x.state().named_queues.insert(opening.id, (queue, tensor.map(|tensor| tensor.strides)));
    Ok(())
}

/// The queue whose id the op has, and the strides of its slots in global memory.
fn named_queue(x: &Execution<'_, '_>) -> Result<(Queue, Option<Extents>)> {
    let id = pipe_id(x.op);
    x.device.states[x.step.core()]
        .named_queues
        .get(&id)
        .cloned()
        .ok_or_else(|| x.error(format_args!("uses queue {id}, which is not open")))
}

/// Works on one direction of a queue.
fn on_ring(
    x: &mut Execution<'_, '_>,
    queue: Queue,
    sends: bool,
    work: impl FnOnce(&mut Execution<'_, '_>, &mut Ring) -> Result<()>,
) -> Result<()> {
    let index = if sends { queue.sends } else { queue.receives };
    let index =
        index.ok_or_else(|| x.error("uses its queue in a direction that it does not have"))?;
    let mut ring = x.device.rings[index].ring;
    work(x, &mut ring)?;
    x.device.rings[index].ring = ring;
    Ok(())
}

fn transfer(
    x: &mut Execution<'_, '_>,
    queue: OperandKey,
    sends: bool,
    work: fn(&mut Execution<'_, '_>, &mut Ring) -> Result<()>,
) -> Result<()> {
    let queue = *x.descriptor(queue)?;
    on_ring(x, queue, sends, work)
}

/// Makes the tile or the view that a front-end op gives, and has `work` point it at a slot.
fn into_new_entry(
    x: &mut Execution<'_, '_>,
    sends: bool,
    work: fn(&mut Execution<'_, '_>, &mut Ring, &Datum) -> Result<()>,
) -> Result<()> {
    let (queue, entry) = (named_queue(x)?.0, new_entry(x)?);
    on_ring(x, queue, sends, |x, ring| work(x, ring, &entry))?;
    x.give(entry)
}

/// The result of a front-end op, as a tile or a view that has no memory yet.
fn new_entry(x: &mut Execution<'_, '_>) -> Result<Datum> {
    Ok(if x.op.only_result().ty().downcast::<TileType>().is_some() {
        let mut tile = super::tiles::without_memory(x)?;
        if let [Some(rows), Some(cols)] = popped_valid_shape(x.op) {
            super::tiles::resize(x, &mut tile, [rows, cols].map(|size| Some(position(x, size))))?;
        }
        descriptor(tile)
    } else {
        descriptor(slot_view(x, named_queue(x)?.1)?)
    })
}

/// The op's result as a view that has no memory yet. It is dense unless there are `strides`.
fn slot_view(x: &mut Execution<'_, '_>, strides: Option<Extents>) -> Result<View> {
    let result = x.op.only_result();
    let ty = result.ty().downcast::<ViewType>().filter(|ty| ty.shape.iter().all(|&size| size >= 0));
    let ty = ty.ok_or_else(|| x.unsupported("with a dynamic shape"))?;
    let element = Element::required(x.op, x.op.ctx().ty(ty.element))?;
    let strides =
        strides.filter(|it| it.len() == ty.shape.len()).unwrap_or_else(|| dense_strides(&ty.shape));
    let layout = view_layout(result).unwrap_or(Layout::Nd);
    Ok(View::new(x.pointer_at(AddressSpace::Gm, 0), element, ty.shape[..].into(), strides, layout))
}

/// How an entry is divided between the vector cores.
#[derive(Clone, Copy)]
struct Split {
    /// The axis that is divided, if any.
    axis: Option<usize>,
    /// Whether the first core has one more row or column.
    is_odd: bool,
    /// The part that the op moves, unless it runs on the cube core.
    part: Option<usize>,
}

impl Split {
    fn of(x: &Execution<'_, '_>) -> Result<Self> {
        let (split, core) = (split_of(x.op), x.core());
        let named = subblock_of(x.op).map(|part| x.count(position(x, part))).transpose()?;
        let part =
            Some(named.unwrap_or(core.subblock)).filter(|_| core.kind != Some(KernelKind::Cube));
        if let Some(part @ VECTOR_CORES..) = part {
            return Err(
                x.error(format_args!("names vector core {part}, but a block has {VECTOR_CORES}"))
            );
        }
        Ok(Self { axis: (split > 0).then(|| (split as usize - 1) % 2), is_odd: split > 2, part })
    }

    /// Where a part of `shape` starts in the whole entry, and the shape of that.
    fn place(self, shape: Shape) -> (Shape, Shape) {
        let (mut corner, mut whole) = ([0, 0], shape);
        if let (Some(axis), Some(part)) = (self.axis, self.part) {
            let first = shape[axis] + usize::from(self.is_odd) * part;
            (corner[axis], whole[axis]) =
                (first * part, first.saturating_mul(2).saturating_sub(self.is_odd.into()));
        }
        (corner, whole)
    }

    /// A part of `shape` in a slot of global memory, where the entry is stored row by row.
    fn in_slot(self, slot: Pointer, element: Element, shape: Shape) -> Region {
        let ((corner, [_, width]), size) = (self.place(shape), element.size as i64);
        let start = slot.advanced(
            corner[0].saturating_mul(width).saturating_add(corner[1]) as i64,
            element.size,
        );
        let axes = [
            Axis::strided(shape[0], size.saturating_mul(width as i64)),
            Axis::strided(shape[1], size),
        ];
        Region { buffer: start.buffer, element, base: start.address, axes }
    }
}

/// Points a view at its part of the next slot.
fn bind(x: &Execution<'_, '_>, ring: &Ring, view: &mut View) -> Result<()> {
    let slot =
        ring.global_slot().ok_or_else(|| x.error("needs a queue with slots in global memory"))?;
    let part = Split::of(x)?.in_slot(slot, view.element, view.region().shape());
    view.start = Pointer { buffer: part.buffer, address: part.base };
    Ok(())
}

fn allocate(x: &mut Execution<'_, '_>, ring: &mut Ring, entry: &Datum) -> Result<()> {
    if ring.wait_for_slot(x)? { bind(x, ring, &mut *x.unlock(entry)?) } else { Ok(()) }
}

fn push(x: &mut Execution<'_, '_>, ring: &mut Ring, entry: OperandKey) -> Result<()> {
    if x.type_of(entry).downcast::<TileType>().is_some() {
        let (tile, split) = (x.tile(entry)?, Split::of(x)?);
        let Some(element) = arriving_element(x, ring, &tile)? else { return Ok(()) };
        if !ring.wait_for_slot(x)? {
            return Ok(());
        }
        match ring.global_slot() {
            Some(slot) => {
                let block = sent(x, ring, &tile.window(x, [0, 0], tile.valid)?, element)?;
                x.write(&split.in_slot(slot, block.element, tile.valid), block)?;
            }
            None => push_on_chip(x, ring, &tile, split, element)?,
        }
    }
    if let Some(slot) = ring.global {
        x.device.buffers[slot.buffer.0].has_slots = true;
    }
    ring.publish(x)
}

/// The element type in which a tile arrives. That of an epilogue is what the receiver pops, so the op waits until
/// that has opened the queue.
fn arriving_element(x: &mut Execution<'_, '_>, ring: &Ring, tile: &Tile) -> Result<Option<TypeId>> {
    if ring.epilogue.is_none() {
        return Ok(Some(tile.ty.element));
    }
    x.own_and_other_cores()?;
    let receiver = x.device.rings.iter().find(|open| open.receives_from(x.core().block, ring));
    let element = receiver.and_then(|open| open.popped);
    x.awaited = element.is_none().then(|| "a core that pops tiles from its queue".into());
    Ok(element)
}

/// A region of a pushed tile, after the queue's epilogue.
fn sent(x: &mut Execution<'_, '_>, ring: &Ring, region: &Region, element: TypeId) -> Result<Block> {
    let block = x.read(region)?;
    let Some(epilogue) = ring.epilogue else { return Ok(block) };
    let scales = x.state().push_scales.get(&ring.id).copied();
    let fixpipe = Fixpipe { scales, has_relu: epilogue.relu == FixpipeRelu::NormalRelu };
    fixpipe.convert(x, block, 0, Element::required(x.op, x.op.ctx().ty(element))?)
}

/// Writes into the buffer of each vector core, by rows unless an epilogue says otherwise; or boxes into that of the
/// cube core.
fn push_on_chip(
    x: &mut Execution<'_, '_>,
    ring: &Ring,
    tile: &Tile,
    split: Split,
    element: TypeId,
) -> Result<()> {
    if split.is_odd {
        return Err(x.error("splits unevenly, which the device cannot do on chip"));
    }
    let columns = TileConfig { blayout: BLayout::ColMajor, ..TileConfig::default() };
    let boxes = TileConfig { slayout: SLayout::RowMajor, ..columns };
    let (space, config) = match (split.part, ring.epilogue.map(|epilogue| epilogue.layout)) {
        (Some(_), _) if tile.is_boxed() => {
            (AddressSpace::Mat, TileConfig { compact: boxes.compact, ..tile.ty.config })
        }
        (Some(_), _) => (AddressSpace::Mat, boxes),
        (None, Some(FixpipeLayout::Nz2nz)) => (AddressSpace::Vec, boxes),
        (None, Some(FixpipeLayout::Nz2dn)) => (AddressSpace::Vec, columns),
        (None, _) => (AddressSpace::Vec, TileConfig::default()),
    };
    let [_, receivers] = x.own_and_other_cores()?;
    for (index, &receiver) in receivers.iter().enumerate() {
        let (mut from, mut shape, mut stored) = ([0, 0], tile.valid, split.place(tile.shape()).1);
        if let (Some(axis), None) = (split.axis, split.part) {
            (shape[axis], stored[axis]) = (shape[axis] / VECTOR_CORES, stored[axis] / VECTOR_CORES);
            from[axis] = index * shape[axis];
        }
        let ty = TileType {
            config,
            ..TileType::new(space, stored[0] as i64, stored[1] as i64, element)
        };
        let slot = ring.local_slot(x, receiver, ring.slot_size)?;
        let entry = Tile { address: slot.address, ..Tile::new(x.op, ty, x.arch(), slot.buffer)? };
        let block = sent(x, ring, &tile.window(x, from, shape)?, element)?;
        x.write(&entry.window(x, split.place(shape).0, shape)?, block)?;
    }
    Ok(())
}

/// Points a tile or a view at the next slot.
fn locate(x: &mut Execution<'_, '_>, ring: &Ring, entry: &Datum) -> Result<()> {
    let Ok(mut tile) = x.unlock::<Tile>(entry) else {
        return bind(x, ring, &mut *x.unlock(entry)?);
    };
    let is_packed = x.arch().is_a5() && ring.global.is_some();
    let size = tile.ty.bytes(x.op.ctx()).filter(|_| is_packed).unwrap_or(ring.slot_size);
    Pointer { buffer: tile.buffer, address: tile.address } =
        ring.local_slot(x, x.step.core(), size)?;
    Ok(())
}

/// What an op does with a queue.
#[derive(Clone, Copy, PartialEq)]
enum Action {
    Allocate,
    Push,
    Pop,
    Free,
}

impl Action {
    fn of(op: Op<'_>) -> Option<Self> {
        match_op!(op, {
            _it @ TAlloc | AllocSlot => Some(Self::Allocate),
            _it @ TPush | PushToVector | PushToCube => Some(Self::Push),
            _it @ TPop | PopFromCube | PopFromVector => Some(Self::Pop),
            _it @ TFree | FreeSlot => Some(Self::Free),
            _ => None,
        })
    }
}

/// The index of the ring that the op works on, if any.
pub(crate) fn ring_of(x: &Execution<'_, '_>) -> Option<usize> {
    let action = Action::of(x.op)?;
    let queue = match QueueInit::used_by(x.op) {
        Some(init) => *x.descriptor(position(x, init.pipe)).ok()?,
        None => named_queue(x).ok()?.0,
    };
    if matches!(action, Action::Allocate | Action::Push) { queue.sends } else { queue.receives }
}

/// Does the scalar unit's part of an op that waits behind the `earlier` ones of its ring: it finds the slot. If the op
/// frees one on chip, gives its bytes.
pub(crate) fn bind_ahead(
    x: &mut Execution<'_, '_>,
    ring: usize,
    earlier: &[Op<'_>],
) -> Result<Option<Region>> {
    let ring = x.device.rings[ring].ring;
    let count =
        |action| earlier.iter().filter(|&&op| Action::of(op) == Some(action)).count() as i64;
    match (Action::of(x.op), entry_of(x.op)) {
        (Some(Action::Allocate | Action::Pop), Some(entry)) => {
            let is_new = x.op.num_results() > 0;
            let entry = if is_new { new_entry(x)? } else { x.datum(position(x, entry)).clone() };
            let moved = ring.moved + count(Action::Push) + count(Action::Pop);
            locate(x, &Ring { moved, ..ring }, &entry)?;
            x.device.results.extend(is_new.then_some(entry));
            Ok(None)
        }
        (Some(Action::Free), _) if ring.global.is_none() && ring.local.is_some() => {
            let oldest = Ring { moved: ring.freed + count(Action::Free), ..ring };
            let Pointer { buffer, address } =
                oldest.local_slot(x, x.step.core(), ring.slot_size)?;
            Ok(Some(Region::row(buffer, address, Element::BYTE, ring.slot_size as usize)))
        }
        _ => Ok(None),
    }
}

/// A tile that comes through global memory is loaded, and its slot there is free at once.
fn pop(x: &mut Execution<'_, '_>, ring: &mut Ring, entry: &Datum) -> Result<()> {
    x.own_and_other_cores()?;
    if !x.wait(Flag::Filled(ring.name))? {
        return Ok(());
    }
    let global = ring.global_slot();
    locate(x, ring, entry)?;
    ring.moved += 1;
    let (Ok(tile), Some(slot)) = (x.unlock::<Tile>(entry), global) else { return Ok(()) };
    let block = x.read(&Split::of(x)?.in_slot(slot, tile.element, tile.valid))?;
    x.write_tile(&tile, block)?;
    ring.free(x)
}

fn free(x: &mut Execution<'_, '_>, ring: &mut Ring) -> Result<()> {
    let is_view = entry_of(x.op).is_some_and(|entry| entry.ty().downcast::<ViewType>().is_some());
    if is_view || ring.global.is_none() || ring.local.is_none() { ring.free(x) } else { Ok(()) }
}
