//! Finds the bytes of an operand more exactly than the alias analysis does: as expressions of the
//! kernel's integers, and with their strides.

use smallvec::{SmallVec, smallvec};
use tilir_ir::limits::with_stack;
use tilir_ir::{Op, Value, match_op};
use tilir_pto::device::{Model, compiled_type};
use tilir_pto::location::{AliasAnalysis, Footprint, Memory, bytes_of, slot_stride};
use tilir_pto::ops::{
    self, AddPtr, MULTI_BUFFER_ADDRS, MakeTensorView, MultiTileGet, PartitionView, Subview,
    TExtract, TInsert, valid_at,
};
use tilir_pto::roles::Reassigned;
use tilir_pto::{
    Access, BLOCK_BYTES, BLayout, CompactMode, MultiTileType, PointerType, SLayout, TileType,
    ViewType, element_bytes, marks, space_of,
};

use super::dependence::{Axis, Frame, Window};
use super::integers::{Integers, Linear};
use crate::regions::Regions;

/// How many windows, slots and choices are followed from one operand.
const MAX_STEPS: u32 = 32;

/// Where a tile is.
pub(super) struct Placement {
    pub memory: Memory,
    pub start: Linear,
    pub bytes: i64,
    /// Whether it starts at `start`, rather than somewhere in those bytes.
    is_exact: bool,
}

pub(super) struct Locator<'l, 'a> {
    aliases: &'l AliasAnalysis<'a>,
    integers: &'l mut Integers<'a>,
    steps: u32,
}

impl<'l, 'a> Locator<'l, 'a> {
    pub fn new(aliases: &'l AliasAnalysis<'a>, integers: &'l mut Integers<'a>) -> Self {
        Self { aliases, integers, steps: 0 }
    }

    /// Where a tile operand is, and the lines of it that an op touches. `None` if the alias analysis
    /// knows as much.
    pub fn tile(
        &mut self,
        model: &Model<'a>,
        tile: Value<'a>,
        access: Access,
    ) -> Option<(Placement, Window)> {
        let op = model.op();
        let ty = tile.ty().downcast::<TileType>()?;
        let part = part_touched(op, tile)
            .or_else(|| window_size(model, tile, ty, access).map(|it| (None, it)));
        let is_fixed = self.aliases.address(op, tile).is_some_and(|it| it.constant().is_some());
        if is_fixed && part.is_none() {
            return None;
        }
        let placement = self.place(op, tile)?;
        let lines = part.filter(|_| placement.is_exact).and_then(|(corner, size)| {
            let offsets = corner.map(|corner| corner.map(|it| self.integers.of(it)));
            self.lines(
                compiled_type(tile)?,
                tile,
                &placement.start,
                offsets.unwrap_or_default(),
                size,
            )
        });
        let whole =
            || Axis { start: placement.start.clone(), runs: smallvec![(1, Some(placement.bytes))] };
        let window = Window::in_memory(lines.unwrap_or_else(whole));
        Some((placement, window))
    }

    /// The bytes of some rows and columns of a tile, in whole boxes and blocks.
    fn lines(
        &self,
        ty: &TileType,
        tile: Value<'a>,
        start: &Linear,
        corner: [Linear; 2],
        size: [i64; 2],
    ) -> Option<Axis> {
        let ctx = tile.ty().ctx();
        let (element, boxes) = (element_bytes(ctx.ty(ty.element))?, ty.box_shape(ctx));
        let strides = ty.strides(ctx).map(|stride| stride.saturating_mul(element));
        let is_plain = ty.config.slayout == SLayout::NoneBox;
        let is_regular = (0..2).all(|axis| {
            ty.shape()[axis] % boxes[axis] == 0
                && corner[axis].divided(boxes[axis]).is_some()
                && corner[axis].constant() % boxes[axis] == 0
        });
        if !is_regular
            || ty.config.compact == CompactMode::RowPlusOne
            || !is_plain && ty.config.compact != CompactMode::Null
        {
            return None;
        }
        let start = start.plus(strides[0], &corner[0])?.plus(strides[1], &corner[1])?;
        let along = usize::from(ty.config.blayout == BLayout::RowMajor);
        let [count, length] =
            [1 - along, along].map(|axis| (size[axis].max(1) - 1) / boxes[axis] + 1);
        let line_bytes = (length * boxes[along]).checked_mul(strides[along])?;
        // The device moves whole blocks, so a line that may start within one counts from there.
        let is_aligned =
            start.divided(BLOCK_BYTES).is_some() && start.constant() % BLOCK_BYTES == 0;
        let slack = if is_aligned { 0 } else { BLOCK_BYTES };
        let line_bytes = (line_bytes.checked_add(BLOCK_BYTES - 1)? / BLOCK_BYTES * BLOCK_BYTES)
            .checked_add(2 * slack)?;
        let line_stride = strides[1 - along].checked_mul(boxes[1 - along])?;
        let runs = smallvec![(line_stride, Some(count)), (1, Some(line_bytes))];
        Some(Axis { start: start.minus(&Linear::of(slack)?)?, runs })
    }

