//! The calibration samples.

use tilir_ir::prelude::*;
use tilir_npy::Array;
use tilir_tosa_eval::{Element, Tensor};

use crate::graph::{self, dims, is_float};

/// For each argument, its value in every sample, one after another.
pub(crate) struct Samples {
    arrays: Vec<Tensor>,
    count: usize,
}

impl Samples {
    /// Reads a file for each argument of a function, or none.
    pub fn read(paths: &[String], function: Op<'_>) -> Result<Self> {
        let arguments = graph::body(function).arguments();
        ensure!(
            function,
            paths.is_empty() || paths.len() == arguments.len(),
            "has {}, but calibration names {}; it needs one for each",
            counted(arguments.len(), "argument"),
            counted(paths.len(), "file")
        );
        let mut samples = Self { arrays: Vec::new(), count: 0 };
        for (index, (path, argument)) in paths.iter().zip(arguments).enumerate() {
            let error = |reason: String| {
                let message =
                    format_args!("cannot calibrate argument {index} on '{path}': {reason}");
                Diagnostic::error(argument.loc(), message)
            };
            let array = read_array(path, argument).map_err(error)?;
            let count = array.count() / graph::count(argument) as usize;
            if index > 0 && count != samples.count {
                let (own, first) = (counted(count, "sample"), &paths[0]);
                return Err(error(format!("it has {own}, but '{first}' has {}", samples.count)));
            }
            samples.count = count;
            samples.arrays.push(array);
        }
        Ok(samples)
    }

    pub fn len(&self) -> usize {
        self.count
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// One sample, as the arguments of `block`.
    pub fn get(&self, index: usize, block: Block<'_>) -> Result<Vec<Tensor>> {
        let tensor = |(array, argument): (&Tensor, Value<'_>)| {
            let size = array.bytes().len() / self.count;
            let bytes = array.bytes()[index * size..][..size].to_vec();
            Tensor::from_bytes(array.element(), &graph::extents(dims(argument)), bytes)
                .and_then(|tensor| tensor.cast(Element::of(argument.ty())?))
                .map_err(|error| {
                    Diagnostic::error(argument.loc(), format_args!("a sample {error}"))
                })
        };
        self.arrays.iter().zip(block.arguments()).map(tensor).collect()
    }
}

fn read_array(path: &str, argument: Value<'_>) -> Result<Tensor, String> {
    let bytes = std::fs::read(path).map_err(|error| error.to_string())?;
    let array = Array::read(&bytes).map_err(|error| format!("it is no .npy file: {error}"))?;
    let (ty, wanted) = (argument.ty(), graph::extents(dims(argument)));
    let element = Element::of(ty).map_err(|error| format!("the argument {error}"))?;
    let tensor = match array.to_tensor(element).filter(|_| array.holds(element)) {
        Some(tensor) => tensor,
        None if array.tensor.element().is_integer() != is_float(argument) => array.tensor,
        None => return Err(format!("it holds {}, but the argument is a '{ty}'", array.describe())),
    };
    // The samples may also be stacked along the argument's own first axis, as a data set's are.
    let fits = match (tensor.shape(), &wanted[..]) {
        ([(1..), rest @ ..], _) if rest == wanted => true,
        ([count @ (1..), rest @ ..], [batch, own @ ..]) => rest == own && count % batch == 0,
        _ => false,
    };
    if !fits {
        let (found, wanted) = (tensor.shape(), tilir_ir::joined(&wanted, ", "));
        return Err(format!("its shape is {found:?}, but N samples of '{ty}' need [N, {wanted}]"));
    }
    Ok(tensor)
}
