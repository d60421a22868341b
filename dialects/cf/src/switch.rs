//! The syntax, the rules and the own patterns of `cf.switch`.

use hashbrown::HashSet;
use tilir_ir::ValueIds;
use tilir_ir::decl::SEGMENT_SIZES;
use tilir_ir::interfaces::{Branch, PassedOperands};
use tilir_ir::num::ApInt;
use tilir_ir::prelude::*;
use tilir_ir::rewrite::{Rewriter, require};

use super::patterns::{Jump, earlier_test, jumps, take_only};
use super::{SWITCH, Switch};

pub(super) static BRANCH: Branch = Branch {
    operands: |op| Switch(op).operands_by_successor(),
    set_operands: |ir, op, passed| {
        let jump = |(dest, operands): (Block<'_>, &ValueIds)| Jump {
            dest: dest.id(),
            operands: operands.clone(),
        };
        let jumps: Vec<_> = ir.op(op).successors().zip(passed).map(jump).collect();
        set_jumps(ir, op, &jumps);
    },
    taken: |op, constants| {
        Some(Switch(op).successor_for(constants[Switch::OPERANDS.flag]?.as_int()?))
    },
};

impl<'a> Switch<'a> {
    /// The value of each case. Case `i` goes to successor `i + 1`.
    pub fn cases(self) -> impl Iterator<Item = ApInt> + 'a {
        (0..self.case_destinations().len()).filter_map(move |index| self.case(index))
    }

    fn case(self, index: usize) -> Option<ApInt> {
        self.case_values()?.as_dense()?.int_at(index)
    }

    /// The index of the successor that a value of the flag leads to.
    pub fn successor_for(self, flag: &ApInt) -> usize {
        self.cases().position(|case| case == *flag).map_or(0, |case| case + 1)
    }

    fn operands_by_successor(self) -> PassedOperands<'a> {
        let mut end = 0;
        let cases = self.case_operand_segments().iter().map(|&size| {
            end += size as usize;
            self.case_operands().slice(end - size as usize..end)
        });
        [self.default_operands()].into_iter().chain(cases).collect()
    }
}

/// Sets the operands, the successors and their sizes. The first jump is the default.
fn add_jumps(state: &mut OpState, ctx: &Context, flag: ValueId, jumps: &[Jump]) {
    let cases = &jumps[1..];
    state.push_operand_group(&[flag]);
    state.push_operand_group(&jumps[0].operands);
    state.push_operand_group(
        &cases.iter().flat_map(|case| case.operands.clone()).collect::<ValueIds>(),
    );
    state.successors.extend(jumps.iter().map(|jump| jump.dest));
    let sizes: Vec<_> = cases.iter().map(|case| case.operands.len() as i64).collect();
    state.set_inherent(
        Switch::ATTRS.case_operand_segments.name,
        ctx.int_array_attr(TypeId::I32, &sizes),
    );
}

pub(super) fn set_jumps(ir: &mut Ir, op: OpId, jumps: &[Jump]) {
    let mut state = OpState::new(&SWITCH, Loc::UNKNOWN);
    add_jumps(&mut state, ir.ctx(), Switch(ir.op(op)).flag().id(), jumps);
    ir.set_operands(op, &state.operands);
    let case_sizes = Switch::ATTRS.case_operand_segments.slot;
    ir.set_slot(op, case_sizes, state.slots[case_sizes]);
    ir.set_attr(op, SEGMENT_SIZES, ir.ctx().int_array_attr(TypeId::I32, &state.segments));
    if !ir.op(op).successors().map(Block::id).eq(state.successors.iter().copied()) {
        ir.set_successors(op, &state.successors);
    }
}

/// The custom form reads its cases as a vector, and each as at most 128 bits.
pub(super) fn has_custom_form(switch: Switch<'_>) -> bool {
    let is_list = |ty: Type<'_>| matches!(ty.kind(), TypeKind::Vector { scalable, .. } if scalable[..] == [false]);
    switch.case_values().and_then(Attr::ty).is_none_or(is_list)
        && switch.cases().all(|case| case.to_i128().is_some())
}

fn set_cases(state: &mut OpState, ctx: &Context, ty: TypeId, cases: &[ApInt]) {
    let mut bytes = Vec::new();
    cases.iter().for_each(|case| case.write_le_bytes(&mut bytes));
    if !cases.is_empty() {
        state.slots[Switch::ATTRS.case_values.slot] =
            ctx.dense_attr(ctx.vector_type(&[cases.len() as i64], ty), bytes);
    }
}

fn parse_jump(p: &mut Parser<'_>) -> Result<Jump> {
    p.expect(":")?;
    let mut jump = Jump { dest: p.successor()?, operands: ValueIds::new() };
    if p.eat("(") {
        let operands = p.operands()?;
        p.expect(":")?;
        let types = p.types()?;
        p.resolve_all(&operands, &types, &mut jump.operands)?;
        p.expect(")")?;
    }
    Ok(jump)
}

