//! Handles, and the table of the contexts that they point into.

use std::collections::BTreeMap;
use std::marker::PhantomData;
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError, RwLock};

use tilir_bindings::{CallError, Result, SymbolTable, Workspace};
use tilir_ir::{AttrId, BlockId, Context, Diagnostic, OpId, RegionId, TypeId, UseId, ValueId};

use crate::context::Handler;
use crate::passes::Pipelines;

/// What a handle names within its scope.
pub trait Id: Copy {
    fn from_index(index: usize) -> Self;
    fn index(self) -> usize;

    /// Its new id, after a context has adopted the loose scope that it was made in.
    fn moved(self, _adoption: &Adoption) -> Self {
        self
    }
}

macro_rules! ids {
    ($($id:ident $($offset:ident)?),*) => {$(
        impl Id for $id {
            fn from_index(index: usize) -> Self {
                $id::from_index(index)
            }

            fn index(self) -> usize {
                $id::index(self)
            }

            $(fn moved(self, adoption: &Adoption) -> Self {
                $id::from_index(self.index() + adoption.$offset)
            })?
        }
    )*};
}
ids!(OpId, ValueId, UseId, TypeId, AttrId, BlockId first_block, RegionId first_region);

impl Id for usize {
    fn from_index(index: usize) -> Self {
        index
    }

    fn index(self) -> usize {
        self
    }
}

/// The number of a scope above an index. Zero is null.
#[repr(C)]
#[derive(Clone, Copy, PartialEq)]
pub struct Handle<I> {
    pub bits: usize,
    id: PhantomData<I>,
}

impl<I> Default for Handle<I> {
    fn default() -> Self {
        Self { bits: 0, id: PhantomData }
    }
}

impl<I: Id> Handle<I> {
    pub fn new(scope: u32, id: I) -> Self {
        Self { bits: (scope as usize) << 32 | id.index(), id: PhantomData }
    }

    pub fn is_null(self) -> bool {
        self.bits == 0
    }

    /// Its scope's number and its id, as they are written.
    pub fn parts(self) -> (u32, I) {
        ((self.bits >> 32) as u32, I::from_index(self.bits as u32 as usize))
    }

    /// Its scope, if that still exists, and its id there.
    pub fn resolve(self) -> Option<(Arc<Scope>, I)> {
        let (mut number, mut id) = self.parts();
        let scopes = SCOPES.read().unwrap_or_else(PoisonError::into_inner);
        loop {
            match scopes.entries.get(&number)? {
                Entry::Live(scope) => return Some((Arc::clone(scope), id)),
                Entry::Adopted(adoption) => (number, id) = (adoption.by, id.moved(adoption)),
            }
        }
    }

    /// The same handle in the scope that adopted it, so that two handles of one object compare equal.
    pub fn settled(self) -> Self {
        self.resolve().map_or(self, |(scope, id)| Self::new(scope.number, id))
    }
}

pub type MlirContext = Handle<usize>;
pub type MlirDialect = Handle<usize>;
pub type MlirDiagnostic = Handle<usize>;
pub type MlirSymbolTable = Handle<usize>;
pub type MlirPassManager = Handle<usize>;
pub type MlirOpPassManager = Handle<usize>;
pub type MlirOperation = Handle<OpId>;
pub type MlirModule = Handle<OpId>;
pub type MlirRegion = Handle<RegionId>;
pub type MlirBlock = Handle<BlockId>;
pub type MlirValue = Handle<ValueId>;
pub type MlirOpOperand = Handle<UseId>;
pub type MlirType = Handle<TypeId>;
pub type MlirAttribute = Handle<AttrId>;
pub type MlirIdentifier = Handle<AttrId>;
pub type MlirLocation = Handle<AttrId>;
pub type MlirAffineMap = Handle<AttrId>;
pub type MlirIntegerSet = Handle<AttrId>;

/// A handle that belongs to no context. Zero is null.
#[repr(C)]
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Token(pub usize);

pub type MlirTypeID = Token;
pub type MlirDialectHandle = Token;
pub type MlirDialectRegistry = Token;
pub type MlirOpPrintingFlags = Token;
pub type MlirAsmState = Token;
pub type MlirBytecodeWriterConfig = Token;
pub type MlirPass = Token;

static NAMES: Mutex<Vec<&'static str>> = Mutex::new(Vec::new());

impl Token {
    /// The token for the name of a class, a dialect or a pass. Equal names get the same token.
    pub fn named(name: &str) -> Self {
        let mut names = lock(&NAMES);
        let index = names.iter().position(|known| *known == name).unwrap_or_else(|| {
            names.push(name.to_owned().leak());
            names.len() - 1
        });
        Self(index + 1)
    }

    pub fn name(self) -> Result<&'static str> {
        lock(&NAMES).get(self.0.wrapping_sub(1)).copied().ok_or_else(stale)
    }
}

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct MlirNamedAttribute {
    pub name: MlirIdentifier,
    pub attribute: MlirAttribute,
}

pub fn stale() -> CallError {
    CallError::misuse("a handle is null, or what it named has been destroyed")
}

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Objects that C creates and destroys, by numbers from 1.
pub struct Table<T> {
    pub items: BTreeMap<usize, T>,
    last: u32,
}

