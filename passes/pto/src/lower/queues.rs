//! Turns the queues that producers name by an id into values.

use hashbrown::{HashMap, HashSet};
use tilir_ir::{
    AttrId, Dominance, Ir, Mapping, Op, OpId, OpState, Position, Result, TypeId, Value, ValueId,
    ensure,
};
use tilir_pass::{Pass, PassContext, PassResult, pass};
use tilir_pto::marks::{self, FRONTEND_ID};
use tilir_pto::ops::{
    self, AllocSlot, CUBE_TO_VECTOR, End, FreeSlot, GlobalPipe, InitializePipe, LocalPipe,
    MakeTensorView, QueueInit, VECTOR_TO_CUBE, pipe_id,
};
use tilir_pto::{Arch, int_constant};

use super::peers::BufferName;
use super::{before, function_of, ops_where, tile_type};

pass! {
    /// Sets the queue ID to 0 on each queue op that has none.
    pub struct AssignQueueIds: "pto-assign-default-frontend-pipe-id" {}
}

impl Pass for AssignQueueIds {
    fn run(&self, cx: &mut PassContext<'_>) -> PassResult {
        // All front-end ops declare the id under one name.
        let id = InitializePipe::ATTRS.id;
        for op in ops_where(cx.op(), |op| is_front_end(op) && op.attr(id.name).is_none()) {
            cx.ir.set(op, id, 0);
        }
        Ok(())
    }
}

fn is_front_end(op: Op<'_>) -> bool {
    op.cast::<InitializePipe<'_>>().is_some() || op.interface::<End>().is_some()
}

pass! {
    /// Replaces queue IDs with `!pto.pipe` values.
    ///
    /// A queue goes through global memory on a2 and a3, and on a5 if it has a `gm_slot_tensor`.
    pub struct LowerQueues: "pto-lower-frontend-pipe-ops" {}
}

impl Pass for LowerQueues {
    fn run(&self, cx: &mut PassContext<'_>) -> PassResult {
        let front_end = ops_where(cx.op(), is_front_end);
        if front_end.is_empty() {
            return Ok(());
        }
        let key = |op: Op<'_>| (function_of(op).id(), pipe_id(op));
        let mut queues = HashMap::new();
        for &op in &front_end {
            if let Some(init) = cx.ir.op(op).cast::<InitializePipe<'_>>() {
                let (key, strides, lowered) = (key(init.0), slot_strides(init), lower_init(init)?);
                queues.insert(
                    key,
                    Queue { handle: before(cx.ir, op).create_value(lowered), strides },
                );
            }
        }
        let dominance = Dominance::under(cx.op());
        for op in front_end {
            let view = cx.ir.op(op);
            let queue = queues.get(&key(view)).filter(|_| view.interface::<End>().is_some());
            match queue {
                Some(queue) => {
                    ensure!(
                        view,
                        dominance.value_dominates(cx.ir.value(queue.handle), view),
                        "uses queue {} where it may not have been opened",
                        pipe_id(view)
                    );
                    queue.lower_transfer(cx.ir, op);
                }
                None => cx.ir.erase(op),
            }
        }
        Ok(())
    }
}

/// The strides of a queue's slots in global memory, if they are constants.
fn slot_strides(init: InitializePipe<'_>) -> Option<AttrId> {
    let slots = init.gm_slot_tensor()?.defined_as::<MakeTensorView<'_>>()?;
    let strides: Vec<_> = slots.strides().map(int_constant).collect::<Option<_>>()?;
    Some(init.0.ctx().int_array_attr(TypeId::I64, &strides))
}

