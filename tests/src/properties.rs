//! Seeded property tests: printing and reading back changes nothing, and no input makes the tool panic.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::panic::catch_unwind;

use driver::{Opt, Tool};
use fastrand::Rng;
use tests::{mutated, output_of};

use crate::cases::{for_each_case, run_case};

/// How many times as long as usual to search; `EFFORT=1000 cargo test --release` is a small fuzzer.
pub fn effort() -> usize {
    std::env::var("EFFORT").map_or(1, |effort| effort.parse().expect("EFFORT is a number"))
}

#[test]
fn mutated_cases_never_panic() {
    for_each_case(|case| {
        let mut seed = DefaultHasher::new();
        case.path.file_name().hash(&mut seed);
        let mut rng = Rng::with_seed(seed.finish());
        let (text, runs) = (String::from_utf8_lossy(&case.text), case.runs());
        let code = |section: &str| {
            section
                .lines()
                .filter(|line| !line.trim_start().starts_with("//"))
                .collect::<Vec<_>>()
                .join("\n")
        };
        let sections: Vec<String> = text.split("// -----").map(code).collect();
        for _ in 0..30 * effort() {
            let mut flags = rng.choice(&runs).unwrap().clone();
            flags.retain(|flag| !flag.contains("verify-diagnostics"));
            let section = rng.choice(&sections).unwrap();
            // Half of the mutants are of the generic form, in which ops can be wrong in more ways.
            let generic = rng.bool().then(|| {
                run_case(
                    &[],
                    &["--allow-unregistered-dialect", "--mlir-print-op-generic"],
                    section.as_bytes(),
                )
            });
            let generic = generic
                .filter(|run| run.succeeded)
                .map(|run| String::from_utf8_lossy(&run.stdout).into_owned());
            let mutant = mutated(generic.as_ref().unwrap_or(section), &mut rng);
            let run = catch_unwind(|| {
                output_of(run_case(&flags, &["--verify-roundtrip"], mutant.as_bytes()))
            });
            assert!(
                run.is_ok(),
                "with {flags:?}, this mutant of {}:\n{mutant}",
                case.path.display()
            );
        }
    });
}

/// Writes random valid text over the builtin types and attributes.
struct Generator(Rng);

impl Generator {
    fn pick(&mut self, choices: &[&str]) -> String {
        self.0.choice(choices).unwrap().to_string()
    }

    fn list(&mut self, most: usize, mut item: impl FnMut(&mut Self) -> String) -> String {
        (0..self.0.usize(..=most)).map(|_| item(self)).collect::<Vec<_>>().join(", ")
    }

    fn string(&mut self) -> String {
        format!(
            "\"{}\"",
            (0..self.0.usize(..6)).map(|_| format!("\\{:02X}", self.0.u8(..))).collect::<String>()
        )
    }

    /// A number type, and a function of random bits that gives one of its values.
    fn number_type(&mut self) -> (String, impl Fn(u128) -> String + use<>) {
        let floats = [
            ("f16", 16),
            ("bf16", 16),
            ("f32", 32),
            ("f64", 64),
            ("f128", 128),
            ("tf32", 19),
            ("f8E4M3FN", 8),
            ("f8E5M2FNUZ", 8),
            ("f8E8M0FNU", 8),
            ("f6E2M3FN", 6),
            ("f4E2M1FN", 4),
        ];
        let (name, width) = match self.0.choice(floats).filter(|_| self.0.bool()) {
            Some((name, width)) => (name.to_owned(), width),
            None => {
                let width = self.0.u32(1..=128);
                (format!("{}{width}", self.pick(&["i", "ui"])), width)
            }
        };
        (name, move |bits: u128| format!("0x{:X}", bits >> (128 - width)))
    }

    fn shape(&mut self, dims: &[&str]) -> String {
        (0..self.0.usize(..4)).map(|_| self.pick(dims) + "x").collect()
    }

    fn ty(&mut self, depth: usize) -> String {
        let element = self.number_type().0;
        match self.0.u8(..if depth == 0 { 6 } else { 9 }) {
            0 => element,
            1 => self.pick(&[
                "index",
                "none",
                "complex<f32>",
                "si7",
                "!other.type<a, [1]>",
                "tensor<*xi1>",
                "memref<*xf32, 1>",
            ]),
            2 => format!("tensor<{}{element}>", self.shape(&["0", "1", "7", "?"])),
            3 => format!("vector<{}{element}>", self.shape(&["1", "4", "[2]"])),
            4 => format!("memref<{}{element}>", self.shape(&["0", "3", "?"])),
            5 => format!(
                "memref<4x?x{element}, {}>",
                self.pick(&["strided<[?, 1], offset: 2>", "affine_map<(i, j) -> (j, i)>"])
            ),
            6 => format!("tuple<{}>", self.list(3, |it| it.ty(depth - 1))),
            7 => format!(
                "({}) -> ({})",
                self.list(2, |it| it.ty(depth - 1)),
                self.list(2, |it| it.ty(depth - 1))
            ),
            _ => format!("tensor<2x{element}, {}>", self.attr(depth - 1)),
        }
    }

