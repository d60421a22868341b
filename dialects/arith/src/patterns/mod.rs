//! Canonicalization patterns. Each only reads the IR, and describes what replaces its op.
//!
//! They give the same IR as upstream's, so some that would be sound are left out.

pub(crate) mod cast;
pub(crate) mod compare;
pub(crate) mod float;
pub(crate) mod int;

use tilir_ir::num::ApInt;
use tilir_ir::rewrite::{Rewriter, require};
use tilir_ir::{AttrId, OpDef, OpId, Type, TypeId, Value, ValueId, ValueIds};

use crate::matching::is_acyclic;
use crate::semantics::Params;
use crate::{CONSTANT, Number};

/// The [`Patterns`](tilir_ir::rewrite::Patterns) interface for functions of this module.
macro_rules! rules {
    ($($module:ident::$rule:ident),+ $(,)?) => {
        &tilir_ir::rewrite::Patterns(&[$(tilir_ir::rewrite::Pattern {
            name: stringify!($rule),
            apply: |rewriter, op| {
                let term = $crate::patterns::$module::$rule(rewriter.op(op));
                term?.replace(rewriter, op)
            },
        }),+])
    };
}
pub(crate) use rules;

/// A value, or how to make one.
pub(crate) enum Term {
    Value(ValueId),
    Constant(AttrId),
    Op {
        def: &'static OpDef,
        operands: Vec<Term>,
        result: Option<TypeId>,
        params: Params,
    },
    /// Two terms, for an op with two results.
    Both(Box<[Term; 2]>),
}

impl From<Value<'_>> for Term {
    fn from(value: Value<'_>) -> Self {
        Self::Value(value.id())
    }
}

impl Term {
    /// A constant with `value` in every element. A dynamic shape has none.
    fn int(ty: Type<'_>, value: ApInt) -> Option<Self> {
        Number::from(value).into_attr(ty).map(Self::Constant)
    }

    /// An op whose result type follows from its operands.
    fn op(def: &'static OpDef, operands: Vec<Self>) -> Self {
        Self::Op { def, operands, result: None, params: Params::default() }
    }

    fn binary(def: &'static OpDef, lhs: impl Into<Self>, rhs: impl Into<Self>) -> Self {
        Self::op(def, vec![lhs.into(), rhs.into()])
    }

    /// A cast to the type of `like`.
    fn cast(def: &'static OpDef, operand: impl Into<Self>, like: Value<'_>) -> Self {
        Self::Op {
            def,
            operands: vec![operand.into()],
            result: Some(like.type_id()),
            params: Params::default(),
        }
    }

    /// The same op with those of the flags that it has attributes for.
    fn with(mut self, flags: Params) -> Self {
        if let Self::Op { params, .. } = &mut self {
            *params = flags;
        }
        self
    }

    /// Replaces an op. If the term is one value, any second result must be unused.
    pub fn replace(self, rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
        require(is_acyclic(rewriter.op(op)))?;
        let mut values = ValueIds::new();
        self.build(rewriter, &mut values);
        for (result, value) in rewriter.op(op).results().ids().into_iter().zip(values) {
            rewriter.replace_all_uses(result, value);
        }
        rewriter.erase(op);
        Some(())
    }

    fn build(self, rewriter: &mut Rewriter<'_>, values: &mut ValueIds) {
        let state = match self {
            Self::Value(value) => return values.push(value),
            Self::Both(terms) => {
                return terms.into_iter().for_each(|term| term.build(rewriter, values));
            }
            Self::Constant(value) => CONSTANT::build(rewriter.ctx(), rewriter.ctx().attr(value)),
            Self::Op { def, operands, result, params } => {
                let mut state =
                    params.set_on(rewriter.ctx(), rewriter.state(def)).results(result.as_slice());
                operands
                    .into_iter()
                    .for_each(|operand| operand.build(rewriter, &mut state.operands));
                state
            }
        };
        values.push(rewriter.build_value(state));
    }
}
