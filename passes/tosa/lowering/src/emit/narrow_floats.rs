//! Converting floats of at most 8 bits without `arith.extf` and `arith.truncf`, which LLVM lacks for them.

use tilir_arith::{self as arith, CmpIPredicate};
use tilir_ir::num::{ApFloat, FloatFormat};
use tilir_ir::prelude::*;
use tilir_math as math;

use super::Lowering;

impl Lowering<'_, '_> {
    pub(super) fn emulates(&self, format: FloatFormat) -> bool {
        self.shared.options.emulate_narrow_floats && format.width() <= 8
    }

    /// Widens to `f32`, by a table with an entry for each code.
    pub(super) fn look_up_float(&mut self, value: ValueId, format: FloatFormat) -> ValueId {
        let count = 1 << format.width();
        let entry = |code| (ApFloat::from_bits(format, code).to_f64() as f32).to_le_bytes();
        let bytes: Vec<u8> = (0..count).flat_map(entry).collect();
        let table = self.ctx.dense_attr(self.ctx.tensor_type(&[count as i64], TypeId::F32), bytes);
        let table = self.constant(table.expect("the type fits the entries"));
        let code = self.bitcast(value, self.ctx.int_type(format.width()));
        let at = self.cast(&arith::INDEX_CASTUI, code, TypeId::INDEX);
        self.extract(table, &[at])
    }

    /// Rounds a float of 32 bits or more to a format that has a sign bit, to nearest with ties to even.
    pub(super) fn round_float(
        &mut self,
        value: ValueId,
        from: FloatFormat,
        to: FloatFormat,
    ) -> ValueId {
        let (real, bits) = (self.type_of(value), self.ctx.int_type(from.width()));
        let [fraction, kept] = [from, to].map(|format| i64::from(format.precision()) - 1);
        let (bias, largest) = (i64::from(from.max_exponent()), ApFloat::largest(to));
        let least_field = bias + i64::from(to.min_exponent());

        let (zero, beyond) = (self.float(real, 0.0), self.float(real, 2.0 * largest.to_f64()));
        let magnitude = self.unary(&math::ABSF, value);
        let magnitude = self.if_nan(value, zero, magnitude);
        let magnitude = self.binary(&arith::MINIMUMF, magnitude, beyond);

        // Count in units of the last place that is kept. Subnormals share the least exponent's.
        let pattern = self.bitcast(magnitude, bits);
        let field = self.binary_with(&arith::SHRUI, pattern, fraction);
        let field = self.binary_with(&arith::MAXSI, field, least_field);
        let unit = self.binary_with(&arith::SUBI, field, kept);
        let unit = self.binary_with(&arith::SHLI, unit, fraction);
        let unit = self.bitcast(unit, real);
        let units = self.binary(&arith::DIVF, magnitude, unit);
        let units = self.unary(&math::ROUNDEVEN, units);
        let units = self.cast(&arith::FPTOSI, units, bits);

        // The leading bit of the count carries into the exponent.
        let exponent = self.binary_with(&arith::SUBI, field, least_field);
        let exponent = self.binary_with(&arith::SHLI, exponent, kept);
        let code = self.add(exponent, units);
        let [overflow, nan] = [f64::INFINITY, f64::NAN]
            .map(|number| self.int(bits, ApFloat::from_f64(to, number).bits() as i64));
        let overflows = self.cmpi_with(CmpIPredicate::Sgt, code, largest.bits() as i64);
        let code = self.select(overflows, overflow, code);

        let signed = self.bitcast(value, bits);
        let sign = self.binary_with(&arith::SHRUI, signed, i64::from(from.width()) - 1);
        let sign = self.binary_with(&arith::SHLI, sign, i64::from(to.width()) - 1);
        let code = self.binary(&arith::ORI, code, sign);
        let code = self.if_nan(value, nan, code);
        let code = self.cast(&arith::TRUNCI, code, self.ctx.int_type(to.width()));
        self.bitcast(code, self.ctx.float_type(to))
    }
}
