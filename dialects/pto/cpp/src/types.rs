//! The C++ types of values.

use tilir_ir::{
    AttrClass, DYNAMIC, Diagnostic, Loc, Result, Signedness, Type, TypeId, TypeKind, Value, joined,
};
use tilir_pto::{
    AddressSpace, BLayout, CompactMode, ConvLayout, ConvTileType, Elements, EventIdArrayType,
    HandleType, PackedFloat, PadValue, PointerType, SLayout, StructType, TileType, ViewType,
};

use crate::enums::spelled;
use crate::view_types::ViewParams;
use crate::writer::{Text, Writer};

/// Structs that hold more than this, with those inside them, have no name of a sensible length.
const MAX_STRUCT_NAME_BYTES: usize = 1 << 16;

pub(crate) fn integer_name(width: u32, unsigned: bool) -> Option<&'static str> {
    let names = match width {
        1 => ["bool"; 2],
        8 => ["int8_t", "uint8_t"],
        16 => ["int16_t", "uint16_t"],
        32 => ["int32_t", "uint32_t"],
        64 => ["int64_t", "uint64_t"],
        _ => return None,
    };
    Some(names[usize::from(unsigned)])
}

fn no_cpp(ty: Type<'_>, loc: Loc) -> Diagnostic {
    Diagnostic::error(
        loc,
        format_args!("the type '{}' cannot be written as C++ here", tilir_ir::clip(ty, 120)),
    )
}

/// The type of a number.
pub(crate) fn scalar_name(ty: Type<'_>, loc: Loc) -> Result<&'static str> {
    let name = match ty.kind() {
        &TypeKind::Integer { width, signedness } => {
            integer_name(width, signedness == Signedness::Unsigned)
        }
        TypeKind::Index => Some("int64_t"),
        TypeKind::Float(format) => match format.name() {
            "f16" => Some("half"),
            "bf16" => Some("bfloat16_t"),
            "f32" => Some("float"),
            "f64" => Some("double"),
            "f8E8M0FNU" => Some("float8_e8m0_t"),
            name if name.starts_with("f8E4M3") => Some("float8_e4m3_t"),
            name if name.starts_with("f8E5M2") => Some("float8_e5m2_t"),
            _ => None,
        },
        _ => ty.downcast().and_then(|packed| match packed {
            PackedFloat::HiF8 => Some("hifloat8_t"),
            PackedFloat::F8E8M0 => Some("float8_e8m0_t"),
            PackedFloat::F4E1M2x2 => Some("float4_e1m2x2_t"),
            PackedFloat::F4E2M1x2 => Some("float4_e2m1x2_t"),
            PackedFloat::HiF8x2 | PackedFloat::BF16x2 => None,
        }),
    };
    name.ok_or_else(|| no_cpp(ty, loc))
}

/// The element and the address space of a pointer or a memref.
pub(crate) fn pointee(ty: Type<'_>) -> Option<(TypeId, AddressSpace)> {
    match *ty.kind() {
        TypeKind::MemRef { element, space: None, .. } => Some((element, AddressSpace::Gm)),
        TypeKind::MemRef { element, space: Some(space), .. } => {
            Some((element, AddressSpace::decode(ty.ctx().attr(space))?))
        }
        _ => ty.downcast::<PointerType>().map(|pointer| (pointer.element, pointer.space)),
    }
}

fn qualifier(space: AddressSpace) -> &'static str {
    match space {
        AddressSpace::Zero | AddressSpace::Gm | AddressSpace::Bias => "__gm__",
        AddressSpace::Vec => "__ubuf__",
        AddressSpace::Mat => "__cbuf__",
        AddressSpace::Left => "__ca__",
        AddressSpace::Right => "__cb__",
        AddressSpace::Acc => "__cc__",
        AddressSpace::Scaling => "__fbuf__",
    }
}

