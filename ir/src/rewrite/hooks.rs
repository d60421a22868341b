//! The fold and the patterns of each kind of op, looked up once.

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::{Fold, Greedy, Materialize, Pattern, Patterns};
use crate::{Context, Op, OpDef, Trait};

/// What the driver can do with one kind of op.
#[derive(Clone, Copy)]
pub(super) struct Hooks {
    pub fold: Option<&'static Fold>,
    pub materialize: Option<&'static Materialize>,
    /// Its run in [`HookTable::patterns`].
    patterns: (usize, usize),
}

pub(super) struct HookTable<'a> {
    options: &'a Greedy,
    /// `None` for the canonicalization patterns.
    listed: Option<&'a [(&'a OpDef, Patterns)]>,
    by_def: HashMap<&'static OpDef, Hooks>,
    /// A faster way to the entries that were asked for last.
    recent: [Option<(&'static OpDef, Hooks)>; 8],
    patterns: Vec<&'static Pattern>,
}

impl<'a> HookTable<'a> {
    pub fn new(listed: Option<&'a [(&'a OpDef, Patterns)]>, options: &'a Greedy) -> Self {
        Self { options, listed, by_def: HashMap::new(), recent: [None; _], patterns: Vec::new() }
    }

    #[inline]
    pub fn patterns(&self, hooks: Hooks) -> &[&'static Pattern] {
        &self.patterns[hooks.patterns.0..hooks.patterns.1]
    }

    #[inline]
    pub fn of(&mut self, op: Op<'_>) -> Hooks {
        let place = std::ptr::from_ref(op.def()).addr() / size_of::<OpDef>() % self.recent.len();
        if let Some((_, hooks)) = self.recent[place].filter(|&(def, _)| op.is(def)) {
            return hooks;
        }
        let known = self.by_def.get(op.def()).copied();
        let hooks = known.unwrap_or_else(|| self.gather(op.ctx(), op.def()));
        self.recent[place] = Some((op.def(), hooks));
        hooks
    }

    #[cold]
    fn gather(&mut self, ctx: &Context, def: &'static OpDef) -> Hooks {
        let dialect = ctx.dialect(def.dialect_name());
        let sets: SmallVec<[&Patterns; 2]> = match self.listed {
            Some(listed) => {
                listed.iter().filter(|entry| entry.0 == def).map(|entry| &entry.1).collect()
            }
            None => def
                .interface()
                .into_iter()
                .chain(dialect.and_then(|dialect| dialect.interface()))
                .collect(),
        };
        let start = self.patterns.len();
        self.patterns.extend(
            sets.iter().flat_map(|set| set.0).filter(|pattern| self.options.allows(def, pattern)),
        );
        let materialize = dialect.and_then(|dialect| dialect.interface());
        let hooks =
            Hooks { fold: def.interface(), materialize, patterns: (start, self.patterns.len()) };
        self.by_def.insert(def, hooks);
        hooks
    }

    /// Whether nothing inside the op bears on anything outside, as for a function. Its regions then
    /// get their own rounds, which keeps the tables small and spares those that are done.
    #[inline]
    pub fn stands_alone(&mut self, op: Op<'_>) -> bool {
        op.has(Trait::IsolatedFromAbove) && op.has(Trait::Symbol) && {
            let Hooks { fold, patterns: (start, end), .. } = self.of(op);
            fold.is_none() && start == end
        }
    }
}
