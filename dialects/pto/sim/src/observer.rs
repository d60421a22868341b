//! What a checker or a model of time sees of a launch.

use std::any::Any;
use std::fmt;

use smallvec::SmallVec;
use tilir_ir::interpret::{Datum, Result, Step};
use tilir_ir::{Op, joined};
use tilir_pto::Access;

use crate::{BufferName, Core, Region, Signal};

/// Watches a launch. The ops of each pipe come in program order, and an error ends the launch.
pub trait Observer: Any {
    /// The launch starts on these cores.
    fn start(&mut self, cores: &[Core]);

    /// An op accesses a region, which is in bounds and not empty. An update comes as a read and then a write.
    fn access(
        &mut self,
        step: &OpStep<'_, '_>,
        access: Access,
        region: &Region,
        buffer: BufferName,
    ) -> Result<()>;

    /// An op signals other cores, after the accesses that it has made so far.
    fn send(&mut self, _: &OpStep<'_, '_>, _: Signal) -> Result<()> {
        Ok(())
    }

    /// An op has waited for a signal, before the accesses that it is yet to make. Several cores may get one signal.
    fn receive(&mut self, _: &OpStep<'_, '_>, _: Signal) -> Result<()> {
        Ok(())
    }

    /// An op of the PTO dialect, other than scalar arithmetic or a section, has made all its accesses.
    fn finish(&mut self, step: &OpStep<'_, '_>) -> Result<()>;
}

/// One run of an op.
pub struct OpStep<'e, 'a> {
    /// The op.
    pub op: Op<'a>,
    /// Its operands.
    pub values: &'e [Datum],
    /// The interpreter's step. It is of the same core, but is that of a later op if this one had to wait.
    current: &'e Step<'a>,
    /// Where the loops then were.
    iteration: Option<&'e Iteration>,
}

impl<'e, 'a> OpStep<'e, 'a> {
    pub(crate) fn new(current: &'e Step<'a>) -> Self {
        Self { op: current.op, values: &current.values, current, iteration: None }
    }

    /// The run of an op that the same core has come to earlier.
    pub(crate) fn earlier(
        &self,
        op: Op<'a>,
        values: &'e [Datum],
        iteration: &'e Iteration,
    ) -> Self {
        Self { op, values, current: self.current, iteration: Some(iteration) }
    }

    /// The index of its core.
    pub fn core(&self) -> usize {
        self.current.core()
    }
}

/// The iteration of each loop around an op, counted from 0, the outermost first.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Iteration(pub SmallVec<[u64; 4]>);

/// The derived one would copy number by number.
impl Clone for Iteration {
    fn clone(&self) -> Self {
        Self(SmallVec::from_slice(&self.0))
    }
}

impl Iteration {
    /// Where the loops around the op of `step` are.
    pub fn of(step: &OpStep<'_, '_>) -> Self {
        if let Some(iteration) = step.iteration {
            return iteration.clone();
        }
        let mut iterations = SmallVec::new();
        for (op, returns) in step.current.enclosing_ops() {
            if op.is(&tilir_scf::FOR) {
                iterations.push(returns);
            } else if op.is(&tilir_scf::WHILE) {
                // Both of its regions return in each iteration.
                iterations.push(returns / 2);
            }
        }
        Self(iterations)
    }
}

/// Continues a sentence, as in " in iteration (2, 0)". Outside loops it is empty.
impl fmt::Display for Iteration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0[..] {
            [] => Ok(()),
            [only] => write!(f, " in iteration {only}"),
            several => write!(f, " in iteration ({})", joined(several, ", ")),
        }
    }
}
