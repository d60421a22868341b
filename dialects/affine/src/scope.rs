//! Which values may be the dimensions and the symbols of a map.
//!
//! A scope is the body of a function or a module. A symbol does not change while its scope runs. A dimension may
//! also depend on the induction variables of affine loops.

use hashbrown::HashSet;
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

/// Whether a value depends on the variable of an affine loop, and on nothing that is not affine.
pub(crate) fn is_only_dimension(value: Value<'_>, user: Op<'_>) -> bool {
    !is_symbol(value, user) && is_dimension(value, user)
}

/// The values that are known to be symbols or dimensions for any user, so that a chain of ops is followed only once.
#[derive(Default)]
pub(crate) struct Proven(HashSet<(ValueId, bool)>);

impl Proven {
    pub fn is_valid<'a>(&mut self, first: Source<'a>, user: Op<'a>) -> bool {
        let (mut derived, mut depends_on_user) = (Vec::new(), false);
        let mut is_outside = |value| {
            let is_outside = is_captured(value, user);
            depends_on_user |= is_outside;
            is_outside
        };
        let is_top_level = |value| owner(value).is_some_and(is_scope);
        let is_valid = all_sources(first, &mut |value, as_dimension, sources| {
            let op = match value.defining_op() {
                _ if !value.ty().is_index() => return false,
                _ if is_top_level(value) || self.0.contains(&(value.id(), as_dimension)) => {
                    return true;
                }
                None => return as_dimension && is_induction_variable(value) || is_outside(value),
                Some(_) if is_outside(value) => return true,
                Some(op) => op,
            };
            derived.push((value.id(), as_dimension));
            if op.is(&tilir_memref::DIM) || op.is(&tilir_tensor::DIM) {
                let measured = op.operand(0);
                return is_top_level(measured)
                    || is_outside(measured)
                    || size_source(op, sources).is_some();
            }
            let is_affine = is_index_arithmetic(op);
            sources.extend(op.operands().map(|operand| (operand, as_dimension && is_affine)));
            is_affine || op.cast::<Mapped<'_>>().is_some() || op.num_regions() == 0 && op.is_pure()
        });
        if is_valid && !depends_on_user {
            self.0.extend(derived);
        }
        is_valid
    }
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

/// Whether a value passes a test, and so does each further one that the test asks for.
fn all_sources<'a>(
    first: Source<'a>,
    test: &mut dyn FnMut(Value<'a>, bool, &mut Vec<Source<'a>>) -> bool,
) -> bool {
    let (mut pending, mut seen) = (Vec::new(), HashSet::new());
    let mut next = Some(first);
    while let Some((value, as_dimension)) = next {
        if !test(value, as_dimension, &mut pending) {
            return false;
        }
        next = std::iter::from_fn(|| pending.pop())
            .find(|&(value, kind)| seen.insert((value.id(), kind)));
    }
    true
}

/// Finds the size that a `dim` op gives where its memref is made, and adds it to `sources` unless it is static.
fn size_source<'a>(dim: Op<'a>, sources: &mut Vec<Source<'a>>) -> Option<()> {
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
    restricted.chain(symbols.into_iter().flatten()).all(|input| {
        all_sources((input, true), &mut |value, _, sources| match value.defining_op() {
            None => is_induction_variable(value),
            Some(op) => {
                sources.extend(op.operands().map(|operand| (operand, true)));
                op.has(Trait::Constant) || is_index_arithmetic(op)
            }
        })
    })
}
