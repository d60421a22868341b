//! Attributes: making the builtin ones, reading their fields, and converting Python's values.

use std::borrow::Cow;

use driver::bindings::{
    self, attr_kind, dense_attr, dense_element, float_attr, guarded, opaque_attr, resource_attr,
    sparse_attr,
};
use pyo3::exceptions::{PyOverflowError, PyValueError};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{IntoPyDict, PyBytes, PyInt, PyTuple, PyType};
use tilir_ir::attrs::Blob;
use tilir_ir::num::{ApFloat, ApInt};
use tilir_ir::{Attr, AttrId, AttrKind, Location, NamedAttr, Source, TypeId};

use crate::context::{Context, Handle, Session};
use crate::convert::{Object, Unwrap, Wrap, check_cast, check_same, expected, imported, no_field};
use crate::types::Parts;
use crate::{affine, parametric};

/// The base of `tilir.ir.Attribute`.
#[pyclass(frozen, subclass, eq, hash, module = "tilir._core")]
#[derive(PartialEq, Hash)]
pub struct Attribute(pub Handle<AttrId>);

impl Attribute {
    pub fn view(&self) -> Attr<'_> {
        self.0.ctx().attr(self.0.id)
    }
}

/// What selects an attribute's Python class.
fn class_kind(attr: Attr<'_>) -> Cow<'static, str> {
    match attr.kind() {
        _ if attr.as_bool().is_some() => "builtin.bool".into(),
        _ if attr.as_flat_symbol().is_some() => "builtin.flat_symbol_ref".into(),
        AttrKind::IntArray { element, .. } | AttrKind::RawArray { element, .. } => {
            format!("builtin.dense_array.{}", attr.ctx().ty(*element)).into()
        }
        AttrKind::Dense { ty, .. } => match attr.ctx().ty(*ty).storage_element() {
            element if element.is_float() => "builtin.dense_fp_elements".into(),
            element if element.width().is_some() => "builtin.dense_int_elements".into(),
            _ => attr_kind(attr),
        },
        _ => attr_kind(attr),
    }
}

#[pymethods]
impl Attribute {
    #[new]
    #[classmethod]
    #[pyo3(signature = (cast_from_attr, *_args, **_kwargs))]
    fn new(
        class: &Bound<'_, PyType>,
        cast_from_attr: &Self,
        _args: Object<'_>,
        _kwargs: Option<Object<'_>>,
    ) -> PyResult<Self> {
        let attr = cast_from_attr.view();
        check_cast(class, || class_kind(attr), || format!("attribute {}", attr.brief()))?;
        Ok(Self(cast_from_attr.0.copy(class.py())))
    }

    /// For subclasses to call, as in MLIR. `__new__` has done the cast already.
    fn __init__(&self, cast_from_attr: &Self) -> PyResult<()> {
        check_same(self.0 == cast_from_attr.0)
    }

    fn __str__(&self, py: Python<'_>) -> String {
        let attr = self.view();
        if attr.is_elements() { py.detach(|| attr.to_string()) } else { attr.to_string() }
    }

    #[getter]
    fn context(&self) -> &Py<Context> {
        &self.0.context
    }

    #[getter]
    fn r#type<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.view().ty().map_or(TypeId::NONE, Into::into).wrap(self.0.context(py))
    }

    #[getter]
    fn typeid(&self) -> Cow<'static, str> {
        class_kind(self.view())
    }

    fn maybe_downcast<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.0.id.wrap(self.0.context(py))
    }

    /// An item of an array or a dictionary, or an element of a constant.
    fn _item<'py>(&self, py: Python<'py>, index: isize) -> PyResult<Object<'py>> {
        let (attr, cx) = (self.view(), self.0.context(py));
        match attr.kind() {
            AttrKind::Array(items) => cx.check("", bindings::item(items, index))?.wrap(cx),
            AttrKind::Dictionary(entries) => cx.check("", bindings::item(entries, index))?.wrap(cx),
            _ => cx.check("", dense_element(attr, index))?.wrap(cx),
        }
    }

    fn _lookup<'py>(&self, py: Python<'py>, key: Cow<'_, str>) -> PyResult<Object<'py>> {
        self.view().get(&key).map(Attr::id).wrap(self.0.context(py))
    }

    fn _field<'py>(&self, py: Python<'py>, name: Cow<'_, str>) -> PyResult<Object<'py>> {
        let (attr, cx) = (self.view(), self.0.context(py));
        let ctx = attr.ctx();
        let text = |name: &AttrId| ctx.name_text(*name).into_owned();
        match (attr.kind(), &*name) {
            (AttrKind::Dialect(_), name) => {
                parametric::field(tilir_ir::Part::Attr(attr.id()), name, cx)
            }
            (AttrKind::Location(location), name) => location_field(location, name, cx),
            (AttrKind::AffineMap(_) | AttrKind::IntegerSet(_), name) => {
                affine::field(attr, name, cx)
            }
            (AttrKind::Integer { ty, value }, "value") => {
                integer_object(py, value, !ctx.ty(*ty).is_unsigned() && *ty != TypeId::I1)
            }
            (AttrKind::Float { value, .. }, "value") => value.to_f64().wrap(cx),
            (AttrKind::String { bytes, .. }, "value") => {
                PyBytes::new(py, bytes).call_method0("decode")
            }
            (AttrKind::String { bytes, .. }, "value_bytes") => bytes[..].wrap(cx),
            (AttrKind::Type(ty), "value") => ty.wrap(cx),
            (AttrKind::Enum { value, .. }, "value") => value.wrap(cx),
            (AttrKind::SymbolRef { root, nested }, "_names") => {
                [root].into_iter().chain(nested).map(text).collect::<Vec<_>>().wrap(cx)
            }
            (AttrKind::Array(items), "_length") => items.len().wrap(cx),
            (AttrKind::Dictionary(entries), "_length") => entries.len().wrap(cx),
            (_, "_length") => attr.ty().and_then(|ty| ty.element_count()).wrap(cx),
            (AttrKind::IntArray { values, .. }, "_values") => values[..].wrap(cx),
            (AttrKind::RawArray { element, bytes }, "_values") => {
                let format = ctx.ty(*element).as_float().ok_or_else(|| no_field(&name))?;
                let value = |bytes| ApFloat::from_le_bytes(format, bytes).to_f64();
                bytes.chunks(format.storage_bytes()).map(value).collect::<Vec<_>>().wrap(cx)
            }
            (AttrKind::DenseStrings { strings, .. }, "is_splat") => (strings.len() == 1).wrap(cx),
            (_, "is_splat") => attr.as_dense().is_some_and(|dense| dense.is_splat()).wrap(cx),
            (_, "_storage_type") => attr.ty().map(|ty| ty.storage_element().id()).wrap(cx),
            // The context keeps these bytes in place for as long as it lives.
            (_, "_address_and_size") => {
                let bytes =
                    attr.as_dense_or_resource().map(|dense| py.detach(|| dense.data().bytes()));
                bytes.map(|bytes| (bytes.as_ptr() as usize, bytes.len())).wrap(cx)
            }
            (AttrKind::DenseResource { resource, .. }, "name") => {
                ctx.resource(*resource).name().wrap(cx)
            }
            (AttrKind::Sparse { indices, .. }, "indices") => indices.wrap(cx),
            (AttrKind::Sparse { values, .. }, "values") => values.wrap(cx),
            (AttrKind::Strided { offset, .. }, "offset") => offset.wrap(cx),
            (AttrKind::Strided { strides, .. }, "strides") => strides[..].wrap(cx),
            (AttrKind::Distinct { referenced, .. }, "referenced_attr") => referenced.wrap(cx),
            (AttrKind::Opaque { dialect, .. }, "dialect_namespace") => dialect[..].wrap(cx),
            (AttrKind::Opaque { body, .. }, "data") => body.text(attr.ctx()).wrap(cx),
            _ => Err(no_field(&name)),
        }
    }
}

