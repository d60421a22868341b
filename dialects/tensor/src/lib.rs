//! The tensor dialect: ops that make, measure and reshape tensors, and that read and replace parts of them.

mod assemble;
mod eval;
mod indexed;
mod padding;
mod reshapes;
mod simplify;
mod slices;

use tilir_ir::Definition;
use tilir_ir::interfaces::{Inlining, SpeculatableIf};
use tilir_ir::prelude::*;
use tilir_ir::rewrite::{Fold, Materialize, patterns};
pub use tilir_shaped::Window;
use tilir_shaped::rewrite::{ShapedOps, TO_SOURCE, constant_sizes};
use tilir_shaped::{self as shaped, DynamicSize, check_indices, has_window, name_after_op, window};

pub use self::assemble::*;
pub use self::eval::{EVALUATION, insert_slice};
pub use self::indexed::*;
pub use self::reshapes::*;
use self::simplify::*;

/// The tensor dialect.
pub static DIALECT: Dialect = Dialect {
    op_tables: &[OPS, ASSEMBLING, RESHAPING, INDEXED],
    // Later versions of LLVM have these in linalg.
    passes_through: |name| matches!(name, "tensor.pack" | "tensor.unpack"),
    interfaces: &[&Materialize(shaped::arith_constant), &Inlining::ALWAYS, &SHAPED_OPS],
    ..Dialect::new("tensor", "Tensors and their parts.")
};

static SHAPED_OPS: ShapedOps = ShapedOps {
    cast: &CAST,
    collapse: &COLLAPSE_SHAPE,
    expand: &EXPAND_SHAPE,
    can_cast: |from, to| from.element() == to.element() && from.has_compatible_shape(to),
    precise_source,
    collapsed_type: |ty, groups| {
        Some(ty.with_shape(&shaped::reshape::collapsed_shape(ty.shape()?, groups)))
    },
    expanded_type: |ty, _, sizes| Some(ty.with_shape(sizes)),
};

/// The role of the operands whose shapes the op's results have, in their order.
#[derive(Clone, Copy, Debug)]
pub struct Destination;

/// For ops whose behaviour is undefined on some values, such as an index out of bounds.
const PARTIAL: &[Trait] = &[Trait::NoMemoryEffect];

const MEASURABLE: TypeConstraint = TypeConstraint::new("a tensor whose rank is not 0", |ty| {
    ty.is_tensor() && ty.rank() != Some(0)
});
const NUMBERS: TypeConstraint = TypeConstraint::new("a tensor of integers or floats", |ty| {
    ty.is_tensor() && (ty.element().is_integer() || ty.element().is_float())
});
const STATIC_TENSOR: TypeConstraint = TypeConstraint::new("a tensor of static shape", |ty| {
    ty.is_tensor() && ty.static_shape().is_some()
});

