//! `--verify-roundtrip`: checks that IR reads back from both of its printed forms.

use std::sync::Arc;

use tilir_files::{Module, Reading};
use tilir_ir::decl::SEGMENT_SIZES;
use tilir_ir::interfaces::NormalizeSyntax;
use tilir_ir::{Context, Diagnostic, Op, PrintOptions, Result, Source, Syntax, clip};

/// Each text is read in a new context, so that its resources keep their names.
pub(super) fn check(root: Op<'_>, new_context: impl Fn() -> Arc<Context>) -> Result {
    let custom = PrintOptions { locations: true, assume_verified: true, ..PrintOptions::default() };
    let generic = PrintOptions { generic: true, ..custom.clone() };
    let failure = |form| {
        move |why: String| {
            Diagnostic::error(root.loc(), format_args!("the {form} form does not read back: {why}"))
        }
    };

    let text = root.to_text(&generic);
    let mut from_generic = read_back(&new_context(), &text).map_err(failure("generic"))?;
    from_generic.ir.set_syntax(root.ir().syntax());
    same(&text, &from_generic.op().to_text(&generic)).map_err(failure("generic"))?;

    let from_custom =
        read_back(&new_context(), &root.to_text(&custom)).map_err(failure("custom"))?;
    same(&normalized_text(from_generic), &normalized_text(from_custom)).map_err(failure("custom"))
}

fn read_back(ctx: &Arc<Context>, text: &str) -> Result<Module, String> {
    let reading = Reading { range: 0..text.len(), implicit_module: false };
    let explain = |errors: Vec<Diagnostic>| {
        errors
            .iter()
            .filter(|error| error.is_error())
            .take(1)
            .map(|error| error.render(ctx).to_string())
            .collect()
    };
    reading.read(ctx, &Source::new("<printed>", text.to_owned())).map_err(explain)
}

/// The text of what a custom form must keep: it may drop locations, attributes that have their default value and what
/// its dialect [normalizes](NormalizeSyntax), and it may add [redundant](has_redundant_sizes) segment sizes.
fn normalized_text(mut module: Module) -> String {
    for op in module.op().walk().map(Op::id).collect::<Vec<_>>() {
        let dialect = module.ir.op(op).def().dialect_name();
        if let Some(NormalizeSyntax(normalize)) = module.ir.ctx().dialect_interface(dialect) {
            normalize(&mut module.ir, op);
        }
    }
    let defaults = module.op().walk().flat_map(|op| {
        let is_default = move |&slot: &usize| op.slots()[slot].is_some() && !op.has_explicit(slot);
        (0..op.slots().len()).filter(is_default).map(move |slot| (op.id(), slot))
    });
    for (op, slot) in defaults.collect::<Vec<_>>() {
        module.ir.set_slot(op, slot, None);
    }
    let redundant = module.op().walk().filter(|&op| has_redundant_sizes(op)).map(Op::id);
    for op in redundant.collect::<Vec<_>>() {
        module.ir.remove_attr(op, SEGMENT_SIZES);
    }
    module.op().to_text(&PrintOptions {
        generic: true,
        syntax: Some(Syntax::default()),
        assume_verified: true,
        ..PrintOptions::default()
    })
}

/// Whether an op that needs no `operandSegmentSizes` has them anyway, and they only repeat what its operands show.
fn has_redundant_sizes(op: Op<'_>) -> bool {
    let def = op.def();
    let actual =
        (0..def.signature.operands.len()).map(|group| op.operand_group(group).len() as i64);
    let noted = op.attr(SEGMENT_SIZES).and_then(|sizes| sizes.as_ints());
    op.is_registered()
        && !def.has_segments()
        && noted.is_some_and(|noted| noted.iter().copied().eq(actual))
}

fn same(before: &str, after: &str) -> Result<(), String> {
    if before == after {
        return Ok(());
    }
    let (old, new) = before
        .lines()
        .zip(after.lines())
        .find(|(old, new)| old != new)
        .unwrap_or(("the end", "another"));
    Err(format!("`{}` becomes `{}`", clip(old.trim(), 400), clip(new.trim(), 400)))
}
