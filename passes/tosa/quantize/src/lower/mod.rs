//! Building the integer graph, layer by layer.
//!
//! The forms are those that Arm's Vela compiler fuses into one pass over the data: each computation ends in a rescale
//! of its own, and no reshape comes between it and the elementwise ops after it.

mod elementwise;
mod emit;
mod ends;
mod linear;
mod movement;
mod rows;

use hashbrown::HashMap;
use tilir_ir::prelude::*;

pub(crate) use self::linear::LONGEST_STRIDE;
use crate::demand::Demands;
use crate::encoding::{Encoding, Interval, Width};
use crate::graph::{self, Graph, dims, is_float};
use crate::layers::{Kind, Layer};
use crate::ranges::{MASK_DEPTH, is_masked};

/// An integer tensor that stands for a float one. It has the same elements in the same order, but any shape.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Quantized {
    pub value: ValueId,
    pub encoding: Encoding,
}

impl Quantized {
    fn width(self) -> Width {
        self.encoding.width
    }

    fn with_value(self, value: ValueId) -> Self {
        Self { value, ..self }
    }

    /// The tensor times a positive factor.
    fn times(self, factor: f64) -> Self {
        Self { encoding: self.encoding.times(factor), ..self }
    }
}

/// The integer graph.
pub(crate) struct Lowered {
    pub graph: Graph,
    /// What stands for each float tensor between layers.
    pub tensors: HashMap<ValueId, Quantized>,
    /// The encoding of each argument that was a float.
    pub arguments: Vec<Option<Encoding>>,
    /// The encoding of each result that was a float.
    pub results: Vec<Option<Encoding>>,
}

struct Lowering<'a> {
    graph: Graph,
    demands: &'a Demands<'a>,
    tensors: HashMap<ValueId, Quantized>,
    /// The copies of the values that are not floats.
    copies: HashMap<ValueId, ValueId>,
    reshapes: HashMap<(ValueId, Vec<i64>), ValueId>,
    /// The tensors whose range nothing tells.
    unranged: Vec<ValueId>,
}