impl<'a> Writer<'a> {
    /// The type as a function's body names it in declarations.
    pub(crate) fn local_type(&mut self, ty: Type<'a>, loc: Loc) -> Result<Text> {
        if let Some(name) = self.aliases.by_type.get(&ty.id()) {
            return Ok(name.clone());
        }
        let spelling = self.spell_type(ty, loc)?;
        let name = match ty.downcast::<TileType>() {
            Some(tile) => {
                let element = scalar_name(self.ctx.ty(tile.element), loc)?.trim_end_matches("_t");
                self.alias(
                    format_args!("{}{}x{}_{element}", self.tile_kind(tile), tile.rows, tile.cols),
                    spelling,
                )
            }
            None if ty.downcast::<ConvTileType>().is_some() => self.alias("Image", spelling),
            None => spelling.into(),
        };
        self.aliases.by_type.insert(ty.id(), name.clone());
        Ok(name)
    }

    /// The type of a value as an argument of a template. It is in full, since PyPTO finds calls by
    /// the types of their tiles.
    pub(crate) fn template_argument(&mut self, value: Value<'a>) -> Result<Text> {
        match value.ty().downcast::<TileType>() {
            Some(_) => Ok(self.spell_type(value.ty(), value.loc())?.into()),
            None => self.type_of(value),
        }
    }

    /// The type in full, as a signature has it.
    pub(crate) fn spell_type(&mut self, ty: Type<'a>, loc: Loc) -> Result<String> {
        let ctx = self.ctx;
        let scalar = |element| scalar_name(ctx.ty(element), loc);
        Ok(if let Some((element, space)) = pointee(ty) {
            format!("{} {}*", qualifier(space), scalar(element)?)
        } else if let Some(tile) = ty.downcast::<TileType>() {
            self.spell_tile(tile, scalar(tile.element)?)
        } else if let Some(view) = ty.downcast::<ViewType>() {
            ViewParams::general(ctx, view, None, loc)?.spelling(scalar(view.element)?)
        } else if let Some(image) = ty.downcast::<ConvTileType>() {
            let (element, layout) = (scalar(image.element)?, spelled!(ConvLayout, image.layout));
            let shape = joined(&image.shape, ", ");
            format!(
                "ConvTile<TileType::Mat, {element}, {}, {layout}, ConvTileShape<{shape}>>",
                image.buffer_size
            )
        } else if ty.downcast::<StructType>().is_some() {
            format!("{}*", self.struct_name(ty, loc)?)
        } else if let Some(handle) = ty.downcast::<HandleType>() {
            match handle {
                HandleType::Session | HandleType::UrmaSession => "comm::AsyncSession",
                HandleType::Event | HandleType::UrmaEvent => "comm::AsyncEvent",
                HandleType::PrefetchContext => "PrefetchAsyncContext",
                _ => return Err(no_cpp(ty, loc)),
            }
            .to_owned()
        } else if ty.downcast::<EventIdArrayType>().is_some() {
            "int32_t*".to_owned()
        } else if is_sort_counts(ty) {
            // Host code copies this from the signature, and does not open the namespace.
            "pto::MrgSortExecutedNumList".to_owned()
        } else {
            scalar_name(ty, loc)?.to_owned()
        })
    }

