//! The dialects' declared types and attributes: making them, and reading their parameters.

use driver::bindings::python::{Enum, Parametric};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyTuple};
use tilir_ir::num::{ApFloat, FloatFormat};
use tilir_ir::parametric::{ParamKind, ParamValue, ParametricDef};
use tilir_ir::{AttrId, DYNAMIC, Diagnostic, Loc, Part, TypeId};

use crate::attributes::Attribute;
use crate::context::{Context, Session};
use crate::convert::{Object, Unwrap, Wrap, no_field};
use crate::dialects::DeclaredEnum;
use crate::types::Type;

/// The declaration of a type or an attribute.
#[pyclass(frozen, module = "tilir._core")]
pub struct DeclaredParametric(pub Parametric);

#[pymethods]
impl DeclaredParametric {
    /// The `typeid` of its instances.
    #[getter]
    fn kind(&self) -> &'static str {
        self.0.def.name
    }

    #[getter]
    fn is_type(&self) -> bool {
        self.0.is_type
    }

    #[getter]
    fn class_name(&self) -> &str {
        &self.0.class_name
    }

    #[getter]
    fn parameters(&self) -> Vec<String> {
        self.0.parameters.clone()
    }

    #[getter]
    fn doc(&self) -> String {
        let parameters: String = self.0.parameters.iter().map(|name| format!("{name}, ")).collect();
        format!("{}\n\nget({parameters}context)", tilir_ir::decl::doc_text(self.0.def.doc))
    }

    /// The instance for the arguments of the class's `get`.
    fn get<'py>(
        &self,
        positional: &Bound<'py, PyTuple>,
        named: &Bound<'py, PyDict>,
    ) -> PyResult<Object<'py>> {
        let (py, def) = (positional.py(), self.0.def);
        let mut arguments = self.bind(positional, named)?;
        let context = match arguments.pop().flatten() {
            Some(context) => Some(context.cast_into()?),
            None => arguments.iter().flatten().find_map(context_of),
        };
        let cx = crate::scope::resolve(py, context)?;
        let mut values = Vec::new();
        for ((param, name), argument) in def.params.iter().zip(&self.0.parameters).zip(arguments) {
            values.push(match argument {
                Some(argument) => to_value(&argument, &param.kind, &cx)?,
                None if param.is_required() => return Err(self.misuse(&format!("needs '{name}'"))),
                None => ParamValue::Absent,
            });
        }
        let made = def.get(&cx.get().ctx, values);
        let made = made.map_err(|message| Diagnostic::error(Loc::UNKNOWN, message).into());
        match cx.check(if self.0.is_type { "Invalid type" } else { "Invalid attribute" }, made)? {
            Part::Type(id) => id.wrap(&cx),
            Part::Attr(id) => id.wrap(&cx),
        }
    }
}

impl DeclaredParametric {
    /// The argument for each parameter and then for the context, unless it is missing or `None`.
    fn bind<'py>(
        &self,
        positional: &Bound<'py, PyTuple>,
        named: &Bound<'py, PyDict>,
    ) -> PyResult<Vec<Option<Object<'py>>>> {
        let names = &self.0.parameters;
        let mut arguments: Vec<_> = positional.iter().map(Some).collect();
        if arguments.len() > names.len() + 1 {
            return Err(
                self.misuse(&format!("has {}", tilir_ir::counted(names.len(), "parameter")))
            );
        }
        // The context may come early, in the place of the optional parameters.
        let context = arguments.pop_if(|it| it.iter().any(|it| it.is_instance_of::<Context>()));
        arguments.resize(names.len() + 1, None);
        if let Some(context) = context {
            arguments[names.len()] = context;
        }
        for (name, argument) in named {
            let name: String = name.extract()?;
            let index =
                names.iter().map(String::as_str).chain(["context"]).position(|it| it == name);
            let index = index.ok_or_else(|| self.misuse(&format!("has no parameter '{name}'")))?;
            if arguments[index].replace(argument).is_some() {
                return Err(self.misuse(&format!("got '{name}' twice")));
            }
        }
        Ok(arguments.into_iter().map(|argument| argument.filter(|it| !it.is_none())).collect())
    }

    fn misuse(&self, problem: &str) -> PyErr {
        PyTypeError::new_err(format!("{}.get {problem}", self.0.class_name))
    }
}

