//! Rewrites what the target lacks into what it has.

mod casts;
mod operators;
mod rewrite;

use std::collections::BTreeMap;

use hashbrown::HashMap;
use rewrite::Rewrite;
use tilir_func::Func;
use tilir_ir::prelude::*;
use tilir_ir::{Severity, joined};
use tilir_pass::{Pass, PassContext, PassResult, Prerequisite, pass};
use tilir_tosa::Opcode;
use tilir_tosa::target::{Extension, Feature, Target, TargetEnv};

use crate::edit::tosa_ops;
use crate::narrow::{Kind, Narrowing, narrow};
use crate::validate::Validate;
use crate::{arith_constants, shape_operands};

pass! {
    /// Rewrites the ops and types that the attached target does not support, and validates the result.
    ///
    /// It narrows f64 to f32 and, without the extension int64, i64 to i32, function boundaries included. Those two
    /// may lose precision, and it warns of them and of any other step that may; a constant that does not fit is an
    /// error, unless it only serves as a bound. The rest keeps every value: `arith.constant` becomes `tosa.const`,
    /// unsupported casts and data movement go through a supported type, and operators of the 1.1 draft become those
    /// of 1.0.
    pub struct Legalize: "tosa-legalize" {}
}

impl Pass for Legalize {
    const ANCHOR: Option<&str> = Some("builtin.module");
    const PREREQUISITES: &[Prerequisite] =
        &[Prerequisite::needs("tosa-attach-target", "it rewrites for the attached target")
            .unless(|root| root.walk().any(|op| TargetEnv::on(op).is_some()))];

    fn run(&self, cx: &mut PassContext<'_>) -> PassResult {
        let mut log = Log::default();
        let target = Target::of(cx.op());
        convert_constants(cx.ir, cx.root, &mut log);
        narrow_types(cx, Kind::F64ToF32)?;
        if !target.has(Feature::Extension(Extension::Int64)) {
            narrow_types(cx, Kind::I64ToI32)?;
        }
        resolve_shapes(cx.ir, cx.root, target, &mut log);
        rewrite_ops(cx.ir, cx.root, &mut log);
        cx.emit_all(log.diagnostics());
        cx.emit_all(Validate::default().diagnostics(cx.op(), false));
        Ok(())
    }
}

/// Whether some unsupported signature of an operator has a rewrite.
pub(crate) fn has_rewrite(opcode: Opcode) -> bool {
    use Opcode::*;
    casts::can_widen(opcode)
        || opcode.makes_shape()
        || matches!(
            opcode,
            Cast | ArgMin | AvgPool2dAdaptive | MaxPool2dAdaptive | MatMulT | AssertEqualShape
        )
        || matches!(opcode, BitwiseAnd | BitwiseOr | BitwiseXor | BitwiseNot | Clamp)
}

fn convert_constants(ir: &mut Ir, root: OpId, log: &mut Log) {
    let is_foreign_constant = |&op: &Op<'_>| op.has(Trait::Constant) && Opcode::of(op).is_none();
    let constants: Vec<_> = ir.op(root).walk().filter(is_foreign_constant).map(Op::id).collect();
    for id in constants {
        let origin = Origin::of(ir.op(id));
        if arith_constants::convert(ir, id) {
            log.add(Change::Constant, origin);
        }
    }
}

/// Narrows a type everywhere, and says what that may cost.
fn narrow_types(cx: &mut PassContext<'_>, kind: Kind) -> Result {
    let (what, risk) = match kind {
        Kind::F64ToF32 => ("f64 to f32", "this may lose precision"),
        Kind::I64ToI32 => ("i64 to i32", "values that do not fit 32 bits will differ"),
    };
    let functions = cx.op().walk().filter_map(|op| op.cast::<Func>());
    let before: Vec<_> = functions.map(|func| (func.0.id(), func.function_type().id())).collect();
    let narrowed = narrow(cx.ir, cx.root, Narrowing { kind, aggressive: true, boundaries: true })?;
    if narrowed.ops == 0 {
        return Ok(());
    }
    let message = format_args!("narrowed {what} in {}; {risk}", counted(narrowed.ops, "op"));
    let mut warning = Diagnostic::new(Severity::Warning, Loc::UNKNOWN, message);
    if !narrowed.lossy.is_empty() {
        let names = joined(narrowed.lossy.iter().map(|opcode| opcode.def().name), ", ");
        warning = warning
            .with_note(Loc::UNKNOWN, format_args!("these now compute in the narrow type: {names}"));
    }
    if narrowed.rounded_constants > 0 {
        let count = counted(narrowed.rounded_constants, "constant");
        warning = warning.with_note(Loc::UNKNOWN, format_args!("rounded {count}"));
    }
    if narrowed.saturated_constants > 0 {
        let count = counted(narrowed.saturated_constants, "bound");
        warning = warning
            .with_note(Loc::UNKNOWN, format_args!("moved {count} to the end of the narrow range"));
    }
    for (function, old) in before {
        let function = Func(cx.ir.op(function));
        let changed = changed_ports(function, old);
        if !changed.is_empty() {
            let message = format_args!("its callers must now use {}", joined(&changed, ", "));
            warning = warning.with_note(function.0.loc(), message);
        }
    }
    cx.emit(warning);
    Ok(())
}

