//! Gives views of global memory their layouts.

use hashbrown::HashMap;
use petgraph::unionfind::UnionFind;
use tilir_ir::conversion::TypeConverter;
use tilir_ir::{AttrClass, AttrId, Op, Result, SymbolTables, Value, ValueId, match_op};
use tilir_pass::{Pass, PassContext, PassResult, pass};
use tilir_pto::location::control_flows;
use tilir_pto::ops::{BOX_ROWS, MakeTensorView, PartitionView, TLoad, TStore, ViewGeometry};
use tilir_pto::{
    AddressSpace, BLOCK_BYTES, BLayout, Elements, Layout, SLayout, ViewType, element_bytes,
};

use super::{convert_types, tile_type};

/// Inherent on a view, and discardable on its loads and stores.
const LAYOUT: &str = MakeTensorView::ATTRS.layout.name;
const INFERRED: &str = "pto.inferred_layout";

pass! {
    /// Gives a layout to each view of global memory that names none, and to its loads and stores.
    ///
    /// The dimension whose stride is 1 decides between `nd` and `dn`, and constant sizes and strides
    /// show `nz`. Where they allow two layouts, the tiles that use the view decide.
    /// Any layout but `nd` goes into the types of the view and of all
    /// that is made from it, through loops, branches and calls.
    pub struct InferLayout: "pto-infer-layout" {}
}

impl Pass for InferLayout {
    fn run(&self, cx: &mut PassContext<'_>) -> PassResult {
        let ctx = cx.ir.ctx().clone();
        let (mut marks, mut made) = (Vec::new(), Vec::new());
        for make in cx.op().walk().filter_map(Op::cast::<MakeTensorView<'_>>) {
            let view = make.result();
            let named = make.layout().map(|layout| Layout::encode(&ctx, layout));
            let named = named.or_else(|| view.ty().downcast::<ViewType>()?.layout);
            let layout = named.unwrap_or_else(|| Layout::encode(&ctx, inferred(make)));
            made.push((view, layout));
            if Layout::decode(ctx.attr(layout)).is_some() {
                let ops = transfers(view).into_iter().map(|(op, _)| op).chain([make.0]);
                let unmarked = ops.filter(|op| op.attr(LAYOUT).is_none());
                marks.extend(unmarked.map(|op| (op.id(), layout, named.is_none())));
            }
        }
        let plain = Layout::encode(&ctx, Layout::Nd);
        if made.iter().any(|&(_, layout)| layout != plain) {
            let layouts = propagate(cx.op(), &made)?;
            let types = TypeConverter::default().value_rule(|value| {
                let view =
                    value.ty().downcast::<ViewType>().filter(|view| view.layout.is_none())?;
                let layout = *layouts.get(&value.id()).filter(|&&layout| layout != plain)?;
                Some(ctx.dialect_type(ViewType { layout: Some(layout), ..view.clone() }))
            });
            convert_types(cx.ir, cx.root, types)?;
        }
        for (op, layout, is_inferred) in marks {
            cx.ir.set_attr(op, LAYOUT, layout);
            if is_inferred {
                cx.ir.set_attr(op, INFERRED, AttrId::from_bool(true));
            }
        }
        Ok(())
    }
}

/// The loads and stores of a view and of its partitions, each with its tile.
fn transfers(view: Value<'_>) -> Vec<(Op<'_>, Value<'_>)> {
    let (mut views, mut transfers) = (vec![view], Vec::new());
    while let Some(view) = views.pop() {
        for user in view.users() {
            match_op!(user, {
                partition @ PartitionView => views.push(partition.result()),
                load @ TLoad => transfers.push((user, load.dst())),
                store @ TStore => transfers.push((user, store.src())),
                _ => {},
            });
        }
    }
    transfers
}

/// The layout that suits a tile that is loaded or stored, if only one does.
fn preferred_layout(tile: Value<'_>) -> Option<Layout> {
    let (ctx, tile) = (tile.ty().ctx(), tile_type(tile)?);
    let holds_scales = Elements::E8M0.holds(ctx.ty(tile.element));
    match (tile.space, tile.config.blayout, tile.config.slayout) {
        (AddressSpace::Vec, BLayout::RowMajor, _) => Some(Layout::Nd),
        (AddressSpace::Vec, BLayout::ColMajor, _) => Some(Layout::Dn),
        (AddressSpace::Mat, BLayout::RowMajor, SLayout::ColMajor) => Some(Layout::Dn),
        (AddressSpace::Mat, BLayout::RowMajor, SLayout::RowMajor)
            if holds_scales && tile.rows > 1 =>
        {
            Some(Layout::MxAZz)
        }
        (AddressSpace::Mat, BLayout::ColMajor, SLayout::ColMajor) if holds_scales => {
            Some(Layout::MxBNn)
        }
        _ => None,
    }
}

