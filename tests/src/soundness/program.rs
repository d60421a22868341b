//! Random programs, as text.

use std::fmt::{self, Display, Write};

use fastrand::Rng;
use tilir_ir::num::{ApFloat, ApInt, FloatFormat};

use super::arith::{OPS, THEMES};

/// A scalar type.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Ty {
    name: &'static str,
    pub width: u32,
}

impl Ty {
    pub const BOOL: Ty = Ty::int("i1", 1);
    pub const I4: Ty = Ty::int("i4", 4);
    pub const I8: Ty = Ty::int("i8", 8);
    pub const INDEX: Ty = Ty::int("index", 64);

    const fn int(name: &'static str, width: u32) -> Ty {
        Ty { name, width }
    }

    const fn float(format: FloatFormat) -> Ty {
        Ty { name: format.name(), width: format.width() }
    }

    fn format(self) -> Option<FloatFormat> {
        FloatFormat::from_name(self.name.as_bytes())
    }

    pub fn is_float(self) -> bool {
        self.format().is_some()
    }
}

impl Display for Ty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

const I3: Ty = Ty::int("i3", 3);
const F4: Ty = Ty::float(FloatFormat::F4E2M1FN);
const F8_IEEE: Ty = Ty::float(FloatFormat::F8E5M2);
const F8_FINITE: Ty = Ty::float(FloatFormat::F8E4M3FN);
const F8_ONE_ZERO: Ty = Ty::float(FloatFormat::F8E4M3FNUZ);
const F32: Ty = Ty::float(FloatFormat::F32);
const I64: Ty = Ty::int("i64", 64);

pub const INTEGERS: &[Ty] =
    &[Ty::BOOL, I3, Ty::I4, Ty::I8, Ty::int("i16", 16), I64, Ty::int("i130", 130)];
pub const FLOATS: &[Ty] = &[
    F4,
    F8_IEEE,
    F8_FINITE,
    F8_ONE_ZERO,
    Ty::float(FloatFormat::F8E3M4),
    Ty::float(FloatFormat::F16),
    F32,
];

/// The arguments of `@main`. All lists but the last have at most 8 bits, so every input can be
/// tried.
const INTEGER_INPUTS: &[&[Ty]] =
    &[&[Ty::I8], &[Ty::I4], &[Ty::I4, Ty::I4], &[I3, I3, Ty::BOOL], &[Ty::INDEX, I64]];
const FLOAT_INPUTS: &[&[Ty]] =
    &[&[F8_IEEE], &[F8_IEEE], &[F8_FINITE], &[F8_ONE_ZERO], &[F4, F4], &[F32, F32]];

/// A value that is in scope.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Value {
    number: usize,
    pub ty: Ty,
}

impl Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "%v{}", self.number)
    }
}

