//! Views of global memory. The library gives every view five dimensions.

use tilir_ir::{AttrClass, Context, DYNAMIC, Diagnostic, Loc, Op, Result, Value, ensure, joined};
use tilir_pto::ops::*;
use tilir_pto::{AddressSpace, Layout, ViewType, int_constant, space_of};

use crate::enums::spelled;
use crate::extent::Extent::{self, Known, Runtime};
use crate::extent::moved;
use crate::types::{is_pair, pointee, scalar_name};
use crate::writer::Rule::Write;
use crate::writer::{Rules, Text, Writer, put};

#[rustfmt::skip]
pub(crate) static RULES: Rules = &[
    (&[&MAKE_TENSOR_VIEW], Write(make_view)),
    (&[&PARTITION_VIEW], Write(partition)),
    (&[&GET_TENSOR_VIEW_DIM, &GET_TENSOR_VIEW_STRIDE], Write(query)),
    (&[&DECLARE_GLOBAL], Write(declare_global)),
];

const RANK: usize = 5;
/// The rows, or the columns, of a block of MX scales.
const MX_BLOCK: i64 = 16;

/// What the C++ type of a view says: the sizes and strides that are static, and the layout.
#[derive(Clone, PartialEq)]
pub(crate) struct ViewFacts {
    shape: [Option<i64>; RANK],
    strides: [Option<i64>; RANK],
    layout: Layout,
}

fn check_rank(rank: usize, loc: Loc) -> Result {
    if rank <= RANK {
        return Ok(());
    }
    Err(Diagnostic::error(
        loc,
        format_args!("a view has at most {RANK} dimensions in C++, but this has {rank}"),
    ))
}

impl ViewFacts {
    /// The type in which views pass between functions and blocks.
    pub(crate) fn general(
        ctx: &Context,
        view: &ViewType,
        layout: Option<Layout>,
        loc: Loc,
    ) -> Result<Self> {
        check_rank(view.shape.len(), loc)?;
        let mut shape = [Some(1); RANK];
        for (slot, &size) in shape.iter_mut().rev().zip(view.shape.iter().rev()) {
            *slot = (size != DYNAMIC).then_some(size);
        }
        let layout =
            layout.or_else(|| Layout::decode(ctx.attr(view.layout?))).unwrap_or(Layout::Nd);
        Ok(Self { shape, strides: [None; RANK], layout })
    }

    pub(crate) fn spelling(&self, element: &str) -> String {
        let [shape, strides] = [self.shape, self.strides]
            .map(|list| joined(list.map(|size| size.unwrap_or(-1)), ", "));
        format!(
            "GlobalTensor<{element}, pto::Shape<{shape}>, pto::Stride<{strides}>, {}>",
            spelled!(Layout, self.layout)
        )
    }
}

fn view_type(view: Value<'_>) -> Result<&ViewType> {
    view.ty().downcast().ok_or_else(|| {
        Diagnostic::error(view.loc(), format_args!("expected a view, but found '{}'", view.ty()))
    })
}

fn is_mx(layout: Layout) -> bool {
    !matches!(layout, Layout::Nd | Layout::Dn | Layout::Nz)
}

/// The sizes and strides of a view in its own rank.
struct Geometry {
    shape: Vec<Extent>,
    strides: Vec<Extent>,
    layout: Layout,
}

impl<'a> Writer<'a> {
    fn facts(&self, view: Value<'_>) -> Result<ViewFacts> {
        match self.views.get(&view.id()) {
            Some(facts) => Ok(facts.clone()),
            None => ViewFacts::general(self.ctx, view_type(view)?, None, view.loc()),
        }
    }

    fn set_facts(&mut self, view: Value<'_>, facts: ViewFacts) -> Result<Text> {
        let ty = view_type(view)?;
        let element = scalar_name(self.ctx.ty(ty.element), view.loc())?;
        let sizes = facts.shape[RANK - ty.shape.len().clamp(1, RANK)..].iter();
        let sizes = joined(
            sizes.map(|size| size.map_or(Runtime("N".into()), |size| Known(size.max(0)))),
            "x",
        );
        let alias = self.alias(
            format_args!("View{sizes}_{}", element.trim_end_matches("_t")),
            facts.spelling(element),
        );
        self.set_type(view, alias.clone());
        self.views.insert(view.id(), facts.clone());
        Ok(alias)
    }

    /// Gives a variable that will hold views such as `first` a type that fits them all.
    pub(crate) fn generalize(&mut self, variable: Value<'a>, first: Value<'a>) -> Result {
        let Some(ty) = variable.ty().downcast::<ViewType>() else { return Ok(()) };
        let layout =
            self.views.get(&first.id()).map(|facts| facts.layout).or_else(|| view_layout(first));
        let facts = ViewFacts::general(self.ctx, ty, layout, variable.loc())?;
        self.set_facts(variable, facts).map(drop)
    }

