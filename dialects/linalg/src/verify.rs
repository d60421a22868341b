//! The rules of the structured ops and of `linalg.softmax`.

use smallvec::SmallVec;
use tilir_ir::affine::{AffineExpr, AffineMap, AffineOp};
use tilir_ir::prelude::*;
use tilir_ir::{Shape, joined};

use crate::body::Body;
use crate::indexing::{are_dimensions, projected_loops, window};
use crate::structured::{Maps, element_type, loop_sources, shape_of, tensor_types};
use crate::*;

/// The rules of every structured op. Those that its maps rely on have been checked.
pub fn structured(op: Op<'_>) -> Result {
    destinations(op)?;
    let (maps, loops) = (Structured(op).maps(), Structured(op).iterators().len());
    let (given, needed) = (counted(maps.len(), "indexing map"), op.num_operands());
    ensure!(op, maps.len() == needed, "has {given}, but {}", counted(needed, "operand"));
    let mut shapes = SmallVec::<[&[i64]; 4]>::new();
    for (index, (map, operand)) in maps.iter().zip(op.operands()).enumerate() {
        let (ty, shape, dims) = (operand.ty(), shape_of(operand), map.dims as usize);
        shapes.push(shape);
        ensure!(
            op,
            !ty.is_shaped() || ty.shape().is_some(),
            "operand {index} must have a rank, but is '{ty}'"
        );
        ensure!(op, map.symbols == 0, "has symbols in the map of operand {index}");
        ensure!(
            op,
            dims == loops,
            "has {}, but the map of operand {index} has {}",
            counted(loops, "loop"),
            counted(dims, "dimension")
        );
        ensure!(
            op,
            map.results.len() == shape.len(),
            "gives operand {index} {}, but '{ty}' needs {}",
            counted(map.results.len(), "subscript"),
            shape.len()
        );
    }
    ensure!(op, needed > 0 || loops == 0, "has loops, but no operand to give their sizes");
    let mut sizes = Shape::new();
    for (position, source) in loop_sources(&maps).into_iter().enumerate() {
        let Some((operand, dimension)) = source else {
            return Err(op.error(format_args!(
                "has no size for loop d{position}: no subscript is that loop alone"
            )));
        };
        sizes.push(shapes[operand][dimension]);
    }
    if !sizes.contains(&DYNAMIC) {
        check_extents(&maps, shapes.iter().copied(), &sizes).map_err(|why| op.error(why))?;
    }
    body(op)
}

/// Checks that loops of these sizes cover the operands, and at their first and last points stay inside them.
pub(crate) fn check_extents<'a>(
    maps: &Maps<'_>,
    shapes: impl Iterator<Item = &'a [i64]>,
    sizes: &[i64],
) -> Result<(), String> {
    for (operand, (map, shape)) in maps.iter().zip(shapes).enumerate() {
        for (dimension, (subscript, &size)) in map.results.iter().zip(shape).enumerate() {
            let is_loop_of_its_size =
                subscript.as_dim().is_some_and(|at| sizes[at as usize] == size);
            if !is_loop_of_its_size && size != DYNAMIC && size != 0 {
                check_subscript(subscript, size, sizes).map_err(|why| {
                    format!("{why}, but dimension {dimension} of operand {operand} has size {size}")
                })?;
            }
        }
    }
    Ok(())
}

/// Checks a subscript of a dimension of `size`, where it is not just a loop of that size.
fn check_subscript(subscript: &AffineExpr, size: i64, sizes: &[i64]) -> Result<(), String> {
    if let Some(position) = subscript.as_dim() {
        return Err(format!("runs loop {subscript} {} times", sizes[position as usize]));
    } else if sizes.contains(&0) {
        return Ok(());
    }
    let first: Shape = smallvec::smallvec![0; sizes.len()];
    let last: Shape = sizes.iter().map(|size| size - 1).collect();
    let mut ends = [first, last].into_iter().map(|point| subscript.evaluate(&point, &[]));
    match ends.find(|end| !end.is_some_and(|index| (0..size).contains(&index))) {
        Some(end) => {
            let end = end.map_or("no number".into(), |end| end.to_string());
            Err(format!("has a subscript {subscript} that reaches {end}"))
        }
        None => Ok(()),
    }
}

