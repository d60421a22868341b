//! Unrolls loops, so that successive iterations can have tiles of their own and be ordered together.

use tilir_arith::{ADDI, CMPI, CmpIPredicate, DIVUI, MULI, REMUI, SELECT, SUBI};
use tilir_ir::{BlockId, Builder, Ir, Mapping, OpId, Position, TypeId, ValueId, ValueIds};
use tilir_pto::Pipe;
use tilir_pto_sim::timing::{TRIP_COUNT, max_trips};
use tilir_scf::For;
use tilir_scf::build::for_loop;

use super::{instructions_in, pipe_bit};
use crate::lower::integer;

/// The most ops on pipes that unrolling adds to a kernel, whose code should stay in the instruction cache.
const MAX_ADDED: usize = 384;
/// The most ops of any kind that it adds.
const MAX_ADDED_OPS: usize = 16 * MAX_ADDED;

/// Which loops are unrolled, and how far.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Unrolling {
    /// A loop with a constant trip count is unrolled fully if that gives at most so many ops on pipes.
    pub full_size: usize,
    /// The factor for the innermost of the other loops that use several pipes.
    pub inner_factor: usize,
    /// The factor for the loops around those.
    pub outer_factor: usize,
}

/// Returns the number of loops that it has unrolled.
pub(super) fn unroll_loops(ir: &mut Ir, function: OpId, unrolling: Unrolling) -> usize {
    let loops = ir.op(function).walk_post_order().filter_map(|op| op.cast::<For<'_>>());
    let loops: Vec<_> =
        loops.filter(|it| it.unsigned_cmp().is_none()).map(|it| it.0.id()).collect();
    let (mut unrolled, mut added, mut added_ops) = (0, 0, 0);
    for id in loops {
        let for_op = For(ir.op(id));
        let (size, trips) = (
            instructions_in(for_op.0).0,
            for_op.trip_count().and_then(|it| usize::try_from(it).ok()),
        );
        let (factor, copies) = match trips {
            _ if tile_pipes(for_op) == 0 => continue,
            Some(trips) if trips.saturating_mul(size) <= unrolling.full_size => (trips, trips),
            _ if tile_pipes(for_op) == 1 => continue,
            _ => {
                let mut inner = for_op.0.walk().skip(1).filter_map(|op| op.cast::<For<'_>>());
                let is_outer = inner.any(|inner| tile_pipes(inner) > 1);
                let factor = if is_outer { unrolling.outer_factor } else { unrolling.inner_factor };
                let factor = factor.min(trips.unwrap_or(max_trips(for_op) as usize));
                (factor, factor + trips.map_or(1, |trips| trips % factor.max(1)))
            }
        };
        let ops = for_op.0.walk().count();
        let more = copies.saturating_sub(1);
        if factor < 2 || added + more * size > MAX_ADDED || added_ops + more * ops > MAX_ADDED_OPS {
            continue;
        }
        (unrolled, added, added_ops) = (unrolled + 1, added + more * size, added_ops + more * ops);
        unroll(ir, id, factor, trips);
    }
    unrolled
}

/// How many pipes a loop uses, apart from the scalar unit.
fn tile_pipes(for_op: For<'_>) -> u32 {
    (instructions_in(for_op.0).1 & !pipe_bit(Pipe::S)).count_ones()
}

/// Replaces a loop by one over groups of `factor` iterations, and the iterations that are left.
fn unroll(ir: &mut Ir, id: OpId, factor: usize, trips: Option<usize>) {
    let for_op = For(ir.op(id));
    let (lower, upper, step) =
        (for_op.lower_bound().id(), for_op.upper_bound().id(), for_op.step().id());
    let body = Body { block: for_op.body().id(), step, ty: for_op.step().type_id() };
    let (mut carried, limit, loc) = (for_op.init_args().ids(), max_trips(for_op), for_op.0.loc());
    let b = &mut ir.builder(Position::Before(id), loc);
    if trips == Some(factor) {
        carried = body.repeat(b, lower, factor, &carried);
    } else {
        let [zero, one, group_size] = [0, 1, factor as i64].map(|it| integer(b, body.ty, it));
        let count = match trips {
            Some(trips) => integer(b, body.ty, trips as i64),
            None => trip_count(b, [lower, upper, step], [zero, one]),
        };
        let division = b.create(DIVUI::build(count, group_size));
        b.ir.set_attr(division, TRIP_COUNT, b.ctx().int_attr(TypeId::I64, limit as i64));
        let groups = b.ir.op(division).only_result().id();
        let group_step = b.create_value(MULI::build(step, group_size));
        let main = for_loop(b, zero..groups, one, &carried, |b, group, carried| {
            let first = advanced(b, lower, group, group_step);
            body.repeat(b, first, factor, carried)
        });
        carried = b.ir.op(main).results().ids();
        let first_left = advanced(b, lower, groups, group_step);
        carried = match trips {
            Some(trips) => body.repeat(b, first_left, trips % factor, &carried),
            None => {
                let left = b.create_value(REMUI::build(count, group_size));
                let rest = for_loop(b, zero..left, one, &carried, |b, iteration, carried| {
                    let index = advanced(b, first_left, iteration, step);
                    body.repeat(b, index, 1, carried)
                });
                b.ir.op(rest).results().ids()
            }
        };
    }
    ir.replace_op(id, &carried);
}

/// `start + count * step`
fn advanced(b: &mut Builder<'_>, start: ValueId, count: ValueId, step: ValueId) -> ValueId {
    let distance = b.create_value(MULI::build(count, step));
    b.create_value(ADDI::build(start, distance))
}

/// The trip count as an unsigned number, which cannot overflow.
fn trip_count(
    b: &mut Builder<'_>,
    [lower, upper, step]: [ValueId; 3],
    [zero, one]: [ValueId; 2],
) -> ValueId {
    let runs = b.create_value(CMPI::build(b.ctx(), lower, upper, CmpIPredicate::Slt));
    let distance = b.create_value(SUBI::build(upper, lower));
    let to_last = b.create_value(SUBI::build(distance, one));
    let later_trips = b.create_value(DIVUI::build(to_last, step));
    let trips = b.create_value(ADDI::build(later_trips, one));
    b.create_value(SELECT::build(runs, trips, zero))
}

/// The body of the loop that is being replaced.
struct Body {
    block: BlockId,
    step: ValueId,
    ty: TypeId,
}

impl Body {
    /// Builds so many iterations from the index `first` on, and returns what the last yields.
    fn repeat(
        &self,
        b: &mut Builder<'_>,
        first: ValueId,
        iterations: usize,
        carried: &[ValueId],
    ) -> ValueIds {
        let block = b.ir.block(self.block);
        let (arguments, mut ops) =
            (block.arguments().ids(), block.ops().map(|op| op.id()).collect::<Vec<_>>());
        let yielded = ops.pop().map(|end| b.ir.op(end).operands().ids()).unwrap_or_default();
        let mut carried = ValueIds::from_slice(carried);
        for iteration in 0..iterations {
            let iteration = integer(b, self.ty, iteration as i64);
            let index = advanced(b, first, iteration, self.step);
            let mut mapping = Mapping::default();
            mapping
                .values
                .extend(arguments.iter().copied().zip(std::iter::once(index).chain(carried)));
            for &op in &ops {
                let copy = b.ir.clone_op(op, &mut mapping);
                b.ir.insert(copy, b.position);
                b.position = b.position.past(copy);
            }
            carried = yielded.iter().map(|&value| mapping.value(value)).collect();
        }
        carried
    }
}
