//! Choosing the ops that take a new layout.
//!
//! From a transpose, its layout spreads to every op that could work in it. Each op of that subgraph then either
//! keeps its layout or takes the new one, and a value costs a transpose unless all ops around it agree.
//! The cheapest choice is a minimum cut.

use hashbrown::{HashMap, HashSet};
use petgraph::algo::dinics;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::{Dfs, EdgeRef};
use tilir_ir::prelude::*;
use tilir_ir::rewrite::require;
use tilir_tosa::target::Target;
use tilir_tosa::{Opcode, Role, signatures};

use super::layout::{Layout, across, data_operands, has_free_axes};
use crate::edit::is_transpose_or_reshape;
use crate::growth::is_replaceable;
use crate::integers::forms::has_rescale;

/// The most ops in one subgraph, which keeps the work linear. A larger one is taken in parts, over several rounds.
const MAX_OPS: usize = 4096;

const RESHAPE_COST: u64 = 1;
const TRANSPOSE_COST: u64 = 8;
/// More than all other costs of a subgraph together.
const FORBIDDEN: u64 = 1 << 40;

/// An op with the new layouts of its operands and of its result.
pub(super) struct Move {
    pub op: OpId,
    pub input: Layout,
    pub output: Layout,
}

/// The moves of one round: each lowers the cost, whether or not the others are made.
pub(super) fn plan(root: Op<'_>) -> Vec<Vec<Move>> {
    let is_quantized = has_rescale(root);
    let mut round = Round { is_quantized, tried: HashSet::new(), reserved: HashSet::new() };
    let mut plans = Vec::new();
    for (transpose, layout) in root.walk().filter_map(|op| Some((op, Layout::changed_by(op)?))) {
        for (value, layout) in
            [(transpose.only_result(), layout.inverse()), (Role::Input.of(transpose), layout)]
        {
            if !has_free_axes(value.ty())
                || layout.is_identity()
                || !round.is_available(value, &layout)
            {
                continue;
            }
            let subgraph = Subgraph::around(value, layout, &round);
            round
                .tried
                .extend(subgraph.layouts.iter().map(|(&value, layout)| (value, layout.clone())));
            // An NPU's time for a transpose follows its size, so several small ones may be cheaper than a large one.
            if let Some(chosen) = subgraph.cheapest_choice()
                && !(is_quantized && subgraph.transposes_more_data(&chosen))
            {
                subgraph.values.iter().for_each(|&value| round.reserve(value));
                plans.push(
                    subgraph
                        .moves
                        .into_iter()
                        .zip(chosen)
                        .filter_map(|(step, moves)| moves.then_some(step))
                        .collect(),
                );
            }
        }
    }
    plans
}

/// Whether `op` is a maximum that `layout` would turn along the last axis, where an NPU takes one channel at a time.
fn puts_maximum_last(op: Op<'_>, layout: &Layout) -> bool {
    let axis = tilir_tosa::axis(op).filter(|_| Opcode::of(op) == Some(Opcode::ReduceMax));
    let last = layout.axes().count().checked_sub(1);
    axis.map(|axis| axis as usize)
        .is_some_and(|axis| Some(axis) != last && Some(layout.position(axis)) == last)
}

struct Round {
    is_quantized: bool,
    tried: HashSet<(ValueId, Layout)>,
    /// The values whose layout or cost the moves of this round change. No other move may touch them.
    reserved: HashSet<ValueId>,
}

impl Round {
    fn is_available(&self, value: Value<'_>, layout: &Layout) -> bool {
        !self.reserved.contains(&value.id()) && !self.tried.contains(&(value.id(), layout.clone()))
    }

    fn reserve(&mut self, value: Value<'_>) {
        self.reserved.insert(value.id());
        self.reserved.extend(
            value
                .defining_op()
                .filter(|&op| is_transpose_or_reshape(op))
                .map(|op| Role::Input.of(op).id()),
        );
        self.reserved.extend(
            value.users().filter(|&op| is_transpose_or_reshape(op)).map(|op| op.only_result().id()),
        );
    }
}

