//! The ops that make, cut and measure views of global memory, and the views that transfers go
//! through.
//!
//! Views are declared as ptoas declares them, with their types in full: its board-test generator
//! reads from that text how large each buffer is, and which ones the kernel writes.

use tilir_ir::{AttrClass, DYNAMIC, Diagnostic, Op, Result, Value, ensure, joined};
use tilir_pto::ops::*;
use tilir_pto::{AddressSpace, Elements, Layout, int_constant, marks, space_of};

use crate::enums::spelled;
use crate::extent::Extent::{self, Known, Runtime};
use crate::extent::offset_by;
use crate::template::Template;
use crate::tiles::VALID_SIZES;
use crate::types::scalar_name;
use crate::view_types::{RANK, ROWS, ViewParams, check_rank, global_tensor, view_type};
use crate::writer::Rule::Custom;
use crate::writer::{Rules, Text, Writer, put};

#[rustfmt::skip]
pub(crate) static RULES: Rules = &[
    (&[&MAKE_TENSOR_VIEW], Custom(make_view)),
    (&[&PARTITION_VIEW], Custom(partition)),
    (&[&GET_TENSOR_VIEW_DIM, &GET_TENSOR_VIEW_STRIDE], Custom(query)),
    (&[&DECLARE_GLOBAL], Custom(declare_global)),
];

/// The board-test generator follows a pointer from view to view only through this name.
const DATA_OF_VIEW: &str = "#define PTOAS__GLOBAL_TENSOR_DATA(view) (view).data()\n";

/// The sizes and strides of a view in its own rank.
struct Geometry {
    shape: Vec<Extent>,
    strides: Vec<Extent>,
    layout: Layout,
}

impl Geometry {
    /// Describes the same memory in the way that the library needs for `tile`.
    fn fit_to(&mut self, fit: ViewFit, tile: &str) {
        self.layout = fit.layout;
        match fit.shape {
            ViewShape::Dense([rows, cols]) => {
                let strides = if fit.layout == Layout::Dn { [1, rows] } else { [cols, 1] };
                (self.shape, self.strides) =
                    ([rows, cols].map(Known).into(), strides.map(Known).into());
            }
            ViewShape::Cut { to, is_cut } => {
                let last_two = self.shape.iter_mut().rev().zip([1, 0]);
                for (size, axis) in last_two.filter(|&(_, axis)| is_cut[axis]) {
                    let valid = || Runtime(format!("{tile}.{}()", VALID_SIZES[axis]).into());
                    *size = to[axis].map_or_else(valid, Known);
                }
            }
        }
    }
}

