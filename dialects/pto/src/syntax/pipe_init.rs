//! `pto.aic_initialize_pipe {id = 0, dir_mask = 1, ...}(c2v_consumer_buf = %b : i32, ...)`

use tilir_ir::decl::SEGMENT_SIZES;
use tilir_ir::prelude::*;

use super::{parse_settings, print_settings, print_typed};

const SETTINGS: [&str; 7] =
    ["id", "dir_mask", "slot_size", "slot_num", "local_slot_num", "nosplit", "acc_push_epilogue"];
const OPERANDS: [&str; 4] =
    ["gm_slot_buffer", "gm_slot_tensor", "c2v_consumer_buf", "v2c_consumer_buf"];

pub(crate) fn parse(p: &mut Parser<'_>, state: &mut OpState) -> Result {
    state.set_inherent("id", p.ctx().int_attr(TypeId::I32, 0));
    p.enclosed("{", "}", |p| parse_settings(p, state, &SETTINGS))?;
    let (mut seen, mut values) = (0, [None; OPERANDS.len()]);
    p.list("(", ")", |p| {
        let name = crate::attrs::key(p, &OPERANDS, &mut seen)?;
        let (operand, ty) = (p.operand()?, p.colon_type()?);
        values[OPERANDS.iter().take_while(|&&other| other != name).count()] =
            Some(p.resolve(operand, ty)?);
        Ok(())
    })?;
    values.iter().for_each(|value| state.push_operand_group(value.as_slice()));
    p.attr_dict(state).map(drop)
}

pub(crate) fn print(p: &mut Printer<'_>, op: Op<'_>) {
    p.display(format_args!(" {{id = {}, ", crate::ops::pipe_id(op)));
    print_settings(p, op, &SETTINGS[1..]);
    let given = OPERANDS
        .iter()
        .enumerate()
        .filter_map(|(group, name)| Some((name, op.operand_group(group).next()?)));
    p.list("}(", ")", given, |p, (name, value)| {
        p.text(name);
        print_typed(p, " = ", value);
    });
    p.attr_dict(op, &[&SETTINGS[..], &[SEGMENT_SIZES]].concat());
}
