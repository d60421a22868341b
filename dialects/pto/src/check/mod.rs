//! The vocabulary in which the verifiers are written. It also words their errors, each of which
//! says what was found, what is allowed and on which architecture.

mod extent;
mod operands;
mod sets;

use std::fmt::Display;

use smallvec::SmallVec;
use tilir_ir::decl::{Arity, OperandKey};
use tilir_ir::{Diagnostic, Op, OpDef, Result, Value};

pub(crate) use extent::{Extent, div_ceil, round_up};
pub use operands::BLOCK_BYTES;
pub(crate) use operands::*;
pub use sets::{Elements, Layouts, Spaces};

use crate::roles::scratch_group;
use crate::{Arch, TileType};

/// Like `ensure!`, for a [`Check`]: the message is followed by "on a3".
pub(crate) use tilir_ir::ensure as require;

/// An array of the op's tile operands, by their declared names: `tiles!(check, TMov { src, dst })`.
/// A verifier that serves several families lists them all: `TRem | TRemS { dst }`.
macro_rules! tiles {
    (@keys $family:ident { $($name:ident),+ }) => { [$($family::OPERANDS.$name),+] };
    (@among $check:expr, $($family:ident)+, $names:tt) => {{
        let check = $check;
        let keys = tilir_ir::match_op!(check.op, {
            $(_view @ $family => tiles!(@keys $family $names),)+
            _ => unreachable!("the verifier does not list the family of '{}'", check.op.name()),
        });
        keys.map(|key| check.tile_operand(key))
    }};
    ($check:expr, $($family:ident)|+ { $($name:ident),+ }) => {
        tiles!(@among $check, $($family)+, { $($name),+ })
    };
}
pub(crate) use tiles;

/// Where a tile may be, and how it may be laid out.
#[derive(Clone, Copy, Debug)]
pub struct Placement {
    /// The buffers.
    pub spaces: Spaces,
    /// The layouts.
    pub layouts: Layouts,
}

pub(crate) const ANYWHERE: Placement = placed(Spaces::ANY, Layouts::ANY);
pub(crate) const ROW_MAJOR: Placement = placed(Spaces::ANY, Layouts::ROW_MAJOR);
pub(crate) const VEC: Placement = placed(Spaces::VEC, Layouts::ANY);
pub(crate) const VEC_ROW_MAJOR: Placement = placed(Spaces::VEC, Layouts::ROW_MAJOR);
pub(crate) const VEC_UNBOXED: Placement = placed(Spaces::VEC, Layouts::UNBOXED);
pub(crate) const VEC_ND: Placement = placed(Spaces::VEC, Layouts::ND);

pub(crate) const fn placed(spaces: Spaces, layouts: Layouts) -> Placement {
    Placement { spaces, layouts }
}

/// An op's row in its family's table: what its data tiles may be. An interface of most tile ops.
#[derive(Clone, Copy, Debug)]
pub struct Takes {
    /// Where they may be.
    pub placement: Placement,
    before_a5: Elements,
    on_a5: Elements,
}

/// A row of a table: the placement, the element types on a2 and a3, and those on a5.
pub(crate) const fn takes(placement: Placement, before_a5: Elements, on_a5: Elements) -> Takes {
    Takes { placement, before_a5, on_a5 }
}

impl Takes {
    /// The row of an op, if it has one.
    pub fn of(def: &OpDef) -> Option<&'static Self> {
        def.interface()
    }

    /// The element types on an architecture; none if it lacks the op.
    pub fn elements(&self, arch: Arch) -> Elements {
        arch.choose(self.before_a5, self.on_a5)
    }
}

/// An op that is being verified for an architecture.
#[derive(Clone, Copy)]
pub(crate) struct Check<'a> {
    pub op: Op<'a>,
    pub arch: Arch,
}

impl<'a> Check<'a> {
    pub fn new(op: Op<'a>) -> Self {
        Self { op, arch: Arch::of(op) }
    }

    pub fn is_a5(self) -> bool {
        self.arch.is_a5()
    }

    #[cold]
    pub fn error(self, message: impl Display) -> Diagnostic {
        self.op.error(format_args!("{message} on {}", self.arch))
    }

