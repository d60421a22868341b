//! Changing successors, while keeping each block's list of incoming edges true.

use super::{EdgeData, Ir, Span};
use crate::id::EdgeId;
use crate::{BlockId, OpId};

impl Ir {
    fn link_edge(&mut self, edge: EdgeId, block: BlockId) {
        let next = self.blocks[block].first_edge.replace(edge);
        self.blocks[block].edge_count += 1;
        let data = &mut self.edges[edge];
        (data.block, data.prev, data.next) = (block, None, next);
        if let Some(next) = next {
            self.edges[next].prev = Some(edge);
        }
    }

    fn unlink_edge(&mut self, edge: EdgeId) {
        let EdgeData { block, prev, next, .. } = self.edges[edge];
        self.blocks[block].edge_count -= 1;
        *prev.map_or(&mut self.blocks[block].first_edge, |prev| &mut self.edges[prev].next) = next;
        if let Some(next) = next {
            self.edges[next].prev = prev;
        }
    }

    /// Replaces all successors.
    pub fn set_successors(&mut self, op: OpId, blocks: &[BlockId]) {
        let new = Span::new(self.edges.len(), blocks.len());
        let old = std::mem::replace(&mut self.links_mut(op).successors, new);
        old.range().for_each(|index| self.unlink_edge(EdgeId::from_index(index)));
        for (index, &block) in new.range().zip(blocks) {
            self.edges.push(EdgeData { block, branch: op, prev: None, next: None });
            self.link_edge(EdgeId::from_index(index), block);
        }
    }

    /// Changes the successor at `index`, which must exist. The edge becomes the block's newest.
    pub fn set_successor(&mut self, op: OpId, index: usize, block: BlockId) {
        let position = self.links_mut(op).successors.range().nth(index);
        let edge = EdgeId::from_index(position.expect("the op has a successor at this index"));
        self.unlink_edge(edge);
        self.link_edge(edge, block);
    }
}
