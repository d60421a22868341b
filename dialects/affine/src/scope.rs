//! Which values may be the dimensions and the symbols of a map.
//!
//! A scope is the body of a function or a module. A symbol does not change while its scope runs. A dimension may
//! also depend on the induction variables of affine loops.

use hashbrown::hash_map::Entry;
use hashbrown::{HashMap, HashSet};
use smallvec::{SmallVec, smallvec};
use tilir_ir::affine::AffineMap;
use tilir_ir::prelude::*;
use tilir_memref::SubView;

use crate::*;

/// The scopes of dialects that are only passed through.
const GENERIC_SCOPES: [&str; 3] = ["gpu.func", "gpu.launch", "llvm.func"];

fn is_scope(op: Op<'_>) -> bool {
    op.has(Trait::IsolatedFromAbove) || !op.is_registered() && GENERIC_SCOPES.contains(&op.name())
}

fn owner(value: Value<'_>) -> Option<Op<'_>> {
    value.block()?.parent()
}

/// Whether `user` is in a scope that a value is defined outside of.
fn is_captured(value: Value<'_>, user: Op<'_>) -> bool {
    user.ancestors().skip(1).take_while(|&outer| Some(outer) != owner(value)).any(is_scope)
}

fn is_induction_variable(value: Value<'_>) -> bool {
    let owner = owner(value).filter(|_| value.defining_op().is_none());
    For::counting(value).is_some() || owner.is_some_and(|op| op.is(&PARALLEL))
}

/// Whether `user` may have a value as a symbol.
pub fn is_symbol(value: Value<'_>, user: Op<'_>) -> bool {
    Proven::default().is_valid((value, false), user)
}

/// Whether `user` may have a value as a dimension. Every symbol is one.
pub fn is_dimension(value: Value<'_>, user: Op<'_>) -> bool {
    Proven::default().is_valid((value, true), user)
}

/// How many values a rewrite follows to tell a symbol from a dimension, so that a pass takes linear time.
const LOOKBACK: usize = 64;

/// What a value can be to a map.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Symbol,
    /// It depends on the variable of an affine loop, and on nothing that is not affine.
    Dimension,
    /// Only an `affine.apply`, a minimum or a maximum can take it.
    Other,
}

impl Kind {
    /// For rewrites. A value at the end of a long chain counts as a dimension, which is never invalid where a symbol
    /// was valid.
    pub fn of(value: Value<'_>, user: Op<'_>) -> Self {
        let search = |as_dimension| Proven::default().search((value, as_dimension), user, LOOKBACK);
        match search(false) {
            Some(true) => Self::Symbol,
            Some(false) if search(true) == Some(false) => Self::Other,
            _ => Self::Dimension,
        }
    }
}

/// Whether values are symbols or dimensions for the users in some scope, so that a chain of ops is followed only once.
#[derive(Default)]
pub(crate) struct Proven(HashMap<(ValueId, bool, Option<OpId>), bool>);

impl Proven {
    pub fn is_valid<'a>(&mut self, first: Source<'a>, user: Op<'a>) -> bool {
        self.search(first, user, usize::MAX) == Some(true)
    }

    /// Whether a value has the [`Kind::Dimension`].
    pub fn is_only_dimension<'a>(&mut self, value: Value<'a>, user: Op<'a>) -> bool {
        !self.is_valid((value, false), user) && self.is_valid((value, true), user)
    }

    /// `None` if the answer depends on more than `limit` values.
    fn search<'a>(&mut self, first: Source<'a>, user: Op<'a>, mut limit: usize) -> Option<bool> {
        if is_top_level(first.0) {
            return Some(first.0.ty().is_index());
        }
        let scope = user.ancestors().skip(1).find(|&outer| is_scope(outer)).map(Op::id);
        let key = |(value, as_dimension): Source<'a>| (value.id(), as_dimension, scope);
        // The values that are being examined, each with the length of `pending` without its sources.
        let mut path = SmallVec::<[_; 8]>::new();
        let mut pending: Sources<'a> = smallvec![first];
        while let Some(source) = pending.pop() {
            while path.last().is_some_and(|&(_, start)| start > pending.len()) {
                path.pop();
            }
            path.push((key(source), pending.len()));
            limit = limit.checked_sub(1)?;
            // A value counts as valid until one of its sources is not, which also ends a cycle.
            let is_valid = match self.0.entry(key(source)) {
                Entry::Occupied(known) => *known.get(),
                Entry::Vacant(new) => *new.insert(is_valid_given(source, user, &mut pending)),
            };
            if !is_valid {
                self.0.extend(path.into_iter().map(|(key, _)| (key, false)));
                return Some(false);
            }
        }
        Some(true)
    }
}

fn is_top_level(value: Value<'_>) -> bool {
    owner(value).is_some_and(is_scope)
}

