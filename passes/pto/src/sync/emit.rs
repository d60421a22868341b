//! Builds the flags and barriers that insertion has chosen.

use hashbrown::HashMap;
use tilir_arith::{
    ADDI, CMPI, CmpIPredicate, DIVUI, INDEX_CAST, INDEX_CASTUI, MULI, REMUI, SELECT, SUBI,
};
use tilir_ir::limits::with_stack;
use tilir_ir::{AttrId, Builder, Ir, Loc, Op, OpState, Position, TypeId, ValueId};
use tilir_pto::ops::{self, Section};
use tilir_pto::{Event, KernelKind};

use super::ids::{Ids, Pair, Point};
use super::kernel::{Kernel, Sequence};
use super::pipes::PipeId;
use super::sync_ops::SyncOp;
use super::variants::{Formula, Term};
use crate::lower::{before, create_section, integer};

/// Marks the barrier before a return, as ptoas does.
const FINAL_BARRIER: &str = "pto.auto_sync_tail_barrier";

/// An op to make.
pub(super) struct Insertion {
    kind: Kind,
    position: Position,
    loc: Loc,
    /// The core whose section must hold it.
    section: Option<KernelKind>,
}

#[derive(Clone)]
enum Kind {
    Barrier(PipeId),
    FinalBarrier,
    Flag { is_set: bool, pipes: [PipeId; 2], id: EventId },
}

#[derive(Clone)]
enum EventId {
    Constant(u8),
    /// The one at the formula's value, modulo their number.
    InTurn(Box<Formula>, Ids),
}

impl Insertion {
    pub fn full_barrier(position: Position, loc: Loc) -> Self {
        Self { kind: Kind::Barrier(PipeId::SEVERAL), position, loc, section: None }
    }

    pub fn final_barrier(exit: Op<'_>) -> Self {
        Self {
            kind: Kind::FinalBarrier,
            ..Self::full_barrier(Position::Before(exit.id()), exit.loc())
        }
    }
}

/// Lists the barriers that were added to a kernel's steps, and the ops of its flags.
pub(super) fn list(kernel: &Kernel<'_>, pairs: &[(Pair, Ids)], insertions: &mut Vec<Insertion>) {
    let mut placed = Vec::new();
    for (pair, ids) in pairs {
        let Some(&first) = ids.first() else {
            placed.push((pair.wait, Kind::Barrier(PipeId::SEVERAL)));
            continue;
        };
        let mut place = |[set, wait]: [Point; 2], id: EventId| {
            placed.push((set, Kind::Flag { is_set: true, pipes: pair.pipes, id: id.clone() }));
            placed.push((wait, Kind::Flag { is_set: false, pipes: pair.pipes, id }));
        };
        let selector = kernel.info.selectors.get(pair.rotation.selector as usize);
        let id = match selector.and_then(|it| it.formula.as_ref()).filter(|_| ids.len() > 1) {
            Some(formula) => EventId::InTurn(Box::new(formula.clone()), ids.clone()),
            None => EventId::Constant(first),
        };
        place([pair.set, pair.wait], id);
        if pair.is_carried() {
            ids.iter().for_each(|&id| place(pair.span(), EventId::Constant(id)));
        }
    }
    placed.sort_by_key(|&(point, _)| point);
    list_sequence(&kernel.body, kernel.core, &mut placed.into_iter().peekable(), insertions);
}

