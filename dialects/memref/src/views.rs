//! The memref ops that give another view of a buffer.

use tilir_ir::Shape;
use tilir_ir::prelude::*;
use tilir_ir::rewrite::Fold;
use tilir_shaped::window::{self, LISTS};
use tilir_shaped::{Window, has_window, mixed, name_after_op};

use super::ANY_MEMREF;

ops! {
    pub(super) static VIEWS in "memref";

    /// A `memref.cast`.
    Cast {
        operands { source: ANY_MEMREF }
        results { dest: ANY_MEMREF }

        /// The same buffer, with more or less of its shape and layout in its type.
        CAST = "cast"
            .format("$source attr-dict `:` type($source) `to` type($dest)")
            .traits(PURE)
            .name_results(name_after_op)
            // A fold to a value of another type does not happen.
            .with(&Fold(|op, _| Some(Cast(op).source().into())))
            .verify(verify_cast);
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
            .traits(PURE)
            .name_results(name_after_op)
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
            .traits(PURE)
            .name_results(name_after_op)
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

/// The offset and the strides of a ranked memref whose layout is plain or `strided`. Each may be [`DYNAMIC`].
pub fn offset_and_strides(ty: Type<'_>) -> Option<(i64, Shape)> {
    match super::layout(ty).map(Attr::kind) {
        Some(AttrKind::Strided { strides, offset }) => Some((*offset, strides[..].into())),
        Some(_) => None,
        None => {
            let (mut strides, mut stride) = (Shape::from(ty.shape()?), 1);
            for size in strides.iter_mut().rev() {
                (*size, stride) = (stride, product(stride, *size));
            }
            Some((0, strides))
        }
    }
}

fn combine(a: i64, b: i64, operation: fn(i64, i64) -> Option<i64>) -> i64 {
    operation(a, b).filter(|_| a != DYNAMIC && b != DYNAMIC).unwrap_or(DYNAMIC)
}

fn product(a: i64, b: i64) -> i64 {
    if a == 0 || b == 0 { 0 } else { combine(a, b, i64::checked_mul) }
}

/// Whether two lists can be the same when the program runs.
fn may_equal(a: &[i64], b: &[i64]) -> bool {
    a.iter().zip(b).all(|(&a, &b)| a == b || a == DYNAMIC || b == DYNAMIC)
}

/// The types of an op's source and result, which must have the same elements in the same memory.
fn view_types<'a>(op: Op<'a>, source: Value<'a>) -> Result<(Type<'a>, Type<'a>)> {
    let (from, to) = (source.ty(), op.only_result().ty());
    let space = |ty: Type<'_>| match *ty.kind() {
        TypeKind::MemRef { space, .. } => space,
        _ => None,
    };
    ensure!(
        op,
        from.element() == to.element() && space(from) == space(to),
        "turns '{from}' into '{to}', but the element type and the memory space must stay"
    );
    Ok((from, to))
}

fn verify_cast(op: Op<'_>) -> Result {
    let (from, to) = view_types(op, Cast(op).source())?;
    let layouts = offset_and_strides(from).zip(offset_and_strides(to));
    let agree = layouts.is_none_or(|(a, b)| may_equal(&[a.0], &[b.0]) && may_equal(&a.1, &b.1));
    ensure!(
        op,
        agree && from.has_compatible_shape(to),
        "casts '{from}' to '{to}', but no buffer has both shapes and layouts"
    );
    Ok(())
}

fn verify_subview(op: Op<'_>) -> Result {
    let (from, to) = view_types(op, SubView(op).source())?;
    window::verify(op, SubView(op).source(), SubView(op).result())?;
    let layouts = offset_and_strides(from).zip(offset_and_strides(to));
    let Some(((start, steps), (offset, strides))) = layouts else { return Ok(()) };
    let (view, shape) = (SubView(op), to.shape().unwrap_or_default());
    let distances = view.static_offsets().iter().zip(&steps).map(|(&at, &step)| product(at, step));
    let wanted = distances.fold(start, |sum, distance| combine(sum, distance, i64::checked_add));
    // Which dimensions of size 1 are left out is not known, and their strides do not matter.
    let kept = Window::of(op).kept_dimensions(shape).unwrap_or_default();
    let has_strides = kept.iter().zip(shape.iter().zip(&strides)).all(|(&axis, (&size, &own))| {
        size == 1 || own == product(steps[axis], view.static_strides()[axis])
    });
    ensure!(
        op,
        offset == wanted && has_strides,
        "has type '{to}', whose offset and strides are not those of this window of '{from}'"
    );
    Ok(())
}

fn verify_reinterpret_cast(op: Op<'_>) -> Result {
    let (_, to) = view_types(op, ReinterpretCast(op).source())?;
    let shape = to.shape().unwrap_or_default();
    let (offset, strides) = offset_and_strides(to)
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
