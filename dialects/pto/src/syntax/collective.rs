//! `pto.comm.tbroadcast(%src, recv(%ping, %pong), group(%a, %b) : types) {root = 0 : i32}`
//!
//! The last three groups of operands are always the ping, the pong and the members.

use tilir_ir::ValueIds;
use tilir_ir::decl::SEGMENT_SIZES;
use tilir_ir::prelude::*;

use crate::ops::{Collect, Distribute, TReduce};

pub(crate) fn parse(p: &mut Parser<'_>, state: &mut OpState) -> Result {
    let leading = state.def.signature.operands.len() - 3;
    let mut operands = Vec::new();
    p.expect("(")?;
    for _ in 0..leading {
        operands.push(p.operand()?);
        p.expect(",")?;
    }
    p.expect_keyword("recv")?;
    let has_pong = p.enclosed("(", ")", |p| {
        operands.push(p.operand()?);
        Ok(p.eat(",") && p.operand().map(|pong| operands.push(pong)).map(|()| true)?)
    })?;
    p.expect(",")?;
    p.expect_keyword("group")?;
    operands.extend(p.enclosed("(", ")", |p| p.operands())?);
    p.expect(":")?;
    let (types, mut values) = (p.types()?, ValueIds::new());
    p.expect(")")?;
    p.resolve_all(&operands, &types, &mut values)?;
    let (single, rest) = values.split_at(leading + 1);
    let (pong, members) = rest.split_at(has_pong.into());
    single.chunks(1).chain([pong, members]).for_each(|group| state.push_operand_group(group));
    p.attr_dict(state).map(drop)
}

pub(crate) fn print(p: &mut Printer<'_>, op: Op<'_>) {
    let (ping, pong, group) = match_op!(op, {
        it @ Distribute | Collect | TReduce => (it.ping(), it.pong(), it.group()),
        _ => return,
    });
    let leading = op.num_operands() - 1 - pong.iter().len() - group.len();
    p.text("(");
    p.values(op.operands().take(leading));
    p.text(", recv(");
    p.values([ping].into_iter().chain(pong));
    p.text("), group(");
    p.values(group);
    p.text(") : ");
    p.types(op.operands().map(Value::type_id));
    p.text(")");
    p.attr_dict(op, &[SEGMENT_SIZES]);
}