/// Each argument and result whose type is not that in the signature `old`. The others are left out, since a pass that
/// runs this one, such as the quantizer, may go on to change them.
fn changed_ports(function: Func<'_>, old: TypeId) -> Vec<String> {
    let ctx = function.0.ctx();
    let (inputs, results) = ctx.ty(old).as_function().unwrap_or_default();
    let sides = [
        ("argument", inputs, function.input_types()),
        ("result", results, function.result_types()),
    ];
    let changes = sides.into_iter().flat_map(|(side, old, new)| {
        let changed = old.iter().zip(new).enumerate().filter(|(_, (old, new))| old != new);
        changed.map(move |(index, (_, &new))| format!("'{}' for {side} {index}", ctx.ty(new)))
    });
    changes.collect()
}

fn resolve_shapes(ir: &mut Ir, root: OpId, target: Target, log: &mut Log) {
    let computes_shapes = target.has(Feature::Extension(Extension::Shape));
    for id in tosa_ops(ir.op(root)) {
        if ir.op(id).is_erased() {
            continue;
        }
        let origin = Origin::of(ir.op(id));
        if !computes_shapes && shape_operands::evaluate(ir, id) {
            log.add(Change::ShapeExpression, origin);
        } else if shape_operands::fill_in(ir, id) {
            log.add(Change::ImpliedExtent, origin);
        }
    }
}

/// Rewrites each unsupported op, and then those of the new ops that are unsupported in their turn.
fn rewrite_ops(ir: &mut Ir, root: OpId, log: &mut Log) {
    let (mut pending, mut targets) = (Vec::new(), HashMap::new());
    for op in ir.op(root).walk() {
        let around = op.parent().and_then(|parent| targets.get(&parent.id()).copied());
        let target = around
            .filter(|_| op.num_regions() == 0 || TargetEnv::on(op).is_none())
            .unwrap_or_else(|| Target::of(op));
        if op.num_regions() > 0 {
            targets.insert(op.id(), target);
        }
        pending.extend(Opcode::of(op).map(|_| (op.id(), target)));
    }
    pending.reverse();
    while let Some((id, target)) = pending.pop() {
        if ir.op(id).is_erased() {
            continue;
        }
        let origin = Origin::of(ir.op(id));
        if let Some((change, made)) = Rewrite::apply(ir, id, target) {
            log.add(change, origin);
            pending.extend(made.into_iter().rev().map(|id| (id, target)));
        }
    }
}

/// A kind of rewrite.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Change {
    Constant,
    ShapeExpression,
    ImpliedExtent,
    Operator,
    BatchedProduct,
    Logical,
    Rounding,
    Clamp,
    Square,
    Widened,
    NeedlessCast,
    RoutedCast,
    BooleanCast,
    UnsignedCast,
    CastThroughI32,
    ArgMaxInF32,
    Power,
}

impl Change {
    fn description(self) -> &'static str {
        match self {
            Self::Constant => "made TOSA constants",
            Self::ShapeExpression => "evaluated shape expressions",
            Self::ImpliedExtent => "wrote out the extents that were -1",
            Self::Operator => "expressed operators of the 1.1 draft with those of 1.0",
            Self::BatchedProduct => "brought matrix products to rank 3 and one batch size",
            Self::Logical => "used logical operators on booleans",
            Self::Rounding => "rounded once where INEXACT_ROUND leaves the choice",
            Self::Clamp => "clamped integers with a maximum and a minimum",
            Self::ArgMaxInF32 => {
                "compared i32 as f32, which takes close values beyond 24 bits for equal"
            }
            Self::Square => "squared by multiplying, since 'pow' is undefined for a negative base",
            Self::Power => {
                "multiplied out powers, which rounds twice, since 'pow' is undefined for a negative base"
            }
            Self::Widened => "moved data to a wider type that the target supports",
            Self::NeedlessCast => "removed casts that change nothing",
            Self::RoutedCast => "cast in two exact steps",
            Self::BooleanCast => "cast booleans by comparing with zero or selecting",
            Self::UnsignedCast => "cast unsigned integers with a mask",
            Self::CastThroughI32 => {
                "cast between i64 and floats through i32, which changes values beyond 32 bits"
            }
        }
    }
}

/// What the log keeps of an op, which the rewrite erases.
#[derive(Clone, Copy)]
struct Origin {
    name: &'static str,
    loc: Loc,
}

impl Origin {
    fn of(op: Op<'_>) -> Self {
        Self { name: op.def().name, loc: op.loc() }
    }
}

/// For each kind of rewrite: where the first was, and how many ops of each name it changed.
#[derive(Default)]
struct Log(BTreeMap<Change, (Loc, BTreeMap<&'static str, usize>)>);

impl Log {
    fn add(&mut self, change: Change, origin: Origin) {
        let (_, counts) = self.0.entry(change).or_insert_with(|| (origin.loc, BTreeMap::new()));
        *counts.entry(origin.name).or_default() += 1;
    }

    fn diagnostics(&self) -> impl Iterator<Item = Diagnostic> {
        self.0.iter().map(|(&change, (loc, counts))| {
            let severity =
                if matches!(change, Change::CastThroughI32 | Change::ArgMaxInF32 | Change::Power) {
                    Severity::Warning
                } else {
                    Severity::Remark
                };
            let counts =
                joined(counts.iter().map(|(name, count)| format!("{count} '{name}'")), ", ");
            Diagnostic::new(severity, *loc, format_args!("{}: {counts}", change.description()))
        })
    }
}
