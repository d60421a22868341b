//! The parts that an op is declared to have.

use std::any::Any;
use std::ops::Range;

use super::{AnyInterface, AttrClass, AttrForm, TypeConstraint};
use crate::{Attr, AttrId, Context, Syntax, Type, TypeId};

/// The attribute that tells how an op's operands divide among several variadic groups.
pub const SEGMENT_SIZES: &str = "operandSegmentSizes";

/// The operands, results, attributes, regions and successors of a family of ops.
#[derive(Debug)]
pub struct Signature {
    /// The groups of operands.
    pub operands: &'static [ValueDef],
    /// The groups of results.
    pub results: &'static [ValueDef],
    /// The inherent attributes. An op stores each in the slot of its index.
    pub attrs: &'static [AttrDef],
    /// The regions. Only the last may be variadic.
    pub regions: &'static [PartDef],
    /// The successors. Only the last may be variadic.
    pub successors: &'static [PartDef],
    /// How many groups of operands are optional or variadic.
    pub(crate) flexible_operands: usize,
    pub(crate) flexible_results: usize,
}

impl Signature {
    /// A signature of these parts.
    pub const fn new(
        operands: &'static [ValueDef],
        results: &'static [ValueDef],
        attrs: &'static [AttrDef],
        regions: &'static [PartDef],
        successors: &'static [PartDef],
    ) -> Self {
        assert!(attrs.len() < 64, "sets of slots are 64-bit masks");
        let (flexible_operands, flexible_results) =
            (count_flexible(operands), count_flexible(results));
        Self { operands, results, attrs, regions, successors, flexible_operands, flexible_results }
    }
}

const fn count_flexible(groups: &[ValueDef]) -> usize {
    match groups {
        [] => 0,
        [first, rest @ ..] => !matches!(first.arity, Arity::One) as usize + count_flexible(rest),
    }
}

/// The positions of one group among `total` values, where the `flexible` groups share equally what
/// the others leave.
#[inline(always)]
pub(crate) fn shared_range(
    groups: &[ValueDef],
    flexible: usize,
    total: usize,
    group: usize,
) -> Range<usize> {
    match (flexible, groups.len()) {
        (0, _) => group..group + 1,
        (_, 1) => 0..total,
        _ => divided_range(groups, flexible, total, group),
    }
}

/// The general case of [`shared_range`], kept out of line.
fn divided_range(groups: &[ValueDef], flexible: usize, total: usize, group: usize) -> Range<usize> {
    let each = total.saturating_sub(groups.len() - flexible).checked_div(flexible).unwrap_or(0);
    let size = |def: &ValueDef| if def.arity == Arity::One { 1 } else { each };
    let start = groups[..group].iter().map(size).sum::<usize>();
    start..start + size(&groups[group])
}

impl super::OpDef {
    /// Whether the op has the [`SEGMENT_SIZES`] attribute, in the slot after its declared ones.
    #[inline]
    pub const fn has_segments(&self) -> bool {
        self.signature.flexible_operands > 1 && !self.has(super::Trait::SameVariadicSize)
    }

    /// The number of inherent attributes, with the segment sizes.
    #[inline]
    pub const fn slot_count(&self) -> usize {
        self.signature.attrs.len() + self.has_segments() as usize
    }

    /// The name of the attribute in a slot.
    #[inline]
    pub fn slot_name(&self, slot: usize) -> &'static str {
        self.signature.attrs.get(slot).map_or(SEGMENT_SIZES, |attr| attr.name)
    }

    /// The slot of the inherent attribute with a given name.
    #[inline]
    pub fn slot_of(&self, name: impl AsRef<[u8]>) -> Option<usize> {
        let (attrs, name) = (self.signature.attrs, name.as_ref());
        let is_segments = || self.has_segments() && name == SEGMENT_SIZES.as_bytes();
        let declared = attrs.iter().position(|attr| attr.name.as_bytes() == name);
        declared.or_else(|| is_segments().then_some(attrs.len()))
    }

    /// The slots in the order of their names, in which they are printed.
    pub(crate) fn sorted_slots(&self) -> &[usize] {
        &self.plan().sorted_slots
    }

    /// The positions of a group of results, given how many results there are.
    #[inline]
    pub fn result_range(&self, group: usize, total: usize) -> Range<usize> {
        shared_range(self.signature.results, self.signature.flexible_results, total, group)
    }

    /// The positions of a group of operands, given how many there are and any segment sizes.
    #[inline(always)]
    pub fn operand_range(
        &self,
        group: usize,
        total: usize,
        segments: Option<&[i64]>,
    ) -> Range<usize> {
        match (self.signature.flexible_operands, segments) {
            (1.., Some(sizes)) => {
                let (before, rest) = sizes.split_at(group.min(sizes.len()));
                let add = |sum: usize, &size: &i64| sum.saturating_add(size as usize);
                let start = before.iter().fold(0, add);
                start..rest.first().map_or(start, |size| add(start, size))
            }
            (flexible, _) => shared_range(self.signature.operands, flexible, total, group),
        }
    }
}

