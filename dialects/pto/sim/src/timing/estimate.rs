//! Times a kernel without its inputs, so that the compiler can compare two versions of it.
//!
//! It follows the loops and branches of one core, and gives [`Timing`] the steps that a launch would. The only values that
//! it computes are the integers that decide those steps. Where one depends on the inputs, it makes an assumption.

use std::cell::Cell;

use hashbrown::HashMap;
use smallvec::SmallVec;
use tilir_ir::{Block, Op, OpId, Value, ValueId, Values, match_op};
use tilir_pto::device::{Model, PipeSync, SyncId};
use tilir_pto::ops::{AllocTile, Section, Subview, valid_at};
use tilir_pto::{KernelKind, Pipe, TileType, folded_int_given};
use tilir_scf::{For, If};

use super::Timing;

/// The attribute of an op whose first operand is the trip count of a loop that has been unrolled. It holds that loop's
/// [`max_trips`]. The assumption is made for this operand, so that it is the same as it was for the loop.
pub const TRIP_COUNT: &str = "pto.trip_count";

/// The most ops that one estimate runs.
const MAX_OPS: u64 = 400_000;
/// A loop that would run more ops than this is sampled.
const MAX_OPS_OF_LOOP: u64 = 1500;
/// A sampled loop runs three groups of so many iterations: one to fill the pipes, one that is measured and stands for
/// those that are skipped, and the last.
const GROUP: u64 = 4;

/// What stands in for the values that only a launch has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Assumptions {
    /// How often each loop with unknown bounds runs, up to its [`max_trips`].
    pub trips: u64,
    /// Whether each unknown condition holds.
    pub conditions_hold: bool,
    /// Whether each unknown valid size is that of the whole tile, or else 1.
    pub tiles_are_full: bool,
}

/// The estimated time of one core, which never has to wait for another.
#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    /// When its last pipe ends.
    pub cycles: u64,
    /// The pipe that works longest.
    pub busiest_pipe: Pipe,
    /// How long that works.
    pub busiest_cycles: u64,
    /// The assumptions that were needed. The others are 0 or false here.
    pub assumed: Assumptions,
}

/// What one core runs of a lowered function, ready to be timed under several [`Assumptions`].
pub struct Estimator<'a> {
    body: Sequence<'a>,
}

struct Sequence<'a> {
    nodes: Vec<Node<'a>>,
    /// The operands of its terminator.
    yielded: Option<Values<'a>>,
}

