//! Loops, branches and sections.

use tilir_cf as cf;
use tilir_ir::{Block, Dominance, Op, Region, Result, Values, ensure, match_op};
use tilir_pto::{KernelKind, ops as pto};
use tilir_scf::{self as scf, ExecuteRegion, For, If, IndexSwitch, While};

use crate::functions::{call, write_return};
use crate::scalars::OperandType;
use crate::writer::Rule::Custom;
use crate::writer::{Rules, Text, Writer, put};

#[rustfmt::skip]
pub(crate) static RULES: Rules = &[
    (&[&scf::FOR], Custom(for_loop)),
    (&[&scf::WHILE], Custom(while_loop)),
    (&[&scf::IF], Custom(conditional)),
    (&[&scf::INDEX_SWITCH], Custom(index_switch)),
    (&[&scf::EXECUTE_REGION], Custom(execute_region)),
    (&[&tilir_arith::SELECT, &pto::SELECT], Custom(select)),
    (&[&pto::SECTION_CUBE, &pto::SECTION_VECTOR], Custom(section)),
    (&[&tilir_func::CALL], Custom(call)),
];

/// Where the terminators of a region that have no successors send their operands.
#[derive(Clone, Copy)]
struct Exit<'a, 'b> {
    variables: &'b Values<'a>,
    /// What to jump to, if the terminator is not the last statement of the region.
    label: Option<&'b str>,
}

impl<'a> Writer<'a> {
    /// Declares variables that will hold values such as `initial_values`.
    fn declare_all(&mut self, variables: Values<'a>, initial_values: Values<'a>) -> Result {
        variables.zip(initial_values).try_for_each(|(variable, first)| {
            self.generalize(variable, first)?;
            self.declare(variable)
        })
    }

    fn define_all(&mut self, variables: Values<'a>, values: Values<'a>, op: Op<'a>) -> Result {
        variables.zip(values).try_for_each(|(variable, value)| {
            self.generalize(variable, value)?;
            let text = self.converted(value, Some(variable), op)?;
            self.define(variable, text)
        })
    }

    /// Assigns all at once: a value that is itself one of the variables is saved first.
    fn assign_all(&mut self, variables: &Values<'a>, values: Values<'a>, op: Op<'a>) -> Result {
        let pairs = variables
            .clone()
            .zip(values)
            .filter(|&(variable, value)| self.text(variable) != self.text(value));
        let pairs: Vec<_> = pairs.collect();
        let changed: hashbrown::HashSet<Text> =
            pairs.iter().map(|&(variable, _)| self.text(variable)).collect();
        let mut sources = Vec::new();
        for &(variable, value) in &pairs {
            let mut source = self.converted(value, Some(variable), op)?;
            if changed.contains(&self.text(value)) {
                source = self.temporary("auto", "next", source);
            }
            sources.push(source);
        }
        for ((variable, _), source) in pairs.into_iter().zip(sources) {
            put!(self, "{} = {source};", self.text(variable));
        }
        Ok(())
    }

    /// Writes a region whose terminators assign to `variables`, or return from the function.
    pub(crate) fn region(&mut self, region: Region<'a>, variables: &Values<'a>) -> Result {
        let Some(entry) = region.entry() else { return Ok(()) };
        if entry.next().is_none() {
            return self.block(entry, Exit { variables, label: None });
        }
        // A block is written within the braces of the one that dominates it, after that one's own
        // statements. So it sees the values that it may use, and no jump passes an initialization.
        let mut dominance = Dominance::default();
        dominance.add_region(region);
        let end = self.names.variable("end");
        let mut pending = vec![Some(entry)];
        while let Some(step) = pending.pop() {
            let Some(block) = step else {
                self.depth -= 1;
                put!(self, "}}");
                continue;
            };
            match self.current.labels.get(&block.id()).cloned() {
                Some(label) => put!(self, "{label}: {{"),
                None => put!(self, "{{"),
            }
            self.depth += 1;
            let children =
                dominance.children(block.id()).iter().map(|&child| region.ir().block(child));
            for child in children.clone() {
                let label = self.names.variable("block");
                self.current.labels.insert(child.id(), label);
                let initial_values = child
                    .incoming_edges()
                    .last()
                    .and_then(|(branch, index)| branch.successor_operands(index));
                self.declare_all(child.arguments(), initial_values.unwrap_or(child.arguments()))?;
            }
            self.block(block, Exit { variables, label: Some(&end) })?;
            pending.push(None);
            pending.extend(children.rev().map(Some));
        }
        if region.parent().is_some_and(|parent| !parent.is(&tilir_func::FUNC)) {
            put!(self, "{end}:;");
        }
        Ok(())
    }

