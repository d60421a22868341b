//! Building any op from its declaration.

use driver::bindings::python::{self, Member, Parameters, Part};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyFloat, PyInt, PyString, PyTuple};
use smallvec::{SmallVec, smallvec};
use tilir_ir::decl::{Arity, AttrDef, AttrForm};
use tilir_ir::{AttrId, OpDef, OpId, OpState, Trait, TypeId, ValueId};

use crate::attributes::{Attribute, number_array, number_attr, text_bytes};
use crate::context::{Context, Handle, Session};
use crate::convert::{Object, Unwrap, Wrap, imported};
use crate::dialects::DeclaredEnum;
use crate::lists::List;
use crate::operation::{OpView, add_regions};
use crate::scope::Site;
use crate::values::value_group;

/// The keyword parameters that follow the declared ones.
const COMMON: [&str; 3] = ["results", "loc", "ip"];

/// The declaration of an op. Calling it builds one and gives its results, as `arith.addi` does.
#[pyclass(frozen, module = "tilir._core")]
pub struct DeclaredOp {
    def: &'static OpDef,
    parameters: Parameters,
    /// The position of each parameter, by its name in the op's class and in its function.
    positions: Py<PyDict>,
    /// The positions of the declared parameters, in the order in which an op holds those parts.
    in_order: Vec<usize>,
}

