//! The table of float formats.

use std::fmt;

/// Which codes of a format are not numbers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Specials {
    /// The highest exponent holds the infinities and the NaNs.
    Ieee,
    /// No infinity; NaN has all exponent and mantissa bits set.
    NanAllOnes,
    /// No infinity; NaN takes the code of the negative zero.
    NanNegativeZero,
    /// Every code is a number.
    None,
}

/// One row of the table.
pub(super) struct Row {
    name: &'static str,
    python_class: &'static str,
    c_name: &'static str,
    pub exponent_bits: u32,
    /// Stored bits of the significand.
    pub mantissa_bits: u32,
    pub bias: i32,
    pub specials: Specials,
    pub signed: bool,
    /// Without a zero, the lowest exponent is a normal one.
    pub has_zero: bool,
    /// The leading bit of the significand is stored, as on x87.
    pub explicit_one: bool,
    recent: bool,
    code: Option<u64>,
}

impl Row {
    const fn new(
        names: [&'static str; 3],
        exponent_bits: u32,
        mantissa_bits: u32,
        specials: Specials,
    ) -> Row {
        let [name, python_class, c_name] = names;
        Row {
            name,
            python_class,
            c_name,
            exponent_bits,
            mantissa_bits,
            bias: (1 << (exponent_bits - 1)) - 1,
            specials,
            signed: true,
            has_zero: true,
            explicit_one: false,
            recent: false,
            code: None,
        }
    }
}

/// Declares the table, and a constant for each row. A row's names are those of MLIR's text, Python
/// and C; `field = value` overrides what an IEEE format of these sizes would have.
macro_rules! formats {
    ($($id:ident: $name:literal $python:literal $c:literal $($class:literal)?, $exponent:literal, $mantissa:literal,
        $specials:ident $(, $field:ident = $value:expr)*;)*) => {
        #[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[allow(clippy::upper_case_acronyms)]
        enum RowIndex { $($id),* }

        const ROWS: &[Row] = &[$(Row {
            $($field: $value,)*
            ..Row::new([$name, $python, $c], $exponent, $mantissa, Specials::$specials)
        }),*];

        impl FloatFormat {
            $(#[doc = concat!("The format of `", $name, "`.")]
            pub const $id: FloatFormat = FloatFormat(RowIndex::$id);)*
            const ALL: &[FloatFormat] = &[$(FloatFormat::$id),*];
        }
    };
}

/// Hands the table of float formats to the macro `$then`, for what must exist once for each format
/// at compile time, such as the functions of the C library.
///
/// A row starts `CONSTANT: "text" "PythonClass" "CName"`, then has the class in C++ if that
/// differs from the C name, and ends with its parameters, each after a comma.
#[macro_export]
macro_rules! with_float_formats {
    ($then:ident) => {
        $then! {
            F32: "f32" "F32Type" "F32" "Float32", 8, 23, Ieee, code = Some(5);
            F16: "f16" "F16Type" "F16" "Float16", 5, 10, Ieee, code = Some(4);
            BF16: "bf16" "BF16Type" "BF16" "BFloat16", 8, 7, Ieee, code = Some(3);
            F64: "f64" "F64Type" "F64" "Float64", 11, 52, Ieee, code = Some(6);
            TF32: "tf32" "FloatTF32Type" "TF32" "FloatTF32", 8, 10, Ieee, code = Some(21);
            F80: "f80" "F80Type" "F80" "Float80", 15, 64, Ieee, explicit_one = true, code = Some(7);
            F128: "f128" "F128Type" "F128" "Float128", 15, 112, Ieee, code = Some(8);
            F8E5M2: "f8E5M2" "Float8E5M2Type" "Float8E5M2", 5, 2, Ieee, code = Some(22);
            F8E4M3: "f8E4M3" "Float8E4M3Type" "Float8E4M3", 4, 3, Ieee, code = Some(23);
            F8E4M3FN: "f8E4M3FN" "Float8E4M3FNType" "Float8E4M3FN", 4, 3, NanAllOnes, code = Some(24);
            F8E5M2FNUZ: "f8E5M2FNUZ" "Float8E5M2FNUZType" "Float8E5M2FNUZ", 5, 2, NanNegativeZero, bias = 16, code = Some(25);
            F8E4M3FNUZ: "f8E4M3FNUZ" "Float8E4M3FNUZType" "Float8E4M3FNUZ", 4, 3, NanNegativeZero, bias = 8, code = Some(26);
            F8E4M3B11FNUZ: "f8E4M3B11FNUZ" "Float8E4M3B11FNUZType" "Float8E4M3B11FNUZ", 4, 3, NanNegativeZero, bias = 11, code = Some(27);
            F8E3M4: "f8E3M4" "Float8E3M4Type" "Float8E3M4", 3, 4, Ieee, code = Some(28);
            F8E8M0FNU: "f8E8M0FNU" "Float8E8M0FNUType" "Float8E8M0FNU", 8, 0, NanAllOnes, signed = false, has_zero = false, code = Some(32);
            F8E5M3FNU: "f8E5M3FNU" "Float8E5M3FNUType" "Float8E5M3FNU", 5, 3, NanAllOnes, signed = false, recent = true;
            F6E2M3FN: "f6E2M3FN" "Float6E2M3FNType" "Float6E2M3FN", 2, 3, None, code = Some(30);
            F6E3M2FN: "f6E3M2FN" "Float6E3M2FNType" "Float6E3M2FN", 3, 2, None, code = Some(31);
            F4E2M1FN: "f4E2M1FN" "Float4E2M1FNType" "Float4E2M1FN", 2, 1, None, code = Some(29);
        }
    };
}
with_float_formats!(formats);

/// A binary floating-point format: a handle to one row of the table of MLIR's float types.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FloatFormat(RowIndex);

impl FloatFormat {
    #[inline]
    pub(super) const fn row(self) -> &'static Row {
        &ROWS[self.index()]
    }

