//! How the results of two models differ.

use tilir_ir::counted;
use tilir_tools::{Session, Stop};
use tilir_tosa_eval::{Difference, Element, Tensor};

use super::layout::with_channels_moved;
use super::sketch::Sketch;
use crate::ports::Port;

/// Prints a line for each result, and fails if one is outside the tolerance.
pub(super) fn report(
    ports: [&[Port]; 2],
    [results, others]: [&[Tensor]; 2],
    tolerance: Option<f64>,
    session: &mut Session,
) -> Result<(), Stop> {
    // A bufferized model takes memrefs where the other takes tensors, so only what both return can be compared.
    let [returned, also] = ports.map(|ports| ports.iter().filter(|port| port.is_result()).count());
    let [results, others] = match results.len() != others.len() && returned == also && returned > 0
    {
        true => [&results[..returned], &others[..returned]],
        false => [results, others],
    };
    if results.len() != others.len() {
        return Err(Stop::error(format_args!(
            "the models give {} and {} results",
            results.len(),
            others.len()
        )));
    }
    let mut failure = None;
    for (index, (result, other)) in results.iter().zip(others).enumerate() {
        let ports = ports.map(|ports| &ports[index]);
        let port = ports[0];
        let refuse = |why: String| Stop::error(format_args!("{port} {why}"));
        let moved = (result.shape() != other.shape())
            .then(|| with_channels_moved(other, |shape| shape == result.shape()))
            .flatten();
        let layout = if moved.is_some() { "; the channels were moved" } else { "" };
        let tensors = [result.clone(), moved.unwrap_or_else(|| other.clone())];
        let ([result, other], noise) = on_one_scale(ports, tensors).map_err(refuse)?;
        let difference =
            Difference::between(&result, &other).map_err(|it| refuse(it.to_string()))?;
        let line = describe(&difference, &result);
        session.print(format_args!("{}: {line}{noise}{layout}\n", port.name()))?;
        let is_within = |tolerance| {
            difference.count == 0
                || (!result.element().is_integer() && difference.relative() <= tolerance)
        };
        if tolerance.is_some_and(|tolerance| !is_within(tolerance)) {
            failure.get_or_insert(port);
        }
    }
    failure.map_or(Ok(()), |port| {
        Err(Stop::error(format_args!("{port} differs by more than --tolerance allows")))
    })
}

/// Two results as floats if their scales differ, and then what to say about their noise. An unknown scale is fitted.
fn on_one_scale(
    ports: [&Port; 2],
    mut tensors: [Tensor; 2],
) -> Result<([Tensor; 2], String), String> {
    let differ = match ports.map(|port| port.quantization) {
        [Some(first), Some(second)] => first != second,
        _ => ports[0].stands_for(ports[1]) || ports[1].stands_for(ports[0]),
    };
    if !differ || tensors[0].shape() != tensors[1].shape() || tensors[0].count() == 0 {
        return Ok((tensors, String::new()));
    }
    let sketch =
        |tensor: &Tensor| tensor.dense().map(|it| Sketch::whole(&it)).map_err(|it| it.to_string());
    let mut fit = String::new();
    for side in 0..2 {
        if let Some(quantization) = ports[side].quantization {
            tensors[side] = quantization.dequantize(&tensors[side])?;
        } else if tensors[side].element().is_integer() {
            let noise = sketch(&tensors[1 - side])?.noise_of(&sketch(&tensors[side])?, false);
            // A line goes through any two points.
            if noise.scale == 0.0 || tensors[side].count() <= 2 {
                return Ok((tensors, "; no scale fits, so give it with --scale".into()));
            }
            fit = format!(
                " at the fitted scale {:.3e} and zero point {:.1}",
                noise.scale, noise.zero_point
            );
            let values = tensors[side].values::<f64>().into_iter();
            let values: Vec<f64> =
                values.map(|value| (value - noise.zero_point) * noise.scale).collect();
            tensors[side] = Tensor::from_values(Element::F32, tensors[side].shape(), &values)
                .map_err(|it| it.to_string())?;
        }
    }
    let reference = usize::from(ports[0].element.is_integer() && !ports[1].element.is_integer());
    let noise = sketch(&tensors[reference])?.noise_of(&sketch(&tensors[1 - reference])?, false);
    let said = if noise.is_equal { fit } else { format!("; {:.1} dB{fit}", noise.plain) };
    Ok((tensors, said))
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
