use fastrand::Rng;
use num_bigint::BigInt;

use super::RoundingMode::{Downward, NearestAway, NearestEven, TowardZero, Upward};
use super::{ApFloat, ApInt, FloatFormat, Overflow, Rounded};

fn codes(format: FloatFormat) -> impl Iterator<Item = ApFloat> {
    (0..1 << format.width()).map(move |bits| ApFloat::from_bits(format, bits))
}

fn parse(format: FloatFormat, text: &str) -> Option<ApFloat> {
    ApFloat::parse_decimal(format, text.starts_with('-'), text.trim_start_matches('-'))
}

fn assert_same(found: Rounded, expected: ApFloat, what: impl std::fmt::Debug) {
    let agree = found.is_unrepresentable
        || found.value == expected
        || (found.value.is_nan() && expected.is_nan());
    assert!(agree, "{what:?} gave {found:?}, not {expected:?}");
}

fn check_against_f64(a: ApFloat, b: ApFloat) {
    let (x, y, format) = (a.to_f64(), b.to_f64(), a.format());
    let results = [
        ('+', a.add(&b, NearestEven), x + y),
        ('-', a.sub(&b, NearestEven), x - y),
        ('*', a.mul(&b, NearestEven), x * y),
        ('/', a.div(&b, NearestEven), x / y),
        ('%', a.rem(&b), x % y),
    ];
    for (operator, found, expected) in results {
        assert_same(found, ApFloat::from_f64(format, expected), (a, operator, b));
    }
    assert_eq!(a.compare(&b), x.partial_cmp(&y));
}

/// The texts are what LLVM 24 prints.
#[test]
fn literals_print_as_in_mlir() {
    for (name, literal, printed) in [
        ("f32", "-0.0", "-0.000000e+00"),
        ("f32", "0.1", "1.000000e-01"),
        ("f32", "16777216.0", "0x4B800000"),
        ("f32", "1.23456789e12", "1.23456795E+12"),
        ("f32", "0.00123456789", "0.00123456784"),
        ("f32", "0.000123456789", "1.2345679E-4"),
        ("f32", "1234567.5", "1234567.5"),
        ("f32", "1.00000005960464477539062500000001", "1.00000012"),
        ("f32", "1.0e99999999999999999999", "0x7F800000"),
        ("f64", "1.23456789e20", "1.23456789E+20"),
        ("f80", "0.1", "1.000000e-01"),
        ("f128", "1.0e4000", "1.000000e+4000"),
        ("f128", "1.0e-99999999999999999999", "0.000000e+00"),
        ("f8E4M3FN", "465.0", "0x7F"),
        ("f8E4M3FNUZ", "-0.0", "0.000000e+00"),
        ("f8E4M3FNUZ", "0.001", "9.765620e-04"),
        ("f8E5M3FNU", "465.0", "4.800000e+02"),
        ("f8E8M0FNU", "-0.0", "5.877470e-39"),
        ("f8E8M0FNU", "3.0", "4.000000e+00"),
        ("f4E2M1FN", "1.0e60", "6.000000e+00"),
    ] {
        let format = FloatFormat::from_name(name.as_bytes()).unwrap();
        assert_eq!(parse(format, literal).unwrap().to_string(), printed, "{literal} : {name}");
    }
    assert_eq!(parse(FloatFormat::F8E8M0FNU, "-1.0"), None);
    assert_eq!(parse(FloatFormat::F32, "inf"), None);
}

