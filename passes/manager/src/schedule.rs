//! Schedules: pipeline text with its names resolved and its options read.

use std::fmt;
use std::sync::Arc;

use tilir_ir::suggest::did_you_mean;
use tilir_ir::{Context, Diagnostic, Loc, Source};

use crate::pass::{Configured, RunPass};
use crate::report::PassMetrics;
use crate::syntax::{Element, MAX_PIPELINE_DEPTH, Span, SyntaxError, elements};
use crate::{PassDef, PassRegistry};

/// The anchor that stands for every op that the passes of a pipeline can run on.
pub(crate) const ANY_OP: &str = "any";

/// An error in pipeline text or in the options of a pass.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct PipelineError {
    message: String,
    origin: Origin,
}

impl PipelineError {
    /// The error as a diagnostic that points into the pipeline text.
    pub fn to_diagnostic(&self, ctx: &Context) -> Diagnostic {
        Diagnostic::error(self.origin.loc(ctx), &self.message)
    }
}

/// The place in the user's text that asked for a pass or a nested pipeline.
#[derive(Clone, Debug, Default)]
pub(crate) struct Origin {
    text: Arc<str>,
    offset: usize,
}

impl Origin {
    pub fn new(text: &str) -> Self {
        Origin { text: text.into(), offset: 0 }
    }

    pub fn error(&self, message: impl Into<String>) -> PipelineError {
        PipelineError { message: message.into(), origin: self.clone() }
    }

    fn loc(&self, ctx: &Context) -> Loc {
        match &*self.text {
            "" => Loc::UNKNOWN,
            text => {
                ctx.add_source(Source::new("<pipeline>", text.to_owned())).advanced(self.offset)
            }
        }
    }
}

/// Steps to run in turn on each op called `anchor`.
pub(crate) struct Schedule {
    pub anchor: String,
    pub steps: Vec<Step>,
    pub origin: Origin,
}

pub(crate) enum Step {
    Pass(Instance),
    /// Runs on the children of the op that the enclosing schedule runs on.
    Nested(Schedule),
}

impl Step {
    pub fn preserves(&self, analysis: &str) -> bool {
        match self {
            Step::Pass(pass) => pass.def.preserves.includes(analysis),
            Step::Nested(nested) => nested.steps.iter().all(|step| step.preserves(analysis)),
        }
    }
}

/// One instance of a pass in a pipeline, with its options.
pub(crate) struct Instance {
    pub def: PassDef,
    pub options: String,
    pub body: Body,
    pub origin: Origin,
    pub metrics: PassMetrics,
}

/// What running a pass does.
pub(crate) enum Body {
    Own(Box<RunPass>),
    /// The manager's caller runs it, given this number.
    External(usize),
}

impl Schedule {
    pub fn new(anchor: &str, origin: Origin) -> Self {
        Schedule { anchor: anchor.into(), steps: Vec::new(), origin }
    }

    /// Appends a step. Neighbouring pipelines for the same op become one, which visits each op once.
    pub fn push(&mut self, step: Step) {
        match (self.steps.last_mut(), step) {
            (Some(Step::Nested(last)), Step::Nested(next))
                if last.anchor == next.anchor && next.anchor != ANY_OP =>
            {
                next.steps.into_iter().for_each(|step| last.push(step));
            }
            (_, step) => self.steps.push(step),
        }
    }

    /// Appends a pass, in a nested pipeline if it runs on another op.
    pub fn push_nesting(&mut self, pass: Instance) {
        match pass.def.anchor.filter(|&anchor| anchor != self.anchor) {
            Some(anchor) => {
                let origin = pass.origin.clone();
                self.push(Step::Nested(Schedule {
                    steps: vec![Step::Pass(pass)],
                    ..Schedule::new(anchor, origin)
                }));
            }
            None => self.push(Step::Pass(pass)),
        }
    }

    /// Whether the schedule asks for ops with this name.
    pub fn selects(&self, op: &str) -> bool {
        if self.anchor != ANY_OP {
            return self.anchor == op;
        }
        let accepts = |step: &Step| !matches!(step, Step::Pass(pass) if pass.def.anchor.is_some_and(|only| only != op));
        self.steps.iter().all(accepts)
    }

    /// The passes at every depth, in the order in which they run.
    pub fn passes(&self) -> Vec<&Instance> {
        let passes = self.steps.iter().flat_map(|step| match step {
            Step::Pass(pass) => vec![pass],
            Step::Nested(nested) => nested.passes(),
        });
        passes.collect()
    }

    /// Writes the text: on one line, or with one step a line at an indentation.
    pub fn write(&self, indent: Option<usize>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let new_line = |indent: Option<usize>| {
            indent.map(|width| format!("\n{:width$}", "")).unwrap_or_default()
        };
        let inner = indent.map(|width| width + 2);
        write!(f, "{}(", self.anchor)?;
        for (index, step) in self.steps.iter().enumerate() {
            write!(f, "{}{}", if index > 0 { "," } else { "" }, new_line(inner))?;
            match step {
                Step::Pass(pass) => write!(f, "{pass}")?,
                Step::Nested(nested) => nested.write(inner, f)?,
            }
        }
        write!(f, "{})", new_line(indent))
    }
}

