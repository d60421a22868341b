//! The types of the dialect. Intern one with [`Context::dialect_type`], and read it back with
//! [`Type::downcast`].

mod conv;
mod tile;

use tilir_ir::decl::AttrForm;
use tilir_ir::parametric::ParametricTable;
use tilir_ir::prelude::*;
use tilir_ir::{AttrClass, Shape, TypeIds};

pub use conv::{ConvConfig, ConvTileType};
pub use tile::{MultiTileType, TileConfig, TileType};

use crate::{AddressSpace, ConvLayout, DmaEngine, Elements, Layout};

pub(crate) const TYPE_TABLES: &[ParametricTable] = &[tile::TILES, GROUPED, STRUCTS, conv::IMAGES];
pub(crate) const ATTR_TABLES: &[ParametricTable] =
    &[tile::CONFIGS, conv::CONFIGS, crate::attrs::ATTRS];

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
    /// Its size.
    pub const fn bytes(self) -> i64 {
        match self {
            Self::HiF8x2 => 2,
            Self::BF16x2 => 4,
            _ => 1,
        }
    }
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

    fn print(&self, p: &mut Printer<'_>) {
        let named = HARDWARE_NAMES.iter().find(|(_, space)| *space == self.space);
        p.text("<");
        p.ty(self.element);
        p.text(", ");
        p.text(named.map_or("gm", |(name, _)| name));
        p.text(">");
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
    fn check(&self, ctx: &Context) -> Result<(), String> {
        let Some(layout) = self.layout.map(|layout| ctx.attr(layout)) else { return Ok(()) };
        ensure_valid!(
            Layout::decode(layout).is_some() || ConvLayout::decode(layout).is_some(),
            "a view has layout {}, but takes a #pto.layout or a #pto.conv_layout",
            layout.brief()
        )
    }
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

impl HandleType {
    /// The engine that the text of an asynchronous session or event names.
    fn async_engine(self) -> Option<DmaEngine> {
        matches!(self, Self::UrmaSession | Self::UrmaEvent).then_some(DmaEngine::Urma)
    }

    fn by_engine(engine: Option<DmaEngine>, plain: Self, urma: Self) -> Result<Self, String> {
        match engine {
            None => Ok(plain),
            Some(DmaEngine::Urma) => Ok(urma),
            Some(other) => Err(format!("found '{other}', but only urma can be named here")),
        }
    }
}

const VIEW_FORMAT: &str = "`<` $shape $element_type (`,` $layout^)? `>`";
const ENGINE_FORMAT: &str = "(`<` $engine^ `>`)?";

types! {
    static GROUPED in "pto";

    impl ViewType {
        /// A tensor in global memory. Its layout is a `#pto.layout` or a `#pto.conv_layout`.
        TENSOR_VIEW = "tensor_view" for (ViewType { kind: ViewKind::Tensor, shape, element, layout })
            { shape: Shape, element as "element_type": TypeId, layout: Option<AttrId> }
            .format(VIEW_FORMAT)
            .verify(ViewType::check);
        /// The part of a tensor that a load or a store covers.
        PARTITION_VIEW = "partition_tensor_view" for (ViewType { kind: ViewKind::Partition, shape, element, layout })
            { shape: Shape, element as "element_type": TypeId, layout: Option<AttrId> }
            .format(VIEW_FORMAT)
            .verify(ViewType::check);
        /// A tile as a value, which no op takes.
        TILE_VALUE = "tile" for (ViewType { kind: ViewKind::Tile, shape, element, .. })
            { shape: Shape, element as "element_type": TypeId }
            new (ViewType { kind: ViewKind::Tile, shape, element, layout: None })
            .format("`<` $shape $element_type `>`");
    }

    impl PackedFloat {
        /// A float of 8 bits, with fewer digits away from 1.
        HIF8 = "hif8" for (PackedFloat::HiF8) {};
        /// A power of two, the scale of a microscaling format.
        F8E8M0 = "f8E8M0" for (PackedFloat::F8E8M0) {};
        /// Two floats of 4 bits, each with 1 bit of exponent.
        F4E1M2X2 = "f4E1M2x2" for (PackedFloat::F4E1M2x2) {};
        /// Two floats of 4 bits, each with 2 bits of exponent.
        F4E2M1X2 = "f4E2M1x2" for (PackedFloat::F4E2M1x2) {};
        /// Two `!pto.hif8`s.
        HIF8X2 = "hif8x2" for (PackedFloat::HiF8x2) {};
        /// Two `bf16`s.
        BF16X2 = "bf16x2" for (PackedFloat::BF16x2) {};
    }
    overrides {
        fn is_memref_element(&self) -> bool {
            self.bytes() == 1
        }
    }

    impl HandleType {
        /// A queue between cores.
        PIPE = "pipe" for (HandleType::Pipe) {};
        /// A session of asynchronous transfers. The engine, if it is named, is `urma`.
        SESSION = "async_session" for (session @ (HandleType::Session | HandleType::UrmaSession))
            { engine: Option<DmaEngine> => session.async_engine() }
            new (HandleType::by_engine(engine, HandleType::Session, HandleType::UrmaSession)?)
            .format(ENGINE_FORMAT);
        /// The completion of an asynchronous transfer. The engine, if it is named, is `urma`.
        EVENT = "async_event" for (event @ (HandleType::Event | HandleType::UrmaEvent))
            { engine: Option<DmaEngine> => event.async_engine() }
            new (HandleType::by_engine(engine, HandleType::Event, HandleType::UrmaEvent)?)
            .format(ENGINE_FORMAT);
        /// The state of asynchronous prefetches.
        PREFETCH_CONTEXT = "prefetch_async_context" for (HandleType::PrefetchContext) {};
        /// A session of transfers by one engine.
        DMA_SESSION = "dma_session" for (HandleType::DmaSession(engine)) { engine: DmaEngine }
            .format("`<` $engine `>`");
    }
}

types! {
    static STRUCTS in "pto";

    /// A pointer, as in `!pto.ptr<f32, gm>`. The buffers have the hardware's names, such as `ub`.
    #[derive(Copy)]
    PointerType = "ptr" {
        /// What it points at.
        element as "element_type": TypeId,
        /// The memory that it points into.
        space as "memory_space": AddressSpace = AddressSpace::Gm,
    }
    .parse(PointerType::parse)
    .print(PointerType::print)
    .verify(|pointer, _| ensure_valid!(pointer.space != AddressSpace::Zero, "a pointer cannot be into zero"));

    /// An array on the scalar unit's stack, as in `!pto.local_array<4x8xi32>`.
    LocalArrayType = "local_array" { shape: Shape, element as "element_type": TypeId }
        .format("`<` $shape $element_type `>`")
        .verify(LocalArrayType::check);

    /// A struct on the scalar unit's stack, as in `!pto.struct<i32, f32>`.
    StructType = "struct" { fields as "field_types": TypeIds }
        .format("`<` $field_types `>`")
        .verify(StructType::check);

    /// An array of event ids, as in `!pto.eventid_array<4>`.
    #[derive(Copy)]
    EventIdArrayType = "eventid_array" { size: i64 }.format("`<` $size `>`");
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
