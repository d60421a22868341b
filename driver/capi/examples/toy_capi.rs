//! The C library over a registry of your own: here, func and the tutorial's dialect and passes.
//!
//! A `cdylib` that depends on `tilir-capi` exports all of its functions.

use tilir::Registry;

/// C calls this before it makes a context.
#[allow(unsafe_code, reason = "nothing else defines this name")]
#[unsafe(no_mangle)]
extern "C" fn toyRegister() -> bool {
    let dialects =
        Registry::default().with_dialect(&tilir_func::DIALECT).with_dialect(&toy::DIALECT);
    tilir::set_registry(dialects.with_passes(toy::PASSES))
}
