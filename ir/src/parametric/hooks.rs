//! The functions of a declaration, which know its Rust type.

use std::any::Any;

use super::{ParamValue, Parameter, ParametricDef};
use crate::{Context, Parser, Part, Printer, Result, Syntax};

type Verify<T> = fn(&T, &Context) -> Result<(), String>;
/// Visits the children of the stored parameters, and returns the first generation that has those parameters.
type WalkStored<T> = fn(&T, &mut dyn FnMut(Part)) -> Syntax;

/// How the declared type or attribute `T` is written and checked. The calls at the end of a
/// declaration in [`types!`](crate::types!) or [`attrs!`](crate::attrs!) are its methods.
pub struct Hooks<T> {
    pub(super) mnemonic: &'static str,
    pub(super) format: Option<&'static str>,
    pub(super) since: Syntax,
    pub(super) parse: Option<fn(&mut Parser<'_>) -> Result<T>>,
    pub(super) print: Option<fn(&T, &mut Printer<'_>)>,
    verify: Verify<T>,
    make: fn(Arguments<'_>) -> Result<T, String>,
    values: fn(&T, &Context) -> Vec<ParamValue>,
    walk_stored: WalkStored<T>,
    intern: fn(&Context, T) -> Part,
}

impl<T> Hooks<T> {
    /// For the macros.
    #[doc(hidden)]
    pub const fn new(
        mnemonic: &'static str,
        make: fn(Arguments<'_>) -> Result<T, String>,
        values: fn(&T, &Context) -> Vec<ParamValue>,
        walk_stored: WalkStored<T>,
        intern: fn(&Context, T) -> Part,
    ) -> Self {
        Self {
            mnemonic,
            format: None,
            since: Syntax::OLDEST,
            parse: None,
            print: None,
            verify: |_, _| Ok(()),
            make,
            values,
            walk_stored,
            intern,
        }
    }

    /// The assembly format of what follows the mnemonic; see [`types!`](crate::types!).
    pub const fn format(self, format: &'static str) -> Self {
        Self { format: Some(format), ..self }
    }

    /// Reads what follows the mnemonic, in place of the format. The verifier runs after it.
    pub const fn parse(self, parse: fn(&mut Parser<'_>) -> Result<T>) -> Self {
        Self { parse: Some(parse), ..self }
    }

    /// Writes what follows the mnemonic, in place of the format.
    pub const fn print(self, print: fn(&T, &mut Printer<'_>)) -> Self {
        Self { print: Some(print), ..self }
    }

    /// Says what is wrong with the parameters, if anything.
    pub const fn verify(self, verify: Verify<T>) -> Self {
        Self { verify, ..self }
    }

    /// The first generation that has it.
    pub const fn since(self, since: Syntax) -> Self {
        Self { since, ..self }
    }

    /// Writes it with the mnemonic of an earlier declaration, whose parse hook reads both.
    pub const fn mnemonic(self, mnemonic: &'static str) -> Self {
        Self { mnemonic, ..self }
    }

    fn verified(&self, ctx: &Context, value: T) -> Result<Part, String> {
        (self.verify)(&value, ctx).map(|()| (self.intern)(ctx, value))
    }
}

/// [`Hooks`] without their type.
pub(super) trait AnyHooks: Sync {
    fn get(&self, arguments: Arguments<'_>) -> Result<Part, String>;
    fn verify(&self, value: &dyn Any, ctx: &Context) -> Result<(), String>;
    /// The verifier's answer for what the hook read; `None` if there is no hook.
    fn parse(&self, p: &mut Parser<'_>) -> Result<Option<Result<Part, String>>>;
    /// Returns whether there is a hook.
    fn print(&self, value: &dyn Any, p: &mut Printer<'_>) -> bool;
    fn values(&self, value: &dyn Any, ctx: &Context) -> Vec<ParamValue>;
    fn walk_stored(&self, value: &dyn Any, visit: &mut dyn FnMut(Part)) -> Syntax;
}

fn typed<T: Any>(value: &dyn Any) -> &T {
    value.downcast_ref().expect("the macros pair a value with its own declaration")
}

impl<T: Any> AnyHooks for Hooks<T> {
    fn get(&self, arguments: Arguments<'_>) -> Result<Part, String> {
        self.verified(arguments.ctx, (self.make)(arguments)?)
    }

    fn verify(&self, value: &dyn Any, ctx: &Context) -> Result<(), String> {
        (self.verify)(typed(value), ctx)
    }

    fn parse(&self, p: &mut Parser<'_>) -> Result<Option<Result<Part, String>>> {
        let Some(parse) = self.parse else { return Ok(None) };
        parse(p).map(|value| Some(self.verified(p.ctx(), value)))
    }

    fn print(&self, value: &dyn Any, p: &mut Printer<'_>) -> bool {
        self.print.map(|print| print(typed(value), p)).is_some()
    }

    fn values(&self, value: &dyn Any, ctx: &Context) -> Vec<ParamValue> {
        (self.values)(typed(value), ctx)
    }

    fn walk_stored(&self, value: &dyn Any, visit: &mut dyn FnMut(Part)) -> Syntax {
        (self.walk_stored)(typed(value), visit)
    }
}

/// The values from which a type or an attribute is being made.
#[doc(hidden)]
pub struct Arguments<'a> {
    pub ctx: &'a Context,
    def: &'static ParametricDef,
    values: std::vec::IntoIter<ParamValue>,
    taken: usize,
}

impl<'a> Arguments<'a> {
    pub(super) fn new(
        ctx: &'a Context,
        def: &'static ParametricDef,
        values: Vec<ParamValue>,
    ) -> Self {
        Self { ctx, def, values: values.into_iter(), taken: 0 }
    }

    /// The next parameter.
    pub fn take<T: Parameter>(&mut self) -> Result<T, String> {
        let value = self.take_value()?;
        T::from_value(self.ctx, value).ok_or_else(|| self.mismatch())
    }

    fn take_value(&mut self) -> Result<ParamValue, String> {
        let param = &self.def.params[self.taken];
        self.taken += 1;
        match self.values.next().unwrap_or(ParamValue::Absent) {
            ParamValue::Absent if param.is_required() => {
                Err(format!("'{}' needs '{}'", self.def.name, param.name))
            }
            ParamValue::Absent => Ok(param.default.map_or(ParamValue::Absent, |it| it(self.ctx))),
            value => Ok(value),
        }
    }

    fn mismatch(&self) -> String {
        let param = &self.def.params[self.taken - 1];
        format!("'{}' of '{}' must be {}", param.name, self.def.name, param.kind)
    }
}

/// What may follow the `=` of a parameter of type `T`: a `T`, or a function of the context.
#[doc(hidden)]
pub trait IntoDefault<T, const NEEDS_CONTEXT: bool> {
    fn into_default(self, ctx: &Context) -> T;
}

impl<T> IntoDefault<T, false> for T {
    fn into_default(self, _: &Context) -> T {
        self
    }
}

impl<T, F: FnOnce(&Context) -> T> IntoDefault<T, true> for F {
    fn into_default(self, ctx: &Context) -> T {
        self(ctx)
    }
}
