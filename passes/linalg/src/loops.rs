//! `convert-linalg-to-loops`.

use tilir_ir::ValueIds;
use tilir_ir::affine::{AffineExpr, AffineMap};
use tilir_ir::conversion::ConversionRewriter;
use tilir_ir::prelude::*;
use tilir_linalg::build::{index_value, size_of};
use tilir_linalg::{IndexOp, Structured, loop_sources};
use tilir_memref::{LOAD, STORE};
use tilir_pass::{Pass, PassContext, PassResult, pass};
use tilir_scf::build::for_loop;
use tilir_shaped::{Mixed, MixedList};

pass! {
    /// Turns each structured op on memrefs into a nest of `scf.for` with loads and stores.
    ///
    /// Ops on tensors stay, and so do `linalg.pack`, `unpack` and `softmax`.
    pub struct ConvertToLoops: "convert-linalg-to-loops" {}
}

impl Pass for ConvertToLoops {
    fn run(&self, cx: &mut PassContext<'_>) -> PassResult {
        crate::convert(cx, |op| op.is_on_memrefs(), to_loops)
    }
}

fn to_loops(rw: &mut ConversionRewriter<'_>, op: OpId) -> Result {
    let structured = Structured(rw.op(op));
    let sources = loop_sources(&structured.maps());
    let maps: Vec<_> = structured.maps().into_iter().map(|map| map.into_owned()).collect();
    let (operands, inputs) = (structured.0.operands().ids(), structured.inputs().len());
    let (body, yielded) = (structured.body().id(), structured.yielded().ids());
    let end = structured.body().last_op().expect("the op is verified").id();
    let indices = structured.body().ops().filter_map(Op::cast::<IndexOp<'_>>);
    let indices: Vec<_> = indices.map(|index| (index.0.id(), index.dim() as usize)).collect();

    let mut b = rw.builder();
    let mut measured: Vec<_> = sources.into_iter().flatten().zip(0..).collect();
    measured.sort_unstable();
    let mut sizes = vec![Mixed::Static(0); measured.len()];
    for ((operand, dimension), position) in measured {
        sizes[position] = size_of(&mut b, operands[operand], dimension);
    }
    let bounds = sizes.into_iter().map(|size| [Mixed::Static(0), size, Mixed::Static(1)]);
    let bounds: Vec<_> = bounds.map(|bounds| bounds.map(|it| index_value(&mut b, it))).collect();
    let mut point = ValueIds::new();
    for [lower, upper, step] in bounds {
        let nested = for_loop(&mut b, lower..upper, step, &[], |_, _, _| []);
        let block = b.ir.op(nested).region(0).entry().expect("a loop has a body");
        point.push(block.argument(0).id());
        b.position = Position::Before(block.last_op().expect("it has a yield").id());
    }

    let mut elements = operands.clone();
    for (element, map) in elements.iter_mut().zip(&maps) {
        if b.ir.value(*element).ty().is_memref() {
            let subscripts = subscripts(&mut b, map, &point);
            *element = b.create_value(LOAD::build(*element, &subscripts));
        }
    }
    let targets: Vec<_> =
        maps[inputs..].iter().map(|map| subscripts(&mut b, map, &point)).collect();
    let position = b.position;
    b.position = Position::Before(end);
    for ((&value, &output), subscripts) in yielded.iter().zip(&operands[inputs..]).zip(targets) {
        b.create(STORE::build(value, output, &subscripts));
    }
    for (index, dimension) in indices {
        rw.replace(index, &[point[dimension]])?;
    }
    rw.inline_block(body, position, &elements);
    rw.erase(end);
    rw.erase(op);
    Ok(())
}

/// The results of a map at a point. One that is more than a loop is an `affine.apply` of the loops that it uses.
fn subscripts(b: &mut Builder<'_>, map: &AffineMap, point: &[ValueId]) -> ValueIds {
    let dims: MixedList = point.iter().copied().map(Mixed::Dynamic).collect();
    let value = |subscript: &AffineExpr| match subscript.as_dim() {
        Some(position) => point[position as usize],
        None => {
            let index = tilir_affine::build::compute(b, subscript, &dims, &[]);
            index_value(b, index)
        }
    };
    map.results.iter().map(value).collect()
}
