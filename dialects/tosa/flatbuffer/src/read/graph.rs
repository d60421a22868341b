//! A block of the file: operators that name their inputs and outputs, in any order.

use hashbrown::HashMap;
use tilir_ir::ValueIds;
use tilir_ir::limits::{MAX_NESTING, with_stack};
use tilir_ir::prelude::*;
use tilir_tosa::{Opcode, ops};

use super::tensor::Declaration;
use super::{Reader, quoted};
use crate::schema::{self, block, operator, shape, tensor};
use crate::wire::read::Table;

pub(super) struct Operator<'a> {
    pub(super) table: Table<'a>,
    inputs: Vec<&'a [u8]>,
    outputs: Vec<&'a [u8]>,
}

impl<'a> Operator<'a> {
    fn read(table: Table<'a>) -> Result<Self> {
        Ok(Self {
            table,
            inputs: table.strings(operator::INPUTS)?,
            outputs: table.strings(operator::OUTPUTS)?,
        })
    }

    pub(super) fn opcode(&self) -> Result<Opcode> {
        let code = self.table.u32(operator::CODE)?;
        schema::operator_of(code)
            .ok_or_else(|| self.table.error(format_args!("{code} is not the code of an operator")))
    }
}

/// The names of one block.
struct Scope<'a> {
    end: Position,
    declarations: HashMap<&'a [u8], Declaration<'a>>,
    values: HashMap<&'a [u8], ValueId>,
}

impl<'a> Scope<'a> {
    fn declaration(&self, name: &[u8], user: Table<'_>) -> Result<Declaration<'a>> {
        self.declarations.get(name).copied().ok_or_else(|| {
            user.error(format_args!("the block has no tensor or shape {}", quoted(name)))
        })
    }

    fn is_variable(&self, name: &[u8]) -> bool {
        self.declarations.get(name).is_some_and(|declaration| declaration.variable.is_some())
    }

    /// The operators in the order of the file, except that each follows those that it depends on.
    fn in_order<'o>(&self, operators: &'o [Operator<'a>]) -> Vec<&'o Operator<'a>> {
        let outputs = operators
            .iter()
            .enumerate()
            .flat_map(|(index, operator)| operator.outputs.iter().map(move |&name| (name, index)));
        let producers: HashMap<_, _> =
            outputs.filter(|(name, _)| !self.is_variable(name)).collect();
        let (mut ordered, mut is_seen) =
            (Vec::with_capacity(operators.len()), vec![false; operators.len()]);
        let mut pending: Vec<_> = (0..operators.len()).rev().map(|index| (index, false)).collect();
        while let Some((index, is_ready)) = pending.pop() {
            if is_ready {
                ordered.push(&operators[index]);
            } else if !std::mem::replace(&mut is_seen[index], true) {
                pending.push((index, true));
                pending.extend(
                    operators[index]
                        .inputs
                        .iter()
                        .rev()
                        .filter_map(|name| Some((*producers.get(name)?, false))),
                );
            }
        }
        ordered
    }
}

impl<'a> Reader<'_, 'a> {
    /// A region with the ops of a block, which ends by handing its outputs to `terminator`.
    pub(super) fn graph(
        &mut self,
        table: Table<'a>,
        terminator: &'static OpDef,
    ) -> Result<RegionId> {
        let region = self.ir.create_region();
        let body = self.ir.add_block(region, &[], self.loc);
        let mut scope = Scope {
            end: Position::End(body),
            declarations: HashMap::new(),
            values: HashMap::new(),
        };
        for declared in table.tables(block::TENSORS)? {
            let name = declared.bytes(tensor::NAME)?;
            let made = self.declare_tensor(declared).map_err(|error| self.at_tensor(error, name));
            scope.declarations.insert(name, made?);
        }
        for declared in table.tables(block::SHAPES)? {
            let name = declared.bytes(shape::NAME)?;
            let made = self.declare_shape(declared).map_err(|error| self.at_tensor(error, name));
            scope.declarations.insert(name, made?);
        }
        for name in table.strings(block::INPUTS)? {
            let loc = self.part("input", &[name], None);
            let argument = self.ir.add_argument(body, scope.declaration(name, table)?.ty, loc);
            self.define(&mut scope, name, argument, table, loc)?;
        }
        let operators = table
            .tables(block::OPERATORS)?
            .into_iter()
            .map(Operator::read)
            .collect::<Result<Vec<_>>>()?;
        for operator in scope.in_order(&operators) {
            let loc = match &operator.outputs[..] {
                [] if operator.inputs.is_empty() => self.part("an operator", &[], None),
                [] => self.part("the user of", &operator.inputs, None),
                outputs => self.part("tensor", outputs, operator.opcode().ok().map(Opcode::def)),
            };
            self.operator(&mut scope, operator, loc).map_err(|error| self.located(error, loc))?;
        }
        let names = table.strings(block::OUTPUTS)?;
        let loc = self.part("output", &names, None);
        let outputs = self.values(&scope, &names, table, loc)?;
        self.ir.build(scope.end, OpState::new(terminator, loc).operands(&outputs));
        Ok(region)
    }

