//! Making types.

use super::{DialectType, Shape, Signedness, Type, TypeKind};
use crate::attrs::AttrKind;
use crate::num::FloatFormat;
use crate::{AttrId, Context, TypeId};

/// A tuple with more members than this is printed through an alias.
pub(crate) const LONGEST_INLINE_TUPLE: usize = 16;

macro_rules! common_types {
    ($($name:ident $text:literal = $kind:expr;)*) => {
        #[allow(clippy::upper_case_acronyms)]
        enum Common { $($name),* }

        /// Types that have the same id in every context.
        impl TypeId {$(
            #[doc = concat!("`", $text, "`")]
            pub const $name: Self = Self::from_index(Common::$name as usize);
        )*}

        impl Context {
            pub(crate) fn intern_common_types(&self) {
                $(self.intern_type($kind);)*
            }
        }
    };
}

const fn signless(width: u32) -> TypeKind {
    TypeKind::Integer { width, signedness: Signedness::Signless }
}

common_types! {
    I1 "i1" = signless(1);
    I8 "i8" = signless(8);
    I16 "i16" = signless(16);
    I32 "i32" = signless(32);
    I64 "i64" = signless(64);
    INDEX "index" = TypeKind::Index;
    F16 "f16" = TypeKind::Float(FloatFormat::F16);
    BF16 "bf16" = TypeKind::Float(FloatFormat::BF16);
    F32 "f32" = TypeKind::Float(FloatFormat::F32);
    F64 "f64" = TypeKind::Float(FloatFormat::F64);
    NONE "none" = TypeKind::None;
}

impl Context {
    /// The type with a given content, which is not checked: see [`check_type`](Self::check_type).
    pub fn intern_type(&self, mut kind: TypeKind) -> TypeId {
        match &mut kind {
            TypeKind::Tuple(members) if members.len() > LONGEST_INLINE_TUPLE => {
                self.expect_aliases()
            }
            TypeKind::MemRef { layout, space, .. } => {
                layout.take_if(|id| matches!(self.attr(*id).kind(), AttrKind::AffineMap(map) if map.is_identity()));
                space.take_if(|id| self.attr(*id).as_i64() == Some(0));
                // Text cannot tell whether one attribute of an unknown dialect is a layout or a memory space.
                if space.is_none() {
                    *space = layout.take_if(|id| self.attr(*id).is_opaque());
                }
            }
            _ => {}
        }
        TypeId::from_index(self.types.intern(kind))
    }

    /// Says what is wrong with a type's content, if anything.
    pub fn check_type(&self, kind: &TypeKind) -> Result<(), String> {
        let element_of = |container: &str, id: &TypeId, allowed: fn(Type<'_>) -> bool| {
            let element = self.ty(*id);
            allowed(element)
                .then_some(())
                .ok_or_else(|| format!("a {container} cannot have elements of type '{element}'"))
        };
        let sizes_of = |shape: &Option<Shape>| match shape
            .iter()
            .flatten()
            .find(|&&size| size < 0 && size != super::DYNAMIC)
        {
            Some(size) => Err(format!("a dimension cannot have the size {size}")),
            None => Ok(()),
        };
        match kind {
            TypeKind::Integer { width, .. } if *width > crate::limits::MAX_INTEGER_WIDTH => Err(
                format!("an integer type has at most {} bits", crate::limits::MAX_INTEGER_WIDTH),
            ),
            TypeKind::Complex(part) => element_of("complex number", part, |ty| {
                ty.is_integer() || ty.is_float() || ty.is_opaque()
            }),
            TypeKind::Vector { shape, .. } if shape.iter().any(|&size| size <= 0) => {
                Err("every dimension of a vector needs a fixed size above 0".into())
            }
            TypeKind::Vector { shape, scalable, .. } if shape.len() != scalable.len() => {
                Err("a vector needs one scalable flag for each dimension".into())
            }
            TypeKind::Vector { element, .. } => {
                element_of("vector", element, |ty| ty.is_vector_element())
            }
            TypeKind::Tensor { shape: None, encoding: Some(_), .. } => {
                Err("an unranked tensor cannot have an encoding".into())
            }
            TypeKind::Tensor { shape, element, .. } => sizes_of(shape)
                .and_then(|()| element_of("tensor", element, |ty| ty.is_tensor_element())),
            TypeKind::MemRef { shape, element, layout, .. } => {
                sizes_of(shape)?;
                element_of("memref", element, |ty| ty.is_memref_element())?;
                self.check_layout(shape.as_deref(), *layout)
            }
            _ => Ok(()),
        }
    }

