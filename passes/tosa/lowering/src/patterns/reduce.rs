//! Reductions along one axis.

use smallvec::smallvec;
use tilir_arith::{self as arith, CmpFPredicate, CmpIPredicate};
use tilir_ir::prelude::*;
use tilir_tosa::Opcode;

use crate::element::Element;
use crate::emit::{Data, Lowering};

/// Sums and products of narrow floats are kept in `f32`, and rounded once.
pub(super) fn reduce(l: &mut Lowering<'_, '_>) -> Result {
    use Opcode::*;
    let (opcode, axis, input, element) = (l.opcode(), l.axis(), l.input(), l.element());
    l.require(!matches!(element, Element::Scaled(_)))?;
    let which = l.extremum(matches!(opcode, ReduceMax | ReduceAny));
    let (kept, start) = match opcode {
        ReduceSum | ReduceProduct => {
            (element.precise(), l.number(element.precise(), (opcode == ReduceProduct).into()))
        }
        _ => (element.computed(), l.neutral(which, element.computed())),
    };
    let reduced = l.reduce(input.value, axis, start, |l, next, so_far| {
        let next = l.converted(input.with(next), kept);
        match opcode {
            ReduceSum => l.add(next.value, so_far),
            ReduceProduct => l.mul(next.value, so_far),
            ReduceAll if kept == Element::BOOL => l.binary(&arith::ANDI, next.value, so_far),
            ReduceAny if kept == Element::BOOL => l.binary(&arith::ORI, next.value, so_far),
            _ => l.pick(which, next, so_far),
        }
    });
    let reduced = l.convert_tensor(Data { value: reduced, element: kept }, element);
    let result = l.insert_unit_axis(reduced.value, axis);
    l.finish(&[result])
}

/// `tosa.argmax` and `tosa.argmin`: one loop carries the best value so far, and where it was.
pub(super) fn position(l: &mut Lowering<'_, '_>) -> Result {
    let (axis, input, element) = (l.axis(), l.input(), l.element());
    l.require(element.is_integer())?;
    let (which, kept) = (l.extremum(l.opcode() == Opcode::ArgMax), input.element.computed());
    let mut extents = l.extents(input.value);
    let rank = extents.len();
    extents.remove(axis);
    let others = l.projection(rank, (0..rank).filter(|&other| other != axis));
    let starts = [l.number(element, 0), l.neutral(which, kept)];
    let outputs = starts.map(|start| (l.filled(&extents, start), others));
    let inputs = [(input.value, l.projection(rank, 0..rank))];
    let results = l.generic(&inputs, &outputs, rank, axis..axis + 1, |l, x| {
        let (next, best) = (l.convert(input.with(x[0]), kept), x[2]);
        let (high, low) = if which.largest { (next, best) } else { (best, next) };
        let wins = match kept {
            Element::Signed(_) => l.cmpi(CmpIPredicate::Sgt, high, low),
            Element::Unsigned(_) => l.cmpi(CmpIPredicate::Ugt, high, low),
            _ => {
                // A NaN that is ignored never wins, and one that propagates never loses.
                let decisive = if which.ignores_nan { next } else { best };
                let is_number = l.cmpf(CmpFPredicate::Ord, decisive, decisive);
                let is_better = l.cmpf(CmpFPredicate::Ugt, high, low);
                l.binary(&arith::ANDI, is_better, is_number)
            }
        };
        let here = l.loop_index(axis);
        let here = l.index_as(here, element);
        smallvec![l.select(wins, here, x[1]), l.select(wins, next, best)]
    });
    l.finish(&results[..1])
}
