//! Computing the ops' results, for the interpreter and for the folder.

use tilir_arith::{FastMathFlags, fold_elements};
use tilir_ir::interpret::{Datum, Evaluate, Evaluator, Trap, map_elements};
use tilir_ir::num::{FloatFormat, Number, RoundingMode};
use tilir_ir::rewrite::{Constants, Folded, require};
use tilir_ir::{AttrClass, DialectExtension, Op};

use crate::kernels::Kernel;
use crate::{FmaOp, IPOWI, OPS};

/// Lets the [interpreter](tilir_ir::interpret) run the dialect.
pub static EVALUATION: DialectExtension = DialectExtension {
    op_interfaces: &[(OPS, &Evaluate::prepared(prepare))],
    ..DialectExtension::of("math")
};

/// Powers of wider integers are not folded, since the time grows with the cube of the width.
const MAX_POWER_WIDTH: u32 = 1024;

/// Computes the elements of one op's results.
#[derive(Clone, Copy)]
pub struct Function {
    kernel: &'static Kernel,
    fastmath: FastMathFlags,
    rounding: RoundingMode,
}

impl Function {
    /// That of a verified op, unless it is of another dialect or cannot be computed in its type.
    pub fn of(op: Op<'_>) -> Option<Self> {
        let kernel: &Kernel = op.interface()?;
        require(format(op).is_none_or(|format| kernel.supports(format)))?;
        let rounding = op.cast::<FmaOp<'_>>().and_then(FmaOp::rounding);
        Some(Self {
            kernel,
            fastmath: fastmath(op),
            rounding: rounding.map(Into::into).unwrap_or_default(),
        })
    }

    /// An element of the result at index `result`; `None` is poison.
    pub fn apply(&self, result: usize, operands: &[Number]) -> Option<Number> {
        let value = self.kernel.apply(result, operands, self.rounding)?;
        require(!operands.iter().chain([&value]).any(|it| self.fastmath.rules_out(it)))?;
        Some(value)
    }
}

fn format(op: Op<'_>) -> Option<FloatFormat> {
    op.operand(0).ty().element().as_float()
}

fn fastmath(op: Op<'_>) -> FastMathFlags {
    op.attr("fastmath").and_then(FastMathFlags::decode).unwrap_or_default()
}

pub(crate) fn makes_poison(op: Op<'_>) -> bool {
    let flags = fastmath(op);
    flags.contains(FastMathFlags::NNAN) || flags.contains(FastMathFlags::NINF)
}

fn prepare(op: Op<'_>) -> Evaluator<'_> {
    let Some(function) = Function::of(op) else {
        return Box::new(move |_| Err(Trap::unsupported(op)));
    };
    Box::new(move |step| {
        let (operands, mut row) = (&step.values[..], Vec::with_capacity(3));
        let mut result = |result: usize| {
            map_elements(op, operands, op.result(result).ty(), |index| {
                row.clear();
                row.extend(operands.iter().map_while(|operand: &Datum| operand.element(index)));
                Ok(require(row.len() == operands.len()).and_then(|()| function.apply(result, &row)))
            })
        };
        let (first, second) = (result(0)?, (op.num_results() > 1).then(|| result(1)).transpose()?);
        step.finish([first].into_iter().chain(second))
    })
}

/// As upstream, an approximate function is folded only in `f32` and `f64`, and not outside its domain.
pub(crate) fn fold(op: Op<'_>, constants: &Constants<'_>) -> Option<Folded> {
    require(constants.iter().all(Option::is_some))?;
    let function = Function::of(op)?;
    let is_approximate = function.kernel.is_approximate();
    require(!is_approximate || matches!(format(op)?, FloatFormat::F32 | FloatFormat::F64))?;
    require(!op.is(&IPOWI) || op.only_result().ty().element().width()? <= MAX_POWER_WIDTH)?;
    let is_nan = |number: &Number| number.as_float().is_some_and(|value| value.is_nan());
    fold_elements(op, constants, &|result, operands| {
        function.apply(result, operands).filter(|value| !(is_approximate && is_nan(value)))
    })
}
