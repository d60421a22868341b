//! Which layer of the second model computes which of the first.
//!
//! Values decide, since passes and producers change names, order, layout and scale. While the second model runs, each
//! of its layers is held against nearby layers of the first that have its size. The best pairs are taken first. A
//! layer that is like no other, as after a fault, is then paired by its origin, by being a result, or by its kind and its
//! place in the order.

use std::collections::BTreeSet;
use std::rc::Rc;

use hashbrown::HashMap;
use tilir_ir::Value;
use tilir_tosa_eval::Tensor;

use super::layout::Layout;
use super::sketch::{Noise, Sketch};
use super::trace::{Layer, Trace};

/// How many layers of the same size are looked at, on each side of where a partner is expected. With the limits below,
/// it keeps the time linear.
const REACH: usize = 48;
/// How many candidates are kept for a layer, and for how many transposes its whole tensor is read.
const MOST_CANDIDATES: usize = 8;
const MOST_TRANSPOSES: usize = 3;
/// How far a pair's score may be below the best one of either of its layers.
const SCORE_MARGIN: f64 = 12.0;

/// A layer of each model, by its index.
#[derive(Clone, Copy)]
pub(super) struct Pair {
    pub first: usize,
    pub second: usize,
    /// The reference is the first layer, unless only the second has floats.
    pub noise: Noise,
    pub is_transposed: bool,
    score: f64,
}

