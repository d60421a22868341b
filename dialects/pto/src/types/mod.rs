//! The types of the dialect. Intern one with [`Context::dialect_type`], and read it back with
//! [`Type::downcast`].

mod conv;
mod tile;

use tilir_ir::decl::AttrForm;
use tilir_ir::prelude::*;
use tilir_ir::{AttrClass, DialectType, Part, Shape, TypeIds};

pub use conv::{ConvConfig, ConvTileType};
pub use tile::{MultiTileType, TileConfig, TileType};

use crate::{AddressSpace, ConvLayout, DmaEngine, Elements, Layout, later};

/// The bytes that an element takes in a buffer, unless that is no whole number.
pub fn element_bytes(ty: Type<'_>) -> Option<i64> {
    match ty.downcast::<PackedFloat>() {
        Some(packed) => Some(packed.bytes()),
        None => {
            ty.width().filter(|&bits| bits >= 8 && !ty.is_index()).map(|bits| i64::from(bits / 8))
        }
    }
}

/// A float format, or a pair of floats, that builtin lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PackedFloat {
    /// `!pto.hif8`: 8 bits, with fewer digits away from 1.
    HiF8,
    /// `!pto.f8E8M0`: a power of two, the scale of a microscaling format.
    F8E8M0,
    /// `!pto.f4E1M2x2`
    F4E1M2x2,
    /// `!pto.f4E2M1x2`
    F4E2M1x2,
    /// `!pto.hif8x2`
    HiF8x2,
    /// `!pto.bf16x2`
    BF16x2,
}

impl PackedFloat {
    /// Every format.
    pub const ALL: [Self; 6] =
        [Self::HiF8, Self::F8E8M0, Self::F4E1M2x2, Self::F4E2M1x2, Self::HiF8x2, Self::BF16x2];

    /// What follows `!pto.`.
    pub const fn mnemonic(self) -> &'static str {
        match self {
            Self::HiF8 => "hif8",
            Self::F8E8M0 => "f8E8M0",
            Self::F4E1M2x2 => "f4E1M2x2",
            Self::F4E2M1x2 => "f4E2M1x2",
            Self::HiF8x2 => "hif8x2",
            Self::BF16x2 => "bf16x2",
        }
    }

    /// Its size.
    pub const fn bytes(self) -> i64 {
        match self {
            Self::HiF8x2 => 2,
            Self::BF16x2 => 4,
            _ => 1,
        }
    }
}

impl DialectType for PackedFloat {
    fn dialect(&self) -> &'static str {
        "pto"
    }

    fn print(&self, p: &mut Printer<'_>) {
        p.text(self.mnemonic());
    }

    fn is_memref_element(&self) -> bool {
        self.bytes() == 1
    }
}

/// `!pto.ptr<f32, gm>`
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PointerType {
    /// What it points at.
    pub element: TypeId,
    /// The memory that it points into.
    pub space: AddressSpace,
}

/// Pointers name the buffers as the hardware does, and also read the names that tiles use.
const HARDWARE_NAMES: [(&str, AddressSpace); 8] = [
    ("gm", AddressSpace::Gm),
    ("ub", AddressSpace::Vec),
    ("l1", AddressSpace::Mat),
    ("l0a", AddressSpace::Left),
    ("l0b", AddressSpace::Right),
    ("l0c", AddressSpace::Acc),
    ("bt", AddressSpace::Bias),
    ("fb", AddressSpace::Scaling),
];

impl PointerType {
    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        p.enclosed("<", ">", |p| {
            let element = p.ty()?;
            if !p.eat(",") {
                return Ok(Self { element, space: AddressSpace::Gm });
            }
            let named = HARDWARE_NAMES
                .iter()
                .find(|(name, space)| p.eat_keyword(name) || p.eat_keyword(space.keyword()));
            let &(_, space) =
                named.ok_or_else(|| p.unexpected("gm, ub, l1, l0a, l0b, l0c, bt or fb"))?;
            Ok(Self { element, space })
        })
    }
}

