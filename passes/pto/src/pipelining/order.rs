//! Orders the ops of each block by list scheduling.
//!
//! A pipe takes its ops in order, so one that waits holds up those behind it. Here the op that can start first goes first.
//! Two ops keep their order if they touch the same bytes and one writes them, in global memory too. Nothing moves across an
//! op that may do more than access memory, such as a barrier, a signal to another core or an op of a queue.

use std::cmp::Reverse;

use hashbrown::HashMap;
use smallvec::SmallVec;
use tilir_ir::{Block, Ir, Op, OpId, Position};
use tilir_pto::Pipe;
use tilir_pto::device::{Model, Place};
use tilir_pto::location::{AliasAnalysis, Memory, MemoryRange};
use tilir_pto::ops::{self, SetValidShape};
use tilir_scf::For;

use crate::work::{likely_trips, work_of};

/// The most ops on pipes that are ordered together, since each is compared with each.
const MAX_WINDOW: usize = 192;

/// Returns how many ops on pipes now come before one that they used to follow.
pub(super) fn order_ops(ir: &mut Ir, function: OpId) -> usize {
    let (windows, hoisted) = plan(ir.op(function));
    for (ops, end) in windows {
        ops.into_iter().for_each(|op| ir.insert(op, end));
    }
    hoisted
}

/// A run of ops in its new order, and where it ends.
type Window = (Vec<OpId>, Position);

fn plan(function: Op<'_>) -> (Vec<Window>, usize) {
    let mut planner =
        Planner { aliases: AliasAnalysis::of(function), windows: Vec::new(), hoisted: 0 };
    if let Some(body) = tilir_func::Func(function).body().entry() {
        planner.block(body);
    }
    (planner.windows, planner.hoisted)
}

/// What an op does, with all that it holds.
#[derive(Default)]
struct Summary {
    /// The bytes that it touches, and whether it writes them.
    accesses: Vec<(MemoryRange, bool)>,
    /// How long it keeps each of its pipes busy.
    work: SmallVec<[(Pipe, u64); 2]>,
    is_fence: bool,
}

impl Summary {
    fn add_access(&mut self, range: MemoryRange, writes: bool) {
        match self
            .accesses
            .iter_mut()
            .find(|(known, _)| known.memory == range.memory && known.bytes == range.bytes)
        {
            Some((_, known_writes)) => *known_writes |= writes,
            None => self.accesses.push((range, writes)),
        }
    }

    fn add_work(&mut self, pipe: Pipe, cycles: u64) {
        match self.work.iter_mut().find(|(known, _)| *known == pipe) {
            Some((_, total)) => *total = total.saturating_add(cycles),
            None => self.work.push((pipe, cycles)),
        }
    }

    fn add(&mut self, other: &Self, times: u64) {
        other.accesses.iter().for_each(|(range, writes)| self.add_access(range.clone(), *writes));
        other
            .work
            .iter()
            .for_each(|&(pipe, cycles)| self.add_work(pipe, cycles.saturating_mul(times)));
        self.is_fence |= other.is_fence;
    }

    fn conflicts_with(&self, other: &Self) -> bool {
        let conflicts = |(own, writes): &(MemoryRange, bool)| {
            other
                .accesses
                .iter()
                .any(|(range, other_writes)| (*writes || *other_writes) && own.overlaps(range))
        };
        self.accesses.iter().any(conflicts)
    }

    fn cycles(&self) -> u64 {
        self.work.iter().map(|&(_, cycles)| cycles.min(u32::MAX.into())).max().unwrap_or(0)
    }
}

struct Planner<'a> {
    aliases: AliasAnalysis<'a>,
    windows: Vec<Window>,
    hoisted: usize,
}

impl<'a> Planner<'a> {
    fn block(&mut self, block: Block<'a>) -> Summary {
        let (mut whole, mut window, mut instructions) = (Summary::default(), Vec::new(), 0);
        for op in block.ops() {
            let summary = self.op(op);
            whole.add(&summary, 1);
            if summary.is_fence || instructions == MAX_WINDOW || Some(op) == block.terminator() {
                self.order(&std::mem::take(&mut window), Position::Before(op.id()));
                instructions = 0;
            } else {
                instructions += usize::from(!summary.work.is_empty());
                window.push((op, summary));
            }
        }
        self.order(&window, Position::End(block.id()));
        whole
    }

