//! `--verify-roundtrip`: checks that IR reads back from both of its printed forms.

use tilir_ir::decl::SEGMENT_SIZES;
use tilir_ir::{Diagnostic, Op, PrintOptions, Result, Source, Syntax, clip};

use crate::Module;
use crate::module::Reading;

pub(super) fn check(root: Op<'_>) -> Result {
    let custom = PrintOptions { locations: true, assume_verified: true, ..PrintOptions::default() };
    let generic = PrintOptions { generic: true, ..custom.clone() };
    let blame = |form| {
        move |why: String| {
            Diagnostic::error(root.loc(), format_args!("the {form} form does not read back: {why}"))
        }
    };

    let text = root.to_text(&generic);
    let mut from_generic = read_back(root, &text).map_err(blame("generic"))?;
    from_generic.ir.set_syntax(root.ir().syntax());
    same(&text, &from_generic.op().to_text(&generic)).map_err(blame("generic"))?;

    let from_custom = read_back(root, &root.to_text(&custom)).map_err(blame("custom"))?;
    same(&essence(from_generic), &essence(from_custom)).map_err(blame("custom"))
}

/// Reads `text` in a context of its own, so that its resources keep their names.
fn read_back(original: Op<'_>, text: &str) -> Result<Module, String> {
    let ctx = original.ctx().with_same_dialects();
    ctx.set_allows_unregistered_dialects(original.ctx().allows_unregistered_dialects());
    ctx.set_uses_threads(original.ctx().uses_threads());
    if let Some(arch) = original.ctx().setting::<tilir_pto::Arch>() {
        arch.force(&ctx);
    }
    let reading = Reading { range: 0..text.len(), implicit_module: false };
    let explain = |faults: Vec<Diagnostic>| {
        faults
            .iter()
            .filter(|fault| fault.is_error())
            .take(1)
            .map(|fault| fault.render(&ctx).to_string())
            .collect()
    };
    reading.read(&ctx, &Source::new("<printed>", text.to_owned())).map_err(explain)
}

/// The text of what a custom form must keep: it may drop locations, attributes that have their default value and the
/// usual bounds of an `scf.forall`, and it may note the sizes of a PTO op's groups of operands where nothing did.
fn essence(mut module: Module) -> String {
    for op in module.op().walk().map(Op::id).collect::<Vec<_>>() {
        tilir_scf::drop_implied_bounds(&mut module.ir, op);
    }
    let defaults = module.op().walk().flat_map(|op| {
        let is_default = move |&slot: &usize| op.slots()[slot].is_some() && !op.has_explicit(slot);
        (0..op.slots().len()).filter(is_default).map(move |slot| (op.id(), slot))
    });
    for (op, slot) in defaults.collect::<Vec<_>>() {
        module.ir.set_slot(op, slot, None);
    }
    let unnoted = module.op().walk().filter(|op| op.attr(SEGMENT_SIZES).is_none());
    let notes = unnoted.filter_map(|op| Some((op.id(), tilir_pto::implied_sizes(op)?)));
    for (op, sizes) in notes.collect::<Vec<_>>() {
        module.ir.set_attr(op, SEGMENT_SIZES, sizes);
    }
    module.op().to_text(&PrintOptions {
        generic: true,
        syntax: Some(Syntax::default()),
        assume_verified: true,
        ..PrintOptions::default()
    })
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
