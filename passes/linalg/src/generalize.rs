//! `linalg-generalize-named-ops`.

use tilir_ir::conversion::ConversionRewriter;
use tilir_ir::{OpId, Result};
use tilir_linalg::{GENERIC, Structured, affine_maps, iterator_types};
use tilir_pass::{Pass, PassContext, PassResult, pass};

pass! {
    /// Turns each structured op into a `linalg.generic` with the same maps and body.
    ///
    /// `linalg.pack`, `unpack`, `softmax` and Winograd's transforms are not structured, and stay.
    pub struct GeneralizeNamedOps: "linalg-generalize-named-ops" {}
}

impl Pass for GeneralizeNamedOps {
    fn run(&self, cx: &mut PassContext<'_>) -> PassResult {
        crate::convert(cx, |op| !op.0.is(&GENERIC), generalize)
    }
}

fn generalize(rw: &mut ConversionRewriter<'_>, op: OpId) -> Result {
    let body = rw.op(op).region(0).id();
    let body = rw.take_region(body);
    let (named, ctx) = (Structured(rw.op(op)), rw.ctx());
    let maps: Vec<_> = named.maps().into_iter().map(|map| map.into_owned()).collect();
    let (maps, iterators) = (affine_maps(ctx, &maps), iterator_types(ctx, &named.iterators()));
    let (inputs, outputs) = (named.inputs().ids(), named.outputs().ids());
    let mut state = GENERIC::build(ctx, &inputs, &outputs, &maps, &iterators, body);
    state.discardable = named.discardable_for(&GENERIC);
    let state = state.results(&named.0.results().type_ids());
    rw.replace_with(op, state).map(drop)
}
