//! The layers of one run: what is kept of each, and how data flows between them.

use std::path::Path;

use hashbrown::HashMap;
use tilir_ir::prelude::*;
use tilir_ir::{Place, ValueNames};
use tilir_tosa::{Opcode, Role};
use tilir_tosa_eval::{Element, Tensor};

use super::layout::Layout;
use super::sketch::Sketch;

/// How many runs of an op in a loop are layers. What the loop gives is a layer too.
const MOST_RUNS: usize = 16;

/// A computed tensor that depends on the arguments, and is more than a transpose or a reshape of another.
pub(super) struct Layer<'a> {
    pub name: String,
    pub op: Op<'a>,
    /// Which run of its op gave it, from 1.
    pub run: usize,
    pub element: Element,
    pub shape: Vec<usize>,
    /// The layers that it is computed from.
    pub sources: Vec<usize>,
    /// Whether it leaves its function or region.
    pub is_returned: bool,
    /// Whether it has narrow integers, or is computed from a layer that has.
    pub is_quantized: bool,
    pub kind: Kind<'a>,
    /// Its names, and its places in the text and in the producer's.
    origins: Vec<String>,
    pub samples: Sketch,
    pub sketch: Sketch,
}

/// The op that does a layer's main work, before any scaling, bias and clamp.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind<'a> {
    /// A convolution or a matrix product. Producers turn one into the other.
    Product,
    Other(&'a str),
}

impl Layer<'_> {
    pub fn count(&self) -> usize {
        self.shape.iter().product()
    }

    pub fn shares_origin(&self, other: &Layer<'_>) -> bool {
        self.run == other.run && self.origins.iter().any(|origin| other.origins.contains(origin))
    }

    /// Whether the two can stand for the same numbers. A wide integer is an index or an accumulator, whose scale may
    /// differ by channel, so it never stands for a float.
    pub fn is_comparable(&self, other: &Layer<'_>) -> bool {
        let is_real = |element: Element| !element.is_integer() || is_narrow_integer(element);
        // Some scale and zero point fit any two numbers.
        let can_fit = is_real(self.element) && is_real(other.element) && self.count() > 2;
        can_fit || self.element.is_integer() == other.element.is_integer()
    }
}

/// Whether the elements can be quantized values. Wider integers are indices or accumulators.
pub(super) fn is_narrow_integer(element: Element) -> bool {
    element.is_integer() && (2..=16).contains(&element.bits())
}

#[derive(Default)]
pub(super) struct Trace<'a> {
    pub layers: Vec<Layer<'a>>,
    /// The layers that each computed value stands for. One that depends on constants alone has `None`.
    values: HashMap<ValueId, Option<Vec<usize>>>,
    runs: HashMap<ValueId, usize>,
    names: Option<ValueNames<'a>>,
}

impl<'a> Trace<'a> {
    /// Notes an op's result, and gives its layer if it is one.
    pub fn add(&mut self, value: Value<'a>, tensor: &Tensor) -> Option<&Layer<'a>> {
        let op = value.defining_op()?;
        let varying: Vec<_> = op.operands().filter_map(|it| self.layers_of(it)).collect();
        let is_opaque = op.num_regions() > 0 || !op.is_effect_free() || op.callee().is_some();
        if varying.is_empty() && !is_opaque {
            self.values.insert(value.id(), None);
            return None;
        }
        let mut sources = varying.concat();
        sources.extend(self.layers.len().checked_sub(1).filter(|_| is_opaque));
        sources.sort_unstable();
        sources.dedup();

        let (opcode, run) = (Opcode::of(op), self.runs.entry(value.id()).or_default());
        *run += 1;
        let is_move =
            matches!(opcode, Some(Opcode::Transpose | Opcode::Reshape | Opcode::Identity));
        let is_stored = tensor.count() == 1 || tensor.count() > 1 && !tensor.is_splat();
        let is_layer = !is_move && is_stored && *run <= MOST_RUNS;
        let held = if is_layer { vec![self.layers.len()] } else { sources.clone() };
        if is_layer {
            use Opcode::*;
            let kind = match (opcode, &varying[..], &sources[..]) {
                (Some(opcode), ..) if opcode.has_role(Role::Weight) => Kind::Product,
                (Some(Rescale | Cast | Clamp | Add | Sub | Mul), [_], &[source]) => {
                    self.layers[source].kind
                }
                _ => Kind::Other(op.name()),
            };
            let layout = Layout::identity(tensor.shape());
            let is_quantized = is_narrow_integer(tensor.element())
                || sources.iter().any(|&source| self.layers[source].is_quantized);
            self.layers.push(Layer {
                name: self.names.get_or_insert_with(|| ValueNames::around(op)).shown(value),
                op,
                run: *run,
                element: tensor.element(),
                shape: tensor.shape().into(),
                sources,
                is_returned: false,
                is_quantized,
                kind,
                origins: origins(value),
                samples: Sketch::of_samples(tensor, &layout),
                sketch: Sketch::of(tensor, &layout),
            });
        }
        if value.users().any(|user| user.has(Trait::Terminator)) {
            held.iter().for_each(|&layer| self.layers[layer].is_returned = true);
        }
        self.values.insert(value.id(), Some(held));
        self.layers.last().filter(|_| is_layer)
    }

    /// `None` for a constant.
    fn layers_of(&self, value: Value<'_>) -> Option<Vec<usize>> {
        match (self.values.get(&value.id()), value.defining_op()) {
            (Some(known), _) => known.clone(),
            (None, Some(op)) => (!op.has(Trait::Constant) && value.ty().is_shaped()).then(Vec::new),
            (None, None) => Some(Vec::new()),
        }
    }
}

/// A pass that writes locations leaves an op's place in the input as its producer's place in the output.
fn origins(value: Value<'_>) -> Vec<String> {
    let (ctx, loc) = (value.ir().ctx(), value.loc());
    let spelt = |place: Place<'_>| {
        let file = Path::new(&*place.file).file_name().unwrap_or_default();
        format!("{}:{}:{}", file.display(), place.line, place.column)
    };
    let places = [loc.place(ctx), loc.second_place(ctx)].into_iter().flatten();
    let written = value.written_name().filter(|name| name.parse::<u64>().is_err());
    let names =
        value.producer_name().map(String::from).into_iter().chain(written.map(String::from));
    names.chain(places.filter(|place| place.line > 0).map(spelt)).collect()
}
