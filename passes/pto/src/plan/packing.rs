//! Fits the tenants of one buffer into it.

use std::cmp::Reverse;
use std::ops::Range;

use super::liveness::Tenant;
use crate::memory::aligned;

/// The address of each tenant. They come in the order in which their lives start.
pub(super) fn pack(tenants: &[Tenant<'_>], capacity: i64) -> Option<Vec<i64>> {
    if let Some(addresses) = side_by_side(tenants, capacity) {
        return Some(addresses);
    }
    if peak(tenants).1 > capacity {
        return None;
    }
    // The problem is NP-hard, so orders are tried until one fits. The first leaves the most time
    // between two uses of a byte, which lets pipes overlap.
    let packer = Packer { tenants, capacity, lives: Lives::of(tenants) };
    (packer.attempt(Fit::Next, |_| ()))
        .or_else(|| packer.attempt(Fit::Lowest, |tenant| Reverse(tenant.bytes)))
        .or_else(|| packer.attempt(Fit::Lowest, |tenant| Reverse(tenant.life.len())))
        .or_else(|| packer.attempt(Fit::Lowest, |tenant| Reverse(tenant.life.end)))
        .or_else(|| packer.attempt(Fit::Lowest, |_| ()))
}

/// The time at which the most bytes without a given address are live, and how many.
pub(super) fn peak(tenants: &[Tenant<'_>]) -> (usize, i64) {
    let free = tenants.iter().filter(|tenant| tenant.address.is_none() && !tenant.life.is_empty());
    let mut changes: Vec<_> = free
        .flat_map(|tenant| [(tenant.life.start, tenant.bytes), (tenant.life.end, -tenant.bytes)])
        .collect();
    changes.sort_unstable();
    let totals = changes.into_iter().scan(0_i64, |live, (time, change)| {
        *live = live.saturating_add(change);
        Some((time, *live))
    });
    totals.max_by_key(|&(time, live)| (live, Reverse(time))).unwrap_or_default()
}

/// Gives every tenant bytes of its own, above all given addresses.
fn side_by_side(tenants: &[Tenant<'_>], capacity: i64) -> Option<Vec<i64>> {
    let given = tenants.iter().filter_map(|tenant| Some(end_of(tenant, tenant.address?)));
    let mut next = given.max().unwrap_or(0);
    let mut place = |tenant: &Tenant<'_>| {
        let end = end_of(tenant, next);
        (end <= capacity).then(|| std::mem::replace(&mut next, end))
    };
    tenants.iter().map(|tenant| tenant.address.or_else(|| place(tenant))).collect()
}

fn end_of(tenant: &Tenant<'_>, start: i64) -> i64 {
    aligned(start.saturating_add(tenant.bytes), tenant.space)
}

/// Which of the gaps that a tenant fits it takes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Fit {
    Lowest,
    /// The first after the tenant placed last, going round.
    Next,
}

struct Packer<'a> {
    tenants: &'a [Tenant<'a>],
    capacity: i64,
    lives: Lives<'a>,
}

impl Packer<'_> {
    fn attempt<K: Ord>(&self, fit: Fit, rank: impl Fn(&Tenant<'_>) -> K) -> Option<Vec<i64>> {
        let mut addresses: Vec<_> = self.tenants.iter().map(|tenant| tenant.address).collect();
        let mut order: Vec<_> = (0..addresses.len()).filter(|&i| addresses[i].is_none()).collect();
        order.sort_by_key(|&index| rank(&self.tenants[index]));
        let (mut taken, mut cursor) = (Vec::new(), 0);
        for index in order {
            let tenant = &self.tenants[index];
            taken.clear();
            self.lives.meeting(0..addresses.len(), &tenant.life, &mut |other| {
                let start = addresses[other];
                taken.extend(start.map(|start| start..end_of(&self.tenants[other], start)));
            });
            taken.sort_unstable_by_key(|bytes| bytes.start);
            let gap_from = |floor| self.gap(&taken, floor, tenant.bytes);
            let start = gap_from(cursor).or_else(|| gap_from(0))?;
            addresses[index] = Some(start);
            if fit == Fit::Next {
                cursor = start + tenant.bytes;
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

/// An interval tree over the sorted tenants: the root of a range of them is its middle.
struct Lives<'a> {
    tenants: &'a [Tenant<'a>],
    /// The last end of a life under each root.
    last_ends: Vec<usize>,
}

impl<'a> Lives<'a> {
    fn of(tenants: &'a [Tenant<'a>]) -> Self {
        let mut lives = Self { tenants, last_ends: vec![0; tenants.len()] };
        lives.fill(0..tenants.len());
        lives
    }

    fn fill(&mut self, range: Range<usize>) -> usize {
        if range.is_empty() {
            return 0;
        }
        let root = range.start.midpoint(range.end);
        let below = self.fill(range.start..root).max(self.fill(root + 1..range.end));
        self.last_ends[root] = below.max(self.tenants[root].life.end);
        self.last_ends[root]
    }

    /// Visits each tenant in `range` that is live at one of the `times`.
    fn meeting(&self, range: Range<usize>, times: &Range<usize>, visit: &mut dyn FnMut(usize)) {
        let root = range.start.midpoint(range.end);
        if range.is_empty() || self.last_ends[root] <= times.start {
            return;
        }
        self.meeting(range.start..root, times, visit);
        let life = &self.tenants[root].life;
        if life.start < times.end {
            if life.start.max(times.start) < life.end.min(times.end) {
                visit(root);
            }
            self.meeting(root + 1..range.end, times, visit);
        }
    }
}
