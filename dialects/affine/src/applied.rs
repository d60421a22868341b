//! A map together with its operands.

use hashbrown::HashMap;
use tilir_ir::ValueIds;
use tilir_ir::affine::{AffineExpr, AffineKind, AffineMap, AffineOp};
use tilir_ir::prelude::*;
use tilir_ir::rewrite::require;

use crate::linear::{is_semi_affine, is_small, simplified};
use crate::scope::Kind;
use crate::{APPLY, DELINEARIZE_INDEX, Delinearize, Mapped};

/// How many ops one composition looks through. In a graph region they could form a cycle.
const MAX_COMPOSED: usize = 256;

/// A map and the values that it is applied to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Applied {
    /// The map.
    pub map: AffineMap,
    /// Its dimensions, and then its symbols.
    pub operands: ValueIds,
}

/// The operands of a map that is being made.
#[derive(Default)]
pub(crate) struct Inputs {
    dims: ValueIds,
    symbols: ValueIds,
}

impl Inputs {
    /// A further dimension or symbol.
    pub fn push(&mut self, value: ValueId, is_symbol: bool) -> AffineExpr {
        let list = if is_symbol { &mut self.symbols } else { &mut self.dims };
        list.push(value);
        variable(list.len() - 1, is_symbol)
    }

    /// The dimension or the symbol for a value, which is new unless the value has one.
    pub fn get(&mut self, value: ValueId, is_symbol: bool) -> AffineExpr {
        let list = if is_symbol { &self.symbols } else { &self.dims };
        match list.iter().position(|&known| known == value) {
            Some(position) => variable(position, is_symbol),
            None => self.push(value, is_symbol),
        }
    }

    /// Adds all operands of a map, and gives its results in their terms.
    pub fn append(&mut self, other: &Applied) -> Vec<AffineExpr> {
        other.results_with(|value, is_symbol| self.push(value, is_symbol))
    }

    pub fn finish(mut self, results: Vec<AffineExpr>) -> Applied {
        let (dims, symbols) = (self.dims.len() as u32, self.symbols.len() as u32);
        self.dims.extend(self.symbols);
        Applied { map: AffineMap { dims, symbols, results }, operands: self.dims }
    }
}

fn variable(position: usize, is_symbol: bool) -> AffineExpr {
    if is_symbol { AffineExpr::symbol(position as u32) } else { AffineExpr::dim(position as u32) }
}

impl Applied {
    /// A map with the operands of an op.
    pub fn new(map: &AffineMap, operands: Values<'_>) -> Self {
        Self { map: map.clone(), operands: operands.ids() }
    }

    /// Numbers that depend on nothing.
    pub fn constants(values: &[i64]) -> Self {
        Self { map: AffineMap::constants(values), operands: ValueIds::new() }
    }

    /// Other expressions of the same operands.
    pub fn with_results(&self, results: Vec<AffineExpr>) -> Self {
        let map = AffineMap { dims: self.map.dims, symbols: self.map.symbols, results };
        Self { map, operands: self.operands.clone() }
    }

    /// The position among the operands of an expression that is one dimension or symbol.
    pub fn position_of(&self, expr: &AffineExpr) -> Option<usize> {
        match expr.kind() {
            AffineKind::Dim(position) => Some(position as usize),
            AffineKind::Symbol(position) => Some((self.map.dims + position) as usize),
            _ => None,
        }
    }

    /// The operand that an expression is, if it is one dimension or symbol.
    pub fn operand_for(&self, expr: &AffineExpr) -> Option<ValueId> {
        Some(self.operands[self.position_of(expr)?])
    }

    fn is_symbol_at(&self, position: usize) -> bool {
        position >= self.map.dims as usize
    }

    fn variable_at(&self, position: usize) -> AffineExpr {
        match position.checked_sub(self.map.dims as usize) {
            Some(symbol) => variable(symbol, true),
            None => variable(position, false),
        }
    }

    /// The results, with one expression in the place of each operand.
    fn substituted(&self, inputs: &[AffineExpr]) -> Vec<AffineExpr> {
        let (dims, symbols) = inputs.split_at(self.map.dims as usize);
        self.map.results.iter().map(|result| result.substitute(dims, symbols)).collect()
    }

    /// The results, with what `input` gives for each operand and whether that is a symbol.
    fn results_with(&self, mut input: impl FnMut(ValueId, bool) -> AffineExpr) -> Vec<AffineExpr> {
        let operands = self.operands.iter().enumerate();
        let inputs: Vec<_> =
            operands.map(|(at, &value)| input(value, self.is_symbol_at(at))).collect();
        self.substituted(&inputs)
    }

    /// The same operands, to add to.
    pub(crate) fn inputs(&self) -> Inputs {
        let (dims, symbols) = self.operands.split_at(self.map.dims as usize);
        Inputs { dims: dims.into(), symbols: symbols.into() }
    }

    fn used(&self) -> Vec<bool> {
        let mut used = vec![false; self.operands.len()];
        for result in &self.map.results {
            result.walk(&mut |part| {
                self.position_of(part).into_iter().for_each(|at| used[at] = true)
            });
        }
        used
    }