impl DeclaredOp {
    fn bind<'py>(
        &self,
        args: &Bound<'py, PyTuple>,
        kwargs: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<SmallVec<[Option<Object<'py>>; 16]>> {
        let Parameters { members, positional, .. } = &self.parameters;
        let refuse = |why: String| PyTypeError::new_err(format!("{} {why}", self.signature()));
        if args.len() > *positional {
            let given = args.len();
            return Err(refuse(format!(
                "takes {positional} positional arguments, but got {given}"
            )));
        }
        let mut bound: SmallVec<[Option<Object<'py>>; 16]> =
            smallvec![None; members.len() + COMMON.len()];
        bound.iter_mut().zip(args).for_each(|(slot, arg)| *slot = Some(arg));
        for (name, value) in kwargs.into_iter().flatten() {
            let position = self.positions.bind(args.py()).get_item(&name)?;
            let position = position.ok_or_else(|| refuse(format!("has no parameter '{name}'")))?;
            if bound[position.extract::<usize>()?].replace(value).is_some() {
                return Err(refuse(format!("got '{name}' twice")));
            }
        }
        match bound[..*positional].iter().position(Option::is_none) {
            Some(missing) => Err(refuse(format!("is missing '{}'", members[missing].name))),
            None => Ok(bound),
        }
    }

    fn build<'py>(
        &self,
        args: &Bound<'py, PyTuple>,
        kwargs: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<(Bound<'py, Context>, OpId)> {
        let (py, bound) = (args.py(), self.bind(args, kwargs)?);
        let [.., results, loc, ip] = &bound[..] else { unreachable!("they are always there") };
        let Site { context, loc, position } = Site::new(py, loc.as_ref(), ip.as_ref())?;
        let mut state = OpState::new(self.def, loc);
        let results = results.as_ref().filter(|results| !results.is_none());
        if let Some(results) = results {
            state.result_types = Vec::unwrap(results, &context)?.into();
        }
        let regions = self.def.signature.regions.iter();
        let mut regions = regions.filter(|region| region.arity == Arity::One).count();
        for &index in &self.in_order {
            let (member, argument) = (&self.parameters.members[index], bound[index].as_ref());
            let argument = argument.filter(|it| !it.is_none() || member.arity == Arity::One);
            add_part(&mut state, &mut regions, member, argument, &context).map_err(|error| {
                let place = format!("'{}' of {}", member.name, self.class_name());
                PyErr::from_type(error.get_type(py), format!("{place}: {}", error.value(py)))
            })?;
        }
        if !self.def.has_segments() {
            state.segments.clear();
        }
        let infer = self.parameters.infers_results && results.is_none();
        let op = context.run(|work| {
            add_regions(work, &mut state, regions)?;
            work.create(state, infer, position)
        })?;
        Ok((context, op))
    }
}

fn add_part(
    state: &mut OpState,
    regions: &mut usize,
    member: &Member,
    argument: Option<&Object<'_>>,
    cx: &Bound<'_, Context>,
) -> PyResult<()> {
    match (member.part, argument, member.arity == Arity::Variadic) {
        (Part::Operand(_), None, _) => state.push_operand_group(&[]),
        (_, None, _) => {}
        (Part::Operand(_), Some(it), false) => {
            state.push_operand_group(&[ValueId::unwrap(it, cx)?])
        }
        (Part::Operand(_), Some(it), true) => state.push_operand_group(&value_group(it, cx)?),
        (Part::Result(_), Some(it), false) => state.result_types.push(TypeId::unwrap(it, cx)?),
        (Part::Result(_), Some(it), true) => state.result_types.extend(Vec::unwrap(it, cx)?),
        (Part::Successor(_), Some(it), false) => state.successors.push(Unwrap::unwrap(it, cx)?),
        (Part::Successor(_), Some(it), true) => state.successors.extend(Vec::unwrap(it, cx)?),
        (Part::Region(_), Some(it), _) => *regions += it.extract::<u32>()? as usize,
        (Part::Attr(slot), Some(it), _) => {
            let is_value = state.def.has(Trait::Constant) && slot == 0;
            let ty = state.result_types.first().copied().filter(|_| is_value);
            state.slots[slot] = convert_attr(it, &state.def.signature.attrs[slot], ty, cx)?;
        }
    }
    Ok(())
}

/// The attribute that a Python value stands for. `ty` is the type that a constant's value must have.
fn convert_attr(
    value: &Object<'_>,
    def: &AttrDef,
    ty: Option<TypeId>,
    cx: &Bound<'_, Context>,
) -> PyResult<Option<AttrId>> {
    // An `Attribute` object is taken as it is, and checked only by the verifier, as in MLIR.
    if value.is_instance_of::<Attribute>() {
        return AttrId::unwrap(value, cx).map(Some);
    }
    let (py, ctx) = (value.py(), &cx.get().ctx);
    let is_number = value.is_exact_instance_of::<PyInt>() || value.is_instance_of::<PyFloat>();
    let own_enum = match value.is_instance_of::<PyInt>() && !is_number {
        true => value.getattr_opt(intern!(py, "_DECLARATION"))?,
        false => None,
    };
    let attr = match (def.form, own_enum) {
        (AttrForm::Unit, _) => return Ok(value.is_truthy()?.then_some(AttrId::UNIT)),
        (AttrForm::Number(ty), _) => number_attr(value, ctx.ty(ty))?,
        (_, Some(own)) => own.cast::<DeclaredEnum>()?.get().encode(value, ctx)?,
        (AttrForm::Enum(def), _) => DeclaredEnum(def).encode(value, ctx)?,
        (AttrForm::String | AttrForm::SymbolName, _) => ctx.string_attr(text_bytes(value)?),
        (AttrForm::FlatSymbolRef, _) => ctx.symbol_attr(ctx.string_attr(text_bytes(value)?)),
        (AttrForm::Type, _) => ctx.type_attr(TypeId::unwrap(value, cx)?),
        (AttrForm::IntList(element), _) => number_array(value, ctx.ty(element))?,
        _ => match ty.map(|ty| ctx.ty(ty)) {
            Some(ty) if ty.width().is_some() => number_attr(value, ty)?,
            _ => {
                let convert = imported!(py, "dialects._ods_common", "attributes_for")?;
                let mut candidates = convert.call1((value, ty.wrap(cx)?, cx))?.try_iter()?;
                loop {
                    let candidate = candidates.next().ok_or_else(|| refusal(def))?;
                    let attr = AttrId::unwrap(&candidate?, cx)?;
                    if (def.accepts)(ctx.attr(attr)) {
                        break attr;
                    }
                }
            }
        },
    };
    if (def.accepts)(ctx.attr(attr)) { Ok(Some(attr)) } else { Err(refusal(def)) }
}

fn refusal(def: &AttrDef) -> PyErr {
    PyValueError::new_err(format!("it must be {}", def.summary))
}

#[pymethods]
impl DeclaredOp {
    #[new]
    fn new(py: Python<'_>, name: String) -> PyResult<Self> {
        let def = crate::dialects::catalog().op_def(&name);
        let def = def.ok_or_else(|| PyValueError::new_err(format!("there is no op '{name}'")))?;
        let parameters = Parameters::of(def);
        let positions = PyDict::new(py);
        let names = parameters.members.iter().map(|member| &*member.name).chain(COMMON);
        for (position, name) in names.enumerate() {
            if name != "results" || parameters.infers_results {
                for spelling in [name, &python::snake_case(name)] {
                    positions.set_item(PyString::intern(py, spelling), position)?;
                }
            }
        }
        let mut in_order: Vec<_> = (0..parameters.members.len()).collect();
        in_order.sort_by_key(|&index| parameters.members[index].part);
        Ok(Self { def, parameters, positions: positions.unbind(), in_order })
    }

