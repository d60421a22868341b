//! Patterns on the values that `for`, `if`, `while`, `index_switch` and `execute_region` pass into,
//! between and out of their regions. A region's argument or an op's result that gets such values
//! is called an input.

use std::hash::BuildHasher;

use hashbrown::hash_table::Entry;
use hashbrown::{DefaultHashBuilder, HashMap, HashTable};
use smallvec::{SmallVec, smallvec};
use tilir_ir::ValueIds;
use tilir_ir::prelude::*;
use tilir_ir::rewrite::{Rewriter, require};

use super::{drop_results, kept};
use crate::flow::counted_edges;
use crate::views::end;
use crate::{Condition, For, WHILE, While, YIELD};

/// Lists of operands and lists of inputs that must keep the same length.
struct ForwardingGroup {
    /// Each op, with the position from which on its operands are passed.
    sources: SmallVec<[(OpId, usize); 2]>,
    /// The block whose arguments, from a position on, are inputs.
    arguments: Option<(BlockId, usize)>,
    /// Whether the op's results are inputs.
    has_results: bool,
}

impl ForwardingGroup {
    /// The groups of an op. The one with its results is last.
    fn all(op: Op<'_>) -> SmallVec<[Self; 2]> {
        let entry = |region: Region<'_>, first| region.entry().map(|block| (block.id(), first));
        if let Some(view) = op.cast::<For<'_>>().filter(|_| op.num_results() > 0) {
            let inits = (op.id(), For::OPERANDS.init_args.position());
            smallvec![Self {
                sources: smallvec![inits, (end(view.region()).id(), 0)],
                // The induction variable comes first.
                arguments: entry(view.region(), 1),
                has_results: true
            }]
        } else if let Some(view) = op.cast::<While<'_>>() {
            let forwarded = (view.condition().0.id(), Condition::OPERANDS.args.position());
            smallvec![
                Self {
                    sources: smallvec![(op.id(), 0), (end(view.after()).id(), 0)],
                    arguments: entry(view.before(), 0),
                    has_results: false
                },
                Self {
                    sources: smallvec![forwarded],
                    arguments: entry(view.after(), 0),
                    has_results: true
                },
            ]
        } else if op.num_results() > 0 && op.region_exits().all(|exit| exit.is_registered()) {
            let sources = op
                .region_exits()
                .filter(|exit| exit.is(&YIELD))
                .map(|exit| (exit.id(), 0))
                .collect();
            smallvec![Self { sources, arguments: None, has_results: true }]
        } else {
            SmallVec::new()
        }
    }

    fn inputs<'a>(&self, op: Op<'a>) -> impl Iterator<Item = Values<'a>> + use<'a> {
        let arguments = self
            .arguments
            .map(|(block, first)| op.ir().block(block).arguments().slice(first..usize::MAX));
        arguments.into_iter().chain(self.has_results.then(|| op.results()))
    }

    fn len(&self, op: Op<'_>) -> usize {
        self.inputs(op).next().map_or(0, |inputs| inputs.len())
    }

    /// What each source passes at a position.
    fn passed(&self, ir: &Ir, position: usize) -> impl Iterator<Item = ValueId> {
        self.sources
            .iter()
            .map(move |&(source, first)| ir.op(source).operand(first + position).id())
    }
}

/// What can reach an input, other than through further inputs.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Reaching {
    Nothing,
    Only(ValueId),
    Several,
}

impl Reaching {
    fn join(self, other: Self) -> Self {
        match (self, other) {
            (Self::Nothing, only) | (only, Self::Nothing) => only,
            _ if self == other => self,
            _ => Self::Several,
        }
    }
}

/// Each operand that control may pass on, with the input that gets it.
fn flows(op: Op<'_>) -> Option<Vec<(ValueId, ValueId)>> {
    let mut flows = Vec::new();
    for source in [op].into_iter().chain(op.region_exits()) {
        require(source.is_registered())?;
        for edge in counted_edges(op, source, &[]) {
            let operands = source.operands().slice(edge.operands.clone());
            flows.extend(
                operands.zip(edge.inputs(op)).map(|(operand, input)| (operand.id(), input.id())),
            );
        }
    }
    Some(flows)
}

