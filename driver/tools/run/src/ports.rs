//! A function's arguments and results, and the files that the command line gives them.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use tilir_ir::prelude::*;
use tilir_npy::{Array, Quantization};
use tilir_pto_sim::pointee;
use tilir_tools::{Session, Stop};
use tilir_tosa::ports::{input_names, output_names};
use tilir_tosa_eval::{Element, EvalError, Summary, Tensor};

use super::inputs::Inputs;

/// Which end of a function.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Input,
    Output,
}

impl Side {
    fn noun(self) -> &'static str {
        if self == Self::Input { "argument" } else { "result" }
    }
}

/// Where one array is, or is to be.
#[derive(Clone, PartialEq)]
pub(super) struct File {
    pub path: String,
    /// Its name within a `.npz` file.
    pub array: Option<String>,
}

impl File {
    fn at(path: &str) -> Self {
        Self { path: path.into(), array: None }
    }
}

impl fmt::Display for File {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.array.iter().try_for_each(|array| write!(f, "'{array}' in "))?;
        write!(f, "'{}'", self.path)
    }
}

/// One argument or result.
pub(super) struct Port {
    side: Side,
    index: usize,
    /// The producer's name, if there is one, and then `arg0` or `result0` and so on.
    names: Vec<String>,
    ctx: Arc<Context>,
    ty: TypeId,
    pub element: Element,
    /// What its integers stand for, if that is known.
    pub quantization: Option<Quantization>,
    /// The file of the values and, for a block-scaled tensor, that of the scales.
    pub files: Vec<Option<File>>,
}

impl fmt::Display for Port {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} '{}'", self.side.noun(), self.name())
    }
}

/// The arguments of a function, or its results and then its memref arguments, which it may have written.
pub(super) fn ports(function: Op<'_>, side: Side) -> Result<Vec<Port>, Stop> {
    let (ctx, signature) = (function.ctx(), tilir_func::Func(function));
    let (types, named, prefix) = match side {
        Side::Input => (signature.input_types(), input_names(function), "arg"),
        Side::Output => (signature.result_types(), output_names(function), "result"),
    };
    let port = |(index, &ty): (usize, &TypeId)| {
        let named = named[index].map(|name| String::from_utf8_lossy(name).into_owned());
        let names = named.into_iter().chain([format!("{prefix}{index}")]).collect();
        let ty = ctx.ty(ty);
        let unsupported = || {
            Stop::error(format_args!(
                "{} {index} is '{ty}', but only tensors, vectors, memrefs and numbers of at most 64 bits can be passed",
                side.noun()
            ))
        };
        let element = match pointee(ty) {
            // Floats that are packed in pairs are passed as their bits.
            Some(pointee) => tilir_pto_sim::Element::of(pointee).map(|stored| {
                Element::of(pointee).unwrap_or(Element::Unsigned(8 * stored.size as u32))
            }),
            None if ty.storage().is_memref() && tilir_pto_sim::is_kernel(function) => {
                return Err(Stop::error(format_args!(
                    "{} {index} is '{ty}', but a PTO kernel is given its memory as pointers",
                    side.noun()
                )));
            }
            None => Element::of(ty).ok().filter(|_| ty.is_memref() || !ty.storage().is_memref()),
        };
        let element = element.ok_or_else(unsupported)?;
        let quantization = match side {
            Side::Input => Quantization::of_input(function, index, element),
            Side::Output => Quantization::of_output(function, index, element),
        };
        let quantization = quantization
            .map_err(|why| Stop::error(format_args!("{} {index} {why}", side.noun())))?;
        Ok(Port {
            side,
            index,
            names,
            ctx: function.ir().ctx().clone(),
            ty: ty.id(),
            element,
            quantization,
            files: vec![None; if matches!(element, Element::Scaled(_)) { 2 } else { 1 }],
        })
    };
    let mut listed: Vec<_> = types.iter().enumerate().map(port).collect::<Result<_, _>>()?;
    let takes_memrefs = signature.input_types().iter().any(|&ty| ctx.ty(ty).is_memref());
    if side == Side::Output && takes_memrefs {
        listed
            .extend(ports(function, Side::Input)?.into_iter().filter(|port| port.ty().is_memref()));
    }
    Ok(listed)
}

/// The name in `NAME=FILE`.
pub(super) fn split_name(given: &str) -> Option<&str> {
    given.split_once('=').map(|(name, _)| name).filter(|name| !name.starts_with(['/', '.']))
}

