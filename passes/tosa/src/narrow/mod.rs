//! `tosa-narrow-i64-to-i32` and `tosa-narrow-f64-to-f32`.

mod saturation;

use std::collections::BTreeSet;

use hashbrown::HashMap;
use saturation::{Saturation, Zone, Zones};
use tilir_ir::attrs::ResourceData;
use tilir_ir::conversion::TypeConverter;
use tilir_ir::prelude::*;
use tilir_pass::{Pass, PassContext, PassResult, pass};
use tilir_tosa::{Opcode, Role, ops};
use tilir_tosa_eval::{Difference, Element, Tensor};

use crate::element_types::{NewElement, converted_attrs, tensor_converter};

macro_rules! narrowing_pass {
    ($(#[doc = $doc:literal])+ $pass:ident, $name:literal, $kind:expr) => {
        pass! {
            $(#[doc = $doc])+
            ///
            /// By default only constants that stay exact, casts, clamps, `argmax`, control flow and ops that move
            /// data are narrowed, and any other op on the wide type is an error. So is a constant outside the
            /// narrow range, unless it only serves as a bound and the rewrite is aggressive. Values that are known
            /// only at run time must fit: the casts wrap integers and round floats. Ops of other dialects keep their
            /// types, between casts.
            pub struct $pass: $name {
                /// Also narrow arithmetic and round constants, which may change results.
                aggressive_rewrite: bool = false,
                /// Narrow the arguments and results of functions too, instead of casting them.
                convert_function_boundaries: bool = false,
            }
        }

        impl Pass for $pass {
            fn run(&self, cx: &mut PassContext<'_>) -> PassResult {
                let (aggressive, boundaries) = (self.aggressive_rewrite, self.convert_function_boundaries);
                let narrowed = narrow(cx.ir, cx.root, Narrowing { kind: $kind, aggressive, boundaries })?;
                cx.count("narrowed ops", narrowed.ops);
                Ok(())
            }
        }
    };
}

narrowing_pass! {
    /// Makes TOSA ops on 64-bit integers work on 32-bit ones.
    NarrowI64ToI32, "tosa-narrow-i64-to-i32", Kind::I64ToI32
}

narrowing_pass! {
    /// Makes TOSA ops on `f64` work on `f32`.
    NarrowF64ToF32, "tosa-narrow-f64-to-f32", Kind::F64ToF32
}

/// Which type becomes which.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    I64ToI32,
    F64ToF32,
}

impl Kind {
    fn new_element(self) -> NewElement {
        match self {
            Self::I64ToI32 => |element| match element.as_integer()? {
                (64, signedness) => Some(element.ctx().integer_type(32, signedness)),
                _ => None,
            },
            Self::F64ToF32 => |element| (element == TypeId::F64).then_some(TypeId::F32),
        }
    }

    fn narrow_name(self) -> &'static str {
        if self == Self::I64ToI32 { "i32" } else { "f32" }
    }
}

/// The finite values of a narrow type.
#[derive(Clone, Copy)]
struct Range {
    least: f64,
    most: f64,
}

impl Range {
    fn of(narrow: Type<'_>) -> Self {
        let (least, most) = match narrow.element() {
            element if element.is_float() => (f32::MIN.into(), f32::MAX.into()),
            element if element.is_unsigned() => (0.0, u32::MAX.into()),
            _ => (i32::MIN.into(), i32::MAX.into()),
        };
        Self { least, most }
    }

    /// The nearest end for a finite value outside the range. The narrow type has infinities and NaN if the wide one does.
    fn saturate(self, value: f64) -> f64 {
        if value.is_finite() { value.clamp(self.least, self.most) } else { value }
    }

    fn zone(self, value: f64) -> Zone {
        match self.saturate(value) {
            end if value < end => Zone::Below,
            end if value > end => Zone::Above,
            _ => Zone::Within,
        }
    }
}

fn out_of_range(op: Op<'_>, element: usize, narrow: &str) -> Diagnostic {
    op.error(format_args!(
        "has a constant whose element {element} is outside the range of {narrow}"
    ))
}

/// What to narrow; see the passes' options.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Narrowing {
    pub kind: Kind,
    pub aggressive: bool,
    pub boundaries: bool,
}

/// What was narrowed.
#[derive(Debug, Default)]
pub(crate) struct Narrowed {
    /// The ops whose types changed, functions and constants included.
    pub ops: usize,
    /// The constants that were rounded.
    pub rounded_constants: usize,
    /// The constants beyond the narrow range that only serve as bounds, and became its ends.
    pub saturated_constants: usize,
    /// The kinds of narrowed op that compute, and so may now overflow or round otherwise.
    pub lossy: BTreeSet<Opcode>,
}

