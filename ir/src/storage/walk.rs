//! Walks over nested ops. They follow parent and sibling links, so depth costs no stack.

use super::{Op, Region};

/// Ops in the order of their text: each before the ops inside it.
#[derive(Clone)]
pub struct Walk<'a> {
    root: Op<'a>,
    last: Option<Op<'a>>,
    /// The regions still to enter of each op above the last, innermost last.
    pending: Vec<Region<'a>>,
    enters_last: bool,
}

impl Walk<'_> {
    /// Leaves out the ops inside the one that was returned last.
    pub fn skip_regions(&mut self) {
        self.enters_last = false;
    }
}

impl<'a> Walk<'a> {
    /// The first op in the next of `owner`'s pending regions that has any.
    fn enter_next_region(&mut self, owner: Op<'a>) -> Option<Op<'a>> {
        while let Some(region) = self.pending.pop_if(|region| region.parent() == Some(owner)) {
            if let Some(first) = region.ops().next() {
                return Some(first);
            }
        }
        None
    }

    fn step_across(&mut self, mut op: Op<'a>, enter: bool) -> Option<Op<'a>> {
        if enter && op.num_regions() > 0 {
            self.pending.extend(op.regions().skip(1).rev());
            if let Some(first) = op.region(0).blocks().find_map(|block| block.first_op()) {
                return Some(first);
            }
        }
        loop {
            if let Some(first) = self.enter_next_region(op) {
                return Some(first);
            }
            if op == self.root {
                return None;
            }
            if let Some(next) = op.next() {
                return Some(next);
            }
            let mut later_blocks = std::iter::successors(op.block()?.next(), |block| block.next());
            if let Some(first) = later_blocks.find_map(|block| block.first_op()) {
                return Some(first);
            }
            op = op.parent()?;
        }
    }
}

impl<'a> Iterator for Walk<'a> {
    type Item = Op<'a>;

    #[inline]
    fn next(&mut self) -> Option<Op<'a>> {
        let enter = std::mem::replace(&mut self.enters_last, true);
        let next = match self.last {
            None => self.root,
            Some(op) => match op.next() {
                Some(next) if op.data().links == 0 && op != self.root => next,
                _ => self.step_across(op, enter).or_else(|| {
                    (self.last, self.enters_last) = (Some(self.root), false);
                    None
                })?,
            },
        };
        self.last = Some(next);
        Some(next)
    }
}

impl<'a> Op<'a> {
    /// The op and all ops nested in it, each before the ops inside it.
    /// To edit on the way, collect the ids first and pass over those that get erased.
    #[inline]
    pub fn walk(self) -> Walk<'a> {
        Walk { root: self, last: None, pending: Vec::new(), enters_last: true }
    }

    /// The op and all ops nested in it, each after the ops inside it.
    pub fn walk_post_order(self) -> impl Iterator<Item = Op<'a>> {
        let mut walk = self.walk().peekable();
        let mut open: Vec<Op<'a>> = Vec::new();
        std::iter::from_fn(move || {
            while let Some(op) =
                walk.next_if(|next| open.last().is_none_or(|&top| next.parent() == Some(top)))
            {
                if op.num_regions() == 0 {
                    return Some(op);
                }
                open.push(op);
            }
            open.pop()
        })
    }
}

impl<'a> Region<'a> {
    /// All ops in the region, each before the ops inside it.
    pub fn walk(self) -> impl Iterator<Item = Op<'a>> + Clone {
        self.ops().flat_map(Op::walk)
    }
}
