//! Between float arrays and the integer arguments and results of a quantized model.

use tilir_ir::{Attr, Op};
use tilir_tosa::ports::{SCALE, ZERO_POINT, input_attrs, output_attrs};
use tilir_tosa_eval::{Element, Tensor};

/// What the integers of a tensor stand for: `(integer - zero_point) * scale`.
///
/// Each error is a clause that follows the name of the argument or the result.
///
/// ```
/// use tilir_npy::Quantization;
/// use tilir_tosa_eval::{Element, Tensor};
///
/// let halves = Quantization::new(0.5, 10, Element::Signed(8))?;
/// let floats = Tensor::from_values(Element::F32, &[3], &[0.25, -1.0, 99.0]).unwrap();
/// let integers = halves.quantize(&floats)?;
/// assert_eq!(integers.values::<i64>(), [10, 8, 127]);
/// assert_eq!(halves.dequantize(&integers)?.values::<f64>(), [0.0, -1.0, 58.5]);
/// # Ok::<(), String>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Quantization {
    /// The size of a step, which is positive.
    pub scale: f64,
    /// The integer that stands for 0.
    pub zero_point: i64,
    /// The type of the integers.
    pub element: Element,
}

impl Quantization {
    /// Checks that the numbers suit integers of type `element`.
    pub fn new(scale: f64, zero_point: i64, element: Element) -> Result<Self, String> {
        if !Self::applies_to(element) {
            return Err(format!("cannot have a scale, since its elements are {element}"));
        }
        if !(scale > 0.0 && scale.is_finite()) {
            return Err(format!("has the scale {scale}, which is not a positive number"));
        }
        if !element.range().contains(&zero_point) {
            return Err(format!("has the zero point {zero_point}, which {element} does not hold"));
        }
        Ok(Self { scale, zero_point, element })
    }

    /// Whether elements of this type can stand for floats.
    pub fn applies_to(element: Element) -> bool {
        matches!(element, Element::Signed(_) | Element::Unsigned(_))
    }

    /// That of an integer argument with the attribute `tosa.scale`. `element` is the type of its elements.
    pub fn of_input(
        function: Op<'_>,
        index: usize,
        element: Element,
    ) -> Result<Option<Self>, String> {
        Self::from_attrs(input_attrs(function, index), element)
    }

    /// That of an integer result with the attribute `tosa.scale`.
    pub fn of_output(
        function: Op<'_>,
        index: usize,
        element: Element,
    ) -> Result<Option<Self>, String> {
        Self::from_attrs(output_attrs(function, index), element)
    }

    fn from_attrs(attrs: Option<Attr<'_>>, element: Element) -> Result<Option<Self>, String> {
        let get = |name| attrs.filter(|_| Self::applies_to(element))?.get(name);
        let Some(scale) = get(SCALE) else { return Ok(None) };
        let scale = scale.as_float().ok_or(format!("has a '{SCALE}' that is not a float"))?;
        let zero_point = get(ZERO_POINT).map_or(Some(0), |attr| {
            let int = attr.as_int()?;
            // A signless `200 : i8` is -56 to a signed tensor, and 200 to an unsigned one.
            let has_same_bits = matches!(element, Element::Unsigned(bits) if bits == int.width());
            match has_same_bits || attr.ty().is_some_and(|ty| ty.is_unsigned()) {
                true => int.to_u128()?.try_into().ok(),
                false => int.to_i128()?.try_into().ok(),
            }
        });
        let zero_point =
            zero_point.ok_or(format!("has a '{ZERO_POINT}' that is not an integer"))?;
        Self::new(scale.to_f64(), zero_point, element).map(Some)
    }

    /// The nearest integers to `floats`. Ties go to an even number of steps, and values out of range saturate.
    pub fn quantize(self, floats: &Tensor) -> Result<Tensor, String> {
        // Frameworks divide in f32, and the rounding of the quotient decides near-ties.
        let divides_in_f32 = floats.element().bits() <= 32 && self.element.bits() <= 16;
        let (least, most) = self.element.range().into_inner();
        let quantize = |value: f64| {
            let steps = match divides_in_f32 {
                true => f64::from(value as f32 / self.scale as f32),
                false => value / self.scale,
            };
            let integer = (steps.round_ties_even() as i64).saturating_add(self.zero_point);
            (!value.is_nan()).then_some(integer.clamp(least, most))
        };
        let integers: Option<Vec<i64>> = floats.values().into_iter().map(quantize).collect();
        let integers = integers.ok_or("is given a NaN, which no integer stands for")?;
        Tensor::from_values(self.element, floats.shape(), &integers).map_err(|it| it.to_string())
    }

    /// The `f32` values that `integers` stand for.
    pub fn dequantize(self, integers: &Tensor) -> Result<Tensor, String> {
        let mut values = integers.values::<f64>();
        values.iter_mut().for_each(|value| *value = (*value - self.zero_point as f64) * self.scale);
        Tensor::from_values(Element::F32, integers.shape(), &values).map_err(|it| it.to_string())
    }
}