    fn block(&mut self, block: Block<'a>, exit: Exit<'a, '_>) -> Result {
        self.ops(block)?;
        let Some(op) = block.terminator() else { return Ok(()) };
        if op.is(&scf::YIELD) {
            self.assign_all(exit.variables, op.operands(), op)?;
            exit.label.inspect(|label| put!(self, "goto {label};"));
            Ok(())
        } else if op.is(&tilir_func::RETURN) {
            write_return(self, op, exit.label.is_none())
        } else if op.is(&cf::BR) {
            self.jump(op, 0)
        } else if let Some(branch) = op.cast::<cf::CondBr<'_>>() {
            self.braced(format_args!("if ({})", self.text(branch.condition())), |w| w.jump(op, 0))?;
            self.jump(op, 1)
        } else if let Some(switch) = op.cast::<cf::Switch<'_>>() {
            let (flag, _) = self.cast_operand(switch.flag(), OperandType::Unsigned, true)?;
            for (index, case) in switch.cases().enumerate() {
                let case = case.to_u64().unwrap_or(0);
                self.braced(format_args!("if ({flag} == {case}u)"), |w| w.jump(op, index + 1))?;
            }
            self.jump(op, 0)
        } else {
            self.op(op)
        }
    }

    fn jump(&mut self, op: Op<'a>, successor: usize) -> Result {
        let target = op.successor(successor);
        if let Some(operands) = op.successor_operands(successor) {
            self.assign_all(&target.arguments(), operands, op)?;
        }
        let label = self.current.labels[&target.id()].clone();
        put!(self, "goto {label};");
        Ok(())
    }

    /// Declares the results of an op, with types that fit what one of its regions yields.
    fn declare_results(&mut self, op: Op<'a>, region: Region<'a>) -> Result {
        let first = region.blocks().filter_map(Block::terminator).find(|last| last.is(&scf::YIELD));
        self.declare_all(op.results(), first.map_or(op.results(), Op::operands))
    }

    /// Writes `body` for one kind of core alone. `scope` is the function or section that it fills.
    pub(crate) fn on_core(
        &mut self,
        kind: KernelKind,
        scope: Op<'a>,
        body: impl FnOnce(&mut Self) -> Result,
    ) -> Result {
        let guard = if kind == KernelKind::Cube { "__DAV_CUBE__" } else { "__DAV_VEC__" };
        put!(self, "#if defined({guard})");
        if kind == KernelKind::Vector {
            put!(self, "set_mask_norm();");
            put!(self, "set_vector_mask(-1, -1);");
        }
        if kind == KernelKind::Vector && self.arch.is_a5() && is_for_first_subblock(scope) {
            self.braced("if (get_subblockid() == 0)", body)?;
        } else {
            body(self)?;
        }
        put!(self, "#endif // {guard}");
        Ok(())
    }
}

/// On a5, a queue that is not split serves one of the two vector cores, unless the kernel tells
/// them apart itself.
fn is_for_first_subblock(scope: Op<'_>) -> bool {
    let is_whole = |op: Op<'_>| pto::QueueInit::used_by(op).is_some() && pto::split_of(op) == 0;
    scope.walk().any(is_whole)
        && !scope.walk().any(|op| op.is(&pto::GET_SUBBLOCK_IDX) || op.is(&pto::GET_SUBBLOCK_NUM))
}

fn section<'a>(w: &mut Writer<'a>, op: Op<'a>) -> Result {
    w.on_core(pto::Section(op).kind(), op, |w| w.region(pto::Section(op).body(), &op.results()))
}