pub(crate) fn lower(
    block: Block<'_>,
    layers: &[Layer<'_>],
    demands: &Demands<'_>,
) -> Result<Lowered> {
    let mut lowering = Lowering {
        graph: Graph::new(block.ir()),
        demands,
        tensors: HashMap::new(),
        copies: HashMap::new(),
        reshapes: HashMap::new(),
        unranged: Vec::new(),
    };
    let arguments = block.arguments().map(|argument| lowering.argument(argument)).collect();
    for layer in layers {
        lowering.graph.loc = layer.op.loc();
        lowering.layer(layer)?;
    }
    let (values, results): (Vec<_>, _) =
        graph::results(block).map(|it| lowering.result(it)).unzip();
    let Lowering { mut graph, tensors, unranged, .. } = lowering;
    graph.loc = block.terminator().map_or(Loc::UNKNOWN, Op::loc);
    graph.finish(&values);
    match unranged.is_empty() {
        true => Ok(Lowered { graph, tensors, arguments, results }),
        false => Err(missing_ranges(block, &unranged)),
    }
}

fn missing_ranges(block: Block<'_>, values: &[ValueId]) -> Diagnostic {
    const SHOWN: usize = 10;
    let files = (0..block.arguments().len()).map(|index| format!("arg{index}.npy"));
    let message = format!(
        "the export has no range for {}; give samples with --tosa-quantize=calibration={}",
        counted(values.len(), "tensor"),
        tilir_ir::joined(files, ",")
    );
    let mut error = Diagnostic::error(block.parent().map_or(Loc::UNKNOWN, Op::loc), message);
    for value in values.iter().take(SHOWN).map(|&value| block.ir().value(value)) {
        let what = match value.defining_op() {
            Some(op) => format!("the result of this '{}'", op.name()),
            None => "this argument".into(),
        };
        error = error.with_note(value.loc(), format_args!("{what} lacks a range"));
    }
    match values.len().saturating_sub(SHOWN) {
        0 => error,
        rest => error.with_note(Loc::UNKNOWN, format_args!("and {rest} more")),
    }
}

impl Lowering<'_> {
    fn layer(&mut self, layer: &Layer<'_>) -> Result {
        let result = layer.op.results().next().expect("a layer is needed for a result");
        let lowered = match &layer.kind {
            Kind::Integer => {
                let mut state = OpState::like(layer.op);
                state.operands = layer.op.operands().map(|operand| self.copy(operand)).collect();
                let copy = self.graph.builder().create(state);
                let copies = self.graph.ir.op(copy).results().ids();
                self.copies.extend(layer.op.results().map(Value::id).zip(copies));
                return Ok(());
            }
            Kind::Aligned | Kind::ArgMax | Kind::ToInteger if !is_float(result) => {
                let value = self.integer_result(layer);
                let value = self.reshape(value, dims(result));
                self.copies.insert(result.id(), value);
                return Ok(());
            }
            Kind::ArgMax | Kind::ToInteger => unreachable!("these give integers"),
            Kind::Scale(factor) => self.input(layer).times(*factor),
            Kind::Clamp(bounds) => self.clamp(layer, *bounds),
            // The layer that computed the input has used the mark's encoding, or has already rounded to another.
            Kind::Mark(_) => self.input(layer),
            Kind::Move => self.movement(layer),
            Kind::Join => self.join(layer),
            Kind::Table(formula) => self.function(layer, formula),
            Kind::Convolution => self.convolution(layer)?,
            Kind::MatMul => self.matrix_product(layer),
            Kind::Aligned => self.aligned(layer),
            Kind::Mul => self.product(layer),
            Kind::Sum => self.sum(layer),
            Kind::Average => self.average(layer),
            Kind::Softmax(rows) => self.softmax(layer, *rows),
            Kind::Normalization(normalization) => self.normalization(layer, *normalization),
            Kind::FromInteger => self.convert_integers(layer),
        };
        self.tensors.insert(result.id(), lowered);
        Ok(())
    }

    /// The encoding for a tensor that a layer computes, and that cannot leave `bounds`.
    fn choose(&mut self, value: Value<'_>, bounds: Option<Interval>) -> Encoding {
        let known = |other| self.tensors.get(&other).map(|it| it.width());
        let encoding = self.demands.encoding(value.id(), bounds, &known);
        self.or_unranged(value, encoding)
    }

    /// Notes a tensor without an encoding and makes one up, so that the error can name all such tensors.
    fn or_unranged(&mut self, value: Value<'_>, encoding: Option<Encoding>) -> Encoding {
        encoding.unwrap_or_else(|| {
            self.unranged.push(value.id());
            Encoding::covering(Interval::new(-1.0, 1.0), Width::I8)
        })
    }

    /// What stands for a value that is not a float.
    fn copy(&mut self, value: Value<'_>) -> ValueId {
        *self.copies.entry(value.id()).or_insert_with(|| {
            let constant =
                value.defining_op().expect("other values are copied where they are defined");
            self.graph.builder().create_value(OpState::like(constant))
        })
    }

    /// The first input of a layer.
    fn input(&mut self, layer: &Layer<'_>) -> Quantized {
        self.operand(layer, layer.input(), self.demands.precision.usual())
    }

    /// An input of a layer. A constant is quantized in `width`.
    fn operand(&mut self, layer: &Layer<'_>, value: Value<'_>, width: Width) -> Quantized {
        match self.tensors.get(&value.id()) {
            Some(&tensor) => tensor,
            None => self.encoded(value, Encoding::covering(self.range(layer, value), width)),
        }
    }

    /// The range of an input of a layer.
    fn range(&self, layer: &Layer<'_>, value: Value<'_>) -> Interval {
        if let Some(tensor) = self.tensors.get(&value.id()) {
            return tensor.encoding.range();
        }
        let numbers =
            graph::constant_tensor(value).map(|it| it.values::<f64>()).unwrap_or_default();
        let are_logits = self.demands.feeds_softmax(layer.result().id());
        let (masked, others): (Vec<_>, Vec<_>) =
            numbers.into_iter().partition(|&number| are_logits && is_masked(number));
        let range = Interval::around(others);
        Interval { low: range.low - if masked.is_empty() { 0.0 } else { MASK_DEPTH }, ..range }
    }

    /// A float tensor or constant in a given encoding.
    fn encoded(&mut self, value: Value<'_>, encoding: Encoding) -> Quantized {
        if let Some(&tensor) = self.tensors.get(&value.id()) {
            return self.requantize(tensor, encoding);
        }
        let constant = graph::constant_tensor(value).expect("other tensors are lowered in order");
        let codes: Vec<_> = constant.values().into_iter().map(|it| encoding.code(it)).collect();
        Quantized { value: self.constant(encoding.width, dims(value), &codes), encoding }
    }
}