impl DialectType for PointerType {
    fn dialect(&self) -> &'static str {
        "pto"
    }

    fn print(&self, p: &mut Printer<'_>) {
        let name = HARDWARE_NAMES
            .iter()
            .find(|(_, space)| *space == self.space)
            .map_or("gm", |(name, _)| name);
        p.text("ptr<");
        p.ty(self.element);
        p.display(format_args!(", {name}>"));
    }

    fn for_each_child(&self, visit: &mut dyn FnMut(Part)) {
        visit(Part::Type(self.element));
    }
}

/// Which of the types with a shape and an element a [`ViewType`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ViewKind {
    /// `!pto.tensor_view`: a tensor in global memory.
    Tensor,
    /// `!pto.partition_tensor_view`: the part of one that a load or store covers.
    Partition,
    /// `!pto.tile`: a tile as a value, which no op takes.
    Tile,
}

impl ViewKind {
    /// What follows `!pto.`.
    pub const fn mnemonic(self) -> &'static str {
        match self {
            Self::Tensor => "tensor_view",
            Self::Partition => "partition_tensor_view",
            Self::Tile => "tile",
        }
    }
}

/// `!pto.tensor_view<?x?xf32>` and its like.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ViewType {
    /// Which type it is.
    pub kind: ViewKind,
    /// The sizes, each perhaps [`DYNAMIC`].
    pub shape: Shape,
    /// The element type.
    pub element: TypeId,
    /// A [`Layout`] or a [`ConvLayout`], if the type names one.
    pub layout: Option<AttrId>,
}

impl ViewType {
    fn parse(p: &mut Parser<'_>, kind: ViewKind) -> Result<Self> {
        p.enclosed("<", ">", |p| {
            let (shape, element) = (p.dimensions()?, p.ty()?);
            if kind == ViewKind::Tile || !p.eat(",") {
                return Ok(Self { kind, shape, element, layout: None });
            }
            let (loc, layout) = (p.loc(), p.ctx().attr(p.attr()?));
            if Layout::decode(layout).is_none() && ConvLayout::decode(layout).is_none() {
                return Err(Diagnostic::error(
                    loc,
                    format_args!(
                        "a view has layout {}, but takes a #pto.layout or a #pto.conv_layout",
                        layout.brief()
                    ),
                ));
            }
            Ok(Self { kind, shape, element, layout: Some(layout.id()) })
        })
    }
}

impl DialectType for ViewType {
    fn dialect(&self) -> &'static str {
        "pto"
    }

    fn print(&self, p: &mut Printer<'_>) {
        print_shaped(p, self.kind.mnemonic(), &self.shape, self.element);
        if let Some(layout) = self.layout {
            p.text(", ");
            p.attr(layout);
        }
        p.text(">");
    }

    fn for_each_child(&self, visit: &mut dyn FnMut(Part)) {
        visit(Part::Type(self.element));
        self.layout.into_iter().for_each(|layout| visit(Part::Attr(layout)));
    }
}

fn print_shaped(p: &mut Printer<'_>, mnemonic: &str, shape: &[i64], element: TypeId) {
    p.display(format_args!("{mnemonic}<"));
    p.dimensions(shape);
    p.ty(element);
}

/// `!pto.local_array<4x8xi32>`: an array on the scalar unit's stack.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct LocalArrayType {
    /// The sizes.
    pub shape: Shape,
    /// The element type.
    pub element: TypeId,
}

impl LocalArrayType {
    /// Says what is wrong with the type, if anything.
    pub fn check(&self, ctx: &Context) -> Result<(), String> {
        match ctx.ty(self.element) {
            _ if self.shape.is_empty() || self.shape.iter().any(|&size| size < 1) => {
                Err("a local_array needs static, positive sizes".into())
            }
            element if element.is_integer() || element.is_float() => Ok(()),
            element => {
                Err(format!("a local_array holds '{element}', but takes integers or floats"))
            }
        }
    }
}