/// Gives each `NAME=FILE` to the port of that name, and the other files to the other ports in order.
pub(super) fn assign<'f>(
    ports: &mut [Port],
    side: Side,
    files: impl Iterator<Item = &'f String>,
) -> Result<(), Stop> {
    let mut in_order = Vec::new();
    for given in files {
        let Some(name) = split_name(given) else {
            in_order.push(given);
            continue;
        };
        let named = ports.iter_mut().find_map(|port| Some((port.file_in(given)?, port)));
        let Some(((part, file), port)) = named else {
            let known =
                tilir_ir::clip(ports.iter().map(Port::name).collect::<Vec<_>>().join(", "), 200);
            return Err(Stop::error(format_args!(
                "no {} is called '{name}'; the names are: {known}; write a path with '=' as ./{given}",
                side.noun()
            )));
        };
        if port.files[part].replace(File::at(file)).is_some() {
            return Err(Stop::error(format_args!("{port} is given twice")));
        }
    }
    // An argument among the results is written only if it is named.
    let unnamed = ports.iter_mut().filter(|port| port.side == side);
    let mut free = unnamed.flat_map(|port| &mut port.files).filter(|file| file.is_none());
    for given in in_order {
        let extra = || Stop::error(format_args!("no {} is left for '{given}'", side.noun()));
        *free.next().ok_or_else(extra)? = Some(File::at(given));
    }
    Ok(())
}

/// Refuses a port with only some of its files.
pub(super) fn check_complete(ports: &[Port]) -> Result<(), Stop> {
    match ports.iter().find(|port| port.has_files() && port.files.contains(&None)) {
        Some(port) => Err(Stop::error(format_args!(
            "{port} is block-scaled, so it takes two files: its values, then its scales"
        ))),
        None => Ok(()),
    }
}

