//! The names and the scales that producers give a graph's inputs and outputs.

use tilir_ir::interfaces::Callable;
use tilir_ir::prelude::*;

/// The attribute of an argument or a result in which TOSA's own tools keep its name.
pub const TENSOR_NAME: &str = "tosa.tensor_name";
/// The attribute of an integer argument or result that gives the size of its steps, as a float.
pub const SCALE: &str = "tosa.scale";
/// The attribute that gives the integer which stands for 0 there. It is 0 if it is left out.
pub const ZERO_POINT: &str = "tosa.zero_point";
/// Where each producer keeps the name of one argument or result, most specific first.
const NAME_ATTRS: [&str; 3] = [TENSOR_NAME, "tf_saved_model.index_path", "ml_program.identifier"];
/// Where the TFLite converter keeps all names, with commas between them.
const ENTRY_FUNCTION: &str = "tf.entry_function";
const INPUT_ATTRS: &str = "arg_attrs";
const OUTPUT_ATTRS: &str = "res_attrs";

/// The name of each argument of a function that has one.
pub fn input_names(function: Op<'_>) -> Vec<Option<&[u8]>> {
    names(function, signature(function).0.len(), INPUT_ATTRS, "inputs")
}

/// The name of each result of a function that has one.
pub fn output_names(function: Op<'_>) -> Vec<Option<&[u8]>> {
    names(function, signature(function).1.len(), OUTPUT_ATTRS, "outputs")
}

/// The dictionary of attributes of an argument of a function.
pub fn input_attrs(function: Op<'_>, index: usize) -> Option<Attr<'_>> {
    dictionary(function, INPUT_ATTRS, index)
}

/// The dictionary of attributes of a result of a function.
pub fn output_attrs(function: Op<'_>, index: usize) -> Option<Attr<'_>> {
    dictionary(function, OUTPUT_ATTRS, index)
}

fn dictionary<'a>(function: Op<'a>, dictionaries: &str, index: usize) -> Option<Attr<'a>> {
    Some(function.ctx().attr(*function.attr(dictionaries)?.as_array()?.get(index)?))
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
    let listed = function
        .attr(ENTRY_FUNCTION)
        .and_then(|entry| entry.get(list)?.as_bytes())
        .unwrap_or_default();
    let listed: Vec<_> = listed.split(|&byte| byte == b',').collect();
    let own = |index: usize| {
        let attrs = dictionary(function, dictionaries, index)?;
        let name = NAME_ATTRS.iter().find_map(|key| attrs.get(key))?;
        name.as_array().and_then(<[_]>::first).map_or(name, |&first| ctx.attr(first)).as_bytes()
    };
    let name = |index| {
        own(index)
            .or_else(|| (listed.len() == count).then(|| listed[index]))
            .filter(|name| !name.is_empty())
    };
    (0..count).map(name).collect()
}
