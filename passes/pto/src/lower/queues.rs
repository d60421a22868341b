//! Turns the queues that producers name by an id into values.

use hashbrown::{HashMap, HashSet};
use tilir_ir::{
    AttrId, Dominance, Ir, Mapping, Op, OpId, OpState, Position, Result, TypeId, Value, ValueId,
    ensure,
};
use tilir_pass::{Pass, PassContext, PassResult, pass};
use tilir_pto::marks::{self, FRONTEND_ID};
use tilir_pto::ops::{
    self, CUBE_TO_VECTOR, End, InitializePipe, MakeTensorView, VECTOR_TO_CUBE, pipe_id,
};
use tilir_pto::{Arch, HandleType, int_constant};

use super::peers::BufferName;
use super::{before, function_of, operand, ops_where, tile_type};

pass! {
    /// Gives the id 0 to each op of a queue that names none.
    pub struct AssignQueueIds: "pto-assign-default-frontend-pipe-id" {}
}

impl Pass for AssignQueueIds {
    fn run(&self, cx: &mut PassContext<'_>) -> PassResult {
        for op in ops_where(cx.op(), |op| is_front_end(op) && op.attr("id").is_none()) {
            cx.ir.set_attr(op, "id", cx.ir.ctx().int_attr(TypeId::I32, 0));
        }
        Ok(())
    }
}

fn is_front_end(op: Op<'_>) -> bool {
    op.cast::<InitializePipe<'_>>().is_some() || op.interface::<End>().is_some()
}

pass! {
    /// Turns the ops that name a queue by its id into ops that take it as a value.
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
                let (key, strides, opener) = (key(init.0), slot_strides(init), opener(init)?);
                let opener = cx.ir.build(Position::Before(op), opener);
                queues.insert(key, Queue { handle: cx.ir.op(opener).result(0).id(), strides });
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
fn opener(init: InitializePipe<'_>) -> Result<OpState> {
    let (op, ctx) = (init.0, init.0.ctx());
    let number = |value| ctx.int_attr(TypeId::I32, value);
    let buffers =
        [(CUBE_TO_VECTOR, init.c2v_consumer_buf()), (VECTOR_TO_CUBE, init.v2c_consumer_buf())];
    let mut buffers = buffers
        .into_iter()
        .filter_map(|(direction, buffer)| buffer.filter(|_| init.dir_mask() & direction != 0));
    let (buffer, other_buffer) = (buffers.next(), buffers.next());
    let (local, peer) = (buffer.map(Value::id), other_buffer.map(Value::id));

    let mut state = match (init.gm_slot_tensor(), Arch::of(op)) {
        (None, Arch::A5) => OpState::new(&ops::INITIALIZE_L2L_PIPE, op.loc())
            .operand_groups(&[local.as_slice(), peer.as_slice()]),
        (tensor, arch) => {
            let slots = tensor.or(init.gm_slot_buffer()).ok_or_else(|| {
                op.error(format_args!("needs a 'gm_slot_buffer' or a 'gm_slot_tensor' on {arch}"))
            })?;
            let mut state = OpState::new(&ops::INITIALIZE_L2G2L_PIPE, op.loc()).operand_groups(&[
                &[slots.id()],
                local.as_slice(),
                peer.as_slice(),
            ]);
            if local.is_some() {
                let count = init.local_slot_num().unwrap_or(init.slot_count());
                state.set_inherent("local_slot_num", number(count));
            }
            state
        }
    };
    for name in ["dir_mask", "slot_size", "nosplit", "acc_push_epilogue"] {
        op.attr(name).into_iter().for_each(|value| state.set_inherent(name, value.id()));
    }
    state.set_inherent("slot_num", number(init.slot_count()));
    state.set_attr(ctx, FRONTEND_ID, number(pipe_id(op)));
    // The sender's epilogue depends on the tile that the receiver pops. These say who that is, once
    // the buffer has become a number.
    if let Some(name) =
        buffer.and_then(BufferName::of).filter(|_| init.acc_push_epilogue().is_some())
    {
        state.set_attr(ctx, marks::PEER_FUNCTION, ctx.symbol_attr(name.function));
        state.set_attr(ctx, marks::PEER_BUFFER, name.buffer);
        state.set_attr(ctx, marks::PEER_DIRECTION, ctx.int_attr(TypeId::I8, CUBE_TO_VECTOR));
    }
    Ok(state.results(&[ctx.dialect_type(HandleType::Pipe)]))
}

struct Queue {
    handle: ValueId,
    strides: Option<AttrId>,
}

impl Queue {
    /// Replaces a front-end op that claims, pushes, pops or frees an entry.
    fn lower_transfer(&self, ir: &mut Ir, op: OpId) {
        let view = ir.op(op);
        let split = ir.ctx().int_attr(TypeId::I8, ops::split_of(view));
        let core = operand(view, "aiv_subblockid").map(Value::id);
        let def = match view.num_results() {
            _ if view.cast::<ops::AllocSlot<'_>>().is_some() => &ops::TALLOC,
            _ if view.cast::<ops::FreeSlot<'_>>().is_some() => &ops::TFREE,
            0 => &ops::TPUSH,
            _ => &ops::TPOP,
        };
        let entry = match view.num_results() {
            0 => ops::entry_of(view).map(Value::id),
            _ => Some(self.declare_entry(ir, op)),
        };
        let operands: Vec<_> = entry.into_iter().chain([self.handle]).chain(core).collect();
        before(ir, op).op(def, |state| state.operands(&operands).attr("split", split));
        ir.erase(op);
    }

    /// Gives the users of an op's result a tile or a view that has no memory yet.
    fn declare_entry(&self, ir: &mut Ir, op: OpId) -> ValueId {
        let view = ir.op(op);
        let (result, ty) = (view.result(0).id(), view.result(0).type_id());
        let valid = ["valid_row", "valid_col"].map(|name| operand(view, name).map(Value::id));
        let is_tile = tile_type(view.result(0)).is_some();
        let mut builder = before(ir, op);
        let def = if is_tile { &ops::DECLARE_TILE } else { &ops::DECLARE_GLOBAL };
        let declaration = builder.op(def, |state| state.results(&[ty]));
        let entry = builder.ir.op(declaration).result(0).id();
        if let [Some(rows), Some(cols)] = valid {
            builder.op(&ops::SET_VALIDSHAPE, |state| state.operands(&[entry, rows, cols]));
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
            let Some(push) = view.cast::<ops::TPush<'_>>() else {
                latest.insert((block, pipe_id(view)), op);
                continue;
            };
            let id = push.pipe_handle().defining_op().and_then(|opener| opener.attr(FRONTEND_ID));
            if let Some(&setter) = id.and_then(|id| latest.get(&(block, id.as_i64()?))) {
                let copy = cx.ir.clone_op(setter, &mut Mapping::default());
                cx.ir.insert(copy, Position::Before(op));
                moved.insert(setter);
            }
        }
        moved.into_iter().for_each(|setter| cx.ir.erase(setter));
        Ok(())
    }
}
