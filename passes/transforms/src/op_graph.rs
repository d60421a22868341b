//! `view-op-graph`.

use std::fmt::{Display, Write};

use hashbrown::HashMap;
use tilir_ir::limits::with_stack;
use tilir_ir::{Block, BlockId, Op, OpId, Value, ValueId, clip};
use tilir_pass::{Pass, PassContext, PassResult, pass};

pass! {
    /// Prints the ops and their data flow as a Graphviz graph, to standard error.
    ///
    /// `tilir-opt model.mlir --view-op-graph -o /dev/null 2>&1 | dot -Tsvg -o model.svg` draws it. Ops of one kind
    /// share a colour, and an op with regions is a frame around them.
    pub struct ViewOpGraph: "view-op-graph" {
        /// Clip each attribute and type to this many characters.
        max_label_len: usize = 40,
        /// Show attributes.
        print_attrs: bool = true,
        /// Give each constant a node; otherwise it is a line in the nodes of the ops that use it.
        print_constants: bool = false,
        /// Draw dashed edges from each op to the next, and from each branch to its targets.
        print_control_flow_edges: bool = false,
        /// Draw an edge from each value to the ops that use it.
        print_data_flow_edges: bool = true,
        /// Show the types of results.
        print_result_types: bool = true,
    }
}

impl Pass for ViewOpGraph {
    fn run(&self, cx: &mut PassContext<'_>) -> PassResult {
        let mut graph = Graph { options: self, text: String::new(), nodes: HashMap::new() };
        graph.text += "digraph G {\n  node [shape = box, style = \"filled,rounded\", fontname = Helvetica, fontsize = 10];\n";
        graph.text += "  edge [fontname = Helvetica, fontsize = 9];\n  fontname = Helvetica; fontsize = 10; labeljust = l;\n";
        graph.op(cx.op());
        cx.op().walk().for_each(|op| graph.edges(op));
        cx.print(graph.text + "}\n");
        Ok(())
    }
}

/// What a node stands for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Node {
    Op(OpId),
    Argument(ValueId),
    Block(BlockId),
}

struct Graph<'a> {
    options: &'a ViewOpGraph,
    text: String,
    /// Nodes are numbered in the order of the text, so that the graph does not depend on ids.
    nodes: HashMap<Node, usize>,
}

