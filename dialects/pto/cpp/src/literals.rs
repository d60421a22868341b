//! Constants, which are written where they are used.

use tilir_ir::{Attr, Op, Result, Type, match_op};

use crate::types::{is_sort_counts, scalar_name};
use crate::writer::Writer;

pub(crate) const BITCAST: &str = "template <typename Result, typename Bits>
static AICORE inline Result tilir_bitcast(Bits bits) {
  Result result;
  __builtin_memcpy(&result, &bits, sizeof result);
  return result;
}
";

pub(crate) fn constant<'a>(w: &mut Writer<'a>, op: Op<'a>) -> Result {
    let (value, result) = match_op!(op, {
        it @ tilir_arith::ConstantOp | tilir_pto::ops::Constant => (it.value(), it.result()),
        _ => unreachable!("the rule is for constants"),
    });
    if let Some(counts) = value.as_dense().filter(|_| is_sort_counts(result.ty())) {
        let counts = (0..4).filter_map(|index| counts.int_at(index)?.to_u64());
        return w.define(result, format_args!("{{{}}}", tilir_ir::joined(counts, ", ")));
    }
    let literal = w.literal(value, result.ty(), op)?;
    w.bind(result, literal.into());
    Ok(())
}

impl Writer<'_> {
    /// A number exactly. Signed integers of 32 and 64 bits go without their type.
    pub(crate) fn literal(&mut self, value: Attr<'_>, ty: Type<'_>, op: Op<'_>) -> Result<String> {
        let name = scalar_name(ty, op.loc())?;
        if let Some(int) = value.as_int() {
            let (signed, unsigned) = (int.to_i64().unwrap_or(0), int.to_u64().unwrap_or(0));
            return Ok(match name {
                "bool" => (!int.is_zero()).to_string(),
                "int32_t" | "int64_t" if int.is_signed_min() => format!("INT{}_MIN", int.width()),
                "int32_t" | "int64_t" => signed.to_string(),
                _ if ty.is_unsigned() => format!("{name}({unsigned}u)"),
                _ => format!("{name}({signed})"),
            });
        }
        let float = value.as_float().ok_or_else(|| op.error("has C++ only for a single number"))?;
        let (number, sign) = (float.to_f64(), if float.is_negative() { "-" } else { "" });
        let literal = match name {
            _ if float.is_nan() => {
                let bits = format!("uint{}_t({:#x})", float.format().width(), float.bits());
                return Ok(self.bitcast(name, bits));
            }
            _ if float.is_infinite() => format!("{sign}__builtin_inff()"),
            "double" => return Ok(format!("{number:?}")),
            _ => format!("{:?}f", number as f32),
        };
        Ok(if name == "float" { literal } else { format!("{name}({literal})") })
    }

    /// The bits of an expression as a value of another type.
    pub(crate) fn bitcast(&mut self, to: &str, from: impl std::fmt::Display) -> String {
        self.require(BITCAST);
        format!("tilir_bitcast<{to}>({from})")
    }
}