impl fmt::Display for Instance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.options.as_str() {
            "" => f.write_str(self.def.name),
            options => write!(f, "{}{{{options}}}", self.def.name),
        }
    }
}

/// Turns pipeline text into steps.
#[derive(Clone)]
pub(crate) struct Resolver<'a> {
    registry: &'a PassRegistry,
    origin: Origin,
    /// Set while reading the text of a named pipeline, whose errors are reported where the user named it.
    within: Option<&'static str>,
    /// Whether a pass for another op is nested, or else refused.
    nests: bool,
    depth: usize,
}

impl<'a> Resolver<'a> {
    pub fn new(registry: &'a PassRegistry, text: &str, nests: bool) -> Self {
        Resolver { registry, origin: Origin::new(text), within: None, nests, depth: 0 }
    }

    fn origin_at(&self, offset: usize) -> Origin {
        Origin {
            offset: if self.within.is_some() { self.origin.offset } else { offset },
            ..self.origin.clone()
        }
    }

    fn error(&self, SyntaxError { offset, message }: SyntaxError) -> PipelineError {
        self.origin_at(offset).error(match self.within {
            Some(pipeline) => format!("in pipeline '{pipeline}': {message}"),
            None => message,
        })
    }

    /// Reads `op.name(...)`.
    pub fn anchored(&self, text: Span<'_>) -> Result<Schedule, PipelineError> {
        match elements(text).map_err(|error| self.error(error))?[..] {
            [Element::Nested { anchor, body }] => self.nested(anchor, body),
            _ => Err(self.error(text.error(format!(
                "a pipeline starts with the op that it runs on: write 'builtin.module({})'",
                text.text.trim()
            )))),
        }
    }

    fn nested(&self, anchor: Span<'_>, body: Span<'_>) -> Result<Schedule, PipelineError> {
        if self.registry.get(anchor.text).is_some() {
            let message = format!(
                "'{0}' is a pass, so its options go in braces: '{0}{{{1}}}'",
                anchor.text, body.text
            );
            return Err(self.error(anchor.error(message)));
        }
        let mut schedule = Schedule::new(anchor.text, self.origin_at(anchor.offset));
        self.append(&mut schedule, body)?;
        Ok(schedule)
    }

    /// Appends the elements of `text`.
    pub fn append(&self, schedule: &mut Schedule, text: Span<'_>) -> Result<(), PipelineError> {
        if self.depth == MAX_PIPELINE_DEPTH {
            return Err(self.error(
                text.error(format!("pipelines may nest at most {MAX_PIPELINE_DEPTH} deep")),
            ));
        }
        let deeper = Resolver { depth: self.depth + 1, ..self.clone() };
        for element in elements(text).map_err(|error| self.error(error))? {
            match element {
                Element::Named { name, options } => deeper.append_named(schedule, name, options)?,
                Element::Nested { anchor, body } => {
                    let nested = deeper.nested(anchor, body)?;
                    // A named pipeline may say `func.func(cse)` and still be used on a function.
                    if self.within.is_some() && nested.anchor == schedule.anchor {
                        nested.steps.into_iter().for_each(|step| schedule.push(step));
                    } else {
                        schedule.push(Step::Nested(nested));
                    }
                }
            }
        }
        Ok(())
    }

    /// Appends one pass, or the passes of a named pipeline.
    pub fn append_named(
        &self,
        schedule: &mut Schedule,
        name: Span<'_>,
        options: Span<'_>,
    ) -> Result<(), PipelineError> {
        let Some(&def) = self.registry.get(name.text) else {
            let hint = did_you_mean(name.text, self.registry.names());
            return Err(
                self.error(name.error(format!("there is no pass called '{}'{hint}", name.text)))
            );
        };
        let origin = self.origin_at(name.offset);
        let pass = match (def.configure)(options).map_err(|error| self.error(error))? {
            Configured::Pass(pass) => Instance { origin, ..pass },
            Configured::Pipeline(text) => {
                let inside =
                    Resolver { origin, within: Some(def.name), nests: true, ..self.clone() };
                return inside.append(schedule, Span::whole(&text));
            }
        };
        let outer = schedule.anchor.as_str();
        let fix = match def.anchor.filter(|&anchor| anchor != outer && outer != ANY_OP) {
            None => {
                schedule.push(Step::Pass(pass));
                return Ok(());
            }
            Some(MODULE) => format!("move it out of '{outer}(...)'"),
            Some(_) if self.nests => {
                schedule.push_nesting(pass);
                return Ok(());
            }
            Some(anchor) => format!("write '{anchor}({})'", def.name),
        };
        let anchor = def.anchor.unwrap_or(ANY_OP);
        Err(self.error(
            name.error(format!("'{}' runs on '{anchor}', not on '{outer}': {fix}", def.name)),
        ))
    }
}

/// The op at the root of most IR, which is not found inside other ops.
const MODULE: &str = "builtin.module";
