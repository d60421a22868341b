//! Whether two accesses have a byte in common, given their strides and their iterations.

use num_integer::Integer;
use smallvec::SmallVec;
use tilir_ir::ValueId;

use super::conflicts::MemoryAccess;
use super::integers::{AtomId, Definition, IntRange, Integers, Linear};

/// Stands for a bound that is not known. No memory has this many bytes.
const UNBOUNDED: i128 = 1 << 48;

/// How many values are tried in search of a common byte.
const MAX_TRIES: u32 = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Overlap {
    No,
    /// It depends on integers that cannot be followed.
    Unknown,
    Yes,
}

/// Where an op is among the loops of its kernel.
#[derive(Clone, Copy, Default)]
pub(super) struct Site {
    /// Its position in the text.
    pub tick: u32,
    /// The innermost loop around it, as an index of the kernel's loops.
    pub inner_loop: Option<u32>,
    /// A bit for each level of loops at which it runs only in the first iteration.
    pub only_first: u32,
    /// The same for the last iteration.
    pub only_last: u32,
}

pub(super) struct LoopInfo {
    pub parent: Option<u32>,
    /// How many loops are around it.
    pub level: u32,
    /// The atoms that grow by at least 1 in each iteration.
    pub counters: SmallVec<[AtomId; 2]>,
}

/// The elements that an access has: those whose position on every axis is in the window.
#[derive(Clone)]
pub(super) struct Window {
    pub frame: Frame,
    pub axes: SmallVec<[Axis; 1]>,
}

/// What the axes of a window are. Only windows in equal frames can be compared.
#[derive(Clone, PartialEq)]
pub(super) enum Frame {
    /// The one axis counts bytes of the access's memory.
    Memory,
    /// The one axis counts bytes from a pointer.
    Pointer(ValueId),
    /// They are those of a tensor with strides that are not all constants.
    Tensor {
        pointer: ValueId,
        /// The bytes from the pointer to the tensor, and then those along each axis.
        strides: Vec<Linear>,
        /// Whether its shape and strides say that no two elements have the same address.
        is_dense: bool,
    },
}

/// The positions `start + i * stride + ...`, for each `i` below its count.
#[derive(Clone)]
pub(super) struct Axis {
    pub start: Linear,
    /// Each stride and count. A count that is not known is `None`.
    pub runs: SmallVec<[(i64, Option<i64>); 3]>,
}

impl Window {
    pub fn in_memory(axis: Axis) -> Self {
        Self { frame: Frame::Memory, axes: [axis].into() }
    }

    fn of_range(access: &MemoryAccess) -> Option<Self> {
        let bytes = Some(&access.range.bytes).filter(|bytes| bytes.end < i64::MAX)?;
        let runs = SmallVec::from_slice(&[(1, Some(bytes.end - bytes.start))]);
        Some(Self::in_memory(Axis { start: Linear::of(bytes.start)?, runs }))
    }
}

/// How the iterations of two accesses are related.
#[derive(Clone, Copy)]
struct Direction<'l> {
    /// How many loops, from the outermost, are in the same iteration for both.
    shared: u32,
    /// The next loop, if it is in a later iteration for the later access.
    carrier: Option<&'l LoopInfo>,
}

pub(super) struct DependenceTest<'t, 'a> {
    pub integers: &'t Integers<'a>,
    pub loops: &'t [LoopInfo],
}

impl DependenceTest<'_, '_> {
    /// Tests two accesses whose ranges overlap. The loop at the level `carrier` is in a later
    /// iteration for `later`, if it is around both. The loops around that are in the same.
    pub fn overlap(
        &self,
        earlier: &MemoryAccess,
        later: &MemoryAccess,
        carrier: Option<u32>,
    ) -> Overlap {
        let excluded = earlier.site.only_last | later.site.only_first;
        if excluded == 0 && earlier.window.is_none() && later.window.is_none() {
            return Overlap::Yes;
        }
        let innermost = self.common_loop(earlier.site, later.site);
        let mut around = std::iter::successors(innermost, |it| self.loop_at(it.parent));
        let direction = match around.find(|it| Some(it.level) == carrier) {
            Some(it) if excluded.checked_shr(it.level).is_some_and(|bits| bits & 1 == 1) => {
                return Overlap::No;
            }
            Some(it) => Direction { shared: it.level, carrier: Some(it) },
            None => Direction { shared: innermost.map_or(0, |it| it.level + 1), carrier: None },
        };
        self.overlap_in(earlier, later, direction)
    }

    fn loop_at(&self, index: Option<u32>) -> Option<&LoopInfo> {
        Some(&self.loops[index? as usize])
    }

    /// The innermost loop around both. A loop has a higher index than those around it.
    fn common_loop(&self, first: Site, second: Site) -> Option<&LoopInfo> {
        let mut both = [first.inner_loop, second.inner_loop];
        while both[0] != both[1] {
            both.sort();
            both[1] = self.loop_at(both[1])?.parent;
        }
        self.loop_at(both[0])
    }

    fn overlap_in(
        &self,
        earlier: &MemoryAccess,
        later: &MemoryAccess,
        direction: Direction<'_>,
    ) -> Overlap {
        let spans = [earlier, later].map(|it| it.window.is_none().then(|| Window::of_range(it))?);
        let windows = [(earlier, &spans[0]), (later, &spans[1])];
        let [Some(first), Some(second)] =
            windows.map(|it| it.0.window.as_deref().or(it.1.as_ref()))
        else {
            return Overlap::Yes;
        };
        if first.frame != second.frame {
            return if spans.iter().any(Option::is_some) { Overlap::Yes } else { Overlap::Unknown };
        }
        let axes = first.axes.iter().zip(&second.axes);
        let least = axes.map(|(first, second)| self.overlap_on(first, second, direction)).min();
        match (least.unwrap_or(Overlap::Yes), &first.frame) {
            (Overlap::No, Frame::Tensor { is_dense: false, .. }) => Overlap::Unknown,
            (overlap, _) => overlap,
        }
    }