fn list_sequence(
    sequence: &Sequence<'_>,
    core: Option<KernelKind>,
    placed: &mut std::iter::Peekable<std::vec::IntoIter<(Point, Kind)>>,
    insertions: &mut Vec<Insertion>,
) {
    for step in &sequence.steps {
        // Outside a section, the other core would run the sync op too.
        let section =
            core.filter(|_| !step.op.ancestors().any(|op| op.cast::<Section<'_>>().is_some()));
        let (id, loc) = (step.op.id(), step.op.loc());
        let at = |position, kind| Insertion { kind, position, loc, section };
        while let Some((_, kind)) = placed.next_if(|it| it.0.tick == step.ticks[0]) {
            insertions.push(at(Position::Before(id), kind));
        }
        for sync_op in &step.before {
            if let &SyncOp::Barrier(pipe) = sync_op {
                insertions.push(at(Position::Before(id), Kind::Barrier(pipe)));
            }
        }
        for region in step.regions() {
            with_stack(|| list_sequence(region, core, placed, insertions));
        }
        let first_after = insertions.len();
        while let Some((_, kind)) = placed.next_if(|it| it.0.tick == step.ticks[1]) {
            insertions.push(at(Position::After(id), kind));
        }
        // Each is built right after the op, and so before those built earlier.
        insertions[first_after..].reverse();
    }
}

pub(super) fn build(ir: &mut Ir, insertions: &[Insertion]) {
    // The ids go first, since they are computed before the first op of their blocks.
    let mut computed = ComputedIds::default();
    for insertion in insertions {
        if let Kind::Flag { id: EventId::InTurn(formula, ids), .. } = &insertion.kind {
            computed.id(ir, formula, ids);
        }
    }
    for &Insertion { ref kind, position, loc, section } in insertions {
        let state = describe(ir, kind, &mut computed);
        let mut builder = ir.builder(position, loc);
        if let Some(core) = section {
            builder.position = Position::End(create_section(&mut builder, core));
        }
        builder.create(state);
    }
}

fn describe<'i>(ir: &mut Ir, kind: &'i Kind, computed: &mut ComputedIds<'i>) -> OpState {
    match *kind {
        Kind::Barrier(pipe) => ops::BARRIER::build(ir.ctx(), pipe.as_pipe()),
        Kind::FinalBarrier => {
            let mut state = ops::BARRIER::build(ir.ctx(), PipeId::SEVERAL.as_pipe());
            state.set_attr(ir.ctx(), FINAL_BARRIER, AttrId::UNIT);
            state
        }
        Kind::Flag { is_set, pipes: [from, to], id: EventId::Constant(id) } => {
            let build = if is_set { ops::SET_FLAG::build } else { ops::WAIT_FLAG::build };
            build(ir.ctx(), from.as_pipe(), to.as_pipe(), Event::ALL[usize::from(id)])
        }
        Kind::Flag { is_set, pipes: [from, to], id: EventId::InTurn(ref formula, ref ids) } => {
            let id = computed.id(ir, formula, ids);
            let build = if is_set { ops::SET_FLAG_DYN::build } else { ops::WAIT_FLAG_DYN::build };
            build(ir.ctx(), id, from.as_pipe(), to.as_pipe())
        }
    }
}

/// The values that have been built for the ids that flags take in turn.
#[derive(Default)]
struct ComputedIds<'i> {
    turns: HashMap<(&'i Formula, usize), ValueId>,
    ids: HashMap<(&'i Formula, &'i Ids), ValueId>,
}

impl<'i> ComputedIds<'i> {
    fn id(&mut self, ir: &mut Ir, formula: &'i Formula, ids: &'i Ids) -> ValueId {
        let builder = &mut before(ir, formula.first_op);
        let turn = *self.turns.entry((formula, ids.len())).or_insert_with(|| {
            let terms: Vec<_> =
                formula.terms.iter().map(|term| build_term(builder, term)).collect();
            let sum = terms.into_iter().reduce(|a, b| builder.create_value(ADDI::build(a, b)));
            let period = index(builder, ids.len() as i64);
            builder.create_value(REMUI::build(sum.unwrap_or(period), period))
        });
        *self.ids.entry((formula, ids)).or_insert_with(|| {
            if ids.windows(2).all(|pair| pair[0] + 1 == pair[1]) {
                let first = (ids[0] > 0).then(|| index(builder, ids[0].into()));
                return first.map_or(turn, |first| builder.create_value(ADDI::build(turn, first)));
            }
            (1..).zip(&ids[1..]).fold(index(builder, ids[0].into()), |other, (number, &id)| {
                let [number, id] = [number, id.into()].map(|it| index(builder, it));
                let is_due = builder.create_value(CMPI::build(
                    builder.ctx(),
                    turn,
                    number,
                    CmpIPredicate::Eq,
                ));
                builder.create_value(SELECT::build(is_due, id, other))
            })
        })
    }
}

fn index(builder: &mut Builder<'_>, number: i64) -> ValueId {
    integer(builder, TypeId::INDEX, number)
}

fn build_term(builder: &mut Builder<'_>, term: &Term) -> ValueId {
    let as_index = |builder: &mut Builder<'_>, value| match builder.ir.value(value).type_id() {
        TypeId::INDEX => value,
        TypeId::I1 => builder.create_value(INDEX_CASTUI::build(value).results(&[TypeId::INDEX])),
        _ => builder.create_value(INDEX_CAST::build(value).results(&[TypeId::INDEX])),
    };
    let mut value = as_index(builder, term.value);
    if let Some(origin) = term.origin {
        let origin = as_index(builder, origin);
        value = builder.create_value(SUBI::build(value, origin));
    }
    if term.step != 1 {
        let step = index(builder, term.step);
        value = builder.create_value(DIVUI::build(value, step));
    }
    if term.factor != 1 {
        let factor = index(builder, term.factor);
        value = builder.create_value(MULI::build(value, factor));
    }
    value
}
