//! Finds, among many ops, those that touch the bytes of a given one.

use std::ops::Range;

use hashbrown::HashMap;

use super::work_set::WorkId;
use crate::memory::{Memory, Span};

/// Bytes that an op reads or writes.
#[derive(Clone)]
pub(super) struct Touch {
    pub work: WorkId,
    pub span: Span,
    pub writes: bool,
}

/// Memory, cut wherever a touch starts or ends, with the ops on each piece.
#[derive(Default)]
pub(super) struct Conflicts {
    /// Sorted by op, each with the pieces that it covers.
    touches: Vec<(Touch, Range<usize>)>,
    pieces: Vec<Piece>,
}

/// Both lists are sorted.
#[derive(Clone, Default)]
struct Piece {
    writers: Vec<WorkId>,
    users: Vec<WorkId>,
}

impl Conflicts {
    pub fn among(mut touches: Vec<Touch>) -> Self {
        touches.sort_by_key(|touch| touch.work);
        let mut numbers = HashMap::<Memory, usize>::new();
        let mut ends_of = |span: &Span| {
            let next = numbers.len();
            let memory = *numbers.entry(span.memory).or_insert(next);
            [(memory, span.bytes.start), (memory, span.bytes.end)]
        };
        let ends: Vec<_> = touches.iter().map(|touch| ends_of(&touch.span)).collect();
        let mut cuts = ends.as_flattened().to_vec();
        cuts.sort_unstable();
        cuts.dedup();

        let mut pieces = vec![Piece::default(); cuts.len()];
        let mut enter = |touch: Touch, ends: [(usize, i64); 2]| {
            let [first, end] = ends.map(|end| cuts.partition_point(|&cut| cut < end));
            let covered = first..end.max(first);
            for piece in &mut pieces[covered.clone()] {
                piece.users.push(touch.work);
                piece.writers.extend(touch.writes.then_some(touch.work));
            }
            (touch, covered)
        };
        let touches =
            touches.into_iter().zip(ends).map(|(touch, ends)| enter(touch, ends)).collect();
        Self { touches, pieces }
    }

    fn of(&self, work: WorkId) -> impl Iterator<Item = &(Touch, Range<usize>)> {
        let first = self.touches.partition_point(|(touch, _)| touch.work < work);
        self.touches[first..].iter().take_while(move |(touch, _)| touch.work == work)
    }

    /// The last of the `others` that shares a byte with `work`, where either writes it.
    pub fn last_among(&self, work: WorkId, others: &Range<WorkId>) -> Option<WorkId> {
        let rivals = self.of(work).flat_map(|(touch, pieces)| {
            let pieces = self.pieces[pieces.clone()].iter();
            pieces.map(|piece| if touch.writes { &piece.users } else { &piece.writers })
        });
        let last_of = |rivals: &Vec<WorkId>| {
            rivals[..rivals.partition_point(|&rival| rival < others.end)].last().copied()
        };
        rivals.filter_map(last_of).max().filter(|&rival| rival >= others.start)
    }

    /// A touch of each op that makes them conflict.
    pub fn between(&self, first: WorkId, second: WorkId) -> Option<(&Touch, &Touch)> {
        self.of(first).find_map(|(own, own_pieces)| {
            let meets = |pieces: &Range<usize>| {
                pieces.start.max(own_pieces.start) < pieces.end.min(own_pieces.end)
            };
            let mut others = self.of(second).filter(|(other, _)| own.writes || other.writes);
            others.find(|(_, pieces)| meets(pieces)).map(|(other, _)| (own, other))
        })
    }
}