    /// A value as it goes into `variable`, or without one, to or from a function.
    pub(crate) fn passed(
        &mut self,
        value: Value<'a>,
        variable: Option<Value<'a>>,
        op: Op<'a>,
    ) -> Result<Text> {
        let (text, Some(ty)) = (self.text(value), value.ty().downcast::<ViewType>()) else {
            return Ok(self.text(value));
        };
        let (given, wanted) = match variable {
            Some(variable) => (self.facts(value)?, self.facts(variable)?),
            None => (self.facts(value)?, ViewFacts::general(self.ctx, ty, None, op.loc())?),
        };
        let (found, expected) = (given.layout.keyword(), wanted.layout.keyword());
        ensure!(
            op,
            found == expected,
            "passes a view of layout {found} where its C++ type has {expected}"
        );
        ensure!(op, !is_mx(given.layout), "cannot pass on a view of layout {found} in C++");
        if given == wanted {
            return Ok(text);
        }
        let target = self.type_of(variable.unwrap_or(value))?;
        let target =
            if variable.is_some() { target } else { self.local_type(value.ty(), op.loc())? };
        let [shape, strides] = ["Shape", "Stride"].map(|part| {
            joined((0..RANK).map(|axis| format!("{text}.Get{part}({axis})")), ", ").to_string()
        });
        Ok(format!("{target}({text}.data(), {{{shape}}}, {{{strides}}})").into())
    }

    /// Where a view starts, and what it spans. One that an op makes from a pointer needs no variable for this.
    fn geometry(&self, view: Value<'a>) -> Result<(Text, Geometry)> {
        if let Some(make) = view.defined_as::<MakeTensorView<'_>>() {
            let layout = view_layout(view).unwrap_or(Layout::Nd);
            let geometry = Geometry {
                shape: self.extents(make.shape()),
                strides: self.extents(make.strides()),
                layout,
            };
            return Ok((self.text(make.ptr()), geometry));
        }
        let (name, facts, rank) =
            (self.text(view), self.facts(view)?, view_type(view)?.shape.len());
        if is_mx(facts.layout) {
            return Err(Diagnostic::error(
                view.loc(),
                "a view of MX scales can be measured or partitioned in C++ only as 'pto.make_tensor_view' gives it",
            ));
        }
        let [shape, strides] =
            [("Shape", facts.shape), ("Stride", facts.strides)].map(|(part, known)| {
                (RANK - rank..RANK)
                    .map(|axis| {
                        known[axis].map_or_else(
                            || Runtime(format!("{name}.Get{part}({axis})").into()),
                            Known,
                        )
                    })
                    .collect()
            });
        Ok((self.pointer(view), Geometry { shape, strides, layout: facts.layout }))
    }

    /// Declares a view. Its type has all of its sizes and strides if all are constant.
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
        let mut facts = ViewFacts::general(self.ctx, view_type(view)?, Some(layout), view.loc())?;
        let is_static = shape
            .iter()
            .chain(&strides)
            .all(|extent| extent.known().is_some_and(|number| number >= 0));
        for (size, extent) in facts.shape.iter_mut().zip(&shape) {
            *size = size.and(extent.known());
        }
        if is_static {
            [facts.shape, facts.strides] =
                [&shape, &strides].map(|list| std::array::from_fn(|axis| list[axis].known()));
        }
        let (ty, name) = (self.set_facts(view, facts)?, self.name(view));
        if is_static {
            put!(self, "auto {name} = {ty}({pointer});");
        } else {
            put!(
                self,
                "auto {name} = {ty}({pointer}, {{{}}}, {{{}}});",
                joined(&shape, ", "),
                joined(&strides, ", ")
            );
        }
        Ok(())
    }

    /// Declares `part` of a matrix of MX scales, whose strides the library derives from the sizes of the `whole`.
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
        let alias = self.alias(
            "Scales",
            format!("GlobalTensor<{element}, {shape}, {strides}, {library_layout}>"),
        );
        self.set_type(view, alias.clone());
        self.views.insert(view.id(), ViewFacts::general(self.ctx, ty, Some(layout), view.loc())?);
        let name = self.name(view);
        put!(
            self,
            "auto {name} = {alias}({pointer}, {shape}({}), {strides}({}));",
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
        template: &'static str,
    ) -> Result {
        let has_pairs = is_pair(self.ctx.ty(view_type(view)?.element));
        if offset.is_none() && !has_pairs {
            return self.statements(op, template);
        }
        let (mut pointer, mut geometry) = self.geometry(view)?;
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

    /// The workspace of `syncall` as a view; the library uses sixteen elements of it.
    pub(crate) fn workspace_view(&mut self, workspace: Value<'a>) -> Result<Text> {
        let Some((element, _)) = pointee(workspace.ty()) else { return Ok(self.text(workspace)) };
        let facts = ViewFacts {
            shape: [1, 1, 1, 1, 16].map(Some),
            strides: [16, 16, 16, 16, 1].map(Some),
            layout: Layout::Nd,
        };
        let ty = self.alias(
            "Workspace",
            facts.spelling(scalar_name(self.ctx.ty(element), workspace.loc())?),
        );
        let name = self.names.variable("workspace");
        put!(self, "auto {name} = {ty}({});", self.text(workspace));
        Ok(name)
    }

    /// The type that all of `views` have or can be given.
    pub(crate) fn common_view_type(
        &mut self,
        views: tilir_ir::Values<'a>,
        op: Op<'a>,
    ) -> Result<(Text, Vec<Text>)> {
        let types = views.clone().map(|view| self.type_of(view)).collect::<Result<Vec<_>>>()?;
        if types.iter().all(|ty| *ty == types[0]) {
            return Ok((types[0].clone(), views.map(|view| self.text(view)).collect()));
        }
        let ty = self.local_type(views.at(0).ty(), op.loc())?;
        Ok((ty, views.map(|view| self.passed(view, None, op)).collect::<Result<_>>()?))
    }
}

