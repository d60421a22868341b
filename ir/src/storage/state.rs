//! The description of an op that does not exist yet.

use smallvec::SmallVec;

use super::{Ir, Op, ValueIds};
use crate::attrs::NamedAttr;
use crate::builtin::UNREGISTERED;
use crate::decl::format::{Group, RuleSource};
use crate::decl::{Arity, AttrClass, AttrKey};
use crate::types::TypeIds;
use crate::{AttrId, BlockId, Context, Diagnostic, Loc, OpDef, RegionId, TypeId, ValueId};

/// Everything that [`Ir::create_op`] needs. The chaining methods fill it in.
///
/// ```
/// use tilir_ir::{Context, Ir, Loc, OpState, TypeId, builtin};
///
/// let mut ir = Ir::new(&Context::new(&[]));
/// let cast = ir.create_op(&OpState::new(&builtin::UNREALIZED_CONVERSION_CAST, Loc::UNKNOWN).results(&[TypeId::F32]));
/// assert_eq!(ir.op(cast).to_string(), "%0 = unrealized_conversion_cast to f32");
/// ```
#[derive(Clone, Debug)]
pub struct OpState {
    /// Which op it is; change it with [`set_def`](Self::set_def).
    pub def: &'static OpDef,
    /// Its location.
    pub loc: Loc,
    /// Its operands.
    pub operands: ValueIds,
    /// The size of each group of operands, for an op with segment sizes. If this is empty, the
    /// attribute in `slots` counts.
    pub segments: SmallVec<[i64; 4]>,
    /// The types of its results.
    pub result_types: TypeIds,
    /// Its inherent attributes, by slot.
    pub slots: SmallVec<[Option<AttrId>; 8]>,
    /// Its other attributes, in any order.
    pub discardable: Vec<NamedAttr>,
    /// Regions that no op holds yet.
    pub regions: SmallVec<[RegionId; 2]>,
    /// Its successors.
    pub successors: SmallVec<[BlockId; 2]>,
}

/// For an item or two, this is quicker than `extend_from_slice`, which makes two calls to copy memory.
#[inline]
fn push_all<A: smallvec::Array<Item: Copy>>(list: &mut SmallVec<A>, items: &[A::Item]) {
    items.iter().for_each(|&item| list.push(item));
}

impl OpState {
    /// An op with no parts yet.
    #[inline]
    pub fn new(def: &'static OpDef, loc: Loc) -> Self {
        Self {
            def,
            loc,
            operands: SmallVec::new(),
            segments: SmallVec::new(),
            result_types: SmallVec::new(),
            slots: smallvec::smallvec![None; def.slot_count()],
            discardable: Vec::new(),
            regions: SmallVec::new(),
            successors: SmallVec::new(),
        }
    }

    /// An op with these groups of operands and no location yet. Typed builders start from it.
    #[inline]
    pub fn grouped(def: &'static OpDef, groups: &[&[ValueId]]) -> Self {
        let mut state = Self::new(def, Loc::UNKNOWN);
        groups.iter().for_each(|group| push_all(&mut state.operands, group));
        if def.has_segments() {
            state.segments.extend(groups.iter().map(|group| group.len() as i64));
        }
        state
    }

    /// Gives it a location, unless it has one.
    #[inline]
    #[must_use]
    pub fn or_at(mut self, loc: Loc) -> Self {
        if self.loc == Loc::UNKNOWN {
            self.loc = loc;
        }
        self
    }

    /// Takes away all parts, and keeps their memory for the next op.
    #[inline]
    pub(crate) fn clear(&mut self, loc: Loc) {
        let Self {
            def,
            loc: own_loc,
            operands,
            segments,
            result_types,
            slots,
            discardable,
            regions,
            successors,
        } = self;
        (*def, *own_loc) = (&UNREGISTERED, loc);
        operands.clear();
        segments.clear();
        result_types.clear();
        slots.clear();
        discardable.clear();
        regions.clear();
        successors.clear();
    }

    /// Makes a state that has no parts yet the state of another op.
    #[inline(always)]
    pub(crate) fn restart(&mut self, def: &'static OpDef) {
        self.def = def;
        (0..def.slot_count()).for_each(|_| self.slots.push(None));
    }

    /// The op with a given name, declared or not.
    pub fn named(ctx: &Context, name: &str, loc: Loc) -> Self {
        ctx.op_def(name).map_or_else(
            || Self::unregistered(ctx.string_attr(name), loc),
            |def| Self::new(def, loc),
        )
    }

    /// An op without a declaration, whose name is a string attribute.
    pub fn unregistered(name: AttrId, loc: Loc) -> Self {
        let mut state = Self::new(&UNREGISTERED, loc);
        state.slots[0] = Some(name);
        state
    }

    /// The same op with the same operands, result types, attributes and successors, but no regions.
    pub fn like(op: Op<'_>) -> Self {
        Self {
            operands: op.operands().ids(),
            result_types: op.results().type_ids(),
            slots: op.slots().into(),
            discardable: op.discardable().to_vec(),
            successors: op.successors().map(BlockId::from).collect(),
            ..Self::new(op.def(), op.loc())
        }
    }

    /// Adds operands.
    #[must_use]
    pub fn operands(mut self, values: &[ValueId]) -> Self {
        push_all(&mut self.operands, values);
        self
    }

    /// Adds the operands of each declared group, and records their sizes.
    #[must_use]
    pub fn operand_groups(mut self, groups: &[&[ValueId]]) -> Self {
        groups.iter().for_each(|group| self.push_operand_group(group));
        self
    }

