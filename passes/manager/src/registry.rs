//! The passes that pipeline text may name.

use crate::PassDef;

/// The passes and named pipelines that pipeline text may name.
#[derive(Clone, Debug, Default)]
pub struct PassRegistry {
    lists: Vec<&'static [PassDef]>,
}

impl PassRegistry {
    /// A registry of the passes in `lists`.
    pub fn new(lists: &[&'static [PassDef]]) -> Self {
        Self { lists: lists.into() }
    }

    /// Adds passes. They hide earlier ones of the same name.
    pub fn register(&mut self, passes: &'static [PassDef]) {
        self.lists.push(passes);
    }

    /// The pass or named pipeline with a given name.
    pub fn get(&self, name: &str) -> Option<&'static PassDef> {
        self.latest_first().find(|def| def.name == name)
    }

    /// Every pass and named pipeline, sorted by name.
    pub fn sorted(&self) -> Vec<&'static PassDef> {
        let mut all: Vec<_> = self.latest_first().collect();
        all.sort_by_key(|def| def.name);
        all.dedup_by_key(|def| def.name);
        all
    }

    /// Every name, in no particular order.
    pub fn names(&self) -> impl Iterator<Item = &'static str> + '_ {
        self.latest_first().map(|def| def.name)
    }

    fn latest_first(&self) -> impl Iterator<Item = &'static PassDef> + '_ {
        self.lists.iter().rev().copied().flatten()
    }
}