fn location_field<'py>(
    location: &Location,
    name: &str,
    cx: &Bound<'py, Context>,
) -> PyResult<Object<'py>> {
    let text = |name: &AttrId| cx.get().ctx.name_text(*name).into_owned().wrap(cx);
    let place = |attr: &AttrId| tilir_ir::Loc::from_attr(*attr);
    match (location, name) {
        (Location::File { file, .. }, "filename") => text(file),
        (Location::File { start, .. }, "start_line") => start.0.wrap(cx),
        (Location::File { start, .. }, "start_col") => start.1.wrap(cx),
        (Location::File { end, .. }, "end_line") => end.0.wrap(cx),
        (Location::File { end, .. }, "end_col") => end.1.wrap(cx),
        (Location::Name { name, .. }, "name_str") => text(name),
        (Location::Name { child, .. }, "child_loc") => place(child).wrap(cx),
        (Location::CallSite { callee, .. }, "callee") => place(callee).wrap(cx),
        (Location::CallSite { caller, .. }, "caller") => place(caller).wrap(cx),
        (Location::Fused { metadata, .. }, "metadata") => metadata.wrap(cx),
        (Location::Fused { parts, .. }, "locations") => {
            parts.iter().map(place).collect::<Vec<_>>().wrap(cx)
        }
        _ => Err(no_field(name)),
    }
}

