//! The types and the data of tensors and shapes.

use std::ops::Range;
use std::sync::Arc;

use tilir_ir::attrs::Blob;
use tilir_ir::num::ApFloat;
use tilir_ir::prelude::*;
use tilir_tosa::types::{BlockScaled, Shape};
use tilir_tosa::{BlockShape, build, ops};

use super::{Reader, quoted};
use crate::packing::{bits_per_element, packed_len, unpack};
use crate::schema::{self, shape, tensor};
use crate::wire::read::Table;
use crate::wire::write::DATA_ALIGNMENT;

/// A tensor or a shape that a block declares.
#[derive(Clone, Copy)]
pub(super) struct Declaration<'a> {
    table: Table<'a>,
    is_shape: bool,
    pub(super) ty: TypeId,
    /// The symbol, if it is a variable.
    pub(super) variable: Option<AttrId>,
}

impl<'a> Reader<'_, 'a> {
    pub(super) fn declare_shape(&self, table: Table<'a>) -> Result<Declaration<'a>> {
        Ok(Declaration {
            table,
            is_shape: true,
            ty: self.shape_type(table, table.u32(shape::RANK)?.into())?,
            variable: None,
        })
    }

    pub(super) fn declare_tensor(&mut self, table: Table<'a>) -> Result<Declaration<'a>> {
        let ty = self.tensor_type(table)?;
        let mut declaration = Declaration { table, is_shape: false, ty, variable: None };
        if table.flag(tensor::IS_VARIABLE)? {
            declaration.variable = Some(self.variable(declaration)?);
        }
        Ok(declaration)
    }

    /// A type of the dialect, checked by reading its text.
    fn checked(&self, table: Table<'_>, ty: TypeId) -> Result<TypeId> {
        tilir_ir::parse::parse_type(self.ctx, &self.ctx.ty(ty).to_string())
            .map_err(|error| table.error(error))
    }

    fn shape_type(&self, table: Table<'_>, length: i64) -> Result<TypeId> {
        match usize::try_from(length) {
            Ok(length @ ..=tilir_tosa::types::MAX_SHAPE_LENGTH) => {
                Ok(self.ctx.dialect_type(Shape { length }))
            }
            _ => Err(table.error(format_args!("a shape cannot have {length} values"))),
        }
    }

    pub(super) fn element_type(&self, table: Table<'_>, field: usize) -> Result<TypeId> {
        let code = table.u32(field)?;
        schema::element_of(self.ctx, code)
            .ok_or_else(|| table.error(format_args!("{code} is not the code of an element type")))
    }

    fn tensor_type(&self, table: Table<'_>) -> Result<TypeId> {
        let dims: Vec<_> =
            table.ints(tensor::SHAPE)?.map(|size| if size < 0 { DYNAMIC } else { size }).collect();
        let mut element = self.element_type(table, tensor::TYPE)?;
        if element == TypeId::INDEX {
            return self.shape_type(table, dims.first().copied().unwrap_or(0));
        }
        if let code @ 1.. = table.u32(tensor::BLOCK_SHAPE)? {
            let block_shape = BlockShape::from_bits(code.into())
                .ok_or_else(|| table.error(format_args!("{code} is no block shape")))?;
            let scale_type = self.element_type(table, tensor::SCALE_TYPE)?;
            element = self.checked(
                table,
                self.ctx.dialect_type(BlockScaled {
                    block_shape,
                    scale_type,
                    value_type: element,
                    scales: Box::default(),
                }),
            )?;
        }
        Ok(if table.flag(tensor::IS_UNRANKED)? {
            self.ctx.unranked_tensor_type(element)
        } else {
            self.ctx.tensor_type(&dims, element)
        })
    }

    /// Declares a variable in the module, unless another block has, and returns its symbol.
    fn variable(&mut self, declaration: Declaration<'a>) -> Result<AttrId> {
        let (ctx, table, ty) = (self.ctx, declaration.table, self.ctx.ty(declaration.ty));
        let name = match table.bytes(tensor::VARIABLE_NAME)? {
            [] => table.bytes(tensor::NAME)?,
            name => name,
        };
        match self.variables.get(name) {
            Some(&(symbol, known)) if ty == known => return Ok(symbol),
            Some(_) => {
                return Err(table.error(format_args!("variable {} has two types", quoted(name))));
            }
            None => {}
        }
        let dims = ty
            .shape()
            .ok_or_else(|| table.error(format_args!("variable {} has no rank", quoted(name))))?;
        let symbol = ctx.string_attr(name);
        let loc = self.part("tensor", &[table.bytes(tensor::NAME)?], Some(&ops::VARIABLE));
        let shape = ctx.attr(build::shape_attr(ctx, dims));
        let mut state = ops::VARIABLE::build(ctx, ctx.attr(symbol), shape, ty.element()).or_at(loc);
        if !self.data_range(table, [tensor::DATA, tensor::OFFSET, tensor::SIZE])?.is_empty() {
            state
                .set_inherent(ops::Variable::ATTRS.initial_value.name, self.constant(declaration)?);
        }
        self.ir.build(Position::End(self.body), state);
        self.variables.insert(name, (symbol, ty.id()));
        Ok(symbol)
    }

    /// Where a tensor's data is: in a list, or after the FlatBuffer.
    fn data_range(
        &self,
        table: Table<'_>,
        [list, offset, size]: [usize; 3],
    ) -> Result<Range<usize>> {
        let clamp = |number: u64| usize::try_from(number).unwrap_or(usize::MAX);
        match table.u64(offset)? {
            0 | 1 => table.byte_range(list),
            offset => self.buffer.range(clamp(offset), clamp(table.u64(size)?)),
        }
    }

    /// The bytes at the start of `range` that `count` elements of `bits` each take.
    fn needed(
        &self,
        table: Table<'_>,
        range: Range<usize>,
        (count, bits): (Option<u64>, usize),
        ty: Type<'_>,
    ) -> Result<Range<usize>> {
        let stored = &self.source.bytes()[self.buffer.charge(range.clone())?];
        let len = count.and_then(|count| packed_len(count, bits));
        let why = match len.map(|len| (len, stored.split_at_checked(len))) {
            Some((len, Some((data, rest)))) if adds_nothing(rest, data, count == Some(1)) => {
                return Ok(range.start..range.start + len);
            }
            Some((len, Some(_))) => format!("holds {len}, and the rest has other values"),
            Some((len, None)) => format!("needs {len}"),
            None => "needs a static shape".into(),
        };
        let size = counted(range.len(), "byte");
        Err(table.error(format_args!("it has {size} of data, but '{ty}' {why}")))
    }

    /// The value of a constant tensor or shape.
    pub(super) fn constant(
        &mut self,
        Declaration { table, is_shape, ty, .. }: Declaration<'_>,
    ) -> Result<AttrId> {
        let mut ty = self.ctx.ty(ty);
        if let Some(Shape { length }) = ty.downcast() {
            ty = self.ctx.ty(self.ctx.tensor_type(&[*length as i64], TypeId::INDEX));
        }
        let range = if is_shape {
            table.byte_range(shape::DATA)?
        } else {
            self.data_range(table, [tensor::DATA, tensor::OFFSET, tensor::SIZE])?
        };
        let (count, bits) = (ty.element_count(), bits_per_element(ty));
        let (declared, stored) = (ty, range);
        let ty = match (ty.element().downcast::<BlockScaled>(), count) {
            (Some(format), Some(count)) => {
                ty.with_element(self.with_scales(table, format, count, ty)?)
            }
            _ => ty.id(),
        };
        let key = (ty, stored.clone());
        if let Some(&known) = self.constants.get(&key) {
            return Ok(known);
        }
        let range = self.needed(table, stored, (count, bits), declared)?;
        let count = count.unwrap_or_default() as usize;
        let data = if bits < 8 {
            unpack(&self.source.bytes()[range], count, bits).into()
        } else {
            Blob::within(Arc::clone(self.source), range)
        };
        let constant = self.ctx.dense_attr(ty, data);
        let constant = constant.ok_or_else(|| table.error("the data does not fit its type"))?;
        self.constants.insert(key, constant);
        Ok(constant)
    }

    fn with_scales(
        &self,
        table: Table<'_>,
        format: &BlockScaled,
        count: u64,
        ty: Type<'_>,
    ) -> Result<TypeId> {
        let range =
            self.data_range(table, [tensor::SCALE_DATA, tensor::SCALE_OFFSET, tensor::SCALE_SIZE])?;
        let blocks = count / format.block_shape.size() as u64;
        let range = self.needed(table, range, (Some(blocks), 8), ty)?;
        let scale_format = self.ctx.ty(format.scale_type).as_float().expect("the type was checked");
        let scales = self.source.bytes()[range]
            .iter()
            .map(|&bits| ApFloat::from_bits(scale_format, bits.into()))
            .collect();
        Ok(self.ctx.dialect_type(BlockScaled { scales, ..*format }))
    }
}

/// Whether the `surplus` that follows a constant's `data` is only repeats of it and padding.
///
/// ExecuTorch writes a zero point for each channel into a tensor of one element. So after a single
/// element, more zeros than padding takes are the values of other channels.
fn adds_nothing(mut surplus: &[u8], data: &[u8], is_one_element: bool) -> bool {
    while let Some(rest) = surplus.strip_prefix(data).filter(|_| !data.is_empty()) {
        surplus = rest;
    }
    surplus.iter().all(|&byte| byte == 0) && (!is_one_element || surplus.len() < DATA_ALIGNMENT)
}
