//! An archive gives arguments by name, and its arrays, or a lone one, serve as samples for the quantizer.

use driver::{Run, Tool};
use tilir_npy::{Archive, Array};

use crate::{opt, output_of};

const MODEL: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/fuzz/layers.mlir");
const NAMED_PORTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/fuzz/named-ports.mlir");

pub(crate) fn check(bytes: &[u8]) {
    let Ok(archive) = Archive::open(bytes) else { return calibrate(bytes) };
    for input in ["-", "left=-"] {
        let flags = ["--mlir-disable-threading", "--random-inputs=1", "--input", input];
        output_of(Run.capture(&[&[NAMED_PORTS], &flags[..]].concat(), bytes));
    }
    for name in archive.names().unwrap_or_default() {
        archive.array(&name).iter().for_each(|file| calibrate(file));
    }
}

/// Whatever samples the quantizer accepts, its model runs and its results are numbers.
fn calibrate(file: &[u8]) {
    if Array::read(file).is_err() {
        return;
    }
    let samples = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&samples, file).unwrap();
    let extensions =
        if file.last().is_some_and(|it| it % 2 == 0) { "extensions=int16" } else { "" };
    let target = format!("--tosa-attach-target=profiles=pro_int {extensions}");
    let quantize = format!("--tosa-quantize=calibration={}", samples.path().display());
    if let Some(model) = output_of(opt(&[MODEL, &target, &quantize], b"")) {
        let run = Run.capture(&["-", "--random-inputs=1", "--mlir-disable-threading"], &model);
        let summary = String::from_utf8_lossy(&run.stdout);
        assert!(run.succeeded && !summary.contains("NaN"), "{}{summary}", run.stderr);
    }
}
