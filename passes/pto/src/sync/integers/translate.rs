//! Translates the values of a kernel into linear expressions.

use smallvec::{SmallVec, smallvec};
use tilir_arith as arith;
use tilir_ir::limits::with_stack;
use tilir_ir::{Op, OpDef, TypeId, Value, match_op};
use tilir_pto::{IntSignedness, ScalarCmpPredicate, folded_int, ops};

use super::{Definition, IntRange, Integers, Linear};

/// What an op of `arith` or `pto` computes from two integers.
#[derive(Clone, Copy)]
enum Binary {
    Add,
    Subtract,
    Multiply,
    ShiftLeft,
    ShiftRight,
    Divide,
    FloorDivide,
    CeilDivide,
    Remainder,
    Min,
    Max,
    And,
    Or,
    Xor,
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

/// Each with the ops that compute it on signed integers, or as their attribute says, and then those
/// for unsigned ones.
static BINARY: &[(Binary, &[&OpDef], &[&OpDef])] = &[
    (Binary::Add, &[&arith::ADDI, &ops::ADDI], &[]),
    (Binary::Multiply, &[&arith::MULI, &ops::MULI], &[]),
    (Binary::Subtract, &[&arith::SUBI, &ops::SUBI], &[]),
    (Binary::Max, &[&arith::MAXSI, &ops::MAXI], &[&arith::MAXUI]),
    (Binary::Min, &[&arith::MINSI, &ops::MINI], &[&arith::MINUI]),
    (Binary::Remainder, &[&arith::REMSI, &ops::REMI], &[&arith::REMUI]),
    (Binary::Divide, &[&arith::DIVSI, &ops::DIVI], &[&arith::DIVUI]),
    (Binary::FloorDivide, &[&arith::FLOORDIVSI, &ops::FLOORDIV], &[]),
    (Binary::CeilDivide, &[&arith::CEILDIVSI, &ops::CEILDIV], &[&arith::CEILDIVUI]),
    (Binary::ShiftLeft, &[&arith::SHLI, &ops::SHL], &[]),
    (Binary::ShiftRight, &[&arith::SHRSI, &ops::SHR], &[&arith::SHRUI]),
    (Binary::And, &[&arith::ANDI, &ops::AND], &[]),
    (Binary::Or, &[&arith::ORI, &ops::OR], &[]),
    (Binary::Xor, &[&arith::XORI, &ops::XOR], &[]),
];

/// What an op computes, and whether on signed integers.
fn binary_of(op: Op<'_>) -> Option<(Binary, bool)> {
    use arith::CmpIPredicate as Predicate;
    if let Some(predicate) = op.cast().map(arith::CmpIOp::predicate) {
        let binary = match predicate {
            Predicate::Eq => Binary::Equal,
            Predicate::Ne => Binary::NotEqual,
            Predicate::Slt | Predicate::Ult => Binary::Less,
            Predicate::Sle | Predicate::Ule => Binary::AtMost,
            Predicate::Sgt | Predicate::Ugt => Binary::Greater,
            Predicate::Sge | Predicate::Uge => Binary::AtLeast,
        };
        return Some((binary, predicate.is_signed()));
    }
    let binary = match op.cast().map(ops::CmpI::predicate) {
        Some(ScalarCmpPredicate::Eq) => Binary::Equal,
        Some(ScalarCmpPredicate::Ne) => Binary::NotEqual,
        Some(ScalarCmpPredicate::Lt) => Binary::Less,
        Some(ScalarCmpPredicate::Le) => Binary::AtMost,
        Some(ScalarCmpPredicate::Gt) => Binary::Greater,
        Some(ScalarCmpPredicate::Ge) => Binary::AtLeast,
        _ => {
            let has = |defs: &[&OpDef]| defs.iter().any(|def| op.is(def));
            let &(binary, signed, _) = BINARY.iter().find(|row| has(row.1) || has(row.2))?;
            return Some((binary, has(signed) && !is_marked_unsigned(op)));
        }
    };
    Some((binary, !is_marked_unsigned(op)))
}

fn is_marked_unsigned(op: Op<'_>) -> bool {
    match_op!(op, {
        it @ ops::SignedArithmetic | ops::CmpI | ops::ExtI | ops::IndexCast => {
            it.signedness() == IntSignedness::Unsigned
        },
        _ => false,
    })
}

/// Whether an integer is wide enough to be taken not to overflow.
pub(super) fn is_wide(value: Value<'_>) -> bool {
    let ty = value.ty();
    ty.is_index() || ty.as_integer().is_some_and(|(width, _)| (32..=64).contains(&width))
}

pub(super) fn is_boolean(value: Value<'_>) -> bool {
    value.type_id() == TypeId::I1
}

/// The values that another is one of: the first whose condition holds, or else the last. Each comes
/// with the op that passes it on.
pub type Choices<'a> = SmallVec<[(Linear, Op<'a>, Value<'a>); 2]>;

impl<'a> Integers<'a> {
    /// The expression of a value.
    pub fn of(&mut self, value: Value<'a>) -> Linear {
        // `true` is 1 here, where its signed value is -1.
        let number = |number: i64| Linear::of(if is_boolean(value) { number & 1 } else { number });
        if let Some(constant) = tilir_pto::int_constant(value).and_then(number) {
            return constant;
        }
        if let Some(known) = self.values.get(&value.id()) {
            return known.clone();
        }
        let is_followed = is_wide(value) || is_boolean(value);
        let expression = is_followed.then(|| with_stack(|| self.translate(value))).flatten();
        let expression = expression.or_else(|| number(folded_int(value)?));
        let expression = expression.unwrap_or_else(|| self.unknown(value));
        if let ([(atom, 1)], 0) = (expression.terms(), expression.constant()) {
            self.atoms[atom.0 as usize].value.get_or_insert(value);
        }
        self.values.insert(value.id(), expression.clone());
        expression
    }

