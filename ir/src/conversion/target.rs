//! Which ops may remain after a conversion.

use super::TypeConverter;
use crate::{Op, OpDef};

type Rule<'a> = dyn Fn(Op<'_>, &TypeConverter<'_>) -> Option<Legality> + 'a;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Legality {
    Legal,
    Illegal,
    /// Illegal only by its types, so it can be converted in place.
    WrongTypes,
    /// Legal by its types, which the op would follow if they changed.
    RightTypes,
}

/// Says which ops are legal. A later rule overrides an earlier one, and an op that no rule covers is
/// legal: it stays as it is, between casts if need be. To allow only what is listed, start with
/// [`nothing`](Self::nothing).
#[derive(Default)]
pub struct Target<'a> {
    rules: Vec<Box<Rule<'a>>>,
}

impl<'a> Target<'a> {
    /// A target on which every op is illegal but a `builtin.module`.
    pub fn nothing() -> Self {
        Self::default().illegal_if(|op| !op.is(&crate::builtin::MODULE))
    }

    /// Allows the ops of a dialect.
    #[must_use]
    pub fn legal_dialect(self, dialect: &'a str) -> Self {
        self.legal_if(move |op| op.dialect_name() == dialect)
    }

    /// Forbids the ops of a dialect.
    #[must_use]
    pub fn illegal_dialect(self, dialect: &'a str) -> Self {
        self.illegal_if(move |op| op.dialect_name() == dialect)
    }

    /// Allows a kind of op.
    #[must_use]
    pub fn legal_op(self, def: &'a OpDef) -> Self {
        self.legal_if(|op| op.is(def))
    }

    /// Forbids a kind of op.
    #[must_use]
    pub fn illegal_op(self, def: &'a OpDef) -> Self {
        self.illegal_if(|op| op.is(def))
    }

    /// Allows the ops that pass a test.
    #[must_use]
    pub fn legal_if(self, test: impl Fn(Op<'_>) -> bool + 'a) -> Self {
        self.rule(move |op, _| test(op).then_some(Legality::Legal))
    }

    /// Forbids the ops that pass a test.
    #[must_use]
    pub fn illegal_if(self, test: impl Fn(Op<'_>) -> bool + 'a) -> Self {
        self.rule(move |op, _| test(op).then_some(Legality::Illegal))
    }

    /// Allows the ops that pass a test once their types [are legal](TypeConverter::is_legal). One
    /// that no pattern converts is [updated in place](super::ConversionRewriter::update_types), which
    /// suits ops that take any type: functions, calls, returns, branches and loops.
    #[must_use]
    pub fn legal_with_converted_types(self, test: impl Fn(Op<'_>) -> bool + 'a) -> Self {
        self.rule(move |op, types| {
            test(op).then(|| {
                if types.is_legal(op) { Legality::RightTypes } else { Legality::WrongTypes }
            })
        })
    }

    fn rule(mut self, rule: impl Fn(Op<'_>, &TypeConverter<'_>) -> Option<Legality> + 'a) -> Self {
        self.rules.push(Box::new(rule));
        self
    }

    pub(super) fn legality(&self, op: Op<'_>, types: &TypeConverter<'_>) -> Legality {
        self.rules.iter().rev().find_map(|rule| rule(op, types)).unwrap_or(Legality::Legal)
    }
}

impl std::fmt::Debug for Target<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Target").finish_non_exhaustive()
    }
}
