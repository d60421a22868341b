//! What happens around the body of every function.

use std::borrow::Cow;
use std::io::{self, Write};
use std::ops::{Deref, DerefMut};
use std::sync::{Arc, MutexGuard};

use tilir_bindings::{CallError, Result, guarded};
use tilir_ir::{
    Attr, AttrId, Block, BlockId, Context, Diagnostic, Loc, NamedAttr, Op, OpId, Region, RegionId,
    Type, TypeId, Use, UseId, Value, ValueId,
};

use crate::raw::*;
use crate::scope::*;

/// Defines a section of the API.
///
/// An entry is `fn name(parameters) -> Result = body;`, whose name may also be a list of pieces in
/// brackets. The body has the [`Call`] under the name that heads the section, may use `?`, and gives
/// anything that is an [`Export`] of the result. After an error the function returns null or zero.
macro_rules! api {
    ($section:ident $title:literal $call:ident;
        $($(#[doc = $doc:literal])* fn $name:tt($($arg:ident: $ty:ty),*) $(-> $result:ty)? = $body:expr;)*
    ) => {
        $(
            #[allow(unsafe_code, reason = "the names are those of mlir-c, which nothing else defines")]
            const _: () = {
                #[unsafe(export_name = api!(@name $name))]
                extern "C" fn exported($($arg: $ty),*) $(-> $result)? {
                    let scopes = [$($crate::call::Argument::scope(&$arg)),*];
                    #[allow(unused_variables, clippy::let_unit_value, clippy::unused_unit)]
                    $crate::call::run(api!(@name $name), scopes, |$call| {
                        let number = $call.scope.number;
                        let value = $body;
                        Ok($crate::call::Export::export(value, number))
                    })
                }
            };
        )*

        #[cfg(test)]
        pub const $section: $crate::header::Section = $crate::header::Section {
            title: $title,
            functions: &[$($crate::header::Function {
                name: api!(@name $name),
                doc: &[$($doc),*],
                parameters: &[$((stringify!($arg), stringify!($ty))),*],
                result: concat!($(stringify!($result))?),
            }),*],
        };
    };
    (@name [$($piece:expr),*]) => { concat!($($piece),*) };
    (@name $name:ident) => { stringify!($name) };
}
pub(crate) use api;

/// A call in progress, which holds its scope's lock. It dereferences to the scope's [`State`].
pub struct Call<'a> {
    pub scope: &'a Scope,
    state: Option<MutexGuard<'a, State>>,
}

/// Runs a function in the first context among the scopes of its arguments.
pub fn run<R: Default, const N: usize>(
    name: &str,
    scopes: [Option<Arc<Scope>>; N],
    body: impl FnOnce(&mut Call<'_>) -> Result<R>,
) -> R {
    let scope = scopes.into_iter().flatten().min_by_key(|scope| scope.is_loose);
    let scope = scope.unwrap_or_else(Scope::nowhere);
    let mut call = Call { scope: &scope, state: Some(lock(&scope.state)) };
    guarded(|| body(&mut call)).unwrap_or_else(|error| {
        let diagnostics = match error {
            CallError::Diagnostics(diagnostics) => diagnostics,
            _ => vec![Diagnostic::error(Loc::UNKNOWN, format_args!("{name}: {error}"))],
        };
        _ = guarded(|| {
            call.emit(diagnostics);
            Ok(())
        });
        R::default()
    })
}

impl Deref for Call<'_> {
    type Target = State;

    fn deref(&self) -> &State {
        self.state.as_ref().expect("only callbacks run without the lock")
    }
}

impl DerefMut for Call<'_> {
    fn deref_mut(&mut self) -> &mut State {
        self.state.as_mut().expect("only callbacks run without the lock")
    }
}

/// The value, or an error that says what an argument should have been.
pub fn some<T>(value: Option<T>, wanted: &str) -> Result<T> {
    value.ok_or_else(|| CallError::misuse(format_args!("the argument is not {wanted}")))
}

/// A callback that takes text piece by piece. It must be called [unlocked](Call::unlocked).
pub struct Receiver(pub MlirStringCallback, pub UserData);

impl Write for Receiver {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        if let Self(Some(callback), data) = *self {
            callback(MlirStringRef::to(text), data);
        }
        Ok(text.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl<'a> Call<'a> {
    /// Runs the caller's code, which may call the API again.
    pub fn unlocked<T>(&mut self, callback: impl FnOnce() -> T) -> T {
        self.state = None;
        let value = callback();
        self.state = Some(lock(&self.scope.state));
        value
    }

    /// Hands text to a callback.
    pub fn send(&mut self, text: impl AsRef<[u8]>, callback: MlirStringCallback, data: UserData) {
        self.unlocked(|| callback.map(|callback| callback(MlirStringRef::to(text.as_ref()), data)));
    }

    /// The context that `handle` belongs to.
    pub fn ctx(&self, handle: Handle<impl Id>) -> Result<&'a Arc<Context>> {
        self.id(handle).map(|_| &self.scope.ctx)
    }

    /// The handle of that context.
    pub fn context(&self, handle: Handle<impl Id>) -> Result<MlirContext> {
        self.id(handle).map(|_| Handle::new(self.scope.number, 0))
    }

    /// The id of a handle of this scope.
    pub fn id<I: Id>(&self, handle: Handle<I>) -> Result<I> {
        match handle.parts() {
            (number, id) if number == self.scope.number => Ok(id),
            _ => match handle.resolve().ok_or_else(stale)? {
                (scope, id) if scope.number == self.scope.number => Ok(id),
                _ => Err(CallError::misuse("the arguments belong to different contexts")),
            },
        }
    }

    /// The id of a handle that may be null.
    pub fn optional<I: Id>(&self, handle: Handle<I>) -> Result<Option<I>> {
        (!handle.is_null()).then(|| self.id(handle)).transpose()
    }

    pub fn ids<I: Id>(&self, handles: &[Handle<I>]) -> Result<Vec<I>> {
        handles.iter().map(|&handle| self.id(handle)).collect()
    }

    /// The id of a block or a region, which joins this scope if it has no context yet.
    pub fn own<I: Id>(&mut self, handle: Handle<I>) -> Result<I> {
        let (owner, scope) = (handle.resolve().ok_or_else(stale)?.0, self.scope);
        if owner.is_loose && owner.number != scope.number {
            scope.adopt(self, &owner);
        }
        self.id(handle)
    }

    pub fn op(&self, handle: MlirOperation) -> Result<Op<'_>> {
        self.work.op(self.id(handle)?)
    }

