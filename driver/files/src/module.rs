//! Reading a module from a source.

use std::ops::Range;
use std::sync::Arc;

use tilir_ir::parse::Parsed;
use tilir_ir::{Context, Diagnostic, Ir, Loc, Op, OpId, Source, verify};

use crate::Format;
use crate::formats::conversion_advice;

/// Up to this many syntax errors are all reported.
const MOST_SYNTAX_ERRORS: usize = 100;
/// How many are reported of a text with more, which probably has one cause for them.
const REPORTED_OF_MANY: usize = 10;

/// Verified IR that was read from a source.
#[derive(Debug)]
pub struct Module {
    /// The arena that holds it.
    pub ir: Ir,
    /// The top-level op.
    pub root: OpId,
    /// What was accepted, but is probably not what its author meant.
    pub warnings: Vec<Diagnostic>,
}

impl Module {
    /// The view of [`root`](Self::root).
    pub fn op(&self) -> Op<'_> {
        self.ir.op(self.root)
    }
}

/// Reads and verifies all of `source`, in whichever [`Format`] it is.
pub fn read_module(ctx: &Arc<Context>, source: &Arc<Source>) -> Result<Module, Vec<Diagnostic>> {
    Reading { range: 0..source.bytes().len(), implicit_module: true }.read(ctx, source)
}

/// What to read of a source, and how.
#[derive(Clone, Debug)]
pub struct Reading {
    /// The bytes that hold the IR, if the source is text.
    pub range: Range<usize>,
    /// Whether top-level ops are wrapped in a module; otherwise there must be one.
    pub implicit_module: bool,
}

impl Reading {
    /// Reads and verifies the IR, in an arena of its own. A text with syntax errors gives all of those.
    pub fn read(self, ctx: &Arc<Context>, source: &Arc<Source>) -> Result<Module, Vec<Diagnostic>> {
        let mut ir = Ir::new(ctx);
        let (root, warnings) = self.read_into(&mut ir, source)?;
        Ok(Module { ir, root, warnings })
    }

    /// Like [`read`](Self::read), but stops at the first syntax error, as MLIR does.
    pub fn read_strictly(
        self,
        ctx: &Arc<Context>,
        source: &Arc<Source>,
    ) -> Result<Module, Vec<Diagnostic>> {
        let mut ir = Ir::new(ctx);
        let (root, warnings) = self.read_with(&mut ir, source, |first| vec![first])?;
        Ok(Module { ir, root, warnings })
    }

    /// Adds the IR to an arena, and returns its top-level op and the warnings.
    pub fn read_into(
        self,
        ir: &mut Ir,
        source: &Arc<Source>,
    ) -> Result<(OpId, Vec<Diagnostic>), Vec<Diagnostic>> {
        let (ctx, range) = (Arc::clone(ir.ctx()), self.range.clone());
        self.read_with(ir, source, |first| {
            let all = Ir::new(&ctx).parse_tolerantly(source, range, MOST_SYNTAX_ERRORS + 1).errors;
            if all.is_empty() { vec![first] } else { shortened(all) }
        })
    }

    fn read_with(
        self,
        ir: &mut Ir,
        source: &Arc<Source>,
        on_syntax_error: impl FnOnce(Diagnostic) -> Vec<Diagnostic>,
    ) -> Result<(OpId, Vec<Diagnostic>), Vec<Diagnostic>> {
        if let Some(advice) = conversion_advice(source.bytes()) {
            let file = Loc::from_attr(ir.ctx().file_location(source.name(), 0, 0));
            return Err(vec![Diagnostic::error(file, advice)]);
        }
        let whole = |module| Parsed { module, is_implicit: false, warnings: Vec::new() };
        let parsed = match Format::of(source.bytes()) {
            Format::Text => Ok(ir.parse_range(source, self.range).map_err(on_syntax_error)?),
            Format::Bytecode => ir.read_bytecode(source).map(whole),
            Format::TosaFlatBuffer => tilir_tosa_flatbuffer::read(ir, source).map(whole),
        };
        let parsed = parsed.map_err(|error| vec![error])?;
        let mut root = parsed.module;
        if parsed.is_implicit && !self.implicit_module {
            root = only_child(ir.op(root)).map_err(|error| vec![error])?;
            ir.detach(root);
        }
        match verify(ir.op(root)) {
            Ok(()) => Ok((root, parsed.warnings)),
            Err(errors) => Err([parsed.warnings, errors].concat()),
        }
    }
}

fn shortened(mut errors: Vec<Diagnostic>) -> Vec<Diagnostic> {
    if errors.len() > MOST_SYNTAX_ERRORS {
        errors.truncate(REPORTED_OF_MANY);
        let note = format_args!(
            "the text has more than {MOST_SYNTAX_ERRORS} syntax errors; these are the first {REPORTED_OF_MANY}"
        );
        let last = errors.pop().map(|last| last.with_note(Loc::UNKNOWN, note));
        errors.extend(last);
    }
    errors
}

fn only_child(module: Op<'_>) -> tilir_ir::Result<OpId> {
    let refuse = |at: Op<'_>, found| {
        Diagnostic::error(
            at.loc(),
            format_args!("with no implicit module the input must be one op, but {found}"),
        )
    };
    let first = module.children().next().ok_or_else(|| refuse(module, "it has none"))?;
    first.next().map_or(Ok(first.id()), |second| Err(refuse(second, "here is another")))
}