/// Ops that could take one layout together, and the values around them other than constants.
struct Subgraph<'a> {
    values: Vec<Value<'a>>,
    layouts: HashMap<ValueId, Layout>,
    moves: Vec<Move>,
    /// The index of each op in `moves`; `None` for one that was met but cannot move.
    indices: HashMap<OpId, Option<usize>>,
}

/// Which layout of a value an op that defines or uses it needs.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Preference {
    OldLayout,
    /// The op is a transpose that would go.
    NewLayout,
    /// What the op at this index in the subgraph chooses.
    Choice(usize),
}

impl<'a> Subgraph<'a> {
    fn around(seed: Value<'a>, layout: Layout, round: &Round) -> Self {
        let layouts = HashMap::from_iter([(seed.id(), layout)]);
        let mut subgraph =
            Self { values: vec![seed], layouts, moves: Vec::new(), indices: HashMap::new() };
        let mut next = 0;
        while let Some(&value) = subgraph.values.get(next) {
            next += 1;
            let producer = value.defining_op().map(|op| (op, false));
            for (op, is_user) in producer.into_iter().chain(value.users().map(|op| (op, true))) {
                if subgraph.moves.len() < MAX_OPS && !subgraph.indices.contains_key(&op.id()) {
                    let index = subgraph.try_add(op, value, is_user, round);
                    subgraph.indices.insert(op.id(), index);
                }
            }
        }
        subgraph
    }

    /// Adds `op`, which uses or defines `value`, if the layouts that it needs agree with those given out so far.
    fn try_add(
        &mut self,
        op: Op<'a>,
        value: Value<'a>,
        is_user: bool,
        round: &Round,
    ) -> Option<usize> {
        let (positions, near) = (data_operands(op)?, self.layouts[&value.id()].clone());
        let far = across(op, &near, is_user)?;
        let (input, output) = if is_user { (near, far) } else { (far, near) };
        require(!(round.is_quantized && puts_maximum_last(op, &input)))?;
        let operands = positions
            .map(|position| op.operand(position))
            .filter(|&operand| !is_replaceable(operand) || operand.id() == value.id());
        let sides: Vec<_> = operands
            .map(|operand| (operand, &input))
            .chain([(op.only_result(), &output)])
            .collect();
        let agrees = |&(value, layout): &(Value<'_>, &Layout)| {
            self.layouts
                .get(&value.id())
                .map_or_else(|| round.is_available(value, layout), |given| given == layout)
        };
        require(sides.iter().all(agrees))?;
        for (value, layout) in sides {
            if self.layouts.insert(value.id(), layout.clone()).is_none() {
                self.values.push(value);
            }
        }
        self.moves.push(Move { op: op.id(), input, output });
        Some(self.moves.len() - 1)
    }

    /// Which layout of `value` suits `op`; `None` if it serves both layouts at the same cost.
    fn preference(&self, op: Op<'_>, value: Value<'_>, is_user: bool) -> Option<Preference> {
        if let Some(&Some(index)) = self.indices.get(&op.id()) {
            return Some(Preference::Choice(index));
        }
        let (layout, ty) = (&self.layouts[&value.id()], value.ty());
        let far = || if is_user { op.only_result() } else { Role::Input.of(op) };
        let vanishes = match Opcode::of(op) {
            // With both ends in the subgraph, whether it goes depends on two choices.
            Some(Opcode::Transpose | Opcode::Reshape) if self.layouts.contains_key(&far().id()) => {
                return Some(Preference::OldLayout);
            }
            Some(Opcode::Transpose) => {
                let to_value = if is_user { Layout::of(op).inverse() } else { Layout::of(op) };
                let merged = to_value.then(layout);
                merged.is_identity() || merged.is_reshape_of(far().ty())
            }
            Some(Opcode::Reshape) if layout.is_reshape_of(ty) => far().ty() == layout.apply_to(ty),
            _ => return Some(Preference::OldLayout),
        };
        vanishes.then_some(Preference::NewLayout)
    }