impl Pair {
    fn new([first, second]: [(usize, &Layer<'_>); 2], sketch: &Sketch, layout: &Layout) -> Self {
        let (a, b) = (first.1, second.1);
        let noise = match (a.element.is_integer(), b.element.is_integer()) {
            (true, false) => sketch.noise_of(&a.sketch, false),
            (is_integer, _) => a.sketch.noise_of(sketch, is_integer),
        };
        // Beyond this, two tensors differ only by rounding, and their names should decide.
        let capped = |decibels: f64| decibels.clamp(0.0, 120.0);
        let likeness = match a.element.is_integer() == b.element.is_integer() {
            _ if noise.is_equal => 2.0 * capped(f64::INFINITY) + 1.0,
            true => capped(noise.correlation) + capped(noise.plain),
            false => 2.0 * capped(noise.correlation),
        };
        let hints =
            [(a.shares_origin(b), 4.0), (a.kind == b.kind, 3.0), (a.op.name() == b.op.name(), 1.0)];
        let score = likeness + hints.iter().filter(|hint| hint.0).map(|hint| hint.1).sum::<f64>();
        Self {
            first: first.0,
            second: second.0,
            noise,
            is_transposed: !layout.is_identity(),
            score,
        }
    }
}

/// Watches the second model run.
pub(super) struct Matcher<'t, 'a> {
    pub first: &'t Trace<'a>,
    pub second: Trace<'a>,
    /// The layers of the first model that have each number of elements, in order.
    by_count: HashMap<usize, Vec<usize>>,
    layouts: HashMap<[Vec<usize>; 2], Rc<[Layout]>>,
    /// The best candidate of the last layer that had one.
    cursor: usize,
    /// The best ones of each layer of the second model, the best first.
    candidates: Vec<Vec<Pair>>,
}

impl<'t, 'a> Matcher<'t, 'a> {
    pub fn new(first: &'t Trace<'a>) -> Self {
        let mut by_count = HashMap::<_, Vec<_>>::new();
        for (index, layer) in first.layers.iter().enumerate() {
            by_count.entry(layer.count()).or_default().push(index);
        }
        let (second, layouts, cursor, candidates) = Default::default();
        Self { first, second, by_count, layouts, cursor, candidates }
    }

    /// The layers of the first model that have `count` elements and are near `index`: those before it, and the rest.
    fn near(&self, count: usize, index: usize) -> (&[usize], &[usize]) {
        let all = self.by_count.get(&count).map_or(&[][..], Vec::as_slice);
        let (before, after) = all.split_at(all.partition_point(|&layer| layer < index));
        (&before[before.len().saturating_sub(REACH)..], &after[..after.len().min(REACH)])
    }

    /// Notes a result of an op of the second model.
    pub fn add(&mut self, value: Value<'a>, tensor: &Tensor) {
        if self.second.add(value, tensor).is_none() {
            return;
        }
        let (before, after) = self.near(tensor.count(), self.cursor);
        let nearby = [before, after].concat();
        let (index, layer) =
            (self.second.layers.len() - 1, self.second.layers.last().expect("it is new"));

        // Samples choose each candidate's layout.
        let (mut samples, mut sampled) = (HashMap::new(), Vec::new());
        for first in
            nearby.into_iter().filter(|&first| self.first.layers[first].is_comparable(layer))
        {
            let other = &self.first.layers[first];
            let layouts = self.layouts.entry([other.shape.clone(), layer.shape.clone()]);
            let layouts =
                layouts.or_insert_with(|| Layout::between(&other.shape, &layer.shape).into());
            let mut best = (0.0, &layouts[0]);
            for layout in layouts.iter() {
                let own = samples
                    .entry(layout.clone())
                    .or_insert_with(|| Sketch::of_samples(tensor, layout));
                let noise = other.samples.noise_of(own, false);
                if noise.is_significant(tensor.count()) && noise.correlation > best.0 {
                    best = (noise.correlation, layout);
                }
            }
            sampled.push((best.0, first, best.1.clone()));
        }
        sampled.sort_by(|a, b| b.0.total_cmp(&a.0));

        let (mut sketches, mut pairs) = (HashMap::new(), Vec::new());
        for (_, first, layout) in sampled {
            let sketch = match layout.is_identity() {
                true => &layer.sketch,
                false if sketches.len() == MOST_TRANSPOSES && !sketches.contains_key(&layout) => {
                    continue;
                }
                false => sketches
                    .entry(layout.clone())
                    .or_insert_with(|| Sketch::of(tensor, &layout.inverse())),
            };
            pairs.push(Pair::new(
                [(first, &self.first.layers[first]), (index, layer)],
                sketch,
                &layout,
            ));
        }
        pairs.retain(|pair| pair.noise.is_significant(tensor.count()));
        let distance = |pair: &Pair| pair.first.abs_diff(self.cursor + 1);
        pairs.sort_by(|a, b| b.score.total_cmp(&a.score).then(distance(a).cmp(&distance(b))));
        pairs.truncate(MOST_CANDIDATES);
        self.cursor = pairs.first().map_or(self.cursor, |best| best.first);
        self.candidates.push(pairs);
    }

    /// How alike the models have been so far. It only serves to compare two runs of the same ops.
    pub fn likeness(&self) -> f64 {
        let best = self.candidates.iter().filter_map(|pairs| pairs.first());
        best.map(|pair| pair.noise.correlation.min(60.0)).sum()
    }

    /// The pair of each layer of the second model that has one. No layer is in two.
    pub fn pairs(&self) -> Vec<Option<Pair>> {
        let mut pairs = vec![None; self.second.layers.len()];
        let mut is_taken = vec![false; self.first.layers.len()];
        let mut best_scores = vec![0.0; self.first.layers.len()];
        let mut ranked = self.candidates.concat();
        ranked.sort_by(|a, b| b.score.total_cmp(&a.score));
        for pair in ranked {
            best_scores[pair.first] = pair.score.max(best_scores[pair.first]);
            let best = best_scores[pair.first].max(self.candidates[pair.second][0].score);
            if pair.score >= best - SCORE_MARGIN
                && !is_taken[pair.first]
                && pairs[pair.second].is_none()
            {
                (pairs[pair.second], is_taken[pair.first]) = (Some(pair), true);
            }
        }

        // For each layer, the first of the other model that comes after the partners of all that lead to it.
        let mut next: Vec<usize> = Vec::new();
        for (index, layer) in self.second.layers.iter().enumerate() {
            let start = layer.sources.iter().map(|&source| next[source]).max().unwrap_or(0);
            if pairs[index].is_none() {
                pairs[index] = self.pair_by_structure(index, start, &is_taken);
                pairs[index].inspect(|pair| is_taken[pair.first] = true);
            }
            next.push(pairs[index].map_or(start, |pair| pair.first + 1));
        }
        pairs
    }

    fn pair_by_structure(&self, index: usize, start: usize, is_taken: &[bool]) -> Option<Pair> {
        let layer = &self.second.layers[index];
        let later =
            self.near(layer.count(), start).1.iter().map(|&at| (at, &self.first.layers[at]));
        let free = later.filter(|&(at, other)| !is_taken[at] && other.is_comparable(layer));
        let rank = |&(at, other): &(usize, &Layer<'_>)| {
            (!other.shares_origin(layer), other.op.name() != layer.op.name(), at)
        };
        let is_next = |at: usize, other: &Layer<'_>| {
            other.shares_origin(layer)
                || other.is_returned && layer.is_returned
                || other.kind == layer.kind && self.follows(at, start, is_taken)
        };
        let first = free.filter(|&(at, other)| is_next(at, other)).min_by_key(rank)?;
        let known = self.candidates[index].iter().find(|pair| pair.first == first.0).copied();
        Some(known.unwrap_or_else(|| {
            Pair::new([first, (index, layer)], &layer.sketch, &Layout::identity(&layer.shape))
        }))
    }

    /// Whether the last paired layer before one of the first model, in its order or in its data flow, is `start - 1`.
    fn follows(&self, layer: usize, start: usize, is_taken: &[bool]) -> bool {
        let mut ancestors = BTreeSet::from([layer]);
        for _ in 0..REACH {
            match ancestors.pop_last() {
                Some(last) if last >= start && is_taken[last] => break,
                Some(last) if last >= start => ancestors.extend(&self.first.layers[last].sources),
                last if last == start.checked_sub(1) => return true,
                _ => break,
            }
        }
        layer - start <= REACH && !is_taken[start..layer].contains(&true)
    }
}
