//! Rewrites of `pto.tmov`.

use hashbrown::{HashMap, HashSet};
use tilir_ir::{Builder, DYNAMIC, Op, OpId, Position, TypeId, Value, ValueId};
use tilir_pass::{Pass, PassContext, PassResult, Prerequisite, pass};
use tilir_pto::ops::{self, TGetScaleAddr, TMov};
use tilir_pto::{
    AddressSpace, Arch, BLayout, Elements, ReluPreMode, SLayout, TileConfig, TileType, space_of,
};

use super::{before, function_of, moved_tiles, ops_where, tile_type};
use crate::memory::Claim;

pass! {
    /// Rewrites the moves that a5 cannot do as they are written.
    ///
    /// A move between column-major tiles in vec becomes one between their row-major transposes,
    /// which have the same bytes. A tile of MX scales gets its address before the move that fills it.
    pub struct NormalizeMoves: "pto-a5-normalize-tmov" {}
}

impl Pass for NormalizeMoves {
    fn run(&self, cx: &mut PassContext<'_>) -> PassResult {
        for (binding, fill) in late_bindings(cx.op()) {
            cx.ir.detach(binding);
            cx.ir.insert(binding, Position::Before(fill));
        }
        for op in ops_where(cx.op(), moves_columns) {
            for index in [0, 1] {
                let tile = cx.ir.op(op).operand(index).id();
                let transpose = transposed(&mut before(cx.ir, op), tile);
                cx.ir.set_operand(op, index, transpose);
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
                .is_none_or(|maker| maker.block() != op.block() || maker.is_before(fill))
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

fn moves_columns(op: Op<'_>) -> bool {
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
    let view = builder.value(&ops::TRESHAPE, |state| state.operands(&[tile]).results(&[ty]));
    if is_dynamic {
        let query = builder
            .op(&ops::GET_VALIDSHAPE, |state| state.operands(&[tile]).results(&[TypeId::INDEX; 2]));
        let valid = builder.ir.op(query).results().ids();
        builder.op(&ops::SET_VALIDSHAPE, |state| state.operands(&[view, valid[1], valid[0]]));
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
        let (mut idle, mut places) = (Vec::new(), None);
        for mov in plain {
            let (src, dst) = (mov.src(), mov.dst());
            let mut is_in_place = || {
                let place = place_of(src).filter(|&place| place_of(dst) == Some(place));
                place.filter(|_| dst.has_one_use()).is_some_and(|place| {
                    places.get_or_insert_with(|| Places::under(cx.op())).ends_with(mov, place)
                })
            };
            if src == dst || is_in_place() {
                idle.push(mov.0.id());
            }
        }
        cx.count("erased moves", idle.len());
        idle.into_iter().for_each(|op| cx.ir.erase(op));
        Ok(())
    }
}

/// Whether a move only copies.
fn is_plain(mov: TMov<'_>) -> bool {
    let is_ordinary = |tile: TileType| !Elements::LOW_PRECISION.holds(mov.0.ctx().ty(tile.element));
    mov.0.num_operands() == 2
        && mov.0.is_unused()
        && mov.acc_to_vec_mode().is_none()
        && mov.relu_pre_mode() == ReluPreMode::NoRelu
        && mov.src().ty() == mov.dst().ty()
        && tile_type(mov.src()).is_some_and(is_ordinary)
}

/// The bytes of a tile that is allocated at a constant address.
fn place_of(tile: Value<'_>) -> Option<Claim> {
    Claim::of(tile.defined_by(&ops::ALLOC_TILE)?).filter(|claim| claim.start.is_some())
}

/// A tile, and when in the walk an op uses it.
type Touch = (ValueId, usize);

/// Who uses the tiles at each constant address.
struct Places {
    /// For each function and place, the last use, and the last before it of another tile.
    last_uses: HashMap<(OpId, Claim), [Option<Touch>; 2]>,
    /// When each move comes in the walk.
    times: HashMap<OpId, usize>,
    moved: HashSet<ValueId>,
}

impl Places {
    fn under(root: Op<'_>) -> Self {
        let (mut last_uses, mut times) = (HashMap::<_, [Option<_>; 2]>::new(), HashMap::new());
        for (time, op) in root.walk().enumerate() {
            if op.is(&ops::TMOV) {
                times.insert(op.id(), time);
            }
            for (tile, place) in op.operands().filter_map(|tile| Some((tile.id(), place_of(tile)?)))
            {
                let [last, other] = last_uses.entry((function_of(op).id(), place)).or_default();
                let earlier: Option<Touch> = last.replace((tile, time));
                *other = earlier.filter(|earlier| earlier.0 != tile).or(*other);
            }
        }
        Self { last_uses, times, moved: moved_tiles(root) }
    }

    /// Whether the source of a move stays at `place`, and no other tile there is used later.
    fn ends_with(&self, mov: TMov<'_>, place: Claim) -> bool {
        let (src, now) = (mov.src().id(), self.times[&mov.0.id()]);
        let mut uses = self.last_uses[&(function_of(mov.0).id(), place)].iter().flatten();
        !self.moved.contains(&src) && uses.all(|&(tile, time)| tile == src || time <= now)
    }
}