/// Whether a value is valid if those that this adds to `sources` are.
fn is_valid_given<'a>(
    (value, as_dimension): Source<'a>,
    user: Op<'a>,
    sources: &mut Sources<'a>,
) -> bool {
    let is_fixed = |value| is_top_level(value) || is_captured(value, user);
    let op = match value.defining_op() {
        _ if !value.ty().is_index() => return false,
        _ if is_fixed(value) => return true,
        None => return as_dimension && is_induction_variable(value),
        Some(op) => op,
    };
    if op.is(&tilir_memref::DIM) || op.is(&tilir_tensor::DIM) {
        return is_fixed(op.operand(0)) || size_source(op, sources).is_some();
    }
    let is_affine = is_index_arithmetic(op);
    sources.extend(op.operands().map(|operand| (operand, as_dimension && is_affine)));
    is_affine || op.cast::<Mapped<'_>>().is_some() || op.num_regions() == 0 && op.is_pure()
}

/// The operands of one map or set of an op.
pub(crate) struct MapInputs<'a> {
    /// What the map is to the op.
    pub name: &'static str,
    pub dims: usize,
    pub symbols: usize,
    pub operands: Values<'a>,
}

/// The inputs of each map of a loop, a condition or an access. Only the op's declaration need be verified.
pub(crate) fn restricted_inputs(op: Op<'_>) -> SmallVec<[MapInputs<'_>; 2]> {
    let inputs = |name, dims: u32, symbols: u32, operands| MapInputs {
        name,
        dims: dims as usize,
        symbols: symbols as usize,
        operands,
    };
    let of_map = |name, map: &AffineMap, operands| inputs(name, map.dims, map.symbols, operands);
    let from = |start: usize, end| op.operands().slice(start..end);
    match_op!(op, {
        view @ For => smallvec![
            of_map("lower bound", view.lower_map(), view.lower_operands()),
            of_map("upper bound", view.upper_map(), view.upper_operands()),
        ],
        view @ Parallel => smallvec![
            of_map("lower bounds", view.lower_map(), from(0, view.lower_map().inputs())),
            of_map("upper bounds", view.upper_map(), from(view.lower_map().inputs(), usize::MAX)),
        ],
        view @ If => {
            let set = view.condition();
            smallvec![inputs("condition", set.dims, set.symbols, op.operands())]
        },
        _ => {
            let is_dma = op.is(&DMA_START) || op.is(&DMA_WAIT);
            let of_access = |access: MemoryAccess<'_>| {
                let (name, map, range) = (op.def().slot_name(access.slot), access.map, access.inputs());
                match is_dma {
                    // As upstream, a DMA op does not tell symbols from dimensions.
                    true => inputs(name, map.dims + map.symbols, 0, from(range.start, range.end)),
                    false => of_map(name, map, from(range.start, usize::MAX)),
                }
            };
            accesses(op).into_iter().map(of_access).collect()
        },
    })
}

fn is_index_arithmetic(op: Op<'_>) -> bool {
    [&APPLY, &DELINEARIZE_INDEX, &LINEARIZE_INDEX].contains(&op.def())
}

/// A value, and whether it needs to be only a dimension.
pub(crate) type Source<'a> = (Value<'a>, bool);

type Sources<'a> = SmallVec<[Source<'a>; 8]>;

/// Finds the size that a `dim` op gives where its memref is made, and adds it to `sources` unless it is static.
fn size_source<'a>(dim: Op<'a>, sources: &mut Sources<'a>) -> Option<()> {
    let mut memref = dim.operand(0);
    let dimension = tilir_shaped::asked_dimension(memref, dim.operand(1).constant())?;
    while let Some(cast) = memref.defined_by(&tilir_memref::CAST) {
        memref = Some(cast.only_operand()).filter(|source| source.ty().rank().is_some())?;
        // In a graph region, casts could form a cycle.
        cast.parent_region().filter(|region| !region.is_graph())?;
    }
    let maker = memref.defining_op().filter(|_| memref.ty().is_memref())?;
    let sizes = tilir_shaped::dynamic_sizes(maker).or_else(|| maker.cast().map(SubView::sizes))?;
    let shape = memref.ty().shape()?;
    if *shape.get(dimension)? == DYNAMIC {
        sources.push((sizes.get(tilir_ir::types::count_dynamic(&shape[..dimension]))?, false));
    }
    Some(())
}

/// Whether an op stays valid wherever its function is inlined: no map of it needs a value that is valid only because
/// it is at the top level.
pub(crate) fn is_valid_anywhere(op: Op<'_>) -> bool {
    // An `affine.apply` takes any index, but an argument that is a symbol here could become an induction variable.
    let symbols = op.is(&APPLY).then(|| op.operands().skip(Mapped(op).map().dims as usize));
    let restricted = restricted_inputs(op).into_iter().flat_map(|inputs| inputs.operands);
    let mut pending: Vec<_> = restricted.chain(symbols.into_iter().flatten()).collect();
    let mut seen = HashSet::new();
    while let Some(value) = pending.pop() {
        match value.defining_op() {
            _ if seen.len() > LOOKBACK => return false,
            None if is_induction_variable(value) => {}
            Some(source) if source.has(Trait::Constant) || is_index_arithmetic(source) => {
                pending.extend(source.operands().filter(|operand| seen.insert(operand.id())))
            }
            _ => return false,
        }
    }
    true
}
