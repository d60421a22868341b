//! Which values may be the dimensions and the symbols of a map.
//!
//! A scope is the body of a function or a module. A symbol does not change while its scope runs. A dimension may
//! also depend on the induction variables of affine loops.

use hashbrown::HashSet;
use tilir_ir::prelude::*;
use tilir_memref::SubView;

use crate::{APPLY, DELINEARIZE_INDEX, For, LINEARIZE_INDEX, Mapped, PARALLEL, YIELD};

/// The scopes of dialects that are only passed through.
const GENERIC_SCOPES: [&str; 3] = ["gpu.func", "gpu.launch", "llvm.func"];

fn is_scope(op: Op<'_>) -> bool {
    op.has(Trait::IsolatedFromAbove) || !op.is_registered() && GENERIC_SCOPES.contains(&op.name())
}

/// Whether a value is defined directly in a scope, or outside the innermost one around `user`.
fn is_top_level(value: Value<'_>, user: Op<'_>) -> bool {
    let Some(owner) = value.block().and_then(Block::parent) else { return false };
    is_scope(owner) || user.ancestors().skip(1).take_while(|&outer| outer != owner).any(is_scope)
}

fn is_induction_variable(value: Value<'_>) -> bool {
    let owner = value.block().and_then(Block::parent).filter(|_| value.defining_op().is_none());
    For::counting(value).is_some() || owner.is_some_and(|op| op.is(&PARALLEL))
}

/// Whether `user` may have a value as a symbol.
pub fn is_symbol(value: Value<'_>, user: Op<'_>) -> bool {
    is_valid(value, user, false)
}

/// Whether `user` may have a value as a dimension. Every symbol is one.
pub fn is_dimension(value: Value<'_>, user: Op<'_>) -> bool {
    is_valid(value, user, true)
}

/// Whether a value depends on the variable of an affine loop, and on nothing that is not affine.
pub(crate) fn is_only_dimension(value: Value<'_>, user: Op<'_>) -> bool {
    !is_symbol(value, user) && is_dimension(value, user)
}

fn is_valid<'a>(value: Value<'a>, user: Op<'a>, as_dimension: bool) -> bool {
    all_sources((value, as_dimension), &mut |value, as_dimension, sources| {
        if !value.ty().is_index() {
            return false;
        }
        let op = match value.defining_op() {
            _ if is_top_level(value, user) => return true,
            None => return as_dimension && is_induction_variable(value),
            Some(op) => op,
        };
        if op.is(&tilir_memref::DIM) || op.is(&tilir_tensor::DIM) {
            return is_top_level(op.operand(0), user) || size_source(op, sources).is_some();
        }
        let is_affine = is_index_arithmetic(op);
        sources.extend(op.operands().map(|operand| (operand, as_dimension && is_affine)));
        is_affine || op.cast::<Mapped<'_>>().is_some() || op.num_regions() == 0 && op.is_pure()
    })
}

fn is_index_arithmetic(op: Op<'_>) -> bool {
    [&APPLY, &DELINEARIZE_INDEX, &LINEARIZE_INDEX].contains(&op.def())
}

/// A value, and whether it needs to be only a dimension.
type Source<'a> = (Value<'a>, bool);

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
    let inputs = match crate::accesses(op) {
        // These take any index, but an argument that is a symbol here could become an induction variable.
        _ if op.is(&APPLY) => Mapped(op).operands().skip(Mapped(op).map().dims as usize).collect(),
        _ if op.cast::<Mapped<'_>>().is_some() || is_index_arithmetic(op) || op.is(&YIELD) => {
            Vec::new()
        }
        _ if let Some(view) = op.cast::<For<'_>>() => {
            view.lower_operands().chain(view.upper_operands()).collect()
        }
        accesses if accesses.is_empty() => op.operands().collect(),
        accesses => accesses.iter().flat_map(|access| access.operands()).collect(),
    };
    inputs.into_iter().all(|input| {
        all_sources((input, true), &mut |value, _, sources| match value.defining_op() {
            None => is_induction_variable(value),
            Some(op) => {
                sources.extend(op.operands().map(|operand| (operand, true)));
                op.has(Trait::Constant) || is_index_arithmetic(op)
            }
        })
    })
}
