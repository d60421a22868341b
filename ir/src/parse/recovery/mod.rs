//! Reading on after a syntax error.
//!
//! An op that cannot be read is left out, up to what looks like the next op. Its regions are still read, and its names
//! fit any use, so that one mistake gives one error. This is guesswork that leans on lines and indentation. Those
//! overrule the braces only in a second reading, of a text that is known to have an error.

mod layout;
mod skip;

use std::ops::Range;
use std::sync::Arc;

use hashbrown::{HashMap, HashSet};

use super::{ArgumentSpan, OpSpan, Operand, Parsed, Parser, RegionSpan, SourceMap, Token, Tokens};
use crate::verify::declared;
use crate::{
    BlockId, Diagnostic, Fix, Ir, Loc, Op, OpDef, OpId, Result, Source, Trait, TypeId, ValueId,
    verify,
};

/// What reading a text that may have errors gives.
#[derive(Debug)]
pub struct Recovered {
    /// The ops that could be read. If there are errors, these may break any rule, and use values that nothing defines.
    pub parsed: Parsed,
    /// The syntax errors, in the order of the text.
    pub errors: Vec<Diagnostic>,
    /// Where things stand in the text.
    pub map: SourceMap,
    /// The outermost ops that are isolated from above, are no symbol tables, and have no error inside.
    intact: Vec<OpId>,
}

impl Recovered {
    /// Verifies the module, or if it has syntax errors, each of its functions that has none.
    pub fn verify(&self, ir: &Ir) -> Result<(), Vec<Diagnostic>> {
        if self.errors.is_empty() {
            return verify(ir.op(self.parsed.module));
        }
        let errors: Vec<_> =
            self.intact_ops(ir).filter_map(|op| verify(op).err()).flatten().collect();
        if errors.is_empty() { Ok(()) } else { Err(errors) }
    }

    /// The functions, and other ops that are isolated from above, that have no syntax error and can be verified alone.
    pub fn intact_ops<'a>(&self, ir: &'a Ir) -> impl Iterator<Item = Op<'a>> {
        let module = ir.op(self.parsed.module);
        let is_sound = |op: Op<'_>| op.has(Trait::SymbolTable) && declared::check(op).is_ok();
        let intact = self.intact.iter().map(|&id| ir.op(id));
        intact.filter(move |op| module.contains(*op) && op.ancestors().skip(1).all(is_sound))
    }
}

impl Ir {
    /// Like [`parse_range`](Self::parse_range), but reads on after an error, up to `most_errors` of them, and records
    /// where things stand. It finds no error in a text that parses and verifies.
    pub fn parse_tolerantly(
        &mut self,
        source: &Arc<Source>,
        range: Range<usize>,
        most_errors: usize,
    ) -> Recovered {
        let (by_braces, layout_disagrees) =
            self.parse_with(source, range.clone(), most_errors, false);
        if by_braces.errors.is_empty() || !layout_disagrees {
            return by_braces;
        }
        let tokens = Tokens::new(&source.bytes()[..range.end], range.start);
        let surplus = |token: Token| i64::from(token.is(b'{')) - i64::from(token.is(b'}'));
        let are_balanced = tokens.map(surplus).sum::<i64>() == 0;
        if are_balanced && by_braces.errors.len() == 1 {
            return by_braces;
        }
        // Braces are also balanced if two mistakes cancel. The indentation then explains the text with fewer errors.
        let (by_indentation, _) = self.parse_with(source, range, most_errors, true);
        let is_better = !are_balanced || by_indentation.errors.len() < by_braces.errors.len();
        if is_better { by_indentation } else { by_braces }
    }