impl Graph<'_> {
    fn number(&mut self, node: Node) -> usize {
        let next = self.nodes.len();
        *self.nodes.entry(node).or_insert(next)
    }

    fn clipped(&self, text: impl Display) -> String {
        clip(text, self.options.max_label_len)
    }

    /// The value of a constant that is shown only where it is used.
    fn folded_constant(&self, value: Value<'_>) -> Option<String> {
        let constant =
            value.constant().filter(|_| !self.options.print_constants && !value.is_unused())?;
        Some(
            match constant.as_dense().is_some_and(|dense| dense.len() <= 8 || dense.is_splat())
                || !constant.is_elements()
            {
                true => self.clipped(constant),
                false => format!("constant {}", self.clipped(value.ty())),
            },
        )
    }

    fn op(&mut self, op: Op<'_>) {
        if op.num_results() == 1 && self.folded_constant(op.only_result()).is_some() {
            return;
        }
        let mut lines = vec![clip(op.name(), 100)];
        if self.options.print_attrs {
            let attrs = op
                .attrs()
                .into_iter()
                .map(|(name, value)| (String::from_utf8_lossy(name), value.brief()));
            lines.extend(
                attrs.map(|(name, value)| {
                    format!("{} = {}", self.clipped(name), self.clipped(value))
                }),
            );
        }
        let constants = op
            .operands()
            .enumerate()
            .filter_map(|(index, value)| Some((index, self.folded_constant(value)?)));
        lines.extend(
            constants.map(|(index, constant)| format!("{} = {constant}", operand_name(op, index))),
        );
        if self.options.print_result_types {
            lines.extend(op.results().map(|result| format!("-> {}", self.clipped(result.ty()))));
        }
        let (number, label, hue) = (self.number(Node::Op(op.id())), label(&lines), hue(op.name()));
        let node = format!("  n{number} [label = {label}, fillcolor = \"{hue:.3} 0.25 1\"];\n");
        if op.regions().all(|region| region.is_empty()) {
            return self.text += &node;
        }
        // Only an op that edges can reach needs a node beside its frame.
        let has_edges =
            op.num_operands() + op.num_results() > 0 || self.options.print_control_flow_edges;
        let (title, node) = if has_edges { ("\"\"", node.as_str()) } else { (label.as_str(), "") };
        _ = write!(self.text, "  subgraph cluster_{number} {{\n  label = {title};\n{node}");
        let blocks: Vec<_> = op.regions().flat_map(|region| region.blocks()).collect();
        with_stack(|| blocks.iter().for_each(|&block| self.block(block, blocks.len() > 1)));
        self.text += "  }\n";
    }

    fn block(&mut self, block: Block<'_>, has_frame: bool) {
        if has_frame {
            let number = self.number(Node::Block(block.id()));
            let title =
                block.region().and_then(|region| region.index()).filter(|_| block.is_entry());
            let title = title.map(|index| format!("region {index}")).unwrap_or_default();
            _ = writeln!(
                self.text,
                "  subgraph cluster_{number} {{\n  label = \"{title}\"; style = dashed;"
            );
        }
        for (index, argument) in block.arguments().enumerate() {
            let label = label(&[format!("argument {index}: {}", self.clipped(argument.ty()))]);
            let number = self.number(Node::Argument(argument.id()));
            _ = writeln!(self.text, "  n{number} [label = {label}, fillcolor = white];");
        }
        block.ops().for_each(|op| self.op(op));
        if has_frame {
            self.text += "  }\n";
        }
    }

    fn edges(&mut self, op: Op<'_>) {
        let Some(&here) = self.nodes.get(&Node::Op(op.id())) else { return };
        if self.options.print_data_flow_edges {
            let source = |value: Value<'_>| {
                value.defining_op().map_or(Node::Argument(value.id()), |op| Node::Op(op.id()))
            };
            let sources = op
                .operands()
                .enumerate()
                .filter_map(|(index, value)| Some((index, *self.nodes.get(&source(value))?)));
            let sources: Vec<_> = sources.collect();
            for (index, from) in &sources {
                let label = if sources.len() > 1 {
                    format!(" [label = \" {}\"]", operand_name(op, *index))
                } else {
                    String::new()
                };
                _ = writeln!(self.text, "  n{from} -> n{here}{label};");
            }
        }
        if self.options.print_control_flow_edges {
            for first in op.next().into_iter().chain(op.successors().filter_map(Block::first_op)) {
                let mut onward = std::iter::successors(Some(first), |op| op.next());
                if let Some(next) = onward.find_map(|op| self.nodes.get(&Node::Op(op.id()))) {
                    _ = writeln!(self.text, "  n{here} -> n{next} [style = dashed];");
                }
            }
        }
    }
}

/// The declared name of an operand, with its position if it is one of several.
fn operand_name(op: Op<'_>, index: usize) -> String {
    let groups = op.def().signature.operands.iter().enumerate();
    match groups
        .map(|(group, def)| (def.name, op.operand_range(group)))
        .find(|(_, range)| range.contains(&index))
    {
        Some((name, range)) if range.len() == 1 => name.into(),
        Some((name, range)) => format!("{name}[{}]", index - range.start),
        None => format!("#{index}"),
    }
}

/// A quoted DOT string of lines flush left, in which nothing is markup.
fn label(lines: &[String]) -> String {
    let escaped = |line: &String| {
        line.replace('\\', "\\\\")
            .replace('"', "\\\"")
            .replace('&', "&amp;")
            .replace(char::is_control, " ")
    };
    format!("\"{}\\l\"", lines.iter().map(escaped).collect::<Vec<_>>().join("\\l"))
}

/// A hue from 0 to 1 that depends only on the name, so that an op has the same colour in every graph.
fn hue(name: &str) -> f64 {
    let hash =
        name.bytes().fold(0u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x9e37_79b1));
    f64::from(hash) / f64::from(u32::MAX)
}