    fn unknown(&mut self, value: Value<'a>) -> Linear {
        let least = value.defining_op().and_then(|op| match op {
            _ if op.is(&ops::GET_BLOCK_IDX) || op.is(&ops::GET_SUBBLOCK_IDX) => Some(0),
            _ if op.is(&ops::GET_BLOCK_NUM) || op.is(&ops::GET_SUBBLOCK_NUM) => Some(1),
            _ => None,
        });
        let range =
            if is_boolean(value) { IntRange::BOOLEAN } else { IntRange::between(least, None) };
        self.leaf(Definition::Unknown(value.id()), value.block(), range).into()
    }

    fn translate(&mut self, value: Value<'a>) -> Option<Linear> {
        if let Some(choices) = self.choices(value) {
            let choices = choices.into_iter().map(|(guard, _, chosen)| (guard, self.of(chosen)));
            let choices = choices.collect();
            return self.chosen(choices);
        }
        let Some(op) = value.defining_op().filter(|op| op.num_regions() == 0) else {
            return self.of_loop(value);
        };
        let mut operands = op.operands();
        match (operands.next()?, operands.next()) {
            (source, None) => self.cast(op, source),
            (lhs, Some(rhs)) if is_boolean(lhs) || is_wide(lhs) => {
                let (binary, is_signed) = binary_of(op)?;
                let operands = [self.of(lhs), self.of(rhs)];
                match is_boolean(lhs) {
                    true => self.logic(binary, operands),
                    // Constants are left to the fold hooks, which wrap as the kernel does.
                    false if operands.iter().all(|it| it.value().is_some()) => None,
                    false => self.arithmetic(binary, is_signed, operands),
                }
            }
            _ => None,
        }
    }