    /// Every format, in the order of [`index`](Self::index).
    pub fn all() -> impl ExactSizeIterator<Item = FloatFormat> + Clone {
        Self::ALL.iter().copied()
    }

    /// The position in [`all`](Self::all), for dense side tables. Not stable between versions.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The format that MLIR's text calls `name`.
    pub fn from_name(name: &[u8]) -> Option<Self> {
        Self::all().find(|format| format.name().as_bytes() == name)
    }

    /// The name in MLIR's text, such as `f8E5M2`.
    pub const fn name(self) -> &'static str {
        self.row().name
    }

    /// The class in `mlir.ir`, such as `Float8E5M2Type`.
    pub const fn python_class(self) -> &'static str {
        self.row().python_class
    }

    /// The `X` of `mlirTypeIsAX` and `mlirXTypeGet`, such as `Float8E5M2`.
    pub const fn c_name(self) -> &'static str {
        self.row().c_name
    }

    /// The number of bits in a value.
    #[inline]
    pub const fn width(self) -> u32 {
        let row = self.row();
        row.signed as u32 + row.exponent_bits + row.mantissa_bits
    }

    /// The bytes that an element takes in dense data: three for `tf32`, ten for `f80`.
    #[inline]
    pub const fn storage_bytes(self) -> usize {
        self.width().div_ceil(8) as usize
    }

    /// The number of the type in bytecode, if it has one; any type can be written as its text.
    pub(crate) const fn bytecode_code(self) -> Option<u64> {
        self.row().code
    }

    /// Whether the format is newer than LLVM 22.
    pub(crate) const fn is_recent(self) -> bool {
        self.row().recent
    }

    /// The bits of the significand, the leading one included.
    #[inline]
    pub const fn precision(self) -> u32 {
        self.row().mantissa_bits + !self.row().explicit_one as u32
    }

    /// The binary exponent of the smallest normal number.
    #[inline]
    pub const fn min_exponent(self) -> i32 {
        self.row().has_zero as i32 - self.row().bias
    }

    /// The binary exponent of the largest number.
    pub const fn max_exponent(self) -> i32 {
        (self.largest_magnitude() >> self.row().mantissa_bits) as i32 - self.row().bias
    }

    /// Whether the format has infinities.
    pub const fn has_infinity(self) -> bool {
        matches!(self.row().specials, Specials::Ieee)
    }

    /// Whether the format has a NaN.
    pub const fn has_nan(self) -> bool {
        !matches!(self.row().specials, Specials::None)
    }

    /// Whether the format has negative numbers.
    pub const fn is_signed(self) -> bool {
        self.row().signed
    }

    /// Whether the format has a zero.
    pub const fn has_zero(self) -> bool {
        self.row().has_zero
    }

    /// Whether the format tells `-0.0` from `0.0`.
    pub const fn has_negative_zero(self) -> bool {
        self.is_signed()
            && self.has_zero()
            && !matches!(self.row().specials, Specials::NanNegativeZero)
    }

    /// Whether every value of `other`, its signed zero, infinities and NaN included, is one of
    /// ours.
    pub fn contains(self, other: FloatFormat) -> bool {
        let features = [
            Self::has_infinity,
            Self::has_nan,
            Self::is_signed,
            Self::has_zero,
            Self::has_negative_zero,
        ];
        let lowest_bit = |format: FloatFormat| format.min_exponent() - format.precision() as i32;
        features.iter().all(|has| has(self) || !has(other))
            && self.precision() >= other.precision()
            && lowest_bit(self) <= lowest_bit(other)
            && super::ApFloat::largest(other)
                .convert(self, super::RoundingMode::TowardZero)
                .is_exact
    }

    /// The mask of all bits but the sign.
    #[inline]
    pub(super) const fn magnitude_mask(self) -> u128 {
        (1 << (self.row().exponent_bits + self.row().mantissa_bits)) - 1
    }

    /// The sign bit, or 0 if there is none.
    #[inline]
    pub(super) const fn sign_mask(self) -> u128 {
        if self.row().signed { self.magnitude_mask() + 1 } else { 0 }
    }

    /// The code of the largest number.
    #[inline]
    pub(super) const fn largest_magnitude(self) -> u128 {
        self.magnitude_mask()
            - match self.row().specials {
                Specials::Ieee => 1 << self.row().mantissa_bits,
                Specials::NanAllOnes => 1,
                Specials::NanNegativeZero | Specials::None => 0,
            }
    }
}

impl fmt::Display for FloatFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl fmt::Debug for FloatFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
