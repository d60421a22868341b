//! The jobs that are timed. A new one is a row here, and a generator in `inputs` if none fits.

use super::inputs::{Generator, count, linalg, network, pto, scalar, text, tosa};

pub type Flags = &'static [&'static str];

pub const OUR_OUTPUT: &str = "ours.out";
/// The reference model writes no other kind of file.
pub const PEER_OUTPUT: &str = "peer.npy";

/// One job for Tilir and its peers.
pub struct Workload {
    pub name: &'static str,
    pub generator: Generator,
    pub generator_name: &'static str,
    /// A small size and a large one.
    pub sizes: [usize; 2],
    /// The flags with which `tilir-opt` makes the job's input from the generated text, if that is not it.
    pub preparation: Flags,
    /// The name and the type of each random array that the job reads.
    pub arrays: &'static [(&'static str, &'static str)],
    pub job: Job,
    pub has_peers: bool,
    /// The peers' flags, if they are not Tilir's.
    pub peer_flags: Option<Flags>,
    /// What the table calls the peer, if that is not the program that is started.
    pub peer_name: Option<&'static str>,
    /// Whether the tools must accept the input; otherwise they must refuse it.
    pub is_valid: bool,
}

/// What is done with the input, and through which interface.
#[derive(Clone, Copy)]
pub enum Job {
    /// `tilir-opt`, beside the tools like `mlir-opt`.
    Opt(Flags),
    /// `tilir-opt`, beside `tosa-translate`.
    Translate(Flags),
    /// `tilir-ptoas`, beside `ptoas`.
    Ptoas(Flags),
    /// `tilir-run`, beside the reference model.
    Run(Flags),
    /// `tilir-run --compare`, with the flags with which `tilir-opt` makes the other model, and then its own.
    Compare(Flags, Flags),
    /// An edit in `tilir-lsp`, beside `mlir-lsp-server`.
    Edit,
    /// The example `optimize` of the Rust API, with a pipeline.
    Rust(&'static str),
    /// The example `optimize.c`, with a pipeline.
    C(&'static str),
    /// An example of the Python API, with what it takes between its input and its output.
    Script(&'static str, Flags),
    /// One call from Python, by the name of its function in `calls.py`.
    Call(&'static str),
}

impl Workload {
    const fn after(self, preparation: Flags) -> Self {
        Self { preparation, ..self }
    }

    const fn reading(self, arrays: &'static [(&'static str, &'static str)]) -> Self {
        Self { arrays, ..self }
    }

    const fn against(self, peer_flags: Flags) -> Self {
        Self { peer_flags: Some(peer_flags), ..self }
    }

    const fn beside(self, peer_name: &'static str) -> Self {
        Self { peer_name: Some(peer_name), ..self }
    }

    const fn alone(self) -> Self {
        Self { has_peers: false, ..self }
    }

    const fn refused(self) -> Self {
        Self { is_valid: false, ..self }
    }
}

/// Each row has a name, a generator, its sizes and a job, and then calls of the methods above.
macro_rules! workloads {
    ($($name:literal $generator:path, $sizes:expr, $job:expr $(, $method:ident($($arg:expr)?))*;)*) => {
        &[$(Workload {
            name: $name,
            generator: $generator,
            generator_name: stringify!($generator),
            sizes: $sizes,
            preparation: &[],
            arrays: &[],
            job: $job,
            has_peers: true,
            peer_flags: None,
            peer_name: None,
            is_valid: true,
        }$(.$method($($arg)?))*),*]
    };
}

const PRINT: Job = Opt(&[]);
const SIMPLIFY: Job = Opt(&["--canonicalize", "--cse"]);
const GENERIC: Flags = &["--mlir-print-op-generic"];
const BYTECODE: Flags = &["--emit-bytecode"];
const FLATBUFFER: Flags = &["--emit-tosa"];

const STRICT: &str = "--tosa-validate=strict-op-spec-alignment";
const FULL_TARGET: &str = "--tosa-attach-target=profiles=pro_int,pro_fp level=8k";
const INTEGER_TARGET: &str = "--tosa-attach-target=profiles=pro_int level=8k";
const VALIDATE: Job = Opt(&[FULL_TARGET, STRICT]);
const MLIR_LOWERING: Flags = &[
    "--pass-pipeline=builtin.module(func.func(tosa-to-linalg-named,tosa-to-linalg,tosa-to-arith,tosa-to-tensor,cse))",
];
const MLIR_INTEGER_LOWERING: Flags = &[
    "--pass-pipeline=builtin.module(func.func(tosa-optional-decompositions,tosa-to-linalg-named,tosa-to-linalg,\
     tosa-to-arith{include-apply-rescale},tosa-to-tensor,cse))",
];
/// The steps of `tosa-to-linalg-pipeline`. LLVM 22's also validates, and refuses to pad an image.
const MLIR_PIPELINE: Flags = &[
    "--pass-pipeline=builtin.module(func.func(tosa-optional-decompositions,canonicalize,tosa-infer-shapes,\
     tosa-to-linalg-named,canonicalize,tosa-layerwise-constant-fold,tosa-to-linalg))",
];

const FLOATS: &[(&str, &str)] = &[("image.npy", network::FLOAT_IMAGE)];
const INTEGERS: &[(&str, &str)] = &[("image.npy", network::INTEGER_IMAGE)];
const SAMPLES: &[(&str, &str)] = &[("samples.npy", network::SAMPLES)];
const INFER: Job = Run(&["--input", "image.npy", "--output", OUR_OUTPUT]);
#[rustfmt::skip]
const REFERENCE: Flags =
    &["--ifm_name", "TosaInput_0", "--ifm_file", "image.npy", "--ofm_name", "TosaOutput_0", "--ofm_file", PEER_OUTPUT];
const RANDOM: &str = "--random-inputs=1";

const SYNC: &str = "--enable-insert-sync";
const PLANNED: Flags = &["--pto-plan-memory"];

const SIMPLIFYING: &str = "builtin.module(canonicalize,cse)";
const VALIDATING: &str =
    "builtin.module(tosa-attach-target{profiles=pro_fp level=8k},tosa-validate)";

const IREE: &str = "IREE's module";
const PTOAS: &str = "ptoas's module";
const TOSA_TOOLS: &str = "the reference model's module";

const GRAPH: [usize; 2] = [10, 3000];
const WEIGHTS: [usize; 2] = [2, 60];
const RUNNABLE: [usize; 2] = [2, 200];
const KERNEL: [usize; 2] = [1, 40];

use Job::*;

pub const WORKLOADS: &[Workload] = workloads! {
    // Text
    "print-graph"              network::skeleton,           GRAPH,             PRINT;
    "print-scalars"            scalar::ops,                 [50, 30_000],      PRINT;
    "print-functions"          scalar::functions,           [20, 10_000],      PRINT;
    "print-blocks"             scalar::branches,            [10, 6000],        PRINT;
    "print-linalg"             network::skeleton,           [3, 1000],         PRINT, after(&["--tosa-lower"]);
    "long-names"               text::long_names,            [20, 10_000],      PRINT;
    "deep-regions"             text::deep_regions,          [1, 100],          PRINT;
    "distinct-types"           text::distinct_types,        [100, 40_000],     PRINT;
    "distinct-attributes"      scalar::distinct_attributes, [50, 15_000],      PRINT;
    "literal-f32"              text::f32_literal,           [1000, 400_000],   PRINT;
    "literal-f16"              text::f16_literal,           [1000, 400_000],   PRINT;
    "literal-integer"          text::integer_literal,       [1000, 2_000_000], PRINT;
    "decimal-weights"          network::small,              [2, 200],          Opt(&["--mlir-print-elementsattrs-with-hex-if-larger=-1"]);
    "generic-form"             scalar::ops,                 [50, 30_000],      Opt(GENERIC), after(GENERIC);
    "unregistered"             text::unregistered,          [100, 25_000],     Opt(&["--allow-unregistered-dialect"]);
    "locations"                scalar::locations,           [50, 20_000],      Opt(&["--mlir-print-debuginfo"]);
    "errors-sections"          text::faulty_sections,       [10, 1000],        Opt(&["--split-input-file"]), refused();
    // Binary formats
    "bytecode-write"           network::skeleton,           GRAPH,             Opt(BYTECODE);
    "bytecode-write-weights"   network::inline_weights,     WEIGHTS,           Opt(BYTECODE);
    "bytecode-read"            network::skeleton,           GRAPH,             PRINT, after(BYTECODE);
    "bytecode-read-weights"    network::inline_weights,     WEIGHTS,           PRINT, after(BYTECODE);
    "bytecode-both"            scalar::locations,           [50, 20_000],      Opt(BYTECODE), after(BYTECODE);
    "flatbuffer-write"         network::small,              [5, 1000],         Translate(FLATBUFFER), against(&["--serialize"]);
    "flatbuffer-write-weights" network::inline_weights,     WEIGHTS,           Translate(FLATBUFFER), against(&["--serialize"]);
    "flatbuffer-read"          network::small,              [5, 1000],         Translate(&[]), after(FLATBUFFER), against(&["--deserialize"]);
    "flatbuffer-read-weights"  network::inline_weights,     WEIGHTS,           Translate(&[]), after(FLATBUFFER), against(&["--deserialize"]);
    // Generic passes
    "simplify-scalars"         scalar::redundant,           [30, 15_000],      SIMPLIFY;
    "simplify-loops"           scalar::loops,               [10, 3000],        SIMPLIFY;
    "simplify-blocks"          scalar::branches,            [10, 3000],        SIMPLIFY;
    "simplify-graph"           network::skeleton,           GRAPH,             SIMPLIFY;
    "simplify-functions"       scalar::functions,           [20, 10_000],      Opt(&["--pass-pipeline=builtin.module(func.func(canonicalize,cse))"]);
    "sccp"                     scalar::redundant,           [30, 15_000],      Opt(&["--sccp"]);
    "code-motion"              scalar::loops,               [10, 3000],        Opt(&["--loop-invariant-code-motion"]);
    "inline"                   scalar::functions,           [20, 3000],        Opt(&["--inline"]);
    "symbol-dce"               scalar::functions,           [20, 10_000],      Opt(&["--symbol-dce"]);
    "symbol-privatize"         scalar::functions,           [20, 10_000],      Opt(&["--symbol-privatize=exclude=main", "--symbol-dce"]);
    "strip-debuginfo"          scalar::locations,           [50, 20_000],      Opt(&["--strip-debuginfo"]);
    "print-op-stats"           network::skeleton,           GRAPH,             Opt(&["--print-op-stats"]);
    "view-op-graph"            network::skeleton,           [2, 30],           Opt(&["--view-op-graph"]);
    // Lowering
    "lower-affine"             scalar::affine_loops,        [10, 3000],        Opt(&["--lower-affine"]);
    "scf-to-cf"                scalar::loops,               [10, 3000],        Opt(&["--convert-scf-to-cf"]);
    "arith-expand"             scalar::divisions,           [30, 8000],        Opt(&["--arith-expand"]);
    "reconcile-casts"          scalar::unrealized_casts,    [30, 10_000],      Opt(&["--reconcile-unrealized-casts"]);
    "tosa-lower"               network::skeleton,           [10, 1000],        Opt(&["--tosa-lower"]), against(MLIR_LOWERING);
    "tosa-lower-integers"      network::quantized,          [5, 500],          Opt(&["--tosa-lower"]), against(MLIR_INTEGER_LOWERING);
    "tosa-to-structured"       network::skeleton,           [10, 1000],        Opt(&["--tosa-to-structured", "--cse"]), against(MLIR_LOWERING);
    "tosa-to-linalg-pipeline"  network::skeleton,           [10, 1000],        Opt(&["--tosa-to-linalg-pipeline"]), against(MLIR_PIPELINE);
    "tosa-to-linalg-named"     network::skeleton,           [10, 1000],        Opt(&["--pass-pipeline=builtin.module(func.func(tosa-to-linalg-named))"]);
    "tosa-to-linalg"           tosa::arith_constants,       [10, 1500],        Opt(&["--pass-pipeline=builtin.module(func.func(tosa-to-linalg))"]);
    "tosa-to-arith"            network::skeleton,           GRAPH,             Opt(&["--tosa-to-arith"]);
    "tosa-to-tensor"           network::skeleton,           GRAPH,             Opt(&["--tosa-to-tensor"]);
    "tosa-to-scf"              tosa::conditionals,          [10, 2000],        Opt(&["--tosa-to-scf"]);
    "tosa-to-mlprogram"        tosa::variables,             [20, 2000],        Opt(&["--tosa-to-mlprogram"]);
    // TOSA passes
    "validate-graph"           network::skeleton,           GRAPH,             VALIDATE;
    "validate-inline-weights"  network::inline_weights,     WEIGHTS,           VALIDATE;
    "validate-resources"       network::resource_weights,   WEIGHTS,           VALIDATE;
    "errors-validate"          network::skeleton,           [2, 200],          Opt(&[INTEGER_TARGET, STRICT]), refused();
    "infer-shapes"             tosa::unknown_shapes,        [30, 10_000],      Opt(&["--tosa-infer-shapes"]);
    "constant-fold"            tosa::transposed_weights,    [1, 80],           Opt(&["--tosa-layerwise-constant-fold"]);
    "reduce-transposes"        tosa::transposes,            [10, 2000],        Opt(&["--tosa-reduce-transposes"]);
    "decompositions"           tosa::decomposable,          [10, 1500],        Opt(&["--tosa-optional-decompositions"]);
    "make-broadcastable"       network::skeleton,           GRAPH,             Opt(&["--tosa-make-broadcastable"]);
    "arith-constants"          tosa::arith_constants,       [10, 3000],        Opt(&["--tosa-arith-const-to-tosa-const"]);
    "signless"                 tosa::unsigned_moves,        [50, 15_000],      Opt(&["--tosa-convert-integer-type-to-signless"]);
    "narrow-i64"               tosa::i64_moves,             [50, 15_000],      Opt(&["--tosa-narrow-i64-to-i32=convert-function-boundaries"]);
    "narrow-f64"               tosa::f64_moves,             [50, 15_000],      Opt(&["--tosa-narrow-f64-to-f32=convert-function-boundaries"]);
    "report"                   network::skeleton,           GRAPH,             Opt(&["--tosa-report"]), alone();
    "infer-target"             network::skeleton,           GRAPH,             Opt(&["--tosa-infer-target"]), alone();
    "input-shape"              tosa::unknown_batch,         [30, 10_000],      Opt(&["--tosa-input-shape=batch=4"]), alone();
    "legalize"                 tosa::i64_moves,             [50, 15_000],      Opt(&[FULL_TARGET, "--tosa-legalize"]), alone();
    "fold-scales"              network::small,              [10, 1000],        Opt(&["--tosa-fold-scales"]), alone();
    "simplify-integers"        network::quantized,          [5, 500],          Opt(&["--tosa-simplify-integers"]), alone();
    "prepare-for-npu"          network::quantized,          [5, 500],          Opt(&["--tosa-prepare-for-npu"]), alone();
    "optimize"                 network::skeleton,           GRAPH,             Opt(&["--tosa-optimize"]), alone();
    "optimize-integers"        network::quantized,          [5, 500],          Opt(&["--tosa-optimize"]), alone();
    "quantize"                 network::small,              RUNNABLE,          Opt(&[INTEGER_TARGET, "--tosa-quantize=calibration=samples.npy"]), reading(SAMPLES), alone();
    // Linalg
    "simplify-linalg"          linalg::tensors,             [10, 2000],        SIMPLIFY;
    "simplify-lowered"         network::skeleton,           [3, 1000],         SIMPLIFY, after(&["--tosa-lower"]);
    "generalize"               linalg::tensors,             [10, 2000],        Opt(&["--linalg-generalize-named-ops"]);
    "linalg-to-loops"          linalg::buffers,             [10, 2000],        Opt(&["--convert-linalg-to-loops"]);
    // Running models
    "run-floats"               network::small,              RUNNABLE,          INFER, after(FLATBUFFER), reading(FLOATS), against(REFERENCE);
    "run-integers"             network::quantized,          RUNNABLE,          INFER, after(FLATBUFFER), reading(INTEGERS), against(REFERENCE);
    "run-dump"                 network::small,              RUNNABLE,          Run(&[RANDOM, "--dump", OUR_OUTPUT]), alone();
    "run-lowered"              network::small,              RUNNABLE,          Run(&[RANDOM]), after(&["--tosa-lower"]), alone();
    "compare"                  network::small,              RUNNABLE,          Compare(&["--tosa-optimize"], &[RANDOM]), alone();
    // PTO
    "ptoas-plan"               pto::kernel,                 KERNEL,            Ptoas(&[]);
    "ptoas-sync"               pto::kernel,                 KERNEL,            Ptoas(&[SYNC]);
    "ptoas-pipelining"         pto::kernel,                 KERNEL,            Ptoas(&[SYNC, "--enable-pipelining"]), against(&[SYNC]);
    "ptoas-barriers"           pto::kernel,                 KERNEL,            Ptoas(&["--enable-inject-barrier-all-sync", "--emit-pto-ir"]);
    "ptoas-self-check"         pto::kernel,                 KERNEL,            Ptoas(&[SYNC, "--self-check"]), alone();
    "pto-lower-kernels"        pto::kernel,                 [1, 500],          Opt(&["--pto-lower-kernels=sync=insert"]), alone();
    "pto-legalize"             pto::kernel,                 [1, 2000],         Opt(&["--pto-legalize-for-device"]), alone();
    "pto-implicit-tmp"         pto::kernel,                 [1, 2000],         Opt(&["--pto-materialize-implicit-tmp"]), alone();
    "pto-library-flags"        pto::kernel,                 [1, 500],          Opt(&["--pto-avoid-library-flags"]), after(&["--pto-lower-kernels=sync=insert"]), alone();
    "pto-pipeline"             pto::kernel,                 KERNEL,            Opt(&["--pto-pipeline-kernels"]), after(PLANNED), alone();
    "pto-lint"                 pto::kernel,                 [1, 2000],         Opt(&["--pto-lint"]), alone();
    "simulate"                 pto::kernel,                 [1, 500],          Run(&[RANDOM, SYNC]), alone();
    "simulate-in-order"        pto::kernel,                 [1, 500],          Run(&[RANDOM, "--in-order"]), alone();
    "simulate-profile"         pto::kernel,                 [1, 500],          Run(&[RANDOM, SYNC, "--report=report.json", "--trace=trace.json", "--memory-map=map.svg"]), alone();
    // The language server
    "edit-to-diagnostics"      network::skeleton,           [10, 1000],        Edit, beside("mlir-lsp-server");
    // Programs that use the libraries
    "rust-simplify"            scalar::redundant,           [30, 15_000],      Rust(SIMPLIFYING);
    "rust-validate"            network::inline_weights,     WEIGHTS,           Rust(VALIDATING);
    "c-simplify"               scalar::redundant,           [30, 15_000],      C(SIMPLIFYING);
    "c-validate"               network::inline_weights,     WEIGHTS,           C(VALIDATING);
    "python-print"             pto::kernel,                 [1, 2000],         Script("print_kernel.py", &[]), beside(PTOAS);
    "python-simplify"          scalar::redundant,           [30, 15_000],      Script("optimize.py", &[SIMPLIFYING]), beside(IREE);
    "python-walk"              scalar::loops,               [10, 3000],        Script("count_types.py", &[]), beside(PTOAS);
    "python-build"             count,                       [100, 30_000],     Script("build_kernel.py", &[]), beside(PTOAS);
    // Single calls from Python
    "call-parse"               pto::kernel,                 [1, 2000],         Call("parse_and_print"), beside(PTOAS);
    "call-pass"                scalar::ops,                 [20, 10_000],      Call("run_pass"), beside(IREE);
    "call-greedy-patterns"     scalar::ops,                 [20, 10_000],      Call("apply_greedily"), beside(IREE);
    "call-walk-patterns"       scalar::ops,                 [20, 10_000],      Call("walk_and_apply"), beside(IREE);
    "call-build-linalg"        count,                       [5, 200],          Call("build_linalg"), beside(IREE);
    "call-write-tosa"          network::small,              [5, 1000],         Call("write_tosa"), alone();
    "call-load-and-run"        network::small,              RUNNABLE,          Call("load_and_run"), after(FLATBUFFER), reading(FLOATS), beside(TOSA_TOOLS);
    "call-run-floats"          network::small,              RUNNABLE,          Call("run_model"), after(FLATBUFFER), reading(FLOATS), beside(TOSA_TOOLS);
    "call-run-integers"        network::quantized,          RUNNABLE,          Call("run_model"), after(FLATBUFFER), reading(INTEGERS), beside(TOSA_TOOLS);
    "call-inspect"             network::small,              RUNNABLE,          Call("inspect_layers"), reading(FLOATS), alone();
    "call-compile"             pto::kernel,                 KERNEL,            Call("compile_kernel"), beside(PTOAS);
    "call-simulate"            pto::kernel,                 [1, 500],          Call("simulate"), alone();
};
