//! The sections of a kernel, facts about its launch, and assertions.

use tilir_ir::builtin::UNREALIZED_CONVERSION_CAST;
use tilir_ir::interpret::{Datum, Evaluate, Flow, Result, Step};
use tilir_ir::num::{ApInt, Number};
use tilir_ir::{DialectExtension, Type};
use tilir_pto::PointerType;
use tilir_pto::ops::{Assert, Section};

use crate::OpStep;
use crate::arithmetic::Compute;
use crate::cores::{VECTOR_CORES, kind_of};
use crate::device::{Device, with_device};
use crate::execution::Execution;

super::evaluations! {
    GET_BLOCK_IDX => |x| give(x, x.core().block),
    GET_BLOCK_NUM => |x| give(x, x.device.cores.last().map_or(0, |last| last.block + 1)),
    GET_SUBBLOCK_IDX => |x| give(x, x.core().subblock),
    GET_SUBBLOCK_NUM => |x| {
        let core = x.core();
        give(x, if core.is_mixed && core.kind == Some(tilir_pto::KernelKind::Vector) { VECTOR_CORES } else { 1 })
    },
    GET_L2_CACHE_OFFSET => |x| give(x, 0),
    TRAP => |x| Err(x.error("stops the kernel")),
    ASSERT => |x| match (x.int(Assert::OPERANDS.condition)?, Assert(x.op).message()) {
        (0, Some(message)) => Err(x.error(format_args!("fails with {:?}", String::from_utf8_lossy(message)))),
        (0, None) => Err(x.error("fails")),
        _ => Ok(()),
    },
    ; plain
    SECTION_CUBE | SECTION_VECTOR => Evaluate::choice(section),
}

fn give(x: &mut Execution<'_, '_>, number: usize) -> Result<()> {
    x.give(Datum::index(number as i64))
}

fn section(step: &mut Step<'_>) -> Result<Flow> {
    let section = Section(step.op);
    let own = with_device(step, |step, device| Ok(device.cores[step.core()].kind))?;
    Ok(if own == Some(section.kind()) { Flow::Enter(section.body().id()) } else { Flow::Finish })
}

/// Makes a call of a function for the other kind of core do nothing, and the kernel end only after its [backlog](crate::backlog).
/// Only a context that launches kernels gets this.
pub(crate) static CALLS: DialectExtension = DialectExtension {
    op_interfaces: &[
        (&[&tilir_func::CALL], &Evaluate::new(call)),
        (&[&tilir_func::RETURN], &Evaluate::new(leave)),
    ],
    ..DialectExtension::of("func")
};

/// Runs the casts that producers write: between two integers, as C++ converts them, or between two pointers.
pub(crate) static CASTS: DialectExtension = DialectExtension {
    op_interfaces: &[(&[&UNREALIZED_CONVERSION_CAST], &Evaluate::new(cast))],
    ..DialectExtension::of("builtin")
};

fn cast(step: &mut Step<'_>) -> Result<Flow> {
    let op = step.op;
    let all_are = |test: fn(Type<'_>) -> bool| {
        (op.num_operands(), op.num_results()) == (1, 1)
            && op.operands().chain(op.results()).all(|value| test(value.ty()))
    };
    if all_are(|ty| ty.downcast::<PointerType>().is_some()) {
        let pointer = step.values[0].clone();
        return step.finish([pointer]);
    }
    if !all_are(|ty| ty.is_integer() || ty.is_index()) {
        return Err(op.error("is simulated only between two integers or two pointers").into());
    }
    let is_unsigned = op.only_operand().ty().is_unsigned();
    let width = op.only_result().ty().width().expect("it is an integer");
    step.map_numbers(|[number]| {
        Some(Number::Int(ApInt::from_i64(width, i64::from_number(number, is_unsigned))))
    })
}

fn call(step: &mut Step<'_>) -> Result<Flow> {
    let (op, core) = (step.op, step.core());
    let callee = step.resolve(tilir_func::Call(op).callee());
    let callee =
        callee.ok_or_else(|| op.error("cannot be run: its function is not in the module"))?;
    let own =
        step.state::<Option<Box<Device>>>().as_ref().and_then(|device| device.cores[core].kind);
    if own.zip(kind_of(callee)).is_some_and(|(own, wanted)| own != wanted) {
        return step.finish(op.results().map(|_| Datum::Poison));
    }
    Ok(Flow::Call(callee.id()))
}

fn leave(step: &mut Step<'_>) -> Result<Flow> {
    if step.enclosing_ops().next().is_some() || step.state::<Option<Box<Device>>>().is_none() {
        return Ok(Flow::Exit);
    }
    with_device(step, |step, device| {
        Ok(if device.work_off_backlog(&OpStep::new(step))? { Flow::Exit } else { device.blocked() })
    })
}