    /// Requires a5 for `what`, such as "this op".
    pub fn needs_a5(self, what: &str) -> Result<Self> {
        require!(
            self.op,
            self.is_a5(),
            "is compiled for {}, but {what} exists only on a5",
            self.arch
        );
        Ok(self)
    }

    /// An operand that is declared as a tile; see [`tiles!`].
    pub fn tile_operand(self, key: OperandKey) -> Tile<'a> {
        self.tile_in(key.group()).expect("the operand is declared as a tile")
    }

    /// The tile in a group of operands, under its declared name.
    pub fn tile_in(self, group: usize) -> Option<Tile<'a>> {
        let name = self.op.def().signature.operands[group].name;
        self.tile(name, self.op.operand_group(group).next())
    }

    /// All tiles among the operands that are not optional, in order.
    pub fn required_tiles(self) -> SmallVec<[Tile<'a>; 4]> {
        let declared = self.op.def().signature.operands.iter().enumerate();
        let required = declared.filter(|(_, def)| def.arity == Arity::One);
        required.filter_map(|(group, _)| self.tile_in(group)).collect()
    }

    /// The scratch tile, if the op was given one.
    pub fn scratch(self) -> Result<Option<Tile<'a>>> {
        let tile = scratch_group(self.op.def()).and_then(|group| self.tile_in(group));
        tile.map(|tile| tile.holds(Elements::REGULAR)).transpose()
    }

    /// The scratch tile, unless the architecture is a5, which ignores most.
    pub fn scratch_in_use(self) -> Result<Option<Tile<'a>>> {
        if self.is_a5() { Ok(None) } else { self.scratch() }
    }

    /// A value, if it is there and is a tile.
    pub fn tile(self, name: &'static str, value: impl Into<Option<Value<'a>>>) -> Option<Tile<'a>> {
        let value = value.into()?;
        value.ty().downcast::<TileType>().map(|ty| Tile::new(self, name, value, ty))
    }

    /// A value that must be a tile.
    pub fn as_tile(self, name: &'static str, value: Value<'a>) -> Result<Tile<'a>> {
        self.tile(name, value).ok_or_else(|| self.wrong_type(name, value, "a tile"))
    }

    #[cold]
    pub fn wrong_type(self, name: &str, value: Value<'_>, allowed: impl Display) -> Diagnostic {
        self.error(format_args!("'{name}' has type '{}', but must be {allowed}", value.ty()))
    }

    /// An attribute's value, or any other number with a name.
    pub fn number(self, name: &'static str, value: impl Into<Option<i64>>) -> Extent<'a> {
        Extent { check: self, owner: name, unit: "", value: value.into() }
    }

    /// An operand's value, known if it is a constant.
    pub fn constant(self, name: &'static str, value: impl Into<Option<Value<'a>>>) -> Extent<'a> {
        self.number(name, value.into().and_then(crate::folded_int))
    }

    /// The element types that the op's row allows.
    pub fn supported(self) -> Result<Elements> {
        let elements = self.row().elements(self.arch);
        require!(self, elements != Elements::NONE, "does not exist");
        Ok(elements)
    }

    /// Applies the op's row to its data tiles, which share one element type.
    pub fn table(self, tiles: &[Tile<'a>]) -> Result {
        tiles[0].holds(self.supported()?)?;
        same_element(tiles)?;
        all_placed(tiles, self.row().placement)
    }

    fn row(self) -> &'static Takes {
        Takes::of(self.op.def()).expect("each op of the family has a row")
    }

    /// Requires that an operand or attribute be there exactly when `wanted`, for the reason `case`.
    pub fn given_exactly(
        self,
        name: &str,
        is_given: bool,
        wanted: bool,
        case: impl Display,
    ) -> Result {
        require!(self, is_given || !wanted, "lacks '{name}', which is needed {case}");
        self.given_only(name, is_given, wanted, case)
    }

    /// Requires that an operand or attribute be there only when `allowed`, which `case` describes.
    pub fn given_only(
        self,
        name: &str,
        is_given: bool,
        allowed: bool,
        case: impl Display,
    ) -> Result {
        require!(self, !is_given || allowed, "has '{name}', which is allowed only {case}");
        Ok(())
    }
}
