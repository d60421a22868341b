//! Where the indexing maps and the loops of a structured op come from.

use std::borrow::Cow;

use smallvec::SmallVec;
use tilir_ir::affine::{AffineExpr, AffineMap};
use tilir_ir::prelude::*;
use tilir_ir::{AttrClass, Shape};

use crate::IteratorType::{self, Parallel, Reduction};
use crate::structured::{Maps, Structured, shape_of};
use crate::{Broadcast, Generic, Reduce, Transpose, Windowed};

/// The interface of every structured op. An `indexing_maps` attribute overrides the maps that it gives.
#[derive(Clone, Copy, Debug)]
pub enum Indexing {
    /// The op must have the attribute.
    Given,
    /// A letter for each loop, and the subscripts of each operand, with commas between operands.
    ///
    /// A capital letter is the position in a window: if there is a loop `H`, then `h` in the first operand stands for
    /// `h * stride + H * dilation`. The loops that the output lacks are reductions.
    Nest(&'static str, &'static str),
    /// Every operand has the subscripts of the output.
    Pointwise,
    /// A scalar, and then the output.
    Fill,
    Transpose,
    Broadcast,
    Reduce,
}

pub(crate) const INDEXING_MAPS: &str = "indexing_maps";

impl Indexing {
    pub fn maps(self, op: Structured<'_>) -> Maps<'_> {
        let given = op.0.def().slot_of(INDEXING_MAPS).and_then(|slot| op.0.slot(slot)?.as_array());
        let Some(given) = given else { return self.implied_maps(op) };
        given
            .iter()
            .filter_map(|&map| op.0.ctx().attr(map).as_affine_map())
            .map(Cow::Borrowed)
            .collect()
    }

    pub fn implied_maps<'m>(self, op: Structured<'_>) -> Maps<'m> {
        let rank = self.rank(op);
        let identity = || Cow::Owned(AffineMap::identity(rank));
        let without = |dropped: &[i64]| {
            Cow::Owned(projection(rank, (0..rank).filter(|&at| !dropped.contains(&at.into()))))
        };
        match self {
            Self::Given => Maps::new(),
            Self::Nest(loops, operands) => {
                nest_maps(loops, operands, window(op.0.ctx(), op.0.def(), op.0.slots()))
            }
            Self::Pointwise => op.0.operands().map(|_| identity()).collect(),
            Self::Fill => [Cow::Owned(projection(rank, [])), identity()].into_iter().collect(),
            Self::Transpose => {
                let inverse = inverse(Transpose(op.0).permutation());
                let input = projection(rank, inverse.iter().map(|&at| at as u32));
                [Cow::Owned(input), identity()].into_iter().collect()
            }
            Self::Broadcast => {
                [without(Broadcast(op.0).dimensions()), identity()].into_iter().collect()
            }
            Self::Reduce => {
                let outputs = op.outputs().map(|_| without(Reduce(op.0).dimensions()));
                op.inputs().map(|_| identity()).chain(outputs).collect()
            }
        }
    }

    pub fn iterators(self, op: Structured<'_>) -> SmallVec<[IteratorType; 8]> {
        let kind = |is_reduced| if is_reduced { Reduction } else { Parallel };
        match (self, op.0.cast::<Generic<'_>>()) {
            (_, Some(_)) => {
                let items = op.0.slot(Generic::ATTRS.iterator_types.slot).and_then(Attr::as_array);
                let attrs = items.unwrap_or_default().iter().map(|&it| op.0.ctx().attr(it));
                attrs.filter_map(IteratorType::decode).collect()
            }
            (Self::Given, None) => {
                let Some(output) = self.maps(op).pop() else { return SmallVec::new() };
                (0..output.dims)
                    .map(|at| kind(!output.results.contains(&AffineExpr::dim(at))))
                    .collect()
            }
            (Self::Nest(loops, operands), _) => {
                let output =
                    operands.as_bytes().rsplit(|&it| it == b',').next().unwrap_or_default();
                loops.bytes().map(|letter| kind(output.iter().all(|&it| it != letter))).collect()
            }
            (Self::Reduce, _) => {
                let reduced = Reduce(op.0).dimensions();
                (0..self.rank(op)).map(|at| kind(reduced.contains(&at.into()))).collect()
            }
            _ => smallvec::smallvec![Parallel; self.rank(op) as usize],
        }
    }

    /// The number of loops, for the kinds in which one operand has them all.
    fn rank(self, op: Structured<'_>) -> u32 {
        let mut operands = if let Self::Reduce = self { op.inputs() } else { op.outputs() };
        operands.next().map_or(0, |operand| shape_of(operand).len() as u32)
    }

    /// Checks that there is a stride and a dilation for each dimension that the window moves in.
    pub fn check_window(self, window: Window<'_>) -> Result<(), String> {
        let Self::Nest(loops, _) = self else { return Ok(()) };
        let rank = loops.bytes().filter(u8::is_ascii_uppercase).count() as u64;
        for (name, list) in WINDOW_ATTRS.into_iter().zip(window) {
            if let Some(list) = list.and_then(Attr::as_dense).filter(|list| list.len() != rank) {
                return Err(format!("has {} {name}, but needs {rank}", list.len()));
            }
        }
        Ok(())
    }
}

