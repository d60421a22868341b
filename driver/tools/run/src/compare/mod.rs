//! `--compare`: the same inputs for a second model, and where its values differ.

mod layers;
mod layout;
mod matching;
mod results;
mod scales;
mod sketch;
mod trace;

use tilir_ir::counted;
use tilir_npy::Quantization;
use tilir_tools::{Session, Stop};
use tilir_tosa_eval::{Difference, Element, Tensor, Tensors};

use self::matching::Matcher;
use self::trace::Trace;
use super::job::Job;
use super::ports::Port;

/// Lets an integer argument without a scale have that of the other model's, as for a model and its FlatBuffer.
pub(super) fn share_scales(first: &mut Job<'_>, second: &mut Job<'_>) -> Result<(), Stop> {
    if first.inputs.len() != second.inputs.len() {
        return Err(Stop::error(format_args!(
            "'{}' takes {}, but the first model takes {}",
            second.model.path.display(),
            counted(second.inputs.len(), "argument"),
            first.inputs.len()
        )));
    }
    for (first, second) in first.inputs.iter_mut().zip(&mut second.inputs) {
        if first.element == second.element {
            first.quantization = first.quantization.or(second.quantization);
            second.quantization = second.quantization.or(first.quantization);
        }
    }
    Ok(())
}

/// Runs both models on what the first is `given`, and prints how they differ. Gives the first one's results.
pub(super) fn run<'a>(
    mut jobs: [&mut Job<'a>; 2],
    given: &[Tensor],
    tolerance: Option<f64>,
    session: &mut Session,
) -> Result<Tensors, Stop> {
    let estimates = estimate_scales(&mut jobs, given)?;
    let [arguments, other_arguments] = arguments(&jobs, given)?;
    let [first, second] = jobs;
    let mut trace = Trace::default();
    let results = first.watch(&arguments, session, |value, tensor| _ = trace.add(value, tensor))?;
    let mut matcher = Matcher::new(&trace);
    let others =
        second.watch(&other_arguments, session, |value, tensor| matcher.add(value, tensor))?;

    session.print(estimates)?;
    let outputs = [&first.outputs[..], &second.outputs];
    let verdict = results::report(outputs, [&results, &others], tolerance, session);
    let floor = |(own, other): (&Port, &Port)| match own.quantization == other.quantization {
        true => layers::floor([own.element, other.element]),
        false => layers::floor([Element::F32, Element::Signed(8)]),
    };
    let floor = first.inputs.iter().zip(&second.inputs).map(floor).fold(f64::INFINITY, f64::min);
    session.print(layers::report(&matcher, floor))?;
    verdict.map(|()| results)
}

/// The arguments of each model.
fn arguments(jobs: &[&mut Job<'_>; 2], given: &[Tensor]) -> Result<[Vec<Tensor>; 2], Stop> {
    let [first, second] = jobs;
    let adapt = |((given, own), port): ((&Tensor, &Port), &Port)| {
        adapted(given, own, port).ok_or_else(|| {
            Stop::error(format_args!(
                "{port} of '{}' is '{}', which does not hold the first model's {given}",
                second.model.path.display(),
                port.ty()
            ))
        })
    };
    let others = given.iter().zip(&first.inputs).zip(&second.inputs).map(adapt);
    Ok([first.arguments(given)?, others.collect::<Result<_, _>>()?])
}

/// What the first model's `own` argument is given, in the type of the second's `port`, which may be narrower, have
/// another scale or have its channels elsewhere. Floats may be rounded.
fn adapted(given: &Tensor, own: &Port, port: &Port) -> Option<Tensor> {
    let mut tensor = given.clone();
    if !tensor.has_shape_of(port.ty()) {
        let fits = |shape: &[usize]| {
            let agrees = |(&extent, &wanted): (&usize, &i64)| {
                wanted == extent as i64 || wanted == tilir_ir::DYNAMIC
            };
            port.dims()
                .is_some_and(|dims| dims.len() == shape.len() && shape.iter().zip(dims).all(agrees))
        };
        tensor = layout::with_channels_moved(&tensor, fits)?;
    }
    let changes_scale = own.quantization != port.quantization
        && (port.quantization.is_some() || !port.element.is_integer());
    if let Some(own) = own.quantization.filter(|_| tensor.element().is_integer() && changes_scale) {
        tensor = own.dequantize(&tensor).ok()?;
    }
    let (from, to) = (tensor.element(), port.element);
    if !from.is_integer() && to.is_integer() {
        return port.quantization?.quantize(&tensor).ok();
    }
    // A change of sign alone keeps the bits, as making a model signless does.
    let keeps_values = |cast: &Tensor| {
        from.bits() == to.bits()
            || Difference::between(&tensor, cast).is_ok_and(|lost| lost.count == 0)
    };
    let cast = tensor.cast(to).ok().filter(|_| from.is_integer() == to.is_integer())?;
    (!to.is_integer() || keeps_values(&cast)).then_some(cast)
}

/// Gives a scale to each integer argument that has none and stands against a float one, and says what it chose.
fn estimate_scales(jobs: &mut [&mut Job<'_>; 2], given: &[Tensor]) -> Result<String, Stop> {
    let mut unknown = Vec::new();
    for (index, side) in (0..given.len()).flat_map(|index| [(index, 0), (index, 1)]) {
        let port = &jobs[side].inputs[index];
        if port.quantization.is_none() && port.stands_for(&jobs[1 - side].inputs[index]) {
            let body = jobs[side].model.function().callable_body().expect("it can be run");
            let argument = body.arguments().nth(index).expect("it has the port");
            let guess = scales::first_guess(
                &given[index],
                scales::zero_point(argument, port.element),
                port.element,
            );
            let guess = guess.map_err(|why| Stop::error(format_args!("{port} {why}")))?;
            jobs[side].inputs[index].quantization = Some(guess);
            unknown.push((index, side, guess));
        }
    }
    let mut said = String::new();
    for (index, side, guess) in unknown {
        // The scale changes the integers if floats are given, and else the floats.
        let varying = if given[index].element().is_integer() { 1 - side } else { side };
        let steps =
            |run: usize| if run == side { scales::INTEGER_STEPS } else { scales::FLOAT_STEPS };
        let (mut trace, fixed) = (Trace::default(), 1 - varying);
        let fixed_arguments = &arguments(jobs, given)?[fixed];
        // A run ends at its limit. Any other error is reported by the whole run.
        _ = jobs[fixed]
            .model
            .watch(fixed_arguments, steps(fixed), |value, tensor| _ = trace.add(value, tensor));
        let scaled = |factor: f64| {
            Quantization::new(guess.scale * factor, guess.zero_point, guess.element).ok()
        };
        let factor = scales::best_factor(|factor| {
            jobs[side].inputs[index].quantization = scaled(factor);
            let mut matcher = Matcher::new(&trace);
            if let Ok(arguments) = arguments(jobs, given) {
                _ = jobs[varying].model.watch(
                    &arguments[varying],
                    steps(varying),
                    |value, tensor| matcher.add(value, tensor),
                );
            }
            matcher.likeness()
        });
        let port = &mut jobs[side].inputs[index];
        port.quantization = scaled(factor);
        said += &format!(
            "{}: estimated scale {:.3e} and zero point {}; --scale arg{index}=SCALE,ZERO_POINT gives the true ones\n",
            port.name(),
            guess.scale * factor,
            guess.zero_point
        );
    }
    Ok(said)
}
