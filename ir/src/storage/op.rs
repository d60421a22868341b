//! Reading an op.

use std::fmt::Display;

use super::{Block, Ir, Links, OpData, Region, Value, Values};
use crate::attrs::NamedAttr;
use crate::builtin::{UNREGISTERED, Unregistered};
use crate::id::view_of;
use crate::{
    Attr, AttrId, Context, Diagnostic, Loc, OpDef, OpId, OpView, Severity, Trait, Use, UseId,
};

/// The view of an operation. `Display` and `Debug` show its text.
#[derive(Clone, Copy)]
pub struct Op<'a> {
    pub(super) ir: &'a Ir,
    pub(super) id: OpId,
}
view_of!(Op, OpId);

impl<'a> Op<'a> {
    #[inline]
    pub(super) fn data(self) -> &'a OpData {
        &self.ir.ops[self.id]
    }

    #[inline]
    pub(super) fn links(self) -> &'a Links {
        &self.ir.links[self.data().links as usize]
    }

    /// The id.
    #[inline]
    pub fn id(self) -> OpId {
        self.id
    }

    /// The arena that holds it.
    #[inline]
    pub fn ir(self) -> &'a Ir {
        self.ir
    }

    /// The context of its types and attributes.
    #[inline]
    pub fn ctx(self) -> &'a Context {
        &self.ir.ctx
    }

    /// Whether it has been erased. An erased op keeps its name, location and attributes.
    #[inline]
    pub fn is_erased(self) -> bool {
        self.data().erased
    }

    /// See [`Ir::set_mark`].
    #[inline]
    pub(crate) fn is_marked(self) -> bool {
        self.data().marked
    }

    /// Its declaration; [`UNREGISTERED`](static@UNREGISTERED) if it has none.
    #[inline]
    pub fn def(self) -> &'static OpDef {
        self.data().def
    }

    /// Whether it is the op that `def` declares.
    #[inline]
    pub fn is(self, def: &OpDef) -> bool {
        self.def() == def
    }

    /// Whether it has a declaration.
    #[inline]
    pub fn is_registered(self) -> bool {
        !self.is(&UNREGISTERED)
    }

    /// Its typed view, if it is of that family.
    #[inline]
    pub fn cast<T: OpView<'a>>(self) -> Option<T> {
        T::new(self)
    }

    /// Its full name.
    pub fn name(self) -> &'a str {
        match self.cast::<Unregistered<'_>>() {
            Some(unknown) => str::from_utf8(unknown.name()).unwrap_or_default(),
            None => self.def().name,
        }
    }

    /// Whether it is declared with a trait.
    #[inline]
    pub fn has(self, wanted: Trait) -> bool {
        self.def().has(wanted)
    }

    /// Whether it has a trait, or could have for all that is known of it.
    #[inline]
    pub fn might_have(self, wanted: Trait) -> bool {
        self.has(wanted) || !self.is_registered()
    }

    /// Its interface of type `T`; see [`OpDef::with`] and [`DialectExtension`](crate::DialectExtension).
    #[inline]
    pub fn interface<T: 'static>(self) -> Option<&'static T> {
        self.ctx().op_interface(self.def())
    }

    /// The part of its name before the first dot.
    pub fn dialect_name(self) -> &'a str {
        match self.is_registered() {
            true => self.def().dialect_name(),
            false => self.name().split_once('.').map_or("", |(dialect, _)| dialect),
        }
    }

    /// The interface of type `T` of its dialect.
    pub fn dialect_interface<T: 'static>(self) -> Option<&'static T> {
        self.ctx().dialect_interface(self.dialect_name())
    }

    /// Its location.
    #[inline]
    pub fn loc(self) -> Loc {
        self.data().loc
    }

    /// An error at the op, whose message starts with `'op.name' op`.
    #[cold]
    pub fn error(self, message: impl Display) -> Diagnostic {
        self.diagnostic(Severity::Error, message)
    }

    /// A diagnostic at the op, whose message starts with `'op.name' op`.
    #[cold]
    pub fn diagnostic(self, severity: Severity, message: impl Display) -> Diagnostic {
        Diagnostic::new(
            severity,
            self.loc(),
            format_args!("'{}' op {message}", crate::clip(self.name(), 100)),
        )
    }
}

