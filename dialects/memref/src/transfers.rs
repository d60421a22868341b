//! The ops that move many elements from one memory to another.

use tilir_ir::interfaces::{Access, Effects};
use tilir_ir::prelude::*;
use tilir_ir::rewrite::{Fold, patterns};
use tilir_shaped::{ANY_MEMREF, check_indices};

use crate::simplify::*;

ops! {
    pub(crate) static TRANSFERS in "memref";

    /// A `memref.copy`.
    CopyOp {
        operands { source: ANY_MEMREF => Access::Read, target: ANY_MEMREF => Access::Write }

        /// Copies all elements to a buffer of the same shape.
        COPY = "copy"
            .format("$source `,` $target attr-dict `:` type($source) `to` type($target)")
            .with(&Effects::OfRoles)
            .with(&Fold(fold_copy))
            .with(&patterns![copy_of_nothing])
            .verify(verify_copy);
    }

    /// A `memref.prefetch`.
    Prefetch {
        operands { memref: MEMREF, indices[*]: INDEX }
        attrs { is_write as "isWrite": BoolAttr, locality_hint as "localityHint": I32Attr, is_data_cache as "isDataCache": BoolAttr }

        /// Hints that an element will soon be used. The locality goes from 0, for one use, to 3.
        PREFETCH = "prefetch"
            .format("$memref `[` $indices `]` `,` custom<Hint>($isWrite, $localityHint, $isDataCache) attr-dict `:` type($memref)")
            .directives(&[PREFETCH_HINT])
            .with(&WITHOUT_CASTS)
            .verify(verify_prefetch);
    }

    /// A `memref.dma_start`.
    DmaStart {
        operands { operands[*]: ANY }

        /// Starts to copy a number of elements, which a `memref.dma_wait` on the same tag waits for.
        ///
        /// The operands are the source and its indices, the target and its indices, the number, the tag and its indices,
        /// and perhaps a stride and the number of elements for each stride.
        DMA_START = "dma_start"
            .syntax(parse_dma_start, print_dma_start)
            .with(&WITHOUT_CASTS)
            .verify(verify_dma_start);
    }

    /// A `memref.dma_wait`.
    DmaWait {
        operands { tag as "tagMemRef": MEMREF, tag_indices[*] as "tagIndices": INDEX, num_elements as "numElements": INDEX }

        /// Waits for the `memref.dma_start` that has a tag.
        DMA_WAIT = "dma_wait"
            .format("$tagMemRef `[` $tagIndices `]` `,` $numElements attr-dict `:` type($tagMemRef)")
            .with(&WITHOUT_CASTS)
            .verify(|op| check_indices(op, DmaWait(op).tag_indices(), DmaWait(op).tag()));
    }
}

fn verify_copy(op: Op<'_>) -> Result {
    let (from, to) = (CopyOp(op).source().ty(), CopyOp(op).target().ty());
    ensure!(
        op,
        from.element() == to.element() && from.has_compatible_shape(to),
        "copies '{from}' to '{to}', but needs one shape and one element type"
    );
    Ok(())
}

const PREFETCH_HINT: Directive = Directive {
    name: "Hint",
    parse: |p, draft| parse_prefetch_hint(p, &mut draft.state),
    print: print_prefetch_hint,
};

/// Reads `write, locality<3>, data` into a prefetch, also of another dialect whose attributes have the same names.
pub fn parse_prefetch_hint(p: &mut Parser<'_>, state: &mut OpState) -> Result {
    let keys = Prefetch::ATTRS;
    let choice = |p: &mut Parser<'_>, yes, no| match p.eat_keyword(yes) {
        is_chosen if is_chosen || p.eat_keyword(no) => Ok(AttrId::from_bool(is_chosen)),
        _ => Err(p.expected(format_args!("'{yes}' or '{no}'"))),
    };
    state.set_inherent(keys.is_write.name, choice(p, "write", "read")?);
    p.expect(",")?;
    p.expect_keyword("locality")?;
    let locality = p.enclosed("<", ">", |p| p.attr_of_type(Some(TypeId::I32)))?;
    state.set_inherent(keys.locality_hint.name, locality);
    p.expect(",")?;
    state.set_inherent(keys.is_data_cache.name, choice(p, "data", "instr")?);
    Ok(())
}

