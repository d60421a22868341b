//! Calls, what they call, and what may be inlined.

use std::ops::Range;

use crate::{
    Attr, BlockId, Context, Loc, Op, OpState, Region, SymbolTables, Type, Value, ValueId, Values,
};

/// What a call calls.
#[derive(Clone, Copy, Debug)]
pub enum Callee<'a> {
    /// A symbol reference.
    Symbol(Attr<'a>),
    /// A value of function type.
    Value(Value<'a>),
}

/// The interface of an op that calls a [`Callable`] and has its results.
#[derive(Clone, Copy, Debug)]
pub struct Call {
    /// What it calls.
    pub callee: fn(Op<'_>) -> Callee<'_>,
    /// The positions of the operands that it passes.
    pub arguments: fn(Op<'_>) -> Range<usize>,
}

/// The interface of an op that can be called.
#[derive(Clone, Copy, Debug)]
pub struct Callable {
    /// The region that runs; `None` for a declaration.
    pub body: fn(Op<'_>) -> Option<Region<'_>>,
    /// Its function type.
    pub signature: fn(Op<'_>) -> Type<'_>,
}

/// Describes a branch to a block with operands, if the context has an op for that.
pub type JumpFn = fn(&Context, BlockId, &[ValueId], Loc) -> Option<OpState>;

/// The interface of a dialect whose ops may be inlined.
#[derive(Clone, Copy, Debug)]
pub struct Inlining {
    /// Whether an op may move into a caller; for a call or a callable, whether it may take part.
    pub allows: fn(Op<'_>) -> bool,
    /// What the dialect's returns become when a body of several blocks is inlined.
    pub jump: Option<JumpFn>,
}

impl Inlining {
    /// Allows every op.
    pub const ALWAYS: Self = Self { allows: |_| true, jump: None };
}

impl<'a> Op<'a> {
    /// What the op calls, if it is a [`Call`].
    #[inline]
    pub fn callee(self) -> Option<Callee<'a>> {
        Some((self.interface::<Call>()?.callee)(self))
    }

    /// The operands that the op passes, if it is a [`Call`].
    pub fn call_arguments(self) -> Option<Values<'a>> {
        Some(self.operands().slice((self.interface::<Call>()?.arguments)(self)))
    }

    /// The [`Callable`] that the op calls, if that is known.
    pub fn resolve_callee(self, symbols: &SymbolTables) -> Option<Op<'a>> {
        self.resolve_callee_in(symbols, self.nearest_symbol_table())
    }

    /// As [`resolve_callee`](Self::resolve_callee), where the op's nearest symbol table is at hand.
    pub fn resolve_callee_in(
        self,
        symbols: &SymbolTables,
        table: Option<Op<'a>>,
    ) -> Option<Op<'a>> {
        let callee = match self.callee()? {
            Callee::Symbol(reference) => symbols.resolve(table?, reference),
            Callee::Value(value) => value.defining_op(),
        };
        callee.filter(|op| op.interface::<Callable>().is_some())
    }

    /// The region that runs when the op is called, if it is a [`Callable`] with a body.
    pub fn callable_body(self) -> Option<Region<'a>> {
        (self.interface::<Callable>()?.body)(self)
    }
}

/// The interface of a dialect that checks the attributes with its prefix on a function, on its arguments and on its
/// results. The check gets the function, the place, the full name and the value.
#[derive(Clone, Copy, Debug)]
pub struct FunctionAttrs(pub fn(Op<'_>, AttrPlace, &str, crate::Attr<'_>) -> crate::Result);

/// What an attribute of a function belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AttrPlace {
    /// The function itself.
    Function,
    /// One of its arguments.
    Argument,
    /// One of its results.
    Result,
}