/// The op that opens the queue of `init` as a value.
fn lower_init(init: InitializePipe<'_>) -> Result<OpState> {
    let (op, ctx) = (init.0, init.0.ctx());

    let buffers =
        [(CUBE_TO_VECTOR, init.c2v_consumer_buf()), (VECTOR_TO_CUBE, init.v2c_consumer_buf())];
    let mut buffers = buffers
        .into_iter()
        .filter_map(|(direction, buffer)| buffer.filter(|_| init.dir_mask() & direction != 0));
    let (buffer, other_buffer) = (buffers.next(), buffers.next());
    let (local, peer) = (buffer.map(Value::id), other_buffer.map(Value::id));

    let (directions, size, count) = (init.dir_mask(), init.slot_size(), init.slot_count());
    let (mut state, nosplit, epilogue) = match (init.gm_slot_tensor(), Arch::of(op), local) {
        (None, Arch::A5, Some(local)) => (
            ops::INITIALIZE_L2L_PIPE::build(ctx, local, peer, directions, size, count),
            LocalPipe::ATTRS.nosplit,
            LocalPipe::ATTRS.acc_push_epilogue,
        ),
        (tensor, arch, _) => {
            let slots = tensor.or(init.gm_slot_buffer()).ok_or_else(|| {
                op.error(format_args!("needs a 'gm_slot_buffer' or a 'gm_slot_tensor' on {arch}"))
            })?;
            let mut state =
                ops::INITIALIZE_L2G2L_PIPE::build(ctx, slots, local, peer, directions, size, count);
            if local.is_some() {
                let local_count = init.local_slot_num().unwrap_or(count);
                state = state.with(ctx, GlobalPipe::ATTRS.local_slot_num, local_count);
            }
            (state, GlobalPipe::ATTRS.nosplit, GlobalPipe::ATTRS.acc_push_epilogue)
        }
    };
    if let Some(value) = init.nosplit() {
        state = state.with(ctx, nosplit, value);
    }
    if let Some(value) = init.acc_push_epilogue() {
        state = state.with(ctx, epilogue, value);
    }
    state.set_attr(ctx, FRONTEND_ID, ctx.int_attr(TypeId::I32, pipe_id(op)));
    // The sender's epilogue depends on the tile that the receiver pops. These attributes still
    // identify the receiver after the buffer has been replaced by its address.
    if let Some(name) =
        buffer.and_then(BufferName::of).filter(|_| init.acc_push_epilogue().is_some())
    {
        state.set_attr(ctx, marks::PEER_FUNCTION, ctx.symbol_attr(name.function));
        state.set_attr(ctx, marks::PEER_BUFFER, name.buffer);
        state.set_attr(ctx, marks::PEER_DIRECTION, ctx.int_attr(TypeId::I8, CUBE_TO_VECTOR));
    }
    Ok(state)
}

struct Queue {
    handle: ValueId,
    strides: Option<AttrId>,
}

impl Queue {
    /// Replaces a front-end op that allocates, pushes, pops or frees an entry.
    fn lower_transfer(&self, ir: &mut Ir, op: OpId) {
        let view = ir.op(op);
        let (split, subblock) = (ops::split_of(view), ops::subblock_of(view).map(Value::id));
        let (ctx, queue) = (ir.ctx().clone(), self.handle);
        let lowered = match ops::entry_of(view).map(Value::id) {
            entry if view.cast::<FreeSlot<'_>>().is_some() => {
                ops::TFREE::build(&ctx, entry, queue, split)
            }
            Some(entry) if view.num_results() == 0 => {
                ops::TPUSH::build(&ctx, entry, queue, subblock, split)
            }
            _ if view.cast::<AllocSlot<'_>>().is_some() => {
                ops::TALLOC::build(&ctx, self.declare_entry(ir, op), queue, split)
            }
            _ => ops::TPOP::build(&ctx, self.declare_entry(ir, op), queue, subblock, split),
        };
        before(ir, op).create(lowered);
        ir.erase(op);
    }

    /// Gives the users of an op's result a tile or a view that has no memory yet.
    fn declare_entry(&self, ir: &mut Ir, op: OpId) -> ValueId {
        let view = ir.op(op);
        let (result, ty) = (view.only_result().id(), view.only_result().type_id());
        let valid = ops::popped_valid_shape(view).map(|size| size.map(Value::id));
        let is_tile = tile_type(view.only_result()).is_some();
        let mut builder = before(ir, op);
        let declaration =
            if is_tile { ops::DECLARE_TILE::build() } else { ops::DECLARE_GLOBAL::build() };
        let declaration = builder.create(declaration.results(&[ty]));
        let entry = builder.ir.op(declaration).only_result().id();
        if let [Some(rows), Some(cols)] = valid {
            builder.create(ops::SET_VALIDSHAPE::build(entry, rows, cols));
        }
        if let Some(strides) = self.strides.filter(|_| !is_tile) {
            ir.set_attr(declaration, marks::SLOT_STRIDES, strides);
        }
        ir.replace_all_uses(result, entry);
        entry
    }
}

pass! {
    /// Sets the scales of a queue right before each push that quantizes with them.
    ///
    /// All queues share one register for the scales, and their tile must be live until the push.
    pub struct RepeatQuantVectors: "pto-rematerialize-fixpipe-vector-quant" {}
}

impl Pass for RepeatQuantVectors {
    fn run(&self, cx: &mut PassContext<'_>) -> PassResult {
        let (mut latest, mut moved) = (HashMap::new(), HashSet::new());
        for op in ops_where(cx.op(), |op| op.is(&ops::SET_QUANT_VECTOR) || op.is(&ops::TPUSH)) {
            let view = cx.ir.op(op);
            let block = view.block().map(|block| block.id());
            if view.is(&ops::SET_QUANT_VECTOR) {
                latest.insert((block, pipe_id(view)), op);
                continue;
            }
            let id = QueueInit::used_by(view).and_then(|init| init.front_end_id());
            if let Some(&setter) = id.and_then(|id| latest.get(&(block, id))) {
                let copy = cx.ir.clone_op(setter, &mut Mapping::default());
                cx.ir.insert(copy, Position::Before(op));
                moved.insert(setter);
            }
        }
        moved.into_iter().for_each(|setter| cx.ir.erase(setter));
        Ok(())
    }
}
