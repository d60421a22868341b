//! What the greedy driver can be told.

use crate::OpDef;

/// The options of the driver.
#[derive(Clone, Debug)]
pub struct Greedy {
    /// Whether each round starts from the first op, rather than the last.
    pub top_down: bool,
    /// What is done to blocks after each round.
    pub regions: RegionSimplification,
    /// The most rounds over one function.
    pub max_iterations: Option<u64>,
    /// The most patterns that one round applies to one function.
    pub max_rewrites: Option<u64>,
    /// Whether ops are folded.
    pub fold: bool,
    /// Whether equal constants are merged and hoisted.
    pub unique_constants: bool,
    /// Leaves out the patterns with these names.
    pub disabled_patterns: Vec<String>,
    /// Unless this is empty, leaves out the patterns with other names.
    pub enabled_patterns: Vec<String>,
    /// Unless this is empty, leaves out the patterns of the ops of other dialects.
    pub dialects: Vec<String>,
}

impl Default for Greedy {
    /// The defaults of `--canonicalize`.
    fn default() -> Self {
        Self {
            top_down: true,
            regions: RegionSimplification::Normal,
            max_iterations: Some(10),
            max_rewrites: None,
            fold: true,
            unique_constants: true,
            disabled_patterns: Vec::new(),
            enabled_patterns: Vec::new(),
            dialects: Vec::new(),
        }
    }
}

impl Greedy {
    pub(super) fn allows(&self, def: &OpDef, pattern: &str) -> bool {
        let lists = |names: &[String], name: &str| names.iter().any(|listed| listed == name);
        let name = || pattern.rsplit(':').next().unwrap_or(pattern).trim();
        (self.disabled_patterns.is_empty() || !lists(&self.disabled_patterns, name()))
            && (self.enabled_patterns.is_empty() || lists(&self.enabled_patterns, name()))
            && (self.dialects.is_empty() || lists(&self.dialects, def.dialect_name()))
    }
}

/// How far the driver simplifies the blocks of regions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RegionSimplification {
    /// Only unreachable blocks are erased.
    Disabled,
    /// Dead arguments and cycles of dead ops are erased too.
    Normal,
    /// Blocks that differ only in their operands are merged too.
    Aggressive,
}
