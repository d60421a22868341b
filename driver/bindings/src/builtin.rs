//! Builtin types and attributes as bindings see them: by kind, and made with checks.

use std::borrow::Cow;
use std::sync::Arc;

use tilir_ir::affine::{AffineExpr, AffineMap, AffineOp};
use tilir_ir::attrs::{Blob, ResourceData};
use tilir_ir::parse::{parse_attr, parse_type};
use tilir_ir::{Attr, AttrId, AttrKind, Context, DYNAMIC, Location, Type, TypeId, TypeKind};

use super::{CallError, Result, item, position};

/// The name of a type's class, such as `builtin.tensor`, `builtin.f32` or `pto.ptr`.
pub fn type_kind(ty: Type<'_>) -> Cow<'static, str> {
    Cow::Borrowed(match ty.kind() {
        TypeKind::Integer { .. } => "builtin.integer",
        TypeKind::Index => "builtin.index",
        TypeKind::Float(format) => return ["builtin.", format.name()].concat().into(),
        TypeKind::None => "builtin.none",
        TypeKind::Token => "builtin.token",
        TypeKind::MxInt8 => "builtin.mxint8",
        TypeKind::Complex(_) => "builtin.complex",
        TypeKind::Tuple(_) => "builtin.tuple",
        TypeKind::Function { .. } => "builtin.function",
        TypeKind::Vector { .. } => "builtin.vector",
        TypeKind::Tensor { shape: Some(_), .. } => "builtin.tensor",
        TypeKind::Tensor { .. } => "builtin.unranked_tensor",
        TypeKind::MemRef { shape: Some(_), .. } => "builtin.memref",
        TypeKind::MemRef { .. } => "builtin.unranked_memref",
        TypeKind::Opaque { .. } => "builtin.opaque",
        TypeKind::Dialect(own) => match own.declared() {
            Some(declared) => declared.def().name,
            None => return qualified_mnemonic(&ty.to_string()).into(),
        },
    })
}

/// The name of an attribute's class, such as `builtin.string` or `pto.pipe`.
pub fn attr_kind(attr: Attr<'_>) -> Cow<'static, str> {
    Cow::Borrowed(match attr.kind() {
        AttrKind::Unit => "builtin.unit",
        AttrKind::Integer { .. } => "builtin.integer",
        AttrKind::Float { .. } => "builtin.float",
        AttrKind::String { .. } => "builtin.string",
        AttrKind::Type(_) => "builtin.type",
        AttrKind::Array(_) => "builtin.array",
        AttrKind::Dictionary(_) => "builtin.dictionary",
        AttrKind::SymbolRef { .. } => "builtin.symbol_ref",
        AttrKind::IntArray { .. } | AttrKind::RawArray { .. } => "builtin.dense_array",
        AttrKind::Dense { .. } => "builtin.dense_int_or_fp_elements",
        AttrKind::DenseStrings { .. } => "builtin.dense_string_elements",
        AttrKind::DenseResource { .. } => "builtin.dense_resource_elements",
        AttrKind::Sparse { .. } => "builtin.sparse_elements",
        AttrKind::AffineMap(_) => "builtin.affine_map",
        AttrKind::IntegerSet(_) => "builtin.integer_set",
        AttrKind::Strided { .. } => "builtin.strided_layout",
        AttrKind::Location(Location::Unknown) => "builtin.unknown_loc",
        AttrKind::Location(Location::File { .. }) => "builtin.file_line_range",
        AttrKind::Location(Location::Name { .. }) => "builtin.name_loc",
        AttrKind::Location(Location::CallSite { .. }) => "builtin.call_site_loc",
        AttrKind::Location(Location::Fused { .. }) => "builtin.fused_loc",
        AttrKind::Distinct { .. } => "builtin.distinct",
        AttrKind::Opaque { .. } => "builtin.opaque",
        AttrKind::Enum { def, .. } => {
            let (dialect, mnemonic) = def.dialect_and_mnemonic().unwrap_or_default();
            return [dialect, ".", mnemonic].concat().into();
        }
        AttrKind::Dialect(own) => match own.declared() {
            Some(declared) => declared.def().name,
            None => return qualified_mnemonic(&attr.to_string()).into(),
        },
    })
}

/// `a.b` of `!a.b<...>` or `#a<b ...>`.
fn qualified_mnemonic(text: &str) -> String {
    let mut words = text[1..].split(['<', '>', ' ', '(']);
    match words.next().unwrap_or_default() {
        whole if whole.contains('.') => whole.into(),
        dialect => [dialect, ".", words.next().unwrap_or_default()].concat(),
    }
}

/// The type with a given content, if that is valid.
pub fn checked_type(ctx: &Context, kind: TypeKind) -> Result<TypeId> {
    ctx.check_type(&kind).map_err(CallError::misuse)?;
    Ok(ctx.intern_type(kind))
}

/// `!dialect<body>`. It is read as text, so that what is printed can be read again.
pub fn opaque_type(ctx: &Arc<Context>, dialect: &str, body: &str) -> Result<TypeId> {
    Ok(parse_type(ctx, &format!("!{dialect}<{body}>"))?)
}

/// `#dialect<body> : type`; see [`opaque_type`].
pub fn opaque_attr(ctx: &Arc<Context>, dialect: &str, body: &str, ty: TypeId) -> Result<AttrId> {
    let suffix = if ty == TypeId::NONE { String::new() } else { format!(" : {}", ctx.ty(ty)) };
    Ok(parse_attr(ctx, &format!("#{dialect}<{body}>{suffix}"))?)
}

/// A float attribute, if `ty` is a float type.
pub fn float_attr(ty: Type<'_>, value: f64) -> Result<AttrId> {
    if !ty.is_float() {
        return Err(CallError::misuse(format_args!("'{ty}' is not a float type")));
    }
    Ok(ty.ctx().float_attr(ty.id(), value))
}

/// A dense attribute from the bytes of every element, or of one for a splat.
pub fn dense_attr(ty: Type<'_>, data: Blob) -> Result<AttrId> {
    let (len, size) = (data.len(), element_bytes(ty)?);
    ty.ctx().dense_attr(ty.id(), data).ok_or_else(|| {
        CallError::misuse(format_args!(
            "'{ty}' needs {size} bytes for each element or once for a splat, but {len} were given"
        ))
    })
}

/// A `dense_resource` attribute with a new resource.
pub fn resource_attr(ty: Type<'_>, name: &str, alignment: u32, blob: Blob) -> Result<AttrId> {
    element_bytes(ty)?;
    if !alignment.is_power_of_two() {
        return Err(CallError::misuse(format_args!("alignment {alignment} is not a power of two")));
    }
    let (ctx, id) = (ty.ctx(), ty.ctx().declare_resource(name));
    ctx.resource(id).set_data(ResourceData { alignment, blob });
    ctx.resource(id).check_length(ty).map_err(CallError::misuse)?;
    Ok(ctx.resource_attr(ty.id(), id))
}

/// `sparse<indices, values>`. It is printed and read again, which checks it.
pub fn sparse_attr(
    ctx: &Arc<Context>,
    ty: TypeId,
    indices: AttrId,
    values: AttrId,
) -> Result<AttrId> {
    let is_dense = |part| {
        matches!(ctx.attr(part).kind(), AttrKind::Dense { .. } | AttrKind::DenseStrings { .. })
    };
    if !is_dense(indices) || !is_dense(values) {
        return Err(CallError::misuse("the indices and the values must be dense attributes"));
    }
    let unchecked = ctx.intern_attr(AttrKind::Sparse { ty, indices, values });
    Ok(parse_attr(ctx, &ctx.attr(unchecked).to_string())?)
}

fn element_bytes(ty: Type<'_>) -> Result<usize> {
    ty.static_shape().and(ty.storage_element().element_bytes()).ok_or_else(|| {
        CallError::misuse(format_args!("'{ty}' is not a type of numbers with a static shape"))
    })
}

/// The element at a row-major index of a dense attribute or of a resource with data.
pub fn dense_element(attr: Attr<'_>, index: isize) -> Result<AttrId> {
    let len = attr.ty().and_then(Type::element_count).unwrap_or(u64::MAX);
    let at = position(index, len as usize)?;
    if let AttrKind::DenseStrings { strings, .. } = attr.kind() {
        return Ok(attr
            .ctx()
            .string_attr(item(strings, if strings.len() == 1 { 0 } else { index })?));
    }
    let element = attr.as_dense_or_resource().and_then(|dense| dense.attr_at(at));
    element
        .ok_or_else(|| CallError::misuse(format_args!("{} holds no plain numbers", attr.brief())))
}

/// The layout of a ranked memref, which is an identity map if none is written.
pub fn memref_layout(ty: Type<'_>) -> Option<AttrId> {
    let TypeKind::MemRef { shape: Some(shape), layout, .. } = ty.kind() else { return None };
    let identity = || AttrKind::AffineMap(AffineMap::identity(shape.len() as u32));
    Some(layout.unwrap_or_else(|| ty.ctx().intern_attr(identity())))
}

/// The layout of a ranked memref as an affine map, with a symbol for each dynamic stride or offset.
pub fn memref_affine_map(ty: Type<'_>) -> Option<AttrId> {
    let layout = memref_layout(ty)?;
    let AttrKind::Strided { strides, offset } = ty.ctx().attr(layout).kind() else {
        return Some(layout);
    };
    let mut symbols = 0;
    let mut term = |number| match number {
        DYNAMIC => {
            symbols += 1;
            AffineExpr::symbol(symbols - 1)
        }
        _ => AffineExpr::constant(number),
    };
    let mut sum = term(*offset);
    for (dim, &stride) in (0..).zip(strides) {
        let step = AffineExpr::binary(AffineOp::Mul, AffineExpr::dim(dim), term(stride));
        sum = AffineExpr::binary(AffineOp::Add, sum, step);
    }
    let map = AffineMap { dims: strides.len() as u32, symbols, results: vec![sum] };
    Some(ty.ctx().intern_attr(AttrKind::AffineMap(map)))
}

/// The strides and the offset of a ranked memref, if its layout is linear.
pub fn strides_and_offset(ty: Type<'_>) -> Option<(Vec<i64>, i64)> {
    ty.layout().map(|layout| (layout.strides.to_vec(), layout.offset))
}
