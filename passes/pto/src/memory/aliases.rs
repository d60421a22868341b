//! Traces each tile, view and pointer back to the allocations and arguments that it may be.

use std::ops::Range;

use hashbrown::{HashMap, HashSet};
use petgraph::unionfind::UnionFind;
use smallvec::SmallVec;
use tilir_ir::interfaces::RegionBranch;
use tilir_ir::{Op, Result, Value, ValueId};
use tilir_pto::ops::{self, TAssign};

use super::{Footprint, is_allocation, is_memory, views};

/// How many origins one value may have, since each use of it counts for all of them.
const MAX_ORIGINS: usize = 1024;

/// The alias analysis of a function: which origins each value that refers to memory may point into.
///
/// Each value is a [`Slice`] of a base. A base is either an origin, such as an allocation or an
/// argument, or a merge of other values, such as the result of a branch or a select. Bases that are
/// merged with each other form an equivalence class.
pub(crate) struct AliasAnalysis<'a> {
    slices: HashMap<ValueId, Slice>,
    /// The origin of each base; `None` for a merge.
    bases: Vec<Option<Value<'a>>>,
    /// The class of each base.
    classes: Vec<usize>,
    /// The origins in each class that has a merge.
    merged_origins: HashMap<usize, Vec<usize>>,
    /// The footprints that `pto.tassign` may move each origin to.
    reassignments: HashMap<ValueId, Vec<Footprint>>,
}

/// The part of a base that a value may reach.
#[derive(Clone)]
struct Slice {
    base: usize,
    bytes: Range<i64>,
    /// Whether the value starts at the first of those bytes.
    is_exact: bool,
}

impl Slice {
    const ALL: Range<i64> = 0..i64::MAX;

    fn narrowed_by(&self, view: Op<'_>) -> Self {
        let Range { start, end } = self.bytes;
        match views::bytes_within_source(view).filter(|_| self.is_exact) {
            Some(part) => {
                let bytes =
                    start.saturating_add(part.start)..start.saturating_add(part.end).min(end);
                Self { bytes, ..*self }
            }
            None if tilir_pto::roles::view_source(view).is_some() => {
                Self { is_exact: false, ..self.clone() }
            }
            // A pointer can be moved backwards.
            None => Self { base: self.base, bytes: Self::ALL, is_exact: false },
        }
    }
}

impl<'a> AliasAnalysis<'a> {
    pub fn of(function: Op<'a>) -> Self {
        let mut aliases = Self {
            slices: HashMap::new(),
            bases: Vec::new(),
            classes: Vec::new(),
            merged_origins: HashMap::new(),
            reassignments: HashMap::new(),
        };
        let mut flows = Vec::new();
        for op in function.walk() {
            aliases.trace(op, &mut flows);
        }
        aliases.build_classes(&flows);
        aliases.reassignments = aliases.reassignments_in(function);
        aliases
    }

    /// Like [`Self::of`], but refuses a function with too many origins to visit for every operand.
    pub fn within_limit(function: Op<'a>) -> Result<Self> {
        let aliases = Self::of(function);
        match aliases.merged_origins.values().map(Vec::len).max() {
            Some(origins) if origins > MAX_ORIGINS => Err(function.error(format_args!(
                "lets control flow choose among {origins} tiles or views, but at most {MAX_ORIGINS} can be followed"
            ))),
            _ => Ok(aliases),
        }
    }

    fn reassignments_in(&self, function: Op<'a>) -> HashMap<ValueId, Vec<Footprint>> {
        let (mut reassignments, mut seen) = (HashMap::<_, Vec<_>>::new(), HashSet::new());
        for assign in function.walk().filter_map(Op::cast::<TAssign<'_>>) {
            let footprint = Footprint::of(assign.0);
            for (origin, _) in self.origins(assign.tile()) {
                let is_new = seen.insert((origin.id(), footprint));
                reassignments.entry(origin.id()).or_default().extend(footprint.filter(|_| is_new));
            }
        }
        reassignments
    }

