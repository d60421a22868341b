//! Random TOSA functions as text, rich in the neighbourhoods and constants that rewrites look for.

use std::fmt::Write;

use fastrand::Rng;
use tilir_ir::num::FloatFormat;
use tilir_tosa_eval::{Element, Tensor};

pub const F16: Element = Element::Float(FloatFormat::F16);
pub const I8: Element = Element::Signed(8);
pub const I16: Element = Element::Signed(16);

/// How wild values are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Values {
    /// Rich in NaN, infinities, signed zeros and the limits of the type.
    Extreme,
    /// Small, and exact in every type.
    Tame,
}

impl Values {
    pub fn tensor(self, rng: &mut Rng, element: Element, shape: &[usize], count: usize) -> Tensor {
        let is_extreme = |rng: &mut Rng| self == Self::Extreme && rng.u8(..3) == 0;
        let tensor = if element.is_integer() {
            let (least, most) = element.range().into_inner();
            let mut value = || match is_extreme(rng) {
                true => [least, most, least + 1, most - 1, least / 2, most / 2][rng.usize(..6)],
                false => rng.i64(least.max(-3)..=most.min(4)),
            };
            Tensor::from_values(element, shape, &(0..count).map(|_| value()).collect::<Vec<_>>())
        } else {
            let extremes =
                [f64::NAN, f64::INFINITY, 0.0, 65504.0, f32::MAX.into(), 1e-7, 0.1, 127.5];
            let mut value = || match is_extreme(rng) {
                true => extremes[rng.usize(..extremes.len())] * if rng.bool() { 1.0 } else { -1.0 },
                false => f64::from(rng.i32(-4..=4)) / 2.0,
            };
            Tensor::from_values(element, shape, &(0..count).map(|_| value()).collect::<Vec<_>>())
        };
        tensor.unwrap()
    }
}

/// A value of the function that is being written.
#[derive(Clone)]
pub struct Node {
    pub name: String,
    pub ty: String,
    pub shape: Vec<usize>,
    pub element: Element,
}

fn tensor_type(shape: &[usize], element: Element) -> String {
    format!(
        "tensor<{}{element}>",
        shape.iter().map(|extent| format!("{extent}x")).collect::<String>()
    )
}

pub fn join<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

/// Adds an op or a few on a node, and returns the last result; `None` if the node does not suit.
pub type Step = fn(&mut Graph, &Node) -> Option<Node>;

pub struct Graph {
    pub rng: Rng,
    pub values: Values,
    pub arguments: Vec<Node>,
    /// The arguments and the results of steps.
    nodes: Vec<Node>,
    body: String,
    next_name: usize,
}

impl Graph {
    /// A function that has nothing yet.
    pub fn new(seed: u64, values: Values) -> Self {
        let rng = Rng::with_seed(seed);
        Self {
            rng,
            values,
            arguments: Vec::new(),
            nodes: Vec::new(),
            body: String::new(),
            next_name: 0,
        }
    }

    /// Offers a node to later steps. It is returned if none takes it.
    pub fn keep(&mut self, node: Node) {
        self.nodes.push(node);
    }

    /// A function of about `length` steps on one of `elements`.
    pub fn random(
        seed: u64,
        values: Values,
        elements: &[Element],
        steps: &[Step],
        length: usize,
    ) -> Self {
        let mut graph = Self::new(seed, values);
        let (element, rank) = (graph.pick(elements), graph.pick(&[1, 2, 3, 4, 4, 4]));
        let shape: Vec<usize> = (0..rank).map(|_| graph.pick(&[1, 2, 2, 3, 3, 4])).collect();
        graph.argument(&shape, element);
        if graph.rng.u8(..4) == 0 {
            let constant = graph.constant(&shape, element);
            graph.nodes.push(constant);
        }
        graph.grown(steps, length, 300)
    }

    /// The function with about `length` more steps, whose results have at most `most_elements`.
    pub fn grown(self, steps: &[Step], length: usize, most_elements: usize) -> Self {
        let mut graph = self;
        let (mut added, mut step) = (0, graph.pick(steps));
        for _ in 0..10 * length {
            let back =
                if graph.rng.u8(..5) == 0 { graph.rng.usize(..graph.nodes.len()) } else { 0 };
            let node = graph.nodes[graph.nodes.len() - 1 - back].clone();
            // Many rewrites join two ops of one kind.
            if graph.rng.u8(..4) > 0 {
                step = graph.pick(steps);
            }
            let (written, nodes) = (graph.body.len(), graph.nodes.len());
            if let Some(result) = step(&mut graph, &node)
                .filter(|result| result.shape.iter().product::<usize>() <= most_elements)
            {
                graph.nodes.push(result);
                added += 1;
            } else {
                graph.body.truncate(written);
                graph.nodes.truncate(nodes);
            }
            if added == length {
                break;
            }
        }
        graph
    }