    /// Looks for a position of `later`, less one of `earlier`, that is 0.
    fn overlap_on(&self, earlier: &Axis, later: &Axis, direction: Direction<'_>) -> Overlap {
        if earlier.start.value().is_some() && earlier.start == later.start {
            return Overlap::Yes;
        }
        let constant = i128::from(later.start.constant()) - i128::from(earlier.start.constant());
        let (mut sum, mut is_known) = (Sum { constant, terms: SmallVec::new() }, true);
        for (axis, sign) in [(earlier, -1), (later, 1)] {
            for &(stride, count) in &axis.runs {
                is_known &= count.is_some();
                sum.add(sign * stride, IntRange::between(Some(0), count.map(|it| it.max(1) - 1)));
            }
        }
        let only_later = later.start.atoms().filter(|&atom| earlier.start.coefficient(atom) == 0);
        for atom in earlier.start.atoms().chain(only_later) {
            let [before, after] = [earlier, later].map(|axis| axis.start.coefficient(atom));
            let (range, about) = (self.integers.range(&atom.into()), &self.integers[atom]);
            let is_shared = about.loops() <= direction.shared;
            is_known &= is_shared && before == after
                || matches!(about.definition, Definition::Iteration(_));
            if is_shared {
                sum.add(after - before, range);
            } else if direction.carrier.is_some_and(|it| it.counters.contains(&atom)) {
                if range.value().is_some() {
                    return Overlap::No;
                }
                sum.add(after - before, range);
                sum.add(after, IntRange::between(Some(1), range.max()));
            } else {
                sum.add(after, range);
                sum.add(-before, range);
            }
        }
        match sum.can_be_zero() {
            Some(false) => Overlap::No,
            Some(true) if is_known => Overlap::Yes,
            _ => Overlap::Unknown,
        }
    }
}

/// `factor * x`, for any `x` from `min` to `max`. The factor is positive.
#[derive(Clone, Copy)]
struct Term {
    factor: i128,
    min: i128,
    max: i128,
}

/// A constant and some terms.
struct Sum {
    constant: i128,
    terms: SmallVec<[Term; 8]>,
}

impl Sum {
    fn add(&mut self, factor: i64, range: IntRange) {
        let values = range.times(factor);
        let (modulus, residue) = (values.modulus(), i128::from(values.residue()));
        self.constant += residue;
        if modulus != 0 {
            let factor = i128::from(modulus);
            let index = |bound: i64| (i128::from(bound) - residue) / factor;
            let min = values.min().map_or(-UNBOUNDED, index);
            self.terms.push(Term { factor, min, max: values.max().map_or(UNBOUNDED, index) });
        }
    }

    /// `None` if that takes too long to find out.
    fn can_be_zero(mut self) -> Option<bool> {
        // A term that fills the gaps of a larger one makes one term with it.
        self.terms.sort_unstable_by_key(|term| term.factor);
        self.terms.dedup_by(|large, small| {
            let (ratio, rest) = large.factor.div_rem(&small.factor);
            let fills = rest == 0 && ratio <= small.max - small.min + 1;
            if fills {
                small.min += ratio * large.min;
                small.max += ratio * large.max;
            }
            fills
        });
        reaches(&self.terms, -self.constant, &mut { MAX_TRIES })
    }
}

/// Whether terms with rising factors can add up to `target`.
fn reaches(terms: &[Term], target: i128, tries: &mut u32) -> Option<bool> {
    let Some((largest, rest)) = terms.split_last() else { return Some(target == 0) };
    if target % terms.iter().fold(0, |gcd, term| term.factor.gcd(&gcd)) != 0 {
        return Some(false);
    }
    let least: i128 = rest.iter().map(|term| term.factor * term.min).sum();
    let most: i128 = rest.iter().map(|term| term.factor * term.max).sum();
    let first = Integer::div_ceil(&(target - most), &largest.factor).max(largest.min);
    for value in first..=(target - least).div_euclid(largest.factor).min(largest.max) {
        *tries = tries.checked_sub(1)?;
        if reaches(rest, target - value * largest.factor, tries)? {
            return Some(true);
        }
    }
    Some(false)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sum_is_zero_exactly_if_some_values_make_it_so() {
        let shapes =
            [(1, 0, 2), (-1, 0, 3), (4, 0, 1), (-4, 1, 2), (6, -1, 1), (-9, 0, 2), (12, 1, 1)];
        for [a, b, c] in (0..343).map(|it| [it % 7, it / 7 % 7, it / 49].map(|index| shapes[index]))
        {
            let values =
                |(factor, min, max): (i64, i64, i64)| (min..=max).map(move |it| factor * it);
            for constant in -30..30 {
                let mut sum = Sum { constant: constant.into(), terms: SmallVec::new() };
                for (factor, min, max) in [a, b, c] {
                    sum.add(factor, IntRange::between(Some(min), Some(max)));
                }
                let cancels = |x| values(b).any(|y| values(c).any(|z| constant + x + y + z == 0));
                assert_eq!(sum.can_be_zero(), Some(values(a).any(cancels)));
            }
        }
    }
}