impl<T> Table<T> {
    pub const fn new() -> Self {
        Self { items: BTreeMap::new(), last: 0 }
    }

    pub fn insert(&mut self, item: T) -> usize {
        self.last = next_free(self.last, |number| self.items.contains_key(&(number as usize)));
        self.items.insert(self.last as usize, item);
        self.last as usize
    }

    pub fn get(&mut self, number: usize) -> Result<&mut T> {
        self.items.get_mut(&number).ok_or_else(stale)
    }

    pub fn remove(&mut self, number: usize) -> Result<T> {
        self.items.remove(&number).ok_or_else(stale)
    }
}

/// A number is reused only after four billion others, so a stale one is nearly always recognised.
fn next_free(last: u32, is_taken: impl Fn(u32) -> bool) -> u32 {
    (last.saturating_add(1)..u32::MAX)
        .chain(1..=last)
        .find(|&number| !is_taken(number))
        .unwrap_or(0)
}

/// The owner of handles: a context, or a "loose" scope. `mlir-c` creates blocks and regions without a context, so
/// each starts in a loose scope, which a context adopts when they are first used together.
pub struct Scope {
    pub number: u32,
    pub ctx: Arc<Context>,
    pub is_loose: bool,
    pub state: Mutex<State>,
}

/// What a scope holds.
pub struct State {
    pub work: Workspace,
    pub handlers: Table<Handler>,
    /// The diagnostics and notes that handlers are being shown, each with the number of its top-level diagnostic.
    pub diagnostics: Table<(Diagnostic, Option<usize>)>,
    pub symbol_tables: Table<SymbolTable>,
    pub pipelines: Pipelines,
    /// The regions of a loose scope that have not been destroyed.
    pub loose_regions: usize,
    /// The loose scopes that this one has adopted, whose old handles still resolve to it.
    adopted: Vec<u32>,
}

/// Where the blocks and regions of a loose scope have gone.
pub struct Adoption {
    by: u32,
    first_block: usize,
    first_region: usize,
}

enum Entry {
    Live(Arc<Scope>),
    Adopted(Adoption),
}

struct Scopes {
    entries: BTreeMap<u32, Entry>,
    last: u32,
}

static SCOPES: RwLock<Scopes> = RwLock::new(Scopes { entries: BTreeMap::new(), last: 0 });

fn scopes() -> std::sync::RwLockWriteGuard<'static, Scopes> {
    SCOPES.write().unwrap_or_else(PoisonError::into_inner)
}

impl Scope {
    fn new(number: u32, ctx: Arc<Context>, is_loose: bool) -> Arc<Self> {
        let state = Mutex::new(State {
            work: Workspace::new(&ctx),
            handlers: Table::new(),
            diagnostics: Table::new(),
            symbol_tables: Table::new(),
            pipelines: Pipelines::new(),
            loose_regions: 0,
            adopted: Vec::new(),
        });
        Arc::new(Self { number, ctx, is_loose, state })
    }

    /// The scope of calls that have no usable handle.
    pub fn nowhere() -> Arc<Self> {
        static NOWHERE: LazyLock<Arc<Scope>> =
            LazyLock::new(|| Scope::new(u32::MAX, Context::new(&[]), true));
        Arc::clone(&NOWHERE)
    }

    /// A new scope for a context, or a loose one.
    pub fn open(ctx: Option<Arc<Context>>) -> Arc<Self> {
        let is_loose = ctx.is_none();
        let ctx = ctx.unwrap_or_else(|| Arc::clone(&Self::nowhere().ctx));
        let mut scopes = scopes();
        scopes.last = next_free(scopes.last, |number| scopes.entries.contains_key(&number));
        let scope = Self::new(scopes.last, ctx, is_loose);
        scopes.entries.insert(scope.number, Entry::Live(Arc::clone(&scope)));
        scope
    }

    /// Makes all its handles stale.
    pub fn close(&self, state: &State) {
        let mut scopes = scopes();
        for number in state.adopted.iter().chain([&self.number]) {
            scopes.entries.remove(number);
        }
    }

    /// Takes over the blocks and regions of a loose scope, which have no arguments and no ops.
    pub fn adopt(&self, state: &mut State, loose: &Self) {
        let mut old = lock(&loose.state);
        let (from, to) = (&mut old.work.ir, &mut state.work.ir);
        // Ids are given out in order, so the copies are those that follow these two.
        let (first_block, first_region) = (to.block_count(), to.create_region().index() + 1);
        let adoption = Adoption { by: self.number, first_block, first_region };
        for block in (0..from.block_count()).map(BlockId::from_index) {
            let copy = to.create_block();
            if from.block(block).is_erased() {
                to.erase_block(copy);
            }
        }
        for region in (0..from.create_region().index()).map(RegionId::from_index) {
            let copy = to.create_region();
            for block in from.region(region).blocks() {
                to.insert_block(block.id().moved(&adoption), copy, None);
            }
        }
        state.loose_regions += old.loose_regions;
        state.adopted.append(&mut old.adopted);
        state.adopted.push(loose.number);
        scopes().entries.insert(loose.number, Entry::Adopted(adoption));
    }
}
