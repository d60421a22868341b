//! Writing single TOSA ops, with their types.

use std::fmt::{self, Display};

use super::{Draft, list};

#[derive(Clone, PartialEq)]
pub struct TensorType {
    pub dims: Vec<usize>,
    pub element: &'static str,
}

pub fn tensor(dims: &[usize], element: &'static str) -> TensorType {
    TensorType { dims: dims.into(), element }
}

impl TensorType {
    pub fn count(&self) -> usize {
        self.dims.iter().product()
    }

    pub fn with_extent(&self, axis: usize, extent: usize) -> Self {
        let mut ty = self.clone();
        ty.dims[axis] = extent;
        ty
    }

    pub fn with_element(&self, element: &'static str) -> Self {
        tensor(&self.dims, element)
    }
}

impl Display for TensorType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "tensor<")?;
        self.dims.iter().try_for_each(|extent| write!(f, "{extent}x"))?;
        write!(f, "{}>", self.element)
    }
}

/// A value that has been written.
#[derive(Clone)]
pub struct Tensor {
    pub name: String,
    pub ty: TensorType,
}

impl Tensor {
    /// The extents of an image.
    pub fn nhwc(&self) -> [usize; 4] {
        self.ty.dims[..].try_into().expect("an image has four axes")
    }
}

