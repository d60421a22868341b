//! The custom form of `bufferization.alloc_tensor`, whose memory space is in `<{...}>` from LLVM 24 on.

use tilir_ir::ValueIds;
use tilir_ir::decl::SEGMENT_SIZES;
use tilir_ir::parse::Operand;
use tilir_ir::prelude::*;

use crate::AllocTensor;

pub(crate) fn parse_alloc_tensor(p: &mut Parser<'_>, state: &mut OpState) -> Result {
    let sizes: Vec<Operand> = p.list_of("(", ")", Parser::operand)?;
    let copy = p.eat_keyword("copy").then(|| p.enclosed("(", ")", Parser::operand)).transpose()?;
    let hint =
        p.eat_keyword("size_hint").then(|| p.expect("=").and_then(|()| p.operand())).transpose()?;
    if p.at("<") {
        p.saw_spelling_since(Syntax::Llvm24);
        p.property_dict(state)?;
    }
    if p.attr_dict(state)? >> AllocTensor::ATTRS.memory_space.slot & 1 != 0 {
        p.saw_spelling_until(Syntax::Llvm23);
    }
    let ty = p.colon_type()?;
    state.result_types.push(ty);
    for (group, ty) in
        [(&sizes[..], TypeId::INDEX), (copy.as_slice(), ty), (hint.as_slice(), TypeId::INDEX)]
    {
        let values: Result<ValueIds> =
            group.iter().map(|&operand| p.resolve(operand, ty)).collect();
        state.push_operand_group(&values?);
    }
    Ok(())
}

pub(crate) fn print_alloc_tensor(p: &mut Printer<'_>, op: Op<'_>) {
    let it = AllocTensor(op);
    p.list("(", ")", it.dynamic_sizes(), Printer::value);
    if let Some(copy) = it.copy() {
        p.list(" copy(", ")", [copy], Printer::value);
    }
    if let Some(hint) = it.size_hint() {
        p.text(" size_hint=");
        p.value(hint);
    }
    match it.memory_space().filter(|_| p.syntax() >= Syntax::Llvm24) {
        Some(space) => {
            p.list(" <{memory_space = ", "}>", [space], Printer::attr);
            p.attr_dict(op, &["memory_space", SEGMENT_SIZES]);
        }
        None => p.attr_dict(op, &[SEGMENT_SIZES]),
    }
    p.text(" : ");
    p.ty(it.result().ty());
}