    fn op(&mut self, op: Op<'a>) -> Summary {
        let mut summary = Summary::default();
        if op.num_regions() > 0 {
            for block in op.regions().flat_map(|region| region.blocks()) {
                summary
                    .add(&self.block(block), op.cast::<For<'_>>().map_or(1, |_| likely_trips(op)));
            }
            summary.is_fence |= !op.own_effects_all(|_| false);
            return summary;
        }
        let model = Model::of(op);
        work_of(&model).for_each(|(pipe, cycles)| summary.add_work(pipe, cycles));
        for access in model.accesses() {
            let mut is_located = false;
            let mut add = |memory, bytes: std::ops::Range<i64>| {
                is_located = true;
                let bytes = bytes.start..bytes.end.saturating_add(access.reach);
                summary.add_access(MemoryRange { memory, bytes }, access.access.writes());
            };
            match access.place {
                Place::Value(value) => {
                    self.aliases.ranges(op, value, |range| add(range.memory, range.bytes))
                }
                Place::Fixed { space, start, bytes } => {
                    add(Memory::Buffer(space), start..start + bytes)
                }
                Place::PoppedEntries(_) | Place::Register(_) => {}
            }
            summary.is_fence |= !is_located || summary.work.is_empty();
        }
        // The effects of PTO's other ops are on descriptors, which only fences change.
        let is_harmless = match op.cast::<SetValidShape<'_>>() {
            Some(resize) => resize.source().has_one_use(),
            None if op.dialect_name() == tilir_pto::DIALECT.name => op.own_effects(&mut |_| {}),
            None => op.is_effect_free(),
        };
        summary.is_fence |= !is_harmless
            || ops::runs_as_threads(op)
            || summary.work.iter().any(|&(pipe, _)| pipe == Pipe::All);
        summary
    }

    fn order(&mut self, window: &[(Op<'a>, Summary)], end: Position) {
        let works = |&index: &usize| !window[index].1.work.is_empty();
        if (0..window.len()).filter(works).nth(1).is_none() {
            return;
        }
        let predecessors = predecessors(window);
        let schedule: Vec<_> = schedule(window, &predecessors).into_iter().filter(works).collect();
        if schedule.is_sorted() {
            return;
        }
        let mut first_later = usize::MAX;
        for &index in schedule.iter().rev() {
            self.hoisted += usize::from(index > first_later);
            first_later = first_later.min(index);
        }
        // An op that takes no time goes right before the first that needs it.
        let (mut ops, mut is_listed) = (Vec::new(), vec![false; window.len()]);
        for index in schedule.into_iter().chain(0..window.len()) {
            let (mut pending, mut needed) = (vec![index], Vec::new());
            while let Some(index) = pending.pop() {
                if !std::mem::replace(&mut is_listed[index], true) {
                    needed.push(index);
                    pending.extend(&predecessors[index]);
                }
            }
            needed.sort_unstable();
            ops.extend(needed.into_iter().map(|index| window[index].0.id()));
        }
        self.windows.push((ops, end));
    }
}

/// For each op of a window, the indices of those that must come before it.
fn predecessors(window: &[(Op<'_>, Summary)]) -> Vec<Vec<usize>> {
    let (mut indices, mut accessing) = (HashMap::new(), Vec::<usize>::new());
    let of_op = |(index, (op, summary)): (usize, &(Op<'_>, Summary))| {
        let definitions =
            op.walk().flat_map(Op::operands).filter_map(|operand| operand.defining_op());
        let mut before: Vec<usize> =
            definitions.filter_map(|definition| indices.get(&definition.id()).copied()).collect();
        if !summary.accesses.is_empty() {
            before.extend(
                accessing.iter().filter(|&&earlier| summary.conflicts_with(&window[earlier].1)),
            );
            accessing.push(index);
        }
        indices.insert(op.id(), index);
        before
    };
    window.iter().enumerate().map(of_op).collect()
}

/// The indices of the ops by their start. Of those that can start at once, the one with the most work after it goes first.
fn schedule(window: &[(Op<'_>, Summary)], predecessors: &[Vec<usize>]) -> Vec<usize> {
    let mut successors = vec![Vec::new(); window.len()];
    let mut path_cycles = vec![0; window.len()];
    for (index, (_, summary)) in window.iter().enumerate().rev() {
        let after = successors[index].iter().map(|&next| path_cycles[next]).max();
        path_cycles[index] = summary.cycles() + after.unwrap_or(0);
        predecessors[index].iter().for_each(|&earlier| successors[earlier].push(index));
    }

    let mut waiting: Vec<_> = predecessors.iter().map(Vec::len).collect();
    let mut ready: Vec<_> = (0..window.len()).filter(|&index| waiting[index] == 0).collect();
    let (mut ready_at, mut free_at) = (vec![0; window.len()], [0; Pipe::Num as usize]);
    let mut order = Vec::with_capacity(window.len());
    loop {
        let start_of = |index: usize| {
            let pipes = window[index].1.work.iter().map(|&(pipe, _)| free_at[pipe as usize]);
            pipes.fold(ready_at[index], u64::max)
        };
        let timeless = ready.iter().rposition(|&index| window[index].1.work.is_empty());
        let earliest = || {
            (0..ready.len())
                .min_by_key(|&at| (start_of(ready[at]), Reverse(path_cycles[ready[at]]), ready[at]))
        };
        let Some(at) = timeless.or_else(earliest) else { return order };
        let index = ready.swap_remove(at);
        let (start, summary) = (start_of(index), &window[index].1);
        for &(pipe, cycles) in &summary.work {
            free_at[pipe as usize] = start + cycles.min(summary.cycles());
        }
        for &next in &successors[index] {
            ready_at[next] = ready_at[next].max(start + summary.cycles());
            waiting[next] -= 1;
            ready.extend((waiting[next] == 0).then_some(next));
        }
        order.push(index);
    }
}