/// How many of something an op has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arity {
    /// Exactly one.
    One,
    /// None or one: `name[?]`.
    Optional,
    /// Any number: `name[*]`.
    Variadic,
}

impl Arity {
    /// Whether there may be `count`.
    pub const fn allows(self, count: usize) -> bool {
        match self {
            Self::One => count == 1,
            Self::Optional => count <= 1,
            Self::Variadic => true,
        }
    }
}

/// A named group of operands or results.
pub struct ValueDef {
    /// The name in formats, messages and bindings.
    pub name: &'static str,
    /// How many values it has.
    pub arity: Arity,
    /// What the type of each must be.
    pub constraint: &'static TypeConstraint,
    /// How the type follows from another part of the op.
    pub rule: Option<TypeRule>,
    /// What the op does with the values; see [`role`](Self::role).
    pub roles: &'static [AnyInterface],
}

impl ValueDef {
    /// The role of type `T`, if the group is declared with one.
    #[inline]
    pub fn role<T: Any>(&self) -> Option<&'static T> {
        self.roles_of().next()
    }

    /// All its roles of type `T`.
    #[inline]
    pub fn roles_of<T: Any>(&self) -> impl Iterator<Item = &'static T> + use<T> {
        self.roles.iter().filter_map(|&role| (role as &dyn Any).downcast_ref())
    }
}

impl std::fmt::Debug for ValueDef {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}: {}", self.name, self.constraint.summary)
    }
}

/// A type that follows from another's: `= same(lhs)`. Parser, verifier and builder all use it.
#[derive(Debug)]
pub struct TypeRule {
    /// The operand, result or typed attribute that it follows from.
    pub source: &'static str,
    /// The type, or `None` if the source's type implies none.
    pub derive: fn(Type<'_>) -> Option<TypeId>,
}

/// A named region or successor, or several.
#[derive(Debug)]
pub struct PartDef {
    /// The name in formats, messages and bindings.
    pub name: &'static str,
    /// How many there are.
    pub arity: Arity,
}

/// An inherent attribute.
#[derive(Debug)]
pub struct AttrDef {
    /// Its name.
    pub name: &'static str,
    /// Whether it is declared `name[?]`.
    pub optional: bool,
    /// What it means when it is not given. Unless it is also `optional`, the op always has the
    /// attribute, and an empty slot stands for this value.
    pub default: Option<DefaultValue>,
    /// The first generation that has it.
    pub since: Syntax,
    /// [`AttrClass::SUMMARY`].
    pub summary: &'static str,
    /// [`AttrClass::FORM`].
    pub form: AttrForm,
    /// Whether an attribute is of the class.
    pub accepts: fn(Attr<'_>) -> bool,
}

/// The default of an attribute.
#[derive(Debug)]
pub struct DefaultValue {
    /// Makes it.
    pub make: fn(&Context) -> AttrId,
    /// Recognises it.
    pub matches: fn(Attr<'_>) -> bool,
}

impl AttrDef {
    /// An attribute of class `T`.
    pub const fn of<T: AttrClass>(
        name: &'static str,
        arity: Arity,
        default: Option<DefaultValue>,
        since: Syntax,
    ) -> Self {
        let (optional, accepts) =
            (matches!(arity, Arity::Optional), |attr: Attr<'_>| T::decode(attr).is_some());
        Self { name, optional, default, since, summary: T::SUMMARY, form: T::FORM, accepts }
    }

    /// Whether an op is invalid without it.
    pub const fn is_required(&self) -> bool {
        !self.optional && self.default.is_none()
    }

    /// Whether it is a [`UnitProperty`](super::attr_classes::UnitProperty).
    pub(crate) fn is_unit_property(&self) -> bool {
        self.form == AttrForm::Unit && self.implied().is_some()
    }

    /// The default that an empty slot stands for, if it stands for one.
    #[inline]
    pub fn implied(&self) -> Option<&DefaultValue> {
        self.default.as_ref().filter(|_| !self.optional)
    }

    /// Whether `attr` is the default.
    #[inline]
    pub fn is_default(&self, attr: Attr<'_>) -> bool {
        self.default.as_ref().is_some_and(|default| (default.matches)(attr))
    }
}
