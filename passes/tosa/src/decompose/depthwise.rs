//! A depthwise convolution with a 1x1 kernel is an elementwise product.

use tilir_ir::prelude::*;
use tilir_ir::rewrite::{Rewriter, require};
use tilir_tosa::ops::{CAST, Conv2d, MUL, SUB};
use tilir_tosa::{Opcode, build};

use super::{Emitter, Shapes, has_plain_elements, is_supported, zero_points};

pub(super) fn as_product(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let conv = Conv2d(rw.op(id));
    let shapes = Shapes::of(conv.0).filter(|shapes| shapes.allow_reshapes(conv.0))?;
    require(conv.stride() == [1, 1] && shapes.weight[..2] == [1, 1] && has_plain_elements(conv.0))?;
    let element = conv.output().ty().element();
    let widens = |value: Value<'_>| {
        let from = value.ty().element();
        from == element
            || from.width() < element.width()
                && is_supported(conv.0, Opcode::Cast, &[from, element])
    };
    require(
        widens(conv.input()) && widens(conv.weight()) && conv.bias().ty().element() == element,
    )?;
    require(is_supported(conv.0, Opcode::Mul, &[element, element]))?;
    let zero_points = zero_points(conv.0)?;
    let (input, weight, element, pad) =
        (conv.input().id(), conv.weight().id(), element.id(), conv.pad());

    // [N, H, W, C, 1] times [1, 1, 1, C, M]
    let mut emit = Emitter(rw);
    let mut factors = [emit.reshape(input, &[&shapes.input[..], &[1]].concat()), weight];
    for factor in &mut factors {
        if emit.ty(*factor).element() != element {
            *factor = emit.typed(emit.0.state(&CAST).operands(&[*factor]), element);
        }
    }
    for ((factor, zero_point), rank) in factors.iter_mut().zip(zero_points).zip([5, 4]) {
        if zero_point != 0 {
            let zero_point = emit.splat(&[1; 5][..rank], element, zero_point);
            *factor = emit.op(&SUB, &[*factor, zero_point], None);
        }
    }
    let [mut input, weight] = factors;
    if pad != [0; 4] {
        input = emit.pad(input, &[&[0, 0], &pad[..], &[0; 4]].concat(), None);
    }
    let weight = build::with_rank(&mut emit.0.builder(), weight, 5);
    let shift = emit.splat(&[1], TypeId::I8, 0);
    let product = emit.op(&MUL, &[input, weight, shift], None);
    let product = emit.reshape(product, &shapes.output);
    emit.finish(id, product);
    Some(())
}