    pub fn value(&self, handle: MlirValue) -> Result<Value<'_>> {
        self.work.value(self.id(handle)?)
    }

    pub fn block(&self, handle: MlirBlock) -> Result<Block<'_>> {
        self.work.block(self.id(handle)?)
    }

    pub fn region(&self, handle: MlirRegion) -> Result<Region<'_>> {
        self.work.region(self.id(handle)?)
    }

    pub fn ty(&self, handle: MlirType) -> Result<Type<'a>> {
        Ok(self.scope.ctx.ty(self.id(handle)?))
    }

    pub fn attr(&self, handle: MlirAttribute) -> Result<Attr<'a>> {
        Ok(self.scope.ctx.attr(self.id(handle)?))
    }

    pub fn loc(&self, handle: MlirLocation) -> Result<Loc> {
        let attr = self.attr(handle)?;
        some(attr.as_location(), "a location").map(|_| Loc::from_attr(attr.id()))
    }

    pub fn named(&self, entries: &[MlirNamedAttribute]) -> Result<Vec<NamedAttr>> {
        let entry = |it: &MlirNamedAttribute| {
            some(self.attr(it.name)?.as_bytes(), "an identifier")?;
            Ok(NamedAttr { name: self.id(it.name)?, value: self.id(it.attribute)? })
        };
        entries.iter().map(entry).collect()
    }
}

/// A parameter of a function.
pub trait Argument {
    /// The scope that it belongs to, if any.
    fn scope(&self) -> Option<Arc<Scope>> {
        None
    }
}

impl<I: Id> Argument for Handle<I> {
    fn scope(&self) -> Option<Arc<Scope>> {
        Some(self.resolve()?.0)
    }
}

impl<T> Argument for In<T> {}
impl<T> Argument for Out<T> {}
impl<A, R> Argument for Option<extern "C" fn(A, UserData) -> R> {}

/// What a body may give for the result `R`.
pub trait Export<R> {
    fn export(self, scope: u32) -> R;
}

macro_rules! plain {
    ($($ty:ty),*) => {$(
        impl Argument for $ty {}

        impl Export<$ty> for $ty {
            fn export(self, _: u32) -> $ty {
                self
            }
        }
    )*};
}
plain!((), bool, i8, u8, i16, u16, i32, u32, i64, u64, isize, usize, f32, f64);
plain!(Token, MlirStringRef, MlirNamedAttribute, CText, UserData);

macro_rules! exports {
    ($($from:ty => $to:ty, |$value:ident, $scope:pat_param| $convert:expr;)*) => {$(
        impl Export<$to> for $from {
            fn export(self, $scope: u32) -> $to {
                let $value = self;
                $convert
            }
        }
    )*};
    ($($view:ident $id:ident),*) => {
        exports! {$(
            $id => Handle<$id>, |id, scope| Handle::new(scope, id);
            $view<'_> => Handle<$id>, |view, scope| Handle::new(scope, view.id());
        )*}
    };
}
exports!(Op OpId, Value ValueId, Use UseId, Block BlockId, Region RegionId, Type TypeId, Attr AttrId);
exports! {
    usize => isize, |count, _| count as isize;
    usize => Handle<usize>, |index, scope| Handle::new(scope, index);
    bool => MlirLogicalResult, |succeeded, _| MlirLogicalResult { value: succeeded.into() };
    &[u8] => MlirStringRef, |bytes, _| MlirStringRef::to(bytes);
    &str => MlirStringRef, |text, _| MlirStringRef::to(text.as_bytes());
    &str => Token, |name, _| Token::named(name);
    Cow<'_, str> => Token, |name, _| Token::named(&name);
    &[u8] => Bytes, |bytes, _| In::to(bytes);
    NamedAttr => MlirNamedAttribute, |entry, scope| MlirNamedAttribute {
        name: Handle::new(scope, entry.name),
        attribute: Handle::new(scope, entry.value),
    };
}

impl<I> Export<Handle<I>> for Handle<I> {
    fn export(self, _: u32) -> Self {
        self
    }
}

impl<R: Default, T: Export<R>> Export<R> for Option<T> {
    fn export(self, scope: u32) -> R {
        self.map(|value| value.export(scope)).unwrap_or_default()
    }
}