    #[pyo3(signature = (*args, **kwargs))]
    fn __call__<'py>(
        &self,
        args: &Bound<'py, PyTuple>,
        kwargs: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Object<'py>> {
        let (context, op) = self.build(args, kwargs)?;
        let (count, first) = context.run(|work| {
            let results = work.op(op)?.results();
            Ok((results.len(), results.get(0).map(ValueId::from)))
        })?;
        match count {
            0 => op.wrap(&context),
            1 => first.wrap(&context),
            _ => List::Results(op).wrap(&context),
        }
    }

    fn __repr__(&self) -> String {
        format!("<builder of {}: {}>", self.def.name, self.signature())
    }

    #[getter]
    fn class_name(&self) -> String {
        python::class_name(self.def)
    }

    #[getter]
    fn doc(&self) -> String {
        format!("{}\n\n{}", self.signature(), tilir_ir::decl::doc_text(self.def.doc))
    }

    #[getter]
    fn signature(&self) -> String {
        let Parameters { members, positional, infers_results } = &self.parameters;
        let names: Vec<_> = members.iter().map(|member| &*member.name).collect();
        let common = &COMMON[usize::from(!infers_results)..];
        let all = [&names[..*positional], &["*"], &names[*positional..], common].concat();
        format!("{}({})", self.class_name(), all.join(", "))
    }

    /// For `build_generic`: the number of fixed regions, whether there are no others, and the
    /// arity of each group of operands if the op has segment sizes.
    #[getter]
    fn layout(&self) -> ((usize, bool), Option<Vec<i8>>) {
        let signature = self.def.signature;
        let fixed = signature.regions.iter().filter(|it| it.arity == Arity::One).count();
        let arities = || signature.operands.iter().map(|it| arity_code(it.arity)).collect();
        ((fixed, fixed == signature.regions.len()), self.def.has_segments().then(arities))
    }

    /// The name of each property, its kind, its index or the attribute's name, and its arity.
    #[getter]
    fn properties(&self) -> Vec<(String, &'static str, usize, &'static str, i8)> {
        let describe = |member: Member| {
            let (kind, index, attr) = match member.part {
                Part::Result(index) => ("result", index, ""),
                Part::Operand(index) => ("operand", index, ""),
                Part::Successor(index) => ("successors", index, ""),
                Part::Region(index) => ("regions", index, ""),
                Part::Attr(slot) => {
                    let attr = &self.def.signature.attrs[slot];
                    (
                        if attr.form == AttrForm::Unit { "flag" } else { "attribute" },
                        slot,
                        attr.name,
                    )
                }
            };
            (member.name, kind, index, attr, arity_code(member.arity))
        };
        python::properties(self.def).into_iter().map(describe).collect()
    }

    /// The attribute that a value stands for in a slot.
    fn convert<'py>(
        &self,
        slot: usize,
        value: Object<'py>,
        context: &Bound<'py, Context>,
    ) -> PyResult<Object<'py>> {
        let def =
            context.check("", driver::bindings::item(self.def.signature.attrs, slot as isize))?;
        convert_attr(&value, def, None, context)?.wrap(context)
    }
}

/// As in MLIR's `_ODS_OPERAND_SEGMENTS`.
fn arity_code(arity: Arity) -> i8 {
    match arity {
        Arity::One => 1,
        Arity::Optional => 0,
        Arity::Variadic => -1,
    }
}

/// The base of the classes that are made from declarations. Each has its own as `_DECLARATION`.
#[pyclass(frozen, subclass, extends = OpView, module = "tilir._core")]
pub struct DeclaredOpView;

#[pymethods]
impl DeclaredOpView {
    #[new]
    #[pyo3(signature = (*_args, **_kwargs))]
    fn new(_args: Object<'_>, _kwargs: Option<Object<'_>>) -> PyClassInitializer<Self> {
        OpView::initializer().add_subclass(Self)
    }

    #[pyo3(signature = (*args, **kwargs))]
    fn __init__<'py>(
        slf: &Bound<'py, Self>,
        args: &Bound<'py, PyTuple>,
        kwargs: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<()> {
        let declaration = slf.getattr(intern!(slf.py(), "_DECLARATION"))?;
        let (context, op) = declaration.cast::<DeclaredOp>()?.get().build(args, kwargs)?;
        slf.as_super().as_super().get().attach(Handle::new(&context, op))
    }
}
