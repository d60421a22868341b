//! `--self-check`: runs each kernel before and after it is compiled.

use tilir_ir::{Diagnostic, Op, SymbolTables, Visibility};

/// The seed of the inputs. It is fixed, so that a failure can be seen again with `tilir-run`.
const SEED: u64 = 1;

/// An error for each kernel of the module `source` that does not do the same in `compiled`.
pub(super) fn errors(source: Op<'_>, compiled: Op<'_>) -> Vec<Diagnostic> {
    let symbols = SymbolTables::under(source);
    let callees = Vec::from_iter(source.walk().filter_map(|op| {
        let call = op.cast::<tilir_func::Call<'_>>()?.0;
        Some(symbols.resolve(call, call.slot(tilir_func::Call::ATTRS.callee.slot)?)?.id())
    }));
    let mut kernels = Vec::from_iter(functions(source).filter(|it| !callees.contains(&it.id())));
    if kernels.iter().any(|kernel| kernel.visibility() == Visibility::Public) {
        kernels.retain(|kernel| kernel.visibility() == Visibility::Public);
    }
    // A function for each kind of core makes one kernel, which runs once.
    let ids = Vec::from_iter(kernels.iter().map(|kernel| kernel.id()));
    kernels.retain(|&kernel| match tilir_pto_sim::kernel_functions(kernel).as_deref() {
        Ok([first, second]) => {
            let peer = if first.id() == kernel.id() { second } else { first };
            ids.iter().find(|&&id| id == peer.id() || id == kernel.id()) == Some(&kernel.id())
        }
        _ => true,
    });
    let check = |kernel: Op<'_>| {
        let name = kernel.symbol_name().map(|name| name.id());
        // Nested modules may use a name again.
        let has_name = |function: &Op<'_>| function.symbol_name().map(|name| name.id()) == name;
        let rank = functions(source).filter(has_name).position(|it| it.id() == kernel.id())?;
        match functions(compiled).filter(has_name).nth(rank) {
            Some(compiled) => tilir_pto_sim::self_check(kernel, compiled, SEED).err(),
            None => Some(kernel.error("cannot be checked, since it is not compiled on its own")),
        }
    };
    kernels.into_iter().filter_map(check).collect()
}

fn functions(module: Op<'_>) -> impl Iterator<Item = Op<'_>> {
    module.walk().filter(|op| op.is(&tilir_func::FUNC) && op.callable_body().is_some())
}
