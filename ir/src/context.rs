//! The context: dialects, and everything that is interned.

use std::any::Any;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use crate::attrs::{AttrKind, Resource};
use crate::decl::{Dialect, DialectExtension, Extensions, OpDef, RegistrationError};
use crate::intern::Interner;
use crate::parametric::ParametricDef;
use crate::source::Source;
use crate::types::TypeKind;
use crate::{Attr, AttrId, Type, TypeId, builtin};

/// Owns the types, attributes, resources and source texts of any number of [`Ir`](crate::Ir)s,
/// and knows their dialects.
///
/// Everything works through a shared reference and from any thread. Nothing is freed before the
/// context is.
pub struct Context {
    pub(crate) types: Interner<TypeKind>,
    pub(crate) attrs: Interner<AttrKind>,
    pub(crate) resources: boxcar::Vec<Resource>,
    pub(crate) resource_names: Mutex<hashbrown::HashMap<String, crate::attrs::NameUses>>,
    pub(crate) sources: boxcar::Vec<Arc<Source>>,
    pub(crate) distinct_count: AtomicU64,
    pub(crate) min_version: Mutex<crate::min_version::InternedMinVersion>,
    /// Until this is set, the printer need not search for aliases.
    may_need_aliases: AtomicBool,
    dialects: boxcar::Vec<&'static Dialect>,
    pub(crate) extensions: Extensions,
    /// A later setting overrides an earlier one of the same type.
    settings: boxcar::Vec<Box<dyn Any + Send + Sync>>,
    allows_unregistered: AtomicBool,
    uses_threads: AtomicBool,
}

impl Context {
    /// A context that knows `dialects` and builtin.
    ///
    /// # Panics
    /// If two dialects have one name; [`register`](Self::register) returns that as an error.
    pub fn new(dialects: &[&'static Dialect]) -> Arc<Self> {
        let ctx = Self {
            types: Interner::default(),
            attrs: Interner::default(),
            resources: boxcar::Vec::new(),
            resource_names: Mutex::default(),
            sources: boxcar::Vec::new(),
            distinct_count: AtomicU64::new(0),
            min_version: Mutex::default(),
            may_need_aliases: AtomicBool::new(false),
            dialects: boxcar::Vec::new(),
            extensions: Extensions::default(),
            settings: boxcar::Vec::new(),
            allows_unregistered: AtomicBool::new(false),
            uses_threads: AtomicBool::new(true),
        };
        ctx.intern_common_types();
        ctx.intern_common_attrs();
        for dialect in [&builtin::DIALECT].iter().chain(dialects) {
            ctx.register(dialect).unwrap_or_else(|error| panic!("{error}"));
        }
        Arc::new(ctx)
    }

    /// A new context with the same dialects and extensions, and nothing else of this one.
    pub fn with_same_dialects(&self) -> Arc<Self> {
        let ctx = Self::new(&self.dialects().skip(1).collect::<Vec<_>>());
        self.extensions.iter().for_each(|extension| ctx.extensions.add(extension));
        ctx
    }

    /// Adds a dialect, whose name must be new.
    pub fn register(&self, dialect: &'static Dialect) -> Result<(), RegistrationError> {
        if self.dialect(dialect.name).is_some() {
            return Err(RegistrationError::DuplicateDialect(dialect.name));
        }
        self.dialects.push(dialect);
        Ok(())
    }

    /// Adds ops, types, attributes and interfaces to a known dialect.
    pub fn extend(&self, extension: &'static DialectExtension) -> Result<(), RegistrationError> {
        let name = extension.dialect;
        let dialect = self.dialect(name).ok_or(RegistrationError::UnknownDialect(name))?;
        if self.extensions.iter().any(|known| std::ptr::eq(known, extension)) {
            return Err(RegistrationError::DuplicateExtension(name));
        }
        let enums = dialect.enums.iter().filter_map(|def| Some(def.dialect_and_mnemonic()?.1));
        let has_type =
            |def: &ParametricDef| self.types_of(dialect).any(|it| it.mnemonic == def.mnemonic);
        let has_attr = |def: &ParametricDef| {
            self.attrs_of(dialect)
                .map(|it| it.mnemonic)
                .chain(enums.clone())
                .any(|it| it == def.mnemonic)
        };
        check_added(
            name,
            extension.ops().map(|def| (def.name, self.readable_def(def.name).is_some())),
        )?;
        check_added(name, extension.types().map(|def| (def.name, has_type(def))))?;
        check_added(name, extension.attrs().map(|def| (def.name, has_attr(def))))?;
        self.extensions.add(extension);
        Ok(())
    }

    /// The ops of a dialect, and then those that extensions add to it.
    pub fn ops_of(&self, dialect: &Dialect) -> impl Iterator<Item = &'static OpDef> + use<'_> {
        dialect.ops().chain(self.extensions_of(dialect.name).flat_map(DialectExtension::ops))
    }

    /// The declared types of a dialect, and then those that extensions add to it.
    pub fn types_of(
        &self,
        dialect: &Dialect,
    ) -> impl Iterator<Item = &'static ParametricDef> + use<'_> {
        dialect.types().chain(self.extensions_of(dialect.name).flat_map(DialectExtension::types))
    }

    /// The declared attributes of a dialect, and then those that extensions add to it.
    pub fn attrs_of(
        &self,
        dialect: &Dialect,
    ) -> impl Iterator<Item = &'static ParametricDef> + use<'_> {
        dialect.attrs().chain(self.extensions_of(dialect.name).flat_map(DialectExtension::attrs))
    }

    /// The interface of type `T` of the dialect with a given name, declared or attached.
    pub fn dialect_interface<T: Any>(&self, dialect: &str) -> Option<&'static T> {
        self.dialect_interfaces(dialect).next_back()
    }

