//! `lower-affine`.

mod bases;
mod expressions;

use tilir_affine::{self as affine, Applied, For, If, Load, Mapped, Parallel, Prefetch, Store};
use tilir_arith::{ANDI, AtomicRMWKind, CONSTANT, CmpIPredicate, MAXSI, MINSI};
use tilir_ir::ValueIds;
use tilir_ir::conversion::{Conversion, ConversionRewriter, Target, TypeConverter};
use tilir_ir::prelude::*;
use tilir_ir::rewrite::{FoldResult, Folded, Rewriter, fold, materialize};
use tilir_pass::{Pass, PassContext, PassResult, pass};
use tilir_scf as scf;

use self::expressions::{check_divisors, expand, expand_each, extreme};
use crate::ints::Arithmetic;

pass! {
    /// Lowers the affine dialect to arith, scf and memref.
    ///
    /// A vector load or store becomes an op of the vector dialect, in generic form.
    pub struct LowerAffine: "lower-affine" {}
}

type Lower = fn(&mut ConversionRewriter<'_>, OpId) -> Result;

static PATTERNS: &[(&[&OpDef], Lower)] = &[
    (&[&affine::APPLY, &affine::MIN, &affine::MAX], mapped),
    (&[&affine::FOR], for_loop),
    (&[&affine::IF], conditional),
    (&[&affine::PARALLEL], parallel),
    (&[&affine::YIELD], |rw, op| {
        rw.replace_with(op, scf::YIELD::build(&rw.converted_operands())).map(drop)
    }),
    (&[&affine::LOAD, &affine::VECTOR_LOAD, &affine::STORE, &affine::VECTOR_STORE], transfer),
    (&[&affine::PREFETCH], prefetch),
    (&[&affine::DMA_START, &affine::DMA_WAIT], dma),
    (&[&affine::DELINEARIZE_INDEX], bases::delinearize),
    (&[&affine::LINEARIZE_INDEX], bases::linearize),
];

impl Pass for LowerAffine {
    fn run(&self, cx: &mut PassContext<'_>) -> PassResult {
        fold_bystanders(cx.ir, cx.root);
        let target = Target::default().illegal_dialect(affine::DIALECT.name);
        let mut conversion = Conversion::new(TypeConverter::new(|_| None), target);
        for &(defs, lower) in PATTERNS {
            for def in defs {
                // Types do not change in this pass, so the patterns may use the op's own operands.
                conversion.pattern(def, move |rw, op| match folded_results(rw.ir_mut(), op) {
                    Some(results) => rw.replace(op, &results),
                    None => lower(rw, op),
                });
            }
        }
        conversion.apply(cx.ir, cx.root)?;
        Ok(())
    }
}

/// How often an op is simplified in place before it is lowered as it is.
const MAX_FOLDS: usize = 8;

/// Upstream's conversion folds each op that is not of the dialects that it lowers to, and so does this pass.
fn fold_bystanders(ir: &mut Ir, root: OpId) {
    let involved = [&affine::DIALECT, &tilir_arith::DIALECT, &tilir_memref::DIALECT, &scf::DIALECT];
    let is_bystander = |op: &Op<'_>| {
        !op.has(Trait::Constant) && involved.iter().all(|it| it.name != op.dialect_name())
    };
    for op in ir.op(root).walk().skip(1).filter(is_bystander).map(Op::id).collect::<Vec<_>>() {
        if !ir.op(op).is_erased()
            && let Some(results) = folded_results(ir, op)
        {
            ir.replace_op(op, &results);
        }
    }
}

/// Simplifies an op in place, and gives the values that can take its place if it folds to any.
fn folded_results(ir: &mut Ir, id: OpId) -> Option<ValueIds> {
    for _ in 0..MAX_FOLDS {
        let op = ir.op(id);
        let folded = fold(op, &op.operand_constants())?;
        if let Folded::Update(state) = folded {
            Rewriter::new(ir, id).update(id, &state);
            continue;
        }
        let mut constants = Vec::new();
        for (&new, old) in folded.results().iter().zip(op.results()) {
            if let FoldResult::Constant(value) = new {
                constants.push(materialize(op, value, old.type_id())?);
            }
        }
        let (mut constants, mut rw) = (constants.into_iter(), Rewriter::new(ir, id));
        let value = |&result| match result {
            FoldResult::Value(value) => Some(value),
            FoldResult::Constant(_) => Some(rw.build_value(constants.next()?)),
        };
        return folded.results().iter().map(value).collect();
    }
    None
}

