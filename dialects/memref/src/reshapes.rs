//! The ops that view all elements of a buffer in another shape.

use std::ops::Range;

use smallvec::{SmallVec, smallvec};
use tilir_ir::affine::{AffineKind, AffineMap};
use tilir_ir::decl::AttrForm;
use tilir_ir::interfaces::{Access, Effects, InferType, SpeculatableIf};
use tilir_ir::prelude::*;
use tilir_ir::rewrite::{Fold, patterns};
use tilir_ir::types::{Layout, dynamic_product};
use tilir_ir::{Shape, TypeIds};
use tilir_shaped::reshape::{self, ReassociationAttr};
use tilir_shaped::{self as shaped, compose, name_after_op};

use crate::views::view_types;
use crate::{PARTIAL, STRIDED, is_plain};

use crate::simplify::*;

const CONTIGUOUS: TypeConstraint =
    TypeConstraint::new("a memref with the identity layout", is_plain);
const SIZES: TypeConstraint =
    TypeConstraint::new("a memref of one dimension, of signless integers or index", |ty| {
        ty.is_memref() && shaped::is_size_list(ty)
    });

/// For each dimension of a transposed buffer, the one of the source that it is.
pub type Permutation = SmallVec<[usize; 4]>;

tilir_ir::attr_classes! {
    /// `affine_map<(d0, d1) -> (d1, d0)>`
    PermutationAttr("an affine map that permutes its dimensions", AttrForm::Full) -> Permutation {
        decode: |attr| decode_permutation(attr),
        encode: |ctx, order| {
            let mut map = AffineMap::identity(order.len() as u32);
            map.results = order.iter().map(|&dimension| map.results[dimension].clone()).collect();
            ctx.intern_attr(AttrKind::AffineMap(map))
        },
    }
}

fn decode_permutation(attr: Attr<'_>) -> Option<Permutation> {
    let AttrKind::AffineMap(map) = attr.kind() else { return None };
    let dimensions = map.results.iter().map(|result| match result.kind() {
        AffineKind::Dim(dimension) => Some(dimension as usize),
        _ => None,
    });
    let order: Permutation = dimensions.collect::<Option<_>>()?;
    let mut sorted = order.clone();
    sorted.sort_unstable();
    sorted.into_iter().eq(0..map.dims as usize).then_some(order)
}

ops! {
    pub(crate) static RESHAPING in "memref";

    /// A `memref.collapse_shape`.
    CollapseShape {
        operands { src: STRIDED }
        results { result: STRIDED }
        attrs { reassociation: ReassociationAttr }

        /// Merges each group of neighbouring dimensions into one. Their elements must be evenly spaced.
        COLLAPSE_SHAPE = "collapse_shape"
            .format(reshape::COLLAPSE_FORMAT)
            .traits(PARTIAL)
            .with(&SpeculatableIf(|op| is_plain(CollapseShape(op).src().ty())))
            .with(&InferType(infer_collapse))
            .name_results(name_after_op)
            .with(&Fold(compose::fold))
            .with(&patterns![compose::two_of_a_kind, compose::collapse_of_expand, compose::collapse_of_cast])
            .verify(|op| reshape::verify_collapse(op).and_then(|()| check_layout(op, infer_collapse(op)?[0])));
    }

    /// A `memref.expand_shape`.
    ExpandShape {
        operands { src: STRIDED, output_shape[*]: INDEX }
        results { result: STRIDED }
        attrs { reassociation: ReassociationAttr, static_output_shape: I64ArrayAttr }

        /// Splits each dimension into a group of dimensions, whose sizes must have its size as their product.
        EXPAND_SHAPE = "expand_shape"
            .format(reshape::EXPAND_FORMAT)
            .directives(&[reshape::OUTPUT_SHAPE])
            .traits(PARTIAL)
            .with(&SpeculatableIf(reshape::expands_static_shape))
            .name_results(name_after_op)
            .with(&Fold(compose::fold))
            .with(&patterns![compose::two_of_a_kind, compose::expand_of_collapse, expand_of_cast])
            .verify(verify_expand);
    }

    /// A `memref.reshape`.
    Reshape {
        operands { source: CONTIGUOUS, shape: SIZES => Access::Read }
        results { result: CONTIGUOUS }

        /// The same elements, in the shape that another buffer lists now.
        RESHAPE = "reshape"
            .format("$source `(` $shape `)` attr-dict `:` functional-type(operands, results)")
            .with(&Effects::OfRoles)
            .name_results(name_after_op)
            .verify(|op| view_types(op, Reshape(op).source()).and_then(|_| shaped::check_shape_operand(op, Reshape(op).shape())));
    }

    /// A `memref.transpose`.
    Transpose {
        operands { source as "in": STRIDED }
        results { result: STRIDED }
        attrs { permutation: PermutationAttr }

        /// The same elements, with the dimensions in another order. Nothing is moved.
        TRANSPOSE = "transpose"
            .format("$in custom<Map>($permutation) attr-dict `:` type($in) `to` type($result)")
            .directives(&[MAP])
            .traits(PURE)
            .with(&InferType(|op| transposed_layout(op).map(|layout| smallvec![op.operand(0).ty().with_layout(&layout)])))
            .name_results(name_after_op)
            .with(&Fold(fold_transpose))
            .verify(verify_transpose);
    }
}

