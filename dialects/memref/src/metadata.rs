//! The ops that tell, or promise, where a buffer lies.

use smallvec::smallvec;
use tilir_ir::TypeIds;
use tilir_ir::interfaces::InferType;
use tilir_ir::prelude::*;
use tilir_ir::rewrite::{Fold, patterns};
use tilir_shaped::ANY_MEMREF;

use crate::STRIDED;

use crate::simplify::*;

ops! {
    pub(crate) static METADATA in "memref";

    /// A `memref.rank`.
    Rank {
        operands { memref: ANY_MEMREF }
        results { result: INDEX }

        /// The number of dimensions.
        RANK = "rank"
            .format("$memref attr-dict `:` type($memref)")
            .traits(PURE)
            .with(&tilir_shaped::rewrite::RANK);
    }

    /// A `memref.extract_strided_metadata`.
    ExtractStridedMetadata {
        operands { source: STRIDED }
        results { base_buffer: STRIDED, offset: INDEX, sizes[*]: INDEX, strides[*]: INDEX }

        /// The start of the memory under a buffer, and the buffer's offset, sizes and strides in it.
        EXTRACT_STRIDED_METADATA = "extract_strided_metadata"
            .format("$source `:` type($source) `->` type(results) attr-dict")
            .traits(PURE)
            .with(&InferType(|op| Ok(metadata_types(op))))
            .name_results(name_metadata)
            .with(&patterns![known_metadata])
            .verify(|op| op.check_types("result", op.results(), "its source", &metadata_types(op)));
    }

    /// A `memref.extract_aligned_pointer_as_index`.
    ExtractAlignedPointerAsIndex {
        operands { source: ANY_MEMREF }
        results { aligned_pointer: INDEX }

        /// The address of the memory under a buffer.
        EXTRACT_ALIGNED_POINTER_AS_INDEX = "extract_aligned_pointer_as_index"
            .format("$source `:` type($source) `->` type(results) attr-dict")
            .traits(PURE)
            .name_results(|op, names| names.set(op.only_result(), "intptr"));
    }

    /// A `memref.assume_alignment`.
    AssumeAlignment {
        operands { memref: MEMREF }
        results { result: MEMREF = same(memref) }
        attrs { alignment: I32Attr }

        /// The same buffer, with the promise that its address is a multiple of a number of bytes.
        ASSUME_ALIGNMENT = "assume_alignment"
            .format("$memref `,` $alignment attr-dict `:` type($memref)")
            .traits(PURE)
            .name_results(|op, names| names.set(op.only_result(), "assume_align"))
            .with(&Fold(fold_assume_alignment))
            .verify(verify_assume_alignment);
    }

    /// A `memref.distinct_objects`.
    DistinctObjects {
        operands { operands[*]: MEMREF }
        results { results[*]: MEMREF }

        /// The same buffers, with the promise that no two of them overlap.
        DISTINCT_OBJECTS = "distinct_objects"
            .syntax(parse_distinct_objects, print_distinct_objects)
            .since(Syntax::Llvm22)
            .traits(PURE)
            .with(&InferType(|op| Ok(op.operands().type_ids())))
            .verify(verify_distinct_objects);
    }
}

fn metadata_types(op: Op<'_>) -> TypeIds {
    let source = ExtractStridedMetadata(op).source().ty();
    let mut types: TypeIds = smallvec![TypeId::INDEX; 2 + 2 * source.rank().unwrap_or(0)];
    types[0] = source.with_identity_layout(&[]);
    types
}

fn name_metadata(op: Op<'_>, names: &mut ResultNames<'_>) {
    for (index, group) in op.def().signature.results.iter().enumerate() {
        op.result_group(index).take(1).for_each(|first| names.set(first, group.name));
    }
}

fn verify_assume_alignment(op: Op<'_>) -> Result {
    let bytes = AssumeAlignment(op).alignment();
    ensure!(
        op,
        bytes > 0 && bytes.count_ones() == 1,
        "has the alignment {bytes}, but needs a power of two"
    );
    Ok(())
}

fn parse_distinct_objects(p: &mut Parser<'_>, state: &mut OpState) -> Result {
    let operands = p.operands()?;
    p.attr_dict(state)?;
    p.expect(":")?;
    state.result_types = p.types()?;
    p.resolve_all(&operands, &state.result_types, &mut state.operands)
}

fn print_distinct_objects(p: &mut Printer<'_>, op: Op<'_>) {
    p.text(" ");
    p.values(op.operands());
    p.attr_dict(op, &[]);
    p.text(" : ");
    p.types(op.operands().types());
}

fn verify_distinct_objects(op: Op<'_>) -> Result {
    ensure!(op, op.num_operands() > 0, "needs at least one operand");
    op.check_types("result", op.results(), "its list of operands", &op.operands().type_ids())
}
