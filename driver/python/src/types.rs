//! Types: making the builtin ones, and reading the fields of all.

use std::borrow::Cow;

use driver::bindings::{
    checked_type, memref_affine_map, memref_layout, opaque_type, strides_and_offset, type_kind,
};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyTuple, PyType};
use tilir_ir::num::FloatFormat;
use tilir_ir::{Diagnostic, Loc, Part, Shape, Signedness, TypeId, TypeKind};

use crate::context::{Context, Handle, Session};
use crate::convert::{Object, Unwrap, Wrap, check_cast, check_same, expected, imported, no_field};
use crate::{parametric, scope};

/// The base of `tilir.ir.Type`.
#[pyclass(frozen, subclass, eq, hash, module = "tilir._core")]
#[derive(PartialEq, Hash)]
pub struct Type(pub Handle<TypeId>);

impl Type {
    pub fn view(&self) -> tilir_ir::Type<'_> {
        self.0.ctx().ty(self.0.id)
    }
}

#[pymethods]
impl Type {
    #[new]
    #[classmethod]
    #[pyo3(signature = (cast_from_type, *_args, **_kwargs))]
    fn new(
        class: &Bound<'_, PyType>,
        cast_from_type: &Self,
        _args: Object<'_>,
        _kwargs: Option<Object<'_>>,
    ) -> PyResult<Self> {
        let ty = cast_from_type.view();
        check_cast(class, || type_kind(ty), || format!("type '{ty}'"))?;
        Ok(Self(cast_from_type.0.copy(class.py())))
    }

    /// For subclasses to call, as in MLIR. `__new__` has done the cast already.
    fn __init__(&self, cast_from_type: &Self) -> PyResult<()> {
        check_same(self.0 == cast_from_type.0)
    }

    fn __str__(&self) -> String {
        self.view().to_string()
    }

    #[getter]
    fn context(&self) -> &Py<Context> {
        &self.0.context
    }

    #[getter]
    fn typeid(&self) -> Cow<'static, str> {
        type_kind(self.view())
    }

    fn maybe_downcast<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.0.id.wrap(self.0.context(py))
    }

    fn _field<'py>(&self, py: Python<'py>, name: Cow<'_, str>) -> PyResult<Object<'py>> {
        let (ty, cx) = (self.view(), self.0.context(py));
        match (ty.kind(), &*name) {
            (TypeKind::Dialect(_), name) => parametric::field(Part::Type(ty.id()), name, cx),
            (_, "width") => ty.width().wrap(cx),
            (_, "is_signless") => ty.is_signless().wrap(cx),
            (_, "is_unsigned") => ty.is_unsigned().wrap(cx),
            (TypeKind::Complex(part), "element_type") => part.wrap(cx),
            (_, "element_type") => ty.element().id().wrap(cx),
            (_, "has_rank") => ty.shape().is_some().wrap(cx),
            (_, "has_static_shape") => ty.static_shape().is_some().wrap(cx),
            (_, "shape") => {
                ty.shape().ok_or_else(|| PyValueError::new_err("the type has no rank"))?.wrap(cx)
            }
            (TypeKind::Tuple(types), "types") => types.to_vec().wrap(cx),
            (TypeKind::Function { inputs, .. }, "inputs") => inputs.to_vec().wrap(cx),
            (TypeKind::Function { results, .. }, "results") => results.to_vec().wrap(cx),
            (TypeKind::Vector { scalable, .. }, "scalable_dims") => scalable[..].wrap(cx),
            (TypeKind::Tensor { encoding, .. }, "encoding") => encoding.wrap(cx),
            (TypeKind::MemRef { space, .. }, "memory_space") => space.wrap(cx),
            (_, "_affine_map") => memref_affine_map(ty).wrap(cx),
            (_, "layout") => memref_layout(ty).wrap(cx),
            (_, "_strides_and_offset") => strides_and_offset(ty).wrap(cx),
            (TypeKind::Opaque { dialect, .. }, "dialect_namespace") => dialect[..].wrap(cx),
            (TypeKind::Opaque { body, .. }, "data") => {
                String::from_utf8_lossy(body.text(ty.ctx()))[..].wrap(cx)
            }
            _ => Err(no_field(&name)),
        }
    }
}