enum Node<'a> {
    Sync(OpId, PipeSync<'a>),
    /// A call of the library, with the cycles of each step unless a valid size is not a constant.
    Call(Box<Model<'a>>, Option<SmallVec<[u64; 4]>>),
    TripCount(Value<'a>, u64),
    Loop(For<'a>, Sequence<'a>),
    Branch(If<'a>, [Sequence<'a>; 2]),
}

impl<'a> Estimator<'a> {
    /// Prepares a function whose only regions that use pipes are those of `scf.for`, `scf.if` and sections, and are not
    /// deeply nested. Of its sections, it takes those of `core`.
    pub fn new(function: Op<'a>, core: Option<KernelKind>) -> Self {
        Self { body: Sequence::of(tilir_func::Func(function).body().entry(), core) }
    }

    /// There is no estimate if it would take too long, or if the id of a flag depends on the inputs.
    pub fn run(&self, assumptions: Assumptions) -> Option<Estimate> {
        let mut run = Run {
            timing: Timing::default(),
            assumptions,
            assumed: Cell::new(Assumptions {
                trips: 0,
                conditions_hold: false,
                tiles_are_full: false,
            }),
            known: HashMap::new(),
            skipped: Totals::default(),
            ops: 0,
        };
        run.sequence(&self.body)?;
        let Totals { cycles, busy } = run.totals();
        let busiest_pipe = *Pipe::ALL.iter().max_by_key(|&&pipe| busy.get(pipe as usize))?;
        let busiest_cycles = busy[busiest_pipe as usize];
        Some(Estimate { cycles, busiest_pipe, busiest_cycles, assumed: run.assumed.get() })
    }
}

/// How often a loop can run, if its lower bound is not negative. Blocks often share a loop by starting at their index.
pub fn max_trips(for_op: For<'_>) -> u64 {
    let constant = |value| u64::try_from(tilir_pto::folded_int(value)?).ok().filter(|&it| it > 0);
    let bounds = constant(for_op.upper_bound()).zip(constant(for_op.step()));
    bounds.map_or(u32::MAX.into(), |(upper, step)| upper.div_ceil(step).min(u32::MAX.into()))
}

impl<'a> Sequence<'a> {
    fn of(block: Option<Block<'a>>, core: Option<KernelKind>) -> Self {
        let yielded = block.and_then(Block::terminator).map(Op::operands);
        let mut sequence = Self { nodes: Vec::new(), yielded };
        for op in block.into_iter().flat_map(Block::ops) {
            match_op!(op, {
                section @ Section => if Some(section.kind()) == core {
                    sequence.nodes.extend(Self::of(section.body().entry(), core).nodes);
                },
                for_op @ For => sequence.nodes.push(Node::Loop(for_op, Self::of(Some(for_op.body()), core))),
                if_op @ If => {
                    let arms = [if_op.then_region(), if_op.else_region()].map(|arm| Self::of(arm.entry(), core));
                    sequence.nodes.push(Node::Branch(if_op, arms));
                },
                _ => sequence.nodes.extend(Node::of(op)),
            })
        }
        sequence
    }
}

impl<'a> Node<'a> {
    fn of(op: Op<'a>) -> Option<Self> {
        if let Some(limit) = op.attr(TRIP_COUNT).and_then(|limit| limit.as_i64()) {
            return Some(Self::TripCount(op.operands().next()?, limit as u64));
        }
        if let Some(sync) = PipeSync::of(op).filter(|&sync| sync != PipeSync::Fence) {
            return Some(Self::Sync(op.id(), sync));
        }
        let model = Some(Model::of(op)).filter(|model| !model.steps().is_empty())?;
        let is_constant = Cell::new(true);
        let cycles = step_cycles(&model, |_, _| {
            is_constant.set(false);
            0
        });
        Some(Self::Call(Box::new(model), is_constant.get().then_some(cycles)))
    }
}

/// The cycles of each step. `dynamic_size` gives the valid size of a tile along an axis, where that is no constant.
fn step_cycles<'a>(
    model: &Model<'a>,
    dynamic_size: impl Fn(Value<'a>, usize) -> i64,
) -> SmallVec<[u64; 4]> {
    let valid_shape = |tile: Value<'a>| {
        let (shape, valid) =
            (tile.ty().downcast::<TileType>()?.shape(), valid_at(tile, model.op()));
        Some([0, 1].map(|axis| {
            valid[axis].unwrap_or_else(|| dynamic_size(tile, axis)).clamp(0, shape[axis]) as usize
        }))
    };
    (0..model.steps().len()).map(|step| model.cycles(step, valid_shape)).collect()
}

#[derive(Clone, Copy, Default)]
struct Totals {
    cycles: u64,
    busy: [u64; Pipe::Num as usize],
}

impl Totals {
    /// Adds what has happened from `before` to `after`, so many times.
    fn add(&mut self, before: &Self, after: &Self, times: u64) {
        let add = |total: &mut u64, before: u64, after: u64| {
            *total = total.saturating_add((after - before).saturating_mul(times))
        };
        add(&mut self.cycles, before.cycles, after.cycles);
        for (pipe, total) in self.busy.iter_mut().enumerate() {
            add(total, before.busy[pipe], after.busy[pipe]);
        }
    }
}

struct Run {
    timing: Timing,
    assumptions: Assumptions,
    assumed: Cell<Assumptions>,
    /// The integers that loops and branches have defined.
    known: HashMap<ValueId, i64>,
    /// The time of the iterations that were not run.
    skipped: Totals,
    ops: u64,
}

fn value_given(known: &HashMap<ValueId, i64>, value: Value<'_>) -> Option<i64> {
    folded_int_given(value, &|value| known.get(&value.id()).copied())
}

impl Run {
    fn value(&self, value: Value<'_>) -> Option<i64> {
        value_given(&self.known, value)
    }

    fn define(&mut self, value: Value<'_>, number: Option<i64>) {
        match number {
            Some(number) => self.known.insert(value.id(), number),
            None => self.known.remove(&value.id()),
        };
    }

    fn pass_on(&mut self, from: Option<Values<'_>>, to: Values<'_>) {
        let numbers: SmallVec<[_; 4]> =
            from.into_iter().flatten().map(|value| self.value(value)).collect();
        to.zip(numbers).for_each(|(value, number)| self.define(value, number));
    }

    fn totals(&self) -> Totals {
        let mut totals = self.skipped;
        totals.cycles = totals.cycles.saturating_add(self.timing.schedule.end());
        for (pipe, cycles) in self.timing.schedule.busy() {
            totals.busy[pipe as usize] = totals.busy[pipe as usize].saturating_add(cycles);
        }
        totals
    }