/// Narrows the ops at and under `root`. On an error nothing has changed.
pub(crate) fn narrow(ir: &mut Ir, root: OpId, narrowing: Narrowing) -> Result<Narrowed> {
    let types = tensor_converter(narrowing.kind.new_element()).materialization(|b, value, ty| {
        Some(b.create_value(ops::CAST::build(value).results(&[ty])))
    });
    let mut plan = Plan {
        narrowing,
        sees_variables: ir.op(root).has(Trait::SymbolTable),
        report: Narrowed::default(),
        ops: Vec::new(),
        attrs: Vec::new(),
        constants: HashMap::new(),
        saturation: Saturation::default(),
    };
    ir.op(root).walk().try_for_each(|op| plan.add(op, &types))?;
    plan.saturation.check(ir, narrowing.kind.narrow_name())?;
    plan.attrs.iter().for_each(|&(op, slot, attr)| ir.set_slot(op, slot, Some(attr)));
    types.convert_in_place(ir, &plan.ops, |user| plan.converts(user));
    plan.saturation.fix_comparisons(ir);
    Ok(Narrowed { ops: plan.ops.len(), ..plan.report })
}

/// What is to change. It is complete before anything does, since any op may be an error.
struct Plan {
    narrowing: Narrowing,
    /// Whether the declarations of variables are among the ops, so that they can change with their uses.
    sees_variables: bool,
    report: Narrowed,
    /// The ops whose types change.
    ops: Vec<OpId>,
    /// Their new attributes, by slot.
    attrs: Vec<(OpId, usize, AttrId)>,
    /// The narrow constant for each wide one, so that a resource that several ops share stays shared.
    constants: HashMap<AttrId, NarrowConstant>,
    saturation: Saturation,
}

#[derive(Clone, Copy)]
struct NarrowConstant {
    attr: AttrId,
    /// If elements were outside the range: where all lay, and the index of the first such.
    saturated: Option<(Zones, usize)>,
}

impl Plan {
    fn converts(&self, op: Op<'_>) -> bool {
        match Opcode::of(op) {
            // What these take and give is agreed with code or data elsewhere.
            Some(Opcode::Custom) => false,
            Some(Opcode::Const) => ops::Const(op).values().as_dense_or_resource().is_some(),
            Some(Opcode::VariableRead | Opcode::VariableWrite) => self.sees_variables,
            Some(_) => true,
            None => self.narrowing.boundaries && op.dialect_name() == "func",
        }
    }

    fn add(&mut self, op: Op<'_>, types: &TypeConverter<'_>) -> Result {
        if !self.converts(op) {
            return Ok(());
        }
        let new_element = self.narrowing.kind.new_element();
        let attrs =
            converted_attrs(op, types, new_element, |attr, ty| self.constant(op, attr, ty))?;
        if attrs.is_empty() && types.is_legal(op) {
            return Ok(());
        }
        if let Some(opcode) = Opcode::of(op).filter(|&opcode| !only_moves_values(op, opcode)) {
            let narrow = self.narrowing.kind.narrow_name();
            ensure!(
                op,
                opcode != Opcode::Clz,
                "counts bits, so it would give other values on {narrow}"
            );
            ensure!(
                op,
                self.narrowing.aggressive,
                "may give other values on {narrow}; the option aggressive-rewrite narrows it anyway"
            );
            self.report.lossy.insert(opcode);
        }
        let narrow_operand = op.operands().types().find_map(|ty| new_element(ty.element()));
        if let Some(element) = narrow_operand {
            self.saturation.visit(op, Range::of(op.ctx().ty(element)));
        }
        self.ops.push(op.id());
        self.attrs.extend(attrs);
        Ok(())
    }

    /// A number or a constant as the narrow type `ty`.
    fn constant(&mut self, op: Op<'_>, attr: Attr<'_>, ty: TypeId) -> Result<AttrId> {
        if !attr.is_elements() {
            return self.bound(op, attr, ty);
        }
        let narrow = match self.constants.get(&attr.id()) {
            Some(&known) => known,
            None => self.elements(op, attr, ty)?,
        };
        self.constants.insert(attr.id(), narrow);
        if let Some((zones, index)) = narrow.saturated {
            if !(self.narrowing.aggressive && op.is(&ops::CONST)) {
                return Err(out_of_range(op, index, self.narrowing.kind.narrow_name()));
            }
            self.saturation.add_constant(op, zones, index);
            self.report.saturated_constants += 1;
        }
        Ok(narrow.attr)
    }

