//! The names that producers give a graph's inputs and outputs.

use tilir_ir::interfaces::Callable;
use tilir_ir::prelude::*;

/// The attribute of an argument or a result in which TOSA's own tools keep its name.
pub const TENSOR_NAME: &str = "tosa.tensor_name";
/// Where each producer keeps the name of one argument or result, most specific first.
const NAME_ATTRS: [&str; 3] = [TENSOR_NAME, "tf_saved_model.index_path", "ml_program.identifier"];
/// Where the TFLite converter keeps all names, with commas between them.
const ENTRY_FUNCTION: &str = "tf.entry_function";

/// The name of each argument of a function that has one.
pub fn input_names(function: Op<'_>) -> Vec<Option<&[u8]>> {
    names(function, signature(function).0.len(), "arg_attrs", "inputs")
}

/// The name of each result of a function that has one.
pub fn output_names(function: Op<'_>) -> Vec<Option<&[u8]>> {
    names(function, signature(function).1.len(), "res_attrs", "outputs")
}

fn signature(function: Op<'_>) -> (&[TypeId], &[TypeId]) {
    let signature = function.interface::<Callable>().map(|callable| (callable.signature)(function));
    signature.and_then(Type::as_function).unwrap_or_default()
}

fn names<'a>(
    function: Op<'a>,
    count: usize,
    dictionaries: &str,
    list: &str,
) -> Vec<Option<&'a [u8]>> {
    let ctx = function.ctx();
    let dictionaries = function.attr(dictionaries).and_then(Attr::as_array).unwrap_or_default();
    let listed = function
        .attr(ENTRY_FUNCTION)
        .and_then(|entry| entry.get(list)?.as_bytes())
        .unwrap_or_default();
    let listed: Vec<_> = listed.split(|&byte| byte == b',').collect();
    let own = |index: usize| {
        let name =
            NAME_ATTRS.iter().find_map(|key| ctx.attr(*dictionaries.get(index)?).get(key))?;
        name.as_array().and_then(<[_]>::first).map_or(name, |&first| ctx.attr(first)).as_bytes()
    };
    let name = |index| {
        own(index)
            .or_else(|| (listed.len() == count).then(|| listed[index]))
            .filter(|name| !name.is_empty())
    };
    (0..count).map(name).collect()
}
