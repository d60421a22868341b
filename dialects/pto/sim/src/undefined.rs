//! Why elements are undefined.
//!
//! Kernels read padding all the time, so reading undefined bytes is no error. Whatever is computed from them is
//! undefined too, and remembers its [`Origin`] for the error when it reaches a result or a branch.

use std::fmt::Display;
use std::ops::Range;

use hashbrown::HashMap;
use tilir_ir::{Diagnostic, Loc, Op, OpId, Severity};

/// The index of an event in the [`History`], counted from 1, and perhaps [`SEVERE`]. Of several, the largest counts.
pub(crate) type Origin = u32;
/// The origin of an element that is not undefined.
pub(crate) const DEFINED: Origin = 0;
/// Set in an origin unless the element is only the padding of a product.
pub(crate) const SEVERE: Origin = 1 << 31;

/// The origin of each element of a matrix. It is empty if all are defined, as they mostly are.
#[derive(Clone, Debug, Default)]
pub(crate) struct Origins(pub Vec<Origin>);

impl Origins {
    pub fn are_defined(&self) -> bool {
        self.0.is_empty()
    }

    #[inline]
    pub fn get(&self, index: usize) -> Origin {
        self.0.get(index).copied().unwrap_or(DEFINED)
    }

    /// The origin of what is computed from a range of the elements.
    pub fn of_range(&self, range: Range<usize>) -> Origin {
        self.0.get(range).and_then(|origins| origins.iter().copied().max()).unwrap_or(DEFINED)
    }

    /// Makes each element undefined also where the same element of `other` is.
    pub fn merge(&mut self, other: &Self) {
        if self.are_defined() {
            self.0.clone_from(&other.0);
        }
        self.0.iter_mut().zip(&other.0).for_each(|(own, &other)| *own = other.max(*own));
    }
}

impl FromIterator<Origin> for Origins {
    fn from_iter<I: IntoIterator<Item = Origin>>(origins: I) -> Self {
        let origins = Vec::from_iter(origins);
        Self(if origins.iter().all(|&origin| origin == DEFINED) { Vec::new() } else { origins })
    }
}

/// What an op did that made or stored undefined bytes.
struct Event {
    loc: Loc,
    message: String,
    /// Where the bytes came from, if the op only passed them on.
    cause: Origin,
}

/// The events of a launch.
#[derive(Default)]
pub(crate) struct History {
    events: Vec<Event>,
    /// Only the first time that an op does the same at an address is kept, so that loops take no memory.
    known: HashMap<(OpId, usize, Origin), Origin>,
}

impl History {
    /// Records that `op` does `what` to bytes that start at `address`, and that were undefined because of `cause`
    /// unless the op makes them so.
    pub fn record(
        &mut self,
        op: Op<'_>,
        address: usize,
        cause: Origin,
        what: impl Display,
    ) -> Origin {
        let cause = self.root(cause);
        let severity = if cause == DEFINED { SEVERE } else { cause & SEVERE };
        severity
            | *self.known.entry((op.id(), address, cause)).or_insert_with(|| {
                self.events.push(Event {
                    loc: op.loc(),
                    message: format!("'{}' op {what}", op.name()),
                    cause,
                });
                self.events.len() as Origin
            })
    }

    /// As [`record`](Self::record), for the read of one scalar. An error soon follows if it matters, so this tells of
    /// the last time.
    pub fn record_latest(&mut self, op: Op<'_>, address: usize, what: impl Display) -> Origin {
        let origin = self.record(op, address, DEFINED, "");
        self.events[(origin & !SEVERE) as usize - 1].message = format!("'{}' op {what}", op.name());
        origin
    }

    fn event(&self, origin: Origin) -> Option<&Event> {
        self.events.get((origin & !SEVERE).checked_sub(1)? as usize)
    }

    /// The event that made the bytes of another undefined.
    fn root(&self, origin: Origin) -> Origin {
        self.event(origin)
            .map(|event| event.cause)
            .filter(|&cause| cause != DEFINED)
            .unwrap_or(origin)
    }

    /// Adds to `error` a note for an event and for its cause.
    pub fn explain(&self, error: Diagnostic, origin: Origin) -> Diagnostic {
        match self.event(origin) {
            Some(event) => self.explain(error.with_note(event.loc, &event.message), event.cause),
            None => error,
        }
    }

    /// What to say of a result that an event left undefined.
    pub fn report_result(&self, origin: Origin) -> Option<Diagnostic> {
        let event = self.event(origin)?;
        let severity = if origin & SEVERE == 0 { Severity::Warning } else { Severity::Error };
        let message = format_args!("{}, and they reach the result", event.message);
        Some(self.explain(Diagnostic::new(severity, event.loc, message), event.cause))
    }
}
