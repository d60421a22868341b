//! What the fuzzer does with an input. Each check panics if Tilir panics, writes what it cannot read back, or turns
//! valid IR into invalid IR. To refuse the input is fine.
//!
//! `cargo xtask fuzz` searches for such inputs, and `cargo test` replays those in `fuzz/findings`.

mod mutation;
mod targets;

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::Cursor;
use std::path::Path;

use driver::{Captured, Format, Opt, Ptoas, Registry, Run, Tool, read_module};
pub use mutation::{mutated, reworked};
pub use targets::editor;
use tilir_ir::Source;
use tilir_ir::interpret::{Array, Datum};
use tilir_ir::num::Number;

/// One kind of input.
pub struct Target {
    /// Also the name of its folder of findings.
    pub name: &'static str,
    check: fn(&[u8]),
}

impl Target {
    /// Every target.
    pub const ALL: &[Self] = &[
        Self { name: "text", check: |input| module(input, Format::Text) },
        Self { name: "pipeline", check: pipeline },
        Self { name: "bytecode", check: |input| module(input, Format::Bytecode) },
        Self { name: "flatbuffer", check: |input| module(input, Format::TosaFlatBuffer) },
        Self { name: "npy", check: npy },
        Self { name: "program", check: targets::program::check },
        Self { name: "kernel", check: targets::kernel::check },
        Self { name: "arrays", check: targets::arrays::check },
        Self { name: "editor", check: editor::check },
    ];

    /// Takes an input as far as it goes.
    pub fn run(&self, input: &[u8]) {
        // Messages quote the input, so one that holds the text of an internal error would look like a failure.
        let letters = |text: &[u8]| {
            String::from_iter(
                text.iter().filter(|byte| byte.is_ascii_alphabetic()).map(|&byte| char::from(byte)),
            )
        };
        let text = letters(input);
        if !INTERNAL_ERRORS.iter().any(|words| text.contains(&letters(words.as_bytes()))) {
            (self.check)(input);
        }
    }

    /// The target with a given name.
    pub fn named(name: &str) -> Option<&'static Self> {
        Self::ALL.iter().find(|target| target.name == name)
    }
}

/// The runs of `tilir-opt` for a module in whose text a word occurs.
#[rustfmt::skip]
const RUNS: &[(&str, &[&str])] = &[
    ("", &["--canonicalize", "--cse", "--sccp", "--loop-invariant-code-motion", "--inline", "--symbol-dce"]),
    ("^bb", &["--canonicalize=region-simplify=aggressive top-down=false", "--view-op-graph"]),
    ("tosa.", &["--tosa-infer-shapes", "--tosa-report", "--tosa-infer-target", "--tosa-validate"]),
    ("tosa.", &["--tosa-make-broadcastable", "--tosa-optional-decompositions", "--tosa-optimize"]),
    ("tosa.", &["--tosa-convert-integer-type-to-signless", "--tosa-narrow-f64-to-f32", "--tosa-narrow-i64-to-i32"]),
    ("tosa.", &["--tosa-input-shape=batch=2", "--tosa-attach-target=profiles=pro_int,pro_fp", "--tosa-legalize"]),
    ("pto.", &["--pto-lint"]),
];

/// The text by which an internal error is told from a rejection of the input.
const INTERNAL_ERRORS: [&str; 2] = ["does not read back", "the IR was valid before"];

/// Panics if a run ended with an internal error, and otherwise gives what it wrote, if it succeeded.
pub fn output_of(run: Captured) -> Option<Vec<u8>> {
    assert_no_internal_error(&run.stderr);
    run.succeeded.then_some(run.stdout)
}

#[track_caller]
fn assert_no_internal_error(report: &str) {
    assert!(!INTERNAL_ERRORS.iter().any(|words| report.contains(words)), "{report}");
}