impl DialectType for LocalArrayType {
    fn dialect(&self) -> &'static str {
        "pto"
    }

    fn print(&self, p: &mut Printer<'_>) {
        print_shaped(p, "local_array", &self.shape, self.element);
        p.text(">");
    }

    fn for_each_child(&self, visit: &mut dyn FnMut(Part)) {
        visit(Part::Type(self.element));
    }
}

/// `!pto.struct<i32, f32>`: a struct on the scalar unit's stack.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct StructType {
    /// The types of the fields.
    pub fields: TypeIds,
}

impl StructType {
    /// Says what is wrong with the type, if anything.
    pub fn check(&self, ctx: &Context) -> Result<(), String> {
        const SCALARS: Elements = Elements::NUMBERS.or(Elements::INT64).or(Elements::F64);
        match self
            .fields
            .iter()
            .map(|&field| ctx.ty(field))
            .find(|&ty| !SCALARS.holds(ty) && ty.downcast::<Self>().is_none())
        {
            Some(field) => Err(format!(
                "a struct has a field of type '{field}', but takes a struct, {SCALARS}"
            )),
            None if self.fields.is_empty() => Err("a struct needs a field".into()),
            None => Ok(()),
        }
    }
}

impl DialectType for StructType {
    fn dialect(&self) -> &'static str {
        "pto"
    }

    fn print(&self, p: &mut Printer<'_>) {
        p.list("struct<", ">", &self.fields, |p, &field| p.ty(field));
    }

    fn for_each_child(&self, visit: &mut dyn FnMut(Part)) {
        self.fields.iter().for_each(|&field| visit(Part::Type(field)));
    }
}

/// `!pto.eventid_array<4>`
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct EventIdArrayType {
    /// How many ids it holds.
    pub size: i64,
}

impl DialectType for EventIdArrayType {
    fn dialect(&self) -> &'static str {
        "pto"
    }

    fn print(&self, p: &mut Printer<'_>) {
        p.display(format_args!("eventid_array<{}>", self.size));
    }
}

/// A type whose values are opaque.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum HandleType {
    /// `!pto.pipe`: a queue between cores.
    Pipe,
    /// `!pto.async_session`
    Session,
    /// `!pto.async_session<urma>`
    UrmaSession,
    /// `!pto.async_event`
    Event,
    /// `!pto.async_event<urma>`
    UrmaEvent,
    /// `!pto.prefetch_async_context`
    PrefetchContext,
    /// `!pto.dma_session<sdma>`
    DmaSession(DmaEngine),
}

impl DialectType for HandleType {
    fn dialect(&self) -> &'static str {
        "pto"
    }

    fn print(&self, p: &mut Printer<'_>) {
        match self {
            Self::Pipe => p.text("pipe"),
            Self::Session => p.text("async_session"),
            Self::UrmaSession => p.text("async_session<urma>"),
            Self::Event => p.text("async_event"),
            Self::UrmaEvent => p.text("async_event<urma>"),
            Self::PrefetchContext => p.text("prefetch_async_context"),
            Self::DmaSession(engine) => p.display(format_args!("dma_session<{engine}>")),
        }
    }
}

