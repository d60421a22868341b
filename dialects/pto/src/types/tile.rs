//! Tiles: the blocks of elements that live in the on-chip buffers.

use tilir_ir::prelude::*;

use super::{element_bytes, enum_word};
use crate::{AddressSpace, Arch, BLayout, CompactMode, PadValue, SLayout};

/// The most rows or columns of a tile. Products of two sizes then fit an `i64`.
const LARGEST_SIZE: i64 = i32::MAX as i64;
const MOST_SLOTS: usize = 16;

attrs! {
    pub(super) static CONFIGS in "pto";

    /// How a tile's elements are laid out and padded.
    #[derive(Copy)]
    TileConfig = "tile_buf_config" {
        /// The order of the elements, or of the boxes.
        blayout: BLayout = TileConfig::default().blayout,
        /// The order inside each box, if there are boxes.
        slayout: SLayout = TileConfig::default().slayout,
        /// The bytes in a box: 32, 512 or 1024.
        fractal as "s_fractal_size": i64 = TileConfig::default().fractal,
        /// What fills the tile outside its valid region.
        pad: PadValue = TileConfig::default().pad,
        /// How tightly the valid region is stored.
        compact: CompactMode = TileConfig::default().compact,
    }
    .format(
        "`<` full-struct(qualified($blayout), qualified($slayout), $s_fractal_size, qualified($pad),
        qualified($compact)) `>`"
    )
    .verify(|config, _| config.check());
}

impl Default for TileConfig {
    fn default() -> Self {
        Self {
            blayout: BLayout::RowMajor,
            slayout: SLayout::NoneBox,
            fractal: 512,
            pad: PadValue::Null,
            compact: CompactMode::Null,
        }
    }
}

impl TileConfig {
    /// Says what is wrong with the configuration, if anything.
    pub fn check(&self) -> Result<(), String> {
        match self.fractal {
            32 | 512 | 1024 => Ok(()),
            other => Err(format!("a tile has fractal={other}, but takes 32, 512 or 1024")),
        }
    }
}

types! {
    pub(super) static TILES in "pto";

    /// A block of elements in an on-chip buffer, as in `!pto.tile_buf<vec, 16x32xf32, valid=?x?>`.
    #[derive(Copy)]
    TileType = "tile_buf" {
        /// The buffer.
        space as "memory_space": AddressSpace,
        /// The element type.
        element as "element_type": TypeId,
        /// The rows that it has room for.
        rows: i64,
        /// The columns that it has room for.
        cols: i64,
        /// The rows that hold data; perhaps dynamic.
        valid_rows: i64,
        /// The columns that hold data; perhaps dynamic.
        valid_cols: i64,
        /// The layout and padding.
        config: TileConfig = TileConfig::default(),
    }
    .parse(|p| p.enclosed("<", ">", TileType::parse_fields))
    .print(TileType::print)
    .verify(|tile, _| tile.check());

    /// Tiles of one type that are used in turn, as in `!pto.multi_tile_buf<!pto.tile_buf<...>, count=2>`.
    #[derive(Copy)]
    MultiTileType = "multi_tile_buf" {
        /// The `!pto.tile_buf` of each.
        slot: TypeId,
        /// How many there are.
        count: usize,
    }
    .format("`<` $slot `,` full-struct($count) `>`")
    .parse(MultiTileType::parse)
    .verify(MultiTileType::check);
}

impl TileType {
    /// A row-major tile that is all valid.
    pub fn new(space: AddressSpace, rows: i64, cols: i64, element: TypeId) -> Self {
        Self {
            space,
            element,
            rows,
            cols,
            valid_rows: rows,
            valid_cols: cols,
            config: TileConfig::default(),
        }
    }

    /// Says what is wrong with the type, if anything. Only a type that passes may be interned.
    pub fn check(&self) -> Result<(), String> {
        if matches!(self.space, AddressSpace::Zero | AddressSpace::Gm) {
            return Err(format!(
                "a tile is in {}, but must be in vec, mat, left, right, acc, bias or scaling",
                self.space
            ));
        }
        for (noun, size, valid) in
            [("rows", self.rows, self.valid_rows), ("columns", self.cols, self.valid_cols)]
        {
            if size == DYNAMIC {
                return Err(format!(
                    "a tile has a dynamic number of {noun}, but only its valid region can be dynamic"
                ));
            }
            if !(1..=LARGEST_SIZE).contains(&size) {
                return Err(format!("a tile has {size} {noun}, but must have 1 to {LARGEST_SIZE}"));
            }
            if valid != DYNAMIC && !(0..=size).contains(&valid) {
                return Err(format!("a tile has {valid} valid {noun}, but must have 0 to {size}"));
            }
        }
        self.config.check()
    }