fn mapped(rw: &mut ConversionRewriter<'_>, id: OpId) -> Result {
    let (op, applied) = (rw.op(id), Mapped(rw.op(id)).applied());
    check_divisors(op, [&applied])?;
    let choose = if op.is(&affine::MAX) { &MAXSI } else { &MINSI };
    let result = extreme(&mut rw.builder(), &applied, choose);
    rw.replace(id, &[result])
}

fn for_loop(rw: &mut ConversionRewriter<'_>, id: OpId) -> Result {
    let view = For(rw.op(id));
    let (bounds, step, inits, body) =
        (view.bounds(), view.step(), view.inits().ids(), view.region().id());
    check_divisors(view.0, &bounds)?;
    let b = &mut rw.builder();
    let (lower, upper) = (extreme(b, &bounds[0], &MAXSI), extreme(b, &bounds[1], &MINSI));
    let step = b.splat(TypeId::INDEX, step);
    let body = rw.take_region(body);
    rw.replace_with(id, scf::FOR::build(lower, upper, step, &inits, body)).map(drop)
}

fn conditional(rw: &mut ConversionRewriter<'_>, id: OpId) -> Result {
    let view = If(rw.op(id));
    let (applied, regions) =
        (view.constraints(), [view.then_region().id(), view.else_region().id()]);
    let equalities: Vec<_> = view.condition().constraints.iter().map(|it| it.is_equality).collect();
    check_divisors(view.0, [&applied])?;
    let b = &mut rw.builder();
    let (zero, mut condition) = (b.splat(TypeId::INDEX, 0), None);
    for (expr, is_equality) in applied.map.results.iter().zip(equalities) {
        let value = expand(b, expr, &applied);
        let holds = b.compare(
            if is_equality { CmpIPredicate::Eq } else { CmpIPredicate::Sge },
            value,
            zero,
        );
        condition = Some(condition.map_or(holds, |earlier| b.binary(&ANDI, earlier, holds)));
    }
    let condition = condition.unwrap_or_else(|| b.splat(TypeId::I1, 1));
    let [then, otherwise] = regions.map(|region| rw.take_region(region));
    rw.replace_with(id, scf::IF::build(condition, then, otherwise)).map(drop)
}

fn parallel(rw: &mut ConversionRewriter<'_>, id: OpId) -> Result {
    let view = Parallel(rw.op(id));
    let ([lowers, uppers], steps, kinds) =
        (view.bounds_by_dimension(), view.steps(), view.reductions());
    check_divisors(view.0, lowers.iter().chain(&uppers))?;
    if let Some(ty) = view.results().types().find(|ty| ty.is_integer() && !ty.is_signless()) {
        return Err(view
            .0
            .error(format_args!("reduces '{ty}', but arith has only signless integers")));
    }
    let (types, region, block) = (view.results().type_ids(), view.region().id(), view.body().id());
    let end = view.body().last_op().expect("the op is verified");
    let (end, terms) = (end.id(), end.operands().ids());

    let b = &mut rw.builder();
    let bounds = |(lower, upper)| (extreme(b, lower, &MAXSI), extreme(b, upper, &MINSI));
    let (mut lowers, mut uppers): (ValueIds, ValueIds) =
        lowers.iter().zip(&uppers).map(bounds).unzip();
    let mut steps: ValueIds = steps.into_iter().map(|step| b.splat(TypeId::INDEX, step)).collect();
    if steps.is_empty() {
        // An `scf.parallel` needs a dimension.
        let [zero, one] = [0, 1].map(|number| b.splat(TypeId::INDEX, number));
        (lowers, uppers, steps) = ([zero][..].into(), [one][..].into(), [one][..].into());
        b.ir.add_argument(block, TypeId::INDEX, b.loc);
    }
    let starts: ValueIds =
        kinds.iter().zip(&types).map(|(&kind, &ty)| start(b, kind, ty)).collect();

    b.position = Position::Before(end);
    let reduction = |(kind, &ty): (&AtomicRMWKind, &TypeId)| {
        b.region(&[ty, ty], |b, pair| {
            let combined = kind.op().map_or(pair[1], |def| b.binary(def, pair[0], pair[1]));
            b.create(scf::REDUCE_RETURN::build(combined));
        })
    };
    let reductions: Vec<_> = kinds.iter().zip(&types).map(reduction).collect();
    rw.replace_with(end, scf::REDUCE::build(&terms, &reductions))?;
    let body = rw.take_region(region);
    rw.replace_with(id, scf::PARALLEL::build(&lowers, &uppers, &steps, &starts, body)).map(drop)
}