pub(crate) fn parse(p: &mut Parser<'_>, mnemonic: &str) -> Result<Option<TypeId>> {
    fn checked<T: DialectType>(
        p: &Parser<'_>,
        loc: Loc,
        ty: T,
        check: fn(&T, &Context) -> Result<(), String>,
    ) -> Result<TypeId> {
        check(&ty, p.ctx())
            .map(|()| p.ctx().dialect_type(ty))
            .map_err(|fault| Diagnostic::error(loc, fault))
    }
    p.saw_spelling_until(Syntax::Llvm19);
    let (ctx, loc) = (p.ctx(), p.loc());
    let mut by_engine = |plain: HandleType, urma| {
        let is_urma =
            p.at("<") && p.enclosed("<", ">", |p| p.expect_keyword("urma")).map(|()| true)?;
        Ok(Some(ctx.dialect_type(if is_urma { urma } else { plain })))
    };
    Ok(Some(match mnemonic {
        "async_session" => return by_engine(HandleType::Session, HandleType::UrmaSession),
        "async_event" => return by_engine(HandleType::Event, HandleType::UrmaEvent),
        "tile_buf" => ctx.dialect_type(TileType::parse(p)?),
        "ptr" => ctx.dialect_type(PointerType::parse(p)?),
        "tensor_view" => ctx.dialect_type(ViewType::parse(p, ViewKind::Tensor)?),
        "partition_tensor_view" => ctx.dialect_type(ViewType::parse(p, ViewKind::Partition)?),
        "tile" => ctx.dialect_type(ViewType::parse(p, ViewKind::Tile)?),
        "multi_tile_buf" => {
            MultiTileType::parse(p).and_then(|ty| checked(p, loc, ty, MultiTileType::check))?
        }
        "conv_tile_buf" => {
            ConvTileType::parse(p).and_then(|ty| checked(p, loc, ty, ConvTileType::check))?
        }
        "local_array" => {
            let array = p.enclosed("<", ">", |p| {
                Ok(LocalArrayType { shape: p.dimensions()?, element: p.ty()? })
            })?;
            checked(p, loc, array, LocalArrayType::check)?
        }
        "struct" => p
            .list_of("<", ">", |p| p.ty())
            .and_then(|fields| checked(p, loc, StructType { fields }, StructType::check))?,
        "eventid_array" => {
            ctx.dialect_type(EventIdArrayType { size: p.enclosed("<", ">", |p| p.integer())? })
        }
        "pipe" => ctx.dialect_type(HandleType::Pipe),
        "prefetch_async_context" => ctx.dialect_type(HandleType::PrefetchContext),
        "dma_session" => ctx.dialect_type(HandleType::DmaSession(p.enclosed("<", ">", enum_word)?)),
        _ => match PackedFloat::ALL.into_iter().find(|packed| packed.mnemonic() == mnemonic) {
            Some(packed) => ctx.dialect_type(packed),
            None => return later::parse_type(p, mnemonic),
        },
    }))
}

/// Reads a case of an enum, bare or in quotes.
pub(crate) fn enum_word<T>(p: &mut Parser<'_>) -> Result<T>
where
    T: for<'a> AttrClass<Value<'a> = T>,
{
    let AttrForm::Enum(def) = T::FORM else { unreachable!("only enums are read as words") };
    let (loc, word) = (p.loc(), p.keyword_or_string(T::SUMMARY)?);
    let case =
        def.value_of(&word).and_then(|value| T::decode(p.ctx().attr(def.encode(p.ctx(), value))));
    let word = tilir_ir::clip(String::from_utf8_lossy(&word), 40);
    case.ok_or_else(|| {
        Diagnostic::error(loc, format_args!("found '{word}', but expected {}", T::SUMMARY))
    })
}

/// Reads `4x?x8`.
fn sizes(p: &mut Parser<'_>) -> Result<Shape> {
    let mut sizes = Shape::from_slice(&[p.dimension()?]);
    while p.peek() == b'x' {
        p.advance(1);
        sizes.push(p.dimension()?);
    }
    Ok(sizes)
}

fn print_sizes(p: &mut Printer<'_>, sizes: &[i64]) {
    if let [outer @ .., last] = sizes {
        p.dimensions(outer);
        p.dimension(*last);
    }
}

/// Reads `, key=value` any number of times, each key once. It stops after the comma before `last`.
fn keyed_fields(
    p: &mut Parser<'_>,
    keys: &[&'static str],
    last: Option<&str>,
    mut value: impl FnMut(&mut Parser<'_>, &'static str) -> Result,
) -> Result {
    let mut seen = 0;
    while p.eat(",") && !last.is_some_and(|last| p.at_keyword(last)) {
        let key = crate::attrs::key(p, keys, &mut seen)?;
        value(p, key)?;
    }
    Ok(())
}