    /// What a select or an `scf.if` chooses among, or what the iterations of a loop take in turn.
    pub fn choices(&mut self, value: Value<'a>) -> Option<Choices<'a>> {
        let Some(op) = value.defining_op() else { return self.taken_in_turn(value) };
        let (condition, [then, otherwise]) = match_op!(op, {
            it @ arith::SelectOp | ops::Select => {
                (it.condition(), [(op, it.true_value()), (op, it.false_value())])
            },
            it @ tilir_scf::If => {
                let (then, otherwise) = it.yielded().nth(op.results().position(|it| it == value)?)?;
                let mut ends = op.region_exits();
                (it.condition(), [(ends.next()?, then), (ends.next()?, otherwise)])
            },
            _ => return None,
        });
        Some(smallvec![(self.of(condition), then.0, then.1), (1.into(), otherwise.0, otherwise.1)])
    }

    /// The first of some values whose condition holds, or else the last.
    pub fn chosen(&mut self, mut choices: Vec<(Linear, Linear)>) -> Option<Linear> {
        let (_, last) = choices.pop()?;
        choices.into_iter().try_rfold(last, |rest, (guard, value)| self.select(guard, value, rest))
    }

    /// The condition under which each region of a branch runs, or none if they are not known.
    pub fn guards(&mut self, branch: Op<'a>) -> Option<Vec<Linear>> {
        match_op!(branch, {
            it @ tilir_scf::If => {
                let condition = self.of(it.condition());
                Some(vec![condition.clone(), condition.not()?])
            },
            it @ tilir_scf::IndexSwitch => {
                // The default region comes first.
                let (number, mut guards) = (self.of(it.arg()), vec![Linear::from(1)]);
                for &case in it.cases() {
                    let guard = self.equal(&number, &Linear::of(case)?)?;
                    guards[0] = guards[0].minus(&guard)?;
                    guards.push(guard);
                }
                Some(guards)
            },
            _ => None,
        })
    }

    fn cast(&mut self, op: Op<'a>, source: Value<'a>) -> Option<Linear> {
        let has = |defs: &[&OpDef]| defs.iter().any(|def| op.is(def));
        let is_unsigned = has(&[&arith::EXTUI, &arith::INDEX_CASTUI]) || is_marked_unsigned(op);
        let is_signed = has(&[&arith::EXTSI, &arith::INDEX_CAST, &ops::EXTI, &ops::INDEX_CAST]);
        if !(is_unsigned || is_signed || has(&[&arith::TRUNCI, &ops::TRUNCI])) {
            return None;
        }
        let input = Some(self.of(source)).filter(|input| input.value().is_none())?;
        match (is_boolean(op.only_result()), is_boolean(source)) {
            (true, _) => self.remainder(input, 2, false),
            (false, true) => input.times(if is_unsigned { 1 } else { -1 }),
            _ if is_unsigned && !self.are_natural([&input]) => None,
            _ => Some(input).filter(|_| is_wide(source)),
        }
    }

    fn logic(&mut self, binary: Binary, [lhs, rhs]: [Linear; 2]) -> Option<Linear> {
        match binary {
            Binary::And => self.select(lhs, rhs, 0.into()),
            Binary::Or => self.select(lhs, 1.into(), rhs),
            Binary::Xor | Binary::NotEqual => self.select(rhs, lhs.not()?, lhs),
            Binary::Equal => self.select(rhs, lhs.clone(), lhs.not()?),
            _ => None,
        }
    }

    fn arithmetic(
        &mut self,
        binary: Binary,
        is_signed: bool,
        operands: [Linear; 2],
    ) -> Option<Linear> {
        let [lhs, rhs] = operands;
        let divisor = rhs.value().filter(|&divisor| divisor > 0);
        let power = || rhs.value().filter(|count| (0..31).contains(count)).map(|count| 1 << count);
        let reads_as_signed = is_signed || self.are_natural([&lhs, &rhs]);
        match binary {
            Binary::Add => lhs.plus(1, &rhs),
            Binary::Subtract => lhs.minus(&rhs),
            Binary::Multiply => self.product(lhs, rhs),
            Binary::ShiftLeft => lhs.times(power()?),
            Binary::Remainder => self.remainder(lhs, divisor?, is_signed),
            Binary::And => {
                let modulus = divisor? + 1;
                (modulus.count_ones() == 1).then(|| self.remainder(lhs, modulus, false))?
            }
            Binary::Xor if divisor == Some(1) => {
                let lowest_bit = self.remainder(lhs.clone(), 2, false)?;
                lhs.plus(1, &rhs)?.plus(-2, &lowest_bit)
            }
            Binary::Equal => self.equal(&lhs, &rhs),
            Binary::NotEqual => self.equal(&lhs, &rhs)?.not(),
            Binary::Less => self.less(lhs, rhs, is_signed),
            Binary::Greater => self.less(rhs, lhs, is_signed),
            Binary::AtLeast => self.less(lhs, rhs, is_signed)?.not(),
            Binary::AtMost => self.less(rhs, lhs, is_signed)?.not(),
            Binary::Or | Binary::Xor => None,
            _ if !reads_as_signed => None,
            Binary::ShiftRight => self.quotient(lhs, power()?, true),
            Binary::Divide => self.quotient(lhs, divisor?, false),
            Binary::FloorDivide => self.quotient(lhs, divisor?, true),
            Binary::CeilDivide => {
                self.quotient(lhs.plus(1, &rhs)?.minus(&1.into())?, divisor?, true)
            }
            Binary::Min => self.extreme(lhs, rhs, false),
            Binary::Max => self.extreme(lhs, rhs, true),
        }
    }
}
