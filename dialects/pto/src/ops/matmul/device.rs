//! What the device does for matrix products, and for the ops that unfold images.

use tilir_ir::Position;
use tilir_ir::decl::OperandKey;

use super::*;
use crate::folded_int;
use crate::ops::{BOX_ROWS, TSTORE, valid_at};

pub(super) static PRODUCT: Device = CUBE.and(product_model).except(product_defects);
/// `pto.tget_scale_addr` only gives a tile an address.
pub(super) static BINDING: Device = NO_PIPE.and(|_, model| model.does_nothing());
pub(super) static SET_REGISTER: Device = SCALAR_UNIT.and(set_register_model);
pub(super) static UNFOLD: Device = Device::on(Pipe::Mte1).and(unfold_model);

/// The cube unit looks for the scales of a factor at the factor's address divided by this.
pub const FACTOR_BYTES_PER_SCALE_BYTE: i64 = 16;

/// The operands of a product of any family.
#[derive(Clone, Copy)]
struct Keys {
    lhs: OperandKey,
    rhs: OperandKey,
    dst: OperandKey,
    acc_in: Option<OperandKey>,
    scales: Option<[OperandKey; 2]>,
}

impl Keys {
    fn of(op: Op<'_>) -> Self {
        macro_rules! keys {
            ($family:ident, $lhs:ident, $rhs:ident) => {{
                let keys = $family::OPERANDS;
                Self { lhs: keys.$lhs, rhs: keys.$rhs, dst: keys.dst, acc_in: None, scales: None }
            }};
            ($family:ident + acc) => {
                Self { acc_in: Some($family::OPERANDS.acc_in), ..keys!($family, lhs, rhs) }
            };
            ($family:ident + scales) => {{
                let scales = Some([$family::OPERANDS.a_scale, $family::OPERANDS.b_scale]);
                Self { scales, ..keys!($family, a, b) }
            }};
        }
        match_op!(op, {
            _it @ TMatmul => keys!(TMatmul, lhs, rhs),
            _it @ TGemv => keys!(TGemv, lhs, rhs),
            _it @ TMatmulAcc => keys!(TMatmulAcc + acc),
            _it @ TGemvAcc => keys!(TGemvAcc + acc),
            _it @ TMatmulBias => keys!(TMatmulBias, a, b),
            _it @ TGemvBias => keys!(TGemvBias, a, b),
            _it @ MxProduct => keys!(MxProduct + scales),
            _it @ MxProductBias => keys!(MxProductBias + scales),
            _ => Self { acc_in: Some(MxProductAcc::OPERANDS.c_in), ..keys!(MxProductAcc + scales) },
        })
    }

    fn product(self, check: Check<'_>) -> Product<'_> {
        let [lhs, rhs, dst] = [self.lhs, self.rhs, self.dst].map(|key| check.tile_operand(key));
        Product { check, lhs, rhs, dst }
    }
}

/// The device adds to what is in the result, and never reads the operand that gives the sums.
fn product_model<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let keys = Keys::of(check.op);
    if let Some(acc_in) = keys.acc_in {
        model.share(keys.dst, acc_in, Sharing::Same);
    }
}

/// One of the sizes of a product.
#[derive(Clone, Copy, PartialEq)]
enum Size {
    M,
    K,
    N,
}

/// What is known of the distance between the boxes of a tile.
#[derive(Clone, Copy, PartialEq)]
enum Spacing {
    /// It has one line of boxes.
    Unused,
    /// The distance follows from the valid region, or may.
    Packed,
    /// So many rows or columns.
    Whole(i64),
}

/// The cube unit is given no strides: it takes each tile to be packed for the sizes of the product.
impl<'a> Product<'a> {
    fn size(self, size: Size) -> Option<i64> {
        let (tile, axis) = match size {
            Size::M => (self.lhs, 0),
            Size::K => (self.lhs, 1),
            Size::N => (self.rhs, 1),
        };
        valid_at(tile.value, self.check.op)[axis]
    }

    /// The tiles whose boxes are spaced by a size, each with the axis that has that size.
    fn spaced_by(self, size: Size) -> impl Iterator<Item = (Tile<'a>, usize, Spacing)> {
        let is_a5 = self.check.is_a5();
        // Each tile and axis, and the size along its other axis.
        let tiles = match size {
            Size::M => [Some((self.dst, 0, Size::N)), is_a5.then_some((self.lhs, 0, Size::K))],
            Size::K => [(!is_a5).then_some((self.lhs, 1, Size::M)), None],
            Size::N => [Some((self.rhs, 1, Size::K)), None],
        };
        tiles.into_iter().flatten().map(move |(tile, axis, other)| {
            let across = self.size(other).unwrap_or(tile.ty.shape()[1 - axis]);
            let spacing = if across <= self.step(tile, 1 - axis) {
                Spacing::Unused
            } else if tile.ty.config.compact == CompactMode::Normal || tile.element().bytes() == 1 {
                // A move that transposes bytes packs them, whatever the tile's type says.
                Spacing::Packed
            } else {
                Spacing::Whole(round_up(tile.as_compiled().ty.shape()[axis], self.step(tile, axis)))
            };
            (tile, axis, spacing)
        })
    }

