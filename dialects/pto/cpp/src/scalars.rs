//! Arithmetic on scalars, of both the arith and the PTO dialect.
//!
//! Casts are in the style of C, which ptoas's board-test generator can evaluate.

use tilir_arith as arith;
use tilir_ir::{Block, Op, Result, Type, Value, ensure, match_op};
use tilir_pto::ops as pto;
use tilir_pto::{FloatRoundingMode, IntSignedness, Saturation};

use self::OperandType::{AsDeclared, Float, Plain, Signed, Unsigned, Wrapping};
use crate::literals::{BITCAST, constant};
use crate::names::is_numbering;
use crate::types::{integer_name, scalar_name};
use crate::writer::Rule::{Compute, Custom};
use crate::writer::{Rules, Writer, put};

/// The C++ type that an expression casts its operands to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum OperandType {
    /// Their own.
    Plain,
    /// `float` or `double`.
    Float,
    Signed,
    Unsigned,
    /// Signed or unsigned, as the op's `signedness` says.
    AsDeclared,
    /// Unsigned and too wide to be promoted to `int`, so that overflow is defined.
    Wrapping,
}

const CEILING: &str = "$0 / $1 + ($0 % $1 != 0 && ($0 < 0) == ($1 < 0))";
const FLOOR: &str = "$0 / $1 - ($0 % $1 != 0 && ($0 < 0) != ($1 < 0))";
const LARGER: &str = "$0 < $1 ? $1 : $0";
const SMALLER: &str = "$0 < $1 ? $0 : $1";

