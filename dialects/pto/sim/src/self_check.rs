//! Compares a compiled kernel with its source.

use tilir_ir::interpret::Datum;
use tilir_ir::num::Number;
use tilir_ir::{Diagnostic, Loc, Op, Result, Severity};
use tilir_pto::KernelKind;

use crate::cores::kind_of;
use crate::matrix::Matrix;
use crate::{Argument, Contents, Element, Launch, LaunchValue, Outcome, kernel_functions, pointee};

/// How many ops each of the two runs may take, so that an endless loop ends.
const STEP_LIMIT: u64 = 100_000_000;

impl Argument {
    /// A value for the argument at `index` of a kernel with these [functions](kernel_functions), if it is a pointer or
    /// a number.
    pub fn made_up(functions: &[Op<'_>], index: usize, seed: u64) -> Option<Self> {
        let arity = |&function: &Op<'_>| tilir_func::Func(function).input_types().len();
        let kernel = functions[0];
        let ty = kernel.ctx().ty(*tilir_func::Func(kernel).input_types().get(index)?);
        if pointee(ty).is_some() {
            return Some(Self::Random(seed.rotate_left(16) ^ index as u64));
        }
        let element = Element::of(ty)?;
        // PyPTO tells the vector cores apart by a last argument that the cube core lacks. With one value, they would race.
        let is_only_extra =
            functions.get(1).map(arity) == Some(index) && arity(&kernel) == index + 1;
        if is_only_extra && kind_of(kernel) == Some(KernelKind::Vector) && !element.is_float() {
            return Some(Self::OfLaunch(LaunchValue::SubblockIndex));
        }
        // Scalars are mostly sizes, counts and factors, for which 0 would leave nothing to see.
        let one = Matrix::new([1, 1], vec![1.0]).encode(element.number?);
        Some(Self::Scalar(Datum::Number(Number::from_le_bytes(ty, &one.bytes)?)))
    }
}

/// Runs `source` in order and `compiled` on the pipes, on the same made-up arguments.
///
/// It is an error if either run fails, if the second has a race, or if a byte of global memory that the first leaves
/// defined is not the same after the second. Gives the number of such bytes behind the pointers that were written to.
pub fn self_check(source: Op<'_>, compiled: Op<'_>, seed: u64) -> Result<usize> {
    let functions = kernel_functions(source)?;
    let made_up = |(index, &ty)| {
        let ty = source.ctx().ty(ty);
        Argument::made_up(&functions, index, seed).ok_or_else(|| {
            source.error(format_args!("cannot be checked: no value of type '{ty}' can be made up"))
        })
    };
    let types = tilir_func::Func(functions[0]).input_types();
    let arguments = types.iter().enumerate().map(made_up).collect::<Result<Vec<_>>>()?;
    let run = |function, races, which: &str| -> Result<Outcome> {
        let launch = Launch { races, step_limit: STEP_LIMIT, ..Launch::new(function) };
        launch.run(arguments.clone()).map_err(|error: Diagnostic| {
            let note = format_args!(
                "the self-check ran {which}, on the inputs of tilir-run --random-inputs {seed}"
            );
            error.with_note(Loc::UNKNOWN, note)
        })
    };
    let expected = run(source, None, "the source in order")?;
    let actual = run(compiled, Some(Severity::Error), "the compiled kernel")?;
    for (index, pair) in expected.memory.iter().zip(&actual.memory).enumerate() {
        if let (Some(expected), Some(actual)) = pair
            && let Some(byte) = first_difference(expected, actual)
        {
            return Err(source.error(format_args!(
                "fails the self-check: once it is compiled, byte {byte} of arg{index} differs"
            )));
        }
    }
    let written = expected.memory.iter().flatten().filter(|it| it.is_written);
    Ok(written.map(|it| it.bytes.len() - it.is_undefined.iter().filter(|&&it| it).count()).sum())
}

fn first_difference(expected: &Contents, actual: &Contents) -> Option<usize> {
    let defined = |contents: &Contents, at: usize| {
        contents.bytes.get(at).copied().filter(|_| contents.is_undefined.get(at) != Some(&true))
    };
    let differs =
        |&at: &usize| defined(expected, at).is_some_and(|byte| defined(actual, at) != Some(byte));
    // Memory grows with reads too, and the compiler may drop a read.
    let may_differ = expected.is_written || actual.is_written;
    (0..expected.bytes.len()).take_while(|_| may_differ).find(differs)
}
