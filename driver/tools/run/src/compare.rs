//! `--compare`: the same inputs for a second model, and how its results differ.

use tilir_ir::counted;
use tilir_tools::{Session, Stop};
use tilir_tosa_eval::{Difference, Tensor};

use super::model::Model;
use super::ports::Port;

/// The arguments in the types that `other`, perhaps a narrowed model, takes at its `inputs`. Floats may be rounded.
pub(super) fn adapted(
    arguments: &[Tensor],
    inputs: &[Port<'_>],
    other: &Model,
) -> Result<Vec<Tensor>, Stop> {
    let path = other.path.display();
    if arguments.len() != inputs.len() {
        return Err(Stop::error(format_args!(
            "'{path}' takes {}, but the first model takes {}",
            counted(inputs.len(), "argument"),
            arguments.len()
        )));
    }
    let adapt = |(argument, port): (&Tensor, &Port<'_>)| {
        let (from, to) = (argument.element(), port.element);
        // A change of sign alone keeps the bits, as making a model signless does.
        let keeps_values = |cast: &Tensor| {
            from.bits() == to.bits()
                || Difference::between(argument, cast).is_ok_and(|lost| lost.count == 0)
        };
        let cast = argument
            .cast(to)
            .ok()
            .filter(|cast| cast.has_type(port.ty) && from.is_integer() == to.is_integer());
        cast.filter(|cast| !to.is_integer() || keeps_values(cast)).ok_or_else(|| {
            Stop::error(format_args!(
                "{port} of '{path}' is '{}', which does not hold the first model's {argument}",
                port.ty
            ))
        })
    };
    arguments.iter().zip(inputs).map(adapt).collect()
}

/// Prints a line for each result, and fails if one is outside the tolerance.
pub(super) fn report(
    outputs: &[Port<'_>],
    results: &[Tensor],
    others: &[Tensor],
    tolerance: Option<f64>,
    session: &mut Session,
) -> Result<(), Stop> {
    if results.len() != others.len() {
        return Err(Stop::error(format_args!(
            "the models give {} and {} results",
            results.len(),
            others.len()
        )));
    }
    let mut failure = None;
    for ((port, result), other) in outputs.iter().zip(results).zip(others) {
        let difference = Difference::between(result, other)
            .map_err(|error| Stop::error(format_args!("{port} {error}")))?;
        session.print(format_args!("{}: {}\n", port.name(), describe(&difference, result)))?;
        let is_within = |tolerance| {
            difference.count == 0
                || (!port.element.is_integer() && difference.relative() <= tolerance)
        };
        if tolerance.is_some_and(|tolerance| !is_within(tolerance)) {
            failure.get_or_insert(port);
        }
    }
    failure.map_or(Ok(()), |port| {
        Err(Stop::error(format_args!("{port} differs by more than --tolerance allows")))
    })
}

fn describe(difference: &Difference, result: &Tensor) -> String {
    let Difference { count, largest, position, magnitude } = *difference;
    if count == 0 {
        return format!("largest difference 0; equal in {}", counted(result.count(), "element"));
    }
    let shape = result.shape();
    let along = |axis: usize| {
        shape[axis + 1..].iter().fold(position, |rest, extent| rest / extent) % shape[axis]
    };
    let index: Vec<usize> = (0..shape.len()).map(along).collect();
    format!(
        "largest difference {:?} at {index:?}, which is {:.1e} of the largest value, {:?}; {count} of {} elements differ",
        largest as f32,
        difference.relative(),
        magnitude as f32,
        result.count()
    )
}
