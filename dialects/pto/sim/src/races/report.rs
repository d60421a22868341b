//! The wording of what the checker finds.

use std::fmt::{self, Display};

use hashbrown::HashSet;
use tilir_ir::interpret::Result;
use tilir_ir::{Diagnostic, Loc, Severity};

use crate::{Core, Iteration, OpStep};

/// The most warnings of a launch. One missing flag can cause many.
const MAX_WARNINGS: usize = 20;

/// One run of an op.
#[derive(Clone)]
pub(super) struct Site {
    pub name: &'static str,
    pub loc: Loc,
    pub core: usize,
    pub iteration: Iteration,
}

impl Site {
    pub fn of(step: &OpStep<'_, '_>) -> Self {
        let (name, loc) = (step.op.def().name, step.op.loc());
        Self { name, loc, core: step.core(), iteration: Iteration::of(step) }
    }
}

/// The findings of a launch.
pub(super) struct Reports {
    severity: Severity,
    cores: Vec<Core>,
    /// The pairs of ops that have a warning.
    seen: HashSet<[(Loc, &'static str); 2]>,
    pub warnings: Vec<Diagnostic>,
}

impl Reports {
    pub fn new(severity: Severity, cores: &[Core]) -> Self {
        Self { severity, cores: cores.to_vec(), seen: HashSet::new(), warnings: Vec::new() }
    }

    /// A sentence that says `what` an op does and when, and ends with `rest`.
    pub fn sentence(&self, site: &Site, what: impl Display, rest: impl Display) -> String {
        let core = fmt::from_fn(|f| match self.cores.len() {
            1 => Ok(()),
            _ => write!(f, " on {}", self.cores[site.core]),
        });
        format!("'{}' op {what}{}{core}{rest}", site.name, site.iteration)
    }

    /// Reports that an op does `what`, with a note on what another has done. An error ends the launch.
    pub fn add(
        &mut self,
        site: &Site,
        what: impl Display,
        rest: impl Display,
        note: Option<(&Site, &dyn Display)>,
    ) -> Result<()> {
        let pair = [site, note.map_or(site, |note| note.0)].map(|site| (site.loc, site.name));
        if self.warnings.len() == MAX_WARNINGS || !self.seen.insert(pair) {
            return Ok(());
        }
        let mut report = Diagnostic::new(self.severity, site.loc, self.sentence(site, what, rest));
        if let Some((other, what)) = note {
            report = report.with_note(other.loc, self.sentence(other, what, ""));
        }
        if report.is_error() {
            return Err(report.into());
        }
        self.warnings.push(report);
        Ok(())
    }
}
