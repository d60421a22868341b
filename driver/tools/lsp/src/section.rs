//! A part of a document between `// -----` lines, which is read as a file of its own.

use std::cell::OnceCell;
use std::iter::successors;
use std::ops::Range;
use std::sync::Arc;

use tilir_ir::parse::{Recovered, SourceMap, Token, Tokens};
use tilir_ir::{Context, Diagnostic, Ir, Loc, Op, Source, verify};

use crate::Language;
use crate::names::Names;

/// Reading stops after this many syntax errors, and no more diagnostics are shown.
pub const MOST_DIAGNOSTICS: usize = 1000;

pub struct Section {
    pub range: Range<usize>,
    pub ir: Ir,
    pub diagnostics: Vec<Diagnostic>,
    source: Arc<Source>,
    recovered: Recovered,
    is_valid: bool,
    /// Diagnostics do not need it, so an edit does not wait for it.
    names: OnceCell<Names>,
}

impl Section {
    pub fn read(language: &Language<'_>, source: &Arc<Source>, range: Range<usize>) -> Self {
        let mut ir = Ir::new(&language.context());
        let recovered = ir.parse_tolerantly(source, range.clone(), MOST_DIAGNOSTICS);
        let diagnostics = [&recovered.errors[..], &recovered.parsed.warnings].concat();
        let (source, names) = (Arc::clone(source), OnceCell::new());
        Self { range, ir, diagnostics, source, recovered, is_valid: false, names }
    }

    /// Verifies what was read, and if all is valid, runs the checks of the hooks.
    pub fn check(&mut self, language: &Language<'_>) {
        let verified = self.recovered.verify(&self.ir);
        self.is_valid = verified.is_ok() && self.recovered.errors.is_empty();
        self.diagnostics.extend(verified.err().unwrap_or_default());
        for hooks in language.tool.hooks.iter().filter(|_| self.is_valid) {
            let module = self.recovered.parsed.module;
            self.diagnostics.extend((hooks.check)(&mut self.ir, module, &language.tool.registry));
        }
    }

    /// Whether an op is in a function that verifies, whatever is wrong with the rest.
    pub fn is_verified(&self, op: Op<'_>) -> bool {
        let mut intact = self.recovered.intact_ops(&self.ir);
        self.is_valid || intact.any(|function| function.contains(op) && verify(function).is_ok())
    }

    pub fn ctx(&self) -> &Arc<Context> {
        self.ir.ctx()
    }

    pub fn map(&self) -> &SourceMap {
        &self.recovered.map
    }

    pub fn names(&self) -> &Names {
        self.names.get_or_init(|| Names::of(self))
    }

    /// The document up to the end of the section.
    pub fn bytes(&self) -> &[u8] {
        &self.source.bytes()[..self.range.end]
    }

    pub fn text(&self, range: Range<usize>) -> std::borrow::Cow<'_, str> {
        String::from_utf8_lossy(&self.source.bytes()[range])
    }

    pub fn tokens(&self, offset: usize) -> Tokens<'_> {
        Tokens::new(self.bytes(), offset)
    }

    /// The offset of a location, if it is in the document.
    pub fn offset_of(&self, loc: Loc) -> Option<usize> {
        let (source, offset) = loc.position(self.ctx())?;
        std::ptr::eq(source, &*self.source).then_some(offset)
    }

    /// The op at an index of the map, unless its text has an error.
    pub fn op(&self, index: usize) -> Option<Op<'_>> {
        self.map().ops[index].id.map(|id| self.ir.op(id))
    }

    /// An op of the map, and the ops around it.
    pub fn ops_outward(&self, op: Option<usize>) -> impl Iterator<Item = usize> {
        let map = self.map();
        successors(op, |&op| Some(map.regions[map.ops[op].region?].op))
    }

    /// A region of the map, the regions around it, and none for the top level.
    pub fn regions_outward(&self, region: Option<usize>) -> impl Iterator<Item = Option<usize>> {
        let map = self.map();
        successors(Some(region), |&region| Some(map.ops[map.regions[region?].op].region))
    }

    /// The innermost op whose text has the byte at `offset`.
    pub fn op_at(&self, offset: usize) -> Option<usize> {
        let ops = &self.map().ops;
        let last = ops.partition_point(|op| op.range.start <= offset).checked_sub(1);
        self.ops_outward(last).find(|&op| offset < ops[op].range.end)
    }

    /// The innermost region whose text has the byte at `offset`.
    pub fn region_at(&self, offset: usize) -> Option<usize> {
        let regions = &self.map().regions;
        let last = regions.partition_point(|region| region.range.start <= offset).checked_sub(1);
        self.regions_outward(last).flatten().find(|&region| offset < regions[region].range.end)
    }

    /// The tokens of an op that are not in its regions.
    pub fn own_tokens(&self, op: usize) -> impl Iterator<Item = Token> {
        let (map, range) = (self.map(), self.map().ops[op].range.clone());
        let mut tokens = self.tokens(range.start);
        std::iter::from_fn(move || {
            loop {
                let token = tokens.next().filter(|token| token.start < range.end)?;
                match self.region_at(token.start).map(|region| &map.regions[region]) {
                    Some(region) if region.op == op => tokens = self.tokens(region.range.end),
                    _ => return Some(token),
                }
            }
        })
    }
}
