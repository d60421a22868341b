//! Regions: names for their values, and an operator for each op.

use std::collections::BTreeSet;

use hashbrown::{HashMap, HashSet};
use tilir_func::Func;
use tilir_ir::limits::with_stack;
use tilir_ir::prelude::*;
use tilir_tosa::ops::Variable;
use tilir_tosa::types::shape_length;
use tilir_tosa::{Opcode, ops, ports};

use super::names::{INNER, INPUT, KeptNames, OUTPUT, inherited, names_at};
use super::operator::{Operator, unsupported};
use super::{Name, Writer, format_error};
use crate::schema::{self, block, region};
use crate::wire::write::Node;

/// A block of the file that is being filled.
#[derive(Default)]
struct Graph<'a> {
    names: HashMap<ValueId, Name<'a>>,
    kept: KeptNames<'a>,
    /// The indices of the variables that it declares.
    variables: BTreeSet<usize>,
    operators: Vec<Node<'a>>,
    tensors: Vec<Node<'a>>,
    shapes: Vec<Node<'a>>,
}

/// The names of a block's inputs and outputs, as far as they have any yet.
struct Ports<'a> {
    inputs: Vec<Option<Name<'a>>>,
    outputs: Vec<Option<Name<'a>>>,
}

/// The values from outside `op` that its regions use. A region of the file sees only its inputs,
/// so these become further inputs. Constants do not: each region gets its own.
fn captured_by(op: Op<'_>) -> Vec<Value<'_>> {
    let inside = || op.regions().flat_map(Region::walk);
    let mut seen: HashSet<_> = inside().flat_map(Op::results).collect();
    seen.extend(op.walk().flat_map(Op::regions).flat_map(Region::arguments));
    inside()
        .flat_map(Op::operands)
        .filter(|&value| value.constant().is_none() && seen.insert(value))
        .collect()
}

impl<'a> Writer<'a> {
    pub(super) fn function(&mut self, function: Func<'a>, variables: &[Variable<'a>]) {
        let mut graph = Graph::default();
        let mut try_take = |names: Vec<Option<&'a [u8]>>| {
            names.into_iter().map(|name| graph.kept.try_take(name?, &self.names)).collect()
        };
        let ports = Ports {
            inputs: try_take(ports::input_names(function.0)),
            outputs: try_take(ports::output_names(function.0)),
        };
        self.names.reserve(function.0);
        for &variable in variables {
            let declared = self.declare_variable(variable, &mut graph.kept);
            self.errors.extend(declared.err());
        }
        // A block declares the variables that it uses: the reference model refuses any other.
        // Those that none uses would be lost, so the entry has them.
        graph.variables.extend(0..self.variables.len());
        for index in function.0.walk().filter_map(|op| self.accessed_variable(op)) {
            graph.variables.remove(&index);
        }
        self.region(schema::MAIN.as_bytes().into(), function.body(), graph, ports, &[], false);
    }

    /// The names that the inputs and outputs of a nested region had in the file that was read.
    fn kept_ports(&self, graph: &mut Graph<'a>, region: Region<'a>, ctx: &'a Context) -> Ports<'a> {
        let mut try_take = |name: &'a [u8]| graph.kept.try_take(name, &self.names);
        let input = |value: Value<'a>| try_take(names_at(value.loc(), ctx, 1).first()?);
        let inputs = region.arguments().map(input).collect();
        let last = region.entry().and_then(Block::last_op);
        let outputs = last.map_or(&[][..], |last| names_at(last.loc(), ctx, last.num_operands()));
        Ports { inputs, outputs: outputs.iter().map(|name| try_take(name)).collect() }
    }

    /// Adds a region to the file. `captured` follow its arguments, and its results if `passes_them_on`.
    fn region(
        &mut self,
        name: Name<'a>,
        region: Region<'a>,
        mut graph: Graph<'a>,
        ports: Ports<'a>,
        captured: &[Value<'a>],
        passes_them_on: bool,
    ) {
        let Some((owner, (body, last))) = region
            .parent()
            .zip(region.single_block().and_then(|body| Some((body, body.last_op()?))))
        else {
            return self.errors.extend(region.parent().map(|op| {
                op.error("cannot be written, since a region of a TOSA file is one block")
            }));
        };
        let index = self.regions.len();
        self.regions.push(Node::Absent);
        let arguments: Vec<_> = body.arguments().chain(captured.iter().copied()).collect();
        let inputs = self.completed(ports.inputs, arguments.len(), INPUT);
        for (value, name) in arguments.into_iter().zip(&inputs) {
            self.declare(&mut graph, owner, name, value.ty(), None);
            graph.names.insert(value.id(), name.clone());
        }
        let results: Vec<_> =
            last.operands().chain(captured.iter().copied().filter(|_| passes_them_on)).collect();
        let outputs = self.completed(ports.outputs, results.len(), OUTPUT);
        for (result, name) in results.iter().zip(&outputs) {
            if result.defining_op().is_some_and(|op| op.block() == Some(body)) {
                graph.names.entry(result.id()).or_insert_with(|| name.clone());
            }
        }
        for (value, wanted) in inherited(body.ops()) {
            if !graph.names.contains_key(&value) {
                graph
                    .names
                    .extend(graph.kept.try_take(wanted, &self.names).map(|name| (value, name)));
            }
        }
        body.ops().filter(|&op| op != last).for_each(|op| self.op(&mut graph, op));
        for (result, name) in results.into_iter().zip(&outputs) {
            self.output(&mut graph, last, result, name);
        }
        let variables = graph.variables.iter().map(|&index| self.variables[index].1.clone());
        let names = |names: Vec<Name<'a>>| Node::List(names.into_iter().map(Node::Bytes).collect());
        let block = Node::table([
            (block::NAME, Node::Bytes(name.clone())),
            (block::OPERATORS, Node::List(graph.operators)),
            (block::TENSORS, Node::List(variables.chain(graph.tensors).collect())),
            (block::INPUTS, names(inputs)),
            (block::OUTPUTS, names(outputs)),
            (block::SHAPES, Node::List(graph.shapes)),
        ]);
        self.regions[index] = Node::table([
            (region::NAME, Node::Bytes(name)),
            (region::BLOCKS, Node::List(vec![block])),
        ]);
    }

    /// `count` names: those given, and new ones for the rest.
    fn completed(
        &mut self,
        mut given: Vec<Option<Name<'a>>>,
        count: usize,
        prefix: &'static str,
    ) -> Vec<Name<'a>> {
        given.resize(count, None);
        given.into_iter().map(|name| name.unwrap_or_else(|| self.names.fresh(prefix))).collect()
    }

    /// Copies a value that has another name, as an input or an earlier output, to the output `name`.
    /// Callers bind outputs by name, and Vela refuses one that nothing writes.
    fn output(
        &mut self,
        graph: &mut Graph<'a>,
        terminator: Op<'a>,
        value: Value<'a>,
        name: &Name<'a>,
    ) {
        let own = self.name_of(graph, value);
        // After an error there will be no file, and the copy would only repeat the error.
        if own == *name || !self.errors.is_empty() {
            return;
        }
        // `identity` takes no shape.
        let (opcode, inputs, constant) = match (shape_length(value.ty()), value.constant()) {
            (None, _) => (Opcode::Identity, vec![own], None),
            (Some(_), None) => (Opcode::ConcatShape, vec![own], None),
            (Some(_), constant) => (Opcode::ConstShape, Vec::new(), constant),
        };
        self.declare(graph, terminator, name, value.ty(), constant);
        let copy = Operator { opcode, attributes: Vec::new(), inputs, outputs: vec![name.clone()] };
        graph.operators.push(copy.into_node(terminator));
    }

    fn accessed_variable(&self, op: Op<'_>) -> Option<usize> {
        let (symbol, _) = tilir_tosa::variable_access(op)?;
        self.variable_indices.get(&symbol.id()).copied()
    }

    /// The tensor of the variable that an op reads or writes.
    fn variable(&self, graph: &mut Graph<'a>, access: Op<'_>) -> Name<'a> {
        let index = self.accessed_variable(access);
        graph.variables.extend(index);
        index.map(|index| self.variables[index].0.clone()).unwrap_or_default()
    }

    fn declare(
        &mut self,
        graph: &mut Graph<'a>,
        user: Op<'a>,
        name: &Name<'a>,
        ty: Type<'a>,
        value: Option<Attr<'a>>,
    ) {
        let list = if shape_length(ty).is_some() { &mut graph.shapes } else { &mut graph.tensors };
        match self.declaration(name, ty, value) {
            Ok(fields) => list.push(Node::table(fields)),
            Err(why) => self.errors.push(format_error(user, why)),
        }
    }

    fn name_of(&mut self, graph: &mut Graph<'a>, value: Value<'a>) -> Name<'a> {
        if let Some(outer_constant) =
            value.defining_op().filter(|_| !graph.names.contains_key(&value.id()))
        {
            self.op(graph, outer_constant);
        }
        graph.names.get(&value.id()).cloned().unwrap_or_default()
    }

    fn op(&mut self, graph: &mut Graph<'a>, op: Op<'a>) {
        let opcode = Opcode::of(op).filter(|&opcode| {
            opcode != Opcode::Variable && schema::operator_code(opcode).is_some()
        });
        let mut outputs = Vec::new();
        for result in op.results() {
            let name =
                graph.names.entry(result.id()).or_insert_with(|| self.names.fresh(INNER)).clone();
            if opcode.is_some() {
                self.declare(graph, op, &name, result.ty(), result.constant());
            }
            outputs.push(name);
        }
        let Some(opcode) = opcode else { return self.errors.push(unsupported(op)) };
        let inputs = op.operands().map(|value| self.name_of(graph, value)).collect();
        let mut operator = Operator { opcode, attributes: Vec::new(), inputs, outputs };
        match opcode {
            Opcode::VariableRead => operator.inputs.push(self.variable(graph, op)),
            Opcode::VariableWrite => operator.outputs.push(self.variable(graph, op)),
            Opcode::CondIf | Opcode::WhileLoop => {
                with_stack(|| self.control_flow(graph, op, &mut operator))
            }
            _ => match self.attributes(op, opcode) {
                Ok(attributes) => operator.attributes = attributes,
                Err(error) => self.errors.push(error),
            },
        }
        graph.operators.push(operator.into_node(op));
    }

    fn control_flow(&mut self, graph: &mut Graph<'a>, op: Op<'a>, operator: &mut Operator<'a>) {
        let (captured, is_loop) = (captured_by(op), operator.opcode == Opcode::WhileLoop);
        for &value in &captured {
            operator.inputs.push(self.name_of(graph, value));
            if is_loop {
                let unused = self.names.fresh(INNER);
                self.declare(graph, op, &unused, value.ty(), None);
                operator.outputs.push(unused);
            }
        }
        let loop_body = op.cast::<ops::WhileLoop>().map(ops::WhileLoop::body_graph);
        for region in op.regions() {
            let name = self.names.fresh("region_");
            operator.attributes.push(Node::Bytes(name.clone()));
            let mut inner = Graph::default();
            let ports = self.kept_ports(&mut inner, region, op.ctx());
            self.region(name, region, inner, ports, &captured, loop_body == Some(region));
        }
    }
}