/// `(d0, d1) -> (d1, d0)`
const MAP: Directive = Directive {
    name: "Map",
    parse: |p, draft| p.affine_map().map(|map| draft.state.set_inherent("permutation", map)),
    print: |p, op| {
        if let Some(AttrKind::AffineMap(map)) =
            op.slot(Transpose::ATTRS.permutation.slot).map(Attr::kind)
        {
            p.display(map);
        }
    },
};

/// The layout with each group as one dimension, unless the elements of one are known not to be evenly spaced.
pub(crate) fn collapsed_layout(layout: &Layout, groups: &[Range<usize>]) -> Option<Layout> {
    let Layout { offset, sizes, strides } = layout;
    let stride_of = |group: &Range<usize>| {
        let last = group.clone().rfind(|&dimension| sizes[dimension] != 1).unwrap_or(group.start);
        // A dynamic size may be 1, and then its stride means nothing.
        let stride =
            if sizes[last] == DYNAMIC && last != group.start { DYNAMIC } else { strides[last] };
        let mut wanted = stride;
        for outer in (group.start..last).rev() {
            wanted = dynamic_product(wanted, sizes[outer + 1]);
            if sizes[outer] != 1
                && wanted != strides[outer]
                && ![wanted, strides[outer]].contains(&DYNAMIC)
            {
                return None;
            }
        }
        Some(stride)
    };
    let strides = groups.iter().map(stride_of).collect::<Option<_>>()?;
    Some(Layout { offset: *offset, sizes: reshape::collapsed_shape(sizes, groups), strides })
}

/// The layout with each dimension split into its group of the `sizes`.
pub(crate) fn expanded_layout(layout: &Layout, groups: &[Range<usize>], sizes: &[i64]) -> Layout {
    let mut strides = Shape::from_elem(1, sizes.len());
    for (group, mut stride) in groups.iter().cloned().zip(layout.strides.iter().copied()) {
        for dimension in group.rev() {
            (strides[dimension], stride) = (stride, dynamic_product(stride, sizes[dimension]));
        }
    }
    Layout { offset: layout.offset, sizes: sizes.into(), strides }
}

/// A reshaped buffer has the identity layout if its source has.
fn reshaped_type(source: Type<'_>, layout: &Layout) -> TypeId {
    if is_plain(source) {
        source.with_identity_layout(&layout.sizes)
    } else {
        source.with_layout(layout)
    }
}

pub(crate) fn collapsed_type(source: Type<'_>, groups: &[Range<usize>]) -> Option<TypeId> {
    Some(reshaped_type(source, &collapsed_layout(&source.layout()?, groups)?))
}

pub(crate) fn expanded_type(
    source: Type<'_>,
    groups: &[Range<usize>],
    sizes: &[i64],
) -> Option<TypeId> {
    Some(reshaped_type(source, &expanded_layout(&source.layout()?, groups, sizes)))
}

fn infer_collapse(op: Op<'_>) -> Result<TypeIds> {
    let from = CollapseShape(op).src().ty();
    let ty = collapsed_type(from, &reshape::check_groups(op, from)?);
    Ok(smallvec![ty.ok_or_else(|| op.error(format_args!(
        "merges dimensions of '{from}' whose elements are not evenly spaced"
    )))?])
}

fn check_layout(op: Op<'_>, wanted: TypeId) -> Result {
    let (ty, wanted) = (view_types(op, op.operand(0))?.1, op.ctx().ty(wanted));
    ensure!(
        op,
        ty.layout() == wanted.layout(),
        "has type '{ty}', but the layout of its source gives '{wanted}'"
    );
    Ok(())
}

fn verify_expand(op: Op<'_>) -> Result {
    reshape::verify_expand(op)?;
    let (it, sizes) = (ExpandShape(op), op.only_result().ty().shape().unwrap_or_default());
    expanded_type(it.src().ty(), &it.reassociation(), sizes)
        .map_or(Ok(()), |wanted| check_layout(op, wanted))
}

fn transposed_layout(op: Op<'_>) -> Result<Layout> {
    let (from, order) = (Transpose(op).source().ty(), Transpose(op).permutation());
    let rank = from.rank().unwrap_or(0);
    ensure!(
        op,
        order.len() == rank,
        "permutes {}, but '{from}' has {rank}",
        counted(order.len(), "dimension")
    );
    Ok(from.layout().unwrap_or_default().select(&order))
}

fn verify_transpose(op: Op<'_>) -> Result {
    check_layout(op, Transpose(op).source().ty().with_layout(&transposed_layout(op)?))
}
