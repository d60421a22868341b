//! Memory that does not fit its on-chip buffer.

use tilir_ir::{Diagnostic, Op};
use tilir_pto::Arch;
use tilir_pto::location::Footprint;

pub(super) fn exceeds_buffer(op: Op<'_>) -> Option<Diagnostic> {
    let Footprint { space, start, bytes } = Footprint::of(op)?;
    let arch = Arch::of(op);
    let capacity = arch.capacity(space)?;
    let end = start.unwrap_or(0).saturating_add(bytes);
    (end > capacity).then(|| {
        let extent = match start {
            Some(start) => format!("bytes {start} to {end}"),
            None => format!("{bytes} bytes"),
        };
        super::warning(
            op,
            format_args!("takes {extent} of {space}, which has {capacity} on {arch}"),
        )
    })
}