/// Operands and results.
impl<'a> Op<'a> {
    /// Its operands.
    #[inline]
    pub fn operands(self) -> Values<'a> {
        Values::used_by(self.ir, self.data().operands.range())
    }

    /// The operand at `index`, which must exist.
    #[inline]
    pub fn operand(self, index: usize) -> Value<'a> {
        self.operands().at(index)
    }

    /// The operand of an op that has exactly one, for code that serves many kinds of op.
    #[inline]
    #[track_caller]
    pub fn only_operand(self) -> Value<'a> {
        debug_assert_eq!(self.num_operands(), 1, "{}", self.name());
        self.operand(0)
    }

    /// The number of operands.
    #[inline]
    pub fn num_operands(self) -> usize {
        self.data().operands.len as usize
    }

    /// Its operands as uses, which can be changed one by one.
    pub fn operand_uses(
        self,
    ) -> impl ExactSizeIterator<Item = Use<'a>> + DoubleEndedIterator + Clone {
        self.data().operands.range().map(move |index| self.ir.operand(UseId::from_index(index)))
    }

    /// The positions of the operands in the declared group at `index`.
    #[inline(always)]
    pub fn operand_range(self, group: usize) -> std::ops::Range<usize> {
        // Only an op with several optional or variadic groups can have segment sizes.
        match self.def().signature.flexible_operands {
            0 | 1 => self.def().operand_range(group, self.num_operands(), None),
            _ => self.flexible_operand_range(group),
        }
    }

    fn flexible_operand_range(self, group: usize) -> std::ops::Range<usize> {
        self.def().operand_range(group, self.num_operands(), self.segment_sizes())
    }

    /// The operands in the declared group at `index`.
    #[inline(always)]
    pub fn operand_group(self, index: usize) -> Values<'a> {
        self.operands().slice(self.operand_range(index))
    }

    /// Each operand that is declared with a role of type `T`, and that role.
    #[inline]
    pub fn operands_with_role<T: 'static>(
        self,
    ) -> impl Iterator<Item = (Use<'a>, &'static T)> + Clone {
        let groups = self.def().signature.operands.iter().enumerate();
        groups.filter_map(|(index, group)| Some((index, group.role()?))).flat_map(
            move |(index, role)| {
                let range = self.operand_range(index);
                self.operand_uses().take(range.end).skip(range.start).map(move |it| (it, role))
            },
        )
    }

    /// Each result that is declared with a role of type `T`, and that role.
    #[inline]
    pub fn results_with_role<T: 'static>(
        self,
    ) -> impl Iterator<Item = (Value<'a>, &'static T)> + Clone {
        let groups = self.def().signature.results.iter().enumerate();
        groups
            .filter_map(|(index, group)| Some((index, group.role()?)))
            .flat_map(move |(index, role)| self.result_group(index).map(move |it| (it, role)))
    }

    /// The number of operands in each group, if the op has that attribute.
    #[inline(always)]
    pub fn segment_sizes(self) -> Option<&'a [i64]> {
        let def = self.def();
        if def.has_segments() { self.slot(def.signature.attrs.len())?.as_ints() } else { None }
    }

    /// Its results.
    #[inline]
    pub fn results(self) -> Values<'a> {
        Values::numbered(self.ir, self.data().results.range())
    }

    /// The result at `index`, which must exist.
    #[inline]
    pub fn result(self, index: usize) -> Value<'a> {
        self.results().at(index)
    }

    /// The result of an op that has exactly one, for code that serves many kinds of op.
    #[inline]
    #[track_caller]
    pub fn only_result(self) -> Value<'a> {
        debug_assert_eq!(self.num_results(), 1, "{}", self.name());
        self.result(0)
    }

    /// The number of results.
    #[inline]
    pub fn num_results(self) -> usize {
        self.data().results.len as usize
    }

    /// The results in the declared group at `index`.
    #[inline(always)]
    pub fn result_group(self, index: usize) -> Values<'a> {
        self.results().slice(self.def().result_range(index, self.num_results()))
    }

    /// Whether it has so many operands, results and successors that a pass cannot afford to look at
    /// all of them each time that one changes.
    #[inline]
    pub fn is_wide(self) -> bool {
        self.num_operands() + self.num_results() + self.successors().len() > 128
    }

    /// Whether it has never had a region or a successor.
    #[inline]
    pub(crate) fn is_plain(self) -> bool {
        self.data().links == 0
    }

    /// Whether `other`, of the same arena, is the same op with the same inherent attributes and the
    /// same types of operands and results.
    #[inline]
    pub(crate) fn has_types_and_slots_of(self, other: Self) -> bool {
        let (ours, theirs, Ir { values, uses, .. }) = (self.data(), other.data(), self.ir);
        let results = |op: &OpData| values[op.results.range()].iter().map(|result| result.ty);
        let operands = |op: &OpData| uses[op.operands.range()].iter().map(|it| values[it.value].ty);
        ours.def == theirs.def
            && (ours.operands.len, ours.results.len) == (theirs.operands.len, theirs.results.len)
            && results(ours).zip(results(theirs)).all(|(a, b)| a == b)
            && operands(ours).zip(operands(theirs)).all(|(a, b)| a == b)
            && self.slots().iter().zip(other.slots()).all(|(a, b)| a == b)
    }

    /// Whether no result has a use.
    #[inline]
    pub fn is_unused(self) -> bool {
        self.ir.values[self.data().results.range()].iter().all(|result| result.first_use.is_none())
    }
}