#[test]
fn every_format_reads_back_what_it_prints() {
    let mut rng = Rng::with_seed(1);
    for format in FloatFormat::all() {
        let mut sample = || {
            ApFloat::from_bits(format, rng.u128(..) | u128::from(format == FloatFormat::F80) << 63)
        };
        let values: Vec<_> = if format.width() <= 8 {
            codes(format).collect()
        } else {
            (0..100).map(|_| sample()).collect()
        };
        for value in values {
            let text = value.to_string();
            assert!(text.starts_with("0x") || parse(format, &text) == Some(value), "{value:?}");
            let mut bytes = Vec::new();
            value.write_le_bytes(&mut bytes);
            assert_eq!(
                (bytes.len(), ApFloat::from_le_bytes(format, &bytes)),
                (format.storage_bytes(), value)
            );
            let wide = value.convert(FloatFormat::F128, NearestEven).value;
            assert_same(wide.convert(format, TowardZero), value, value);
        }
    }
}

/// With 53 bits, rounding twice cannot change the result of a narrow operation.
#[test]
fn float_arithmetic_agrees_with_the_hardware() {
    let mut rng = Rng::with_seed(2);
    for format in FloatFormat::all().filter(|format| format.width() <= 64) {
        let edges = [0.0, -0.0, 1.0, -1.0, f64::INFINITY, f64::NEG_INFINITY, f64::NAN];
        let mut values = edges.map(|value| ApFloat::from_f64(format, value)).to_vec();
        values.extend([ApFloat::largest(format), ApFloat::from_bits(format, 1)]);
        values.extend((0..20).map(|_| ApFloat::from_bits(format, rng.u128(..))));
        values.extend((0..10).map(|_| ApFloat::from_f64(format, f64::from(rng.i32(..)) / 7e7)));
        for &a in &values {
            values.iter().for_each(|&b| check_against_f64(a, b));
        }
    }
}

#[test]
fn wide_formats_round_correctly() {
    for (format, third) in [
        (FloatFormat::F128, 0x3FFD5555555555555555555555555555),
        (FloatFormat::F80, 0x3FFDAAAAAAAAAAAAAAAB),
    ] {
        let [one, three] = [1.0, 3.0].map(|value| ApFloat::from_f64(format, value));
        let quotient = one.div(&three, NearestEven).value;
        assert_eq!(quotient.bits(), third);
        assert_eq!(quotient.mul(&three, NearestEven), Rounded::new(one, false));
        assert_eq!(ApFloat::from_f64(format, 1e300).rem(&three).value.to_f64(), 1e300 % 3.0);
    }
}

#[test]
fn rounding_modes_pick_their_side() {
    let modes = [NearestEven, NearestAway, Downward, Upward, TowardZero];
    let narrow = |value| {
        modes.map(|mode| ApFloat::from_f32(value).convert(FloatFormat::F8E5M2, mode).value.to_f64())
    };
    assert_eq!(narrow(4.5), [4.0, 5.0, 4.0, 5.0, 4.0]);
    assert_eq!(narrow(-4.5), [-4.0, -5.0, -5.0, -4.0, -4.0]);
    assert_eq!(narrow(1e9), [f64::INFINITY, f64::INFINITY, 57344.0, f64::INFINITY, 57344.0]);
    assert_eq!(narrow(1e-30), [0.0, 0.0, 0.0, 2f64.powi(-16), 0.0]);
    let one = ApFloat::from_f32(1.0);
    assert_eq!(
        modes.map(|mode| one.sub(&one, mode).value.is_negative()),
        [false, false, true, false, false]
    );
}

#[test]
fn floats_convert_to_and_from_integers() {
    let to_int = |value, signed| {
        ApFloat::from_f32(value).to_int(8, signed, TowardZero).and_then(|int| int.to_i64())
    };
    assert_eq!(
        [-128.9, -129.0, 127.9, 128.0].map(|value| to_int(value, true)),
        [Some(-128), None, Some(127), None]
    );
    assert_eq!(
        [-0.9, -1.0, 255.9, f32::NAN].map(|value| to_int(value, false)),
        [Some(0), None, Some(-1), None]
    );
    let huge = ApInt::one(300).shl(200).add(&ApInt::one(300).shl(147)).add(&ApInt::one(300));
    let rounded = ApFloat::from_int(FloatFormat::F64, &huge, true, NearestEven);
    assert_eq!(
        (rounded.value.to_f64(), rounded.is_exact),
        (2f64.powi(200) + 2f64.powi(148), false)
    );
}

