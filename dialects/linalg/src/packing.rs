//! `linalg.pack` and `linalg.unpack`, which cut a tensor into tiles and join them again.

use tilir_ir::decl::SEGMENT_SIZES;
use tilir_ir::interfaces::{Effects, SpeculatableIf};
use tilir_ir::prelude::*;
use tilir_ir::rewrite::Fold;
use tilir_ir::{OpView, Shape, match_op, patterns};
use tilir_shaped::{Mixed, MixedList, mixed};
use tilir_tensor::Destination;

use crate::indexing::are_dimensions;
use crate::simplify::{fills, packs};
use crate::structured::{INFER_TYPE, OUTPUT, name_result, shape_of, whole_operand_effects};
use crate::syntax::{drop_segment_sizes, parse_int_list, print_int_list};
use crate::verify::{destinations, may_have_shape};

ops! {
    pub(crate) static PACKING_OPS in "linalg";

    /// A `linalg.pack`.
    Pack {
        operands { source: OUTPUT, dest: OUTPUT => Destination, padding_value[?]: ANY, inner_tiles[*]: INDEX }
        results { result[?]: RANKED_TENSOR }
        attrs { outer_dims_perm[?]: I64ArrayAttr, inner_dims_pos: I64ArrayAttr, static_inner_tiles: I64ArrayAttr }

        /// Cuts the dimensions `inner_dims_pos` into tiles, which become the innermost dimensions.
        ///
        /// `outer_dims_perm` reorders the others. The padding value fills the tiles that reach past the source.
        PACK = "pack"
            .syntax(parse, print)
            .name_results(|op, names| name_result(op, names, "pack"))
            .min_version(memrefs_since)
            .with(&Effects::Computed(whole_operand_effects))
            .with(&SPECULATABLE)
            .with(&INFER_TYPE)
            .with(&Fold(packs::fold))
            .with(&patterns![
                fills::moved_fill, packs::round_trip, packs::needless_padding, packs::infer_sizes, packs::absorb_casts,
            ])
            .verify(verify);
    }

    /// A `linalg.unpack`.
    Unpack {
        operands { source: OUTPUT, dest: OUTPUT => Destination, inner_tiles[*]: INDEX }
        results { result[?]: RANKED_TENSOR }
        attrs { outer_dims_perm[?]: I64ArrayAttr, inner_dims_pos: I64ArrayAttr, static_inner_tiles: I64ArrayAttr }

        /// Undoes a `linalg.pack`, and drops its padding.
        UNPACK = "unpack"
            .syntax(parse, print)
            .upgrade(drop_segment_sizes)
            .name_results(|op, names| name_result(op, names, "unpack"))
            .min_version(memrefs_since)
            .with(&Effects::Computed(whole_operand_effects))
            .with(&SPECULATABLE)
            .with(&INFER_TYPE)
            .with(&Fold(packs::fold))
            .with(&patterns![
                packs::round_trip, packs::overwritten_dest, packs::sliced_unpack, packs::infer_sizes, packs::absorb_casts,
            ])
            .verify(verify);
    }
}

const OUTER: &str = Pack::ATTRS.outer_dims_perm.name;
const INNER: &str = Pack::ATTRS.inner_dims_pos.name;
const TILES: &str = Pack::ATTRS.static_inner_tiles.name;

const SPECULATABLE: SpeculatableIf = SpeculatableIf(|op| {
    let is_static = |it: Value<'_>| it.ty().is_tensor() && it.ty().static_shape().is_some();
    op.operands().take(2).all(is_static) && Packing::of(op).dynamic_tiles.is_empty()
});

fn memrefs_since(op: Op<'_>) -> Option<(Syntax, &'static str)> {
    op.operand(0).ty().is_memref().then_some((Syntax::Llvm23, "packing memrefs"))
}

