//! Folding one op, and turning folded attributes into ops.

use super::require;
use crate::decl::OperandIndex;
use crate::interfaces::Constants;
use crate::{Attr, AttrId, Context, Loc, Op, OpState, Trait, TypeId, Value, ValueId};

/// Folds an op. It should take the constants of the op's own operands from the list, since
/// constant propagation passes ones that no op defines yet.
pub type FoldFn = for<'a> fn(Op<'a>, &Constants<'a>) -> Option<Folded>;

/// The interface of an op that can be simplified without making other ops than constants.
#[derive(Clone, Copy, Debug)]
pub struct Fold(pub FoldFn);

/// The interface of a dialect that describes the op for a constant of a type, if it has one.
#[derive(Clone, Copy, Debug)]
pub struct Materialize(pub fn(&Context, AttrId, TypeId, Loc) -> Option<OpState>);

/// What one result of an op is equal to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FoldResult {
    /// A value that exists, of the result's type.
    Value(ValueId),
    /// A constant.
    Constant(AttrId),
}

/// What an op folds to.
#[derive(Clone, Debug)]
pub enum Folded {
    /// Its only result is known.
    One(FoldResult),
    /// Each of its results is known.
    Many(Vec<FoldResult>),
    /// It stays, with the operands, attributes and result types of this state.
    Update(Box<OpState>),
}

impl Folded {
    /// The op stays, as the state describes it; start from [`OpState::like`].
    pub fn update(state: OpState) -> Self {
        Self::Update(Box::new(state))
    }

    /// The op stays, with another value for one operand.
    pub fn with_operand(op: Op<'_>, operand: impl OperandIndex, value: impl Into<ValueId>) -> Self {
        let mut state = OpState::like(op);
        state.operands[operand.position_in(op)] = value.into();
        Self::update(state)
    }

    /// What replaces each result; nothing for an update.
    pub fn results(&self) -> &[FoldResult] {
        match self {
            Self::One(result) => std::slice::from_ref(result),
            Self::Many(results) => results,
            Self::Update(_) => &[],
        }
    }

    /// Whether it can stand for the op. In a graph region, an op can fold to its own result.
    #[inline]
    fn fits(&self, op: Op<'_>) -> bool {
        let fits = |(&new, old): (&FoldResult, Value<'_>)| match new {
            FoldResult::Value(new) => op.ir().value(new).type_id() == old.type_id() && old != new,
            FoldResult::Constant(_) => true,
        };
        matches!(self, Self::Update(_))
            || self.results().len() == op.num_results()
                && self.results().iter().zip(op.results()).all(fits)
    }
}

macro_rules! fold_results_from {
    ($($source:ty => $variant:ident),*) => {$(
        impl From<$source> for FoldResult {
            #[inline]
            fn from(source: $source) -> Self {
                Self::$variant(source.into())
            }
        }

        impl From<$source> for Folded {
            #[inline]
            fn from(source: $source) -> Self {
                Self::One(source.into())
            }
        }
    )*};
}
fold_results_from!(Value<'_> => Value, ValueId => Value, Attr<'_> => Constant, AttrId => Constant);

impl From<FoldResult> for Folded {
    fn from(result: FoldResult) -> Self {
        Self::One(result)
    }
}

/// Folds an op, given the constants of its operands, by its [`Fold`] and its traits.
pub fn fold<'a>(op: Op<'a>, constants: &Constants<'a>) -> Option<Folded> {
    if op.has(Trait::Constant) {
        return op.inherent(0).map(Folded::from);
    }
    fold_with(op.interface(), op, constants)
}

#[inline]
pub(super) fn fold_with<'a>(
    own: Option<&Fold>,
    op: Op<'a>,
    constants: &Constants<'a>,
) -> Option<Folded> {
    let folded = own.and_then(|own| own.0(op, constants)).filter(|folded| folded.fits(op));
    folded.or_else(|| move_constants_last(op, constants))
}

#[inline]
fn move_constants_last(op: Op<'_>, constants: &Constants<'_>) -> Option<Folded> {
    require(op.has(Trait::Commutative) && !constants.is_sorted_by_key(Option::is_some))?;
    let group = |wanted| {
        op.operands().zip(constants).filter(move |(_, constant)| constant.is_some() == wanted)
    };
    let operands = group(false).chain(group(true)).map(|(operand, _)| operand.id()).collect();
    Some(Folded::update(OpState { operands, ..OpState::like(op) }))
}

/// Describes the op that the dialect of `op` has for a constant of a type, at the location of `op`.
pub fn materialize(op: Op<'_>, value: AttrId, ty: TypeId) -> Option<OpState> {
    let state = op.dialect_interface::<Materialize>()?.0(op.ctx(), value, ty, op.loc())?;
    Some(state.or_at(op.loc()))
}