impl Wrap for TypeId {
    fn wrap<'py>(self, context: &Bound<'py, Context>) -> PyResult<Object<'py>> {
        let classes = imported!(context.py(), "_classes", "TYPES")?;
        let class = classes.get_item(type_kind(context.get().ctx.ty(self)))?;
        class.call1((Type(Handle::new(context, self)),))
    }
}

impl Unwrap for TypeId {
    fn unwrap(object: &Object<'_>, context: &Bound<'_, Context>) -> PyResult<Self> {
        object.cast::<Type>().map_err(|_| expected("a Type", object))?.get().0.id_in(context)
    }
}

/// The class and the text of each float type.
#[pyfunction]
pub fn float_formats() -> Vec<(&'static str, &'static str)> {
    FloatFormat::all().map(|format| (format.python_class(), format.name())).collect()
}

/// The arguments that a type or an attribute is made of.
pub struct Parts<'a, 'py> {
    pub context: Bound<'py, Context>,
    items: &'a Bound<'py, PyTuple>,
}

impl<'a, 'py> Parts<'a, 'py> {
    /// Without a context, that of the first part that has one is used, or else the current one.
    pub fn new(
        context: Option<Bound<'py, Context>>,
        items: &'a Bound<'py, PyTuple>,
    ) -> PyResult<Self> {
        let py = items.py();
        let of_part =
            |item: Object<'py>| Some(item.cast::<Type>().ok()?.get().0.context(py).clone());
        let context = context.or_else(|| items.iter().find_map(of_part));
        Ok(Self { context: scope::resolve(py, context)?, items })
    }

    pub fn object(&self, index: usize) -> PyResult<Object<'py>> {
        self.items.get_item(index)
    }

    pub fn ids<T: Unwrap>(&self, index: usize) -> PyResult<T> {
        T::unwrap(&self.object(index)?, &self.context)
    }

    pub fn plain<T: FromPyObjectOwned<'py>>(&self, index: usize) -> PyResult<T> {
        self.object(index)?.extract().map_err(Into::into)
    }
}

/// The builtin type of a kind, which is the text of a type that has no parts.
#[pyfunction]
#[pyo3(signature = (kind, context, *parts))]
pub fn make_type<'py>(
    kind: Cow<'_, str>,
    context: Option<Bound<'py, Context>>,
    parts: &Bound<'py, PyTuple>,
) -> PyResult<Object<'py>> {
    let parts = Parts::new(context, parts)?;
    let (cx, ctx) = (&parts.context, &parts.context.get().ctx);
    let shape = || Ok::<_, PyErr>(parts.plain::<Option<Vec<i64>>>(0)?.map(Shape::from_vec));
    let types = |index| parts.ids::<Vec<TypeId>>(index).map(Into::into);
    let integer =
        |signedness| Ok::<_, PyErr>(TypeKind::Integer { width: parts.plain(0)?, signedness });
    let content = match &*kind {
        "i" => integer(Signedness::Signless)?,
        "si" => integer(Signedness::Signed)?,
        "ui" => integer(Signedness::Unsigned)?,
        "index" => TypeKind::Index,
        "none" => TypeKind::None,
        "token" => TypeKind::Token,
        "complex" => TypeKind::Complex(parts.ids(0)?),
        "tuple" => TypeKind::Tuple(types(0)?),
        "function" => TypeKind::Function { inputs: types(0)?, results: types(1)? },
        "vector" => TypeKind::Vector {
            shape: shape()?.unwrap_or_default(),
            element: parts.ids(1)?,
            scalable: parts.plain::<Vec<bool>>(2)?.into(),
        },
        "tensor" => {
            TypeKind::Tensor { shape: shape()?, element: parts.ids(1)?, encoding: parts.ids(2)? }
        }
        "memref" => TypeKind::MemRef {
            shape: shape()?,
            element: parts.ids(1)?,
            layout: parts.ids(2)?,
            space: parts.ids(3)?,
        },
        "opaque" => {
            let made = opaque_type(ctx, &parts.plain::<String>(0)?, &parts.plain::<String>(1)?);
            return cx.check("Invalid type", made)?.wrap(cx);
        }
        name => {
            TypeKind::Float(FloatFormat::from_name(name.as_bytes()).ok_or_else(|| no_field(name))?)
        }
    };
    let made = checked_type(ctx, content).map_err(|error| Diagnostic::error(Loc::UNKNOWN, error));
    cx.check("Invalid type", made.map_err(Into::into))?.wrap(cx)
}
