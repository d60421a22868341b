//! Runs a kernel on a [`Device`]. The device model gives the steps of each op; addresses and order
//! come from running the kernel, not from the compiler's analyses.
//!
//! All memories are in one flat address space. Each buffer, each argument and each tile that has no
//! address yet gets a segment of it.

use std::collections::HashMap;

use driver::Registry;
use fastrand::Rng;
use tilir_ir::{DYNAMIC, Ir, Op, Region, Source, SymbolTables, TypeId, Value, ValueId};
use tilir_pto::device::{MemoryAccess, Model, Place, Step};
use tilir_pto::ops::{self, MULTI_BUFFER_ADDRS, QueueInit};
use tilir_pto::{
    Access, AddressSpace, Arch, BLayout, ConvTileType, MultiTileType, SLayout, TileType,
    element_bytes, space_of,
};

use super::device::{BLOCK_BYTES, Content, Device};

const SEGMENT_BYTES: i64 = 1 << 32;
/// Those before it are the buffers.
const FIRST_FREE_SEGMENT: i64 = 32;
/// The bytes between the rows of the generator's tensor.
const TENSOR_ROW_BYTES: i64 = 128;

/// What one run of a kernel did.
pub struct Trace {
    /// Each op that accessed memory, with the blocks that it read.
    pub reads: Vec<(String, Vec<Content>)>,
    /// The first race or misuse of a flag.
    pub error: Option<String>,
    /// How many accesses had to come after one of another pipe.
    pub dependences: usize,
    /// How many blocks of buffers were written through more than one allocation.
    pub reused_blocks: usize,
}

impl Trace {
    /// Runs `@kernel` with arguments that are drawn from a seed.
    pub fn of(kernel: &str, seed: u64) -> Self {
        let ctx = Registry::standard().context();
        let mut ir = Ir::new(&ctx);
        let module = ir.parse(&Source::new("kernel", kernel.to_owned())).unwrap().module;
        let is_kernel = |op: &Op<'_>| op.symbol_name().and_then(|it| it.as_str()) == Some("kernel");
        let body = ir.op(module).children().find(is_kernel).unwrap().callable_body().unwrap();
        let (mut machine, mut rng) = (Machine::default(), Rng::with_seed(seed));
        let arguments =
            body.entry().unwrap().arguments().map(|argument| match argument.type_id() {
                TypeId::I1 => rng.i64(0..2),
                TypeId::INDEX => rng.i64(0..4),
                _ if space_of(argument).is_some() => machine.segment(argument),
                _ => 0,
            });
        let arguments: Vec<_> = arguments.map(Datum::number).collect();
        machine.region(body, &arguments);
        machine.device.finish();
        let Machine { reads, device: Device { error, dependences, .. }, reused_blocks, .. } =
            machine;
        Self { reads, error, dependences, reused_blocks }
    }
}

/// An integer, or the descriptor of some memory.
#[derive(Clone, Copy)]
struct Datum {
    /// The integer, or the address.
    number: i64,
    /// The bytes between rows, if the type does not tell.
    row_bytes: Option<i64>,
    /// The allocation that it comes from, if the compiler placed that.
    allocation: Option<ValueId>,
}

impl Datum {
    fn number(number: i64) -> Self {
        Self { number, row_bytes: None, allocation: None }
    }
}

#[derive(Default)]
struct Machine {
    device: Device,
    data: HashMap<ValueId, Datum>,
    segments: HashMap<ValueId, i64>,
    /// The blocks of each entry that has been popped from a queue.
    popped: HashMap<ValueId, Vec<Vec<i64>>>,
    writers: HashMap<i64, ValueId>,
    reads: Vec<(String, Vec<Content>)>,
    /// How many ops have written a result.
    results: usize,
    reused_blocks: usize,
}

/// The flat address for one in a buffer. One that was read from a tile is flat already.
fn in_buffer(space: AddressSpace, address: i64) -> i64 {
    if address < SEGMENT_BYTES { (space as i64 + 1) * SEGMENT_BYTES + address } else { address }
}

fn blocks_in(start: i64, bytes: i64) -> std::ops::Range<i64> {
    start / BLOCK_BYTES..(start + bytes + BLOCK_BYTES - 1) / BLOCK_BYTES
}

