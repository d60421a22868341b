//! Simplifying a map by what the bounds and the steps of loops tell of its operands.

use num_integer::gcd;
use tilir_ir::Ir;
use tilir_ir::affine::AffineOp::{Add, CeilDiv, FloorDiv, Mod, Mul};
use tilir_ir::affine::{AffineExpr, AffineKind};

use crate::linear::MAX_RESULTS;
use crate::{Applied, For};

/// The least and the greatest value, where each is known.
type Range = [Option<i64>; 2];

struct Facts<'a> {
    applied: &'a Applied,
    ir: &'a Ir,
}

impl<'a> Facts<'a> {
    fn loop_of(&self, expr: &AffineExpr) -> Option<For<'a>> {
        For::counting(self.ir.value(self.applied.operand_for(expr)?))
    }

    fn range(&self, expr: &AffineExpr) -> Range {
        let (op, lhs, rhs) = match expr.kind() {
            AffineKind::Constant(value) => return [Some(value); 2],
            AffineKind::Binary(op, lhs, rhs) => (op, self.range(lhs), rhs),
            _ => return self.loop_of(expr).map(induction_range).unwrap_or_default(),
        };
        let each = |[least, most]: Range, by| [least, most].map(|end| op.apply(end?, by));
        match (op, rhs.as_constant()) {
            (Add, _) => {
                let rhs = self.range(rhs);
                [0, 1].map(|end| lhs[end]?.checked_add(rhs[end]?))
            }
            (Mul, Some(scale @ ..=0)) => each([lhs[1], lhs[0]], scale),
            (Mul | FloorDiv | CeilDiv, Some(by @ 1..)) => each(lhs, by),
            (Mod, Some(modulus @ 1..)) => match lhs.map(|end| FloorDiv.apply(end?, modulus)) {
                [Some(first), Some(last)] if first == last => each(lhs, modulus),
                _ => [Some(0), Some(modulus - 1)],
            },
            _ => [None; 2],
        }
    }

    /// A number that divides each value of the expression.
    fn divisor(&self, expr: &AffineExpr) -> u64 {
        self.loop_of(expr).map_or(expr.known_divisor(), |counter| {
            let starts = counter.lower_map().results.iter().map(AffineExpr::known_divisor);
            starts.fold(counter.step().unsigned_abs(), gcd)
        })
    }

    fn is_below(&self, expr: &AffineExpr, limit: u64) -> bool {
        matches!(self.range(expr), [Some(0..), Some(most @ 0..)] if most.unsigned_abs() < limit)
    }

    fn simplify(&self, expr: &AffineExpr) -> AffineExpr {
        let AffineKind::Binary(op, lhs, rhs) = expr.kind() else { return expr.clone() };
        let expr = AffineExpr::binary(op, self.simplify(lhs), self.simplify(rhs));
        self.simplify_division(&expr).unwrap_or(expr)
    }

    fn simplify_division(&self, expr: &AffineExpr) -> Option<AffineExpr> {
        let AffineKind::Binary(op @ (Mod | FloorDiv | CeilDiv), lhs, rhs) = expr.kind() else {
            return None;
        };
        let by = rhs.as_constant().filter(|&by| by > 0)?;
        match self.range(expr) {
            [Some(least), Some(most)] if least == most && op != Mod => return Some(least.into()),
            _ if op == Mod && self.is_below(lhs, by.unsigned_abs()) => return Some(lhs.clone()),
            _ if op == Mod && self.divisor(lhs).is_multiple_of(by.unsigned_abs()) => {
                return Some(0.into());
            }
            _ => {}
        }
        // A multiple of some number, plus a rest below that number.
        let (first, second) = lhs.as_binary(Add)?;
        let mut orders = [(first, second), (second, first)].into_iter();
        let (multiple, rest) =
            orders.find(|(multiple, rest)| self.is_below(rest, self.divisor(multiple)))?;
        let (unit, by_magnitude) = (self.divisor(multiple), by.unsigned_abs());
        match op {
            FloorDiv if by_magnitude.is_multiple_of(unit) => Some(multiple.clone().floor_div(by)),
            Mod if unit.is_multiple_of(by_magnitude) => Some(rest.clone().modulo(by)),
            _ => None,
        }
    }
}

fn induction_range(counter: For<'_>) -> Range {
    let [lower, upper] = counter.constant_bounds();
    let last = match (lower, counter.trip_count()) {
        (Some(lower), Some(trips @ 1..)) => {
            lower.checked_add_unsigned((trips - 1) * counter.step().unsigned_abs())
        }
        _ => upper.and_then(|upper| upper.checked_sub(1)),
    };
    [lower, last]
}

impl Applied {
    /// Carries out the divisions whose results follow from the ranges of the operands.
    pub(crate) fn narrowed(&self, ir: &Ir) -> Self {
        let facts = Facts { applied: self, ir };
        self.with_results(self.map.results.iter().map(|result| facts.simplify(result)).collect())
    }

    /// Drops the results that are never the largest, or never the smallest.
    pub(crate) fn without_beaten_results(&self, ir: &Ir, takes_largest: bool) -> Self {
        if self.operands.is_empty() || self.map.results.len() > MAX_RESULTS {
            return self.clone();
        }
        let facts = Facts { applied: self, ir };
        let mut kept: Vec<_> = self.map.results.iter().map(|it| (it, facts.range(it))).collect();
        let beats =
            |[least, _]: Range, [_, most]: Range| least.zip(most).is_some_and(|(a, b)| a >= b);
        for index in (0..kept.len()).rev() {
            let own = kept[index].1;
            let mut others = kept.iter().enumerate().filter(|&(other, _)| other != index);
            if others.any(
                |(_, &(_, other))| {
                    if takes_largest { beats(other, own) } else { beats(own, other) }
                },
            ) {
                kept.remove(index);
            }
        }
        let result = |(expr, range): (&AffineExpr, Range)| match range {
            [Some(least), Some(most)] if least == most => least.into(),
            _ => expr.clone(),
        };
        self.with_results(kept.into_iter().map(result).collect())
    }
}
