//! The result types of an op that is being built. Their shapes come from the [shape rules](shapes).

use smallvec::smallvec;
use tilir_ir::TypeIds;
use tilir_ir::interfaces::InferType;
use tilir_ir::prelude::*;

use crate::ops::{self, CondIf, Const, Opcode};
use crate::signatures::{ElementType, Signature};
use crate::types::{Shape, is_quantized};
use crate::{ResizeMode, Role, shapes};

pub(crate) static INFER_TYPE: InferType = InferType(|op| result_types(op, None));

/// The result types of an op that has none yet. `chosen` overrides the implied element type.
pub(crate) fn result_types(op: Op<'_>, chosen: Option<TypeId>) -> Result<TypeIds> {
    let unknown = || op.error("has result types that cannot be inferred from these arguments");
    let (ctx, opcode) = (op.ctx(), Opcode::of(op).ok_or_else(unknown)?);
    let element = || chosen.or_else(|| implied_element(op, opcode)).ok_or_else(unknown);
    let elements: TypeIds = match opcode {
        Opcode::Const => return Ok(smallvec![Const(op).values().ty().ok_or_else(unknown)?.id()]),
        Opcode::WhileLoop => return Ok(op.operands().type_ids()),
        Opcode::CondIf => return yielded_types(CondIf(op)).ok_or_else(unknown),
        _ if opcode.makes_shape() => {
            let length = shapes::inferred_length(op, opcode)?;
            return Ok(smallvec![ctx.dialect_type(Shape { length })]);
        }
        Opcode::Custom | Opcode::VariableRead | Opcode::ApplyScale | Opcode::CastToBlockScaled => {
            return Err(unknown());
        }
        Opcode::ReshapeBlockScaled | Opcode::RowGatherBlockScaled => {
            opcode.operands(op, Role::Input).map(|input| input.ty().element().id()).collect()
        }
        _ => smallvec![element()?; op.def().signature.results.len()],
    };
    let shapes = shapes::inferred_shapes(op, opcode, elements.len())?;
    // An encoding may depend on the shape, so it carries over only to a result of the same one.
    let source = opcode.operands(op, Role::SameElement).chain(op.operands()).next().map(Value::ty);
    let tensor = |(element, dims): (TypeId, Option<shapes::Dims>)| match (source, dims) {
        (Some(source), dims) if source.shape() == dims.as_deref() => source.with_element(element),
        (_, Some(dims)) => ctx.tensor_type(&dims, element),
        (_, None) => ctx.unranked_tensor_type(element),
    };
    Ok(elements.into_iter().zip(shapes).map(tensor).collect())
}

/// The types that both graphs yield.
fn yielded_types(branch: CondIf<'_>) -> Option<TypeIds> {
    let yielded = |graph: Region<'_>| Some(graph.entry()?.terminator()?.operands().type_ids());
    yielded(branch.then_graph())
        .filter(|types| yielded(branch.else_graph()).as_ref() == Some(types))
}

/// The element type of the results, unless the specification leaves a choice.
fn implied_element(op: Op<'_>, opcode: Opcode) -> Option<TypeId> {
    use Opcode::*;
    let element = |role| Some(opcode.operands(op, role).next()?.ty().element());
    // A quantized result has a scale of its own.
    let unquantized = |role| element(role).filter(|&ty| !is_quantized(ty)).map(Type::id);
    match opcode {
        _ if opcode.has_role(Role::SameElement) => element(Role::SameElement).map(Type::id),
        _ if opcode.has_role(Role::Bias) => unquantized(Role::Bias),
        Equal | Greater | GreaterEqual => Some(TypeId::I1),
        AvgPool2d | AvgPool2dAdaptive | Negate => unquantized(Role::Input),
        Resize => resized_element(ops::Resize(op)),
        Mul => only_supported_output(op, opcode).or_else(|| unquantized(Role::Broadcast)),
        MatMul | MatMulT | MatMulTBlockScaled | Table => only_supported_output(op, opcode),
        _ => None,
    }
}

/// Interpolated integers are not divided by the scale, so they need a wider type.
fn resized_element(resize: ops::Resize<'_>) -> Option<TypeId> {
    let element = resize.input().ty().element();
    match element.id() {
        id if resize.mode() == ResizeMode::NearestNeighbor || element.is_float() => Some(id),
        TypeId::I8 => Some(TypeId::I32),
        TypeId::I16 => Some(element.ctx().int_type(48)),
        _ => None,
    }
}

/// The output type, if all signatures with the op's operand types have the same one.
fn only_supported_output(op: Op<'_>, opcode: Opcode) -> Option<TypeId> {
    let ctx = op.ctx();
    let signature = Signature::of(op, opcode, |ty| ElementType::of(ctx.ty(ty))).ok()?;
    Some(match signature.only_output()? {
        ElementType::I8 => TypeId::I8,
        ElementType::I32 => TypeId::I32,
        ElementType::I48 => ctx.int_type(48),
        ElementType::F32 => TypeId::F32,
        _ => return None,
    })
}
