//! The rules that the ops of a queue must keep with each other within a function. Its other end
//! may be in another file, so that is not checked here.

use hashbrown::{HashMap, HashSet};

use tilir_ir::decl::JointRules;
use tilir_ir::prelude::*;

use super::*;
use crate::PushEpilogue;
use crate::check::{Elements as E, Layouts, Spaces, placed};
use crate::marks::FRONTEND_ID;

pub(super) static CONTRACTS: JointRules = JointRules(|_, ops, report| {
    let mut queues = Queues::default();
    for &op in ops {
        if let Err(error) = queues.declare(op) {
            report(op, error);
        }
    }
    for &op in ops {
        if let Err(error) = queues.check(op) {
            report(op, error);
        }
    }
});

/// Where a push takes its scales from.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Scales {
    None,
    Scalar,
    Vector,
}

impl FixpipeQuant {
    /// What it converts from, what to, and with which scales.
    fn row(self) -> (E, E, Scales) {
        let bytes = E::SI8.or(E::UI8);
        match self {
            Self::NoConvert => (E::F32.or(E::INT32), E::F32.or(E::INT32), Scales::None),
            Self::F32F16 => (E::F32, E::F16, Scales::None),
            Self::F32Bf16 => (E::F32, E::BF16, Scales::None),
            Self::Req8Scalar => (E::INT32, bytes, Scales::Scalar),
            Self::Req8Vec => (E::INT32, E::SI8, Scales::Vector),
            Self::Deqf16Scalar => (E::INT32, E::F16, Scales::Scalar),
            Self::Deqf16Vec => (E::INT32, E::F16, Scales::Vector),
            Self::Qf322b8PreScalar => (E::F32, bytes, Scales::Scalar),
            Self::Qf322b8PreVec => (E::F32, E::SI8, Scales::Vector),
            Self::Qf322f16PreScalar => (E::F32, E::F16, Scales::Scalar),
            Self::Qf322bf16PreScalar => (E::F32, E::BF16, Scales::Scalar),
            Self::Qs322bf16PreScalar => (E::INT32, E::BF16, Scales::Scalar),
            Self::Qs322bf16PreVec => (E::INT32, E::BF16, Scales::Vector),
            Self::Qf322hif8PreScalar => (E::F32, E::HIF8, Scales::Scalar),
            Self::Qf322fp8PreScalar => (E::F32, E::E4M3, Scales::Scalar),
        }
    }

    /// Whether it takes one scale for all columns, from a `pto.set_quant_scalar`.
    pub fn takes_scalar(self) -> bool {
        self.row().2 == Scales::Scalar
    }

    pub(super) fn needs_a5(self) -> bool {
        matches!(
            self,
            Self::Qs322bf16PreScalar
                | Self::Qs322bf16PreVec
                | Self::Qf322hif8PreScalar
                | Self::Qf322fp8PreScalar
        )
    }
}

/// The ops that work with one queue in one function.
#[derive(Default)]
struct Queue<'a> {
    front_end: Option<InitializePipe<'a>>,
    lowered: Option<Op<'a>>,
    first_pop: Option<Op<'a>>,
}

