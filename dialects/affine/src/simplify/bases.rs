//! Simplifying `affine.linearize_index` and `affine.delinearize_index`.

use tilir_ir::ValueIds;
use tilir_ir::affine::AffineExpr;
use tilir_ir::num::{ApInt, Number};
use tilir_ir::prelude::*;
use tilir_ir::rewrite::{Constants, FoldResult, Folded, Rewriter, require};
use tilir_shaped::Mixed;

use super::index_attr;
use crate::basis::{self, Basis, delinearize, linearize};
use crate::scope::Kind;
use crate::{Delinearize, Linearize, build};

const UNIT: Option<Mixed> = Some(Mixed::Static(1));

/// The basis with numbers for the sizes that are positive constants, if there are any.
fn with_constant_sizes(ir: &Ir, mut basis: Basis) -> Option<Basis> {
    let mut changed = false;
    for size in basis.iter_mut().flatten() {
        changed |=
            tilir_shaped::mixed::absorb_constants(ir, std::slice::from_mut(size), |it| it > 0);
    }
    changed.then_some(basis)
}

/// Each size but the outermost, if all are numbers.
fn inner_sizes(basis: &[Option<Mixed>]) -> Option<Vec<i64>> {
    basis[1..].iter().map(|&size| Some(size?.stored()).filter(|&it| it != DYNAMIC)).collect()
}

fn update(op: Op<'_>, state: OpState) -> Folded {
    Folded::update(OpState { discardable: op.discardable().into(), ..state })
}

pub(crate) fn fold_delinearize(op: Op<'_>, constants: &Constants<'_>) -> Option<Folded> {
    let (linear, basis) = (Delinearize(op).linear_index(), Delinearize(op).basis());
    if basis.len() == 1 {
        return Some(linear.into());
    }
    if let Some(basis) = with_constant_sizes(op.ir(), basis.clone()) {
        return Some(update(op, delinearize(op.ir(), linear.id(), &basis)));
    }
    let position = constants[Delinearize::OPERANDS.linear_index]?.as_i64()?;
    let indices = basis::split(position, &inner_sizes(&basis)?);
    Some(Folded::Many(indices.into_iter().map(|it| FoldResult::from(index_attr(op, it))).collect()))
}

pub(crate) fn fold_linearize(op: Op<'_>, constants: &Constants<'_>) -> Option<Folded> {
    let (view, basis) = (Linearize(op), Linearize(op).basis());
    if basis.len() == 1 {
        return Some(view.multi_index().at(0).into());
    }
    if let Some(basis) = with_constant_sizes(op.ir(), basis.clone()) {
        return Some(update(
            op,
            linearize(op.ir(), &view.multi_index().ids(), &basis, view.disjoint()),
        ));
    }
    let indices: Vec<_> =
        constants[..basis.len()].iter().map(|&it| it?.as_i64()).collect::<Option<_>>()?;
    Some(index_attr(op, basis::join(&indices, &inner_sizes(&basis)?)?).into())
}

fn is_zero(value: Value<'_>) -> bool {
    value.constant().and_then(Attr::as_i64) == Some(0)
}

/// A zero of the type of the matched op's results.
fn zero(rw: &mut Rewriter<'_>, id: OpId) -> Option<ValueId> {
    let ty = rw.op(id).result(0).ty();
    let (value, ty) = (Number::from(ApInt::zero(64)).into_attr(ty)?, ty.id());
    rw.constant(value, ty)
}

/// The indices of `linear` in a basis, which may be empty.
fn split(rw: &mut Rewriter<'_>, linear: ValueId, basis: &[Option<Mixed>]) -> ValueIds {
    if basis.is_empty() {
        return ValueIds::new();
    }
    let op = rw.build(delinearize(rw, linear, basis));
    rw.op(op).results().ids()
}

/// The index for a size of 1 is 0.
pub(crate) fn delinearize_unit_sizes(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let (linear, basis) =
        (Delinearize(rw.op(id)).linear_index().id(), Delinearize(rw.op(id)).basis());
    require(basis.contains(&UNIT))?;
    let zero = zero(rw, id)?;
    let kept: Basis = basis.iter().copied().filter(|&size| size != UNIT).collect();
    let mut indices = split(rw, linear, &kept).into_iter();
    let result = |&size| {
        if size == UNIT { zero } else { indices.next().expect("each other size has an index") }
    };
    let results: ValueIds = basis.iter().map(result).collect();
    rw.replace(id, &results);
    Some(())
}

