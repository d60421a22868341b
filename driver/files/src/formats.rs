//! The formats that a module is read from and written in.

use tilir_ir::bytecode;

/// A way to store a module in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// MLIR's text.
    Text,
    /// MLIR's bytecode.
    Bytecode,
    /// TOSA's own format.
    TosaFlatBuffer,
}

impl Format {
    /// The format of a file, by its content.
    pub fn of(bytes: &[u8]) -> Self {
        if bytes.starts_with(bytecode::MAGIC) {
            Self::Bytecode
        } else if tilir_tosa_flatbuffer::is_flatbuffer(bytes) {
            Self::TosaFlatBuffer
        } else {
            Self::Text
        }
    }
}

/// What to tell someone who gives us a model that must be converted first.
pub(crate) fn conversion_advice(bytes: &[u8]) -> Option<&'static str> {
    match bytes {
        [_, _, _, 0, b'T', b'F', b'L', b'3', ..] => Some(
            "this is a TFLite model; convert it to TOSA with tosa-converter-for-tflite, from PyPI: \
             'tosa-converter-for-tflite model.tflite --bytecode -o model.mlirbc'",
        ),
        // A protocol buffer that starts with a small `ir_version`, and then another field of `ModelProto`.
        [0x08, 1..=0x7F, 0x12 | 0x1A | 0x22 | 0x28 | 0x32 | 0x3A | 0x42, ..] => Some(
            "this is an ONNX model; convert it to TOSA with torch-mlir: \
             'torch-mlir-import-onnx model.onnx | torch-mlir-opt \
             --torch-onnx-to-torch-backend-pipeline --torch-backend-to-tosa-backend-pipeline \
             -o model.mlir'",
        ),
        _ => None,
    }
}
