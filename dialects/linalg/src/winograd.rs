//! The three steps of a convolution by Winograd's method.

use smallvec::smallvec;
use tilir_ir::Shape;
use tilir_ir::decl::TypeConstraint;
use tilir_ir::prelude::*;
use tilir_tensor::Destination;

use crate::WinogradConv2DFmr;
use crate::structured::shape_of;
use crate::verify::{may_have_shape, same_elements};

const RANK_4: TypeConstraint =
    TypeConstraint::new("a tensor of rank 4", |ty| ty.is_tensor() && ty.rank() == Some(4));
const RANK_6: TypeConstraint =
    TypeConstraint::new("a tensor of rank 6", |ty| ty.is_tensor() && ty.rank() == Some(6));

/// The format of an op whose input has this name.
macro_rules! format_with {
    ($input:literal) => {
        concat!(
            "attr-dict `fmr` `(` $fmr `)` `ins` `(` $",
            $input,
            " `:` type($",
            $input,
            ") `)`
             `outs` `(` $output `:` type($output) `)` `->` type($result)"
        )
    };
}

ops! {
    pub(crate) static WINOGRAD_OPS in "linalg";

    /// A `linalg.winograd_filter_transform`.
    WinogradFilter {
        operands { filter: RANK_4, output: RANK_4 => Destination }
        results { result: RANK_4 = same(output) }
        attrs { fmr: WinogradConv2DFmr }

        /// Takes a filter FHWC into Winograd's domain.
        WINOGRAD_FILTER_TRANSFORM = "winograd_filter_transform".format(format_with!("filter")).verify(verify);
    }

    /// A `linalg.winograd_input_transform`.
    WinogradInput {
        operands { input: RANK_4, output: RANK_6 => Destination }
        results { result: RANK_6 = same(output) }
        attrs { fmr: WinogradConv2DFmr }

        /// Cuts an input NHWC into overlapping tiles, and takes each into Winograd's domain.
        WINOGRAD_INPUT_TRANSFORM = "winograd_input_transform".format(format_with!("input")).verify(verify);
    }

    /// A `linalg.winograd_output_transform`.
    WinogradOutput {
        operands { value: RANK_6, output: RANK_4 => Destination }
        results { result: RANK_4 = same(output) }
        attrs { fmr: WinogradConv2DFmr }

        /// Takes the products of tiles out of Winograd's domain, and adds them to an output NHWF.
        WINOGRAD_OUTPUT_TRANSFORM = "winograd_output_transform".format(format_with!("value")).verify(verify);
    }
}

impl WinogradConv2DFmr {
    /// The size of a tile of the output, and that of the filter.
    pub fn sizes(self) -> (i64, i64) {
        match self {
            Self::F2x3 => (2, 3),
            Self::F4x3 => (4, 3),
            Self::F2x5 => (2, 5),
        }
    }
}

fn verify(op: Op<'_>) -> Result {
    same_elements(op)?;
    let wanted = output_shape(op, shape_of(op.operand(0)), shape_of(op.operand(1)))?;
    may_have_shape(op, op.operand(1), &wanted)
}

/// The method of one of the three ops.
pub(crate) fn method(op: Op<'_>) -> WinogradConv2DFmr {
    match_op!(op, {
        it @ WinogradFilter | WinogradInput | WinogradOutput => it.fmr(),
        _ => panic!("'{}' is no step of Winograd's method", op.name()),
    })
}

/// The shape that an op's output must have if its input has `shape`. A size of 1 in the shape that the output is
/// `given` tells that the input's tiles do not extend in that direction.
pub(crate) fn output_shape(op: Op<'_>, shape: &[i64], given: &[i64]) -> Result<Shape> {
    let (m, r) = method(op).sizes();
    let tile = m + r - 1;
    if op.is(&WINOGRAD_FILTER_TRANSFORM) {
        let window = [shape[1], shape[2]];
        ensure!(
            op,
            [[r, r], [r, 1], [1, r]].contains(&window),
            "needs a filter of {r}x{r}, {r}x1 or 1x{r}, but has '{}'",
            op.operand(0).ty()
        );
        let [height, width] = window.map(|size| if size == r { tile } else { 1 });
        return Ok(smallvec![height, width, shape[3], shape[0]]);
    }
    if op.is(&WINOGRAD_INPUT_TRANSFORM) {
        let [(height, rows), (width, columns)] = [0, 1].map(|side| match shape[side + 1] {
            DYNAMIC => (tile, DYNAMIC),
            size if given[side] == 1 => (1, size),
            size => (tile, (size - (r - 1)).max(0) / m),
        });
        return Ok(smallvec![height, width, rows, columns, shape[0], shape[3]]);
    }
    let extent = |side: usize| match (shape[side], shape[side + 2]) {
        (DYNAMIC, _) | (_, DYNAMIC) => Ok(DYNAMIC),
        (1, tiles) => Ok(tiles),
        (size, tiles) if size == tile => Ok(tiles.saturating_mul(m)),
        (size, _) => Err(op.error(format_args!("has tiles of size {size}, but needs 1 or {tile}"))),
    };
    Ok(smallvec![shape[4], extent(0)?, extent(1)?, shape[5]])
}