    /// The preferences of the op that defines `value` and of those that use it.
    fn preferences(&self, value: Value<'_>) -> Vec<Preference> {
        let produced = value
            .defining_op()
            .map_or(Some(Preference::OldLayout), |op| self.preference(op, value, false));
        let used = value.users().filter_map(|op| self.preference(op, value, true));
        produced.into_iter().chain(used).collect()
    }

    /// Whether more elements would be transposed than now, if the `chosen` ops moved.
    fn transposes_more_data(&self, chosen: &[bool]) -> bool {
        let elements = |moves: &dyn Fn(usize) -> bool| {
            let is_transposed = |value: &&Value<'_>| {
                let is_new = |preference| match preference {
                    Preference::Choice(index) => moves(index),
                    _ => preference == Preference::NewLayout,
                };
                let sides: Vec<_> = self.preferences(**value).into_iter().map(is_new).collect();
                sides.contains(&true)
                    && sides.contains(&false)
                    && !self.layouts[&value.id()].is_reshape_of(value.ty())
            };
            let counts = self.values.iter().filter(is_transposed);
            counts.map(|value| u128::from(value.ty().element_count().unwrap_or(0))).sum::<u128>()
        };
        elements(&|index| chosen[index]) > elements(&|_| false)
    }

    /// What it costs to have `value` in both layouts.
    fn cost(&self, value: Value<'_>, target: Target) -> u64 {
        let (ty, seed) = (value.ty(), self.values[0].ty());
        let (opcode, cost) = match self.layouts[&value.id()].is_reshape_of(ty) {
            true => (Opcode::Reshape, RESHAPE_COST),
            false => (Opcode::Transpose, TRANSPOSE_COST),
        };
        // If the target lacks even the existing transpose, the graph is invalid already, and any may be made.
        let is_allowed = |opcode, ty: Type<'_>| signatures::allows(target, opcode, &[ty.element()]);
        if is_allowed(opcode, ty) || !is_allowed(Opcode::Transpose, seed) {
            cost
        } else {
            FORBIDDEN
        }
    }

    /// For each op, whether it moves; `None` if no choice costs less than the present one.
    fn cheapest_choice(&self) -> Option<Vec<bool>> {
        let target = Target::of(self.values[0].ir().op(self.moves.first()?.op));
        let mut network = DiGraph::<(), u64>::new();
        let choices: Vec<_> = self.moves.iter().map(|_| network.add_node(())).collect();
        let (new_layout, old_layout) = (network.add_node(()), network.add_node(()));
        let mut present_cost = 0;
        for &value in &self.values {
            let preferences = self.preferences(value);
            let cost = self.cost(value, target);
            if preferences.contains(&Preference::NewLayout)
                && preferences.iter().any(|&preference| preference != Preference::NewLayout)
            {
                present_cost += cost;
            }
            // Any path between two ops next to the value crosses this one edge.
            let (entry, exit) = (network.add_node(()), network.add_node(()));
            network.add_edge(entry, exit, cost);
            for preference in preferences {
                let node = match preference {
                    Preference::OldLayout => old_layout,
                    Preference::NewLayout => new_layout,
                    Preference::Choice(index) => choices[index],
                };
                network
                    .extend_with_edges([(node, entry, u64::MAX / 2), (exit, node, u64::MAX / 2)]);
            }
        }
        let (least_cost, flows) = dinics(&network, new_layout, old_layout);
        (least_cost < present_cost)
            .then(|| source_side(&network, &flows, new_layout, choices.len()))
    }
}

/// Which of the first `count` nodes a maximum flow leaves reachable from `source`: the smaller side of a minimum cut.
fn source_side(
    network: &DiGraph<(), u64>,
    flows: &[u64],
    source: NodeIndex,
    count: usize,
) -> Vec<bool> {
    let mut residual = network.filter_map(
        |_, ()| Some(()),
        |edge, &capacity| (flows[edge.index()] < capacity).then_some(()),
    );
    let used = network.edge_references().filter(|edge| flows[edge.id().index()] > 0);
    residual.extend_with_edges(used.map(|edge| (edge.target(), edge.source())));
    let mut search = Dfs::new(&residual, source);
    while search.next(&residual).is_some() {}
    (0..count).map(|node| search.discovered.contains(node)).collect()
}