/// The dimension along which a layout of MX scales has whole blocks.
fn blocked_axis(layout: Layout) -> Option<usize> {
    [Layout::MxAZz, Layout::MxBNn].iter().position(|&blocked| blocked == layout)
}

fn padded_scales(shape: &[Extent], layout: Layout) -> Option<[Extent; 2]> {
    let mut sizes: [Extent; 2] = <&[Extent; 2]>::try_from(shape).ok()?.clone();
    if let Some(axis) = blocked_axis(layout) {
        sizes[axis] = sizes[axis].blocks(MX_BLOCK, MX_BLOCK - 1).times(&Known(MX_BLOCK));
    }
    Some(sizes)
}

fn make_view<'a>(w: &mut Writer<'a>, op: Op<'a>) -> Result {
    let view = op.result(0);
    let needs_no_variable =
        |user: Op<'_>| user.is(&PARTITION_VIEW) || user.cast::<ViewQuery<'_>>().is_some();
    if view.users().all(needs_no_variable) {
        return Ok(());
    }
    let (pointer, geometry) = w.geometry(view)?;
    if is_mx(geometry.layout) {
        return w.define_scales(view, &pointer, &geometry.shape, &geometry);
    }
    w.define_view(view, &pointer, geometry)
}

fn partition<'a>(w: &mut Writer<'a>, op: Op<'a>) -> Result {
    let partition = PartitionView(op);
    let (base, whole) = w.geometry(partition.source())?;
    let (offsets, shape) = (w.extents(partition.offsets()), w.extents(partition.sizes()));
    let terms: Vec<_> = match (blocked_axis(whole.layout), &whole.shape[..], &offsets[..]) {
        (Some(axis), [_, _], [_, _]) => {
            let within = 1 - axis;
            [offsets[axis].blocks(MX_BLOCK, 0).times(&whole.shape[within]), offsets[within].clone()]
                .map(|term| term.times(&Known(MX_BLOCK)))
                .into()
        }
        _ => offsets
            .iter()
            .zip(&whole.strides)
            .map(|(offset, stride)| offset.times(stride))
            .collect(),
    };
    let pointer = moved(&base, &terms);
    let named =
        op.attr("layout").or_else(|| Some(w.ctx.attr(view_type(op.result(0)).ok()?.layout?)));
    let layout = named.and_then(Layout::decode).unwrap_or(whole.layout);
    if is_mx(layout) {
        return w.define_scales(op.result(0), &pointer, &shape, &Geometry { layout, ..whole });
    }
    w.define_view(op.result(0), &pointer, Geometry { shape, strides: whole.strides, layout })
}

fn query<'a>(w: &mut Writer<'a>, op: Op<'a>) -> Result {
    let (_, geometry) = w.geometry(op.operand(0))?;
    let extents = if op.is(&GET_TENSOR_VIEW_DIM) { geometry.shape } else { geometry.strides };
    let (last, others) =
        extents.split_last().ok_or_else(|| op.error("needs a view with a dimension"))?;
    let chosen = match int_constant(op.operand(1)) {
        Some(axis) => {
            usize::try_from(axis).ok().and_then(|axis| others.get(axis)).unwrap_or(last).to_string()
        }
        None => {
            let index = w.text(op.operand(1));
            let tests = others
                .iter()
                .enumerate()
                .map(|(axis, extent)| format!("{index} == {axis} ? {extent} : "));
            tests.chain([last.to_string()]).collect()
        }
    };
    w.define(op.result(0), chosen)
}

/// A view of a queue's slot, which gets its address later.
fn declare_global<'a>(w: &mut Writer<'a>, op: Op<'a>) -> Result {
    let (view, ty) = (op.result(0), view_type(op.result(0))?);
    ensure!(op, !ty.shape.contains(&DYNAMIC), "needs a static shape to be written as C++");
    let given = op.attr("__pto.globaltensor_strides").and_then(|strides| strides.as_ints());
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