    fn place(&mut self, at: Op<'a>, tile: Value<'a>) -> Option<Placement> {
        self.steps += 1;
        if self.steps > MAX_STEPS {
            return None;
        }
        let Some(op) = self.aliases.addressed_by(at, tile) else {
            return with_stack(|| self.place_choice(tile));
        };
        match_op!(op, {
            get @ MultiTileGet => self.place_slot(get),
            window @ Subview => self.place_window(window),
            _ => {
                let (result, address) = (op.results().next()?, ops::address_of(op));
                let Footprint { space, bytes, .. } = Footprint::of(op)?;
                let (memory, start) = match address {
                    Some(address) => (Memory::Buffer(space), self.integers.of(address)),
                    None => (Memory::Object(result.id()), Linear::default()),
                };
                Some(Placement { memory, start, bytes, is_exact: true })
            },
        })
    }

    /// A tile that is chosen among others of one buffer.
    fn place_choice(&mut self, tile: Value<'a>) -> Option<Placement> {
        let moves = |user: Op<'_>| user.operands_with_role::<Reassigned>().next().is_some();
        if tile
            .users()
            .take(MAX_USERS + 1)
            .enumerate()
            .any(|(count, it)| count == MAX_USERS || moves(it))
        {
            return None;
        }
        let choices = self.integers.choices(tile)?.into_iter();
        let places = choices.map(|(guard, at, choice)| Some((guard, self.place(at, choice)?)));
        let places = places.collect::<Option<Vec<_>>>()?;
        let (memory, bytes) = (places.first()?.1.memory, places.iter().map(|it| it.1.bytes).max()?);
        if places.iter().any(|it| it.1.memory != memory) {
            return None;
        }
        let starts = places.into_iter().map(|(guard, place)| (guard, place.start)).collect();
        // The choices may be windows with different strides.
        Some(Placement { memory, start: self.integers.chosen(starts)?, bytes, is_exact: false })
    }

    fn place_slot(&mut self, get: MultiTileGet<'a>) -> Option<Placement> {
        let (slots, slot) = (get.source(), self.integers.of(get.slot()));
        let count = slots.ty().downcast::<MultiTileType>()?.count as i64;
        let planned = slots.defining_op()?.attr(MULTI_BUFFER_ADDRS).and_then(|it| it.as_ints());
        let (memory, base) = match planned {
            Some(_) => (Memory::Buffer(space_of(get.result())?), Linear::default()),
            None => {
                self.place(get.0, slots).filter(|it| it.is_exact).map(|it| (it.memory, it.start))?
            }
        };
        // A slot that is out of range selects the first.
        let choices = (1..count).chain([0]).map(|index| {
            let offset = match planned {
                Some(starts) => *starts.get(index as usize)?,
                None => index.checked_mul(slot_stride(slots)?)?,
            };
            let is_chosen = if index == 0 {
                1.into()
            } else {
                self.integers.equal(&slot, &Linear::of(index)?)?
            };
            Some((is_chosen, Linear::of(offset)?))
        });
        let choices = choices.collect::<Option<_>>()?;
        let start = base.plus(1, &self.integers.chosen(choices)?)?;
        Some(Placement { memory, start, bytes: bytes_of(get.result())?, is_exact: true })
    }

    fn place_window(&mut self, window: Subview<'a>) -> Option<Placement> {
        let parent = with_stack(|| self.place(window.0, window.source()))?;
        let (ty, ctx) = (compiled_type(window.source())?, window.0.ctx());
        if !parent.is_exact || ty.config.slayout != SLayout::NoneBox {
            return Some(Placement { is_exact: false, ..parent });
        }
        let element = element_bytes(ctx.ty(ty.element))?;
        let (mut start, mut bytes) = (parent.start, element);
        for ((offset, size), stride) in window.offsets().zip(window.shape()?).zip(ty.strides(ctx)) {
            let stride = stride.checked_mul(element)?;
            start = start.plus(stride, &self.integers.of(offset))?;
            bytes = bytes.checked_add((size - 1).checked_mul(stride)?)?;
        }
        Some(Placement { memory: parent.memory, start, bytes, is_exact: true })
    }

