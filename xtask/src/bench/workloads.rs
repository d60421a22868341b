//! The jobs that are timed. A new one is a row here, and a generator in `inputs` if none fits.

use std::io::{Result, Write};

use super::inputs::*;

/// One job for `tilir-opt` and its peer.
pub struct Workload {
    pub name: &'static str,
    pub generate: fn(&mut dyn Write, usize) -> Result<()>,
    pub size: usize,
    pub flags: &'static [&'static str],
    /// Whether the input is valid, so that both tools must succeed; otherwise both must refuse it.
    pub valid: bool,
}

const fn job(
    name: &'static str,
    generate: fn(&mut dyn Write, usize) -> Result<()>,
    size: usize,
    flags: &'static [&'static str],
) -> Workload {
    Workload { name, generate, size, flags, valid: true }
}

impl Workload {
    const fn refused(self) -> Self {
        Workload { valid: false, ..self }
    }
}

const STRICT: &str = "--tosa-validate=strict-op-spec-alignment";
const VALIDATE: &[&str] = &["--tosa-attach-target=profiles=pro_int,pro_fp level=8k", STRICT];
const WRONG_PROFILE: &[&str] = &["--tosa-attach-target=profiles=pro_int level=8k", STRICT];
const SIMPLIFY: &[&str] = &["--canonicalize", "--cse"];
const SIMPLIFY_EACH: &[&str] = &["--pass-pipeline=builtin.module(func.func(canonicalize,cse))"];

#[rustfmt::skip]
pub const WORKLOADS: &[Workload] = &[
    job("start-up",          graph,            1,         &[]),
    job("weights-inline",    inline_weights,   80,        VALIDATE),
    job("weights-resource",  resource_weights, 80,        VALIDATE),
    job("graph-print",       graph,            30_000,    &[]),
    job("graph-validate",    graph,            30_000,    VALIDATE),
    job("graph-simplify",    graph,            30_000,    SIMPLIFY),
    job("literal-f32",       f32_literal,      2_000_000, &[]),
    job("literal-f16",       f16_literal,      2_000_000, &[]),
    job("literal-integer",   integer_literal,  4_000_000, &[]),
    job("scalar-print",      scalar_chain,     300_000,   &[]),
    job("scalar-simplify",   redundant,        50_000,    SIMPLIFY),
    job("scalar-sccp",       redundant,        50_000,    &["--sccp"]),
    job("scalar-hoist",      loops,            30_000,    &["--loop-invariant-code-motion"]),
    job("generic-form",      generic_form,     200_000,   &["--mlir-print-op-generic"]),
    job("locations",         locations,        100_000,   &["--mlir-print-debuginfo"]),
    job("locations-strip",   locations,        100_000,   &["--strip-debuginfo"]),
    job("functions-print",   small_functions,  50_000,    &[]),
    job("functions-nested",  small_functions,  50_000,    SIMPLIFY_EACH),
    job("functions-inline",  small_functions,  10_000,    &["--inline"]),
    job("functions-dce",     small_functions,  50_000,    &["--symbol-privatize=exclude=f0", "--symbol-dce"]),
    job("long-names",        long_names,       20_000,    &[]),
    job("deep-regions",      deep_regions,     200,       &[]),
    job("distinct-types",    distinct_types,   200_000,   &[]),
    job("errors-validate",   graph,            200,       WRONG_PROFILE).refused(),
    job("errors-sections",   faulty_sections,  1_000,     &["--split-input-file"]).refused(),
];