/// Attributes.
impl<'a> Op<'a> {
    /// The inherent attributes as stored, in the order of declaration. One that has its implied
    /// default is `None`, so equal ops have equal slots.
    #[inline]
    pub fn slots(self) -> &'a [Option<AttrId>] {
        let data = self.data();
        &self.ir.slots[data.first_slot as usize..][..data.def.slot_count()]
    }

    /// One of the [`slots`](Self::slots).
    #[inline(always)]
    pub fn slot(self, slot: usize) -> Option<Attr<'a>> {
        self.slots()[slot].map(|id| self.ctx().attr(id))
    }

    /// The inherent attribute in a slot, or its implied default.
    #[inline]
    pub fn inherent(self, slot: usize) -> Option<Attr<'a>> {
        self.slot(slot).or_else(|| self.implied(slot))
    }

    fn implied(self, slot: usize) -> Option<Attr<'a>> {
        let default = self.def().signature.attrs.get(slot)?.implied()?;
        Some(self.ctx().attr((default.make)(self.ctx())))
    }

    /// Whether a slot holds something other than its default.
    #[inline]
    pub fn has_explicit(self, slot: usize) -> bool {
        self.slots()[slot].is_some_and(|attr| {
            let def = self.def().signature.attrs.get(slot);
            !def.is_some_and(|def| def.optional && def.is_default(self.ctx().attr(attr)))
        })
    }

    /// The dictionary of the attributes that are not inherent.
    #[inline]
    pub fn discardable_dictionary(self) -> AttrId {
        self.data().discardable
    }

    /// The attributes that are not inherent, sorted by name.
    #[inline]
    pub fn discardable(self) -> &'a [NamedAttr] {
        match self.data().discardable {
            AttrId::EMPTY_DICTIONARY => &[],
            dictionary => self.ctx().attr(dictionary).as_dictionary().unwrap_or_default(),
        }
    }

    /// The attribute with a given name, inherent or not.
    pub fn attr(self, name: &str) -> Option<Attr<'a>> {
        match self.def().slot_of(name).filter(|_| self.is_registered()) {
            Some(slot) => self.inherent(slot),
            None => self.ctx().attr(self.data().discardable).get(name),
        }
    }

    /// The inherent attributes that it has, with implied defaults, sorted by name.
    pub fn inherent_attrs(self) -> impl Iterator<Item = (&'static str, Attr<'a>)> + Clone {
        let slots = if self.is_registered() { self.def().sorted_slots() } else { &[] };
        slots
            .iter()
            .filter_map(move |&slot| Some((self.def().slot_name(slot), self.inherent(slot)?)))
    }

    /// All its attributes, sorted by name.
    pub fn attrs(self) -> Vec<(&'a [u8], Attr<'a>)> {
        let ctx = self.ctx();
        let mut all: Vec<_> =
            self.inherent_attrs().map(|(name, attr)| (name.as_bytes(), attr)).collect();
        all.extend(
            self.discardable()
                .iter()
                .map(|entry| (ctx.name_bytes(entry.name), ctx.attr(entry.value))),
        );
        all.sort_by_key(|&(name, _)| name);
        all
    }
}

