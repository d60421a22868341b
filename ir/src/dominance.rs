//! Which blocks and values are certain to have been reached before which.

use hashbrown::HashMap;
use petgraph::algo::dominators;
use petgraph::graph::{DiGraph, NodeIndex};

use crate::{Block, BlockId, Op, Region, Value};

/// The dominator trees of some regions. It stays true while no branch or block changes.
#[derive(Clone, Debug, Default)]
pub struct Dominance {
    /// The reachable blocks of the regions that have several.
    nodes: HashMap<BlockId, Node>,
}

#[derive(Clone, Debug, Default)]
struct Node {
    parent: Option<BlockId>,
    children: Vec<BlockId>,
    /// When a walk of the tree enters and leaves it; a dominator's interval encloses the other's.
    interval: (u32, u32),
}

impl Dominance {
    /// The trees of all regions under `root`.
    pub fn under(root: Op<'_>) -> Self {
        let mut dominance = Self::default();
        root.walk().flat_map(Op::regions).for_each(|region| dominance.add_region(region));
        dominance
    }

    /// Computes the tree of one region, or computes it anew.
    pub fn add_region(&mut self, region: Region<'_>) {
        let Some(entry) = region.entry().filter(|entry| entry.next().is_some()) else { return };
        let mut graph = DiGraph::<BlockId, ()>::new();
        let indices: HashMap<BlockId, NodeIndex> =
            region.blocks().map(|block| (block.id(), graph.add_node(block.id()))).collect();
        for block in region.blocks() {
            self.nodes.remove(&block.id());
            for &target in block.successors().filter_map(|successor| indices.get(&successor.id())) {
                graph.add_edge(indices[&block.id()], target, ());
            }
        }
        let tree = dominators::simple_fast(&graph, indices[&entry.id()]);
        self.nodes.insert(entry.id(), Node::default());
        for index in graph.node_indices() {
            if let Some(parent) = tree.immediate_dominator(index) {
                self.nodes.entry(graph[index]).or_default().parent = Some(graph[parent]);
                self.nodes.entry(graph[parent]).or_default().children.push(graph[index]);
            }
        }
        self.number_intervals(entry.id());
    }

    fn number_intervals(&mut self, entry: BlockId) {
        let mut pending = vec![(entry, true)];
        for time in 0.. {
            let Some((block, entering)) = pending.pop() else { return };
            let node = self.nodes.entry(block).or_default();
            if entering {
                node.interval.0 = time;
                pending.push((block, false));
                pending.extend(node.children.iter().map(|&child| (child, true)));
            } else {
                node.interval.1 = time;
            }
        }
    }

    /// Whether some path from the entry of its region leads to the block.
    #[inline]
    pub fn is_reachable(&self, block: Block<'_>) -> bool {
        block.prev().is_none() || self.nodes.contains_key(&block.id())
    }

    /// The closest other block that dominates `block`.
    pub fn immediate_dominator(&self, block: BlockId) -> Option<BlockId> {
        self.nodes.get(&block)?.parent
    }

    /// The blocks whose immediate dominator is `block`, in the order of their region.
    pub fn children(&self, block: BlockId) -> &[BlockId] {
        self.nodes.get(&block).map_or(&[], |node| &node.children)
    }

    /// Whether every path to `b` passes `a`, for two blocks of one region.
    pub fn block_dominates(&self, a: BlockId, b: BlockId) -> bool {
        match (self.nodes.get(&a), self.nodes.get(&b)) {
            (Some(a), Some(b)) => a.interval.0 <= b.interval.0 && b.interval.1 <= a.interval.1,
            (_, reachable) => reachable.is_none(),
        }
    }

    /// Whether `user` may use `value`, as far as dominance goes.
    #[inline]
    pub fn value_dominates(&self, value: Value<'_>, user: Op<'_>) -> bool {
        let Some(home) = value.block() else { return false };
        let in_same_region = |op: &Op<'_>| {
            op.block().is_some_and(|block| {
                block == home || block.region().is_some_and(|region| Some(region) == home.region())
            })
        };
        user.ancestors()
            .find(in_same_region)
            .is_some_and(|peer| self.dominates_peer(value, home, peer))
    }

    /// Whether `value`, of block `home`, is available at an op of the same region.
    #[inline]
    pub(crate) fn dominates_peer(&self, value: Value<'_>, home: Block<'_>, peer: Op<'_>) -> bool {
        match peer.block() {
            Some(block) if block != home => self.block_dominates(home.id(), block.id()),
            _ => value
                .defining_op()
                .is_none_or(|op| op.is_before(peer) || home.region().is_some_and(Region::is_graph)),
        }
    }
}
