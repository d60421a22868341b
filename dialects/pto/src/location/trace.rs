//! Traces each tile, view and pointer back to the origins that it may have, in one walk.

use hashbrown::{HashMap, HashSet};
use petgraph::unionfind::UnionFind;
use smallvec::SmallVec;
use tilir_ir::interfaces::RegionBranch;
use tilir_ir::{Op, Value};

use super::aliases::{Moves, Origin, Slice};
use super::footprint::planned_slots;
use super::reassignments::Reassignments;
use super::{
    Address, AddressBase, AliasAnalysis, Footprint, bytes_of, is_allocation, is_helper, is_memory,
    views,
};
use crate::ops::{self, CastPtr, FACTOR_BYTES_PER_SCALE_BYTE, MultiTileGet, TGetScaleAddr};
use crate::roles::{Reassigned, ViewSource, view_source};
use crate::{AddressSpace, folded_int, space_of};

pub(super) fn analyse(root: Op<'_>) -> AliasAnalysis<'_> {
    let aliases = AliasAnalysis {
        slices: HashMap::new(),
        reassignments: Reassignments::under(root),
        moves: HashMap::new(),
        bases: Vec::new(),
        classes: Vec::new(),
        merged_origins: HashMap::new(),
        left_bases: HashSet::new(),
    };
    let has_addresses =
        root.walk().any(|op| op.cast().is_some_and(|cast: CastPtr<'_>| !is_memory(cast.result())));
    let mut tracer = Tracer { aliases, has_addresses, flows: Vec::new(), merged: Vec::new() };
    root.walk().for_each(|op| tracer.trace(op));
    tracer.finish()
}

struct Tracer<'a> {
    aliases: AliasAnalysis<'a>,
    /// Whether any pointer becomes an integer, so that integers must be followed too.
    has_addresses: bool,
    /// They are resolved last, since a loop yields values that are traced after it.
    flows: Vec<ControlFlow<'a>>,
    /// Pairs of bases that are in one class.
    merged: Vec<(usize, usize)>,
}

impl<'a> Tracer<'a> {
    fn trace(&mut self, op: Op<'a>) {
        if op.num_regions() > 0 {
            return self.trace_regions(op);
        }
        if !self.aliases.reassignments.is_empty() {
            for (operand, _) in op.operands_with_role::<Reassigned>() {
                self.reassign(op, operand.value());
            }
        }
        for result in op.results().filter(|_| !op.is(&ops::TASSIGN)) {
            if let Some(slice) = self.result_slice(op, result) {
                self.define(result, slice);
            }
        }
    }

    fn trace_regions(&mut self, op: Op<'a>) {
        for flow in control_flows(op) {
            if is_memory(flow.to) || self.has_addresses && flow.to.ty().as_float().is_none() {
                self.flows.push(flow);
                if !self.aliases.slices.contains_key(&flow.to.id()) {
                    let merge = self.new_base(None, flow.to);
                    self.define(flow.to, merge);
                }
            }
        }
        let blocks = op.regions().flat_map(|region| region.blocks());
        for value in blocks.flat_map(|block| block.arguments()).chain(op.results()) {
            if is_memory(value) && !self.aliases.slices.contains_key(&value.id()) {
                // A caller may pass one tile twice, or one on the bytes of the helper's own.
                let footprint = anywhere(value).filter(|_| is_helper(op));
                let slice = self.new_base(Some(Origin { value, footprint }), value);
                self.define(value, slice);
            }
        }
    }

    fn define(&mut self, value: Value<'a>, slice: Slice) {
        if self.aliases.reassignments.is_reassigned(value) {
            let any = Slice { address: None, ..self.new_base(None, value) };
            let is_declared = |op: Op<'_>| op.is(&ops::DECLARE_TILE) || op.is(&ops::DECLARE_GLOBAL);
            if !value.defining_op().is_some_and(is_declared) {
                self.merged.push((slice.base, any.base));
            }
            self.aliases.left_bases.insert(slice.base);
            self.aliases.moves.insert(value.id(), Moves { each: Vec::new(), any });
        }
        self.aliases.slices.insert(value.id(), slice);
    }

    /// All of a new origin or merge, which starts where `value` does.
    fn new_base(&mut self, origin: Option<Origin<'a>>, value: Value<'a>) -> Slice {
        self.aliases.bases.push(origin);
        let address = match origin.and_then(|origin| origin.footprint) {
            Some(Footprint { space, start: Some(offset), .. }) => {
                Address { base: AddressBase::Buffer(space), offset }
            }
            _ => start_of(value),
        };
        Slice {
            base: self.aliases.bases.len() - 1,
            bytes: Slice::ALL,
            is_exact: origin.is_some(),
            address: Some(address),
            addressed_by: None,
        }
    }

    fn merge(&mut self, value: Value<'a>, bases: impl IntoIterator<Item = usize>) -> Slice {
        let merge = self.new_base(None, value);
        self.merged.extend(bases.into_iter().map(|base| (base, merge.base)));
        merge
    }

    fn result_slice(&mut self, op: Op<'a>, result: Value<'a>) -> Option<Slice> {
        let is_number = !is_memory(result);
        if is_number && !self.has_addresses {
            return None;
        }
        if is_allocation(op) {
            return Some(self.placed(op, result));
        }
        // An integer may carry an address, from `pto.castptr`, a call or arithmetic on another.
        // Other numbers that come from a view or a tile, such as its sizes, do not.
        let (cast, is_call) = (op.cast::<CastPtr<'_>>(), op.callee().is_some());
        let can_carry = |value| !is_number || !is_memory(value) || cast.is_some() || is_call;
        let is_view = view_source(op).is_some();
        let sources = op.operands().filter(|&value| can_carry(value));
        let sources = sources.filter(|&value| !is_view || is_memory(value));
        let sources: SmallVec<[Slice; 2]> =
            sources.filter_map(|source| self.aliases.slice(op, source).cloned()).collect();
        let mut bases: SmallVec<[usize; 2]> = sources.iter().map(|source| source.base).collect();

        // A callee may return a tile of its own, and a merged integer may be any address.
        let number = cast.map(CastPtr::input).filter(|&input| !is_memory(input));
        let is_merged = |&base: &usize| self.aliases.bases[base].is_none();
        let is_any_address = || !op.operands().any(is_memory) && bases.iter().any(is_merged);
        if !is_number && (bases.is_empty() || is_call || is_any_address()) {
            let footprint = anywhere(result).filter(|_| is_call || number.is_some());
            let start = number.and_then(folded_int);
            let footprint = footprint.map(|footprint| Footprint { start, ..footprint });
            // Two pointers from one integer are one object.
            let value = number.unwrap_or(result);
            let own = self.new_base(Some(Origin { value, footprint }), result);
            if bases.is_empty() {
                return Some(own);
            }
            bases.push(own.base);
        }
        match bases[..] {
            [] => None,
            [_] => Some(narrowed(&sources[0], op, result)),
            _ => Some(self.merge(result, bases)),
        }
    }

    /// The tile that an allocation or a `pto.tassign` gives.
    fn placed(&mut self, op: Op<'a>, value: Value<'a>) -> Slice {
        let address = ops::address_of(op);
        let footprint = address.and_then(|_| Footprint::of(op));
        let mut slice = self.new_base(Some(Origin { value, footprint }), value);
        if let Some((address, Footprint { space, start: None, .. })) = address.zip(footprint) {
            // An address that is computed from another tile's refers to that tile too.
            if let Some(source) = self.aliases.slice(op, address).map(|source| source.base) {
                slice = self.merge(value, [slice.base, source]);
            }
            let base = AddressBase::Computed(space, address.id());
            slice.address = Some(Address { base, offset: 0 });
        }
        Slice { addressed_by: Some(op.id()), ..slice }
    }

    fn reassign(&mut self, op: Op<'a>, operand: Value<'a>) {
        let value = self.aliases.reassignments.descriptor(operand);
        let slice = if op.is(&ops::TASSIGN) {
            self.placed(op, op.only_result())
        } else {
            let footprint = op.cast().and_then(|binding| self.scales(binding));
            let slice = self.new_base(Some(Origin { value, footprint }), value);
            let unknown = Address { base: AddressBase::Reassignment(op.id()), offset: 0 };
            let address = slice.address.filter(|address| address.constant().is_some());
            Slice { address: address.or(Some(unknown)), addressed_by: Some(op.id()), ..slice }
        };
        if let Some(moves) = self.aliases.moves.get_mut(&value.id()) {
            self.merged.push((slice.base, moves.any.base));
            moves.each.push(slice);
        }
    }

    fn scales(&self, binding: TGetScaleAddr<'a>) -> Option<Footprint> {
        let factor = self.aliases.address(binding.0, binding.src()).and_then(Address::constant);
        let start = factor.map(|address| address / FACTOR_BYTES_PER_SCALE_BYTE);
        Some(Footprint { space: space_of(binding.dst())?, start, bytes: bytes_of(binding.dst())? })
    }

    fn finish(self) -> AliasAnalysis<'a> {
        let Self { mut aliases, flows, merged, .. } = self;
        let flows = flows.iter().filter_map(|flow| {
            Some((aliases.slice(flow.at, flow.from)?.base, aliases.slices.get(&flow.to.id())?.base))
        });
        let mut classes = UnionFind::new(aliases.bases.len());
        flows.chain(merged).for_each(|(from, to)| _ = classes.union(from, to));
        aliases.classes = classes.into_labeling();

        let bases = || aliases.bases.iter().zip(&aliases.classes).enumerate();
        let merges = bases().filter(|(_, (origin, _))| origin.is_none());
        aliases.merged_origins = merges.map(|(_, (_, &class))| (class, Vec::new())).collect();
        let mut seen = HashSet::new();
        for (base, (origin, class)) in bases() {
            let Some((origin, origins)) = origin.zip(aliases.merged_origins.get_mut(class)) else {
                continue;
            };
            // Any number of reassignments to one place count once.
            let value = Some(origin.value).filter(|own| own.defined_by(&ops::TASSIGN).is_none());
            if seen.insert((*class, value.map(Value::id), origin.footprint)) {
                origins.push(base);
            }
        }
        aliases
    }
}

fn start_of(value: Value<'_>) -> Address {
    Address { base: AddressBase::Value(value.id()), offset: 0 }
}

/// The footprint of an on-chip value of which nothing else is known.
fn anywhere(value: Value<'_>) -> Option<Footprint> {
    let space = space_of(value).filter(|&space| space != AddressSpace::Gm)?;
    Some(Footprint { space, start: None, bytes: i64::MAX })
}

/// The slice of a `result` that `op` derives from one source.
fn narrowed(source: &Slice, op: Op<'_>, result: Value<'_>) -> Slice {
    let (part, role) = (views::bytes_within_source(op), view_source(op).map(|(_, role)| role));
    let moved = part.as_ref().zip(source.address).and_then(|(part, address)| {
        Some(Address { offset: address.offset.checked_add(part.start)?, ..address })
    });
    let address = Some(planned_slot(op).or(moved).unwrap_or_else(|| start_of(result)));
    let addressed_by =
        if role == Some(ViewSource::Whole) { source.addressed_by } else { Some(op.id()) };
    let (start, end) = (source.bytes.start, source.bytes.end);
    let (bytes, is_exact) = match part.filter(|_| source.is_exact) {
        Some(part) => {
            (start.saturating_add(part.start)..start.saturating_add(part.end).min(end), true)
        }
        None if role.is_some() => (start..end, false),
        // A pointer can be moved backwards.
        None => (Slice::ALL, false),
    };
    Slice { base: source.base, bytes, is_exact, address, addressed_by }
}

/// The address of a constant slot of tiles that have been planned.
fn planned_slot(op: Op<'_>) -> Option<Address> {
    let get = op.cast::<MultiTileGet<'_>>()?;
    let slot = usize::try_from(folded_int(get.slot())?).ok()?;
    let offset = *planned_slots(get.source())?.get(slot)?;
    Some(Address { base: AddressBase::Buffer(space_of(get.result())?), offset })
}

/// A value that control flow passes on.
#[derive(Clone, Copy)]
pub struct ControlFlow<'a> {
    /// The op that passes it.
    pub at: Op<'a>,
    /// The value.
    pub from: Value<'a>,
    /// The argument or the result that it becomes.
    pub to: Value<'a>,
}

/// Each value that goes into, between or out of the regions and blocks of `op`.
pub fn control_flows<'a>(op: Op<'a>) -> Vec<ControlFlow<'a>> {
    let mut flows = Vec::new();
    let passed_by = |at: Op<'a>| move |(from, to)| ControlFlow { at, from, to };
    if let Some(RegionBranch(edges)) = op.interface::<RegionBranch>() {
        for source in std::iter::once(op).chain(op.region_exits()) {
            for edge in edges(op, source, &vec![None; source.num_operands()]) {
                let passed = source.operands().slice(edge.operands.clone());
                flows.extend(passed.zip(edge.inputs(op)).map(passed_by(source)));
            }
        }
    }
    for block in op.regions().flat_map(|region| region.blocks().skip(1)) {
        for (branch, index) in block.incoming_edges() {
            let passed = branch.successor_operands(index).into_iter().flatten();
            flows.extend(passed.zip(block.arguments()).map(passed_by(branch)));
        }
    }
    flows
}
