//! Sets of integers, as an interval and a congruence.

use num_integer::Integer;

/// A bound past this counts as none, so that products of bounds fit an `i128`.
const LIMIT: i128 = 1 << 62;

/// The integers between two bounds that leave one remainder. It is never empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct IntRange {
    min: Option<i64>,
    max: Option<i64>,
    /// 0 if there is only one value.
    modulus: i64,
    residue: i64,
}

impl IntRange {
    pub const ANY: Self = Self { min: None, max: None, modulus: 1, residue: 0 };
    pub const BOOLEAN: Self = Self { min: Some(0), max: Some(1), ..Self::ANY };

    pub fn exactly(value: i64) -> Self {
        Self::new(None, None, 0, value.into()).unwrap_or(Self::ANY)
    }

    pub fn at_least(min: i64) -> Self {
        Self::between(Some(min), None)
    }

    pub fn at_most(max: i64) -> Self {
        Self::between(None, Some(max))
    }

    /// All integers, if the bounds cross.
    pub fn between(min: Option<i64>, max: Option<i64>) -> Self {
        Self::new(min.map(i128::from), max.map(i128::from), 1, 0).unwrap_or(Self::ANY)
    }

    pub fn congruent(residue: i64, modulus: i64) -> Self {
        Self::new(None, None, modulus.into(), residue.into()).unwrap_or(Self::ANY)
    }

    fn new(min: Option<i128>, max: Option<i128>, modulus: i128, residue: i128) -> Option<Self> {
        if modulus == 0 && residue.abs() <= LIMIT {
            let is_within =
                min.is_none_or(|it| it <= residue) && max.is_none_or(|it| it >= residue);
            let value = residue as i64;
            return is_within.then_some(Self {
                min: Some(value),
                max: Some(value),
                modulus: 0,
                residue: value,
            });
        }
        let modulus = if (1..=LIMIT).contains(&modulus) { modulus } else { 1 };
        let rest = |value: i128| if modulus == 1 { 0 } else { value.rem_euclid(modulus) };
        let is_small = |bound: &i128| bound.abs() <= LIMIT;
        let min = min.map(|min| min + rest(residue - min)).filter(is_small);
        let max = max.map(|max| max - rest(max - residue)).filter(is_small);
        match min.zip(max) {
            Some((min, max)) if min > max => None,
            Some((min, max)) if min == max => Self::new(None, None, 0, min),
            _ => Some(Self {
                min: min.map(|min| min as i64),
                max: max.map(|max| max as i64),
                modulus: modulus as i64,
                residue: rest(residue) as i64,
            }),
        }
    }

    /// The same, with other bounds; unchanged if they would leave nothing.
    pub fn with_bounds(self, min: Option<i64>, max: Option<i64>) -> Self {
        let [min, max] = [min, max].map(|bound| bound.map(i128::from));
        Self::new(min, max, self.modulus.into(), self.residue.into()).unwrap_or(self)
    }

    pub fn min(self) -> Option<i64> {
        self.min
    }

    pub fn max(self) -> Option<i64> {
        self.max
    }

    /// The distance between its values; 0 if it has only one.
    pub fn modulus(self) -> i64 {
        self.modulus
    }

    /// The remainder that all its values leave.
    pub fn residue(self) -> i64 {
        self.residue
    }

    /// Its value, if it has only one.
    pub fn value(self) -> Option<i64> {
        (self.modulus == 0).then_some(self.residue)
    }

    /// Whether it has no negative value.
    pub fn is_natural(self) -> bool {
        self.min.is_some_and(|min| min >= 0)
    }

    /// Whether all its values are from 0 up to `end`.
    pub fn is_below(self, end: i64) -> bool {
        self.is_natural() && self.max.is_some_and(|max| max < end)
    }

    pub fn plus(self, other: Self) -> Self {
        let sum = |a: Option<i64>, b: Option<i64>| Some(i128::from(a?) + i128::from(b?));
        let (min, max) = (sum(self.min, other.min), sum(self.max, other.max));
        let residue = i128::from(self.residue) + i128::from(other.residue);
        Self::new(min, max, self.modulus.gcd(&other.modulus).into(), residue).unwrap_or(Self::ANY)
    }

