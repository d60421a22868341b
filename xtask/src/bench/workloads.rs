//! The jobs that are timed. A new one is a row here, and a generator in `inputs` if none fits.

use std::io::{Result, Write};

use super::inputs::{count, linalg, pto, scalar, tosa};

/// Writes an input of a given size.
pub type Generator = fn(&mut dyn Write, usize) -> Result<()>;

/// One job for Tilir and its peers.
pub struct Workload {
    pub name: &'static str,
    pub generate: Generator,
    /// A small size and a large one.
    pub sizes: [usize; 2],
    pub job: Job,
    /// Whether the input is valid, so that the tools must succeed; otherwise they must refuse it.
    pub valid: bool,
}

/// What is done with the input, and through which interface.
#[derive(Clone, Copy)]
pub enum Job {
    /// `tilir-opt` with flags.
    Opt(&'static [&'static str]),
    /// The same, on the input as bytecode.
    FromBytecode(&'static [&'static str]),
    ToFlatBuffer,
    FromFlatBuffer,
    /// `tilir-run` on a [`tosa::graph`].
    Run,
    /// `tilir-ptoas` with flags.
    Ptoas(&'static [&'static str]),
    /// The example `optimize` of the Rust API, with a pipeline.
    Rust(&'static str),
    /// The example `optimize.c`, with a pipeline.
    C(&'static str),
    /// An example of the Python API, with what it takes between its input and its output.
    Python(&'static str, &'static [&'static str]),
}

const fn row(name: &'static str, generate: Generator, sizes: [usize; 2], job: Job) -> Workload {
    Workload { name, generate, sizes, job, valid: true }
}

impl Workload {
    const fn refused(self) -> Self {
        Workload { valid: false, ..self }
    }
}

const STRICT: &str = "--tosa-validate=strict-op-spec-alignment";
const FULL_TARGET: &str = "--tosa-attach-target=profiles=pro_int,pro_fp level=8k";
const VALIDATE: Job = Opt(&[FULL_TARGET, STRICT]);
const WRONG_PROFILE: Job = Opt(&["--tosa-attach-target=profiles=pro_int level=8k", STRICT]);
const PRINT: Job = Opt(&[]);
const SIMPLIFY: Job = Opt(&["--canonicalize", "--cse"]);

const SIMPLIFYING: &str = "builtin.module(canonicalize,cse)";
const VALIDATING: &str =
    "builtin.module(tosa-attach-target{profiles=pro_fp level=8k},tosa-validate)";

use Job::*;

#[rustfmt::skip]
pub const WORKLOADS: &[Workload] = &[
    // Text
    row("print-graph",         tosa::graph,                 [20, 10_000],     PRINT),
    row("print-scalars",       scalar::chain_of_ops,        [100, 100_000],   PRINT),
    row("print-functions",     scalar::small_functions,     [20, 20_000],     PRINT),
    row("print-blocks",        scalar::branches,            [20, 20_000],     PRINT),
    row("long-names",          scalar::long_names,          [20, 10_000],     PRINT),
    row("deep-regions",        scalar::deep_regions,        [1, 100],         PRINT),
    row("distinct-types",      scalar::distinct_types,      [100, 100_000],   PRINT),
    row("distinct-attributes", scalar::distinct_attributes, [100, 50_000],    PRINT),
    row("literal-f32",         scalar::f32_literal,         [1000, 1_000_000], PRINT),
    row("literal-f16",         scalar::f16_literal,         [1000, 1_000_000], PRINT),
    row("literal-integer",     scalar::integer_literal,     [1000, 2_000_000], PRINT),
    row("decimal-weights",     tosa::inline_weights,        [1, 4],           Opt(&["--mlir-print-elementsattrs-with-hex-if-larger=-1"])),
    row("generic-form",        scalar::generic_form,        [100, 100_000],   Opt(&["--mlir-print-op-generic"])),
    row("unregistered",        scalar::unregistered,        [100, 100_000],   Opt(&["--allow-unregistered-dialect"])),
    row("locations",           scalar::locations,           [100, 50_000],    Opt(&["--mlir-print-debuginfo"])),
    row("errors-sections",     scalar::faulty_sections,     [10, 1000],       Opt(&["--split-input-file"])).refused(),
    // Binary formats
    row("bytecode-write",      tosa::graph,                 [20, 10_000],     Opt(&["--emit-bytecode"])),
    row("bytecode-write-weights", tosa::inline_weights,     [1, 80],          Opt(&["--emit-bytecode"])),
    row("bytecode-read",       tosa::graph,                 [20, 10_000],     FromBytecode(&[])),
    row("bytecode-read-weights", tosa::inline_weights,      [1, 80],          FromBytecode(&[])),
    row("bytecode-both",       scalar::locations,           [100, 50_000],    FromBytecode(&["--emit-bytecode"])),
    row("flatbuffer-write",    tosa::graph,                 [20, 3000],       ToFlatBuffer),
    row("flatbuffer-write-weights", tosa::inline_weights,   [1, 80],          ToFlatBuffer),
    row("flatbuffer-read",     tosa::graph,                 [20, 3000],       FromFlatBuffer),
    row("flatbuffer-read-weights", tosa::inline_weights,    [1, 80],          FromFlatBuffer),
    // Generic passes
    row("simplify-scalars",    scalar::redundant,           [30, 20_000],     SIMPLIFY),
    row("simplify-loops",      scalar::loops,               [30, 10_000],     SIMPLIFY),
    row("simplify-blocks",     scalar::branches,            [20, 10_000],     SIMPLIFY),
    row("simplify-graph",      tosa::graph,                 [20, 10_000],     SIMPLIFY),
    row("simplify-functions",  scalar::small_functions,     [20, 20_000],     Opt(&["--pass-pipeline=builtin.module(func.func(canonicalize,cse))"])),
    row("sccp",                scalar::redundant,           [30, 20_000],     Opt(&["--sccp"])),
    row("code-motion",         scalar::loops,               [30, 10_000],     Opt(&["--loop-invariant-code-motion"])),
    row("inline",              scalar::small_functions,     [20, 5000],       Opt(&["--inline"])),
    row("symbol-dce",          scalar::small_functions,     [20, 20_000],     Opt(&["--symbol-dce"])),
    row("symbol-privatize",    scalar::small_functions,     [20, 20_000],     Opt(&["--symbol-privatize=exclude=f0", "--symbol-dce"])),
    row("strip-debuginfo",     scalar::locations,           [100, 50_000],    Opt(&["--strip-debuginfo"])),
    row("print-op-stats",      tosa::graph,                 [20, 10_000],     Opt(&["--print-op-stats"])),
    row("view-op-graph",       tosa::graph,                 [2, 100],         Opt(&["--view-op-graph"])),
    // Lowering
    row("lower-affine",        scalar::affine_loops,        [30, 10_000],     Opt(&["--lower-affine"])),
    row("scf-to-cf",           scalar::loops,               [30, 10_000],     Opt(&["--convert-scf-to-cf"])),
    row("arith-expand",        scalar::divisions,           [30, 20_000],     Opt(&["--arith-expand"])),
    // TOSA passes
    row("validate-graph",      tosa::graph,                 [20, 10_000],     VALIDATE),
    row("validate-inline-weights", tosa::inline_weights,    [1, 80],          VALIDATE),
    row("validate-resources",  tosa::resource_weights,      [1, 80],          VALIDATE),
    row("errors-validate",     tosa::graph,                 [2, 200],         WRONG_PROFILE).refused(),
    row("infer-shapes",        tosa::unknown_shapes,        [100, 50_000],    Opt(&["--tosa-infer-shapes"])),
    row("constant-fold",       tosa::transposed_weights,    [1, 100],         Opt(&["--tosa-layerwise-constant-fold"])),
    row("reduce-transposes",   tosa::transposes,            [20, 5000],       Opt(&["--tosa-reduce-transposes"])),
    row("decompositions",      tosa::depthwise,             [20, 5000],       Opt(&["--tosa-optional-decompositions"])),
    row("make-broadcastable",  tosa::graph,                 [20, 10_000],     Opt(&["--tosa-make-broadcastable"])),
    row("arith-constants",     tosa::arith_constants,       [50, 20_000],     Opt(&["--tosa-arith-const-to-tosa-const"])),
    row("signless",            tosa::unsigned_moves,        [100, 30_000],    Opt(&["--tosa-convert-integer-type-to-signless"])),
    row("narrow-i64",          tosa::i64_moves,             [100, 30_000],    Opt(&["--tosa-narrow-i64-to-i32=convert-function-boundaries"])),
    row("narrow-f64",          tosa::f64_moves,             [100, 30_000],    Opt(&["--tosa-narrow-f64-to-f32=convert-function-boundaries"])),
    row("report",              tosa::graph,                 [20, 10_000],     Opt(&["--tosa-report"])),
    row("infer-target",        tosa::graph,                 [20, 10_000],     Opt(&["--tosa-infer-target"])),
    row("input-shape",         tosa::unknown_shapes,        [100, 50_000],    Opt(&["--tosa-input-shape=args=arg0:4x8"])),
    row("legalize",            tosa::i64_moves,             [100, 30_000],    Opt(&[FULL_TARGET, "--tosa-legalize"])),
    row("optimize",            tosa::graph,                 [20, 10_000],     Opt(&["--tosa-optimize"])),
    row("optimize-integers",   tosa::quantized_sums,        [2, 200],         Opt(&["--tosa-optimize"])),
    row("lower",               tosa::graph,                 [20, 10_000],     Opt(&["--tosa-lower"])),
    row("run",                 tosa::graph,                 [2, 200],         Run),
    // Linalg
    row("simplify-linalg",     linalg::layers,              [10, 5000],       SIMPLIFY),
    row("generalize",          linalg::layers,              [10, 5000],       Opt(&["--linalg-generalize-named-ops"])),
    row("linalg-to-loops",     linalg::buffer_layers,       [10, 5000],       Opt(&["--convert-linalg-to-loops"])),
    // PTO
    row("ptoas-plan",          pto::kernel,                 [1, 60],          Ptoas(&[])),
    row("ptoas-sync",          pto::kernel,                 [1, 60],          Ptoas(&["--enable-insert-sync"])),
    row("ptoas-pipelining",    pto::kernel,                 [1, 60],          Ptoas(&["--enable-insert-sync", "--enable-pipelining"])),
    row("ptoas-barriers",      pto::kernel,                 [1, 60],          Ptoas(&["--enable-inject-barrier-all-sync", "--emit-pto-ir"])),
    row("pto-lint",            pto::kernel,                 [1, 5000],        Opt(&["--pto-lint"])),
    // The libraries
    row("rust-simplify",       scalar::redundant,           [30, 20_000],     Rust(SIMPLIFYING)),
    row("rust-validate",       tosa::inline_weights,        [1, 80],          Rust(VALIDATING)),
    row("c-simplify",          scalar::redundant,           [30, 20_000],     C(SIMPLIFYING)),
    row("c-validate",          tosa::inline_weights,        [1, 80],          C(VALIDATING)),
    row("python-print",        pto::kernel,                 [1, 5000],        Python("print_kernel.py", &[])),
    row("python-simplify",     scalar::redundant,           [30, 20_000],     Python("optimize.py", &[SIMPLIFYING])),
    row("python-walk",         scalar::loops,               [30, 20_000],     Python("count_types.py", &[])),
    row("python-build",        count,                       [100, 50_000],    Python("build_kernel.py", &[])),
];
