//! Reading a file as a module.

mod graph;
mod operator;
mod tensor;

use std::ops::Range;
use std::sync::Arc;

use hashbrown::HashMap;
use tilir_ir::builtin::Module;
use tilir_ir::prelude::*;
use tilir_ir::{NamedPart, Source};
use tilir_tosa::ports::TENSOR_NAME;

use crate::schema::{self, block, compatibility, feature, region, version};
use crate::wire::read::{Buffer, Table};

/// Reads a file as a module, which is not verified yet. Its function `main` has the names of the
/// graph's inputs and outputs in `tosa.tensor_name` attributes. The names of the other tensors are
/// in the [parts](Loc::part) of the locations, where diagnostics and the writer find them.
pub fn read(ir: &mut Ir, source: &Arc<Source>) -> Result<OpId> {
    let ctx = Arc::clone(ir.ctx());
    let loc = Loc::from_attr(ctx.file_location(source.name(), 0, 0));
    let buffer = Buffer::new(source.bytes(), loc);
    let root = buffer.root()?;
    let version = checked_version(root)?;
    let mut regions = HashMap::new();
    for table in root.tables(schema::graph::REGIONS)? {
        let blocks = table.tables(region::BLOCKS)?;
        regions.extend(
            blocks
                .first()
                .copied()
                .zip(Some(table.bytes(region::NAME)?))
                .map(|(block, name)| (name, block)),
        );
        // Some writers keep the bodies of control flow as further blocks of one region.
        for &later in blocks.iter().skip(1) {
            regions.entry(later.bytes(block::NAME)?).or_insert(later);
        }
    }
    let main = *regions
        .get(schema::MAIN.as_bytes())
        .ok_or_else(|| root.error("the file has no region named 'main'"))?;

    let module = ir.create_module(loc);
    ir.set_attr(module, "tosa.description", ctx.string_attr("TOSA FBS Converted"));
    ir.set_attr(module, schema::VERSION_ATTR, ctx.string_attr(version));
    let body = Module(ir.op(module)).body().id();
    let named = Source::new(source.name(), []);
    let mut reader = Reader {
        ir,
        ctx: &ctx,
        source,
        buffer: &buffer,
        loc,
        regions,
        body,
        variables: HashMap::new(),
        constants: HashMap::new(),
        first_part: ctx.add_source(Arc::clone(&named)),
        parts: Vec::new(),
        depth: 0,
    };
    let function = reader.function(main);
    named.set_parts(reader.parts);
    ir.insert(function?, Position::End(body));
    Ok(module)
}

/// The version as `1.0.0` or `1.1.0d`, if this reader knows it.
fn checked_version(root: Table<'_>) -> Result<String> {
    let table = root
        .table(schema::graph::VERSION)?
        .ok_or_else(|| root.error("the file does not give its version"))?;
    let number = |field| Ok::<_, Diagnostic>(table.scalar(field)?.map_or(-1, i32::from_le_bytes));
    let (major, minor, patch) =
        (number(version::MAJOR)?, number(version::MINOR)?, number(version::PATCH)?);
    let draft = if table.scalar(version::DRAFT)? == Some([0]) { "" } else { "d" };
    let text = format!("{major}.{minor}.{patch}{draft}");
    if !matches!((major, minor), (1, 0 | 1)) {
        let age = if major < 1 { "predates TOSA 1.0" } else { "is newer than this tool" };
        return Err(table.error(format_args!(
            "the file has version {text}, which {age}; 1.0 and 1.1 can be read"
        )));
    }
    if let Some(table) = root.table(schema::graph::COMPATIBILITY)? {
        let unknown =
            table.u64(compatibility::FEATURES)? & !(feature::BLOCK_SCALED | feature::UNSIGNED_CAST);
        if unknown != 0 {
            return Err(table.error(format_args!(
                "the file needs feature {}, which is newer than this tool",
                unknown.trailing_zeros()
            )));
        }
    }
    Ok(text)
}

struct Reader<'r, 'a> {
    ir: &'r mut Ir,
    ctx: &'a Arc<Context>,
    source: &'a Arc<Source>,
    buffer: &'a Buffer<'a>,
    /// Of the file as a whole.
    loc: Loc,
    first_part: Loc,
    parts: Vec<NamedPart>,
    /// The block of each region, by name.
    regions: HashMap<&'a [u8], Table<'a>>,
    /// The module's block, where variables are declared.
    body: BlockId,
    /// The symbol and the type of each variable that has been declared, by its name.
    variables: HashMap<&'a [u8], (AttrId, TypeId)>,
    /// The constant of each type and range of data. Tensors of many regions may share one.
    constants: HashMap<(TypeId, Range<usize>), AttrId>,
    depth: usize,
}

impl<'a> Reader<'_, 'a> {
    /// The location of a new part.
    fn part(&mut self, noun: &'static str, names: &[&[u8]], writer: Option<&'static OpDef>) -> Loc {
        let names = names.iter().map(|&name| name.into()).collect();
        self.parts.push(NamedPart { noun, names, writer });
        self.first_part.advanced(self.parts.len() - 1)
    }

    /// Moves an error to `loc`, unless it is at a part already.
    fn located(&self, error: Diagnostic, loc: Loc) -> Diagnostic {
        if error.loc() == self.loc { Diagnostic::error(loc, error) } else { error }
    }

    /// Moves an error to the tensor with a name.
    fn at_tensor(&mut self, error: Diagnostic, name: &[u8]) -> Diagnostic {
        let loc = self.part("tensor", &[name], None);
        self.located(error, loc)
    }

    fn function(&mut self, block: Table<'a>) -> Result<OpId> {
        let (ctx, region) = (self.ctx, self.graph(block, &tilir_func::RETURN)?);
        let ports = [block.strings(block::INPUTS)?, block.strings(block::OUTPUTS)?].concat();
        let loc =
            self.part(if ports.is_empty() { "the graph" } else { "the graph of" }, &ports, None);
        let body = self.ir.region(region);
        let results = body
            .entry()
            .and_then(Block::last_op)
            .map(|last| last.operands().type_ids())
            .unwrap_or_default();
        let ty = ctx.ty(ctx.function_type(&body.arguments().type_ids(), &results));
        let name = ctx.attr(ctx.string_attr(schema::MAIN));
        let mut state = tilir_func::FUNC::build(ctx, name, ty, region).or_at(loc);
        let keys = tilir_func::Func::ATTRS;
        for (key, field) in [(keys.arg_attrs, block::INPUTS), (keys.res_attrs, block::OUTPUTS)] {
            let named =
                |name| ctx.dictionary_attr(&[ctx.named(TENSOR_NAME, ctx.string_attr(name))]);
            let dictionaries: Vec<_> = block.strings(field)?.into_iter().map(named).collect();
            if !dictionaries.is_empty() {
                state = state.with(ctx, key, &dictionaries);
            }
        }
        Ok(self.ir.create_op(&state))
    }
}

/// A name from the file, for a message.
fn quoted(name: &[u8]) -> String {
    format!("'{}'", tilir_ir::clip(name.escape_ascii(), 80))
}
