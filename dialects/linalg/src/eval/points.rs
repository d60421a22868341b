//! Running a structured op one point at a time, by entering its body. This is what defines its meaning.

use std::collections::BTreeMap;
use std::mem;
use std::sync::Arc;

use tilir_ir::affine::AffineMap;
use tilir_ir::interpret::{Datum, Flow, Result, Step, Trap};
use tilir_ir::{Op, Shape};
use tilir_shaped::eval::row_major;

use super::{Nest, advance};
use crate::structured::is_subscripted;
use crate::{INDEX, IndexOp};

/// The loop sizes of the running ops that have a `linalg.index`, by core and depth of nesting.
#[derive(Default)]
struct RunningLoops(BTreeMap<(usize, usize), Shape>);

pub(super) fn run<'a>(nest: Nest<'a>, step: &mut Step<'a>) -> Result<Flow> {
    let Nest { op, maps, sizes } = nest;
    if op.body().ops().any(|inner| inner.is(&INDEX)) {
        let place = (step.core(), step.enclosing_ops().count());
        step.state::<RunningLoops>().0.insert(place, sizes.clone());
    }
    let (mut operands, inputs) = (mem::take(&mut step.values), op.inputs().len());
    let mut point: Shape = smallvec::smallvec![0; sizes.len()];
    let (mut has_started, mut is_done) = (false, sizes.contains(&0));
    step.iterate(move |step| {
        if mem::replace(&mut has_started, true) {
            for (output, element) in (inputs..).zip(step.values.drain(..)) {
                store(
                    op.0,
                    &mut operands[output],
                    &subscripts(op.0, &maps[output], &point)?,
                    &element,
                )?;
            }
            is_done = advance(&mut point, &sizes).is_none();
        }
        if is_done {
            return step.finish(operands.drain(inputs..).take(op.0.num_results()));
        }
        for (index, (operand, datum)) in op.0.operands().zip(&operands).enumerate() {
            step.values.push(match () {
                () if !op.reads(index) => Datum::Poison,
                () if !is_subscripted(operand.ty()) => datum.clone(),
                () => load(op.0, datum, &subscripts(op.0, &maps[index], &point)?)?,
            });
        }
        Ok(Flow::Enter(op.0.region(0).id()))
    })
}

fn subscripts(op: Op<'_>, map: &AffineMap, point: &[i64]) -> Result<Shape> {
    let values: Option<Shape> = map.results.iter().map(|it| it.evaluate(point, &[])).collect();
    values.ok_or_else(|| Trap::undefined(op, format_args!("has no subscripts at {point:?}")))
}

fn load(op: Op<'_>, operand: &Datum, indices: &[i64]) -> Result<Datum> {
    Ok(Datum::from_element(match operand {
        Datum::Array(array) => array.get(row_major(op, array.shape(), indices)?),
        Datum::Buffer(buffer) => buffer.load(op, indices)?,
        _ => return Err(Trap::unsupported(op)),
    }))
}

fn store(op: Op<'_>, operand: &mut Datum, indices: &[i64], element: &Datum) -> Result<()> {
    match operand {
        Datum::Array(array) => {
            let position = row_major(op, array.shape(), indices)?;
            Arc::make_mut(array).set(op, position, element.element(0))
        }
        Datum::Buffer(buffer) => buffer.store(op, indices, element.element(0)),
        _ => Err(Trap::unsupported(op)),
    }
}

pub(super) fn index(step: &mut Step<'_>) -> Result<Flow> {
    let (op, core) = (step.op, step.core());
    let innermost = step.enclosing_ops().enumerate().last();
    let (depth, (_, iteration)) = innermost.ok_or_else(|| Trap::unsupported(op))?;
    let sizes =
        step.state::<RunningLoops>().0.get(&(core, depth)).ok_or_else(|| Trap::unsupported(op))?;
    let (outer, inner) = sizes.split_at(IndexOp(op).dim() as usize + 1);
    let position =
        inner.iter().fold(iteration as i64, |rest, size| rest / size) % outer[outer.len() - 1];
    step.finish([Datum::index(position)])
}
