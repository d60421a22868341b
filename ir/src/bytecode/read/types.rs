//! Builtin types.

use super::EntryReader;
use crate::bytecode::{SIGNEDNESSES, type_code as code};
use crate::num::FloatFormat;
use crate::{Result, Shape, TypeId, TypeKind};

impl EntryReader<'_, '_> {
    pub(super) fn builtin_type(&mut self) -> Result<TypeId> {
        let code = self.number()?;
        let has_attr = matches!(
            code,
            code::MEMREF_WITH_SPACE | code::UNRANKED_MEMREF_WITH_SPACE | code::TENSOR_WITH_ENCODING
        );
        let attr = if has_attr { Some(self.attr()?) } else { None };
        let kind = match code {
            code::INTEGER => {
                let packed: u32 = self.number()?;
                TypeKind::Integer {
                    width: packed >> 2,
                    signedness: *self.cursor.pick(
                        &SIGNEDNESSES,
                        (packed & 3).into(),
                        "signedness",
                    )?,
                }
            }
            code::INDEX => TypeKind::Index,
            code::NONE => TypeKind::None,
            code::TOKEN => TypeKind::Token,
            code::MX_INT8 => TypeKind::MxInt8,
            code::FUNCTION => {
                TypeKind::Function { inputs: self.list(Self::ty)?, results: self.list(Self::ty)? }
            }
            code::COMPLEX => TypeKind::Complex(self.ty()?),
            code::TUPLE => TypeKind::Tuple(self.list(Self::ty)?),
            code::TENSOR | code::TENSOR_WITH_ENCODING => TypeKind::Tensor {
                shape: Some(self.list(Self::signed)?),
                element: self.ty()?,
                encoding: attr,
            },
            code::UNRANKED_TENSOR => {
                TypeKind::Tensor { shape: None, element: self.ty()?, encoding: None }
            }
            code::MEMREF | code::MEMREF_WITH_SPACE => TypeKind::MemRef {
                shape: Some(self.list(Self::signed)?),
                element: self.ty()?,
                layout: Some(self.attr()?),
                space: attr,
            },
            code::UNRANKED_MEMREF | code::UNRANKED_MEMREF_WITH_SPACE => {
                TypeKind::MemRef { shape: None, element: self.ty()?, layout: None, space: attr }
            }
            code::VECTOR => {
                let shape: Shape = self.list(Self::signed)?;
                TypeKind::Vector {
                    scalable: smallvec::smallvec![false; shape.len()],
                    shape,
                    element: self.ty()?,
                }
            }
            code::SCALABLE_VECTOR => TypeKind::Vector {
                scalable: self.list(|r| Ok(r.cursor.byte()? != 0))?,
                shape: self.list(Self::signed)?,
                element: self.ty()?,
            },
            _ => match FloatFormat::all().find(|format| format.bytecode_code() == Some(code)) {
                Some(format) => TypeKind::Float(format),
                None => {
                    return Err(
                        self.error(format_args!("{code} is not the code of a builtin type"))
                    );
                }
            },
        };
        self.ctx().check_type(&kind).map_err(|error| self.error(error))?;
        Ok(self.ctx().intern_type(kind))
    }
}