fn start(b: &mut Builder<'_>, kind: AtomicRMWKind, ty: TypeId) -> ValueId {
    let ctx = b.ctx();
    let state = match affine::reduction_start(kind, ctx.ty(ty))
        .and_then(|number| number.into_attr(ctx.ty(ty)))
    {
        Some(value) => CONSTANT::build(ctx, ctx.attr(value)),
        None => tilir_ub::POISON::build().results(&[ty]),
    };
    b.create_value(state)
}

/// For each access of an op, the memref and then its indices.
fn subscripts(rw: &mut ConversionRewriter<'_>, id: OpId) -> Result<Vec<ValueIds>> {
    let accesses = affine::accesses(rw.op(id));
    let accesses: Vec<(ValueId, Applied)> =
        accesses.into_iter().map(|it| (it.memref().id(), it.indices())).collect();
    check_divisors(rw.op(id), accesses.iter().map(|(_, indices)| indices))?;
    let b = &mut rw.builder();
    let subscript =
        |(memref, indices)| [memref].into_iter().chain(expand_each(b, &indices)).collect();
    Ok(accesses.into_iter().map(subscript).collect())
}

fn transfer(rw: &mut ConversionRewriter<'_>, id: OpId) -> Result {
    let subscript = subscripts(rw, id)?.remove(0);
    let (op, ctx) = (rw.op(id), rw.ctx());
    let value = op.cast::<Store<'_>>().map(|store| store.value().id());
    let name = match (op.is(&affine::LOAD) || op.is(&affine::STORE), value) {
        (true, None) => tilir_memref::LOAD.name,
        (true, Some(_)) => tilir_memref::STORE.name,
        (false, None) => "vector.load",
        (false, Some(_)) => "vector.store",
    };
    let mut state =
        OpState::named(ctx, name, op.loc()).operands(value.as_slice()).operands(&subscript);
    let alignment = Load::ATTRS.alignment.name;
    op.attr(alignment).into_iter().for_each(|bytes| state.set_attr(ctx, alignment, bytes.id()));
    rw.replace_with(id, state.results(&op.results().type_ids())).map(drop)
}

fn prefetch(rw: &mut ConversionRewriter<'_>, id: OpId) -> Result {
    let subscript = subscripts(rw, id)?.remove(0);
    let (op, (&memref, indices)) = (Prefetch(rw.op(id)), (&subscript[0], &subscript[1..]));
    let state = tilir_memref::PREFETCH::build(
        rw.ctx(),
        memref,
        indices,
        op.is_write(),
        op.locality(),
        op.is_data_cache(),
    );
    rw.replace_with(id, state).map(drop)
}

fn dma(rw: &mut ConversionRewriter<'_>, id: OpId) -> Result {
    let subscripts = subscripts(rw, id)?;
    let (op, counts) = (rw.op(id), affine::counts(rw.op(id)).ids());
    let (def, operands) = match &subscripts[..] {
        [source, destination, tag] => (
            &tilir_memref::DMA_START,
            [source, destination, &counts[..1], tag, &counts[1..]].concat(),
        ),
        tag => (&tilir_memref::DMA_WAIT, [&tag[0], &counts[..]].concat()),
    };
    rw.replace_with(id, OpState::new(def, op.loc()).operands(&operands)).map(drop)
}