pub(super) fn parse(p: &mut Parser<'_>, state: &mut OpState) -> Result {
    let (flag, ty) = (p.operand()?, p.colon_type()?);
    let (flag, ctx) = (p.resolve(flag, ty)?, p.ctx());
    let Some((width, _)) = ctx.ty(ty).as_integer() else {
        return Err(
            state.error(format_args!("has a flag of type '{}', but needs an integer", ctx.ty(ty)))
        );
    };
    p.expect(",")?;
    p.expect("[")?;
    p.expect_keyword("default")?;
    let (mut jumps, mut cases) = (vec![parse_jump(p)?], Vec::new());
    while p.eat(",") {
        let (loc, case) = (p.loc(), ApInt::from_i128(128, p.integer()?));
        if case.signed_bits().min(case.unsigned_bits()) > width {
            return Err(Diagnostic::error(
                loc,
                format_args!("this case does not fit the flag's type '{}'", ctx.ty(ty)),
            ));
        }
        cases.push(case.resize_signed(width));
        jumps.push(parse_jump(p)?);
    }
    p.expect("]")?;
    add_jumps(state, ctx, flag, &jumps);
    set_cases(state, ctx, ty, &cases);
    p.attr_dict(state).map(drop)
}

pub(super) fn print(p: &mut Printer<'_>, op: Op<'_>) {
    let switch = Switch(op);
    p.text(" ");
    p.value(switch.flag());
    p.text(" : ");
    p.ty(switch.flag().type_id());
    p.text(", [");
    let labels = [None].into_iter().chain(switch.cases().map(Some));
    for ((label, dest), operands) in labels.zip(op.successors()).zip(switch.operands_by_successor())
    {
        p.text(if label.is_some() { "," } else { "" });
        p.newline();
        let mut text = Vec::new();
        match label {
            None => text.extend(b"default"),
            Some(case) => case.write_decimal(
                case.width() > 64 || case.width() > 1 && p.syntax() > Syntax::Llvm22,
                &mut text,
            ),
        }
        p.display(format_args!("  {}: ", String::from_utf8_lossy(&text)));
        p.successor(dest);
        if !operands.is_empty() {
            p.text("(");
            p.values(operands.clone());
            p.text(" : ");
            p.types(operands.types());
            p.text(")");
        }
    }
    if switch.case_values().is_some() {
        p.newline();
    }
    p.text("]");
    p.attr_dict(
        op,
        &[Switch::ATTRS.case_values.name, Switch::ATTRS.case_operand_segments.name, SEGMENT_SIZES],
    );
}

pub(super) fn verify(op: Op<'_>) -> Result {
    let switch = Switch(op);
    let (count, sizes, ty) =
        (switch.case_destinations().len(), switch.case_operand_segments(), switch.flag().ty());
    let divides = sizes.iter().all(|&size| size >= 0)
        && sizes.iter().sum::<i64>() == switch.case_operands().len() as i64;
    ensure!(
        op,
        divides && sizes.len() == count,
        "needs 'case_operand_segments' to divide {} among {}",
        counted(switch.case_operands().len(), "operand"),
        counted(count, "case")
    );
    let fits = |values: Attr<'_>| {
        values
            .as_dense()
            .is_some_and(|values| values.len() == count as u64 && values.ty().element() == ty)
    };
    ensure!(
        op,
        switch.case_values().map_or(count == 0, fits),
        "needs {} of type '{ty}' in 'case_values'",
        counted(count, "number")
    );
    super::check_passed_operands(op)
}

pub(super) fn only_default(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    require(rw.op(id).successors().len() == 1)?;
    take_only(rw, id, 0)
}

/// Drops the cases that fail a test, if there are any.
fn retain_cases(
    rw: &mut Rewriter<'_>,
    id: OpId,
    mut test: impl FnMut(&ApInt, &Jump) -> bool,
) -> Option<()> {
    let switch = Switch(rw.op(id));
    let mut all = jumps(switch.0).into_iter();
    let default = all.next()?;
    let (cases, mut kept): (Vec<_>, Vec<_>) =
        switch.cases().zip(all).filter(|(case, jump)| test(case, jump)).unzip();
    require(cases.len() < switch.case_destinations().len())?;
    kept.insert(0, default);
    let mut state = rw.state(&SWITCH);
    add_jumps(&mut state, rw.ctx(), switch.flag().id(), &kept);
    set_cases(&mut state, rw.ctx(), switch.flag().type_id(), &cases);
    rw.replace_with(id, state);
    Some(())
}

/// A later case of the same value is never taken, and must not take the place of a dropped one.
pub(super) fn cases_like_default(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let (default, mut dropped) = (jumps(rw.op(id)).swap_remove(0), HashSet::new());
    let mut seen = HashSet::new();
    retain_cases(rw, id, |case, jump| {
        if seen.insert(case.clone()) && *jump == default {
            dropped.insert(case.clone());
        }
        *jump != default && !dropped.contains(case)
    })
}

/// The only way into the block is from a switch on the same flag, which tells what the flag is or
/// what it is not.
pub(super) fn flag_just_tested(rw: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let switch = Switch(rw.op(id));
    let (earlier, index) = earlier_test(switch.0)?;
    let earlier = Switch(earlier);
    match index.checked_sub(1) {
        Some(case) => {
            let taken = switch.successor_for(&earlier.case(case)?);
            take_only(rw, id, taken)
        }
        None => {
            let excluded: HashSet<_> = earlier.cases().collect();
            retain_cases(rw, id, |case, _| !excluded.contains(case))
        }
    }
}
