//! Dominance of blocks and values.

use hashbrown::HashMap;

use crate::{Block, BlockId, Op, Region, Value};

/// The dominator trees of some regions. It stays true while no branch or block changes.
#[derive(Clone, Debug, Default)]
pub struct Dominance {
    /// The reachable blocks of the regions that have several.
    nodes: HashMap<BlockId, Node>,
}

#[derive(Clone, Debug, Default)]
struct Node {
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
        region.blocks().for_each(|block| drop(self.nodes.remove(&block.id())));
        self.nodes.insert(entry.id(), Node::default());
        let search = Search::from(entry);
        let parents = search.immediate_dominators();
        for block in region.blocks().skip(1).map(Block::id) {
            if let Some(&number) = search.numbers.get(&block) {
                let parent = search.blocks[parents[number]].id();
                self.nodes.entry(parent).or_default().children.push(block);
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

/// The blocks that an entry reaches, numbered in the order of a depth-first search.
struct Search<'a> {
    blocks: Vec<Block<'a>>,
    numbers: HashMap<BlockId, usize>,
    /// The block from which each was first reached.
    parents: Vec<usize>,
}

impl<'a> Search<'a> {
    fn from(entry: Block<'a>) -> Self {
        let mut search = Self { blocks: Vec::new(), numbers: HashMap::new(), parents: Vec::new() };
        let mut pending = vec![(entry, 0)];
        while let Some((block, parent)) = pending.pop() {
            let number = search.blocks.len();
            if *search.numbers.entry(block.id()).or_insert(number) == number {
                search.blocks.push(block);
                search.parents.push(parent);
                let successors =
                    block.successors().filter(|successor| successor.region() == entry.region());
                pending.extend(successors.map(|successor| (successor, number)));
            }
        }
        search
    }

    /// Lengauer and Tarjan's algorithm. The iterative one in `petgraph` is quadratic where a long
    /// chain of blocks shares one exit.
    fn immediate_dominators(&self) -> Vec<usize> {
        let count = self.blocks.len();
        let mut forest = Forest {
            up: self.parents.clone(),
            best: (0..count).collect(),
            semi: (0..count).collect(),
            path: Vec::new(),
        };
        let (mut dominators, mut waiting) = (vec![0; count], vec![Vec::new(); count]);
        for block in (1..count).rev() {
            for &from in
                self.blocks[block].predecessors().filter_map(|from| self.numbers.get(&from.id()))
            {
                let best = forest.best_above(from, block + 1);
                forest.semi[block] = forest.semi[block].min(forest.semi[best]);
            }
            waiting[forest.semi[block]].push(block);
            let parent = self.parents[block];
            for waiter in std::mem::take(&mut waiting[parent]) {
                let best = forest.best_above(waiter, block);
                dominators[waiter] =
                    if forest.semi[best] < forest.semi[waiter] { best } else { parent };
            }
        }
        for block in 1..count {
            if dominators[block] != forest.semi[block] {
                dominators[block] = dominators[dominators[block]];
            }
        }
        dominators
    }
}

/// The path-compressed forest of the blocks whose semidominators are known.
struct Forest {
    up: Vec<usize>,
    /// The block with the least semidominator on the way from each block to just below its `up`.
    best: Vec<usize>,
    semi: Vec<usize>,
    path: Vec<usize>,
}

impl Forest {
    /// The block with the least semidominator among `block` and its ancestors from number `first` on.
    fn best_above(&mut self, block: usize, first: usize) -> usize {
        let mut top = block;
        while self.up[top] >= first {
            self.path.push(top);
            top = self.up[top];
        }
        while let Some(below) = self.path.pop() {
            if self.semi[self.best[top]] < self.semi[self.best[below]] {
                self.best[below] = self.best[top];
            }
            self.up[below] = self.up[top];
            top = below;
        }
        self.best[block]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Context, Ir, Loc, OpState, Position};

    /// One block dominates another exactly if the other cannot be reached without it.
    #[test]
    fn dominators_of_random_graphs_cut_every_path() {
        let ctx = Context::new(&[]);
        for seed in 0..300 {
            let (mut random, mut ir) = (fastrand::Rng::with_seed(seed), Ir::new(&ctx));
            let region = ir.create_region();
            let blocks: Vec<_> =
                (0..random.usize(2..14)).map(|_| ir.add_block(region, &[], Loc::UNKNOWN)).collect();
            for &block in &blocks {
                let successors: Vec<_> = (0..random.usize(1..4))
                    .map(|_| blocks[random.usize(1..blocks.len())])
                    .collect();
                ir.build(
                    Position::End(block),
                    OpState::named(&ctx, "test.branch", Loc::UNKNOWN).successors(&successors),
                );
            }
            let mut dominance = Dominance::default();
            dominance.add_region(ir.region(region));
            for &cut in &blocks[1..] {
                let (mut reached, mut pending) = (Vec::new(), vec![blocks[0]]);
                while let Some(block) = pending.pop() {
                    if block != cut && !reached.contains(&block) {
                        reached.push(block);
                        pending.extend(ir.block(block).successors().map(Block::id));
                    }
                }
                for &block in &blocks {
                    assert_eq!(
                        dominance.block_dominates(cut, block),
                        !reached.contains(&block),
                        "seed {seed}"
                    );
                }
            }
        }
    }
}
