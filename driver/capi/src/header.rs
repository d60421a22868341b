//! Makes `include/tilir.h` from the functions as they are defined, and checks that it is current.

use std::fmt::Write;

use crate::{attributes, blocks, context, elements, operations, passes, types};

pub struct Section {
    pub title: &'static str,
    pub functions: &'static [Function],
}

/// A function's declaration, with its types as Rust spells them.
pub struct Function {
    pub name: &'static str,
    pub doc: &'static [&'static str],
    pub parameters: &'static [(&'static str, &'static str)],
    pub result: &'static str,
}

#[rustfmt::skip]
const SECTIONS: &[Section] = &[
    context::CONTEXTS, context::DIALECTS, context::LOCATIONS, context::DIAGNOSTICS,
    operations::MODULES, operations::OPERATIONS, operations::PRINTING, operations::SYMBOLS,
    blocks::REGIONS, blocks::VALUES, types::TYPES, types::CLASSES, types::FLOATS,
    attributes::ATTRIBUTES, attributes::CLASSES, attributes::ARRAYS,
    elements::CONSTANTS, elements::TYPED, passes::MANAGERS, passes::PASSES,
];

const PROLOGUE: &str = r#"/* Tilir's C API: every function that the library has.
 *
 * Names, signatures and meanings are those of MLIR's mlir-c, unless a comment says otherwise.
 * A call with a null, stale or foreign handle, or with an index out of range, emits an error
 * diagnostic and returns null, zero or failure.
 *
 * Made from the definitions by `UPDATE_HEADER=1 cargo test -p tilir-capi`. Edit those instead. */

#ifndef TILIR_H
#define TILIR_H

#include "tilir-types.h"

#ifdef __cplusplus
extern "C" {
#endif
"#;
const EPILOGUE: &str = "\n#ifdef __cplusplus\n}\n#endif\n\n#endif\n";

/// The C type, and what separates it from a name.
fn c_type(rust: &str) -> String {
    let rust = rust.replace(' ', "");
    let inner = |pointer: &str| Some(c_type(rust.strip_prefix(pointer)?.strip_suffix('>')?));
    let pointer = inner("In<").map(|it| format!("const {it}*"));
    let pointer = pointer.or_else(|| inner("InMut<").or(inner("Out<")).map(|it| it + "*"));
    pointer.unwrap_or_else(|| match &*rust {
        "" => "void ".into(),
        "isize" => "intptr_t ".into(),
        "usize" => "size_t ".into(),
        "f32" => "float ".into(),
        "f64" => "double ".into(),
        "CText" | "Chars" => "const char *".into(),
        "Bytes" => "const void *".into(),
        "UserData" | "BytesMut" => "void *".into(),
        "StatePointer<'_>" => "MlirOperationState *".into(),
        _ => match rust.split_at(1) {
            ("i", bits) => format!("int{bits}_t "),
            ("u", bits) => format!("uint{bits}_t "),
            _ => format!("{rust} "),
        },
    })
}

fn header() -> String {
    let mut text = String::from(PROLOGUE);
    for section in SECTIONS {
        _ = writeln!(text, "\n/* ---- {} ---- */\n", section.title);
        for function in section.functions {
            function.doc.iter().for_each(|line| _ = writeln!(text, "/*{line} */"));
            let parameters: Vec<_> =
                function.parameters.iter().map(|(name, ty)| c_type(ty) + name).collect();
            let parameters =
                if parameters.is_empty() { "void".into() } else { parameters.join(", ") };
            _ = writeln!(text, "{}{}({parameters});", c_type(function.result), function.name);
        }
    }
    text + EPILOGUE
}

#[test]
fn the_header_is_current() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/include/tilir.h");
    if std::env::var_os("UPDATE_HEADER").is_some() {
        std::fs::write(path, header()).unwrap();
    }
    let committed = std::fs::read_to_string(path).unwrap();
    assert!(committed == header(), "run `UPDATE_HEADER=1 cargo test -p tilir-capi`");
}
