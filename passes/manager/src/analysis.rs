//! Facts about the IR that are computed once and kept until a pass changes it.

use std::any::Any;
use std::sync::Arc;

use tilir_ir::Op;

/// A fact about an op and all that is inside it, which passes get from
/// [`PassContext::analysis`](crate::PassContext::analysis).
pub trait Analysis: Any + Send + Sync {
    /// What [`Preserves::Only`] and the logs call it.
    const NAME: &'static str;

    /// Computes it for `op`.
    fn compute(op: Op<'_>) -> Self;
}

/// The analyses that are still true after a pass has changed the IR. One that changes nothing keeps them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preserves {
    /// None of them.
    Nothing,
    /// Those with these [names](Analysis::NAME).
    Only(&'static [&'static str]),
    /// All of them.
    All,
}

/// The analyses of one op.
#[derive(Default)]
pub(crate) struct Analyses {
    cached: Vec<Cached>,
}

struct Cached {
    name: &'static str,
    value: Arc<dyn Any + Send + Sync>,
    /// The revision of the IR for which the value is true.
    revision: u64,
}

impl Analyses {
    pub fn get<A: Analysis>(&mut self, op: Op<'_>) -> Arc<A> {
        let revision = op.ir().revision();
        if let Some(index) = self.cached.iter().position(|cached| cached.value.is::<A>()) {
            match self.cached[index].value.clone().downcast() {
                Ok(value) if self.cached[index].revision == revision => return value,
                _ => drop(self.cached.swap_remove(index)),
            }
        }
        let value =
            Arc::new(tracing::debug_span!("analysis", name = A::NAME).in_scope(|| A::compute(op)));
        self.cached.push(Cached { name: A::NAME, value: value.clone(), revision });
        value
    }

    /// Keeps the analyses that `is_preserved` names valid across a change from revision `before` to
    /// `after`.
    pub fn carry(&mut self, before: u64, after: u64, is_preserved: impl Fn(&str) -> bool) {
        self.cached.retain_mut(|cached| {
            if cached.revision >= before && is_preserved(cached.name) {
                cached.revision = after;
            }
            cached.revision == after
        });
    }
}

impl Preserves {
    pub(crate) fn includes(self, analysis: &str) -> bool {
        match self {
            Self::Nothing => false,
            Self::Only(names) => names.contains(&analysis),
            Self::All => true,
        }
    }
}
