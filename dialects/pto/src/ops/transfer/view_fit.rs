//! How a load or a store must describe its view to the library.
//!
//! The library moves lines: rows in layout `nd`, and columns in `dn`. It takes the number of lines
//! from the view and their length from the tile, and never reads the stride within a line. So a
//! view that is not exactly the tile's valid region is described anew, or refused.

use tilir_ir::prelude::*;

use super::{TLoad, TStore};
use crate::check::{Check, Elements as E, Layouts, Tile, require};
use crate::ops::{ViewGeometry, valid_at};
use crate::{AddressSpace, BLOCK_BYTES, Layout, marks};

/// The most lines of one copy between global memory and vec on a3.
const MAX_LINES: i64 = 4095;
/// The largest distance between lines that a copy to or from mat can express on a3.
const MAX_MAT_STRIDE: i64 = u16::MAX as i64;

const LINES: [&str; 2] = ["column", "row"];

/// Another description of the memory of a view, with which the library moves the right elements.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ViewFit {
    /// `nd` or `dn`.
    pub layout: Layout,
    /// The sizes.
    pub shape: ViewShape,
}

/// The sizes of a [`ViewFit`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ViewShape {
    /// The view's own, with its rows or columns cut to the tile's valid ones.
    Cut {
        /// Whether the rows, and whether the columns, are cut.
        is_cut: [bool; 2],
        /// The valid rows and columns, where they are constants.
        to: [Option<i64>; 2],
    },
    /// These rows and columns, without gaps.
    Dense([i64; 2]),
}

impl ViewFit {
    /// What a `pto.tload` or a `pto.tstore` needs in place of its view, which has `layout`; nothing
    /// if the view is right as it is. The error says what the device would do.
    pub fn of(op: Op<'_>, layout: Layout) -> Result<Option<Self>> {
        let check = Check::new(op);
        let (view, tile) = match_op!(op, {
            load @ TLoad => (load.src(), check.tile("dst", load.dst())),
            store @ TStore => (store.dst(), check.tile("src", store.src())),
            _ => return Ok(None),
        });
        match tile.zip(ViewGeometry::of(view)) {
            Some((tile, view)) if !layout.is_mx() && !tile.element().is(E::E8M0) => {
                Transfer { tile, view, valid: valid_at(tile.value, op) }.fit(layout)
            }
            _ => Ok(None),
        }
    }
}

struct Transfer<'a> {
    tile: Tile<'a>,
    view: ViewGeometry,
    valid: [Option<i64>; 2],
}