    /// A sum with each variable once. As in MLIR, other expressions may be simplified further each time they are read.
    fn affine(&mut self) -> String {
        let mut term = |variable: &str| {
            let (operator, operand) =
                (self.pick(&["*", "mod", "floordiv", "ceildiv"]), self.pick(&["2", "3", "s"]));
            format!("({variable} {operator} {operand}) {} ", self.pick(&["+", "-"]))
        };
        term("i") + &term("j") + &self.pick(&["0", "5", "s"])
    }

    fn location(&mut self, depth: usize) -> String {
        match self.0.u8(..if depth == 0 { 2 } else { 5 }) {
            0 => "unknown".into(),
            1 => format!("{}:{}:{}", self.string(), self.0.u8(..), self.0.u8(..)),
            2 => format!("{}({})", self.string(), self.location(depth - 1)),
            3 => format!("callsite({} at {})", self.location(depth - 1), self.location(depth - 1)),
            _ => format!("fused[{}]", self.list(3, |it| it.location(depth - 1))),
        }
    }

    fn attr(&mut self, depth: usize) -> String {
        let (ty, value) = self.number_type();
        match self.0.u8(..if depth == 0 { 7 } else { 10 }) {
            0 => format!("{} : {ty}", value(self.0.u128(..))),
            1 => self.string(),
            2 => self.pick(&[
                "unit",
                "true",
                "@a::@\"b c\"",
                "#other.attr<\"}\">",
                "array<i16: -1, 2>",
                "array<f32>",
                "1.0e-3",
            ]),
            3 | 4 => {
                // Over 100 elements are printed in hex.
                let count = *self.0.choice(&[1, 2, 9, 101]).unwrap();
                let values: Vec<_> = (0..count).map(|_| value(self.0.u128(..))).collect();
                format!("dense<[{}]> : tensor<{count}x{ty}>", values.join(", "))
            }
            5 => format!("affine_map<(i, j)[s] -> ({})>", self.list(2, Self::affine)),
            6 => format!("loc({})", self.location(2)),
            7 => format!("[{}]", self.list(3, |it| it.attr(depth - 1))),
            8 => format!("{{a = {}, \"b c\" = {}}}", self.attr(depth - 1), self.attr(depth - 1)),
            _ => self.ty(depth - 1),
        }
    }

    /// A few ops that use `values`, which are names with their types.
    fn ops(&mut self, mut values: Vec<(String, String)>, depth: usize) -> String {
        let mut text = String::new();
        for _ in 0..self.0.usize(1..4) {
            let used = (0..self.0.usize(..3)).filter_map(|_| self.0.choice(&values).cloned());
            let (operands, types): (Vec<_>, Vec<_>) = used.unzip();
            let (name, ty) = (format!("%v{}", values.len()), self.ty(2));
            let inner = [&values[..], &[(format!("%a{depth}"), ty.clone())]].concat();
            let region = match depth > 0 && self.0.bool() {
                true => format!("({{\n^entry(%a{depth}: {ty}):\n{}}})", self.ops(inner, depth - 1)),
                false => String::new(),
            };
            let (operands, types, attr, loc) =
                (operands.join(", "), types.join(", "), self.attr(2), self.location(2));
            text += &format!(
                "{name} = \"other.op\"({operands}) {region} {{x = {attr}}} : ({types}) -> ({ty}) loc({loc})\n"
            );
            values.push((name, ty));
        }
        text
    }
}

#[test]
fn printing_then_parsing_changes_nothing() {
    let print = |input: &[u8], flags: &[&str]| {
        let run = Opt::default().capture(
            &[&["--allow-unregistered-dialect", "--mlir-print-debuginfo"], flags].concat(),
            input,
        );
        assert!(run.succeeded, "{}\n{}", String::from_utf8_lossy(input), run.stderr);
        String::from_utf8(run.stdout).unwrap()
    };
    for seed in 0..100 * effort() as u64 {
        let input = format!(
            "module {{\n{}}} loc(unknown)",
            Generator(Rng::with_seed(seed)).ops(Vec::new(), 2)
        );
        let printed = print(input.as_bytes(), &["--verify-roundtrip"]);
        assert_eq!(print(printed.as_bytes(), &[]), printed, "seed {seed}");
    }
}