/// Whether a pass may turn the result `old` into `new`: poison into anything, and one NaN into another.
pub fn refines(new: &Datum, old: &Datum) -> bool {
    let is_nan =
        |datum: &Datum| matches!(datum, Datum::Number(Number::Float(value)) if value.is_nan());
    if let (Datum::Array(new), Datum::Array(old)) = (new, old) {
        let element = |array: &Array, index| Datum::from_element(array.get(index));
        let count = if new.is_splat() && old.is_splat() { old.len().min(1) } else { old.len() };
        return new.shape() == old.shape()
            && (0..count).all(|index| refines(&element(new, index), &element(old, index)));
    }
    new == old || *old == Datum::Poison || is_nan(new) && is_nan(old)
}

/// The variable that names the folder for [`offer_seed`].
pub const SEED_FOLDER: &str = "FUZZ_SEEDS";

/// Gives the fuzzer a module that a test has built, if `cargo xtask fuzz` has asked for those.
pub fn offer_seed(text: &str) {
    if let Some(folder) = std::env::var_os(SEED_FOLDER) {
        let name = BuildHasherDefault::<DefaultHasher>::new().hash_one(text).to_string();
        std::fs::write(Path::new(&folder).join(name), text).expect("the folder for seeds exists");
    }
}

fn opt(flags: &[&str], input: &[u8]) -> Captured {
    Opt::default().capture(
        &[&["--allow-unregistered-dialect", "--mlir-disable-threading"], flags].concat(),
        input,
    )
}

fn module(input: &[u8], format: Format) {
    let read = || assert_reads_back(input);
    let Some(text) = (Format::of(input) == format).then(read).flatten() else { return };
    let text = String::from_utf8_lossy(&text);
    for (_, flags) in RUNS.iter().filter(|(word, _)| text.contains(word)) {
        output_of(opt(flags, input));
    }
    if let Some(file) = text.contains("tosa.").then(|| flatbuffer(input)).flatten() {
        assert_opens(&file);
    }
    if text.contains("pto.") {
        for level in ["--pto-level=level2", "--pto-level=level3"] {
            output_of(Ptoas.capture(&[level, "--enable-insert-sync"], input));
        }
    }
}

/// Writes a module as text and as bytecode, and reads both back. Gives the text, if the module is valid.
fn assert_reads_back(input: &[u8]) -> Option<Vec<u8>> {
    let round_trip = |input: &[u8]| opt(&["--verify-roundtrip", "--mlir-print-debuginfo"], input);
    let mut run = round_trip(input);
    // As in MLIR, the affine `a + (b + c)` is printed without parentheses, and may then be simplified further.
    if ["affine_map<", "affine_set<"].iter().any(|it| run.stderr.contains(it)) {
        run = round_trip(&output_of(opt(&[], input))?);
    }
    let text = output_of(run)?;
    output_of(opt(&["--emit-bytecode"], input)).inspect(|file| assert_opens(file));
    Some(text)
}

fn assert_opens(file: &[u8]) {
    let back = opt(&[], file);
    assert!(back.succeeded, "{:?} does not read back: {}", Format::of(file), back.stderr);
}

/// Nothing for a file of more than a megabyte: the format spells out splats of any size.
fn flatbuffer(input: &[u8]) -> Option<Vec<u8>> {
    let module =
        read_module(&Registry::standard().context(), &Source::new("input", input.to_vec())).ok()?;
    let mut file = Cursor::new(vec![0; 1 << 20].into_boxed_slice());
    tilir_tosa_flatbuffer::encode(module.op()).ok()?.write_to(&mut file).ok()?;
    Some(file.get_ref()[..file.position() as usize].into())
}

fn pipeline(input: &[u8]) {
    if let Ok(text) = str::from_utf8(input) {
        let flags = ["--pass-pipeline", text, "--dump-pass-pipeline"];
        output_of(opt(&flags, include_bytes!("../fuzz/module.mlir")));
    }
}

fn npy(input: &[u8]) {
    let model = concat!(env!("CARGO_MANIFEST_DIR"), "/fuzz/identities.mlir");
    for function in ["f32", "f16", "bf16", "i1", "i4", "i8", "i32", "i48"] {
        let run = |input| {
            Run.capture(&[model, "--function", function, "--input", "-", "--output", "-"], input)
        };
        let first = run(input);
        if first.stderr.contains("as a .npy file") {
            return;
        }
        if let Some(written) = output_of(first) {
            assert!(run(&written).stdout == written, "an array of {function} does not read back");
        }
    }
}