/// What a `linalg.pack` and a `linalg.unpack` have in common.
#[derive(Clone, Debug)]
pub struct Packing<'a> {
    /// The operand without tiles.
    pub plain: Value<'a>,
    /// The operand with tiles.
    pub packed: Value<'a>,
    /// What fills the tiles past the end of the plain operand.
    pub padding: Option<Value<'a>>,
    /// The plain dimension that each outer dimension counts in. It is empty if they keep their order.
    pub outer: &'a [i64],
    /// The plain dimension that each inner dimension is a tile of.
    pub inner: &'a [i64],
    static_tiles: &'a [i64],
    dynamic_tiles: Values<'a>,
}

impl<'a> Packing<'a> {
    /// Those of an op.
    ///
    /// # Panics
    /// If it is neither of the two.
    pub fn of(op: Op<'a>) -> Self {
        let pack = Pack::new(op);
        match_op!(op, {
            it @ Pack | Unpack => Self {
                plain: if pack.is_some() { it.source() } else { it.dest() },
                packed: if pack.is_some() { it.dest() } else { it.source() },
                padding: pack.and_then(Pack::padding_value),
                outer: it.outer_dims_perm().unwrap_or_default(),
                inner: it.inner_dims_pos(),
                static_tiles: it.static_inner_tiles(),
                dynamic_tiles: it.inner_tiles(),
            },
            _ => panic!("'{}' does not pack or unpack", op.name()),
        })
    }

    /// The size of each tile.
    pub fn tiles(&self) -> MixedList {
        mixed::join(self.static_tiles, self.dynamic_tiles.clone())
    }

    /// The size of each tile as far as constants tell, and else [`DYNAMIC`].
    pub fn constant_tiles(&self) -> Shape {
        self.tiles().iter().map(|tile| tile.constant(self.plain.ir()).unwrap_or(DYNAMIC)).collect()
    }

    /// The plain dimension that an outer dimension counts in.
    pub fn outer_source(&self, dimension: usize) -> usize {
        self.outer.get(dimension).map_or(dimension, |&source| source as usize)
    }

    /// The packed shape for a plain one and positive tiles, where any size may be dynamic.
    pub fn packed_shape(&self, plain: &[i64], tiles: &[i64]) -> Shape {
        let mut counts = Shape::from(plain);
        for (&dimension, &tile) in self.inner.iter().zip(tiles) {
            let count = &mut counts[dimension as usize];
            let is_known = *count != DYNAMIC && tile > 0;
            *count = if is_known { (*count as u64).div_ceil(tile as u64) as i64 } else { DYNAMIC };
        }
        let outer = (0..plain.len()).map(|dimension| counts[self.outer_source(dimension)]);
        outer.chain(tiles.iter().copied()).collect()
    }

    /// Whether a tile is known to reach past the end of a plain shape.
    pub fn overhangs(&self, plain: &[i64], tiles: &[i64]) -> bool {
        let sizes = self.inner.iter().map(|&dimension| plain[dimension as usize]);
        sizes.zip(tiles).any(|(size, &tile)| size != DYNAMIC && tile > 0 && size % tile != 0)
    }

    /// Describes an op like `op`, with other operands.
    pub(crate) fn state(
        op: Op<'_>,
        [source, dest]: [ValueId; 2],
        padding: Option<ValueId>,
        tiles: &[Mixed],
    ) -> OpState {
        let mut state = OpState::like(op);
        state.operands.clear();
        state = state.operand_groups(&[&[source], &[dest]]);
        if op.is(&PACK) {
            state.push_operand_group(padding.as_slice());
        }
        mixed::add_to(&mut state, op.ctx(), TILES, tiles);
        state.result_types.iter_mut().for_each(|ty| *ty = op.ir().value(dest).type_id());
        state
    }
}