ops! {
    static OPS in "tensor";

    /// A `tensor.cast`.
    Cast {
        operands { source: TENSOR }
        results { dest: TENSOR }

        /// The same tensor, with more or less of its shape in its type.
        CAST = "cast"
            .format("$source attr-dict `:` type($source) `to` type($dest)")
            .traits(PARTIAL)
            .with(&SpeculatableIf(cast_cannot_fail))
            .name_results(name_after_op)
            .with(&TO_SOURCE)
            .with(&patterns![cast_of_cast, slices::cast_of_slice, cast_of_empty])
            .verify(verify_cast);
    }

    /// A `tensor.bitcast`.
    Bitcast {
        operands { source: NUMBERS }
        results { dest: NUMBERS }

        /// The same bits, as elements of another type of the same width.
        BITCAST = "bitcast"
            .format("$source attr-dict `:` type($source) `to` type($dest)")
            .traits(PARTIAL)
            .with(&SpeculatableIf(|op| Bitcast(op).source().ty().shape() == Bitcast(op).dest().ty().shape()))
            .with(&TO_SOURCE)
            .with(&patterns![bitcast_of_bitcast])
            .verify(verify_bitcast);
    }

    /// A `tensor.rank`.
    Rank {
        operands { tensor: TENSOR }
        results { result: INDEX }

        /// The number of dimensions.
        RANK = "rank"
            .format("$tensor attr-dict `:` type($tensor)")
            .traits(PURE)
            .name_results(name_after_op)
            .with(&shaped::rewrite::RANK);
    }

    /// A `tensor.dim`.
    Dim {
        operands { source: MEASURABLE, index: INDEX }
        results { result: INDEX }

        /// The size of one dimension.
        DIM = "dim"
            .format("attr-dict $source `,` $index `:` type($source)")
            .traits(PARTIAL)
            .name_results(name_after_op)
            .with(&SpeculatableIf(|op| shaped::dim_is_in_range(Dim(op).source(), Dim(op).index())))
            .with(&Fold(fold_dim))
            .with(&patterns![dim_of_same_shape, dim_of_reshape]);
    }

    /// A `tensor.empty`.
    Empty {
        operands { dynamic_sizes[*] as "dynamicSizes": INDEX => DynamicSize }
        results { result: RANKED_TENSOR }

        /// A tensor of a given shape, whose elements are unspecified.
        EMPTY = "empty"
            .format("`(` $dynamicSizes `)` attr-dict `:` type($result)")
            .traits(PARTIAL)
            .with(&SpeculatableIf(|op| op.num_operands() == 0))
            .with(&patterns![constant_sizes])
            .verify(shaped::check_dynamic_sizes);
    }

    /// A `tensor.extract`.
    Extract {
        operands { tensor: RANKED_TENSOR, indices[*]: INDEX }
        results { result: ANY = element_of(tensor) }

        /// One element.
        EXTRACT = "extract"
            .format("$tensor `[` $indices `]` attr-dict `:` type($tensor)")
            .traits(PARTIAL)
            .with(&SpeculatableIf(|op| names_an_element(Extract(op).tensor(), Extract(op).indices())))
            .name_results(|op, names| names.set(Extract(op).result(), "extracted"))
            .with(&Fold(fold_extract))
            .with(&patterns![extract_of_cast, extract_of_index_cast, extract_of_generate])
            .verify(|op| check_indices(op, Extract(op).indices(), Extract(op).tensor()));
    }

    /// A `tensor.insert`.
    Insert {
        operands { scalar: ANY = element_of(dest), dest: RANKED_TENSOR => Destination, indices[*]: INDEX }
        results { result: RANKED_TENSOR = same(dest) }

        /// A tensor with one element replaced.
        INSERT = "insert"
            .format("$scalar `into` $dest `[` $indices `]` attr-dict `:` type($dest)")
            .traits(PARTIAL)
            .with(&SpeculatableIf(|op| names_an_element(Insert(op).dest(), Insert(op).indices())))
            .name_results(|op, names| names.set(Insert(op).result(), "inserted"))
            .with(&Fold(fold_insert))
            .with(&patterns![insert_into_cast])
            .verify(|op| check_indices(op, Insert(op).indices(), Insert(op).dest()));
    }

    /// A `tensor.from_elements`.
    FromElements {
        operands { elements[*]: ANY = element_of(result) }
        results { result: STATIC_TENSOR }

        /// A tensor of the operands, in row-major order.
        FROM_ELEMENTS = "from_elements"
            .format("$elements attr-dict `:` type($result)")
            .traits(PURE)
            .name_results(name_after_op)
            .with(&Fold(fold_from_elements))
            .verify(verify_from_elements);
    }

    /// A `tensor.extract_slice`.
    ExtractSlice {
        operands { source: RANKED_TENSOR, offsets[*]: INDEX, sizes[*]: INDEX, strides[*]: INDEX }
        results { result: RANKED_TENSOR }
        attrs { static_offsets: I64ArrayAttr, static_sizes: I64ArrayAttr, static_strides: I64ArrayAttr }

        /// A strided window of a tensor, perhaps without dimensions of size 1.
        EXTRACT_SLICE = "extract_slice"
            .format(window::EXTRACT_FORMAT)
            .directives(&[window::WINDOW])
            .with(&has_window!(ExtractSlice))
            .traits(PARTIAL)
            .with(&SpeculatableIf(|op| Window::of(op).is_inside(ExtractSlice(op).source().ty())))
            .name_results(|op, names| names.set(ExtractSlice(op).result(), "extracted_slice"))
            .with(&Fold(slices::fold_extract))
            .with(&patterns![slices::extract_constant_window, slices::extract_from_cast])
            .verify(|op| window::verify(op, ExtractSlice(op).source(), ExtractSlice(op).result()));
    }

    /// A `tensor.insert_slice`.
    InsertSlice {
        operands {
            source: RANKED_TENSOR, dest: RANKED_TENSOR => Destination,
            offsets[*]: INDEX, sizes[*]: INDEX, strides[*]: INDEX
        }
        results { result: RANKED_TENSOR = same(dest) }
        attrs { static_offsets: I64ArrayAttr, static_sizes: I64ArrayAttr, static_strides: I64ArrayAttr }

        /// A tensor with a strided window replaced.
        INSERT_SLICE = "insert_slice"
            .format(slices::INSERT_FORMAT)
            .directives(&[window::WINDOW])
            .with(&has_window!(InsertSlice))
            .traits(PARTIAL)
            .with(&SpeculatableIf(|op| Window::of(op).is_inside(InsertSlice(op).dest().ty())))
            .name_results(|op, names| names.set(InsertSlice(op).result(), "inserted_slice"))
            .with(&Fold(slices::fold_insert))
            .with(&slices::INSERT_PATTERNS)
            .verify(slices::verify_insert);
    }

    /// A `tensor.parallel_insert_slice`.
    ParallelInsertSlice {
        operands { source: RANKED_TENSOR, dest: RANKED_TENSOR, offsets[*]: INDEX, sizes[*]: INDEX, strides[*]: INDEX }
        attrs { static_offsets: I64ArrayAttr, static_sizes: I64ArrayAttr, static_strides: I64ArrayAttr }

        /// Puts what one thread of an `scf.forall` computed into a window of a shared output.
        PARALLEL_INSERT_SLICE = "parallel_insert_slice"
            .format(slices::INSERT_FORMAT)
            .directives(&[window::WINDOW])
            .with(&has_window!(ParallelInsertSlice))
            .parents(&["scf.forall.in_parallel"])
            .with(&slices::INSERT_PATTERNS)
            .verify(slices::verify_insert);
    }
}