    /// The region that a field of a control flow operator names.
    pub(super) fn nested_graph(&mut self, attribute: Table<'a>, field: usize) -> Result<RegionId> {
        let name = attribute.bytes(field)?;
        let table = *self.regions.get(name).ok_or_else(|| {
            attribute.error(format_args!("the file has no region {}", quoted(name)))
        })?;
        if self.depth == MAX_NESTING.min(self.regions.len()) {
            return Err(attribute.error(format_args!(
                "region {} holds itself, or is nested more than {MAX_NESTING} levels deep",
                quoted(name)
            )));
        }
        self.depth += 1;
        let region = with_stack(|| self.graph(table, &ops::YIELD));
        self.depth -= 1;
        region
    }

    /// The values of names; to use a variable's name is to read it.
    fn values(
        &mut self,
        scope: &Scope<'a>,
        names: &[&[u8]],
        user: Table<'_>,
        loc: Loc,
    ) -> Result<ValueIds> {
        let value = |&name: &&[u8]| match scope.declaration(name, user)? {
            Declaration { variable: Some(symbol), ty, .. } => {
                Ok(self.ir.builder(scope.end, loc).create_value(
                    ops::VARIABLE_READ::build(self.ctx, self.ctx.attr(symbol)).results(&[ty]),
                ))
            }
            _ => scope.values.get(name).copied().ok_or_else(|| {
                user.error(format_args!("nothing produces {} before it is used", quoted(name)))
            }),
        };
        names.iter().map(value).collect()
    }

    /// Gives a name its value; to do so with a variable's name is to write it.
    fn define(
        &mut self,
        scope: &mut Scope<'a>,
        name: &'a [u8],
        value: ValueId,
        producer: Table<'_>,
        loc: Loc,
    ) -> Result {
        if let Some(symbol) = scope.declaration(name, producer)?.variable {
            self.ir.builder(scope.end, loc).create(ops::VARIABLE_WRITE::build(
                self.ctx,
                value,
                self.ctx.attr(symbol),
            ));
        } else if scope.values.insert(name, value).is_some() {
            return Err(producer.error(format_args!("{} is produced twice", quoted(name))));
        }
        Ok(())
    }

    fn operator(&mut self, scope: &mut Scope<'a>, operator: &Operator<'a>, loc: Loc) -> Result {
        let (&Operator { table, ref inputs, ref outputs }, opcode) = (operator, operator.opcode()?);
        if opcode == Opcode::Variable {
            return Ok(());
        }
        let loc = self.location(table)?.map_or(loc, |producers| loc.with_attr(producers));
        let mut values = self.values(scope, inputs, table, loc)?;
        let only_moves = matches!(opcode, Opcode::VariableRead | Opcode::VariableWrite)
            || opcode == Opcode::Identity
                && inputs.iter().chain(outputs).any(|name| scope.is_variable(name));
        if !only_moves {
            let declared = outputs
                .iter()
                .map(|name| scope.declaration(name, table))
                .collect::<Result<Vec<_>>>()?;
            let mut state = OpState::new(opcode.def(), loc).operands(&values);
            state.result_types.extend(declared.iter().map(|output| output.ty));
            match (opcode, &declared[..]) {
                (Opcode::Const | Opcode::ConstShape, &[output]) => {
                    state.set_inherent(ops::Const::ATTRS.values.name, self.constant(output)?)
                }
                _ => self.attributes(operator, &mut state)?,
            }
            // The op has the results that the file lists, even if that is none.
            let op = self.ir.create_op(&state);
            self.ir.insert(op, scope.end);
            values = self.ir.op(op).results().ids();
        }
        if values.len() != outputs.len() {
            return Err(table.error("a variable is read or written with one input and one output"));
        }
        outputs
            .iter()
            .zip(values)
            .try_for_each(|(name, value)| self.define(scope, name, value, table, loc))
    }
}
