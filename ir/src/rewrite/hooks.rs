//! The fold and the patterns of each kind of op, looked up once.

use hashbrown::HashMap;

use super::{Fold, Greedy, Materialize, Pattern, PatternSet, Patterns, Rewriter};
use crate::{Context, Op, OpDef, OpId, Trait};

/// What the driver can do with one kind of op.
#[derive(Clone, Copy)]
pub(super) struct Hooks {
    pub fold: Option<&'static Fold>,
    pub materialize: Option<&'static Materialize>,
    /// Its range in [`HookTable::candidates`].
    patterns: (usize, usize),
}

#[derive(Clone, Copy)]
enum Candidate {
    Canonicalization(&'static Pattern),
    /// An index in [`HookTable::set`].
    Listed(usize),
}

/// What came of trying the patterns on an op.
pub(super) enum Attempt<'a> {
    NoMatch,
    /// The name of the pattern that rewrote it.
    Rewritten(&'a str),
    /// The name of a pattern that edited the IR and then said that it did not match.
    Misreported(&'a str),
}

pub(super) struct HookTable<'a, 'p> {
    options: &'a Greedy,
    /// `None` for the canonicalization patterns.
    set: Option<&'a mut PatternSet<'p>>,
    by_def: HashMap<&'static OpDef, Hooks>,
    /// A cache of the most recently used entries.
    recent: [Option<(&'static OpDef, Hooks)>; 8],
    candidates: Vec<Candidate>,
}

impl<'a, 'p> HookTable<'a, 'p> {
    pub fn new(set: Option<&'a mut PatternSet<'p>>, options: &'a Greedy) -> Self {
        Self { options, set, by_def: HashMap::new(), recent: [None; _], candidates: Vec::new() }
    }

    /// Tries the patterns of an op in order, until one edits the IR.
    #[inline]
    pub fn try_patterns(&mut self, hooks: Hooks, rw: &mut Rewriter<'_>, op: OpId) -> Attempt<'p> {
        rw.unmatched_revision = rw.revision();
        for &candidate in &self.candidates[hooks.patterns.0..hooks.patterns.1] {
            let (name, matched) = match candidate {
                Candidate::Canonicalization(pattern) => (pattern.name, (pattern.apply)(rw, op)),
                Candidate::Listed(index) => {
                    let set = self.set.as_mut().expect("the pattern came from the set");
                    let entry = &mut set.entries[index];
                    (entry.name, (entry.apply)(rw, op))
                }
            };
            if matched.is_some() {
                return Attempt::Rewritten(name);
            }
            if rw.revision() != rw.unmatched_revision {
                return Attempt::Misreported(name);
            }
        }
        Attempt::NoMatch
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
        let (start, dialect) = (self.candidates.len(), def.dialect_name());
        let allows = |name| self.options.allows(def, name);
        if let Some(set) = &self.set {
            let listed = set.entries.iter().enumerate().filter(|(_, entry)| {
                entry.root.is_none_or(|root| root == def) && allows(entry.name)
            });
            self.candidates.extend(listed.map(|(index, _)| Candidate::Listed(index)));
        } else {
            let lists = (def.interface::<Patterns>().into_iter())
                .chain(ctx.extensions.attached(def))
                .chain(ctx.dialect_interfaces(dialect));
            let patterns = lists.flat_map(|list| list.0).filter(|pattern| allows(pattern.name));
            self.candidates.extend(patterns.map(Candidate::Canonicalization));
        }
        let hooks = Hooks {
            fold: ctx.op_interface(def),
            materialize: ctx.dialect_interface(dialect),
            patterns: (start, self.candidates.len()),
        };
        self.by_def.insert(def, hooks);
        hooks
    }

    /// Whether rewrites inside the op cannot affect anything outside it, as for a function. Its
    /// regions then get their own rounds, which keeps the tables small and skips those that have
    /// converged.
    #[inline]
    pub fn stands_alone(&mut self, op: Op<'_>) -> bool {
        op.has(Trait::IsolatedFromAbove) && op.has(Trait::Symbol) && {
            let Hooks { fold, patterns: (start, end), .. } = self.of(op);
            fold.is_none() && start == end
        }
    }
}