    fn tile_kind(&self, tile: &TileType) -> &'static str {
        let holds_exponents =
            || scalar_name(self.ctx.ty(tile.element), Loc::UNKNOWN) == Ok("float8_e8m0_t");
        match (tile.space, tile.config.blayout, tile.config.slayout) {
            (AddressSpace::Scaling, BLayout::RowMajor, SLayout::RowMajor) if holds_exponents() => {
                "ScaleLeft"
            }
            (AddressSpace::Scaling, BLayout::ColMajor, SLayout::ColMajor) if holds_exponents() => {
                "ScaleRight"
            }
            (AddressSpace::Scaling, ..) => "Scaling",
            (AddressSpace::Mat, ..) => "Mat",
            (AddressSpace::Left, ..) => "Left",
            (AddressSpace::Right, ..) => "Right",
            (AddressSpace::Acc, ..) => "Acc",
            (AddressSpace::Bias, ..) => "Bias",
            (AddressSpace::Vec | AddressSpace::Gm | AddressSpace::Zero, ..) => "Vec",
        }
    }

    /// By how much the library's count of a tile's rows, and of its columns, exceeds the type's:
    /// in vec it counts 4-bit floats one by one, not in pairs.
    pub(crate) fn packing(&self, tile: &TileType) -> [i64; 2] {
        match tile.blayout_on(self.arch) {
            _ if tile.space != AddressSpace::Vec
                || !Elements::FP4.holds(self.ctx.ty(tile.element)) =>
            {
                [1, 1]
            }
            BLayout::RowMajor => [1, 2],
            BLayout::ColMajor => [2, 1],
        }
    }

    fn spell_tile(&self, tile: &TileType, element: &str) -> String {
        let mut valid = tile.valid();
        // The cube unit multiplies 8-bit and 4-bit floats along the whole of their shared
        // dimension.
        let shared = match tile.space {
            _ if !Elements::FP8.or(Elements::FP4).holds(self.ctx.ty(tile.element)) => None,
            AddressSpace::Left if tile.rows != 1 => Some(1),
            AddressSpace::Right => Some(0),
            _ => None,
        };
        if let Some(axis) = shared.filter(|&axis| valid[axis] != DYNAMIC) {
            valid[axis] = tile.shape()[axis];
        }
        let (packing, config) = (self.packing(tile), &tile.config);
        let [[rows, cols], [valid_rows, valid_cols]] = [tile.shape(), valid].map(|sizes| {
            [0, 1].map(|axis| {
                if sizes[axis] == DYNAMIC { -1 } else { sizes[axis].saturating_mul(packing[axis]) }
            })
        });
        format!(
            "Tile<TileType::{}, {element}, {rows}, {cols}, {}, {valid_rows}, {valid_cols}, {}, {}, {}, {}>",
            self.tile_kind(tile),
            spelled!(BLayout, tile.blayout_on(self.arch)),
            spelled!(SLayout, config.slayout),
            config.fractal,
            spelled!(PadValue, config.pad),
            spelled!(CompactMode, config.compact),
        )
    }

    /// The name of a struct, which is defined before all functions. It spells out the fields as
    /// ptoas does, since a signature may have it.
    pub(crate) fn struct_name(&mut self, ty: Type<'a>, loc: Loc) -> Result<Text> {
        const PREFIX: &str = "PtoStruct";
        if let Some(name) = self.structs.get(&ty.id()) {
            return Ok(name.clone());
        }
        let (mut name, mut members) = (PREFIX.to_owned(), String::new());
        let fields = ty.downcast::<StructType>().map_or(&[][..], |fields| &fields.fields);
        for (index, field) in fields.iter().map(|&field| self.ctx.ty(field)).enumerate() {
            if field.downcast::<StructType>().is_some() {
                let inner = self.struct_name(field, loc)?;
                name += &format!("_S{}_E", &inner[PREFIX.len()..]);
                members += &format!("  {inner} f{index};\n");
            } else {
                name += &format!("_{field}").replace(|c: char| !c.is_ascii_alphanumeric(), "_");
                members += &format!("  {} f{index};\n", scalar_name(field, loc)?);
            }
            if name.len() > MAX_STRUCT_NAME_BYTES {
                return Err(Diagnostic::error(
                    loc,
                    format_args!(
                        "the C++ name of this struct is longer than {MAX_STRUCT_NAME_BYTES} bytes"
                    ),
                ));
            }
        }
        self.preamble += &format!("\nstruct {name} {{\n{members}}};\n");
        Ok(self.structs.entry(ty.id()).or_insert(name.into()).clone())
    }
}

/// Whether it is the vector in which `tmrgsort` counts what it took from each list.
pub(crate) fn is_sort_counts(ty: Type<'_>) -> bool {
    ty.is_vector()
        && ty.shape() == Some(&[4])
        && ty.element().as_integer().is_some_and(|(width, _)| width == 16)
}
