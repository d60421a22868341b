//! Encoding a module.

mod graph;
mod names;
mod operator;
mod tensor;

use std::borrow::Cow;
use std::sync::Arc;

use hashbrown::HashMap;
use tilir_func::Func;
use tilir_ir::Cause;
use tilir_ir::prelude::*;
use tilir_tosa::ops::Variable;
use tilir_tosa::target::{Target, Version};

use self::names::{Name, Names};
use crate::packing::Payload;
use crate::schema::{self, compatibility, version};
use crate::wire::write::{File, Node};

/// A FlatBuffer's offsets are signed 32-bit numbers.
const LARGEST_FLATBUFFER: usize = i32::MAX as usize;

/// Encodes a verified module that has one function and any variables, or gives an error for each op
/// that the format cannot hold.
///
/// The version is that of the attached target, else that of the file that the module was read
/// from, else the 1.1 draft. A quantized type is written as its storage type.
pub fn encode(module: Op<'_>) -> Result<File<'_>, Vec<Diagnostic>> {
    encode_within(module, LARGEST_FLATBUFFER)
}

/// Like [`encode`], but the weights follow the FlatBuffer as soon as it would be larger than `limit`.
pub fn encode_within(module: Op<'_>, limit: usize) -> Result<File<'_>, Vec<Diagnostic>> {
    let mut writer = Writer::default();
    let (mut function, mut variables) = (None, Vec::new());
    for op in module.children() {
        let outcome = match (op.cast::<Variable<'_>>(), op.cast::<Func<'_>>()) {
            (Some(variable), _) => {
                variables.push(variable);
                Ok(())
            }
            (_, Some(only)) if function.is_none() && !only.is_declaration() => {
                function = Some(only);
                Ok(())
            }
            (_, Some(_)) => Err(op.error(
                "cannot be written, since a TOSA file is one function; \
                 --inline and --symbol-dce remove those that it calls",
            )),
            _ => Err(op.error(
                "cannot be written, since a TOSA file holds only one function and its variables",
            )),
        };
        writer.errors.extend(outcome.err());
    }
    match function {
        Some(function) => writer.function(function, &variables),
        None => writer.errors.push(module.error("has no function to write as a TOSA file")),
    }
    if !writer.errors.is_empty() {
        return Err(writer.errors);
    }
    let root = Node::table([
        (schema::graph::VERSION, version_of(module)),
        (schema::graph::LIBRARY, release(LIBRARY)),
        (schema::graph::COMPATIBILITY, compatibility_with(writer.features)),
        (schema::graph::REGIONS, Node::List(writer.regions)),
    ]);
    File::new(&root, schema::IDENTIFIER, writer.payloads, limit)
        .ok_or_else(|| vec![module.error("has more ops than a TOSA file can hold")])
}

fn version_of(module: Op<'_>) -> Node<'static> {
    let was_1_0 = || {
        module
            .attr(schema::VERSION_ATTR)
            .and_then(Attr::as_str)
            .is_some_and(|text| text.starts_with("1.0."))
    };
    let is_draft =
        !Target::attached(module).map_or_else(was_1_0, |target| target.version() == Version::V1_0);
    Node::table([
        (version::MAJOR, Node::Word(1)),
        (version::MINOR, Node::Word(is_draft.into())),
        (version::PATCH, Node::Word(0)),
        (version::DRAFT, Node::Byte(is_draft.into())),
    ])
}

/// The release of Arm's library whose files ours are like; its tools warn of a file that names none.
const LIBRARY: [u32; 3] = [2026, 11, 0];
/// The oldest release that can read a file that needs no feature.
const LIBRARY_WITHOUT_FEATURES: [u32; 3] = [2026, 8, 0];

fn release(numbers: [u32; 3]) -> Node<'static> {
    Node::Table(numbers.map(Node::Word).into_iter().chain([Node::Bytes(Cow::default())]).collect())
}

/// Keeps releases of Arm's library that lack a feature from misreading a file that uses it.
fn compatibility_with(features: u64) -> Node<'static> {
    let oldest_reader = release(if features == 0 { LIBRARY_WITHOUT_FEATURES } else { LIBRARY });
    Node::table([
        (compatibility::OLDEST_READER, oldest_reader),
        (compatibility::FEATURES, Node::Long(features)),
    ])
}

/// The error for an op that has something that the format lacks. Those with one reason are reported together.
fn format_error(op: Op<'_>, why: String) -> Diagnostic {
    let cause = Cause { rule: "tosa-flatbuffer", summary: format!("an op {why}"), remedy: None };
    op.error(why).with_cause(Arc::new(cause))
}

#[derive(Default)]
struct Writer<'a> {
    regions: Vec<Node<'a>>,
    payloads: Vec<Payload<'a>>,
    /// The index of each constant's payload: equal constants share one.
    payload_indices: HashMap<AttrId, usize>,
    /// The name and the declaration of each variable's tensor, in order and by its symbol.
    variables: Vec<(Name<'a>, Node<'a>)>,
    variable_indices: HashMap<AttrId, usize>,
    names: Names<'a>,
    features: u64,
    errors: Vec<Diagnostic>,
}
