//! The products that the cube unit orders without a barrier, on every architecture.
//!
//! By Ascend C's manual of `Mmad`, a product that adds to the result of the last needs a barrier
//! only if that result has fewer than 10 boxes.

use super::{Model, Step};
use crate::ops::valid_at;
use crate::{AddressSpace, Pipe, space_of};

const MIN_BOXES: i64 = 10;
const BOX_SIDE: i64 = 16;

impl Model<'_> {
    /// Whether the op is a product that is known to be large enough for the next to
    /// [add to it](Self::adds_to_large_product).
    pub fn is_large_product(&self) -> bool {
        let boxes = |space, axis: usize| {
            let mut tiles = self.accesses.iter().filter_map(|access| access.value());
            let factor = tiles.find(|&tile| space_of(tile) == Some(space))?;
            Some(valid_at(factor, self.op)[axis]? / BOX_SIDE)
        };
        let result = || boxes(AddressSpace::Left, 0)?.checked_mul(boxes(AddressSpace::Right, 1)?);
        self.steps.contains(&Step::Work(Pipe::M)) && result().is_some_and(|it| it >= MIN_BOXES)
    }

    /// Whether it is a large product that accumulates, and so needs no barrier after another.
    pub fn adds_to_large_product(&self) -> bool {
        let mut sources =
            self.accesses.iter().filter(|it| it.access.reads()).filter_map(|it| it.value());
        self.is_large_product() && sources.any(|tile| space_of(tile) == Some(AddressSpace::Acc))
    }
}
