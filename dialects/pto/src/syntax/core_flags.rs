//! Flags between cores: `<PIPE_V>, 3` or `<PIPE_V>, %id : i32`. An id that can only be an index has
//! no type.

use tilir_ir::AttrClass;
use tilir_ir::prelude::*;

use super::print_dictionary;
use crate::Pipe;
use crate::ops::core_flag_of;

pub(crate) fn parse(p: &mut Parser<'_>, state: &mut OpState) -> Result {
    state.set_inherent("pipe", p.attr_in_form(Pipe::FORM)?);
    p.expect(",")?;
    if p.at("%") {
        let (id, exact) = (p.operand()?, state.def.signature.operands[0].constraint.exact);
        let ty = exact.map(|exact| exact(p.ctx())).map_or_else(|| p.colon_type(), Ok)?;
        state.operands.push(p.resolve(id, ty)?);
    } else {
        state.set_inherent("event_id", p.attr_in_form(I32Attr::FORM)?);
    }
    p.attr_dict(state).map(drop)
}

pub(crate) fn print(p: &mut Printer<'_>, op: Op<'_>) {
    if let Some((pipe, id)) = core_flag_of(op) {
        p.display(format_args!(" <{pipe}>, "));
        id.into_iter().for_each(|id| p.int(id));
    }
    p.values(op.operands());
    if let Some(id) = op.operands().find(|id| !id.ty().is_index()) {
        p.text(" : ");
        p.ty(id.type_id());
    }
    print_dictionary(p, op, true, |name, _| (name == "ffts_mode").then_some(name));
}