impl<'a> Writer<'a> {
    /// A pointer to where a view starts.
    fn start_of(&mut self, view: Value<'a>, layout: Layout) -> Result<Text> {
        if let Some(make) = view.defined_as::<MakeTensorView<'_>>().filter(|_| layout.is_mx()) {
            return Ok(self.text(make.ptr()));
        }
        self.require(DATA_OF_VIEW);
        let element = scalar_name(self.ctx.ty(view_type(view)?.element), view.loc())?;
        let view = self.text(view);
        let name = self.names.part_of(&view, "data");
        put!(self, "__gm__ {element}* {name} = PTOAS__GLOBAL_TENSOR_DATA({view});");
        Ok(name)
    }

    /// What a view spans. One that an op makes from a pointer needs no variable for this.
    fn geometry(&self, view: Value<'a>) -> Result<Geometry> {
        if let Some(make) = view.defined_as::<MakeTensorView<'_>>() {
            return Ok(Geometry {
                shape: self.extents(make.shape()),
                strides: self.extents(make.strides()),
                layout: view_layout(view).unwrap_or(Layout::Nd),
            });
        }
        let (name, params, rank) =
            (self.text(view), self.view_params(view)?, view_type(view)?.shape.len());
        if params.layout.is_mx() {
            return Err(Diagnostic::error(
                view.loc(),
                "a view of MX scales can be measured or partitioned in C++ only as 'pto.make_tensor_view' gives it",
            ));
        }
        let [shape, strides] =
            [("Shape", params.shape), ("Stride", params.strides)].map(|(part, known)| {
                (RANK - rank..RANK)
                    .map(|axis| {
                        known[axis].map_or_else(
                            || Runtime(format!("{name}.Get{part}({axis})").into()),
                            Known,
                        )
                    })
                    .collect()
            });
        Ok(Geometry { shape, strides, layout: params.layout })
    }

    /// Declares a view.
    fn define_view(&mut self, view: Value<'a>, pointer: &str, geometry: Geometry) -> Result {
        let Geometry { mut shape, mut strides, layout } = geometry;
        check_rank(shape.len(), view.loc())?;
        while shape.len() < RANK {
            strides.insert(
                0,
                shape
                    .first()
                    .zip(strides.first())
                    .map_or(Known(1), |(size, stride)| size.times(stride)),
            );
            shape.insert(0, Known(1));
        }
        let mut params = ViewParams::general(self.ctx, view_type(view)?, Some(layout), view.loc())?;
        for (size, extent) in params.shape.iter_mut().zip(&shape) {
            *size = size.and(extent.known());
        }
        let is_constant = |extent: &Extent| extent.known().is_some_and(|number| number >= 0);
        if shape.iter().chain(&strides).all(is_constant) {
            let [sizes, steps] =
                [&shape, &strides].map(|list| std::array::from_fn(|axis| list[axis].known()));
            if params.shape[ROWS..].contains(&None) && takes_dynamic_sizes(view) {
                params.shape[..ROWS].copy_from_slice(&sizes[..ROWS]);
            } else {
                [params.shape, params.strides] = [sizes, steps];
            }
        }
        let is_static = !params.strides.contains(&None);
        let part_types = params.part_types();
        let (ty, name) = (self.set_view_params(view, params)?, self.name(view));
        if is_static && !view.users().any(|user| user.is(&PARTITION_VIEW)) {
            put!(self, "auto {name} = {ty}({pointer}, {{}}, {{}});");
            return Ok(());
        }
        let parts = ["shape", "strides"].map(|part| self.names.part_of(&name, part));
        for ((part, ty), extents) in parts.iter().zip(part_types).zip([shape, strides]) {
            put!(self, "auto {part} = {ty}({});", joined(&extents, ", "));
        }
        put!(self, "{ty} {name} = {ty}({pointer}, {}, {});", parts[0], parts[1]);
        Ok(())
    }

    /// Declares `part` of a matrix of MX scales, whose strides the library derives from the sizes
    /// of the `whole`.
    fn define_scales(
        &mut self,
        view: Value<'a>,
        pointer: &str,
        part: &[Extent],
        whole: &Geometry,
    ) -> Result {
        let (layout, ty) = (whole.layout, view_type(view)?);
        let [part, whole] = [part, &whole.shape].map(|shape| padded_scales(shape, layout));
        let (Some(part), Some(whole)) = (part, whole) else {
            return Err(Diagnostic::error(
                view.loc(),
                "a view of MX scales needs two dimensions in C++",
            ));
        };
        let (element, library_layout) =
            (scalar_name(self.ctx.ty(ty.element), view.loc())?, spelled!(Layout, layout));
        let [shape, strides] =
            [("TileShape2D", &part), ("BaseShape2D", &whole)].map(|(template, sizes)| {
                let [rows, cols] =
                    sizes[0].known().zip(sizes[1].known()).map_or([-1, -1], <[i64; 2]>::from);
                format!("{template}<{element}, {rows}, {cols}, {library_layout}>")
            });
        let spelling: Text = global_tensor(element, &shape, &strides, layout).into();
        self.set_type(view, spelling.clone());
        self.views.insert(view.id(), ViewParams::general(self.ctx, ty, Some(layout), view.loc())?);
        let name = self.name(view);
        put!(
            self,
            "{spelling} {name} = {spelling}({pointer}, {shape}({}), {strides}({}));",
            joined(&part, ", "),
            joined(&whole, ", ")
        );
        Ok(())
    }

    /// Writes a load or a store between `view`, moved by `offset` bytes, and `tile`.
    pub(crate) fn transfer(
        &mut self,
        op: Op<'a>,
        view: Value<'a>,
        tile: Value<'a>,
        offset: Option<Value<'a>>,
        template: Template,
    ) -> Result {
        let has_pairs = Elements::FP4.holds(self.ctx.ty(view_type(view)?.element));
        let fit = ViewFit::of(op, self.view_params(view)?.layout)?;
        if offset.is_none() && !has_pairs && fit.is_none() {
            return self.statements(op, template);
        }
        let mut geometry = self.geometry(view)?;
        let mut pointer = self.start_of(view, geometry.layout)?;
        if let Some(fit) = fit {
            geometry.fit_to(fit, &self.text(tile));
        }
        if let Some(offset) = offset {
            pointer = format!(
                "(decltype({pointer}))((__gm__ uint8_t*){pointer} + {})",
                self.text(offset)
            )
            .into();
        }
        if has_pairs {
            ensure!(
                op,
                geometry.layout != Layout::Nz,
                "has no C++ for 4-bit floats in a view of layout nz"
            );
            let packed =
                geometry.shape.len().saturating_sub(1 + usize::from(geometry.layout == Layout::Dn));
            let counts_singly = space_of(tile) == Some(AddressSpace::Vec);
            for (axis, (size, stride)) in
                geometry.shape.iter_mut().zip(&mut geometry.strides).enumerate()
            {
                if axis != packed {
                    *stride = stride.times(&Known(2));
                } else if counts_singly {
                    *size = size.times(&Known(2));
                }
            }
        }
        self.rebinding(view, |w| {
            w.define_view(view, &pointer, geometry)?;
            w.statements(op, template)
        })
    }
}