fn inferred(make: MakeTensorView<'_>) -> Layout {
    let view = make.result();
    let Some(geometry) = ViewGeometry::of(view) else { return Layout::Nd };
    let mut preferences =
        transfers(view).into_iter().filter_map(|(_, tile)| preferred_layout(tile));
    let wanted = preferences.next().filter(|&first| preferences.all(|other| other == first));
    let constants = |list: &[Option<i64>]| list.iter().copied().collect::<Option<Vec<_>>>();
    if let Some((shape, strides)) = constants(&geometry.sizes).zip(constants(&geometry.strides)) {
        if let Some(scales) = wanted.filter(|layout| layout.is_mx()) {
            return scales;
        }
        let element = view.ty().downcast::<ViewType>().map(|ty| view.ty().ctx().ty(ty.element));
        let block = element.and_then(element_bytes).map_or(0, |bytes| BLOCK_BYTES / bytes);
        if is_boxed(&shape, &strides, block) {
            return Layout::Nz;
        }
    }
    geometry.implied_layout(wanted == Some(Layout::Dn))
}

/// Whether a view is `[batch, column of boxes, box, row, element]`, with rows of `block` elements.
/// A view of a single box counts as `nd`.
fn is_boxed(shape: &[i64], strides: &[i64], block: i64) -> bool {
    let (&[_, columns, boxes, rows, cols], &[batch_step, column_step, box_step, row_step, 1]) =
        (shape, strides)
    else {
        return false;
    };
    block > 0
        && [rows, cols, row_step, box_step] == [BOX_ROWS, block, block, BOX_ROWS * block]
        && (columns, boxes) != (1, 1)
        && column_step >= boxes.saturating_mul(box_step)
        && [batch_step % block, column_step % block] == [0, 0]
}

/// The pairs of values that must have one layout because of `op`.
fn flows<'a>(op: Op<'a>, symbols: &SymbolTables) -> Vec<(Value<'a>, Value<'a>)> {
    if let Some(partition) = op.cast::<PartitionView<'_>>() {
        vec![(partition.source(), partition.result())]
    } else if let Some(select) = op.cast::<tilir_arith::SelectOp<'_>>() {
        vec![(select.true_value(), select.result()), (select.false_value(), select.result())]
    } else if op.num_regions() > 0 {
        control_flows(op).into_iter().map(|flow| (flow.from, flow.to)).collect()
    } else if op.callee().is_some()
        && let Some(body) = op.resolve_callee(symbols).and_then(Op::callable_body)
    {
        let returns = body.blocks().filter_map(|block| block.last_op());
        let returned = returns.filter(|exit| exit.is(&tilir_func::RETURN));
        let results = returned.flat_map(|exit| exit.operands().zip(op.results()));
        op.call_arguments().into_iter().flatten().zip(body.arguments()).chain(results).collect()
    } else {
        Vec::new()
    }
}

/// The layout of each value that flows from, or is merged with, one of the views in `made`.
fn propagate<'a>(root: Op<'a>, made: &[(Value<'a>, AttrId)]) -> Result<HashMap<ValueId, AttrId>> {
    let symbols = SymbolTables::under(root);
    let is_view = |pair: &(Value<'_>, Value<'_>)| pair.0.ty().downcast::<ViewType>().is_some();
    let pairs = root.walk().flat_map(|op| flows(op, &symbols)).filter(is_view);
    let mut indices = HashMap::new();
    let mut index_of = |value: Value<'_>| {
        let next = indices.len();
        *indices.entry(value.id()).or_insert(next)
    };
    let pairs: Vec<_> = pairs.map(|(from, to)| (index_of(from), index_of(to))).collect();
    let made: Vec<_> = made.iter().map(|&(view, layout)| (index_of(view), view, layout)).collect();
    let mut classes = UnionFind::new(indices.len());
    pairs.into_iter().for_each(|(from, to)| _ = classes.union(from, to));

    let mut layouts = HashMap::new();
    for (index, view, layout) in made {
        let (first, wanted) = *layouts.entry(classes.find_mut(index)).or_insert((view, layout));
        if let Some(make) = view.defining_op().filter(|_| layout != wanted) {
            let [own, other] = [layout, wanted].map(|layout| root.ctx().attr(layout));
            let message =
                format!("has {own}, but a branch, loop or call joins it to a view with {other}");
            return Err(make.error(message).with_note(first.loc(), "the other view is made here"));
        }
    }
    let layout_of = |(value, index)| Some((value, layouts.get(&classes.find_mut(index))?.1));
    Ok(indices.into_iter().filter_map(layout_of).collect())
}