impl Transfer<'_> {
    fn is_load(&self) -> bool {
        self.tile.check.op.is(&super::TLOAD)
    }

    fn fit(&self, given: Layout) -> Result<Option<ViewFit>> {
        let (tile, check) = (self.tile, self.tile.check);
        let layouts = self.layouts();
        if layouts.is_empty() || self.valid.contains(&Some(0)) {
            return Ok(None);
        }
        // A view that is passed in says too little. If its layout is wrong, the C++ does not compile.
        if !layouts.contains(&given) && self.view.strides.iter().all(Option::is_none) {
            return Ok(None);
        }
        if given == Layout::Nz || layouts == [Layout::Nz] {
            return if layouts.contains(&given) { Ok(None) } else { Err(self.mismatch(given)) };
        }
        if let Some(shape) = self.as_dense() {
            let layout = if tile.is(Layouts::DN) { Layout::Dn } else { Layout::Nd };
            return Ok(Some(ViewFit { layout, shape: ViewShape::Dense(shape) }));
        }
        let layout = self.layout(given, layouts)?;
        let along = line_axis(layout);
        // The library counts pairs of 4-bit floats in its own way.
        let is_cut = if tile.element().is(E::FP4) { [false; 2] } else { self.cuts(along)? };
        if !check.is_a5() {
            self.check_a3_limits(along, is_cut)?;
        }
        let dims = self.view.sizes.iter().zip(&self.view.strides);
        let used = dims.filter_map(|(&size, &stride)| stride.filter(|_| size != Some(1)));
        let stride = used.max().unwrap_or(0);
        require!(
            check,
            stride <= i32::MAX.into(),
            "has a view with stride {stride}, which the device would cut to 32 bits"
        );
        // A tile of one line is stored by its own layout, whatever the view's.
        let keeps_layout = layout == given || self.stores_one_line();
        let shape = ViewShape::Cut { is_cut, to: self.valid };
        Ok((!keeps_layout || is_cut != [false; 2]).then_some(ViewFit { layout, shape }))
    }

    fn stores_one_line(&self) -> bool {
        !self.is_load() && !self.tile.is_boxed() && self.tile.ty.shape().contains(&1)
    }

    /// The layouts of views that the library can pair with the tile; none if it is a special case.
    fn layouts(&self) -> &'static [Layout] {
        use Layout::{Dn, Nd, Nz};
        let (tile, converts) =
            (self.tile, self.is_load() && self.tile.space() == AddressSpace::Mat);
        match tile.layout() {
            _ if tile.space() == AddressSpace::Acc => &[Nd, Nz],
            Layouts::ND => &[Nd],
            Layouts::DN => &[Dn],
            _ if tile.ty.shape().contains(&1) => &[],
            Layouts::NZ if converts => tile.check.arch.choose(&[Nd, Nz], &[Nd, Dn, Nz]),
            Layouts::NZ => &[Nz],
            Layouts::ZN if converts => &[Dn],
            _ => &[],
        }
    }

    fn mismatch(&self, given: Layout) -> Diagnostic {
        let Tile { check, name, .. } = self.tile;
        check.error(format_args!(
            "has a view in layout {given}, which the device cannot pair with '{name}' in {} with {}",
            self.tile.space(),
            self.tile.layout()
        ))
    }

    /// The tile's valid region, if the view has another shape, but as many elements without gaps.
    fn as_dense(&self) -> Option<[i64; 2]> {
        let (view, [rows, cols]) = (&self.view, [self.valid[0]?, self.valid[1]?]);
        let is_in_order = match self.tile.layout() {
            Layouts::DN => cols == 1,
            layout => layout != Layouts::ZN,
        };
        let has_same_elements = view.dense_elements()? == rows.saturating_mul(cols);
        let spans_matrices = self.tile.is(Layouts::DN) && view.size(0) != Some(rows);
        let is_reshaped =
            (view.size(1) != Some(cols) || spans_matrices) && !self.tile.element().is(E::FP4);
        (is_reshaped && is_in_order && has_same_elements).then_some([rows, cols])
    }

    /// The layout among `layouts` in which the elements of a line are adjacent.
    fn layout(&self, given: Layout, layouts: &[Layout]) -> Result<Layout> {
        let is_contiguous = |layout| {
            let along = line_axis(layout);
            if self.valid[along] == Some(1) { Some(true) } else { self.view.is_contiguous(along) }
        };
        if layouts.contains(&given) && is_contiguous(given) != Some(false) {
            return Ok(given);
        }
        let other = if given == Layout::Nd { Layout::Dn } else { Layout::Nd };
        if layouts.contains(&other) && self.view.matrices() == Some(1) {
            // Where the stride is computed, a line is trusted to be contiguous, as in any view.
            if is_contiguous(other).unwrap_or_else(|| self.stores_one_line()) {
                return Ok(other);
            }
        }
        let along = line_axis(layouts[0]);
        match self.view.stride(along).filter(|_| is_contiguous(layouts[0]) == Some(false)) {
            Some(stride) => Err(self.tile.check.error(format_args!(
                "has a view in which the elements of a {} are {stride} apart, but for '{}' with {} \
                 the device would move adjacent ones",
                LINES[along],
                self.tile.name,
                self.tile.layout()
            ))),
            None => Err(self.mismatch(given)),
        }
    }

    /// Whether the view's rows, and whether its columns, must be cut to the valid region.
    fn cuts(&self, along: usize) -> Result<[bool; 2]> {
        let (tile, check, view) = (self.tile, self.tile.check, &self.view);
        let is_acc = tile.space() == AddressSpace::Acc;
        // Such a window has the shape of its parent, whose other elements are in use.
        let is_placed_window =
            tile.value.defining_op().is_some_and(|op| op.attr(marks::VIEW_SEMANTICS).is_some());
        let mut is_cut = [false; 2];
        for (axis, unit) in [(0, "rows"), (1, "columns")] {
            // The outer dimensions multiply the number of lines.
            let factor = if axis == along { Some(1) } else { view.matrices() };
            let Some(size) = view.size(axis).zip(factor).map(|(a, b)| a.saturating_mul(b)) else {
                continue;
            };
            let (name, room) = (tile.name, tile.ty.shape()[axis]);
            let is_from_tile = is_acc || axis == along && !tile.is_boxed();
            let excess_harms = if is_from_tile {
                // a3 takes the gap between two lines from the view's length, and would skew them.
                let is_one_line = view.size(1 - axis) == Some(1);
                !is_acc && !check.is_a5() && !is_one_line
            } else {
                !self.is_load() || size > room || is_placed_window
            };
            let Some(valid) = self.valid[axis] else {
                is_cut[axis] = excess_harms && size >= room && factor == Some(1);
                continue;
            };
            require!(
                check,
                size >= valid || !is_from_tile,
                "has a view of {size} {unit}, but the device would move all {valid} valid {unit} \
                 of '{name}', past the view's edge"
            );
            is_cut[axis] = size > valid && excess_harms;
            require!(
                check,
                !is_cut[axis] || factor == Some(1),
                "has a view of {size} {unit} in all, which the device would move, but '{name}' has \
                 only {valid} valid {unit}"
            );
        }
        Ok(is_cut)
    }

    fn check_a3_limits(&self, along: usize, is_cut: [bool; 2]) -> Result {
        let (tile, check) = (self.tile, self.tile.check);
        let [length, lines] = [along, 1 - along]
            .map(|axis| if is_cut[axis] { self.valid[axis] } else { self.view.size(axis) });
        let (noun, stride) =
            (LINES[along], self.view.stride(1 - along).filter(|_| lines != Some(1)));
        match tile.space() {
            AddressSpace::Vec => require!(
                check,
                lines.is_none_or(|lines| lines <= MAX_LINES),
                "moves {} {noun}s, but the device can count only {MAX_LINES}",
                lines.unwrap_or_default()
            ),
            AddressSpace::Mat if tile.is_boxed() => require!(
                check,
                stride.is_none_or(|stride| stride <= MAX_MAT_STRIDE),
                "has a view whose {noun}s are {} apart, which the device would cut to 16 bits",
                stride.unwrap_or_default()
            ),
            // A tile of one line is loaded by the instruction for boxes, which fills up the last block.
            AddressSpace::Mat if self.is_load() && tile.ty.shape()[1 - along] == 1 => {}
            AddressSpace::Mat => {
                let bytes =
                    |count: Option<i64>| count.unwrap_or(0).saturating_mul(tile.element().bytes());
                require!(
                    check,
                    bytes(length) % BLOCK_BYTES == 0,
                    "moves {noun}s of {} bytes, but to or from mat the device would drop what does \
                     not fill a block of {BLOCK_BYTES}",
                    bytes(length)
                );
                let gap = bytes(stride.zip(length).map(|(a, b)| a.saturating_sub(b)));
                require!(
                    check,
                    gap % BLOCK_BYTES == 0 && gap / BLOCK_BYTES <= MAX_MAT_STRIDE,
                    "has a view with {gap} bytes between its {noun}s, but to or from mat the device \
                     skips only whole blocks of {BLOCK_BYTES}, and at most {MAX_MAT_STRIDE}"
                );
            }
            _ => {}
        }
        Ok(())
    }
}

/// The axis along which the elements of a line lie.
fn line_axis(layout: Layout) -> usize {
    usize::from(layout != Layout::Dn)
}