impl Port {
    pub fn ty(&self) -> Type<'_> {
        self.ctx.ty(self.ty)
    }

    pub fn name(&self) -> &str {
        &self.names[0]
    }

    pub fn is_result(&self) -> bool {
        self.side == Side::Output
    }

    /// The names that it may be called by.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    pub fn is_called(&self, name: &str) -> bool {
        self.names.iter().any(|own| own == name)
    }

    /// Whether it has quantized integers where `other` has floats.
    pub fn stands_for(&self, other: &Port) -> bool {
        let is_narrow = Quantization::applies_to(self.element) && self.element.bits() <= 16;
        (self.quantization.is_some() || is_narrow) && !other.element.is_integer()
    }

    /// Whether it points into a kernel's global memory, and so takes an array of any shape.
    pub fn is_pointer(&self) -> bool {
        pointee(self.ty()).is_some()
    }

    pub fn has_files(&self) -> bool {
        self.files().next().is_some()
    }

    pub fn files(&self) -> impl Iterator<Item = &str> {
        self.files.iter().flatten().map(|file| file.path.as_str())
    }

    /// What the array for one of its files may be called in a `.npz` file. NumPy numbers those that get no name.
    pub fn array_names(&self, part: usize) -> impl Iterator<Item = String> {
        let names = self.names.iter().cloned().chain([format!("arr_{}", self.index)]);
        names.map(move |name| name + ["", ".scales"][part])
    }

    /// Which of its files `given` names, as `NAME=FILE` or `NAME.scales=FILE`, and that file.
    fn file_in<'g>(&self, given: &'g str) -> Option<(usize, &'g str)> {
        let separators = ["=", ".scales="].into_iter().take(self.files.len()).enumerate();
        let mut spellings = self
            .names
            .iter()
            .flat_map(|name| separators.clone().map(move |separator| (name, separator)));
        spellings.find_map(|(name, (part, separator))| {
            Some((part, given.strip_prefix(name)?.strip_prefix(separator)?))
        })
    }

    /// The extents in the type: none for a number, and `None` if the rank is open.
    pub fn dims(&self) -> Option<&[i64]> {
        let ty = self.ty().storage();
        if ty.is_shaped() || self.is_pointer() { ty.shape() } else { Some(&[]) }
    }

    /// The value in the port's files. For a scalar, a number may stand in place of the file.
    pub fn read(&self, inputs: &mut Inputs, session: &mut Session) -> Result<Tensor, Stop> {
        self.read_or_floats(false, inputs, session)
    }

    /// As [`read`](Self::read). With `takes_floats`, floats in place of its integers are given as they are.
    pub fn read_or_floats(
        &self,
        takes_floats: bool,
        inputs: &mut Inputs,
        session: &mut Session,
    ) -> Result<Tensor, Stop> {
        let files: Vec<&str> = self.files().collect();
        match files[..] {
            [] => Err(Stop::error(format_args!(
                "{self} of type '{}' has no value; give it with --input, or use --random-inputs",
                self.ty()
            ))),
            [text] if self.dims() == Some(&[]) && is_number(text) => {
                self.read_number(text, takes_floats)
            }
            _ => self.assemble(|part, element| {
                self.read_file(part, element, takes_floats, inputs, session)
            }),
        }
    }

    /// The value whose arrays `read` gives, by their number and the type of their elements.
    pub fn assemble(
        &self,
        mut read: impl FnMut(usize, Element) -> Result<Tensor, Stop>,
    ) -> Result<Tensor, Stop> {
        let Element::Scaled(value) = self.element else { return read(0, self.element) };
        let (values, scales) = (read(0, value.into())?, read(1, Element::SCALE)?);
        values.with_scales(&scales).map_err(|error| Stop::error(format_args!("{self} {error}")))
    }

    fn read_file(
        &self,
        part: usize,
        element: Element,
        takes_floats: bool,
        inputs: &mut Inputs,
        session: &mut Session,
    ) -> Result<Tensor, Stop> {
        let array = inputs.array(self, part, session)?;
        let file = self.files[part].as_ref().expect("it has been read");
        let hint = format!("; --scale arg{}=SCALE,ZERO_POINT converts floats", self.index);
        self.accept(array, (part, element), (!takes_floats).then_some(&hint), file)
    }

    /// The tensor for one of the port's arrays, which comes from `origin`. Floats in place of its integers are given
    /// as they are, unless there is a `float_hint` to end the error with.
    pub fn accept(
        &self,
        array: Array,
        (part, element): (usize, Element),
        float_hint: Option<&str>,
        origin: &dyn fmt::Display,
    ) -> Result<Tensor, Stop> {
        let mismatch = |found: &str| {
            Stop::error(format_args!("{self} is '{}', but {origin} holds {found}", self.ty()))
        };
        if self.is_pointer() {
            let found = array.describe();
            return array.into_memory(element).ok_or_else(|| mismatch(&found));
        }
        if Quantization::applies_to(self.element)
            && !array.tensor.element().is_integer()
            && array.tensor.has_shape_of(self.ty())
        {
            return match float_hint {
                None => Ok(array.tensor),
                Some(hint) => Err(mismatch(&(array.describe() + hint))),
            };
        }
        if !array.holds(element) || (part == 0 && !array.tensor.has_shape_of(self.ty())) {
            return Err(mismatch(&array.describe()));
        }
        array
            .to_tensor(element)
            .ok_or_else(|| mismatch(&format!("a value that {element} does not")))
    }

    fn read_number(&self, text: &str, takes_floats: bool) -> Result<Tensor, Stop> {
        let is_float = takes_floats && text.parse::<i64>().is_err();
        let element =
            if is_float && self.element.is_integer() { Element::F64 } else { self.element };
        let tensor = if element.is_integer() {
            let value = text.parse::<bool>().map(i64::from).or_else(|_| text.parse()).ok();
            value
                .filter(|value| self.element.range().contains(value))
                .map(|value| Tensor::from_values(self.element, &[], &[value]))
        } else {
            text.parse::<f64>().ok().map(|value| Tensor::from_values(element, &[], &[value]))
        };
        tensor.and_then(Result::ok).ok_or_else(|| {
            Stop::error(format_args!("{self} is '{}', which does not hold {text}", self.ty()))
        })
    }

    /// An argument's value, with floats converted to the integers that stand for them.
    pub fn quantized(&self, given: &Tensor) -> Result<Tensor, Stop> {
        match self.quantization.filter(|_| !given.element().is_integer()) {
            Some(it) => it.quantize(given).map_err(|why| Stop::error(format_args!("{self} {why}"))),
            None => Ok(given.clone()),
        }
    }

    /// A result's value, with integers converted to the floats that they stand for.
    pub fn dequantized(&self, result: Tensor) -> Result<Tensor, Stop> {
        match self.quantization {
            Some(it) => {
                it.dequantize(&result).map_err(|why| Stop::error(format_args!("{self} {why}")))
            }
            None => Ok(result),
        }
    }

    /// Writes `tensor` to the port's files.
    pub fn write(&self, tensor: &Tensor, session: &mut Session) -> Result<(), Stop> {
        let parts = parts(tensor).map_err(|error| Stop::error(format_args!("{self} {error}")))?;
        self.files().zip(parts).try_for_each(|(file, part)| {
            session.write_binary(Path::new(file), |out| tilir_npy::write(&part, out))
        })
    }

    /// One line with the name, the type and a summary of the elements.
    pub fn summary(&self, tensor: &Tensor) -> String {
        let ty = if self.ty().is_tensor() || self.is_pointer() {
            tensor.to_string()
        } else {
            self.ty().to_string()
        };
        format!("{}: {ty} = {}\n", self.name(), Summary::of(tensor))
    }
}

/// Whether a quantized argument is given as integers. The results then stay integers too.
pub(super) fn is_given_integers(inputs: &[Port], given: &[Tensor]) -> bool {
    inputs
        .iter()
        .zip(given)
        .any(|(port, it)| port.quantization.is_some() && it.element().is_integer())
}

/// The arrays that a tensor is saved as: itself, or the values and the scales of a block-scaled one.
pub fn parts(tensor: &Tensor) -> Result<Vec<Tensor>, EvalError> {
    let dense = tensor.dense()?;
    Ok(dense
        .split_scales()
        .map_or_else(|| vec![dense.clone()], |(values, scales)| vec![values, scales]))
}

pub(super) fn is_number(text: &str) -> bool {
    text.parse::<f64>().is_ok() || text.parse::<bool>().is_ok()
}
