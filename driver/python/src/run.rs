//! The native part of `tilir.run`.

use std::path::PathBuf;
use std::sync::OnceLock;

use driver::{PortInfo, RunError, arrays_of, read_file};
use pyo3::exceptions::{PyIndexError, PyValueError};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyDict;
use tilir_ir::{Op, Source, ValueId};
use tilir_npy::{Array, type_string};
use tilir_tosa_eval::{Element, Tensor};

use crate::convert::imported;
use crate::registry::registry;

/// A model's file, or what such a file would hold.
#[derive(FromPyObject)]
enum Origin {
    Bytes(PyBackedBytes),
    Path(PathBuf),
}

/// The kind and the size of NumPy's type, the shape and the bytes.
type Given = ((char, u64), Vec<usize>, PyBackedBytes);

/// The names, the element type of each array, the shape, and the scale with the zero point.
type Port = (Vec<String>, Vec<(String, String)>, Option<Vec<Option<usize>>>, Option<(f64, i64)>);

/// A loaded model. A value in it is known by its position among the results of all ops.
#[pyclass(frozen, module = "tilir._core")]
pub struct Runner {
    runner: driver::Runner,
    values: OnceLock<Vec<ValueId>>,
}

fn exception(py: Python<'_>, failure: &str, error: RunError) -> PyErr {
    let RunError::Model(report) = error else { return PyValueError::new_err(error.to_string()) };
    let make = || imported!(py, "_context", "MLIRError")?.call1((failure, (), report));
    make().map_or_else(|error| error, PyErr::from_value)
}

/// The type in MLIR's words and in NumPy's.
fn spellings(element: Element) -> (String, String) {
    (element.to_string(), type_string(element))
}

fn port(info: PortInfo) -> Port {
    let elements = match info.element {
        Element::Scaled(value) => vec![spellings(value.into()), spellings(Element::SCALE)],
        element => vec![spellings(element)],
    };
    (info.names, elements, info.shape, info.quantization.map(|it| (it.scale, it.zero_point)))
}

impl Runner {
    fn values(&self) -> &[ValueId] {
        let all = || self.runner.module().walk().flat_map(Op::results).map(|it| it.id()).collect();
        self.values.get_or_init(all)
    }
}

#[pymethods]
impl Runner {
    #[new]
    fn new(
        py: Python<'_>,
        origin: Origin,
        function: Option<&str>,
        integer_results: bool,
        max_steps: Option<u64>,
    ) -> PyResult<Self> {
        let source = match origin {
            Origin::Bytes(bytes) => Source::new("<model>", bytes),
            Origin::Path(path) => py.detach(|| read_file(&path)).map_err(|error| {
                std::io::Error::new(
                    error.kind(),
                    format!("cannot read '{}': {error}", path.display()),
                )
            })?,
        };
        let loaded = py.detach(|| driver::Runner::load(registry(), &source, function));
        let mut runner =
            loaded.map_err(|error| exception(py, "Unable to load the model", error))?;
        if let Some(step_limit) = max_steps {
            runner = runner.with_step_limit(step_limit);
        }
        Ok(Self { runner: runner.with_integer_results(integer_results), values: OnceLock::new() })
    }

    fn warnings(&self) -> &str {
        self.runner.warnings()
    }

    fn ports(&self) -> [Vec<Port>; 2] {
        [self.runner.inputs(), self.runner.outputs()].map(|it| it.into_iter().map(port).collect())
    }

    /// The name and the position of each layer.
    fn layers(&self) -> Vec<(&str, usize)> {
        // Both lists are in the order of the text.
        let mut values = self.values().iter().enumerate();
        let mut position = |value| values.find(|&(_, &it)| it == value).expect("it is a result").0;
        self.runner.layers().iter().map(|layer| (&*layer.name, position(layer.value))).collect()
    }

    /// The arrays of each result, and then of each of the `wanted` values.
    fn run(
        &self,
        py: Python<'_>,
        given: Vec<Given>,
        wanted: Vec<usize>,
    ) -> PyResult<Vec<Vec<TensorBytes>>> {
        let value = |&position: &usize| self.values().get(position).copied();
        let wanted: Option<Vec<_>> = wanted.iter().map(value).collect();
        let wanted = wanted.ok_or_else(|| PyIndexError::new_err("the model has no such value"))?;
        let array = |(kind, shape, bytes): Given| {
            Array::from_memory(kind, &shape, bytes)
                .map_err(|why| RunError::Usage(format!("an array cannot be passed: {why}")))
        };
        let arrays = |tensor: Tensor| {
            let parts =
                arrays_of(&tensor).map_err(|it| RunError::Usage(format!("a result {it}")))?;
            // As the only owner of its bytes, a part gives them up without a copy.
            drop(tensor);
            Ok(parts.into_iter().map(TensorBytes::from).collect())
        };
        let run = || -> Result<_, RunError> {
            let arguments =
                self.runner.arguments(given.into_iter().map(array).collect::<Result<_, _>>()?)?;
            self.runner.run_with(&arguments, &wanted)?.into_iter().map(arrays).collect()
        };
        py.detach(run).map_err(|error| exception(py, "Unable to run the model", error))
    }
}

/// The memory of a result, which NumPy takes over without a copy. Rust no longer touches it.
#[pyclass(module = "tilir._core")]
pub struct TensorBytes {
    element: Element,
    shape: Vec<usize>,
    bytes: Vec<u8>,
}

impl From<Tensor> for TensorBytes {
    fn from(tensor: Tensor) -> Self {
        Self { element: tensor.element(), shape: tensor.shape().into(), bytes: tensor.into_bytes() }
    }
}

#[pymethods]
impl TensorBytes {
    #[getter]
    fn element(&self) -> (String, String) {
        spellings(self.element)
    }

    #[getter]
    fn __array_interface__<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let interface = PyDict::new(py);
        interface.set_item("version", 3)?;
        interface.set_item("typestr", type_string(self.element))?;
        interface.set_item("shape", pyo3::types::PyTuple::new(py, &self.shape)?)?;
        interface.set_item("data", (self.bytes.as_mut_ptr().expose_provenance(), false))?;
        Ok(interface)
    }
}