    /// The same values for `user`, without unused, repeated or constant operands, and with each operand a symbol if
    /// it can be one.
    #[must_use]
    pub fn canonical(&self, user: Op<'_>) -> Self {
        let (ir, dims) = (user.ir(), self.map.dims as usize);
        let becomes_symbol = |at: usize| match Kind::of(ir.value(self.operands[at]), user) {
            Kind::Other => self.is_symbol_at(at),
            kind => kind == Kind::Symbol,
        };
        let used = self.used();
        let mut kinds: Vec<_> =
            (0..used.len()).filter(|&at| used[at]).map(|at| (at, becomes_symbol(at))).collect();
        // An operand that changes its kind goes after those that have that kind already.
        kinds.sort_by_key(|&(at, is_symbol)| is_symbol != (at >= dims));
        let (mut inputs, mut replacements) = (Inputs::default(), vec![0.into(); used.len()]);
        let mut variables = HashMap::new();
        for (at, is_symbol) in kinds {
            let value = self.operands[at];
            replacements[at] = match ir.value(value).constant().and_then(Attr::as_i64) {
                Some(constant) => constant.into(),
                None => AffineExpr::clone(
                    variables
                        .entry((value, is_symbol))
                        .or_insert_with(|| inputs.push(value, is_symbol)),
                ),
            };
        }
        let results = self.substituted(&replacements);
        if results.iter().all(is_semi_affine) { inputs.finish(results) } else { self.clone() }
    }

    /// A form that an `affine.apply` in the place of `user` may have: no symbol changes in an affine loop.
    pub(crate) fn with_valid_symbols(self, user: Op<'_>) -> Option<Self> {
        let is_valid = |applied: &Self| {
            let symbols = &applied.operands[applied.map.dims as usize..];
            symbols.iter().all(|&symbol| Kind::of(user.ir().value(symbol), user) != Kind::Dimension)
        };
        if is_valid(&self) { Some(self) } else { Some(self.canonical(user)).filter(is_valid) }
    }

    /// The [canonical](Self::canonical) and simplified form, with the maps of the `affine.apply` ops that define the
    /// operands in their place.
    #[must_use]
    pub fn composed(&self, user: Op<'_>) -> Self {
        let mut current = self.clone();
        for _ in 0..MAX_COMPOSED {
            let used = current.used();
            let mut candidates = (0..used.len()).filter(|&at| used[at]);
            let Some(next) = candidates.find_map(|at| current.look_through(at, user)) else {
                break;
            };
            current = next;
        }
        let mut current = current.canonical(user);
        current.map.results.iter_mut().for_each(|result| *result = simplified(result));
        current
    }

    /// Replaces the operand at a position with what defines it. The operand stays in the list, unused.
    fn look_through(&self, position: usize, user: Op<'_>) -> Option<Self> {
        let source = user.ir().value(self.operands[position]).defining_op()?;
        require(source != user && (source.is(&APPLY) || source.is(&DELINEARIZE_INDEX)))?;
        let mut inputs = self.inputs();
        let results = if source.is(&APPLY) {
            let inner = inputs.append(&Mapped(source).applied().canonical(user)).pop()?;
            let variable = self.variable_at(position);
            let replace = |result: &AffineExpr| {
                result.replace(&mut |part| (*part == variable).then(|| inner.clone()))
            };
            self.map.results.iter().map(replace).collect()
        } else {
            self.rejoined(source.cast()?, position, &mut inputs)?
        };
        require(results.iter().all(|result| is_small(result) && is_semi_affine(result)))?;
        Some(inputs.finish(results))
    }

    /// The results, if they add up all indices of `split`, each times its stride: that sum is its linear index.
    fn rejoined(
        &self,
        split: Delinearize<'_>,
        position: usize,
        inputs: &mut Inputs,
    ) -> Option<Vec<AffineExpr>> {
        require(
            split.dynamic_basis().is_empty()
                && split.multi_index().next_back()? == self.operands[position],
        )?;
        let (mut terms, mut stride) = (Vec::new(), Some(1i64));
        for (index, size) in split.multi_index().zip(split.basis()).rev() {
            let at = self.operands.iter().rposition(|&operand| index == operand)?;
            terms.push(self.variable_at(at) * stride?);
            stride = size.and_then(|size| stride?.checked_mul(size.stored()));
        }
        let is_symbol = terms.iter().all(AffineExpr::is_symbolic_or_constant);
        let whole = inputs.push(split.linear_index().id(), is_symbol);
        let results: Vec<_> =
            self.map.results.iter().map(|it| replace_sum(it, &terms, &whole)).collect();
        (results != self.map.results).then_some(results)
    }
}

/// Puts `whole` in the place of `terms` in each sum that has them all.
fn replace_sum(expr: &AffineExpr, terms: &[AffineExpr], whole: &AffineExpr) -> AffineExpr {
    expr.replace(&mut |sum| {
        let (mut addends, mut rest) = (Vec::new(), sum);
        while let Some((lhs, rhs)) = rest.as_binary(AffineOp::Add) {
            addends.push(rhs);
            rest = lhs;
        }
        addends.push(rest);
        for term in terms {
            addends.remove(addends.iter().position(|&addend| addend == term)?);
        }
        Some(addends.into_iter().rev().fold(whole.clone(), |sum, addend| sum + addend.clone()))
    })
}
