//! What a checker or a model of time sees of a launch.

use std::any::Any;
use std::fmt;

use smallvec::SmallVec;
use tilir_ir::interpret::{Result, Step};
use tilir_ir::joined;
use tilir_pto::Access;

use crate::{BufferName, Core, Region, Signal};

/// Watches a launch. Each core's ops come in program order, and an error ends the launch.
///
/// A [`Step`] has the op, its operands and the index of its core; [`Iteration::of`] says where its loops are.
pub trait Observer: Any {
    /// The launch starts on these cores.
    fn start(&mut self, cores: &[Core]);

    /// An op accesses a region, which is in bounds and not empty. An update comes as a read and then a write.
    fn access(
        &mut self,
        step: &Step<'_>,
        access: Access,
        region: &Region,
        buffer: BufferName,
    ) -> Result<()>;

    /// An op signals other cores, after the accesses that it has made so far.
    fn send(&mut self, _: &Step<'_>, _: Signal) -> Result<()> {
        Ok(())
    }

    /// An op has waited for a signal, before the accesses that it is yet to make. Several cores may get one signal.
    fn receive(&mut self, _: &Step<'_>, _: Signal) -> Result<()> {
        Ok(())
    }

    /// An op of the PTO dialect, other than scalar arithmetic or a section, has made all its accesses.
    fn finish(&mut self, step: &Step<'_>) -> Result<()>;
}

/// The iteration of each loop around an op, counted from 0, the outermost first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Iteration(pub SmallVec<[u64; 4]>);

impl Iteration {
    /// Where the loops around the op of `step` are.
    pub fn of(step: &Step<'_>) -> Self {
        let loops = step
            .enclosing_ops()
            .filter(|(op, _)| op.is(&tilir_scf::FOR) || op.is(&tilir_scf::WHILE));
        Self(loops.map(|(op, returns)| returns / op.regions().len() as u64).collect())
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