fn verify(op: Op<'_>) -> Result {
    destinations(op)?;
    let packing = Packing::of(op);
    let Packing { plain, packed, outer, inner, .. } = packing;
    let (ty, shape) = (plain.ty(), shape_of(plain));
    let elements = [plain, packed].into_iter().map(|it| it.ty().element());
    if let Some(other) =
        elements.chain(packing.padding.map(Value::ty)).find(|&it| it != ty.element())
    {
        return Err(op.error(format_args!(
            "needs one element type, but has '{}' and '{other}'",
            ty.element()
        )));
    }
    ensure!(
        op,
        are_dimensions(inner, shape.len()),
        "has {INNER} {inner:?}, which are not distinct dimensions of '{ty}'"
    );
    ensure!(
        op,
        outer.is_empty() || outer.len() == shape.len() && are_dimensions(outer, shape.len()),
        "has {OUTER} {outer:?}, which is no permutation of the dimensions of '{ty}'"
    );
    mixed::check(op, "tile", packing.static_tiles, packing.dynamic_tiles.clone(), inner.len())?;
    let tiles = packing.static_tiles;
    ensure!(
        op,
        tiles.iter().all(|&tile| tile > 0 || tile == DYNAMIC),
        "needs tiles of a positive size"
    );
    may_have_shape(op, packed, &packing.packed_shape(shape, tiles))?;
    let inner_sizes = &shape_of(packed)[shape.len()..];
    ensure!(
        op,
        op.is(&UNPACK) || packing.padding.is_some() || !packing.overhangs(shape, inner_sizes),
        "needs a padding value, since its tiles do not divide '{ty}'"
    );
    Ok(())
}

fn parse(p: &mut Parser<'_>, state: &mut OpState) -> Result {
    let (source, is_pack) = (p.operand()?, *state.def == PACK);
    let mut padding = None;
    if is_pack && p.eat_keyword("padding_value") {
        padding = Some(p.enclosed("(", ")", |p| {
            let (operand, ty) = (p.operand()?, p.colon_type()?);
            p.resolve(operand, ty)
        })?);
    }
    if p.at_keyword(OUTER) {
        parse_int_list(p, state, OUTER)?;
    }
    parse_int_list(p, state, INNER)?;
    p.expect_keyword("inner_tiles")?;
    p.expect("=")?;
    let (numbers, tiles) = mixed::parse(p, "[", "]")?;
    state.set_inherent(TILES, p.ctx().int_array_attr(TypeId::I64, &numbers));
    p.expect_keyword("into")?;
    let dest = p.operand()?;
    p.attr_dict(state)?;
    let (source_type, dest_type) = (p.colon_type()?, p.expect("->").and_then(|()| p.ty())?);

    state.push_operand_group(&[p.resolve(source, source_type)?]);
    state.push_operand_group(&[p.resolve(dest, dest_type)?]);
    if is_pack {
        state.push_operand_group(padding.as_slice());
    }
    let tiles = tiles.iter().map(|&tile| p.resolve(tile, TypeId::INDEX));
    state.push_operand_group(&tiles.collect::<Result<Vec<_>>>()?);
    state.result_types.extend(p.ctx().ty(dest_type).is_tensor().then_some(dest_type));
    Ok(())
}

fn print(p: &mut Printer<'_>, op: Op<'_>) {
    let (packing, source, dest) = (Packing::of(op), op.operand(0), op.operand(1));
    p.text(" ");
    p.value(source);
    if let Some(padding) = packing.padding {
        p.text(" padding_value(");
        p.value(padding);
        p.text(" : ");
        p.ty(padding.ty());
        p.text(")");
    }
    if !packing.outer.is_empty() {
        print_int_list(p, OUTER, packing.outer);
    }
    print_int_list(p, INNER, packing.inner);
    mixed::print(p, " inner_tiles = [", "] into ", op.ir(), &packing.tiles());
    p.value(dest);
    p.attr_dict(op, &[OUTER, INNER, TILES, SEGMENT_SIZES]);
    p.text(" : ");
    p.ty(source.ty());
    p.text(" -> ");
    p.ty(dest.ty());
}