    fn elements(&mut self, op: Op<'_>, attr: Attr<'_>, ty: TypeId) -> Result<NarrowConstant> {
        let (ctx, name) = (op.ctx(), self.narrowing.kind.narrow_name());
        let (wide, mut narrow, lost) = cast(op, attr, ty)?;
        let mut saturated = None;
        if lost.count > 0 && (wide.element().is_integer() || lost.largest.is_infinite()) {
            let (range, mut values) = (Range::of(ctx.ty(ty)), wide.values::<f64>());
            let mut zones = values.iter().map(|&value| range.zone(value));
            saturated =
                Some(zones.clone().collect()).zip(zones.position(|zone| zone != Zone::Within));
            values.iter_mut().for_each(|value| *value = range.saturate(*value));
            narrow = Tensor::from_values(narrow.element(), narrow.shape(), &values)
                .map_err(|error| op.error(error))?;
        } else if lost.count > 0 {
            ensure!(
                op,
                self.narrowing.aggressive,
                "has a constant whose element {} is not exact in {name}; the option aggressive-rewrite rounds it",
                lost.position
            );
            self.report.rounded_constants += 1;
        }
        let converted = match attr.kind() {
            AttrKind::DenseResource { resource, .. } => {
                let name = format!("{}_{name}", ctx.resource(*resource).name());
                let data = ResourceData { alignment: 4, blob: narrow.into_bytes().into() };
                ctx.resource_attr(ty, ctx.intern_resource(&name, data))
            }
            _ => narrow.into_attr(ctx.ty(ty)).expect("the shape is the same"),
        };
        Ok(NarrowConstant { attr: converted, saturated })
    }

    /// A clamp's bound. One past the narrow range becomes its end, which clamps narrow values alike.
    fn bound(&self, op: Op<'_>, attr: Attr<'_>, ty: TypeId) -> Result<AttrId> {
        let (wide, _, lost) = cast(op, attr, ty)?;
        let is_exact = lost.count == 0;
        let (ctx, name) = (op.ctx(), self.narrowing.kind.narrow_name());
        let is_allowed = is_exact || self.narrowing.aggressive;
        ensure!(
            op,
            is_allowed,
            "has a bound that {name} does not hold; the option aggressive-rewrite takes the nearest that it does"
        );
        let Range { least, most } = Range::of(ctx.ty(ty));
        let value_of = |bound| Tensor::from_attr(bound).map_or(0.0, |bound| bound.first::<f64>());
        let overlaps = value_of(ops::Clamp(op).min_val()) <= most
            && value_of(ops::Clamp(op).max_val()) >= least;
        ensure!(
            op,
            overlaps || is_exact,
            "clamps to values that are all outside the range of {name}"
        );
        let value = wide.first::<f64>();
        Ok(match self.narrowing.kind {
            Kind::I64ToI32 => ctx.int_attr(ty, value.clamp(least, most) as i64),
            Kind::F64ToF32 => {
                ctx.float_attr(ty, if is_exact { value } else { value.clamp(least, most) })
            }
        })
    }
}

/// A number or a constant, its cast to the narrow type `ty`, and what that lost.
fn cast(op: Op<'_>, attr: Attr<'_>, ty: TypeId) -> Result<(Tensor, Tensor, Difference)> {
    let wide = Tensor::from_attr(attr).map_err(|error| op.error(error))?;
    let narrow = Element::of(op.ctx().ty(ty))
        .and_then(|element| wide.cast(element))
        .map_err(|error| op.error(error))?;
    let lost = Difference::between(&wide, &narrow).map_err(|error| op.error(error))?;
    Ok((wide, narrow, lost))
}

/// Whether the op gives the same values in the narrow type, if its operands fit that.
fn only_moves_values(op: Op<'_>, opcode: Opcode) -> bool {
    use Opcode::*;
    match opcode {
        ArgMax | ArgMin => {
            let axis = tilir_tosa::axis(op).unwrap_or_default() as usize;
            Role::Input
                .of(op)
                .ty()
                .shape()
                .is_some_and(|shape| shape[axis] != DYNAMIC && shape[axis] <= i32::MAX.into())
        }
        Const | Cast | Clamp | Identity | Concat | Pad | Reshape | Reverse | Slice | Tile
        | Transpose | Dim | CondIf | WhileLoop | Yield | Variable | VariableRead
        | VariableWrite => true,
        _ => false,
    }
}