    fn assume_trips(&self, limit: u64) -> u64 {
        let trips = self.assumptions.trips.min(limit);
        self.assumed.update(|it| Assumptions { trips: it.trips.max(trips), ..it });
        trips
    }

    fn assume_condition(&self) -> bool {
        let holds = self.assumptions.conditions_hold;
        self.assumed.update(|it| Assumptions { conditions_hold: holds, ..it });
        holds
    }

    fn valid_size(&self, tile: Value<'_>, axis: usize) -> i64 {
        let given = tile.defining_op().and_then(|op| {
            match_op!(op, { it @ AllocTile | Subview => [it.valid_row(), it.valid_col()][axis], _ => None })
        });
        given.and_then(|size| self.value(size)).unwrap_or_else(|| {
            let is_full = self.assumptions.tiles_are_full;
            self.assumed.update(|it| Assumptions { tiles_are_full: is_full, ..it });
            if is_full { i64::MAX } else { 1 }
        })
    }

    fn sequence(&mut self, sequence: &Sequence<'_>) -> Option<()> {
        self.ops =
            Some(self.ops + sequence.nodes.len() as u64 + 1).filter(|&ops| ops <= MAX_OPS)?;
        for node in &sequence.nodes {
            match node {
                &Node::Sync(op, sync) => {
                    let id_of = |id| match id {
                        SyncId::Constant(id) => Ok(id),
                        SyncId::Computed(id) => value_given(&self.known, id).ok_or(()),
                    };
                    self.timing.sync_op((op, 0), sync, id_of).ok()?;
                }
                Node::Call(model, cycles) => {
                    let dynamic = || step_cycles(model, |tile, axis| self.valid_size(tile, axis));
                    let cycles = cycles.clone().unwrap_or_else(dynamic);
                    for (&step, cycles) in model.steps().iter().zip(cycles) {
                        self.timing.library_step((model.op().id(), 0), step, cycles, None);
                    }
                }
                &Node::TripCount(count, limit) => {
                    self.define(count, None);
                    let trips =
                        self.value(count).unwrap_or_else(|| self.assume_trips(limit) as i64);
                    self.define(count, Some(trips));
                }
                Node::Loop(for_op, body) => self.for_loop(*for_op, body)?,
                Node::Branch(if_op, [then, otherwise]) => {
                    let holds = self
                        .value(if_op.condition())
                        .map_or_else(|| self.assume_condition(), |bit| bit != 0);
                    let arm = if holds { then } else { otherwise };
                    self.sequence(arm)?;
                    self.pass_on(arm.yielded.clone(), if_op.0.results());
                }
            }
        }
        Some(())
    }

    fn for_loop(&mut self, for_op: For<'_>, body: &Sequence<'_>) -> Option<()> {
        let [lower, upper, step] =
            [for_op.lower_bound(), for_op.upper_bound(), for_op.step()].map(|it| self.value(it));
        let step = step.filter(|&step| step > 0);
        let computed =
            || Some((upper?.saturating_sub(lower?).max(0) as u64).div_ceil(step? as u64));
        let constant = || u64::try_from(for_op.trip_count()?).ok();
        let trips =
            computed().or_else(constant).unwrap_or_else(|| self.assume_trips(max_trips(for_op)));

        self.pass_on(Some(for_op.init_args()), for_op.iter_args());
        let (mut iteration, first_op, mut filled) = (0, self.ops, Totals::default());
        while iteration < trips {
            let offset = if iteration == 0 {
                Some(0)
            } else {
                step.map(|step| step.wrapping_mul(iteration as i64))
            };
            self.define(
                for_op.induction_variable(),
                lower.zip(offset).map(|(lower, offset)| lower.wrapping_add(offset)),
            );
            self.sequence(body)?;
            self.pass_on(body.yielded.clone(), for_op.iter_args());
            iteration += 1;
            if iteration == GROUP {
                filled = self.totals();
            } else if iteration == 2 * GROUP
                && ((self.ops - first_op) / iteration).saturating_mul(trips) > MAX_OPS_OF_LOOP
            {
                let (groups, measured) =
                    ((trips - iteration).saturating_sub(1) / GROUP, self.totals());
                self.skipped.add(&filled, &measured, groups);
                iteration += groups * GROUP;
            }
        }
        self.pass_on(Some(for_op.iter_args()), for_op.0.results());
        Some(())
    }
}
