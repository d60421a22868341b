//! Rewrites of `pto.tmov`.

use hashbrown::HashMap;
use tilir_ir::{Builder, DYNAMIC, Op, OpId, Position, Value, ValueId};
use tilir_pass::{Pass, PassContext, PassResult, Prerequisite, pass};
use tilir_pto::location::{AliasAnalysis, Footprint};
use tilir_pto::ops::{self, GetValidShape, TGetScaleAddr, TMov};
use tilir_pto::{
    AddressSpace, Arch, BLayout, Elements, ReluPreMode, SLayout, TileConfig, TileType, space_of,
};

use super::{before, function_of, ops_where, tile_type};

pass! {
    /// Rewrites the moves that a5 cannot do as they are written.
    ///
    /// A move between column-major tiles in vec becomes one between their row-major transposes,
    /// which have the same bytes. A tile of MX scales gets its address before the move into it.
    pub struct NormalizeMoves: "pto-a5-normalize-tmov" {}
}

impl Pass for NormalizeMoves {
    fn run(&self, cx: &mut PassContext<'_>) -> PassResult {
        for (binding, fill) in late_bindings(cx.op()) {
            cx.ir.detach(binding);
            cx.ir.insert(binding, Position::Before(fill));
        }
        for op in ops_where(cx.op(), is_column_major_move) {
            let mov = TMov(cx.ir.op(op));
            let tiles =
                [(TMov::OPERANDS.src, mov.src().id()), (TMov::OPERANDS.dst, mov.dst().id())];
            for (key, tile) in tiles {
                let transpose = transposed(&mut before(cx.ir, op), tile);
                cx.ir.set_operand(op, key, transpose);
            }
        }
        Ok(())
    }
}

/// Each `pto.tget_scale_addr` whose tile was last used by a move that fills it, with that move.
fn late_bindings(root: Op<'_>) -> Vec<(OpId, OpId)> {
    let (mut fills, mut late) = (HashMap::<ValueId, Op<'_>>::new(), Vec::new());
    for op in root.walk() {
        if let Some(binding) = op.cast::<TGetScaleAddr<'_>>()
            && let Some(&fill) = fills.get(&binding.dst().id())
            && fill.block() == op.block()
            && binding
                .src()
                .defining_op()
                .is_none_or(|definer| definer.block() != op.block() || definer.is_before(fill))
        {
            late.push((op.id(), fill.id()));
        }
        if !fills.is_empty() {
            op.operands().for_each(|used| _ = fills.remove(&used.id()));
        }
        if let Some(fill) = op.cast::<TMov<'_>>()
            && [fill.src(), fill.dst()].map(space_of)
                == [Some(AddressSpace::Mat), Some(AddressSpace::Scaling)]
            && Arch::of(op).is_a5()
        {
            fills.insert(fill.dst().id(), op);
        }
    }
    late
}

fn is_column_major_move(op: Op<'_>) -> bool {
    let has_columns = |tile| {
        tile_type(tile).is_some_and(|TileType { space, config, .. }| {
            (space, config.blayout, config.slayout)
                == (AddressSpace::Vec, BLayout::ColMajor, SLayout::NoneBox)
        })
    };
    op.cast::<TMov<'_>>().is_some_and(|mov| {
        mov.fp().is_none()
            && has_columns(mov.src())
            && has_columns(mov.dst())
            && Arch::of(op).is_a5()
    })
}

/// A column-major tile, seen as its row-major transpose.
fn transposed(builder: &mut Builder<'_>, tile: ValueId) -> ValueId {
    let Some(old) = tile_type(builder.ir.value(tile)) else { return tile };
    // A valid region can be set only if both its sizes are dynamic.
    let is_dynamic = old.valid().contains(&DYNAMIC);
    let [valid_cols, valid_rows] = if is_dynamic { [DYNAMIC; 2] } else { old.valid() };
    let config = TileConfig { blayout: BLayout::RowMajor, ..old.config };
    let new = TileType { rows: old.cols, cols: old.rows, valid_rows, valid_cols, config, ..old };
    let ty = builder.ir.ctx().dialect_type(new);
    let view = builder.create_value(ops::TRESHAPE::build(tile).results(&[ty]));
    if is_dynamic {
        let query = builder.create(ops::GET_VALIDSHAPE::build(tile));
        let valid = GetValidShape(builder.ir.op(query));
        builder.create(ops::SET_VALIDSHAPE::build(view, valid.valid_col(), valid.valid_row()));
    }
    view
}