    /// Also says whether the indentation disagrees with the braces anywhere.
    fn parse_with(
        &mut self,
        source: &Arc<Source>,
        range: Range<usize>,
        most_errors: usize,
        follows_indentation: bool,
    ) -> (Recovered, bool) {
        let ctx = Arc::clone(self.ctx());
        let mut parser = Parser::new(&ctx, self, source, range);
        parser.recovery =
            Recovery { is_on: true, most_errors, follows_indentation, ..Recovery::default() };
        let parsed = parser.file().expect("a tolerant parser records its errors");
        let Recovery { mut errors, map, intact, layout_disagrees, .. } = parser.recovery;
        errors.sort_by_key(|error| error.loc().position(&ctx).map(|(_, offset)| offset));
        (Recovered { parsed, errors, map, intact }, layout_disagrees)
    }
}

/// The message for an op that is not known, and the op that was probably meant.
type UnknownOp = (String, Option<&'static str>);

/// The state of a parser that is not strict.
#[derive(Default)]
pub(super) struct Recovery<'a> {
    is_on: bool,
    most_errors: usize,
    errors: Vec<Diagnostic>,
    /// The places of errors that were reported, or that follow from one that was.
    explained: HashSet<Loc>,
    /// How many errors were met, reported or not.
    faults: usize,
    /// Whether the rest of the text is given up.
    is_stopped: bool,
    /// Names that need no error for being undefined: a broken line may define them, or they have one already.
    excused: HashSet<&'a [u8]>,
    /// The wrong types that values were used as.
    misuses: HashSet<(ValueId, TypeId)>,
    /// The error for each unknown op, which is slow to make, by the default dialect and the name.
    pub(super) unknown_ops: HashMap<(&'static str, &'a [u8]), UnknownOp>,
    /// The ops that can be written without their dialect, by that short name. Filled on first use.
    short_ops: HashMap<&'static [u8], &'static OpDef>,
    /// Whether the indentation counts for more than the braces, and whether the two disagree anywhere.
    follows_indentation: bool,
    layout_disagrees: bool,
    op: OpenOp,
    pub(super) region: OpenRegion,
    intact: Vec<OpId>,
    pub(super) map: SourceMap,
}

/// The innermost op that is being read.
#[derive(Clone, Copy, Default)]
struct OpenOp {
    /// In the source map.
    index: usize,
    /// Of the line that it starts on.
    indent: usize,
    /// Where its first region starts, if it has been read.
    header_end: Option<usize>,
    /// Its start, or the end of its last region. Skipping it starts here.
    resume: usize,
    /// How many values had been awaited at its start, and at `resume`.
    awaited: (usize, usize),
    /// How many ops were intact at its start.
    intact: usize,
}

/// The innermost region that is being read, or the top level.
#[derive(Clone, Copy, Default)]
pub(super) struct OpenRegion {
    /// In the source map.
    index: Option<usize>,
    /// Of the line that its op starts on.
    owner_indent: usize,
    /// Of its first op, if that starts a line.
    body_indent: Option<usize>,
    /// Whether its ops are indented further than its own op; before it has one, whether that op is.
    is_indented: bool,
    last_op: Option<OpenOp>,
    /// Whether it ends here without a `}`.
    pub(super) is_unclosed: bool,
}

impl<'a> Parser<'a> {
    #[inline]
    pub(super) fn is_strict(&self) -> bool {
        !self.recovery.is_on
    }

    /// Returns the error if the parser is strict, and otherwise records it.
    #[cold]
    pub(super) fn fault(&mut self, error: Diagnostic) -> Result {
        if self.is_strict() {
            return Err(error);
        }
        self.record(error);
        Ok(())
    }

    fn record(&mut self, error: Diagnostic) {
        let state = &mut self.recovery;
        state.faults += 1;
        let is_new = state.explained.insert(error.loc()) || state.errors.is_empty();
        if is_new && !state.is_stopped {
            state.errors.push(error);
            state.is_stopped = state.errors.len() >= state.most_errors;
        }
    }

    /// Whether the rest of the text is given up. The parser then stands at its end.
    pub(super) fn has_stopped(&mut self) -> bool {
        if self.recovery.is_stopped && !self.at_end() {
            self.advance_to(self.text.len());
        }
        self.recovery.is_stopped
    }