fn padded_scales(shape: &[Extent], layout: Layout) -> Option<[Extent; 2]> {
    let mut sizes: [Extent; 2] = <&[Extent; 2]>::try_from(shape).ok()?.clone();
    if let Some(axis) = layout.blocked_axis() {
        sizes[axis] = sizes[axis].blocks(BOX_ROWS, BOX_ROWS - 1).times(&Known(BOX_ROWS));
    }
    Some(sizes)
}

/// Whether all users of a view work with sizes that its type leaves open. Its C++ type then leaves
/// them open too, as that of ptoas does, since the board-test generator takes the first static shape
/// for each buffer whose size it cannot find.
fn takes_dynamic_sizes(view: Value<'_>) -> bool {
    view.users().all(|user| user.is(&TLOAD) || user.is(&TSTORE) || only_cuts_or_measures(user))
}

fn only_cuts_or_measures(user: Op<'_>) -> bool {
    user.is(&PARTITION_VIEW) || user.cast::<ViewQuery<'_>>().is_some()
}

fn make_view<'a>(w: &mut Writer<'a>, op: Op<'a>) -> Result {
    let view = MakeTensorView(op).result();
    let (pointer, geometry) = (w.text(MakeTensorView(op).ptr()), w.geometry(view)?);
    if !geometry.layout.is_mx() {
        w.define_view(view, &pointer, geometry)
    } else if view.users().all(only_cuts_or_measures) {
        Ok(())
    } else {
        w.define_scales(view, &pointer, &geometry.shape, &geometry)
    }
}

fn partition<'a>(w: &mut Writer<'a>, op: Op<'a>) -> Result {
    let partition = PartitionView(op);
    let whole = w.geometry(partition.source())?;
    let base = w.start_of(partition.source(), whole.layout)?;
    let (offsets, shape) = (w.extents(partition.offsets()), w.extents(partition.sizes()));
    let terms: Vec<_> = match (whole.layout.blocked_axis(), &whole.shape[..], &offsets[..]) {
        (Some(axis), [_, _], [_, _]) => {
            let within = 1 - axis;
            [offsets[axis].blocks(BOX_ROWS, 0).times(&whole.shape[within]), offsets[within].clone()]
                .map(|term| term.times(&Known(BOX_ROWS)))
                .into()
        }
        _ => offsets
            .iter()
            .zip(&whole.strides)
            .map(|(offset, stride)| offset.times(stride))
            .collect(),
    };
    let pointer = offset_by(&base, &terms);
    let named =
        op.attr("layout").or_else(|| Some(w.ctx.attr(view_type(partition.result()).ok()?.layout?)));
    let layout = named.and_then(Layout::decode).unwrap_or(whole.layout);
    if layout.is_mx() {
        return w.define_scales(
            partition.result(),
            &pointer,
            &shape,
            &Geometry { layout, ..whole },
        );
    }
    w.define_view(partition.result(), &pointer, Geometry { shape, strides: whole.strides, layout })
}

fn query<'a>(w: &mut Writer<'a>, op: Op<'a>) -> Result {
    let query = ViewQuery(op);
    let geometry = w.geometry(query.tensor_view())?;
    let extents = if op.is(&GET_TENSOR_VIEW_DIM) { geometry.shape } else { geometry.strides };
    let (last, others) =
        extents.split_last().ok_or_else(|| op.error("needs a view with a dimension"))?;
    let chosen = match int_constant(query.dim_index()) {
        Some(axis) => {
            usize::try_from(axis).ok().and_then(|axis| others.get(axis)).unwrap_or(last).to_string()
        }
        None => {
            let index = w.text(query.dim_index());
            let tests = others
                .iter()
                .enumerate()
                .map(|(axis, extent)| format!("{index} == {axis} ? {extent} : "));
            tests.chain([last.to_string()]).collect()
        }
    };
    w.define(query.result(), chosen)
}

/// A view of a queue's slot, which gets its address later.
fn declare_global<'a>(w: &mut Writer<'a>, op: Op<'a>) -> Result {
    let (view, ty) = (DeclareGlobal(op).entry(), view_type(DeclareGlobal(op).entry())?);
    ensure!(op, !ty.shape.contains(&DYNAMIC), "needs a static shape to be written as C++");
    let given = op.attr(marks::SLOT_STRIDES).and_then(|strides| strides.as_ints());
    let dense = |axis: usize| {
        ty.shape[axis + 1..].iter().fold(1, |product: i64, &size| product.saturating_mul(size))
    };
    check_rank(ty.shape.len(), op.loc())?;
    let strides = (0..ty.shape.len()).map(|axis| {
        Known(given.and_then(|given| given.get(axis).copied()).unwrap_or_else(|| dense(axis)))
    });
    let shape = ty.shape.iter().copied().map(Known).collect();
    let layout = op
        .attr("layout")
        .and_then(Layout::decode)
        .or_else(|| view_layout(view))
        .unwrap_or(Layout::Nd);
    w.define_view(view, "nullptr", Geometry { shape, strides: strides.collect(), layout })
}