pass! {
    /// Erases each plain move of a tile to itself, or to an unused tile at the same address.
    ///
    /// The latter stays if another tile at that address is used later, as it does with ptoas.
    pub struct RemoveIdentityMoves: "pto-remove-identity-tmov" {}
}

impl Pass for RemoveIdentityMoves {
    const PREREQUISITES: &[Prerequisite] =
        &[Prerequisite::after("pto-plan-memory", "it compares the addresses of tiles")];

    fn run(&self, cx: &mut PassContext<'_>) -> PassResult {
        let plain = cx.op().walk().filter_map(Op::cast::<TMov<'_>>).filter(|&mov| is_plain(mov));
        let (mut redundant, mut last_uses) = (Vec::new(), None);
        for mov in plain {
            let (src, dst) = (mov.src(), mov.dst());
            let mut is_in_place = || {
                let footprint = constant_footprint(src)
                    .filter(|&footprint| constant_footprint(dst) == Some(footprint));
                footprint.filter(|_| dst.has_one_use()).is_some_and(|footprint| {
                    last_uses
                        .get_or_insert_with(|| LastUses::under(cx.op()))
                        .is_last_user(mov, footprint)
                })
            };
            if src == dst || is_in_place() {
                redundant.push(mov.0.id());
            }
        }
        drop(last_uses);
        cx.count("erased moves", redundant.len());
        redundant.into_iter().for_each(|op| cx.ir.erase(op));
        Ok(())
    }
}

/// Whether a move only copies.
fn is_plain(mov: TMov<'_>) -> bool {
    let is_ordinary = |tile: TileType| !Elements::LOW_PRECISION.holds(mov.0.ctx().ty(tile.element));
    mov.fp().is_none()
        && mov.pre_quant_scalar().is_none()
        && mov.0.is_unused()
        && mov.acc_to_vec_mode().is_none()
        && mov.relu_pre_mode() == ReluPreMode::NoRelu
        && mov.src().ty() == mov.dst().ty()
        && tile_type(mov.src()).is_some_and(is_ordinary)
}

/// The bytes of a tile that is allocated at a constant address.
fn constant_footprint(tile: Value<'_>) -> Option<Footprint> {
    Footprint::of(tile.defined_by(&ops::ALLOC_TILE)?).filter(|footprint| footprint.start.is_some())
}

/// A tile, and the position in the walk of an op that uses it.
type TileUse = (ValueId, usize);

/// The last uses of the tiles at each constant address.
struct LastUses<'a> {
    /// For each function and footprint: the last use, and the last earlier use of a different tile.
    last_uses: HashMap<(OpId, Footprint), [Option<TileUse>; 2]>,
    /// The position of each move in the walk.
    times: HashMap<OpId, usize>,
    aliases: AliasAnalysis<'a>,
}

impl<'a> LastUses<'a> {
    fn under(root: Op<'a>) -> Self {
        let (mut last_uses, mut times) = (HashMap::<_, [Option<_>; 2]>::new(), HashMap::new());
        for (time, op) in root.walk().enumerate() {
            if op.is(&ops::TMOV) {
                times.insert(op.id(), time);
            }
            for (tile, footprint) in
                op.operands().filter_map(|tile| Some((tile.id(), constant_footprint(tile)?)))
            {
                let [last, other] = last_uses.entry((function_of(op).id(), footprint)).or_default();
                let earlier: Option<TileUse> = last.replace((tile, time));
                *other = earlier.filter(|earlier| earlier.0 != tile).or(*other);
            }
        }
        Self { last_uses, times, aliases: AliasAnalysis::of(root) }
    }

    /// Whether the source of a move is still at `footprint`, and no other tile there is used later.
    fn is_last_user(&self, mov: TMov<'a>, footprint: Footprint) -> bool {
        let (src, now) = (mov.src().id(), self.times[&mov.0.id()]);
        let mut uses = self.last_uses[&(function_of(mov.0).id(), footprint)].iter().flatten();
        self.aliases.same_start(mov.0, mov.src(), mov.dst())
            && uses.all(|&(tile, time)| tile == src || time <= now)
    }
}
