//! Building index arithmetic and loops.
//!
//! ```
//! use tilir_affine::{Applied, build};
//! use tilir_ir::affine::AffineExpr;
//! use tilir_ir::{Context, Ir, Loc, Position};
//! use tilir_shaped::Mixed;
//!
//! let mut ir = Ir::new(&Context::new(&[&tilir_affine::DIALECT]));
//! # let region = ir.create_region();
//! # let block = ir.add_block(region, &[], Loc::UNKNOWN);
//! let mut b = ir.builder(Position::End(block), Loc::UNKNOWN);
//! let bounds = [Applied::constants(&[0]), Applied::constants(&[8])];
//! let counted = build::for_loop(&mut b, &bounds, 2, &[], |b, index, _| {
//!     let product = AffineExpr::dim(0) * AffineExpr::symbol(0);
//!     let scaled = build::compute(b, &product, &[Mixed::Dynamic(index)], &[Mixed::Static(1)]);
//!     assert_eq!(scaled, Mixed::Dynamic(index));
//!     []
//! });
//! assert_eq!(tilir_ir::verify(ir.op(counted)), Ok(()));
//! ```

use tilir_ir::affine::AffineExpr;
use tilir_ir::prelude::*;
use tilir_ir::{TypeIds, ValueIds};
use tilir_shaped::Mixed;

use crate::applied::Inputs;
use crate::{APPLY, Applied, FOR, YIELD};

/// An `affine.apply` of a map with one result, as it is given.
pub fn apply(b: &mut Builder<'_>, applied: &Applied) -> ValueId {
    b.create_value(APPLY::build(b.ctx(), &applied.operands, &applied.map))
}

/// The value of an expression of these dimensions and symbols. It is a number or one of the values where it can be,
/// and otherwise one new `affine.apply`, which takes in those that define its operands.
pub fn compute(b: &mut Builder<'_>, expr: &AffineExpr, dims: &[Mixed], symbols: &[Mixed]) -> Mixed {
    let mut inputs = Inputs::default();
    let [dims, symbols] = [(dims, false), (symbols, true)].map(|(list, is_symbol)| {
        let input = |&entry: &Mixed| match entry {
            Mixed::Static(number) => number.into(),
            Mixed::Dynamic(value) => inputs.push(value, is_symbol),
        };
        list.iter().map(input).collect::<Vec<_>>()
    });
    let given = inputs.finish(vec![expr.substitute(&dims, &symbols)]);
    // What is a symbol depends on the place, so an op stands there while the map is composed.
    let (position, probe) =
        (b.position, b.create(APPLY::build(b.ctx(), &given.operands, &given.map)));
    let applied = given.composed(b.ir.op(probe)).canonical(b.ir.op(probe));
    b.ir.erase(probe);
    b.position = position;
    let result = &applied.map.results[0];
    match (result.as_constant().filter(|&number| number != DYNAMIC), applied.operand_for(result)) {
        (Some(number), _) => Mixed::Static(number),
        (_, Some(value)) => Mixed::Dynamic(value),
        _ => Mixed::Dynamic(apply(b, &applied)),
    }
}

/// An `affine.for` between lower and upper bounds that carries `inits`. `body` gets the induction variable and the
/// carried values, and returns those of the next iteration.
pub fn for_loop<Yielded: IntoIterator<Item = ValueId>>(
    b: &mut Builder<'_>,
    [lower, upper]: &[Applied; 2],
    step: i64,
    inits: &[ValueId],
    body: impl FnOnce(&mut Builder<'_>, ValueId, &[ValueId]) -> Yielded,
) -> OpId {
    let carried = inits.iter().map(|&value| b.ir.value(value).type_id());
    let types: TypeIds = [TypeId::INDEX].into_iter().chain(carried).collect();
    let region = b.region(&types, |b, arguments| {
        let yielded: ValueIds = body(b, arguments[0], &arguments[1..]).into_iter().collect();
        b.create(YIELD::build(&yielded));
    });
    let (from, to) = (&lower.operands, &upper.operands);
    b.create(FOR::build(b.ctx(), from, to, inits, &lower.map, &upper.map, step, region))
}