/// The strides and the dilations, as far as they are given.
pub(crate) type Window<'a> = [Option<Attr<'a>>; 2];

pub(crate) const WINDOW_ATTRS: [&str; 2] =
    [Windowed::ATTRS.strides.name, Windowed::ATTRS.dilations.name];

pub(crate) fn window<'a>(ctx: &'a Context, def: &OpDef, slots: &[Option<AttrId>]) -> Window<'a> {
    WINDOW_ATTRS.map(|name| Some(ctx.attr(slots[def.slot_of(name)?]?)))
}

pub(crate) fn nest_maps<'m>(
    loops: &str,
    operands: &str,
    [strides, dilations]: Window<'_>,
) -> Maps<'m> {
    let dim = |letter: u8| Some(AffineExpr::dim(loops.bytes().position(|it| it == letter)? as u32));
    let factor = |list: Option<Attr<'_>>, index| {
        list.and_then(|list| list.as_dense()?.i64s()?.nth(index)).unwrap_or(1)
    };
    let map = |(operand, letters): (usize, &[u8])| {
        let mut windows = 0..;
        let subscript = |letter: u8| {
            let position = dim(letter).expect("each subscript is a loop");
            let Some(offset) = (operand == 0).then(|| dim(letter.to_ascii_uppercase())).flatten()
            else {
                return position;
            };
            let index = windows.next().unwrap_or_default();
            position * factor(strides, index) + offset * factor(dilations, index)
        };
        let results = letters.iter().copied().map(subscript).collect();
        Cow::Owned(AffineMap { dims: loops.len() as u32, symbols: 0, results })
    };
    operands.as_bytes().split(|&it| it == b',').enumerate().map(map).collect()
}

/// The map that gives some of its dimensions.
pub(crate) fn projection(dims: u32, kept: impl IntoIterator<Item = u32>) -> AffineMap {
    AffineMap { dims, symbols: 0, results: kept.into_iter().map(AffineExpr::dim).collect() }
}

/// The permutation that undoes another.
pub(crate) fn inverse(permutation: &[i64]) -> Shape {
    let mut inverse = Shape::from(permutation);
    (0..).zip(permutation).for_each(|(to, &from)| inverse[from as usize] = to);
    inverse
}

/// Whether `positions` are distinct dimensions of a shape of this rank.
pub(crate) fn are_dimensions(positions: &[i64], rank: usize) -> bool {
    let mut seen: SmallVec<[bool; 16]> = smallvec::smallvec![false; rank];
    positions.iter().all(|&at| {
        let seen = usize::try_from(at).ok().and_then(|at| seen.get_mut(at));
        seen.is_some_and(|seen| !std::mem::replace(seen, true))
    })
}

/// The loop that each result of a map is, if they are distinct loops.
pub(crate) fn projected_loops(map: &AffineMap) -> Option<Shape> {
    let loops = map.results.iter().map(|result| result.as_dim().map(i64::from));
    loops.collect::<Option<Shape>>().filter(|it| are_dimensions(it, map.dims as usize))
}
