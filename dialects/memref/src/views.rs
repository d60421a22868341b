//! The memref ops that give another view of a buffer.

use smallvec::SmallVec;
use tilir_ir::interfaces::SpeculatableIf;
use tilir_ir::prelude::*;
use tilir_ir::rewrite::{Fold, patterns};
use tilir_ir::types::Layout;
use tilir_shaped::rewrite::constant_sizes;
use tilir_shaped::window::{self, LISTS};
use tilir_shaped::{
    self as shaped, ANY_MEMREF, DynamicSize, Window, has_window, mixed, name_after_op,
};

use crate::simplify::*;
use crate::{PARTIAL, is_plain};

const BYTES: TypeConstraint =
    TypeConstraint::new("a memref of i8 of one dimension with the identity layout", |ty| {
        ty.rank() == Some(1) && ty.element() == TypeId::I8 && is_plain(ty)
    });
const PLAIN: TypeConstraint =
    TypeConstraint::new("a ranked memref with the identity layout", |ty| {
        ty.rank().is_some() && is_plain(ty)
    });

ops! {
    pub(super) static VIEWS in "memref";

    /// A `memref.cast`.
    Cast {
        operands { source: ANY_MEMREF }
        results { dest: ANY_MEMREF }

        /// The same buffer, with more or less of its shape and layout in its type.
        CAST = "cast"
            .format("$source attr-dict `:` type($source) `to` type($dest)")
            .traits(PARTIAL)
            .with(&SpeculatableIf(|op| Cast(op).dest().ty().rank().is_none() || precise_source(Cast(op).dest()).is_some()))
            .name_results(name_after_op)
            .with(&Fold(fold_cast))
            .verify(verify_cast);
    }

    /// A `memref.memory_space_cast`.
    MemorySpaceCast {
        operands { source: ANY_MEMREF }
        results { dest: ANY_MEMREF }

        /// The same buffer, as it is seen from another memory space.
        MEMORY_SPACE_CAST = "memory_space_cast"
            .format("$source attr-dict `:` type($source) `to` type($dest)")
            .traits(PURE)
            .name_results(|op, names| names.set(op.only_result(), "memspacecast"))
            .with(&Fold(fold_memory_space_cast))
            .verify(verify_memory_space_cast);
    }

    /// A `memref.view`.
    View {
        operands { source: BYTES, byte_shift: INDEX, sizes[*]: INDEX => DynamicSize }
        results { result: PLAIN }

        /// A buffer of bytes, from one of them on, as elements of any type in any shape.
        VIEW = "view"
            .format("$source `[` $byte_shift `]` `` `[` $sizes `]` attr-dict `:` type($source) `to` type($result)")
            .traits(PARTIAL)
            .name_results(name_after_op)
            .with(&Fold(fold_view))
            .with(&patterns![constant_sizes])
            .verify(verify_view);
    }

    /// A `memref.subview`.
    SubView {
        operands { source: MEMREF, offsets[*]: INDEX, sizes[*]: INDEX, strides[*]: INDEX }
        results { result: MEMREF }
        attrs { static_offsets: I64ArrayAttr, static_sizes: I64ArrayAttr, static_strides: I64ArrayAttr }

        /// A strided window of a buffer, perhaps without dimensions of size 1.
        SUBVIEW = "subview"
            .format(window::EXTRACT_FORMAT)
            .directives(&[window::WINDOW])
            .with(&has_window!(SubView))
            .traits(PARTIAL)
            .with(&SpeculatableIf(|op| Window::of(op).is_inside(SubView(op).source().ty())))
            .name_results(name_after_op)
            .with(&Fold(fold_subview))
            .with(&patterns![subview_of_constants, subview_of_cast, subview_of_all])
            .verify(verify_subview);
    }

    /// A `memref.reinterpret_cast`.
    ReinterpretCast {
        operands { source: ANY_MEMREF, offsets[*]: INDEX, sizes[*]: INDEX, strides[*]: INDEX }
        results { result: MEMREF }
        attrs { static_offsets: I64ArrayAttr, static_sizes: I64ArrayAttr, static_strides: I64ArrayAttr }

        /// The memory under a buffer, with a new offset from its start, new sizes and new strides.
        REINTERPRET_CAST = "reinterpret_cast"
            .format(
                "$source `to` custom<Geometry>($offsets, $sizes, $strides, $static_offsets, $static_sizes, $static_strides)
                 attr-dict `:` type($source) `to` type($result)"
            )
            .directives(&[GEOMETRY])
            .with(&has_window!(ReinterpretCast))
            .traits(PARTIAL)
            .name_results(name_after_op)
            .with(&Fold(fold_reinterpret_cast))
            .with(&patterns![reinterpret_own_metadata, reinterpret_base_buffer, reinterpret_constants])
            .verify(verify_reinterpret_cast);
    }
}

const LABELS: [&str; 3] = ["offset", "sizes", "strides"];

/// `offset: [0], sizes: [4, %n], strides: [%n, 1]`
const GEOMETRY: Directive = Directive {
    name: "Geometry",
    parse: |p, draft| {
        LABELS.into_iter().enumerate().try_for_each(|(list, label)| {
            if list > 0 {
                p.expect(",")?;
            }
            p.expect_keyword(label)?;
            p.expect(":")?;
            window::parse_list(p, draft, list)
        })
    },
    print: |p, op| {
        p.comma_separated(LABELS.into_iter().zip(Window::of(op).lists()), |p, (label, list)| {
            p.text(label);
            mixed::print(p, ": [", "]", op.ir(), list);
        });
    },
};