/// The value that `pto.tassign` gave another name.
fn descriptor(value: Value<'_>) -> Value<'_> {
    value.defined_as::<ops::TAssign<'_>>().map_or(value, |assign| descriptor(assign.tile()))
}

impl Machine {
    fn segment(&mut self, value: Value<'_>) -> i64 {
        let next = (FIRST_FREE_SEGMENT + self.segments.len() as i64) * SEGMENT_BYTES;
        *self.segments.entry(value.id()).or_insert(next)
    }

    fn get(&self, value: Value<'_>) -> Datum {
        self.data[&descriptor(value).id()]
    }

    fn int(&self, value: Value<'_>) -> i64 {
        self.get(value).number
    }

    fn put(&mut self, value: Value<'_>, datum: Datum) {
        self.data.insert(descriptor(value).id(), datum);
    }

    fn operands(&self, op: Op<'_>) -> Vec<Datum> {
        op.operands().map(|operand| self.get(operand)).collect()
    }

    /// Returns the operands of the region's terminator.
    fn region(&mut self, region: Region<'_>, arguments: &[Datum]) -> Vec<Datum> {
        let Some(block) = region.entry() else { return Vec::new() };
        block.arguments().zip(arguments).for_each(|(value, &datum)| self.put(value, datum));
        for op in block.ops() {
            let results = self.op(op);
            op.results().zip(results).for_each(|(value, datum)| self.put(value, datum));
        }
        block.terminator().map_or_else(Vec::new, |last| self.operands(last))
    }

    fn op(&mut self, op: Op<'_>) -> Vec<Datum> {
        let (operands, regions) = (self.operands(op), op.regions().collect::<Vec<_>>());
        match (op.name(), &operands[..], &regions[..]) {
            ("scf.for", [start, end, step, first @ ..], &[body]) => {
                let counters = (start.number..end.number).step_by(step.number as usize);
                counters.fold(first.to_vec(), |carried, counter| {
                    self.region(body, &[&[Datum::number(counter)], &carried[..]].concat())
                })
            }
            ("scf.if", [condition], &[then, otherwise]) => {
                self.region(if condition.number == 0 { otherwise } else { then }, &[])
            }
            ("scf.while", _, &[head, body]) => {
                let mut passed = self.region(head, &operands);
                while passed.remove(0).number != 0 {
                    let carried = self.region(body, &passed);
                    passed = self.region(head, &carried);
                }
                passed
            }
            ("func.call", ..) => {
                let callee = op
                    .resolve_callee(&SymbolTables::under(op.nearest_symbol_table().unwrap()))
                    .unwrap();
                self.region(callee.callable_body().unwrap(), &operands)
            }
            ("arith.select", &[condition, chosen, other], _) => {
                vec![if condition.number == 0 { other } else { chosen }]
            }
            _ => {
                assert!(regions.is_empty(), "cannot run {}", op.name());
                let located = self.locate(op);
                self.execute(op);
                let result = located.unwrap_or_else(|| Datum::number(compute(op, &operands)));
                vec![result; op.num_results()]
            }
        }
    }

    /// Applies what an op does to addresses. Returns its result, if that is one.
    fn locate(&mut self, op: Op<'_>) -> Option<Datum> {
        let result = op.results().next();
        let given = ops::address_of(op)
            .map(|it| in_buffer(space_of(result.unwrap()).unwrap(), self.int(it)));
        if let Some(assign) = op.cast::<ops::TAssign<'_>>() {
            Some(Datum { number: given?, allocation: None, ..self.get(assign.tile()) })
        } else if op.is(&ops::ALLOC_TILE)
            || op.is(&ops::ALLOC_MULTI_TILE)
            || op.is(&ops::DECLARE_TILE)
        {
            let tile = result?;
            let number = given.unwrap_or_else(|| self.segment(tile));
            if given.is_none() {
                // What an earlier execution of the op left is gone.
                let bytes = tilir_pto::location::bytes_of(tile)?;
                blocks_in(number, bytes).for_each(|block| *self.device.content(block) = None);
            }
            Some(Datum { number, row_bytes: None, allocation: Some(tile.id()) })
        } else if let Some(buffer) = op.cast::<ops::ReserveBuffer<'_>>() {
            Some(Datum::number(buffer.base().unwrap_or_else(|| self.segment(op.only_result()))))
        } else if let Some(get) = op.cast::<ops::MultiTileGet<'_>>() {
            assert!(get.source().defining_op()?.attr(MULTI_BUFFER_ADDRS).is_none());
            let ty = get.source().ty().downcast::<MultiTileType>()?.slot_type(op.ctx());
            let slots = self.get(get.source());
            Some(Datum {
                number: slots.number + self.int(get.slot()) * ty.bytes(op.ctx())?,
                ..slots
            })
        } else if let Some(window) = op.cast::<ops::Subview<'_>>() {
            let (source, ty) =
                (self.get(window.source()), window.source().ty().downcast::<TileType>()?);
            let element = element_bytes(op.ctx().ty(ty.element))?;
            let row_bytes = source.row_bytes.unwrap_or(ty.cols * element);
            let offsets = window.offsets().zip([row_bytes, element]);
            let offset: i64 = offsets.map(|(offset, stride)| self.int(offset) * stride).sum();
            Some(Datum { number: source.number + offset, row_bytes: Some(row_bytes), ..source })
        } else if let Some(part) = op.cast::<ops::PartitionView<'_>>() {
            let row = self.int(part.offsets().next()?);
            Some(Datum::number(self.int(part.source()) + row * TENSOR_ROW_BYTES))
        } else if let Some(pop) = op.cast::<ops::TPop<'_>>() {
            let (queue, count) = (
                QueueInit::used_by(op)?,
                self.popped.get(&pop.pipe_handle().id()).map_or(0, Vec::len),
            );
            let slot = count as i64 % queue.local_slot_num.unwrap_or(queue.slot_num);
            let start = in_buffer(space_of(pop.tile())?, self.int(queue.local_addr?));
            self.put(pop.tile(), Datum::number(start + slot * queue.slot_size));
            let blocks = self.blocks_of(pop.tile());
            self.popped.entry(pop.pipe_handle().id()).or_default().push(blocks);
            None
        } else if let Some(binding) = op.cast::<ops::TGetScaleAddr<'_>>() {
            let factor = self.int(binding.src());
            let address = match factor / SEGMENT_BYTES {
                FIRST_FREE_SEGMENT.. => factor + SEGMENT_BYTES / 2,
                _ => in_buffer(AddressSpace::Scaling, factor % SEGMENT_BYTES / 16),
            };
            self.put(binding.dst(), Datum::number(address));
            None
        } else {
            let keeps_address = [
                &ops::TRESHAPE,
                &ops::BITCAST,
                &ops::COPY_TILE_DESCRIPTOR,
                &ops::TILE_BUF_ADDR,
                &ops::CASTPTR,
                &ops::MAKE_TENSOR_VIEW,
            ];
            let source =
                op.operands().next().filter(|_| keeps_address.iter().any(|def| op.is(def)))?;
            Some(Datum { row_bytes: None, ..self.get(source) })
        }
    }

    /// The blocks of a view, or of the valid region of a tile.
    fn blocks_of(&self, value: Value<'_>) -> Vec<i64> {
        let (Datum { number: start, row_bytes, .. }, ty, ctx) =
            (self.get(value), value.ty(), value.ty().ctx());
        let Some(tile) = ty.downcast::<TileType>() else {
            let image = ty.downcast::<ConvTileType>().and_then(|image| image.bytes(ctx));
            return blocks_in(start, image.unwrap_or(8 * TENSOR_ROW_BYTES)).collect();
        };
        let is_row_major =
            (tile.config.blayout, tile.config.slayout) == (BLayout::RowMajor, SLayout::NoneBox);
        let Some(element) = element_bytes(ctx.ty(tile.element)).filter(|_| is_row_major) else {
            return blocks_in(start, tile.bytes(ctx).unwrap()).collect();
        };
        let [rows, cols] =
            if tile.valid().contains(&DYNAMIC) { tile.shape() } else { tile.valid() };
        let row_bytes = row_bytes.unwrap_or(tile.cols * element);
        (0..rows).flat_map(|row| blocks_in(start + row * row_bytes, cols * element)).collect()
    }

    /// The blocks that hold the data of an access, and others that it disturbs.
    fn blocks_reached(&self, access: &MemoryAccess<'_>) -> (Vec<i64>, Vec<i64>) {
        match access.place {
            Place::Value(value) => {
                (self.blocks_of(value), blocks_in(self.int(value), access.reach).collect())
            }
            Place::Fixed { space, start, bytes } => {
                (Vec::new(), blocks_in(in_buffer(space, start), bytes).collect())
            }
            Place::PoppedEntries(queue) => (
                Vec::new(),
                self.popped.get(&queue.id()).map_or_else(Vec::new, |entries| entries.concat()),
            ),
            _ => Default::default(),
        }
    }

    /// Takes the steps of an op, and moves its data.
    fn execute(&mut self, op: Op<'_>) {
        if let Some(flag) = op.cast::<ops::Flag<'_>>() {
            let flag = (flag.src_pipe(), flag.dst_pipe(), flag.event_id() as usize);
            if op.is(&ops::SET_FLAG) { self.device.set(flag) } else { self.device.wait(flag) }
        } else if let Some(flag) = op.cast::<ops::DynamicFlag<'_>>() {
            let flag = (flag.src_pipe(), flag.dst_pipe(), self.int(flag.event_id()) as usize);
            if op.is(&ops::SET_FLAG_DYN) { self.device.set(flag) } else { self.device.wait(flag) }
        } else if let Some(barrier) = op.cast::<ops::Barrier<'_>>() {
            self.device.barrier(barrier.pipe());
        } else {
            let (model, had_error) = (Model::of(op), self.device.error.is_some());
            self.take_steps(&model);
            self.move_data(&model);
            if let Some(error) = self.device.error.as_mut().filter(|_| !had_error) {
                *error += &format!(", in {}", op.name());
            }
        }
    }

    fn take_steps(&mut self, model: &Model<'_>) {
        self.device.start_op();
        for (index, &step) in model.steps().iter().enumerate() {
            match step {
                Step::Work(pipe) => {
                    self.device.start_step(pipe, Arch::of(model.op()));
                    for (touched, access) in model.accesses_of(index) {
                        let (own, disturbed) = self.blocks_reached(touched);
                        for block in own.into_iter().chain(disturbed) {
                            self.device.touch(pipe, block, access.writes());
                        }
                    }
                }
                Step::Flag { from, to, id } => {
                    self.device.set((from, to, id.into()));
                    self.device.wait((from, to, id.into()));
                }
                Step::Barrier(pipe) => self.device.barrier(pipe),
                _ => {}
            }
        }
    }

    fn move_data(&mut self, model: &Model<'_>) {
        let sources = model.accesses().iter().filter(|access| access.access.reads());
        let blocks: Vec<_> = sources.flat_map(|access| self.blocks_reached(access).0).collect();
        let read: Vec<_> = blocks.into_iter().map(|block| *self.device.content(block)).collect();
        // A move only passes data on, since the compiler may erase one that changes nothing.
        let (is_move, time) = (model.op().is(&ops::TMOV), self.results);
        let results = model.accesses().iter().filter(|access| access.access.writes());
        for (operand, access) in results.enumerate() {
            let (own, disturbed) = self.blocks_reached(access);
            disturbed.into_iter().for_each(|block| *self.device.content(block) = None);
            let allocation = access.value().and_then(|value| self.get(value).allocation);
            for (index, block) in own.into_iter().enumerate() {
                *self.device.content(block) = match access.access {
                    _ if access.is_destroyed => None,
                    Access::Scratch => None,
                    _ if is_move => read.get(index).copied().flatten(),
                    _ => Some([time, operand, index]),
                };
                let previous = allocation.and_then(|own| self.writers.insert(block, own));
                self.reused_blocks += usize::from(previous.is_some() && previous != allocation);
            }
        }
        self.results +=
            usize::from(!is_move && model.accesses().iter().any(|it| it.access.writes()));
        if !is_move && !model.accesses().is_empty() {
            self.reads.push((model.op().name().to_owned(), read));
        }
    }
}

/// The result of an op on integers; 0 for an op whose result does not matter.
fn compute(op: Op<'_>, operands: &[Datum]) -> i64 {
    let numbers: Vec<_> = operands.iter().map(|operand| operand.number).collect();
    match (op.name(), &numbers[..]) {
        ("arith.constant" | "pto.constant", _) => op.attr("value").unwrap().as_i64().unwrap_or(0),
        ("arith.addi", [a, b]) => a + b,
        ("arith.muli", [a, b]) => a * b,
        ("arith.remui", [a, b]) => a % b,
        ("arith.xori", [a, b]) => a ^ b,
        ("arith.andi", [a, b]) => a & b,
        ("arith.index_cast" | "arith.extsi", &[a]) => a,
        ("arith.extui", [a]) => a & ((1 << op.only_operand().ty().width().unwrap()) - 1),
        ("arith.cmpi", [a, b]) => i64::from(match tilir_arith::CmpIOp(op).predicate().keyword() {
            "eq" => a == b,
            "ne" => a != b,
            "ult" => a < b,
            "ugt" => a > b,
            other => panic!("cannot compare with {other}"),
        }),
        (name, _) if name.starts_with("arith.") => panic!("cannot run {name}"),
        _ => 0,
    }
}