/// The disjoint `affine.linearize_index` that an `affine.delinearize_index` takes apart.
fn disjoint_source(op: Op<'_>) -> Option<Linearize<'_>> {
    require(!op.parent_region()?.is_graph())?;
    Delinearize(op).linear_index().defined_as().filter(|source: &Linearize<'_>| source.disjoint())
}

/// Replaces an `affine.delinearize_index` of a disjoint source whose last `taken` indices give the last results,
/// `tail`. The other results come from the other indices.
fn replace_tail(
    rw: &mut Rewriter<'_>,
    id: OpId,
    taken: usize,
    tail: &[Option<Mixed>],
) -> Option<()> {
    let (source, basis) = (disjoint_source(rw.op(id))?, Delinearize(rw.op(id)).basis());
    let (indices, source_basis) = (source.multi_index().ids(), source.basis());
    let (kept, head) = (indices.len() - taken, &basis[..basis.len() - tail.len()]);
    let mut results = match (head.len(), kept) {
        (0, _) => ValueIds::new(),
        (count, 0) => smallvec::smallvec![zero(rw, id)?; count],
        _ => {
            let linear =
                rw.build_value(linearize(rw, &indices[..kept], &source_basis[..kept], true));
            split(rw, linear, head)
        }
    };
    match indices[kept..] {
        [last] if tail.len() > 1 => results.extend(split(rw, last, tail)),
        _ => results.extend_from_slice(&indices[kept..]),
    }
    rw.replace(id, &results);
    Some(())
}

/// Where two bases end alike, the last indices come back as they went in.
pub(crate) fn delinearize_of_linearize(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let (joined, basis) = (disjoint_source(rw.op(id))?.basis(), Delinearize(rw.op(id)).basis());
    let pairs = joined.iter().rev().zip(basis.iter().rev());
    let mut count = pairs.take_while(|(a, b)| a == b && a.is_some()).count();
    if count + 1 == basis.len() && count + 1 == joined.len() {
        count += 1;
    }
    require(count > 0)?;
    replace_tail(rw, id, count, &basis[basis.len() - count..])
}

/// Where the last sizes multiply to the last size of the source, their indices come from its last index alone.
pub(crate) fn split_last_index(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let target = (*disjoint_source(rw.op(id))?.basis().last()?)?.stored();
    let (basis, mut product) = (Delinearize(rw.op(id)).basis(), 1i64);
    for (start, &size) in basis.iter().enumerate().rev() {
        product = product.checked_mul(Some(size?.stored()).filter(|&size| size > 0)?)?;
        if product >= target {
            require(product == target && basis.len() - start > 1)?;
            return replace_tail(rw, id, 1, &basis[start..]);
        }
    }
    None
}

fn relinearize(rw: &mut Rewriter<'_>, id: OpId, indices: &[ValueId], basis: &[Option<Mixed>]) {
    rw.replace_with(id, linearize(rw, indices, basis, Linearize(rw.op(id)).disjoint()));
}

pub(crate) fn leading_zero(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let view = Linearize(rw.op(id));
    require(view.multi_index().len() > 1 && is_zero(view.multi_index().at(0)))?;
    let (indices, basis) = (view.multi_index().ids(), view.basis());
    relinearize(rw, id, &indices[1..], &basis[1..]);
    Some(())
}

/// An index for a size of 1 adds nothing if it is 0, as `disjoint` promises.
pub(crate) fn linearize_unit_sizes(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let view = Linearize(rw.op(id));
    let pairs = view.multi_index().zip(view.basis());
    let kept = pairs.filter(|&(index, size)| size != UNIT || !(view.disjoint() || is_zero(index)));
    let (indices, basis): (ValueIds, Basis) = kept.map(|(index, size)| (index.id(), size)).unzip();
    require(indices.len() < view.multi_index().len())?;
    if indices.is_empty() {
        let zero = zero(rw, id)?;
        rw.replace(id, &[zero]);
    } else {
        relinearize(rw, id, &indices, &basis);
    }
    Some(())
}

/// Indices that are consecutive results of one `affine.delinearize_index`, with the same sizes.
struct Run {
    source: OpId,
    /// The position of the first among the indices, and among the results of the source.
    start: usize,
    source_start: usize,
    len: usize,
}

fn run_at(view: Linearize<'_>, basis: &[Option<Mixed>], start: usize) -> Option<Run> {
    let first = view.multi_index().at(start);
    let source: Delinearize<'_> = first.defined_as()?;
    let (source_start, source_basis) =
        (source.multi_index().position(|it| it == first)?, source.basis());
    // The first size matters unless it is the outermost, or `disjoint` vouches for it.
    let is_outermost =
        source_start == 0 && (start == 0 || view.disjoint() && source_basis[0].is_none());
    require(is_outermost || basis[start] == source_basis[source_start])?;
    let ours = view.multi_index().zip(basis).skip(start + 1);
    let theirs = source.multi_index().zip(&source_basis).skip(source_start + 1);
    let len = 1 + ours.zip(theirs).take_while(|(a, b)| a == b).count();
    let can_multiply = |sizes: &[Option<Mixed>]| {
        let mut sizes = sizes[..len].iter().flatten();
        let fits = sizes.try_fold(1i64, |product, &size| match size {
            Mixed::Static(size) => product.checked_mul(size).filter(|&it| it > 0),
            Mixed::Dynamic(size) => {
                (Kind::of(view.0.ir().value(size), view.0) != Kind::Dimension).then_some(product)
            }
        });
        fits.is_some()
    };
    require(
        len > 1 && can_multiply(&basis[start..]) && can_multiply(&source_basis[source_start..]),
    )?;
    Some(Run { source: source.0.id(), start, source_start, len })
}

/// The product of some sizes, made before an op, unless one is missing.
fn product(rw: &mut Rewriter<'_>, before: OpId, sizes: &[Option<Mixed>]) -> Option<Mixed> {
    let sizes: Vec<_> = sizes.iter().copied().collect::<Option<_>>()?;
    let expr =
        (0..sizes.len() as u32).fold(1.into(), |it: AffineExpr, at| it * AffineExpr::symbol(at));
    let mut b = rw.builder();
    b.position = Position::Before(before);
    Some(build::compute(&mut b, &expr, &[], &sizes))
}

/// A run of indices that were split off one number is that number again.
pub(crate) fn linearize_of_delinearize(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let view = Linearize(rw.op(id));
    require(!view.0.parent_region()?.is_graph())?;
    let (mut indices, mut basis) = (view.multi_index().ids().into_vec(), view.basis());
    let run = (0..indices.len()).find_map(|start| run_at(view, &basis, start))?;
    let source = Delinearize(rw.op(run.source));
    let (mut joined, mut source_basis) = (source.linear_index().id(), source.basis());
    let (ours, theirs) =
        (run.start..run.start + run.len, run.source_start..run.source_start + run.len);
    let is_whole = run.len == source_basis.len();
    if !is_whole {
        // The source keeps its own bounds: those of the user would be a promise that it never made.
        let merged = product(rw, run.source, &source_basis[theirs.clone()]);
        let parts: Basis = source_basis.splice(theirs, [merged]).collect();
        let place = Position::Before(run.source);
        let coarse = rw.build_at(place, delinearize(rw, joined, &source_basis));
        let mut results = rw.op(coarse).results().ids().into_vec();
        joined = results[run.source_start];
        let fine = rw.build_at(place, delinearize(rw, joined, &parts));
        results.splice(run.source_start..=run.source_start, rw.op(fine).results().ids());
        rw.replace(run.source, &results);
        indices = Linearize(rw.op(id)).multi_index().ids().into_vec();
        basis = Linearize(rw.op(id)).basis();
    }
    let merged = product(rw, id, &basis[ours.clone()]);
    indices.splice(ours.clone(), [joined]);
    basis.splice(ours, [merged]);
    relinearize(rw, id, &indices, &basis);
    Some(())
}
