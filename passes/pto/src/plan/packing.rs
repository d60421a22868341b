//! Packs the live intervals of one buffer into its bytes.

use std::cmp::Reverse;
use std::ops::Range;

use super::liveness::LiveInterval;
use tilir_pto::location::aligned;

/// The address of each interval. The intervals are sorted by their starts.
pub(super) fn pack(intervals: &[LiveInterval<'_>], capacity: i64) -> Option<Vec<i64>> {
    if let Some(addresses) = pack_without_sharing(intervals, capacity) {
        return Some(addresses);
    }
    if peak(intervals).1 > capacity {
        return None;
    }
    // The problem is NP-hard, so orders are tried until one fits. The first leaves the most time
    // between two uses of a byte, which lets pipes overlap.
    let packer = Packer { intervals, capacity, tree: IntervalTree::of(intervals) };
    (packer.try_order(Fit::Next, |_| ()))
        .or_else(|| packer.try_order(Fit::First, |interval| Reverse(interval.bytes)))
        .or_else(|| packer.try_order(Fit::First, |interval| Reverse(interval.live.len())))
        .or_else(|| packer.try_order(Fit::First, |interval| Reverse(interval.live.end)))
        .or_else(|| packer.try_order(Fit::First, |_| ()))
}

/// The time at which the most bytes without a given address are live, and how many.
pub(super) fn peak(intervals: &[LiveInterval<'_>]) -> (usize, i64) {
    let free =
        intervals.iter().filter(|interval| interval.address.is_none() && !interval.live.is_empty());
    let mut changes: Vec<_> = free
        .flat_map(|interval| {
            [(interval.live.start, interval.bytes), (interval.live.end, -interval.bytes)]
        })
        .collect();
    changes.sort_unstable();
    let totals = changes.into_iter().scan(0_i64, |total, (time, change)| {
        *total = total.saturating_add(change);
        Some((time, *total))
    });
    totals.max_by_key(|&(time, total)| (total, Reverse(time))).unwrap_or_default()
}

/// Gives every interval bytes of its own, above all given addresses.
fn pack_without_sharing(intervals: &[LiveInterval<'_>], capacity: i64) -> Option<Vec<i64>> {
    let given = intervals.iter().filter_map(|interval| Some(end_of(interval, interval.address?)));
    let mut next = given.max().unwrap_or(0);
    let mut place = |interval: &LiveInterval<'_>| {
        let end = end_of(interval, next);
        (end <= capacity).then(|| std::mem::replace(&mut next, end))
    };
    intervals.iter().map(|interval| interval.address.or_else(|| place(interval))).collect()
}

fn end_of(interval: &LiveInterval<'_>, start: i64) -> i64 {
    aligned(start.saturating_add(interval.bytes), interval.space)
}

/// Which gap an interval takes, among those that it fits.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Fit {
    First,
    /// The first after the interval placed last, wrapping around at the end.
    Next,
}

struct Packer<'a> {
    intervals: &'a [LiveInterval<'a>],
    capacity: i64,
    tree: IntervalTree<'a>,
}

impl Packer<'_> {
    fn try_order<K: Ord>(
        &self,
        fit: Fit,
        sort_key: impl Fn(&LiveInterval<'_>) -> K,
    ) -> Option<Vec<i64>> {
        let mut addresses: Vec<_> =
            self.intervals.iter().map(|interval| interval.address).collect();
        let mut order: Vec<_> = (0..addresses.len()).filter(|&i| addresses[i].is_none()).collect();
        order.sort_by_key(|&index| sort_key(&self.intervals[index]));
        let (mut taken, mut cursor) = (Vec::new(), 0);
        for index in order {
            let interval = &self.intervals[index];
            taken.clear();
            self.tree.overlapping(0..addresses.len(), &interval.live, &mut |other| {
                let start = addresses[other];
                taken.extend(start.map(|start| start..end_of(&self.intervals[other], start)));
            });
            taken.sort_unstable_by_key(|bytes| bytes.start);
            let gap_from = |floor| self.gap(&taken, floor, interval.bytes);
            let start = gap_from(cursor).or_else(|| gap_from(0))?;
            addresses[index] = Some(start);
            if fit == Fit::Next {
                cursor = start + interval.bytes;
            }
        }
        addresses.into_iter().collect()
    }

    fn gap(&self, taken: &[Range<i64>], floor: i64, bytes: i64) -> Option<i64> {
        let mut start = floor;
        for obstacle in taken {
            if start.saturating_add(bytes) <= obstacle.start {
                break;
            }
            start = start.max(obstacle.end);
        }
        (start.saturating_add(bytes) <= self.capacity).then_some(start)
    }
}

/// An interval tree over the sorted intervals: the root of a range of them is its middle.
struct IntervalTree<'a> {
    intervals: &'a [LiveInterval<'a>],
    /// The greatest end of an interval under each root.
    max_ends: Vec<usize>,
}

impl<'a> IntervalTree<'a> {
    fn of(intervals: &'a [LiveInterval<'a>]) -> Self {
        let mut tree = Self { intervals, max_ends: vec![0; intervals.len()] };
        tree.fill(0..intervals.len());
        tree
    }

    fn fill(&mut self, range: Range<usize>) -> usize {
        if range.is_empty() {
            return 0;
        }
        let root = range.start.midpoint(range.end);
        let below = self.fill(range.start..root).max(self.fill(root + 1..range.end));
        self.max_ends[root] = below.max(self.intervals[root].live.end);
        self.max_ends[root]
    }

    /// Visits each interval in `range` that is live at one of the `times`.
    fn overlapping(&self, range: Range<usize>, times: &Range<usize>, visit: &mut dyn FnMut(usize)) {
        let root = range.start.midpoint(range.end);
        if range.is_empty() || self.max_ends[root] <= times.start {
            return;
        }
        self.overlapping(range.start..root, times, visit);
        let live = &self.intervals[root].live;
        if live.start < times.end {
            if live.start.max(times.start) < live.end.min(times.end) {
                visit(root);
            }
            self.overlapping(root + 1..range.end, times, visit);
        }
    }
}
