//! Reading MLIR text, in any generation.

mod affine;
mod attrs;
mod dense;
mod dialects;
mod dictionary;
mod file;
mod format;
mod locations;
mod names;
mod numbers;
mod opaque;
mod ops;
mod recent_types;
mod recovery;
mod regions;
mod scan;
mod source_map;
mod tokens;
mod types;

use std::fmt::Display;
use std::ops::Range;
use std::sync::Arc;

pub(crate) use file::SharedNames;
pub use format::Draft;
pub use names::Operand;
pub use recovery::Recovered;
pub use regions::Argument;
pub(crate) use scan::is_word;
pub use source_map::{ArgumentSpan, OpSpan, RegionSpan, SourceMap};
pub use tokens::{Token, TokenKind, Tokens};

use crate::limits::{MAX_NESTING, with_stack};
use crate::{AttrId, Context, Diagnostic, Ir, Loc, OpId, Result, Source, Syntax, TypeId};

/// What reading a file gives.
#[derive(Debug)]
pub struct Parsed {
    /// The module, which is not verified yet. Loose top-level ops are wrapped in one.
    pub module: OpId,
    /// Whether they were: the text is not just one module.
    pub is_implicit: bool,
    /// What was accepted, but is probably not what its author meant.
    pub warnings: Vec<Diagnostic>,
}

impl Ir {
    /// Reads a whole text, and sets [`syntax`](Self::syntax) from it. It stops at the first error;
    /// [`parse_tolerantly`](Self::parse_tolerantly) finds the others.
    pub fn parse(&mut self, source: &Arc<Source>) -> Result<Parsed> {
        self.parse_range(source, 0..source.bytes().len())
    }

    /// Reads a part of a text as if it were a file.
    pub fn parse_range(&mut self, source: &Arc<Source>, range: Range<usize>) -> Result<Parsed> {
        let _span = tracing::debug_span!("parse").entered();
        let ctx = Arc::clone(self.ctx());
        Parser::new(&ctx, self, source, range).file()
    }
}

/// Reads a text that is one type.
pub fn parse_type(ctx: &Arc<Context>, text: &str) -> Result<TypeId> {
    parse_fragment(ctx, text.as_bytes(), |p| p.ty())
}

/// Reads a text that is one attribute.
pub fn parse_attr(ctx: &Arc<Context>, text: &str) -> Result<AttrId> {
    parse_fragment(ctx, text.as_bytes(), |p| p.attr())
}

