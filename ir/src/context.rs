//! The context: dialects, and everything that is interned.

use std::any::Any;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use crate::attrs::{AttrKind, Resource};
use crate::decl::{Dialect, OpDef};
use crate::intern::Interner;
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
    /// The names in use, each with the last suffix tried to make it unique.
    pub(crate) resource_names: Mutex<hashbrown::HashMap<String, u32>>,
    pub(crate) sources: boxcar::Vec<Arc<Source>>,
    pub(crate) distinct_count: AtomicU64,
    pub(crate) census: Mutex<crate::syntax::Census>,
    /// Until this is set, the printer need not search for aliases.
    may_need_aliases: AtomicBool,
    dialects: boxcar::Vec<&'static Dialect>,
    /// Of those of one type, the last counts.
    settings: boxcar::Vec<Box<dyn Any + Send + Sync>>,
    allows_unregistered: AtomicBool,
    uses_threads: AtomicBool,
}

impl Context {
    /// A context that knows `dialects` and builtin.
    pub fn new(dialects: &[&'static Dialect]) -> Arc<Self> {
        let ctx = Self {
            types: Interner::default(),
            attrs: Interner::default(),
            resources: boxcar::Vec::new(),
            resource_names: Mutex::default(),
            sources: boxcar::Vec::new(),
            distinct_count: AtomicU64::new(0),
            census: Mutex::default(),
            may_need_aliases: AtomicBool::new(false),
            dialects: boxcar::Vec::new(),
            settings: boxcar::Vec::new(),
            allows_unregistered: AtomicBool::new(false),
            uses_threads: AtomicBool::new(true),
        };
        ctx.intern_common_types();
        ctx.intern_common_attrs();
        ctx.register(&builtin::DIALECT);
        dialects.iter().for_each(|dialect| ctx.register(dialect));
        Arc::new(ctx)
    }

    /// Adds a dialect, unless one of its name is known.
    pub fn register(&self, dialect: &'static Dialect) {
        if self.dialect(dialect.name).is_none() {
            self.dialects.push(dialect);
        }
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
        self.dialect_of(name)?.ops().find(|def| def.name == name)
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

impl std::fmt::Debug for Context {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let dialects: Vec<_> = self.dialects().map(|dialect| dialect.name).collect();
        f.debug_struct("Context").field("dialects", &dialects).finish_non_exhaustive()
    }
}