    /// Adds the operands of the next declared group, and records its size.
    pub fn push_operand_group(&mut self, values: &[ValueId]) {
        push_all(&mut self.operands, values);
        self.segments.push(values.len() as i64);
    }

    /// Adds results.
    #[inline]
    #[must_use]
    pub fn results(mut self, types: &[TypeId]) -> Self {
        push_all(&mut self.result_types, types);
        self
    }

    /// Sets an inherent attribute.
    ///
    /// # Panics
    /// If the op declares none of that name; see [`set_attr`](Self::set_attr).
    #[must_use]
    pub fn attr(mut self, name: &str, value: AttrId) -> Self {
        self.set_inherent(name, value);
        self
    }

    /// Sets an inherent attribute to a value of its class.
    ///
    /// # Panics
    /// If the op declares none of the key's name.
    #[must_use]
    pub fn with<C: AttrClass>(self, ctx: &Context, key: AttrKey<C>, value: C::Value<'_>) -> Self {
        self.attr(key.name, C::encode(ctx, value))
    }

    /// Adds a region.
    #[must_use]
    pub fn region(mut self, region: RegionId) -> Self {
        self.regions.push(region);
        self
    }

    /// Adds successors.
    #[must_use]
    pub fn successors(mut self, blocks: &[BlockId]) -> Self {
        self.successors.extend_from_slice(blocks);
        self
    }

    /// Sets an inherent attribute.
    ///
    /// # Panics
    /// If the op declares none of that name.
    pub fn set_inherent(&mut self, name: &str, value: AttrId) {
        let Some(slot) = self.def.slot_of(name) else {
            panic!("'{}' declares no attribute '{name}'", self.def.name)
        };
        self.slots[slot] = Some(value);
    }

    /// The slot of the inherent attribute with a given name.
    #[inline]
    pub fn slot_of(&self, name: &[u8]) -> Option<usize> {
        self.def.slot_of(name).filter(|_| *self.def != UNREGISTERED)
    }

    /// Sets an attribute, inherent or not.
    pub fn set_attr(&mut self, ctx: &Context, name: impl AsRef<[u8]>, value: AttrId) {
        match self.slot_of(name.as_ref()) {
            Some(slot) => self.slots[slot] = Some(value),
            None => self.discardable.push(NamedAttr { name: ctx.string_attr(name), value }),
        }
    }

    /// Sets an attribute, inherent or not, from an entry of a dictionary.
    pub fn set_entry(&mut self, ctx: &Context, entry: NamedAttr) {
        match self.slot_of(ctx.name_bytes(entry.name)) {
            Some(slot) => self.slots[slot] = Some(entry.value),
            None => self.discardable.push(entry),
        }
    }

    /// Removes an attribute, inherent or not, and returns it.
    pub fn take_attr(&mut self, ctx: &Context, name: &str) -> Option<AttrId> {
        if let Some(slot) = self.slot_of(name.as_bytes()) {
            return self.slots[slot].take();
        }
        let index = self
            .discardable
            .iter()
            .position(|entry| ctx.name_bytes(entry.name) == name.as_bytes())?;
        Some(self.discardable.remove(index).value)
    }

    /// Makes it another op, keeping each attribute under its name.
    pub fn set_def(&mut self, ctx: &Context, def: &'static OpDef) {
        let old_def = std::mem::replace(&mut self.def, def);
        let old_slots =
            std::mem::replace(&mut self.slots, smallvec::smallvec![None; def.slot_count()]);
        for entry in std::mem::take(&mut self.discardable) {
            self.set_entry(ctx, entry);
        }
        for (slot, value) in old_slots.into_iter().enumerate() {
            if let Some(value) =
                value.filter(|_| slot < old_def.signature.attrs.len() || def.has_segments())
            {
                self.set_attr(ctx, old_def.slot_name(slot), value);
            }
        }
    }

    /// An error at the op, whose message starts with `'op.name' op`.
    pub fn error(&self, message: impl std::fmt::Display) -> Diagnostic {
        Diagnostic::error(self.loc, format_args!("'{}' op {message}", self.def.name))
    }

    /// The result types that the declaration's rules and exact constraints imply, if it implies all.
    /// [`Ir::build`] also asks the op's [`InferType`](crate::interfaces::InferType).
    pub fn infer_result_types(&self, ir: &Ir) -> Option<TypeIds> {
        let (ctx, results) = (ir.ctx(), self.def.signature.results);
        let mut types: SmallVec<[_; 4]> =
            results.iter().map(|result| Some(result.constraint.exact?(ctx))).collect();
        for rule in &self.def.plan().rules {
            let Group::Result(target) = rule.target else { continue };
            let source = match rule.source {
                RuleSource::Attr(slot) => ctx.attr(self.slots[slot]?).ty()?,
                RuleSource::Values(Group::Result(index)) => ctx.ty(types[index]?),
                RuleSource::Values(Group::Operand(index)) => {
                    let segments = Some(&self.segments[..]).filter(|sizes| !sizes.is_empty());
                    let range = self.def.operand_range(index, self.operands.len(), segments);
                    ir.value(*self.operands.get(range)?.first()?).ty()
                }
                RuleSource::Values(_) => return None,
            };
            types[target] = (rule.derive)(source);
        }
        types
            .into_iter()
            .zip(results)
            .map(|(ty, result)| ty.filter(|_| result.arity == Arity::One))
            .collect()
    }
}
