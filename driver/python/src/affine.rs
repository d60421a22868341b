//! Affine expressions, and the attributes that hold them.

use std::borrow::Cow;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyTuple, PyType};
use tilir_ir::affine::{
    AffineConstraint, AffineExpr as Expr, AffineKind, AffineMap, AffineOp, IntegerSet,
};
use tilir_ir::limits::MAX_AFFINE_DEPTH;
use tilir_ir::{Attr, AttrId, AttrKind};

use crate::context::{Context, Handle};
use crate::convert::{Object, Unwrap, Wrap, check_cast, imported, no_field};
use crate::types::Parts;

const OPERATORS: [(AffineOp, &str); 5] = [
    (AffineOp::Add, "add"),
    (AffineOp::Mul, "mul"),
    (AffineOp::Mod, "mod"),
    (AffineOp::FloorDiv, "floordiv"),
    (AffineOp::CeilDiv, "ceildiv"),
];

/// The base of `tilir.ir.AffineExpr`.
#[pyclass(frozen, subclass, eq, hash, module = "tilir._core")]
#[derive(PartialEq, Hash)]
pub struct AffineExpr(Handle<Expr>);

fn class_kind(expr: &Expr) -> &'static str {
    match expr.kind() {
        AffineKind::Dim(_) => "dim",
        AffineKind::Symbol(_) => "symbol",
        AffineKind::Constant(_) => "constant",
        AffineKind::Binary(op, ..) => OPERATORS.iter().find(|it| it.0 == op).map_or("", |it| it.1),
    }
}

#[pymethods]
impl AffineExpr {
    #[new]
    #[classmethod]
    fn new(class: &Bound<'_, PyType>, expr: &Self) -> PyResult<Self> {
        check_cast(class, || class_kind(&expr.0.id).into(), || expr.__str__())?;
        Ok(Self(expr.0.copy(class.py())))
    }

    fn __str__(&self) -> String {
        self.0.id.to_string()
    }

    #[getter]
    fn context(&self) -> &Py<Context> {
        &self.0.context
    }

    #[getter]
    fn typeid(&self) -> &'static str {
        class_kind(&self.0.id)
    }

    fn _field<'py>(&self, py: Python<'py>, name: Cow<'_, str>) -> PyResult<Object<'py>> {
        let cx = self.0.context(py);
        match (self.0.id.kind(), &*name) {
            (AffineKind::Dim(at) | AffineKind::Symbol(at), "position") => at.wrap(cx),
            (AffineKind::Constant(value), "value") => value.wrap(cx),
            (AffineKind::Binary(_, lhs, _), "lhs") => lhs.wrap(cx),
            (AffineKind::Binary(_, _, rhs), "rhs") => rhs.wrap(cx),
            _ => Err(no_field(&name)),
        }
    }
}

impl Wrap for &Expr {
    fn wrap<'py>(self, context: &Bound<'py, Context>) -> PyResult<Object<'py>> {
        let class =
            imported!(context.py(), "_classes", "EXPRESSIONS")?.get_item(class_kind(self))?;
        class.call1((AffineExpr(Handle::new(context, self.clone())),))
    }
}

/// An expression, or an integer for a constant.
impl Unwrap for Expr {
    fn unwrap(object: &Object<'_>, context: &Bound<'_, Context>) -> PyResult<Self> {
        match object.cast::<AffineExpr>() {
            Ok(expr) => expr.get().0.id_in(context),
            Err(_) => Ok(Self::constant(object.extract()?)),
        }
    }
}

/// The expression of a kind, simplified as MLIR does.
#[pyfunction]
#[pyo3(signature = (kind, context, *parts))]
pub fn make_affine_expr<'py>(
    kind: Cow<'_, str>,
    context: Option<Bound<'py, Context>>,
    parts: &Bound<'py, PyTuple>,
) -> PyResult<Object<'py>> {
    let parts = Parts::new(context, parts)?;
    let expr = match (&*kind, OPERATORS.iter().find(|it| it.1 == kind)) {
        (_, Some(&(op, _))) => Expr::binary(op, parts.ids(0)?, parts.ids(1)?),
        ("dim", _) => Expr::dim(parts.plain(0)?),
        ("symbol", _) => Expr::symbol(parts.plain(0)?),
        _ => Expr::constant(parts.plain(0)?),
    };
    if expr.depth() > MAX_AFFINE_DEPTH {
        let message = format!("an affine expression nests at most {MAX_AFFINE_DEPTH} levels deep");
        return Err(PyValueError::new_err(message));
    }
    expr.wrap(&parts.context)
}

/// A map or a set, from the numbers of dimensions and symbols and its expressions.
pub fn make_attribute(kind: &str, parts: &Parts<'_, '_>) -> PyResult<AttrId> {
    let (dims, symbols, exprs): (u32, u32, Vec<Expr>) =
        (parts.plain(0)?, parts.plain(1)?, parts.ids(2)?);
    let ctx = &parts.context.get().ctx;
    let made = if kind == "integer_set" {
        let constraint = |(expr, is_equality)| AffineConstraint { expr, is_equality };
        let constraints = exprs.into_iter().zip(parts.plain::<Vec<bool>>(3)?).map(constraint);
        ctx.integer_set_attr(IntegerSet { dims, symbols, constraints: constraints.collect() })
    } else {
        ctx.affine_map_attr(AffineMap { dims, symbols, results: exprs })
    };
    made.map_err(PyValueError::new_err)
}

pub fn field<'py>(attr: Attr<'_>, name: &str, cx: &Bound<'py, Context>) -> PyResult<Object<'py>> {
    use AttrKind::{AffineMap as Map, IntegerSet as Set};
    match (attr.kind(), name) {
        (Map(AffineMap { dims, .. }) | Set(IntegerSet { dims, .. }), "n_dims") => dims.wrap(cx),
        (Map(AffineMap { symbols, .. }) | Set(IntegerSet { symbols, .. }), "n_symbols") => {
            symbols.wrap(cx)
        }
        (Map(map), "_text") => map.to_string().wrap(cx),
        (Set(set), "_text") => set.to_string().wrap(cx),
        (Map(map), "results") => map.results.iter().collect::<Vec<_>>().wrap(cx),
        (Set(set), "_constraints") => {
            set.constraints.iter().map(|it| (&it.expr, it.is_equality)).collect::<Vec<_>>().wrap(cx)
        }
        _ => Err(no_field(name)),
    }
}
