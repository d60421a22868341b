//! Building loops and conditionals, whose bodies closures fill.
//!
//! ```
//! use tilir_ir::{Context, Ir, Loc, Position, TypeId};
//! use tilir_scf::build::{for_loop, if_else, if_then};
//!
//! let mut ir = Ir::new(&Context::new(&[&tilir_scf::DIALECT]));
//! # let region = ir.create_region();
//! # let block = ir.add_block(region, &[TypeId::INDEX, TypeId::I1], Loc::UNKNOWN);
//! # let (n, flag) = (ir.block(block).argument(0).id(), ir.block(block).argument(1).id());
//! let mut b = ir.builder(Position::End(block), Loc::UNKNOWN);
//! let last = for_loop(&mut b, n..n, n, &[n], |b, index, carried| {
//!     if_then(b, flag, |_| {});
//!     let choice = if_else(b, flag, |_| [index], |_| [carried[0]]);
//!     b.ir.op(choice).results().ids()
//! });
//! assert_eq!(tilir_ir::verify(ir.op(last)), Ok(()));
//! assert_eq!(ir.op(last).result(0).type_id(), TypeId::INDEX);
//! ```

use std::ops::Range;

use tilir_ir::prelude::*;
use tilir_ir::{TypeIds, ValueIds};

use crate::views::end;
use crate::{FOR, IF, YIELD};

/// An `scf.for` that carries `inits`. `body` gets the induction variable and the carried values,
/// and returns those of the next iteration.
pub fn for_loop<Yielded: IntoIterator<Item = ValueId>>(
    b: &mut Builder<'_>,
    bounds: Range<ValueId>,
    step: ValueId,
    inits: &[ValueId],
    body: impl FnOnce(&mut Builder<'_>, ValueId, &[ValueId]) -> Yielded,
) -> OpId {
    let arguments = std::iter::once(&bounds.start).chain(inits);
    let types: TypeIds = arguments.map(|&value| b.ir.value(value).type_id()).collect();
    let region = b.region(&types, |b, arguments| {
        let yielded = body(b, arguments[0], &arguments[1..]);
        end_with_yield(b, yielded);
    });
    b.create(FOR::build(bounds.start, bounds.end, step, inits, region))
}

/// An `scf.if` without results or an else region.
pub fn if_then(
    b: &mut Builder<'_>,
    condition: ValueId,
    then: impl FnOnce(&mut Builder<'_>),
) -> OpId {
    let then = b.region(&[], |b, _| {
        then(b);
        end_with_yield(b, []);
    });
    let otherwise = b.ir.create_region();
    b.create(IF::build(condition, then, otherwise))
}

/// An `scf.if` whose results are what `then` or `otherwise` returns.
pub fn if_else<Yielded: IntoIterator<Item = ValueId>>(
    b: &mut Builder<'_>,
    condition: ValueId,
    then: impl FnOnce(&mut Builder<'_>) -> Yielded,
    otherwise: impl FnOnce(&mut Builder<'_>) -> Yielded,
) -> OpId {
    let (then, otherwise) = (branch(b, then), branch(b, otherwise));
    let types = end(b.ir.region(then)).operands().type_ids();
    b.create(IF::build(condition, then, otherwise).results(&types))
}

fn branch<Yielded: IntoIterator<Item = ValueId>>(
    b: &mut Builder<'_>,
    body: impl FnOnce(&mut Builder<'_>) -> Yielded,
) -> RegionId {
    b.region(&[], |b, _| {
        let yielded = body(b);
        end_with_yield(b, yielded);
    })
}

fn end_with_yield(b: &mut Builder<'_>, values: impl IntoIterator<Item = ValueId>) {
    b.create(YIELD::build(&values.into_iter().collect::<ValueIds>()));
}