    /// The rows and columns.
    pub fn shape(&self) -> [i64; 2] {
        [self.rows, self.cols]
    }

    /// The valid rows and columns.
    pub fn valid(&self) -> [i64; 2] {
        [self.valid_rows, self.valid_cols]
    }

    /// The type of a window of this tile, whose `valid` sizes are cut to its `shape` unless [`DYNAMIC`].
    pub fn window(&self, [rows, cols]: [i64; 2], [valid_rows, valid_cols]: [i64; 2]) -> Self {
        // `DYNAMIC` is less than every size.
        Self {
            rows,
            cols,
            valid_rows: valid_rows.min(rows),
            valid_cols: valid_cols.min(cols),
            ..*self
        }
    }

    /// The layout that the tile really has: an architecture fixes that of a `left` tile.
    pub fn blayout_on(&self, arch: Arch) -> BLayout {
        if self.space == AddressSpace::Left { arch.left_layout() } else { self.config.blayout }
    }

    /// The rows and columns of a box; 1 by 1 if the tile has none.
    pub fn box_shape(&self, ctx: &Context) -> [i64; 2] {
        let block = (32 / element_bytes(ctx.ty(self.element)).unwrap_or(1)).max(1);
        match (self.config.slayout, self.config.fractal) {
            (SLayout::NoneBox, _) => [1, 1],
            (_, 1024) => [16, 16],
            (SLayout::RowMajor, 32) => [16, 2],
            (SLayout::ColMajor, 32) => [2, 16],
            (SLayout::RowMajor, _) => [16, block],
            (SLayout::ColMajor, _) => [block, 16],
        }
    }

    /// The elements from one row to the next and from one column to the next, for a position at
    /// the corner of a box.
    pub fn strides(&self, ctx: &Context) -> [i64; 2] {
        let [box_rows, box_cols] = self.box_shape(ctx);
        let gap = i64::from(self.config.compact == CompactMode::RowPlusOne);
        match self.config.blayout {
            BLayout::RowMajor => [self.cols + gap, box_rows],
            BLayout::ColMajor => [box_cols, self.rows + gap],
        }
    }

    /// Whether its elements are as far apart as those of `other`, wherever it has several.
    pub fn has_strides_of(&self, other: &Self, ctx: &Context) -> bool {
        let (own, others) = (self.strides(ctx), other.strides(ctx));
        [0, 1].iter().all(|&axis| self.shape()[axis] == 1 || own[axis] == others[axis])
    }

    /// The bytes from its first element to the end of its last.
    pub fn bytes(&self, ctx: &Context) -> Option<i64> {
        let lines = if self.config.blayout == BLayout::RowMajor { self.rows } else { self.cols };
        let gaps = if self.config.compact == CompactMode::RowPlusOne { lines - 1 } else { 0 };
        self.rows
            .checked_mul(self.cols)?
            .checked_add(gaps)?
            .checked_mul(element_bytes(ctx.ty(self.element))?)
    }

    /// Reads what is between the angle brackets, in the long form or the short. The short form of
    /// a slot ends with `count=N`, which is left for the caller.
    fn parse_fields(p: &mut Parser<'_>) -> Result<Self> {
        if p.eat_keyword("loc") { Self::parse_long(p) } else { Self::parse_short(p) }
    }

    fn parse_long(p: &mut Parser<'_>) -> Result<Self> {
        fn field<T>(
            p: &mut Parser<'_>,
            key: &str,
            read: impl FnOnce(&mut Parser<'_>) -> Result<T>,
        ) -> Result<T> {
            p.expect(",")?;
            p.expect_keyword(key)?;
            p.expect("=")?;
            read(p)
        }
        let valid_size = |p: &mut Parser<'_>| {
            if p.eat("?") {
                Ok(DYNAMIC)
            } else {
                p.integer().map(|size| if size == -1 { DYNAMIC } else { size })
            }
        };
        p.expect("=")?;
        let space = enum_word(p)?;
        let element = field(p, "dtype", |p| p.ty())?;
        let (rows, cols) = (field(p, "rows", |p| p.integer())?, field(p, "cols", |p| p.integer())?);
        let (valid_rows, valid_cols) =
            (field(p, "v_row", valid_size)?, field(p, "v_col", valid_size)?);
        let config = TileConfig {
            blayout: field(p, "blayout", enum_word)?,
            slayout: field(p, "slayout", enum_word)?,
            fractal: field(p, "fractal", |p| p.integer())?,
            pad: field(p, "pad", pad_number)?,
            compact: if p.at(",") {
                field(p, "compact", compact_number)?
            } else {
                CompactMode::Null
            },
        };
        Ok(Self { space, element, rows, cols, valid_rows, valid_cols, config })
    }

