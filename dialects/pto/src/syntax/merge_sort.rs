//! The two forms of `pto.tmrgsort`:
//!
//! ```text
//! ins(%src, %blockLen : T, i32) outs(%dst : T)
//! ins(%a, %b, %tmp {exhausted = false} : T, T, T) outs(%dst, %executed : T, vector<4xi16>)
//! ```
//!
//! In the second, `no_tmp` before the braces says that the last input is a source too.

use tilir_ir::decl::SEGMENT_SIZES;
use tilir_ir::prelude::*;

use super::ins_outs::{parse_list, print_list};
use crate::ops::TMrgSort;

pub(crate) fn parse(p: &mut Parser<'_>, state: &mut OpState) -> Result {
    let mut lacks_tmp = false;
    let inputs = parse_list(p, "ins", |p, _| {
        lacks_tmp = p.eat_keyword("no_tmp");
        p.attr_dict(state).map(drop)
    })?;
    let outputs = parse_list(p, "outs", |_, _| Ok(()))?;
    let (sources, last) = inputs.split_at(inputs.len() - usize::from(!lacks_tmp));
    let groups = match outputs.split_at(1) {
        (dst, []) => [sources, last, dst, &[], &[]],
        (dst, executed) => [sources, &[], dst, last, executed],
    };
    groups.into_iter().for_each(|group| state.push_operand_group(group));
    p.attr_dict(state).map(drop)
}

pub(crate) fn print(p: &mut Printer<'_>, op: Op<'_>) {
    let merge = TMrgSort(op);
    print_list(p, " ins(", merge.srcs().chain(merge.block_len()).chain(merge.tmp()), |p| {
        if merge.block_len().is_none() {
            p.text(if merge.tmp().is_none() { " no_tmp" } else { "" });
            p.display(format_args!(" {{exhausted = {}}}", merge.exhausted()));
        }
    });
    print_list(p, " outs(", merge.dsts().chain(merge.executed()), |_| {});
    p.attr_dict(
        op,
        if merge.block_len().is_some() { &[SEGMENT_SIZES] } else { &[SEGMENT_SIZES, "exhausted"] },
    );
}
