//! A depthwise convolution with a 1x1 kernel is an elementwise product.

use tilir_ir::prelude::*;
use tilir_ir::rewrite::{Rewriter, require};
use tilir_tosa::ops::{CAST, Conv2d, MUL, SUB};
use tilir_tosa::{Opcode, build};

use super::{
    Shapes, create_as, element_of, has_plain_elements, is_supported, pad, replace_with_biased,
    splat, zero_points,
};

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
    let (input, weight, element, padding) =
        (conv.input().id(), conv.weight().id(), element.id(), conv.pad());

    // [N, H, W, C, 1] times [1, 1, 1, C, M]
    let b = &mut rw.builder();
    let mut factors = [build::reshape(b, input, &[&shapes.input[..], &[1]].concat()), weight];
    for factor in &mut factors {
        if element_of(b, *factor) != element {
            *factor = create_as(b, CAST::build(*factor), element);
        }
    }
    for ((factor, zero_point), rank) in factors.iter_mut().zip(zero_points).zip([5, 4]) {
        if zero_point != 0 {
            let zero_point = splat(b, &[1; 5][..rank], element, zero_point);
            *factor = b.create_value(SUB::build(*factor, zero_point));
        }
    }
    let [mut input, weight] = factors;
    if padding != [0; 4] {
        input = pad(b, input, &[&[0, 0], &padding[..], &[0; 4]].concat(), None);
    }
    let weight = build::with_rank(b, weight, 5);
    let shift = splat(b, &[1], TypeId::I8, 0);
    let product = create_as(b, MUL::build(input, weight, shift), element);
    let product = build::reshape(b, product, &shapes.output);
    replace_with_biased(rw, id, product);
    Some(())
}