    fn parse_short(p: &mut Parser<'_>) -> Result<Self> {
        let space = enum_word(p)?;
        p.expect(",")?;
        let loc = p.loc();
        let [rows, cols] = p.dimensions()?[..] else {
            return Err(Diagnostic::error(loc, "a tile needs two sizes, as in 16x32xf32"));
        };
        let mut tile = Self::new(space, rows, cols, p.ty()?);
        super::keyed_fields(
            p,
            &["valid", "blayout", "slayout", "fractal", "pad", "compact"],
            Some("count"),
            |p, key| {
                match key {
                    "valid" => {
                        let [rows, cols] = p.dimension_list()?[..] else {
                            return Err(p.error("a valid region needs two sizes, as in 8x?"));
                        };
                        (tile.valid_rows, tile.valid_cols) = (rows, cols);
                    }
                    "blayout" => tile.config.blayout = enum_word(p)?,
                    "slayout" => tile.config.slayout = enum_word(p)?,
                    "fractal" => tile.config.fractal = p.integer()?,
                    "pad" => tile.config.pad = pad_number(p)?,
                    _ => tile.config.compact = compact_number(p)?,
                }
                Ok(())
            },
        )?;
        Ok(tile)
    }

    fn print(&self, p: &mut Printer<'_>) {
        let (config, usual) = (self.config, TileConfig::default());
        p.text("<");
        p.text(self.space.keyword());
        p.text(", ");
        p.dimensions(&self.shape());
        p.ty(self.element);
        if self.valid() != self.shape() {
            p.text(", valid=");
            p.dimension_list(&self.valid());
        }
        let mut field = |key: &str, is_unusual: bool, value: &dyn std::fmt::Display| {
            if is_unusual {
                p.display(format_args!(", {key}={value}"));
            }
        };
        field("blayout", config.blayout != usual.blayout, &config.blayout);
        field("slayout", config.slayout != usual.slayout, &config.slayout);
        field("fractal", config.fractal != usual.fractal, &config.fractal);
        field("pad", config.pad != usual.pad, &config.pad.bits());
        field("compact", config.compact != usual.compact, &config.compact.bits());
        p.text(">");
    }
}

fn pad_number(p: &mut Parser<'_>) -> Result<PadValue> {
    numbered_case(p, "pad", PadValue::ALL)
}

fn compact_number(p: &mut Parser<'_>) -> Result<CompactMode> {
    numbered_case(p, "compact", CompactMode::ALL)
}

/// Reads one of `cases` by its position.
fn numbered_case<T: Copy>(p: &mut Parser<'_>, key: &str, cases: &[T]) -> Result<T> {
    let (loc, number, last) = (p.loc(), p.integer::<usize>()?, cases.len() - 1);
    cases.get(number).copied().ok_or_else(|| {
        Diagnostic::error(loc, format_args!("a tile has {key}={number}, but takes 0 to {last}"))
    })
}

impl MultiTileType {
    /// Says what is wrong with the type, if anything. Only a type that passes may be interned.
    pub fn check(&self, ctx: &Context) -> Result<(), String> {
        match (ctx.ty(self.slot), self.count) {
            (slot, _) if slot.downcast::<TileType>().is_none() => {
                Err(format!("a slot has type '{slot}', but must be a tile_buf"))
            }
            (_, 2..=MOST_SLOTS) => Ok(()),
            (_, count) => {
                Err(format!("a multi_tile_buf has count={count}, but takes 2 to {MOST_SLOTS}"))
            }
        }
    }

    /// The type of each slot.
    pub fn slot_type<'a>(&self, ctx: &'a Context) -> &'a TileType {
        ctx.ty(self.slot).downcast().expect("the type was checked")
    }

    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        p.enclosed("<", ">", |p| {
            let slot = if p.at_type() && p.peek() == b'!' {
                let slot = p.ty()?;
                p.expect(",").map(|()| slot)?
            } else {
                let (loc, tile) = (p.loc(), TileType::parse_fields(p)?);
                tile.intern(p.ctx()).map_err(|message| Diagnostic::error(loc, message))?
            };
            p.expect_keyword("count")?;
            p.expect("=")?;
            Ok(Self { slot, count: p.integer()? })
        })
    }
}