/// An input that only one value can reach is that value.
pub(crate) fn only_source(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rw.op(id);
    require(op.num_results() > 0 || op.is(&WHILE))?;
    let mut flows = flows(op)?;
    let mut reaching: HashMap<_, _> =
        flows.iter().map(|&(_, input)| (input, Reaching::Nothing)).collect();
    flows.sort_unstable();
    let mut pending: Vec<_> = flows
        .iter()
        .filter(|(from, _)| !reaching.contains_key(from))
        .map(|&(from, to)| (to, Reaching::Only(from)))
        .collect();
    while let Some((input, arriving)) = pending.pop() {
        let known = reaching.get_mut(&input)?;
        let joined = known.join(arriving);
        if std::mem::replace(known, joined) != joined {
            let onward = flows[flows.partition_point(|&(from, _)| from < input)..].iter();
            pending.extend(
                onward.take_while(|&&(from, _)| from == input).map(|&(_, to)| (to, joined)),
            );
        }
    }
    let is_outside = |value: ValueId| rw.value(value).block().and_then(Block::parent) != Some(op);
    let inputs = op
        .regions()
        .flat_map(Region::arguments)
        .chain(op.results())
        .filter(|input| !input.is_unused());
    let replacements = inputs.filter_map(|input| match *reaching.get(&input.id())? {
        Reaching::Only(value) if is_outside(value) => Some((input.id(), value)),
        _ => None,
    });
    replace_each(rw, replacements.collect())
}

/// Gives the uses of each first value to the second. Fails if there are none.
fn replace_each(rw: &mut Rewriter<'_>, replacements: Vec<(ValueId, ValueId)>) -> Option<()> {
    require(!replacements.is_empty())?;
    replacements.into_iter().for_each(|(old, new)| rw.replace_all_uses(old, new));
    Some(())
}

/// Two inputs that get the same value from each source are equal.
pub(crate) fn equal_inputs(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let (op, mut replacements) = (rw.op(id), Vec::new());
    for group in ForwardingGroup::all(op)
        .iter()
        .filter(|group| group.len(op) > 1 && !group.sources.is_empty())
    {
        let (hasher, mut seen) = (DefaultHashBuilder::default(), HashTable::new());
        let hash =
            |&position: &usize| hasher.hash_one(group.passed(rw, position).collect::<ValueIds>());
        for position in 0..group.len(op) {
            match seen.entry(
                hash(&position),
                |&earlier| group.passed(rw, earlier).eq(group.passed(rw, position)),
                hash,
            ) {
                Entry::Vacant(place) => drop(place.insert(position)),
                Entry::Occupied(earlier) => {
                    let used = group.inputs(op).filter(|inputs| !inputs.at(position).is_unused());
                    replacements.extend(
                        used.map(|inputs| {
                            (inputs.at(position).id(), inputs.at(*earlier.get()).id())
                        }),
                    );
                }
            }
        }
    }
    replace_each(rw, replacements)
}

/// Removes the operands at each position where no input is used.
pub(crate) fn unused_inputs(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let mut changed = false;
    for group in ForwardingGroup::all(rw.op(id)) {
        let op = rw.op(id);
        let is_unused = |position| group.inputs(op).all(|inputs| inputs.at(position).is_unused());
        let is_dropped: SmallVec<[bool; 16]> = (0..group.len(op)).map(is_unused).collect();
        if !is_dropped.contains(&true) {
            continue;
        }
        for &(source, first) in &group.sources {
            let operands = rw.op(source).operands();
            let rest = kept(operands.clone().slice(first..usize::MAX), &is_dropped);
            let operands: ValueIds = operands.take(first).chain(rest).map(Value::id).collect();
            rw.modify(source, |ir| ir.set_operands(source, &operands));
        }
        if let Some((block, first)) = group.arguments {
            rw.untracked().erase_arguments(block, |position| {
                position >= first && is_dropped[position - first]
            });
        }
        if group.has_results {
            drop_results(rw, id, &is_dropped);
        }
        changed = true;
    }
    require(changed)
}