    /// The elements of global memory that a load or a store moves.
    pub fn view(&mut self, op: Op<'a>, view: Value<'a>) -> Option<Window> {
        let is_unmoved =
            |at, view: Value<'a>| self.aliases.addressed_by(at, view) == view.defining_op();
        let part = view.defined_as::<PartitionView<'_>>().filter(|_| is_unmoved(op, view))?;
        let tensor = part.source().defined_as::<MakeTensorView<'_>>();
        let tensor = tensor.filter(|_| is_unmoved(part.0, part.source()))?;
        let load_offset = op.cast().map(ops::TLoad::offset);
        if !(op.is(&ops::TSTORE) || load_offset == Some(None)) {
            return None;
        }
        let element = element_bytes(op.ctx().ty(view.ty().downcast::<ViewType>()?.element))?;
        let (pointer, base) = self.pointer(tensor.ptr())?;
        let mut all = |values: tilir_ir::Values<'a>| {
            values.map(|it| self.integers.of(it)).collect::<Vec<_>>()
        };
        let [offsets, sizes, strides] =
            [part.offsets(), part.sizes(), tensor.strides()].map(&mut all);
        let counts = sizes.iter().map(|size| self.integers.range(size).max());
        let axes: Vec<_> = offsets.into_iter().zip(counts).collect();
        if let Some(strides) =
            strides.iter().map(|it| it.value()?.checked_mul(element)).collect::<Option<Vec<_>>>()
        {
            let mut bytes = Axis { start: base, runs: smallvec![(1, Some(element))] };
            for ((offset, count), stride) in axes.into_iter().zip(strides) {
                bytes.start = bytes.start.plus(stride, &offset)?;
                bytes.runs.push((stride, count));
            }
            return Some(Window { frame: Frame::Pointer(pointer.id()), axes: [bytes].into() });
        }
        let is_dense = self.is_dense(tensor, &strides).is_some();
        let strides = [Some(base)].into_iter().chain(strides.iter().map(|it| it.times(element)));
        let strides: Vec<_> = strides.collect::<Option<_>>()?;
        if self.integers.scope(&strides).is_some_and(|scope| scope.loops > 0) {
            return None;
        }
        let axes =
            axes.into_iter().map(|(start, count)| Axis { start, runs: smallvec![(1, count)] });
        Some(Window {
            frame: Frame::Tensor { pointer: pointer.id(), strides, is_dense },
            axes: axes.collect(),
        })
    }

    /// The argument that a pointer is computed from, and the bytes from there.
    fn pointer(&mut self, mut pointer: Value<'a>) -> Option<(Value<'a>, Linear)> {
        let mut bytes = Linear::default();
        for _ in 0..MAX_STEPS {
            let Some(add) = pointer.defined_as::<AddPtr<'_>>() else { break };
            let pointee = add.0.ctx().ty(pointer.ty().downcast::<PointerType>()?.element);
            bytes = bytes.plus(element_bytes(pointee)?, &self.integers.of(add.offset()))?;
            pointer = add.ptr();
        }
        let is_argument =
            pointer.defining_op().is_none() && pointer.block()?.parent()?.is(&tilir_func::FUNC);
        is_argument.then_some((pointer, bytes))
    }

    /// Succeeds if, in some order of the axes, each stride is the product of the sizes before it.
    fn is_dense(&mut self, tensor: MakeTensorView<'a>, strides: &[Linear]) -> Option<()> {
        let sizes = tensor.shape().map(|size| self.integers.of(size));
        let mut axes: SmallVec<[_; 5]> =
            sizes.zip(strides).filter(|it| it.0.value() != Some(1)).collect();
        let mut expected = Linear::from(1);
        while !axes.is_empty() {
            let (size, _) = axes.swap_remove(axes.iter().position(|it| *it.1 == expected)?);
            expected = self.integers.product(expected, size)?;
        }
        Some(())
    }
}

/// How many users of a chosen tile are searched for one that moves it.
const MAX_USERS: usize = 64;

/// The corner of a part of a tile, unless that is the tile's own, and its rows and columns.
type Part<'a> = (Option<[Value<'a>; 2]>, [i64; 2]);

/// The part of an operand that `pto.textract` reads or `pto.tinsert` writes.
fn part_touched<'a>(op: Op<'a>, tile: Value<'a>) -> Option<Part<'a>> {
    let is_plain =
        || tile.ty().downcast::<TileType>().is_some_and(|it| it.config.slayout == SLayout::NoneBox);
    let (whole, corner, other) = match_op!(op, {
        it @ TExtract => (it.src(), [it.index_row(), it.index_col()], it.dst()),
        it @ TInsert => (Some(it.dst()).filter(|_| is_plain())?, [it.index_row(), it.index_col()], it.src()),
        _ => return None,
    });
    let is_only_use = whole == tile && op.operands().filter(|&it| it == tile).count() == 1;
    is_only_use.then_some((Some(corner), compiled_type(other)?.shape()))
}

/// The rows and columns of a window of a tile without boxes.
fn window_size<'a>(
    model: &Model<'a>,
    tile: Value<'a>,
    ty: &TileType,
    access: Access,
) -> Option<[i64; 2]> {
    let maker = tile.defining_op().filter(|_| ty.config.slayout == SLayout::NoneBox)?;
    if maker.is(&ops::SUBVIEW) {
        return Some(ty.shape());
    }
    // Once it has an address it has the shape of its source, and only its valid region is its own.
    maker.attr(marks::VIEW_SEMANTICS)?;
    let regions = Regions::of(model);
    let is_filled = regions.written.is_some_and(|(written, _)| written == tile);
    let keeps_to_it =
        (!access.writes() || is_filled) && (!access.reads() || regions.reads_valid_regions);
    let valid = valid_at(tile, model.op());
    keeps_to_it.then(|| [0, 1].map(|axis| valid[axis].unwrap_or(ty.shape()[axis])))
}
