//! What the dialects declare.

use std::sync::{Arc, LazyLock};

use driver::bindings::python::{self, Enum, Parametric};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyString;
use tilir_ir::AttrId;
use tilir_ir::attrs::EnumDef;

use crate::context::Context;
use crate::convert::{Object, Wrap};
use crate::parametric::DeclaredParametric;
use crate::registry::registry;

/// A context for looking up declarations.
pub fn catalog() -> &'static tilir_ir::Context {
    static CATALOG: LazyLock<Arc<tilir_ir::Context>> = LazyLock::new(|| registry().context());
    &CATALOG
}

/// The name of each dialect.
#[pyfunction]
pub fn dialect_names() -> Vec<&'static str> {
    catalog().dialects().map(|dialect| dialect.name).collect()
}

/// The name, class and function of each op of a dialect, and its enums.
#[pyfunction]
pub fn dialect_members(name: String) -> (Vec<(&'static str, String, String)>, Vec<DeclaredEnum>) {
    let Some(dialect) = catalog().dialect(&name) else { return Default::default() };
    let describe =
        |def: &tilir_ir::OpDef| (def.name, python::class_name(def), python::function_name(def));
    let enums = python::enums(catalog(), dialect).into_iter().map(DeclaredEnum);
    (catalog().ops_of(dialect).map(describe).collect(), enums.collect())
}

/// The declared types and attributes of a dialect.
#[pyfunction]
pub fn dialect_parametrics(name: String) -> Vec<DeclaredParametric> {
    let all = catalog().dialect(&name).map(|dialect| Parametric::all(catalog(), dialect));
    all.into_iter().flatten().map(DeclaredParametric).collect()
}

/// The ops of ptoas that only its VPTO back end takes, without `pto.` and but for those of VMI.
#[pyfunction]
pub fn undeclared_pto_ops() -> Vec<&'static str> {
    tilir_pto::undeclared_ops().collect()
}

/// The declaration of an enum.
#[pyclass(frozen, module = "tilir._core")]
pub struct DeclaredEnum(pub &'static EnumDef);

impl DeclaredEnum {
    /// The attribute for a member, its number or its keyword.
    pub fn encode(&self, value: &Object<'_>, ctx: &tilir_ir::Context) -> PyResult<AttrId> {
        let def = self.0;
        if let Some(own) = value.getattr_opt(pyo3::intern!(value.py(), "_DECLARATION"))?
            && own.cast::<Self>()?.get().0 != def
        {
            return Err(PyTypeError::new_err(format!("{} is no {}", value.repr()?, def.name)));
        }
        let number = match value.cast::<PyString>() {
            Ok(text) => {
                let text = text.to_cow()?;
                def.cases
                    .iter()
                    .find(|case| case.keyword.eq_ignore_ascii_case(&text))
                    .map(|case| case.value)
            }
            Err(_) => value.extract::<i64>()?.try_into().ok().filter(|&number| def.holds(number)),
        };
        let Some(number) = number else {
            let cases = tilir_ir::joined(def.cases.iter().map(|case| case.keyword), ", ");
            return Err(PyValueError::new_err(format!("{} is not one of {cases}", value.repr()?)));
        };
        Ok(def.encode(ctx, number))
    }
}

#[pymethods]
impl DeclaredEnum {
    /// The class of its members, and that of its attributes if it has one.
    fn classes(&self, dialect: String) -> (&'static str, Option<String>) {
        (Enum::name_of(&dialect, self.0), Enum::attr_class_of(&dialect, self.0))
    }

    /// The name, number and keyword of each member.
    fn members(&self, dialect: String) -> Vec<(String, u64, &'static str)> {
        let members = Enum::of(&dialect, self.0).members.into_iter().zip(self.0.cases);
        members.map(|((name, value), case)| (name, value, case.keyword)).collect()
    }

    /// The `typeid` of its attributes.
    #[getter]
    fn kind(&self) -> Option<String> {
        self.0.dialect_and_mnemonic().map(|(dialect, mnemonic)| format!("{dialect}.{mnemonic}"))
    }

    /// What stands between flags; `None` unless they are flags.
    #[getter]
    fn separator(&self) -> Option<&'static str> {
        self.0.separator
    }

    fn attribute<'py>(
        &self,
        value: Object<'py>,
        context: Option<Bound<'py, Context>>,
    ) -> PyResult<Object<'py>> {
        let context = crate::scope::resolve(value.py(), context)?;
        self.encode(&value, &context.get().ctx)?.wrap(&context)
    }
}