/// Reads a short text, all of which `read` must take.
pub fn parse_fragment<T>(
    ctx: &Arc<Context>,
    text: &[u8],
    read: impl FnOnce(&mut Parser<'_>) -> Result<T>,
) -> Result<T> {
    parse_sharing(ctx, text, &mut SharedNames::default(), read)
}

/// Like [`parse_fragment`], for one of several texts that have some names in common.
pub(crate) fn parse_sharing<T>(
    ctx: &Arc<Context>,
    text: &[u8],
    names: &mut SharedNames,
    read: impl FnOnce(&mut Parser<'_>) -> Result<T>,
) -> Result<T> {
    let (source, mut ir) = (Source::new("<text>", text.to_vec()), Ir::new(ctx));
    let mut parser = Parser::new(ctx, &mut ir, &source, 0..text.len());
    std::mem::swap(&mut parser.file.shared, names);
    let value = read(&mut parser);
    std::mem::swap(&mut parser.file.shared, names);
    let value = value?;
    if parser.at_end() { Ok(value) } else { Err(parser.expected("the end of the text")) }
}

/// The reader that dialects' hooks get. It always stands at the start of a token.
///
/// `at` looks at the next token, `eat` takes it if it matches, and `expect` fails if it does not.
pub struct Parser<'a> {
    ctx: &'a Context,
    ir: &'a mut Ir,
    source: &'a Arc<Source>,
    /// The source up to the end of the range that is read.
    text: &'a [u8],
    pos: usize,
    /// Where the last token ended.
    token_end: usize,
    /// The location of the source's first byte.
    origin: Loc,
    depth: usize,
    /// The generations that have every spelling seen so far.
    oldest: Syntax,
    newest: Syntax,
    warnings: Vec<Diagnostic>,
    /// The greatest depth since the outermost type began.
    deepest: usize,
    recent_types: recent_types::RecentTypes<'a>,
    /// Whether the cache of types is in use: only outermost texts are worth an entry.
    remembers: bool,
    file: file::FileState<'a>,
    ops: ops::OpCache<'a>,
    values: names::ValueNames<'a>,
    blocks: regions::BlockNames<'a>,
    #[allow(clippy::vec_box, reason = "a draft is large, and moves in and out for every op")]
    spare_drafts: Vec<Box<Draft>>,
    recovery: recovery::Recovery<'a>,
    /// An empty buffer for the elements of a constant.
    spare_bytes: Vec<u8>,
}

impl<'a> Parser<'a> {
    fn new(ctx: &'a Context, ir: &'a mut Ir, source: &'a Arc<Source>, range: Range<usize>) -> Self {
        let start = range.start.max(source.text_start()).min(range.end);
        let mut parser = Self {
            ctx,
            ir,
            source,
            text: &source.bytes()[..range.end],
            pos: start,
            token_end: start,
            origin: ctx.add_source(Arc::clone(source)),
            depth: 0,
            deepest: 0,
            oldest: Syntax::OLDEST,
            newest: Syntax::NEWEST,
            warnings: Vec::new(),
            recent_types: Default::default(),
            remembers: true,
            file: Default::default(),
            ops: Default::default(),
            values: Default::default(),
            blocks: Default::default(),
            spare_drafts: Vec::new(),
            recovery: Default::default(),
            spare_bytes: Vec::new(),
        };
        parser.advance(0);
        parser
    }

    /// The context.
    #[inline]
    pub fn ctx(&self) -> &'a Context {
        self.ctx
    }

    /// The arena that is being filled.
    pub fn ir(&self) -> &Ir {
        self.ir
    }

    /// The arena that is being filled, to add to it.
    pub fn ir_mut(&mut self) -> &mut Ir {
        self.ir
    }

    /// The location of the next token.
    #[inline]
    pub fn loc(&self) -> Loc {
        self.loc_at(self.pos)
    }

    #[inline]
    fn loc_at(&self, offset: usize) -> Loc {
        self.origin.advanced(offset)
    }

    /// An error at the next token.
    #[cold]
    pub fn error(&self, message: impl Display) -> Diagnostic {
        self.error_at(self.pos, message)
    }

    #[cold]
    fn error_at(&self, offset: usize, message: impl Display) -> Diagnostic {
        Diagnostic::error(self.loc_at(offset), message)
    }

    /// `expected WHAT, found ...`. If the next token is on a later line, it points at the end of the
    /// last one, where something is missing.
    #[cold]
    pub fn expected(&self, what: impl Display) -> Diagnostic {
        let is_far = self.at_end() || self.text[self.token_end..self.pos].contains(&b'\n');
        let has_token = self.token_end > 0 && !self.text[self.token_end - 1].is_ascii_whitespace();
        self.expected_at(if is_far && has_token { self.token_end } else { self.pos }, what)
    }

    /// `expected WHAT, found ...` at the next token wherever it is, for when that token is the mistake.
    #[cold]
    pub fn unexpected(&self, what: impl Display) -> Diagnostic {
        if self.at_end() { self.expected(what) } else { self.expected_at(self.pos, what) }
    }

    fn expected_at(&self, offset: usize, what: impl Display) -> Diagnostic {
        self.error_at(offset, format_args!("expected {what}, found {}", self.describe_token()))
    }

    /// Reports something that is accepted, but probably not meant.
    pub fn warn(&mut self, loc: Loc, message: impl Display) {
        self.warnings.push(Diagnostic::new(crate::Severity::Warning, loc, message));
    }

    /// Records a spelling that generations before `syntax` lack.
    #[inline]
    pub fn saw_spelling_since(&mut self, syntax: Syntax) {
        self.oldest = self.oldest.max(syntax);
    }

    /// Records a spelling that generations after `syntax` lack.
    #[inline]
    pub fn saw_spelling_until(&mut self, syntax: Syntax) {
        self.newest = self.newest.min(syntax);
    }

    /// The generation of the text so far: the newest if it accepts every spelling seen, and
    /// otherwise the oldest that does.
    fn syntax_seen(&self) -> Syntax {
        match self.newest {
            Syntax::NEWEST => Syntax::NEWEST,
            Syntax::Llvm19 => self.oldest,
            _ => self.oldest.max(Syntax::Llvm22),
        }
    }

    /// Reads one level of something that can nest, within the limit on depth.
    #[inline]
    pub fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth == MAX_NESTING {
            return Err(
                self.error(format_args!("this is nested more than {MAX_NESTING} levels deep"))
            );
        }
        self.depth += 1;
        self.deepest = self.deepest.max(self.depth);
        let result = with_stack(|| read(self));
        self.depth -= 1;
        result
    }
}
