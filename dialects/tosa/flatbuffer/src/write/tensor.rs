//! The declarations of tensors, shapes and variables.

use tilir_ir::prelude::*;
use tilir_tosa::ops::Variable;
use tilir_tosa::types::{BlockScaled, shape_length};

use super::names::{KeptNames, names_at};
use super::{Name, Writer};
use crate::packing::Payload;
use crate::schema::{self, feature, shape, tensor};
use crate::wire::write::Node;

/// The format has no splats, so a few bytes of text could fill any disk.
const LARGEST_SPLAT_BYTES: usize = 4 << 30;

/// Fields by their number.
type Fields<'a> = Vec<(usize, Node<'a>)>;

/// The code of a type's elements, or why they have none.
pub(super) fn element_code(ty: Type<'_>) -> Result<u32, String> {
    schema::element_code(ty).ok_or_else(|| {
        let element = ty.storage_element();
        let remedy = match element.id() {
            TypeId::F64 => "; --tosa-narrow-f64-to-f32 replaces it",
            _ if element.is_integer() && !element.is_signless() => {
                "; --tosa-convert-integer-type-to-signless replaces it"
            }
            _ => "",
        };
        format!("has element type '{}', which a TOSA file cannot hold{remedy}", ty.element())
    })
}

impl<'a> Writer<'a> {
    pub(super) fn declare_variable(
        &mut self,
        variable: Variable<'a>,
        entry: &mut KeptNames<'a>,
    ) -> Result {
        let (op, symbol) = (variable.0, variable.sym_name());
        let name = names_at(op.loc(), op.ctx(), 1)
            .first()
            .and_then(|name| entry.try_take(name, &self.names));
        let name = name.unwrap_or_else(|| self.names.fresh("Variable_"));
        self.names.take(&name);
        let mut fields = self
            .declaration(&name, variable.ty(), variable.initial_value())
            .map_err(|why| variable.0.error(why))?;
        fields.push((tensor::IS_VARIABLE, Node::Byte(1)));
        fields.push((
            tensor::VARIABLE_NAME,
            Node::Bytes(symbol.as_bytes().unwrap_or_default().into()),
        ));
        self.variable_indices.insert(symbol.id(), self.variables.len());
        self.variables.push((name, Node::table(fields)));
        Ok(())
    }

    /// The fields of a tensor or a shape with any constant value, or why it cannot be written.
    pub(super) fn declaration(
        &mut self,
        name: &Name<'a>,
        ty: Type<'a>,
        value: Option<Attr<'a>>,
    ) -> Result<Fields<'a>, String> {
        if let Some(length) = shape_length(ty) {
            let values = value
                .and_then(Attr::as_dense)
                .and_then(|dense| dense.i64s())
                .into_iter()
                .flatten()
                .take(length);
            let data = Node::Bytes(values.flat_map(i64::to_le_bytes).collect());
            return Ok(vec![
                (shape::NAME, Node::Bytes(name.clone())),
                (shape::RANK, Node::Word(length as u32)),
                (shape::DATA, data),
            ]);
        }
        if !ty.is_tensor() {
            return Err(format!(
                "has a value of type '{ty}', but a TOSA file holds only tensors and shapes"
            ));
        }
        let extent = |&size: &i64| {
            i32::try_from(size.max(-1))
                .map_err(|_| format!("has a dimension of {size}, but a TOSA file holds 32 bits"))
        };
        let scaled = value.and_then(Attr::ty).unwrap_or(ty).element().downcast::<BlockScaled>();
        let mut fields = vec![
            (tensor::NAME, Node::Bytes(name.clone())),
            (
                tensor::SHAPE,
                Node::Ints(
                    ty.shape().unwrap_or_default().iter().map(extent).collect::<Result<_, _>>()?,
                ),
            ),
            (
                tensor::TYPE,
                Node::Word(element_code(
                    scaled.map_or(ty, |scaled| ty.ctx().ty(scaled.value_type)),
                )?),
            ),
            (tensor::IS_UNRANKED, Node::Byte(ty.shape().is_none().into())),
        ];
        if let Some(value) = value {
            let index = self.payload(value)?;
            fields.extend([
                (tensor::DATA, Node::Payload(index)),
                (tensor::OFFSET, Node::PayloadOffset(index)),
                (tensor::SIZE, Node::PayloadSize(index)),
            ]);
        }
        if let Some(scaled) = scaled {
            self.features |= feature::BLOCK_SCALED;
            fields.extend([
                (tensor::SCALE_TYPE, Node::Word(element_code(ty.ctx().ty(scaled.scale_type))?)),
                (
                    tensor::SCALE_DATA,
                    Node::Bytes(scaled.scales.iter().map(|scale| scale.bits() as u8).collect()),
                ),
                (tensor::BLOCK_SHAPE, Node::Word(scaled.block_shape.bits() as u32)),
            ]);
        }
        Ok(fields)
    }

    fn payload(&mut self, value: Attr<'a>) -> Result<usize, String> {
        if let Some(&index) = self.payload_indices.get(&value.id()) {
            return Ok(index);
        }
        let elements = value.as_dense_or_resource().ok_or_else(|| {
            format!("has the value {}, whose elements are not at hand", value.brief())
        })?;
        let payload = Payload::new(elements)
            .filter(|payload| !elements.is_splat() || payload.len() <= LARGEST_SPLAT_BYTES);
        self.payloads.push(
            payload.ok_or(
                "has a splat of more than 4 GiB, and a TOSA file spells out every element",
            )?,
        );
        self.payload_indices.insert(value.id(), self.payloads.len() - 1);
        Ok(self.payloads.len() - 1)
    }
}