/// Its place among other ops.
impl<'a> Op<'a> {
    /// Its regions.
    #[inline]
    pub fn regions(
        self,
    ) -> impl ExactSizeIterator<Item = Region<'a>> + DoubleEndedIterator + Clone {
        self.links().regions.iter().map(move |&id| self.ir.region(id))
    }

    /// The region at `index`, which must exist.
    #[inline]
    pub fn region(self, index: usize) -> Region<'a> {
        self.ir.region(self.links().regions[index])
    }

    /// The number of regions.
    #[inline]
    pub fn num_regions(self) -> usize {
        self.links().regions.len()
    }

    /// The ops directly inside its regions.
    pub fn children(self) -> impl Iterator<Item = Op<'a>> + Clone {
        self.regions().flat_map(Region::ops)
    }

    /// The blocks that it may branch to.
    #[inline]
    pub fn successors(
        self,
    ) -> impl ExactSizeIterator<Item = Block<'a>> + DoubleEndedIterator + Clone {
        self.ir.edges[self.links().successors.range()]
            .iter()
            .map(move |edge| self.ir.block(edge.block))
    }

    /// The successor at `index`, which must exist.
    pub fn successor(self, index: usize) -> Block<'a> {
        self.ir.block(self.ir.edges[self.links().successors.range()][index].block)
    }

    /// The block that holds it.
    #[inline]
    pub fn block(self) -> Option<Block<'a>> {
        self.data().parent.map(|id| self.ir.block(id))
    }

    /// The region that holds it.
    #[inline]
    pub fn parent_region(self) -> Option<Region<'a>> {
        self.block()?.region()
    }

    /// The op that holds it.
    #[inline]
    pub fn parent(self) -> Option<Op<'a>> {
        self.parent_region()?.parent()
    }

    /// The op itself, its parent, and so on outward.
    pub fn ancestors(self) -> impl Iterator<Item = Op<'a>> + Clone {
        std::iter::successors(Some(self), |op| op.parent())
    }

    /// Whether `other` is this op or is nested in it.
    pub fn contains(self, other: Op<'_>) -> bool {
        other.ancestors().any(|ancestor| ancestor == self.id)
    }

    /// The op after it in its block.
    #[inline]
    pub fn next(self) -> Option<Op<'a>> {
        self.data().next.map(|id| self.ir.op(id))
    }

    /// The op before it in its block.
    #[inline]
    pub fn prev(self) -> Option<Op<'a>> {
        self.data().prev.map(|id| self.ir.op(id))
    }

    /// Whether it comes before `other`, which is in the same block. This takes constant time.
    #[inline]
    pub fn is_before(self, other: Op<'_>) -> bool {
        self.data().order < other.data().order
    }
}
