//! The ops that merge neighbouring dimensions into one, or split one into several.
//!
//! In each dialect, `collapse_shape` and `expand_shape` have the operand `src` first and the attribute `reassociation`.

use std::ops::Range;

use smallvec::SmallVec;
use tilir_ir::Shape;
use tilir_ir::decl::AttrForm;
use tilir_ir::prelude::*;
use tilir_ir::types::dynamic_product;

use crate::mixed::{self, Mixed, MixedList};

/// For each dimension of the collapsed shape, the dimensions of the expanded shape that it stands for.
pub type Groups = SmallVec<[Range<usize>; 4]>;

tilir_ir::attr_classes! {
    /// `[[0, 1], [2]]`
    ReassociationAttr("lists of dimensions that count up from 0, such as [[0, 1], [2]]", AttrForm::Full) -> Groups {
        decode: |attr| decode_groups(attr),
        encode: |ctx, groups| encode_groups(ctx, &groups),
    }
}

fn decode_groups(attr: Attr<'_>) -> Option<Groups> {
    let (ctx, mut groups, mut start) = (attr.ctx(), Groups::new(), 0);
    for &group in attr.as_array()? {
        let items = ctx.attr(group).as_array().filter(|items| !items.is_empty())?;
        let is_next =
            |(&item, wanted)| int_of_type(ctx.attr(item), TypeId::I64) == Some(wanted as i64);
        items.iter().zip(start..).all(is_next).then(|| groups.push(start..start + items.len()))?;
        start += items.len();
    }
    Some(groups)
}

fn encode_groups(ctx: &Context, groups: &[Range<usize>]) -> AttrId {
    let number = |dimension| ctx.int_attr(TypeId::I64, dimension as i64);
    let list =
        |group: &Range<usize>| ctx.array_attr(&group.clone().map(number).collect::<Vec<_>>());
    ctx.array_attr(&groups.iter().map(list).collect::<Vec<_>>())
}

/// The format of a `collapse_shape`.
pub const COLLAPSE_FORMAT: &str =
    "$src $reassociation attr-dict `:` type($src) `into` type($result)";

/// The format of an `expand_shape`, which needs the directive [`OUTPUT_SHAPE`].
pub const EXPAND_FORMAT: &str =
    "$src $reassociation `output_shape` custom<OutputShape>($output_shape, $static_output_shape)
    attr-dict `:` type($src) `into` type($result)";

/// `[2, %n]`
pub const OUTPUT_SHAPE: Directive = Directive {
    name: "OutputShape",
    parse: |p, draft| mixed::parse_into(p, draft, "output_shape", "static_output_shape"),
    print: |p, op| mixed::print(p, "[", "]", op.ir(), &output_shape(op)),
};

/// Describes a `collapse_shape` of the dialect that has `def`.
pub fn build_collapse(
    ctx: &Context,
    def: &'static OpDef,
    source: ValueId,
    groups: Groups,
) -> OpState {
    OpState::grouped(def, &[&[source]]).attr("reassociation", encode_groups(ctx, &groups))
}

/// Describes an `expand_shape` of the dialect that has `def`, but for the type of its result.
pub fn build_expand(
    ctx: &Context,
    def: &'static OpDef,
    source: ValueId,
    groups: Groups,
    sizes: &[Mixed],
) -> OpState {
    let mut state = build_collapse(ctx, def, source, groups);
    mixed::add_to(&mut state, ctx, "static_output_shape", sizes);
    state.segments.clear();
    state
}

/// The groups of a `collapse_shape` or an `expand_shape`.
pub fn groups(op: Op<'_>) -> Groups {
    op.attr("reassociation").and_then(decode_groups).expect("the op matches its declaration")
}

/// The sizes that an `expand_shape` is given.
pub fn output_shape(op: Op<'_>) -> MixedList {
    mixed::join(static_output_shape(op), op.operand_group(1))
}

/// Whether all sizes of an `expand_shape` are numbers, which the verifier has checked.
pub fn expands_static_shape(op: Op<'_>) -> bool {
    op.num_operands() == 1 && op.only_result().ty().static_shape().is_some()
}

fn static_output_shape(op: Op<'_>) -> &[i64] {
    op.attr("static_output_shape").and_then(Attr::as_ints).expect("the op matches its declaration")
}

/// The shape that is left when each group becomes one dimension. A group with a dynamic size is dynamic.
pub fn collapsed_shape(expanded: &[i64], groups: &[Range<usize>]) -> Shape {
    let product = |sizes: &[i64]| match sizes.contains(&DYNAMIC) {
        true => DYNAMIC,
        false => sizes.iter().copied().fold(1, dynamic_product),
    };
    groups.iter().map(|group| product(&expanded[group.clone()])).collect()
}

/// Checks that the op's groups cover the dimensions of `expanded`.
pub fn check_groups(op: Op<'_>, expanded: Type<'_>) -> Result<Groups> {
    let (groups, shape) = (groups(op), expanded.shape().unwrap_or_default());
    match groups.last() {
        Some(last) => ensure!(
            op,
            last.end == shape.len(),
            "groups {}, but '{expanded}' has {}",
            counted(last.end, "dimension"),
            shape.len()
        ),
        None => ensure!(
            op,
            shape.iter().all(|&size| size == 1 || size == DYNAMIC && expanded.is_tensor()),
            "has no groups, but '{expanded}' has a size other than 1"
        ),
    }
    Ok(groups)
}

fn check_shapes(op: Op<'_>, expanded: Type<'_>, collapsed: Type<'_>) -> Result {
    let wanted =
        collapsed_shape(expanded.shape().unwrap_or_default(), &check_groups(op, expanded)?);
    ensure!(
        op,
        collapsed.shape() == Some(&wanted),
        "has the collapsed type '{collapsed}', but its groups of '{expanded}' give '{}'",
        op.ctx().ty(match expanded.is_memref() {
            true => expanded.with_identity_layout(&wanted),
            false => expanded.with_shape(&wanted),
        })
    );
    crate::check_same_element(op, op.operand(0).ty(), op.only_result().ty())
}

/// Checks the shapes and the elements of a `collapse_shape`.
pub fn verify_collapse(op: Op<'_>) -> Result {
    check_shapes(op, op.operand(0).ty(), op.only_result().ty())
}

/// Checks the shapes and the elements of an `expand_shape`. As in LLVM 22, a size may be static in only one of the type
/// and the list.
pub fn verify_expand(op: Op<'_>) -> Result {
    let (ty, given) = (op.only_result().ty(), static_output_shape(op));
    let shape = ty.shape().unwrap_or_default();
    mixed::check(op, "size", given, op.operand_group(1), shape.len())?;
    for (&given, &size) in given.iter().zip(shape).filter(|&(&given, _)| given != DYNAMIC) {
        ensure!(op, given >= 0, "has the size {given}, but needs 0 or more");
        ensure!(
            op,
            size == given || size == DYNAMIC,
            "is given the size {given} where '{ty}' has {size}"
        );
    }
    check_shapes(op, ty, op.operand(0).ty())
}