/// Writes `@main`, which takes a tensor of `ty`, passes it through `layer` `size` times, and returns a number.
///
/// Reducing the last tensor spares the generators from knowing its type in advance.
pub fn graph(
    d: &mut Draft<'_>,
    ty: TensorType,
    size: usize,
    mut layer: impl FnMut(&mut Draft<'_>, Tensor) -> Tensor,
) {
    let result = tensor(&vec![1; ty.dims.len()], ty.element);
    writeln!(d, "func.func @main(%input: {ty}) -> {result} {{");
    let mut x = (0..size).fold(Tensor { name: "%input".into(), ty }, |x, _| layer(d, x));
    if matches!(x.ty.element, "f32" | "i8") {
        for axis in 0..x.ty.dims.len() {
            let attrs = format!("axis = {axis} : i32");
            x = d.tosa("reduce_max", &[&x], &attrs, x.ty.with_extent(axis, 1));
        }
    } else {
        x = d.slice(&x, &vec![0; result.dims.len()], result.clone());
    }
    writeln!(d, "  return {} : {result}\n}}", x.name);
}

impl Draft<'_> {
    pub(super) fn tosa(
        &mut self,
        name: &str,
        operands: &[&Tensor],
        attrs: &str,
        ty: TensorType,
    ) -> Tensor {
        let (names, types) = (operands.iter().map(|it| &it.name), operands.iter().map(|it| &it.ty));
        let attrs = if attrs.is_empty() { String::new() } else { format!(" {{{attrs}}}") };
        let name =
            self.op(format_args!("tosa.{name} {}{attrs} : ({}) -> {ty}", list(names), list(types)));
        Tensor { name, ty }
    }

    /// A constant whose attribute is written by `values`.
    pub(super) fn constant_by(&mut self, ty: TensorType, values: impl FnOnce(&mut Self)) -> Tensor {
        let name = format!("%{}", self.name());
        write!(self, "  {name} = \"tosa.const\"() <{{values = ");
        values(self);
        writeln!(self, " : {ty}}}> : () -> {ty}");
        Tensor { name, ty }
    }

    pub(super) fn constant(&mut self, values: impl Display, ty: TensorType) -> Tensor {
        self.constant_by(ty, |d| write!(d, "dense<{values}>"))
    }

    /// A constant with one element, such as a zero point.
    pub(super) fn single(&mut self, value: impl Display, element: &'static str) -> Tensor {
        self.constant(value, tensor(&[1], element))
    }

    /// A constant of floats that are all the same, and at most `reach` from zero.
    pub(super) fn splat(&mut self, reach: f32, ty: TensorType) -> Tensor {
        let value = self.weight() * reach;
        self.constant(format_args!("{value:.6e}"), ty)
    }

    /// The digits of `count` floats of either sign, between 1/128 and 1/32.
    pub(super) fn hex_floats(&mut self, count: usize) {
        for left in (1..=count).rev().step_by(2) {
            let pair =
                (self.rng.u64(..) & 0x80ff_ffff_80ff_ffff | 0x3c00_0000_3c00_0000).swap_bytes();
            match left {
                1 => write!(self, "{:08X}", pair as u32),
                _ => write!(self, "{pair:016X}"),
            }
        }
    }

    /// A constant of floats that all differ.
    pub(super) fn weights(&mut self, ty: TensorType) -> Tensor {
        let count = ty.count();
        self.constant_by(ty, |d| {
            write!(d, "dense<\"0x");
            d.hex_floats(count);
            write!(d, "\">");
        })
    }

    /// An op on `x`, some shapes, and perhaps a tensor after those.
    fn with_shapes(
        &mut self,
        name: &str,
        x: &Tensor,
        shapes: &[&[usize]],
        last: Option<&Tensor>,
        ty: TensorType,
    ) -> Tensor {
        let mut operands = vec![(x.name.clone(), x.ty.to_string())];
        for shape in shapes {
            let (rank, values) = (shape.len(), list(*shape));
            let name = self.op(format_args!(
                "tosa.const_shape {{values = dense<[{values}]> : tensor<{rank}xindex>}} : () -> !tosa.shape<{rank}>"
            ));
            operands.push((name, format!("!tosa.shape<{rank}>")));
        }
        operands.extend(last.map(|it| (it.name.clone(), it.ty.to_string())));
        let (names, types): (Vec<_>, Vec<_>) = operands.into_iter().unzip();
        let name = self.op(format_args!("tosa.{name} {} : ({}) -> {ty}", list(names), list(types)));
        Tensor { name, ty }
    }

    pub(super) fn reshape(&mut self, x: &Tensor, dims: &[usize]) -> Tensor {
        self.with_shapes("reshape", x, &[dims], None, tensor(dims, x.ty.element))
    }

    pub(super) fn slice(&mut self, x: &Tensor, start: &[usize], ty: TensorType) -> Tensor {
        self.with_shapes("slice", x, &[start, &ty.dims.clone()], None, ty)
    }

    /// Gives an axis another extent, by padding or slicing.
    pub(super) fn resized(&mut self, x: &Tensor, axis: usize, extent: usize) -> Tensor {
        let (ty, rank, old) = (x.ty.with_extent(axis, extent), x.ty.dims.len(), x.ty.dims[axis]);
        let before = self.number(0..=old.abs_diff(extent));
        if extent <= old {
            let start = tensor(&vec![0; rank], "").with_extent(axis, before).dims;
            return self.slice(x, &start, ty);
        }
        let mut padding = vec![0; 2 * rank];
        padding[2 * axis..][..2].copy_from_slice(&[before, extent - old - before]);
        let zero = self.zero(x.ty.element);
        self.with_shapes("pad", x, &[&padding], Some(&zero), ty)
    }

    pub(super) fn zero(&mut self, element: &'static str) -> Tensor {
        self.single(if element.starts_with('f') { "0.0" } else { "0" }, element)
    }

    pub(super) fn transpose(&mut self, x: &Tensor, perms: &[usize]) -> Tensor {
        let dims: Vec<_> = perms.iter().map(|&axis| x.ty.dims[axis]).collect();
        let attrs = format!("perms = array<i32: {}>", list(perms));
        self.tosa("transpose", &[x], &attrs, tensor(&dims, x.ty.element))
    }

    /// An op on one tensor of floats, with results of a few units at most.
    pub(super) fn activation(&mut self, x: &Tensor) -> Tensor {
        match self.pick(&["clamp", "clamp", "sigmoid", "tanh", "erf"]) {
            "clamp" => {
                let (least, most) = (-self.rng.f32(), 1.0 + 5.0 * self.rng.f32());
                let attrs = format!("max_val = {most:.3} : f32, min_val = {least:.3} : f32");
                self.tosa("clamp", &[x], &attrs, x.ty.clone())
            }
            name => self.tosa(name, &[x], "", x.ty.clone()),
        }
    }

    pub(super) fn product(&mut self, x: &Tensor, factor: &Tensor) -> Tensor {
        let shift = self.zero("i8");
        self.tosa("mul", &[x, factor, &shift], "", x.ty.clone())
    }

    /// A convolution of any kind, on an input, a filter, a bias and two zero points. It keeps the height and the width,
    /// unless it is transposed.
    pub(super) fn convolution(
        &mut self,
        name: &str,
        operands: [&Tensor; 5],
        stride: usize,
    ) -> Tensor {
        let [x, filter, bias, ..] = operands;
        let ([batch, mut height, mut width, _], element) = (x.nhwc(), bias.ty.element);
        let first = usize::from(name != "depthwise_conv2d");
        let [rows, columns] = [filter.ty.dims[first], filter.ty.dims[first + 1]];
        let window = if name == "transpose_conv2d" {
            (height, width) = ((height - 1) * stride + rows, (width - 1) * stride + columns);
            "out_pad = array<i64: 0, 0, 0, 0>".to_owned()
        } else {
            let pad = [rows / 2, (rows - 1) / 2, columns / 2, (columns - 1) / 2];
            format!("dilation = array<i64: 1, 1>, pad = array<i64: {}>", list(pad))
        };
        let attrs =
            format!("acc_type = {element}, {window}, stride = array<i64: {stride}, {stride}>");
        self.tosa(
            name,
            &operands,
            &attrs,
            tensor(&[batch, height, width, bias.ty.count()], element),
        )
    }
}
