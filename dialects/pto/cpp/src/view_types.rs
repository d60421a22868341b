//! The C++ types of views, which say more than their types in the IR, and conversions between them.
//! The library gives every view five dimensions.

use std::fmt::{self, Display};

use tilir_ir::{AttrClass, Context, DYNAMIC, Diagnostic, Loc, Op, Result, Value, ensure, joined};
use tilir_pto::ops::view_layout;
use tilir_pto::{Layout, ViewType};

use crate::enums::spelled;
use crate::types::{pointee, scalar_name};
use crate::writer::{Text, Writer, put};

pub(crate) const RANK: usize = 5;
/// The dimension that counts a matrix's rows. The next is the last, and counts its columns.
pub(crate) const ROWS: usize = 3;

/// The parameters of a view's C++ type: the sizes and strides that are static, and the layout.
#[derive(Clone, PartialEq)]
pub(crate) struct ViewParams {
    pub(crate) shape: [Option<i64>; RANK],
    pub(crate) strides: [Option<i64>; RANK],
    pub(crate) layout: Layout,
}

pub(crate) fn check_rank(rank: usize, loc: Loc) -> Result {
    if rank <= RANK {
        return Ok(());
    }
    Err(Diagnostic::error(
        loc,
        format_args!("a view has at most {RANK} dimensions in C++, but this has {rank}"),
    ))
}

impl ViewParams {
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

    /// The types of the view's shape and of its strides.
    pub(crate) fn part_types(&self) -> [impl Display + use<>; 2] {
        [("Shape", self.shape), ("Stride", self.strides)].map(|(template, list)| {
            let [a, b, c, d, e] = list.map(|size| size.unwrap_or(-1));
            fmt::from_fn(move |f| write!(f, "pto::{template}<{a}, {b}, {c}, {d}, {e}>"))
        })
    }

    pub(crate) fn spelling(&self, element: &str) -> String {
        let [shape, strides] = self.part_types();
        global_tensor(element, shape, strides, self.layout)
    }
}

/// The type of a view, given those of its parts.
pub(crate) fn global_tensor(
    element: &str,
    shape: impl Display,
    strides: impl Display,
    layout: Layout,
) -> String {
    format!("GlobalTensor<{element}, {shape}, {strides}, {}>", spelled!(Layout, layout))
}

pub(crate) fn view_type(view: Value<'_>) -> Result<&ViewType> {
    view.ty().downcast().ok_or_else(|| {
        Diagnostic::error(view.loc(), format_args!("expected a view, but found '{}'", view.ty()))
    })
}

impl<'a> Writer<'a> {
    pub(crate) fn view_params(&self, view: Value<'_>) -> Result<ViewParams> {
        match self.views.get(&view.id()) {
            Some(params) => Ok(params.clone()),
            None => ViewParams::general(self.ctx, view_type(view)?, None, view.loc()),
        }
    }

    pub(crate) fn set_view_params(&mut self, view: Value<'_>, params: ViewParams) -> Result<Text> {
        let element = scalar_name(self.ctx.ty(view_type(view)?.element), view.loc())?;
        let spelling: Text = params.spelling(element).into();
        self.set_type(view, spelling.clone());
        self.views.insert(view.id(), params);
        Ok(spelling)
    }

    /// Gives a variable that will hold views such as `first` a type that fits them all.
    pub(crate) fn generalize(&mut self, variable: Value<'a>, first: Value<'a>) -> Result {
        let Some(ty) = variable.ty().downcast::<ViewType>() else { return Ok(()) };
        let layout =
            self.views.get(&first.id()).map(|params| params.layout).or_else(|| view_layout(first));
        let params = ViewParams::general(self.ctx, ty, layout, variable.loc())?;
        self.set_view_params(variable, params).map(drop)
    }

    /// The expression that converts a value to the type of `variable` or, without one, to the type
    /// in which functions pass it.
    pub(crate) fn converted(
        &mut self,
        value: Value<'a>,
        variable: Option<Value<'a>>,
        op: Op<'a>,
    ) -> Result<Text> {
        let text = self.text(value);
        let Some(ty) = value.ty().downcast::<ViewType>() else { return Ok(text) };
        let given = self.view_params(value)?;
        let wanted = match variable {
            Some(variable) => self.view_params(variable)?,
            None => ViewParams::general(self.ctx, ty, None, op.loc())?,
        };
        let (found, expected) = (given.layout.keyword(), wanted.layout.keyword());
        ensure!(
            op,
            found == expected,
            "passes a view of layout {found} where its C++ type has {expected}"
        );
        ensure!(op, !given.layout.is_mx(), "cannot pass on a view of layout {found} in C++");
        if given == wanted {
            return Ok(text);
        }
        let target = match variable {
            Some(variable) => self.type_of(variable)?,
            None => self.local_type(value.ty(), op.loc())?,
        };
        let [shape, strides] = ["Shape", "Stride"].map(|part| {
            joined((0..RANK).map(|axis| format!("{text}.Get{part}({axis})")), ", ").to_string()
        });
        Ok(format!("{target}({text}.data(), {{{shape}}}, {{{strides}}})").into())
    }

    /// The workspace of `syncall` as a view; the library uses sixteen elements of it.
    pub(crate) fn workspace_view(&mut self, workspace: Value<'a>) -> Result<Text> {
        let Some((element, _)) = pointee(workspace.ty()) else { return Ok(self.text(workspace)) };
        let params = ViewParams {
            shape: [1, 1, 1, 1, 16].map(Some),
            strides: [16, 16, 16, 16, 1].map(Some),
            layout: Layout::Nd,
        };
        let ty = params.spelling(scalar_name(self.ctx.ty(element), workspace.loc())?);
        let name = self.names.variable("workspace");
        put!(self, "auto {name} = {ty}({}, {{}}, {{}});", self.text(workspace));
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
        Ok((ty, views.map(|view| self.converted(view, None, op)).collect::<Result<_>>()?))
    }
}