    /// The function, which returns every node that nothing uses.
    pub fn text(&self) -> String {
        let is_unused = |node: &&Node| {
            ![",", ")"].iter().any(|end| self.body.contains(&format!("{}{end}", node.name)))
        };
        let results: Vec<&Node> =
            self.nodes[1..].iter().filter(is_unused).chain(self.nodes.last()).collect();
        let (names, types) = (
            join(results.iter().map(|node| &node.name)),
            join(results.iter().map(|node| &node.ty)),
        );
        let arguments =
            join(self.arguments.iter().map(|node| format!("{}: {}", node.name, node.ty)));
        format!(
            "func.func @main({arguments}) -> ({types}) {{\n{}  return {names} : {types}\n}}\n",
            self.body
        )
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    fn node(&mut self, shape: &[usize], element: Element) -> Node {
        self.next_name += 1;
        Node {
            name: format!("%v{}", self.next_name),
            ty: tensor_type(shape, element),
            shape: shape.into(),
            element,
        }
    }

    pub fn argument(&mut self, shape: &[usize], element: Element) -> Node {
        let node = self.node(shape, element);
        self.arguments.push(node.clone());
        self.nodes.push(node.clone());
        node
    }

    fn emit(&mut self, name: &str, operands: &[&Node], attrs: &str, result: Node) -> Node {
        let (names, types) = (
            join(operands.iter().map(|node| &node.name)),
            join(operands.iter().map(|node| &node.ty)),
        );
        writeln!(
            self.body,
            "  {} = \"{name}\"({names}) <{{{attrs}}}> : ({types}) -> {}",
            result.name, result.ty
        )
        .unwrap();
        result
    }

    pub fn op(
        &mut self,
        name: &str,
        operands: &[&Node],
        attrs: &str,
        shape: &[usize],
        element: Element,
    ) -> Option<Node> {
        let result = self.node(shape, element);
        Some(self.emit(&format!("tosa.{name}"), operands, attrs, result))
    }

    fn literal(&mut self, tensor: Tensor, op: &str, attr: &str) -> Node {
        let result = self.node(tensor.shape(), tensor.element());
        let elements = match tensor.element() {
            Element::Bool if tensor.is_splat() => (tensor.first::<i64>() != 0).to_string(),
            Element::Bool => nested(&tensor.values::<i64>(), tensor.shape()),
            _ => format!(
                "\"0x{}\"",
                tensor.bytes().iter().map(|byte| format!("{byte:02X}")).collect::<String>()
            ),
        };
        self.emit(op, &[], &format!("{attr} = dense<{elements}> : {}", result.ty), result)
    }

    /// A constant of these integers, or a splat of the only one.
    pub fn integers(&mut self, shape: &[usize], element: Element, values: &[i64]) -> Node {
        self.literal(Tensor::from_values(element, shape, values).unwrap(), "tosa.const", "values")
    }

    /// A constant of these numbers.
    pub fn floats(&mut self, shape: &[usize], values: &[f64]) -> Node {
        let tensor = Tensor::from_values(Element::F32, shape, values).unwrap();
        self.literal(tensor, "tosa.const", "values")
    }

    pub fn splat(&mut self, shape: &[usize], element: Element, value: f64) -> Node {
        self.literal(Tensor::from_values(element, shape, &[value]).unwrap(), "tosa.const", "values")
    }

    /// A constant that is often a splat, and then often a neutral element.
    pub fn constant(&mut self, shape: &[usize], element: Element) -> Node {
        let count = match self.rng.u8(..8) {
            0 | 1 => {
                let neutral = self.pick(&[0.0, -0.0, 1.0]);
                return self.splat(shape, element, neutral);
            }
            2 | 3 => 1,
            _ => shape.iter().product(),
        };
        let tensor = self.values.tensor(&mut self.rng, element, shape, count);
        let is_arith = self.rng.u8(..10) == 0 && !matches!(element, Element::Unsigned(_));
        if is_arith {
            self.literal(tensor, "arith.constant", "value")
        } else {
            self.literal(tensor, "tosa.const", "values")
        }
    }

    pub fn list<T: ToString>(&mut self, values: &[T]) -> Node {
        let (length, values) = (values.len(), join(values.iter().map(T::to_string)));
        let result = Node { ty: format!("!tosa.shape<{length}>"), ..self.node(&[], Element::I64) };
        self.emit(
            "tosa.const_shape",
            &[],
            &format!("values = dense<[{values}]> : tensor<{length}xindex>"),
            result,
        )
    }

    /// An earlier node of this type, a new argument or a constant.
    pub fn operand(&mut self, shape: &[usize], element: Element) -> Node {
        let earlier =
            self.nodes.iter().filter(|node| node.shape == shape && node.element == element);
        match (self.rng.choice(earlier.cloned().collect::<Vec<_>>()), self.rng.u8(..6)) {
            (Some(node), 0..=2) => node,
            (_, 3) => self.argument(shape, element),
            _ => self.constant(shape, element),
        }
    }

    /// An operand that broadcasts to the shape of `node`.
    pub fn partner(&mut self, node: &Node, element: Element) -> Node {
        let is_whole = self.rng.bool();
        let shape: Vec<usize> = node
            .shape
            .iter()
            .map(|&extent| if is_whole || self.rng.bool() { extent } else { 1 })
            .collect();
        self.operand(&shape, element)
    }
}

fn nested(values: &[i64], shape: &[usize]) -> String {
    match shape {
        [] => (values[0] != 0).to_string(),
        [extent, inner @ ..] => format!(
            "[{}]",
            join(values.chunks(values.len() / extent).map(|part| nested(part, inner)))
        ),
    }
}