/// The context of a type, of an attribute, or of the first item of a list.
fn context_of<'py>(object: &Object<'py>) -> Option<Bound<'py, Context>> {
    let object = object.cast::<PyList>().map_or(Ok(object.clone()), |it| it.get_item(0)).ok()?;
    match object.cast::<Type>() {
        Ok(ty) => Some(ty.get().0.context(object.py()).clone()),
        Err(_) => Some(object.cast::<Attribute>().ok()?.get().0.context(object.py()).clone()),
    }
}

fn to_value(
    object: &Object<'_>,
    kind: &ParamKind,
    cx: &Bound<'_, Context>,
) -> PyResult<ParamValue> {
    let list = |item: &dyn Fn(Object<'_>) -> PyResult<ParamValue>| {
        object.try_iter()?.map(|it| item(it?)).collect::<PyResult<_>>().map(ParamValue::List)
    };
    Ok(match *kind {
        ParamKind::Optional(_) if object.is_none() => ParamValue::Absent,
        ParamKind::Optional(kind) => to_value(object, kind, cx)?,
        ParamKind::Bool => ParamValue::Bool(object.is_truthy()?),
        ParamKind::Int { .. } => ParamValue::Int(match object.extract::<i64>() {
            Ok(value) => value.into(),
            Err(error) => object.extract::<u64>().map_err(|_| error)?.into(),
        }),
        ParamKind::Float => {
            ParamValue::Float(ApFloat::from_f64(FloatFormat::F64, object.extract()?))
        }
        ParamKind::String => ParamValue::String(object.extract()?),
        ParamKind::Type => ParamValue::Type(TypeId::unwrap(object, cx)?),
        ParamKind::Attr | ParamKind::DeclaredAttr(_) => {
            ParamValue::Attr(AttrId::unwrap(object, cx)?)
        }
        ParamKind::Enum(def) => {
            let ctx = &cx.get().ctx;
            let attr = ctx.attr(match object.is_instance_of::<Attribute>() {
                true => AttrId::unwrap(object, cx)?,
                false => DeclaredEnum(def).encode(object, ctx)?,
            });
            let mismatch = || PyValueError::new_err(format!("{} is no {}", attr.brief(), def.name));
            ParamValue::Int(def.decode(attr).ok_or_else(mismatch)?.into())
        }
        ParamKind::Shape => list(&|size| {
            let size = size.extract::<Option<i64>>()?.filter(|&size| size != -1);
            Ok(ParamValue::Int(size.unwrap_or(DYNAMIC).into()))
        })?,
        ParamKind::List { item, .. } => list(&|it| to_value(&it, item, cx))?,
    })
}

/// The parameter of a dialect's type or attribute that has a given name in Python.
pub fn field<'py>(part: Part, name: &str, cx: &Bound<'py, Context>) -> PyResult<Object<'py>> {
    let ctx = &cx.get().ctx;
    let declared = part.declared(ctx).ok_or_else(|| no_field(name))?;
    let def = declared.def();
    let index = def.params.iter().position(|param| Parametric::parameter_name(param) == name);
    let index = index.ok_or_else(|| no_field(name))?;
    to_object(declared.values(ctx).swap_remove(index), &def.params[index].kind, def, cx)
}

fn to_object<'py>(
    value: ParamValue,
    kind: &ParamKind,
    owner: &ParametricDef,
    cx: &Bound<'py, Context>,
) -> PyResult<Object<'py>> {
    let py = cx.py();
    match (value, *kind.present()) {
        (ParamValue::Absent, _) => None::<bool>.wrap(cx),
        (ParamValue::Bool(value), _) => value.wrap(cx),
        (ParamValue::Int(bits), ParamKind::Enum(def)) if def.dialect_and_mnemonic().is_some() => {
            def.encode(&cx.get().ctx, bits as u64).wrap(cx)
        }
        (ParamValue::Int(bits), ParamKind::Enum(def)) => {
            let dialect = owner.dialect_name();
            let members = py.import(format!("tilir.dialects._{dialect}_ops_gen"))?;
            members.call_method1(Enum::name_of(dialect, def), (bits,))
        }
        (ParamValue::Int(value), _) => value.into_bound_py_any(py),
        (ParamValue::Float(value), _) => value.to_f64().wrap(cx),
        (ParamValue::String(text), _) => text.wrap(cx),
        (ParamValue::Type(id), _) => id.wrap(cx),
        (ParamValue::Attr(id), _) => id.wrap(cx),
        (ParamValue::List(items), kind) => {
            let kind = if let ParamKind::List { item, .. } = kind { item } else { &kind };
            let items = items.into_iter().map(|item| to_object(item, kind, owner, cx));
            items.collect::<PyResult<Vec<_>>>()?.into_bound_py_any(py)
        }
    }
}
