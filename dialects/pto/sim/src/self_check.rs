//! Compares a compiled kernel with its source.

use tilir_ir::interpret::Datum;
use tilir_ir::num::Number;
use tilir_ir::{Diagnostic, Loc, Op, Result, Severity, Type};

use crate::matrix::Matrix;
use crate::{Argument, Contents, Element, Launch, Outcome, kernel_functions, pointee};

/// How many ops each of the two runs may take, so that an endless loop ends.
const STEP_LIMIT: u64 = 100_000_000;

impl Argument {
    /// A value for the argument at `index`, if its type is a pointer or a number.
    pub fn made_up(ty: Type<'_>, index: usize, seed: u64) -> Option<Self> {
        if pointee(ty).is_some() {
            return Some(Self::Random(seed.rotate_left(16) ^ index as u64));
        }
        // Scalars are mostly sizes, counts and factors, for which 0 would leave nothing to see.
        let one = Matrix::new([1, 1], vec![1.0]).encode(Element::of(ty)?.number?);
        Some(Self::Scalar(Datum::Number(Number::from_le_bytes(ty, &one.bytes)?)))
    }
}

/// Runs `source` in order and `compiled` on the pipes, on the same made-up arguments.
///
/// It is an error if either run fails, if the second has a race, or if a byte of global memory that the first leaves
/// defined is not the same after the second.
pub fn self_check(source: Op<'_>, compiled: Op<'_>, seed: u64) -> Result {
    let made_up = |(index, &ty)| {
        let ty = source.ctx().ty(ty);
        Argument::made_up(ty, index, seed).ok_or_else(|| {
            source.error(format_args!("cannot be checked: no value of type '{ty}' can be made up"))
        })
    };
    let types = tilir_func::Func(kernel_functions(source)?[0]).input_types();
    let arguments = types.iter().enumerate().map(made_up).collect::<Result<Vec<_>>>()?;
    let run = |function, races, which: &str| -> Result<Outcome> {
        let launch = Launch { races, step_limit: STEP_LIMIT, ..Launch::new(function) };
        launch.run(arguments.clone()).map_err(|error: Diagnostic| {
            let note = format_args!("the self-check ran {which}, with 1 for each scalar argument");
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
    Ok(())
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