    /// The elements of a box along an axis of an operand.
    fn step(self, tile: Tile<'a>, axis: usize) -> i64 {
        match (tile.space(), axis) {
            (AddressSpace::Left, 1) | (AddressSpace::Right, 0) => tile.element().per_block(),
            _ => BOX_ROWS,
        }
    }

    /// Whether the product can compute all rows or columns of its tiles, valid or not.
    fn can_widen(self, size: Size) -> bool {
        let (factor, axis) = if size == Size::M { (self.lhs, 0) } else { (self.rhs, 1) };
        let whole = factor.ty.shape()[axis];
        let fits = |(_, _, spacing)| [Spacing::Unused, Spacing::Whole(whole)].contains(&spacing);
        let acc_in = Keys::of(self.check.op).acc_in.map(|key| self.check.tile_operand(key));
        size != Size::K
            && self.dst.ty.shape()[axis] == whole
            && acc_in.is_none_or(|acc_in| acc_in.ty.shape() == self.dst.ty.shape())
            && [factor, self.dst].iter().all(|tile| tile.as_compiled().ty == tile.ty)
            && self.spaced_by(size).all(fits)
    }

    fn packing_defects(self, model: &mut Model<'a>, size: Size, may_widen: bool) {
        let used = self.size(size);
        for (tile, axis, spacing) in self.spaced_by(size) {
            let (Spacing::Whole(whole), step) = (spacing, self.step(tile, axis)) else { continue };
            let most = round_up(used.unwrap_or(tile.ty.shape()[axis]), step);
            if most == 0 || most == whole && (used.is_some() || whole == step) {
                continue;
            }
            // a5 moves an accumulator with dynamic rows to vec or mat as packed, but stores it whole.
            let may_be_read_packed = self.check.is_a5()
                && size == Size::M
                && self.dst.ty.valid_rows == DYNAMIC
                && !self.dst.value.users().take(MAX_SEARCHED).any(|user| user.is(&TSTORE));
            if may_widen && !may_be_read_packed && self.can_widen(size) {
                let widen = if size == Size::M { widen::<0> } else { widen::<1> };
                return model.rewrite("would take its tiles to be packed", widen);
            }
            let is_window = tile.as_compiled().ty != tile.ty;
            if most != whole
                && (is_window || !may_be_read_packed || tile.space() != AddressSpace::Acc)
            {
                let unit = ["rows", "columns"][axis];
                return model.refuse(format_args!(
                    "uses {} of the {whole} {unit} of '{}'{}, but the device would take its boxes \
                     to be packed for {most} {unit}",
                    used.unwrap_or(most),
                    tile.name,
                    if is_window { " and its parent" } else { "" }
                ));
            }
        }
    }
}

/// Computes all rows (axis 0) or columns of the result. Those that are not valid hold nothing of use.
fn widen<const AXIS: usize>(edit: &mut Edit<'_>) -> Result {
    let keys = Keys::of(edit.op());
    let (dst, mut sizes) = (edit.operand(keys.dst), [None; 2]);
    sizes[AXIS] = Some(edit.tile_type(dst)?.shape()[AXIS]);
    edit.resize_operand([keys.lhs, keys.rhs][AXIS], sizes)?;
    edit.resize_operand(keys.dst, sizes)?;
    if let Some(acc_in) = keys.acc_in.filter(|&key| edit.operand(key) == dst) {
        let widened = edit.operand(keys.dst);
        edit.set_operand(acc_in, widened);
    }
    Ok(())
}

fn product_defects<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let keys = Keys::of(check.op);
    let product = keys.product(check);
    if !check.is_a5() {
        let signed = E::ANY.except(E::UI8);
        let typed = product.typed().and_then(|_| all_hold(&[product.lhs, product.rhs], signed));
        model.require(typed, "the library has no such call");
    }
    // A product of one row has one box of rows, and leaves the first row where it belongs.
    let is_gemv = [&TGEMV, &TGEMV_ACC, &TGEMV_BIAS, &TGEMV_MX, &TGEMV_MX_ACC, &TGEMV_MX_BIAS]
        .iter()
        .any(|def| check.op.is(def));
    for size in [Size::M, Size::K, Size::N].into_iter().filter(|&it| !is_gemv || it == Size::N) {
        product.packing_defects(model, size, keys.scales.is_none());
    }
    for (factor, scales) in scaled_factors(check.op) {
        if !is_bound(factor, scales) {
            model.rewrite("would read its scales at its factors' addresses / 16", bind_scales);
        }
    }
}