impl Wrap for AttrId {
    fn wrap<'py>(self, context: &Bound<'py, Context>) -> PyResult<Object<'py>> {
        let classes = imported!(context.py(), "_classes", "ATTRIBUTES")?;
        let class = classes.get_item(class_kind(context.get().ctx.attr(self)))?;
        class.call1((Attribute(Handle::new(context, self)),))
    }
}

impl Wrap for &NamedAttr {
    fn wrap<'py>(self, context: &Bound<'py, Context>) -> PyResult<Object<'py>> {
        (context.get().ctx.name_text(self.name).into_owned(), self.value).wrap(context)
    }
}

impl Unwrap for AttrId {
    fn unwrap(object: &Object<'_>, context: &Bound<'_, Context>) -> PyResult<Self> {
        let attribute = object.cast::<Attribute>().map_err(|_| expected("an Attribute", object))?;
        attribute.get().0.id_in(context)
    }
}

/// A pair of a name and an attribute.
impl Unwrap for NamedAttr {
    fn unwrap(object: &Object<'_>, context: &Bound<'_, Context>) -> PyResult<Self> {
        let (name, value): (String, Object<'_>) = object.extract()?;
        Ok(context.get().ctx.named(&name, AttrId::unwrap(&value, context)?))
    }
}

fn integer_object<'py>(py: Python<'py>, value: &ApInt, is_signed: bool) -> PyResult<Object<'py>> {
    let width = (value.width() + 1).next_multiple_of(8);
    let value = if is_signed { value.resize_signed(width) } else { value.resize_unsigned(width) };
    if let Some(small) = value.to_i64() {
        return Ok(PyInt::new(py, small).into_any());
    }
    let mut bytes = Vec::new();
    value.write_le_bytes(&mut bytes);
    let signed = [("signed", true)].into_py_dict(py)?;
    py.get_type::<PyInt>().call_method("from_bytes", (bytes, "little"), Some(&signed))
}

/// The bits of an integer that fits `ty` when read as signed or as unsigned.
fn integer_bits(object: &Object<'_>, ty: tilir_ir::Type<'_>) -> PyResult<ApInt> {
    let not_integer = || PyValueError::new_err(format!("'{ty}' is not an integer type"));
    let width = ty.width().filter(|_| !ty.is_float()).ok_or_else(not_integer)?;
    let too_large = || PyOverflowError::new_err(format!("the integer does not fit '{ty}'"));
    let value = match object.extract::<i64>() {
        Ok(small) => ApInt::from_i64(64, small),
        Err(error) if !error.is_instance_of::<PyOverflowError>(object.py()) => return Err(error),
        Err(_) => {
            let (size, signed) = (width / 8 + 1, [("signed", true)].into_py_dict(object.py())?);
            let exact = object.call_method0("__index__")?;
            let bytes = exact.call_method("to_bytes", (size, "little"), Some(&signed));
            ApInt::from_le_bytes(8 * size, &bytes.map_err(|_| too_large())?.extract::<Vec<u8>>()?)
        }
    };
    let needed = if value.is_negative() { value.signed_bits() } else { value.unsigned_bits() };
    if needed <= width { Ok(value.resize_signed(width)) } else { Err(too_large()) }
}

/// The attribute of an integer or float type for a number.
pub fn number_attr(object: &Object<'_>, ty: tilir_ir::Type<'_>) -> PyResult<AttrId> {
    Ok(match ty.is_float() {
        true => ty.ctx().float_attr(ty.id(), object.extract()?),
        false => ty.ctx().apint_attr(ty.id(), integer_bits(object, ty)?),
    })
}

/// `array<element: ...>` for a sequence of numbers.
pub fn number_array(object: &Object<'_>, element: tilir_ir::Type<'_>) -> PyResult<AttrId> {
    let (ctx, items) = (element.ctx(), object.try_iter()?);
    if let Some(format) = element.as_float() {
        let mut bytes = Vec::new();
        for item in items {
            ApFloat::from_f64(format, item?.extract()?).write_le_bytes(&mut bytes);
        }
        return Ok(
            ctx.intern_attr(AttrKind::RawArray { element: element.id(), bytes: bytes.into() })
        );
    }
    let value = |item: PyResult<Object<'_>>| match element == TypeId::I1 {
        true => Ok(item?.is_truthy()?.into()),
        false => Ok(integer_bits(&item?, element)?.to_i64().unwrap_or_default()),
    };
    Ok(ctx.int_array_attr(element.id(), &items.map(value).collect::<PyResult<Vec<i64>>>()?))
}