/// Whether two numbers can be the same when the program runs.
fn may_equal(a: i64, b: i64) -> bool {
    a == b || a == DYNAMIC || b == DYNAMIC
}

/// Whether one buffer can have both layouts. The stride of a dimension of size 1 does not matter.
pub(crate) fn layouts_agree(a: &Layout, b: &Layout) -> bool {
    let agrees = |index: usize| {
        let sizes = [a.sizes[index], b.sizes[index]];
        may_equal(sizes[0], sizes[1])
            && (sizes.contains(&1) || may_equal(a.strides[index], b.strides[index]))
    };
    a.sizes.len() == b.sizes.len()
        && may_equal(a.offset, b.offset)
        && (0..a.sizes.len()).all(agrees)
}

/// Whether a `memref.cast` may turn one memref type into another.
pub fn can_cast(from: Type<'_>, to: Type<'_>) -> bool {
    let is_same_layout =
        from.rank().is_none() || to.rank().is_none() || from.layout_attr() == to.layout_attr();
    from.element() == to.element()
        && from.memory_space() == to.memory_space()
        && from.has_compatible_shape(to)
        && (is_same_layout
            || from.layout().zip(to.layout()).is_some_and(|(a, b)| layouts_agree(&a, &b)))
}

/// The types of an op's source and result, which must have the same elements in the same memory.
pub(crate) fn view_types<'a>(op: Op<'a>, source: Value<'a>) -> Result<(Type<'a>, Type<'a>)> {
    let (from, to) = (source.ty(), op.only_result().ty());
    ensure!(
        op,
        from.element() == to.element() && from.memory_space() == to.memory_space(),
        "turns '{from}' into '{to}', but the element type and the memory space must stay"
    );
    Ok((from, to))
}

fn verify_cast(op: Op<'_>) -> Result {
    let (from, to) = view_types(op, Cast(op).source())?;
    ensure!(
        op,
        can_cast(from, to),
        "casts '{from}' to '{to}', but no buffer has both shapes and layouts"
    );
    Ok(())
}

/// The layout of a window of a buffer, with all of its dimensions.
pub(crate) fn window_layout(whole: Type<'_>, window: &Window) -> Option<Layout> {
    let [offsets, sizes, steps] = window.lists().map(|list| mixed::numbers(list));
    Some(whole.layout()?.window(&offsets, &sizes, &steps))
}

impl SubView<'_> {
    /// The dimensions of the source that the result has. Among those of size 1, the strides tell which.
    pub fn kept_dimensions(self) -> Option<SmallVec<[usize; 4]>> {
        let (window, ty) = (Window::of(self.0), self.result().ty());
        let by_strides = || {
            let (full, own) = (window_layout(self.source().ty(), &window)?, ty.layout()?);
            window.kept_dimensions_where(&own.sizes, |dimension, kept| {
                full.strides[dimension] == own.strides[kept]
            })
        };
        by_strides().or_else(|| window.kept_dimensions(ty.shape()?))
    }
}

fn verify_subview(op: Op<'_>) -> Result {
    let (from, to) = view_types(op, SubView(op).source())?;
    window::verify(op, SubView(op).source(), SubView(op).result())?;
    let (Some(full), Some(own)) = (window_layout(from, &Window::of(op)), to.layout()) else {
        return Err(
            op.error(format_args!("turns '{from}' into '{to}', but both need strided layouts"))
        );
    };
    let wanted = full.select(&SubView(op).kept_dimensions().unwrap_or_default());
    let has_stride =
        |index: usize| own.sizes[index] == 1 || own.strides[index] == wanted.strides[index];
    ensure!(
        op,
        own.offset == wanted.offset && (0..own.sizes.len()).all(has_stride),
        "has type '{to}', whose offset and strides are not those of this window of '{from}'"
    );
    Ok(())
}

fn verify_memory_space_cast(op: Op<'_>) -> Result {
    let (from, to) = (MemorySpaceCast(op).source().ty(), MemorySpaceCast(op).dest().ty());
    ensure!(
        op,
        from.element() == to.element()
            && from.shape() == to.shape()
            && from.layout_attr() == to.layout_attr(),
        "casts '{from}' to '{to}', but only the memory space may change"
    );
    Ok(())
}

fn verify_view(op: Op<'_>) -> Result {
    let (from, to) = (View(op).source().ty(), View(op).result().ty());
    ensure!(
        op,
        from.memory_space() == to.memory_space(),
        "turns '{from}' into '{to}', but the memory space must stay"
    );
    shaped::check_dynamic_sizes(op)
}

fn verify_reinterpret_cast(op: Op<'_>) -> Result {
    let (_, to) = view_types(op, ReinterpretCast(op).source())?;
    let shape = to.shape().unwrap_or_default();
    let Layout { offset, strides, .. } = to
        .layout()
        .ok_or_else(|| op.error(format_args!("has type '{to}', but needs a strided layout")))?;
    let given = LISTS.into_iter().zip(window::stored_lists(op));
    for (typed, ((noun, ..), (numbers, values))) in
        [&[offset], shape, &strides].into_iter().zip(given)
    {
        mixed::check(op, noun, numbers, values, typed.len())?;
        let agree = typed.iter().zip(numbers).all(|(&own, &given)| own == DYNAMIC || own == given);
        ensure!(op, agree, "has type '{to}', but is given another {noun}");
    }
    Ok(())
}