#[test]
fn containment_agrees_with_converting_every_code() {
    for small in FloatFormat::all().filter(|format| format.width() <= 8) {
        for other in FloatFormat::all() {
            let converts = |value: ApFloat| match value.convert(other, NearestEven) {
                result if value.is_nan() => result.value.is_nan(),
                result => result.is_exact,
            };
            assert_eq!(other.contains(small), codes(small).all(converts), "{small} in {other}");
        }
    }
}

#[test]
fn integer_arithmetic_agrees_with_unbounded_integers() {
    let mut rng = Rng::with_seed(3);
    for width in [0, 1, 7, 64, 127, 128, 129, 200] {
        let wrap = |value: BigInt| ApInt::from_big(width, value);
        let mut values = vec![
            ApInt::zero(width),
            ApInt::all_ones(width),
            ApInt::signed_min(width),
            ApInt::signed_max(width),
        ];
        values.extend((0..8).map(|_| {
            ApInt::from_le_bytes(width, &[(); 25].map(|()| rng.u8(..))).ashr(rng.u32(..=width))
        }));
        for (a, b) in values.iter().flat_map(|a| values.iter().map(move |b| (a, b))) {
            let check =
                |result: ApInt, overflow: Overflow, exact: &dyn Fn(BigInt, BigInt) -> BigInt| {
                    let exact = |signed| exact(a.to_big(signed), b.to_big(signed));
                    let wraps = |signed| exact(signed) != result.to_big(signed);
                    assert_eq!(result, wrap(exact(false)), "{a:?}, {b:?}");
                    assert_eq!(
                        overflow,
                        Overflow { signed: wraps(true), unsigned: wraps(false) },
                        "{a:?}, {b:?}"
                    );
                };
            let count = rng.u32(..=width);
            check(a.add(b), a.add_overflow(b), &|a, b| a + b);
            check(a.sub(b), a.sub_overflow(b), &|a, b| a - b);
            check(a.mul(b), a.mul_overflow(b), &|a, b| a * b);
            check(a.shl(count), a.shl_overflow(count), &|a, _| a << count);
            assert_eq!(a.lshr(count), wrap(a.to_big(false) >> count));
            assert_eq!(a.cmp_unsigned(b), a.to_big(false).cmp(&b.to_big(false)));
            for (signed, division) in [(true, a.div_signed(b)), (false, a.div_unsigned(b))] {
                let (a, b) = (a.to_big(signed), b.to_big(signed));
                let expected = (b != BigInt::ZERO).then(|| (wrap(&a / &b), wrap(&a % &b)));
                assert_eq!(division.map(|found| (found.quotient, found.remainder)), expected);
            }
        }
        for value in values {
            let (mut text, mut bytes) = (Vec::new(), Vec::new());
            value.write_decimal(false, &mut text);
            value.write_le_bytes(&mut bytes);
            assert_eq!(
                ApInt::parse_magnitude(width, &text, 10),
                Some(ApInt::from_le_bytes(width, &bytes))
            );
            assert_eq!(ApInt::from_le_bytes(width, &bytes), value);
        }
    }
}

#[test]
fn literals_that_do_not_fit_are_refused() {
    assert_eq!(ApInt::parse_magnitude(8, b"000255", 10), Some(ApInt::all_ones(8)));
    assert_eq!(ApInt::parse_magnitude(8, b"100", 16), None);
    assert_eq!(ApInt::parse_magnitude(1000, &vec![b'9'; 1 << 20], 10), None);
    let long = ApInt::parse_magnitude(20_000, &[b'7'; 5000], 10).unwrap();
    assert_eq!(long.to_string(), "7".repeat(5000));
}