    /// Withholds the error for an undefined name, given with its sigil, if a broken line may have defined it.
    pub(super) fn excuse_undefined(&mut self, offset: usize, name: &'a [u8]) {
        let is_alias = matches!(name[0], b'#' | b'!');
        let excused = &mut self.recovery.excused;
        // Values and blocks are local, and the parser finds each that is undefined only once.
        if excused.contains(&name[1..]) || is_alias && !excused.insert(name) {
            self.recovery.explained.insert(self.loc_at(offset));
        }
    }

    /// Whether using `value` as the wrong type follows from an error that has been or will be reported.
    pub(super) fn is_known_misuse(&mut self, value: ValueId, ty: TypeId) -> bool {
        let view = self.ir.value(value);
        // Some custom forms derive a result's type from the operands.
        let is_guessed =
            view.defining_op().is_some_and(|op| op.operands().any(|operand| operand.is_erased()));
        is_guessed || !self.recovery.misuses.insert((value, ty))
    }

    /// Stands for a value whose definition has an error.
    pub(super) fn unknown_value(&mut self, ty: TypeId) -> ValueId {
        self.recovery.faults += 1;
        self.ir.create_placeholder(ty)
    }

    /// Reads what stands at the top level of a file.
    pub(super) fn tolerant_items(&mut self, body: BlockId) {
        while !self.has_stopped() && !self.at_end() {
            let start = self.pos;
            match self.peek() {
                b'#' | b'!' => self.tolerant_alias(),
                b'{' if self.at("{-#") => {
                    if let Err(error) = self.metadata() {
                        self.record(error);
                        let end = memchr::memmem::find(&self.text[start..], b"#-}");
                        self.advance_to(end.map_or(self.text.len(), |end| start + end + 3));
                    }
                }
                _ => {
                    self.tolerant_op(body);
                    continue;
                }
            }
            self.recovery.region.last_op = None;
        }
    }

    fn tolerant_alias(&mut self) {
        let (start, name) = (self.pos, &self.rest()[..=self.peek_suffix().len()]);
        let outcome = self.alias_definition();
        self.remembers = true;
        if let Err(error) = outcome {
            self.recovery.excused.insert(name);
            self.skip_line(start, error);
        }
        self.recovery.map.aliases.push(start..self.token_end);
    }

    /// Reads the ops of a block, up to a label or the end of the region.
    pub(super) fn tolerant_block_body(&mut self, block: BlockId) {
        loop {
            if !self.has_stopped() && (self.at_end() || self.at_missing_close(block)) {
                self.record_missing_close();
            }
            self.recovery.region.is_unclosed |= self.has_stopped();
            match self.peek() {
                _ if self.recovery.region.is_unclosed => return,
                b'}' if self.is_stray_close(self.pos) && !self.trusts_braces() => {
                    if self.indent_before(self.pos).is_none() {
                        // The op in front of it may go on after it.
                        self.tolerant_op(block);
                        continue;
                    }
                    self.skip_extra_brace();
                }
                b'{' if self.text[..self.token_end].ends_with(b"{") && !self.trusts_braces() => {
                    self.skip_extra_brace();
                }
                b'}' | b'^' => return,
                _ => self.tolerant_op(block),
            }
        }
    }

    fn skip_extra_brace(&mut self) {
        let brace = self.describe_token();
        let fix = Fix::replace(format_args!("Remove the {brace}"), self.loc(), 1, "");
        self.record(self.error(format_args!("this {brace} is one too many")).with_fix(fix));
        self.advance(1);
    }

    fn record_missing_close(&mut self) {
        let region = self.recovery.region;
        let open = region.index.map_or(0, |index| self.recovery.map.regions[index].range.start);
        let line = format!("\n{}}}", " ".repeat(region.owner_indent));
        let end = self.line_end(self.token_end);
        let error = self
            .expected("an op or '}'")
            .with_note(self.loc_at(open), "the region starts here")
            .with_fix(Fix::replace("Close the region", self.loc_at(end), 0, line));
        self.record(error);
        self.recovery.region.is_unclosed = true;
        // Whatever else is missing at the end of the text is the same mistake.
        self.recovery.is_stopped |= self.at_end();
        if let Some(last) = region.last_op.filter(|_| self.at_end()) {
            self.recovery.intact.truncate(last.intact);
        }
    }

