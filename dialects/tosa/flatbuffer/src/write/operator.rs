//! Operators and their attributes.

use tilir_ir::decl::AttrForm;
use tilir_ir::prelude::*;
use tilir_tosa::Opcode;

use super::tensor::element_code;
use super::{Name, Writer, format_error};
use crate::schema::{self, feature, location, operator};
use crate::wire::write::{DATA_ALIGNMENT, Node};

pub(super) struct Operator<'a> {
    pub(super) opcode: Opcode,
    pub(super) attributes: Vec<Node<'a>>,
    pub(super) inputs: Vec<Name<'a>>,
    pub(super) outputs: Vec<Name<'a>>,
}

impl<'a> Operator<'a> {
    /// The table of the operator, with the location of `op`.
    pub(super) fn into_node(self, op: Op<'_>) -> Node<'a> {
        let code = |opcode| schema::operator_code(opcode).unwrap_or_default();
        // Arm's tools take the use of a variable as a copy from or to its tensor.
        let is_copy = matches!(self.opcode, Opcode::VariableRead | Opcode::VariableWrite);
        let names = |names: Vec<Name<'a>>| Node::List(names.into_iter().map(Node::Bytes).collect());
        let text = op
            .loc()
            .attr()
            .map_or("loc(unknown)".into(), |location| op.ctx().attr(location).to_string());
        Node::table([
            (
                operator::CODE,
                Node::Word(code(if is_copy { Opcode::Identity } else { self.opcode }).into()),
            ),
            (operator::ATTRIBUTE_KIND, Node::Byte(code(self.opcode))),
            (operator::ATTRIBUTE, Node::Table(self.attributes)),
            (operator::INPUTS, names(self.inputs)),
            (operator::OUTPUTS, names(self.outputs)),
            (
                operator::LOCATION,
                Node::table([(location::TEXT, Node::Bytes(text.into_bytes().into()))]),
            ),
        ])
    }
}

/// The error for an op that the format has no operator for.
pub(super) fn unsupported(op: Op<'_>) -> Diagnostic {
    let remedy = match op.name() {
        "arith.constant" => "; --tosa-arith-const-to-tosa-const replaces it",
        "tensor.cast" => "; --tosa-input-shape fixes the shapes that it casts between",
        "func.call" => "; --inline and --symbol-dce remove it",
        "tosa.variable" => " inside a function; declare it in the module",
        _ => "",
    };
    format_error(op, format!("cannot be written in a TOSA file{remedy}"))
}

impl<'a> Writer<'a> {
    /// The fields of an operator's table of attributes.
    pub(super) fn attributes(&mut self, op: Op<'a>, opcode: Opcode) -> Result<Vec<Node<'a>>> {
        if opcode == Opcode::Cast && op.has_explicit(0) {
            self.features |= feature::UNSIGNED_CAST;
        }
        let field = |slot: usize| {
            let def = &op.def().signature.attrs[slot];
            let Some(attr) = op.inherent(slot) else { return Ok(Node::Absent) };
            encode(attr, def.form)
                .map_err(|why| op.error(format_args!("attribute '{}' {why}", def.name)))
        };
        schema::attribute_slots(opcode).into_iter().map(field).collect()
    }
}

fn encode(attr: Attr<'_>, form: AttrForm) -> Result<Node<'_>, String> {
    let narrow = |&value: &i64| {
        i32::try_from(value)
            .map_err(|_| format!("has the value {value}, but a TOSA file holds 32 bits"))
    };
    Ok(match (form, attr.kind()) {
        (AttrForm::Number(TypeId::I1), _) => Node::Byte((attr == AttrId::TRUE).into()),
        (AttrForm::Number(_), _) => {
            Node::Word(narrow(&attr.as_i64().unwrap_or_default())?.cast_unsigned())
        }
        (_, AttrKind::IntArray { values, .. }) => {
            Node::Ints(values.iter().map(narrow).collect::<Result<_, _>>()?)
        }
        (_, AttrKind::String { bytes, .. }) => Node::Bytes(bytes[..].into()),
        (_, AttrKind::Type(ty)) => Node::Word(element_code(attr.ctx().ty(*ty))?),
        (_, AttrKind::Enum { value, .. }) => Node::Word(*value as u32),
        // The bounds of a clamp are one element of its input.
        _ => {
            let mut bytes = Vec::new();
            attr.as_int().inspect(|value| value.write_le_bytes(&mut bytes));
            attr.as_float().inspect(|value| value.write_le_bytes(&mut bytes));
            bytes.resize(bytes.len().next_multiple_of(DATA_ALIGNMENT), 0);
            Node::Bytes(bytes.into())
        }
    })
}