fn for_loop<'a>(w: &mut Writer<'a>, op: Op<'a>) -> Result {
    let (for_op, counter) = (For(op), For(op).induction_variable());
    w.define_all(for_op.iter_args(), for_op.init_args(), op)?;
    let (ty, name) = (w.type_of(counter)?, w.name(counter));
    let operand_type =
        if for_op.unsigned_cmp().is_some() { OperandType::Unsigned } else { OperandType::Signed };
    let [current, end] =
        [counter, for_op.upper_bound()].map(|value| w.cast_operand(value, operand_type, false));
    let (start, step) = (w.text(for_op.lower_bound()), w.text(for_op.step()));
    let head =
        format_args!("for ({ty} {name} = {start}; {} < {}; {name} += {step})", current?.0, end?.0);
    w.braced(head, |w| w.region(for_op.region(), &for_op.iter_args()))?;
    op.results().zip(for_op.iter_args()).for_each(|(result, carried)| w.bind_same(result, carried));
    Ok(())
}

fn while_loop<'a>(w: &mut Writer<'a>, op: Op<'a>) -> Result {
    let (before, after, test) = (While(op).before(), While(op).after(), While(op).condition());
    w.define_all(before.arguments(), While(op).inits(), op)?;
    w.declare_all(op.results(), test.args())?;
    after
        .arguments()
        .zip(op.results())
        .for_each(|(argument, result)| w.bind_same(argument, result));
    w.braced("while (true)", |w| {
        before.blocks().try_for_each(|block| w.ops(block))?;
        w.assign_all(&op.results(), test.args(), test.0)?;
        put!(w, "if (!{}) break;", w.text(test.condition()));
        w.region(after, &before.arguments())
    })
}

fn conditional<'a>(w: &mut Writer<'a>, op: Op<'a>) -> Result {
    let (then, otherwise) = (If(op).then_region(), If(op).else_region());
    w.declare_results(op, then)?;
    put!(w, "if ({}) {{", w.text(If(op).condition()));
    w.indented(|w| w.region(then, &op.results()))?;
    if otherwise.ops().any(|inner| !inner.is(&scf::YIELD) || inner.num_operands() > 0) {
        put!(w, "}} else {{");
        w.indented(|w| w.region(otherwise, &op.results()))?;
    }
    put!(w, "}}");
    Ok(())
}

fn index_switch<'a>(w: &mut Writer<'a>, op: Op<'a>) -> Result {
    let switch = IndexSwitch(op);
    w.declare_results(op, switch.default_region())?;
    let cases = switch.cases().iter().map(|case| format!("case int64_t({:#x}):", case));
    w.braced(format_args!("switch (int64_t({}))", w.text(switch.arg())), |w| {
        let arms = cases
            .zip(switch.case_regions())
            .chain([("default:".to_owned(), switch.default_region())]);
        arms.into_iter().try_for_each(|(label, region)| {
            w.braced(label, |w| {
                w.region(region, &op.results())?;
                put!(w, "break;");
                Ok(())
            })
        })
    })
}

fn execute_region<'a>(w: &mut Writer<'a>, op: Op<'a>) -> Result {
    let region = ExecuteRegion(op).region();
    w.declare_results(op, region)?;
    w.region(region, &op.results())
}

fn select<'a>(w: &mut Writer<'a>, op: Op<'a>) -> Result {
    let (condition, yes, no, result) = match_op!(op, {
        it @ tilir_arith::SelectOp | pto::Select => {
            (it.condition(), it.true_value(), it.false_value(), it.result())
        },
        _ => unreachable!("the rule is for selects"),
    });
    ensure!(
        op,
        condition.ty().is_integer(),
        "has C++ only for a single condition, not for {}",
        condition.ty()
    );
    w.generalize(result, yes)?;
    let (yes, no) = (w.converted(yes, Some(result), op)?, w.converted(no, Some(result), op)?);
    w.define(result, format_args!("{} ? {yes} : {no}", w.text(condition)))
}