/// Writes what [`parse_prefetch_hint`] reads.
pub fn print_prefetch_hint(p: &mut Printer<'_>, op: Op<'_>) {
    let keys = Prefetch::ATTRS;
    let is_set = |name| op.attr(name).and_then(Attr::as_bool) == Some(true);
    p.text(if is_set(keys.is_write.name) { "write" } else { "read" });
    p.list(", locality<", ">, ", op.attr(keys.locality_hint.name), Printer::attr_without_type);
    p.text(if is_set(keys.is_data_cache.name) { "data" } else { "instr" });
}

/// Checks the locality of a prefetch, also of another dialect's.
pub fn check_locality(op: Op<'_>, locality: i64) -> Result {
    ensure!(
        op,
        (0..=3).contains(&locality),
        "has the locality {locality}, but needs one from 0 to 3"
    );
    Ok(())
}

fn verify_prefetch(op: Op<'_>) -> Result {
    check_locality(op, Prefetch(op).locality_hint())?;
    check_indices(op, Prefetch(op).indices(), Prefetch(op).memref())
}

/// The operands of a `memref.dma_start`. A place is a memref and then its indices.
#[derive(Clone, Debug)]
pub struct Transfer<'a> {
    /// The place of the first element that is read.
    pub source: Values<'a>,
    /// The place of the first element that is written.
    pub target: Values<'a>,
    /// The number of elements.
    pub count: Value<'a>,
    /// The place of the tag.
    pub tag: Values<'a>,
    /// Nothing, or the stride and the number of elements for each stride.
    pub stride: Values<'a>,
}

impl<'a> DmaStart<'a> {
    /// The parts of the list of operands, which a verified op has.
    pub fn transfer(self) -> Option<Transfer<'a>> {
        let all = self.0.operands();
        let indices = |range: std::ops::Range<usize>| {
            (range.end <= all.len())
                .then(|| all.clone().slice(range))
                .filter(|part| part.clone().types().all(Type::is_index))
        };
        let place = |start: usize| {
            let end =
                start + 1 + all.get(start).map(Value::ty).filter(|ty| ty.is_memref())?.rank()?;
            indices(start + 1..end).map(|_| (all.clone().slice(start..end), end))
        };
        let (source, next) = place(0)?;
        let (target, next) = place(next)?;
        let count = indices(next..next + 1)?.at(0);
        let (tag, next) = place(next + 1)?;
        let stride = indices(next..all.len()).filter(|stride| [0, 2].contains(&stride.len()))?;
        Some(Transfer { source, target, count, tag, stride })
    }
}

fn parse_dma_start(p: &mut Parser<'_>, state: &mut OpState) -> Result {
    // Each operand, and whether it is a memref, which indices follow.
    let mut operands = Vec::new();
    p.comma_separated(|p| {
        operands.push((p.operand()?, p.at("[")));
        if p.at("[") {
            p.list("[", "]", |p| p.operand().map(|index| operands.push((index, false))))
        } else {
            Ok(())
        }
    })?;
    p.attr_dict(state)?;
    p.expect(":")?;
    let mut types = p.types()?.into_iter();
    if types.len() != 3 || operands.iter().filter(|(_, is_memref)| *is_memref).count() != 3 {
        return Err(
            state.error("needs a source, a target and a tag, each with its indices and its type")
        );
    }
    for (operand, is_memref) in operands {
        let ty = is_memref.then(|| types.next()).flatten();
        state.operands.push(p.resolve(operand, ty.unwrap_or(TypeId::INDEX))?);
    }
    Ok(())
}

fn print_dma_start(p: &mut Printer<'_>, op: Op<'_>) {
    let Some(Transfer { source, target, count, tag, stride }) = DmaStart(op).transfer() else {
        return;
    };
    let types = [&source, &target, &tag].map(|place| place.at(0).type_id());
    let print_place = |p: &mut Printer<'_>, before, place: Values<'_>| {
        p.text(before);
        p.value(place.at(0));
        p.list("[", "]", place.skip(1), Printer::value);
    };
    print_place(p, " ", source);
    print_place(p, ", ", target);
    p.text(", ");
    p.value(count);
    print_place(p, ", ", tag);
    if !stride.is_empty() {
        p.list(", ", "", stride, Printer::value);
    }
    p.attr_dict(op, &[]);
    p.text(" : ");
    p.types(types);
}

fn verify_dma_start(op: Op<'_>) -> Result {
    ensure!(
        op,
        DmaStart(op).transfer().is_some(),
        "needs a source, a target, a number and a tag, an index for each of their dimensions, and no or two stride operands"
    );
    Ok(())
}