#[derive(Default)]
struct Queues<'a> {
    by_id: HashMap<(OpId, i64), Queue<'a>>,
    reserved: HashSet<(OpId, &'a [u8])>,
    imported: HashSet<(OpId, AttrId, &'a [u8])>,
    /// The scales that have been set so far, by block and queue.
    scales: HashSet<(Option<BlockId>, i64, Scales)>,
}

fn function_of(op: Op<'_>) -> Result<Op<'_>> {
    op.ancestors()
        .find(|around| around.is(&tilir_func::FUNC))
        .ok_or_else(|| op.error("must be in a function"))
}

fn epilogue_of(op: Op<'_>) -> Option<PushEpilogue> {
    match_op!(op, {
        init @ InitializePipe | GlobalPipe | LocalPipe => init.acc_push_epilogue(),
        _ => None,
    })
}

impl<'a> Queues<'a> {
    fn declare(&mut self, op: Op<'a>) -> Result {
        let function = function_of(op)?.id();
        if let Some(init) = op.cast::<InitializePipe<'_>>() {
            let earlier = self
                .by_id
                .entry((function, pipe_id(op)))
                .or_default()
                .front_end
                .get_or_insert(init)
                .0;
            return if earlier == op {
                Ok(())
            } else {
                Err(again(earlier, op, format_args!("opens queue {}", pipe_id(op))))
            };
        }
        if let Some(reserve) = op.cast::<ReserveBuffer<'_>>() {
            ensure!(
                op,
                self.reserved.insert((function, reserve.name())),
                "repeats a name that its function has reserved"
            );
        } else if let Some(import) = op.cast::<ImportReservedBuffer<'_>>() {
            let is_new = self.imported.insert((function, import.peer_func().id(), import.name()));
            ensure!(op, is_new, "imports a buffer that its function has imported");
        } else if op.is(&TPOP_FROM_AIC) {
            self.by_id.entry((function, pipe_id(op))).or_default().first_pop.get_or_insert(op);
        } else if let Some(id) = op.attr(FRONTEND_ID).and_then(Attr::as_i64) {
            self.by_id.entry((function, id)).or_default().lowered = Some(op);
        }
        Ok(())
    }

    fn check(&mut self, op: Op<'a>) -> Result {
        let Ok(function) = function_of(op) else { return Ok(()) };
        if let Some(&end) = op.interface::<End>() {
            return self.check_transfer(function, op, end);
        } else if op.is(&SET_QUANT_SCALAR) || op.is(&SET_QUANT_VECTOR) {
            let (id, scales) = (
                pipe_id(op),
                if op.is(&SET_QUANT_SCALAR) { Scales::Scalar } else { Scales::Vector },
            );
            self.scales.insert((op.block().map(Block::id), id, scales));
            let queue = self.by_id.get(&(function.id(), id));
            let sender =
                queue.and_then(|queue| queue.front_end.map(|init| init.0).or(queue.lowered));
            let quant = sender
                .filter(|op| !op.is(&AIV_INITIALIZE_PIPE))
                .and_then(epilogue_of)
                .map(|epilogue| epilogue.quant);
            ensure!(
                op,
                quant.is_some_and(|quant| quant.row().2 == scales),
                "names queue {id}, but that takes no such scales from here"
            );
        } else if op.is(&AIV_INITIALIZE_PIPE) && epilogue_of(op).is_some() {
            let queue = self.by_id.get(&(function.id(), pipe_id(op)));
            ensure!(
                op,
                queue.is_some_and(|queue| queue.first_pop.is_some()),
                "has 'acc_push_epilogue', so its function must pop a tile from it"
            );
        }
        Ok(())
    }

    fn check_transfer(&self, function: Op<'a>, op: Op<'a>, end: End) -> Result {
        let (check, id) = (Check::new(op), pipe_id(op));
        let found =
            self.by_id.get(&(function.id(), id)).and_then(|queue| Some((queue, queue.front_end?)));
        let (queue, init) = found.ok_or_else(|| {
            op.error(format_args!("names queue {id}, which its function does not open"))
        })?;
        let (mask, direction) = (init.dir_mask(), end.direction);
        require!(
            check,
            mask & direction != 0,
            "uses a queue with dir_mask = {mask}, but needs {direction} or 3"
        );
        if is_odd_split(op) {
            let is_global = init.gm_slot_tensor().is_some()
                || init.gm_slot_buffer().is_some() && !check.is_a5();
            let buffer = if direction == CUBE_TO_VECTOR {
                init.c2v_consumer_buf()
            } else {
                init.v2c_consumer_buf()
            };
            splits_oddly(check, direction, is_global && buffer.is_some())?;
        }
        let entry = entry_of(op);
        if let Some(entry) = entry.and_then(|entry| check.view("entry", entry).ok()) {
            let slots = init.gm_slot_tensor().ok_or_else(|| {
                check.error("moves a slot, which needs a queue with 'gm_slot_tensor'")
            })?;
            let slots = check.view("gm_slot_tensor", slots)?;
            entry.shaped_like(slots)?.element().same_as(slots.element())?;
        }
        let Some(epilogue) = init.acc_push_epilogue() else { return Ok(()) };
        check.number("split", split_of(op)).equals(0)?;
        let (from, to, scales) = epilogue.quant.row();
        let Some(entry) = entry.filter(|_| op.is(&TPUSH_TO_AIV) || op.is(&TPOP_FROM_AIC)) else {
            return Ok(());
        };
        let tile = check.as_tile("tile", entry)?;
        if op.is(&TPUSH_TO_AIV) {
            tile.in_space(Spaces::ACC)?.holds(from)?;
            let has_scales = scales == Scales::None
                || self.scales.contains(&(op.block().map(Block::id), id, scales));
            require!(
                check,
                has_scales,
                "quantizes by {}, so its block must set the scales of queue {id} first",
                epilogue.quant
            );
            return Ok(());
        }
        if let Some(first) =
            queue.first_pop.and_then(entry_of).filter(|first| first.ty() != entry.ty())
        {
            return Err(check.wrong_type(
                "tile",
                entry,
                format_args!("'{}' like the first from its queue", first.ty()),
            ));
        }
        tile.holds(to)?.placed(placed(Spaces::VEC, arrival(epilogue.layout)))?;
        tile.bytes().at_most(check.number("slot_size", init.slot_size())).map(drop)
    }
}

fn arrival(layout: FixpipeLayout) -> Layouts {
    match layout {
        FixpipeLayout::Nz2nd => Layouts::ND,
        FixpipeLayout::Nz2dn => Layouts::DN,
        FixpipeLayout::Nz2nz => Layouts::NZ,
    }
}

fn again(first: Op<'_>, second: Op<'_>, what: std::fmt::Arguments<'_>) -> Diagnostic {
    first
        .error(format_args!("{what}, which its function does again"))
        .with_note(second.loc(), "it does so here")
}
