//! What the dialects declare, and the fields of their own types and attributes. Python makes
//! those from their text, so that the parser's checks are the only ones.

use std::sync::{Arc, LazyLock};

use driver::bindings::python::{self, Enum};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyString;
use tilir_ir::attrs::EnumDef;
use tilir_ir::{Attr, AttrClass, AttrId, Type};
use tilir_pto as pto;
use tilir_quant::{Calibrated, Parameters, Quantized, Scheme};
use tilir_tosa::types as tosa;

use crate::context::Context;
use crate::convert::{Object, Wrap, no_field};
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
    let enums = python::enums(dialect).into_iter().map(DeclaredEnum);
    (catalog().ops_of(dialect).map(describe).collect(), enums.collect())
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

/// The kind of a type that shares its mnemonic with types of another Python class.
pub fn type_kind(ty: Type<'_>) -> Option<&'static str> {
    match ty.downcast::<Quantized>()?.scheme {
        Scheme::Any | Scheme::PerTensor(_) => None,
        Scheme::PerAxis { .. } => Some("quant.uniform_per_axis"),
        Scheme::PerBlock { .. } => Some("quant.uniform_sub_channel"),
    }
}

/// Returns the named field if `$owner` is a `$type`.
macro_rules! fields {
    ($owner:expr, $name:expr, $cx:expr; $($this:ident: $type:ty { $($field:literal => $value:expr),* $(,)? })*) => {$(
        if let Some($this) = $owner.downcast::<$type>() {
            match $name {
                $($field => return $value.wrap($cx),)*
                _ => {}
            }
        }
    )*};
}

pub fn type_field<'py>(
    ty: Type<'_>,
    name: &str,
    cx: &Bound<'py, Context>,
) -> PyResult<Object<'py>> {
    let ctx = ty.ctx();
    fields! { ty, name, cx;
        it: Quantized {
            "storage_type" => it.storage.element,
            "storage_type_min" => it.storage.range.start(),
            "storage_type_max" => it.storage.range.end(),
            "expressed_type" => it.expressed,
            "_scales" => parameters(it).iter().map(|it| it.scale.to_f64()).collect::<Vec<_>>(),
            "_zero_points" => parameters(it).iter().map(|it| it.zero_point).collect::<Vec<_>>(),
            "quantized_dimension" => match it.scheme {
                Scheme::PerAxis { axis, .. } => Some(axis),
                _ => None,
            },
            "_blocks" => match &it.scheme {
                Scheme::PerBlock { blocks, shape, .. } => Some((blocks.to_vec(), &shape[..])),
                _ => None,
            },
        }
        it: Calibrated { "expressed_type" => it.expressed, "min" => it.min.to_f64(), "max" => it.max.to_f64() }
        it: tosa::Shape { "rank" => it.length }
        it: pto::PointerType {
            "element_type" => it.element,
            "memory_space" => pto::AddressSpace::encode(ctx, it.space),
        }
        it: pto::ViewType { "element_type" => it.element, "shape" => it.shape[..], "layout" => it.layout }
        it: pto::StructType { "field_types" => it.fields.to_vec() }
        it: pto::TileType {
            "element_type" => it.element,
            "shape" => it.shape()[..],
            "valid_shape" => it.valid()[..],
            "memory_space" => pto::AddressSpace::encode(ctx, it.space),
            "blayout_attr" => pto::BLayout::encode(ctx, it.config.blayout),
            "slayout_attr" => pto::SLayout::encode(ctx, it.config.slayout),
            "blayout_value" => it.config.blayout.bits(),
            "slayout_value" => it.config.slayout.bits(),
            "pad_value" => it.config.pad.bits(),
            "compact_mode" => it.config.compact.bits(),
            "s_fractal_size" => it.config.fractal,
        }
        it: pto::ConvTileType {
            "element_type" => it.element,
            "shape" => it.shape[..],
            "valid_shape" => it.valid[..],
            "layout" => pto::ConvLayout::encode(ctx, it.layout),
        }
        it: pto::HandleType {
            "_engine" => match it {
                pto::HandleType::DmaSession(engine) => Some(engine.bits()),
                _ => None,
            },
        }
    }
    Err(no_field(name))
}

fn parameters(quantized: &Quantized) -> &[Parameters] {
    match &quantized.scheme {
        Scheme::Any => &[],
        Scheme::PerTensor(one) => std::slice::from_ref(one),
        Scheme::PerAxis { parameters, .. } | Scheme::PerBlock { parameters, .. } => parameters,
    }
}

pub fn attr_field<'py>(
    attr: Attr<'_>,
    name: &str,
    cx: &Bound<'py, Context>,
) -> PyResult<Object<'py>> {
    fields! { attr, name, cx;
        it: pto::TileConfig {
            "_in_type" => format!(
                "blayout={}, slayout={}, fractal={}, pad={}, compact={}",
                it.blayout, it.slayout, it.fractal, it.pad.bits(), it.compact.bits()
            ),
        }
    }
    Err(no_field(name))
}
