//! The attributes and the location of an operator.

use tilir_ir::Location;
use tilir_ir::decl::{AttrDef, AttrForm};
use tilir_ir::num::{ApFloat, ApInt};
use tilir_ir::parse::parse_fragment;
use tilir_ir::prelude::*;

use super::Reader;
use super::graph::Operator;
use crate::schema::{self, location, operator};
use crate::wire::read::Table;

impl<'a> Reader<'_, 'a> {
    /// MLIR's tools write a location's text; anything else becomes a name.
    pub(super) fn location(&self, table: Table<'_>) -> Result<Option<AttrId>> {
        let text = table
            .table(operator::LOCATION)?
            .map_or(Ok(&[][..]), |table| table.bytes(location::TEXT))?;
        let name = || {
            self.ctx.location(Location::Name {
                name: self.ctx.string_attr(text),
                child: self.loc.to_attr(self.ctx),
            })
        };
        Ok(match text {
            b"" | b"loc(unknown)" => None,
            _ if text.starts_with(b"loc(") => {
                Some(parse_fragment(self.ctx, text, |p| p.attr()).unwrap_or_else(|_| name()))
            }
            _ => Some(name()),
        })
    }

    /// Gives an op its attributes and regions.
    pub(super) fn attributes(&mut self, operator: &Operator<'a>, state: &mut OpState) -> Result {
        let (signature, opcode) = (state.def.signature, operator.opcode()?);
        // Without its table, the op has the defaults, or the verifier says what it lacks.
        let Some(table) = operator.table.table(operator::ATTRIBUTE)? else { return Ok(()) };
        let kind = operator.table.scalar(operator::ATTRIBUTE_KIND)?.map(|[kind]| kind);
        if kind != schema::operator_code(opcode)
            && signature.attrs.len() + signature.regions.len() > 0
        {
            return Err(table.error(format_args!(
                "'{}' has the attributes of another operator",
                state.def.name
            )));
        }
        for field in 0..signature.regions.len() {
            state.regions.push(self.nested_graph(table, field)?);
        }
        for (field, slot) in schema::attribute_slots(opcode).into_iter().enumerate() {
            let def = &signature.attrs[slot];
            state.slots[slot] = self.attribute(table, field, def, state)?;
        }
        Ok(())
    }

    fn attribute(
        &self,
        table: Table<'_>,
        field: usize,
        def: &AttrDef,
        state: &OpState,
    ) -> Result<Option<AttrId>> {
        let ctx = self.ctx;
        Ok(Some(match def.form {
            AttrForm::Number(TypeId::I1) => AttrId::from_bool(table.flag(field)?),
            AttrForm::Number(ty) => ctx.int_attr(ty, table.u32(field)?.into()),
            AttrForm::IntList(element) => {
                ctx.int_array_attr(element, &table.ints(field)?.collect::<Vec<_>>())
            }
            AttrForm::String => ctx.string_attr(table.bytes(field)?),
            AttrForm::Type => ctx.type_attr(self.element_type(table, field)?),
            AttrForm::Enum(cases) => match u64::from(table.u32(field)?) {
                0 => return Ok(None),
                value if cases.holds(value) => cases.encode(ctx, value),
                value => {
                    return Err(table.error(format_args!("{value} is no value of '{}'", def.name)));
                }
            },
            // The bounds of a clamp are one element of its input.
            _ => {
                let Some(&input) = state.operands.first() else { return Ok(None) };
                let (element, bytes) = (self.ir.value(input).ty().element(), table.bytes(field)?);
                let bytes = element.element_bytes().and_then(|size| bytes.get(..size));
                match (bytes, element.as_float(), element.width()) {
                    (Some(bytes), Some(format), _) => {
                        ctx.apfloat_attr(ApFloat::from_le_bytes(format, bytes))
                    }
                    (Some(bytes), None, Some(width)) => {
                        ctx.apint_attr(element.id(), ApInt::from_le_bytes(width, bytes))
                    }
                    _ => {
                        return Err(table.error(format_args!(
                            "'{}' is no value of type '{element}'",
                            def.name
                        )));
                    }
                }
            }
        }))
    }
}
