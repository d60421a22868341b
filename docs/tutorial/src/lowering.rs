//! An attribute, an op with a region, and the lowering of the whole dialect to arith and scf.

use tilir_arith::{ORI, SHLI, SHRUI, int_constant};
use tilir_ir::conversion::{Conversion, ConversionRewriter, Target, TypeConverter};
use tilir_ir::prelude::*;
use tilir_pass::{Pass, PassContext, PassResult, pass};

use crate::{ROTATE, Ring, Rotate};

attrs! {
    pub static ATTRS in "toy";
    /// The numbers from `start` up to, but without, `end`.
    Span = "span" { start: i64 = 0, end: i64 };
}

ops! {
    pub static OPS in "toy";
    /// A `toy.repeat`.
    Repeat {
        operands { input: Ring::CONSTRAINT }
        results { result: Ring::CONSTRAINT = same(input) }
        attrs { span: Span }
        regions { body }
        /// Runs its body on each number of a span and the ring so far.
        REPEAT = "repeat".format("$input `over` $span `:` type($input) $body attr-dict")
            .implicit_terminator(&NEXT).verify(verify_repeat);
    }
    /// A `toy.next`.
    Next {
        operands { ring: Ring::CONSTRAINT }
        /// Ends an iteration with the ring for the next.
        NEXT = "next".format("$ring attr-dict `:` type($ring)").traits(&[Trait::Terminator]);
    }
}

fn verify_repeat(op: Op<'_>) -> Result {
    let (body, ring) = (Repeat(op).body(), Repeat(op).input().type_id());
    op.check_types("body argument", body.arguments(), "a repeat", &[TypeId::I64, ring])?;
    op.region_exits().try_for_each(|it| it.check_types("ring", it.operands(), "its loop", &[ring]))
}

fn lower_rotate(rw: &mut ConversionRewriter<'_>, op: OpId) -> Result {
    let rotate = Rotate(rw.op(op));
    let (bits, steps, slots) = (rw.converted(rotate.input()), rotate.steps(), rotate.slots());
    let (ty, b) = (rw.value(bits).type_id(), &mut rw.builder());
    let [up, down] = [steps, -steps].map(|count| int_constant(b, ty, count.rem_euclid(slots)));
    let [high, low] =
        [SHLI::build(bits, up), SHRUI::build(bits, down)].map(|it| b.create_value(it));
    rw.replace_with(op, ORI::build(high, low)).map(drop)
}

fn lower_repeat(rw: &mut ConversionRewriter<'_>, op: OpId) -> Result {
    let repeat = Repeat(rw.op(op));
    let (bits, span, body) = (rw.converted(repeat.input()), repeat.span(), repeat.body().id());
    let [start, end, step] =
        [span.start, span.end, 1].map(|n| int_constant(&mut rw.builder(), TypeId::I64, n));
    let body = rw.take_region(body);
    rw.replace_with(op, tilir_scf::FOR::build(start, end, step, &[bits], body)).map(drop)
}

pass! {
    /// Makes rings integers, and their ops those of arith and scf.
    pub struct Lower: "toy-lower" {}
}

impl Pass for Lower {
    fn run(&self, cx: &mut PassContext<'_>) -> PassResult {
        let types = TypeConverter::new(|ty| ty.downcast::<Ring>()?.storage());
        let target = Target::default().legal_with_converted_types(|op| op.is_registered());
        Conversion::new(types, target.illegal_dialect("toy"))
            .pattern(&ROTATE, lower_rotate)
            .pattern(&REPEAT, lower_repeat)
            .pattern(&NEXT, |rw, op| {
                rw.replace_with(op, tilir_scf::YIELD::build(&rw.converted_operands())).map(drop)
            })
            .apply(cx.ir, cx.root)?;
        Ok(())
    }
}
