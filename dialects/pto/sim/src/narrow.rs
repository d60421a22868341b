//! The floats that builtin lacks: HiFloat8, and the two formats of 4 bits that are stored in pairs.

use tilir_pto::RoundMode;

/// One of those formats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Narrow {
    HiF8,
    E2M1,
    E1M2,
}

const HIF8_NAN: u8 = 0x80;
const HIF8_INFINITY: u8 = 0x6F;

impl Narrow {
    fn sign_bit(self) -> u8 {
        if self == Self::HiF8 { 0x80 } else { 0x08 }
    }

    /// The value of a code without its sign. That of infinity is the one that its bits would give.
    fn magnitude(self, code: u8) -> f64 {
        match self {
            Self::E2M1 => [0.0, 0.5, 1.0, 1.5, 2.0, 3.0, 4.0, 6.0][usize::from(code)],
            Self::E1M2 => f64::from(code) / 4.0,
            Self::HiF8 => {
                // A prefix says how many bits the exponent has. Its first is a sign, in place of a leading 1.
                let (exponent_bits, fraction_bits) = match code >> 3 {
                    0 => {
                        return if code == 0 {
                            0.0
                        } else {
                            libm::ldexp(1.0, i32::from(code) - 23)
                        };
                    }
                    1 => (0, 3),
                    2..4 => (1, 3),
                    4..8 => (2, 3),
                    8..12 => (3, 2),
                    _ => (4, 1),
                };
                let leading = (1 << exponent_bits) >> 1;
                let field = i32::from(code >> fraction_bits) & ((1 << exponent_bits) - 1);
                let exponent = if field & leading == 0 { field | leading } else { -field };
                let significand = code & ((1 << fraction_bits) - 1) | 1 << fraction_bits;
                libm::ldexp(significand.into(), exponent - fraction_bits)
            }
        }
    }

    pub fn decode(self, code: u8) -> f64 {
        let magnitude = match (self, code & (self.sign_bit() - 1)) {
            (Self::HiF8, _) if code == HIF8_NAN => f64::NAN,
            (Self::HiF8, HIF8_INFINITY) => f64::INFINITY,
            (_, unsigned) => self.magnitude(unsigned),
        };
        if code & self.sign_bit() == 0 { magnitude } else { -magnitude }
    }

    /// The code of each value. The device rounds to HiFloat8 with ties away from 0, whatever the mode. The other
    /// formats have no infinity and no NaN, so they always saturate, and take a NaN as 0.
    pub fn encode(self, values: &[f64], mode: RoundMode, saturates: bool) -> Vec<u8> {
        let mode = if self == Self::HiF8 { RoundMode::Round } else { mode };
        let codes = (0..self.sign_bit()).filter(|&code| !saturates || code != HIF8_INFINITY);
        let mut ascending = Vec::from_iter(codes.map(|code| (self.magnitude(code), code)));
        ascending.sort_by(|a, b| a.0.total_cmp(&b.0));
        let encode = |value: f64| {
            let (magnitude, is_negative) = (value.abs(), value.is_sign_negative());
            let next = ascending.partition_point(|&(known, _)| known <= magnitude);
            let (below, above) = (ascending[next - 1], ascending[next.min(ascending.len() - 1)]);
            let middle = below.0.midpoint(above.0);
            let goes_up = match mode {
                RoundMode::Trunc => false,
                RoundMode::Floor => is_negative,
                RoundMode::Ceil => !is_negative,
                RoundMode::Round => magnitude >= middle,
                _ => magnitude > middle || magnitude == middle && below.1 % 2 == 1,
            };
            let code = if goes_up && magnitude > below.0 { above.1 } else { below.1 };
            let has_sign = is_negative && (code != 0 || self != Self::HiF8);
            if has_sign { code | self.sign_bit() } else { code }
        };
        let nan = if self == Self::HiF8 { HIF8_NAN } else { 0 };
        values.iter().map(|&value| if value.is_nan() { nan } else { encode(value) }).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_code_is_encoded_as_itself() {
        for (format, last) in [(Narrow::HiF8, 255), (Narrow::E2M1, 15), (Narrow::E1M2, 15)] {
            let values = Vec::from_iter((0..=last).map(|code| format.decode(code)));
            assert_eq!(format.encode(&values, RoundMode::Rint, false), Vec::from_iter(0..=last));
        }
    }

    #[test]
    fn hifloat8_has_fewer_digits_away_from_one() {
        let rounded = |value, saturates| {
            Narrow::HiF8.decode(Narrow::HiF8.encode(&[value], RoundMode::Rint, saturates)[0])
        };
        let tiny = libm::ldexp(1.0, -22);
        let values = [1.0625, 0.53, 17.9, 300.0, 40000.0, 41000.0, tiny * 0.6, -tiny * 0.4];
        let expected = [1.125, 0.5, 16.0, 256.0, 32768.0, f64::INFINITY, tiny, 0.0];
        assert_eq!(values.map(|value| rounded(value, false)), expected);
        assert_eq!(rounded(-1e9, true), -32768.0);
    }
}
