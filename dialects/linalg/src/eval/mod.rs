//! What the ops do in the interpreter. Loops run in row-major order.

mod kernels;
mod lanes;
mod points;
mod whole;
mod winograd;

use tilir_ir::interpret::{Datum, Evaluate, Flow, Result, Step, Trap};
use tilir_ir::{DialectExtension, Op, Shape, Value};
use tilir_shaped::eval::poison_array;

use crate::structured::is_subscripted;
use crate::verify::check_extents;
use crate::*;

/// Lets the [interpreter](tilir_ir::interpret) run the dialect.
pub static EVALUATION: DialectExtension = DialectExtension {
    op_interfaces: &[
        (NAMED_OPS, &Evaluate::new(structured)),
        (&[&GENERIC, &MAP, &REDUCE, &TRANSPOSE, &BROADCAST], &Evaluate::new(structured)),
        (&[&INDEX], &Evaluate::new(points::index)),
        (&[&PACK], &Evaluate::new(whole::pack)),
        (&[&UNPACK], &Evaluate::new(whole::unpack)),
        (&[&SOFTMAX], &Evaluate::new(whole::softmax)),
        (crate::winograd::WINOGRAD_OPS, &Evaluate::new(winograd::transform)),
    ],
    ..DialectExtension::of("linalg")
};

/// The loops of one run of a structured op.
struct Nest<'a> {
    op: Structured<'a>,
    maps: Maps<'a>,
    sizes: Shape,
}

fn structured(step: &mut Step<'_>) -> Result<Flow> {
    let (op, maps) = (Structured(step.op), Structured(step.op).maps());
    let operands = op.0.operands().zip(&mut step.values);
    let shapes =
        operands.map(|(operand, datum)| shape(op.0, operand, datum)).collect::<Result<Vec<_>>>()?;
    let sources = loop_sources(&maps).into_iter().flatten();
    let sizes: Shape = sources.map(|(operand, dimension)| shapes[operand][dimension]).collect();
    check_extents(&maps, shapes.iter().map(|shape| &shape[..]), &sizes)
        .map_err(|why| Trap::undefined(op.0, why))?;

    let nest = Nest { op, maps, sizes };
    match lanes::run(&nest, step) {
        Some(results) => step.finish(results.into_iter().map(Datum::from)),
        None => points::run(nest, step),
    }
}

/// The shape of an operand. A tensor that is poison as a whole becomes one of poison elements.
fn shape(op: Op<'_>, operand: Value<'_>, datum: &mut Datum) -> Result<Shape> {
    let ty = operand.ty();
    match datum {
        _ if !is_subscripted(ty) => Ok(Shape::new()),
        Datum::Array(array) => Ok(array.shape().into()),
        Datum::Buffer(buffer) => Ok(buffer.shape().into()),
        Datum::Poison => {
            let shape = ty.static_shape().filter(|_| ty.is_tensor());
            let shape = shape.ok_or_else(|| Trap::undefined(op, "depends on poison"))?;
            *datum = poison_array(op, ty, shape.into())?.into();
            Ok(shape.into())
        }
        _ => Err(Trap::unsupported(op)),
    }
}

/// Steps to the next point of a grid in row-major order. Returns the dimension that grew, or `None` at the end.
#[inline]
fn advance(point: &mut [i64], sizes: &[i64]) -> Option<usize> {
    (0..point.len()).rev().find(|&at| {
        point[at] = if point[at] + 1 < sizes[at] { point[at] + 1 } else { 0 };
        point[at] != 0
    })
}
