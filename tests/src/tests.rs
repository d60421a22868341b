//! Tests of Tilir as a whole. Most are input files under `cases/`; see [`cases`].

mod cases;
mod conversion;
mod copies;
mod declarations;
mod expectations;
mod extensions;
mod file_check;
mod findings;
mod flags;
mod flatbuffer_names;
mod formats;
mod interpreter;
mod pass_manager;
mod properties;
mod pto;
mod pto_cpp;
mod pto_kernels;
mod ptoas;
mod run;
mod scale;
mod soundness;
mod tosa;
mod tosa_ranges;
mod tosa_targets;
mod tosa_values;