    /// Records the slices that `op` defines. A flow is a value and a merge that it goes into.
    fn trace(&mut self, op: Op<'a>, flows: &mut Vec<(Value<'a>, Value<'a>)>) {
        if op.num_regions() > 0 {
            let first_flow = flows.len();
            flows.extend(control_flows(op).into_iter().filter(|&(_, to)| is_memory(to)));
            for &(_, merge) in &flows[first_flow..] {
                self.add_base(merge, None);
            }
            let blocks = op.regions().flat_map(|region| region.blocks());
            let values = blocks.flat_map(|block| block.arguments()).chain(op.results());
            values.filter(|&value| is_memory(value)).for_each(|own| self.add_base(own, Some(own)));
            return;
        }
        for result in op.results() {
            // An integer may carry an address, from `pto.castptr` or from arithmetic on another.
            // Other numbers that come from a view or a tile, such as its sizes, do not.
            let is_number = !is_memory(result);
            let can_carry = |value| !is_number || !is_memory(value) || op.is(&ops::CASTPTR);
            let sources = op.operands().filter(|source| self.slices.contains_key(&source.id()));
            let sources: SmallVec<[_; 2]> = sources.filter(|&source| can_carry(source)).collect();
            match sources[..] {
                [] if is_number => {}
                _ if sources.is_empty() || is_allocation(op) => self.add_base(result, Some(result)),
                [source] => {
                    let slice = self.slices[&source.id()].narrowed_by(op);
                    self.slices.insert(result.id(), slice);
                }
                _ => {
                    self.add_base(result, None);
                    flows.extend(sources.iter().map(|&source| (source, result)));
                }
            }
        }
    }

    fn add_base(&mut self, value: Value<'a>, origin: Option<Value<'a>>) {
        let slice = Slice { base: self.bases.len(), bytes: Slice::ALL, is_exact: origin.is_some() };
        if self.slices.try_insert(value.id(), slice).is_ok() {
            self.bases.push(origin);
        }
    }

    fn build_classes(&mut self, flows: &[(Value<'a>, Value<'a>)]) {
        let mut classes = UnionFind::new(self.bases.len());
        let base_of = |value: Value<'_>| Some(self.slices.get(&value.id())?.base);
        for (from, to) in flows.iter().filter_map(|&(from, to)| base_of(from).zip(base_of(to))) {
            classes.union(from, to);
        }
        self.classes = classes.into_labeling();
        for (base, &class) in self.classes.iter().enumerate() {
            if self.bases[base].is_none() {
                self.merged_origins.entry(class).or_default();
            }
        }
        for (base, class) in self.classes.iter().enumerate() {
            if let (Some(origins), Some(_)) = (self.merged_origins.get_mut(class), self.bases[base])
            {
                origins.push(base);
            }
        }
    }

    /// Each origin that a value may refer to, with the bytes of it.
    pub fn origins(&self, value: Value<'_>) -> impl Iterator<Item = (Value<'a>, Range<i64>)> {
        self.slices.get(&value.id()).into_iter().flat_map(move |slice| {
            let (bases, bytes) = match self.bases[slice.base] {
                Some(_) => (std::slice::from_ref(&slice.base), slice.bytes.clone()),
                None => (&self.merged_origins[&self.classes[slice.base]][..], Slice::ALL),
            };
            bases.iter().filter_map(move |&base| Some((self.bases[base]?, bytes.clone())))
        })
    }

    /// The origin of a value, if it is no merge and no `pto.tassign` moves it.
    pub fn fixed_origin(&self, value: Value<'_>) -> Option<Value<'a>> {
        self.bases[self.slices.get(&value.id())?.base]
            .filter(|&origin| !self.reassignments.contains_key(&origin.id()))
    }

    /// The footprints that `pto.tassign` may move an origin to.
    pub(super) fn reassignments(&self, origin: Value<'_>) -> &[Footprint] {
        self.reassignments.get(&origin.id()).map_or(&[], Vec::as_slice)
    }
}

/// Each value that goes into, between or out of the regions and blocks of `op`, and what it
/// becomes.
pub(crate) fn control_flows(op: Op<'_>) -> Vec<(Value<'_>, Value<'_>)> {
    let mut flows = Vec::new();
    if let Some(RegionBranch(edges)) = op.interface::<RegionBranch>() {
        for source in std::iter::once(op).chain(op.region_exits()) {
            for edge in edges(op, source, &vec![None; source.num_operands()]) {
                flows.extend(source.operands().slice(edge.operands.clone()).zip(edge.inputs(op)));
            }
        }
    }
    for block in op.regions().flat_map(|region| region.blocks().skip(1)) {
        for (branch, index) in block.incoming_edges() {
            let passed = branch.successor_operands(index).into_iter().flatten();
            flows.extend(passed.zip(block.arguments()));
        }
    }
    flows
}