    fn check_layout(&self, shape: Option<&[i64]>, layout: Option<AttrId>) -> Result<(), String> {
        let Some(layout) = layout else { return Ok(()) };
        let rank = shape.ok_or("an unranked memref cannot have a layout")?.len();
        match self.attr(layout).layout_rank() {
            Some(own) if own == rank => Ok(()),
            Some(own) => Err(format!("the memref has rank {rank}, but its layout has rank {own}")),
            None if self.attr(layout).is_opaque() => Ok(()),
            None => Err("a memref's layout is an affine map or 'strided<...>'".into()),
        }
    }

    /// A signless integer type.
    pub fn int_type(&self, width: u32) -> TypeId {
        self.integer_type(width, Signedness::Signless)
    }

    /// An integer type.
    pub fn integer_type(&self, width: u32, signedness: Signedness) -> TypeId {
        self.intern_type(TypeKind::Integer { width, signedness })
    }

    /// A float type.
    pub fn float_type(&self, format: FloatFormat) -> TypeId {
        match format {
            FloatFormat::F32 => TypeId::F32,
            _ => self.intern_type(TypeKind::Float(format)),
        }
    }

    /// A function type.
    pub fn function_type(&self, inputs: &[TypeId], results: &[TypeId]) -> TypeId {
        self.intern_type(TypeKind::Function { inputs: inputs.into(), results: results.into() })
    }

    /// A ranked tensor type.
    pub fn tensor_type(&self, shape: &[i64], element: TypeId) -> TypeId {
        self.intern_type(TypeKind::Tensor {
            shape: Some(Shape::from_slice(shape)),
            element,
            encoding: None,
        })
    }

    /// An unranked tensor type.
    pub fn unranked_tensor_type(&self, element: TypeId) -> TypeId {
        self.intern_type(TypeKind::Tensor { shape: None, element, encoding: None })
    }

    /// A vector type with no scalable dimension.
    pub fn vector_type(&self, shape: &[i64], element: TypeId) -> TypeId {
        let scalable = smallvec::smallvec![false; shape.len()];
        self.intern_type(TypeKind::Vector { shape: shape.into(), scalable, element })
    }

    /// A dialect's type.
    pub fn dialect_type(&self, ty: impl DialectType) -> TypeId {
        self.intern_type(TypeKind::Dialect(Box::new(ty)))
    }
}

impl Type<'_> {
    /// The same shaped type with another element type. Any other type gives `element` itself.
    pub fn with_element(self, element: TypeId) -> TypeId {
        self.rebuilt(self.shape(), element)
    }

    /// The same shaped type with other dimensions. Any other type stays as it is.
    pub fn with_shape(self, shape: &[i64]) -> TypeId {
        self.rebuilt(Some(shape), self.element().id())
    }

    fn rebuilt(self, shape: Option<&[i64]>, element: TypeId) -> TypeId {
        let shape = shape.map(Shape::from_slice);
        self.ctx.intern_type(match *self.kind() {
            TypeKind::Tensor { encoding, .. } => TypeKind::Tensor { shape, element, encoding },
            TypeKind::MemRef { layout, space, .. } => {
                TypeKind::MemRef { shape, element, layout, space }
            }
            TypeKind::Vector { ref scalable, .. } => {
                let shape = shape.unwrap_or_default();
                let mut scalable = scalable.clone();
                scalable.resize(shape.len(), false);
                TypeKind::Vector { shape, scalable, element }
            }
            _ => return element,
        })
    }
}