pub fn commas(items: impl IntoIterator<Item = impl Display>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

/// `%a, %b : i8, i4`, or nothing.
pub fn with_types(values: &[Value]) -> String {
    if values.is_empty() {
        String::new()
    } else {
        format!("{} : {}", commas(values), commas(types_of(values)))
    }
}

/// `%a: i8, %b: i4`
pub fn declared(values: &[Value]) -> String {
    commas(values.iter().map(|value| format!("{value}: {}", value.ty)))
}

pub fn types_of(values: &[Value]) -> Vec<Ty> {
    values.iter().map(|value| value.ty).collect()
}

/// Writes one module.
pub struct Generator {
    pub rng: Rng,
    /// The arith ops that this module draws from.
    pub ops: Vec<&'static str>,
    /// The values that may be used, oldest first. Constants are made as they are needed.
    pub scope: Vec<Value>,
    /// The name, arguments and results of each function so far.
    pub functions: Vec<(String, Vec<Ty>, Vec<Ty>)>,
    pub text: String,
    names: usize,
}

impl Generator {
    pub fn new(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let mut ops =
            if rng.bool() { THEMES[rng.usize(..THEMES.len())].to_vec() } else { Vec::new() };
        while ops.len() < 2 || rng.u8(..4) == 0 {
            ops.push(OPS[rng.usize(..OPS.len())]);
        }
        Self { rng, ops, scope: Vec::new(), functions: Vec::new(), text: String::new(), names: 0 }
    }

    /// A module whose `@main` is a few arith ops.
    pub fn straight_line(mut self) -> String {
        let starts_from_floats = self.ops[0].ends_with('f') || self.ops[0].starts_with("fp");
        let inputs = self.pick(if starts_from_floats { FLOAT_INPUTS } else { INTEGER_INPUTS });
        self.function("@main", inputs, |this| {
            for _ in 0..this.rng.u8(2..6) {
                let name = this.ops[this.rng.usize(..this.ops.len())];
                this.arith(name);
            }
        });
        self.text
    }

    /// A module with control flow, calls, memory and effects.
    pub fn structured(mut self) -> String {
        self.ops.extend(["addi", "cmpi"]);
        for ty in INTEGERS.iter().chain(FLOATS).chain([&Ty::INDEX]) {
            self.line(format!("func.func private @observe_{ty}({ty})"));
        }
        let inputs = self.pick(&INTEGER_INPUTS[1..4]);
        for index in 0..self.rng.u8(..3) {
            self.function(&format!("private @helper{index}"), inputs, |this| this.blocks(1));
        }
        self.function("@main", inputs, |this| this.blocks(2));
        self.text
    }

    fn function(&mut self, name: &str, inputs: &[Ty], body: impl FnOnce(&mut Self)) {
        let before = std::mem::take(&mut self.text);
        let arguments = self.fresh(inputs);
        self.scope = arguments.clone();
        body(self);
        let mut results: Vec<_> = self.scope.iter().rev().copied().take(4).collect();
        let mut is_last = true;
        results.retain(|_| std::mem::take(&mut is_last) || self.rng.bool());
        let (types, body) = (types_of(&results), std::mem::replace(&mut self.text, before));
        self.line(format!("func.func {name}({}) -> ({}) {{", declared(&arguments), commas(&types)));
        self.line(format!("{body}return {}\n}}", with_types(&results)));
        self.functions.push((name.trim_start_matches("private ").into(), inputs.to_vec(), types));
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.rng.usize(..items.len())]
    }

    pub fn line(&mut self, text: impl Display) {
        writeln!(self.text, "{text}").unwrap();
    }

    pub fn fresh_name(&mut self) -> usize {
        self.names += 1;
        self.names
    }

    /// New names, which are not in scope yet.
    pub fn fresh(&mut self, types: &[Ty]) -> Vec<Value> {
        types.iter().map(|&ty| Value { number: self.fresh_name(), ty }).collect()
    }

    /// Appends an op, whose results stay out of scope.
    pub fn emit(&mut self, types: &[Ty], op: impl Display) -> Vec<Value> {
        let results = self.fresh(types);
        self.line(format!(
            "{}{}{op}",
            commas(&results),
            if results.is_empty() { "" } else { " = " }
        ));
        results
    }

    /// Appends an op, and brings its results into scope.
    pub fn define(&mut self, types: &[Ty], op: impl Display) -> Vec<Value> {
        let results = self.emit(types, op);
        self.scope.extend(&results);
        results
    }

    pub fn literal(&mut self, ty: Ty, text: impl Display) -> Value {
        self.emit(&[ty], format!("arith.constant {text} : {ty}"))[0]
    }

    /// A constant, mostly one that some rewrite looks for.
    fn constant(&mut self, ty: Ty) -> Value {
        if self.rng.u8(..40) == 0 {
            return self.emit(&[ty], format!("ub.poison : {ty}"))[0];
        }
        let width = ty.width.min(128);
        let bits = match ty.format() {
            _ if self.rng.u8(..3) == 0 => self.rng.u128(..),
            Some(format) => {
                let edges = [
                    0.0,
                    -0.0,
                    1.0,
                    -1.0,
                    2.5,
                    -3.5,
                    8.0,
                    128.0,
                    f64::INFINITY,
                    f64::NEG_INFINITY,
                    f64::NAN,
                ];
                ApFloat::from_f64(format, self.pick(&edges)).bits()
            }
            None => {
                let sign = 1 << (width - 1);
                self.pick(&[0, 1, 2, 4, 5, u128::MAX, sign, sign - 1, (width / 2).into()])
            }
        };
        match ty.format() {
            Some(format) => self.literal(ty, ApFloat::from_bits(format, bits)),
            None => self.literal(ty, ApInt::from_i128(ty.width, bits as i128)),
        }
    }

    /// A value in scope whose type fits, preferably a recent one; failing that, a constant.
    pub fn operand_where(&mut self, fits: impl Fn(Ty) -> bool) -> Value {
        let candidates: Vec<_> =
            self.scope.iter().copied().filter(|value| fits(value.ty)).collect();
        match candidates.last() {
            Some(&last) if self.rng.bool() => last,
            Some(_) if self.rng.u8(..8) != 0 => self.pick(&candidates),
            _ => {
                let types: Vec<_> = INTEGERS
                    .iter()
                    .chain(FLOATS)
                    .chain([&Ty::INDEX])
                    .copied()
                    .filter(|&ty| fits(ty))
                    .collect();
                let ty = self.pick(&types);
                self.constant(ty)
            }
        }
    }

    /// A value or a constant of type `ty`.
    pub fn operand(&mut self, ty: Ty) -> Value {
        if self.rng.u8(..5) < 2 {
            self.constant(ty)
        } else {
            self.operand_where(|other| other == ty)
        }
    }

    pub fn operands(&mut self, types: &[Ty]) -> Vec<Value> {
        types.iter().map(|&ty| self.operand(ty)).collect()
    }
}
