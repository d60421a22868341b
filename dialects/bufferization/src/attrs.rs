//! The attributes that tell bufferization about a function's arguments.

use tilir_ir::interfaces::{AttrPlace, FunctionAttrs};
use tilir_ir::prelude::*;

pub(crate) const FUNCTION_ATTRS: FunctionAttrs = FunctionAttrs(check);

fn check(function: Op<'_>, place: AttrPlace, name: &str, value: Attr<'_>) -> Result {
    let (is_valid, wanted) = match (place, name) {
        // As upstream, which leaves these to the passes that read them.
        (AttrPlace::Result, _) => return Ok(()),
        (AttrPlace::Function, _) => {
            return Err(function.error(format_args!("has '{name}', which no function can have")));
        }
        (_, "bufferization.writable") => {
            let has_body = function.callable_body().is_some();
            ensure!(function, has_body, "has no body, so no argument can have '{name}'");
            (value.as_bool().is_some(), "true or false")
        }
        (_, "bufferization.access") => (
            matches!(value.as_str(), Some("none" | "read" | "write" | "read-write")),
            r#""none", "read", "write" or "read-write""#,
        ),
        (_, "bufferization.buffer_layout") => (
            matches!(
                value.kind(),
                AttrKind::AffineMap(_) | AttrKind::Strided { .. } | AttrKind::Opaque { .. }
            ),
            "the layout of a memref",
        ),
        _ => {
            return Err(function.error(format_args!(
                "has the argument attribute '{name}', but those of bufferization are 'access', \
                 'buffer_layout' and 'writable'"
            )));
        }
    };
    ensure!(function, is_valid, "has {} for '{name}', which must be {wanted}", value.brief());
    Ok(())
}