    fn tolerant_op(&mut self, block: BlockId) {
        let (start, faults) = (self.pos, self.recovery.faults);
        let (outer, scope) =
            (self.open_op(), (self.ops.default_dialect, self.ops.inside_custom_op));
        let outcome = self.op(block).and_then(|()| self.check_not_missing_open(block));
        (self.ops.default_dialect, self.ops.inside_custom_op) = scope;
        match outcome {
            Ok(()) => {
                let op = self.ir.block(block).last_op().expect("it was just appended");
                let span = &mut self.recovery.map.ops[self.recovery.op.index];
                (span.def, span.id) = (Some(op.def()), Some(op.id()));
                span.name = op.loc().position(self.ctx).map_or(start, |(_, offset)| offset);
            }
            Err(error) => self.skip_op(start, error),
        }
        self.close_op(faults);
        self.recovery.op = outer;
    }

    /// Starts an op at the next token, and returns the one around it.
    fn open_op(&mut self) -> OpenOp {
        let (start, own_indent, awaited) =
            (self.pos, self.indent_before(self.pos), self.values.awaited_count());
        let Recovery { region, map, intact, op, .. } = &mut self.recovery;
        if region.last_op.is_none() {
            region.body_indent = own_indent;
            region.is_indented = region.index.is_some() && own_indent > Some(region.owner_indent);
        }
        let line_indent = region.last_op.map_or(region.owner_indent, |last| last.indent);
        let opened = OpenOp {
            index: map.ops.len(),
            indent: own_indent.unwrap_or(line_indent),
            header_end: None,
            resume: start,
            awaited: (awaited, awaited),
            intact: intact.len(),
        };
        let region = region.index;
        map.ops.push(OpSpan { range: start..start, name: start, def: None, id: None, region });
        std::mem::replace(op, opened)
    }

    fn close_op(&mut self, faults_before: usize) {
        let op = self.recovery.op;
        self.recovery.region.last_op = Some(op);
        let span = &mut self.recovery.map.ops[op.index];
        span.range.end = self.token_end;
        let (id, def) = (span.id, span.def);
        let Some(def) = def.filter(|def| def.has(Trait::IsolatedFromAbove)) else { return };
        // Otherwise a value of the same name in the next function would get the blame.
        let inside = op.header_end.unwrap_or(self.token_end)..op.resume;
        _ = self.check_values_defined(op.awaited.0, inside);
        if self.recovery.faults == faults_before && !def.has(Trait::SymbolTable) {
            self.recovery.intact.truncate(op.intact);
            self.recovery.intact.extend(id);
        }
    }

    /// Starts a region at `open`, and returns the one around it.
    pub(super) fn open_region(&mut self, open: usize) -> OpenRegion {
        let Recovery { region, map, op, .. } = &mut self.recovery;
        op.header_end.get_or_insert(open);
        let opened = OpenRegion {
            index: Some(map.regions.len()),
            owner_indent: op.indent,
            is_indented: region.is_indented,
            ..OpenRegion::default()
        };
        map.regions.push(RegionSpan { range: open..open, op: op.index });
        std::mem::replace(region, opened)
    }

    pub(super) fn close_region(&mut self, outer: OpenRegion) {
        let Recovery { region, map, op, .. } = &mut self.recovery;
        if let Some(index) = std::mem::replace(region, outer).index {
            map.regions[index].range.end = self.token_end;
        }
        (op.resume, op.awaited.1) = (self.token_end, self.values.awaited_count());
    }

    pub(super) fn map_argument(&mut self, name: Operand, value: Option<ValueId>) {
        if let Some(region) = self.recovery.region.index {
            self.recovery.map.arguments.push(ArgumentSpan { offset: name.offset(), region, value });
        }
    }
}