/// The bytes of a `str` or of `bytes`.
pub fn text_bytes(object: &Object<'_>) -> PyResult<Vec<u8>> {
    match object.cast::<PyBytes>() {
        Ok(bytes) => Ok(bytes.as_bytes().into()),
        Err(_) => Ok(object.extract::<String>()?.into()),
    }
}

/// A blob that shares the memory of a `bytes` object.
fn shared_blob(bytes: PyBackedBytes) -> Blob {
    let range = 0..bytes.len();
    Blob::within(Source::new("<buffer>", bytes), range)
}

/// The builtin attribute of a kind.
#[pyfunction]
#[pyo3(signature = (kind, context, *parts))]
pub fn make_attribute<'py>(
    kind: Cow<'_, str>,
    context: Option<Bound<'py, Context>>,
    parts: &Bound<'py, PyTuple>,
) -> PyResult<Object<'py>> {
    let parts = Parts::new(context, parts)?;
    let (cx, ctx) = (&parts.context, &parts.context.get().ctx);
    let checked = |made| cx.check("Invalid attribute", made);
    let ty = || parts.ids(0).map(|id| ctx.ty(id));
    let name = |index| text_bytes(&parts.object(index)?).map(|text| ctx.string_attr(text));
    let place = |index| parts.ids::<tilir_ir::Loc>(index).map(|loc| loc.to_attr(ctx));
    let attr = match &*kind {
        "unit" => AttrId::UNIT,
        "bool" => AttrId::from_bool(parts.object(0)?.is_truthy()?),
        "integer" => ctx.apint_attr(parts.ids(0)?, integer_bits(&parts.object(1)?, ty()?)?),
        "float" => checked(float_attr(ty()?, parts.plain(1)?))?,
        "string" => {
            let bytes = text_bytes(&parts.object(1)?)?.into();
            let ty = parts.ids::<Option<TypeId>>(0)?.filter(|&ty| ty != TypeId::NONE);
            ctx.intern_attr(AttrKind::String { bytes, ty })
        }
        "type" => ctx.type_attr(parts.ids(0)?),
        "array" => ctx.array_attr(&parts.ids::<Vec<_>>(0)?),
        "dictionary" => ctx.dictionary_attr(&parts.ids::<Vec<_>>(0)?),
        "symbol_ref" => {
            let nested = parts.plain::<Vec<String>>(1)?.iter().map(|it| ctx.string_attr(it)).collect();
            ctx.intern_attr(AttrKind::SymbolRef { root: name(0)?, nested })
        }
        "dense_array" => number_array(&parts.object(1)?, ty()?)?,
        "dense" => {
            let (ty, blob) = (ty()?, shared_blob(parts.plain(1)?));
            checked(cx.py().detach(|| guarded(|| dense_attr(ty, blob))))?
        }
        "dense_of" => ctx.dense_from_attrs(parts.ids(0)?, &parts.ids::<Vec<_>>(1)?).ok_or_else(|| {
            PyValueError::new_err(
                "a constant needs a static shape, and one number of its element type or one for each element",
            )
        })?,
        "resource" => {
            let (name, blob) = (parts.plain::<String>(1)?, shared_blob(parts.plain(3)?));
            checked(resource_attr(ty()?, &name, parts.plain(2)?, blob))?
        }
        "sparse" => checked(sparse_attr(ctx, parts.ids(0)?, parts.ids(1)?, parts.ids(2)?))?,
        "strided" => ctx.intern_attr(AttrKind::Strided {
            offset: parts.plain(0)?,
            strides: parts.plain::<Vec<i64>>(1)?.into(),
        }),
        "distinct" => ctx.distinct_attr(parts.ids(0)?),
        "opaque" => {
            let (dialect, body) = (parts.plain::<String>(1)?, parts.plain::<String>(2)?);
            checked(opaque_attr(ctx, &dialect, &body, parts.ids(0)?))?
        }
        "unknown_loc" => AttrId::UNKNOWN_LOC,
        "file_loc" => {
            ctx.location(Location::File { file: name(0)?, start: parts.plain(1)?, end: parts.plain(2)? })
        }
        "name_loc" => ctx.location(Location::Name { name: name(0)?, child: place(1)? }),
        "call_site_loc" => ctx.location(Location::CallSite { callee: place(0)?, caller: place(1)? }),
        "fused_loc" => {
            let locations: Vec<tilir_ir::Loc> = parts.ids(0)?;
            let locations: Vec<_> = locations.iter().map(|loc| loc.to_attr(ctx)).collect();
            ctx.fused_location(&locations, parts.ids(1)?)
        }
        kind => affine::make_attribute(kind, &parts)?,
    };
    attr.wrap(cx)
}