// `$f` is the suffix of a builtin function for the operands' type.
#[rustfmt::skip]
pub(crate) static RULES: Rules = &[
    (&[&arith::CONSTANT, &pto::CONSTANT], Custom(constant)),
    (&[&arith::ADDI, &pto::ADDI], Compute(Wrapping, "$0 + $1")),
    (&[&arith::SUBI, &pto::SUBI], Compute(Wrapping, "$0 - $1")),
    (&[&arith::MULI, &pto::MULI], Compute(Wrapping, "$0 * $1")),
    (&[&arith::SHLI, &pto::SHL], Compute(Wrapping, "$0 << $1")),
    (&[&pto::NEGI], Compute(Wrapping, "0 - $0")),
    (&[&pto::ABSI], Compute(AsDeclared, "$0 < 0 ? 0 - uint64_t($0) : uint64_t($0)")),
    (&[&arith::ANDI, &pto::AND], Compute(Plain, "$0 & $1")),
    (&[&arith::ORI, &pto::OR], Compute(Plain, "$0 | $1")),
    (&[&arith::XORI, &pto::XOR], Compute(Plain, "$0 ^ $1")),
    (&[&arith::DIVSI], Compute(Signed, "$0 / $1")),
    (&[&arith::DIVUI], Compute(Unsigned, "$0 / $1")),
    (&[&pto::DIVI], Compute(AsDeclared, "$0 / $1")),
    (&[&arith::REMSI], Compute(Signed, "$0 % $1")),
    (&[&arith::REMUI], Compute(Unsigned, "$0 % $1")),
    (&[&pto::REMI], Compute(AsDeclared, "$0 % $1")),
    (&[&arith::SHRSI], Compute(Signed, "$0 >> $1")),
    (&[&arith::SHRUI], Compute(Unsigned, "$0 >> $1")),
    (&[&pto::SHR], Compute(AsDeclared, "$0 >> $1")),
    (&[&arith::CEILDIVSI], Compute(Signed, CEILING)),
    (&[&arith::CEILDIVUI], Compute(Unsigned, "$0 / $1 + ($0 % $1 != 0)")),
    (&[&pto::CEILDIV], Compute(AsDeclared, CEILING)),
    (&[&arith::FLOORDIVSI], Compute(Signed, FLOOR)),
    (&[&pto::FLOORDIV], Compute(AsDeclared, FLOOR)),
    (&[&arith::MAXSI], Compute(Signed, LARGER)),
    (&[&arith::MAXUI], Compute(Unsigned, LARGER)),
    (&[&pto::MAXI], Compute(AsDeclared, LARGER)),
    (&[&arith::MINSI], Compute(Signed, SMALLER)),
    (&[&arith::MINUI], Compute(Unsigned, SMALLER)),
    (&[&pto::MINI], Compute(AsDeclared, SMALLER)),
    (&[&arith::ADDUI_EXTENDED, &pto::ADDUI_EXTENDED], Custom(add_with_carry)),
    (&[&arith::MULSI_EXTENDED, &arith::MULUI_EXTENDED, &pto::MUL_EXTENDED], Custom(multiply_wide)),
    (&[&arith::CMPI, &pto::CMPI], Custom(compare_integers)),

    (&[&arith::ADDF, &pto::ADDF], Compute(Float, "$0 + $1")),
    (&[&arith::SUBF, &pto::SUBF], Compute(Float, "$0 - $1")),
    (&[&arith::MULF, &pto::MULF], Compute(Float, "$0 * $1")),
    (&[&arith::DIVF, &pto::DIVF], Compute(Float, "$0 / $1")),
    (&[&arith::NEGF, &pto::NEGF], Compute(Float, "-($0)")),
    (&[&arith::REMF, &pto::REMF], Compute(Float, "__builtin_fmod$f($0, $1)")),
    (&[&arith::MAXNUMF, &pto::MAXF], Compute(Float, "$0 != $0 || $0 < $1 ? $1 : $0")),
    (&[&arith::MINNUMF, &pto::MINF], Compute(Float, "$0 != $0 || $1 < $0 ? $1 : $0")),
    (&[&arith::MAXIMUMF, &pto::MAXIMUM], Compute(Float, "$1 != $1 || $0 < $1 || ($0 == $1 && __builtin_signbit($0)) ? $1 : $0")),
    (&[&arith::MINIMUMF, &pto::MINIMUM], Compute(Float, "$1 != $1 || $1 < $0 || ($0 == $1 && __builtin_signbit($1)) ? $1 : $0")),
    (&[&pto::ABSF], Compute(Float, "__builtin_fabs$f($0)")),
    (&[&pto::EXP], Compute(Float, "__builtin_exp$f($0)")),
    (&[&pto::LOG], Compute(Float, "__builtin_log$f($0)")),
    (&[&pto::SQRT], Compute(Float, "__builtin_sqrt$f($0)")),
    (&[&pto::POW], Compute(Float, "__builtin_pow$f($0, $1)")),
    (&[&pto::FMA], Compute(Float, "__builtin_fma$f($0, $1, $2)")),
    (&[&arith::CMPF, &pto::CMPF], Custom(compare_floats)),

    (&[&arith::EXTSI, &arith::SITOFP], Compute(Signed, "$0")),
    (&[&arith::INDEX_CAST], Custom(index_cast)),
    (&[&arith::EXTUI, &arith::INDEX_CASTUI, &arith::UITOFP], Compute(Unsigned, "$0")),
    (&[&pto::EXTI, &pto::INDEX_CAST, &pto::ITOF], Compute(AsDeclared, "$0")),
    (&[&arith::TRUNCI, &pto::TRUNCI, &arith::EXTF], Compute(Plain, "$0")),
    (&[&arith::TRUNCF, &pto::FTOF], Custom(convert_float)),
    (&[&arith::FPTOSI], Compute(Float, "int64_t($0)")),
    (&[&arith::FPTOUI], Compute(Float, "uint64_t($0)")),
    (&[&pto::FTOI], Custom(|w, op| w.compute(op, Float, if is_unsigned(op) { "uint64_t($0)" } else { "int64_t($0)" }))),
    (&[&arith::BITCAST], Custom(reinterpret)),
];

fn is_unsigned(op: Op<'_>) -> bool {
    match_op!(op, {
        it @ pto::SignedArithmetic | pto::MulExtended | pto::AbsI | pto::CmpI | pto::ExtI
            | pto::IndexCast | pto::FToI | pto::IToF => it.signedness() == IntSignedness::Unsigned,
        _ => false,
    })
}

fn width(ty: Type<'_>) -> u32 {
    ty.as_integer().map_or(64, |(width, _)| width)
}