    pub fn times(self, factor: i64) -> Self {
        if factor == 1 {
            return self;
        }
        let scaled = |value: i64| i128::from(value) * i128::from(factor);
        let (min, max) = if factor < 0 { (self.max, self.min) } else { (self.min, self.max) };
        let modulus = scaled(self.modulus).abs();
        Self::new(min.map(scaled), max.map(scaled), modulus, scaled(self.residue))
            .unwrap_or(Self::ANY)
    }

    /// The quotients by a positive `divisor`, rounded down.
    pub fn divided(self, divisor: i64) -> Self {
        let quotient = |value: i64| i128::from(value.div_euclid(divisor));
        let modulus = if self.modulus % divisor == 0 { quotient(self.modulus) } else { 1 };
        Self::new(self.min.map(quotient), self.max.map(quotient), modulus, quotient(self.residue))
            .unwrap_or(Self::ANY)
    }

    /// The remainders of [`Self::divided`].
    pub fn remainders(self, divisor: i64) -> Self {
        match self.divided(divisor).value() {
            Some(quotient) => self.plus(Self::exactly(quotient).times(-divisor)),
            None => Self::congruent(self.residue, self.modulus.gcd(&divisor))
                .with_bounds(Some(0), Some(divisor - 1)),
        }
    }

    /// The least range that has the values of both.
    pub fn join(self, other: Self) -> Self {
        let min = self.min.zip(other.min).map(|(a, b)| a.min(b).into());
        let max = self.max.zip(other.max).map(|(a, b)| a.max(b).into());
        let distance = i128::from(self.residue) - i128::from(other.residue);
        let modulus = i128::from(self.modulus.gcd(&other.modulus)).gcd(&distance);
        Self::new(min, max, modulus, self.residue.into()).unwrap_or(Self::ANY)
    }

    /// A range that has all values that are in both, or `None` if there are none.
    pub fn meet(self, other: Self) -> Option<Self> {
        // How many residues are tried to combine two congruences, before only the finer is kept.
        const MAX_TRIES: i128 = 64;
        let min = self.min.max(other.min).map(i128::from);
        let max = self.max.into_iter().chain(other.max).min().map(i128::from);
        let mut both = [self, other].map(|it| (i128::from(it.modulus), i128::from(it.residue)));
        both.sort_by_key(|&(modulus, _)| if modulus == 0 { i128::MAX } else { modulus });
        let [(small, other_residue), (large, residue)] = both;
        let agrees = |value: &i128| small <= 1 || (value - other_residue) % small == 0;
        if large == 0 || small == 1 {
            return Self::new(min, max, large, Some(residue).filter(agrees)?);
        }
        let tries = small / small.gcd(&large);
        if tries > MAX_TRIES {
            return Self::new(min, max, large, residue);
        }
        let common = (0..tries).map(|index| residue + index * large).find(agrees)?;
        Self::new(min, max, large * tries, common)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_operation_keeps_every_value() {
        let bounds = || (-4..5).step_by(2).map(Some).chain([None]);
        let mut ranges = Vec::new();
        for (min, max) in bounds().flat_map(|min| bounds().map(move |max| (min, max))) {
            let classes = [(1, 0), (2, 1), (3, 2), (4, 0)];
            ranges.extend(classes.iter().filter_map(|it| IntRange::new(min, max, it.0, it.1)));
        }
        let has = |range: IntRange, value: i64| {
            range.min.is_none_or(|min| min <= value)
                && range.max.is_none_or(|max| max >= value)
                && (range.modulus == 0 || (value - range.residue) % range.modulus == 0)
        };
        let values = |range| (-7..8).filter(move |&value| has(range, value));
        for &a in &ranges {
            for (x, number) in values(a).flat_map(|x| (1..5).map(move |number| (x, number))) {
                assert!(has(a.times(2 - number), x * (2 - number)));
                assert!(has(a.divided(number), x.div_euclid(number)));
                assert!(has(a.remainders(number), x.rem_euclid(number)));
            }
            for &b in &ranges {
                let (sum, either, both) = (a.plus(b), a.join(b), a.meet(b));
                assert!(values(a).all(|x| values(b).all(|y| has(sum, x + y))));
                assert!(values(a).chain(values(b)).all(|x| has(either, x)));
                assert!(values(a).filter(|&x| has(b, x)).eq(both.into_iter().flat_map(values)));
            }
        }
    }
}
