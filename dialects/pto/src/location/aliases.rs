//! The results of the alias analysis, and the questions that it answers about operands.

use std::ops::Range;

use hashbrown::{HashMap, HashSet};
use tilir_ir::{Op, OpId, Result, Value, ValueId};

use super::Footprint;
use super::reassignments::{Reaching, Reassignments};
use crate::AddressSpace;

/// How many origins one value may have, since each use of it counts for all of them.
const MAX_ORIGINS: usize = 1024;

/// The alias analysis of a function: which origins each value that refers to memory may point into.
///
/// Each value is a slice of a base. A base is either an origin, such as an allocation, an argument
/// or a reassignment, or a merge of other values, such as the result of a branch or a select. Bases
/// that are merged with each other form an equivalence class.
///
/// Each question names a value, and an op at which it is in scope.
pub struct AliasAnalysis<'a> {
    /// What each value refers to when it is made.
    pub(super) slices: HashMap<ValueId, Slice>,
    pub(super) reassignments: Reassignments<'a>,
    pub(super) moves: HashMap<ValueId, Moves>,
    /// The origin of each base; `None` for a merge.
    pub(super) bases: Vec<Option<Origin<'a>>>,
    /// The class of each base.
    pub(super) classes: Vec<usize>,
    /// The origins in each class that has a merge.
    pub(super) merged_origins: HashMap<usize, Vec<usize>>,
    /// The bases that a descriptor is moved away from.
    pub(super) left_bases: HashSet<usize>,
}

/// Where some memory comes from.
#[derive(Clone, Copy)]
pub(super) struct Origin<'a> {
    pub value: Value<'a>,
    /// Its place in an on-chip buffer. Without one it is an object of its own, or planned slots.
    pub footprint: Option<Footprint>,
}

/// What a reassigned descriptor refers to.
pub(super) struct Moves {
    /// After each of its reassignments.
    pub each: Vec<Slice>,
    /// The merge of those and of what it refers to at first.
    pub any: Slice,
}

/// The part of a base that a value may reach.
#[derive(Clone)]
pub(super) struct Slice {
    pub base: usize,
    pub bytes: Range<i64>,
    /// Whether the value starts at the first of those bytes.
    pub is_exact: bool,
    pub address: Option<Address>,
    /// See [`AliasAnalysis::addressed_by`].
    pub addressed_by: Option<OpId>,
}

impl Slice {
    pub const ALL: Range<i64> = 0..i64::MAX;
}

/// The first byte of a value, as a constant distance from something. Two with one base are that far
/// apart; of two with different bases this tells nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Address {
    /// What it is counted from.
    pub base: AddressBase,
    /// The bytes from there.
    pub offset: i64,
}

/// What an [`Address`] is counted from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AddressBase {
    /// The start of an on-chip buffer, so that the address is a constant.
    Buffer(AddressSpace),
    /// An address in an on-chip buffer that the kernel computes.
    Computed(AddressSpace, ValueId),
    /// Where a value starts when it is made: an argument, a tile yet to be planned, or one that is
    /// chosen as the kernel runs.
    Value(ValueId),
    /// Where an op such as `pto.tpop` points its operand.
    Reassignment(OpId),
}

impl Address {
    /// The address in its on-chip buffer, if it is a constant.
    pub fn constant(self) -> Option<i64> {
        matches!(self.base, AddressBase::Buffer(_)).then_some(self.offset)
    }
}

impl<'a> AliasAnalysis<'a> {
    /// Analyses a function, or all those under a module.
    pub fn of(root: Op<'a>) -> Self {
        super::trace::analyse(root)
    }

    /// Like [`Self::of`], but refuses a function with too many origins to visit for every operand.
    pub fn within_limit(function: Op<'a>) -> Result<Self> {
        let aliases = Self::of(function);
        match aliases.merged_origins.values().map(Vec::len).max() {
            Some(origins) if origins > MAX_ORIGINS => Err(function.error(format_args!(
                "lets control flow choose among {origins} tiles or views, but at most {MAX_ORIGINS} can be followed"
            ))),
            _ => Ok(aliases),
        }
    }

    pub(super) fn slice(&self, at: Op<'a>, value: Value<'a>) -> Option<&Slice> {
        let descriptor = self.reassignments.descriptor(value);
        let moves = || self.moves.get(&descriptor.id());
        match self.reassignments.reaching(descriptor, at) {
            Reaching::Definition => self.slices.get(&descriptor.id()),
            Reaching::Reassignment(index) => moves()?.each.get(index),
            Reaching::Several => Some(&moves()?.any),
        }
    }

    pub(super) fn parts(
        &self,
        at: Op<'a>,
        value: Value<'a>,
    ) -> impl Iterator<Item = (Origin<'a>, Range<i64>)> {
        self.slice(at, value).into_iter().flat_map(move |slice| {
            let (bases, bytes) = match self.bases[slice.base] {
                Some(_) => (std::slice::from_ref(&slice.base), slice.bytes.clone()),
                None => (&self.merged_origins[&self.classes[slice.base]][..], Slice::ALL),
            };
            bases.iter().filter_map(move |&base| Some((self.bases[base]?, bytes.clone())))
        })
    }

    /// Each origin that a value may refer to, with the bytes of it. An origin is an allocated tile,
    /// an argument, the result of a `pto.tassign`, or the operand that another op reassigns.
    pub fn origins(
        &self,
        at: Op<'a>,
        value: Value<'a>,
    ) -> impl Iterator<Item = (Value<'a>, Range<i64>)> {
        self.parts(at, value).map(|(origin, bytes)| (origin.value, bytes))
    }

    /// The origin of a value, if it is no merge and nothing moves it or a view of it.
    pub fn fixed_origin(&self, value: Value<'_>) -> Option<Value<'a>> {
        let base = self.slices.get(&value.id())?.base;
        Some(self.bases[base].filter(|_| !self.left_bases.contains(&base))?.value)
    }

    /// Where a value starts, unless that depends on which of its reassignments ran last.
    pub fn address(&self, at: Op<'a>, value: Value<'a>) -> Option<Address> {
        self.slice(at, value)?.address
    }

    /// The op that gave a value the address that it has: an allocation, a window, a slot or a
    /// reassignment. Views that keep the address are seen through.
    pub fn addressed_by(&self, at: Op<'a>, value: Value<'a>) -> Option<Op<'a>> {
        Some(at.ir().op(self.slice(at, value)?.addressed_by?))
    }

    /// Whether two values are sure to start at one address.
    pub fn same_start(&self, at: Op<'a>, a: Value<'a>, b: Value<'a>) -> bool {
        self.reassignments.descriptor(a) == self.reassignments.descriptor(b)
            || self.address(at, a).is_some_and(|address| self.address(at, b) == Some(address))
    }
}
