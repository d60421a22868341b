//! Regions: names for their values, and an operator for each op.

use hashbrown::{HashMap, HashSet};
use tilir_func::Func;
use tilir_ir::limits::with_stack;
use tilir_ir::prelude::*;
use tilir_tosa::types::shape_length;
use tilir_tosa::{Opcode, ports};

use super::operator::{Operator, unsupported};
use super::{Name, Writer, refusal};
use crate::schema::{self, block, region};
use crate::wire::write::Node;

/// A block of the file that is being filled.
#[derive(Default)]
struct Graph<'a> {
    names: HashMap<ValueId, Name<'a>>,
    operators: Vec<Node<'a>>,
    tensors: Vec<Node<'a>>,
    shapes: Vec<Node<'a>>,
}

/// The names that a function gives its inputs and outputs.
#[derive(Default)]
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
    pub(super) fn function(&mut self, function: Func<'a>) {
        let mut reserve = |names: Vec<Option<&'a [u8]>>, prefix| {
            names
                .into_iter()
                .map(|name| name.map(|name| self.new_name(Some(name), prefix)))
                .collect()
        };
        let ports = Ports {
            inputs: reserve(ports::input_names(function.0), INPUT),
            outputs: reserve(ports::output_names(function.0), OUTPUT),
        };
        self.region(schema::MAIN.as_bytes().into(), function.body(), ports, &[], false);
    }

    /// Adds a region to the file. `captured` follow its arguments, and its results if `passes_them_on`.
    fn region(
        &mut self,
        name: Name<'a>,
        region: Region<'a>,
        mut ports: Ports<'a>,
        captured: &[Value<'a>],
        passes_them_on: bool,
    ) {
        let Some((owner, (body, last))) = region
            .parent()
            .zip(region.single_block().and_then(|body| Some((body, body.last_op()?))))
        else {
            return self.faults.extend(region.parent().map(|op| {
                op.error("cannot be written, since a region of a TOSA file is one block")
            }));
        };
        let index = self.regions.len();
        self.regions.push(Node::Absent);
        let mut graph = Graph {
            tensors: self.variables.iter().map(|(_, tensor)| tensor.clone()).collect(),
            ..Graph::default()
        };
        let mut inputs = Vec::new();
        for (index, value) in body.arguments().chain(captured.iter().copied()).enumerate() {
            let name = ports
                .inputs
                .get_mut(index)
                .and_then(Option::take)
                .unwrap_or_else(|| self.new_name(None, INPUT));
            self.declare(&mut graph, owner, &name, value.ty(), None);
            inputs.push(Node::Bytes(name.clone()));
            graph.names.insert(value.id(), name);
        }
        let results: Vec<_> =
            last.operands().chain(captured.iter().copied().filter(|_| passes_them_on)).collect();
        ports.outputs.resize(results.len(), None);
        for (result, wanted) in results.iter().zip(&mut ports.outputs) {
            if result.defining_op().is_some_and(|op| op.block() == Some(body))
                && !graph.names.contains_key(&result.id())
            {
                graph.names.insert(
                    result.id(),
                    wanted.take().unwrap_or_else(|| self.new_name(None, OUTPUT)),
                );
            }
        }
        body.ops().filter(|&op| op != last).for_each(|op| self.op(&mut graph, op));
        let outputs = results
            .into_iter()
            .zip(ports.outputs)
            .map(|(result, wanted)| Node::Bytes(self.output(&mut graph, last, result, wanted)))
            .collect();
        let block = Node::table([
            (block::NAME, Node::Bytes(name.clone())),
            (block::OPERATORS, Node::List(graph.operators)),
            (block::TENSORS, Node::List(graph.tensors)),
            (block::INPUTS, Node::List(inputs)),
            (block::OUTPUTS, Node::List(outputs)),
            (block::SHAPES, Node::List(graph.shapes)),
        ]);
        self.regions[index] = Node::table([
            (region::NAME, Node::Bytes(name)),
            (region::BLOCKS, Node::List(vec![block])),
        ]);
    }

    /// The name of an output. A value that has another name already is copied to the `wanted` one.
    fn output(
        &mut self,
        graph: &mut Graph<'a>,
        terminator: Op<'a>,
        value: Value<'a>,
        wanted: Option<Name<'a>>,
    ) -> Name<'a> {
        let own = self.name_of(graph, value);
        let Some(wanted) = wanted else { return own };
        self.declare(graph, terminator, &wanted, value.ty(), None);
        graph.operators.push(Operator::identity(own, wanted.clone()).into_node(terminator));
        wanted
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
            Err(why) => self.faults.push(refusal(user, why)),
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
            let name = graph
                .names
                .entry(result.id())
                .or_insert_with(|| self.new_name(None, INNER))
                .clone();
            if opcode.is_some() {
                self.declare(graph, op, &name, result.ty(), result.constant());
            }
            outputs.push(name);
        }
        let Some(opcode) = opcode else { return self.faults.push(unsupported(op)) };
        let inputs = op.operands().map(|value| self.name_of(graph, value)).collect();
        let mut operator = Operator { opcode, attributes: Vec::new(), inputs, outputs };
        match opcode {
            Opcode::VariableRead => operator.inputs.push(self.variable_name(op)),
            Opcode::VariableWrite => operator.outputs.push(self.variable_name(op)),
            Opcode::CondIf | Opcode::WhileLoop => {
                with_stack(|| self.control_flow(graph, op, &mut operator))
            }
            _ => match self.attributes(op, opcode) {
                Ok(attributes) => operator.attributes = attributes,
                Err(fault) => self.faults.push(fault),
            },
        }
        graph.operators.push(operator.into_node(op));
    }

    fn control_flow(&mut self, graph: &mut Graph<'a>, op: Op<'a>, operator: &mut Operator<'a>) {
        let (captured, is_loop) = (captured_by(op), operator.opcode == Opcode::WhileLoop);
        for &value in &captured {
            operator.inputs.push(self.name_of(graph, value));
            if is_loop {
                let unused = self.new_name(None, INNER);
                self.declare(graph, op, &unused, value.ty(), None);
                operator.outputs.push(unused);
            }
        }
        for (index, region) in op.regions().enumerate() {
            let name = self.new_name(None, "region_");
            operator.attributes.push(Node::Bytes(name.clone()));
            self.region(name, region, Ports::default(), &captured, is_loop && index == 1);
        }
    }
}

/// The prefixes of names that the module does not give, as Arm's tools have them.
const INPUT: &str = "TosaInput_";
const OUTPUT: &str = "TosaOutput_";
const INNER: &str = "layer_";