/// Describes a `tensor.cast`.
pub fn cast(source: ValueId, ty: TypeId, loc: Loc) -> OpState {
    CAST::build(source).results(&[ty]).or_at(loc)
}

/// Casts a value at a position, unless it has the type already.
pub fn cast_to(
    rw: &mut tilir_ir::rewrite::Rewriter<'_>,
    position: Position,
    value: ValueId,
    ty: TypeId,
    loc: Loc,
) -> ValueId {
    if rw.value(value).type_id() == ty {
        return value;
    }
    let op = rw.build_at(position, cast(value, ty, loc));
    Cast(rw.op(op)).dest().id()
}

/// Whether two ranked tensor types differ at most in sizes that `precise` knows and `vague` does not.
pub fn refines(precise: Type<'_>, vague: Type<'_>) -> bool {
    let Some((sizes, others)) = precise.shape().zip(vague.shape()) else { return false };
    sizes.len() == others.len()
        && sizes.iter().zip(others).all(|(size, other)| size == other || *other == DYNAMIC)
        && vague.with_shape(sizes) == precise.id()
}

/// The source of the `tensor.cast` that defines a value, if the cast only forgets sizes.
pub fn precise_source(value: Value<'_>) -> Option<Value<'_>> {
    Some(value.defined_as::<Cast<'_>>()?.source()).filter(|source| refines(source.ty(), value.ty()))
}

/// The tensor that a result has its shape from: the source of a cast, or a [`Destination`].
pub fn shape_origin(result: Value<'_>) -> Option<Value<'_>> {
    let Definition::Result(op, index) = result.definition()? else { return None };
    match op.cast::<Cast<'_>>() {
        Some(cast) => Some(cast.source()),
        None => Some(op.operands_with_role::<Destination>().nth(index)?.0.value()),
    }
}

fn cast_cannot_fail(op: Op<'_>) -> bool {
    let (from, to) = (Cast(op).source().ty(), Cast(op).dest().ty());
    to.shape().is_none() || refines(from, to)
}

/// Whether the indices are constants inside the static shape of the tensor.
fn names_an_element(tensor: Value<'_>, indices: Values<'_>) -> bool {
    shaped::constant_position(tensor, indices.map(Value::constant)).is_some()
}

fn verify_cast(op: Op<'_>) -> Result {
    let (from, to) = (Cast(op).source().ty(), Cast(op).dest().ty());
    ensure!(
        op,
        from.element() == to.element(),
        "casts '{from}' to '{to}', but the element type must stay"
    );
    ensure!(
        op,
        from.has_compatible_shape(to),
        "casts '{from}' to '{to}', but no tensor has both shapes"
    );
    Ok(())
}

fn verify_bitcast(op: Op<'_>) -> Result {
    let (from, to) = (Bitcast(op).source().ty(), Bitcast(op).dest().ty());
    ensure!(
        op,
        from.element().width() == to.element().width() && from.has_compatible_shape(to),
        "casts '{from}' to '{to}', but the shape and the width of the elements must stay"
    );
    Ok(())
}

fn verify_from_elements(op: Op<'_>) -> Result {
    let (ty, count) = (FromElements(op).result().ty(), op.num_operands());
    ensure!(
        op,
        ty.element_count() == Some(count as u64),
        "has {}, but needs one for each element of '{ty}'",
        counted(count, "operand")
    );
    Ok(())
}