/// Each factor of an MX product, with its scales.
fn scaled_factors(op: Op<'_>) -> impl Iterator<Item = (Value<'_>, Value<'_>)> {
    let pairs = match_op!(op, {
        it @ MxProduct | MxProductAcc | MxProductBias => {
            Some([(it.a(), it.a_scale()), (it.b(), it.b_scale())])
        },
        _ => None,
    });
    pairs.into_iter().flatten()
}

/// The most ops that are searched for one op, so that its time is bounded.
const MAX_SEARCHED: usize = 256;

fn binding_of(scales: Value<'_>) -> Option<TGetScaleAddr<'_>> {
    scales.users().take(MAX_SEARCHED).find_map(Op::cast)
}

/// Whether scales are where the cube unit looks for them, as far as their function can tell.
fn is_bound<'a>(factor: Value<'a>, scales: Value<'a>) -> bool {
    let address = |tile: Value<'a>| tile.defined_as::<AllocTile<'_>>().map(AllocTile::addr);
    let constant = |tile| address(tile)?.and_then(folded_int);
    if let Some(binding) = binding_of(scales) {
        let mut bindings = scales.users().take(MAX_SEARCHED).filter_map(Op::cast);
        return address(factor).is_none()
            || address(binding.src()).is_none()
            || bindings.any(|binding: TGetScaleAddr<'_>| {
                binding.src() == factor
                    || constant(factor).is_some_and(|own| constant(binding.src()) == Some(own))
            });
    }
    match address(scales) {
        Some(None) => false,
        _ => (constant(factor).zip(constant(scales)))
            .is_none_or(|(factor, scales)| factor / FACTOR_BYTES_PER_SCALE_BYTE == scales),
    }
}

/// Binds the scales of each factor to it, before anything uses them.
fn bind_scales(edit: &mut Edit<'_>) -> Result {
    let (op, mut bindings) = (edit.op(), Vec::new());
    for (factor, scales) in scaled_factors(op).filter(|&(it, scales)| !is_bound(it, scales)) {
        let beside_scales = |user: Op<'_>| {
            user.ancestors().find(|outer| outer.block() == scales.block()).map(Op::id)
        };
        let users = scales.users().filter_map(beside_scales).map(|user| edit.ir.op(user));
        let first = users.reduce(|a, b| if b.is_before(a) { b } else { a }).unwrap_or(op);
        let is_made_before = match factor.defining_op() {
            Some(definer) if definer.block() == first.block() => definer.is_before(first),
            _ => first.ancestors().any(|outer| outer.block() == factor.block()),
        };
        require!(
            Check::new(op),
            is_made_before && binding_of(scales).is_none(),
            "has scales that the device would not find; give each factor its own, and bind them \
             with pto.tget_scale_addr before they are filled"
        );
        bindings.push((first.id(), factor.id(), scales.id()));
    }
    let loc = op.loc();
    for (first, factor, scales) in bindings {
        edit.ir
            .builder(Position::Before(first), loc)
            .create(TGET_SCALE_ADDR::build(factor, scales));
    }
    Ok(())
}

impl FmatrixMode {
    fn size_register(self) -> Register {
        match self {
            Self::AAuto | Self::AManual => Register::ImageSizeA,
            Self::BAuto | Self::BManual => Register::ImageSizeB,
        }
    }

    pub(super) fn is_manual(self) -> bool {
        matches!(self, Self::AManual | Self::BManual)
    }
}

fn set_register_model<'a>(check: Check<'a>, model: &mut Model<'a>) {
    model.step(Pipe::S).writes(match check.op {
        op if op.is(&SET_FMATRIX) => SetImageRegisters(op).fmatrix_mode().size_register(),
        op if op.is(&SET_IMG2COL_RPT) => Register::ImageRepeat,
        _ => Register::ImagePadding,
    });
}

fn unfold_model<'a>(check: Check<'a>, model: &mut Model<'a>) {
    let mode = TImg2col(check.op).fmatrix_mode();
    let registers = [mode.size_register(), Register::ImageRepeat, Register::ImagePadding];
    registers.into_iter().fold(model.step(Pipe::Mte1), |step, register| {
        if mode.is_manual() { step.reads(register) } else { step.writes(register) }
    });
}
