//! Which type becomes which, and how a value is cast between the two.

use crate::builtin::UNREALIZED_CONVERSION_CAST;
use crate::interfaces::Callable;
use crate::{Builder, Ir, Op, OpId, Trait, Type, TypeId, TypeIds, Value, ValueId};

type TypeRule<'a> = dyn Fn(Type<'_>) -> Option<TypeId> + 'a;
type ValueRule<'a> = dyn Fn(Value<'_>) -> Option<TypeId> + 'a;
type Materialization<'a> = dyn Fn(&mut Builder<'_>, ValueId, TypeId) -> Option<ValueId> + 'a;

/// Gives each type the one type that it is converted to. The default converts none.
///
/// A rule returns `None` for what it has no answer to. Later rules are asked first, and a type that
/// no rule answers for stays, but for the inputs and results of a function type.
#[derive(Default)]
pub struct TypeConverter<'a> {
    type_rules: Vec<Box<TypeRule<'a>>>,
    value_rules: Vec<Box<ValueRule<'a>>>,
    materializations: Vec<Box<Materialization<'a>>>,
}

impl<'a> TypeConverter<'a> {
    /// A converter with one rule.
    pub fn new(rule: impl Fn(Type<'_>) -> Option<TypeId> + 'a) -> Self {
        Self::default().rule(rule)
    }

    /// Adds a rule.
    #[must_use]
    pub fn rule(mut self, rule: impl Fn(Type<'_>) -> Option<TypeId> + 'a) -> Self {
        self.type_rules.push(Box::new(rule));
        self
    }

    /// Adds a rule for single values, such as those that an analysis found a better type for. It is
    /// asked before the rules for types.
    #[must_use]
    pub fn value_rule(mut self, rule: impl Fn(Value<'_>) -> Option<TypeId> + 'a) -> Self {
        self.value_rules.push(Box::new(rule));
        self
    }

    /// Adds a way to cast a value to a type, in either direction. It returns `None`, having built
    /// nothing, for a cast that it does not make. If none makes it, the cast is a
    /// `builtin.unrealized_conversion_cast`.
    #[must_use]
    pub fn materialization(
        mut self,
        cast: impl Fn(&mut Builder<'_>, ValueId, TypeId) -> Option<ValueId> + 'a,
    ) -> Self {
        self.materializations.push(Box::new(cast));
        self
    }

    /// The type that `ty` becomes.
    pub fn convert(&self, ty: Type<'_>) -> TypeId {
        if let Some(converted) = self.type_rules.iter().rev().find_map(|rule| rule(ty)) {
            return converted;
        }
        let Some((inputs, results)) = ty.as_function() else { return ty.id() };
        let all = |types: &[TypeId]| -> TypeIds {
            let convert = |&id| crate::limits::with_stack(|| self.convert(ty.ctx().ty(id)));
            types.iter().map(convert).collect()
        };
        ty.ctx().function_type(&all(inputs), &all(results))
    }

    /// The type that a value gets.
    pub fn convert_value(&self, value: Value<'_>) -> TypeId {
        let own = self.value_rules.iter().rev().find_map(|rule| rule(value));
        own.unwrap_or_else(|| self.convert(value.ty()))
    }

    /// Whether nothing about an op changes its type: no operand, result or argument of its blocks,
    /// nor the signature of a [`Callable`].
    pub fn is_legal(&self, op: Op<'_>) -> bool {
        let stays = |value: Value<'_>| self.convert_value(value) == value.type_id();
        op.operands().chain(op.results()).all(stays)
            && (op.num_regions() == 0 || {
                let blocks = op.regions().flat_map(|region| region.blocks());
                blocks.flat_map(|block| block.arguments()).all(stays)
                    && self
                        .signature(op, |value| self.convert_value(value))
                        .is_none_or(|(old, new)| old == new)
            })
    }

    /// The signature of a [`Callable`], and what it becomes. With a body, that follows from the
    /// arguments and the returned values, whose new types `type_of` gives.
    fn signature(
        &self,
        op: Op<'_>,
        type_of: impl Fn(Value<'_>) -> TypeId,
    ) -> Option<(TypeId, TypeId)> {
        let callable = op.interface::<Callable>()?;
        let old = (callable.signature)(op);
        let by_type = op.ctx().ty(self.convert(old));
        let Some(body) = (callable.body)(op) else { return Some((old.id(), by_type.id())) };
        let inputs: TypeIds = body.arguments().map(&type_of).collect();
        let results: TypeIds = match op.region_exits().find(|exit| exit.has(Trait::ReturnLike)) {
            Some(exit) => exit.operands().map(&type_of).collect(),
            None => by_type.as_function()?.1.into(),
        };
        Some((old.id(), op.ctx().function_type(&inputs, &results)))
    }

    /// Puts the new [`signature`](Self::signature) of a [`Callable`] into the attribute that has the old one.
    pub(super) fn update_signature(
        &self,
        ir: &mut Ir,
        id: OpId,
        type_of: impl Fn(Value<'_>) -> TypeId,
    ) {
        let op = ir.op(id);
        let Some((old, new)) = self.signature(op, type_of).filter(|(old, new)| old != new) else {
            return;
        };
        let holds_old = |&slot: &usize| {
            op.slot(slot).and_then(|attr| attr.as_type()).is_some_and(|ty| ty == old)
        };
        if let Some(slot) = (0..op.slots().len()).find(holds_old) {
            ir.set_slot(id, slot, Some(ir.ctx().type_attr(new)));
        }
    }

    pub(super) fn has_type_rules(&self) -> bool {
        !self.type_rules.is_empty()
    }

    pub(super) fn cast(&self, b: &mut Builder<'_>, value: ValueId, ty: TypeId) -> ValueId {
        let own = self.materializations.iter().rev().find_map(|cast| cast(b, value, ty));
        own.unwrap_or_else(|| {
            b.create_value(UNREALIZED_CONVERSION_CAST::build(&[value]).results(&[ty]))
        })
    }
}

impl std::fmt::Debug for TypeConverter<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("TypeConverter").finish_non_exhaustive()
    }
}