/// The keyword of a comparison's predicate; empty for any other op.
fn predicate(op: Op<'_>) -> &'static str {
    match_op!(op, {
        it @ arith::CmpIOp | arith::CmpFOp | pto::CmpI | pto::CmpF => it.predicate().keyword(),
        _ => "",
    })
}

/// The number of the op's rounding mode, if it names one. Both dialects number their modes alike.
fn rounding_mode(op: Op<'_>) -> Option<u64> {
    match_op!(op, {
        it @ arith::RoundingOp | arith::RoundingCastOp => Some(it.rounding()?.bits()),
        it @ pto::FToF | pto::FToI | pto::IToF => Some(it.roundingmode()?.bits()),
        _ => None,
    })
}

/// Requires the rounding that C++ has: toward zero for an integer, else to the nearest even.
fn check_rounding(op: Op<'_>) -> Result {
    let usual = if op.is(&pto::FTOI) {
        FloatRoundingMode::TowardZero
    } else {
        FloatRoundingMode::ToNearestEven
    };
    let is_usual = rounding_mode(op).is_none_or(|mode| mode == usual.bits());
    ensure!(op, is_usual, "has C++ only for the rounding mode {usual}");
    check_saturation(op)
}

fn check_saturation(op: Op<'_>) -> Result {
    let saturates = match_op!(op, {
        it @ pto::FToF | pto::FToI | pto::IToF => it.saturation() == Saturation::Enable,
        _ => false,
    });
    ensure!(op, !saturates, "has C++ only without saturation");
    Ok(())
}

impl<'a> Writer<'a> {
    /// An operand with any cast that it needs, and the type that it then has.
    ///
    /// With `casts_literal` a literal is cast too, which would otherwise be an `int` to C++.
    pub(crate) fn cast_operand(
        &self,
        value: Value<'_>,
        operand_type: OperandType,
        casts_literal: bool,
    ) -> Result<(String, &'static str)> {
        let (ty, text) = (value.ty(), self.text(value));
        let own = scalar_name(ty, value.loc())?;
        let wanted = match operand_type {
            Plain | AsDeclared => Some(own),
            Float => Some(if own == "double" { own } else { "float" }),
            Signed if own == "bool" => return Ok((format!("-(int32_t){text}"), "int32_t")),
            Signed | Unsigned => integer_name(width(ty), operand_type == Unsigned),
            Wrapping => integer_name(width(ty).max(32), true),
        };
        let wanted = wanted.unwrap_or(own);
        let needs_cast = match text.parse::<i64>() {
            Ok(number) => casts_literal || (number < 0 && wanted != own),
            Err(_) => wanted != own,
        };
        Ok((if needs_cast { format!("({wanted}){text}") } else { text.to_string() }, wanted))
    }

    pub(crate) fn compute(
        &mut self,
        op: Op<'a>,
        operand_type: OperandType,
        expression: &str,
    ) -> Result {
        if !op.slots().is_empty()
            && op.operands().chain(op.results()).any(|value| value.ty().is_float())
        {
            check_rounding(op)?;
        }
        self.compute_into(op.only_result(), op, operand_type, expression)
    }

    fn compute_into(
        &mut self,
        result: Value<'a>,
        op: Op<'a>,
        operand_type: OperandType,
        expression: &str,
    ) -> Result {
        let operand_type = match operand_type {
            AsDeclared if is_unsigned(op) => Unsigned,
            AsDeclared => Signed,
            other => other,
        };
        let wanted = scalar_name(result.ty(), op.loc())?;
        let (mut parts, mut computed) = (expression.split('$'), wanted);
        let mut text = parts.next().unwrap_or("").to_owned();
        for part in parts {
            let (hole, rest) = part.split_at(1);
            match hole.parse() {
                Ok(index) => {
                    let operand;
                    (operand, computed) =
                        self.cast_operand(op.operand(index), operand_type, index == 0)?;
                    text += &operand;
                }
                Err(_) if result.ty().width() == Some(64) => {}
                Err(_) => text.push('f'),
            }
            text += rest;
        }
        // A comparison or a carry is a `bool` already; other results of one bit are masked.
        let is_test = wanted == "bool"
            && (!predicate(op).is_empty() || op.results().skip(1).any(|later| later == result));
        match wanted {
            _ if is_test || (computed == wanted && operand_type != Wrapping) => {
                self.define(result, text)
            }
            "bool" => self.define(result, format_args!("({text}) & 1")),
            _ if expression == "$0" => self.define(result, format_args!("({wanted}){text}")),
            _ => self.define(result, format_args!("({wanted})({text})")),
        }
    }
}

/// The cast of a parameter also gets its name in a comment. By `%subblock_idx` there, the board-test
/// generator knows that a vector core's last parameter comes from the device and not from the host.
fn index_cast<'a>(w: &mut Writer<'a>, op: Op<'a>) -> Result {
    let source = op.only_operand();
    let owner = source.block().and_then(Block::parent);
    let is_parameter =
        source.defining_op().is_none() && owner.is_some_and(|it| it.is(&tilir_func::FUNC));
    if let Some(name) =
        op.only_result().written_name().filter(|it| is_parameter && !is_numbering(it))
    {
        put!(w, "// %{name}");
    }
    w.compute(op, Signed, "$0")
}

fn comparison(predicate: &str) -> &'static str {
    match &predicate[predicate.len().saturating_sub(2)..] {
        "eq" => "$0 == $1",
        "ne" => "$0 != $1",
        "lt" => "$0 < $1",
        "le" => "$0 <= $1",
        "gt" => "$0 > $1",
        _ => "$0 >= $1",
    }
}

