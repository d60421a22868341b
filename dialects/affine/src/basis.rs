//! The shape, or basis, of `affine.linearize_index` and `affine.delinearize_index`.

use tilir_ir::prelude::*;
use tilir_shaped::mixed::{self, Mixed, MixedList};

use crate::{DELINEARIZE_INDEX, Delinearize, LINEARIZE_INDEX, Linearize};

/// The size for each index. Only the first may be missing.
pub(crate) type Basis = Vec<Option<Mixed>>;

fn padded(sizes: MixedList, rank: usize) -> Basis {
    let missing = std::iter::repeat_n(None, rank.saturating_sub(sizes.len()));
    missing.chain(sizes.into_iter().map(Some)).collect()
}

impl Delinearize<'_> {
    /// The size for each result. Only the first may be missing.
    pub fn basis(self) -> Vec<Option<Mixed>> {
        padded(mixed::join(self.static_basis(), self.dynamic_basis()), self.0.num_results())
    }
}

impl Linearize<'_> {
    /// The size for each index. Only the first may be missing.
    pub fn basis(self) -> Vec<Option<Mixed>> {
        padded(mixed::join(self.static_basis(), self.dynamic_basis()), self.multi_index().len())
    }
}

/// The sizes that are given.
pub(crate) fn given(basis: &[Option<Mixed>]) -> MixedList {
    basis.iter().flatten().copied().collect()
}

/// Describes an `affine.delinearize_index`.
pub(crate) fn delinearize(ir: &Ir, linear: ValueId, basis: &[Option<Mixed>]) -> OpState {
    let mut state = OpState::grouped(&DELINEARIZE_INDEX, &[&[linear]]);
    mixed::add_to(&mut state, ir.ctx(), Delinearize::ATTRS.static_basis.name, &given(basis));
    state.results(&vec![ir.value(linear).type_id(); basis.len()])
}

/// Describes an `affine.linearize_index` of at least one index.
pub(crate) fn linearize(
    ir: &Ir,
    indices: &[ValueId],
    basis: &[Option<Mixed>],
    disjoint: bool,
) -> OpState {
    let mut state = OpState::new(&LINEARIZE_INDEX, Loc::UNKNOWN);
    state.push_operand_group(indices);
    mixed::add_to(&mut state, ir.ctx(), Linearize::ATTRS.static_basis.name, &given(basis));
    state
        .with(ir.ctx(), Linearize::ATTRS.disjoint, disjoint)
        .results(&[ir.value(indices[0]).type_id()])
}

pub(crate) fn min_version(op: Op<'_>) -> Option<(Syntax, &'static str)> {
    op.results()
        .any(|result| result.ty().is_vector())
        .then_some((Syntax::Llvm23, "a vector of indices"))
}

/// The indices of a row-major position, given each size but the outermost. The sizes must be positive.
pub(crate) fn split(mut position: i64, inner_sizes: &[i64]) -> Vec<i64> {
    let mut indices = vec![0; inner_sizes.len() + 1];
    for (index, &size) in indices[1..].iter_mut().zip(inner_sizes).rev() {
        (*index, position) = (position.rem_euclid(size), position.div_euclid(size));
    }
    indices[0] = position;
    indices
}

/// The row-major position of some indices, given each size but the outermost, unless it overflows.
pub(crate) fn join(indices: &[i64], inner_sizes: &[i64]) -> Option<i64> {
    let (&first, rest) = indices.split_first()?;
    let mut steps = rest.iter().zip(inner_sizes);
    steps
        .try_fold(first, |position, (&index, &size)| position.checked_mul(size)?.checked_add(index))
}
