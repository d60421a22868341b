//! The dialects and passes of the library.

use std::sync::OnceLock;

use tilir_registry::Registry;

static REGISTRY: OnceLock<Registry> = OnceLock::new();

/// Gives the C API other dialects and passes than the standard ones, and says whether it did. It is too late once a
/// registry has been set or a context has been made.
#[must_use]
pub fn set_registry(registry: impl Into<Registry>) -> bool {
    REGISTRY.set(registry.into()).is_ok()
}

pub(crate) fn registry() -> &'static Registry {
    #[cfg(feature = "standard")]
    return REGISTRY.get_or_init(|| driver::Registry::standard().into());
    #[cfg(not(feature = "standard"))]
    return REGISTRY.get_or_init(Registry::default);
}