fn compare_integers<'a>(w: &mut Writer<'a>, op: Op<'a>) -> Result {
    let predicate = predicate(op);
    let operand_type = match predicate {
        "eq" | "ne" => Plain,
        _ if predicate.starts_with('u') => Unsigned,
        _ => AsDeclared,
    };
    w.compute(op, operand_type, comparison(predicate))
}

fn compare_floats<'a>(w: &mut Writer<'a>, op: Op<'a>) -> Result {
    let expression = match predicate(op) {
        constant @ ("true" | "false") => constant,
        "one" | "ne" => "$0 < $1 || $0 > $1",
        "ord" => "$0 == $0 && $1 == $1",
        "uno" => "$0 != $0 || $1 != $1",
        "ueq" => "!($0 < $1 || $0 > $1)",
        "ugt" => "!($0 <= $1)",
        "uge" => "!($0 < $1)",
        "ult" => "!($0 >= $1)",
        "ule" => "!($0 > $1)",
        other => comparison(other),
    };
    w.compute(op, Float, expression)
}

fn add_with_carry<'a>(w: &mut Writer<'a>, op: Op<'a>) -> Result {
    let (sum, carry) = match_op!(op, {
        add @ arith::AddUiExtendedOp | pto::AddUiExtended => (add.sum(), add.overflow()),
        _ => unreachable!("the rule is for extended additions"),
    });
    w.compute_into(sum, op, Wrapping, "$0 + $1")?;
    let (sum, _) = w.cast_operand(sum, Unsigned, true)?;
    w.compute_into(carry, op, Unsigned, &format!("{sum} < $0"))
}

fn multiply_wide<'a>(w: &mut Writer<'a>, op: Op<'a>) -> Result {
    let unsigned = op.is(&arith::MULUI_EXTENDED) || is_unsigned(op);
    let (low, high) = match_op!(op, {
        product @ arith::MulExtendedOp | pto::MulExtended => (product.low(), product.high()),
        _ => unreachable!("the rule is for extended multiplications"),
    });
    let width = width(low.ty());
    let wide = [["int64_t", "uint64_t"], ["__int128_t", "__uint128_t"]][usize::from(width > 32)]
        [usize::from(unsigned)];
    w.compute_into(low, op, Wrapping, "$0 * $1")?;
    w.compute_into(
        high,
        op,
        if unsigned { Unsigned } else { Signed },
        &format!("{wide}($0) * $1 >> {width}"),
    )
}

/// Corrects C++'s rounding to the nearest even by one step where another mode asks for the other
/// neighbour.
const ROUND: &str = "template <typename Result, typename Bits, typename Wide>
static AICORE inline Result tilir_round(Wide exact, int mode) {
  Result nearest = Result(exact);
  Wide size = exact < 0 ? -exact : exact, rounded = exact < 0 ? -Wide(nearest) : Wide(nearest);
  if (!(rounded < size || rounded > size)) return nearest;
  Result other = tilir_bitcast<Result>(Bits(tilir_bitcast<Bits>(nearest) + (rounded < size ? 1 : -1)));
  bool is_tie = (exact < 0 ? -Wide(other) : Wide(other)) - size == size - rounded;
  // 1 is downward, 2 upward, 3 toward zero, and 4 to the nearest with ties away from zero.
  bool grows = mode == 4 ? is_tie || rounded > size : mode == (exact < 0 ? 1 : 2);
  return grows == (rounded > size) ? nearest : other;
}
";

fn convert_float<'a>(w: &mut Writer<'a>, op: Op<'a>) -> Result {
    let mode = rounding_mode(op);
    let to = op.only_result().ty();
    let (Some(mode @ 1..=4), Some(width @ (16 | 32))) = (mode, to.width()) else {
        return w.compute(op, Plain, "$0");
    };
    check_saturation(op)?;
    w.require(BITCAST);
    w.require(ROUND);
    let (name, (exact, _)) =
        (scalar_name(to, op.loc())?, w.cast_operand(op.only_operand(), Float, true)?);
    w.define(op.only_result(), format_args!("tilir_round<{name}, uint{width}_t>({exact}, {mode})"))
}

pub(crate) fn reinterpret<'a>(w: &mut Writer<'a>, op: Op<'a>) -> Result {
    let (bits, _) = w.cast_operand(op.only_operand(), Plain, true)?;
    let cast = w.bitcast(scalar_name(op.only_result().ty(), op.loc())?, bits);
    w.define(op.only_result(), cast)
}