    /// The declared interface of type `T` of a dialect, and then each attached one.
    pub(crate) fn dialect_interfaces<T: Any>(
        &self,
        dialect: &str,
    ) -> impl DoubleEndedIterator<Item = &'static T> {
        let declared = self.dialect(dialect).and_then(Dialect::interface);
        let own = self.extensions.attaching::<T>().filter(move |it| it.dialect == dialect);
        let attached = own.flat_map(|extension| extension.interfaces);
        declared.into_iter().chain(attached.filter_map(|&it| (it as &dyn Any).downcast_ref()))
    }

    fn extensions_of(
        &self,
        dialect: &str,
    ) -> impl DoubleEndedIterator<Item = &'static DialectExtension> {
        self.extensions.iter().filter(move |extension| extension.dialect == dialect)
    }

    /// The interface of type `T` of a kind of op, declared or attached.
    #[inline]
    pub fn op_interface<T: Any>(&self, def: &'static OpDef) -> Option<&'static T> {
        self.extensions.last_attached(def).or_else(|| def.interface())
    }

    /// The known dialects, in the order of their registration.
    pub fn dialects(&self) -> impl Iterator<Item = &'static Dialect> + '_ {
        self.dialects.iter().map(|(_, dialect)| *dialect)
    }

    /// The dialect with a given name.
    pub fn dialect(&self, name: &str) -> Option<&'static Dialect> {
        self.dialects().find(|dialect| dialect.name == name)
    }

    /// The dialect that the part of `name` before its first dot names.
    pub fn dialect_of(&self, name: &str) -> Option<&'static Dialect> {
        self.dialect(name.split_once('.')?.0)
    }

    /// The declaration of the op with a given full name. This searches; keep the answer.
    pub fn op_def(&self, name: &str) -> Option<&'static OpDef> {
        self.ops_of(self.dialect_of(name)?).find(|def| def.name == name)
    }

    /// Whether ops, types and attributes of unknown dialects are accepted. Off at first.
    pub fn allows_unregistered_dialects(&self) -> bool {
        self.allows_unregistered.load(Ordering::Relaxed)
    }

    /// Sets [`allows_unregistered_dialects`](Self::allows_unregistered_dialects).
    pub fn set_allows_unregistered_dialects(&self, allow: bool) {
        self.allows_unregistered.store(allow, Ordering::Relaxed);
    }

    /// The setting of type `T`, if there is one: what a tool was told that a dialect needs to know,
    /// such as the target to verify for.
    pub fn setting<T: Any + Copy>(&self) -> Option<T> {
        let newest_first = (0..self.settings.count()).rev();
        newest_first.filter_map(|index| self.settings.get(index)?.downcast_ref()).next().copied()
    }

    /// Gives the [`setting`](Self::setting) of type `T` a value.
    pub fn set_setting<T: Any + Copy + Send + Sync>(&self, value: T) {
        self.settings.push(Box::new(value));
    }

    /// Whether large jobs may use several threads. On at first.
    pub fn uses_threads(&self) -> bool {
        self.uses_threads.load(Ordering::Relaxed)
    }

    /// Sets [`uses_threads`](Self::uses_threads).
    pub fn set_uses_threads(&self, enable: bool) {
        self.uses_threads.store(enable, Ordering::Relaxed);
    }

    /// The view of a type.
    #[inline]
    pub fn ty(&self, id: TypeId) -> Type<'_> {
        Type { ctx: self, entry: self.types.get(id.index()) }
    }

    /// The view of an attribute.
    #[inline]
    pub fn attr(&self, id: AttrId) -> Attr<'_> {
        Attr { ctx: self, entry: self.attrs.get(id.index()) }
    }

    /// How many types exist, for sizing a side table.
    pub fn type_count(&self) -> usize {
        self.types.len()
    }

    /// How many attributes exist, for sizing a side table.
    pub(crate) fn attr_count(&self) -> usize {
        self.attrs.len()
    }

    pub(crate) fn expect_aliases(&self) {
        self.may_need_aliases.store(true, Ordering::Relaxed);
    }

    pub(crate) fn may_need_aliases(&self) -> bool {
        self.may_need_aliases.load(Ordering::Relaxed)
    }
}

/// Checks the ops, the types or the attributes that an extension adds: each name, and whether the dialect has it.
fn check_added(
    dialect: &'static str,
    added: impl Iterator<Item = (&'static str, bool)>,
) -> Result<(), RegistrationError> {
    let mut names = hashbrown::HashSet::new();
    for (name, is_known) in added {
        if name.split('.').next() != Some(dialect) {
            return Err(RegistrationError::ForeignMember(name, dialect));
        }
        if is_known || !names.insert(name) {
            return Err(RegistrationError::DuplicateMember(name));
        }
    }
    Ok(())
}

impl std::fmt::Debug for Context {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let dialects: Vec<_> = self.dialects().map(|dialect| dialect.name).collect();
        f.debug_struct("Context").field("dialects", &dialects).finish_non_exhaustive()
    }
}