/// Checks an op whose second group of operands are its outputs.
pub(crate) fn destinations(op: Op<'_>) -> Result {
    let has = |test: fn(Type<'_>) -> bool| op.operands().types().any(test);
    ensure!(
        op,
        !has(|ty| ty.is_tensor()) || !has(|ty| ty.is_memref()),
        "has both tensors and memrefs among its operands"
    );
    let wanted = tensor_types(op.operand_group(1));
    let listed =
        |types: &[TypeId]| joined(types.iter().map(|&ty| op.ctx().ty(ty)), ", ").to_string();
    ensure!(
        op,
        op.results().type_ids() == wanted,
        "has the results ({}), but its tensor outputs are ({})",
        listed(&op.results().type_ids()),
        listed(&wanted)
    );
    Ok(())
}

fn body(op: Op<'_>) -> Result {
    let block = op.region(0).entry().ok_or_else(|| op.error("needs a body"))?;
    let (given, needed) = (block.arguments().len(), op.num_operands());
    ensure!(
        op,
        given == needed,
        "has {}, but its body has {}",
        counted(needed, "operand"),
        counted(given, "argument")
    );
    for (index, (argument, operand)) in block.arguments().zip(op.operands()).enumerate() {
        let (ty, wanted) = (argument.ty(), element_type(operand));
        ensure!(
            op,
            ty == wanted,
            "has elements of type '{wanted}' in operand {index}, but its body takes '{ty}'"
        );
    }
    ensure!(
        op,
        block.last_op().is_some_and(|end| end.is(&YIELD)),
        "must end its body with 'linalg.yield'"
    );
    Ok(())
}

pub fn yielded(op: Op<'_>) -> Result {
    let outputs = enclosing(op)?.outputs();
    ensure!(
        op,
        op.num_operands() == outputs.len(),
        "has {}, but the enclosing op has {}",
        counted(op.num_operands(), "operand"),
        counted(outputs.len(), "output")
    );
    for (index, (ty, output)) in op.operands().types().zip(outputs).enumerate() {
        let wanted = element_type(output);
        ensure!(op, ty == wanted, "gives '{ty}' for output {index}, whose elements are '{wanted}'");
    }
    Ok(())
}

pub fn index(op: Op<'_>) -> Result {
    let (loops, asked) = (enclosing(op)?.iterators().len(), IndexOp(op).dim());
    ensure!(
        op,
        (0..loops as i64).contains(&asked),
        "asks for loop {asked}, but the enclosing op has {}",
        counted(loops, "loop")
    );
    Ok(())
}

fn enclosing(op: Op<'_>) -> Result<Structured<'_>> {
    op.parent()
        .and_then(Op::cast)
        .ok_or_else(|| op.error("must be directly inside a structured op of linalg"))
}

pub fn named(op: Op<'_>) -> Result {
    let (inputs, outputs) = (Structured(op).inputs().len(), Structured(op).outputs().len());
    let body = op.def().interface::<Body>().expect("a named op has a body");
    let needed = body.arity(&|name| op.attr(name));
    ensure!(op, inputs == needed, "has {}, but needs {needed}", counted(inputs, "input"));
    ensure!(op, outputs == 1, "has {}, but needs 1", counted(outputs, "output"));
    let window = window(op.ctx(), op.def(), op.slots());
    Structured(op).indexing().check_window(window).map_err(|why| op.error(why))?;
    structured(op)
}

/// The maps of a product may reorder the subscripts of a matrix, or drop any but the contracted one.
pub fn matmul(op: Op<'_>) -> Result {
    let op = Structured(op);
    let (maps, implied) = (op.maps(), op.indexing().implied_maps(op));
    let is_batched = !op.0.is(&MATMUL);
    for (index, (map, usual)) in maps.iter().zip(&implied).enumerate() {
        let (given, usual) = (&map.results, &usual.results);
        let contracted = AffineExpr::dim(map.dims - 1);
        let is_valid = match index {
            2 => !is_batched || given == usual,
            _ if given.len() < usual.len() => {
                given.contains(&contracted)
                    && usual.iter().filter(|it| given.contains(it)).eq(given)
            }
            _ => given.iter().all(|it| usual.contains(it)) && (!is_batched || given[0] == usual[0]),
        };
        ensure!(
            op.0,
            is_valid,
            "cannot subscript operand {index} with ({}), which is no allowed transpose or broadcast of ({})",
            joined(given, ", "),
            joined(usual, ", ")
        );
    }
    Ok(())
}

pub fn contract(op: Op<'_>) -> Result {
    let maps = Structured(op).maps();
    contraction(op, [&maps[0], &maps[1], &maps[2]])
}

fn contraction(op: Op<'_>, maps: [&AffineMap; 3]) -> Result {
    let [Some(lhs), Some(rhs), Some(out)] = maps.map(projected_loops) else {
        return Err(op.error("must subscript each operand with distinct loops"));
    };
    let mut reduced = (0..i64::from(maps[0].dims)).filter(|at| !out.contains(at)).peekable();
    ensure!(op, reduced.peek().is_some(), "must have a loop that its output lacks");
    match reduced.find(|at| !lhs.contains(at) || !rhs.contains(at)) {
        Some(at) => {
            Err(op.error(format_args!("must use loop d{at} in its output, or in both inputs")))
        }
        None => Ok(()),
    }
}

pub fn scaled_contract(op: Op<'_>) -> Result {
    let maps = Structured(op).maps();
    contraction(op, [&maps[0], &maps[2], &maps[4]])?;
    let output = element_type(op.operand(4));
    ensure!(op, output.is_float(), "must compute floats, but computes '{output}'");
    for input in [0, 2] {
        let ty = element_type(op.operand(input));
        ensure!(op, ty.width() <= output.width(), "cannot narrow '{ty}' to '{output}'");
        for (subscript, &size) in
            maps[input + 1].results.iter().zip(shape_of(op.operand(input + 1)))
        {
            let blocks = subscript.as_binary(AffineOp::FloorDiv);
            let (position, block) =
                blocks.map_or((subscript, Some(1)), |(it, by)| (it, by.as_constant()));
            let dimension = maps[input].results.iter().position(|it| it == position);
            let Some((dimension, block)) = dimension.zip(block.filter(|&block| block > 0)) else {
                return Err(
                    op.error(format_args!("cannot scale operand {input} along {subscript}"))
                );
            };
            let whole = shape_of(op.operand(input))[dimension];
            ensure!(
                op,
                size == DYNAMIC
                    || whole == DYNAMIC
                    || AffineOp::CeilDiv.apply(whole, block) == Some(size),
                "has {size} scales for {whole} elements in blocks of {block}"
            );
        }
    }
    Ok(())
}

pub fn map(op: Op<'_>) -> Result {
    same_shapes(op, op.operands())?;
    structured(op)
}

fn same_shapes(op: Op<'_>, operands: Values<'_>) -> Result {
    for (first, second) in operands.clone().zip(operands.skip(1)) {
        let (a, b) = (first.ty(), second.ty());
        ensure!(op, a.shape() == b.shape(), "needs one shape, but has '{a}' and '{b}'");
    }
    Ok(())
}

/// Checks that `operand` has exactly this shape.
fn has_shape(op: Op<'_>, operand: Value<'_>, shape: &[i64]) -> Result {
    let ty = operand.ty();
    ensure!(
        op,
        shape_of(operand) == shape,
        "has '{ty}' where it needs '{}'",
        op.ctx().ty(op.ctx().tensor_type(shape, ty.element().id()))
    );
    Ok(())
}

/// The shape of `operand` without some of its dimensions.
fn shape_without(op: Op<'_>, operand: Value<'_>, dimensions: &[i64]) -> Result<Shape> {
    let shape = shape_of(operand);
    ensure!(
        op,
        are_dimensions(dimensions, shape.len()),
        "has {dimensions:?}, which are not distinct dimensions of '{}'",
        operand.ty()
    );
    Ok((0..).zip(shape).filter(|(at, _)| !dimensions.contains(at)).map(|(_, &size)| size).collect())
}

pub fn reduce(op: Op<'_>) -> Result {
    let reduce = Reduce(op);
    ensure!(op, !reduce.inputs().is_empty(), "needs an input");
    ensure!(op, reduce.dimensions().is_sorted(), "needs its dimensions in ascending order");
    same_shapes(op, reduce.inputs())?;
    let shape = shape_without(op, reduce.inputs().at(0), reduce.dimensions())?;
    reduce.inits().try_for_each(|init| has_shape(op, init, &shape))?;
    structured(op)
}

pub fn broadcast(op: Op<'_>) -> Result {
    let broadcast = Broadcast(op);
    has_shape(
        op,
        broadcast.input(),
        &shape_without(op, broadcast.init(), broadcast.dimensions())?,
    )?;
    structured(op)
}

pub fn transpose(op: Op<'_>) -> Result {
    let (input, permutation) = (Transpose(op).input(), Transpose(op).permutation());
    let shape = shape_of(input);
    ensure!(
        op,
        permutation.len() == shape.len() && are_dimensions(permutation, shape.len()),
        "has {permutation:?}, which is no permutation of the dimensions of '{}'",
        input.ty()
    );
    let permuted: Shape = permutation.iter().map(|&from| shape[from as usize]).collect();
    has_shape(op, Transpose(op).init(), &permuted)?;
    structured(op)
}

pub fn softmax(op: Op<'_>) -> Result {
    let (input, output) = (Softmax(op).input().ty(), Softmax(op).output().ty());
    ensure!(
        op,
        input.has_compatible_shape(output),
        "needs one shape, but has '{input}' and '{output}'"
    );
    same_elements(op)?;
    let dimension = Softmax(op).dimension();
    ensure!(
        op,
        are_dimensions(&[dimension], input.rank().unwrap_or(0)),
        "has no dimension {dimension} in '{input}'"
    );
    destinations(op)
}

/// Checks that `operand` may have this shape, in which sizes may be dynamic.
pub(crate) fn may_have_shape(op: Op<'_>, operand: Value<'_>, shape: &[i64]) -> Result {
    if may_be_equal(shape_of(operand), shape) { Ok(()) } else { has_shape(op, operand, shape) }
}

pub(crate) fn may_be_equal(a: &[i64], b: &[i64]) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(&a, &b)| a == b || a == DYNAMIC || b == DYNAMIC)
}

/// Checks that the first two operands have one element type.
pub(crate) fn same_elements(op: Op<'_>) -> Result {
    let (input, output) = (op.operand(0).ty().element(), op.operand(1).ty().element());
    ensure!(op, input == output, "needs one element type, but has '{input}' and '{output}'");
    Ok(())
}
