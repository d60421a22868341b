//! Adding ops, types, attributes and interfaces to a dialect from outside its crate.

use std::any::{Any, TypeId};
use std::hash::{Hash, Hasher};
use std::sync::atomic::{AtomicU64, Ordering};

use super::OpDef;
use crate::parametric::{ParametricDef, ParametricTable};

/// An interface of any type.
pub type AnyInterface = &'static (dyn Any + Sync);

/// What another crate adds to a dialect; see [`Context::extend`](crate::Context::extend).
///
/// An interface that is attached here hides one of the same type that was declared or attached
/// before. Canonicalization [`Patterns`](crate::rewrite::Patterns) add up instead.
///
/// ```
/// use tilir_ir::{Context, DialectExtension, Ir, Loc, builtin};
///
/// struct Cost(u32);
/// static COSTS: DialectExtension = DialectExtension {
///     op_interfaces: &[(&[&builtin::MODULE], &Cost(3))],
///     ..DialectExtension::of("builtin")
/// };
///
/// let ctx = Context::new(&[]);
/// ctx.extend(&COSTS)?;
/// let mut ir = Ir::new(&ctx);
/// let module = ir.create_module(Loc::UNKNOWN);
/// assert_eq!(ir.op(module).interface::<Cost>().map(|cost| cost.0), Some(3));
/// # Ok::<(), tilir_ir::RegistrationError>(())
/// ```
#[derive(Clone, Copy)]
pub struct DialectExtension {
    /// The name of the dialect.
    pub dialect: &'static str,
    /// More ops, in tables that [`ops!`](crate::ops) made.
    pub op_tables: &'static [&'static [&'static OpDef]],
    /// More types, in tables that [`types!`](crate::types!) made.
    pub type_tables: &'static [ParametricTable],
    /// More attributes, in tables that [`attrs!`](crate::attrs!) made.
    pub attr_tables: &'static [ParametricTable],
    /// Interfaces of the dialect as a whole.
    pub interfaces: &'static [AnyInterface],
    /// Lists of ops, each with an interface that they all get.
    pub op_interfaces: &'static [(&'static [&'static OpDef], AnyInterface)],
}

impl DialectExtension {
    /// An extension that adds nothing, for `..` syntax.
    pub const fn of(dialect: &'static str) -> Self {
        Self {
            dialect,
            op_tables: &[],
            type_tables: &[],
            attr_tables: &[],
            interfaces: &[],
            op_interfaces: &[],
        }
    }

    /// The types that it adds.
    pub fn types(&self) -> impl Iterator<Item = &'static ParametricDef> + use<> {
        self.type_tables.iter().copied().flatten().copied()
    }

    /// The attributes that it adds.
    pub fn attrs(&self) -> impl Iterator<Item = &'static ParametricDef> + use<> {
        self.attr_tables.iter().copied().flatten().copied()
    }

    /// The ops that it adds.
    pub fn ops(&self) -> impl Iterator<Item = &'static OpDef> + use<> {
        self.op_tables.iter().copied().flatten().copied()
    }
}

impl std::fmt::Debug for DialectExtension {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "an extension of {}", self.dialect)
    }
}

/// Why a dialect or an extension was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RegistrationError {
    /// A dialect of this name is known already.
    #[error("dialect '{0}' is registered already; a DialectExtension can add to it")]
    DuplicateDialect(&'static str),
    /// The same extension of this dialect is registered already.
    #[error("this extension of dialect '{0}' is registered already")]
    DuplicateExtension(&'static str),
    /// The extended dialect is not known.
    #[error("dialect '{0}' must be registered before it is extended")]
    UnknownDialect(&'static str),
    /// An op, a type or an attribute of this name is known already.
    #[error("'{0}' is declared already")]
    DuplicateMember(&'static str),
    /// An added op, type or attribute, and the extended dialect that its name does not start with.
    #[error("'{0}' is not of dialect '{1}'")]
    ForeignMember(&'static str, &'static str),
}

/// The extensions of a context.
#[derive(Default)]
pub(crate) struct Extensions {
    /// Each with a Bloom filter of the types of the interfaces that it attaches.
    registered: boxcar::Vec<(&'static DialectExtension, u64)>,
    /// The union of those filters. Passes ask for
    /// interfaces all the time, and nearly all the types that they ask for are never attached.
    attached_types: AtomicU64,
}

impl Extensions {
    pub fn add(&self, extension: &'static DialectExtension) {
        let of_ops = extension.op_interfaces.iter().map(|(_, interface)| interface);
        let types = of_ops.chain(extension.interfaces).map(|&it| (it as &dyn Any).type_id());
        let bits = types.fold(0, |bits, ty| bits | filter_bits(ty));
        self.registered.push((extension, bits));
        self.attached_types.fetch_or(bits, Ordering::Release);
    }

    /// In the order of their registration.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &'static DialectExtension> + '_ {
        self.first(self.registered.count()).map(|(extension, _)| extension)
    }

    fn first(
        &self,
        count: usize,
    ) -> impl DoubleEndedIterator<Item = (&'static DialectExtension, u64)> + '_ {
        (0..count).filter_map(|index| self.registered.get(index).copied())
    }

    #[inline]
    fn may_attach<T: Any>(&self) -> bool {
        let bits = filter_bits(TypeId::of::<T>());
        self.attached_types.load(Ordering::Acquire) & bits == bits
    }

    /// Those that may attach an interface of type `T`.
    #[inline]
    pub fn attaching<T: Any>(
        &self,
    ) -> impl DoubleEndedIterator<Item = &'static DialectExtension> + '_ {
        let bits = filter_bits(TypeId::of::<T>());
        let all = self.first(if self.may_attach::<T>() { self.registered.count() } else { 0 });
        all.filter_map(move |(extension, own)| (own & bits == bits).then_some(extension))
    }

    /// The interfaces of type `T` that are attached to an op, in the order of their registration.
    pub fn attached<T: Any>(
        &self,
        def: &'static OpDef,
    ) -> impl DoubleEndedIterator<Item = &'static T> + '_ {
        let entries = self.attaching::<T>().flat_map(|extension| extension.op_interfaces);
        entries.filter_map(move |&(ops, interface)| {
            (interface as &dyn Any).downcast_ref().filter(|_| ops.contains(&def))
        })
    }

    /// The last of the [`attached`](Self::attached).
    #[inline]
    pub fn last_attached<T: Any>(&self, def: &'static OpDef) -> Option<&'static T> {
        if !self.may_attach::<T>() {
            return None;
        }
        self.attached(def).next_back()
    }
}

/// The bits that stand for a type in the filter. For a known type this compiles to a constant.
#[inline]
fn filter_bits(ty: TypeId) -> u64 {
    /// A type's id is a hash already.
    struct Identity(u64);

    impl Hasher for Identity {
        fn finish(&self) -> u64 {
            self.0
        }

        fn write(&mut self, bytes: &[u8]) {
            self.0 = bytes.iter().fold(self.0, |hash, &byte| hash.rotate_left(8) ^ u64::from(byte));
        }

        #[inline]
        fn write_u64(&mut self, hash: u64) {
            self.0 ^= hash;
        }
    }

    let mut hasher = Identity(0);
    ty.hash(&mut hasher);
    let hash = hasher.finish();
    1 << (hash % 64) | 1 << (hash / 64 % 64)
}
