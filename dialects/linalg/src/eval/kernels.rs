//! The commonest ops of arith on the machine's own numbers, for many elements at once.
//!
//! A kernel declines whatever is not plain arithmetic, such as a NaN or a shift that is too far. The dialect's own
//! evaluation then takes over.

use tilir_arith::{self as arith, CmpFPredicate, CmpIPredicate};
use tilir_ir::{AttrClass, Op, TypeId};

pub const LANES: usize = 64;

/// The bits of one element in each lane, extended with zeros.
pub type Bits = [u64; LANES];

/// Computes the result from the first and the last operand, given the widths of the operands and of the result.
/// Returns whether it could.
pub type Kernel = fn(&mut Bits, &Bits, &Bits, Widths) -> bool;

#[derive(Clone, Copy)]
pub struct Widths {
    pub operand: u32,
    pub result: u32,
}

#[inline(always)]
pub fn signed(bits: u64, width: u32) -> i64 {
    ((bits << (64 - width)) as i64) >> (64 - width)
}

#[inline(always)]
pub fn mask(width: u32) -> u64 {
    u64::MAX >> (64 - width)
}

/// `compute` gives the bits of a lane, and whether they are right.
#[inline(always)]
fn each(out: &mut Bits, lhs: &Bits, rhs: &Bits, compute: impl Fn(u64, u64) -> (u64, bool)) -> bool {
    let mut are_right = true;
    for lane in 0..LANES {
        let (bits, is_right) = compute(lhs[lane], rhs[lane]);
        (out[lane], are_right) = (bits, are_right & is_right);
    }
    are_right
}

/// A kernel on the operands as `u64` or `i64`, which is right where the optional condition holds.
macro_rules! integer {
    ($read:ident, |$a:ident, $b:pat_param, $width:pat_param| $value:expr $(, if $holds:expr)?) => {
        |out, lhs, rhs, widths| {
            each(out, lhs, rhs, |a, b| {
                let ($a, $b, $width) = ($read(a, widths.operand), $read(b, widths.operand), widths.operand);
                ($value as u64 & mask(widths.result), true $(&& $holds)?)
            })
        }
    };
}

#[inline(always)]
fn unsigned(bits: u64, _: u32) -> u64 {
    bits
}

/// The kernel of an op without flags, if it has one. Its operands have at most 64 bits.
pub fn of(op: Op<'_>) -> Option<Kernel> {
    let is_comparison = op.is(&arith::CMPI) || op.is(&arith::CMPF);
    if (usize::from(is_comparison)..op.def().slot_count()).any(|slot| op.has_explicit(slot)) {
        return None;
    }
    match op.operands().next()?.type_id() {
        TypeId::F32 => of_f32(op),
        _ if op.is(&arith::CMPI) => Some(comparison(CmpIPredicate::decode(op.slot(0)?)?)),
        _ => of_integer(op),
    }
}

fn of_integer(op: Op<'_>) -> Option<Kernel> {
    Some(match op.name().strip_prefix("arith.")? {
        "addi" => integer!(unsigned, |a, b, _| a.wrapping_add(b)),
        "subi" => integer!(unsigned, |a, b, _| a.wrapping_sub(b)),
        "muli" => integer!(unsigned, |a, b, _| a.wrapping_mul(b)),
        "andi" => integer!(unsigned, |a, b, _| (a & b)),
        "ori" => integer!(unsigned, |a, b, _| (a | b)),
        "xori" => integer!(unsigned, |a, b, _| (a ^ b)),
        "maxui" => integer!(unsigned, |a, b, _| a.max(b)),
        "minui" => integer!(unsigned, |a, b, _| a.min(b)),
        "maxsi" => integer!(signed, |a, b, _| a.max(b)),
        "minsi" => integer!(signed, |a, b, _| a.min(b)),
        "shli" => integer!(unsigned, |a, b, width| a.wrapping_shl(b as u32), if b < width.into()),
        "shrui" => integer!(unsigned, |a, b, width| a.wrapping_shr(b as u32), if b < width.into()),
        "shrsi" => {
            integer!(signed, |a, b, width| a.wrapping_shr(b as u32), if (b as u64) < width.into())
        }
        "extui" | "trunci" | "index_castui" => integer!(unsigned, |a, _, _| a),
        "extsi" | "index_cast" => integer!(signed, |a, _, _| a),
        "sitofp" if op.result(0).type_id() == TypeId::F32 => {
            integer!(signed, |a, _, _| (a as f32).to_bits())
        }
        _ => return None,
    })
}

fn comparison(predicate: CmpIPredicate) -> Kernel {
    use CmpIPredicate::*;
    match predicate {
        Eq => integer!(unsigned, |a, b, _| (a == b)),
        Ne => integer!(unsigned, |a, b, _| (a != b)),
        Slt => integer!(signed, |a, b, _| (a < b)),
        Sle => integer!(signed, |a, b, _| (a <= b)),
        Sgt => integer!(signed, |a, b, _| (a > b)),
        Sge => integer!(signed, |a, b, _| (a >= b)),
        Ult => integer!(unsigned, |a, b, _| (a < b)),
        Ule => integer!(unsigned, |a, b, _| (a <= b)),
        Ugt => integer!(unsigned, |a, b, _| (a > b)),
        Uge => integer!(unsigned, |a, b, _| (a >= b)),
    }
}

/// A kernel on `f32`, which is right unless it gives NaN.
macro_rules! arithmetic {
    (|$a:ident, $b:ident| $value:expr) => {
        |out, lhs, rhs, _| {
            each(out, lhs, rhs, |a, b| {
                let ($a, $b) = (f32::from_bits(a as u32), f32::from_bits(b as u32));
                let value: f32 = $value;
                (value.to_bits().into(), !value.is_nan())
            })
        }
    };
}

/// A kernel on `f32`, which is right unless an operand is NaN.
macro_rules! ordered {
    (|$a:ident, $b:ident| $bits:expr) => {
        |out, lhs, rhs, _| {
            each(out, lhs, rhs, |a, b| {
                let ($a, $b) = (f32::from_bits(a as u32), f32::from_bits(b as u32));
                (u64::from($bits), !$a.is_nan() & !$b.is_nan())
            })
        }
    };
}

fn of_f32(op: Op<'_>) -> Option<Kernel> {
    use CmpFPredicate::*;
    Some(match op.name().strip_prefix("arith.")? {
        "addf" => arithmetic!(|a, b| a + b),
        "subf" => arithmetic!(|a, b| a - b),
        "mulf" => arithmetic!(|a, b| a * b),
        "divf" => arithmetic!(|a, b| a / b),
        "maximumf" => ordered!(|a, b| std::cmp::max_by(a, b, f32::total_cmp).to_bits()),
        "minimumf" => ordered!(|a, b| std::cmp::min_by(a, b, f32::total_cmp).to_bits()),
        "cmpf" => match CmpFPredicate::decode(op.slot(0)?)? {
            Oeq | Ueq => ordered!(|a, b| a == b),
            One | Une => ordered!(|a, b| a != b),
            Olt | Ult => ordered!(|a, b| a < b),
            Ole | Ule => ordered!(|a, b| a <= b),
            Ogt | Ugt => ordered!(|a, b| a > b),
            Oge | Uge => ordered!(|a, b| a >= b),
            _ => return None,
        },
        _ => return None,
    })
}
